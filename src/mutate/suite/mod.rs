//! The tests of what is mutated: Rasa's test stories, Botium's convos, or a command. Knows nothing of mutants.

mod assertion;
mod command;
mod convo;
pub(super) mod e2e;
mod memory;
pub(super) mod results;
mod script;
mod unread;

use anyhow::Result;

use super::bot::is_test_stories;
use super::hosts::{Host, StoryFile, Tested, Tried};
use super::tree::Tree;
use super::unread::Unread;
pub use assertion::{is_like, normal};
pub use command::{TestCommand, is_collective, validate};
pub use convo::Convos;
pub use script::is_directive;
pub use unread::is_misnamed;

#[derive(Debug, Default)]
pub struct Suite {
    pub stories: Vec<StoryFile>,
    pub convos: Convos,
    /// What looks like tests, and is not run.
    unread: Vec<Unread>,
    /// Of every file that was read.
    pub sources: Vec<String>,
}

/// How a tree came to be searched for tests.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// It is the bot's.
    Bot,
    /// The user has named it, as a folder of tests.
    Folder,
    /// The user has named its one file, which so need not be named as Rasa asks.
    File,
}

impl Suite {
    /// The files' names are given with `prefix`.
    pub fn add(&mut self, tree: &Tree, prefix: &str, origin: Origin) -> Result<()> {
        for file in tree.names().filter(|file| !file.starts_with("results/")) {
            let name = format!("{prefix}{file}");
            let may_be_stories =
                is_test_stories(file) || origin == Origin::File && super::document::is_yaml(file);
            let document = may_be_stories.then(|| tree.document(file)).transpose();
            let document =
                document.map_err(|error| error.context(format!("the test file {name} is broken")))?;
            if let Some(document) = document.filter(|own| own.get("stories").is_some()) {
                self.unread.extend(unread::among_stories(&name, &document));
                self.add_file(name, document.text);
            } else if Convos::reads(file) {
                self.add_file(name, tree.text(file)?);
            } else {
                let reason = unread::passed_over(tree, file, origin != Origin::Bot);
                self.unread.extend(reason.map(|own| Unread::new(&name, own)));
            }
        }
        let cases = e2e::cases(tree);
        self.unread.extend(e2e::unread(cases.iter(), prefix, e2e::NOT_RUN));
        Ok(())
    }

    pub fn unread(&self) -> Vec<Unread> {
        [self.unread.clone(), self.convos.unread()].concat()
    }

    pub fn add_file(&mut self, name: String, text: String) {
        self.sources.extend([name.clone(), text.clone()]);
        match Convos::reads(&name) {
            true => self.convos.add(&name, &text),
            false => self.stories.push(StoryFile { name, text }),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.stories.is_empty() && self.convos.is_empty()
    }

    /// On the bot that the host has open.
    pub fn run(&self, host: &mut dyn Host) -> Tried<Vec<Tested>> {
        let mut tested = if self.stories.is_empty() { Vec::new() } else { host.stories(&self.stories)? };
        tested.extend(self.convos.run(host)?);
        Ok(tested)
    }
}
