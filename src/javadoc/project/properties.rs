//! The properties that a project's people have written: finds their classes, and tells which methods they are.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::test_folders::TestFolders;
use crate::javadoc::java::{Class, ClassName, Member, SourceFile, Symbols, Topic, Type, Visibility, Warning};
use crate::system::notice::{Notice, Tell};

/// `ShopProperties` would too often be a class of settings.
pub const SUFFIX: &str = "DocProperties";

/// A class of properties. It may lie among the tests, so the project's symbol table may not have it.
pub struct PropertyClass {
    pub class: Arc<Class>,
    /// Each with the text of its comment, which may be empty.
    pub properties: Vec<(Member, String)>,
}

/// The qualified names of the classes that are named as those of properties, in order.
pub fn found_in(modules: &[TestFolders]) -> Vec<String> {
    let ending = format!("{SUFFIX}.java");
    let roots = modules.iter().flat_map(|module| &module.sources);
    let entries =
        roots.flat_map(|root| ignore::WalkBuilder::new(root).standard_filters(false).build().flatten());
    let files =
        entries.filter(|entry| entry.file_name().to_str().is_some_and(|name| name.ends_with(&ending)));
    let name = |file: Arc<SourceFile>| ClassName::top_level(file.package(), file.stem()).qualified();
    let mut names: Vec<_> = files.map(|entry| name(SourceFile::on_disk(entry.path()))).collect();
    names.sort();
    names.dedup();
    names
}

impl PropertyClass {
    /// It warns of each method that may have been meant as a property and is none.
    pub fn read(class: Arc<Class>, symbols: &Symbols, tell: Tell) -> Result<Self> {
        let file = class.place.as_ref().map(|place| &place.file);
        if let Some(Warning { place, message }) =
            symbols.warnings().iter().find(|own| Some(&own.place.file) == file)
        {
            bail!("cannot read the properties: {}:{}: {message}", place.file, place.line);
        }
        let is_open = |own: &Member| {
            own.modifiers.visibility > Visibility::Private
                && !own.is_constructor()
                && !own.name.starts_with("assume")
        };
        let (members, others): (Vec<_>, Vec<_>) = class
            .members()
            .filter(is_open)
            .partition(|own| own.modifiers.is_static && own.returns == Type::Void);
        for other in others.iter().filter(|own| own.returns == Type::Void || own.returns == Type::BOOLEAN) {
            tell(Notice::Warning(format!(
                "{} is not checked: a property is static and void, and asserts what it claims; make a helper private",
                other.id()
            )));
        }
        ensure!(
            !members.is_empty(),
            "{} has no property; write a static void method that is not private, or rename the class",
            class.name
        );
        let with_text = |member: Member| {
            let sections = symbols.sections(&member);
            let text = sections.iter().find(|own| own.topic == Topic::Description).map(|own| own.text());
            (member, text.unwrap_or_default())
        };
        Ok(Self { properties: members.into_iter().map(with_text).collect(), class })
    }
}
