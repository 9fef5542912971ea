//! Tries the untried proposals until each is held, suspected or vetoed.
//!
//! A proposal first meets a search of its own, which is longer than `check`'s, has another seed, and falsifies the
//! member. Those that pass then meet the very search that `check` will make, until that finds nothing more.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;

use super::report::{Fate, Row};
use super::verdict::{Verdict, Verdicts};
use crate::javadoc::analysis::Analysis;
use crate::javadoc::java::Class;
use crate::javadoc::jobs::search::{Goal, Options};
use crate::javadoc::oracle::{Contract, Rule};
use crate::javadoc::proposals::{Binder, Entry, Flaw, Reading, Shelf, Status};
use crate::javadoc::search::{Level, Levels, Outcome};
use crate::javadoc::settings::{MOST_ATTEMPTS, SearchSettings};

const EFFORT: u32 = 2;

/// Runs a search, and shows its progress.
pub type Searcher<'a> = &'a dyn for<'b> Fn(&'b Analysis, &Options, Goal) -> Result<Outcome<'b>>;

pub struct Trial<'a> {
    pub analysis: &'a mut Analysis,
    pub classes: &'a [Arc<Class>],
    /// The grammar's.
    pub contracts: &'a [Contract],
    pub shelf: &'a mut Shelf,
    pub options: &'a Options,
    pub search: Searcher<'a>,
    /// What has been settled.
    pub rows: &'a mut Vec<Row>,
    /// The ids of the encoders' guesses, which become suggestions or else are forgotten.
    pub guesses: &'a BTreeSet<String>,
}

/// An untried entry.
#[derive(Clone)]
struct Candidate {
    id: String,
    class: String,
    /// Its id.
    member: String,
    /// Such an oracle has a say in how the member's other oracles are judged.
    is_typed: bool,
    has_passed: bool,
}

impl Trial<'_> {
    pub fn run(mut self) -> Result<()> {
        let names: BTreeSet<_> = self.classes.iter().map(|class| class.name.qualified()).collect();
        let untried =
            self.shelf.entries().filter(|own| own.2.status == Status::Untried && names.contains(own.0));
        let candidates = untried.map(|(class, sentence, entry)| Candidate {
            id: entry.id.clone(),
            class: class.into(),
            member: format!("{class}#{}", sentence.member),
            is_typed: matches!(entry.reading, Reading::Oracle(_)),
            has_passed: false,
        });
        let mut candidates: Vec<_> = candidates.collect();
        let typed = candidates.iter().filter(|own| own.is_typed && !self.guesses.contains(&own.id));
        let before = self.search(&[], &classes_of(typed))?.errors;
        while !candidates.is_empty() {
            let is_last = candidates.iter().all(|own| own.has_passed);
            let classes = classes_of(candidates.iter().filter(|own| is_last || !own.has_passed));
            let mut verdicts = self.search(&candidates, &classes)?;
            let is_searched = |own: &Candidate| classes.contains(&own.class);
            let (searched, mut rest): (Vec<_>, Vec<_>) = candidates.into_iter().partition(is_searched);
            let (mut left, failed) = self.sift(searched, &mut verdicts.of_proposals);
            if is_last {
                let is_guess = |own: &Candidate| self.guesses.contains(&own.id);
                let disturbs = |own: &Candidate| {
                    own.is_typed
                        && !is_guess(own)
                        && failed.iter().all(|other| other.member != own.member)
                        && before.get(&own.member) != verdicts.errors.get(&own.member)
                };
                let disturbing: Vec<_> = left.extract_if(.., |own| disturbs(own)).collect();
                let unsettled = classes_of(failed.iter().chain(&disturbing));
                for own in disturbing {
                    let why = "with it, `check` gives other errors for the rest of the comment".into();
                    self.settle(&own, Fate::Suggested, Some(why));
                }
                for own in left.extract_if(.., |own| !unsettled.contains(&own.class)) {
                    self.settle(&own, Fate::Held, None);
                }
            }
            rest.append(&mut left);
            candidates = rest;
        }
        Ok(())
    }

    /// Settles those that have failed. Gives the others, and then those.
    fn sift(
        &mut self,
        searched: Vec<Candidate>,
        verdicts: &mut BTreeMap<String, Verdict>,
    ) -> (Vec<Candidate>, Vec<Candidate>) {
        let has_failed = |own: &Candidate| {
            matches!(verdicts.get(&own.id), Some(Verdict::Broken(_) | Verdict::Doubtful(_)))
        };
        // A mistaken guard may have kept calls from the member's other oracles, which get another trial.
        let disturbed = searched.iter().filter(|own| own.is_typed && has_failed(own));
        let disturbed: BTreeSet<_> = disturbed.map(|own| own.member.clone()).collect();
        let (mut left, mut failed) = (Vec::new(), Vec::new());
        for mut own in searched {
            let is_disturbed = own.is_typed && disturbed.contains(&own.member);
            let unread = || Verdict::Doubtful("its sentence is no longer read".into());
            match verdicts.remove(&own.id).unwrap_or_else(unread) {
                Verdict::Held | Verdict::Idle(_) if own.has_passed || is_disturbed => left.push(own),
                Verdict::Held => {
                    own.has_passed = true;
                    left.push(own);
                }
                verdict => {
                    self.fail(&own, verdict);
                    failed.push(own);
                }
            }
        }
        (left, failed)
    }

    /// With the candidates, those that have not passed being on trial.
    fn search(&mut self, candidates: &[Candidate], classes: &BTreeSet<String>) -> Result<Verdicts> {
        let trials: BTreeMap<_, _> = candidates.iter().map(|own| (&own.id, !own.has_passed)).collect();
        let choice =
            |entry: &Entry| trials.get(&entry.id).copied().or(entry.status.is_in_force().then_some(false));
        let mut contracts = self.contracts.to_vec();
        let translator = self.analysis.translator();
        let binder = Binder { translator: &translator, classes: self.classes, least: self.analysis.least };
        let flaws = binder.bind_chosen(&mut contracts, self.shelf, &choice);
        self.analysis.hold(contracts);

        let names = self.analysis.contracts.iter().map(|own| own.member.class.name.clone());
        let part: BTreeSet<_> = names.filter(|name| classes.contains(&name.qualified())).collect();
        let outcome = match part.is_empty() {
            true => Outcome::default(),
            false => (self.search)(
                self.analysis,
                &self.options(trials.values().any(|own| *own)),
                Goal::Findings(None, part),
            )?,
        };
        let mut verdicts = Verdicts::of(&outcome);
        for (id, flaw) in flaws {
            let verdict = match flaw {
                Flaw::Malformed(why) => Verdict::Malformed(why),
                Flaw::Duplicate => Verdict::Duplicate,
            };
            verdicts.of_proposals.insert(id, verdict);
        }
        Ok(verdicts)
    }

    /// The user's levels have no part in it: a rule that is off would let any reading pass.
    fn options(&self, is_trial: bool) -> Options {
        let own = &self.options.search;
        let search = match is_trial {
            true => SearchSettings {
                seed: own.seed.wrapping_add(1),
                attempts: own.attempts.saturating_mul(EFFORT).min(MOST_ATTEMPTS),
                ..own.clone()
            },
            false => own.clone(),
        };
        let levels = Levels { rules: [(Rule::BrokenLaw, Level::Off)].into(), ..Levels::default() };
        Options { search, levels, ..*self.options }
    }

    fn fail(&mut self, candidate: &Candidate, verdict: Verdict) {
        match verdict {
            Verdict::Broken(fault) => {
                self.settle_with(candidate, Fate::Suspected, |entry| entry.fault = Some(fault))
            }
            Verdict::Malformed(why) => self.settle(candidate, Fate::ToRepair, Some(why)),
            Verdict::Idle(why) | Verdict::Doubtful(why) => self.settle(candidate, Fate::Vetoed, Some(why)),
            Verdict::Duplicate | Verdict::Held => self.settle(candidate, Fate::Duplicate, None),
        }
    }

    fn settle(&mut self, candidate: &Candidate, fate: Fate, why: Option<String>) {
        self.settle_with(candidate, fate, |entry| entry.why = why);
    }

    fn settle_with(
        &mut self,
        Candidate { id, class, .. }: &Candidate,
        fate: Fate,
        fill: impl FnOnce(&mut Entry),
    ) {
        let mut sentences = self.shelf.edit(class).iter_mut();
        let found =
            sentences.find_map(|own| Some((own.entries.iter().position(|entry| entry.id == *id)?, own)));
        let Some((position, sentence)) = found else { return };
        let mut entry = sentence.entries.remove(position);
        fill(&mut entry);
        let fate = match fate {
            Fate::Held if self.guesses.contains(id) => Fate::Suggested,
            _ if self.guesses.contains(id) => return,
            Fate::ToRepair if sentence.repaired => Fate::Vetoed,
            other => other,
        };
        // A repair may repeat an answer that was not kept.
        self.rows.retain(|row| row.id != *id);
        self.rows.push(Row::new(class, sentence, &entry, fate));
        match fate.status() {
            Some(status) => sentence.entries.insert(position, Entry { status, ..entry }),
            None if fate == Fate::Vetoed => {
                sentence.whole = false;
                sentence.vetoed.extend(entry.why.filter(|why| !sentence.vetoed.contains(why)));
            }
            None => {}
        }
    }
}

fn classes_of<'a>(candidates: impl Iterator<Item = &'a Candidate>) -> BTreeSet<String> {
    candidates.map(|own| own.class.clone()).collect()
}
