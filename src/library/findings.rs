//! What [`Javadoc::check`](super::Javadoc::check) gives.

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use crate::javadoc::report::check::marks::Tally;
use crate::javadoc::report::check::results::Reported;
use crate::javadoc::report::check::verdict::Verdict;
use crate::javadoc::search;

/// Where the code and its Javadoc disagree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Whether the command would exit with 0: there is no new error, and the coverage is enough.
    pub passes: bool,
    /// The errors first. Those that are suppressed or in the baseline are left out.
    pub findings: Vec<Finding>,
    /// The percentage of the sentences with a claim that were tested, if there are any.
    pub coverage: Option<f64>,
    /// The warnings and notes that the command would print, such as of a class that did not load.
    pub notices: Vec<String>,
}

/// One disagreement.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// As in records and baselines. It lasts while the rule, the member and the sentence do.
    pub id: String,
    /// As the settings spell it: `missing-exception`, `broken-law` and so on.
    pub rule: String,
    /// Whether it fails the check.
    pub level: Level,
    /// `a.b.Outer.Inner#merge(java.lang.Object[], int)`. A constructor is `<init>`.
    pub member: String,
    /// Where the sentence is, or else the member.
    pub file: PathBuf,
    /// From 1.
    pub line: u32,
    /// A headline, and then a line for each fact: what is documented, how that was read, and what happened.
    pub message: String,
    /// Java statements that show it.
    pub reproducer: Option<String>,
}

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// The code contradicts its documentation.
    Error,
    /// It may be a fault, and fails no check.
    Note,
}

impl Report {
    pub(super) fn new(verdict: &Verdict, mut notices: Vec<String>) -> Self {
        let results = &verdict.results;
        let owners =
            results.members().flat_map(|member| member.findings.iter().map(|own| (&own.id, &member.id)));
        let owners: FxHashMap<_, _> = owners.collect();
        notices.extend(verdict.warnings().chain(verdict.shortfall()).map(|text| format!("warning: {text}")));
        Self {
            passes: verdict.passes(),
            findings: results
                .groups()
                .concat()
                .into_iter()
                .map(|own| Finding::new(own, owners[&own.id]))
                .collect(),
            coverage: Tally::of(results.members()).coverage(),
            notices,
        }
    }
}

impl Finding {
    fn new(finding: &Reported, member: &str) -> Self {
        let reproducer = finding.wording.facts.iter().find(|(label, _)| label == "reproducer");
        Self {
            id: finding.id.clone(),
            rule: finding.rule.to_string(),
            level: if finding.level == search::Level::Error { Level::Error } else { Level::Note },
            member: member.to_owned(),
            file: PathBuf::from(&finding.file),
            line: finding.line,
            message: finding.message(),
            reproducer: reproducer.map(|(_, code)| code.clone()),
        }
    }
}
