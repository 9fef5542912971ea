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
        let mut candidates = self.with_status(Status::Untried);
        if candidates.is_empty() {
            return Ok(());
        }
        let proposed = candidates.iter().filter(|own| !self.guesses.contains(&own.id));
        let before = self.search(&[], &classes_of(proposed))?;
        while !candidates.is_empty() {
            let is_last = candidates.iter().all(|own| own.has_passed);
            let classes = classes_of(candidates.iter().filter(|own| is_last || !own.has_passed));
            let mut verdicts = self.search(&candidates, &classes)?;
            let (searched, rest): (Vec<_>, Vec<_>) =
                candidates.into_iter().partition(|own| classes.contains(&own.class));
            let (mut left, gone) = self.sift(searched, &mut verdicts.of_proposals);
            if is_last {
                self.conclude(&mut left, gone, &before, verdicts);
            }
            candidates = [rest, left].concat();
        }
        Ok(())
    }

    fn with_status(&self, status: Status) -> Vec<Candidate> {
        let names: BTreeSet<_> = self.classes.iter().map(|class| class.name.qualified()).collect();
        let entries = self.shelf.entries().filter(|own| own.2.status == status && names.contains(own.0));
        let candidates = entries.map(|(class, sentence, entry)| Candidate {
            id: entry.id.clone(),
            class: class.into(),
            member: format!("{class}#{}", sentence.member),
            is_typed: matches!(entry.reading, Reading::Oracle(_)),
            has_passed: false,
        });
        candidates.collect()
    }

    /// Settles those that cannot be held. Gives the others, and then those.
    fn sift(
        &mut self,
        searched: Vec<Candidate>,
        verdicts: &mut BTreeMap<String, Verdict>,
    ) -> (Vec<Candidate>, Vec<Candidate>) {
        let falls = |own: &&Candidate| {
            matches!(
                verdicts.get(&own.id),
                Some(Verdict::Broken(_) | Verdict::Doubtful(_) | Verdict::Precondition)
            )
        };
        // A mistaken guard may have kept calls from the member's other oracles, which get another trial.
        let disturbed: BTreeSet<_> =
            searched.iter().filter(|own| own.is_typed).filter(falls).map(|own| own.member.clone()).collect();
        let is_lost = |own: &&Candidate| match verdicts.get(&own.id) {
            Some(Verdict::Held | Verdict::Duplicate) => false,
            Some(Verdict::Idle(_)) => !own.has_passed,
            _ => true,
        };
        let troubled: BTreeSet<_> = searched.iter().filter(is_lost).map(|own| own.member.clone()).collect();
        let (mut left, mut gone) = (Vec::new(), Vec::new());
        for mut own in searched {
            let is_disturbed = own.is_typed && disturbed.contains(&own.member);
            let unread = || Verdict::Doubtful("its sentence is no longer read".into());
            match verdicts.remove(&own.id).unwrap_or_else(unread) {
                Verdict::Held | Verdict::Idle(_) if own.has_passed || is_disturbed => left.push(own),
                Verdict::Held => {
                    own.has_passed = true;
                    left.push(own);
                }
                // What it repeats may be what has just fallen.
                Verdict::Duplicate if troubled.contains(&own.member) => left.push(own),
                verdict => {
                    self.fail(&own, verdict);
                    gone.push(own);
                }
            }
        }
        (left, gone)
    }

    /// After `check`'s own search: holds those that are left of each class in which it changed nothing.
    fn conclude(
        &mut self,
        left: &mut Vec<Candidate>,
        mut gone: Vec<Candidate>,
        before: &Verdicts,
        mut now: Verdicts,
    ) {
        // A newcomer's guard may lead the search to what refutes an older proposal.
        for own in self.with_status(Status::Held) {
            let was_held = matches!(before.of_proposals.get(&own.id), Some(Verdict::Held));
            if let Some(verdict @ Verdict::Broken(_)) = now.of_proposals.remove(&own.id).filter(|_| was_held)
            {
                self.fail(&own, verdict);
                gone.push(own);
            }
        }
        let is_changed = |own: &&Candidate| {
            !self.guesses.contains(&own.id)
                && gone.iter().all(|other| other.member != own.member)
                && before.errors.get(&own.member) != now.errors.get(&own.member)
        };
        let changed: Vec<_> = left.iter().filter(is_changed).cloned().collect();
        // A typed oracle is the likelier cause, so the member's properties get another search without it.
        let is_blamed = |own: &&Candidate| {
            own.is_typed || changed.iter().all(|it| it.member != own.member || !it.is_typed)
        };
        for own in changed.iter().filter(is_blamed) {
            let why = "with it, `check` gives other errors for the rest of the comment".into();
            self.settle(own, Fate::Suggested, Some(why));
            left.retain(|other| other.id != own.id);
            gone.push(own.clone());
        }
        let unsettled = classes_of(gone.iter());
        for own in left.extract_if(.., |own| !unsettled.contains(&own.class)) {
            self.settle(&own, Fate::Held, None);
        }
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
            Verdict::Precondition => {
                let why = "a precondition keeps calls from every other check, so a person must agree to it";
                self.settle(candidate, Fate::Suggested, Some(why.into()));
            }
            Verdict::Blocked(why) => self.settle(candidate, Fate::Untried, Some(why)),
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
