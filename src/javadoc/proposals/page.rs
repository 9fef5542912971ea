//! The file of one class's proposals.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::javadoc::java::{ClassName, Snippet};
use crate::javadoc::oracle::{Fault, Rule};
use crate::javadoc::report::check::wording::MAKES_FOLDER;
use crate::javadoc::search::Code;
use crate::system::cache::Key;

const VERSION: u32 = 1;
const HEADING: &str = "# A model's readings of this class's Javadoc, from `docoracle propose`. Review them as you would tests.\n";

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    version: u32,
    #[serde(default, rename = "sentence")]
    pub sentences: Vec<Sentence>,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Sentence {
    /// As [`Member::signature`](crate::javadoc::java::Member::signature) gives it.
    pub member: String,
    /// With its tag.
    pub text: String,
    /// The proposer that answered. None if there are only the encoders' suggestions.
    pub by: Option<String>,
    /// The proposer said that its answers check all that the sentence claims, and none was vetoed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub whole: bool,
    /// It has had its one repair.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repaired: bool,
    /// Why each of the answers that are not kept was vetoed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub vetoed: Vec<String>,
    #[serde(default, rename = "proposal", skip_serializing_if = "Vec::is_empty")]
    pub entries: Vec<Entry>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Entry {
    /// It is made from the first text of the entry, and outlasts a person's edits.
    #[serde(default)]
    pub id: String,
    pub status: Status,
    #[serde(flatten)]
    pub reading: Reading,
    /// What is to be repaired, or why it is only a suggestion.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<StoredFault>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reading {
    /// One line, as a correction has it.
    Oracle(String),
    /// Java methods.
    Property(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Held,
    /// The code breaks it. Either may be wrong, so a person decides.
    Suspected,
    /// The code obeys it, but that is no ground to think that the text means it.
    Suggested,
    Accepted,
    Rejected,
    /// It does not compile, and goes back to the proposer.
    ToRepair,
    /// The run that got it ended before it was searched.
    Untried,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct StoredFault {
    pub rule: Rule,
    pub observed: String,
    /// Binary names of the top-level classes that the reproducer names.
    #[serde(default)]
    pub imports: Vec<String>,
    pub reproducer: String,
}

impl Page {
    pub fn parse(text: &str, class: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Stamp {
            version: u32,
        }
        let Stamp { version } = toml::from_str(text)?;
        ensure!(
            version == VERSION,
            "it has version {version}, and this docoracle reads version {VERSION}; upgrade docoracle"
        );
        let mut page: Self = toml::from_str(text)?;
        let mut ids = BTreeSet::new();
        for sentence in &mut page.sentences {
            for index in 0..sentence.entries.len() {
                if sentence.entries[index].id.is_empty() {
                    sentence.entries[index].id = sentence.id_of(class, &sentence.entries[index].reading);
                }
                // It becomes part of a name in Java.
                let id = sentence.entries[index].id.clone();
                ensure!(
                    id.chars().all(|own| own.is_ascii_alphanumeric()),
                    "the id {id:?} is not letters and digits"
                );
                ensure!(ids.insert(id.clone()), "two proposals have the id {id}; remove it from one of them");
            }
        }
        Ok(page)
    }

    pub fn text(&self) -> Result<String> {
        // Answers come in any order.
        let mut sentences = self.sentences.clone();
        sentences.sort_by(|one, other| one.member.cmp(&other.member));
        Ok(HEADING.to_owned() + &toml::to_string(&Self { version: VERSION, sentences })?)
    }
}

impl Sentence {
    /// What a proposer knows it by.
    pub fn id(class: &str, member: &str, text: &str) -> String {
        Key::of([class, member, text]).to_string()[..8].into()
    }

    fn id_of(&self, class: &str, reading: &Reading) -> String {
        // A property under another name is the same one.
        let unnamed = reading.text().split_once('(').filter(|_| matches!(reading, Reading::Property(_)));
        let code: String = unnamed.map_or(reading.text(), |own| own.1).split_whitespace().collect();
        Self::id(class, &self.member, &format!("{}\n{code}", self.text))
    }

    /// Gives its id, unless the sentence has it already: a reading that was rejected stays so.
    pub fn add(&mut self, class: &str, reading: Reading) -> Option<String> {
        let id = self.id_of(class, &reading);
        self.entries.iter().all(|own| own.id != id).then(|| {
            self.entries.push(Entry {
                id: id.clone(),
                status: Status::Untried,
                reading,
                why: None,
                fault: None,
            });
            id
        })
    }

    pub fn has(&self, wanted: &[Status]) -> bool {
        self.entries.iter().any(|own| wanted.contains(&own.status))
    }
}

impl Reading {
    pub fn text(&self) -> &str {
        let (Self::Oracle(text) | Self::Property(text)) = self;
        text
    }
}

impl Status {
    /// Whether `check` and the other commands use it.
    pub fn is_in_force(self) -> bool {
        matches!(self, Self::Held | Self::Accepted)
    }

    pub fn awaits_review(self) -> bool {
        matches!(self, Self::Suspected | Self::Suggested)
    }
}

impl StoredFault {
    pub(super) fn read(&self) -> Fault {
        let imports = self.imports.iter().map(|name| ClassName::new(&name.replace('.', "/")));
        let imports: Vec<_> = imports.collect();
        let meaning = |simple: &str| imports.iter().find(|own| own.simple() == simple).cloned();
        let line = |line: &str| Snippet::marked(&Code::read(line, &meaning).to_string());
        let lines = self.reproducer.lines().filter(|line| !line.trim().is_empty() && *line != MAKES_FOLDER);
        let uses_folder = self.reproducer.starts_with(MAKES_FOLDER);
        Fault {
            rule: self.rule,
            observed: self.observed.clone(),
            reproducer: lines.map(line).collect(),
            uses_folder,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = "version = 1\n[[sentence]]\nmember = 'f()'\ntext = 'It is.'\n\
                        [[sentence.proposal]]\nstatus = 'held'\noracle = 'ensures `$result`'\n";

    #[test]
    fn any_text_is_read_back_as_it_was_written() {
        let mut page = Page::parse(PAGE, "a.B").unwrap();
        let code = Reading::Property("void f() {\n  g(\"''\x27\\\"\"\"\u{7}é\");\n}\n".into());
        let id = page.sentences[0].add("a.B", code.clone()).unwrap();
        assert_eq!(page.sentences[0].add("a.B", code.clone()), None);
        let again = Page::parse(&page.text().unwrap(), "a.B").unwrap();
        let [first, second] = &again.sentences[0].entries[..] else { panic!("there are two entries") };
        assert_eq!((first.id.len(), &second.id, &second.reading), (8, &id, &code));
    }

    #[test]
    fn a_newer_version_a_stray_key_and_a_bad_id_are_errors() {
        let second = "[[sentence.proposal]]\nstatus = 'held'\noracle = 'ensures `$result`'\n";
        for (text, cause) in [
            (PAGE.replace("= 1", "= 2\nnovelty = 1"), "upgrade docoracle"),
            (PAGE.replace("text =", "txt ="), "unknown field `txt`"),
            (PAGE.replace("'held'", "'holds'"), "unknown variant `holds`"),
            (PAGE.to_owned() + "id = 'a() {} //'", "not letters and digits"),
            (PAGE.to_owned() + second, "two proposals"),
        ] {
            let error = Page::parse(&text, "a.B").err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
