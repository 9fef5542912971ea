//! The JUnit tests of a search, and the folder that holds them. Knows nothing of what is in a test.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::javadoc::analysis::Analysis;
use crate::javadoc::emit::junit::{self, Options, Version};
use crate::javadoc::emit::suite::{self, Change, TestFile};
use crate::javadoc::java::ClassName;
use crate::javadoc::search::{Earlier, Outcome};

/// The tests that the folder has for the chosen classes.
pub fn earlier_tests(analysis: &Analysis, folder: &Path) -> Result<Earlier> {
    let classes = analysis.project.classes_to_search()?;
    Ok(junit::earlier(folder, classes.iter().map(|class| &class.name), &analysis.project.symbols))
}

pub struct Suite<'a> {
    analysis: &'a Analysis,
    files: Vec<TestFile>,
}

impl<'a> Suite<'a> {
    pub fn new(
        analysis: &'a Analysis,
        outcome: &Outcome,
        version: Version,
        disables_findings: bool,
    ) -> Result<Self> {
        let options = Options { version, disables_findings, models: &analysis.models };
        let files = junit::files(outcome, &analysis.project.symbols, &options);
        ensure!(
            !files.is_empty() || analysis.may_be_idle() && outcome.set_up.failures.is_empty(),
            "found no call to write a test for; `docoracle check --unreached` says why"
        );
        Ok(Self { analysis, files })
    }

    /// What [`Self::write`] would change.
    pub fn compare(&self, folder: &Path) -> Result<Vec<Change<'_>>> {
        let changes = suite::compare(folder, &self.files, self.covers()?)?;
        suite::ensure_same_models(&changes, &self.analysis.models)?;
        Ok(changes)
    }

    pub fn write(&self, folder: &Path) -> Result<Vec<Change<'_>>> {
        suite::update(folder, &self.files, self.covers()?)
    }

    /// The folder may also hold the tests of other classes and other projects, which are left alone. So are those of a
    /// class that was passed over only because its module does not export it.
    fn covers(&self) -> Result<impl Fn(&str) -> bool> {
        let Analysis { project, least, .. } = self.analysis;
        let classes = project.classes_to_search()?;
        let is_concealed = |name: &ClassName| {
            project.symbols.exposure(name) < *least
                && project.symbols.visibility(name) >= *least
                && !project.has_properties(name)
        };
        let names = classes.iter().map(|class| &class.name);
        let selected: HashSet<_> = names.filter(|name| !is_concealed(name)).map(ClassName::binary).collect();
        let packages: HashSet<_> = classes.iter().map(|class| class.name.package()).collect();
        Ok(move |binary: &str| {
            let name = ClassName::from_binary(binary);
            selected.contains(binary)
                || packages.contains(&name.package()) && project.symbols.class(&name).is_none()
        })
    }
}
