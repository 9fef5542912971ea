//! A person's decisions on suspected faults and suggestions. It needs only the files.

use anyhow::{Result, bail, ensure};

use super::report::{Fate, Row};
use crate::javadoc::proposals::{Shelf, Status};
use crate::system::terminal::printable;

pub fn pending(shelf: &Shelf) -> Vec<Row> {
    let waiting = shelf.entries().filter(|own| own.2.status.awaits_review());
    let rows = waiting.map(|(class, sentence, entry)| {
        let fate = if entry.status == Status::Suspected { Fate::Suspected } else { Fate::Suggested };
        Row::new(class, sentence, entry, fate)
    });
    rows.collect()
}

/// Writes all the decisions or none. One that was made before can be changed, and what is held can be rejected.
pub fn decide(shelf: &mut Shelf, accepted: &[String], rejected: &[String]) -> Result<()> {
    for (ids, status) in [(accepted, Status::Accepted), (rejected, Status::Rejected)] {
        for id in ids {
            let shown = printable(id);
            ensure!(
                !(accepted.contains(id) && rejected.contains(id)),
                "{shown} is both accepted and rejected"
            );
            let Some((class, _, entry)) = shelf.entries().find(|own| own.2.id == *id) else {
                bail!(
                    "there is no proposal {shown} in {}; `docoracle review` lists those that wait",
                    shelf.folder.display()
                );
            };
            let is_judged = !matches!(entry.status, Status::Untried | Status::ToRepair);
            ensure!(
                is_judged || status == Status::Rejected,
                "{shown} has not been tried; run `docoracle propose` again"
            );
            let class = class.to_owned();
            let entries = shelf.edit(&class).iter_mut().flat_map(|own| &mut own.entries);
            entries.filter(|own| own.id == *id).for_each(|own| own.status = status);
        }
    }
    shelf.save()
}
