//! The part of Markdown that shapes a `///` comment's sentences: code, links, lists and paragraphs.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, take_till, take_while_m_n};
use nom::character::complete::{char, digit1, none_of, one_of, space0, space1};
use nom::combinator::{opt, recognize, value};
use nom::multi::many1_count;
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};

/// A code span or a code block.
pub struct Code {
    pub content: Range<usize>,
    pub end: usize,
}

/// The fenced or indented block that starts with the line at `start`.
pub fn code_block(text: &str, start: usize) -> Option<Code> {
    let mut lines = text[start..].split_inclusive('\n');
    let first = lines.next()?;
    let mut at = start + first.len();
    if let Ok((info, opening)) = fence(first)
        && !info.contains('`')
    {
        let content = at;
        for line in lines {
            if let Ok((rest, closing)) = fence(line)
                && closing.starts_with(opening)
            {
                // With a language after it, it opens the next block, and this one was left open.
                return rest
                    .trim()
                    .is_empty()
                    .then(|| Code { content: content..at, end: at + line.trim_end().len() });
            }
            at += line.len();
        }
        // An open fence would swallow the tags below it.
        return None;
    }
    let is_indented = |line: &str| line.starts_with("    ") || line.starts_with('\t');
    let follows_blank = || text[..start].rsplit('\n').nth(1).is_none_or(|line| line.trim().is_empty());
    if !is_indented(first) || first.trim().is_empty() || !follows_blank() {
        return None;
    }
    at += lines.take_while(|line| is_indented(line) || line.trim().is_empty()).map(str::len).sum::<usize>();
    let end = start + text[start..at].trim_end().len();
    Some(Code { content: start..end, end })
}

fn fence(line: &str) -> IResult<&str, &str> {
    let run = |mark| take_while_m_n(3, usize::MAX, move |c| c == mark);
    nom::sequence::preceded(space0, alt((run('`'), run('~')))).parse(line)
}

/// The span that the backticks at `start` open, or else the offset after them.
pub fn code_span(text: &str, start: usize) -> Result<Code, usize> {
    let run = |at: usize| text[at..].len() - text[at..].trim_start_matches('`').len();
    let content = start + run(start);
    let mut at = content;
    while let Some(gap) = text[at..].find(['`', '\n']) {
        at += gap;
        let length = run(at);
        if length == content - start {
            return Ok(Code { content: content..at, end: at + length });
        }
        // A paragraph's end ends the search, and so does a tag.
        if length == 0 && text[at + 1..].trim_start_matches([' ', '\t']).starts_with(['\n', '@']) {
            break;
        }
        at += length.max(1);
    }
    Err(content)
}

/// Walks through a comment once, to tell which offsets are in code.
#[derive(Default)]
pub struct CodeFinder {
    at: usize,
    end: usize,
}

impl CodeFinder {
    /// The end of the last code that starts at or before `offset`, which must not decrease.
    pub fn end_of_code_before(&mut self, text: &str, offset: usize) -> usize {
        let bytes = text.as_bytes();
        while self.at <= offset {
            let starts_line = self.at == 0 || bytes[self.at - 1] == b'\n';
            let code = match starts_line.then(|| code_block(text, self.at)).flatten() {
                Some(block) => Ok(block),
                None if bytes[self.at] == b'`' => code_span(text, self.at),
                None => Err(self.at + 1),
            };
            match code {
                Ok(code) => (self.at, self.end) = (code.end, code.end),
                Err(next) => self.at = next,
            }
        }
        self.end
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum LineStart {
    Blank,
    Item,
    Heading,
    Row,
    Quote,
}

/// The mark that a line starts with.
pub fn line_start(line: &str) -> IResult<&str, LineStart> {
    let bullet = alt((recognize(one_of("-*+")), recognize((digit1, one_of(".)")))));
    let rule =
        nom::combinator::verify(is_a("-=|: "), |rule: &str| rule.contains("---") || rule.contains("==="));
    let end = || nom::combinator::peek(alt((tag("\n"), nom::combinator::eof)));
    let mark = alt((
        value(LineStart::Blank, terminated(opt(rule), end())),
        value(LineStart::Item, (bullet, space1)),
        value(LineStart::Heading, (is_a("#"), space1)),
        value(LineStart::Row, char('|')),
        value(LineStart::Quote, char('>')),
    ));
    nom::sequence::preceded(space0, mark).parse(line)
}

pub enum Link<'a> {
    /// `[Type#member]` or `[label][Type#member]`.
    Reference { label: Option<&'a str>, target: &'a str },
    /// `[label](address)`.
    Web { label: &'a str },
}

pub fn link(input: &str) -> IResult<&str, Link<'_>> {
    let inner = || recognize(many1_count(alt((tag("\\["), tag("\\]"), recognize(none_of("[]"))))));
    let bracketed = || delimited(char('['), inner(), char(']'));
    let (rest, first) = bracketed().parse(input)?;
    let address = (char('('), take_till(|c| c == ')' || c == '\n' || c == '['), char(')'));
    let plain = Link::Reference { label: None, target: first };
    let labelled = bracketed().map(|target| Link::Reference { label: Some(first), target });
    let (rest, link) = opt(alt((labelled, address.map(|_| Link::Web { label: first })))).parse(rest)?;
    Ok((rest, link.unwrap_or(plain)))
}

/// The offset of the marks that close the emphasis that `marks` open at `start`.
pub fn emphasis_end(text: &str, start: usize, marks: &str) -> Option<usize> {
    /// Emphasis is short, and the limit keeps a comment full of stars cheap.
    const REACH: usize = 400;
    let is_word = |c: char| c.is_alphanumeric();
    let content = start + marks.len();
    // Inside a word the marks are a product or a name: `a*b*c`, `MAX_VALUE`.
    if text[..start].ends_with(is_word) || text[content..].starts_with(char::is_whitespace) {
        return None;
    }
    let near = text[content..].char_indices().take(REACH).map(|(at, _)| content + at);
    near.skip(1).find(|&at| {
        text[at..].strip_prefix(marks).is_some_and(|after| !after.starts_with(is_word))
            && !text[..at].ends_with(char::is_whitespace)
    })
}
