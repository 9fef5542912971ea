//! The wordings of `grammars/replies.txt`, as regular expressions.

use std::sync::LazyLock;

use regex::Regex;

const PATTERNS: &str = include_str!("../../../grammars/replies.txt");

/// Each name in braces, and what it stands for.
static NAMES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let mut names: Vec<(String, String)> = Vec::new();
    for line in PATTERNS.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (name, pattern) = line.split_once(" = ").expect("each line names a pattern");
        let (name, pattern) = (format!("{{{name}}}"), expand(pattern, &names));
        match names.iter_mut().find(|own| own.0 == name) {
            Some((_, earlier)) => *earlier += &format!("|{pattern}"),
            None => names.push((name, pattern)),
        }
    }
    names
});

fn expand(pattern: &str, names: &[(String, String)]) -> String {
    names.iter().fold(pattern.to_owned(), |pattern, (name, own)| pattern.replace(name, &format!("(?:{own})")))
}

/// `{name}` stands for that pattern of the file. Case is ignored.
pub fn compile(pattern: &str) -> Regex {
    // Unicode's word boundaries would rule out the fast engines.
    let pattern = expand(pattern, &NAMES).replace(r"\b", r"(?-u:\b)");
    Regex::new(&format!("(?i){pattern}")).expect("the built-in patterns are valid")
}

/// A pattern that is compiled when it is first used.
macro_rules! pattern {
    ($text:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::english::replies::patterns::compile($text));
        &*COMPILED
    }};
}
pub(super) use pattern;
