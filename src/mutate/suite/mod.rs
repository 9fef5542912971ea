//! The tests of what is mutated: Rasa's test stories, Botium's convos, or a command. Knows nothing of mutants.

mod assertion;
mod command;
mod convo;
pub(super) mod results;

use anyhow::Result;

use super::bot::is_test_stories;
use super::hosts::{Host, StoryFile, Tested, Tried};
use super::tree::Tree;
pub use assertion::{is_like, normal};
pub use command::{run_command, validate};
pub use convo::{Convos, is_directive};

#[derive(Debug, Default)]
pub struct Suite {
    pub stories: Vec<StoryFile>,
    pub convos: Convos,
    /// Files that look like tests, in formats that are not read.
    pub unread: Vec<String>,
    /// Of every file that was read.
    pub sources: Vec<String>,
}

impl Suite {
    /// The files' names are given with `prefix`. A file that the user has named need not be named as Rasa asks.
    pub fn add(&mut self, tree: &Tree, prefix: &str, is_named: bool) -> Result<()> {
        for file in tree.names().filter(|file| !file.starts_with("results/")) {
            let name = format!("{prefix}{file}");
            if is_test_stories(file) || is_named && super::document::is_yaml(file) {
                let document = tree
                    .document(file)
                    .map_err(|error| error.context(format!("the test file {name} is broken")))?;
                if document.get("stories").is_some() {
                    self.add_file(name, document.text);
                }
            } else if Convos::reads(file) {
                self.add_file(name, tree.text(file)?);
            } else if file.contains(".convo.")
                || file.starts_with("tests/") && file.ends_with(".md") && file.contains("test_")
            {
                self.unread.push(name);
            }
        }
        Ok(())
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
