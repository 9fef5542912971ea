//! The word lists of `grammars/changes.grammar`.

use std::sync::LazyLock;

use crate::english::Grammar;
use crate::english::syntax::{can_be_adjective, can_be_noun, can_be_verb, plain_form};

pub static LISTS: LazyLock<Grammar> = LazyLock::new(|| {
    Grammar::new(&[("grammars/changes.grammar", include_str!("../../../grammars/changes.grammar"))])
        .expect("the built-in word lists are valid")
});

/// Whether the list has the lower-case word.
pub fn lists(list: &str, word: &str) -> bool {
    debug_assert!(!LISTS.list(list).is_empty(), "there is no list `{list}`");
    LISTS.lists(list, word)
}

/// What the word gives way to, in a list whose entries are `a:b` for both ways and `a>b` for one.
pub fn turned(list: &str, word: &str) -> Option<&'static str> {
    let one_way = || LISTS.list(list).iter().find_map(|entry| entry.strip_prefix(word)?.strip_prefix('>'));
    LISTS.word_list(list)?.partners(word).first().map(String::as_str).or_else(one_way)
}

pub fn is_given_name(word: &str) -> bool {
    lists("man", word) || lists("woman", word)
}

pub fn is_place(word: &str) -> bool {
    ["city", "country", "state"].iter().any(|list| lists(list, word))
}

/// "Sadly", "happily", "terribly", "basically".
pub fn is_adverb(word: &str) -> bool {
    let stems = [("ly", ""), ("ily", "y"), ("ly", "le"), ("ally", "")];
    stems
        .iter()
        .any(|(end, by)| word.strip_suffix(end).is_some_and(|stem| can_be_adjective(&format!("{stem}{by}"))))
}

/// Whether the dictionary has the lower-case word, in any form. It has many names too.
pub fn is_word(word: &str) -> bool {
    can_be_noun(word)
        || can_be_verb(word)
        || can_be_adjective(word)
        || plain_form(word).is_some()
        || is_adverb(word)
}
