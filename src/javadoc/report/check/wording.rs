//! A finding in the words that every format shares. Knows no format.

use serde::{Deserialize, Serialize};

use crate::javadoc::java::Member;
use crate::javadoc::oracle::{Statement, ValueKind};
use crate::javadoc::project::Project;
use crate::javadoc::report::statements::describe;
use crate::javadoc::search::{Case, Code, Finding, Leniency, Rule, Violation};
use crate::system::terminal::printable;

/// The first line of a reproducer that needs a folder.
pub const MAKES_FOLDER: &str = "Path folder = Files.createTempDirectory(\"test\");";

/// A finding in words.
#[derive(Deserialize, Serialize)]
pub struct Wording {
    pub title: String,
    /// Each with its label.
    pub facts: Vec<(String, String)>,
    pub source_line: Option<String>,
    pub origin: Option<String>,
    /// For when another finding leads its group: what it is about, and what happened.
    pub brief: (String, String),
}

impl Wording {
    pub fn of(finding: &Finding, project: &Project) -> Self {
        let subject = finding.statement.map_or_else(|| name(finding.member), sentence);
        let code =
            finding.case.as_ref().map(reproducer).map(|lines| lines.join(" ") + " ").unwrap_or_default();
        Self {
            title: format!("{} {}", name(finding.member), complaint(finding)),
            facts: facts(finding).into_iter().map(|(label, text)| (label.into(), text)).collect(),
            source_line: project.source_line(&finding.place()),
            origin: finding.thrown.as_ref().and_then(|thrown| thrown.origin.clone()),
            brief: (subject, format!("{code}// {}", observation(finding))),
        }
    }

    pub fn of_violation(violation: &Violation, project: &Project) -> Self {
        let Violation { law, target, class, .. } = violation;
        let title = printable(&target.title(class));
        let mut facts = vec![("law", format!("{} [{}]", law.says(), law.name()))];
        facts.extend(target.ancestor().map(|ancestor| ("inherited from", printable(&ancestor.qualified()))));
        facts.extend(violation.leniency.as_ref().map(reservation));
        facts.push(("observed", printable(&violation.observed)));
        facts.push(("reproducer", reproducer(&violation.case).join("\n")));
        Self {
            title: format!("{title} {}", headline(Rule::BrokenLaw)),
            facts: facts.into_iter().map(|(label, text)| (label.into(), text)).collect(),
            source_line: project.source_line(&violation.place),
            origin: violation.origin.clone(),
            brief: (title, format!("{} // {}", law.says(), printable(&violation.observed))),
        }
    }
}

fn facts(finding: &Finding) -> Vec<(&'static str, String)> {
    let mut facts = Vec::new();
    let is_property = finding.rule == Rule::BrokenProperty;
    let label = if finding.statement.is_some_and(Statement::is_property) { "property" } else { "documented" };
    facts.extend(finding.statement.map(|statement| (label, sentence(statement))));
    facts.extend(
        finding
            .opponent
            .map(|opponent| ("but also", format!("{} (line {})", sentence(opponent), opponent.place.line))),
    );
    facts.extend(
        finding
            .oracle
            .filter(|_| !is_property)
            .map(|oracle| ("read as", printable(&describe(oracle, finding.member)))),
    );
    facts.extend(finding.proposal().map(|own| ("proposal", format!("{}, a model's reading", own.id))));
    facts.extend(rival_reading(finding).map(|reading| ("the code fits", printable(&reading))));
    facts.extend(finding.leniency.as_ref().map(reservation));
    facts.push(("observed", observation(finding)));
    facts.extend(finding.case.as_ref().map(reproducer).map(|lines| ("reproducer", lines.join("\n"))));
    facts
}

fn reservation(leniency: &Leniency) -> (&'static str, String) {
    match leniency {
        Leniency::Disclaimed(sentence) | Leniency::Qualified(sentence) => {
            ("but documented", printable(sentence))
        }
        Leniency::Inferred => ("but", "the documentation only suggests this".into()),
        Leniency::ReadInPart => {
            ("but", "part of the comment was not read, and may say when this holds".into())
        }
        Leniency::Advice => ("but", "the contract only recommends this".into()),
        Leniency::OddObject => ("but", "only objects with unusual arguments or histories fail".into()),
    }
}

/// The oracles in which the rival reading differs from the first.
pub fn rival_reading(finding: &Finding) -> Option<String> {
    let (rival, statement) = finding.rival.zip(finding.statement)?;
    let new = rival.oracles.iter().filter(|oracle| !statement.oracles.contains(oracle));
    let lines: Vec<_> = new.map(|oracle| describe(oracle, finding.member)).collect();
    Some(if lines.is_empty() { "another case of the sentence comes first".into() } else { lines.join("; ") })
}

/// A postcondition that does not speak of the result is about what the call changes.
fn complaint(finding: &Finding) -> &'static str {
    let condition = finding.oracle.and_then(|oracle| oracle.claim.postcondition());
    let is_effect = condition.is_some_and(|own| !own.mentions(|value| value.kind == ValueKind::Result));
    match finding.reported_rule() {
        Rule::BrokenPostcondition if is_effect => "does not have the documented effect",
        Rule::BrokenProperty if finding.proposal().is_some() => {
            "breaks a property that follows from its documentation"
        }
        rule => headline(rule),
    }
}

pub fn headline(rule: Rule) -> &'static str {
    match rule {
        Rule::BrokenExample => "does not do what its example shows",
        Rule::BrokenPostcondition => "does not give the documented result",
        Rule::BrokenEquivalence => "differs from what it is said to be equivalent to",
        Rule::BrokenRoundTrip => "is not undone by its inverse",
        Rule::UnwantedChange => "lets something change that is said to stay as it is",
        Rule::BrokenLaw => "breaks a contract of its type",
        Rule::BrokenProperty => "is a property that does not hold",
        Rule::RejectedInput => "throws on input that it is documented to accept",
        Rule::MissingException => "does not throw the documented exception",
        Rule::ConflictingDocs => "is documented both to accept an input and to throw on it",
        Rule::WrongException => "throws another exception than the documented one",
        Rule::UndocumentedException => "crashes on input that its documentation does not forbid",
        Rule::UndocumentedNull => "crashes on a null that its documentation does not mention",
        Rule::UndocumentedBounds => "throws on an index or a size out of range, and does not say so",
        Rule::UndocumentedMisuse => "crashes on input that makes little sense, and does not say so",
        Rule::CutShort => "had a call stopped, for what is most likely no fault",
        Rule::AmbiguousDoc => "fits only the less likely reading of its documentation",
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

pub fn observation(finding: &Finding) -> String {
    let extent = finding.extent.as_ref().map(|extent| format!(" ({extent})")).unwrap_or_default();
    printable(&format!("{}{extent}", finding.observed))
}

pub fn reproducer(case: &Case) -> Vec<String> {
    let folder = case.uses_folder.then(|| MAKES_FOLDER.to_owned());
    folder.into_iter().chain(case.statements.iter().map(Code::brief)).collect()
}
