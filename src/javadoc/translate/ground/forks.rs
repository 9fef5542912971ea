//! The choices that one translation of a member met, and the one at which it is to go the other way.

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::javadoc::oracle::Fork;

#[derive(Default)]
pub struct Forks {
    other_way: Option<Fork>,
    met: RefCell<BTreeSet<Fork>>,
}

impl Forks {
    pub fn turning_at(fork: Fork) -> Self {
        Self { other_way: Some(fork), ..Self::default() }
    }

    /// Notes that the text allows two readings here, and says whether to take the less likely one.
    pub fn turns(&self, fork: Fork) -> bool {
        self.met.borrow_mut().insert(fork);
        self.has_turned(fork)
    }

    pub fn has_turned(&self, fork: Fork) -> bool {
        self.other_way == Some(fork)
    }

    pub fn is_straight(&self) -> bool {
        self.other_way.is_none()
    }

    pub fn met(self) -> BTreeSet<Fork> {
        self.met.into_inner()
    }
}
