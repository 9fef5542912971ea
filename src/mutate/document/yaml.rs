//! Builds the tree from a YAML parser's events. They say where scalars end; dashes, colons, anchors and
//! brackets are found by walking along the text behind them.

use granit_parser::{Event, Parser, ScalarStyle, Span, StrInput, StructureStyle};
use rustc_hash::FxHashMap;

use super::node::{DEPTH_LIMIT, Fault, Node, Quoting, Value};

/// How much anchors and aliases may add to a file, in bytes of memory.
const ALIAS_LIMIT: usize = 32 << 20;

pub fn parse(text: &str) -> Result<Vec<Node>, Fault> {
    let mut reader =
        Reader { text, events: Parser::new_from_str(text), at: 0, anchors: FxHashMap::default(), copied: 0 };
    let mut roots = Vec::new();
    loop {
        match reader.next()? {
            (Event::StreamEnd { .. }, _) => return Ok(roots),
            (Event::DocumentStart { explicit: true, .. }, span) => reader.at = reader.end_of(span),
            (Event::DocumentEnd { .. }, _) => {
                let next = reader.skip(reader.at, "");
                reader.at = if text[next..].starts_with("...") { next + 3 } else { reader.at };
            }
            (Event::StreamStart { .. } | Event::DocumentStart { .. }, _) => {}
            event => roots.push(reader.node(event, 0)?),
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    events: Parser<'a, StrInput<'a>>,
    /// The end of what has been accounted for.
    at: usize,
    anchors: FxHashMap<usize, Node>,
    copied: usize,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Span), Fault> {
        match self.events.next() {
            Some(Ok(event)) => Ok(event),
            Some(Err(error)) => Err((error.marker().byte_offset().unwrap_or(self.at), error.info())),
            None => Err((self.at, "it ends too soon".to_owned())),
        }
    }

    fn end_of(&self, span: Span) -> usize {
        span.end.byte_offset().filter(|end| self.text.is_char_boundary(*end)).unwrap_or(self.at).max(self.at)
    }

    /// The next place that is not space, a comment or one of these characters.
    fn skip(&self, mut at: usize, also: &str) -> usize {
        loop {
            let rest = self.text[at..].trim_start_matches(|c| " \t\r\n".contains(c) || also.contains(c));
            at = self.text.len() - rest.len();
            match rest.starts_with('#') {
                true => at += rest.find(['\n', '\r']).unwrap_or(rest.len()),
                false => return at,
            }
        }
    }

    fn take(&mut self, mark: char, also: &str) -> bool {
        let next = self.skip(self.at, also);
        let is_there = self.text[next..].starts_with(mark);
        self.at = if is_there { next + 1 } else { self.at };
        is_there
    }

    fn take_properties(&mut self, count: usize) {
        for _ in 0..count {
            if self.take('&', "") || self.take('!', "") {
                let rest = &self.text[self.at..];
                self.at += rest.find([' ', '\t', '\r', '\n', ',', ']', '}']).unwrap_or(rest.len());
            }
        }
    }

    fn node(&mut self, (event, span): (Event<'a>, Span), depth: usize) -> Result<Node, Fault> {
        if depth > DEPTH_LIMIT {
            return Err((self.at, format!("it nests more than {DEPTH_LIMIT} deep")));
        }
        let (anchor, is_tagged) = match &event {
            Event::Scalar { anchor_id, tag, .. }
            | Event::SequenceStart { anchor_id, tag, .. }
            | Event::MappingStart { anchor_id, tag, .. } => (*anchor_id, tag.is_some()),
            _ => (0, false),
        };
        self.take_properties(usize::from(anchor != 0) + usize::from(is_tagged));
        let (lead, mut start) = (self.at, self.skip(self.at, ""));
        let value = match event {
            Event::Scalar { value, style, .. } => {
                let quoting = match style {
                    ScalarStyle::SingleQuoted { .. } => Quoting::Single,
                    ScalarStyle::DoubleQuoted { .. } => Quoting::Double,
                    ScalarStyle::Literal { .. } => Quoting::Literal,
                    ScalarStyle::Folded { .. } => Quoting::Folded,
                    _ => Quoting::Plain,
                };
                let written = self.text.get(start..self.end_of(span)).unwrap_or("");
                if quoting == Quoting::Plain && (value.is_empty() || value == "~" && written != "~") {
                    start = lead;
                } else {
                    let length = written.trim_end_matches([' ', '\t', '\r', '\n']).len();
                    self.at = start + length.max(usize::from(self.text[start..].starts_with(['|', '>'])));
                }
                Value::Scalar(value.into_owned(), quoting)
            }
            Event::Alias { anchor_id, .. } => {
                self.at = self.end_of(span).max(start);
                let node = self.anchors.get(&anchor_id).ok_or((start, "an alias holds itself".to_owned()))?;
                let (size, height) = measure(node);
                self.copied += size;
                if self.copied > ALIAS_LIMIT || depth + height > DEPTH_LIMIT {
                    return Err(too_large(start));
                }
                node.value.clone()
            }
            Event::SequenceStart { style, .. } => self.collection(false, style, depth)?,
            Event::MappingStart { style, .. } => self.collection(true, style, depth)?,
            _ => return Err((start, "a value is missing".to_owned())),
        };
        let start = start.min(self.at);
        let node = Node { value, key: None, span: start..self.at, start, lead };
        if anchor != 0 {
            self.copied += measure(&node).0;
            if self.copied > ALIAS_LIMIT {
                return Err(too_large(start));
            }
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    fn collection(&mut self, is_map: bool, style: StructureStyle, depth: usize) -> Result<Value, Fault> {
        let is_flow = matches!(style, StructureStyle::Flow);
        // The map in `[a: b]` has no braces.
        let is_bracketed = is_flow && self.take(if is_map { '{' } else { '[' }, "");
        let mut members = Vec::new();
        loop {
            let mut event = self.next()?;
            if matches!(event.0, Event::SequenceEnd { .. } | Event::MappingEnd { .. }) {
                break;
            }
            let start = self.skip(self.at, if is_flow { "," } else { "" });
            self.at = start;
            let mut key = None;
            if is_map {
                if ["? ", "?\n", "?\r"].iter().any(|mark| self.text[start..].starts_with(mark)) {
                    self.at += 1;
                }
                key = match self.node(event, depth + 1)?.value {
                    Value::Scalar(text, _) => Some(text),
                    Value::Collection { .. } => return Err((start, "a key is not a scalar".to_owned())),
                };
                self.take(':', "");
                event = self.next()?;
            } else if !is_flow {
                self.take('-', "");
            }
            members.push(Node { key, start, ..self.node(event, depth + 1)? });
        }
        if is_bracketed {
            self.take(if is_map { '}' } else { ']' }, ",");
        }
        Ok(Value::Collection { members, is_map, is_flow })
    }
}

fn too_large(at: usize) -> Fault {
    (
        at,
        format!(
            "its aliases expand past {} MB or {DEPTH_LIMIT} levels; write the values out",
            ALIAS_LIMIT >> 20
        ),
    )
}

/// Its bytes in memory, and its height.
fn measure(node: &Node) -> (usize, usize) {
    let text = if let Value::Scalar(text, _) = &node.value { text.len() } else { 0 };
    let own = size_of::<Node>() + text + node.key.as_ref().map_or(0, String::len);
    let members = node.members().iter().map(measure);
    members.fold((own, 0), |(size, height), member| (size + member.0, height.max(member.1 + 1)))
}
