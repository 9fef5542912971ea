//! `docoracle nlp compositionality`. DATA is the contexts or the word pairs, and this finds the other.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::common::Common;
use super::model::ModelArguments;
use crate::cli::Exit;
use crate::cli::config::Config;
use crate::nlp::Skips;
use crate::nlp::compositionality::{
    self, CONTEXT_COLUMNS, Monotonicity, PAIR_COLUMNS, are_contexts, contexts, word_pairs,
};
use crate::system::data::{self, Column, Options, Table};

/// One of the two tables.
struct Half {
    name: &'static str,
    flag: &'static str,
    /// What a file's name says of it, as NLI-XY's do.
    mark: &'static str,
    columns: &'static [Column<'static>],
    built_in: &'static str,
}

const CONTEXTS: Half = Half {
    name: "contexts",
    flag: "--contexts",
    mark: "contexts",
    columns: &CONTEXT_COLUMNS,
    built_in: include_str!("../../../grammars/contexts.tsv"),
};
const PAIRS: Half = Half {
    name: "word pairs",
    flag: "--pairs",
    mark: "insertions",
    columns: &PAIR_COLUMNS,
    built_in: include_str!("../../../grammars/word-pairs.tsv"),
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The word pairs, if DATA is contexts [default: the "insertions" file beside it, or built-in ones]
    #[arg(long, value_name = "FILE", alias = "insertions")]
    pairs: Option<PathBuf>,
    /// The contexts, if DATA is word pairs [default: the "contexts" file beside it, or built-in ones]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["pairs", "text"])]
    contexts: Option<PathBuf>,
    /// For the contexts that do not say
    #[arg(long, value_enum)]
    monotonicity: Option<Monotonicity>,
    /// The layer that the probe reads: 0 is the embeddings, and -1 the last
    #[arg(long, value_name = "N", default_value_t = -2, allow_negative_numbers = true)]
    layer: i32,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    model: ModelArguments,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let Arguments { common, model, .. } = arguments;
    let (effort, path) = (common.effort(config), common.data.data.as_deref());
    // A stream can be read only once, so it holds the contexts unless a flag does.
    let is_settled = arguments.pairs.is_some() || path.is_none_or(|path| !path.is_file());
    let first = arguments.contexts.is_none().then(|| common.read_all(CONTEXTS.columns));
    let (mut own, has_contexts) = match first {
        Some(first) if is_settled || first.as_ref().is_ok_and(are_contexts) => (first?, true),
        None => (common.read_all(PAIRS.columns)?, false),
        Some(first) => match common.read_all(PAIRS.columns) {
            Ok(pairs) => (pairs, false),
            Err(_) if first.is_ok() => (first?, true),
            Err(error) => return Err(error.context("DATA is neither contexts nor word pairs")),
        },
    };
    let (other, source) = match has_contexts {
        true => PAIRS.find(arguments.pairs.as_deref(), path, &CONTEXTS)?,
        false => CONTEXTS.find(arguments.contexts.as_deref(), path, &PAIRS)?,
    };
    let (mut own_skips, mut other_skips) = (Skips::default(), Skips::default());
    other.blank.iter().for_each(|&place| other_skips.add("it is empty", place));
    let (contexts, pairs) = match has_contexts {
        true => {
            (contexts(&own, arguments.monotonicity, &mut own_skips), word_pairs(&other, &mut other_skips))
        }
        false => {
            (contexts(&other, arguments.monotonicity, &mut other_skips), word_pairs(&own, &mut own_skips))
        }
    };
    if let Some((reason, places)) = (if has_contexts { &own_skips } else { &other_skips }).iter().next() {
        ensure!(!contexts.is_empty(), "no context can be used: {} is skipped, as {reason}", places[0]);
    }
    let (all, contexts) = (contexts.len(), effort.sample(contexts));
    own.notes.extend(other.notes.iter().map(|note| format!("in {source}, {note}")));
    own.notes.push(format!(
        "the inputs are problems, from {} of {all} contexts and {} word pairs; the {} come from {source}",
        contexts.len(),
        pairs.len() / 2,
        if has_contexts { PAIRS.name } else { CONTEXTS.name },
    ));

    let model = model.open(config)?;
    let mut report = compositionality::test(&model, &contexts, &pairs, arguments.layer, &effort)?;
    report.skipped.merge(&own_skips, "");
    report.skipped.merge(&other_skips, &format!(" (in {source})"));
    common.conclude("compositionality", &model, &own, report, &effort, config)
}

impl Half {
    /// The table, and words for where it is from. `data` holds the `other` half.
    fn find(&self, named: Option<&Path>, data: Option<&Path>, other: &Half) -> Result<(Table, String)> {
        let beside = data.and_then(|data| {
            let name = data.file_name()?.to_str().filter(|name| name.contains(other.mark))?;
            Some(data.with_file_name(name.replace(other.mark, self.mark))).filter(|path| path.is_file())
        });
        Ok(match named.or(beside.as_deref()) {
            Some(path) => (data::read(path, &Options::default(), self.columns)?, path.display().to_string()),
            None => (
                data::built_in(self.built_in, self.columns),
                format!("the built-in list, which {} replaces", self.flag),
            ),
        })
    }
}
