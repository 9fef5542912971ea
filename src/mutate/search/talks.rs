//! Whole conversations with the original. Unlike test stories, they see what the bot says and what a form asks.

use std::collections::BTreeSet;

use super::convos::convo;
use super::evidence::Evidence;
use super::probes::{Probe, usual, wordings};
use crate::mutate::bot::{Act, Bot, Given, Label, Response, Source};
use crate::mutate::hosts::{Host, Reply, Tried, new_sender};
use crate::mutate::simulator::samples;

const RASA_TALK_LIMIT: usize = 40;
/// Besides those, for phrases of sub-intents and phrases with roles.
const VARIANT_LIMIT: usize = 200;
const TALK_LIMIT: usize = 3000;
/// The most questions in a row that are answered, and the most answers that are tried for one.
const ANSWER_LIMIT: usize = 12;
const NONSENSE: &str = "Xylophones juggle quizzically";

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Script {
    /// What to say, and the intent that it must be given.
    lines: Vec<(String, String)>,
    /// Which of an entity's samples answers a question.
    choice: usize,
    occasion: Occasion,
}

/// On which survivors a talk is tried.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Occasion {
    #[default]
    Always,
    /// These words were put into a phrase, which may read oddly: only on one that no longer has them.
    Without(String),
    /// Only on one that understands its words otherwise.
    Misunderstood,
}

type Talk = Vec<(String, Reply)>;

pub struct Talks {
    talks: Vec<(Talk, Occasion)>,
    /// The texts of responses that have several, with `*` for each parameter.
    varying: Vec<String>,
}

/// Rasa takes this for the intent and the entities themselves.
fn payload(intent: &str, entities: &[Given]) -> String {
    let given: serde_json::Value =
        entities.iter().map(|own| (own.entity.clone(), own.value.clone())).collect();
    if entities.is_empty() { format!("/{intent}") } else { format!("/{intent}{given}") }
}

/// Rasa's phrases are tried apart from any conversation; Dialogflow's only match in their contexts.
fn scripts(bot: &Bot, outlines: &[Vec<Act>], probes: &[Probe]) -> Vec<Script> {
    let line = |act: &Act| {
        let Act::User { intent, entities, .. } = act else { return None };
        let text = match bot.intent(intent) {
            _ if bot.rasa().is_some() => usual(probes, intent)
                .filter(|_| entities.is_empty())
                .map_or_else(|| payload(intent, entities), |own| own.text.clone()),
            Some(own) if !own.is_fallback => own
                .phrases
                .iter()
                .min_by_key(|phrase| phrase.mentions.len())
                .map_or("", |own| own.text.trim())
                .to_owned(),
            _ => NONSENSE.to_owned(),
        };
        Some((text, intent.clone()))
    };
    let plain =
        |acts: &Vec<Act>| Script { lines: acts.iter().filter_map(line).collect(), ..Script::default() };
    let mut scripts: Vec<_> = outlines.iter().map(plain).collect();
    for script in scripts.clone().iter().filter(|_| bot.rasa().is_none()) {
        let Some(((text, name), lead)) = script.lines.split_last() else { continue };
        let Some(intent) = bot.intent(name) else { continue };
        let saying = |text, sample: Option<String>| Script {
            lines: [lead, &[(text, name.clone())]].concat(),
            choice: 0,
            occasion: sample.map_or(Occasion::Always, Occasion::Without),
        };
        let mut vague = script.clone();
        // Where every phrase gives a parameter, only one without it makes the bot ask.
        if let Some(phrase) = intent.phrases.iter().find(|own| own.text.trim() == text) {
            let mut words = phrase.text.clone();
            phrase.mentions.iter().rev().for_each(|own| words.replace_range(own.range.clone(), "..."));
            vague = saying(words.trim().to_owned(), None);
        }
        scripts.extend(wordings(bot, intent).into_iter().map(|own| saying(own.text, own.sample)));
        let asked = bot.parameters.iter().filter(|own| own.owner == *name && own.is_required);
        let answers = asked.map(|own| samples(bot, &own.entity).len().max(1)).max().unwrap_or(0);
        scripts.extend((0..answers.min(ANSWER_LIMIT)).map(|choice| Script { choice, ..vague.clone() }));
    }
    let mut seen = BTreeSet::new();
    scripts.retain(|own| own.lines.iter().all(|(text, _)| !text.is_empty()) && seen.insert(own.clone()));
    scripts.truncate(if bot.rasa().is_some() { RASA_TALK_LIMIT } else { TALK_LIMIT });
    scripts.extend(variants(&scripts, probes));
    scripts
}

/// The scripts with other last words, where those choose the answer: by their sub-intent, or by the slots that
/// their roles fill. The first phrase of each such intent is always tried.
fn variants(scripts: &[Script], probes: &[Probe]) -> Vec<Script> {
    let chooses = |probe: &&Probe| {
        probe.meaning.sub_intent.is_some()
            || probe.meaning.mentions.iter().any(|own| own.label != Label::default())
    };
    let mut intents = BTreeSet::new();
    let variant = |probe: &Probe| {
        let ends_so =
            |script: &&Script| script.lines.last().is_some_and(|last| last.1 == probe.meaning.intent);
        let mut script = scripts.iter().find(ends_so)?.clone();
        script.lines.last_mut()?.0.clone_from(&probe.text);
        let is_first = intents.insert(probe.intent.clone());
        Some(Script { occasion: if is_first { Occasion::Always } else { Occasion::Misunderstood }, ..script })
    };
    let mut variants: Vec<_> = probes.iter().filter(chooses).filter_map(variant).collect();
    variants.sort_by_key(|script| script.occasion != Occasion::Always);
    variants.truncate(VARIANT_LIMIT);
    variants
}

fn answer(bot: &Bot, probes: &[Probe], reply: &Reply, choice: usize) -> Option<String> {
    let asked = reply.asks.as_ref()?;
    let sample = |entity: &str| {
        let shown = bot.phrases().flat_map(|(_, phrase)| &phrase.mentions).filter(|own| own.entity == entity);
        let all: Vec<_> =
            samples(bot, entity).into_iter().chain(shown.map(|own| own.value.clone())).collect();
        all.get(choice % all.len().max(1))
            .cloned()
            .unwrap_or_else(|| format!("my {}", asked.replace('_', " ")))
    };
    let Some(project) = bot.rasa() else {
        return Some(sample(
            &bot.parameters
                .iter()
                .find(|own| own.owner == reply.meaning.intent && own.name == *asked)?
                .entity,
        ));
    };
    project.slot(asked)?.mappings.iter().find_map(|mapping| match &mapping.source {
        Source::Entity(entity, label) => {
            let gives = |own: &&Probe| {
                own.meaning.mentions.iter().any(|own| (&own.entity, &own.label) == (entity, label))
            };
            let spoken =
                probes.iter().filter(gives).min_by_key(|own| own.text.len()).map(|own| own.text.clone());
            let intent = mapping
                .intents
                .first()
                .or(bot.intent("inform").or(bot.intents.first()).map(|own| &own.name))?;
            spoken.or(Some(payload(
                intent,
                &[Given { entity: entity.clone(), value: sample(entity), label: label.clone() }],
            )))
        }
        Source::Text => Some(sample("")),
        Source::Intent(_) => mapping
            .intents
            .first()
            .map(|intent| usual(probes, intent).map_or(payload(intent, &[]), |own| own.text.clone())),
        Source::TriggerIntent(_) => None,
    })
}

impl Talks {
    pub fn record(bot: &Bot, outlines: &[Vec<Act>], probes: &[Probe], host: &mut dyn Host) -> Tried<Self> {
        let mut talks = Vec::new();
        'scripts: for Script { lines: script, choice, occasion } in scripts(bot, outlines, probes) {
            let (sender, mut talk) = (new_sender(), Talk::new());
            for (index, (text, intent)) in script.iter().enumerate() {
                talk.push((text.clone(), host.say(&sender, text)?));
                let meaning = &talk[talk.len() - 1].1.meaning;
                if meaning.intent != *intent && meaning.whole_intent() != intent {
                    continue 'scripts;
                }
                // In a Rasa flow, what the user says while a form asks is an interruption.
                for _ in (0..ANSWER_LIMIT).filter(|_| bot.rasa().is_none() || index + 1 == script.len()) {
                    let question = &talk[talk.len() - 1].1;
                    let Some(text) = answer(bot, probes, question, choice) else { break };
                    let reply = host.say(&sender, &text)?;
                    if reply.asks == question.asks {
                        talks.push((talk, occasion));
                        continue 'scripts;
                    }
                    talk.push((text, reply));
                }
            }
            talks.push((talk, occasion));
        }
        let varying =
            bot.responses.iter().filter(|own| own.variations.len() > 1).flat_map(Response::patterns);
        let prompts =
            bot.parameters.iter().filter(|own| own.prompts.len() > 1).flat_map(|own| own.prompts.clone());
        Ok(Self { talks, varying: varying.chain(prompts).collect() })
    }

    /// What was said to the original, and its replies.
    pub fn turns(&self) -> impl Iterator<Item = &(String, Reply)> {
        self.talks.iter().flat_map(|(talk, _)| talk)
    }

    /// Up to the first convo that fails on the open bot, which has these `samples` left.
    pub fn search(&self, samples: &BTreeSet<String>, host: &mut dyn Host, seen: &mut Evidence) -> Tried<()> {
        let is_due = |(_, occasion): &&(Talk, Occasion)| match occasion {
            Occasion::Always => true,
            Occasion::Without(words) => !samples.contains(words),
            Occasion::Misunderstood => false,
        };
        self.replay(self.talks.iter().filter(is_due), host, seen)
    }

    /// The same, among the talks in which the user says one of these.
    pub fn search_with(&self, texts: &[&String], host: &mut dyn Host, seen: &mut Evidence) -> Tried<()> {
        self.replay(
            self.talks.iter().filter(|(talk, _)| talk.iter().any(|(text, _)| texts.contains(&text))),
            host,
            seen,
        )
    }

    fn replay<'a>(
        &self,
        talks: impl Iterator<Item = &'a (Talk, Occasion)>,
        host: &mut dyn Host,
        seen: &mut Evidence,
    ) -> Tried<()> {
        for (talk, _) in talks {
            let sender = new_sender();
            for (index, (text, expected)) in talk.iter().enumerate() {
                let reply = host.say(&sender, text)?;
                let test = || convo(&talk[..=index], &reply, &self.varying);
                if reply.meaning.is_like(&expected.meaning) && reply.messages == expected.messages {
                    seen.weigh(text, &expected.meaning, &reply.meaning, test);
                    continue;
                }
                seen.difference.get_or_insert_with(|| text.clone());
                let test = test();
                if !test.passes(host)? {
                    seen.tests.push(test);
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
