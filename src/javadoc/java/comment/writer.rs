//! Collects a section's spans: joins what belongs together and keeps each on its line.

use super::html::Element;
use crate::javadoc::java::{Name, Place, Span, SpanKind};

pub struct Writer {
    file: Name,
    spans: Vec<Span>,
    /// The line on which the last span ends, if it is prose that may go on.
    prose_end: Option<u32>,
    /// The elements that are open, each with the index of its first span.
    open: Vec<(Element, usize)>,
}

impl Writer {
    pub fn new(file: Name) -> Self {
        Self { file, spans: Vec::new(), prose_end: None, open: Vec::new() }
    }

    pub fn is_in(&self, element: Element) -> bool {
        self.open.iter().any(|open| open.0 == element)
    }

    /// Whether the text so far ends inside a word.
    pub fn is_in_word(&self) -> bool {
        self.spans.last().is_some_and(|span| span.text.ends_with(char::is_alphanumeric))
    }

    pub fn prose(&mut self, text: &str, line: u32) {
        if text.is_empty() {
            return;
        }
        match self.spans.last_mut() {
            Some(last) if self.prose_end == Some(line) => last.text.push_str(text),
            _ => self.span(SpanKind::Prose, text, line),
        }
        self.prose_end = Some(line + line_ends(text));
    }

    pub fn span(&mut self, kind: SpanKind, text: &str, line: u32) {
        self.extend([Span { kind, text: text.to_owned(), place: Place { file: self.file.clone(), line } }]);
    }

    pub fn extend(&mut self, spans: impl IntoIterator<Item = Span>) {
        self.spans.extend(spans);
        self.prose_end = None;
    }

    /// A [`SpanKind::Break`] or a [`SpanKind::Item`].
    pub fn separate(&mut self, kind: SpanKind, line: u32) {
        if !self.is_in(Element::Preformatted) {
            self.abandon_all();
            self.span(kind, " ", line);
        }
    }

    pub fn open(&mut self, element: Element) {
        // A second `<code>` is nearly always a `</code>` that lost its slash.
        if element == Element::Code && self.is_in(element) {
            return self.close(element);
        }
        self.open.push((element, self.spans.len()));
        self.prose_end = None;
        // Elements that pile up were never meant to be closed.
        if self.open.len() > 8 {
            self.open.remove(0);
        }
    }

    /// Makes one span of the element's content.
    pub fn close(&mut self, element: Element) {
        let Some(index) = self.open.iter().rposition(|open| open.0 == element) else { return };
        let first = self.open[index].1;
        self.open.truncate(index);
        let content = self.spans.split_off(first);
        self.prose_end = None;
        let Some(line) = content.first().map(|span| span.place.line) else { return };
        let text: String = content.iter().map(|span| span.text.as_str()).collect();
        match (element, &content[..]) {
            (Element::Code, [Span { kind: SpanKind::Link(_) | SpanKind::Value(_), .. }]) => {
                self.extend(content)
            }
            (Element::Code, _) if content.iter().any(|span| span.kind == SpanKind::Preformatted) => {
                self.span(SpanKind::Preformatted, &text, line);
            }
            (Element::Code, _) => self.padded(SpanKind::Code, &text, line),
            (Element::Preformatted, _) => self.span(SpanKind::Preformatted, &text, line),
            _ => self.script(if element == Element::Superscript { '^' } else { '_' }, text.trim(), line),
        }
    }

    /// A span without the blanks at its ends, which stay as prose so that words stay apart.
    pub fn padded(&mut self, kind: SpanKind, text: &str, line: u32) {
        let trimmed = text.trim();
        if trimmed.is_empty() || self.is_in(Element::Preformatted) {
            return self.prose(text, line);
        }
        let (before, rest) = text.split_at(text.len() - text.trim_start().len());
        self.prose(before, line);
        self.span(kind, trimmed, line + line_ends(before));
        self.prose(&rest[trimmed.len()..], line + line_ends(before) + line_ends(trimmed));
    }

    fn script(&mut self, mark: char, text: &str, line: u32) {
        let text = match text {
            "" | "st" | "nd" | "rd" | "th" => text.to_owned(),
            _ if text.chars().all(char::is_alphanumeric) => format!("{mark}{text}"),
            _ => format!("{mark}({text})"),
        };
        self.prose(&text, line);
    }

    /// Ends the elements that were left open. Of a `<code>`, only the first word was meant.
    fn abandon_all(&mut self) {
        while let Some(&(element, first)) = self.open.last() {
            let mut after = Vec::new();
            if element != Element::Preformatted && first < self.spans.len() {
                after = self.spans.split_off(first + 1);
                let span = &mut self.spans[first];
                if span.kind == SpanKind::Prose {
                    let word = span.text.split(char::is_whitespace).next().unwrap_or_default();
                    let text = span.text.split_off(word.trim_end_matches([',', '.', ';']).len());
                    after.insert(0, Span { kind: SpanKind::Prose, text, place: span.place.clone() });
                }
            }
            self.close(element);
            self.extend(after);
        }
    }

    /// The spans, with no blank or break at either end or beside a break.
    pub fn finish(mut self) -> Vec<Span> {
        self.abandon_all();
        let mut spans: Vec<Span> = Vec::with_capacity(self.spans.len());
        for mut span in self.spans {
            if is_separator(&span) {
                let was_item = trim_end(&mut spans);
                if was_item {
                    span.kind = SpanKind::Item;
                }
                if spans.is_empty() && span.kind == SpanKind::Break {
                    continue;
                }
            } else if span.kind == SpanKind::Prose {
                match spans.last_mut() {
                    Some(last) if runs_into(last, &span) => {
                        last.text.push_str(&span.text);
                        continue;
                    }
                    Some(last) if !is_separator(last) => {}
                    _ => {
                        let blank = span.text.len() - span.text.trim_start().len();
                        span.place.line += line_ends(&span.text[..blank]);
                        span.text.drain(..blank);
                    }
                }
            }
            if !span.text.is_empty() {
                spans.push(span);
            }
        }
        trim_end(&mut spans);
        spans
    }
}

fn line_ends(text: &str) -> u32 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u32
}

fn is_separator(span: &Span) -> bool {
    matches!(span.kind, SpanKind::Break | SpanKind::Item)
}

fn runs_into(first: &Span, second: &Span) -> bool {
    first.kind == SpanKind::Prose
        && first.place.file == second.place.file
        && first.place.line + line_ends(&first.text) == second.place.line
}

/// Takes blanks and separators off the end, and tells whether an item had only just started.
fn trim_end(spans: &mut Vec<Span>) -> bool {
    let mut was_item = false;
    while let Some(last) = spans.last_mut() {
        if last.kind == SpanKind::Prose {
            last.text.truncate(last.text.trim_end().len());
        }
        if !last.text.is_empty() && !is_separator(last) {
            break;
        }
        was_item |= last.kind == SpanKind::Item;
        spans.pop();
    }
    was_item
}
