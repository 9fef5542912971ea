//! A test that the search has written, as the file that a user would keep.

use serde::{Deserialize, Serialize};

use crate::mutate::hosts::{Host, Tried};
use crate::mutate::suite::Suite;
use crate::system::cache::Key;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct NewTest {
    /// It follows from the text, so writing the test twice, or beside others, loses nothing.
    pub file: String,
    pub text: String,
}

impl NewTest {
    pub(super) fn new(title: &str, text: String, is_story: bool) -> Self {
        let title = title.to_lowercase();
        let words: Vec<_> =
            title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let name = format!(
            "{}_{}",
            words.join("_").chars().take(60).collect::<String>(),
            &Key::of([&text]).to_string()[..6]
        );
        Self { file: if is_story { format!("test_{name}.yml") } else { format!("{name}.convo.txt") }, text }
    }

    /// On the bot that the host has open.
    pub fn passes(&self, host: &mut dyn Host) -> Tried<bool> {
        let mut suite = Suite::default();
        suite.add_file(self.file.clone(), self.text.clone());
        let tested = suite.run(host)?;
        Ok(!tested.is_empty() && tested.iter().all(|test| test.failure.is_none()))
    }
}
