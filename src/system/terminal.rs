//! Notices and progress bars, on standard error, and text that is safe to show. Knows nothing of what they say.

use std::fmt::Display;
use std::io::Write;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// One line. Unlike `eprintln!`, it survives a closed stream.
pub fn notice(message: impl Display) {
    _ = writeln!(std::io::stderr(), "{message}");
}

/// A user's text must not be able to drive the terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

/// A bar that counts things. Like any bar, it shows only on a terminal, and is gone once it is dropped.
pub fn counting_bar(message: impl Into<String>, total: usize) -> ProgressBar {
    bar("{spinner} {msg} {wide_bar} {human_pos}/{human_len}, {eta} left", message.into(), total as u64)
}

pub fn byte_bar(message: impl Into<String>, total: u64) -> ProgressBar {
    bar("{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left", message.into(), total)
}

fn bar(template: &str, message: String, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates above are valid");
    ProgressBar::new(total).with_style(style).with_message(message).with_finish(ProgressFinish::AndClear)
}
