//! Results as text and as JSON Lines. Renders; decides nothing.

pub mod coverage;
pub mod explanation;
pub mod finding_records;
pub mod findings;
pub mod statements;
pub mod suggestions;
pub mod summary;
