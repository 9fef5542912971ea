//! The report as JUnit XML, with a test case for each relation.

use askama::Template;

use super::{Conclusion, Status, text, wording};
use crate::system::terminal::printable;

#[derive(Template)]
#[template(path = "nlp/junit.xml")]
struct Suite {
    name: String,
    properties: Vec<(&'static str, String)>,
    cases: Vec<Case>,
    output: String,
}

struct Case {
    name: String,
    /// `failure`, `error` or `skipped`, or nothing if it passed.
    element: &'static str,
    message: String,
    details: String,
}

impl Suite {
    fn count(&self, element: &str) -> usize {
        self.cases.iter().filter(|case| case.element == element).count()
    }
}

/// XML cannot hold most control characters, even escaped.
fn clean(text: &str) -> String {
    printable(&text.replace(['\n', '\t'], " ")).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}

fn paragraph(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| clean(&line)).collect::<Vec<_>>().join("\n")
}

pub fn render(conclusion: &Conclusion) -> askama::Result<String> {
    let relations = &conclusion.report.relations;
    let has_tests = relations.iter().any(|relation| relation.tests > 0);
    let cases = relations.iter().map(|relation| Case {
        name: clean(&relation.name),
        element: match conclusion.status(relation) {
            Status::Passed | Status::Measured => "",
            Status::Failed => "failure",
            Status::Undecided if conclusion.shortfall().is_some() => "error",
            Status::NoTest | Status::NotRun if conclusion.is_owed(relation) || !has_tests => "error",
            Status::Undecided | Status::NoTest | Status::NotRun => "skipped",
        },
        message: clean(&[vec![wording::outcome(relation)], conclusion.grounds(relation)].concat().join("; ")),
        details: paragraph([relation.about.clone()].into_iter().chain(text::details(relation))),
    });
    let suite = Suite {
        name: format!("docoracle.nlp.{}", conclusion.report.command),
        properties: vec![
            ("schema", "1".into()),
            ("model", clean(&conclusion.report.model)),
            ("data", clean(&conclusion.report.data)),
            ("seed", conclusion.report.seed.to_string()),
            ("max-rate", conclusion.gate.max_rate.unwrap_or(0.0).to_string()),
            ("complete", conclusion.report.is_complete.to_string()),
        ],
        cases: cases.collect(),
        output: paragraph(conclusion.remarks().into_iter().chain([conclusion.summary()])),
    };
    Ok(suite.render()? + "\n")
}
