//! The hidden states of given spans, with a classifier's scores from the same pass.

use std::ops::Range;

use anyhow::{Context, Result};
use tch::{Kind, Tensor};

use crate::classify::Classifier;
use crate::encoder::Encoder;
use crate::parts::numbers;
use crate::protocol::{Outcome, Output, Spanned};
use crate::tokenizer::{Piece, Tokenizer, Tokens};

pub fn states(
    inputs: &[Spanned],
    tokenizer: &Tokenizer,
    encoder: &Encoder,
    classifier: Option<&Classifier>,
) -> Result<Vec<Outcome<Output>>> {
    let mut outputs = Vec::new();
    for alike in inputs.chunk_by(|a, b| a.layer == b.layer) {
        let depth = depth(alike[0].layer, encoder.depth())?;
        let (tokens, spans): (Vec<_>, Vec<_>) = alike.iter().map(|input| locate(input, tokenizer)).unzip();
        let outcomes = encoder.run(&tokens, |batch| {
            let (states, focus) = encoder.states_at(depth, classifier.is_some(), batch);
            let scores = classifier.zip(focus).map(|(head, focus)| head.scores(&focus, &head.labels));
            let mut scores = scores.transpose()?.into_iter().flatten();
            let output = |(start, &position): (i64, &usize)| {
                let mean = |span: &Range<usize>| -> Tensor {
                    let rows = states.narrow(0, start + span.start as i64, span.len() as i64);
                    rows.mean_dim(0, true, Kind::Float)
                };
                let means = spans[position].iter().flatten().map(|span| Ok(numbers(&mean(span))?.concat()));
                Ok(Output::States { states: means.collect::<Result<_>>()?, scores: scores.next() })
            };
            batch.starts().zip(&batch.positions).map(output).collect()
        })?;
        outputs.extend(outcomes.into_iter().zip(spans).map(|(outcome, spans)| spans.and(outcome)));
    }
    Ok(outputs)
}

/// How many layers come before the states that Python's `hidden_states[layer]` holds.
fn depth(layer: i64, layers: usize) -> Result<usize> {
    let counted = if layer < 0 { layer + layers as i64 + 1 } else { layer };
    usize::try_from(counted).ok().filter(|&depth| depth <= layers).with_context(|| {
        format!(
            "it has no layer {layer}; choose from 0 (the embeddings) to {layers}, or from -1 (the last) back"
        )
    })
}

/// The input's tokens, and which of them each span touches.
fn locate(input: &Spanned, tokenizer: &Tokenizer) -> (Tokens, Outcome<Vec<Range<usize>>>) {
    let first = tokenizer.pieces(&input.text);
    let second = input.text_pair.as_deref().map(|text| tokenizer.pieces(text));
    let tokens = tokenizer.join(&first, second.as_deref());
    let second = second.unwrap_or_default();
    let offset = tokens.ids.len() - 1 - second.len();
    let in_first = input.spans.iter().map(|&span| touched(&first, span, 1));
    let spans = in_first.chain(input.pair_spans.iter().map(|&span| touched(&second, span, offset))).collect();
    (tokens, spans)
}

fn touched(pieces: &[Piece], (start, end): (usize, usize), offset: usize) -> Outcome<Range<usize>> {
    let touches = |piece: &Piece| piece.characters.start.max(start) < piece.characters.end.min(end);
    let ends = pieces.iter().position(touches).zip(pieces.iter().rposition(touches));
    ends.map(|(first, last)| offset + first..offset + last + 1)
        .ok_or_else(|| format!("its characters from {start} to {end} hold no token"))
}
