//! `docoracle spec`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;

use super::Exit;
use super::config::{Config, read_text};
use super::flags::Format;
use super::java::JavaArgs;
use super::output::{output_file, print};
use crate::javadoc::report::check::scope::is_chosen;
use crate::javadoc::report::models::Models;
use crate::javadoc::report::specification::{Change, Difference, Specification, write_differences};
use crate::system::files::{folder_of, in_turn, write_atomically};
use crate::system::records::write_record;
use crate::system::wording::counted;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    java: JavaArgs,
    /// The specification file
    #[arg(long, value_name = "FILE", default_value = "docoracle.spec", value_parser = output_file())]
    out: PathBuf,
    /// Write nothing, and exit with 1 if an oracle was gained, lost or changed
    #[arg(long)]
    check: bool,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let (path, globs) = (&arguments.out, &arguments.java.classes);
    ensure!(
        path.exists() || !arguments.check,
        "{} is not there; run this without --check to write it",
        path.display()
    );
    let read = || path.exists().then(|| Specification::parse(&read_text(path)?, path)).transpose();
    // A bad file should cost no translation.
    read()?;
    let analysis = arguments.java.analyse(config)?;
    let mut new = Specification::of(&analysis.contracts, Models::new(&analysis.models));
    let old = in_turn(folder_of(path), || {
        let old = read()?;
        if let Some(old) = &old {
            if arguments.check || !globs.is_empty() {
                new.models.ensure_wrote(path, &old.models, "write it again, without --check or --class")?;
            }
            new.keep(old, |class| !is_chosen(class, globs));
        }
        if !arguments.check {
            write_atomically(path, new.to_string().as_bytes())?;
        }
        Ok(old)
    })?;
    // Of a first file, every line would be listed.
    let differences = old.as_ref().map(|old| old.differences(&new)).unwrap_or_default();
    print(|out| report(out, &differences, new.count(), arguments))?;
    Ok(if arguments.check && !differences.is_empty() { Exit::Findings } else { Exit::Clean })
}

fn report(
    out: &mut impl Write,
    differences: &[Difference],
    oracles: usize,
    arguments: &Arguments,
) -> io::Result<()> {
    let [gained, lost, changed] = [Change::Gained, Change::Lost, Change::Changed]
        .map(|change| differences.iter().filter(|difference| difference.change == change).count());
    if arguments.format == Format::Jsonl {
        differences.iter().try_for_each(|difference| write_record(out, "difference", difference))?;
        let summary = json!({"oracles": oracles, "gained": gained, "lost": lost, "changed": changed});
        return write_record(out, "summary", summary);
    }
    write_differences(out, differences)?;
    if !differences.is_empty() {
        writeln!(out, "oracles: {gained} gained, {lost} lost, {changed} changed")?;
    }
    let (path, oracles) = (arguments.out.display(), counted(oracles, "oracle"));
    match (arguments.check, differences.is_empty()) {
        (false, _) => writeln!(out, "wrote {oracles} to {path}")?,
        (true, true) => writeln!(out, "{path} is up to date, with {oracles}")?,
        (true, false) => writeln!(out, "{path} is out of date; run this without --check to write it")?,
    }
    Ok(())
}
