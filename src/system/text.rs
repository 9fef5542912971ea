//! From a file's bytes to its characters. Knows nothing of what the file holds.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a file in UTF-8, UTF-16 or Windows' Latin-1, with `\n` for every line end.
pub fn decode(bytes: Vec<u8>) -> String {
    let mut text = characters(bytes);
    // The end-of-file mark of DOS.
    if text.ends_with('\u{1A}') {
        text.pop();
    }
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// The same with its own line ends, for text that is written back.
pub fn characters(bytes: Vec<u8>) -> String {
    let mut text = match bytes[..] {
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, ..] => UTF_16BE.decode_without_bom_handling(&bytes).0.into(),
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, _, 0, ..] => UTF_16LE.decode_without_bom_handling(&bytes).0.into(),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| from_mixed(error.as_bytes())),
    };
    if text.starts_with('\u{FEFF}') {
        text.remove(0);
    }
    text
}

/// What is not UTF-8 is Latin-1. Files that several editors have touched hold both.
fn from_mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    text
}

/// None if Windows' Latin-1 lacks one of its characters.
pub fn to_windows(text: &str) -> Option<Vec<u8>> {
    let (bytes, _, lacks_some) = WINDOWS_1252.encode(text);
    (!lacks_some).then(|| bytes.into_owned())
}
