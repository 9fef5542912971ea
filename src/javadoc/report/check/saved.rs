//! The results of a shard as a file, and putting a run together from such files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::results::Results;
use crate::system::files::write_atomically;
use crate::system::records::SCHEMA;
use crate::system::shards::{Shard, ensure_whole, read_shard};

const PROGRAM: &str = env!("CARGO_PKG_VERSION");

#[derive(Deserialize, Serialize)]
struct Saved<R> {
    schema: u32,
    record: Kind,
    /// The version that wrote it, for messages. Only `schema` decides whether it is read.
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
    let text = read_shard(path)?;
    let foreign = || format!("{} is not a whole file from `docoracle check --save`", path.display());
    let Saved { schema, docoracle, .. } =
        serde_json::from_str::<Saved<serde::de::IgnoredAny>>(&text).with_context(foreign)?;
    ensure!(
        schema == SCHEMA,
        "{} was saved by docoracle {docoracle} in format {schema}, and this is {PROGRAM} with format {SCHEMA}; \
         merge with the docoracle that checked",
        path.display()
    );
    serde_json::from_str(&text).with_context(foreign)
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
        merged.scope.gaps.merge(results.scope.gaps);
    }
    merged.classes.sort_by(|one, other| one.path.cmp(&other.path));
    merged.scope.shard = Shard::WHOLE;
    Ok(merged)
}
