//! What became of the mutants, as text, JSON Lines and a page; and putting shards together again.
//! Knows no operator and no platform.

mod html;
mod records;
mod text;

use serde::{Deserialize, Serialize};

use crate::mutate::{Fate, NewTest, Standing, Status, Tested, Unread};
use crate::system::shards::Shard;

pub struct Report {
    pub run: Run,
    /// The names and effects of those that were asked for.
    pub operators: Vec<(String, String)>,
    /// On the original.
    pub tests: Vec<(Tested, Standing)>,
    pub mutants: Vec<Entry>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Run {
    pub subject: String,
    /// What ran the tests; nothing did for a list.
    pub runner: Option<String>,
    pub simulated: bool,
    /// The embedding model, `spelling`, or nothing if no phrases were compared.
    pub similarity: Option<String>,
    pub shard: Shard,
    /// The same for all the shards of one run.
    pub digest: String,
    /// What the score leaves out.
    #[serde(default)]
    pub unread: Vec<Unread>,
}

#[derive(Deserialize, Serialize)]
pub struct Entry {
    pub id: String,
    pub operator: String,
    /// Among the mutants of all shards, from 1.
    pub number: usize,
    pub description: String,
    pub file: String,
    pub line: usize,
    #[serde(flatten)]
    pub fate: Option<FateRecord>,
    pub diff: String,
}

#[derive(Deserialize, Serialize)]
pub struct FateRecord {
    pub status: Status,
    pub simulated: bool,
    pub killed_by: Vec<Tested>,
    pub reason: Option<String>,
    pub probably_equivalent: bool,
    pub confidence_fall: Option<f64>,
    pub new_test: Option<NewTest>,
}

impl FateRecord {
    pub fn new(fate: Fate, simulated: bool) -> Self {
        let Fate { status, killed_by, reason, probably_equivalent, confidence_fall, new_tests } = fate;
        Self {
            status,
            simulated,
            killed_by,
            reason,
            probably_equivalent,
            confidence_fall,
            new_test: new_tests.into_iter().next(),
        }
    }

    fn word(&self) -> &'static str {
        match self.status {
            Status::Survived if self.probably_equivalent => "probably equivalent",
            Status::Survived => "survived",
            Status::Killed => "killed",
            Status::Invalid => "invalid",
            Status::TimedOut => "timed out",
            Status::Flaky => "flaky",
            Status::Untested => "untested",
        }
    }
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    pub mutants: usize,
    pub valid: usize,
    pub killed: usize,
    /// With those that are probably equivalent.
    pub survived: usize,
    pub invalid: usize,
    pub timed_out: usize,
    pub flaky: usize,
    pub untested: usize,
    pub probably_equivalent: usize,
    pub survivors_with_new_test: usize,
    /// The killed, over all valid mutants.
    pub score: Option<f64>,
    pub score_without_equivalents: Option<f64>,
}

impl Report {
    /// Of one operator, or of all.
    pub fn tally(&self, operator: Option<&str>) -> Tally {
        let own = || self.mutants.iter().filter(|entry| operator.is_none_or(|name| entry.operator == name));
        let count = |holds: &dyn Fn(&FateRecord) -> bool| {
            own().filter_map(|entry| entry.fate.as_ref()).filter(|fate| holds(fate)).count()
        };
        let with = |status| count(&|fate| fate.status == status);
        let (valid, killed) = (count(&|fate| fate.status != Status::Invalid), with(Status::Killed));
        let probably_equivalent = count(&|fate| fate.probably_equivalent);
        let share = |whole: usize| (whole > 0).then(|| killed as f64 / whole as f64);
        Tally {
            mutants: own().count(),
            valid,
            killed,
            survived: with(Status::Survived),
            invalid: with(Status::Invalid),
            timed_out: with(Status::TimedOut),
            flaky: with(Status::Flaky),
            untested: with(Status::Untested),
            probably_equivalent,
            survivors_with_new_test: count(&|fate| fate.new_test.is_some()),
            score: share(valid),
            score_without_equivalents: share(valid - probably_equivalent),
        }
    }

    /// Those that made a mutant.
    fn by_operator(&self) -> Vec<(&str, &str, Tally)> {
        let all = self.operators.iter().map(|(name, about)| (&**name, &**about, self.tally(Some(name))));
        all.filter(|(.., tally)| tally.mutants > 0).collect()
    }

    /// Each once.
    pub fn new_tests(&self) -> Vec<&NewTest> {
        let mut tests: Vec<_> =
            self.mutants.iter().filter_map(|entry| entry.fate.as_ref()?.new_test.as_ref()).collect();
        tests.sort_by_key(|test| &test.file);
        tests.dedup_by_key(|test| &test.file);
        tests
    }

    fn tests_that(&self, standing: Standing) -> usize {
        self.tests.iter().filter(|(_, own)| *own == standing).count()
    }
}

/// Rounded down, so that 100% means all.
pub fn percent(share: Option<f64>) -> String {
    share.map_or("-".to_owned(), |share| format!("{:.1}%", (share * 1000.0 + 1e-9).floor() / 10.0))
}

fn test_name(test: &Tested) -> String {
    if test.file.is_empty() { test.name.clone() } else { format!("{}: {}", test.file, test.name) }
}

/// Why each test that can kill nothing cannot.
pub fn left_out(tests: &[(Tested, Standing)]) -> Vec<String> {
    let why = |(test, standing): &(Tested, Standing)| {
        let verb = match standing {
            Standing::Passed => return None,
            Standing::Failed => "fails",
            Standing::Flaky => "wavers",
        };
        Some(format!("{} {verb} on the original: {}", test_name(test), test.failure.as_deref().unwrap_or("")))
    };
    tests.iter().filter_map(why).collect()
}
