//! Reads a user's file whole, within a limit on its size. Knows nothing of what it holds.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;

/// The largest source, class or settings file that is read. An archive's own word for a size is not trusted.
pub const MAX_BYTES: u64 = 16 << 20;

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = path.metadata()?;
    // Opening a named pipe would wait for ever.
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    read_within_limit(File::open(path)?, metadata.len())
}

/// In UTF-8, UTF-16 or Latin-1, with `\n` for every line end.
pub fn read_text(path: &Path) -> io::Result<String> {
    read_file(path).map(super::text::decode)
}

/// As [`read_text`], for a file that the user named, and so with an error that names it.
pub fn load_text(path: &Path) -> anyhow::Result<String> {
    read_text(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_within_limit(reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("it is larger than {} MiB", MAX_BYTES >> 20));
    if expected > MAX_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
}
