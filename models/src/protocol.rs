//! The requests and replies on the wire. Knows nothing of how they are answered.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// A result, or why the model will never take that input.
pub type Outcome<T> = Result<T, String>;

pub type Scores = BTreeMap<String, f64>;

#[derive(Deserialize)]
#[serde(tag = "task", content = "inputs", rename_all = "snake_case")]
pub enum Request {
    Answer(Vec<Question>),
    Classify(Vec<Text>),
    ClassifyPair(Vec<TextPair>),
    Embed(Vec<Text>),
    Entail(Vec<Pair>),
    Entities(Vec<Text>),
    Fill(Vec<Gap>),
    States(Vec<Spanned>),
}

#[derive(Deserialize)]
pub struct Text {
    pub text: String,
}

#[derive(Deserialize)]
pub struct TextPair {
    pub text: String,
    pub text_pair: String,
}

#[derive(Deserialize)]
pub struct Pair {
    pub premise: String,
    pub hypothesis: String,
}

#[derive(Deserialize)]
pub struct Question {
    pub question: String,
    pub context: String,
    /// A template for a generative model.
    pub prompt: Option<String>,
}

#[derive(Deserialize)]
pub struct Gap {
    pub before: String,
    pub after: String,
    pub candidates: Vec<String>,
}

/// A span is its first character and the one after its last.
#[derive(Deserialize)]
pub struct Spanned {
    pub text: String,
    #[serde(default)]
    pub spans: Vec<(usize, usize)>,
    pub text_pair: Option<String>,
    #[serde(default)]
    pub pair_spans: Vec<(usize, usize)>,
    pub layer: i64,
}

/// The reply with an output for each input. Naming a GPU asks for larger requests.
pub fn reply(outputs: &[Output], gpu: Option<&str>) -> serde_json::Result<String> {
    // One thread takes longer to write an embedding's digits than a GPU takes to work them out.
    let outputs = outputs.par_iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
    let device = gpu.map(|name| format!(r#","device":"{name}""#)).unwrap_or_default();
    Ok(format!(r#"{{"outputs":[{}]{device}}}"#, outputs.join(",")))
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Output {
    Answer {
        answer: Option<String>,
        score: f64,
    },
    Embedding {
        embedding: Vec<f32>,
    },
    Entities {
        entities: Vec<Entity>,
    },
    Fillers {
        fillers: Vec<Filler>,
    },
    Refused {
        refused: String,
    },
    Scores {
        scores: Scores,
    },
    States {
        states: Vec<Vec<f32>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        scores: Option<Scores>,
    },
}

/// In characters.
#[derive(Serialize)]
pub struct Entity {
    pub start: usize,
    pub end: usize,
    pub label: String,
    pub score: f64,
}

#[derive(Serialize)]
pub struct Filler {
    pub text: String,
    pub score: f64,
}
