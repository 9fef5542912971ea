//! A Dialogflow ES agent as its documentation describes it: contexts, fallbacks and slot filling.

use std::collections::BTreeMap;

use super::classifier::Classifier;
use super::entities::{Extractor, is_recognised};
use crate::mutate::bot::{Agent, Bot, Mention, Parameter, dialogflow_reference};
use crate::mutate::hosts::{Meaning, Message, Reply};

/// An intent that waits for the present context wins a close call.
const CONTEXT_BONUS: f64 = 0.15;

/// By name: the value, and the user's own words.
type Values = BTreeMap<String, (String, String)>;

#[derive(Clone, Default)]
pub struct Session {
    /// The turns that each has left.
    contexts: BTreeMap<String, (u32, Values)>,
    /// The intent that still lacks a parameter.
    filling: Option<(usize, Values)>,
}

pub struct Dialogflow<'a> {
    pub bot: &'a Bot,
    pub agent: &'a Agent,
    pub classifier: &'a Classifier,
    pub extractor: &'a Extractor,
}

impl Dialogflow<'_> {
    fn parameters(&self, intent: usize) -> impl Iterator<Item = &Parameter> {
        self.bot.parameters.iter().filter(move |own| own.owner == self.bot.intents[intent].name)
    }

    fn missing(&self, intent: usize, values: &Values) -> Option<&Parameter> {
        self.parameters(intent).find(|own| own.is_required && !values.contains_key(&own.name))
    }

    fn recognise(&self, session: &Session, text: &str) -> Option<(usize, f64)> {
        let handlers = &self.agent.handlers;
        let is_open = |&index: &usize| {
            handlers[index].priority >= 0
                && handlers[index].needs.iter().all(|need| session.contexts.contains_key(need))
        };
        // Reversed, so that the first of equals wins.
        let open = || (0..handlers.len()).rev().filter(is_open);
        let ranked: BTreeMap<_, _> = self.classifier.rank(text).into_iter().collect();
        let matches = open().filter_map(|index| Some((index, *ranked.get(&*self.bot.intents[index].name)?)));
        let merit = |&(index, confidence): &(usize, f64)| {
            let bonus = if handlers[index].needs.is_empty() { 0.0 } else { CONTEXT_BONUS };
            (((confidence + bonus) * 1e4) as i64, handlers[index].priority)
        };
        let best = matches.filter(|own| own.1 >= self.agent.threshold).max_by_key(merit);
        // A fallback's phrases are examples of what must not match.
        best.filter(|own| !self.bot.intents[own.0].is_fallback).or_else(|| {
            let fallbacks = open().filter(|&index| self.bot.intents[index].is_fallback);
            Some((fallbacks.max_by_key(|&index| handlers[index].needs.len())?, 1.0))
        })
    }

    pub fn say(&self, session: &mut Session, text: &str) -> Reply {
        let asked = session.filling.as_ref().and_then(|(intent, values)| self.missing(*intent, values));
        let (intent, confidence, mut values) = match session.filling.take() {
            Some((intent, values)) => (intent, 1.0, values),
            None => {
                let found = self.recognise(session, text);
                let Some((intent, confidence)) = found else {
                    age(session);
                    return Reply::default();
                };
                (intent, confidence, Values::new())
            }
        };
        let mut found =
            self.extractor.find(text, |entity| self.parameters(intent).any(|own| own.entity == entity));
        if let Some(asked) = asked
            .filter(|own| !is_recognised(&own.entity) && found.iter().all(|found| found.entity != own.entity))
        {
            found = vec![Mention::new(&asked.entity, text, 0..text.len())];
        }
        let mut mentions = Vec::new();
        for mention in found {
            let mut free = asked.into_iter().chain(self.parameters(intent));
            if let Some(own) =
                free.find(|own| own.entity == mention.entity && !values.contains_key(&own.name))
            {
                values.insert(
                    own.name.clone(),
                    (mention.value.clone(), text[mention.range.clone()].to_owned()),
                );
                mentions.push(Mention { entity: own.name.clone(), ..mention });
            }
        }
        let meaning =
            Meaning { intent: self.bot.intents[intent].name.clone(), sub_intent: None, confidence, mentions };
        let message = |text: &str, session: &Session| Message {
            text: fill(text, &values, session),
            ..Message::default()
        };
        if let Some(missing) = self.missing(intent, &values) {
            let prompt =
                missing.prompts.first().cloned().unwrap_or_else(|| format!("What is the {}?", missing.name));
            let messages = vec![message(&prompt, session)];
            session.filling = Some((intent, values));
            return Reply { meaning, messages, asks: Some(missing.name.clone()) };
        }

        let handler = &self.agent.handlers[intent];
        session.contexts.values_mut().for_each(|(_, own)| own.extend(values.clone()));
        for (name, lifespan) in &handler.sets {
            let context = session.contexts.entry(name.clone()).or_default();
            context.0 = lifespan.saturating_add(1);
            context.1.extend(values.clone());
        }
        let texts = self.bot.responses[handler.responses.clone()]
            .iter()
            .filter_map(|own| own.variations.first()?.text.as_ref());
        let messages = texts.map(|own| message(&own.text, session)).collect();
        age(session);
        session.contexts.retain(|name, _| !handler.resets || handler.sets.iter().any(|own| own.0 == *name));
        Reply { meaning, messages, asks: None }
    }
}

fn age(session: &mut Session) {
    session.contexts.retain(|_, (left, _)| {
        *left -= 1;
        *left > 0
    });
}

fn fill(text: &str, values: &Values, session: &Session) -> String {
    let value = |found: &regex::Captures| {
        let context =
            found.get(1).map(|name| session.contexts.get(&name.as_str().to_lowercase()).map(|own| &own.1));
        let known = context.unwrap_or(Some(values)).and_then(|values| values.get(&found[2]));
        known.map_or(String::new(), |(value, words)| {
            if found.get(3).is_some() { words } else { value }.clone()
        })
    };
    dialogflow_reference().replace_all(text, value).into_owned()
}
