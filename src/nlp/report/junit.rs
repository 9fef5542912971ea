//! The report as JUnit XML, with a test case for each relation.

use askama::Template;

use super::{Status, Verdict, text, wording};
use crate::nlp::Role;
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

pub fn render(verdict: &Verdict) -> askama::Result<String> {
    let relations = &verdict.report.relations;
    let has_tests = relations.iter().any(|relation| relation.tests > 0);
    let cases = relations.iter().map(|relation| Case {
        name: clean(&relation.name),
        element: match verdict.status(relation) {
            Status::Passed | Status::Measured => "",
            Status::Failed => "failure",
            Status::NoTest | Status::NotRun if relation.role == Role::Asked || !has_tests => "error",
            Status::NoTest | Status::NotRun => "skipped",
        },
        message: clean(&wording::outcome(relation)),
        details: paragraph([relation.about.clone()].into_iter().chain(text::details(relation))),
    });
    let suite = Suite {
        name: format!("docoracle.nlp.{}", verdict.command),
        properties: vec![
            ("schema", "1".into()),
            ("model", clean(&verdict.report.model)),
            ("data", clean(&verdict.data)),
            ("seed", verdict.seed.to_string()),
            ("max-rate", verdict.max_rate.to_string()),
            ("complete", verdict.is_complete.to_string()),
        ],
        cases: cases.collect(),
        output: paragraph(wording::remarks(verdict).into_iter().chain([wording::conclusion(verdict)])),
    };
    Ok(suite.render()? + "\n")
}
