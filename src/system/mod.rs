//! Child processes, the disk cache and files. Knows nothing of Java, English or models.

pub mod cache;
pub mod files;
mod keeper;
pub mod process;
pub mod scratch;
