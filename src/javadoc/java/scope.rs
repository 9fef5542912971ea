//! Where a name is written: in which file, and inside which class. Resolves nothing.

use std::sync::Arc;

use super::source::{ImportKind, SourceClass, Unit};
use super::{ClassName, Name};

#[derive(Clone)]
pub(super) struct Scope {
    /// None for a class file, which has no imports.
    pub unit: Option<Arc<Unit>>,
    /// None outside every class's body.
    pub class: Option<ClassName>,
}

impl Scope {
    pub fn of_file(unit: Arc<Unit>) -> Self {
        Self { unit: Some(unit), class: None }
    }

    pub fn inside(class: &SourceClass) -> Self {
        Self { unit: Some(class.unit.clone()), class: Some(class.name.clone()) }
    }

    /// Where a class's `extends` and `implements` stand: its own members are not in scope there.
    pub fn around(class: &SourceClass) -> Self {
        Self { unit: Some(class.unit.clone()), class: class.name.outer() }
    }

    /// The innermost first.
    pub fn classes(&self) -> impl Iterator<Item = ClassName> {
        std::iter::successors(self.class.clone(), ClassName::outer)
    }

    pub fn package(&self) -> &str {
        let of_class = || self.class.as_ref().map_or("", ClassName::package_path);
        self.unit.as_ref().map_or_else(of_class, |unit| &unit.header.package)
    }

    /// Whether a class is imported by this name, be it missing or not.
    pub fn imports(&self, simple: &str) -> bool {
        self.unit.iter().any(|unit| unit.header.imports_of(ImportKind::Single, simple).next().is_some())
    }

    /// A name that does not resolve, qualified as far as the imports tell.
    pub fn qualify(&self, written: &str) -> Name {
        let first = written.split('.').next().unwrap_or_default();
        let import =
            self.unit.as_ref().and_then(|unit| unit.header.imports_of(ImportKind::Single, first).next());
        import.map_or_else(|| written.into(), |(_, prefix)| format!("{prefix}.{written}").into())
    }
}
