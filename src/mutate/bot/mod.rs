//! One model of a chatbot, whatever it was written for. Each part carries the changes that would take it
//! out of the bot's own files, so that the operators need not know the format.

mod dialogflow;
mod paths;
mod rasa;

use std::ops::Range;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::document::{Change, Spot};
use super::mutant::Documents;
use super::tree::Tree;
pub use dialogflow::{Agent, reference as dialogflow_reference};
pub use paths::paths;
pub use rasa::{Form, Mapping, Project, Source, annotate, is_test_stories, read_flows};

#[derive(Debug)]
pub struct Bot {
    pub platform: Platform,
    pub intents: Vec<Intent>,
    pub parameters: Vec<Parameter>,
    pub entities: Vec<Entity>,
    pub responses: Vec<Response>,
    pub flows: Vec<Flow>,
    pub documents: Documents,
}

/// What only one platform has.
#[derive(Debug)]
pub enum Platform {
    Rasa(Project),
    Dialogflow(Agent),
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
    prefix: String,
    spots: Vec<Spot>,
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
        entities: Vec<(String, String)>,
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

impl Bot {
    /// `None` if the files are not a bot's.
    pub fn read(tree: &Tree) -> Result<Option<Bot>> {
        if dialogflow::is_export(tree) { dialogflow::read(tree).map(Some) } else { rasa::read(tree) }
    }

    pub fn rasa(&self) -> Option<&Project> {
        if let Platform::Rasa(project) = &self.platform { Some(project) } else { None }
    }

    pub fn intent(&self, name: &str) -> Option<&Intent> {
        self.intents.iter().find(|intent| intent.name == name)
    }

    pub fn entity(&self, name: &str) -> Option<&Entity> {
        self.entities.iter().find(|entity| entity.name == name)
    }

    pub fn response(&self, name: &str) -> Option<&Response> {
        self.responses.iter().find(|response| response.name == name)
    }

    pub fn phrases(&self) -> impl Iterator<Item = (&Intent, &Phrase)> {
        self.intents.iter().flat_map(|intent| intent.phrases.iter().map(move |phrase| (intent, phrase)))
    }

    /// `to` must have a phrase.
    pub fn move_phrase(&self, phrase: &Phrase, to: &Intent) -> Vec<Change> {
        let arrival = to.phrases.last().map(|last| match self.platform {
            Platform::Rasa(_) => rasa::copy_phrase(phrase, last, &self.documents),
            Platform::Dialogflow(_) => Change::Copy { from: phrase.spot.clone(), after: last.spot.clone() },
        });
        [Change::Remove(phrase.spot.clone())].into_iter().chain(arrival).collect()
    }
}

/// The item with this name, which is added if it is not there.
fn named<'a, T: Default>(items: &'a mut Vec<T>, name: &str, field: fn(&mut T) -> &mut String) -> &'a mut T {
    let index = items.iter_mut().rposition(|item| field(item) == name).unwrap_or_else(|| {
        items.push(T::default());
        items.len() - 1
    });
    name.clone_into(field(&mut items[index]));
    &mut items[index]
}
