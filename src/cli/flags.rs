//! The values that flags of several commands take.

use std::time::Duration;

use clap::ValueEnum;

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
