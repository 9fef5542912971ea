//! The requests and replies on the wire. Knows nothing of how they are answered.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(tag = "task", content = "inputs", rename_all = "lowercase")]
pub enum Request {
    Embed(Vec<Text>),
    Classify(Vec<Text>),
    Entail(Vec<Pair>),
}

#[derive(Deserialize)]
pub struct Text {
    pub text: String,
}

#[derive(Deserialize)]
pub struct Pair {
    pub premise: String,
    pub hypothesis: String,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reply {
    /// One for each input, in order.
    Outputs(Vec<Output>),
    Error(String),
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Output {
    Embedding(Vec<f32>),
    Scores(BTreeMap<String, f32>),
    /// Why the model will never take this input. The other inputs are still answered.
    Refused(String),
}
