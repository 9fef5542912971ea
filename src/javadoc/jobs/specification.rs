//! Keeps a specification file up with an analysis. Knows nothing of its format.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::javadoc::analysis::Analysis;
use crate::javadoc::report::check::scope::is_chosen;
use crate::javadoc::report::models::ModelsUsed;
use crate::javadoc::report::revision::Revision;
use crate::javadoc::report::specification::Specification;
use crate::system::files::{folder_of, in_turn, write_atomically};
use crate::system::reading::load_text;

pub struct SpecificationFile<'a> {
    path: &'a Path,
    /// Whether it is only compared, and never written.
    is_check: bool,
}

impl<'a> SpecificationFile<'a> {
    /// It reads the file at once, so that a bad one costs no translation.
    pub fn open(path: &'a Path, is_check: bool) -> Result<Self> {
        ensure!(
            path.exists() || !is_check,
            "{} is not there; run this without --check to write it",
            path.display()
        );
        let file = Self { path, is_check };
        file.read()?;
        Ok(file)
    }

    /// With `globs`, the classes that they do not choose keep what the file says of them.
    pub fn revise(&self, analysis: &Analysis, globs: &[String]) -> Result<Revision> {
        let mut new = Specification::of(&analysis.contracts, ModelsUsed::new(&analysis.models));
        in_turn(folder_of(self.path), || {
            let old = self.read()?;
            if let Some(old) = &old {
                if self.is_check || !globs.is_empty() {
                    new.models.ensure_wrote(
                        self.path,
                        &old.models,
                        "write it again, without --check or --class",
                    )?;
                }
                new.keep(old, |class| !is_chosen(class, globs));
            }
            if !self.is_check {
                write_atomically(self.path, new.to_string().as_bytes())?;
            }
            Ok(Revision { old, new })
        })
    }

    fn read(&self) -> Result<Option<Specification>> {
        self.path.exists().then(|| Specification::parse(&load_text(self.path)?, self.path)).transpose()
    }
}
