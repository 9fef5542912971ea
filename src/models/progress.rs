//! Progress bars for slow work. They go to standard error, and only to a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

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
