//! What is known of single words: our own lists, and the tagger's copy of WordNet.

use std::sync::LazyLock;

use english_pos_tagger::{Tagger, Token};

use crate::english::Grammar;

pub(super) static TAGGER: LazyLock<Tagger> = LazyLock::new(Tagger::new);
pub(super) static LISTS: LazyLock<Grammar> = LazyLock::new(|| {
    Grammar::new(&[("grammars/english.grammar", include_str!("../../../grammars/english.grammar"))])
        .expect("the built-in word lists are valid")
});

/// Whether this list of `grammars/english.grammar` has the lower-case word.
pub fn lists(list: &str, word: &str) -> bool {
    debug_assert!(!LISTS.list(list).is_empty(), "there is no list `{list}`");
    LISTS.lists(list, word)
}

/// The dictionary form of a word with this Penn tag, if WordNet has one other than the word itself.
pub(super) fn lemma(word: &str, penn: &str) -> Option<String> {
    // The tagger keeps the tag of what is marked as an entity, and only looks up its lemma.
    let token =
        Token { pos: Some(penn.into()), entity_type: Some(String::new()), ..Token::new(word, "word") };
    TAGGER.tag(vec![token]).pop()?.lemma.filter(|lemma| lemma != word)
}

/// Whether a lower-case word is the plain form of a verb, among other things.
pub fn can_be_verb(word: &str) -> bool {
    let word = ["co-", "re-"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
    matches!(word, "be" | "have" | "do" | "go")
        || lemma(&format!("{word}s"), "VBZ").is_some_and(|plain| plain == word)
}

/// Whether a lower-case word is a noun, among other things.
pub fn can_be_noun(word: &str) -> bool {
    lemma(word, "NNS").is_some() || lemma(&format!("{word}s"), "NNS").is_some()
}

pub fn can_be_adjective(word: &str) -> bool {
    lemma(&format!("{word}est"), "JJS").is_some_and(|plain| plain == word)
}
