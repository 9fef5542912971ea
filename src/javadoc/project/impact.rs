//! Which classes a change can make disagree with their documentation.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::{Project, repository};
use crate::javadoc::java::ClassName;
use crate::system::platform::RealPath;

const BUILD_FILES: [&str; 5] =
    ["pom.xml", "gradle.properties", "gradle.lockfile", "lombok.config", "module-info.java"];
const BUILD_ENDINGS: [&str; 3] = [".gradle", ".gradle.kts", ".versions.toml"];

pub enum Impact {
    /// Top-level classes.
    Classes(BTreeSet<ClassName>),
    /// This file has changed, and nothing tells which classes depend on it.
    Everything(PathBuf),
}

impl Project {
    /// Of all that differs from `reference`. A change to one of the `settings` files, or to what the factories
    /// use of the tests, touches everything.
    pub fn impact(&self, reference: &str, settings: &[PathBuf]) -> Result<Impact> {
        let first = self.files.iter().find_map(|file| file.path()?.real_path().ok());
        let root = first.as_deref().and_then(repository::root_of).context(
            "--since needs sources in a Git work tree, and these are in none; leave it out to check everything",
        )?;
        let changed = repository::changed_since(root, reference)?;
        let settings: Vec<_> = settings.iter().filter_map(|path| path.real_path().ok()).collect();
        let is_input = |path: PathBuf| {
            settings.iter().any(|own| path.starts_with(own)) || self.factories.depend_on(&path)
        };
        if let Some(path) = changed.iter().find(|path| is_global(path) || is_input(root.join(path))) {
            return Ok(Impact::Everything(path.clone()));
        }

        let users = self.users();
        // A class that comes from the classpath, or from a template, is known by its file's usual name.
        let endings: BTreeSet<_> = changed.iter().flat_map(|path| endings(path)).collect();
        let is_changed = |class: &&ClassName| {
            let file = self.symbols.file_of(class).and_then(|file| file.path()?.real_path().ok());
            let file = file.as_deref().and_then(|file| file.strip_prefix(root).ok());
            // Git names a submodule, not the files in it.
            file.is_some_and(|file| file.ancestors().any(|path| changed.contains(path)))
                || endings.contains(Path::new(&format!("{}.java", class.path())))
                || endings.contains(&*Path::new(class.package_path()).join("package-info.java"))
        };
        let mut pending: Vec<_> = users.keys().filter(is_changed).collect();
        let mut touched = BTreeSet::new();
        while let Some(class) = pending.pop() {
            if touched.insert(class.clone()) {
                pending.extend(&users[class]);
            }
        }

        // A supertype's contracts are tried on its implementations, some of which have no other test.
        let classes = self.all_classes();
        let subtypes = classes.iter().filter(|class| touched.contains(&class.name.outermost()));
        let supertypes: Vec<_> =
            subtypes.flat_map(|class| self.symbols.supertypes(&class.name).to_vec()).collect();
        touched.extend(supertypes.iter().map(|class| class.name.outermost()));
        Ok(Impact::Classes(touched))
    }

    /// For each top-level class that the project declares or reaches, those whose files name it.
    /// A subclass names its parent, so inherited documentation needs no rule of its own.
    fn users(&self) -> BTreeMap<ClassName, Vec<ClassName>> {
        let mut next: BTreeSet<_> =
            self.symbols.declared_in(&self.files).iter().map(ClassName::outermost).collect();
        let mut users: BTreeMap<_, _> = next.iter().map(|class| (class.clone(), Vec::new())).collect();
        while !next.is_empty() {
            let used_by = |class: ClassName| {
                let file = self.symbols.file_of(&class).filter(|file| file.path().is_some())?;
                Some((class, self.symbols.used_by(&file)))
            };
            let uses: Vec<_> = std::mem::take(&mut next).into_par_iter().filter_map(used_by).collect();
            for (user, used) in uses {
                for class in used {
                    if !users.contains_key(&class) {
                        next.insert(class.clone());
                    }
                    users.entry(class).or_default().push(user.clone());
                }
            }
        }
        users
    }
}

/// `a/b/C.java`, `b/C.java` and `C.java`.
fn endings(path: &Path) -> impl Iterator<Item = &Path> {
    path.ancestors().filter_map(move |folder| path.strip_prefix(folder).ok())
}

/// A build file, a resource, or a source in another language.
fn is_global(path: &Path) -> bool {
    let name = path.file_name().and_then(OsStr::to_str).unwrap_or_default();
    let is_under = |folder| endings(path).any(|ending| ending.starts_with(folder));
    let is_build = BUILD_FILES.contains(&name) || BUILD_ENDINGS.iter().any(|ending| name.ends_with(ending));
    !is_under("src/test") && (is_build || !name.ends_with(".java") && is_under("src/main"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_any_class_may_depend_on_is_global() {
        for path in ["pom.xml", "a/build.gradle.kts", "a/src/main/resources/x.txt", "src/main/kotlin/A.kt"] {
            assert!(is_global(Path::new(path)), "{path}");
        }
        for path in ["README.md", "src/main/java/a/B.java", "src/test/resources/pom.xml", "src/mainly/x.txt"]
        {
            assert!(!is_global(Path::new(path)), "{path}");
        }
    }
}
