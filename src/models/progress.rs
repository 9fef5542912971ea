//! Notices, and progress bars for slow work. Both go to standard error, the bars only to a terminal.

use std::io::Write;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Unlike `eprintln!`, it survives a closed stream.
pub fn notice(message: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "note: {message}");
}

pub fn inputs(message: String, total: usize) -> ProgressBar {
    bar("{msg} {wide_bar} {human_pos}/{human_len}, {eta} left", message, total as u64)
}

pub fn bytes(message: String, total: u64) -> ProgressBar {
    bar("{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left", message, total)
}

fn bar(template: &str, message: String, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates above are valid");
    ProgressBar::new(total).with_style(style).with_message(message).with_finish(ProgressFinish::AndClear)
}
