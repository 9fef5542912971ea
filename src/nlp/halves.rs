//! The two tables that compositionality needs. The data is the contexts or the word pairs, and this finds the
//! other. Knows no model.

use std::path::Path;

use anyhow::{Result, ensure};

use super::effort::Effort;
use super::problems::{
    CONTEXT_COLUMNS, Context, Monotonicity, PAIR_COLUMNS, WordPair, are_contexts, contexts, word_pairs,
};
use super::results::Skips;
use super::source::DataSource;
use crate::system::data::{self, Column, Options, Table};

/// What the user says of the two tables.
pub struct Tables<'a> {
    pub pairs: Option<&'a Path>,
    pub contexts: Option<&'a Path>,
    /// For the contexts that do not say.
    pub monotonicity: Option<Monotonicity>,
}

pub struct Halves {
    /// The data's own table, with the notes on both.
    pub table: Table,
    pub contexts: Vec<Context>,
    pub pairs: Vec<WordPair>,
    pub skipped: Skips,
}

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
    built_in: include_str!("../../grammars/contexts.tsv"),
};
const PAIRS: Half = Half {
    name: "word pairs",
    flag: "--pairs",
    mark: "insertions",
    columns: &PAIR_COLUMNS,
    built_in: include_str!("../../grammars/word-pairs.tsv"),
};

impl Tables<'_> {
    pub fn read(&self, data: &DataSource, effort: &Effort) -> Result<Halves> {
        let path = data.path();
        // A stream or a tried text holds the contexts, unless a flag does.
        let is_settled = self.pairs.is_some() || path.is_none_or(|path| !path.is_file());
        let first = self.contexts.is_none().then(|| data.read_all(CONTEXTS.columns));
        let (mut own, has_contexts) = match first {
            Some(first) if is_settled || first.as_ref().is_ok_and(are_contexts) => (first?, true),
            None => (data.read_all(PAIRS.columns)?, false),
            Some(first) => match data.read_all(PAIRS.columns) {
                Ok(pairs) => (pairs, false),
                Err(_) if first.is_ok() => (first?, true),
                Err(error) => return Err(error.context("DATA is neither contexts nor word pairs")),
            },
        };
        let (other, source) = match has_contexts {
            true => PAIRS.find(self.pairs, path, &CONTEXTS)?,
            false => CONTEXTS.find(self.contexts, path, &PAIRS)?,
        };
        let (mut own_skips, mut other_skips) = (Skips::default(), Skips::default());
        other.blank.iter().for_each(|&place| other_skips.add("it is empty", place));
        let (contexts, pairs) = match has_contexts {
            true => (contexts(&own, self.monotonicity, &mut own_skips), word_pairs(&other, &mut other_skips)),
            false => {
                (contexts(&other, self.monotonicity, &mut other_skips), word_pairs(&own, &mut own_skips))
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
        own_skips.merge(&other_skips, &format!(" (in {source})"));
        Ok(Halves { table: own, contexts, pairs, skipped: own_skips })
    }
}

impl Half {
    /// The table, and words for where it is from. `data` holds the `other` half.
    fn find(&self, named: Option<&Path>, data: Option<&Path>, other: &Half) -> Result<(Table, String)> {
        let beside = data.and_then(|data| {
            let name = data.file_name()?.to_str().filter(|name| name.contains(other.mark))?;
            Some(data.with_file_name(name.replace(other.mark, self.mark))).filter(|path| path.is_file())
        });
        Ok(match named.or(beside.as_deref()) {
            Some(path) => {
                (data::File::new(path, Options::default()).read(self.columns)?, path.display().to_string())
            }
            None => (
                data::built_in(self.built_in, self.columns),
                format!("the built-in list, which {} replaces", self.flag),
            ),
        })
    }
}
