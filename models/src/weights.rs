//! The tensors of a `model.safetensors`, by name. Knows nothing of architectures.
//!
//! The file is mapped rather than read, so the rows of a vocabulary that no text uses cost nothing.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;
use tch::nn::Linear;
use tch::{Device, Kind, Tensor};

use crate::hardware::Hardware;

#[derive(Deserialize)]
struct Entry {
    dtype: String,
    shape: Vec<i64>,
    data_offsets: (u64, u64),
}

pub struct Weights {
    entries: HashMap<String, Entry>,
    /// The bytes after the header.
    data: Tensor,
    pub hardware: Hardware,
}

impl Weights {
    pub fn open(folder: &Path, hardware: Hardware) -> Result<Self> {
        let path = folder.join("model.safetensors");
        Self::map(&path, hardware).with_context(|| format!("cannot read {}", path.display()))
    }

    fn map(path: &Path, hardware: Hardware) -> Result<Self> {
        let mut file = File::open(path)?;
        let size = file.metadata()?.len();
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let length = u64::from_le_bytes(length);
        let data_size = (size - 8).checked_sub(length).context("it is not a safetensors file")?;
        let header: HashMap<String, Value> =
            serde_json::from_reader(std::io::BufReader::new(file.take(length)))?;
        let mut entries = HashMap::new();
        for (name, entry) in header.into_iter().filter(|(name, _)| name != "__metadata__") {
            let entry: Entry = serde_json::from_value(entry)?;
            let (start, end) = entry.data_offsets;
            ensure!(start <= end && end <= data_size, "it is cut short; fetch it again");
            entries.insert(canonical(&name), entry);
        }
        let path = path.to_str().context("its path is not UTF-8")?;
        let bytes = Tensor::f_from_file(path, false, size as i64, (Kind::Uint8, Device::Cpu))?;
        Ok(Self { entries, data: bytes.f_narrow(0, 8 + length as i64, data_size as i64)?, hardware })
    }

    /// As 32-bit floats, on the device.
    pub fn tensor(&self, name: &str) -> Result<Tensor> {
        self.cast(name, Kind::Float)
    }

    pub fn cast(&self, name: &str, wanted: Kind) -> Result<Tensor> {
        let entry = self.entries.get(&canonical(name)).with_context(|| format!("it has no weight {name}"))?;
        let kind = match entry.dtype.as_str() {
            "F32" => Kind::Float,
            "F16" => Kind::Half,
            "BF16" => Kind::BFloat16,
            other => bail!("its weight {name} is {other}; F32, F16 and BF16 are supported"),
        };
        let (start, end) = entry.data_offsets;
        let bytes = self.data.f_narrow(0, start as i64, (end - start) as i64)?;
        // Older files do not align their tensors.
        let bytes = if bytes.data_ptr().cast::<f32>().is_aligned() { bytes } else { bytes.copy() };
        Ok(bytes
            .f_view_dtype(kind)?
            .f_reshape(&entry.shape)?
            .f_to(self.hardware.device)?
            .f_to_kind(wanted)?)
    }

    pub fn linear(&self, name: &str, kind: Kind) -> Result<Linear> {
        let bias = format!("{name}.bias");
        let bs = self.entries.contains_key(&bias).then(|| self.cast(&bias, kind)).transpose()?;
        Ok(Linear { ws: self.cast(&format!("{name}.weight"), kind)?, bs })
    }
}

/// Checkpoints with a head prefix the encoder's names, and older ones keep TensorFlow's.
fn canonical(name: &str) -> String {
    let name = ["bert.", "distilbert.", "roberta."].iter().find_map(|p| name.strip_prefix(p)).unwrap_or(name);
    name.replace("LayerNorm.gamma", "LayerNorm.weight").replace("LayerNorm.beta", "LayerNorm.bias")
}
