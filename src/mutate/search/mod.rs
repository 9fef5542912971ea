//! Looks for a conversation that tells a survivor from the original, and writes it as a test.
//!
//! The conversations are made of the author's own phrases, entities and flows, and only those that the
//! original handles as the author wrote them are kept. So a test never enshrines a mistake of the model.

mod blind;
mod convos;
mod evidence;
mod new_test;
mod probes;
mod stories;
mod talks;

use std::collections::BTreeSet;

use super::bot::{Act, Bot};
use super::hosts::{Host, Meaning, Tried, Trouble};
use super::mutant::{Mutant, Reach};
use super::tree::Tree;
use blind::Sight;
use evidence::Evidence;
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
    /// The outlines of the stories that fail on it.
    unusable: Vec<Vec<Act>>,
    /// Whether it has more outlines than were taken.
    is_cut_short: bool,
    talks: Talks,
}

pub struct Finding {
    /// Each has failed on the survivor.
    pub tests: Vec<NewTest>,
    /// Why it is not taken for equivalent, should none of them pass on the original.
    pub doubt: Option<String>,
    pub confidence_fall: Option<f64>,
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
        let is_cut_short = outlines.len() == stories::OUTLINE_LIMIT;
        let talks = Talks::record(bot, &outlines, &probes, host)?;
        let outlines = outlines.into_iter().chain(stories::answers(bot)).filter(|_| has_stories);
        let stories: Vec<_> =
            outlines.map(|outline| Story { acts: stories::voiced(&outline, &probes), outline }).collect();
        let passed = stories::passed(stories.iter().map(|story| &story.acts[..]), host)?;
        let (stories, unusable): (Vec<_>, Vec<_>) =
            stories.into_iter().zip(passed).partition(|(_, passed)| *passed);
        Ok(Self {
            probes,
            stories: stories.into_iter().map(|(story, _)| story).collect(),
            unusable: unusable.into_iter().map(|(story, _)| story.outline).collect(),
            is_cut_short,
            talks,
        })
    }

    /// The host has the mutant open.
    pub fn search(
        &self,
        original: &Bot,
        mutant: &Mutant,
        tree: &Tree,
        host: &mut dyn Host,
    ) -> Tried<Finding> {
        let bot =
            Bot::read(tree).ok().flatten().ok_or(Trouble::Invalid("it is no longer a bot".to_owned()))?;
        let samples =
            bot.entities.iter().flat_map(|entity| super::simulator::samples(&bot, &entity.name)).collect();
        let (mut seen, mut is_story_lost) = (Evidence::default(), false);
        if mutant.reach != Reach::Understanding {
            let left: BTreeSet<_> =
                stories::outlines(&bot).into_iter().chain(stories::answers(&bot)).collect();
            seen.tests = failing(self.by_story(&left, host)?, host)?;
            is_story_lost = self.is_cut_short || self.unusable.iter().any(|outline| !left.contains(outline));
        }
        if seen.tests.is_empty() && mutant.reach != Reach::Conversation && !self.probes.is_empty() {
            self.by_text(&bot, &samples, host, &mut seen)?;
        }
        // Where there are no probes, the talks have every phrase.
        if seen.tests.is_empty() && (mutant.reach != Reach::Understanding || self.probes.is_empty()) {
            self.talks.search(&samples, host, &mut seen)?;
        }
        // A test of a threshold is the most brittle, so it comes last.
        let fall = seen.fall.filter(|_| seen.tests.is_empty() && mutant.reach != Reach::Conversation);
        let notable = fall.as_ref().filter(|fall| fall.is_notable());
        seen.tests.extend(failing(notable.iter().map(|fall| fall.test.clone()).collect(), host)?);

        let sight = Sight {
            original,
            probes: &self.probes,
            talks: &self.talks,
            has_stories: !self.stories.is_empty(),
        };
        let doubt = (seen
            .difference
            .map(|text| format!("it understands or answers \"{text}\" otherwise, but no test shows it")))
        .or_else(|| notable.map(|fall| format!("it is less sure of \"{}\"", fall.text)))
        .or_else(|| sight.blind_spot(&bot))
        .or_else(|| {
            is_story_lost
                .then(|| "it may change a story that was not tried, or that fails on the original".to_owned())
        });
        Ok(Finding { tests: seen.tests, doubt, confidence_fall: fall.map(|fall| fall.amount) })
    }

    /// `left` are the mutant's outlines.
    fn by_story(&self, left: &BTreeSet<Vec<Act>>, host: &mut dyn Host) -> Tried<Vec<NewTest>> {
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

    fn by_text(
        &self,
        mutated: &Bot,
        samples: &BTreeSet<String>,
        host: &mut dyn Host,
        seen: &mut Evidence,
    ) -> Tried<()> {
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
        let (alike, differing): (Vec<_>, Vec<(_, Meaning)>) =
            tried.into_iter().zip(meanings).partition(|(probe, own)| probe.meaning.is_like(own));
        for (probe, own) in &alike {
            seen.weigh(&probe.text, &probe.meaning, own, || convos::understanding(probe, own));
        }
        let mut tests = Vec::new();
        for (probe, mutated) in differing.iter().take(CANDIDATES) {
            let story = self.stories.iter().find_map(|story| stories::ending_with(&story.acts, probe));
            tests.extend(story.map(|acts| stories::test(&acts, Some(&probe.text))));
            tests.push(convos::understanding(probe, mutated));
        }
        tests.sort_by_key(|test| !test.file.ends_with(".yml"));
        seen.tests = failing(tests, host)?;
        let texts: Vec<_> = differing.iter().map(|(probe, _)| &probe.text).collect();
        seen.difference = texts.first().map(|text| text.to_string());
        // A role shows only in what the bot goes on to say, and so does a sub-intent outside a story.
        if seen.tests.is_empty() {
            self.talks.search_with(&texts, host, seen)?;
        }
        Ok(())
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
