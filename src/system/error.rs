//! The error of the public API, which keeps anyhow out of that promise.

use std::fmt;

/// Why something could not be done. It displays as one message, with its causes and what to do next.
#[derive(Debug)]
pub struct Error(pub(crate) anyhow::Error);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl std::error::Error for Error {}
