//! What an operator would do in one place, before it is known to change anything.

use crate::mutate::document::Change;

pub struct Idea {
    pub operator: &'static str,
    pub description: String,
    pub changes: Vec<Change>,
}

pub fn idea(operator: &'static str, description: String, changes: impl IntoIterator<Item = Change>) -> Idea {
    Idea { operator, description, changes: changes.into_iter().collect() }
}
