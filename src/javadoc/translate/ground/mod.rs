//! Finds what a phrase means for one member: the values that its nouns name, and the conditions that
//! its clauses state. Knows nothing of the oracles that are made of them.

mod accessors;
pub mod forks;
mod java;
pub mod meaning;
mod negation;
mod nouns;
mod observers;
pub mod offers;
pub mod outcomes;
mod overflow;
mod parameters;
mod paraphrase;
mod plurals;
mod predicates;
pub mod profile;
mod qualities;
pub mod reading;
pub mod referent;
mod results;
mod states;
mod stumbles;
