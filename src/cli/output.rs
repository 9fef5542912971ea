//! The files and the streams that commands write their results to.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::system::files::replaceable;
use crate::system::notice::Notice;
use crate::system::terminal::notice;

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

/// Shows what a job has to say, on standard error.
pub fn tell(said: Notice) {
    notice(said);
}
