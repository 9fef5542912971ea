//! The findings of `check` as text, grouped by cause.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Origin, Renderer, Snippet};

use super::detail::Detail;
use super::laws;
use super::results::{Reported, Results, Sentence};
use super::summary::Summary;
use crate::javadoc::search::{Level, Reach};
use crate::system::terminal::printable;
use crate::system::wording::counted;

/// Wide enough that no line of a comment is cut.
const WIDTH: usize = 200;
/// Of the notes that another stands for. Its record lists them all.
const REPEATS_NAMED: usize = 5;

pub fn write_text(out: &mut impl Write, results: &Results, detail: Detail) -> io::Result<()> {
    let renderer = if detail.colour { Renderer::styled() } else { Renderer::plain() }.term_width(WIDTH);
    for group in results.groups().iter().filter(|group| detail.notes || group[0].level == Level::Error) {
        writeln!(out, "{}\n", renderer.render(&[render(group)]))?;
    }
    if detail.unreached {
        write_unreached(out, results)?;
        laws::write_unreached(out, results.laws())?;
    }
    if detail.excused {
        write_excused(out, results)?;
        laws::write_excused(out, results.laws())?;
    }
    Summary::of(results).write_text(out, detail)
}

fn render<'a>(group: &[&'a Reported]) -> Group<'a> {
    let finding = group[0];
    let level = match finding.level {
        Level::Error => annotate_snippets::Level::ERROR,
        _ => annotate_snippets::Level::NOTE,
    };
    let mut rendered =
        Group::with_title(level.primary_title(&finding.wording.title).id(finding.rule.to_string()));
    let path = printable(&finding.file);
    rendered = match &finding.wording.source_line {
        Some(line) => {
            let line = printable(&line.replace('\t', "    "));
            let start = line.len() - line.trim_start_matches([' ', '/', '*']).len();
            let span = start..line.trim_end_matches([' ', '/', '*']).len().max(start);
            let snippet = Snippet::source(line).line_start(finding.line as usize).path(path);
            rendered.element(snippet.annotation(AnnotationKind::Primary.span(span)))
        }
        None => rendered.element(Origin::path(path).line(finding.line as usize)),
    };
    let labelled =
        |(label, text): (&'a str, String)| annotate_snippets::Level::NOTE.with_name(label).message(text);
    let facts = finding.wording.facts.iter().map(|(label, text)| (&**label, text.clone()));
    rendered.elements(facts.chain(others(group)).map(labelled))
}

/// The rest of a group, in brief.
fn others(group: &[&Reported]) -> Option<(&'static str, String)> {
    let origin = group[0].wording.origin.as_ref();
    let origin = origin.map(|origin| format!(", thrown in {}", printable(origin))).unwrap_or_default();
    let repeats = &group[0].repeats;
    let count = group.len() - 1 + repeats.len();
    let mut lines = vec![format!("{count} more{origin}")];
    for finding in &group[1..] {
        let (subject, event) = &finding.wording.brief;
        lines.push(format!("{}:{}: {subject}", printable(&finding.file), finding.line));
        lines.push(format!("    {event}"));
    }
    for repeat in repeats.iter().take(REPEATS_NAMED) {
        lines.push(format!("{}:{}: {}", printable(&repeat.file), repeat.line, printable(&repeat.name)));
    }
    if repeats.len() > REPEATS_NAMED {
        lines.push(format!("and {}", counted(repeats.len() - REPEATS_NAMED, "other")));
    }
    (count > 0).then(|| ("same cause", lines.join("\n")))
}

fn write_unreached(out: &mut impl Write, results: &Results) -> io::Result<()> {
    let mut unreached: Vec<_> =
        results.oracles().filter(|(.., tried)| tried.reach != Reach::Exercised).collect();
    unreached.sort_by_key(|(.., tried)| tried.reach);
    for same in unreached.chunk_by(|one, other| one.2.reach == other.2.reach) {
        writeln!(out, "unreached, as {}:", super::summary::why(same[0].2.reach))?;
        for (position, (member, sentence, tried)) in same.iter().enumerate() {
            let subject = format!("{}: {}", member.name, printable(&sentence.text));
            writeln!(out, "  {}:{}: {subject}", printable(&sentence.file), sentence.line)?;
            tried.cause.iter().try_for_each(|cause| writeln!(out, "    {}", printable(cause)))?;
            // It is said once, after all the neighbours that have it.
            let next = same.get(position + 1).and_then(|next| next.2.obstacle.as_ref());
            if let Some(obstacle) = tried.obstacle.as_ref().filter(|own| Some(*own) != next) {
                writeln!(
                    out,
                    "    cannot build {}: {}",
                    printable(&obstacle.r#type),
                    printable(&obstacle.why)
                )?;
            }
        }
        writeln!(out)?;
    }
    for member in results.members() {
        for dropped in &member.dropped {
            let why = printable(&dropped.why);
            writeln!(out, "dropped a call of {} on replay, as {why}:\n  {}\n", member.name, dropped.code)?;
        }
    }
    Ok(())
}

fn write_excused(out: &mut impl Write, results: &Results) -> io::Result<()> {
    let mut excused: Vec<_> =
        results.members().flat_map(|member| member.excused.iter().map(move |own| (member, own))).collect();
    excused.sort_by_key(|(_, own)| own.excuse);
    for same in excused.chunk_by(|one, other| one.1.excuse == other.1.excuse) {
        writeln!(out, "excused as {}:", same[0].1.excuse)?;
        for (member, own) in same {
            match own.position.and_then(|(sentence, _)| member.sentences.get(sentence)) {
                Some(Sentence { file, line, text, .. }) => {
                    writeln!(out, "  {}:{line}: {}: {}", printable(file), member.name, printable(text))?
                }
                None => writeln!(out, "  {}: a crash of which no sentence speaks", member.name)?,
            }
            let example = own.example.as_deref().unwrap_or("one that");
            let (calls, observed) = (counted(own.calls, "call"), printable(&own.observed));
            writeln!(out, "    {calls}, such as {} {observed}", printable(example))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
