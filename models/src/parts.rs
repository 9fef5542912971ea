//! The small layers that networks are made of. Knows nothing of architectures.

use anyhow::{Result, ensure};
use tch::{Kind, Tensor, nn};

use crate::weights::Weights;

/// MKL rounds differently for fewer rows, which would let a batch's size change its last digits.
const FEWEST_ROWS: i64 = 8;

/// Runs `work` on a table of at least [`FEWEST_ROWS`] rows.
pub fn with_enough_rows(rows: &Tensor, work: impl FnOnce(&Tensor) -> Tensor) -> Tensor {
    match rows.size()[0] {
        FEWEST_ROWS.. => work(rows),
        count => work(&rows.constant_pad_nd([0, 0, 0, FEWEST_ROWS - count])).narrow(0, 0, count),
    }
}

/// A linear layer at the chosen precision, for where the time goes.
pub struct Dense(Tensor, Option<Tensor>);

impl Dense {
    pub fn load(weights: &Weights, name: &str) -> Result<Self> {
        let nn::Linear { ws, bs } = weights.linear(name, weights.hardware.kind)?;
        Self::new(weights, ws, bs)
    }

    pub fn new(weights: &Weights, matrix: Tensor, bias: Option<Tensor>) -> Result<Self> {
        let prepare = |tensor: Tensor| {
            let tensor = tensor.f_to_kind(weights.hardware.kind)?;
            if weights.hardware.onednn { tensor.f_to_mkldnn(None) } else { Ok(tensor) }
        };
        Ok(Self(prepare(matrix)?, bias.map(prepare).transpose()?))
    }

    pub fn apply(&self, rows: &Tensor) -> Tensor {
        let Self(matrix, bias) = self;
        if matrix.is_mkldnn() {
            rows.contiguous().g_to_mkldnn(None).mkldnn_linear(matrix, bias.as_ref()).to_dense(None, false)
        } else {
            with_enough_rows(rows, |rows| rows.linear(matrix, bias.as_ref()))
        }
    }
}

/// A linear layer of a head. It is summed in 64 bits and rounded to 32, so that the order of the
/// sum, which depends on the batch, does not show.
pub struct Exact(nn::Linear);

impl Exact {
    pub fn load(weights: &Weights, name: &str) -> Result<Self> {
        weights.linear(name, Kind::Double).map(Self)
    }

    pub fn outputs(&self) -> i64 {
        self.0.ws.size()[0]
    }

    pub fn apply(&self, rows: &Tensor) -> Tensor {
        rows.to_kind(Kind::Double).apply(&self.0).to_kind(Kind::Float)
    }
}

pub struct Norm {
    weight: Tensor,
    bias: Tensor,
    epsilon: f64,
}

// SAFETY: the tensors of these three are only read, which libtorch allows from any thread.
unsafe impl Sync for Dense {}
unsafe impl Sync for Exact {}
unsafe impl Sync for Norm {}

impl Norm {
    pub fn load(weights: &Weights, name: &str, epsilon: f64) -> Result<Self> {
        let part = |part| weights.cast(&format!("{name}.{part}"), weights.hardware.kind);
        Ok(Self { weight: part("weight")?, bias: part("bias")?, epsilon })
    }

    pub fn apply(&self, rows: &Tensor) -> Tensor {
        rows.layer_norm(self.weight.size(), Some(&self.weight), Some(&self.bias), self.epsilon, false)
    }
}

/// A table's rows, on the CPU.
pub fn numbers(table: &Tensor) -> Result<Vec<Vec<f32>>> {
    let width = table.size2()?.1.max(1) as usize;
    let all = Vec::<f32>::try_from(table.to_kind(Kind::Float).to(tch::Device::Cpu).flatten(0, -1))?;
    ensure!(all.iter().all(|x| x.is_finite()), "the model gave NaN; its weights may be damaged");
    Ok(all.chunks(width).map(<[f32]>::to_vec).collect())
}

/// In 64 bits, since scores near 1 would tie in 32.
pub fn softmax(logits: &[f32]) -> Vec<f64> {
    let highest = f64::from(logits.iter().copied().fold(f32::MIN, f32::max));
    let weights: Vec<_> = logits.iter().map(|&logit| (f64::from(logit) - highest).exp()).collect();
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}
