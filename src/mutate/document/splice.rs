//! Replacing ranges of a text. Knows nothing of what the text is.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

/// The edits must be in order, and apart.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    let (mut edited, mut at) = (String::new(), 0);
    for edit in edits {
        edited += &text[at..edit.range.start];
        edited += &edit.text;
        at = edit.range.end;
    }
    edited + &text[at..]
}

pub fn edit(range: Range<usize>, text: impl Into<String>) -> Edit {
    Edit { range, text: text.into() }
}
