//! The values that flags of several commands take.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use clap::ValueEnum;
use clap::builder::{PathBufValueParser, TypedValueParser};

/// For the commands that have no format of their own.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Jsonl,
}

/// The bound keeps every deadline within what a clock can hold.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= f64::from(u32::MAX));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds above 0, and below 4 billion")
}

/// It need not be there yet. A bad one is refused before the work is done.
pub fn output_folder() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        ensure!(path.is_dir() || !path.exists(), "{} is not a folder; name one", path.display());
        Ok(path)
    })
}
