//! The findings of `check` as the workflow commands that GitHub Actions shows as annotations.

use std::io::{self, Write};

use super::detail::Detail;
use super::verdict::Verdict;
use crate::javadoc::search::Level;

pub fn write(out: &mut impl Write, verdict: &Verdict, detail: Detail) -> io::Result<()> {
    // GitHub shows only the first few of a step, so each cause gets a turn before any gets a second.
    let groups = verdict.results.groups();
    let mut findings: Vec<_> = groups.iter().flat_map(|group| group.iter().enumerate()).collect();
    findings.sort_by_key(|(turn, finding)| (finding.level, *turn));
    for (_, finding) in findings.iter().filter(|(_, finding)| detail.notes || finding.level == Level::Error) {
        let command = if finding.level == Level::Error { "error" } else { "notice" };
        let (file, line, rule) = (property(&finding.repository_file), finding.line, finding.rule);
        writeln!(
            out,
            "::{command} file={file},line={line},title=docoracle {rule}::{}",
            data(&finding.message())
        )?;
    }
    verdict
        .warnings()
        .try_for_each(|warning| writeln!(out, "::warning title=docoracle::{}", data(&warning)))?;
    verdict
        .shortfall()
        .iter()
        .try_for_each(|error| writeln!(out, "::error title=docoracle::{}", data(error)))?;
    verdict.write_summary(out, detail)
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_end_its_command_or_its_property() {
        assert_eq!(data("100%0A\r\n::error::a,b"), "100%250A%0D%0A::error::a,b");
        assert_eq!(property("a,line=1::b%\n"), "a%2Cline=1%3A%3Ab%25%0A");
    }
}
