//! The hidden states of given spans, with a classifier's scores from the same pass.

use std::ops::Range;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::classify::Classifier;
use crate::batch::Pool;
use crate::network::Encoder;
use crate::parts::numbers;
use crate::protocol::{Outcome, Output, Spanned};
use crate::tokenizer::{Piece, Tokenizer, Tokens};

pub fn states(
    inputs: &[Spanned],
    tokenizer: &Tokenizer,
    encoder: &Encoder,
    classifier: Option<&Classifier>,
) -> Result<Vec<Outcome<Output>>> {
    let (mut outputs, stack) = (Vec::new(), encoder.stack()?);
    for alike in inputs.chunk_by(|a, b| a.layer == b.layer) {
        let depth = depth(alike[0].layer, stack.depth())?;
        let located = alike.par_iter().map(|input| locate(input, tokenizer)).collect::<Result<Vec<_>>>()?;
        let (tokens, spans): (Vec<_>, Vec<_>) = located.into_iter().unzip();
        let outcomes = encoder.run(&tokens, |batch| {
            let (states, summary) = stack.states_at(depth, classifier.is_some(), batch);
            let own = |position: usize| spans[position].iter().flatten();
            let rows = batch.rows.iter().zip(&batch.positions).flat_map(|(rows, &position)| {
                own(position).map(|span| rows.start + span.start as i64..rows.start + span.end as i64)
            });
            let rows: Vec<_> = rows.collect();
            let means = (!rows.is_empty()).then(|| numbers(&batch.pool(&states, &rows, Pool::Mean)));
            let mut means = means.transpose()?.into_iter().flatten();
            let scores = classifier.zip(summary).map(|(head, summary)| head.scores(&summary, &head.labels));
            let mut scores = scores.transpose()?.into_iter().flatten();
            let output = |&position: &usize| Output::States {
                states: means.by_ref().take(own(position).count()).collect(),
                scores: scores.next(),
            };
            Ok(batch.positions.iter().map(output).collect())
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
fn locate(input: &Spanned, tokenizer: &Tokenizer) -> Result<(Tokens, Outcome<Vec<Range<usize>>>)> {
    let first = tokenizer.pieces(&input.text)?;
    let second = input.text_pair.as_deref().map(|text| tokenizer.pieces(text)).transpose()?;
    let tokens = tokenizer.join(&first, second.as_deref());
    let second = second.unwrap_or_default();
    let offset = tokens.ids.len() - 1 - second.len();
    let in_first = input.spans.iter().map(|&span| touched(&first, span, 1));
    let spans = in_first.chain(input.pair_spans.iter().map(|&span| touched(&second, span, offset))).collect();
    Ok((tokens, spans))
}

fn touched(pieces: &[Piece], (start, end): (usize, usize), offset: usize) -> Outcome<Range<usize>> {
    let touches = |piece: &Piece| piece.characters.start.max(start) < piece.characters.end.min(end);
    let ends = pieces.iter().position(touches).zip(pieces.iter().rposition(touches));
    ends.map(|(first, last)| offset + first..offset + last + 1)
        .ok_or_else(|| format!("its characters from {start} to {end} hold no token"))
}
