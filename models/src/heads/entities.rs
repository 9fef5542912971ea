//! The head for token classification. As in transformers' pipeline with `aggregation_strategy="first"`, a word has
//! the label of its first token. The words are the tokenizer's own, where the pipeline may go by spaces.

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::Head;
use crate::config::{Config, Shape};
use crate::network::Encoder;
use crate::parts::softmax;
use crate::protocol::{Entity, Outcome, Output, Text};
use crate::tokenizer::{Piece, Tokenizer};
use crate::weights::Weights;

pub struct Tagger {
    head: Head,
    labels: Vec<String>,
}

impl Tagger {
    pub fn load(shape: Shape, config: &Config, weights: &Weights) -> Result<Self> {
        let refusal = "the model does not find entities; choose a token classifier";
        ensure!(config.tags_tokens(), refusal);
        let head = Head::for_tokens(shape, config, weights, "classifier").context(refusal)?;
        Ok(Self { labels: config.labels(head.output.outputs()), head })
    }

    pub fn find(
        &self,
        inputs: &[Text],
        tokenizer: &Tokenizer,
        encoder: &Encoder,
    ) -> Result<Vec<Outcome<Output>>> {
        let pieces =
            inputs.par_iter().map(|input| tokenizer.pieces(&input.text)).collect::<Result<Vec<_>>>()?;
        let tokens: Vec<_> = pieces.iter().map(|pieces| tokenizer.join(pieces, None)).collect();
        encoder.run(&tokens, |batch| {
            let logits = self.head.logits(&encoder.states(batch))?;
            let each = batch.rows.iter().zip(&batch.positions);
            let found = each
                .map(|(rows, &at)| entities(&pieces[at], &logits[rows.start as usize + 1..], &self.labels));
            Ok(found.map(|entities| Output::Entities { entities }).collect())
        })
    }
}

/// `logits` has a row for each piece. An entity's score is the mean of its words'.
fn entities(pieces: &[Piece], logits: &[Vec<f32>], labels: &[String]) -> Vec<Entity> {
    // `words` counts those of the last entity, while the next word may still join it.
    let (mut found, mut at, mut words) = (Vec::<Entity>::new(), 0, 0.0);
    for word in pieces.chunk_by(|_, next| next.continues) {
        let chances = softmax(&logits[at]).into_iter().zip(labels);
        at += word.len();
        let (start, end) = (word[0].characters.start, word[word.len() - 1].characters.end);
        let best = chances.reduce(|best, next| if next.0 > best.0 { next } else { best });
        // A space that is a token by itself is no word.
        let Some((score, label)) = best.filter(|_| start < end) else { continue };
        let (place, name) = match label.split_once('-') {
            Some((place @ ("B" | "I" | "E" | "L" | "S" | "U"), name)) => (place, name),
            _ => ("I", label.as_str()),
        };
        match found.last_mut() {
            _ if name == "O" => words = 0.0,
            Some(last) if words > 0.0 && last.label == name && matches!(place, "I" | "E" | "L") => {
                words += 1.0;
                (last.end, last.score) = (end, last.score + (score - last.score) / words);
            }
            _ => {
                words = 1.0;
                found.push(Entity { start, end, label: name.to_owned(), score });
            }
        }
        if !matches!(place, "B" | "I") {
            words = 0.0;
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each token is one character. One that continues a word has a `#` before its label.
    fn spans(tags: &str) -> String {
        let labels: Vec<_> = tags.split(' ').map(|tag| tag.trim_start_matches('#').to_owned()).collect();
        let piece = |(at, tag): (usize, &str)| Piece {
            id: 0,
            characters: at..at + 1,
            continues: tag.starts_with('#'),
        };
        let pieces: Vec<_> = tags.split(' ').enumerate().map(piece).collect();
        let row = |own| (0..labels.len()).map(|at| if at == own { 9.0 } else { 0.0 }).collect();
        let found = entities(&pieces, &(0..labels.len()).map(row).collect::<Vec<_>>(), &labels);
        found
            .iter()
            .map(|own| format!("{}-{} {}", own.start, own.end, own.label))
            .collect::<Vec<_>>()
            .join(", ")
    }

    #[test]
    fn words_join_into_entities_by_their_first_tokens() {
        assert_eq!(spans("B-PER #O I-PER #B-LOC O I-PER"), "0-4 PER, 5-6 PER");
        assert_eq!(spans("O #B-PER B-LOC B-LOC I-ORG"), "2-3 LOC, 3-4 LOC, 4-5 ORG");
        assert_eq!(spans("B-X E-X I-X S-X I-X"), "0-2 X, 2-3 X, 3-4 X, 4-5 X");
        assert_eq!(spans("TIME-SPAN TIME-SPAN O"), "0-2 TIME-SPAN");
    }
}
