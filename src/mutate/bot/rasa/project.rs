//! What only a Rasa project has: its files by their roles, its slots, its forms and its CALM flows.

use std::collections::BTreeMap;

use crate::mutate::bot::calm::Calm;
use crate::mutate::bot::parts::{Given, Label};

pub const DOMAIN_KEYS: [&str; 6] = ["intents", "entities", "slots", "responses", "forms", "actions"];

#[derive(Debug, Default)]
pub struct Project {
    pub domain: Vec<String>,
    pub data: Vec<String>,
    pub config: Option<String>,
    /// Of the configuration's pipeline and policies.
    pub components: Vec<String>,
    pub slots: Vec<Slot>,
    pub forms: Vec<Form>,
    /// Each with the file that declares it.
    pub custom_actions: Vec<(String, String)>,
    pub calm: Calm,
    /// The intents that let only some entities steer the conversation.
    pub used_entities: BTreeMap<String, Vec<String>>,
}

impl Project {
    /// Rasa's default configuration is.
    pub fn is_neural(&self) -> bool {
        let is_neural =
            |name: &String| ["DIET", "TED", "ResponseSelector"].iter().any(|own| name.contains(own));
        self.components.is_empty() || self.components.iter().any(is_neural)
    }

    pub fn slot(&self, name: &str) -> Option<&Slot> {
        self.slots.iter().find(|slot| slot.name == name)
    }

    pub fn form(&self, name: &str) -> Option<&Form> {
        self.forms.iter().find(|form| form.name == name)
    }
}

#[derive(Debug, Default)]
pub struct Slot {
    pub name: String,
    /// Whether it steers the conversation.
    pub is_featurized: bool,
    /// Whether its value steers it, and not only its having one.
    pub is_categorical: bool,
    pub initial: Option<String>,
    pub mappings: Vec<Mapping>,
}

#[derive(Debug)]
pub struct Mapping {
    pub source: Source,
    pub intents: Vec<String>,
    pub not_intents: Vec<String>,
    /// The active form, and the slot that it asks for. One must hold.
    pub conditions: Vec<(Option<String>, Option<String>)>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Source {
    Entity(String, Label),
    Text,
    Intent(String),
    TriggerIntent(String),
}

#[derive(Debug)]
pub struct Form {
    pub name: String,
    pub required: Vec<String>,
}

impl Slot {
    pub fn is_always_filled_by(&self, given: &Given) -> bool {
        let source = Source::Entity(given.entity.clone(), given.label.clone());
        self.mappings.iter().any(|own| own.source == source && own.conditions.is_empty())
    }

    pub fn entities(&self) -> impl Iterator<Item = &str> {
        self.mappings
            .iter()
            .filter_map(|own| if let Source::Entity(name, _) = &own.source { Some(&**name) } else { None })
    }
}
