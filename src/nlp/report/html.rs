//! One self-contained page, with plots and without scripts.

use askama::Template;
use indicatif::HumanCount;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::svg::Figure;
use super::{Conclusion, wording};
use crate::nlp::gate::interval::Interval;
use crate::nlp::{Relation, Violation};

/// Longer texts are not compared word by word.
const MOST_WORDS: usize = 400;

#[derive(Template)]
#[template(path = "nlp/page.html", whitespace = "suppress")]
struct Page<'a> {
    conclusion: &'a Conclusion,
}

pub fn render(conclusion: &Conclusion) -> askama::Result<String> {
    Ok(Page { conclusion }.render()? + "\n")
}

impl Page<'_> {
    fn status(&self, relation: &Relation) -> &'static str {
        self.conclusion.status(relation).word()
    }

    fn interval(&self, relation: &Relation) -> String {
        let ends = |own: Interval| format!("{} to {}", wording::percent(own.low), wording::percent(own.high));
        relation.ruling.interval.map(ends).unwrap_or_default()
    }

    fn counts(&self, relation: &Relation) -> [HumanCount; 5] {
        let skipped = relation.skipped.count() as u64;
        [relation.violations, relation.tests, relation.ties, relation.abstentions, skipped].map(HumanCount)
    }

    fn rate(&self, relation: &Relation) -> String {
        relation.rate().filter(|_| !wording::is_bare_measure(relation)).map_or("–".into(), wording::percent)
    }

    /// In percent of the highest rate.
    fn bar(&self, relation: &Relation) -> String {
        let highest = self.conclusion.report.relations.iter().filter_map(Relation::rate).fold(1e-9, f64::max);
        format!("{:.1}", relation.rate().unwrap_or(0.0) / highest * 100.0)
    }

    fn figures(&self, relation: &Relation) -> Vec<Figure> {
        relation.plots.iter().filter_map(Figure::of).collect()
    }

    /// A step's words, each with whether it is new. Only a near copy of the step before has new ones.
    fn marked<'a>(&self, violation: &'a Violation, &step: &usize) -> Vec<(bool, &'a str)> {
        let words = |at: usize| violation.steps[at].text.split_inclusive(' ').collect::<Vec<_>>();
        let (old, new) = (words(step.saturating_sub(1)), words(step));
        let mut marked: Vec<_> = new.iter().map(|&word| (false, word)).collect();
        if old.len().max(new.len()) <= MOST_WORDS {
            let trimmed = |words: &[&'a str]| words.iter().map(|word| word.trim_end()).collect::<Vec<_>>();
            let changes = capture_diff_slices(Algorithm::Myers, &trimmed(&old), &trimmed(&new));
            let fresh = changes.iter().filter(|change| change.tag() != DiffTag::Equal);
            let fresh: Vec<_> = fresh.flat_map(|change| change.new_range()).collect();
            if (new.len() - fresh.len()) * 3 >= old.len() * 2 {
                fresh.into_iter().for_each(|at| marked[at].0 = true);
            }
        }
        marked
    }
}
