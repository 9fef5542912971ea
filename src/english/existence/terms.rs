//! Reads a text as terms: words, numbers and dates, with how each stands to the one before.
//! Knows nothing of what it will be compared with.

use compact_str::CompactString;
use rust_stemmers::{Algorithm, Stemmer};

use super::lexicon::{HEDGES, MONTHS, NEGATORS, SHORTENED, TELLING, has};
use super::numbers::{self, Date, Number};
use crate::english::keywords::is_stop_word;
use crate::english::{Token, TokenKind, tokenize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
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
    pub kind: Kind,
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
        !matches!(self.kind, Kind::Filler | Kind::Negator)
    }

    pub fn is_figure(&self) -> bool {
        matches!(self.kind, Kind::Number(_) | Kind::Date(_))
    }
}

pub fn read(text: &str) -> Vec<Term> {
    let text = plain(text);
    let has_case = text.contains(char::is_lowercase) || !text.trim().contains(' ');
    let mut terms = Vec::new();
    for line in text.lines() {
        let (tokens, quoted) = pieces(without_list_mark(line));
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
        let follows_name = last.is_some_and(|last| last.kind == Kind::Word && last.is_capitalised);
        let is_capital = |token: &Token| has_case && token.text.starts_with(char::is_uppercase);
        let mut word = if token.is("&") { "and".into() } else { token.word.clone() };
        let mut is_acronym = has_case && word.len() > 1 && !token.text.contains(char::is_lowercase);
        let (kind, used) = if let Some((date, used)) = numbers::date(rest) {
            (Kind::Date(date), used)
        } else if let Some(letters) = dotted_letters(rest) {
            (word, is_acronym) = (letters, true);
            (Kind::Word, word.len() * 2 - 1)
        } else if let Some((mut number, used)) = numbers::number(rest, follows_name) {
            match last.map(|last| (last.kind, &last.word)) {
                Some((Kind::Number(start), _)) if tokens[at - 1].is("-") => number.complete_year(&start),
                Some((_, word)) => number.is_hedged = has(HEDGES, word),
                None => {}
            }
            (Kind::Number(number), used)
        } else {
            let is_inside = gap < Gap::Sentence;
            let starts_name = rest.get(1).is_some_and(is_capital);
            let is_name = is_capital(token)
                && match word.as_str() {
                    "will" | "may" => is_inside || starts_name || rest.len() == 1,
                    "a" | "c" => follows_name || rest.len() == 1 || (is_inside && !starts_name),
                    "not" | "no" | "never" | "none" | "without" => is_inside && starts_name,
                    _ => is_acronym && !has(NEGATORS, &word),
                };
            let is_up_to = word == "up" && rest.get(1).is_some_and(|next| next.is("to"));
            (
                if is_name {
                    Kind::Word
                } else if is_up_to {
                    Kind::Filler
                } else {
                    kind_of(&word)
                },
                1,
            )
        };
        let stem = match numbers::month(&word).filter(|_| is_capital(token)) {
            Some(month) => stemmer.stem(MONTHS[month - 1]).as_ref().into(),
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

fn kind_of(word: &str) -> Kind {
    if has(NEGATORS, word) {
        Kind::Negator
    } else if (is_stop_word(word) && !has(TELLING, word)) || has(HEDGES, word) || word == "one" {
        Kind::Filler
    } else {
        Kind::Word
    }
}

/// The gap that the first token makes, which is punctuation.
fn gap_of(tokens: &[Token], last: Option<&Term>) -> Gap {
    let is_shortened = |last: &Term| {
        last.kind == Kind::Word && (last.word.len() == 1 || last.is_acronym || has(SHORTENED, &last.word))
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

/// The tokens of a line with no compounds among them, and whether each is inside quotation marks.
fn pieces(line: &str) -> (Vec<Token>, Vec<bool>) {
    let (mut tokens, mut quoted) = (Vec::new(), Vec::new());
    let parts = line.split('"').count();
    for (at, part) in line.split('"').enumerate() {
        if at > 0 {
            tokens.push(Token::new(TokenKind::Symbol, "'"));
        }
        tokenize(part).into_iter().for_each(|token| split(token, &mut tokens));
        quoted.resize(tokens.len(), at % 2 == 1 && at + 1 < parts);
    }
    (tokens, quoted)
}

/// Parts letters from digits, and takes hyphens and slashes out of words.
fn split(token: Token, tokens: &mut Vec<Token>) {
    if token.kind == TokenKind::Quoted {
        let inside = token.text.trim_matches('\'');
        return tokenize(inside).into_iter().for_each(|token| split(token, tokens));
    }
    // "C++", "F#".
    let is_letter =
        |last: &&mut Token| last.kind == TokenKind::Word && last.word.trim_end_matches('+').len() == 1;
    if let Some(last) = tokens.last_mut().filter(is_letter).filter(|_| token.glued && has("+ #", &token.word))
    {
        return last.word.push_str(&token.word);
    }
    if token.kind == TokenKind::Symbol || token.is("'s") {
        return tokens.push(token);
    }
    let follows_number = tokens.last().is_some_and(|last| last.kind == TokenKind::Number);
    let mut rest = token.text.as_str();
    let mut glued = token.glued;
    while let Some(first) = rest.chars().next() {
        let is_sign = first == '-' && rest.len() == token.text.len() && !follows_number;
        let (kind, length) = if first.is_ascii_digit() || is_sign {
            (TokenKind::Number, rest[1..].find(|c: char| !c.is_ascii_digit() && c != '.' && c != ','))
        } else if first.is_ascii_alphabetic() {
            (TokenKind::Word, rest[1..].find(|c: char| !c.is_ascii_alphabetic() && c != '\''))
        } else {
            (rest, glued) = (&rest[first.len_utf8()..], false);
            continue;
        };
        let (piece, after) = rest.split_at(length.map_or(rest.len(), |length| length + 1));
        let contracts = ["'m", "'re", "'ve", "'ll", "'d"].iter().find_map(|end| piece.strip_suffix(end));
        tokens.push(Token { glued, ..Token::new(kind, &contracts.unwrap_or(piece).replace('\'', "")) });
        (rest, glued) = (after, true);
    }
}

/// The "2." that starts an item of a list is not a number of the answer.
fn without_list_mark(line: &str) -> &str {
    let rest = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    let item = rest.strip_prefix(". ").or(rest.strip_prefix(") "));
    let is_mark = (1..=2).contains(&(line.trim_start().len() - rest.len()));
    item.filter(|item| is_mark && item.starts_with(|c: char| c.is_alphabetic() || c == '*')).unwrap_or(line)
}

/// In ASCII, without footnote marks such as "[2]".
fn plain(text: &str) -> String {
    let text = repaired(text).unwrap_or_else(|| text.to_owned());
    let text = text.replace(['¹', '²', '³'], " ").replace('°', " degrees ").replace(['£', '€', '¥'], "$");
    let text = deunicode::deunicode_with_tofu(&text.replace('—', " ; "), " ");
    let text = if text.contains(char::is_uppercase) { text } else { with_numbers_joined(&text) };
    let mut kept = String::with_capacity(text.len());
    for (at, part) in text.split('[').enumerate() {
        let is_mark = |mark: &str| matches!(mark.trim_matches('^').parse::<u8>(), Ok(1..100));
        match part.split_once(']') {
            Some((mark, rest)) if at > 0 && is_mark(mark) && kept.contains(char::is_alphanumeric) => {
                kept += rest
            }
            _ => kept.extend([if at > 0 { "[" } else { "" }, part]),
        }
    }
    kept
}

/// Uncased models give "3.5" back as "3. 5", and "1,200" as "1, 200".
fn with_numbers_joined(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    for word in text.split(' ') {
        let leading = word.bytes().take_while(u8::is_ascii_digit).count();
        let mut before = joined.bytes().rev();
        let fits = matches!((before.next(), leading), (Some(b'.'), 1..) | (Some(b','), 3));
        let goes_on = fits && (1..=3).contains(&before.take_while(u8::is_ascii_digit).take(4).count());
        joined.extend([if goes_on || joined.is_empty() { "" } else { " " }, word]);
    }
    joined
}

/// The text that was meant, if this is UTF-8 that was read as Windows-1252: "DÃ¡in".
fn repaired(text: &str) -> Option<String> {
    const HIGH: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let byte = |c: char| {
        u8::try_from(c).ok().or_else(|| HIGH.chars().position(|high| high == c).map(|at| 0x80 + at as u8))
    };
    String::from_utf8(text.chars().map(byte).collect::<Option<_>>()?).ok()
}
