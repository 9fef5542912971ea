//! Divides a comment into its description and its block tags.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while, take_while1};
use nom::character::complete::{char, one_of, space0};
use nom::combinator::{opt, recognize};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::markdown;
use crate::javadoc::java::Comment;
use crate::javadoc::java::source::text::Lines;

/// The last is the no-break space, which comes with text that is pasted from a web page.
const SPACES: [char; 4] = [' ', '\t', '\x0C', '\u{A0}'];

/// A comment without its slashes and stars, line for line as in the source.
pub struct Body {
    pub text: String,
    pub is_markdown: bool,
    /// The description comes first, even if it is empty.
    pub blocks: Vec<Block>,
    first_line: u32,
    lines: Lines,
    /// The offset of each `{@` that is closed, and that of its `}`, in order.
    inline_tags: Vec<(usize, usize)>,
}

pub struct Block {
    pub tag: Tag,
    /// The offset of its `@`.
    pub start: usize,
    /// What follows the tag and its name.
    pub content: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Tag {
    Description,
    Param(String),
    /// `{@return}` too.
    Return,
    Throws(String),
    ImplSpec,
}

impl Body {
    pub fn of(comment: &Comment) -> Self {
        let is_markdown = comment.text.starts_with("///");
        let text = if is_markdown { without_slashes(&comment.text) } else { without_stars(&comment.text) };
        let (lines, inline_tags) = (Lines::of(&text), inline_tags(&text));
        let mut body =
            Self { text, is_markdown, blocks: Vec::new(), first_line: comment.line, lines, inline_tags };
        body.divide();
        body
    }

    /// In the source file.
    pub fn line(&self, offset: usize) -> u32 {
        self.first_line + self.lines.at(offset) - 1
    }

    /// The offset of the `}` of the inline tag that starts here.
    pub fn inline_tag_end(&self, start: usize) -> Option<usize> {
        let index = self.inline_tags.binary_search_by_key(&start, |tag| tag.0).ok()?;
        Some(self.inline_tags[index].1)
    }

    fn divide(&mut self) {
        let (starts, inline_return) = self.block_starts();
        let ends = starts.iter().copied().chain([self.text.len()]);
        let description = 0..ends.clone().next().unwrap_or_default();
        self.blocks.push(Block { tag: Tag::Description, start: 0, content: description.clone() });
        if let Some((start, end)) = inline_return.filter(|(_, end)| description.contains(end)) {
            self.blocks.push(Block { tag: Tag::Return, start, content: start + "{@return".len()..end });
        }
        for (&start, end) in starts.iter().zip(ends.skip(1)) {
            if let Ok((rest, tag)) = block_tag(&self.text[start..end]) {
                self.blocks.push(Block { tag, start, content: end - rest.len()..end });
            }
        }
    }

    /// The offsets of the block tags, and the braces of the first `{@return}`.
    fn block_starts(&self) -> (Vec<usize>, Option<(usize, usize)>) {
        let text = &self.text;
        let (mut starts, mut inline_return) = (Vec::new(), None);
        // An `@` before these offsets is in an example, or else in an inline tag or `<pre>`. The
        // latter may have been left open by mistake, so the tags of a contract still count there.
        let (mut example_end, mut markup_end) = (0, 0);
        let mut pre_end = PreEnd::default();
        let mut code = markdown::CodeFinder::default();
        for at in memchr::memchr3_iter(b'@', b'<', b'\n', text.as_bytes()) {
            if self.is_markdown {
                example_end = example_end.max(code.end_of_code_before(text, at));
            }
            if at < example_end {
                continue;
            }
            let rest = &text[at..];
            if rest.starts_with('<') && at >= markup_end && opens_pre(rest).is_ok() {
                markup_end = pre_end.after(text, at).unwrap_or(markup_end);
            } else if rest.starts_with('@') {
                if let Some(end) = at.checked_sub(1).and_then(|brace| self.inline_tag_end(brace)) {
                    match tag_name(rest).map(|(_, name)| name) {
                        Ok("snippet") => example_end = end,
                        Ok("code") if at < markup_end => example_end = end,
                        Ok("return") if at >= markup_end => _ = inline_return.get_or_insert((at - 1, end)),
                        _ => {}
                    }
                    markup_end = markup_end.max(end);
                } else if starts_line(text, at)
                    && if at < markup_end { block_tag(rest).is_ok() } else { tag_name(rest).is_ok() }
                {
                    starts.push(at);
                    markup_end = 0;
                }
            }
        }
        (starts, inline_return)
    }
}

/// Finds the next `</pre>` without searching any stretch twice.
#[derive(Default)]
struct PreEnd {
    found: Option<Option<usize>>,
}

impl PreEnd {
    fn after(&mut self, text: &str, start: usize) -> Option<usize> {
        if self.found.is_none_or(|found| found.is_some_and(|found| found < start)) {
            let mut ends = text[start..].match_indices("</").map(|(at, _)| start + at);
            self.found =
                Some(ends.find(|&at| text.get(at..at + 5).is_some_and(|t| t.eq_ignore_ascii_case("</pre"))));
        }
        self.found.flatten()
    }
}

/// The comment that a `package.html` stands for: what is in its `<body>`.
pub fn of_page(page: &str) -> Comment {
    let lower = page.to_ascii_lowercase();
    let start = lower.find("<body").and_then(|tag| Some(tag + lower[tag..].find('>')? + 1)).unwrap_or(0);
    let end = lower[start..].rfind("</body").map_or(page.len(), |end| start + end);
    // With a star before each line, the page's own stars are kept.
    let text = format!("/** {} */", page[start..end].replace('\n', "\n * "));
    Comment { text: text.into(), line: Lines::of(page).at(start) }
}

fn opens_pre(input: &str) -> IResult<&str, char> {
    preceded(tag_no_case("<pre"), one_of("> \n")).parse(input)
}

fn starts_line(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches(SPACES);
    before.is_empty() || before.ends_with('\n')
}

fn without_stars(comment: &str) -> String {
    let inner = comment.strip_prefix("/*").unwrap_or(comment);
    let inner = inner.strip_suffix("*/").unwrap_or(inner).trim_end_matches('*');
    let mut text = String::with_capacity(inner.len());
    for line in inner.split_inclusive('\n') {
        let starred = line.trim_start_matches(SPACES);
        text.push_str(if starred.starts_with('*') { starred.trim_start_matches('*') } else { line });
    }
    text
}

/// Indentation has a meaning in Markdown, so what all the lines have in common goes too.
fn without_slashes(comment: &str) -> String {
    let lines = || comment.split('\n').map(|line| line.trim_start().strip_prefix("///").unwrap_or(line));
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = lines().filter(|line| !line.trim().is_empty()).map(indentation).min().unwrap_or(0);
    lines().map(|line| &line[common.min(indentation(line))..]).collect::<Vec<_>>().join("\n")
}

fn inline_tags(text: &str) -> Vec<(usize, usize)> {
    let bytes = text.as_bytes();
    let (mut tags, mut open) = (Vec::new(), Vec::new());
    for at in memchr::memchr2_iter(b'{', b'}', bytes) {
        if bytes[at] == b'{' {
            open.push(at);
        } else if let Some(start) = open.pop().filter(|start| bytes[start + 1] == b'@') {
            tags.push((start, at));
        }
    }
    tags.sort_unstable();
    tags
}

/// `code` in `@code`.
pub fn tag_name(input: &str) -> IResult<&str, &str> {
    preceded(char('@'), take_while1(|c: char| c.is_ascii_alphabetic())).parse(input)
}

/// Fails on the tags that say nothing about a call: `@see`, `@apiNote`, `@param <T>` and the like.
fn block_tag(input: &str) -> IResult<&str, Tag> {
    let (rest, name) = tag_name(input)?;
    let word = || take_while1(|c: char| c.is_alphanumeric() || c == '_' || c == '$');
    let dotted = || recognize((word(), nom::multi::many0_count((char('.'), word()))));
    // Authors mark the name up, and put punctuation after it.
    let subject = || {
        let inline = delimited((tag("{@"), word(), space0), dotted(), (space0, char('}')));
        let element = delimited(tag_no_case("<code>"), dotted(), tag_no_case("</code>"));
        let marked = alt((inline, element, delimited(one_of("`["), dotted(), one_of("`]"))));
        preceded(take_while(char::is_whitespace), terminated(alt((dotted(), marked)), opt(one_of(",:;"))))
            .map(str::to_owned)
    };
    match name {
        "param" => subject().map(Tag::Param).parse(rest),
        "throws" | "exception" | "throw" => subject().map(Tag::Throws).parse(rest),
        "return" | "returns" => opt(char(':')).map(|_| Tag::Return).parse(rest),
        "implSpec" => Ok((rest, Tag::ImplSpec)),
        _ => nom::combinator::fail().parse(input),
    }
}
