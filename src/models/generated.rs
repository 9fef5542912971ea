//! The text in what a generative model sends, without its thinking. Does no I/O.

use serde_json::Value;

/// What starts a model's thinking, and what ends it.
const THINKING: [(&str, &str); 6] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("[THINK]", "[/THINK]"),
    ("<|channel|>analysis", "<|channel|>final<|message|>"),
];

/// A string, or the parts of a list that are text. `None` for anything else.
pub fn text_of(content: &Value) -> Option<String> {
    match content {
        Value::String(text) => Some(text.clone()),
        Value::Array(parts) => Some(parts.iter().filter_map(text_of).collect()),
        Value::Object(_) => {
            let is_text = content["type"].as_str().is_none_or(|kind| matches!(kind, "text" | "output_text"));
            content["text"].as_str().filter(|_| is_text && content["thought"] != true).map(str::to_owned)
        }
        _ => None,
    }
}

/// Empty if the thinking never ends. Its start may be missing, where the server put it in the prompt.
pub fn after_thinking(text: &str) -> &str {
    let rest = THINKING.iter().fold(text, |text, (_, end)| text.rsplit(end).next().unwrap_or(text)).trim();
    if THINKING.iter().any(|(start, _)| rest.starts_with(start)) { "" } else { rest }
}
