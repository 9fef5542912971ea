//! The lines that are exchanged with a model; `docs/protocol.md` defines them. Does no I/O.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::values::Scores;

/// What stands before and after a quoted reply, in the refusal of one that is no label.
pub const UNLABELLED: [&str; 2] = ["the reply ", " is not one of the labels"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    Answer,
    Classify,
    ClassifyPair,
    Complete,
    Embed,
    Entail,
    Entities,
    Fill,
    States,
}

#[derive(Deserialize)]
struct Reply {
    outputs: Option<Vec<Output>>,
    error: Option<String>,
    /// The worker names its GPU.
    #[serde(default)]
    device: Value,
}

/// The reply to one input. Once checked, it is refused or has its task's fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Output {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refused: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub scores: BTreeMap<String, f64>,
    #[serde(skip_serializing)]
    pub embedding: Option<Vec<f32>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub states: Vec<Vec<f32>>,
    /// Empty for an abstention.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "null_as_empty")]
    pub answer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fillers: Option<Vec<Filler>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entities: Option<Vec<EntitySpan>>,
}

/// An entity, in characters. Its label may go by the names that transformers' pipeline gives it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntitySpan {
    pub start: usize,
    pub end: usize,
    #[serde(alias = "entity_group", alias = "entity")]
    pub label: String,
}

/// A candidate for a gap, and its probability there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filler {
    pub text: String,
    pub score: f64,
}

fn null_as_empty<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    Ok(Some(Option::deserialize(value)?.unwrap_or_default()))
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Self::Answer => "answer",
            Self::Classify => "classify",
            Self::ClassifyPair => "classify_pair",
            Self::Complete => "complete",
            Self::Embed => "embed",
            Self::Entail => "entail",
            Self::Entities => "entities",
            Self::Fill => "fill",
            Self::States => "states",
        }
    }

    /// Each input is a JSON object.
    pub fn request(self, inputs: &[&str]) -> String {
        format!(r#"{{"task":"{}","inputs":[{}]}}"#, self.name(), inputs.join(","))
    }

    /// Reads the reply to a request of these inputs.
    pub fn outputs(self, line: &str, inputs: &[&str]) -> Result<Vec<Output>> {
        Ok(self.reply(line, inputs)?.0)
    }

    /// The same, and whether the reply says that it comes from a GPU.
    pub fn reply(self, line: &str, inputs: &[&str]) -> Result<(Vec<Output>, bool)> {
        let unreadable =
            || format!("its reply {} does not follow the protocol in docs/protocol.md", excerpt(line));
        let reply: Reply = serde_json::from_str(line.trim_start_matches('\u{feff}'))
            .map_err(|error| anyhow::anyhow!("{}", last_line(&error.to_string())))
            .with_context(unreadable)?;
        if let Some(error) = reply.error {
            bail!("{}", last_line(&error));
        }
        let outputs = reply.outputs.with_context(unreadable)?;
        ensure!(
            outputs.len() == inputs.len(),
            "it gave {} outputs for {} inputs",
            outputs.len(),
            inputs.len()
        );
        let checked = outputs.into_iter().zip(inputs).map(|(output, input)| self.check(output, input));
        Ok((
            checked.collect::<Result<_>>()?,
            reply.device.as_str().is_some_and(|name| name.starts_with("cuda")),
        ))
    }

    /// The output, if it has what the task and its input call for.
    pub fn check(self, mut output: Output, input: &str) -> Result<Output> {
        if let Some(reason) = output.refused {
            return Ok(Output::refusal(&reason));
        }
        let embedding = output.embedding.take();
        let listed = |field: &str| {
            let input: Value = serde_json::from_str(input).ok()?;
            input[field].as_array().map(Vec::len)
        };
        match self {
            Self::Answer | Self::Complete => ensure!(output.answer.is_some(), "an output has no \"answer\""),
            Self::Classify | Self::ClassifyPair => {
                ensure!(!output.scores.is_empty(), "an output has no \"scores\"");
            }
            Self::Embed => {
                let embedding = unit(&embedding.context("an output has no \"embedding\"")?)?;
                return Ok(Output { embedding: Some(embedding), ..Output::default() });
            }
            Self::Entail => {
                let known = output.scores.keys().any(|label| label.eq_ignore_ascii_case("entailment"));
                ensure!(known, "an output has no score for \"entailment\"");
                let bounded = output.scores.values().all(|score| (0.0..=1.0).contains(score));
                ensure!(bounded, "a score is not between 0 and 1");
            }
            Self::Entities => {
                let input: Value = serde_json::from_str(input)?;
                let length = input["text"].as_str().map_or(0, |text| text.chars().count());
                for EntitySpan { start, end, .. } in
                    output.entities.as_ref().context("an output has no \"entities\"")?
                {
                    ensure!(
                        start <= end && *end <= length,
                        "an entity runs from {start} to {end} in a text of {length} characters"
                    );
                }
            }
            Self::Fill => {
                let given = output.fillers.as_ref().context("an output has no \"fillers\"")?.len();
                let wanted = listed("candidates").unwrap_or(given);
                ensure!(given == wanted, "an output has {given} \"fillers\" for {wanted} candidates");
            }
            Self::States => {
                let wanted: usize = ["spans", "pair_spans"].into_iter().filter_map(listed).sum();
                let given = output.states.len();
                ensure!(given == wanted, "an output has {given} \"states\" for {wanted} spans");
            }
        }
        let sound = |state: &Vec<f32>| !state.is_empty() && state.iter().all(|x| x.is_finite());
        ensure!(output.states.iter().all(sound), "a hidden state is empty or infinite");
        Ok(output)
    }
}

fn unit(vector: &[f32]) -> Result<Vec<f32>> {
    let length = vector.iter().map(|&x| f64::from(x).powi(2)).sum::<f64>().sqrt();
    ensure!(length.is_normal(), "an embedding is empty, zero or infinite");
    Ok(vector.iter().map(|&x| (f64::from(x) / length) as f32).collect())
}

impl Output {
    pub fn refusal(reason: &str) -> Self {
        Self { refused: Some(last_line(reason)), ..Self::default() }
    }

    pub fn text(text: &str) -> Self {
        Self { answer: Some(text.to_owned()), ..Self::default() }
    }

    /// For a generated reply that should have been a label.
    pub fn unlabelled(reply: &str) -> Self {
        Self::refusal(&UNLABELLED.join(&excerpt(reply)))
    }

    pub fn take_scores(&mut self) -> Scores {
        Scores(std::mem::take(&mut self.scores).into_iter().collect())
    }

    /// For the cache: a zero and an embedding's little-endian floats, or JSON.
    pub fn to_bytes(&self) -> Vec<u8> {
        match &self.embedding {
            Some(numbers) => [0].into_iter().chain(numbers.iter().flat_map(|x| x.to_le_bytes())).collect(),
            None => serde_json::to_vec(self).expect("its keys are strings"),
        }
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        match bytes.split_first()? {
            (0, rest) => {
                let numbers = rest.as_chunks().0.iter().map(|&x| f32::from_le_bytes(x)).collect();
                Some(Self { embedding: Some(numbers), ..Self::default() })
            }
            _ => serde_json::from_slice(bytes).ok(),
        }
    }

    /// Whether one model could have given both. Its last digits may move with the batch.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.numbers(), other.numbers());
        self.words().eq(other.words())
            && self.entities == other.entities
            && ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(|(a, b)| (a - b).abs() <= 1e-4 * a.abs().max(1.0))
    }

    fn words(&self) -> impl Iterator<Item = &String> {
        let fillers = self.fillers.iter().flatten().map(|filler| &filler.text);
        self.refused.iter().chain(&self.answer).chain(self.scores.keys()).chain(fillers)
    }

    fn numbers(&self) -> Vec<f64> {
        let vectors = self.embedding.iter().chain(&self.states).flatten().map(|&x| f64::from(x));
        let fillers = self.fillers.iter().flatten().map(|filler| filler.score);
        self.scores.values().copied().chain(self.score).chain(vectors).chain(fillers).collect()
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
