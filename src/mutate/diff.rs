//! Edits as the hunks of a unified diff, in a time that grows with the edits and not with the text.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::document::{self, Edit};
use super::lines::LineIndex;

const CONTEXT: usize = 2;

/// A text, and where its lines start.
#[derive(Debug)]
pub struct Lines {
    text: String,
    /// The length of the byte order mark, which edits do not count.
    mark: usize,
    index: LineIndex,
}

/// Lines of the text, and those that take their place.
struct Replacement {
    old: Range<usize>,
    new: Vec<String>,
}

impl Lines {
    pub fn new(mark: &str, text: &str) -> Self {
        let text = format!("{mark}{text}");
        Self { index: LineIndex::of(&text), text, mark: mark.len() }
    }

    /// The edits must be in order, and apart. `None` deletes the whole text.
    pub fn hunks(&self, edits: Option<&[Edit]>) -> String {
        let whole = || vec![Replacement { old: 0..self.index.count(), new: Vec::new() }];
        let replacements = edits.map_or_else(whole, |edits| self.replacements(edits));
        let (mut out, mut growth) = (String::new(), 0);
        for hunk in replacements.chunk_by(|one, next| next.old.start - one.old.end <= 2 * CONTEXT) {
            let start = hunk[0].old.start.saturating_sub(CONTEXT);
            let end = (hunk[hunk.len() - 1].old.end + CONTEXT).min(self.index.count());
            let own: isize = hunk.iter().map(|it| it.new.len() as isize - it.old.len() as isize).sum();
            let new = start.saturating_add_signed(growth)..end.saturating_add_signed(growth + own);
            out += &format!("@@ -{} +{} @@\n", span(start..end), span(new));
            growth += own;
            let mut at = start;
            for Replacement { old, new } in hunk {
                write(&mut out, ' ', self.lines(at..old.start));
                write(&mut out, '-', self.lines(old.clone()));
                write(&mut out, '+', new.iter().map(String::as_str));
                at = old.end;
            }
            write(&mut out, ' ', self.lines(at..end));
        }
        out
    }

    fn lines(&self, lines: Range<usize>) -> impl Iterator<Item = &str> {
        lines.map(|line| &self.text[self.index.bytes(line..line + 1)])
    }

    /// The lines that an edit touches. The last of them ends with text that it keeps, unless the file ends there.
    fn touched(&self, edit: &Edit) -> Range<usize> {
        let after = |at: usize| self.index.line(self.mark + at).min(self.index.count());
        after(edit.range.start).saturating_sub(1)..after(edit.range.end)
    }

    fn replacements(&self, edits: &[Edit]) -> Vec<Replacement> {
        let mut found = Vec::new();
        for near in edits.chunk_by(|one, next| self.touched(next).start <= self.touched(one).end) {
            let lines = self.touched(&near[0]).start..self.touched(&near[near.len() - 1]).end;
            let bytes = self.index.bytes(lines.clone());
            let local = |at: usize| self.mark + at - bytes.start;
            let moved = |Edit { range, text }: &Edit| Edit {
                range: local(range.start)..local(range.end),
                text: text.clone(),
            };
            let edited = document::apply(&self.text[bytes.clone()], &Vec::from_iter(near.iter().map(moved)));
            let (old, new) =
                (Vec::from_iter(self.lines(lines.clone())), Vec::from_iter(edited.split_inclusive('\n')));
            for step in capture_diff_slices(Algorithm::Myers, &old, &new) {
                let (tag, old, own) = step.as_tag_tuple();
                found.extend((tag != DiffTag::Equal).then(|| Replacement {
                    old: lines.start + old.start..lines.start + old.end,
                    new: new[own].iter().map(|line| (*line).to_owned()).collect(),
                }));
            }
        }
        found
    }
}

/// An empty span is named by the line before it.
fn span(lines: Range<usize>) -> String {
    match lines.len() {
        0 => format!("{},0", lines.start),
        1 => lines.end.to_string(),
        count => format!("{},{count}", lines.start + 1),
    }
}

fn write<'a>(out: &mut String, sign: char, lines: impl Iterator<Item = &'a str>) {
    for line in lines {
        out.push(sign);
        out.push_str(line);
        if !line.ends_with('\n') {
            out.push_str("\n\\ No newline at end of file\n");
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::process::Command;

    use super::*;

    #[test]
    fn far_edits_get_a_hunk_each() {
        let lines = Lines::new("", "a\nb\nc\nd\ne\nf\ng\nh\ni");
        let edits = [Edit { range: 2..4, text: String::new() }, Edit { range: 17..17, text: "j\n".into() }];
        assert_eq!(
            lines.hunks(Some(&edits)),
            "@@ -1,4 +1,3 @@\n a\n-b\n c\n d\n@@ -7,3 +6,3 @@\n g\n h\n-i\n\\ No newline at end of file\n+ij\n"
        );
        assert_eq!(Lines::new("", "a\n").hunks(None), "@@ -1 +0,0 @@\n-a\n");
    }

    #[test]
    fn git_applies_the_hunks_of_any_edits() {
        let (folder, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
        let text = |rng: &mut fastrand::Rng, most: usize| -> String {
            (0..rng.usize(..most)).map(|_| ["a", "b\n", "\n", "c\r\n"][rng.usize(..4)]).collect()
        };
        let (mut patch, mut wanted) = (String::new(), Vec::new());
        for name in 0..500 {
            let (mark, old) = (["", "\u{feff}"][name % 2], text(&mut rng, 60));
            let mut cuts: Vec<_> = (0..2 * rng.usize(1..5)).map(|_| rng.usize(..=old.len())).collect();
            cuts.sort_unstable();
            let edits: Vec<_> =
                cuts.chunks(2).map(|cut| Edit { range: cut[0]..cut[1], text: text(&mut rng, 4) }).collect();
            let hunks = Lines::new(mark, &old).hunks(Some(&edits));
            if !hunks.is_empty() {
                patch += &format!("--- a/{name}\n+++ b/{name}\n{hunks}");
            }
            let path = folder.path().join(name.to_string());
            fs::write(&path, format!("{mark}{old}")).unwrap();
            wanted.push((path, format!("{mark}{}", document::apply(&old, &edits))));
        }
        fs::write(folder.path().join("patch"), patch).unwrap();
        let mut git = Command::new("git");
        git.args(["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn", "patch"]);
        assert!(git.current_dir(folder.path()).status().unwrap().success());
        for (path, new) in wanted {
            assert_eq!(fs::read_to_string(path).unwrap_or_default(), new);
        }
    }
}
