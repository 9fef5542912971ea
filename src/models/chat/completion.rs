//! Reads a chat server's reply. Does no I/O.

use anyhow::{Result, bail};
use serde::Deserialize;
use serde_json::Value;

use crate::models::generated::{after_thinking, text_of};
use crate::models::labels::Token;
use crate::models::protocol::excerpt;

pub struct Completion {
    /// Without the model's thinking.
    pub text: String,
    /// They may include those of its thinking. None if the server gives no log probabilities.
    pub tokens: Vec<Token>,
    pub finish: Finish,
    pub has_thought: bool,
    /// How many the server says that it read.
    pub prompt_tokens: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Whole,
    /// It reached the token limit.
    Cut,
    Filtered,
    /// The server says that the model refused.
    Declined,
}

impl Completion {
    pub fn read(body: &str) -> Result<Self> {
        let reply: Value = serde_json::from_str(body.trim_start_matches('\u{feff}')).unwrap_or_default();
        let (choice, usage) = (&reply["choices"][0], &reply["usage"]);
        let (message, reason) = (&choice["message"], choice["finish_reason"].as_str().unwrap_or_default());
        let is_given = |value: &Value| value.as_str().is_some_and(|text| !text.is_empty());
        let parts = message["content"].as_array().map_or(&[][..], Vec::as_slice);
        let written = text_of(&message["content"]).unwrap_or_default();
        let text = after_thinking(&written);
        let finish = match reason.to_lowercase().as_str() {
            "content_filter" | "safety" => Finish::Filtered,
            _ if !message.is_object() => bail!("its reply {} is not a chat completion", excerpt(body)),
            "length" | "max_tokens" | "model_length" => Finish::Cut,
            "refusal" => Finish::Declined,
            _ if parts.iter().chain([message]).any(|part| is_given(&part["refusal"])) => Finish::Declined,
            _ => Finish::Whole,
        };
        // Some servers show nothing of the thinking but the tokens that it has used up.
        let has_thought = text.is_empty()
            || text.len() < written.trim().len()
            || ["reasoning_content", "reasoning"].iter().any(|field| is_given(&message[field]))
            || usage["completion_tokens_details"]["reasoning_tokens"].as_u64() > Some(0);
        Ok(Self {
            text: text.to_owned(),
            tokens: Vec::deserialize(&choice["logprobs"]["content"]).unwrap_or_default(),
            finish,
            has_thought,
            prompt_tokens: usage["prompt_tokens"].as_u64(),
        })
    }
}
