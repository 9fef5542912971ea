//! What must hold of any question's rewrites.

use super::rewrites::rewrite;

/// Each rule makes at most one, which ends as the question does.
pub fn question(text: &str) {
    let rewrites = rewrite(text);
    assert!(rewrites.is_sorted_by(|(one, _), (other, _)| one < other));
    assert!(rewrites.iter().all(|(_, new)| new.ends_with('?') || !text.ends_with('?')), "{rewrites:?}");
}
