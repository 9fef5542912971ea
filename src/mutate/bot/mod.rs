//! One model of a chatbot, whatever it was written for. The operators work on it, and so need not know the
//! format.

mod dialogflow;
mod parts;
mod paths;
mod rasa;

use anyhow::Result;

use super::document::Change;
use super::mutant::Documents;
use super::tree::Tree;

pub use dialogflow::{Agent, reference as dialogflow_reference};
use parts::Parts;
pub use parts::{Act, Entity, Flow, Intent, Mention, Parameter, Phrase, Response, Step};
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

impl Bot {
    /// `None` if the files are not a bot's.
    pub fn read(tree: &Tree) -> Result<Option<Bot>> {
        if dialogflow::is_export(tree) {
            let (agent, parts) = dialogflow::read(tree)?;
            return Ok(Some(Bot::new(Platform::Dialogflow(agent), parts)));
        }
        Ok(rasa::read(tree)?.map(|(project, parts)| Bot::new(Platform::Rasa(project), parts)))
    }

    fn new(platform: Platform, parts: Parts) -> Bot {
        let Parts { intents, parameters, entities, responses, flows, documents } = parts;
        Bot { platform, intents, parameters, entities, responses, flows, documents }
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
