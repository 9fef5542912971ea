//! Cuts a section into sentences of tokens, with its Java as single tokens.

use super::lexicon::{Lexicon, List};
use crate::english::{self, Token, TokenKind};
use crate::javadoc::java::{Formula, Literal, Operator, Place, Span, SpanKind};

#[derive(Debug, Default)]
pub struct Sentence {
    pub tokens: Vec<Token>,
    /// It stood in parentheses inside the sentence before it.
    pub is_aside: bool,
    /// An aside was taken out of it, so it may say more than its tokens do.
    pub is_glossed: bool,
    /// It stands in a list item, and may depend on what introduced the list.
    pub is_item: bool,
    pub is_first_in_block: bool,
    /// Where it starts and ends: a span's index, and an offset in that span's text.
    pub start: (usize, usize),
    pub end: (usize, usize),
}

pub fn sentences(spans: &[Span], lexicon: &Lexicon, is_name: &impl Fn(&str) -> bool) -> Vec<Sentence> {
    let mut found = Vec::new();
    let mut block: Vec<Token> = Vec::new();
    let mut is_item = false;
    let mut glued = false;
    for index in 0..=spans.len() {
        let span = spans.get(index);
        if let Some(span) = span.filter(|span| !matches!(span.kind, SpanKind::Break | SpanKind::Item)) {
            let first = block.len();
            block.extend(tokens_of(span, lexicon));
            block[first..].iter_mut().for_each(|token| token.origin = index);
            if let Some(token) = block.get_mut(first) {
                token.glued = glued && !span.text.starts_with(char::is_whitespace);
            }
            glued = !span.text.ends_with(char::is_whitespace) && (glued || !span.text.is_empty());
            if span.kind != SpanKind::Preformatted {
                continue;
            }
        }
        let tokens = merge_formulas(tidy(std::mem::take(&mut block), lexicon, is_name), lexicon);
        let pieces = english::sentences(&tokens);
        let starts: Vec<_> = pieces.iter().map(|piece| (piece[0].origin, piece[0].offset)).collect();
        for (number, piece) in pieces.iter().enumerate() {
            let end = starts.get(number + 1).copied().unwrap_or((index + 1, 0));
            split_asides(
                piece,
                lexicon,
                Sentence {
                    is_item,
                    is_first_in_block: number == 0,
                    start: starts[number],
                    end,
                    ..Sentence::default()
                },
                &mut found,
            );
        }
        is_item = span.is_some_and(|span| span.kind == SpanKind::Item);
        glued = false;
    }
    found
}

/// Plain text with Java in backticks, as a user's corrections and the grammar's examples have it.
pub fn spans_of(text: &str, place: &Place) -> Vec<Span> {
    let kinds = [SpanKind::Prose, SpanKind::Code].into_iter().cycle();
    text.split('`')
        .zip(kinds)
        .map(|(text, kind)| Span { kind, text: text.into(), place: place.clone() })
        .collect()
}

impl Sentence {
    /// The sentence as it was written, on one line, and the line that it starts on.
    pub fn source(&self, spans: &[Span]) -> (String, Place) {
        let mut text = String::new();
        for (index, span) in spans.iter().enumerate().take(self.end.0 + 1).skip(self.start.0) {
            let from = if index == self.start.0 { self.start.1 } else { 0 };
            let to = if index == self.end.0 { self.end.1 } else { span.text.len() };
            text.push_str(span.text.get(from..to).unwrap_or_default());
        }
        let first = &spans[self.start.0];
        let mut place = first.place.clone();
        place.line += first.text.get(..self.start.1).map_or(0, |before| before.matches('\n').count()) as u32;
        (text.split_whitespace().collect::<Vec<_>>().join(" "), place)
    }

    /// Whether it is worth parsing: it has a word of the list, a literal or Java.
    pub fn has_cue(&self, list: List, lexicon: &Lexicon) -> bool {
        let is_literal =
            |token: &Token| matches!(token.kind, TokenKind::Number | TokenKind::Quoted | TokenKind::Code);
        self.tokens.iter().any(|token| is_literal(token) || lexicon.has(list, &token.word))
    }

    pub fn has_word_of(&self, list: List, lexicon: &Lexicon) -> bool {
        lexicon.has_any(list, &self.tokens)
    }
}

fn tokens_of(span: &Span, lexicon: &Lexicon) -> Vec<Token> {
    let text = span.text.trim();
    match &span.kind {
        SpanKind::Link(reference) => match (&reference.class, &reference.member, &reference.parameters) {
            (Some(class), Some(constant), None)
                if !constant.contains(char::is_lowercase)
                    && (!reference.has_label || text.to_uppercase().ends_with(&**constant)) =>
            {
                vec![Token::new(TokenKind::Code, &format!("{class}.{constant}"))]
            }
            _ if reference.has_label && !text.ends_with(')') => english::tokenize(&span.text),
            _ => code(text, lexicon),
        },
        SpanKind::Code | SpanKind::Value(_) => code(text, lexicon),
        SpanKind::Preformatted => vec![Token::new(TokenKind::Code, text)],
        _ => english::tokenize(&span.text),
    }
}

/// Java is one token, but for literals, which rules name. What is half English is read as English.
fn code(text: &str, lexicon: &Lexicon) -> Vec<Token> {
    let is_plain = text.chars().all(|c| c.is_ascii_alphabetic());
    let kind = match (text, if is_plain { None } else { Formula::parse(text) }) {
        ("", _) => return Vec::new(),
        _ if lexicon.has(List::TextPlainInCode, text) => TokenKind::Word,
        (_, Some(Formula::Literal(Literal::String(_) | Literal::Char(_)))) => TokenKind::Quoted,
        (_, Some(Formula::Literal(_))) => TokenKind::Number,
        (_, None) if text.contains(char::is_whitespace) || text.starts_with(['<', '>', '=', '[', '(']) => {
            return mixed(text);
        }
        (_, Some(Formula::Array(None, _))) => return mixed(text),
        (_, Some(Formula::Binary(Operator::Subtract, ..))) if is_spaced_span(text) => return mixed(text),
        _ => TokenKind::Code,
    };
    vec![Token::new(kind, text)]
}

fn mixed(text: &str) -> Vec<Token> {
    english::tokenize(text).into_iter().map(|token| Token { offset: 0, ..token }).collect()
}

/// Marks names, and mends the words that markup cut in two.
fn tidy(tokens: Vec<Token>, lexicon: &Lexicon, is_name: &impl Fn(&str) -> bool) -> Vec<Token> {
    let mut tidied: Vec<Token> = Vec::with_capacity(tokens.len());
    for mut token in tokens {
        match tidied.last_mut() {
            Some(last)
                if token.glued
                    && last.kind == TokenKind::Code
                    && lexicon.has(List::TextCodeSuffix, &token.word) =>
            {
                last.text.push_str(&token.word)
            }
            Some(last) if token.glued && token.is("-") && lexicon.has(List::TextPrefix, &last.word) => {}
            _ => {
                token.is_name = is_name(&token.text);
                if token.text.ends_with("Exception")
                    && let [word, ..] = lexicon.words(List::TextException)
                {
                    token.word = word.into();
                } else if token.kind == TokenKind::Word
                    && token.text.contains(['-', '/'])
                    && token.text.split(['-', '/']).all(is_name)
                {
                    token = Token { kind: TokenKind::Code, word: "".into(), ..token };
                }
                tidied.push(token);
            }
        }
    }
    tidied
}

/// Joins the calls, fields and arithmetic that stand in the prose without markup.
fn merge_formulas(tokens: Vec<Token>, lexicon: &Lexicon) -> Vec<Token> {
    let mut merged: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut at = 0;
    while at < tokens.len() {
        let quoted = || tokens.get(at..at + 3).filter(|three| is_span(three)).map(|_| at + 3);
        let mut end = formula_end(&tokens, at, 0, lexicon).or_else(quoted).unwrap_or(at + 1);
        let is_span = is_span(&tokens[at..end]);
        if is_span && merged.last().is_some_and(|word| lexicon.has(List::TextBeforeBounds, &word.word)) {
            end = at + 1;
        }
        merged.push(match &tokens[at..end] {
            [single] => single.clone(),
            run if is_span => {
                let word = lexicon.words(List::TextSpan).first().map(Into::into).unwrap_or_default();
                Token { text: english::join(run), kind: TokenKind::Word, word, ..run[0].clone() }
            }
            // "SHA-256" is a name to the rules that know it, and to the others a subtraction.
            [name, dash, number]
                if dash.is("-") && number.glued && number.kind == TokenKind::Number && !name.is_name =>
            {
                let text = english::join(&tokens[at..end]);
                Token { word: text.to_lowercase(), text, kind: TokenKind::Code, ..name.clone() }
            }
            run => Token {
                text: english::join(run),
                kind: TokenKind::Code,
                word: "".into(),
                is_name: false,
                ..run[0].clone()
            },
        });
        at = end;
    }
    merged
}

/// "28-31", "0-n" and "1-MAX" are no subtractions.
fn is_span(tokens: &[Token]) -> bool {
    let [low, dash, high, rest @ ..] = tokens else { return false };
    let is_constant = high.text.len() > 1 && !high.text.contains(char::is_lowercase);
    let is_pair = rest.is_empty() && (high.kind == low.kind || (is_constant && dash.glued));
    dash.is("-") && matches!(low.kind, TokenKind::Number | TokenKind::Quoted) && (is_pair || low.is("0"))
}

/// With a space after each dash, since "0-size" would be one word, as "64-bit" is.
fn is_spaced_span(text: &str) -> bool {
    let (sign, rest) = text.split_at(usize::from(text.starts_with('-')));
    is_span(&mixed(&[sign, &rest.replace('-', "- ")].concat()))
}

fn formula_end(tokens: &[Token], start: usize, depth: usize, lexicon: &Lexicon) -> Option<usize> {
    let mut end = operand_end(tokens, start, depth, lexicon)?;
    while let Some(next) = tokens.get(end) {
        if next.kind == TokenKind::Number && next.glued && next.text.starts_with(['-', '+']) {
            end += 1;
        } else if matches!(next.word.as_str(), "+" | "-" | "*" | "/" | "%" | "^")
            && let Some(after) = operand_end(tokens, end + 1, depth, lexicon)
        {
            end = after;
        } else {
            break;
        }
    }
    Some(end)
}

fn operand_end(tokens: &[Token], start: usize, depth: usize, lexicon: &Lexicon) -> Option<usize> {
    let first = tokens.get(start)?;
    let glued = |at: usize| tokens.get(at).filter(|token| token.glued);
    let mut end = start + 1;
    match first.kind {
        TokenKind::Symbol if first.is("(") && depth < 8 => {
            let inner = formula_end(tokens, start + 1, depth + 1, lexicon)?;
            // "(1)" and "(1-12)" are asides, and "(n - 1)" an operand.
            let is_sum = inner > start + 2 && !is_span(&tokens[start + 1..inner]);
            end = (tokens.get(inner)?.is(")") && is_sum).then_some(inner + 1)?;
        }
        TokenKind::Symbol | TokenKind::Quoted => return None,
        TokenKind::Number => return Some(end),
        TokenKind::Word | TokenKind::Code => {}
    }
    while let Some(next) = glued(end) {
        if (next.is(".") || next.is("#")) && glued(end + 1).is_some_and(|name| name.kind == TokenKind::Word) {
            end += 2;
        } else if next.is("(") || next.is("[") {
            let Some(length) = bracketed(&tokens[end..]) else { break };
            end += length;
        } else {
            break;
        }
    }
    let is_constant = first.text.len() > 1 && !first.text.contains(char::is_lowercase);
    (end > start + 1
        || first.kind == TokenKind::Code
        || first.is_name
        || is_constant
        || lexicon.has(List::TextOperand, &first.word))
    .then_some(end)
}

/// How many tokens the bracket at the start encloses, itself and its partner included.
fn bracketed(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    let close = tokens.iter().take(80).position(|token| {
        depth += i32::from(token.is("(") || token.is("[")) - i32::from(token.is(")") || token.is("]"));
        depth == 0
    });
    close.map(|close| close + 1)
}

/// Adds the sentence without its asides, and then each aside as a sentence of its own.
fn split_asides(tokens: &[Token], lexicon: &Lexicon, mut main: Sentence, found: &mut Vec<Sentence>) {
    let mut asides = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let length = if tokens[at].is("(") {
            bracketed(&tokens[at..]).filter(|&n| tokens[at + n - 1].is(")"))
        } else {
            None
        };
        let whole = &tokens[at..at + length.unwrap_or(1)];
        at += whole.len();
        let [open, inner @ .., _] = whole else {
            main.tokens.extend_from_slice(whole);
            continue;
        };
        let starts = |list| inner.first().is_some_and(|first| lexicon.has(list, &first.word));
        let is_relation =
            |token: &Token| token.kind != TokenKind::Quoted && token.text.contains(['<', '>', '=']);
        let is_bounds = match inner {
            [span] => lexicon.has(List::TextSpan, &span.word),
            [low, mark, high] => mark.is(",") || [low, high].iter().all(|end| end.kind == TokenKind::Number),
            _ => false,
        };
        let is_interval = is_bounds
            && main.tokens.last().is_some_and(|word| lexicon.has(List::TextBeforeInterval, &word.word));
        let binds = lexicon.has_any(List::Binding, inner)
            || (starts(List::WordCase) && inner.len() > 2)
            || starts(List::TextAsideBinds)
            || (starts(List::WordDenial) && inner.len() == 1);
        if starts(List::TextAsideJoins) && !main.tokens.is_empty() {
            main.tokens.push(Token { origin: open.origin, ..Token::new(TokenKind::Symbol, ",") });
            main.tokens.extend_from_slice(inner);
        } else if binds || is_interval || inner.iter().any(is_relation) {
            main.tokens.extend_from_slice(whole);
            // In mid-sentence, "(< 0)" explains the word before it and demands nothing.
            let is_last = tokens.get(at).is_none_or(|next| next.kind == TokenKind::Symbol);
            asides.extend((!binds && !is_interval && is_last).then_some(inner));
        } else {
            main.is_glossed = true;
            asides.push(inner);
        }
    }
    let (start, end, is_item) = (main.start, main.end, main.is_item);
    found.extend((!main.tokens.is_empty()).then_some(main));
    for aside in asides.into_iter().flat_map(english::sentences) {
        found.push(Sentence {
            tokens: aside.to_vec(),
            is_aside: true,
            is_item,
            start,
            end,
            ..Sentence::default()
        });
    }
}
