//! The convolution that the largest DeBERTas run beside their first layer.

use anyhow::Result;
use tch::Tensor;

use crate::batch::Batch;
use crate::config::{Config, Family, Shape};
use crate::parts::{Activation, Norm, Shared, join};
use crate::weights::Weights;

pub struct Convolution {
    filters: Shared,
    bias: Option<Shared>,
    groups: i64,
    activation: Activation,
    norm: Norm,
}

impl Convolution {
    pub fn load(shape: Shape, config: &Config, weights: &Weights) -> Result<Option<Self>> {
        if shape.family != Family::Deberta || config.get("conv_kernel_size", 0)? <= 0 {
            return Ok(None);
        }
        let (filters, bias) = weights.layer("encoder.conv.conv", weights.hardware.kind)?;
        Ok(Some(Self {
            filters: filters.into(),
            bias: bias.map(Shared::from),
            groups: config.get("conv_groups", 1)?,
            activation: config.get("conv_act", Activation::Tanh)?,
            norm: Norm::load(weights, "encoder.conv.LayerNorm", shape.epsilon)?,
        }))
    }

    /// From the states before the layer and after it.
    pub fn apply(&self, before: &Tensor, after: Tensor, batch: &Batch) -> Tensor {
        let reach = (self.filters.size()[2] - 1) / 2;
        let filtered = join(batch.groups.iter().map(|group| {
            let mut places = group.of(before).transpose(1, 2);
            if let Some(mask) = group.mask() {
                places = places.masked_fill(&mask.squeeze_dim(1).ne(0.0), 0.0);
            }
            let filtered = places.conv1d(&self.filters, self.bias.as_deref(), 1, reach, 1, self.groups);
            group.tokens(&filtered.transpose(1, 2))
        }));
        self.norm.of_sum(after, &self.activation.apply(filtered))
    }
}
