//! Types the Java that a user wrote as Java, and says in words why some of it cannot be an oracle.

mod calls;
mod checker;
mod conditions;
mod values;

pub use checker::{JavaChecker, Moment};
