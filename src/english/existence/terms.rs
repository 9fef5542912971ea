//! Reads a text as terms: words, numbers and dates, with how each stands to the one before.
//! Knows nothing of what it will be compared with.

use compact_str::CompactString;
use rust_stemmers::{Algorithm, Stemmer};

use super::dates::{self, Date};
use super::lexicon::{LISTS, lists};
use super::numbers::{self, Number};
use super::pieces::{pieces, plain};
use crate::english::keywords::is_stop_word;
use crate::english::{Token, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TermKind {
    /// A stop word or a hedge.
    Filler,
    Negator,
    Word,
    Number(Number),
    Date(Date),
}

/// What stands between a term and the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Space,
    Comma,
    Punctuation,
    Sentence,
}

#[derive(Clone, Debug)]
pub struct Term {
    pub kind: TermKind,
    /// In lower case and ASCII.
    pub word: CompactString,
    pub stem: CompactString,
    pub gap: Gap,
    pub is_capitalised: bool,
    /// All in capitals, or letters with full stops.
    pub is_acronym: bool,
    pub is_quoted: bool,
}

impl Term {
    pub fn is_content(&self) -> bool {
        !matches!(self.kind, TermKind::Filler | TermKind::Negator)
    }

    pub fn is_figure(&self) -> bool {
        matches!(self.kind, TermKind::Number(_) | TermKind::Date(_))
    }
}

pub fn read(text: &str) -> Vec<Term> {
    let text = plain(text);
    let has_case = text.contains(char::is_lowercase) || !text.trim().contains(' ');
    let mut terms = Vec::new();
    for line in text.lines() {
        let (tokens, quoted) = pieces(line);
        read_line(&tokens, &quoted, has_case, &mut terms);
    }
    terms
}

fn read_line(tokens: &[Token], quoted: &[bool], has_case: bool, terms: &mut Vec<Term>) {
    let stemmer = Stemmer::create(Algorithm::English);
    let (mut at, mut gap) = (0, Gap::Sentence);
    while let Some(token) = tokens.get(at) {
        let rest = &tokens[at..];
        let last = terms.last().filter(|_| gap == Gap::Space);
        if token.kind == TokenKind::Symbol && !token.is("&") {
            gap = gap.max(gap_of(rest, last));
            at += 1;
            continue;
        }
        let follows_name = last.is_some_and(|last| last.kind == TermKind::Word && last.is_capitalised);
        let is_capital = |token: &Token| has_case && token.text.starts_with(char::is_uppercase);
        let mut word = if token.is("&") { "and".into() } else { token.word.clone() };
        let mut is_acronym = has_case && word.len() > 1 && !token.text.contains(char::is_lowercase);
        let (kind, used) = if let Some((date, used)) = dates::date(rest) {
            (TermKind::Date(date), used)
        } else if let Some(letters) = dotted_letters(rest) {
            (word, is_acronym) = (letters, true);
            (TermKind::Word, word.len() * 2 - 1)
        } else if let Some((mut number, used)) = numbers::number(rest, follows_name) {
            match last.map(|last| (last.kind, &last.word)) {
                Some((TermKind::Number(start), _)) if tokens[at - 1].is("-") => number.complete_year(&start),
                Some((_, word)) => number.is_hedged = lists("hedge", word),
                None => {}
            }
            (TermKind::Number(number), used)
        } else {
            let is_name = is_capital(token) && is_name(rest, gap, follows_name, is_acronym);
            (if is_name { TermKind::Word } else { kind_of(rest) }, 1)
        };
        let stem = match dates::month(&word).filter(|_| is_capital(token)) {
            Some(month) => stemmer.stem(&LISTS.list("month")[month - 1]).as_ref().into(),
            None if is_acronym => word.clone(),
            None => stemmer.stem(&american(&word)).as_ref().into(),
        };
        let is_capitalised = is_capital(token);
        terms.push(Term { kind, word, stem, gap, is_capitalised, is_acronym, is_quoted: quoted[at] });
        (at, gap) = (at + used, Gap::Space);
    }
}

fn american(word: &str) -> String {
    let endings = [
        ("our", "or"),
        ("ours", "ors"),
        ("tre", "ter"),
        ("ise", "ize"),
        ("ised", "ized"),
        ("isation", "ization"),
    ];
    let respell = |(british, american): &(&str, &str)| {
        word.strip_suffix(british).filter(|start| start.len() >= 3).map(|start| format!("{start}{american}"))
    };
    endings.iter().find_map(respell).unwrap_or_else(|| word.into())
}

/// Whether the first token, which has a capital, is part of a name though it may be a stop word: "Will", "US".
fn is_name(tokens: &[Token], gap: Gap, follows_name: bool, is_acronym: bool) -> bool {
    let is_inside = gap < Gap::Sentence;
    let starts_name = tokens.get(1).is_some_and(|next| next.text.starts_with(char::is_uppercase));
    match tokens[0].word.as_str() {
        "will" | "may" => is_inside || starts_name || tokens.len() == 1,
        "a" | "c" => follows_name || tokens.len() == 1 || (is_inside && !starts_name),
        word if lists("negator", word) => is_inside && starts_name && !is_acronym,
        _ => is_acronym,
    }
}

/// Of the first token.
fn kind_of(tokens: &[Token]) -> TermKind {
    match (tokens[0].word.as_str(), tokens.get(1).map(|next| next.word.as_str())) {
        ("one" | "&", _) | ("up", Some("to")) => TermKind::Filler,
        (word, _) if lists("negator", word) => TermKind::Negator,
        (word, _) if lists("hedge", word) || (is_stop_word(word) && !lists("telling", word)) => {
            TermKind::Filler
        }
        _ => TermKind::Word,
    }
}

/// The gap that the first token makes, which is punctuation.
fn gap_of(tokens: &[Token], last: Option<&Term>) -> Gap {
    let is_shortened = |last: &Term| {
        last.kind == TermKind::Word
            && (last.word.len() == 1 || last.is_acronym || lists("shortened", &last.word))
    };
    match tokens[0].word.as_str() {
        "." if last.is_some_and(is_shortened) => Gap::Space,
        "." | "!" | "?" => Gap::Sentence,
        "," => Gap::Comma,
        "-" if tokens[0].glued => Gap::Space,
        "*" | "'" | "`" | "$" | "#" => Gap::Space,
        _ => Gap::Punctuation,
    }
}

/// The letters of "U.S." or "B. R.".
fn dotted_letters(tokens: &[Token]) -> Option<CompactString> {
    let is_letter = |pair: &&[Token]| {
        pair[0].kind == TokenKind::Word && pair[0].word.len() == 1 && pair.get(1).is_none_or(|t| t.is("."))
    };
    let letters: CompactString = tokens.chunks(2).take_while(is_letter).map(|pair| &*pair[0].word).collect();
    (letters.len() > 1).then_some(letters)
}
