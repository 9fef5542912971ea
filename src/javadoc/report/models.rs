//! Which models a run had, as the files that are committed record it.

use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

/// `off`, or `on` with the models' names.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct ModelsUsed(pub String);

impl ModelsUsed {
    pub fn new(names: &[String]) -> Self {
        Self(if names.is_empty() { "off".into() } else { format!("on ({})", names.join(", ")) })
    }

    /// Other models read other oracles, so a difference from the file would mean nothing.
    pub fn ensure_wrote(&self, file: &Path, written_with: &ModelsUsed, cure: &str) -> Result<()> {
        ensure!(
            self == written_with,
            "{} was written with the models {}, and this run has them {}; use the same --models, or {cure}",
            file.display(),
            written_with.0,
            self.0
        );
        Ok(())
    }
}
