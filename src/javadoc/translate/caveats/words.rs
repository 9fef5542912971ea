//! The word lists of `grammars/caveats.grammar`.

use std::sync::LazyLock;

use crate::english::{Grammar, Token};

static LISTS: LazyLock<Grammar> = LazyLock::new(|| {
    Grammar::new(&[("grammars/caveats.grammar", include_str!("../../../../grammars/caveats.grammar"))])
        .expect("the built-in word lists are valid")
});

pub fn is(list: &str, token: &Token) -> bool {
    LISTS.lists(list, &token.word)
}

pub fn has(list: &str, tokens: &[Token]) -> bool {
    LISTS.word_list(list).is_some_and(|list| tokens.iter().any(|token| list.has(&token.word)))
}

/// Whether a word of `list` comes at most `distance` tokens after one of `before`.
pub fn has_after(list: &str, before: &str, distance: usize, tokens: &[Token]) -> bool {
    has(list, tokens)
        && (0..tokens.len())
            .any(|at| is(list, &tokens[at]) && has(before, &tokens[at.saturating_sub(distance)..at]))
}
