//! `docoracle nlp robustness`.

use anyhow::{Result, ensure};
use clap::builder::BoolishValueParser;

use super::changes::{CHANGES, ChangeArgs, gap};
use super::common::Common;
use super::judge::JudgeArguments;
use super::model::ModelArguments;
use super::questions::ContextArgument;
use crate::cli::config::Config;
use crate::cli::exit::Exit;
use crate::nlp::robustness::{Options, Scoring};
use crate::nlp::{Choice, Expect, Reading, Task};

const SCORES: &str = "Classes and scores";

#[derive(clap::Args)]
#[command(mut_arg("models", |models| models.help("Whether docoracle's own models choose synonyms and help to compare answers [default: auto]")))]
pub struct Arguments {
    /// What the model is asked [default: classify, if the data has a column to take for the text]
    #[arg(long, value_enum)]
    task: Option<Task>,
    /// The most variants of one input by one change
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u16).range(1..=100))]
    variants: u16,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    context: ContextArgument,
    /// The hypothesis of the premises that --text gives, or the second text of a pair
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["data", "context"], allow_hyphen_values = true, help_heading = "Data")]
    hypothesis: Option<String>,
    /// What your own changes must do
    #[arg(long, value_enum, default_value_t, help_heading = SCORES)]
    expect: Expect,
    /// The class that --expect and the changes with a direction are about [default: the positive one]
    #[arg(long, value_name = "NAME", help_heading = SCORES)]
    label: Option<String>,
    /// How far that class's score may move the wrong way [default: 0.05]
    #[arg(long, value_name = "GAP", value_parser = gap, help_heading = SCORES)]
    tolerance: Option<f64>,
    /// A score that moves further is a violation, though the class stays
    #[arg(long, value_name = "GAP", value_parser = gap, help_heading = SCORES)]
    max_shift: Option<f64>,
    /// Whether each label is chosen by itself [default: from the scores]
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = SCORES)]
    multi_label: Option<bool>,
    /// The least score that chooses such a label [default: 0.5]
    #[arg(long, value_name = "SCORE", value_parser = score, allow_negative_numbers = true, help_heading = SCORES)]
    threshold: Option<f64>,
    #[command(flatten)]
    model: ModelArguments,
    #[command(flatten)]
    changes: ChangeArgs,
    /// Every built-in change that the task allows
    #[arg(long, help_heading = CHANGES)]
    all_changes: bool,
    #[command(flatten, next_help_heading = "Answers and synonyms")]
    judge: JudgeArguments,
}

fn score(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|score: &f64| score.is_finite()).ok_or("give a number")
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let Arguments { context, hypothesis, common, model, .. } = arguments;
    let comparing = arguments.judge.comparing(&model.settings(config));
    let choice = Choice {
        has_all: arguments.all_changes,
        expect: arguments.expect,
        ..arguments.changes.choice(comparing.models.clone())
    };
    ensure!(
        choice.expect == Expect::Same || !choice.own.is_empty(),
        "--expect is about your own changes; give --prefix, --suffix, --replace or --rewrite"
    );
    let implied = context.text().map(|_| Task::Answer).or(hypothesis.as_ref().map(|_| Task::Entail));
    let options = Options {
        reading: Reading {
            task: arguments.task.or(implied),
            second: context.text().or(hypothesis.as_deref()),
        },
        variants: arguments.variants.into(),
        scoring: Scoring {
            label: arguments.label.clone(),
            tolerance: arguments.tolerance,
            max_shift: arguments.max_shift,
            is_multi_label: arguments.multi_label,
            threshold: arguments.threshold,
        },
        comparing,
    };
    common.run("robustness", model, config, |job, open, tell| job.robustness(&choice, &options, open, tell))
}
