//! A whole run, from its options to its report, and the files that it leaves. Prints nothing.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::choice::choose;
use super::mutant::Mutant;
use super::options::{Options, Purpose};
use super::report::{Entry, FateRecord, Report, Run};
use super::run::{Milestone, Status};
use super::setup::Setup;
use super::subject::Subject;
use super::unread::warn;
use crate::system::files::{write_folder, write_together};
use crate::system::notice::{Notice, Tell};
use crate::system::wording::counted;

/// `watch` is given the number of mutants when their tests begin, and what it gives is told of the progress.
pub fn run<W: Fn(Milestone) + Sync>(
    options: &Options,
    watch: impl FnOnce(usize) -> W,
    tell: Tell,
) -> Result<Report> {
    let subject = Subject::read(options)?;
    let setup =
        (options.purpose == Purpose::Test).then(|| Setup::new(&subject, options, tell)).transpose()?;
    let chosen = choose(&subject, options, tell)?;
    let mut run = Run {
        subject: subject.name.clone(),
        runner: None,
        simulated: false,
        similarity: chosen.similarity.clone(),
        shard: options.shard,
        digest: chosen.digest.clone(),
        unread: Vec::new(),
    };
    if setup.is_none() {
        run.unread = subject.unread();
        warn(&run.unread, tell);
    }
    let entry = |(mutant, number): (&Mutant, &usize)| {
        Ok(Entry {
            id: mutant.id.clone(),
            operator: mutant.operator.clone(),
            number: *number,
            description: mutant.description.clone(),
            file: mutant.file.clone(),
            line: mutant.line,
            fate: None,
            diff: mutant.diff(&subject.tree)?,
        })
    };
    let mut mutants = chosen.mutants.iter().zip(&chosen.numbers).map(entry).collect::<Result<Vec<_>>>()?;
    if let Purpose::Export(folder) = &options.purpose {
        export(&subject, &chosen.mutants, folder)?;
    }
    let mut tests = Vec::new();
    if let Some(setup) = setup {
        let has_command = setup.has_command();
        let outcome = setup.run(&subject, &chosen.mutants, &mut run, watch(mutants.len()), tell)?;
        if has_command && mutants.len() > 1 && outcome.fates.iter().all(|own| own.status == Status::Survived)
        {
            let cure = "the command must test the copy in its working folder, or the served bot";
            tell(Notice::Warning(format!("every mutant survived; {cure}")));
        }
        for (entry, fate) in mutants.iter_mut().zip(outcome.fates) {
            entry.fate = Some(FateRecord::new(fate, run.simulated));
        }
        tests = outcome.tests;
    }
    Ok(Report { run, operators: chosen.operators, tests, mutants })
}

fn export(subject: &Subject, mutants: &[Mutant], folder: &Path) -> Result<()> {
    let is_free = std::fs::read_dir(folder).map_or(!folder.exists(), |mut entries| entries.next().is_none());
    ensure!(is_free, "{} is not an empty folder; name a new one for the mutants", folder.display());
    write_folder(folder, |draft| {
        subject.tree.write(&draft.join("original"))?;
        mutants.iter().try_for_each(|mutant| mutant.apply(&subject.tree)?.write(&draft.join(&mutant.id)))
    })
}

/// Writes the tests that kill survivors, or without a folder says that it could.
pub fn write_tests(report: &Report, folder: Option<&Path>, tell: Tell) -> Result<()> {
    let tests = report.new_tests();
    let count = counted(tests.len(), "new test");
    match folder {
        Some(folder) => {
            let (mut files, all) = (Vec::new(), tests.len());
            for test in tests {
                // The name may come from a shard's file.
                let name = Path::new(&test.file).file_name().context("a new test has no name")?;
                // The name follows from the text, so a file that differs holds the user's edits.
                let path = Some(folder.join(name)).filter(|path| !path.exists());
                files.extend(path.map(|path| (path, test.text.as_bytes())));
            }
            write_together(folder, &files)?;
            let there =
                if files.len() < all { format!("; it had {} already", all - files.len()) } else { "".into() };
            tell(Notice::Done(format!(
                "wrote {} to {}{there}",
                counted(files.len(), "new test"),
                folder.display()
            )));
        }
        None if !tests.is_empty() => tell(Notice::Note(format!("--write-tests DIR writes the {count}"))),
        None => {}
    }
    Ok(())
}
