//! Whether an expected answer exists in a given one. Knows nothing of where either came from.

mod agreement;
mod alignment;
mod alike;
mod classic;
mod dates;
mod judgement;
mod lexicon;
mod meaning;
mod numbers;
mod overlap;
mod pieces;
mod side;
mod stance;
mod terms;
mod text;
mod verdicts;

use rayon::prelude::*;

pub use self::agreement::{Agreement, Compared, Pair};
pub use self::judgement::{Comparison, Judgement, Reason};
pub use self::overlap::affirms;
pub use self::stance::yes_or_no;
use crate::models::{Model, Settings};
use crate::system::error::Error;

/// Judges whether an expected answer exists in a given English answer.
///
/// ```
/// use docoracle::{Existence, Reason};
///
/// let measure = Existence::rules();
/// let question = "When did the bridge open?";
/// assert!(measure.judge(question, "3 May 1932", "It opened on May 3rd, 1932.")?.exists);
/// assert_eq!(measure.judge(question, "3 May 1932", "May 4, 1932")?.reason, Reason::OtherDate);
/// assert_eq!(measure.judge(question, "1932", "Not in 1932.")?.reason, Reason::Negated);
/// assert_eq!(measure.judge(question, "1932", "I don't know.")?.reason, Reason::Abstained);
/// # Ok::<(), docoracle::Error>(())
/// ```
#[derive(Debug)]
pub struct Existence(Method);

#[derive(Debug)]
enum Method {
    Rules,
    Helped(Model),
    Classic(Model),
    /// A chat model decides.
    Judged(Model),
}

impl Existence {
    /// The default measure without models. It starts no process, reads no file, and never fails.
    pub fn rules() -> Existence {
        Existence(Method::Rules)
    }

    /// The default measure, with an entailment model for what the rules leave open.
    ///
    /// # Errors
    /// If the `docoracle-models` worker is not installed, or the model cannot be downloaded.
    pub fn with_model() -> Result<Existence, Error> {
        Model::entailment(&Settings::default()).map(Existence::helped_by).map_err(Error)
    }

    /// The measure of Chen, Jin and Xie (2021), with the embedding model's vectors of single words.
    ///
    /// # Errors
    /// As for [`Existence::with_model`].
    pub fn classic() -> Result<Existence, Error> {
        Model::embedding(&Settings::default()).map(Existence::classic_by).map_err(Error)
    }

    pub(crate) fn helped_by(entailment: Model) -> Existence {
        Existence(Method::Helped(entailment))
    }

    pub(crate) fn classic_by(embedding: Model) -> Existence {
        Existence(Method::Classic(embedding))
    }

    pub(crate) fn judged_by(chat: Model) -> Existence {
        Existence(Method::Judged(chat))
    }

    /// Judges one answer. With a model, [`Existence::judge_all`] is much faster for many.
    ///
    /// # Errors
    /// If a model fails.
    pub fn judge(&self, question: &str, expected: &str, answer: &str) -> Result<Judgement, Error> {
        Ok(self.judge_all(&[Comparison::new(question, expected, answer)])?[0])
    }

    /// One judgement for each comparison, in order. None depends on the others.
    ///
    /// # Errors
    /// If a model fails.
    pub fn judge_all(&self, comparisons: &[Comparison]) -> Result<Vec<Judgement>, Error> {
        let by_rules = || comparisons.par_iter().map(overlap::judge).collect();
        match &self.0 {
            Method::Rules => Ok(by_rules()),
            Method::Helped(model) => meaning::review(comparisons, by_rules(), model).map_err(Error),
            Method::Classic(model) => classic::judge(comparisons, model).map_err(Error),
            Method::Judged(model) => verdicts::review(comparisons, by_rules(), model)
                .map(|all| all.into_iter().map(|own| own.0).collect())
                .map_err(Error),
        }
    }

    /// Whether the two replies of each pair give one answer.
    pub(crate) fn compare_all(&self, pairs: &[Pair]) -> Result<Vec<Compared>, Error> {
        let comparisons: Vec<_> = pairs.iter().flat_map(Pair::comparisons).collect();
        let measure = if matches!(self.0, Method::Judged(_)) { &Existence::rules() } else { self };
        let judgements = measure.judge_all(&comparisons)?;
        let compare = |(pair, both): (&Pair, &[Judgement])| {
            let agreement = match &self.0 {
                Method::Classic(_) if both[0].exists || both[1].exists => Agreement::Same,
                Method::Classic(_) => Agreement::Missing,
                _ => pair.agreement(both[0], both[1]),
            };
            Compared { agreement, judgement: both[0], score: both[0].score.max(both[1].score) }
        };
        let mut all: Vec<_> = pairs.par_iter().zip(judgements.par_chunks(2)).map(compare).collect();
        if let Method::Judged(model) = &self.0 {
            // It reads all that each says, so a span that was picked wrongly cannot mislead it.
            let whole = |pair: &Pair| Comparison::new(pair.question, &pair.first.text, &pair.second.text);
            let (wholes, judgements): (Vec<_>, _) =
                (pairs.iter().map(whole).collect(), all.iter().map(|own| own.judgement).collect());
            for (own, (judgement, is_decided)) in
                all.iter_mut().zip(verdicts::review(&wholes, judgements, model).map_err(Error)?)
            {
                if is_decided {
                    *own = Compared {
                        agreement: if judgement.exists { Agreement::Same } else { Agreement::JudgedOther },
                        judgement,
                        score: judgement.score,
                    };
                }
            }
        }
        Ok(all)
    }
}

#[cfg(test)]
mod tests;
