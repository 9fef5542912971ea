//! The tests of what is mutated: Rasa's test stories, Botium's convos, or a command. Knows nothing of mutants.

mod assertion;
mod command;
mod convo;
pub(super) mod e2e;
mod memory;
pub(super) mod results;
mod script;
mod unread;

use std::path::Path;

use anyhow::Result;

use super::bot::is_test_stories;
use super::hosts::{Host, StoryFile, Tested, Tried};
use super::tree::{Tree, is_zip};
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
enum Origin {
    /// It is the bot's.
    Bot,
    /// The user has named it, as a folder of tests.
    Folder,
    /// The user has named its one file, which so need not be named as Rasa asks.
    File,
}

impl Suite {
    /// The tests that the user has named, in place of the bot's.
    pub fn add_path(&mut self, path: &Path, bot: &Tree) -> Result<()> {
        let is_file = path.is_file() && !is_zip(path);
        let folder = if is_file { path.parent().unwrap_or(Path::new("")) } else { path };
        let origin = if is_file { Origin::File } else { Origin::Folder };
        let has_memory =
            memory::is_allowed_at(folder).or_else(|| memory::is_allowed_in(bot, "")).unwrap_or(true);
        self.add(&Tree::read(path)?, &folder.join("").to_string_lossy(), origin, has_memory)
    }

    pub fn add_own(&mut self, bot: &Tree) -> Result<()> {
        self.add(bot, "", Origin::Bot, true)
    }

    /// The files' names are given with `prefix`. `has_memory` is for convos under no `botium.json` of the tree.
    fn add(&mut self, tree: &Tree, prefix: &str, origin: Origin, has_memory: bool) -> Result<()> {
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
                self.add_convo(
                    name,
                    tree.text(file)?,
                    memory::is_allowed_in(tree, file).unwrap_or(has_memory),
                );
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
        if Convos::reads(&name) {
            return self.add_convo(name, text, true);
        }
        self.sources.extend([name.clone(), text.clone()]);
        self.stories.push(StoryFile { name, text });
    }

    fn add_convo(&mut self, name: String, text: String, has_memory: bool) {
        self.convos.add(&name, &text, has_memory);
        self.sources.extend([name, text]);
        // The same text is then another test.
        self.sources.extend((!has_memory).then(|| "without scripting memory".to_owned()));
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
