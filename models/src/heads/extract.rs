//! The head for extractive question answering. It chooses as the pipeline of Python's transformers
//! does with `handle_impossible_answer` and otherwise its defaults.

use std::ops::Range;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::Head;
use crate::config::{Config, Family, Shape};
use crate::network::Encoder;
use crate::parts::softmax;
use crate::protocol::{Outcome, Output, Question};
use crate::tokenizer::{Piece, Tokenizer};
use crate::weights::Weights;

/// In tokens: a question with its part of the context, how far two parts overlap, and an answer.
const WINDOW: usize = 384;
const OVERLAP: usize = 128;
const LONGEST_ANSWER: usize = 15;
/// How many spans of a window are kept. Those that read the same add up.
const CANDIDATES: usize = 12;

pub struct Extractor(Head);

/// What the model makes of one window.
struct Reading {
    /// The characters of the context, and their probability.
    spans: Vec<(Range<usize>, f64)>,
    no_answer: f64,
}

impl Extractor {
    pub fn load(shape: Shape, config: &Config, weights: &Weights) -> Result<Self> {
        let is_modern = shape.family == Family::ModernBert && config.is_for("ForQuestionAnswering");
        let name = if is_modern { "classifier" } else { "qa_outputs" };
        let head =
            Head::for_tokens(shape, config, weights, name).ok().filter(|head| head.output.outputs() == 2);
        head.map(Self).context("the model does not answer questions; choose one tuned on SQuAD, or a T5")
    }

    pub fn answer(
        &self,
        inputs: &[Question],
        tokenizer: &Tokenizer,
        encoder: &Encoder,
    ) -> Result<Vec<Outcome<Output>>> {
        let split =
            |input: &Question| Ok((tokenizer.pieces(&input.question)?, tokenizer.pieces(&input.context)?));
        let pieces = inputs.par_iter().map(split).collect::<Result<Vec<_>>>()?;
        let (mut tokens, mut parts, mut counts) = (Vec::new(), Vec::new(), Vec::new());
        for (question, context) in &pieces {
            let taken = tokenizer.join(question, Some(&[])).ids.len();
            let windows = windows(context.len(), taken, WINDOW.min(encoder.limit));
            for window in windows.iter().flatten().cloned() {
                tokens.push(tokenizer.join(question, Some(&context[window.clone()])));
                parts.push(&context[window]);
            }
            let refusal = || {
                format!("its question has {} tokens, which leaves no room for the context", question.len())
            };
            counts.push(windows.map(|windows| windows.len()).ok_or_else(refusal));
        }
        let readings = encoder.run(&tokens, |batch| {
            let logits = self.0.logits(&encoder.states(batch))?;
            let each = batch.rows.iter().zip(&batch.positions);
            Ok(each
                .map(|(rows, &at)| read(&logits[rows.start as usize..rows.end as usize], parts[at]))
                .collect())
        })?;
        let mut readings = readings.into_iter();
        let answer = |(input, count): (&Question, Outcome<usize>)| {
            let readings: Vec<_> = readings.by_ref().take(count?).collect();
            Ok(choose(&readings.into_iter().collect::<Outcome<Vec<_>>>()?, &input.context))
        };
        Ok(inputs.iter().zip(counts).map(answer).collect())
    }
}

/// The parts of a context of `length` tokens, when `taken` of a window's go to the question.
fn windows(length: usize, taken: usize, window: usize) -> Option<Vec<Range<usize>>> {
    let room = window.checked_sub(taken)?;
    let step = if length <= room { length } else { room.saturating_sub(OVERLAP.min(window / 2)) };
    let count =
        if length <= room { 1 } else { 1 + (length - room + step).saturating_sub(1).checked_div(step)? };
    Some((0..count).map(|index| index * step..length.min(index * step + room)).collect())
}

/// `logits` has a start and an end for each token of the window, whose context is `pieces`.
fn read(logits: &[Vec<f32>], pieces: &[Piece]) -> Reading {
    // The first token stands for "no answer".
    let context = &logits[logits.len() - 1 - pieces.len()..logits.len() - 1];
    let [starts, ends] = [0, 1]
        .map(|side| softmax(&logits[..1].iter().chain(context).map(|row| row[side]).collect::<Vec<_>>()));
    let mut spans = Vec::new();
    for first in 0..pieces.len() {
        let lasts = first..pieces.len().min(first + LONGEST_ANSWER);
        spans.extend(lasts.map(|last| (first, last, starts[first + 1] * ends[last + 1])));
    }
    let likelier = |a: &(usize, usize, f64), b: &(usize, usize, f64)| {
        b.2.total_cmp(&a.2).then((a.0, a.1).cmp(&(b.0, b.1)))
    };
    if spans.len() > CANDIDATES {
        spans.select_nth_unstable_by(CANDIDATES, likelier);
        spans.truncate(CANDIDATES);
    }
    spans.sort_by(likelier);
    let whole_words = |&(first, last, score): &(usize, usize, f64)| {
        let first = pieces[..=first].iter().rposition(|piece| !piece.continues).unwrap_or(0);
        let last = last + pieces[last + 1..].iter().take_while(|piece| piece.continues).count();
        (pieces[first].characters.start..pieces[last].characters.end, score)
    };
    Reading { spans: spans.iter().map(whole_words).collect(), no_answer: starts[0] * ends[0] }
}

fn choose(readings: &[Reading], context: &str) -> Output {
    let characters: Vec<char> = context.chars().collect();
    let mut answers: Vec<(String, String, f64)> = Vec::new();
    for (span, score) in readings.iter().flat_map(|reading| &reading.spans) {
        let text: String = characters.get(span.clone()).unwrap_or_default().iter().collect();
        let plain = text.to_lowercase();
        match answers.iter_mut().find(|answer| answer.1 == plain) {
            Some(same) => same.2 += score,
            None => answers.push((text, plain, *score)),
        }
    }
    // The answer needs to be in only one window.
    let no_answer = readings.iter().map(|reading| reading.no_answer).fold(1.0, f64::min);
    match answers.into_iter().reduce(|best, next| if next.2 > best.2 { next } else { best }) {
        Some((text, _, score)) if score >= no_answer => {
            Output::Answer { answer: Some(text), score: score.min(1.0) }
        }
        _ => Output::Answer { answer: None, score: no_answer },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_cover_the_context_and_overlap() {
        assert_eq!(windows(700, 14, 384), Some(vec![0..370, 242..612, 484..700]));
        assert_eq!(windows(612, 14, 384), Some(vec![0..370, 242..612]));
        assert_eq!(windows(20, 300, 384).unwrap().len(), 1);
        assert_eq!(windows(200, 300, 384), None);
        assert_eq!(windows(0, 400, 384), None);
    }

    #[test]
    fn an_answer_is_whole_words_and_no_answer_needs_every_window() {
        let pieces = [(0..2, false), (3..6, false), (6..9, true)].map(|(characters, continues)| Piece {
            id: 0,
            characters,
            continues,
        });
        let window = |at: usize| {
            let logits: Vec<_> = (0..7).map(|token| vec![if token == at { 9.0 } else { 0.0 }; 2]).collect();
            read(&logits, &pieces)
        };
        let answer =
            |readings: &[Reading]| serde_json::json!(choose(readings, "in Zürich"))["answer"].clone();
        assert_eq!(answer(&[window(5)]), "Zürich");
        assert!(answer(&[window(0), window(0)]).is_null());
        assert_eq!(answer(&[window(0), window(3)]), "in");
    }
}
