//! One self-contained page, without scripts: the scores, and each mutant with its diff and its new test.

use askama::Template;

use super::{Entry, FateRecord, Report, Tally, left_out, percent};
use crate::mutate::unread::by_reason;

/// A group's word, and the class that colours it.
const GROUPS: [(&str, &str); 7] = [
    ("survived", "broken"),
    ("timed out", "unreached"),
    ("flaky", "unreached"),
    ("untested", "unreached"),
    ("probably equivalent", "untranslated"),
    ("killed", "held"),
    ("invalid", "descriptive"),
];

#[derive(Template)]
#[template(path = "mutants/page.html", whitespace = "suppress")]
struct Page<'a> {
    report: &'a Report,
    rows: Vec<(&'a str, &'a str, Tally)>,
    groups: Vec<Group<'a>>,
    /// The files and the tests that did not count, and why.
    left_out: Vec<String>,
}

struct Group<'a> {
    word: &'static str,
    class: &'static str,
    entries: Vec<(&'a Entry, &'a FateRecord)>,
}

impl Page<'_> {
    fn score(&self, tally: &Tally) -> String {
        percent(tally.score)
    }

    fn counts(&self, own: &Tally) -> [usize; 8] {
        [
            own.mutants,
            own.killed,
            own.survived,
            own.probably_equivalent,
            own.invalid,
            own.timed_out,
            own.flaky,
            own.untested,
        ]
    }

    fn shares(&self, tally: &Tally) -> Vec<(&'static str, usize)> {
        let shares = [
            ("held", tally.killed),
            ("broken", tally.survived - tally.probably_equivalent),
            ("unreached", tally.timed_out + tally.flaky + tally.untested),
            ("untranslated", tally.probably_equivalent),
        ];
        shares.into_iter().filter(|(_, count)| *count > 0).collect()
    }

    fn lines<'a>(&self, diff: &'a str) -> Vec<(&'static str, &'a str)> {
        let class = |line: &str| match line.bytes().next() {
            _ if ["--- a/", "+++ b/", "+++ /dev/null", "@@"].iter().any(|start| line.starts_with(start)) => {
                "descriptive"
            }
            Some(b'+') => "held",
            Some(b'-') => "broken",
            _ => "",
        };
        diff.lines().map(|line| (class(line), line)).collect()
    }
}

impl Report {
    pub fn html(&self) -> askama::Result<String> {
        let group = |(word, class)| {
            let judged = self.mutants.iter().filter_map(|entry| Some((entry, entry.fate.as_ref()?)));
            Group { word, class, entries: judged.filter(|(_, fate)| fate.word() == word).collect() }
        };
        let page = Page {
            report: self,
            rows: self.by_operator().into_iter().chain([("All", "", self.tally(None))]).collect(),
            groups: GROUPS.into_iter().map(group).filter(|group| !group.entries.is_empty()).collect(),
            left_out: [by_reason(&self.run.unread, usize::MAX), left_out(&self.tests)].concat(),
        };
        page.render()
    }
}
