//! Whole conversations with the original, and writing them as Botium's convos. Unlike test stories, they
//! see what the bot says and what a form asks.

use std::collections::BTreeSet;

use super::new_test::NewTest;
use super::probes::{Probe, usual, wordings};
use crate::mutate::bot::{Act, Bot, Source};
use crate::mutate::hosts::{Host, Meaning, Message, Reply, Tried, new_sender};
use crate::mutate::simulator::samples;
use crate::mutate::suite::{is_directive, is_like, normal};

const RASA_TALK_LIMIT: usize = 40;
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
    /// The words that were put into a phrase, if any were.
    sample: Option<String>,
}

type Talk = Vec<(String, Reply)>;

pub struct Talks {
    /// Each with its script's sample.
    talks: Vec<(Talk, Option<String>)>,
    /// The texts of responses that have several, with `*` for each parameter.
    varying: Vec<String>,
}

/// Rasa takes this for the intent and the entities themselves.
fn payload(intent: &str, entities: &[(String, String)]) -> String {
    let given: serde_json::Value = entities.iter().cloned().collect();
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
        let saying =
            |text, sample| Script { lines: [lead, &[(text, name.clone())]].concat(), choice: 0, sample };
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
    scripts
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
        Source::Entity(entity) => {
            let gives = |own: &&Probe| own.meaning.mentions.iter().any(|own| own.entity == *entity);
            let spoken =
                probes.iter().filter(gives).min_by_key(|own| own.text.len()).map(|own| own.text.clone());
            let intent = mapping
                .intents
                .first()
                .or(bot.intent("inform").or(bot.intents.first()).map(|own| &own.name))?;
            spoken.or(Some(payload(intent, &[(entity.clone(), sample(entity))])))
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
        'scripts: for Script { lines: script, choice, sample } in scripts(bot, outlines, probes) {
            let (sender, mut talk) = (new_sender(), Talk::new());
            for (index, (text, intent)) in script.iter().enumerate() {
                talk.push((text.clone(), host.say(&sender, text)?));
                if talk[talk.len() - 1].1.meaning.intent != *intent {
                    continue 'scripts;
                }
                // In a Rasa flow, what the user says while a form asks is an interruption.
                for _ in (0..ANSWER_LIMIT).filter(|_| bot.rasa().is_none() || index + 1 == script.len()) {
                    let question = &talk[talk.len() - 1].1;
                    let Some(text) = answer(bot, probes, question, choice) else { break };
                    let reply = host.say(&sender, &text)?;
                    if reply.asks == question.asks {
                        talks.push((talk, sample));
                        continue 'scripts;
                    }
                    talk.push((text, reply));
                }
            }
            talks.push((talk, sample));
        }
        let variations =
            bot.responses.iter().filter(|own| own.variations.len() > 1).flat_map(|own| &own.variations);
        let varying = variations.filter_map(|variation| {
            let mut text = variation.text.as_ref()?.text.clone();
            variation.references.iter().rev().for_each(|(_, range)| text.replace_range(range.clone(), "*"));
            Some(text)
        });
        let prompts =
            bot.parameters.iter().filter(|own| own.prompts.len() > 1).flat_map(|own| own.prompts.clone());
        Ok(Self { talks, varying: varying.chain(prompts).collect() })
    }

    /// The first convo that fails on the open bot, if any does. A phrase with other words in it may read oddly,
    /// so it is only tried if those words are not among the `samples` that are left.
    pub fn search(&self, samples: &BTreeSet<String>, host: &mut dyn Host) -> Tried<Vec<NewTest>> {
        for (talk, _) in
            self.talks.iter().filter(|(_, sample)| sample.as_ref().is_none_or(|own| !samples.contains(own)))
        {
            let sender = new_sender();
            for (index, (text, expected)) in talk.iter().enumerate() {
                let reply = host.say(&sender, text)?;
                let gist = |own: &Reply| {
                    (own.meaning.intent.clone(), own.meaning.mentions.clone(), own.messages.clone())
                };
                if gist(&reply) != gist(expected) {
                    let test = convo(&talk[..=index], &reply, &self.varying);
                    if !test.passes(host)? {
                        return Ok(vec![test]);
                    }
                }
            }
        }
        Ok(Vec::new())
    }
}

/// A convo that checks only how a text is understood.
pub fn understanding(probe: &Probe, mutated: &Meaning) -> NewTest {
    let reply = |meaning: &Meaning| Reply { meaning: meaning.clone(), ..Reply::default() };
    convo(&[(probe.text.clone(), reply(&probe.meaning))], &reply(mutated), &[])
}

/// Text that Botium will take as it is; nothing where that cannot be had.
fn literal(text: &str) -> String {
    let text = normal(text);
    match text.chars().next() {
        Some(mark @ ('!' | '?')) => format!("{mark}{text}\n"),
        Some('#' | '{' | '[') | None => String::new(),
        _ if is_directive(&text) || text.matches('*').count() > 10 => String::new(),
        _ => format!("{text}\n"),
    }
}

/// The last turn is where the mutant's reply differs.
fn convo(talk: &[(String, Reply)], mutated: &Reply, varying: &[String]) -> NewTest {
    let (last_text, last) = &talk[talk.len() - 1];
    let title = match talk {
        [_] => format!("{} answers '{last_text}'", last.meaning.intent),
        _ => format!("{} answers '{last_text}' at turn {}", last.meaning.intent, talk.len()),
    };
    let mut text = format!("{title}\n");
    for (turn, (said, reply)) in talk.iter().enumerate() {
        text += &format!("\n#me\n{said}\n");
        let is_last = turn + 1 == talk.len();
        for (index, Message { text: heard, buttons, media }) in reply.heard().iter().enumerate() {
            text += "\n#bot\n";
            match mutated
                .messages
                .get(index)
                .filter(|_| is_last && heard.is_empty())
                .map(|own| literal(&own.text))
            {
                Some(unwanted) if unwanted.starts_with(char::is_alphanumeric) => {
                    text += &format!("!{unwanted}")
                }
                _ if varying.iter().any(|own| is_like(heard, own)) => {}
                _ => text += &literal(heard),
            }
            for (name, items) in [("BUTTONS", buttons), ("MEDIA", media)]
                .into_iter()
                .filter(|own| is_last && !own.1.is_empty())
            {
                text += &format!(
                    "{name} {}\n",
                    items.iter().map(|own| normal(own)).collect::<Vec<_>>().join("|")
                );
            }
            if is_last && index == 0 {
                text += &assertions(&reply.meaning, &mutated.meaning);
            }
        }
    }
    NewTest::new(&title, text, false)
}

fn assertions(original: &Meaning, mutated: &Meaning) -> String {
    let mut lines =
        if original.intent.is_empty() { String::new() } else { format!("INTENT {}\n", original.intent) };
    let names = |meaning: &Meaning| {
        meaning.mentions.iter().map(|own| own.entity.clone()).collect::<Vec<_>>().join("|")
    };
    if original.intent == mutated.intent && names(original) != names(mutated) {
        lines += format!("ENTITIES {}", names(original)).trim_end();
        lines.push('\n');
    } else if original.intent == mutated.intent {
        let changed = original.mentions.iter().filter(|own| !mutated.mentions.contains(own));
        lines.extend(changed.map(|own| format!("ENTITY_CONTENT {}|{}\n", own.entity, normal(&own.value))));
    }
    lines
}
