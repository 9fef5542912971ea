//! Splitting a run into parts, and seeing that none is missing afterwards. Knows nothing of what is split.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::system::text::decode;

/// One of several parts of a run, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub number: u16,
    pub count: u16,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(number, count): (&str, &str)| {
            Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
        };
        let shard = text.split_once('/').and_then(parse);
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or("write I/N with I from 1 to N, such as 2/4")
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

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

/// It grows with the project, so it has no limit on its size. A shell may have saved it as UTF-16.
pub fn read_shard(path: &Path) -> Result<String> {
    std::fs::read(path).map(decode).with_context(|| format!("cannot read {}", path.display()))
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
