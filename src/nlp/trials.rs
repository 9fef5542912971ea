//! Asks the model each input before and after each change. Judges nothing, and knows no task.

use std::rc::Rc;

use anyhow::Result;

use super::asking::{Input, in_time, refused};
use super::variant::{Variant, Variants};
use super::{Effort, Report};
use crate::models::{Model, Outcome};

/// A text and its reply take far more memory on their way than they do afterwards, so only so many travel at once.
const TEXTS_AT_ONCE: usize = 2048;
const BYTES_AT_ONCE: usize = 16 << 20;

/// An input's text, and its second one or nothing.
pub type Asked = (String, String);

pub struct Trial<'a, R> {
    pub input: &'a Input,
    pub variant: &'a Variant,
    pub before: Rc<R>,
    pub after: R,
}

impl<R> Trial<'_, R> {
    pub fn changed(&self) -> Asked {
        self.variant.texts(self.input)
    }
}

pub struct Trials<'a, R> {
    /// With a relation for each change, and all that was skipped.
    pub report: Report,
    pub by_change: Vec<Vec<Trial<'a, R>>>,
    /// The inputs that the model took as they were.
    pub answered: Vec<&'a Input>,
}

pub fn unchanged(input: &Input) -> Asked {
    (input.text.clone(), input.second.to_string())
}

pub fn run<'a, R>(
    model: &Model,
    inputs: &'a [Input],
    all: &'a [Variants],
    effort: &Effort,
    ask: impl Fn(&[Asked]) -> Result<Vec<Outcome<R>>>,
    abstains: fn(&R) -> bool,
) -> Result<Trials<'a, R>> {
    let relations = all.iter().map(|variants| variants.relation.clone()).collect();
    let mut trials = Trials {
        report: Report { model: model.name().into(), relations, ..Report::default() },
        by_change: all.iter().map(|variants| Vec::with_capacity(variants.all.len())).collect(),
        answered: Vec::with_capacity(inputs.len()),
    };
    let progress = model.expect(inputs.len() + all.iter().map(|variants| variants.all.len()).sum::<usize>());
    let mut waiting = inputs.iter().enumerate().peekable();
    while waiting.peek().is_some() && !effort.is_spent() {
        // An input's texts stay together, so that a run that is cut short has whole tests.
        let (mut part, mut texts, mut bytes) = (Vec::new(), Vec::new(), 0);
        while let Some((at, input)) =
            waiting.next_if(|_| texts.len() < TEXTS_AT_ONCE && bytes < BYTES_AT_ONCE)
        {
            let start = texts.len();
            texts.push(unchanged(input));
            texts.extend(all.iter().flat_map(|own| own.of(at)).map(|variant| variant.texts(input)));
            bytes += (texts.len() - start) * (input.text.len() + input.second.len());
            part.push((at, texts.len() - start));
        }
        let done = progress.position() + texts.len() as u64;
        let mut replies = in_time(effort, &texts, &ask)?.into_iter();
        // The stored replies did not move it.
        progress.set_position(done);
        for (at, count) in part {
            if replies.len() < count {
                break;
            }
            trials.add((at, &inputs[at]), all, replies.by_ref().take(count).collect(), abstains);
        }
    }
    trials.report.inputs = trials.answered.len();
    Ok(trials)
}

impl<'a, R> Trials<'a, R> {
    /// The replies are to the input, and then to each of its variants.
    fn add(
        &mut self,
        (at, input): (usize, &'a Input),
        all: &'a [Variants],
        replies: Vec<Outcome<R>>,
        abstains: fn(&R) -> bool,
    ) {
        let mut replies = replies.into_iter();
        let first = replies.next().expect("the input itself was asked");
        self.report.silence.count(first.is_err());
        self.report.silence.count_abstention(first.as_ref().is_ok_and(abstains));
        let before = match first {
            Ok(reply) => Rc::new(reply),
            Err(refusal) => return self.report.skipped.add(refused(&refusal), input.place),
        };
        for ((variants, relation), trials) in
            all.iter().zip(&mut self.report.relations).zip(&mut self.by_change)
        {
            if at < variants.tried && variants.of(at).is_empty() {
                relation.skipped.add("the change does not apply", input.place);
            }
            for (variant, after) in variants.of(at).iter().zip(&mut replies) {
                relation.refusals += u64::from(after.is_err());
                match after {
                    Ok(after) => trials.push(Trial { input, variant, before: before.clone(), after }),
                    Err(why) => relation.skipped.add(format!("once changed, {}", refused(&why)), input.place),
                }
            }
        }
        self.answered.push(input);
    }
}
