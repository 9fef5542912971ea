//! The tensors of a `model.safetensors`, or of its shards, by name. Knows nothing of architectures.
//!
//! The files are mapped rather than read, so the rows of a vocabulary that no text uses cost nothing.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use safetensors::{Dtype, SafeTensorError, SafeTensors};
use serde::Deserialize;
use tch::{Device, Kind, Tensor};

use crate::folder;
use crate::hardware::Hardware;
use crate::parts::Shared;

/// What checkpoints with a head put before the names of the rest.
const PREFIXES: [&str; 7] = ["bert.", "deberta.", "distilbert.", "electra.", "model.", "mpnet.", "roberta."];

struct Entry {
    dtype: Dtype,
    shape: Vec<i64>,
    bytes: Shared,
}

/// `model.safetensors.index.json`
#[derive(Deserialize)]
struct Index {
    weight_map: HashMap<String, String>,
}

pub struct Weights {
    entries: HashMap<String, Entry>,
    pub hardware: Hardware,
}

impl Weights {
    pub fn open(folder: &Path, hardware: Hardware) -> Result<Self> {
        let (whole, index) = ("model.safetensors", folder.join("model.safetensors.index.json"));
        let files = match !folder.join(whole).exists() && index.exists() {
            true => folder::json::<Index>(&index)?.weight_map.into_values().collect(),
            false => BTreeSet::from([whole.to_owned()]),
        };
        let mut weights = Self { entries: HashMap::new(), hardware };
        for path in files.iter().map(|file| folder.join(file)) {
            weights.map(&path).with_context(|| format!("cannot read {}", path.display()))?;
        }
        Ok(weights)
    }

    fn map(&mut self, path: &Path) -> Result<()> {
        let size = std::fs::File::open(path)?.metadata()?.len();
        ensure!(size > 0, "it is empty; fetch it again");
        let path = path.to_str().context("its path is not UTF-8")?;
        let file = Tensor::f_from_file(path, false, size as i64, (Kind::Uint8, Device::Cpu))?;
        // SAFETY: the tensor holds that many bytes, and outlives the slice.
        let bytes = unsafe { std::slice::from_raw_parts(file.data_ptr().cast::<u8>(), size as usize) };
        let (header, metadata) = SafeTensors::read_metadata(bytes).map_err(|error| match error {
            SafeTensorError::MetadataIncompleteBuffer | SafeTensorError::InvalidHeaderLength => {
                anyhow!("it is cut short or damaged; fetch it again")
            }
            other => anyhow!("it is not a safetensors file ({other})"),
        })?;
        for (name, info) in metadata.tensors() {
            let (start, end) = info.data_offsets;
            let bytes = file.f_narrow(0, (size_of::<u64>() + header + start) as i64, (end - start) as i64)?;
            let shape = info.shape.iter().map(|&size| size as i64).collect();
            self.entries.insert(canonical(&name), Entry { dtype: info.dtype, shape, bytes: bytes.into() });
        }
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.contains_key(&canonical(name))
    }

    /// As 32-bit floats, on the device.
    pub fn tensor(&self, name: &str) -> Result<Tensor> {
        self.cast(name, Kind::Float)
    }

    pub fn cast(&self, name: &str, wanted: Kind) -> Result<Tensor> {
        let entry = self.entries.get(&canonical(name)).with_context(|| format!("it has no weight {name}"))?;
        let kind = match entry.dtype {
            Dtype::F32 => Kind::Float,
            Dtype::F16 => Kind::Half,
            Dtype::BF16 => Kind::BFloat16,
            other => bail!("its weight {name} is {other:?}; F32, F16 and BF16 are supported"),
        };
        // Older files do not align their tensors.
        let aligned = entry.bytes.data_ptr().cast::<f32>().is_aligned();
        let bytes = if aligned { entry.bytes.shallow_clone() } else { entry.bytes.copy() };
        Ok(bytes
            .f_view_dtype(kind)?
            .f_reshape(&entry.shape)?
            .f_to(self.hardware.device)?
            .f_to_kind(wanted)?)
    }

    /// The weight of a layer, and its bias if it has one.
    pub fn layer(&self, name: &str, kind: Kind) -> Result<(Tensor, Option<Tensor>)> {
        let bias = format!("{name}.bias");
        let bias = self.has(&bias).then(|| self.cast(&bias, kind)).transpose()?;
        Ok((self.cast(&format!("{name}.weight"), kind)?, bias))
    }
}

/// Older checkpoints keep TensorFlow's names, and an encoder's and a decoder's common words go by any of three.
fn canonical(name: &str) -> String {
    match PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name) {
        "encoder.embed_tokens.weight" | "decoder.embed_tokens.weight" => "shared.weight".to_owned(),
        name => {
            name.replace("LayerNorm.gamma", "LayerNorm.weight").replace("LayerNorm.beta", "LayerNorm.bias")
        }
    }
}
