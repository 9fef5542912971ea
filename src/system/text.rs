//! From a file's bytes to its characters. Knows nothing of what the file holds.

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
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, ..] => from_utf16(&bytes, u16::from_be_bytes),
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, _, 0, ..] => from_utf16(&bytes, u16::from_le_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| from_mixed(error.as_bytes())),
    };
    if text.starts_with('\u{FEFF}') {
        text.remove(0);
    }
    text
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
        text.extend(chunk.invalid().iter().map(|&byte| from_windows(byte)));
    }
    text
}

/// Windows-1252 puts quotation marks and dashes where Latin-1 has control codes.
fn from_windows(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
    let special = byte.checked_sub(0x80).and_then(|index| FROM_0X80.chars().nth(index.into()));
    special.unwrap_or(char::from(byte))
}

/// None if Windows' Latin-1 lacks one of its characters.
pub fn to_windows(text: &str) -> Option<Vec<u8>> {
    let byte = |c: char| match c.is_ascii() {
        true => Some(c as u8),
        false => (0x80..=0xFF).find(|&byte| from_windows(byte) == c),
    };
    text.chars().map(byte).collect()
}
