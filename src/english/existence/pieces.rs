//! Cleans a text and cuts it into the smallest tokens. Knows nothing of what they mean.

use super::lexicon::has;
use crate::english::{Token, TokenKind, tokenize};

/// The tokens of a line with no compounds among them, and whether each is inside quotation marks.
pub fn pieces(line: &str) -> (Vec<Token>, Vec<bool>) {
    let line = without_list_mark(line);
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
pub fn plain(text: &str) -> String {
    let text = repaired(text).unwrap_or_else(|| text.to_owned());
    let text =
        text.replace(['¹', '²', '³'], " ").replace('°', " degrees ").replace(['$', '£', '€', '¥'], "$ ");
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
