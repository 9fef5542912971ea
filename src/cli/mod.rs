//! Arguments, configuration and progress, with one file per command. Decides nothing about Java.

use std::ffi::OsString;
use std::process::ExitCode;

/// Runs the `docoracle` command line. The first argument is the program's name.
pub fn run(_arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    ExitCode::from(2)
}
