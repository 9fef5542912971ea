//! The Javadoc tool: from a project's comments to oracles, findings and tests. Knows nothing of the command line.

pub mod analysis;
pub mod emit;
pub mod java;
pub mod jobs;
pub mod laws;
pub mod oracle;
pub mod project;
pub mod proposals;
pub mod propose;
pub mod report;
pub mod search;
pub mod settings;
pub mod translate;
