//! The files and the stream that commands write their results to.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};

/// The file to replace in order to write `path`. A device or a link must not itself be replaced.
pub fn replaceable(path: &Path) -> Result<PathBuf> {
    ensure!(path.is_file() || !path.exists(), "{} is not a regular file; name one", path.display());
    match path.is_symlink() {
        true => path.canonicalize().with_context(|| format!("cannot follow the link {}", path.display())),
        false => Ok(path.to_owned()),
    }
}

/// For an argument, so that a bad one is refused before the work is done.
pub fn output_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| replaceable(&path))
}

/// A reader that has seen enough does not make the errors go away.
pub fn ignore_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
