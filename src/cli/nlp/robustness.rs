//! `docoracle nlp robustness`.

use anyhow::Result;
use clap::ValueEnum;

use super::changes::{self, COLUMNS, ChangeArgs, Kind};
use super::common::Common;
use super::model::ModelArguments;
use crate::cli::Exit;
use crate::cli::config::Config;
use crate::nlp::robustness::{self, CLAIM};

#[derive(clap::Args)]
pub struct Arguments {
    /// The most variants of one text by one change
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u16).range(1..=100))]
    variants: u16,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    model: ModelArguments,
    #[command(flatten)]
    changes: ChangeArgs,
}

pub fn run(Arguments { variants, common, model, changes }: &Arguments, config: &Config) -> Result<Exit> {
    let effort = common.effort(config);
    let table = common.read(&COLUMNS, &effort)?;
    let ((inputs, skipped), subject) = (changes::inputs(&table), model.open(config)?);
    let mut all = Vec::new();
    for (change, role) in changes.changes((Kind::value_variants(), Vec::new()), model, config)? {
        all.push(change.variants(&inputs, usize::from(*variants), (CLAIM, role), &effort)?);
    }
    let mut report = robustness::test(&subject, &inputs, &all, &effort)?;
    report.skipped.merge(&skipped, "");
    common.conclude("robustness", &subject, &table, report, &effort, config)
}
