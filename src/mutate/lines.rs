//! Where the lines of a text start. Only `\n` ends one, as for Git.

use std::ops::Range;

#[derive(Debug)]
pub struct LineIndex {
    /// After a last line break, the end of the text is one.
    starts: Vec<usize>,
    length: usize,
}

impl LineIndex {
    pub fn of(text: &str) -> Self {
        let after_breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1);
        Self { starts: std::iter::once(0).chain(after_breaks).collect(), length: text.len() }
    }

    /// How many lines hold a byte.
    pub fn count(&self) -> usize {
        self.starts.partition_point(|&start| start < self.length)
    }

    /// The line of a byte, from 1.
    pub fn line(&self, at: usize) -> usize {
        self.starts.partition_point(|&start| start <= at)
    }

    /// The bytes of these lines, which count from 0.
    pub fn bytes(&self, lines: Range<usize>) -> Range<usize> {
        let start = |line: usize| self.starts.get(line).copied().unwrap_or(self.length);
        start(lines.start)..start(lines.end)
    }
}
