//! How the arithmetic is done: the device, the precision, and the library that multiplies matrices.
//! Knows nothing of models.

use anyhow::{Result, bail};
use tch::{Device, Kind, Tensor};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Precision {
    Fp32,
    Bf16,
}

#[derive(Clone, Copy)]
pub struct Hardware {
    pub device: Device,
    pub kind: Kind,
    /// Linear layers go through oneDNN instead of libtorch's default, MKL.
    pub onednn: bool,
    /// The CPU has no instructions for this precision.
    pub emulated: bool,
}

impl Hardware {
    /// It also starts the threads, so call it once.
    pub fn choose(device: Device, precision: Precision) -> Result<Self> {
        let cpu = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let has = |word| cpu.split_whitespace().any(|other| other == word);
        let (kind, native, suits_onednn) = match precision {
            // MKL is the faster, except that it leaves the AVX-512 of AMD's processors unused.
            Precision::Fp32 => (Kind::Float, true, has("avx512f") && !has("GenuineIntel")),
            Precision::Bf16 => (Kind::BFloat16, has("avx512_bf16") || has("bf16"), has("avx512_bf16")),
        };
        let wanted = match std::env::var("DOCORACLE_KERNELS").unwrap_or_default().as_str() {
            "" => suits_onednn,
            "onednn" => true,
            "default" => false,
            other => bail!("DOCORACLE_KERNELS is {other:?}; use onednn or default, or unset it"),
        };
        let on_cpu = device == Device::Cpu;
        // Each thread takes whole batches. Threads that share a product round it differently.
        let threads = if on_cpu { tch::get_num_threads().max(1) as usize } else { 1 };
        tch::set_num_threads(1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20);
        pool.start_handler(|_| tch::set_num_threads(1)).build_global()?;
        Ok(Self { device, kind, onednn: on_cpu && wanted && onednn_takes(kind), emulated: on_cpu && !native })
    }

    /// Enough to repay rearranging the weights for each product, and on a CPU few enough for its cache.
    pub fn tokens_per_batch(self) -> usize {
        if self.device.is_cuda() { 16_384 } else { 2560 }
    }
}

fn onednn_takes(kind: Kind) -> bool {
    let matrix = Tensor::ones([2, 2], (kind, Device::Cpu)).f_to_mkldnn(None);
    matrix.and_then(|matrix| matrix.f_mkldnn_linear(&matrix, None::<Tensor>)).is_ok()
}
