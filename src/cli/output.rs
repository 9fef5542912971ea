//! The files and the stream that commands write their results to.

use std::io::{self, BufWriter, StdoutLock, Write};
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

/// It need not be there yet.
pub fn output_folder() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        ensure!(path.is_dir() || !path.exists(), "{} is not a folder; name one", path.display());
        Ok(path)
    })
}

/// The one way to standard output. A reader that has seen enough changes nothing, not even the exit status.
pub fn print(write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}
