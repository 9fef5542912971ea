//! A patch for documentation that has drifted from code which is plainly meant as it is.

use std::collections::BTreeMap;
use std::io::{self, Write};

use similar::{DiffableStr, TextDiff};

use crate::javadoc::java::Topic;
use crate::javadoc::project::Project;
use crate::javadoc::search::{Extent, Finding, Outcome, Rule};
use crate::system::patch::header_to_change;
use crate::system::text::characters;

/// Writes a unified diff, and gives the number of tags that it changes.
pub fn write_patch(out: &mut impl Write, outcome: &Outcome, project: &Project) -> io::Result<usize> {
    let mut edits = BTreeMap::<_, BTreeMap<_, _>>::new();
    for finding in &outcome.findings {
        if let Some(exception) = replacement(finding) {
            let place = finding.place();
            edits.entry(place.file).or_default().insert(place.line as usize, exception);
        }
    }
    let mut changed = 0;
    for (file, edits) in edits {
        let Some(bytes) = project.symbols.file(&file).and_then(|source| source.bytes().ok()) else {
            continue;
        };
        changed += write_diff(out, file.trim_start_matches("./").trim_start_matches('/'), bytes, &edits)?;
    }
    Ok(changed)
}

/// A patch applies only if it has the file's own bytes and line ends.
fn write_diff(
    out: &mut impl Write,
    path: &str,
    bytes: Vec<u8>,
    edits: &BTreeMap<usize, String>,
) -> io::Result<usize> {
    let (before, is_bytes) = match str::from_utf8(&bytes) {
        // Git patches UTF-16 only as UTF-8, under `working-tree-encoding`.
        _ if bytes.contains(&0) => (characters(bytes), false),
        Ok(text) => (text.to_owned(), false),
        Err(_) => (bytes.into_iter().map(char::from).collect(), true),
    };
    let (mut after, mut changed) = (String::new(), 0);
    for (line, number) in before.tokenize_lines().into_iter().zip(1..) {
        let name = edits.get(&number).filter(|name| name.is_ascii() || !is_bytes);
        let edited = name.and_then(|exception| with_exception(line, exception));
        changed += usize::from(edited.is_some());
        after.push_str(edited.as_deref().unwrap_or(line));
    }
    if changed > 0 {
        // A lone CR ends a line for Java and for the differ, but not for Git.
        let [before, after] = [before, after].map(|text| text.replace('\r', "\0"));
        let hunks = TextDiff::from_lines(&before, &after).unified_diff().to_string().replace('\0', "\r");
        out.write_all(header_to_change(path).as_bytes())?;
        out.write_all(&if is_bytes { hunks.chars().map(|c| c as u8).collect() } else { hunks.into_bytes() })?;
    }
    Ok(changed)
}

/// The exception that a tag should name instead. It must come from a check in the code, so that no
/// crash is blessed, and on every input that the tag speaks of, so that the tag becomes true.
fn replacement(finding: &Finding) -> Option<String> {
    let statement = finding.statement?;
    let thrown = finding.thrown.as_ref()?;
    let is_drift = finding.rule == Rule::WrongException
        && thrown.is_deliberate
        && finding.extent == Some(Extent::Always)
        && matches!(statement.topic, Topic::Throws(_))
        && !statement.partial
        && statement.inherited_from.is_none();
    let name =
        thrown.class.strip_prefix("java.lang.").filter(|rest| !rest.contains('.')).unwrap_or(&thrown.class);
    is_drift.then(|| name.replace('$', "."))
}

fn with_exception(line: &str, exception: &str) -> Option<String> {
    let after_tag =
        ["@throws", "@exception"].iter().find_map(|tag| Some(line.split_once(tag)?.1))?.trim_start();
    let rest = after_tag.trim_start_matches(|c: char| c.is_alphanumeric() || "._$".contains(c));
    let start = &line[..line.len() - after_tag.len()];
    (rest.len() < after_tag.len()).then(|| format!("{start}{exception}{rest}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_exceptions_name_changes() {
        let edited = with_exception("\t * @exception  a.b.Old if x is Old\r\n", "New");
        assert_eq!(edited.unwrap(), "\t * @exception  New if x is Old\r\n");
        assert_eq!(with_exception(" * @throws\n", "New"), None);
    }
}
