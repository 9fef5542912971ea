//! The phrases that all the tools share.

use std::fmt::Display;

pub const INCOMPLETE: &str = "this run is incomplete: --budget ran out";

/// "1 test", "2 tests", "2 classes".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    format!("{count} {noun}{}", if count == "1" { "" } else { plural })
}
