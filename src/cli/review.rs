//! `docoracle review`.

use anyhow::Result;

use super::config::Config;
use super::exit::Exit;
use super::flags::Format;
use super::output::print;
use crate::javadoc::proposals::Shelf;
use crate::javadoc::propose::{report, review};
use crate::system::terminal::notice;

#[derive(clap::Args)]
pub struct Arguments {
    /// The text does mean these proposals: `check` uses them, and fails while the code breaks one
    #[arg(long, value_name = "ID", num_args = 1..)]
    accept: Vec<String>,
    /// The text does not mean these: they are not used, and not proposed again
    #[arg(long, value_name = "ID", num_args = 1..)]
    reject: Vec<String>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub fn run(Arguments { accept, reject, format }: &Arguments, config: &Config) -> Result<Exit> {
    let mut shelf = Shelf::open(&config.javadoc.proposals())?;
    review::decide(&mut shelf, accept, reject)?;
    let pending = review::pending(&shelf);
    if !accept.is_empty() || !reject.is_empty() {
        notice(format_args!(
            "accepted {} and rejected {}, which leaves {}",
            accept.len(),
            reject.len(),
            pending.len()
        ));
    } else if pending.is_empty() {
        notice(format_args!("nothing in {} waits for a decision", shelf.folder.display()));
    } else {
        print(|out| match format {
            Format::Text => report::write_text(out, &pending, false),
            Format::Jsonl => report::write_records(out, &pending),
        })?;
    }
    Ok(Exit::Clean)
}
