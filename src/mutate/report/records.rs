//! The report as JSON Lines, which is also how a shard is saved.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::{Entry, Report, Run, Tally};
use crate::mutate::{Standing, Tested};
use crate::system::records::{SCHEMA, write_record};
use crate::system::shards::{Shard, ensure_whole, read_shard};

#[derive(Deserialize, Serialize)]
struct Test {
    #[serde(flatten)]
    tested: Tested,
    status: Standing,
}

#[derive(Serialize)]
struct Operator<'a> {
    name: &'a str,
    about: &'a str,
    #[serde(flatten)]
    tally: Tally,
}

impl Report {
    pub fn write_records(&self, out: &mut impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Summary<'a, T> {
            #[serde(flatten)]
            run: &'a Run,
            #[serde(flatten)]
            counts: T,
            #[serde(flatten)]
            more: Json,
        }
        for (tested, status) in &self.tests {
            write_record(out, "test", Test { tested: tested.clone(), status: *status })?;
        }
        self.mutants.iter().try_for_each(|entry| write_record(out, "mutant", entry))?;
        if self.run.runner.is_none() {
            let counts: Json =
                self.by_operator().iter().map(|(name, _, tally)| (*name, tally.mutants)).collect();
            let counts = json!({"mutants": self.mutants.len(), "operators": counts});
            return write_record(out, "summary", Summary { run: &self.run, counts, more: json!({}) });
        }
        for (name, about) in &self.operators {
            write_record(out, "operator", Operator { name, about, tally: self.tally(Some(name)) })?;
        }
        let more = json!({
            "tests": self.tests.len(),
            "tests_passed": self.tests_that(Standing::Passed),
            "partial": !self.run.unread.is_empty(),
            "new_tests": self.new_tests().len(),
        });
        write_record(out, "summary", Summary { run: &self.run, counts: self.tally(None), more })
    }

    fn load(path: &Path) -> Result<Report> {
        let text = read_shard(path)?;
        let read = || -> Result<Report> {
            let (mut run, mut operators, mut tests, mut mutants) = (None, Vec::new(), Vec::new(), Vec::new());
            for line in text.lines().filter(|line| !line.trim().is_empty()) {
                let record: Json = serde_json::from_str(line)?;
                ensure!(
                    record["schema"] == SCHEMA && run.is_none(),
                    "a record is of another format or another run"
                );
                let text = |key: &str| record[key].as_str().unwrap_or("").to_owned();
                match &*text("record") {
                    "test" => tests.push(Test::deserialize(&record).map(|test| (test.tested, test.status))?),
                    "mutant" => mutants.push(Entry::deserialize(&record)?),
                    "operator" => operators.push((text("name"), text("about"))),
                    _ => {
                        ensure!(record["mutants"] == mutants.len(), "its summary counts other mutants");
                        run = Some(Run::deserialize(&record)?);
                    }
                }
            }
            ensure!(mutants.iter().all(|entry| entry.fate.is_some()), "its mutants were not run");
            Ok(Report { run: run.context("it has no summary")?, operators, tests, mutants })
        };
        read().with_context(|| {
            format!("{} is not the whole output of `docoracle mutate --format jsonl`", path.display())
        })
    }

    /// Of the run whose shards are in these files, each exactly once.
    pub fn merge(paths: &[PathBuf]) -> Result<Report> {
        let shards = paths.iter().map(|path| Report::load(path)).collect::<Result<Vec<_>>>()?;
        ensure_whole(paths.iter().zip(&shards).map(|(path, own)| (path, &own.run.digest, own.run.shard)))?;
        let merged = shards.into_iter().reduce(|mut merged, shard| {
            merged.mutants.extend(shard.mutants);
            merged
        });
        let mut merged = merged.context("name the files to merge")?;
        merged.mutants.sort_by_key(|entry| entry.number);
        merged.run.shard = Shard::WHOLE;
        Ok(merged)
    }
}
