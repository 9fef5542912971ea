//! Makes oracles of whole tags and sentences, with a file for each kind of text. Asks `ground` what
//! a phrase means, and does not know how it finds out.

pub mod absurd;
pub mod agreement;
mod calls;
mod case;
pub mod constraints;
pub mod corrected;
mod counts;
pub mod effects;
pub mod examples;
mod fallbacks;
pub mod gauges;
pub mod limits;
pub mod named_cases;
pub mod nearest;
pub mod nullness;
pub mod optionals;
pub mod overlaps;
pub mod param;
pub mod permissions;
pub mod prose;
pub mod remarks;
pub mod returns;
pub mod said;
mod summary;
pub mod supported;
pub mod throws;
pub mod unsigned;
pub mod usual;
