//! Reads the files of laws.

use std::sync::LazyLock;

use anyhow::{Context, Result};

use crate::javadoc::java::ClassName;
use crate::javadoc::java::listing::{Annotations, Function, Listing};

/// Each file's name and text.
pub const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/laws.rs"));

pub struct Book {
    pub families: Vec<Family>,
    /// The functions of the files that hold no laws.
    pub(super) helpers: Vec<Function>,
}

/// The laws of one contract, which are set to a level together.
pub struct Family {
    /// `sorted-map` for `SortedMapLaws`.
    pub name: String,
    pub holder: ClassName,
    /// The type that makes the promises.
    pub of: ClassName,
    /// Its laws, probes and helpers, in their order.
    pub(super) functions: Vec<Function>,
}

#[derive(Clone, Copy)]
pub struct Law<'a> {
    pub family: &'a Family,
    pub function: &'a Function,
    pub(super) book: &'a Book,
}

pub fn book() -> &'static Book {
    static BOOK: LazyLock<Book> = LazyLock::new(|| Book::new(SOURCES).expect("the built-in laws are valid"));
    &BOOK
}

impl Book {
    pub(super) fn new(files: &[(&str, &str)]) -> Result<Self> {
        let mut book = Self { families: Vec::new(), helpers: Vec::new() };
        for (file, text) in files {
            let Listing { class, annotations, functions } =
                Listing::parse(text).with_context(|| format!("cannot read laws/{file}"))?;
            match values(&annotations, "Contract", "of") {
                [of] => book.families.push(Family {
                    name: kebab_case(class.simple().trim_end_matches("Laws")),
                    holder: class,
                    of: ClassName::new(of),
                    functions,
                }),
                _ => book.helpers.extend(functions),
            }
        }
        Ok(book)
    }

    pub fn laws(&self) -> impl Iterator<Item = Law<'_>> {
        self.families.iter().flat_map(move |family| {
            let functions =
                family.functions.iter().filter(|function| function.annotations.contains_key("Law"));
            functions.map(move |function| Law { family, function, book: self })
        })
    }

    /// By the binary name of its class, and its method.
    pub fn law(&self, holder: &str, method: &str) -> Option<Law<'_>> {
        self.laws().find(|law| law.function.name == method && law.family.holder.binary() == holder)
    }
}

impl Family {
    /// Its laws and its probes.
    pub fn properties(&self) -> impl Iterator<Item = &Function> {
        let is_property =
            |own: &&Function| ["Law", "Probe"].iter().any(|name| own.annotations.contains_key(*name));
        self.functions.iter().filter(is_property)
    }
}

impl<'a> Law<'a> {
    /// As `list.get-checks-its-index`. Baselines hold it, so a law keeps its name.
    pub fn name(self) -> String {
        format!("{}.{}", self.family.name, kebab_case(&self.function.name))
    }

    pub fn says(self) -> &'a str {
        self.values("says").first().map_or("", String::as_str)
    }

    /// Whether the contract only recommends it, where it failed with this exception or with none.
    pub fn is_advice(self, thrown: Option<&str>) -> bool {
        let is_by_null = thrown.is_none_or(|own| own == "java.lang.NullPointerException");
        self.values("isAdvice") == ["true"] || is_by_null && self.values("sparesNull") == ["true"]
    }

    /// The name of the member that makes the promise.
    pub fn member_name(self) -> Option<&'a str> {
        self.values("about").first()?.split('(').next()
    }

    pub fn demands_exception(self) -> bool {
        self.function.names.contains("assertThrows")
    }

    /// The starts of words by which documentation says that a class differs here by design.
    pub fn unless(self) -> &'a [String] {
        self.values("unless")
    }

    fn values(self, element: &str) -> &'a [String] {
        values(&self.function.annotations, "Law", element)
    }
}

fn values<'a>(annotations: &'a Annotations, annotation: &str, element: &str) -> &'a [String] {
    annotations.get(annotation).and_then(|elements| elements.get(element)).map_or(&[], Vec::as_slice)
}

fn kebab_case(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !words.is_empty() {
            words.push('-');
        }
        words.extend(letter.to_lowercase());
    }
    words
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_law_has_a_name_of_its_own_and_says_one_sentence() {
        let mut names = BTreeSet::new();
        for law in book().laws() {
            assert!(names.insert(law.name()), "two laws are called {}", law.name());
            assert!(law.says().ends_with('.'), "{} says `{}`", law.name(), law.says());
        }
        assert!(names.contains("sorted-map.first-key-is-the-least"));
    }

    #[test]
    fn a_family_knows_its_type_even_a_nested_one() {
        let family = book().families.iter().find(|family| family.name == "map-entry").unwrap();
        assert_eq!(family.of.path(), "java/util/Map.Entry");
    }

    #[test]
    fn a_file_that_is_not_java_is_named_with_its_line() {
        let error = Book::new(&[("Torn.java", "class Torn {\n void f( {} }")]).err().unwrap();
        assert_eq!(format!("{error:#}"), "cannot read laws/Torn.java: line 2 is not Java");
    }
}
