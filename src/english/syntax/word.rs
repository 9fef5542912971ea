//! Words of running prose: the tokenizer's pieces, put together where prose treats them as one.

use std::ops::Range;

use compact_str::CompactString;

use super::lists;
use crate::english::{Token, TokenKind, tokenize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tag {
    Noun,
    Plural,
    Name,
    Pronoun,
    /// "his", "their"
    Possessive,
    /// The "'s" after an owner.
    Owner,
    Determiner,
    Number,
    Adjective,
    Adverb,
    /// A verb's plain form.
    Verb,
    /// A verb in -s.
    Third,
    Past,
    Participle,
    Gerund,
    Modal,
    /// Also "because", "if" and the like.
    Preposition,
    To,
    Conjunction,
    Wh,
    There,
    /// Punctuation.
    Mark,
}

impl Tag {
    pub fn is_noun(self) -> bool {
        matches!(self, Tag::Noun | Tag::Plural | Tag::Name)
    }

    pub fn is_verb(self) -> bool {
        matches!(self, Tag::Verb | Tag::Third | Tag::Past | Tag::Participle | Tag::Gerund)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub text: CompactString,
    pub lower: CompactString,
    pub tag: Tag,
    /// No space stands before it.
    pub glued: bool,
    /// Its bytes in the text that it came from. The halves of a contraction share theirs.
    pub span: Range<usize>,
}

impl Word {
    pub fn new(text: &str, tag: Tag) -> Word {
        let lower = CompactString::from_str_to_lowercase(text);
        Word { text: text.into(), lower, tag, glued: tag == Tag::Owner || text == ",", span: 0..0 }
    }

    pub fn is(&self, word: &str) -> bool {
        self.lower == word
    }

    pub fn is_in(&self, list: &str) -> bool {
        lists(list, &self.lower)
    }

    pub fn is_capital(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }
}

/// The words as one line of text.
pub fn spell(words: &[Word]) -> String {
    let mut text = String::new();
    for word in words {
        if !text.is_empty() && !word.glued {
            text.push(' ');
        }
        text.push_str(&word.text);
    }
    text
}

/// The words of a text, tagged only by their shape.
pub(super) fn split(text: &str) -> Vec<Word> {
    let pieces = pieces(text);
    let mut words: Vec<Word> = Vec::with_capacity(pieces.len());
    for (at, piece) in pieces.iter().enumerate() {
        match words.last_mut() {
            Some(last) if continues(last, piece, pieces.get(at + 1)) => {
                let tag = if last.tag == Tag::Mark || piece.tag == Tag::Noun { piece.tag } else { last.tag };
                let joined = Word::new(&format!("{}{}", last.text, piece.text), tag);
                *last = Word { glued: last.glued, span: last.span.start..piece.span.end, ..joined };
            }
            Some(last) if piece.glued && last.lower.ends_with('s') && matches!(&*piece.text, "'" | "’") => {
                words.push(Word { tag: Tag::Owner, ..piece.clone() });
            }
            _ => words.push(piece.clone()),
        }
    }
    words
}

/// The tokens as they were written, but for "n't".
fn pieces(text: &str) -> Vec<Word> {
    let tokens = tokenize(text);
    let runs: Vec<&[Token]> = tokens.chunk_by(|a, b| a.offset == b.offset).collect();
    let mut pieces = Vec::with_capacity(tokens.len());
    for (at, run) in runs.iter().enumerate() {
        let start = run[0].offset;
        let written = text[start..runs.get(at + 1).map_or(text.len(), |next| next[0].offset)].trim_end();
        let end = start + written.len();
        let mut push =
            |text: &str, tag, glued, span| pieces.push(Word { glued, span, ..Word::new(text, tag) });
        let glued = run[0].glued && at > 0;
        match run {
            [_, ending] if ending.is("'s") => {
                let middle = written.rfind(['\'', '’']).unwrap_or(0);
                push(&written[..middle], Tag::Noun, glued, start..start + middle);
                push(&written[middle..], Tag::Owner, true, start + middle..end);
            }
            [first, second] if !written.contains('-') => {
                push(&first.text, Tag::Noun, glued, start..end);
                push(&second.text, Tag::Noun, false, start..end);
            }
            _ => {
                let tag = match run[0].kind {
                    _ if matches!(written, "'s" | "’s") => Tag::Owner,
                    _ if written.starts_with('$') => Tag::Number,
                    TokenKind::Number => Tag::Number,
                    TokenKind::Quoted => Tag::Name,
                    TokenKind::Symbol => Tag::Mark,
                    TokenKind::Word | TokenKind::Code => Tag::Noun,
                };
                push(written, tag, glued, start..end);
            }
        }
    }
    pieces
}

fn continues(last: &Word, piece: &Word, next: Option<&Word>) -> bool {
    const JOINERS: [char; 7] = ['-', '–', '/', '&', ':', '.', '°'];
    if !piece.glued || piece.tag == Tag::Owner || last.tag == Tag::Owner {
        return false;
    }
    if last.tag == Tag::Mark {
        return piece.tag == Tag::Number && matches!(&*last.text, "£" | "€" | "¥" | "#" | "~");
    }
    if piece.tag != Tag::Mark {
        return true;
    }
    let is_initial = last.text.rsplit('.').next().is_some_and(|end| end.chars().count() == 1)
        && (last.is_capital() || last.text.contains('.') || next.is_some_and(|next| !next.is_capital()))
        && last.tag == Tag::Noun;
    let is_inside = next.is_some_and(|next| next.glued && !matches!(next.tag, Tag::Mark | Tag::Owner));
    (is_inside && piece.text.chars().all(|c| JOINERS.contains(&c)))
        || matches!(&*piece.text, "%" | "°" | "+")
        || (piece.is(".") && (is_initial || last.is_in("abbreviation")))
}
