//! Splits text into tokens, and tokens into sentences.

use compact_str::{CompactString, ToCompactString};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TokenKind {
    Word,
    Number,
    /// Punctuation or an operator.
    Symbol,
    /// Text in quotation marks, with the marks.
    Quoted,
    /// A run in another language, which the caller made and will read.
    Code,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: TokenKind,
    /// As written, but that a contraction is spelled out.
    pub text: CompactString,
    /// What a grammar's literal words match: the text in lower case.
    pub word: CompactString,
    /// No space stands before it.
    pub glued: bool,
    /// The caller knows it as the name of something, even if it is also an English word.
    pub is_name: bool,
    /// The caller's mark for where the token came from.
    pub origin: usize,
    /// Where it starts in the text that it came from.
    pub offset: usize,
}

impl Token {
    pub fn new(kind: TokenKind, text: &str) -> Token {
        let word =
            if kind == TokenKind::Code { CompactString::default() } else { super::words::lower_case(text) };
        Token { kind, text: text.into(), word, glued: false, is_name: false, origin: 0, offset: 0 }
    }

    pub fn is(&self, word: &str) -> bool {
        self.word == word
    }
}

const OPERATORS: [(&str, &str); 17] = [
    ("<=", "<="),
    (">=", ">="),
    ("=<", "<="),
    ("==", "=="),
    ("!=", "!="),
    ("&&", "&&"),
    ("||", "||"),
    ("--", "-"),
    ("...", "..."),
    ("..", ".."),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("−", "-"),
    ("–", "-"),
    ("—", "-"),
    ("×", "*"),
];
const ABBREVIATIONS: [&str; 6] = ["e.g.", "i.e.", "etc.", "vs.", "cf.", "resp."];
const LONGEST_QUOTATION: usize = 80;

pub fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 4);
    let mut rest = text;
    loop {
        let trimmed = rest.trim_start();
        let glued = trimmed.len() == rest.len();
        if trimmed.is_empty() {
            return tokens;
        }
        let after_operand =
            glued && tokens.last().is_some_and(|t| t.kind != TokenKind::Symbol || t.is(")") || t.is("]"));
        let (kind, length, spelling) = next(trimmed, after_operand);
        let first = tokens.len();
        match kind {
            TokenKind::Word => push_word(&trimmed[..length], &mut tokens),
            _ => tokens.push(Token::new(kind, spelling.unwrap_or(&trimmed[..length]))),
        }
        tokens[first].glued = glued;
        tokens[first..].iter_mut().for_each(|token| token.offset = text.len() - trimmed.len());
        rest = &trimmed[length..];
    }
}

/// The kind and length of the token that `text` starts with, and its usual spelling if another.
fn next(text: &str, after_operand: bool) -> (TokenKind, usize, Option<&'static str>) {
    let first = text.chars().next().unwrap_or(' ');
    let tail = &text[first.len_utf8()..];
    if first.is_alphabetic() || first == '_' || first == '$' {
        let starts =
            |short: &&str| text.get(..short.len()).is_some_and(|head| head.eq_ignore_ascii_case(short));
        let length = ABBREVIATIONS.into_iter().find(starts).map_or_else(|| word_length(text), str::len);
        return (TokenKind::Word, length, None);
    }
    let signed =
        matches!(first, '-' | '+') && !after_operand && tail.starts_with(|c: char| c.is_ascii_digit());
    if first.is_ascii_digit() || signed {
        let length = usize::from(signed) + number_length(&text[usize::from(signed)..]);
        // "1-based" and "64-bit" are words.
        let compound = text[length..]
            .strip_prefix('-')
            .is_some_and(|after| after.chars().take(3).filter(|c| c.is_alphabetic()).count() == 3);
        return if compound {
            (TokenKind::Word, length + 1 + word_length(&text[length + 1..]), None)
        } else {
            (TokenKind::Number, length, None)
        };
    }
    if matches!(first, '\'' | '’')
        && tail.starts_with('s')
        && !tail[1..].starts_with(|c: char| c.is_alphanumeric() || c == '\'')
    {
        return (TokenKind::Word, first.len_utf8() + 1, None);
    }
    if (first == '"' || (first == '\'' && !after_operand))
        && let Some(end) = tail.find(first).filter(|&end| end <= LONGEST_QUOTATION)
    {
        return (TokenKind::Quoted, end + 2, None);
    }
    match OPERATORS.iter().find(|(written, _)| text.starts_with(written)) {
        Some((written, usual)) => (TokenKind::Symbol, written.len(), Some(usual)),
        None => (TokenKind::Symbol, first.len_utf8(), None),
    }
}

/// Hyphens, slashes and apostrophes between letters belong to the word.
fn word_length(text: &str) -> usize {
    let mut characters = text.char_indices().peekable();
    while let Some((at, c)) = characters.next() {
        let joins = matches!(c, '-' | '/' | '\'' | '’')
            && characters.peek().is_some_and(|(_, next)| next.is_alphabetic());
        if !(c.is_alphanumeric() || c == '_' || c == '$' || joins) {
            return at;
        }
    }
    text.len()
}

fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let thousands = byte == b',' && (1..=3).all(|i| digit(at + i)) && !digit(at + 4);
        let exponent = byte == b'-' && at > 0 && bytes[at - 1].eq_ignore_ascii_case(&b'e') && digit(at + 1);
        if !(byte.is_ascii_alphanumeric()
            || byte == b'_'
            || (byte == b'.' && digit(at + 1))
            || thousands
            || exponent)
        {
            break;
        }
        at += 1;
    }
    at
}

/// Pushes a word, or the two that it contracts.
fn push_word(text: &str, tokens: &mut Vec<Token>) {
    let mut push = |word: &str| tokens.push(Token::new(TokenKind::Word, word));
    if !text.contains(['\'', '’', '-']) && !text.eq_ignore_ascii_case("cannot") {
        return push(text);
    }
    let text = text.replace('’', "'");
    let lower = text.to_ascii_lowercase();
    let stem = |suffix: &str| {
        lower.ends_with(suffix).then(|| &text[..text.len() - suffix.len()]).filter(|stem| !stem.is_empty())
    };
    let parts = match lower.as_str() {
        "cannot" | "can't" => ["can", "not"],
        "won't" => ["will", "not"],
        "it's" => ["it", "is"],
        "there's" => ["there", "is"],
        _ if lower.starts_with("non-") || lower.starts_with("not-") => [&text[..3], &text[4..]],
        _ => match (stem("n't").or(stem("'nt")), stem("'s")) {
            (Some(verb), _) => [verb, "not"],
            (_, Some(owner)) => [owner, "'s"],
            _ => return push(&text),
        },
    };
    parts.into_iter().for_each(push);
}

/// The sentences, without their full stops. A stop inside brackets ends none.
pub fn sentences(tokens: &[Token]) -> Vec<&[Token]> {
    let mut found = Vec::new();
    let mut start = 0;
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        if token.is("(")
            && let Some(length) = tokens[at..].iter().take(LONGEST_QUOTATION).position(|t| t.is(")"))
        {
            at += length;
        } else if token.is(".") && tokens.get(at + 1).is_none_or(|next| !next.glued) {
            found.push(&tokens[start..at]);
            start = at + 1;
        }
        at += 1;
    }
    found.push(&tokens[start.min(tokens.len())..]);
    found.retain(|sentence| !sentence.is_empty());
    found
}

/// The tokens as one line of text.
pub fn join(tokens: &[Token]) -> CompactString {
    let mut text = "".to_compact_string();
    for token in tokens {
        if !text.is_empty() && !token.glued && !token.is("'s") {
            text.push(' ');
        }
        text.push_str(&token.text);
    }
    text
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn words(text: &str) -> String {
        tokenize(text).iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn contractions_are_spelled_out() {
        assert_eq!(words("Can't, doesn't; cannot be non-null"), "can|not|,|does|not|;|can|not|be|non|null");
        assert_eq!(words("the list's day-of-month"), "the|list|'s|day-of-month");
    }

    #[test]
    fn a_minus_is_a_sign_only_where_no_operand_precedes_it() {
        assert_eq!(
            words("-1 or n-1, 0-59, (-2.5e-3) 1,000 1-based"),
            "-1|or|n|-|1|,|0|-|59|,|(|-2.5e-3|)|1,000|1-based"
        );
    }

    #[test]
    fn mathematics_and_quotations_are_tokens() {
        assert_eq!(words("x ≥ 0 && s is \"a. b\" or 'c'"), "x|>=|0|&&|s|is|\"a. b\"|or|'c'");
    }

    #[test]
    fn only_real_stops_end_sentences() {
        let tokens = tokenize("See a.length, e.g. here (or there. Really). next one.");
        let found: Vec<_> = sentences(&tokens).into_iter().map(join).collect();
        assert_eq!(found, ["See a.length, e.g. here (or there. Really)", "next one"]);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_text_gives_tokens_in_order(text in "([ a-z0-9'’\"().,-]|non-|n't|\\PC){0,40}") {
            let tokens = tokenize(&text);
            prop_assert!(tokens.windows(2).all(|pair| pair[0].offset <= pair[1].offset));
            prop_assert!(sentences(&tokens).iter().map(|s| s.len()).sum::<usize>() <= tokens.len());
        }
    }
}
