//! Whether the search could have seen what a mutant changes. Where it could not, finding nothing is no sign
//! that the mutant is equivalent.

use std::collections::BTreeSet;

use super::probes::Probe;
use super::talks::Talks;
use crate::mutate::bot::{Act, Bot, Entity, Parameter, Response};
use crate::mutate::suite::is_like;

/// What was tried on the original.
pub struct Sight<'a> {
    pub original: &'a Bot,
    pub probes: &'a [Probe],
    pub talks: &'a Talks,
    pub has_stories: bool,
}

impl Sight<'_> {
    /// What it could not see.
    pub fn blind_spot(&self, mutated: &Bot) -> Option<String> {
        let calm = || {
            self.original.calm().map(|_| "the CALM flows, which were not run, may tell it apart".to_owned())
        };
        (self.sub_intent(mutated).or_else(|| self.entity(mutated)))
            .or_else(|| self.words(mutated))
            .or_else(|| self.question(mutated))
            .or_else(|| self.response(mutated))
            .or_else(|| self.call(mutated))
            .or_else(calm)
    }

    fn sub_intent(&self, mutated: &Bot) -> Option<String> {
        self.original.rasa()?;
        let (old, new) = (phrases(self.original), phrases(mutated));
        let is_unseen = |name: &str| self.probes.iter().all(|probe| probe.meaning.whole_intent() != name);
        let mut changed = old.symmetric_difference(&new).map(|(name, _)| name);
        if let Some(name) = changed.find(|name| name.contains('/') && is_unseen(name)) {
            return Some(format!("this pipeline never chooses the sub-intent {name}"));
        }
        // Rasa's confidence is in the retrieval intent as a whole, so it does not fall.
        let (name, text) = new.difference(&old).find(|(name, _)| name.contains('/'))?;
        Some(format!("it learns \"{text}\" as {name}, and confidences in sub-intents are not compared"))
    }

    fn entity(&self, mutated: &Bot) -> Option<String> {
        self.original.rasa()?;
        let gist = |bot: &Bot, name: &str| {
            let literals = bot.entity(name).into_iter().flat_map(|own| &own.literals);
            let patterns = bot.entity(name).into_iter().flat_map(|own| &own.patterns);
            let mentions =
                bot.phrases().flat_map(|(_, phrase)| &phrase.mentions).filter(|own| own.entity == name);
            let words: BTreeSet<_> = literals.map(|own| (own.value.clone(), own.synonyms.clone())).collect();
            (words, patterns.map(|own| own.text.clone()).collect::<Vec<_>>(), mentions.count())
        };
        let found = self.probes.iter().flat_map(|probe| &probe.meaning.mentions);
        let found: BTreeSet<_> = found.map(|own| &own.entity).collect();
        let is_changed = |own: &&Entity| gist(self.original, &own.name) != gist(mutated, &own.name);
        let mut entities = self.original.entities.iter().filter(|own| !found.contains(&own.name));
        entities.find(is_changed).map(|entity| match &*entity.name {
            "" => "no phrase gives the entity that has this synonym".to_owned(),
            name => format!("this pipeline finds the entity {name} in no phrase"),
        })
    }

    /// A phrase or a literal that the mutant has lost.
    fn words(&self, mutated: &Bot) -> Option<String> {
        let tried: BTreeSet<_> = self
            .probes
            .iter()
            .map(|probe| &probe.text)
            .chain(self.talks.turns().map(|(text, _)| text))
            .collect();
        let phrase = (&phrases(self.original) - &phrases(mutated)).into_iter().map(|(_, text)| text);
        let literal = (&literals(self.original) - &literals(mutated)).into_iter().map(|(_, words)| words);
        let mut untried = (phrase.filter(|own| tried.iter().all(|text| text != own)))
            .chain(literal.filter(|own| tried.iter().all(|text| !text.contains(own))));
        let words = untried.next()?;
        Some(format!("\"{words}\" was not tried, or the original does not understand it as it is labelled"))
    }

    fn question(&self, mutated: &Bot) -> Option<String> {
        let is_kept = |old: &Parameter| {
            let gist =
                |own: &Parameter| (own.owner.clone(), own.name.clone(), own.is_required, own.prompts.clone());
            mutated.parameters.iter().any(|own| gist(own) == gist(old))
        };
        let is_asked =
            |own: &Parameter| self.talks.turns().any(|(_, reply)| reply.asks.as_ref() == Some(&own.name));
        let mut questions =
            self.original.parameters.iter().filter(|own| own.is_required && !own.relaxation.is_empty());
        let question = questions.find(|own| !is_kept(own) && !is_asked(own))?;
        Some(format!("no conversation that was tried comes to the question for {}", question.name))
    }

    fn response(&self, mutated: &Bot) -> Option<String> {
        let rich = |bot: &Bot| bot.responses.iter().filter(|own| own.variations.is_empty()).count();
        if rich(mutated) < rich(self.original) {
            return Some("rich messages, and those for one channel, are never said here".to_owned());
        }
        let left: BTreeSet<_> = mutated.responses.iter().flat_map(Response::patterns).collect();
        let heard = || self.talks.turns().flat_map(|(_, reply)| &reply.messages);
        let is_unheard = |own: &&Response| {
            own.patterns()
                .any(|text| !left.contains(&text) && !heard().any(|said| is_like(&said.text, &text)))
        };
        let response = self.original.responses.iter().filter(is_unheard).find(|own| self.may_say(own))?;
        Some(format!("no conversation that was tried has these words of {}", response.name))
    }

    /// A response that nothing says is dead, and a change in it is equivalent.
    fn may_say(&self, response: &Response) -> bool {
        let Some(project) = self.original.rasa() else { return true };
        let name = response.name.split('/').next().unwrap_or("");
        let is_built_in = name.starts_with("utter_ask_") || matches!(name, "utter_default" | "utter_restart");
        is_built_in || !project.custom_actions.is_empty() || actions(self.original).any(|own| own == name)
    }

    /// A story names the actions that it expects, but a convo only hears what they say.
    fn call(&self, mutated: &Bot) -> Option<String> {
        let is_fewer = !self.has_stories && mutated.calls() < self.original.calls();
        is_fewer.then(|| "webhooks and custom actions are never called here".to_owned())
    }
}

/// Each after its intent.
fn phrases(bot: &Bot) -> BTreeSet<(&str, &str)> {
    bot.phrases().map(|(intent, phrase)| (&*intent.name, phrase.text.trim())).collect()
}

/// Each wording, after its entity.
fn literals(bot: &Bot) -> BTreeSet<(&str, &str)> {
    let all = bot.entities.iter().flat_map(|entity| entity.literals.iter().map(move |own| (entity, own)));
    all.flat_map(|(entity, own)| own.synonyms.iter().map(|words| (&*entity.name, &**words))).collect()
}

fn actions(bot: &Bot) -> impl Iterator<Item = &str> {
    let acts = bot.flows.iter().flat_map(|flow| &flow.steps).map(|step| &step.act);
    acts.filter_map(|act| if let Act::Action(name) = act { Some(&**name) } else { None })
}
