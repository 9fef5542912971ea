//! Results as text, JSON Lines, SARIF, annotations and HTML, and the files that hold them from run to
//! run. Runs nothing.

pub mod baseline;
pub mod coverage;
pub mod explanation;
pub mod finding_records;
pub mod findings;
pub mod github;
pub mod html;
pub mod mutants;
pub mod nlp;
pub mod results;
pub mod sarif;
pub mod scope;
pub mod shards;
pub mod specification;
pub mod statements;
pub mod suggestions;
pub mod summary;
pub mod suppressions;
pub mod verdict;
