//! Texts whose intent the author has given: the phrases, and the phrases with other words for their entities.

use std::collections::BTreeSet;

use crate::mutate::bot::{Bot, Intent};
use crate::mutate::hosts::{Host, Meaning, Tried};
use crate::mutate::simulator::samples;

/// For each entity of an intent.
const SAMPLE_LIMIT: usize = 200;
const PROBE_LIMIT: usize = 10_000;

pub struct Probe {
    pub text: String,
    /// Whole, as in `faq/hours`.
    pub intent: String,
    /// The words that were put in, if any were.
    pub sample: Option<String>,
    /// Whether the author marked no entity in it.
    pub is_plain: bool,
    /// The original's reading.
    pub meaning: Meaning,
}

/// Not yet read by the original.
pub fn wordings(bot: &Bot, intent: &Intent) -> Vec<Probe> {
    let probe = |text: String, sample, is_plain| Probe {
        text: text.trim().to_owned(),
        intent: intent.name.clone(),
        sample,
        is_plain,
        meaning: Meaning::default(),
    };
    let mut probes: Vec<_> =
        intent.phrases.iter().map(|own| probe(own.text.clone(), None, own.mentions.is_empty())).collect();
    let mut done = BTreeSet::new();
    for phrase in &intent.phrases {
        for mention in phrase.mentions.iter().filter(|mention| done.insert(&mention.entity)) {
            let (before, after) = (&phrase.text[..mention.range.start], &phrase.text[mention.range.end..]);
            let samples = samples(bot, &mention.entity).into_iter().take(SAMPLE_LIMIT);
            probes.extend(samples.map(|words| probe(format!("{before}{words}{after}"), Some(words), false)));
        }
    }
    let mut seen = BTreeSet::new();
    probes.retain(|probe| {
        !probe.text.contains('\n') && !probe.text.starts_with('/') && seen.insert(probe.text.clone())
    });
    probes
}

/// Those that the original gives the author's intent.
pub fn make(bot: &Bot, host: &mut dyn Host) -> Tried<Vec<Probe>> {
    let mut probes: Vec<_> = bot.intents.iter().flat_map(|intent| wordings(bot, intent)).collect();
    probes.sort_by_key(|probe| probe.sample.is_some());
    probes.truncate(PROBE_LIMIT);
    for batch in probes.chunks_mut(500) {
        let meanings = host.parse(&batch.iter().map(|probe| probe.text.clone()).collect::<Vec<_>>())?;
        batch.iter_mut().zip(meanings).for_each(|(probe, meaning)| probe.meaning = meaning);
    }
    probes.retain(|probe| match &probe.meaning.sub_intent {
        Some(whole) => probe.intent == *whole,
        None => probe.intent.split('/').next() == Some(&probe.meaning.intent),
    });
    Ok(probes)
}

/// The plain phrase of which the original is surest, and of those the shortest.
pub fn usual<'a>(probes: &'a [Probe], intent: &str) -> Option<&'a Probe> {
    let own = probes.iter().filter(|probe| {
        let is_its = probe.meaning.intent == intent || probe.meaning.whole_intent() == intent;
        is_its && probe.is_plain && probe.meaning.mentions.is_empty()
    });
    own.min_by_key(|probe| (-(probe.meaning.confidence * 10.0) as i64, probe.text.len()))
}
