//! Text to token ids. Knows nothing of tensors.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use rust_tokenizers::Mask;
use rust_tokenizers::tokenizer::{BertTokenizer, RobertaTokenizer, Tokenizer as _};
use rust_tokenizers::vocab::{BertVocab, BpePairVocab, RobertaVocab};
use serde::Deserialize;

use crate::config::Family;
use crate::folder;
use crate::protocol::Gap;

/// One input, with its special tokens.
pub struct Tokens {
    pub ids: Vec<i64>,
    /// Where BERT's second segment starts, or the length if there is none.
    pub second: usize,
    /// The token that a head reads: the first, or a mask.
    pub focus: usize,
}

/// A token of a text.
pub struct Piece {
    pub id: i64,
    /// Without the space before it.
    pub characters: Range<usize>,
    /// It is not the first of its word.
    pub continues: bool,
}

enum Splitter {
    WordPiece(Box<BertTokenizer>),
    BytePair(Box<RobertaTokenizer>),
}

pub struct Tokenizer {
    splitter: Splitter,
    start: i64,
    separator: i64,
    unknown: i64,
    mask: Option<i64>,
}

/// `tokenizer_config.json`
#[derive(Default, Deserialize)]
struct Options {
    do_lower_case: Option<bool>,
    strip_accents: Option<bool>,
    add_prefix_space: Option<bool>,
}

/// `tokenizer.json`
#[derive(Deserialize)]
struct Combined {
    model: Vocabulary,
}

#[derive(Deserialize)]
struct Vocabulary {
    vocab: HashMap<String, i64>,
    #[serde(default)]
    merges: Vec<Merge>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Merge {
    Joined(String),
    Split(String, String),
}

impl Vocabulary {
    fn read(folder: &Path, family: Family) -> Result<Self> {
        let own = folder.join(if family == Family::Roberta { "vocab.json" } else { "vocab.txt" });
        let combined = folder.join("tokenizer.json");
        if !own.exists() && combined.exists() {
            Ok(folder::json::<Combined>(&combined)?.model)
        } else if family == Family::Roberta {
            let merges = folder::text(&folder.join("merges.txt"))?;
            let merges = merges.lines().skip_while(|line| line.starts_with("#version"));
            Ok(Self { vocab: folder::json(&own)?, merges: merges.map(|m| Merge::Joined(m.into())).collect() })
        } else {
            Ok(Self {
                vocab: folder::text(&own)?.lines().map(str::to_owned).zip(0..).collect(),
                merges: vec![],
            })
        }
    }
}

/// A vocabulary with no special tokens registered, so that `[SEP]` or `<s>` in a text stays text.
macro_rules! plain_vocabulary {
    ($type:ident, $values:expr, $unknown:expr) => {{
        let mut vocabulary = $type {
            values: $values,
            indices: HashMap::new(),
            special_token_map: Default::default(),
            special_values: HashMap::new(),
            special_indices: HashMap::new(),
        };
        vocabulary.special_token_map.unk_token = $unknown.to_owned();
        vocabulary
    }};
}

impl Tokenizer {
    pub fn load(folder: &Path, family: Family) -> Result<Self> {
        let options: Options = folder::optional_json(&folder.join("tokenizer_config.json"))?;
        let Vocabulary { vocab, merges } = Vocabulary::read(folder, family)?;
        let [start, separator, mask, unknown] = match family {
            Family::Bert | Family::DistilBert => ["[CLS]", "[SEP]", "[MASK]", "[UNK]"],
            Family::Roberta => ["<s>", "</s>", "<mask>", "<unk>"],
        };
        let id = |token| vocab.get(token).copied().with_context(|| format!("its vocabulary has no {token}"));
        let (start, separator, mask, unknown_id) = (id(start)?, id(separator)?, id(mask).ok(), id(unknown)?);
        let splitter = if family == Family::Roberta {
            let pairs = merges.into_iter().filter_map(|merge| match merge {
                Merge::Joined(text) => text.split_once(' ').map(|(a, b)| (a.to_owned(), b.to_owned())),
                Merge::Split(a, b) => Some((a, b)),
            });
            Splitter::BytePair(Box::new(RobertaTokenizer::from_existing_vocab_and_merges(
                plain_vocabulary!(RobertaVocab, vocab, unknown),
                BpePairVocab { values: pairs.zip(0..).collect() },
                false,
                options.add_prefix_space.unwrap_or(false),
            )))
        } else {
            let lower_case = options.do_lower_case.unwrap_or(true);
            Splitter::WordPiece(Box::new(BertTokenizer::from_existing_vocab(
                plain_vocabulary!(BertVocab, vocab, unknown),
                lower_case,
                options.strip_accents.unwrap_or(lower_case),
            )))
        };
        Ok(Self { splitter, start, separator, unknown: unknown_id, mask })
    }

    pub fn single(&self, text: &str) -> Tokens {
        self.join(&self.pieces(text), None)
    }

    pub fn pair(&self, first: &str, second: &str) -> Tokens {
        self.join(&self.pieces(first), Some(&self.pieces(second)))
    }

    /// Adds the special tokens. The last piece is always next to last.
    pub fn join(&self, first: &[Piece], second: Option<&[Piece]>) -> Tokens {
        let mut ids = vec![self.start];
        ids.extend(first.iter().map(|piece| piece.id).chain([self.separator]));
        let length = ids.len();
        if let Some(second) = second {
            ids.extend(self.is_byte_pair().then_some(self.separator));
            ids.extend(second.iter().map(|piece| piece.id).chain([self.separator]));
        }
        Tokens { ids, second: length, focus: 0 }
    }

    /// The gap's text with `count` masks in it, and one of them in focus.
    pub fn masked(&self, gap: &Gap, count: usize, focus: usize) -> Result<Tokens> {
        let id = self.mask.context("its vocabulary has no mask")?;
        // The space is part of the masked word.
        let mut pieces = self.pieces(gap.before.trim_end());
        let focus = 1 + pieces.len() + focus;
        pieces.extend((0..count).map(|_| Piece { id, characters: 0..0, continues: false }));
        pieces.extend(self.pieces(&gap.after));
        Ok(Tokens { focus, ..self.join(&pieces, None) })
    }

    /// A word's tokens, unless the vocabulary cannot spell it. `spaced` says that a space comes before it.
    pub fn spell(&self, word: &str, spaced: bool) -> Option<Vec<i64>> {
        let pieces = self.pieces(&format!("{}{}", if spaced { " " } else { "" }, word.trim()));
        pieces.iter().map(|piece| (piece.id != self.unknown).then_some(piece.id)).collect()
    }

    pub fn pieces(&self, text: &str) -> Vec<Piece> {
        let found = match &self.splitter {
            // rust_tokenizers does not take Unicode's line and paragraph separators for spaces.
            Splitter::WordPiece(splitter) => {
                splitter.tokenize_with_offsets(&text.replace(['\u{2028}', '\u{2029}'], " "))
            }
            Splitter::BytePair(splitter) => splitter.tokenize_with_offsets(text),
        };
        let ids = match &self.splitter {
            Splitter::WordPiece(splitter) => splitter.convert_tokens_to_ids(&found.tokens),
            Splitter::BytePair(splitter) => splitter.convert_tokens_to_ids(&found.tokens),
        };
        let spaces: Vec<_> = text.chars().map(|character| character == ' ').collect();
        let piece = |(index, id): (usize, i64)| {
            let (start, end) =
                found.offsets[index].map_or((0, 0), |span| (span.begin as usize, span.end as usize));
            let start = (start..end).find(|&at| spaces.get(at) != Some(&true)).unwrap_or(end);
            Piece { id, characters: start..end, continues: found.masks[index] == Mask::Continuation }
        };
        ids.into_iter().enumerate().map(piece).collect()
    }

    fn is_byte_pair(&self) -> bool {
        matches!(self.splitter, Splitter::BytePair(_))
    }
}
