//! Text to token ids and back, by the `tokenizers` crate. Knows nothing of tensors.

mod description;
mod sentencepiece;

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use tokenizers::{Encoding, Token};

use self::description::Description;
use crate::config::{ADAPTER, Family};
use crate::protocol::Gap;

/// One input, with its special tokens.
pub struct Tokens {
    pub ids: Vec<i64>,
    /// Where the second segment starts, or the length if there is none.
    pub second: usize,
    /// The token that a head reads: the first, or a mask.
    pub focus: usize,
}

/// A token of a text.
#[derive(Default)]
pub struct Piece {
    pub id: i64,
    /// Without the space before it.
    pub characters: Range<usize>,
    /// It is not the first of its word.
    pub continues: bool,
}

/// It adds no special token, and reads none in a text.
pub struct Vocabulary {
    splitter: tokenizers::Tokenizer,
    unknown: Option<i64>,
    mask: Option<i64>,
}

/// A vocabulary, and the special tokens that go around a text or a pair.
pub struct Tokenizer {
    vocabulary: Vocabulary,
    start: i64,
    /// Between the texts of a pair.
    middle: Vec<i64>,
    end: i64,
    /// How far into the middle the second segment starts, if the tokenizer marks one.
    second: Option<usize>,
}

impl Vocabulary {
    /// T5 has no family.
    pub fn load(folder: &Path, family: Option<Family>) -> Result<Self> {
        let description = Description::read(folder, family)?;
        let (unknown, mask) = (description.unknown(), description.mask());
        Ok(Self { splitter: description.build()?, unknown, mask })
    }

    /// These pieces have only their ids, which is quicker.
    pub fn split(&self, text: &str) -> Result<Vec<Piece>> {
        let found = self.splitter.encode_fast(text, false).map_err(unreadable)?;
        Ok(found.get_ids().iter().map(|&id| Piece { id: id.into(), ..Piece::default() }).collect())
    }

    pub fn text(&self, ids: &[i64]) -> Result<String> {
        let ids: Vec<_> = ids.iter().map(|&id| id as u32).collect();
        Ok(self.splitter.decode(&ids, true).map_err(unreadable)?.trim().to_owned())
    }
}

fn unreadable(error: tokenizers::Error) -> anyhow::Error {
    anyhow!("its tokenizer failed: {error}")
}

impl Tokenizer {
    pub fn load(folder: &Path, family: Family) -> Result<Self> {
        let vocabulary = Vocabulary::load(folder, Some(family))?;
        // The tokenizer shows its pattern on texts of one token that no vocabulary has.
        const WORD: u32 = u32::MAX;
        let word = || Encoding::from_tokens(vec![Token::new(WORD, String::new(), (0, 0))], 0);
        let [single, pair] =
            [None, Some(word())].map(|second| vocabulary.splitter.post_process(word(), second, true));
        let (single, pair) = (single.map_err(unreadable)?, pair.map_err(unreadable)?);
        match *pair.get_ids() {
            [start, WORD, ref middle @ .., WORD, end] if single.get_ids() == [start, WORD, end] => Ok(Self {
                start: start.into(),
                middle: middle.iter().map(|&id| id.into()).collect(),
                end: end.into(),
                second: pair.get_type_ids()[2..]
                    .iter()
                    .position(|&segment| segment > 0)
                    .filter(|_| family != Family::Roberta),
                vocabulary,
            }),
            _ => bail!("its tokenizer does not put one special token at each end of a text; {ADAPTER}"),
        }
    }

    pub fn single(&self, text: &str) -> Result<Tokens> {
        Ok(self.join(&self.vocabulary.split(text)?, None))
    }

    pub fn pair(&self, first: &str, second: &str) -> Result<Tokens> {
        Ok(self.join(&self.vocabulary.split(first)?, Some(&self.vocabulary.split(second)?)))
    }

    /// Adds the special tokens. The first piece is always second, and the last next to last.
    pub fn join(&self, first: &[Piece], second: Option<&[Piece]>) -> Tokens {
        let mut ids = vec![self.start];
        ids.extend(first.iter().map(|piece| piece.id));
        let second_segment = second.and(self.second).map(|offset| ids.len() + offset);
        if let Some(second) = second {
            ids.extend(self.middle.iter().copied().chain(second.iter().map(|piece| piece.id)));
        }
        ids.push(self.end);
        Tokens { second: second_segment.unwrap_or(ids.len()), ids, focus: 0 }
    }

    /// The gap's text with `count` masks in it, and one of them in focus.
    pub fn masked(&self, gap: &Gap, count: usize, focus: usize) -> Result<Tokens> {
        let id = self.vocabulary.mask.context("its vocabulary has no mask")?;
        // The space is part of the masked word.
        let mut pieces = self.vocabulary.split(gap.before.trim_end())?;
        let focus = 1 + pieces.len() + focus;
        pieces.extend((0..count).map(|_| Piece { id, ..Piece::default() }));
        pieces.extend(self.vocabulary.split(&gap.after)?);
        Ok(Tokens { focus, ..self.join(&pieces, None) })
    }

    /// A word's tokens, unless the vocabulary cannot spell it. `spaced` says that a space comes before it.
    pub fn spell(&self, word: &str, spaced: bool) -> Option<Vec<i64>> {
        let word = Some(word.trim()).filter(|word| !word.is_empty())?;
        let pieces = self.vocabulary.split(&format!("{}{word}", if spaced { " " } else { "" })).ok()?;
        pieces.iter().map(|piece| (Some(piece.id) != self.vocabulary.unknown).then_some(piece.id)).collect()
    }

    pub fn pieces(&self, text: &str) -> Result<Vec<Piece>> {
        let found = self.vocabulary.splitter.encode_char_offsets(text, false).map_err(unreadable)?;
        let (spaces, words): (Vec<_>, _) =
            (text.chars().map(char::is_whitespace).collect(), found.get_word_ids());
        let piece = |(index, (&id, &(start, end))): (usize, (&u32, &(usize, usize)))| {
            let start = (start..end).find(|&at| spaces.get(at) != Some(&true)).unwrap_or(end);
            Piece {
                id: id.into(),
                characters: start..end,
                continues: index > 0 && words[index - 1] == words[index],
            }
        };
        Ok(found.get_ids().iter().zip(found.get_offsets()).enumerate().map(piece).collect())
    }
}
