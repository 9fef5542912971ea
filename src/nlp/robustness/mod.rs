//! Robustness: a change that keeps the meaning keeps the output, and one with a direction moves it that way.

mod answers;
mod cases;
mod classes;
mod entities;
mod figures;
mod judge;
mod scale;

use anyhow::{Result, ensure};

use self::answers::Answers;
use self::classes::Classes;
use self::entities::Entities;
use self::judge::Judge;
pub use self::scale::Scoring;
use super::asking::Input;
use super::comparing::Comparing;
use super::noise::Noise;
use super::task::Task;
use super::texts::Reading;
use super::trials::{self, unchanged};
use super::variant::{Expect, Variants};
use super::{Effort, Report, labels};
use crate::models::Model;
use crate::system::notice::Tell;

pub struct Options<'a> {
    pub reading: Reading<'a>,
    /// The most of one input, by one change.
    pub variants: usize,
    pub scoring: Scoring,
    /// For answers.
    pub comparing: Comparing,
}

/// What must hold of a change that keeps the meaning.
pub fn claim(task: Task) -> &'static str {
    match task {
        Task::Answer => "The answer must stay the same",
        Task::Entities => "The entities must stay the same",
        Task::Classify | Task::Entail | Task::Pair => "The class must stay the same",
    }
}

pub fn test(
    model: &Model,
    (task, inputs): (Task, &[Input]),
    all: &[Variants],
    options: &Options,
    effort: &Effort,
    tell: Tell,
) -> Result<Report> {
    if matches!(task, Task::Answer | Task::Entities) {
        let is_plain = all.iter().flat_map(|own| &own.all).all(|variant| variant.expect == Expect::Same);
        ensure!(
            is_plain && options.scoring == Scoring::default(),
            "answers and entities have no class; leave out --expect, --label and the flags for scores"
        );
    }
    match task {
        Task::Answer => by(&Answers(options.comparing.open(tell)?), model, (task, inputs), all, effort),
        Task::Entities => by(&Entities, model, (task, inputs), all, effort),
        Task::Classify | Task::Entail | Task::Pair => {
            labels::check(model, task, inputs.first().map(unchanged), options.scoring.label.as_deref())?;
            let ask = |model: &Model, asked: &[_]| labels::scores(model, task, asked);
            let mut trials =
                trials::run(model, inputs, all, effort, |asked| ask(model, asked), Classes::abstains)?;
            let noise = Noise::measure(model, &trials.answered, effort, ask)?;
            trials.report.notes.extend(noise.note());
            match Classes::of(task, &options.scoring, &mut trials)? {
                Some(classes) => cases::decide(&classes, model, task, trials, noise.widest > 0.0, effort),
                None => Ok(trials.report),
            }
        }
    }
}

fn by<J: Judge>(
    judge: &J,
    model: &Model,
    (task, inputs): (Task, &[Input]),
    all: &[Variants],
    effort: &Effort,
) -> Result<Report> {
    let trials = trials::run(model, inputs, all, effort, |asked| judge.ask(model, asked), J::abstains)?;
    cases::decide(judge, model, task, trials, false, effort)
}
