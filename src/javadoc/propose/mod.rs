//! `propose` and `review`: asks a model about the sentences that the grammar has left, lets javac and the search judge
//! its answers, and keeps what people decide. Knows nothing of flags, or of how a model is reached.

mod answers;
mod brief;
mod guesses;
mod job;
mod listing;
mod questions;
mod reply;
pub mod report;
pub mod review;
mod trial;
mod verdict;

pub use self::brief::Sizes;
pub use self::job::{Job, Options};
pub use self::reply::CUT_MARK;
