//! The findings of `check` as text, grouped by cause.

use std::collections::BTreeMap;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Origin, Renderer, Snippet};

use super::statements::{describe, printable};
use super::summary::Summary;
use crate::java::Member;
use crate::oracle::Statement;
use crate::project::Project;
use crate::search::{Code, Finding, Level, Outcome, Reach, Rule, as_written};

/// Wide enough that no line of a comment is cut.
const WIDTH: usize = 200;

/// What to show besides the errors and the summary.
#[derive(Clone, Copy)]
pub struct Detail {
    pub notes: bool,
    pub unreached: bool,
    pub colour: bool,
}

/// The findings by cause: errors before notes, by rule, and then in the order of the sources.
pub fn groups<'a>(findings: &'a [Finding<'a>]) -> Vec<Vec<&'a Finding<'a>>> {
    let mut by_cause = BTreeMap::<_, Vec<_>>::new();
    findings.iter().for_each(|finding| by_cause.entry(finding.group()).or_default().push(finding));
    let mut groups: Vec<_> = by_cause.into_values().collect();
    groups.iter_mut().for_each(|group| group.sort_by_cached_key(|finding| finding.place()));
    groups.sort_by_cached_key(|group| (group[0].level, group[0].rule, group[0].place()));
    groups
}

pub fn write_text(
    out: &mut impl Write,
    outcome: &Outcome,
    project: &Project,
    detail: Detail,
) -> io::Result<()> {
    let renderer = if detail.colour { Renderer::styled() } else { Renderer::plain() }.term_width(WIDTH);
    for group in
        groups(&outcome.findings).iter().filter(|group| detail.notes || group[0].level == Level::Error)
    {
        writeln!(out, "{}\n", renderer.render(&[render(group, project)]))?;
    }
    if detail.unreached {
        write_unreached(out, outcome)?;
    }
    Summary::of(outcome).write_text(out, detail)
}

fn render<'a>(group: &[&Finding], project: &Project) -> Group<'a> {
    let finding = group[0];
    let level = match finding.level {
        Level::Error => annotate_snippets::Level::ERROR,
        _ => annotate_snippets::Level::NOTE,
    };
    let title = format!("{} {}", name(finding.member), headline(finding.rule));
    let mut rendered = Group::with_title(level.primary_title(title).id(finding.rule.to_string()));
    let place = finding.place();
    let path = printable(&place.file);
    rendered = match project.source_line(&place) {
        Some(line) => {
            let line = printable(&line.replace('\t', "    "));
            let start = line.len() - line.trim_start_matches([' ', '/', '*']).len();
            let span = start..line.trim_end_matches([' ', '/', '*']).len().max(start);
            let snippet = Snippet::source(line).line_start(place.line as usize).path(path);
            rendered.element(snippet.annotation(AnnotationKind::Primary.span(span)))
        }
        None => rendered.element(Origin::path(path).line(place.line as usize)),
    };
    let labelled =
        |(label, text): (&'static str, String)| annotate_snippets::Level::NOTE.with_name(label).message(text);
    rendered.elements(facts(finding).into_iter().chain(others(group)).map(labelled))
}

fn facts(finding: &Finding) -> Vec<(&'static str, String)> {
    let mut facts = Vec::new();
    facts.extend(finding.statement.map(|statement| ("documented", sentence(statement))));
    facts.extend(
        finding.rival.map(|rival| ("but also", format!("{} (line {})", sentence(rival), rival.place.line))),
    );
    facts.extend(finding.oracle.map(|oracle| ("read as", printable(&describe(oracle, finding.member)))));
    facts.push(("observed", observation(finding)));
    facts.extend(reproducer(finding).map(|lines| ("reproducer", lines.join("\n"))));
    facts
}

/// The rest of a group, in brief.
fn others(group: &[&Finding]) -> Option<(&'static str, String)> {
    let origin = group[0].thrown.as_ref().and_then(|thrown| thrown.origin.as_ref());
    let origin = origin.map(|origin| format!(", thrown in {}", printable(origin))).unwrap_or_default();
    let mut lines = vec![format!("{} more{origin}", group.len() - 1)];
    for finding in &group[1..] {
        let place = finding.place();
        let subject = finding.statement.map_or_else(|| name(finding.member), sentence);
        lines.push(format!("{}:{}: {subject}", printable(&place.file), place.line));
        let code = reproducer(finding).map(|lines| lines.join(" ") + " ").unwrap_or_default();
        lines.push(format!("    {code}// {}", observation(finding)));
    }
    (group.len() > 1).then(|| ("same cause", lines.join("\n")))
}

fn write_unreached(out: &mut impl Write, outcome: &Outcome) -> io::Result<()> {
    let mut unreached: Vec<_> =
        outcome.coverage.iter().filter(|oracle| oracle.reach != Reach::Exercised).collect();
    unreached.sort_by_key(|oracle| oracle.reach);
    for same in unreached.chunk_by(|one, other| one.reach == other.reach) {
        writeln!(out, "unreached, as {}:", super::summary::why(same[0].reach))?;
        for oracle in same {
            let place = &oracle.statement.place;
            let subject = format!("{}: {}", name(oracle.member), sentence(oracle.statement));
            writeln!(out, "  {}:{}: {subject}", printable(&place.file), place.line)?;
        }
        writeln!(out)?;
    }
    for dropped in &outcome.dropped {
        let code: Vec<_> = dropped.case.statements.iter().map(Code::brief).collect();
        let why = printable(dropped.why.lines().next().unwrap_or_default());
        writeln!(
            out,
            "dropped a call of {} on replay, as {why}:\n  {}\n",
            name(dropped.member),
            code.join(" ")
        )?;
    }
    Ok(())
}

fn headline(rule: Rule) -> &'static str {
    match rule {
        Rule::BrokenExample => "does not do what its example shows",
        Rule::BrokenPostcondition => "does not give the documented result",
        Rule::BrokenEquivalence => "differs from what it is said to be equivalent to",
        Rule::RejectedInput => "throws on input that it is documented to accept",
        Rule::MissingException => "does not throw the documented exception",
        Rule::ConflictingDocs => "is documented both to accept an input and to throw on it",
        Rule::WrongException => "throws another exception than the documented one",
        Rule::UndocumentedException => "crashes on input that its documentation does not forbid",
        Rule::StaleDoc => "has documentation that names something that is not there",
        Rule::NotRun => "could not be run in full",
    }
}

/// `Outer.Inner.merge(Object[], int)`.
pub fn name(member: &Member) -> String {
    let simple = |qualified: &str| qualified.rsplit('.').next().unwrap_or_default().to_owned();
    let types: Vec<_> =
        member.parameters.iter().map(|parameter| simple(&parameter.ty.erased_name())).collect();
    let class = member.class.name.path().rsplit('/').next().unwrap_or_default();
    match member.is_constructor() {
        true => format!("new {class}({})", types.join(", ")),
        false => format!("{class}.{}({})", member.name, types.join(", ")),
    }
}

fn sentence(statement: &Statement) -> String {
    printable(&as_written(statement))
}

fn observation(finding: &Finding) -> String {
    let extent = finding.extent.as_ref().map(|extent| format!(" ({extent})")).unwrap_or_default();
    printable(&format!("{}{extent}", finding.observed))
}

pub fn reproducer(finding: &Finding) -> Option<Vec<String>> {
    let case = finding.case.as_ref()?;
    let folder = case.uses_folder.then(|| "Path folder = Files.createTempDirectory(\"test\");".to_owned());
    Some(folder.into_iter().chain(case.statements.iter().map(Code::brief)).collect())
}
