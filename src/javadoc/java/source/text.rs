//! Java's Unicode escapes, and the lines of a source file.

use std::borrow::Cow;

/// Replaces `\uXXXX`, as Java does before anything else.
///
/// An escaped line end becomes `\r`, which ends a comment but is not counted as a line.
/// A lone surrogate, which a `str` cannot hold, stays as it was written.
pub fn unescape(text: &str) -> Cow<'_, str> {
    let mut result = String::new();
    let mut copied = 0;
    for start in memchr::memmem::find_iter(text.as_bytes(), b"\\u") {
        if start < copied {
            continue;
        }
        let backslashes = text[copied..start].bytes().rev().take_while(|&byte| byte == b'\\').count();
        let Some((unit, mut rest)) = unicode_escape(&text[start..]).filter(|_| backslashes % 2 == 0) else {
            continue;
        };
        let mut character = char::from_u32(unit.into());
        if character.is_none()
            && let Some((low, after)) = unicode_escape(rest)
        {
            character = char::decode_utf16([unit, low]).next().and_then(Result::ok);
            rest = after;
        }
        if let Some(character) = character {
            result.push_str(&text[copied..start]);
            result.push(if character == '\n' { '\r' } else { character });
            copied = text.len() - rest.len();
        }
    }
    if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(result + &text[copied..]) }
}

/// The code unit of a leading `\uXXXX`, and what follows it.
pub fn unicode_escape(text: &str) -> Option<(u16, &str)> {
    let (digits, rest) = text.strip_prefix("\\u")?.trim_start_matches('u').split_at_checked(4)?;
    let unit = u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    Some((unit, rest))
}

/// Finds the line of an offset.
pub struct Lines {
    ends: Vec<usize>,
}

impl Lines {
    pub fn of(text: &str) -> Self {
        Self { ends: memchr::memchr_iter(b'\n', text.as_bytes()).collect() }
    }

    /// From 1.
    pub fn at(&self, offset: usize) -> u32 {
        self.ends.partition_point(|&end| end < offset) as u32 + 1
    }
}
