//! SentencePiece's own file, for a folder without `tokenizer.json`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use prost::Message;
use serde_json::{Value, json};
use tokenizers::normalizers::Precompiled;

use super::description::{BERT, Description, ROBERTA};
use crate::config::ADAPTER;

/// Each family numbers the pieces in its own way, and has its own name for the file.
#[derive(Clone, Copy)]
pub enum Layout {
    Deberta,
    T5,
    XlmRoberta,
}

pub const FILES: [(&str, Layout); 3] = [
    ("spm.model", Layout::Deberta),
    ("spiece.model", Layout::T5),
    ("sentencepiece.bpe.model", Layout::XlmRoberta),
];

/// The fields of its protocol buffer that matter here.
#[derive(Message)]
struct Model {
    #[prost(message, repeated, tag = "1")]
    pieces: Vec<Piece>,
    #[prost(message, required, tag = "2")]
    trainer: Trainer,
    #[prost(message, required, tag = "3")]
    normalizer: Normalizer,
}

#[derive(Message)]
struct Piece {
    #[prost(string, tag = "1")]
    text: String,
    #[prost(float, tag = "2")]
    score: f32,
}

#[derive(Message)]
struct Trainer {
    /// 1, the default, is a unigram model.
    #[prost(int32, optional, tag = "3")]
    kind: Option<i32>,
}

#[derive(Message)]
struct Normalizer {
    #[prost(bytes = "vec", tag = "2")]
    table: Vec<u8>,
}

pub fn read(path: &Path, layout: Layout, lower_case: bool) -> Result<Description> {
    let describe = || describe(Model::decode(&*std::fs::read(path)?)?, layout, lower_case);
    describe().with_context(|| format!("cannot read {}", path.display()))
}

fn describe(model: Model, layout: Layout, lower_case: bool) -> Result<Description> {
    ensure!(model.trainer.kind.is_none_or(|kind| kind == 1), "it is no unigram model; {ADAPTER}");
    let mut pieces: Vec<_> = model.pieces.iter().map(|piece| (piece.text.as_str(), piece.score)).collect();
    let specials = match layout {
        Layout::Deberta => BERT,
        Layout::T5 | Layout::XlmRoberta => ROBERTA,
    };
    if let Layout::XlmRoberta = layout {
        pieces.splice(..pieces.len().min(3), ["<s>", "<pad>", "</s>", "<unk>"].map(|text| (text, 0.0)));
    }
    if !matches!(layout, Layout::T5) {
        pieces.push((specials[2], 0.0));
    }
    let unknown =
        pieces.iter().position(|piece| piece.0 == specials[3]).context("it has no unknown piece")?;
    let mut normalizers = Vec::from_iter(
        (lower_case && matches!(layout, Layout::Deberta)).then(|| json!({"type": "Lowercase"})),
    );
    if !model.normalizer.table.is_empty() {
        normalizers.push(serde_json::to_value(Precompiled::from(&model.normalizer.table)?)?);
    }
    let spaces = json!({"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"});
    let description: Value = json!({
        "normalizer": {"type": "Sequence", "normalizers": normalizers},
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "WhitespaceSplit"}, spaces]},
        "model": {"type": "Unigram", "unk_id": unknown, "vocab": pieces},
        "decoder": spaces,
    });
    let described = match layout {
        Layout::T5 => Description(description),
        _ => Description(description).with(specials)?,
    };
    Ok(described.declaring(&[&specials[..], &["<pad>", "[PAD]"]].concat()))
}
