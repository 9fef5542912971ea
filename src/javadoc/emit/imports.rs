//! Spells class names in one file, as briefly as is unambiguous there.

use std::collections::{BTreeMap, BTreeSet};

use crate::javadoc::java::{ClassName, Symbols};

pub struct Imports {
    /// As a path: `java/util`.
    package: String,
    /// The top-level class that each simple name stands for.
    meanings: BTreeMap<String, ClassName>,
    /// Those of `java.lang` that a class of the package hides, unless they are imported.
    hidden: Vec<ClassName>,
}

impl Imports {
    /// `own` is the class that the file declares.
    /// The `kept` classes, which are among the used ones, have the first claim to their simple names.
    pub fn new(
        own: &ClassName,
        kept: &[ClassName],
        used: impl IntoIterator<Item = ClassName>,
        symbols: &Symbols,
    ) -> Self {
        let kept: BTreeSet<_> = kept.iter().map(ClassName::outermost).collect();
        let package = own.package_path().to_owned();
        let mut used: Vec<_> = used.into_iter().map(|class| class.outermost()).collect();
        // A class of the default package has no other name than its simple one, so the package's go first.
        used.sort_by_key(|class| {
            let place = class.package_path();
            (!kept.contains(class), place != package, place != "java/lang", class.clone())
        });
        let mut meanings = BTreeMap::from([(own.simple().to_owned(), own.clone())]);
        for class in used {
            meanings.entry(class.simple().to_owned()).or_insert(class);
        }
        let is_hidden = |class: &&ClassName| {
            class.package_path() == "java/lang"
                && symbols.class(&ClassName::top_level(&package, class.simple())).is_some()
        };
        let hidden = meanings.values().filter(is_hidden).cloned().collect();
        Self { package, meanings, hidden }
    }

    pub fn spell(&self, class: &ClassName) -> String {
        let outermost = class.outermost();
        match self.meanings.get(outermost.simple()) {
            Some(meaning) if *meaning == outermost => class.without_package().into(),
            _ => class.qualified(),
        }
    }

    /// The qualified names to import, in order.
    pub fn declarations(&self) -> Vec<String> {
        let is_in_scope = |class: &ClassName| {
            class.package_path() == self.package
                || class.package_path() == "java/lang" && !self.hidden.contains(class)
        };
        let mut names: Vec<_> =
            self.meanings.values().filter(|class| !is_in_scope(class)).map(ClassName::qualified).collect();
        names.sort();
        names
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_simple_name_means_one_class() {
        let symbols = Symbols::of_sources(&[("Number.java", "package p; class Number {}")]);
        let used =
            ["org/junit/Test", "p/Test", "java/util/Map.Entry", "java/lang/Number", "java/lang/String"];
        let imports = Imports::new(&ClassName::new("p/Own"), &[], used.map(ClassName::new), &symbols);
        let spelled = used.map(|path| imports.spell(&ClassName::new(path)));
        assert_eq!(spelled, ["org.junit.Test", "Test", "Map.Entry", "Number", "String"]);
        assert_eq!(imports.declarations(), ["java.lang.Number", "java.util.Map"]);
    }

    #[test]
    fn a_class_of_a_kept_test_keeps_its_simple_name() {
        let used = ["java/sql/Date", "java/util/Date"].map(ClassName::new);
        let imports =
            Imports::new(&ClassName::new("p/Own"), &used[1..], used.clone(), &Symbols::of_sources(&[]));
        assert_eq!(used.map(|class| imports.spell(&class)), ["java.sql.Date", "Date"]);
    }
}
