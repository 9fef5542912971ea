//! Cuts a block of code into statements and rows, and gives each the comment or the result that belongs to it.

use super::scan::{after_any, depth_change, is_call, operand, outside_literals};
use crate::javadoc::translate::language::{Lexicon, List};

/// A line that starts with one of these goes on from the line before.
const SEQUELS: [&str; 10] = [".", "{", "?", ":", "+", "&", "|", "else", "catch", "finally"];
/// A statement that starts with one of these does not end with its parenthesis.
const HEADS: [&str; 5] = ["for", "if", "while", "try", "synchronized"];

#[derive(Debug, Default)]
pub struct Chunk {
    /// Its lines, without comments and with the first one's indentation taken off.
    pub code: String,
    /// As it was written, comments and all.
    pub text: String,
    /// From 0.
    pub line: usize,
    /// What follows the arrow of a row, with that arrow, or else the comment at its end.
    pub note: Option<String>,
    /// It is a row with a comment as well.
    pub is_remarked: bool,
    /// The comments on lines of their own just before and just after it.
    pub above: Option<String>,
    pub below: Option<String>,
    /// Whether the next line, if there is one, is blank or a comment.
    pub ends_paragraph: bool,
}

/// The chunks, and all the comments.
pub fn chunks(lines: &[String], lexicon: &Lexicon) -> (Vec<Chunk>, String) {
    let parts: Vec<_> = lines.iter().map(|line| split_comment(line)).collect();
    let comment_line = |at: usize| parts.get(at).filter(|own| own.0.trim().is_empty()).and_then(|own| own.1);
    let is_code = |at: usize| parts.get(at).is_some_and(|own| !own.0.trim().is_empty());
    let (mut chunks, mut at) = (Vec::new(), 0);
    while at < parts.len() {
        if !is_code(at) {
            at += 1;
            continue;
        }
        let row = row(parts[at].0.trim(), lexicon);
        let last = if row.is_some() { at } else { last_line(&parts, at) };
        let margin = parts[at].0.len() - parts[at].0.trim_start().len();
        let code: Vec<_> = parts[at..=last].iter().map(|own| unindented(own.0, margin)).collect();
        let remark = parts[last].1;
        chunks.push(Chunk {
            code: row.map_or_else(|| code.join("\n"), |row| row.0.into()),
            text: lines[at..=last].join(" "),
            line: at,
            note: row.map(|row| row.1).or(remark).map(Into::into),
            is_remarked: row.is_some() && remark.is_some(),
            above: at.checked_sub(1).and_then(comment_line).map(Into::into),
            below: comment_line(last + 1).filter(|_| comment_line(last + 2).is_none()).map(Into::into),
            ends_paragraph: !is_code(last + 1),
        });
        at = last + 1;
    }
    (chunks, parts.iter().filter_map(|own| own.1).collect::<Vec<_>>().join("\n"))
}

pub fn split_comment(line: &str) -> (&str, Option<&str>) {
    let slash = outside_literals(line).find(|&(at, _)| line[at..].starts_with("//"));
    slash.map_or((line, None), |(at, _)| (&line[..at], Some(line[at + 2..].trim())))
}

fn unindented(line: &str, margin: usize) -> &str {
    let blank = line.len() - line.trim_start().len();
    line.get(blank.min(margin)..).unwrap_or(line).trim_end()
}

/// A call or an input, and then the arrow and its result.
fn row<'a>(line: &'a str, lexicon: &Lexicon) -> Option<(&'a str, &'a str)> {
    let (own, rest) = operand(line)?;
    let rest = rest.trim_start_matches([' ', '\t', ';', ')']);
    after_any(&[List::TableArrow, List::TableDash, List::ExampleThrows, List::ExampleGives], rest, lexicon)?;
    (is_call(own) || !own.starts_with(char::is_alphabetic) || own == "null").then_some((own, rest))
}

/// Of the statement that starts on this line. Samples often leave out its semicolon.
fn last_line(parts: &[(&str, Option<&str>)], first: usize) -> usize {
    let first_word = parts[first].0.trim_start().split(|own: char| !own.is_alphabetic()).next();
    let has_head = first_word.is_some_and(|word| HEADS.contains(&word));
    let mut depth = 0;
    let is_last = |&at: &usize| {
        let code = parts[at].0.trim();
        depth += outside_literals(code).map(|(_, letter)| depth_change(letter)).sum::<i32>();
        let next =
            || parts[at + 1..].iter().map(|own| own.0.trim()).find(|own| !own.is_empty()).unwrap_or("");
        let is_open = || code.ends_with(|own| "=,+.&|?:>".contains(own)) || has_head && code.ends_with(')');
        depth <= 0 && !code.is_empty() && !is_open() && !SEQUELS.iter().any(|own| next().starts_with(own))
    };
    (first..parts.len()).find(is_last).unwrap_or(parts.len() - 1)
}
