//! Child processes, threads, the terminal, the disk cache, files and data readers. Knows nothing of Java,
//! English or models.

pub mod bundle;
pub mod cache;
pub mod data;
pub mod error;
pub mod files;
pub mod notice;
pub mod patch;
pub mod platform;
pub mod process;
pub mod reading;
pub mod records;
pub mod scratch;
pub mod shards;
pub mod store;
pub mod terminal;
pub mod text;
pub mod threads;
pub mod wording;
