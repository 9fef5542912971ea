//! Runs a bot from its model alone, with nothing installed. It is an imitation, so whatever comes of it
//! is marked as simulated. Knows nothing of mutants, and calls no webhook or custom action.

mod classifier;
mod dialogflow;
mod entities;
mod policy;
mod rasa;
mod regression;
mod roles;
mod tracker;

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::anyhow;

use super::bot::{Bot, Platform};
use super::hosts::{Host, Meaning, Pipeline, Reply, Role, StoryFile, Tested, Tried, Trouble};
use super::tree::Tree;
use classifier::Classifier;
use entities::Extractor;
pub use entities::samples;

pub struct Simulator {
    pipeline: Pipeline,
    open: Option<Open>,
    /// Most mutants leave either the phrases or the flows alone.
    last: Option<Classifier>,
}

struct Open {
    bot: Bot,
    classifier: Classifier,
    extractor: Extractor,
    role: Role,
    /// Only Rasa has one.
    policy: Option<policy::Policy>,
    trackers: BTreeMap<String, tracker::Tracker>,
    sessions: BTreeMap<String, dialogflow::Session>,
}

impl Simulator {
    pub fn new(pipeline: Pipeline) -> Self {
        Self { pipeline, open: None, last: None }
    }

    fn current(&mut self) -> Tried<&mut Open> {
        self.open.as_mut().ok_or_else(|| anyhow!("the simulator has no bot").into())
    }
}

impl Open {
    fn rasa(&self) -> Option<rasa::Imitation<'_>> {
        let Open { bot, classifier, extractor, .. } = self;
        Some(rasa::Imitation {
            bot,
            project: bot.rasa()?,
            classifier,
            extractor,
            policy: self.policy.as_ref()?,
            checks_labels: self.role == Role::Original,
        })
    }

    fn say(&mut self, sender: &str, text: &str) -> Reply {
        if let Platform::Dialogflow(agent) = &self.bot.platform {
            let Open { bot, classifier, extractor, .. } = &*self;
            let mut session = self.sessions.get(sender).cloned().unwrap_or_default();
            let reply = dialogflow::Dialogflow { bot, agent, classifier, extractor }.say(&mut session, text);
            self.sessions.insert(sender.to_owned(), session);
            return reply;
        }
        let mut tracker = self.trackers.remove(sender).unwrap_or_default();
        let reply = self.rasa().map(|rasa| rasa.say(&mut tracker, text)).unwrap_or_default();
        self.trackers.insert(sender.to_owned(), tracker);
        reply
    }
}

impl Host for Simulator {
    fn open(&mut self, tree: &Tree, role: Role, _: Duration) -> Tried<()> {
        self.close();
        let bot = Bot::read(tree).map_err(|error| Trouble::Invalid(format!("{error:#}")))?;
        let bot = bot.ok_or(Trouble::Invalid("it has no training data".into()))?;
        let is_light = self.pipeline == Pipeline::Light && bot.rasa().is_some();
        let policy = bot.rasa().map(|project| policy::Policy::learn(&bot, project, is_light));
        let policy = policy.transpose().map_err(Trouble::Invalid)?;
        let classifier = Classifier::learn(&bot, is_light, self.last.take());
        let extractor = if is_light { Extractor::default() } else { Extractor::learn(&bot) };
        self.open = Some(Open {
            bot,
            classifier,
            extractor,
            role,
            policy,
            trackers: BTreeMap::new(),
            sessions: BTreeMap::new(),
        });
        Ok(())
    }

    fn stories(&mut self, files: &[StoryFile]) -> Tried<Vec<Tested>> {
        let open = self.current()?;
        let rasa = open.rasa().ok_or_else(|| {
            anyhow!("Rasa's test stories cannot test a Dialogflow agent; give it Botium convos")
        })?;
        Ok(files.iter().map(|file| rasa.test(file)).collect::<anyhow::Result<Vec<_>>>()?.concat())
    }

    fn parse(&mut self, texts: &[String]) -> Tried<Vec<Meaning>> {
        let open = self.current()?;
        let parse = |text: &String| match open.rasa() {
            Some(rasa) => rasa.understand(text),
            None => {
                open.sessions.remove("");
                open.say("", text).meaning
            }
        };
        Ok(texts.iter().map(parse).collect())
    }

    fn say(&mut self, sender: &str, text: &str) -> Tried<Reply> {
        Ok(self.current()?.say(sender, text))
    }

    fn close(&mut self) {
        self.last = self.open.take().map(|open| open.classifier).or(self.last.take());
    }

    fn name(&self) -> String {
        "the simulator".to_owned()
    }
}
