//! Asks a model how each two words are related: as a pair classifier, or by entailment in a template.

use std::cmp::Ordering;

use anyhow::{Context, Result, bail};

use super::asking::{in_time, refused};
use super::triples::{Link, pairs};
use super::{Effort, Input, Report};
use crate::english::changes::Frame;
use crate::models::{Entailment, Model, Outcome, Scores};

const TEMPLATE: &str = "It is about {}.";
/// Labels that a classifier of one relation gives to its positive class.
const POSITIVE: [&str; 3] = ["related", "yes", "true"];

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Makes the model an entailment model.
    pub template: Option<Frame>,
    /// A pair classifier's classes that should be transitive.
    pub labels: Vec<String>,
    /// For a classifier that takes both words as one text, what stands between them.
    pub separator: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Prediction {
    pub link: Link,
    pub score: f64,
}

/// One relation's predictions among the first `size` words.
pub struct Links {
    pub name: String,
    /// As in "a dog *is a kind of* animal".
    pub verb: String,
    /// Whether it is so by construction, which makes a triple and its mirror one test.
    pub is_symmetric: bool,
    pub size: usize,
    predictions: Vec<Prediction>,
}

impl Links {
    fn new(
        name: &str,
        verb: &str,
        size: usize,
        predictions: impl Iterator<Item = Option<Prediction>>,
    ) -> Self {
        let mut all = vec![Prediction { link: Link::Unknown, score: 0.0 }; size * size];
        for ((one, other), prediction) in pairs(size).zip(predictions) {
            all[one * size + other] = prediction.unwrap_or(all[0]);
        }
        Self { name: name.into(), verb: verb.into(), is_symmetric: false, size, predictions: all }
    }

    pub fn get(&self, one: usize, other: usize) -> Prediction {
        self.predictions[one * self.size + other]
    }
}

fn prediction(score: f64, rival: f64) -> Prediction {
    let link = match score.partial_cmp(&rival) {
        Some(Ordering::Greater) => Link::Yes,
        Some(Ordering::Less) => Link::No,
        _ => Link::Tied,
    };
    Prediction { link, score }
}

/// There are at least two words. Refusals go into the report.
pub fn predict(
    model: &Model,
    words: &[Input],
    options: &Options,
    effort: &Effort,
    report: &mut Report,
) -> Result<Vec<Links>> {
    let classify = |asked: &[(usize, usize)]| {
        let texts = asked.iter().map(|&(one, other)| (&words[one].text, &words[other].text));
        match &options.separator {
            Some(between) => {
                model.classify(&Vec::from_iter(texts.map(|own| format!("{}{between}{}", own.0, own.1))))
            }
            None => model.classify_pairs(&Vec::from_iter(texts)),
        }
    };
    let by_entailment = |frame: &Frame, report: &mut Report| {
        let sentences: Vec<_> = words.iter().map(|word| frame.fill(&word.text).0).collect();
        let entail = |asked: &[(usize, usize)]| {
            model.entail(&Vec::from_iter(
                asked.iter().map(|&(one, other)| (&sentences[one], &sentences[other])),
            ))
        };
        let (size, answers) = ask_all(words, entail, effort, report)?;
        anyhow::Ok(from_entailment(size, &answers))
    };
    if let Some(frame) = &options.template {
        return by_entailment(frame, report);
    }
    let usual = Frame::parse(TEMPLATE).expect("it has one gap");
    let is_classifier = !options.labels.is_empty() || options.separator.is_some();
    // A few pairs show what kind of model it is.
    let trial = match classify(&Vec::from_iter(pairs(words.len()).step_by(words.len()).take(4))) {
        Ok(trial) => trial.into_iter().flatten().next(),
        Err(error) if is_classifier => return Err(error),
        Err(error) => {
            let both = || {
                format!(
                    "the model does not classify pairs ({error:#}); --separator would send both words as one text. Nor does it judge entailment"
                )
            };
            return by_entailment(&usual, report).with_context(both);
        }
    };
    let Some(scores) = trial.filter(|scores| is_classifier || scores.entailment().is_none()) else {
        return by_entailment(&usual, report);
    };
    let relations = relations(&scores, &options.labels)?;
    let (size, answers) = ask_all(words, classify, effort, report)?;
    let links = |(label, name, verb): &(&str, &str, String)| {
        let judge = |scores: &Scores| {
            let rival = scores.0.iter().filter(|own| own.0 != *label).map(|own| own.1).reduce(f64::max);
            Some(prediction(scores.get(label)?, rival.unwrap_or(0.5)))
        };
        Links::new(name, verb, size, answers.iter().map(|scores| judge(scores.as_ref()?)))
    };
    Ok(relations.iter().map(links).collect())
}

/// How many of the first words have all their pairs answered, and those answers.
fn ask_all<T>(
    words: &[Input],
    ask: impl Fn(&[(usize, usize)]) -> Result<Vec<Outcome<T>>>,
    effort: &Effort,
    report: &mut Report,
) -> Result<(usize, Vec<Option<T>>)> {
    let asked: Vec<_> = pairs(words.len()).collect();
    let answers = in_time(effort, &asked, ask)?;
    let size = (1..=words.len()).take_while(|size| size * (size - 1) <= answers.len()).count();
    answers.iter().for_each(|answer| report.silence.count(answer.is_err()));
    let mut refusals = vec![(0, None); size];
    for (&(one, other), answer) in asked.iter().zip(&answers).take(size * (size - 1)) {
        for (word, refusal) in answer.as_ref().err().into_iter().flat_map(|why| [(one, why), (other, why)]) {
            refusals[word] = (refusals[word].0 + 1, Some(refusal));
        }
    }
    // Other refusals show as abstentions.
    for (word, (count, refusal)) in words.iter().zip(refusals) {
        match refusal.filter(|_| count == 2 * (size - 1)) {
            Some(refusal) => report.skipped.add(refused(refusal), word.place),
            None => report.inputs += 1,
        }
    }
    Ok((size, answers.into_iter().map(Result::ok).collect()))
}

/// Each relation's label, name and verb.
fn relations<'a>(scores: &'a Scores, wanted: &[String]) -> Result<Vec<(&'a str, &'a str, String)>> {
    let labels = || scores.0.iter().map(|own| own.0.as_str());
    let all = labels().collect::<Vec<_>>().join(", ");
    let named = |label: &'a str| match label.to_lowercase() {
        own if own.starts_with("syn") => Some((label, "synonymy", "means the same as".into())),
        own if own == "hyp" || own.starts_with("hyper") => Some((label, "hypernymy", "is a kind of".into())),
        _ => None,
    };
    let other = |label: &'a str| (label, label, format!("is {label} to"));
    let mut relations = Vec::new();
    for name in wanted {
        let Some(label) = labels().find(|label| label.eq_ignore_ascii_case(name)) else {
            bail!("the model has no class {name:?}; give --label one of {all}");
        };
        relations.push(named(label).unwrap_or_else(|| other(label)));
    }
    if wanted.is_empty() {
        let positive = |label: &'a str| POSITIVE.contains(&&*label.to_lowercase()).then(|| other(label));
        relations.extend(labels().filter_map(|label| named(label).or_else(|| positive(label))));
    }
    if relations.is_empty() {
        bail!(
            "none of the model's classes ({all}) is synonymy, hypernymy or entailment; name one with --label"
        );
    }
    Ok(relations)
}

/// A word is a kind of what it entails, and means the same as what also entails it.
fn from_entailment(size: usize, answers: &[Option<Entailment>]) -> Vec<Links> {
    let judge = |own: &Option<Entailment>| {
        own.map(|own| prediction(own.entailment.into(), own.neutral.max(own.contradiction).into()))
    };
    let kinds = Links::new("hypernymy", "entails", size, answers.iter().map(judge));
    let both = |(one, other)| {
        let (forth, back) = (kinds.get(one, other), kinds.get(other, one));
        let weakest = [Link::No, Link::Unknown, Link::Tied]
            .into_iter()
            .find(|own| [forth.link, back.link].contains(own));
        Some(Prediction { link: weakest.unwrap_or(Link::Yes), score: forth.score.min(back.score) })
    };
    let same = Links::new("synonymy", "means the same as", size, pairs(size).map(both));
    vec![Links { is_symmetric: true, ..same }, kinds]
}
