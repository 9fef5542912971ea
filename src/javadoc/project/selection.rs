//! The `--class` globs: which classes they mean, and which files can hold those.

use anyhow::{Context, Result};
use globset::{Glob, GlobMatcher};

use crate::javadoc::java::{ClassName, SourceFile};

pub struct Pattern {
    matcher: GlobMatcher,
}

impl Pattern {
    pub fn new(glob: &str) -> Result<Self> {
        let glob = Glob::new(glob)
            .with_context(|| format!("cannot read --class {glob} as a glob, such as 'a.b.*'"))?;
        Ok(Self { matcher: glob.compile_matcher() })
    }

    pub fn text(&self) -> &str {
        self.matcher.glob().glob()
    }

    pub fn matches(&self, class: &ClassName) -> bool {
        self.matcher.is_match(class.qualified())
    }

    /// Whether it spells out this package, which is in the form `java/util`.
    pub fn names_package(&self, package: &str) -> bool {
        self.fixed().strip_prefix(&package.replace('/', ".")).is_some_and(|rest| rest.starts_with('.'))
    }

    /// What comes before the first wildcard.
    fn fixed(&self) -> &str {
        self.text().split(['*', '?', '[', '{', '\\']).next().unwrap_or_default()
    }

    /// Whether a class that is named as the file, or nested in that one, could match.
    pub fn may_match(&self, file: &SourceFile) -> bool {
        let fixed = self.fixed();
        let is_exact = fixed == self.text();
        let agrees = |package: &str| {
            let name = ClassName::top_level(package, file.stem()).qualified();
            match fixed.strip_prefix(&name) {
                Some(rest) => rest.is_empty() || rest.starts_with('.'),
                None => !is_exact && name.starts_with(fixed),
            }
        };
        if fixed.is_empty() {
            true
        } else if file.path().is_some() {
            (!is_exact || fixed.split('.').any(|part| part == file.stem())) && agrees(file.package())
        } else {
            // Unpacking an entry costs much of what parsing it does, so its folder stands for its
            // package, less a module's name or whatever else comes first.
            let folder = file.folder();
            agrees(folder) || folder.match_indices('/').any(|(slash, _)| agrees(&folder[slash + 1..]))
        }
    }
}
