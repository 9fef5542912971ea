//! Keeps a project's own names apart from the built-in ones that came after version 1 of the notation. A file that
//! made up a category `Step` must not add to one of that name, nor take in its rules.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};

/// The categories, meanings and lists that a project's file adds to. So does it to any list with a dot in its name.
const OPEN: &str = include_str!("../../../../grammars/open.txt");

static DEFINITION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^([A-Za-z_]+) *(:=|:|=)").expect("it is a regular expression"));
/// Java and symbols in quotes come first, so that no name is found inside them.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"`[^`]*`|"[^"]*"|(<|\.\.\.)?\b([A-Za-z_]+)(\d*)\b(\.\w|\()?"#)
        .expect("it is a regular expression")
});

/// A name, and the sign that defines it: `:` for a category, `:=` for a meaning, `=` for a list.
type Definitions<'a> = BTreeSet<(&'a str, &'a str)>;

fn definitions<'a>(texts: impl Iterator<Item = &'a str>) -> Definitions<'a> {
    let found = texts.flat_map(|text| DEFINITION.captures_iter(text));
    found.map(|own| own.extract().1.into()).collect()
}

/// The additions, with another name for each of their own that a built-in file has too.
pub fn kept_apart(built_in: &[(&str, &str)], additions: &[(String, String)]) -> Vec<(String, String)> {
    let mut clashes = definitions(additions.iter().map(|(_, text)| text.as_str()));
    clashes.retain(|(name, _)| OPEN.split_whitespace().all(|open| open != *name));
    if !clashes.is_empty() {
        clashes = &clashes & &definitions(built_in.iter().map(|(_, text)| *text));
    }
    let text = |text: &str| text.lines().map(|line| renamed(line, &clashes) + "\n").collect();
    additions.iter().map(|(name, own)| (name.clone(), text(own))).collect()
}

fn renamed(line: &str, clashes: &Definitions) -> String {
    if clashes.is_empty() || line.trim_start().starts_with(['+', '-', '=', '#']) {
        return line.into();
    }
    let defined = DEFINITION.captures(line).map(|own| own.extract::<2>().1[1]);
    let meaning_start = line.find("=>").or_else(|| line.find(":=")).unwrap_or(line.len());
    let rename = |found: &Captures| {
        let Some(name) = found.get(2).filter(|_| found.get(4).is_none()) else { return found[0].to_owned() };
        // A bare word in a pattern or a list is English.
        let sign = match defined {
            Some(sign) if name.start() == 0 => sign,
            _ if found.get(1).is_some() => "=",
            _ if name.as_str().starts_with(char::is_uppercase) && defined != Some("=") => ":",
            _ if name.start() > meaning_start => ":=",
            _ => "",
        };
        match clashes.contains(&(name.as_str(), sign)) {
            true => {
                format!("{}{}_own{}", found.get(1).map_or("", |own| own.as_str()), name.as_str(), &found[3])
            }
            false => found[0].to_owned(),
        }
    };
    NAME.replace_all(line, rename).into()
}
