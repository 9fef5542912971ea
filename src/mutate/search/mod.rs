//! Looks for a conversation that tells a survivor from the original, and writes it as a test.
//!
//! The conversations are made of the author's own phrases, entities and flows, and only those that the
//! original handles as the author wrote them are kept. So a test never enshrines a mistake of the model.

mod new_test;
mod probes;
mod stories;
mod talks;

use std::collections::BTreeSet;

use super::bot::{Act, Bot};
use super::hosts::{Host, Tried};
use super::mutant::{Mutant, Reach};
use super::tree::Tree;
pub use new_test::NewTest;
use probes::Probe;
use talks::Talks;

/// How many tests are kept for a survivor, in case the first fail on the original.
const CANDIDATES: usize = 3;
/// The most that are tried on one survivor; those that its patch touches come first.
const TEXT_LIMIT: usize = 500;
const STORY_LIMIT: usize = 40;

/// How the original behaves.
pub struct Catalog {
    probes: Vec<Probe>,
    /// Shortest first.
    stories: Vec<Story>,
    talks: Talks,
}

struct Story {
    /// As the flows have it.
    outline: Vec<Act>,
    /// With words for the user.
    acts: Vec<Act>,
}

impl Catalog {
    /// The host has the original open. Without `has_stories`, every test is a convo.
    pub fn make(bot: &Bot, has_stories: bool, host: &mut dyn Host) -> Tried<Self> {
        let probes = if bot.rasa().is_some() { probes::make(bot, host)? } else { Vec::new() };
        let outlines = stories::outlines(bot);
        let talks = Talks::record(bot, &outlines, &probes, host)?;
        let outlines = outlines.into_iter().chain(stories::answers(bot)).filter(|_| has_stories);
        let stories: Vec<_> =
            outlines.map(|outline| Story { acts: stories::voiced(&outline, &probes), outline }).collect();
        let passed = stories::passed(stories.iter().map(|story| &story.acts[..]), host)?;
        let stories =
            stories.into_iter().zip(passed).filter_map(|(story, passed)| passed.then_some(story)).collect();
        Ok(Self { probes, stories, talks })
    }

    /// The host has the mutant open. Each test that is found has failed there.
    pub fn search(&self, mutant: &Mutant, tree: &Tree, host: &mut dyn Host) -> Tried<Vec<NewTest>> {
        let Ok(Some(bot)) = Bot::read(tree) else { return Ok(Vec::new()) };
        let samples =
            bot.entities.iter().flat_map(|entity| super::simulator::samples(&bot, &entity.name)).collect();
        let mut found = Vec::new();
        if mutant.reach != Reach::Understanding {
            found = failing(self.by_story(&bot, host)?, host)?;
        }
        if found.is_empty() && mutant.reach != Reach::Conversation {
            found = failing(self.by_text(&bot, &samples, host)?, host)?;
        }
        // Where there are no probes, the talks have every phrase.
        if found.is_empty() && (mutant.reach != Reach::Understanding || self.probes.is_empty()) {
            found = self.talks.search(&samples, host)?;
        }
        Ok(found)
    }

    fn by_story(&self, mutated: &Bot, host: &mut dyn Host) -> Tried<Vec<NewTest>> {
        let left: BTreeSet<_> =
            stories::outlines(mutated).into_iter().chain(stories::answers(mutated)).collect();
        let mut tried: Vec<_> = self.stories.iter().collect();
        tried.sort_by_key(|story| left.contains(&story.outline));
        tried.truncate(STORY_LIMIT);
        let passed = stories::passed(tried.iter().map(|story| &story.acts[..]), host)?;
        Ok(tried
            .iter()
            .zip(passed)
            .filter(|(_, passed)| !passed)
            .map(|(story, _)| stories::test(&story.acts, None))
            .collect())
    }

    fn by_text(&self, mutated: &Bot, samples: &BTreeSet<String>, host: &mut dyn Host) -> Tried<Vec<NewTest>> {
        if self.probes.is_empty() {
            return Ok(Vec::new());
        }
        let left: BTreeSet<_> =
            mutated.phrases().map(|(intent, phrase)| (&intent.name, &phrase.text)).collect();
        let mut tried: Vec<_> = self.probes.iter().collect();
        let is_kept = |probe: &Probe| match &probe.sample {
            Some(words) => samples.contains(words),
            None => left.contains(&(&probe.intent, &probe.text)),
        };
        // The surer the original is, the less a test depends on the luck of training.
        tried.sort_by_cached_key(|probe| (is_kept(probe), -(probe.meaning.confidence * 1e3) as i64));
        tried.truncate(TEXT_LIMIT);
        let meanings = host.parse(&tried.iter().map(|probe| probe.text.clone()).collect::<Vec<_>>())?;
        let differing = tried.into_iter().zip(meanings).filter(|(probe, own)| {
            (&own.intent, &own.mentions) != (&probe.meaning.intent, &probe.meaning.mentions)
        });
        let mut tests = Vec::new();
        for (probe, mutated) in differing.take(CANDIDATES) {
            let story = self.stories.iter().find_map(|story| stories::ending_with(&story.acts, probe));
            tests.extend(story.map(|acts| stories::test(&acts, Some(&probe.text))));
            tests.push(talks::understanding(probe, &mutated));
        }
        tests.sort_by_key(|test| !test.file.ends_with(".yml"));
        Ok(tests)
    }
}

/// The first few that fail on the open bot, and the last, which may be of another kind.
fn failing(candidates: Vec<NewTest>, host: &mut dyn Host) -> Tried<Vec<NewTest>> {
    let (mut found, last) = (Vec::new(), candidates.len().saturating_sub(1));
    for (index, test) in candidates.into_iter().enumerate() {
        if (found.len() < CANDIDATES || index == last) && !test.passes(host)? {
            found.push(test);
        }
    }
    Ok(found)
}
