//! Which changes a run makes: those that the user names, or else a command's own. Knows no text.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;

use super::change::{BuiltIn, Change};
use super::results::Role;
use super::task::Task;
use super::variant::Expect;
use crate::english::changes::Synonyms;
use crate::models::{self, Mode, Model};
use crate::system::reading::load_text;

pub struct Choice {
    pub built_in: Vec<BuiltIn>,
    /// Every built-in change that the task allows.
    pub has_all: bool,
    pub own: Vec<Change>,
    /// Of the user's own changes.
    pub expect: Expect,
    /// In place of the built-in list.
    pub synonyms: Option<PathBuf>,
    /// It says whether a synonym fits its context.
    pub masked_model: String,
    pub models: models::Settings,
}

impl Choice {
    /// The changes that were named, or else the defaults.
    pub fn changes(&self, task: Task, defaults: Vec<Change>) -> Vec<(Change, Role)> {
        let named =
            BuiltIn::value_variants().iter().filter_map(|&kind| match self.built_in.contains(&kind) {
                true => Some((Change::BuiltIn(kind), Role::Asked)),
                false => (self.has_all && kind.obstacle(task).is_none())
                    .then_some((Change::BuiltIn(kind), Role::Default)),
            });
        let mut changes: Vec<_> =
            named.chain(self.own.iter().map(|own| (own.clone(), Role::Asked))).collect();
        if changes.is_empty() {
            changes.extend(defaults.into_iter().map(|change| (change, Role::Default)));
        }
        for (change, role) in &mut changes {
            if matches!(change, Change::BuiltIn(BuiltIn::Synonyms)) && self.models.mode == Mode::On {
                *role = Role::Asked;
            }
        }
        changes
    }

    /// Whether any of the changes is docoracle's own, and so for English.
    pub fn needs_english(&self) -> bool {
        self.own.is_empty() || self.has_all || !self.built_in.is_empty()
    }

    /// With the masked model that judges the context, or the reason why there is none.
    pub fn synonyms(&self) -> Result<(Synonyms, Result<Model, String>)> {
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
        Ok((synonyms, judge))
    }
}
