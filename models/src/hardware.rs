//! How the arithmetic is done: the device, the precision, and the code that multiplies matrices.
//! Knows nothing of models.

use anyhow::{Result, bail, ensure};
use kernels::{Cpu, Numbers};
use tch::{Device, Kind, Tensor};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Precision {
    Fp32,
    Bf16,
    Int8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kernels {
    /// Those of `kernels/`.
    Own(Cpu, Numbers),
    /// libtorch's, with linear layers through oneDNN instead of MKL.
    OneDnn,
    Libtorch,
}

#[derive(Clone, Copy)]
pub struct Hardware {
    pub device: Device,
    /// Of the states between layers.
    pub kind: Kind,
    pub kernels: Kernels,
    /// Attention takes inputs of several lengths in one call.
    pub padded: bool,
    /// The CPU has no instructions for this precision.
    pub emulated: bool,
}

impl Hardware {
    /// It also starts the threads, so call it once.
    pub fn choose(device: Device, precision: Precision) -> Result<Self> {
        // Each thread takes whole batches. Threads that share a product round it differently.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(tch::get_num_threads().max(1) as usize);
        tch::set_num_threads(1);
        pool.stack_size(8 << 20).start_handler(|_| tch::set_num_threads(1)).build_global()?;

        let cpu = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let has = |word| cpu.split_whitespace().any(|other| other == word);
        let kind = if precision == Precision::Bf16 { Kind::BFloat16 } else { Kind::Float };
        let own = |suits: fn(&Cpu) -> bool| {
            let cpu = Cpu::all().into_iter().find(suits)?;
            match precision {
                Precision::Bf16 => None,
                Precision::Int8 => Some(Kernels::Own(cpu, Numbers::Bytes)),
                Precision::Fp32 => Some(Kernels::Own(cpu, Numbers::Floats)),
            }
        };
        let onednn = || onednn_takes(kind).then_some(Kernels::OneDnn);
        let named = std::env::var("DOCORACLE_KERNELS").unwrap_or_default();
        let kernels = match named.as_str() {
            "" => own(|_| true).or_else(|| onednn().filter(|_| has("avx512_bf16"))),
            "avx2" => own(|cpu| !cpu.has_avx512()),
            "onednn" => onednn(),
            "default" | "padded" => None,
            other => {
                bail!("DOCORACLE_KERNELS is {other:?}; use avx2, onednn, default or padded, or unset it")
            }
        };
        let on_cpu = device == Device::Cpu;
        let kernels = kernels.filter(|_| on_cpu).unwrap_or(Kernels::Libtorch);
        ensure!(
            precision != Precision::Int8 || matches!(kernels, Kernels::Own(..)),
            "int8 needs the worker's own kernels, which run on a CPU with AVX2; choose fp32 or bf16"
        );
        let emulated = on_cpu && precision == Precision::Bf16 && !has("avx512_bf16") && !has("bf16");
        Ok(Self { device, kind, kernels, padded: !on_cpu || named == "padded", emulated })
    }

    /// The processor, if the worker's own kernels are in use.
    pub fn cpu(self) -> Option<Cpu> {
        match self.kernels {
            Kernels::Own(cpu, _) => Some(cpu),
            _ => None,
        }
    }

    pub fn is_int8(self) -> bool {
        matches!(self.kernels, Kernels::Own(_, Numbers::Bytes))
    }

    /// For a network that rust-bert runs.
    pub fn for_rust_bert(self) -> Result<Self> {
        ensure!(!self.is_int8(), "T5 and BART do not run at int8; choose fp32 or bf16");
        Ok(Self { kernels: Kernels::Libtorch, padded: true, ..self })
    }

    /// On a CPU, few enough for its cache. libtorch needs more, to repay rearranging the weights for each product.
    pub fn tokens_per_batch(self) -> usize {
        match self.kernels {
            _ if self.device.is_cuda() => 16_384,
            Kernels::Own(..) => 768,
            _ => 2560,
        }
    }

    /// A GPU works on one batch while the next is laid out and the last is read. More would only take its memory.
    pub fn batches_at_once(self) -> usize {
        rayon::current_num_threads().min(if self.device.is_cuda() { 3 } else { usize::MAX })
    }
}

fn onednn_takes(kind: Kind) -> bool {
    let matrix = Tensor::ones([2, 2], (kind, Device::Cpu)).f_to_mkldnn(None);
    matrix.and_then(|matrix| matrix.f_mkldnn_linear(&matrix, None::<Tensor>)).is_ok()
}
