//! Which changes a run makes: those that the user names, or else a command's own. Knows no text.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;

use super::change::Change;
use super::results::Role;
use crate::english::changes::Synonyms;
use crate::models::{self, Mode, Model};
use crate::system::reading::load_text;

pub struct Choice {
    pub built_in: Vec<BuiltIn>,
    pub own: Vec<Change>,
    /// In place of the built-in list.
    pub synonyms: Option<PathBuf>,
    /// It says whether a synonym fits its context.
    pub masked_model: String,
    pub models: models::Settings,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum BuiltIn {
    Typos,
    Case,
    Punctuation,
    Contractions,
    Synonyms,
    Prefixes,
    Suffixes,
}

impl Choice {
    /// The changes that were named, or else the defaults: these built-in ones, and then the others.
    pub fn changes(mut self, built_in: &[BuiltIn], others: Vec<Change>) -> Result<Vec<(Change, Role)>> {
        let (built_in, others, role) = match self.own.is_empty() && self.built_in.is_empty() {
            true => (built_in, others, Role::Default),
            false => (&self.built_in[..], std::mem::take(&mut self.own), Role::Asked),
        };
        let mut changes = Vec::new();
        for kind in BuiltIn::value_variants().iter().filter(|kind| built_in.contains(kind)) {
            let change = match kind {
                BuiltIn::Typos => Change::Typos,
                BuiltIn::Case => Change::Case,
                BuiltIn::Punctuation => Change::Punctuation,
                BuiltIn::Contractions => Change::Contractions,
                BuiltIn::Synonyms => self.synonyms()?,
                BuiltIn::Prefixes => Change::Prefixes,
                BuiltIn::Suffixes => Change::Suffixes,
            };
            let is_demanded = *kind == BuiltIn::Synonyms && self.models.mode == Mode::On;
            changes.push((change, if is_demanded { Role::Asked } else { role }));
        }
        Ok(changes.into_iter().chain(others.into_iter().map(|change| (change, role))).collect())
    }

    fn synonyms(&self) -> Result<Change> {
        let synonyms = match &self.synonyms {
            Some(path) => Synonyms::parse(&load_text(path)?)
                .with_context(|| format!("cannot read the synonyms in {}", path.display()))?,
            None => Synonyms::built_in(),
        };
        let open = || Model::open(&self.masked_model, &self.models.options());
        let judge = match self.models.mode {
            Mode::Off => Err("the models are off, and it needs a masked model".into()),
            Mode::On => Ok(open().context("--models on needs the masked model")?),
            Mode::Auto => open().map_err(|error| format!("it needs a masked model: {error:#}")),
        };
        Ok(Change::Synonyms(synonyms, judge.map(Box::new)))
    }
}
