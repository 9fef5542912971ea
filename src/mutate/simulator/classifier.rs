//! Tells a text's intent: as Rasa's light pipeline does, or, in place of a neural classifier that has
//! learnt its phrases by heart, by the nearest of them.

use super::regression::Regression;
use crate::mutate::bot::Bot;
use crate::mutate::spelling::{Spelling, Vector, product};

pub struct Classifier {
    /// Each phrase, after its intent.
    examples: Vec<(String, String)>,
    method: Method,
}

enum Method {
    Regression(Regression),
    Nearest(Spelling, Vec<Vector>),
}

impl Classifier {
    /// `last` is reused if it learnt the same.
    pub fn learn(bot: &Bot, is_light: bool, last: Option<Classifier>) -> Self {
        // The light pipeline cannot tell `faq/hours` from `faq/prices`.
        let label =
            |name: &str| if is_light { name.split('/').next().unwrap_or(name) } else { name }.to_owned();
        let examples: Vec<_> =
            bot.phrases().map(|(intent, phrase)| (label(&intent.name), phrase.text.clone())).collect();
        last.filter(|last| last.examples == examples).unwrap_or_else(|| {
            let method = match is_light {
                true => Method::Regression(Regression::learn(&examples)),
                false => {
                    let texts: Vec<_> = examples.iter().map(|(_, text)| text.clone()).collect();
                    let spelling = Spelling::learn(&texts);
                    let vectors = texts.iter().map(|text| spelling.vector(text)).collect();
                    Method::Nearest(spelling, vectors)
                }
            };
            Self { examples, method }
        })
    }

    /// Whether it stands in for a bot's own pipeline, with its fallback and its extractors.
    pub fn is_stand_in(&self) -> bool {
        matches!(self.method, Method::Nearest(..))
    }

    /// The intents with their confidences, best first.
    pub fn rank(&self, text: &str) -> Vec<(&str, f64)> {
        let mut ranked = match &self.method {
            Method::Regression(regression) => regression.probabilities(text),
            Method::Nearest(spelling, vectors) => {
                let (vector, mut vectors) = (spelling.vector(text), vectors.iter());
                let intents = self.examples.chunk_by(|one, other| one.0 == other.0).map(|examples| {
                    let mut cosines: Vec<_> =
                        vectors.by_ref().take(examples.len()).map(|own| product(&vector, own)).collect();
                    cosines.sort_by(|one, other| other.total_cmp(one));
                    // The runner-up closes some of the gap, and the root puts a near miss where platforms do.
                    let (best, second) = (cosines[0].min(1.0), cosines.get(1).copied().unwrap_or(0.0));
                    (&*examples[0].0, f64::from(best + (1.0 - best) * second / 2.0).powf(0.75))
                });
                intents.collect()
            }
        };
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        ranked
    }
}
