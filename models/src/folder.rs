//! Reading the small files of a model's folder. Knows nothing of what they mean.

use std::path::Path;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;

/// Without the byte-order mark that some editors add.
pub fn text(path: &Path) -> Result<String> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

pub fn json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_str(&text(path)?).with_context(|| format!("cannot read {}", path.display()))
}

/// An absent file gives the default; a damaged one is still an error.
pub fn optional_json<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    if path.exists() { json(path) } else { Ok(T::default()) }
}
