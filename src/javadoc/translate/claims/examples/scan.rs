//! Finds the ends of calls, literals and listed phrases in plain text. Resolves nothing.

use crate::javadoc::translate::language::{Lexicon, List};

/// The text after the first of the list's phrases that it starts with, in any case.
pub fn after<'a>(list: List, text: &'a str, lexicon: &Lexicon) -> Option<&'a str> {
    lexicon.words(list).iter().find_map(|phrase| {
        let (start, rest) = text.split_at_checked(phrase.len())?;
        let is_same =
            |(own, listed): (u8, u8)| own.eq_ignore_ascii_case(&listed) || (own, listed) == (b' ', b'_');
        let is_cut = phrase.ends_with(char::is_alphabetic) && rest.starts_with(is_in_name);
        (start.bytes().zip(phrase.bytes()).all(is_same) && !is_cut).then(|| rest.trim_start())
    })
}

pub fn after_any<'a>(lists: &[List], text: &'a str, lexicon: &Lexicon) -> Option<&'a str> {
    lists.iter().find_map(|list| after(*list, text, lexicon))
}

/// What follows each phrase of the list in the text.
pub fn after_each<'a>(
    list: List,
    text: &'a str,
    lexicon: &Lexicon,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    let starts = text.char_indices().filter(|&(at, _)| !text[..at].ends_with(is_in_name));
    starts.filter_map(move |(at, _)| Some((&text[..at], after(list, &text[at..], lexicon)?)))
}

pub fn has_word(list: List, text: &str, lexicon: &Lexicon) -> bool {
    text.split(|own: char| !own.is_alphabetic() && own != '\'')
        .any(|word| lexicon.has(list, &word.to_lowercase()))
}

/// Whether the words before some examples say when those hold: "If the limit were 9:", "For en_GB:".
pub fn sets_condition(lead_in: &str, lexicon: &Lexicon) -> bool {
    let is_locale = |word: &str| {
        matches!(word.as_bytes(), [b'a'..=b'z', b'a'..=b'z', b'_' | b'-', b'A'..=b'Z', b'A'..=b'Z'])
    };
    has_word(List::SampleCondition, lead_in, lexicon)
        || lead_in.split([' ', ',', ':', '(', ')']).any(is_locale)
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

/// The characters that are in no literal, with their offsets. The quotes of a literal are in it.
pub fn outside_literals(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut quote, mut is_escaped) = (None, false);
    text.char_indices().filter(move |&(_, letter)| {
        let was_open = quote.is_some();
        match quote {
            _ if std::mem::take(&mut is_escaped) => {}
            Some(_) if letter == '\\' => is_escaped = true,
            Some(open) if letter == open || letter == '\n' => quote = None,
            None if letter == '"' || letter == '\'' => quote = Some(letter),
            _ => {}
        }
        !was_open && quote.is_none()
    })
}

pub fn depth_change(letter: char) -> i32 {
    i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter))
}

/// The literal, the brackets or the chain of names and calls that the text starts with, and the rest.
pub fn operand(text: &str) -> Option<(&str, &str)> {
    let start = if text.starts_with("new ") { "new ".len() } else { usize::from(text.starts_with('-')) };
    let mut depth = 0;
    let end = outside_literals(text).skip_while(|(at, _)| *at < start).find(|&(at, letter)| {
        depth += depth_change(letter);
        let is_link = letter == '.' && text[at + 1..].starts_with(is_in_name);
        let is_diamond = start > 1 && "<>".contains(letter) && !text[..at].contains('(');
        depth < 0 || depth == 0 && depth_change(letter) == 0 && !is_in_name(letter) && !is_link && !is_diamond
    });
    let (own, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    (own.len() > start && depth <= 0).then_some((own, rest))
}

/// The items of `("a", 2)` or `[1, 2]`, if all of the text is in that kind of brackets.
pub fn items(text: &str, bracket: char) -> Option<Vec<&str>> {
    let (mut rest, mut items) = (text.strip_prefix(bracket)?, Vec::new());
    while let Some((own, after)) = operand(rest.trim_start_matches([',', ' '])) {
        items.push(own);
        rest = after;
    }
    matches!(rest, ")" | "]").then_some(items)
}

pub fn is_call(operand: &str) -> bool {
    operand.ends_with(')') && !operand.starts_with('(')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_operand_ends_outside_its_brackets_and_literals() {
        for (own, rest) in [
            (r#"A.f("a) \"", ')').g(x -> x)"#, " returns 1"),
            ("new Box<>(1).get()", ", so"),
            (r#""a b""#, "."),
            ("-1.5", ". Next"),
            ("[1, 2]", ")"),
        ] {
            assert_eq!(operand(&[own, rest].concat()), Some((own, rest)));
        }
        assert_eq!(operand("f(1"), None);
    }
}
