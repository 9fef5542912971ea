//! What `aspects` wrote, as text and JSON Lines.

use std::io::{self, Write};

use serde_json::{Map, json};

use crate::javadoc::emit::aspects::AspectFile;
use crate::javadoc::emit::duties::Tally;
use crate::javadoc::emit::suite::{Change, State};
use crate::system::records::write_record;
use crate::system::wording::counted;

fn count_aspects(changes: &[Change<AspectFile>]) -> usize {
    changes.iter().filter(|change| change.file.is_some_and(|file| file.oracles > 0)).count()
}

pub fn write_text(out: &mut impl Write, changes: &[Change<AspectFile>], tally: &Tally) -> io::Result<()> {
    for change in changes.iter().filter(|change| change.state != State::Current) {
        let verb = if change.state == State::Obsolete { "removed" } else { "wrote" };
        writeln!(out, "{verb} {}", change.path.display())?;
    }
    writeln!(out, "{}; {tally}", counted(count_aspects(changes), "aspect"))
}

pub fn write_records(out: &mut impl Write, changes: &[Change<AspectFile>], tally: &Tally) -> io::Result<()> {
    for Change { path, state, file, .. } in changes {
        let oracles = file.map_or(0, |file| file.oracles);
        write_record(
            out,
            "aspect-file",
            json!({"file": path.to_string_lossy(), "was": state, "oracles": oracles}),
        )?;
    }
    let left_out: Map<_, _> =
        tally.left_out.iter().map(|(gap, count)| (gap.name().into(), json!(count))).collect();
    let summary = json!({
        "aspects": count_aspects(changes),
        "changed": changes.iter().filter(|change| change.state != State::Current).count(),
        "oracles": tally.written,
        "left_out": left_out,
    });
    write_record(out, "summary", summary)
}
