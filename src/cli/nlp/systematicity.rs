//! `docoracle nlp systematicity`.

use anyhow::Result;

use super::changes::{self, COLUMNS, ChangeArgs};
use super::common::Common;
use super::model::ModelArguments;
use crate::cli::Exit;
use crate::cli::config::Config;
use crate::nlp::Change;
use crate::nlp::systematicity::{self, CLAIM, Options};

const PREFIX: &str = "Thank you.";
const SUFFIX: &str = "I wrote this on Tuesday.";

#[derive(clap::Args)]
pub struct Arguments {
    /// The class whose score is compared [default: the positive one, or the last]
    #[arg(long, value_name = "NAME")]
    label: Option<String>,
    /// Scores that differ by no more are tied [default: 0, or twice the model's own noise]
    #[arg(long, value_name = "GAP", value_parser = gap)]
    tolerance: Option<f64>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    model: ModelArguments,
    #[command(flatten)]
    changes: ChangeArgs,
}

fn gap(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|gap| (0.0..f64::INFINITY).contains(gap)).ok_or("give a number, 0 or more")
}

pub fn run(
    Arguments { label, tolerance, common, model, changes }: &Arguments,
    config: &Config,
) -> Result<Exit> {
    let effort = common.effort(config);
    let table = common.read(&COLUMNS, &effort)?;
    let ((inputs, skipped), subject) = (changes::inputs(&table), model.open(config)?);
    let defaults = vec![Change::Prefix(PREFIX.into()), Change::Suffix(SUFFIX.into())];
    let mut all = Vec::new();
    for (change, role) in changes.changes((&[], defaults), model, config)? {
        all.push(change.variants(&inputs, 1, (CLAIM, role), &effort)?);
    }
    let options = Options { label: label.clone(), tolerance: *tolerance };
    let mut report = systematicity::test(&subject, &inputs, &all, &options, &effort)?;
    report.skipped.merge(&skipped, "");
    common.conclude("systematicity", &subject, &table, report, &effort, config)
}
