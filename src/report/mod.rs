//! Results as text and as JSON Lines. Renders; decides nothing.

pub mod coverage;
pub mod explanation;
pub mod statements;
