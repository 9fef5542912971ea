//! Finds what a phrase means for one member: the values that its nouns name, and the conditions that
//! its clauses state. Knows nothing of the oracles that are made of them.

mod accessors;
mod bounds;
mod characters;
mod culprits;
mod everyday;
mod exceptions;
pub mod forks;
mod functions;
pub mod holdings;
mod java;
mod keys;
mod lookups;
pub mod meaning;
mod negation;
mod nouns;
mod observers;
pub mod offers;
pub mod outcomes;
mod overflow;
mod parameters;
mod paraphrase;
mod peers;
mod plurals;
mod predicates;
pub mod profile;
mod qualities;
pub mod reading;
pub mod referent;
pub mod results;
mod selves;
mod slices;
mod slips;
mod states;
mod stumbles;
mod supplies;
mod tallies;
