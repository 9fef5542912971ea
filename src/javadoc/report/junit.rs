//! What `junit` wrote, or found out of date, as text and JSON Lines.

use std::io::{self, Write};

use serde_json::json;

use crate::javadoc::emit::suite::{Change, State};
use crate::system::records::write_record;
use crate::system::wording::counted;

struct Totals {
    changed: usize,
    failing: usize,
    files: usize,
    tests: usize,
}

impl Totals {
    fn of(changes: &[Change]) -> Self {
        let files = || changes.iter().filter_map(|change| change.file);
        Self {
            changed: changes.iter().filter(|change| change.state != State::Current).count(),
            failing: files().map(|file| file.failing).sum(),
            files: files().count(),
            tests: files().map(|file| file.tests).sum(),
        }
    }
}

pub fn write_records(out: &mut impl Write, changes: &[Change]) -> io::Result<()> {
    for Change { path, state, file, .. } in changes {
        let (tests, failing) = file.map_or((0, 0), |file| (file.tests, file.failing));
        let content =
            json!({"file": path.to_string_lossy(), "was": state, "tests": tests, "failing": failing});
        write_record(out, "test-file", content)?;
    }
    let Totals { changed, failing, files, tests } = Totals::of(changes);
    write_record(
        out,
        "summary",
        json!({"files": files, "changed": changed, "tests": tests, "failing": failing}),
    )
}

/// `is_check` says that nothing was written.
pub fn write_text(
    out: &mut impl Write,
    changes: &[Change],
    is_check: bool,
    disables_findings: bool,
) -> io::Result<()> {
    for change in changes.iter().filter(|change| change.state != State::Current) {
        let verb = match (is_check, change.state) {
            (false, State::Obsolete) => "removed",
            (false, _) => "wrote",
            (true, State::Obsolete) => "obsolete:",
            (true, State::Missing) => "missing:",
            (true, _) => "stale:",
        };
        writeln!(out, "{verb} {}", change.path.display())?;
    }
    let Totals { changed, failing, files, tests } = Totals::of(changes);
    let fate = if disables_findings { "disabled" } else { "failing" };
    let suite = format!("{} in {}", counted(tests, "test"), counted(files, "file"));
    writeln!(out, "{suite}; {failing} {fate}, one for each error that `docoracle check` reports")?;
    if is_check && changed > 0 {
        writeln!(out, "the tests are out of date; run this without --check to write them")?;
    }
    Ok(())
}
