//! What grounding keeps while it works with the models: what it may offer them, what it has asked, and
//! what they answered. Knows nothing of how a question is made.

use std::cell::RefCell;
use std::sync::RwLock;

use rustc_hash::FxHashMap;

use super::meaning::Meaning;
use crate::javadoc::java::MemberKey;
use crate::javadoc::translate::questions::{Answers, Candidate, Question};

pub struct Paraphrases<'a> {
    pub answers: &'a Answers,
    pub asked: RefCell<Vec<Question>>,
    pub glosses: &'a Glosses,
}

/// By class and method, what a test's own doc says. Every member of a class would read it again.
pub type Glosses = RwLock<FxHashMap<MemberKey, Option<String>>>;

pub type Offer = (Candidate, Meaning);
