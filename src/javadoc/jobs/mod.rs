//! What the commands do with an analysis, each as a call that takes options and gives a result. Knows
//! nothing of flags, and prints nothing.

pub mod gate;
pub mod junit;
pub mod part;
pub mod search;
pub mod specification;
