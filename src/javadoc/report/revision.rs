//! What `spec` changed, or found out of date, as text and JSON Lines.

use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::specification::{Difference, DifferenceKind, Specification, write_differences};
use crate::system::records::write_record;
use crate::system::wording::counted;

pub struct Revision {
    /// None if there was no file.
    pub old: Option<Specification>,
    pub new: Specification,
}

impl Revision {
    /// None for a first file, of which every line would be listed.
    pub fn differences(&self) -> Vec<Difference<'_>> {
        self.old.as_ref().map(|old| old.differences(&self.new)).unwrap_or_default()
    }

    pub fn write_records(&self, out: &mut impl Write) -> io::Result<()> {
        let differences = self.differences();
        differences.iter().try_for_each(|difference| write_record(out, "difference", difference))?;
        let [gained, lost, changed] = counts(&differences);
        let summary =
            json!({"oracles": self.new.count(), "gained": gained, "lost": lost, "changed": changed});
        write_record(out, "summary", summary)
    }

    /// `is_check` says that nothing was written to `path`.
    pub fn write_text(&self, out: &mut impl Write, path: &Path, is_check: bool) -> io::Result<()> {
        let differences = self.differences();
        write_differences(out, &differences)?;
        if !differences.is_empty() {
            let [gained, lost, changed] = counts(&differences);
            writeln!(out, "oracles: {gained} gained, {lost} lost, {changed} changed")?;
        }
        let (path, oracles) = (path.display(), counted(self.new.count(), "oracle"));
        match (is_check, differences.is_empty()) {
            (false, _) => writeln!(out, "wrote {oracles} to {path}"),
            (true, true) => writeln!(out, "{path} is up to date, with {oracles}"),
            (true, false) => writeln!(out, "{path} is out of date; run this without --check to write it"),
        }
    }
}

fn counts(differences: &[Difference]) -> [usize; 3] {
    [DifferenceKind::Gained, DifferenceKind::Lost, DifferenceKind::Changed]
        .map(|change| differences.iter().filter(|difference| difference.change == change).count())
}
