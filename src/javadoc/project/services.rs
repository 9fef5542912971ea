//! Lets `ServiceLoader` find a project's providers, which no code names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use crate::javadoc::java::{ClassName, SourceFile, Symbols};
use crate::system::files::write_scratch;
use crate::system::reading::read_text;

const FOLDER: &str = "META-INF/services";

pub struct Services {
    /// By the binary name of their service, those that the modules declare.
    declared: BTreeMap<String, Vec<ClassName>>,
    /// Those that the resources list.
    listed: Vec<ClassName>,
}

impl Services {
    pub fn of(symbols: &Symbols, modules: &[Arc<SourceFile>], resources: &[PathBuf]) -> Self {
        let mut declared = BTreeMap::<_, Vec<_>>::new();
        for (service, provider) in modules.iter().flat_map(|file| symbols.services(file)) {
            declared.entry(service.binary()).or_default().push(provider);
        }
        let mut listed = Vec::new();
        for file in resources.iter().flat_map(|root| root.join(FOLDER).read_dir()).flatten().flatten() {
            let text = read_text(&file.path()).unwrap_or_default();
            let names = text.lines().filter_map(|line| line.split('#').next()?.split_whitespace().next());
            listed.extend(names.map(ClassName::from_binary));
        }
        Self { declared, listed }
    }

    pub fn providers(&self) -> impl Iterator<Item = &ClassName> {
        self.declared.values().flatten().chain(&self.listed)
    }

    /// On a classpath a module's declaration counts for nothing, so this writes the lists that do.
    /// Gives the classpath entry, if one is needed.
    pub fn write(&self, folder: &Path) -> Result<Option<PathBuf>> {
        for (service, providers) in &self.declared {
            let lines: String = providers.iter().map(|provider| provider.binary() + "\n").collect();
            write_scratch(&folder.join(FOLDER).join(service), lines.as_bytes())?;
        }
        Ok((!self.declared.is_empty()).then(|| folder.to_owned()))
    }
}
