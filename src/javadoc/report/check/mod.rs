//! The results of `check` as text, JSON Lines, SARIF, annotations and HTML, and what they are held against:
//! the baseline, suppressions and the coverage threshold. Knows nothing of how they were found.

mod annotated;
pub mod baseline;
pub mod detail;
pub mod excused;
pub mod findings;
pub mod gaps;
pub mod github;
pub mod html;
pub mod idleness;
pub mod laws;
pub mod marks;
pub mod notes;
mod records;
pub mod results;
pub mod sarif;
pub mod saved;
pub mod scope;
pub mod suggestions;
pub mod summary;
pub mod suppressions;
pub mod verdict;
pub mod wording;
