//! What went wrong with single files, none of which ends a run.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::{Name, Place};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub place: Place,
    pub message: String,
}

/// Keeps the first warning about each file.
#[derive(Default)]
pub struct Warnings(Mutex<BTreeMap<Name, Warning>>);

impl Warnings {
    pub fn add(&self, warning: Warning) {
        let mut by_file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        by_file.entry(warning.place.file.clone()).or_insert(warning);
    }

    /// Ordered by file.
    pub fn sorted(&self) -> Vec<Warning> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).values().cloned().collect()
    }
}
