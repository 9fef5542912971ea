//! The parts that every chatbot has. Each carries the changes that would take it out of the bot's own files.
//! Knows no platform.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::mutate::document::{Change, Spot};
use crate::mutate::mutant::Documents;

/// What a platform's reader finds, besides what only that platform has.
pub struct Parts {
    pub intents: Vec<Intent>,
    pub parameters: Vec<Parameter>,
    pub entities: Vec<Entity>,
    pub responses: Vec<Response>,
    pub flows: Vec<Flow>,
    pub documents: Documents,
}

#[derive(Debug, Default)]
pub struct Intent {
    pub name: String,
    pub phrases: Vec<Phrase>,
    pub is_fallback: bool,
    pub removal: Vec<Change>,
}

#[derive(Debug)]
pub struct Phrase {
    /// Without annotations.
    pub text: String,
    pub mentions: Vec<Mention>,
    pub spot: Spot,
    /// As written, with annotations, where the phrase is a line.
    pub written: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Mention {
    pub entity: String,
    /// The literal that the words stand for.
    pub value: String,
    #[serde(flatten)]
    pub range: Range<usize>,
    #[serde(flatten)]
    pub label: Label,
}

/// What tells apart, in Rasa, two mentions of one entity: the city that one flies `from`, and the one `to`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Label {
    pub role: Option<String>,
    pub group: Option<String>,
}

/// An entity that a flow has the user give.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Given {
    pub entity: String,
    pub value: String,
    pub label: Label,
}

impl Mention {
    /// Without a role or a group.
    pub fn new(entity: &str, value: &str, range: Range<usize>) -> Self {
        Self { entity: entity.to_owned(), value: value.to_owned(), range, label: Label::default() }
    }

    pub fn given(&self) -> Given {
        Given { entity: self.entity.clone(), value: self.value.clone(), label: self.label.clone() }
    }
}

impl Label {
    /// Those that it has, after their keys.
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, &String)> {
        [("role", &self.role), ("group", &self.group)]
            .into_iter()
            .filter_map(|(key, own)| Some((key, own.as_ref()?)))
    }
}

/// Of an intent, or of a Rasa form.
#[derive(Debug, Default)]
pub struct Parameter {
    pub owner: String,
    pub name: String,
    pub entity: String,
    pub is_required: bool,
    pub prompts: Vec<String>,
    /// The owner's phrases that give it.
    pub phrases: Vec<Spot>,
    /// With its uses.
    pub removal: Vec<Change>,
    pub prompt_removal: Vec<Change>,
    pub relaxation: Vec<Change>,
}

#[derive(Debug, Default)]
pub struct Entity {
    pub name: String,
    pub literals: Vec<Literal>,
    pub patterns: Vec<Text>,
}

#[derive(Debug, Default)]
pub struct Literal {
    pub value: String,
    pub synonyms: Vec<String>,
    pub removal: Vec<Change>,
}

#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    /// What comes before it on its line.
    pub(super) prefix: String,
    pub(super) spots: Vec<Spot>,
}

/// One message, in each of the ways that the bot may put it.
#[derive(Debug, Default)]
pub struct Response {
    pub name: String,
    pub variations: Vec<Variation>,
}

#[derive(Debug, Default)]
pub struct Variation {
    pub text: Option<Text>,
    /// The parameters in the text, by name.
    pub references: Vec<(String, Range<usize>)>,
    pub buttons: Vec<String>,
    pub media: Vec<String>,
    /// The slots' values under which it is chosen.
    pub conditions: Vec<(String, Option<String>)>,
}

/// A story, a rule, or a way through follow-up intents.
#[derive(Clone, Debug, Default)]
pub struct Flow {
    pub name: String,
    pub rule: Option<Rule>,
    pub steps: Vec<Step>,
    /// If it is written in one place.
    pub spot: Option<Spot>,
}

#[derive(Clone, Debug, Default)]
pub struct Rule {
    pub conditions: Vec<Act>,
    pub is_opening: bool,
    pub waits: bool,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub act: Act,
    /// Among the steps beside it, if it is written so.
    pub spot: Option<Spot>,
    pub removal: Vec<Change>,
    /// One for each of the alternatives of [`Act::Either`].
    pub choices: Vec<Spot>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Act {
    /// `text` is annotated, as in a test story.
    User {
        intent: String,
        text: Option<String>,
        entities: Vec<Given>,
    },
    Action(String),
    Slots(Vec<(String, Option<String>)>),
    Loop(Option<String>),
    Checkpoint(String),
    Either(Vec<Act>),
}

impl Act {
    pub fn is_user(&self) -> bool {
        match self {
            Act::Either(acts) => acts.iter().any(Act::is_user),
            _ => matches!(self, Act::User { .. }),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Act::User { intent, text, .. } if intent.is_empty() => text.clone().unwrap_or_default(),
            Act::User { intent: name, .. } | Act::Action(name) | Act::Checkpoint(name) => name.clone(),
            Act::Slots(slots) => slots.iter().map(|(name, _)| &**name).collect::<Vec<_>>().join(", "),
            Act::Loop(name) => name.clone().unwrap_or_default(),
            Act::Either(acts) => acts.iter().map(Act::name).collect::<Vec<_>>().join(" or "),
        }
    }
}

impl Text {
    pub fn rewrite(&self, new: &str) -> Vec<Change> {
        self.spots
            .iter()
            .map(|spot| Change::Put(spot.clone(), format!("{}{new}", self.prefix).into()))
            .collect()
    }
}

impl Response {
    /// The text of each variation, with `*` for each parameter.
    pub fn patterns(&self) -> impl Iterator<Item = String> {
        self.variations.iter().filter_map(|variation| {
            let mut text = variation.text.as_ref()?.text.clone();
            variation.references.iter().rev().for_each(|(_, range)| text.replace_range(range.clone(), "*"));
            Some(text)
        })
    }
}

impl Variation {
    /// Takes the chosen parameters out of the text.
    pub fn without(&self, is_chosen: impl Fn(&str) -> bool) -> Vec<Change> {
        let Some(old) = &self.text else { return Vec::new() };
        let mut new = old.text.clone();
        let chosen = self.references.iter().rev().filter(|(name, _)| is_chosen(name));
        chosen.for_each(|(_, range)| new.replace_range(range.clone(), ""));
        if new == old.text { Vec::new() } else { old.rewrite(&new) }
    }
}

/// The item with this name, which is added if it is not there.
pub fn named<'a, T: Default>(
    items: &'a mut Vec<T>,
    name: &str,
    field: fn(&mut T) -> &mut String,
) -> &'a mut T {
    let index = items.iter_mut().rposition(|item| field(item) == name).unwrap_or_else(|| {
        items.push(T::default());
        items.len() - 1
    });
    name.clone_into(field(&mut items[index]));
    &mut items[index]
}
