//! From a source file's bytes to its characters.

use std::borrow::Cow;

/// The text of a file in UTF-8, UTF-16 or Latin-1, with `\n` for every line end.
pub fn decode(bytes: Vec<u8>) -> String {
    let mut text = match bytes[..] {
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, ..] => from_utf16(&bytes, u16::from_be_bytes),
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, _, 0, ..] => from_utf16(&bytes, u16::from_le_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| from_mixed(error.as_bytes())),
    };
    if text.starts_with('\u{FEFF}') {
        text.remove(0);
    }
    // Java ignores the end-of-file mark of DOS.
    if text.ends_with('\u{1A}') {
        text.pop();
    }
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// What is not UTF-8 is Latin-1. Files that several editors have touched hold both.
fn from_mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
    }
    text
}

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
