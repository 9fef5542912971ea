//! The findings of `check` as text, grouped by cause.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Origin, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use super::results::{Reported, Results};
use super::summary::Summary;
use crate::javadoc::java::Member;
use crate::javadoc::oracle::Statement;
use crate::javadoc::project::Project;
use crate::javadoc::report::statements::describe;
use crate::javadoc::search::{Code, Finding, Level, Reach, Rule};
use crate::system::terminal::printable;

/// Wide enough that no line of a comment is cut.
const WIDTH: usize = 200;

/// What to show besides the errors and the summary.
#[derive(Clone, Copy)]
pub struct Detail {
    pub notes: bool,
    pub unreached: bool,
    pub colour: bool,
}

/// A finding in words.
#[derive(Deserialize, Serialize)]
pub struct Wording {
    pub title: String,
    /// Each with its label.
    pub facts: Vec<(String, String)>,
    source_line: Option<String>,
    origin: Option<String>,
    /// For when another finding leads its group: what it is about, and what happened.
    brief: (String, String),
}

impl Wording {
    pub fn of(finding: &Finding, project: &Project) -> Self {
        let subject = finding.statement.map_or_else(|| name(finding.member), sentence);
        let code = reproducer(finding).map(|lines| lines.join(" ") + " ").unwrap_or_default();
        Self {
            title: format!("{} {}", name(finding.member), headline(finding.rule)),
            facts: facts(finding).into_iter().map(|(label, text)| (label.into(), text)).collect(),
            source_line: project.source_line(&finding.place()),
            origin: finding.thrown.as_ref().and_then(|thrown| thrown.origin.clone()),
            brief: (subject, format!("{code}// {}", observation(finding))),
        }
    }
}

pub fn write_text(out: &mut impl Write, results: &Results, detail: Detail) -> io::Result<()> {
    let renderer = if detail.colour { Renderer::styled() } else { Renderer::plain() }.term_width(WIDTH);
    for group in results.groups().iter().filter(|group| detail.notes || group[0].level == Level::Error) {
        writeln!(out, "{}\n", renderer.render(&[render(group)]))?;
    }
    if detail.unreached {
        write_unreached(out, results)?;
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
fn others(group: &[&Reported]) -> Option<(&'static str, String)> {
    let origin = group[0].wording.origin.as_ref();
    let origin = origin.map(|origin| format!(", thrown in {}", printable(origin))).unwrap_or_default();
    let mut lines = vec![format!("{} more{origin}", group.len() - 1)];
    for finding in &group[1..] {
        let (subject, event) = &finding.wording.brief;
        lines.push(format!("{}:{}: {subject}", printable(&finding.file), finding.line));
        lines.push(format!("    {event}"));
    }
    (group.len() > 1).then(|| ("same cause", lines.join("\n")))
}

fn write_unreached(out: &mut impl Write, results: &Results) -> io::Result<()> {
    let mut unreached: Vec<_> =
        results.oracles().filter(|(.., tried)| tried.reach != Reach::Exercised).collect();
    unreached.sort_by_key(|(.., tried)| tried.reach);
    for same in unreached.chunk_by(|one, other| one.2.reach == other.2.reach) {
        writeln!(out, "unreached, as {}:", super::summary::why(same[0].2.reach))?;
        for (member, sentence, _) in same {
            let subject = format!("{}: {}", member.name, printable(&sentence.text));
            writeln!(out, "  {}:{}: {subject}", printable(&sentence.file), sentence.line)?;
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

pub fn headline(rule: Rule) -> &'static str {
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
    let class = member.class.name.without_package();
    match member.is_constructor() {
        true => format!("new {class}({})", types.join(", ")),
        false => format!("{class}.{}({})", member.name, types.join(", ")),
    }
}

fn sentence(statement: &Statement) -> String {
    printable(&statement.as_written())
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
