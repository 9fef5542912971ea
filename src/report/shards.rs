//! Splitting a run by class, saving each part's results, and putting them together again.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::results::Results;
use super::scope::Shard;
use crate::system::files::write_atomically;

const SCHEMA: u32 = 1;
const PROGRAM: &str = env!("CARGO_PKG_VERSION");

/// This shard's items, when each in turn, heaviest first, goes to the lightest shard.
pub fn share<T: Ord>(weights: BTreeMap<T, usize>, shard: Shard) -> BTreeSet<T> {
    let mut items: Vec<_> = weights.into_iter().collect();
    items.sort_by_key(|(_, weight)| Reverse(*weight));
    let mut loads: BTreeSet<_> = (1..=shard.count).map(|number| (0, number)).collect();
    let own = items.into_iter().filter_map(|(item, weight)| {
        let (load, number) = loads.pop_first()?;
        loads.insert((load + weight, number));
        (number == shard.number).then_some(item)
    });
    own.collect()
}

#[derive(Deserialize, Serialize)]
struct Saved<R> {
    schema: u32,
    record: Kind,
    docoracle: String,
    /// A digest of the sources, the oracles and the settings: the same for all the shards of one run.
    run: String,
    results: R,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Results,
}

pub fn save(path: &Path, run: String, results: &Results) -> Result<()> {
    let saved = Saved { schema: SCHEMA, record: Kind::Results, docoracle: PROGRAM.into(), run, results };
    write_atomically(path, (serde_json::to_string(&saved)? + "\n").as_bytes())
}

fn load(path: &Path) -> Result<Saved<Results>> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let foreign = || format!("{} is not a whole file from `docoracle check --save`", path.display());
    let Saved { schema, docoracle, .. } =
        serde_json::from_str::<Saved<serde::de::IgnoredAny>>(&text).with_context(foreign)?;
    ensure!(
        schema == SCHEMA && docoracle == PROGRAM,
        "{} was saved by docoracle {docoracle} in format {schema}, and this is {PROGRAM} with format {SCHEMA}; \
         merge with the docoracle that checked",
        path.display()
    );
    serde_json::from_str(&text).with_context(foreign)
}

/// Whether these files, each with its run's digest, hold every shard of one run exactly once.
pub fn ensure_whole<'a>(shards: impl IntoIterator<Item = (&'a PathBuf, &'a String, Shard)>) -> Result<()> {
    let mut shards = shards.into_iter();
    let (first, run, Shard { number, count }) = shards.next().context("name the files to merge")?;
    let mut seen = BTreeMap::from([(number, first)]);
    for (path, other_run, shard) in shards {
        let both = |other: &Path| format!("{} and {}", other.display(), path.display());
        ensure!(
            shard.count == count,
            "{} split the run into {count} and {} shards; give every shard the same N",
            both(first),
            shard.count
        );
        ensure!(
            other_run == run,
            "{} are not of one run; check every shard on the same sources, with the same models and settings",
            both(first)
        );
        if let Some(earlier) = seen.insert(shard.number, path) {
            bail!("{} are both shard {shard}; name each shard once", both(earlier));
        }
    }
    let missing = (1..=count).filter(|number| !seen.contains_key(number));
    let missing: Vec<_> = missing.map(|number| Shard { number, count }.to_string()).collect();
    ensure!(
        missing.is_empty(),
        "cannot merge without shard {}; name the file of every shard",
        missing.join(", ")
    );
    Ok(())
}

/// The results of the run whose shards are in these files, each exactly once.
pub fn merge(paths: &[PathBuf]) -> Result<Results> {
    let shards = paths.iter().map(|path| load(path)).collect::<Result<Vec<_>>>()?;
    ensure_whole(paths.iter().zip(&shards).map(|(path, own)| (path, &own.run, own.results.scope.shard)))?;
    let mut shards = shards.into_iter().map(|saved| saved.results);
    let mut merged = shards.next().context("name the files to merge")?;
    for results in shards {
        merged.is_complete &= results.is_complete;
        merged.searched += results.searched;
        merged.classes.extend(results.classes);
        merged.scope.troubled.extend(results.scope.troubled);
    }
    merged.classes.sort_by(|one, other| one.path.cmp(&other.path));
    merged.scope.shard = Shard::WHOLE;
    Ok(merged)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_in_one_shard_and_the_loads_are_even() {
        let weights: BTreeMap<_, _> = (0..40).map(|item| (item, item * item % 17)).collect();
        for count in [1, 2, 7, 50] {
            let shares: Vec<_> =
                (1..=count).map(|number| share(weights.clone(), Shard { number, count })).collect();
            let mut all: Vec<_> = shares.iter().flatten().collect();
            all.sort();
            assert!(all.into_iter().eq(weights.keys()));
            let loads = || shares.iter().map(|share| share.iter().map(|item| weights[item]).sum::<usize>());
            assert!(loads().max().unwrap() - loads().min().unwrap() <= 16);
        }
    }
}
