//! The run that another is compared with, and the baseline file that keeps one. `docs/nlp/gates.md` has the format.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::nlp::share::{Share, Tally};
use crate::nlp::{Report, Role};
use crate::system::files::write_atomically;
use crate::system::records::{SCHEMA, record_line};
use crate::system::{data, text};

const VERSION: u32 = 1;
const HEADER: &str = "nlp-baseline";
const RELATION: &str = "known-rate";

pub struct Reference {
    /// As in "worse than *the baseline*".
    pub name: String,
    pub header: Header,
    /// Those that had a test.
    relations: BTreeMap<String, Counts>,
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    version: u32,
    command: String,
    pub model: String,
    pub seed: u64,
}

struct Counts {
    tests: u64,
    violations: u64,
    shares: Vec<Share>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    relation: String,
    tests: u64,
    violations: u64,
    /// Each input's id, tests and violations.
    inputs: Vec<(String, u64, u64)>,
}

#[derive(Deserialize)]
struct Kind {
    schema: u32,
    record: String,
    version: Option<u32>,
}

impl Reference {
    pub fn of(report: &Report, name: String) -> Self {
        let tested = report.relations.iter().filter(|own| own.tests > 0 && own.role != Role::Measure);
        let relations = tested.map(|own| {
            (
                own.name.clone(),
                Counts { tests: own.tests, violations: own.violations, shares: own.shares.clone() },
            )
        });
        let (command, model) = (report.command.into(), report.model.clone());
        Self {
            name,
            header: Header { version: VERSION, command, model, seed: report.seed },
            relations: relations.collect(),
        }
    }

    pub fn tally(&self, relation: &str) -> Option<Tally<'_>> {
        let Counts { tests, violations, shares } = self.relations.get(relation)?;
        Some(Tally { tests: *tests, violations: *violations, shares })
    }

    pub fn relations(&self) -> impl Iterator<Item = &str> {
        self.relations.keys().map(String::as_str)
    }

    /// It must be that of this `command`.
    pub fn load(path: &Path, command: &str) -> Result<Self> {
        let read = || {
            ensure!(path.exists(), "there is no such file; --update-baseline writes it");
            let baseline = Self::parse(&text::decode(data::read_bytes(path)?))?;
            let other = &baseline.header.command;
            ensure!(other == command, "it is that of `nlp {other}`; give each command a file of its own");
            Ok(baseline)
        };
        read().with_context(|| format!("cannot read the baseline {}", path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        let (mut header, mut relations) = (None, BTreeMap::new());
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            let damaged = || {
                format!(
                    "line {number} is not a record of an `nlp` baseline; restore the file, or delete it and pass --update-baseline"
                )
            };
            let kind: Kind = serde_json::from_str(line).ok().with_context(damaged)?;
            let version = kind.version.unwrap_or(VERSION);
            ensure!(
                kind.schema == SCHEMA && version == VERSION,
                "it is of a later version than {VERSION}; upgrade docoracle"
            );
            match kind.record.as_str() {
                HEADER => header = Some(serde_json::from_str(line).ok().with_context(damaged)?),
                RELATION => relations
                    .extend([serde_json::from_str(line).ok().and_then(counts).with_context(damaged)?]),
                _ => bail!(damaged()),
            }
        }
        let header = header.filter(|_| !relations.is_empty());
        let header =
            header.context("it lacks its header or its rates; delete it and pass --update-baseline")?;
        Ok(Self { name: "the baseline".into(), header, relations })
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let mut lines = vec![record_line(HEADER, &self.header)];
        for (name, Counts { tests, violations, shares }) in &self.relations {
            let inputs =
                shares.iter().map(|own| (format!("{:012x}", own.id), own.tests, own.violations)).collect();
            lines.push(record_line(
                RELATION,
                Stored { relation: name.clone(), tests: *tests, violations: *violations, inputs },
            ));
        }
        write_atomically(path, (lines.join("\n") + "\n").as_bytes())
    }
}

/// None if the figures cannot be those of a run.
fn counts(Stored { relation, tests, violations, inputs }: Stored) -> Option<(String, Counts)> {
    let is_sound = |tests: u64, violations: u64| tests > 0 && violations <= tests;
    let share = |(id, tests, violations): (String, u64, u64)| {
        Some(Share { id: u64::from_str_radix(&id, 16).ok()?, tests, violations })
            .filter(|_| is_sound(tests, violations))
    };
    let mut shares: Vec<_> = inputs.into_iter().map(share).collect::<Option<_>>()?;
    shares.sort_by_key(|share| share.id);
    (is_sound(tests, violations) && !shares.is_empty())
        .then_some((relation, Counts { tests, violations, shares }))
}
