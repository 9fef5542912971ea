//! The small layers that networks are made of, on the worker's own kernels or on libtorch's. Knows nothing of
//! architectures.

use std::ops::Deref;

use anyhow::{Result, ensure};
use kernels::{Cpu, Matrix, Then};
use serde::Deserialize;
use tch::{Device, Kind, Tensor};

use crate::hardware::{Hardware, Kernels};
use crate::weights::Weights;

/// MKL rounds differently for fewer rows, which would let a batch's size change its last digits.
const FEWEST_ROWS: i64 = 8;

/// A tensor that is only read.
pub struct Shared(Tensor);

// SAFETY: libtorch allows reading from any thread.
unsafe impl Sync for Shared {}

impl From<Tensor> for Shared {
    fn from(tensor: Tensor) -> Self {
        Self(tensor)
    }
}

impl Deref for Shared {
    type Target = Tensor;

    fn deref(&self) -> &Tensor {
        &self.0
    }
}

/// The numbers of a contiguous tensor of floats on the CPU.
pub fn floats(tensor: &Tensor) -> &[f32] {
    // SAFETY: the tensor holds them, and nothing writes to one that is being read.
    unsafe { &*memory(tensor) }
}

/// The same, for a tensor that shares them with no other.
pub fn floats_mut(tensor: &mut Tensor) -> &mut [f32] {
    // SAFETY: the tensor holds them, and is borrowed.
    unsafe { &mut *memory(tensor) }
}

fn memory(tensor: &Tensor) -> *mut [f32] {
    assert!(tensor.kind() == Kind::Float && tensor.device() == Device::Cpu && tensor.is_contiguous());
    match tensor.numel() {
        0 => &mut [],
        count => std::ptr::slice_from_raw_parts_mut(tensor.data_ptr().cast(), count),
    }
}

/// Runs `work` on a table of at least [`FEWEST_ROWS`] rows.
pub fn with_enough_rows(rows: &Tensor, work: impl FnOnce(&Tensor) -> Tensor) -> Tensor {
    match rows.size()[0] {
        FEWEST_ROWS.. => work(rows),
        count => work(&rows.constant_pad_nd([0, 0, 0, FEWEST_ROWS - count])).narrow(0, 0, count),
    }
}

/// By transformers' names.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activation {
    #[serde(alias = "gelu_python")]
    Gelu,
    #[serde(alias = "gelu_fast", alias = "gelu_pytorch_tanh")]
    GeluNew,
    #[serde(alias = "linear")]
    Identity,
    Mish,
    Relu,
    #[serde(alias = "swish")]
    Silu,
    Tanh,
}

impl Activation {
    /// In place, as it is applied to the largest table of a layer.
    pub fn apply(self, mut values: Tensor) -> Tensor {
        match self {
            Self::Gelu => values.gelu_("none"),
            Self::GeluNew => values.gelu_("tanh"),
            Self::Identity => values,
            Self::Mish => values.mish_(),
            Self::Relu => values.relu_(),
            Self::Silu => values.silu_(),
            Self::Tanh => values.tanh_(),
        }
    }
}

/// A linear layer at the chosen precision, for where the time goes.
pub enum Dense {
    Own { matrix: Matrix, outputs: i64 },
    Libtorch { matrix: Shared, bias: Option<Shared> },
}

impl Dense {
    pub fn load(weights: &Weights, name: &str) -> Result<Self> {
        let (matrix, bias) = weights.layer(name, weights.hardware.kind)?;
        Self::new(weights.hardware, matrix, bias)
    }

    /// Layers of one input as one layer, with their outputs side by side.
    pub fn fuse(weights: &Weights, names: &[String]) -> Result<Self> {
        let layers = names.iter().map(|name| weights.layer(name, weights.hardware.kind));
        let (matrices, biases): (Vec<_>, Vec<_>) = layers.collect::<Result<_>>()?;
        let zeros = |matrix: &Tensor| matrix.select(1, 0).zeros_like();
        let biases: Vec<_> = biases
            .into_iter()
            .zip(&matrices)
            .map(|(bias, matrix)| bias.unwrap_or_else(|| zeros(matrix)))
            .collect();
        Self::new(weights.hardware, Tensor::f_cat(&matrices, 0)?, Some(Tensor::f_cat(&biases, 0)?))
    }

    pub fn new(hardware: Hardware, matrix: Tensor, bias: Option<Tensor>) -> Result<Self> {
        if let Kernels::Own(cpu, numbers) = hardware.kernels {
            let (outputs, inputs) = matrix.size2()?;
            let matrix =
                Matrix::new(cpu, numbers, floats(&matrix), inputs as usize, bias.as_ref().map(floats));
            return Ok(Self::Own { matrix, outputs });
        }
        let prepare = |tensor: Tensor| {
            let tensor = tensor.f_to_kind(hardware.kind)?;
            if hardware.kernels == Kernels::OneDnn { tensor.f_to_mkldnn(None) } else { Ok(tensor) }
                .map(Shared)
        };
        Ok(Self::Libtorch { matrix: prepare(matrix)?, bias: bias.map(prepare).transpose()? })
    }

    pub fn apply(&self, rows: &Tensor) -> Tensor {
        self.activated(rows, Activation::Identity)
    }

    pub fn activated(&self, rows: &Tensor, activation: Activation) -> Tensor {
        match self {
            Self::Own { matrix, outputs } => {
                let (then, rest) = match activation {
                    Activation::Gelu => (Then::Gelu, Activation::Identity),
                    other => (Then::Nothing, other),
                };
                let size = [rows.size()[0], matrix.columns() as i64];
                let mut results = Tensor::empty(size, (Kind::Float, Device::Cpu));
                matrix.apply(floats(&rows.contiguous()), then, floats_mut(&mut results));
                rest.apply(results.narrow(1, 0, *outputs).contiguous())
            }
            Self::Libtorch { matrix, bias } => activation.apply(match matrix.is_mkldnn() {
                true => rows
                    .contiguous()
                    .g_to_mkldnn(None)
                    .mkldnn_linear(matrix, bias.as_deref())
                    .to_dense(None, false),
                false => with_enough_rows(rows, |rows| rows.linear(matrix, bias.as_deref())),
            }),
        }
    }
}

/// A linear layer of a head. It is summed in 64 bits and rounded to 32, so that the order of the
/// sum, which depends on the batch, does not show.
pub struct Exact(Shared, Option<Shared>);

impl Exact {
    pub fn load(weights: &Weights, name: &str) -> Result<Self> {
        weights.layer(name, Kind::Double).map(|(matrix, bias)| Self(matrix.into(), bias.map(Shared)))
    }

    pub fn outputs(&self) -> i64 {
        self.0.size()[0]
    }

    pub fn apply(&self, rows: &Tensor) -> Tensor {
        rows.to_kind(Kind::Double).linear(&self.0, self.1.as_deref()).to_kind(Kind::Float)
    }
}

pub struct Norm {
    weight: Shared,
    bias: Shared,
    epsilon: f64,
    cpu: Option<Cpu>,
}

impl Norm {
    pub fn load(weights: &Weights, name: &str, epsilon: f64) -> Result<Self> {
        let (weight, bias) = weights.layer(name, weights.hardware.kind)?;
        let bias = bias.unwrap_or_else(|| weight.zeros_like());
        Ok(Self { weight: weight.into(), bias: bias.into(), epsilon, cpu: weights.hardware.cpu() })
    }

    pub fn apply(&self, rows: &Tensor) -> Tensor {
        match self.cpu {
            Some(cpu) => self.in_place(cpu, rows.copy(), None),
            None => {
                let Self { weight, bias, epsilon, .. } = self;
                rows.layer_norm(weight.size(), Some(&**weight), Some(&**bias), *epsilon, false)
            }
        }
    }

    /// `rows` is overwritten.
    pub fn of_sum(&self, mut rows: Tensor, added: &Tensor) -> Tensor {
        match self.cpu {
            Some(cpu) => self.in_place(cpu, rows, Some(&added.contiguous())),
            None => self.apply(&rows.g_add_(added)),
        }
    }

    fn in_place(&self, cpu: Cpu, rows: Tensor, added: Option<&Tensor>) -> Tensor {
        let mut rows = rows.contiguous();
        let (weight, bias) = (floats(&self.weight), floats(&self.bias));
        let norm = kernels::Norm { weight, bias, epsilon: self.epsilon as f32 };
        norm.apply(cpu, floats_mut(&mut rows), added.map(floats));
        rows
    }
}

/// One table under another.
pub fn join(tables: impl Iterator<Item = Tensor>) -> Tensor {
    match <[Tensor; 1]>::try_from(tables.collect::<Vec<_>>()) {
        Ok([only]) => only,
        Err(tables) => Tensor::cat(&tables, 0),
    }
}

/// A table's rows, on the CPU. On a GPU, this is where a batch is waited for.
pub fn numbers(table: &Tensor) -> Result<Vec<Vec<f32>>> {
    let width = table.size2()?.1.max(1) as usize;
    let table = table.to_kind(Kind::Float).to(Device::Cpu).contiguous();
    ensure!(floats(&table).iter().all(|x| x.is_finite()), "the model gave NaN; its weights may be damaged");
    Ok(floats(&table).chunks(width).map(<[f32]>::to_vec).collect())
}

/// In 64 bits, since scores near 1 would tie in 32.
pub fn softmax(logits: &[f32]) -> Vec<f64> {
    let highest = f64::from(logits.iter().copied().fold(f32::MIN, f32::max));
    let weights: Vec<_> = logits.iter().map(|&logit| (f64::from(logit) - highest).exp()).collect();
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}
