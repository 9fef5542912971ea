//! One model of a chatbot, whatever it was written for. The operators work on it, and so need not know the
//! format.

pub mod calm;
mod dialogflow;
mod parts;
mod paths;
mod rasa;

use anyhow::Result;

use super::document::Change;
use super::mutant::Documents;
use super::tree::Tree;
use super::unread::Unread;

pub use dialogflow::{Agent, reference as dialogflow_reference};
use parts::Parts;
pub use parts::{Act, Entity, Flow, Given, Intent, Label, Mention, Parameter, Phrase, Response, Step};
pub use paths::paths;
pub use rasa::{
    Form, Mapping, Project, Source, UNKNOWN_STEP, annotate, annotation, is_test_stories, read_flows,
    unknown_steps,
};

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
    Rasa(Box<Project>),
    Dialogflow(Agent),
}

impl Bot {
    /// `None` if the files are not a bot's.
    pub fn read(tree: &Tree) -> Result<Option<Bot>> {
        if dialogflow::is_export(tree) {
            let (agent, parts) = dialogflow::read(tree)?;
            return Ok(Some(Bot::new(Platform::Dialogflow(agent), parts)));
        }
        Ok(rasa::read(tree)?.map(|(project, parts)| Bot::new(Platform::Rasa(Box::new(project)), parts)))
    }

    fn new(platform: Platform, parts: Parts) -> Bot {
        let Parts { intents, parameters, entities, responses, flows, documents } = parts;
        Bot { platform, intents, parameters, entities, responses, flows, documents }
    }

    pub fn rasa(&self) -> Option<&Project> {
        if let Platform::Rasa(project) = &self.platform { Some(project) } else { None }
    }

    /// If it has CALM flows.
    pub fn calm(&self) -> Option<&calm::Calm> {
        self.rasa().map(|project| &project.calm).filter(|calm| !calm.flows.is_empty())
    }

    /// What `tree`, from which it was read, has besides.
    pub fn unread(&self, tree: &Tree) -> Vec<Unread> {
        match &self.platform {
            Platform::Rasa(project) => rasa::unread(tree, project, &self.documents),
            Platform::Dialogflow(agent) => dialogflow::unread(tree, &agent.language, &self.documents),
        }
    }

    /// How many of its steps call a webhook or a custom action.
    pub fn calls(&self) -> usize {
        let is_call = |step: &&Step| match (&step.act, self.rasa()) {
            (Act::Action(name), Some(project)) => project.custom_actions.iter().any(|own| own.0 == *name),
            (Act::Action(_), None) => step.spot.is_none(),
            _ => false,
        };
        self.flows.iter().flat_map(|flow| &flow.steps).filter(is_call).count()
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
