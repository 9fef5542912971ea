//! Java text whose class names are yet to be spelled, since that depends on a file's imports.

use std::fmt;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::Deserialize;

use crate::javadoc::java::ClassName;

/// A literal, or a name with the dot that may come before it.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(\.|::)?((?:[\w$]|\\u[0-9a-f]{4})+)"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// A class stands in it as `«java/util/Map.Entry»`. Literals are in ASCII, so they hold no such mark.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub struct Code(pub(super) String);

impl Code {
    /// Each class in the text is marked as by [`Self::class`].
    pub fn marked(text: String) -> Self {
        Self(text)
    }

    /// From text in which each class has the simple name that `meaning` knows it by.
    pub fn read(statement: &str, meaning: &impl Fn(&str) -> Option<ClassName>) -> Self {
        let marked = TOKEN.replace_all(statement, |token: &Captures| {
            let Some(name) = token.get(2).map(|name| unescaped(name.as_str())) else {
                return token[0].to_owned();
            };
            match token.get(1) {
                Some(dot) => format!("{}{name}", dot.as_str()),
                None => meaning(&name).map_or(name, |class| Self::class(&class)),
            }
        });
        Self::marked(marked.into())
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

/// A name whose letters beyond ASCII are written as escapes.
pub fn unescaped(name: &str) -> String {
    let letters: Option<String> = serde_json::from_str(&format!("\"{name}\"")).ok();
    letters
        .filter(|own| own.chars().all(|c| !c.is_control() && !"«»".contains(c)))
        .unwrap_or_else(|| name.into())
}
