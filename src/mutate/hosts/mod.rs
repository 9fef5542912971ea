//! What can run a bot: Rasa itself, or the simulator. Knows nothing of mutants or of scores.

mod rasa;
mod server;

use std::borrow::Cow;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::bot::Mention;
use super::tree::Tree;
pub use rasa::{Rasa, RasaSettings, find_python};
pub use server::Server;

/// Runs one bot at a time.
pub trait Host: Send {
    /// Trains the bot. The limit is for all that is asked of it until it is closed.
    fn open(&mut self, bot: &Tree, role: Role, limit: Duration) -> Tried<()>;
    fn stories(&mut self, files: &[StoryFile]) -> Tried<Vec<Tested>>;
    /// Each text alone, outside any conversation.
    fn parse(&mut self, texts: &[String]) -> Tried<Vec<Meaning>>;
    /// A new sender starts a new conversation.
    fn say(&mut self, sender: &str, text: &str) -> Tried<Reply>;
    /// Starts the limit anew.
    fn allow(&mut self, _limit: Duration) {}
    fn close(&mut self) {}
    /// What it is, with its version, once it has opened a bot.
    fn name(&self) -> String;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// What is learnt from it may be kept.
    Original,
    /// What was learnt from the original may be reused.
    Variant,
    /// Trained from nothing, to see whether chance plays a part.
    Afresh,
}

/// How a Rasa bot is trained.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Pipeline {
    /// The bot's own configuration, seeded
    #[default]
    Own,
    /// Word counts, logistic regression, rules and memorised stories; no entities
    Light,
}

pub type Tried<T> = Result<T, Trouble>;

#[derive(Debug)]
pub enum Trouble {
    /// The bot does not load, for this reason.
    Invalid(String),
    TimedOut,
    /// No fault of the bot's; the run cannot go on.
    Broken(anyhow::Error),
}

impl From<anyhow::Error> for Trouble {
    fn from(error: anyhow::Error) -> Self {
        Trouble::Broken(error)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct StoryFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Tested {
    /// Empty if it is not known.
    pub file: String,
    pub name: String,
    pub failure: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Meaning {
    pub intent: String,
    /// Of a retrieval intent, where the pipeline tells it: `faq/hours`.
    pub sub_intent: Option<String>,
    pub confidence: f64,
    pub mentions: Vec<Mention>,
}

impl Meaning {
    pub fn whole_intent(&self) -> &str {
        self.sub_intent.as_ref().unwrap_or(&self.intent)
    }

    /// However sure either is.
    pub fn is_like(&self, other: &Meaning) -> bool {
        self.whole_intent() == other.whole_intent() && self.mentions == other.mentions
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Message {
    pub text: String,
    pub buttons: Vec<String>,
    pub media: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Reply {
    pub meaning: Meaning,
    pub messages: Vec<Message>,
    /// The parameter that the bot now waits for.
    pub asks: Option<String>,
}

impl Reply {
    /// As Botium gets them: silence is one empty message, which still tells the intent.
    pub fn heard(&self) -> Vec<Message> {
        if self.messages.is_empty() { vec![Message::default()] } else { self.messages.clone() }
    }
}

/// One that no conversation has had.
pub fn new_sender() -> String {
    static SENDERS: AtomicUsize = AtomicUsize::new(0);
    format!("talk-{}", SENDERS.fetch_add(1, Ordering::Relaxed))
}

pub fn without_colours(said: &str) -> Cow<'_, str> {
    static COLOUR: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\x1b\[[0-9;]*m").expect("it is valid"));
    COLOUR.replace_all(said, "")
}

/// The start of what a program said, on one line and without colours.
pub fn excerpt(said: &str) -> String {
    const LIMIT: usize = 400;
    let plain = without_colours(said).split_whitespace().collect::<Vec<_>>().join(" ");
    match plain.char_indices().nth(LIMIT) {
        Some((cut, _)) => format!("{}...", &plain[..cut]),
        None => plain,
    }
}

pub fn last_lines(said: &str) -> String {
    let lines: Vec<_> = said.lines().filter(|line| !line.trim().is_empty()).collect();
    excerpt(&lines[lines.len().saturating_sub(2)..].join("\n"))
}
