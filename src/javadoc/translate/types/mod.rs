//! What a class or a member says of itself: that it cannot be changed, that it departs from the contracts that it
//! inherits, or that it is not for callers. Knows no contract.

mod reserved;
mod unmodifiable;

use std::sync::LazyLock;

pub use self::reserved::is_reserved;
pub use self::unmodifiable::is_unmodifiable;
use crate::english::{Grammar, Token, join, sentences, split_identifier, tokenize};
use crate::javadoc::java::{Section, Span, SpanKind};

static LISTS: LazyLock<Grammar> = LazyLock::new(|| {
    Grammar::new(&[("grammars/types.grammar", include_str!("../../../../grammars/types.grammar"))])
        .expect("the built-in word lists are valid")
});

/// A comment's sentences, without its samples of code.
pub struct Prose(Vec<Vec<Token>>);

impl Prose {
    pub fn new(spans: &[Span]) -> Self {
        let is_boundary =
            |span: &Span| matches!(span.kind, SpanKind::Break | SpanKind::Item | SpanKind::Preformatted);
        let blocks = spans.split(is_boundary).map(|block| block.iter().map(|span| &*span.text).collect());
        Self(blocks.flat_map(|block: String| Self::of(&block).0).collect())
    }

    pub fn of_sections(sections: &[Section]) -> Self {
        Self(sections.iter().flat_map(|section| Self::new(&section.spans).0).collect())
    }

    /// The words of a name such as `WeakIdentityMap`. Most names say too little: a `DefaultMap` gives no defaults.
    pub fn of_name(name: &str) -> Self {
        let mut prose = Self::of(&split_identifier(name).join(" "));
        prose.0.retain(|words| has("own-equality", words));
        prose
    }

    fn of(text: &str) -> Self {
        Self(sentences(&tokenize(text)).into_iter().map(<[Token]>::to_vec).collect())
    }

    /// Its first few sentences, which say what the class is for.
    pub fn opening(mut self) -> Self {
        self.0.truncate(3);
        self
    }

    /// The first sentence that says that a contract is not kept.
    pub fn disclaimer(&self) -> Option<String> {
        self.0.iter().find(|sentence| disclaims(sentence)).map(|sentence| written(sentence))
    }

    /// The first sentence that treats a null apart: "If the key is null, nothing is stored."
    pub fn exception_for_null(&self) -> Option<String> {
        let is_apart = |own: &[Token]| ["condition", "negator", "dropping"].iter().any(|list| has(list, own));
        self.0.iter().find(|own| has("null", own) && is_apart(own)).map(|sentence| written(sentence))
    }

    /// The first sentence that says that something is not checked, or that an exception may not come.
    pub fn waived_check(&self) -> Option<String> {
        let waives =
            |own: &&Vec<Token>| has("negator", own) && has("checking", own) && !has("condition", own);
        self.0.iter().find(waives).map(|sentence| written(sentence))
    }

    /// The first sentence in which a word starts with one of these phrases.
    pub fn mention(&self, phrases: &[String]) -> Option<String> {
        let mentions = |sentence: &&Vec<Token>| {
            let words: String = sentence.iter().flat_map(|token| [" ", &token.word]).collect();
            phrases.iter().any(|phrase| words.replace('-', " ").contains(&format!(" {phrase}")))
        };
        self.0.iter().find(mentions).map(|sentence| written(sentence))
    }
}

fn is(list: &str, token: &Token) -> bool {
    LISTS.lists(list, &token.word)
}

fn has(list: &str, tokens: &[Token]) -> bool {
    tokens.iter().any(|token| is(list, token))
}

fn disclaims(sentence: &[Token]) -> bool {
    let is_marked =
        sentence.windows(3).any(|three| three[0].is("(") && is("mark", &three[1]) && three[2].is(")"));
    // Whether a word of the list has a "not" shortly before it, for each such word.
    let denials = |list: &'static str| {
        let found = (0..sentence.len()).filter(move |&at| is(list, &sentence[at]));
        found.map(|at| lately("negator", sentence, at))
    };
    let departs =
        denials("breach").any(|is_denied| !is_denied) || denials("obedience").any(|is_denied| is_denied);
    is_marked
        || !has("condition", sentence)
            && (departs && has("promise", sentence) || denials("ordinary").any(|is_denied| is_denied))
}

fn lately(list: &str, sentence: &[Token], at: usize) -> bool {
    has(list, &sentence[at.saturating_sub(3)..at])
}

fn written(sentence: &[Token]) -> String {
    join(sentence).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disclaimer_says_without_a_condition_that_a_contract_is_not_kept() {
        for (text, expected) in [
            ("Counts things. This class violates the Collection contract.", true),
            ("It does not fully obey the general contract of Set.", true),
            ("This is not a general-purpose map.", true),
            ("(Violation) Adds several copies.", true),
            ("A map with slightly different semantics.", true),
            ("This class never violates the List contract.", false),
            ("It obeys the Set contract.", false),
            ("If the order is inconsistent, the set breaks its contract.", false),
            ("Reports each violation of a rule.", false),
        ] {
            assert_eq!(Prose::of(text).disclaimer().is_some(), expected, "{text}");
        }
    }

    #[test]
    fn a_sentence_can_make_a_case_of_null_or_waive_a_check() {
        for (text, of_null, of_check) in [
            ("If the key is null, nothing is stored.", true, false),
            ("Nulls are ignored.", true, false),
            ("The key, which may be null.", false, false),
            ("The index is not checked.", false, true),
            ("Do not assume that an exception is thrown for a bad index.", false, true),
            ("Throws if the index is not valid.", false, false),
        ] {
            let prose = Prose::of(text);
            let found = (prose.exception_for_null().is_some(), prose.waived_check().is_some());
            assert_eq!(found, (of_null, of_check), "{text}");
        }
    }

    #[test]
    fn a_phrase_is_mentioned_at_the_start_of_a_word() {
        let prose = Prose::of("A careful queue. It evicts the oldest at its maximum-size.");
        let mention = |phrase: &str| prose.mention(&[phrase.into()]);
        assert_eq!(mention("evict").unwrap(), "It evicts the oldest at its maximum-size");
        assert!(mention("maximum size").is_some());
        assert_eq!(mention("ful"), None);
    }
}
