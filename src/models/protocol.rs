//! The lines that are exchanged with a model; `docs/models.md` defines them. Does no I/O.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::json;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Embed,
    Entail,
}

/// A text for each of the task's fields.
pub type Input<'a> = Vec<&'a str>;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// An embedding of unit length, or the scores for entailment, neutral and contradiction.
    Numbers(Vec<f32>),
    /// Why the model will never take this input.
    Refused(String),
}

#[derive(Deserialize)]
struct Reply {
    outputs: Option<Vec<Output>>,
    error: Option<String>,
}

#[derive(Deserialize)]
struct Output {
    embedding: Option<Vec<f32>>,
    scores: Option<BTreeMap<String, f32>>,
    refused: Option<String>,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Self::Embed => "embed",
            Self::Entail => "entail",
        }
    }

    fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Embed => &["text"],
            Self::Entail => &["premise", "hypothesis"],
        }
    }

    pub fn request<'a>(self, inputs: impl Iterator<Item = &'a Input<'a>>) -> String {
        let inputs: Vec<BTreeMap<_, _>> =
            inputs.map(|input| self.fields().iter().zip(input).collect()).collect();
        json!({"task": self.name(), "inputs": inputs}).to_string()
    }

    /// Reads the reply to a request of `count` inputs.
    pub fn answers(self, line: &str, count: usize) -> Result<Vec<Answer>> {
        let unreadable =
            || format!("its reply {} does not follow the protocol in docs/models.md", excerpt(line));
        let reply: Reply = serde_json::from_str(line).with_context(unreadable)?;
        if let Some(error) = reply.error {
            bail!("{}", last_line(&error));
        }
        let outputs = reply.outputs.with_context(unreadable)?;
        ensure!(outputs.len() == count, "it gave {} outputs for {count} inputs", outputs.len());
        outputs.into_iter().map(|output| self.answer(output)).collect()
    }

    fn answer(self, output: Output) -> Result<Answer> {
        if let Some(reason) = output.refused {
            return Ok(Answer::Refused(last_line(&reason)));
        }
        Ok(Answer::Numbers(match self {
            Self::Embed => unit(&output.embedding.context("an output has no \"embedding\"")?)?,
            Self::Entail => three_way(&output.scores.context("an output has no \"scores\"")?)?,
        }))
    }
}

fn unit(vector: &[f32]) -> Result<Vec<f32>> {
    let length = vector.iter().map(|&x| f64::from(x).powi(2)).sum::<f64>().sqrt();
    ensure!(length.is_normal(), "an embedding is empty, zero or infinite");
    Ok(vector.iter().map(|&x| (f64::from(x) / length) as f32).collect())
}

fn three_way(scores: &BTreeMap<String, f32>) -> Result<Vec<f32>> {
    let score = |name| scores.iter().find(|(label, _)| label.eq_ignore_ascii_case(name)).map(|(_, &s)| s);
    ensure!(score("entailment").is_some(), "an output has no score for \"entailment\"");
    ensure!(scores.values().all(|score| (0.0..=1.0).contains(score)), "a score is not between 0 and 1");
    Ok(["entailment", "neutral", "contradiction"].map(|name| score(name).unwrap_or(0.0)).to_vec())
}

impl Answer {
    /// For the cache: a tag, then little-endian floats or the reason.
    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Numbers(numbers) => {
                [0].into_iter().chain(numbers.iter().flat_map(|x| x.to_le_bytes())).collect()
            }
            Self::Refused(reason) => [&[1], reason.as_bytes()].concat(),
        }
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        match bytes.split_first()? {
            (0, rest) => {
                Some(Self::Numbers(rest.as_chunks().0.iter().map(|&x| f32::from_le_bytes(x)).collect()))
            }
            (1, rest) => Some(Self::Refused(String::from_utf8_lossy(rest).into_owned())),
            _ => None,
        }
    }
}

/// The start of a text, quoted so that it fits in a one-line message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Where a program's complaint, even a traceback, has its point.
pub fn last_line(text: &str) -> String {
    let line = text.trim_end().lines().next_back().unwrap_or_default();
    line.trim().chars().filter(|c| !c.is_control()).take(500).collect()
}
