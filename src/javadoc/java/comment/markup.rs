//! Undoes the markup of one block of a comment: inline tags, HTML and Markdown.

use std::ops::Range;

use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::char;
use nom::combinator::{opt, recognize};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::blocks::{Body, tag_name};
use super::html::{self, Element};
use super::markdown::{self, LineStart, Link};
use super::writer::Writer;
use crate::javadoc::java::{Name, Reference, Span, SpanKind};

/// Of inline tags in inline tags.
const MAX_DEPTH: usize = 16;

/// A reference as it is written: `Type#member(int, String)`.
pub struct Target<'a> {
    /// Empty for the class of the comment.
    pub class: &'a str,
    pub member: Option<&'a str>,
    pub parameters: Option<Vec<String>>,
}

/// What the comment's text alone cannot tell.
pub trait Surroundings {
    fn reference(&self, target: Target) -> Reference;
    /// A constant's value as Java writes it.
    fn value(&self, reference: &Reference) -> Option<String>;
    /// What `{@inheritDoc}`, or `{@inheritDoc from}`, stands for. `in_return` inside `{@return}`.
    fn inherit(&mut self, from: Option<&str>, in_return: bool) -> Option<Vec<Span>>;
}

pub fn spans(
    body: &Body,
    range: Range<usize>,
    file: &Name,
    surroundings: &mut dyn Surroundings,
) -> Vec<Span> {
    let writer = Writer::new(file.clone());
    let mut reader =
        Reader { body, file, surroundings, writer, depth: 0, in_return: false, line_start: None };
    reader.read(range);
    reader.writer.finish()
}

struct Reader<'a> {
    body: &'a Body,
    file: &'a Name,
    surroundings: &'a mut dyn Surroundings,
    writer: Writer,
    depth: usize,
    in_return: bool,
    /// The mark that the current Markdown line starts with.
    line_start: Option<LineStart>,
}

impl Reader<'_> {
    fn read(&mut self, range: Range<usize>) {
        let text = &self.body.text[..range.end];
        if self.depth >= MAX_DEPTH {
            return self.prose(range);
        }
        self.depth += 1;
        let is_markdown = self.body.is_markdown;
        let next_mark = |text: &[u8]| match is_markdown {
            true => text.iter().position(|byte| b"{<&\n`[*_\\|".contains(byte)),
            false => memchr::memchr3(b'{', b'<', b'&', text),
        };
        let mut at = range.start;
        if at == 0 && self.body.is_markdown {
            at = self.line(text, at);
        }
        while let Some(plain) = next_mark(&text.as_bytes()[at..]) {
            self.prose(at..at + plain);
            at += plain;
            let end = match text.as_bytes()[at] {
                b'{' => self.inline_tag(text, at),
                b'<' => self.element(text, at),
                b'&' => self.entity(text, at),
                _ if self.writer.is_in(Element::Preformatted) => None,
                _ => self.markdown(text, at),
            };
            at = end.unwrap_or_else(|| {
                self.prose(at..at + 1);
                at + 1
            });
        }
        self.prose(at..range.end);
        self.depth -= 1;
    }

    fn prose(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            self.writer.prose(&self.body.text[range.clone()], self.body.line(range.start));
        }
    }

    /// The text of a stretch, without its markup.
    fn plain(&mut self, range: Range<usize>) -> String {
        let outer = std::mem::replace(&mut self.writer, Writer::new(self.file.clone()));
        self.read(range);
        std::mem::replace(&mut self.writer, outer).finish().into_iter().map(|span| span.text).collect()
    }

    // The methods below read what starts at `at`, if it is what they read, and give its end.

    fn entity(&mut self, text: &str, at: usize) -> Option<usize> {
        let (rest, decoded) = html::entity(&text[at..]).ok()?;
        self.writer.prose(&decoded, self.body.line(at));
        Some(text.len() - rest.len())
    }

    fn element(&mut self, text: &str, at: usize) -> Option<usize> {
        if let Some(comment) = text[at..].strip_prefix("<!--") {
            return Some(comment.split_once("-->").map_or(text.len(), |(_, rest)| text.len() - rest.len()));
        }
        let (rest, html::Markup { element, name, is_end }) = html::markup(&text[at..]).ok()?;
        // `Function<A>` is a type, and `x<B>y</B>` is not.
        let is_capital = matches!(name.as_bytes(), [b'A'..=b'Z']);
        if is_capital && !is_end && self.writer.is_in_word() {
            let next = rest.split_once('<').map_or("", |(_, next)| next);
            if !next.strip_prefix('/').is_some_and(|next| next.starts_with(name)) {
                return None;
            }
        }
        let line = self.body.line(at);
        match (element, is_end) {
            (Element::Style, _) => {}
            (Element::LineBreak, _) => self.writer.prose(" ", line),
            (Element::Item, false) => self.writer.separate(SpanKind::Item, line),
            // The next item, or the list's end, follows.
            (Element::Item, true) => self.writer.prose(" ", line),
            (Element::Block, _) => self.writer.separate(SpanKind::Break, line),
            (_, false) => self.writer.open(element),
            (_, true) => self.writer.close(element),
        }
        Some(text.len() - rest.len())
    }

    fn inline_tag(&mut self, text: &str, at: usize) -> Option<usize> {
        let (rest, name) = tag_name(&text[at + 1..]).ok()?;
        let start = text.len() - rest.len();
        let Some(end) = self.body.inline_tag_end(at).filter(|&end| end < text.len()) else {
            // Without its `}`, the tag's content is ordinary text.
            return Some(start);
        };
        let trimmed = end - text[start..end].trim_start().len();
        let content = &text[trimmed..end];
        let line = self.body.line(trimmed);
        match name {
            "code" | "literal" if self.writer.is_in(Element::Preformatted) => {
                self.prose(start + usize::from(rest.starts_with(' '))..end);
            }
            "code" => self.writer.padded(SpanKind::Code, content, line),
            "literal" => self.prose(trimmed..end),
            "systemProperty" => self.writer.padded(SpanKind::Code, content, line),
            "link" | "linkplain" => match target(content) {
                Ok((label, target)) => {
                    self.link(target, trimmed..end - label.len(), Some(end - label.len()..end))
                }
                Err(_) => self.read(trimmed..end),
            },
            "value" => self.value(content, line),
            "inheritDoc" => self.inherit(content.trim(), line),
            "return" => {
                self.writer.prose("Returns ", line);
                let was_in_return = std::mem::replace(&mut self.in_return, true);
                self.read(trimmed..start + text[start..end].trim_end().len().max(trimmed - start));
                self.in_return = was_in_return;
                self.writer
                    .prose(if content.trim_end().ends_with('.') { "" } else { "." }, self.body.line(end));
            }
            "snippet" => {
                let colon = content.split_inclusive('\n').scan(trimmed, |at, line| {
                    *at += line.len();
                    Some((*at, line))
                });
                if let Some((code, _)) = colon.into_iter().find(|(_, line)| line.trim_end().ends_with(':')) {
                    self.writer.span(SpanKind::Preformatted, &text[code..end], self.body.line(code));
                }
            }
            "index" => {
                let term = content
                    .strip_prefix('"')
                    .map_or(content.split_whitespace().next(), |t| t.split('"').next());
                self.writer.prose(term.unwrap_or_default(), line);
            }
            _ => self.read(trimmed..end),
        }
        Some(end + 1)
    }

    fn link(&mut self, target: Target, written: Range<usize>, label: Option<Range<usize>>) {
        let line = self.body.line(written.start);
        let label = label.map(|label| self.plain(label)).filter(|label| !label.is_empty());
        let reference = Reference { has_label: label.is_some(), ..self.surroundings.reference(target) };
        let text = label.unwrap_or_else(|| shown(&self.body.text[written]));
        self.writer.span(SpanKind::Link(reference), &text, line);
    }

    fn value(&mut self, content: &str, line: u32) {
        // A format may come first: `{@value %04x #MASK}`.
        let written = content.split_whitespace().last().unwrap_or_default();
        let Ok((_, mut target)) = target(written) else { return self.writer.prose("{@value}", line) };
        if target.member.is_none() {
            let (class, member) = target.class.rsplit_once('.').unwrap_or(("", target.class));
            (target.class, target.member) = (class, Some(member));
        }
        let reference = self.surroundings.reference(target);
        let text = self.surroundings.value(&reference).unwrap_or_else(|| shown(written));
        self.writer.span(SpanKind::Value(reference), &text, line);
    }

    fn inherit(&mut self, from: &str, line: u32) {
        match self.surroundings.inherit(Some(from).filter(|from| !from.is_empty()), self.in_return) {
            Some(spans) => self.writer.extend(spans),
            // What is left of a sentence could mean something else, so the gap stays visible.
            None => self.writer.prose("{@inheritDoc}", line),
        }
    }

    fn markdown(&mut self, text: &str, at: usize) -> Option<usize> {
        let (mark, rest) = (text.as_bytes()[at], &text[at + 1..]);
        match mark {
            b'\n' => {
                self.prose(at..at + 1);
                Some(self.line(text, at + 1))
            }
            b'`' => Some(match markdown::code_span(text, at) {
                Ok(code) => {
                    let content = &text[code.content];
                    self.writer.padded(SpanKind::Code, content.trim_matches(' '), self.body.line(at));
                    code.end
                }
                Err(end) => {
                    self.prose(at..end);
                    end
                }
            }),
            b'\\' => rest.starts_with(|c: char| c.is_ascii_punctuation()).then(|| {
                self.prose(at + 1..at + 2);
                at + 2
            }),
            b'|' => (self.line_start == Some(LineStart::Row)).then(|| {
                self.writer.separate(SpanKind::Break, self.body.line(at));
                at + 1
            }),
            b'[' => self.markdown_link(text, at),
            _ => {
                let marks = &text[at..at + 1 + rest.bytes().take(2).take_while(|&next| next == mark).count()];
                let end = markdown::emphasis_end(text, at, marks)?;
                self.read(at + marks.len()..end);
                Some(end + marks.len())
            }
        }
    }

    fn markdown_link(&mut self, text: &str, at: usize) -> Option<usize> {
        let (rest, link) = markdown::link(&text[at..]).ok()?;
        let end = text.len() - rest.len();
        let label_at = |label: &str| at + 1..at + 1 + label.len();
        match link {
            // `a[i]` is an element, and `[0, n]` an interval.
            _ if text[..at].ends_with(|c: char| c.is_alphanumeric() || c == ']') => return None,
            Link::Web { label } => self.read(label_at(label)),
            Link::Reference { label, target: written } => {
                let unescaped = written.trim_matches('`').replace('\\', "");
                let Ok(("", target)) = target(&unescaped) else { return None };
                let reference = self.surroundings.reference(target);
                if reference.class.is_none() && reference.member.is_none() {
                    return None;
                }
                let text = label.map_or_else(|| shown(&unescaped), |label| self.plain(label_at(label)));
                let reference = Reference { has_label: label.is_some(), ..reference };
                self.writer.span(SpanKind::Link(reference), &text, self.body.line(at));
            }
        }
        Some(end)
    }

    /// Reads the mark or the code block that a Markdown line starts with.
    fn line(&mut self, text: &str, at: usize) -> usize {
        let line = self.body.line(at);
        if self.line_start.take() == Some(LineStart::Heading) {
            self.writer.separate(SpanKind::Break, line);
        }
        if let Some(code) = markdown::code_block(text, at) {
            self.writer.span(
                SpanKind::Preformatted,
                &text[code.content.clone()],
                self.body.line(code.content.start),
            );
            return code.end;
        }
        let Ok((rest, start)) = markdown::line_start(&text[at..]) else { return at };
        self.line_start = Some(start);
        match start {
            LineStart::Item => self.writer.separate(SpanKind::Item, line),
            LineStart::Blank | LineStart::Heading | LineStart::Row => {
                self.writer.separate(SpanKind::Break, line)
            }
            LineStart::Quote => {}
        }
        text.len() - rest.len()
    }
}

/// A reference as a reader sees it.
fn shown(written: &str) -> String {
    let written = written.trim();
    written.strip_prefix('#').unwrap_or(written).replace('#', ".")
}

/// `module/Type#member(int, String)`, of which any part may be missing.
fn target(input: &str) -> IResult<&str, Target<'_>> {
    let name = || take_while(|c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '.'));
    let arguments = recognize((char('<'), take_till(|c: char| c == '#' || c.is_whitespace())));
    let anchor = recognize((char('#'), take_till(char::is_whitespace)));
    let (rest, (_, class, _)) = (opt((name(), char('/'))), name(), opt(arguments)).parse(input)?;
    let (rest, member) = opt(preceded(char('#'), name().and(opt(anchor)))).parse(rest)?;
    let (rest, list) = opt(delimited(char('('), take_till(|c| c == ')'), char(')'))).parse(rest)?;
    if rest.len() == input.len() {
        return nom::combinator::fail().parse(input);
    }
    let (class, member) = match member.map(|(name, _)| name) {
        // `size()` and `List.size()` lack their `#`.
        None if list.is_some() => class.rsplit_once('.').map_or(("", Some(class)), |(c, m)| (c, Some(m))),
        member => (class, member.filter(|name| !name.is_empty())),
    };
    Ok((rest, Target { class, member, parameters: list.map(parameter_types) }))
}

/// `["Map<K, V>", "int[]"]` for `Map<K, V> map, int [] sizes`.
fn parameter_types(list: &str) -> Vec<String> {
    let mut depth = 0;
    let is_separator = |c: char| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        c == ',' && depth == 0
    };
    let without_name = |parameter: &str| {
        let words = parameter.split_whitespace().collect::<Vec<_>>();
        let is_named =
            words.len() > 1 && words[words.len() - 1].chars().all(|c| c.is_alphanumeric() || c == '_');
        words[..words.len() - usize::from(is_named)].join(" ").replace(" [", "[").replace(" ...", "...")
    };
    list.split(is_separator).map(without_name).filter(|ty| !ty.is_empty()).collect()
}
