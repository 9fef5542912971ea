//! T5's vocabulary: text to token ids and back. Knows nothing of tensors.

use std::fs::File;
use std::io::Write;
use std::os::fd::FromRawFd;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rust_tokenizers::tokenizer::{T5Tokenizer, Tokenizer as _};
use rust_tokenizers::vocab::{SentencePieceModel, T5Vocab, Vocab as _};
use serde::Deserialize;

use crate::folder;

const SPECIAL: [&str; 3] = ["<unk>", "<pad>", "</s>"];

pub struct Unigram(T5Tokenizer);

/// `tokenizer.json`
#[derive(Deserialize)]
struct Combined {
    model: Pieces,
}

#[derive(Deserialize)]
struct Pieces {
    /// With their log probabilities, in the order of their ids.
    vocab: Vec<(String, f32)>,
}

impl Unigram {
    pub fn load(folder: &Path) -> Result<Self> {
        let own = folder.join("spiece.model");
        let (mut vocabulary, mut model) = if own.exists() {
            read(&own).with_context(|| format!("cannot read {}", own.display()))?
        } else {
            from_pieces(&folder::json::<Combined>(&folder.join("tokenizer.json"))?.model.vocab)?
        };
        // So that `</s>` in a text stays text.
        vocabulary.special_values.clear();
        for text in SPECIAL {
            let node = text.chars().try_fold(&mut model.root, |node, next| node.children.get_mut(&next));
            node.into_iter().for_each(|node| node.end = false);
        }
        Ok(Self(T5Tokenizer::from_existing_vocab_and_model(vocabulary, model, false)))
    }

    pub fn ids(&self, text: &str) -> Vec<i64> {
        // SentencePiece reads zero-width marks and the replacement character as spaces.
        let is_space =
            |c: char| c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}' | '\u{fffd}');
        let pieces: Vec<_> = text.split(is_space).flat_map(|word| self.0.tokenize(word)).collect();
        self.0.convert_tokens_to_ids(&pieces)
    }

    pub fn text(&self, ids: &[i64]) -> String {
        let pieces = ids.iter().filter_map(|id| self.0.vocab().indices.get(id));
        let is_text =
            |piece: &&String| !SPECIAL.contains(&piece.as_str()) && !piece.starts_with("<extra_id_");
        self.0.convert_tokens_to_string(pieces.filter(is_text).cloned().collect()).trim().to_owned()
    }
}

fn read(path: &Path) -> Result<(T5Vocab, SentencePieceModel)> {
    Ok((T5Vocab::from_file(path)?, SentencePieceModel::from_file(path)?))
}

/// rust_tokenizers reads only SentencePiece's own format, a protocol buffer, and only from a path.
fn from_pieces(pieces: &[(String, f32)]) -> Result<(T5Vocab, SentencePieceModel)> {
    let mut bytes = Vec::new();
    for (text, score) in pieces {
        // Then each length fits in a byte.
        ensure!(text.len() <= 120, "its piece {text:?} is too long");
        let length = text.len() as u8;
        bytes.extend(
            [&[0x0a, length + 7, 0x0a, length], text.as_bytes(), &[0x15], &score.to_le_bytes()].concat(),
        );
    }
    // SAFETY: the name is a C string.
    let descriptor = unsafe { libc::memfd_create(c"spiece.model".as_ptr(), 0) };
    ensure!(descriptor >= 0, std::io::Error::last_os_error());
    // SAFETY: it is open, and nothing else owns it.
    let mut file = unsafe { File::from_raw_fd(descriptor) };
    file.write_all(&bytes)?;
    read(Path::new(&format!("/proc/self/fd/{descriptor}")))
}
