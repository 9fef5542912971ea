//! What only a Dialogflow agent has: contexts, priorities, and its way to name a parameter.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

#[derive(Debug, Default)]
pub struct Agent {
    /// The default one, in lower case.
    pub language: String,
    /// The least confidence at which an intent matches.
    pub threshold: f64,
    /// One for each of the bot's intents, in their order.
    pub handlers: Vec<Handler>,
}

#[derive(Debug, Default)]
pub struct Handler {
    /// In lower case, as Dialogflow ignores the case of contexts.
    pub needs: Vec<String>,
    /// With their lifespans.
    pub sets: Vec<(String, u32)>,
    pub resets: bool,
    pub priority: i64,
    /// Among the bot's responses.
    pub responses: Range<usize>,
}

/// `$name` and `#context.name`, perhaps with `.original`. The groups are the context, the name and that ending.
pub fn reference() -> &'static Regex {
    static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:\$|#([\w-]+)\.)([A-Za-z_](?:[\w-]*\w)?)(\.original\b)?").expect("it is valid")
    });
    &REFERENCE
}
