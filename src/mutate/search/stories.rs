//! The beginnings of a bot's flows, and writing them as Rasa's test stories.

use std::collections::BTreeSet;

use super::new_test::NewTest;
use super::probes::{Probe, usual};
use crate::mutate::bot::{Act, Bot, Given, annotation, paths};
use crate::mutate::document::yaml_text;
use crate::mutate::hosts::{Host, StoryFile, Tried};

pub const OUTLINE_LIMIT: usize = 400;

/// The shortest way to each form's start.
fn openings(bot: &Bot) -> Vec<(String, Vec<Act>)> {
    let all = paths(&bot.flows);
    let free = all.iter().filter(|(_, acts)| acts.first().is_some_and(Act::is_user));
    let free = free.filter(|(flow, _)| {
        flow.rule.iter().flat_map(|rule| &rule.conditions).all(|own| !matches!(own, Act::Loop(Some(_))))
    });
    let mut openings: Vec<_> = free
        .filter_map(|(_, acts)| {
            let end = acts.iter().position(|act| matches!(act, Act::Loop(Some(_))))?;
            Some((acts[end].name(), acts[..=end].to_vec()))
        })
        .collect();
    openings.sort_by_key(|(form, acts)| (form.clone(), acts.len()));
    openings.dedup_by_key(|(form, _)| form.clone());
    openings
}

/// Each way through the flows, to the end of each of its turns; shortest first. A rule's conditions are
/// brought about first.
pub fn outlines(bot: &Bot) -> Vec<Vec<Act>> {
    let (openings, mut outlines) = (openings(bot), BTreeSet::new());
    for (flow, acts) in paths(&bot.flows) {
        let (mut whole, mut acts) = (Vec::new(), &acts[..]);
        for condition in flow.rule.iter().flat_map(|rule| &rule.conditions) {
            match condition {
                Act::Loop(Some(form)) => {
                    whole.splice(
                        ..0,
                        openings.iter().filter(|own| own.0 == *form).flat_map(|own| own.1.clone()),
                    );
                    acts = acts.strip_prefix(&[Act::Action(form.clone())]).unwrap_or(acts);
                }
                Act::Slots(_) => whole.push(condition.clone()),
                _ => {}
            }
        }
        whole.extend_from_slice(acts);
        if let Some(first) = whole.iter().position(Act::is_user) {
            let ends = (first + 1..=whole.len()).filter(|&end| whole.get(end).is_none_or(Act::is_user));
            outlines.extend(ends.map(|end| (end, whole[..end].to_vec())));
        }
    }
    outlines.into_iter().take(OUTLINE_LIMIT).map(|(_, acts)| acts).collect()
}

/// For an intent that no flow has, such as `inform`: saying it to a form.
pub fn answers(bot: &Bot) -> Vec<Vec<Act>> {
    let used: BTreeSet<_> = paths(&bot.flows)
        .into_iter()
        .flat_map(|(_, acts)| acts)
        .filter(Act::is_user)
        .map(|act| act.name())
        .collect();
    let unused = bot.intents.iter().filter(|intent| {
        !used.contains(&intent.name) && !intent.phrases.is_empty() && !intent.name.contains('/')
    });
    let Some((form, opening)) = openings(bot).into_iter().next() else { return Vec::new() };
    let answer =
        |intent: String| [Act::User { intent, text: None, entities: Vec::new() }, Act::Action(form.clone())];
    unused.map(|intent| [&opening[..], &answer(intent.name.clone())].concat()).collect()
}

pub fn voiced(outline: &[Act], probes: &[Probe]) -> Vec<Act> {
    let voice = |act: &Act| match act {
        Act::User { intent, text: None, entities } if entities.is_empty() => Act::User {
            intent: intent.clone(),
            text: usual(probes, intent).map(|own| own.text.clone()),
            entities: Vec::new(),
        },
        _ => act.clone(),
    };
    outline.iter().map(voice).collect()
}

/// The story with the probe as the user's last words, if that is where its intent belongs.
pub fn ending_with(acts: &[Act], probe: &Probe) -> Option<Vec<Act>> {
    let is_its =
        |last: &usize| [&probe.meaning.intent, probe.meaning.whole_intent()].contains(&&*acts[*last].name());
    let last = acts.iter().rposition(Act::is_user).filter(is_its)?;
    let (mut text, mut limit) = (probe.text.clone(), probe.text.len());
    let mut mentions: Vec<_> = probe.meaning.mentions.iter().collect();
    mentions.sort_by_key(|mention| std::cmp::Reverse(mention.range.start));
    for mention in mentions {
        if let Some(words) = probe.text[..limit].get(mention.range.clone()) {
            text.replace_range(mention.range.clone(), &annotation(words, mention));
            limit = mention.range.start;
        }
    }
    let mut acts = acts.to_vec();
    acts[last] =
        Act::User { intent: probe.meaning.whole_intent().to_owned(), text: Some(text), entities: Vec::new() };
    Some(acts)
}

fn story(name: &str, acts: &[Act]) -> String {
    // Booleans and numbers must keep their types, which decide a slot's features.
    let value = |own: &str| match serde_json::from_str::<serde_json::Value>(&own.to_lowercase()) {
        Ok(typed) if typed.is_boolean() || typed.is_number() => typed.to_string(),
        Ok(_) if own.starts_with(['[', '{']) => own.to_owned(),
        _ => yaml_text(own),
    };
    let or_null = |own: &Option<String>| own.as_deref().map_or("null".to_owned(), value);
    let step = |act: &Act| match act {
        Act::User { intent, text: Some(text), .. } => {
            format!("  - user: {}\n    intent: {}\n", yaml_text(text), yaml_text(intent))
        }
        Act::User { intent, entities, .. } => {
            let item = |own: &Given| {
                let label =
                    own.label.parts().map(|(key, part)| format!("      {key}: {}\n", yaml_text(part)));
                format!(
                    "    - {}: {}\n{}",
                    yaml_text(&own.entity),
                    value(&own.value),
                    label.collect::<String>()
                )
            };
            let given: String = entities.iter().map(item).collect();
            format!(
                "  - intent: {}\n{}{given}",
                yaml_text(intent),
                if given.is_empty() { "" } else { "    entities:\n" }
            )
        }
        Act::Action(name) => format!("  - action: {}\n", yaml_text(name)),
        Act::Slots(slots) if !slots.is_empty() => {
            let set: String = slots
                .iter()
                .map(|(name, own)| format!("    - {}: {}\n", yaml_text(name), or_null(own)))
                .collect();
            format!("  - slot_was_set:\n{set}")
        }
        Act::Loop(form) => format!("  - active_loop: {}\n", or_null(form)),
        _ => String::new(),
    };
    format!("- story: {}\n  steps:\n{}", yaml_text(name), acts.iter().map(step).collect::<String>())
}

const HEAD: &str = "version: \"3.1\"\nstories:\n";

pub fn test(acts: &[Act], words: Option<&str>) -> NewTest {
    let intents: Vec<_> = acts.iter().filter(|act| act.is_user()).map(Act::name).collect();
    let last = acts.iter().rfind(|act| matches!(act, Act::Action(_))).map_or("silence".to_owned(), Act::name);
    let title = match words {
        Some(words) => format!("{} is understood in '{words}'", intents.last().map_or("", |own| own)),
        None => format!("{} leads to {last}", intents.join(" then ")),
    };
    NewTest::new(&title, format!("{HEAD}{}", story(&title, acts)), true)
}

/// Whether each passes on the open bot.
pub fn passed<'a>(stories: impl Iterator<Item = &'a [Act]>, host: &mut dyn Host) -> Tried<Vec<bool>> {
    let stories: Vec<_> =
        stories.enumerate().map(|(index, acts)| story(&format!("story {index}"), acts)).collect();
    if stories.is_empty() {
        return Ok(Vec::new());
    }
    let tested = host.stories(&[StoryFile {
        name: "test_search.yml".to_owned(),
        text: format!("{HEAD}{}", stories.concat()),
    }])?;
    let passed: BTreeSet<_> =
        tested.into_iter().filter(|test| test.failure.is_none()).map(|test| test.name).collect();
    Ok((0..stories.len()).map(|index| passed.contains(&format!("story {index}"))).collect())
}
