//! Judges a classifier, of one text or of two.

use anyhow::Result;
use serde_json::{Value, json};

use super::figures;
use super::judge::{Case, Judge, Stability};
use super::scale::{Scale, Scoring};
use crate::models::{Model, Outcome, Scores};
use crate::nlp::task::Task;
use crate::nlp::trials::{Asked, Trial, Trials};
use crate::nlp::variant::Expect;
use crate::nlp::{Plot, Relation, labels};

/// How far a score may move the wrong way.
const TOLERANCE: f64 = 0.05;
/// A move of a score that is all but 0 or 1 must be this large to count.
const UNSEEN: f64 = 0.005;

pub struct Classes<'a> {
    task: Task,
    scoring: &'a Scoring,
    scale: Scale,
    /// The same without its threshold, if that was only guessed.
    ranking: Option<Scale>,
}

impl<'a> Classes<'a> {
    /// None if nothing can be judged. The changes that these scores cannot judge lose their trials, with a reason.
    pub fn of(task: Task, scoring: &'a Scoring, trials: &mut Trials<Scores>) -> Result<Option<Self>> {
        let all = trials.by_change.iter().flatten().flat_map(|trial| [&*trial.before, &trial.after]);
        let Some(classes) = all.clone().next().map(|scores| scores.0.len()) else { return Ok(None) };
        let scale = Scale::of(all, scoring)?;
        if let (Some(threshold), None) = (scale.threshold, scoring.is_multi_label) {
            trials.report.notes.push(format!(
                "each label counts by itself, from a score of {threshold}; --threshold moves that, and \
                 --multi-label off compares the top class"
            ));
        }
        for (relation, own) in trials.report.relations.iter_mut().zip(&mut trials.by_change) {
            let obstacle = match own.first().map(|trial| trial.variant.expect) {
                Some(Expect::Same | Expect::OtherClass) if classes < 2 && scale.threshold.is_none() => {
                    "the model scores one class alone, so the class cannot change; --threshold says where it is chosen"
                }
                None | Some(Expect::Same | Expect::OtherClass) => continue,
                Some(_) if scale.positive.is_empty() => "no class is called positive; --label names the one",
                Some(_) => continue,
            };
            relation.not_run = Some(obstacle.into());
            own.clear();
        }
        let is_guessed = scoring.is_multi_label.is_none() && scoring.threshold.is_none();
        let ranking = is_guessed.then(|| Scale { threshold: None, ..scale.clone() });
        Ok(Some(Self { task, scoring, scale, ranking }))
    }

    /// Where a guessed threshold chooses nothing of either answer, another top label is still another class.
    fn scale_for(&self, one: &Scores, other: &Scores) -> &Scale {
        let tells = |ranking: &&Scale| {
            one.top().0 != other.top().0
                && [one, other].iter().all(|own| self.scale.chosen(own).is_empty() && ranking.lead(own) > 0.0)
        };
        self.ranking.as_ref().filter(tells).unwrap_or(&self.scale)
    }

    fn verdict(&self, Trial { before, after, variant, .. }: &Trial<Scores>) -> Stability {
        let scale = self.scale_for(before, after);
        let (was, is) = (scale.chosen(before), scale.chosen(after));
        let is_tied = scale.threshold.is_none() && (scale.lead(before) == 0.0 || scale.lead(after) == 0.0);
        let (lead, rise) =
            (scale.lead(before).min(scale.lead(after)), scale.favour(after) - scale.favour(before));
        let shift = widest_shift(before, after).1;
        let tolerance = self.scoring.tolerance.unwrap_or(TOLERANCE);
        let leaves = |pole: &[String]| {
            let is_at = |chosen: &[&str]| pole.iter().any(|label| chosen.contains(&label.as_str()));
            match is_at(&was) {
                true => Stability::violated_if(is_at(&is), lead),
                false => Stability::Skipped("the original's class is not the one that the change undoes"),
            }
        };
        // `room` is how far the score could move that way.
        let moves = |by: f64, room: f64| match () {
            _ if (0.0..=tolerance).contains(&room) => {
                Stability::Skipped("the score has no room to move that way")
            }
            // A model that gives only its class, or that the rest of the text has made sure, cannot show a small move.
            _ if by.abs() < UNSEEN && (room > 1.0 - UNSEEN || before.top().1 == 1.0) => Stability::Tied,
            _ => Stability::violated_if(by <= 0.0, -by),
        };
        match variant.expect {
            Expect::Higher => moves(rise, 1.0 - scale.favour(before)),
            Expect::Lower => moves(-rise, scale.favour(before)),
            Expect::NotLower => Stability::violated_if(-rise > tolerance, -rise),
            Expect::NotHigher => Stability::violated_if(rise > tolerance, rise),
            Expect::Same if was == is && self.scoring.max_shift.is_some_and(|most| shift > most) => {
                // Below every change of class.
                Stability::Violated(-1.0 / shift)
            }
            _ if is_tied => Stability::Tied,
            Expect::Same => {
                Stability::violated_if(was != is, if scale.threshold.is_some() { shift } else { lead })
            }
            Expect::OtherClass => Stability::violated_if(was == is, lead),
            Expect::NoLongerPositive => leaves(&scale.positive),
            Expect::NoLongerNegative => leaves(&scale.negative),
        }
    }
}

fn name(scale: &Scale, scores: &Scores) -> String {
    Some(scale.chosen(scores).join(", ")).filter(|names| !names.is_empty()).unwrap_or("none".into())
}

/// The label whose score moved most, and by how much.
fn widest_shift<'a>(before: &'a Scores, after: &Scores) -> (&'a str, f64) {
    let shifts = before
        .0
        .iter()
        .map(|(label, score)| (label.as_str(), (score - after.get(label).unwrap_or(0.0)).abs()));
    shifts.max_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default()
}

impl Judge for Classes<'_> {
    type Reply = Scores;

    const REPLY: &'static str = "class";

    fn ask(&self, model: &Model, asked: &[Asked]) -> Result<Vec<Outcome<Scores>>> {
        labels::scores(model, self.task, asked)
    }

    fn verdicts(&self, trials: &[Trial<Scores>]) -> Result<Vec<Stability>> {
        Ok(trials.iter().map(|trial| self.verdict(trial)).collect())
    }

    fn repeats(&self, all: &[(&str, &Scores, &Scores)]) -> Result<Vec<bool>> {
        let repeats = |(_, one, other): &(&str, &Scores, &Scores)| {
            let scale = self.scale_for(one, other);
            scale.chosen(one) == scale.chosen(other)
        };
        Ok(all.iter().map(repeats).collect())
    }

    /// The scores that the verdict rests on.
    fn notes(&self, Trial { before, after, variant, .. }: &Trial<Scores>) -> [String; 2] {
        let scale = self.scale_for(before, after);
        let (was, is) = (scale.chosen(before), scale.chosen(after));
        let labels = |scores: &Scores| {
            before
                .0
                .iter()
                .map(|own| own.0.as_str())
                .filter(|label| match variant.expect {
                    expect if expect.is_about_score() => {
                        let is_negative =
                            before.0.len() > 2 && self.scale.negative.iter().any(|own| own == label);
                        is_negative || self.scale.positive.iter().any(|own| own == label)
                    }
                    Expect::Same if was == is => *label == widest_shift(before, after).0,
                    Expect::Same if scale.threshold.is_some() => was.contains(label) != is.contains(label),
                    _ => *label == scores.top().0 || self.scale.chosen(scores).contains(label),
                })
                .collect::<Vec<_>>()
        };
        [&**before, after].map(|scores| {
            let scored = |label| format!("{label} {:.3}", scores.get(label).unwrap_or(0.0));
            labels(scores).into_iter().map(scored).collect::<Vec<_>>().join(", ")
        })
    }

    fn exported(&self, scores: &Scores) -> Value {
        json!(name(&self.scale, scores))
    }

    fn illustrate(&self, cases: &[Case<Scores>], relation: &mut Relation) {
        let trials = || cases.iter().map(|case| &case.trial);
        if trials().any(|trial| trial.variant.expect.is_about_score()) {
            let rises =
                trials().map(|trial| self.scale.favour(&trial.after) - self.scale.favour(&trial.before));
            return relation.plots.push(Plot::histogram(
                "How far the score rose",
                "rise",
                &Vec::from_iter(rises),
            ));
        }
        let flips = cases.iter().filter(|case| case.verdict.is_violated());
        let flips = flips.map(|Case { trial, .. }| {
            let scale = self.scale_for(&trial.before, &trial.after);
            format!("{} to {}", name(scale, &trial.before), name(scale, &trial.after))
        });
        relation.tables.extend(figures::by_kind("which way the class changed", "class", flips));
        let falls =
            trials().map(|trial| trial.before.top().1 - trial.after.get(trial.before.top().0).unwrap_or(0.0));
        relation.plots.push(Plot::histogram(
            "How far the original class's score fell",
            "fall",
            &Vec::from_iter(falls),
        ));
        relation.plots.push(figures::by_lead(cases, |scores| self.scale.lead(scores)));
    }
}
