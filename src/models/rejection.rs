//! Why a server turned a request down, and whether that is the fault of its one input. Sends nothing itself.

use anyhow::Result;
use serde_json::Value;

use super::http::Reply;
use super::values::Refusal;

pub const FILTER_REFUSAL: &str = "the server's content filter rejected it";

/// How servers say it, in lower case and with nothing between the words.
const FILTERED: [&str; 12] = [
    "contentfilter",
    "contentpolicy",
    "contentmanagement",
    "usagepolic",
    "responsibleai",
    "moderation",
    "guardrail",
    "flagged",
    "inappropriate",
    "prohibitedcontent",
    "contentsafety",
    "safetysystem",
];
const TOO_LONG: [&str; 6] =
    ["contextlength", "contextsize", "contextwindow", "promptistoolong", "inputistoolong", "toomanytokens"];
/// Under these keys, a server repeats the request, whose texts could hold any word.
const ECHOES: [&str; 5] = ["input", "body", "request", "messages", "flagged_input"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Filter,
    TooLong,
    Other,
}

pub struct Rejection {
    pub cause: Cause,
    /// All that the server said, starting with the parameter that it blames.
    said: String,
}

impl Rejection {
    /// `None` for a success, and for a failure that cannot be due to what the request holds.
    pub fn of(reply: &Reply) -> Option<Self> {
        if !matches!(reply.status, 400 | 403 | 406 | 413 | 422 | 451) {
            return None;
        }
        let json = serde_json::from_str(&reply.body).unwrap_or_else(|_| Value::from(reply.body.as_str()));
        let mut said = json["error"]["param"].as_str().unwrap_or_default().to_owned();
        add_texts(&json, &mut said);
        let rejection = Self { cause: Cause::Other, said };
        let cause = match () {
            _ if rejection.names(&FILTERED).is_some() => Cause::Filter,
            _ if rejection.names(&TOO_LONG).is_some() || reply.status == 413 => Cause::TooLong,
            _ => Cause::Other,
        };
        Some(Self { cause, ..rejection })
    }

    /// How soon it names one of these, in any case and spelling: "maxtokens" is `max_tokens` and `maxTokens`.
    pub fn names(&self, names: &[&str]) -> Option<usize> {
        let said = self.said.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        names.iter().filter_map(|name| said.find(name)).min()
    }

    /// The whole numbers that stand as words of their own.
    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.said
            .split([' ', ','])
            .filter_map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()).parse().ok())
    }

    /// Why the input is skipped. Where the server gives no known cause, `harmless` sends a like request with nothing
    /// in it to object to. If that is rejected too, no input is to blame, and it is an error.
    pub fn refusal(&self, reply: Reply, harmless: impl FnOnce() -> Result<Reply>) -> Result<Refusal> {
        Ok(Refusal(match self.cause {
            Cause::Filter => FILTER_REFUSAL.to_owned(),
            Cause::TooLong => "it is longer than the model takes".to_owned(),
            Cause::Other if harmless()?.is_success() => {
                format!("the server rejected it with status {}: {:?}", reply.status, reply.message())
            }
            Cause::Other => return Err(reply.complaint()),
        }))
    }
}

fn add_texts(value: &Value, said: &mut String) {
    match value {
        Value::String(text) => said.extend([" ", text]),
        Value::Array(items) => items.iter().for_each(|item| add_texts(item, said)),
        Value::Object(fields) => {
            let own = fields.iter().filter(|(name, _)| !ECHOES.contains(&name.as_str()));
            own.for_each(|(_, value)| add_texts(value, said));
        }
        _ => {}
    }
}
