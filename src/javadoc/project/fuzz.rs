//! What must hold of anything that a build says of itself.

use super::builds::answer::Answer;

/// It is refused, or names each module once.
pub fn answer(text: &str) {
    if let Ok(answer) = Answer::parse(text) {
        assert!(answer.modules.is_sorted_by(|one, other| one.folder < other.folder));
        assert!(answer.version_conflict().is_none_or(|(one, other)| one != other));
    }
}
