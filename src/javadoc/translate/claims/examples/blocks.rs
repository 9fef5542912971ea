//! Translates a block of code: as one sample, or as rows that each stand alone.

use super::chunks::{Chunk, chunks, split_comment};
use super::maker::{Draft, Maker, fragment};
use super::scan::{is_call, outside_literals};
use super::shown::{Marker, marked};
use crate::javadoc::java::{Flaw, Line, Place, Role, Span, SpanKind, shown_lines};
use crate::javadoc::oracle::Reason;
use crate::javadoc::translate::claims::said::Said;

/// A longer block is read no further.
const MOST_LINES: usize = 200;

/// A statement's text and place, and what it says.
pub type Example = (String, Place, Said);

/// Reads an input and the note of its result.
pub type Pairs<'a> = &'a dyn Fn(&str, &str) -> Option<Said>;

struct Block<'a> {
    maker: Maker<'a>,
    span: &'a Span,
    chunks: Vec<Chunk>,
    lead_in: String,
    /// Its comments, and the sentence after it.
    remarks: String,
}

/// Those of the block at this index.
pub fn translate(maker: Maker, spans: &[Span], index: usize, pairs: Pairs) -> Vec<Example> {
    let span = &spans[index];
    let mut lines = shown_lines(&span.text);
    lines.truncate(MOST_LINES);
    let (chunks, comments) = chunks(&lines, maker.lexicon);
    let block = Block {
        maker,
        span,
        chunks,
        lead_in: lead_in(&spans[..index]),
        remarks: comments + " " + &sequel(&spans[index + 1..]),
    };
    let is_row = |at: &usize| block.note(*at).is_some() && !block.chunks[*at].code.contains(" = ");
    let rows: Vec<_> = (0..block.chunks.len()).filter(is_row).collect();
    let code = |at: &usize| block.chunks[*at].code.trim_end_matches(';');
    // The same call twice shows that the rows depend on each other.
    let has_repeat =
        rows.iter().enumerate().any(|(number, at)| rows[..number].iter().any(|own| code(own) == code(at)));
    let is_table = rows.len() == block.chunks.len() && !has_repeat;
    if !span.text.contains('(') && !is_table {
        return Vec::new();
    }
    let whole = (!is_table).then(|| block.whole());
    let mut found = Vec::new();
    if !has_repeat && whole.as_ref().is_none_or(|said| said.lost == Some(Reason::Fragment)) {
        // What could not be read may have set something up for them.
        let is_loose =
            block.chunks.iter().enumerate().any(|(at, own)| !rows.contains(&at) && own.code.contains('('));
        found.extend(rows.iter().filter_map(|&at| block.row(at, is_loose, pairs)));
    }
    if found.iter().all(|(.., said): &Example| said.oracles.is_empty()) && span.text.contains('(') {
        let said = whole.unwrap_or_else(|| block.whole());
        return vec![(
            as_one_line(&lines),
            block.place(block.chunks.first().map_or(0, |own| own.line)),
            said,
        )];
    }
    found
}

/// A row that the member's table could not type.
pub fn row(maker: Maker, line: &str) -> Option<Said> {
    let (chunks, _) = chunks(&[line.to_owned()], maker.lexicon);
    let chunk = chunks.first().filter(|own| !own.is_remarked)?;
    maker.draft().of_row(&chunk.code, chunk.note.as_deref()?).filter(|said| !said.oracles.is_empty())
}

impl Block<'_> {
    fn draft(&self) -> Draft<'_> {
        let mut draft = self.maker.draft();
        draft.hear(&self.lead_in, &self.remarks);
        draft
    }

    fn place(&self, line: usize) -> Place {
        Place { line: self.span.place.line + line as u32, ..self.span.place.clone() }
    }

    /// What may show the result of the chunk. A comment between two statements goes the way of the block's others.
    fn note(&self, at: usize) -> Option<&str> {
        let is_result = |note: &&str| {
            marked(note, None, self.maker.lexicon).0 != Marker::None
                || note.ends_with([')', ']']) && note.contains(',')
        };
        let above = |at: usize| self.chunks[at].above.as_deref().filter(is_result);
        let below = |at: usize| self.chunks[at].below.as_deref().filter(is_result);
        let (own, next) = (&self.chunks[at], self.chunks.get(at + 1));
        let is_shared_above = at > 0 && self.chunks[at - 1].below == own.above;
        let is_shared_below = next.is_some_and(|next| next.above == own.below);
        let (leads, trails) = (above(0).is_some(), below(self.chunks.len() - 1).is_some());
        own.note
            .as_deref()
            .or_else(|| above(at).filter(|_| own.ends_paragraph && (!is_shared_above || leads && !trails)))
            .or_else(|| below(at).filter(|_| !is_shared_below || trails && !leads))
    }

    fn whole(&self) -> Said {
        // To parse what is not Java is slow, and this is the commonest sign of it.
        let is_elided = |code: &str| outside_literals(code).any(|(at, _)| code[at..].starts_with("..."));
        if self.chunks.iter().any(|chunk| is_elided(&chunk.code)) {
            return fragment(&Flaw::NotJava);
        }
        let mut draft = self.draft();
        for (at, chunk) in self.chunks.iter().enumerate() {
            let mut lines = match draft.program.read(&chunk.code) {
                Ok(lines) => lines,
                Err(flaw) => return fragment(&flaw),
            };
            // A bare name or number parses as a statement, and is a line of something else.
            let is_bare = |line: &Line| matches!(line.role, Role::Expression { is_command: false, .. });
            if lines.iter().any(is_bare) && self.note(at).is_none() {
                return fragment(&Flaw::NotJava);
            }
            draft.is_loose |= chunk.is_remarked;
            let last = lines.pop();
            lines.into_iter().for_each(|line| _ = draft.add(line, None));
            last.into_iter().for_each(|line| _ = draft.add(line, self.note(at)));
        }
        draft.finish()
    }

    fn row(&self, at: usize, is_loose: bool, pairs: Pairs) -> Option<Example> {
        let (chunk, note) = (&self.chunks[at], self.note(at)?);
        let mut draft = self.maker.draft();
        draft.hear(&self.lead_in, note);
        draft.is_loose |= is_loose || chunk.is_remarked;
        let is_marked = marked(note, None, self.maker.lexicon).0 != Marker::None;
        let said = match is_call(chunk.code.trim_end_matches(';')) {
            true => draft
                .of_row(&chunk.code, note)
                .unwrap_or_else(|| Said::lost(if is_marked { Reason::NoParse } else { Reason::NoClaim })),
            false => pairs(&chunk.code, note).filter(|_| !draft.is_loose)?,
        };
        let text =
            if chunk.note.is_some() { chunk.text.clone() } else { format!("{} // {note}", chunk.text) };
        Some((on_one_line(&text), self.place(chunk.line), said))
    }
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A comment that ends a line must not seem to run on over the next.
fn as_one_line(lines: &[String]) -> String {
    let last = lines.iter().rposition(|line| !line.trim().is_empty());
    let closed = |(at, line): (usize, &String)| match split_comment(line) {
        (code, Some(comment)) if Some(at) != last => format!("{code} /* {comment} */ "),
        _ => format!("{line} "),
    };
    on_one_line(&lines.iter().enumerate().map(closed).collect::<String>())
}

fn is_edge(span: &Span) -> bool {
    matches!(span.kind, SpanKind::Break | SpanKind::Item | SpanKind::Preformatted)
}

/// The end of the text before a block, unless that is a sentence of its own.
pub fn lead_in(before: &[Span]) -> String {
    let end = before.iter().rposition(|span| span.kind != SpanKind::Break).map_or(0, |at| at + 1);
    let paragraph = before[..end].rsplit(is_edge).next().unwrap_or_default();
    let text = on_one_line(&paragraph.iter().map(|span| &*span.text).collect::<String>()) + " ";
    text.replace("e.g. ", "").rsplit(". ").next().unwrap_or_default().into()
}

/// The start of the text after a block.
fn sequel(after: &[Span]) -> String {
    let start = after.iter().position(|span| span.kind != SpanKind::Break).unwrap_or(after.len());
    let paragraph = after[start..].split(is_edge).next().unwrap_or_default();
    let text = on_one_line(&paragraph.iter().map(|span| &*span.text).collect::<String>());
    text.split(". ").next().unwrap_or_default().into()
}
