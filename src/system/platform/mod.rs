//! All that differs between operating systems, but for the sandbox: a file for each, with the same items. Knows
//! nothing of what they are for.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;
