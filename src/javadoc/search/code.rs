//! Java text whose class names are yet to be spelled, since that depends on a file's imports.

use std::fmt;

use serde::Deserialize;

use crate::javadoc::java::ClassName;

/// A class stands in it as `«java/util/Map.Entry»`. Literals are in ASCII, so they hold no such mark.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub struct Code(pub(super) String);

impl Code {
    /// Each class in the text is marked as by [`Self::class`].
    pub fn marked(text: String) -> Self {
        Self(text)
    }

    pub fn class(name: &ClassName) -> String {
        format!("«{}»", name.path())
    }

    pub fn spell(&self, mut class: impl FnMut(&ClassName) -> String) -> String {
        let parts = self.0.split(['«', '»']).enumerate();
        parts
            .map(|(index, part)| if index % 2 == 0 { part.into() } else { class(&ClassName::new(part)) })
            .collect()
    }

    /// With every class as if it were imported.
    pub fn brief(&self) -> String {
        self.spell(|name| name.without_package().into())
    }

    pub fn classes(&self) -> impl Iterator<Item = ClassName> {
        self.0.split(['«', '»']).skip(1).step_by(2).map(ClassName::new)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
