//! What a class or an override says of the contracts that it inherits: that it cannot be changed, or that it
//! departs from them. Knows no contract.

use std::sync::LazyLock;

use crate::english::{Grammar, Token, TokenKind, join, sentences, tokenize};
use crate::javadoc::java::{Class, ClassKind, Section, Span, SpanKind, Symbols};

static LISTS: LazyLock<Grammar> = LazyLock::new(|| {
    Grammar::new(&[("grammars/types.grammar", include_str!("../../../grammars/types.grammar"))])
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

    /// The first sentence in which a word starts with one of these phrases.
    pub fn mention(&self, phrases: &[String]) -> Option<String> {
        let mentions = |sentence: &&Vec<Token>| {
            let words: String = sentence.iter().flat_map(|token| [" ", &token.word]).collect();
            phrases.iter().any(|phrase| words.replace('-', " ").contains(&format!(" {phrase}")))
        };
        self.0.iter().find(mentions).map(|sentence| written(sentence))
    }

    fn calls_unmodifiable(&self, name: &str) -> bool {
        self.0.first().is_some_and(|first| opens_as_unmodifiable(first))
            || self.0.iter().any(|sentence| states_unmodifiable(sentence, name))
    }
}

/// Whether the class's name, annotations or comment say that no call changes its objects, or those of a class that
/// it extends do. An interface with methods may be the reading half of something that can be written.
pub fn is_unmodifiable(class: &Class, symbols: &Symbols) -> bool {
    let says_so = |own: &Class| {
        let mut annotations = own.annotations.iter().filter_map(|name| name.rsplit('.').next());
        is_named_unmodifiable(own.name.simple())
            || annotations.any(is_named_unmodifiable)
            || Prose::new(&symbols.class_description(own)).calls_unmodifiable(own.name.simple())
    };
    let binds = |parent: &Class| match parent.kind {
        ClassKind::Interface => parent.methods.is_empty() && is_named_unmodifiable(parent.name.simple()),
        _ => is_named_unmodifiable(parent.name.simple()) && !adds_interface(class, parent, symbols),
    };
    says_so(class) || symbols.supertypes(&class.name).iter().any(|parent| binds(parent))
}

/// A subclass of a read-only wrapper may add the project's interface for writing.
fn adds_interface(class: &Class, parent: &Class, symbols: &Symbols) -> bool {
    symbols.supertypes(&class.name).iter().any(|own| {
        own.kind == ClassKind::Interface
            && !own.methods.is_empty()
            && !symbols.is_in_jdk_package(&own.name)
            && !symbols.is_subclass(&parent.name, &own.name)
    })
}

fn is_named_unmodifiable(name: &str) -> bool {
    let lower = name.to_lowercase();
    LISTS.list("unchanging").iter().any(|word| lower.starts_with(word))
        && !LISTS.list("maker").iter().any(|word| lower.ends_with(word))
}

fn is(list: &str, token: &Token) -> bool {
    LISTS.lists(list, &token.word)
}

fn has(list: &str, tokens: &[Token]) -> bool {
    tokens.iter().any(|token| is(list, token))
}

/// "A small, immutable pair of values."
fn opens_as_unmodifiable(sentence: &[Token]) -> bool {
    let phrase = sentence.split(|token| is("phrase-end", token)).next().unwrap_or_default();
    phrase.first().is_some_and(|first| is("determiner", first) || is("unchanging", first))
        && has("unchanging", phrase)
        && !has("maker", phrase)
        && !has("negator", phrase)
}

/// "Instances of this class are thread-safe and immutable."
fn states_unmodifiable(sentence: &[Token], name: &str) -> bool {
    let Some(verb) = sentence.iter().position(|token| is("copula", token)) else { return false };
    let is_word = |token: &&Token| token.kind == TokenKind::Word;
    let mut subject = sentence[..verb].iter().filter(is_word).peekable();
    let mut rest = sentence[verb + 1..].iter().filter(is_word).skip_while(|token| is("aside", token));
    subject.peek().is_some()
        && subject.all(|token| {
            is("itself", token) || token.text.trim_end_matches('s') == name.trim_end_matches('s')
        })
        && rest.next().is_some_and(|token| is("unchanging", token))
        && !has("condition", sentence)
}

fn disclaims(sentence: &[Token]) -> bool {
    let is_marked =
        sentence.windows(3).any(|three| three[0].is("(") && is("mark", &three[1]) && three[2].is(")"));
    // Whether a word of the list has a "not" shortly before it, for each such word.
    let denials = |list: &'static str| {
        let found = (0..sentence.len()).filter(move |&at| is(list, &sentence[at]));
        found.map(|at| has("negator", &sentence[at.saturating_sub(3)..at]))
    };
    let departs =
        denials("breach").any(|is_denied| !is_denied) || denials("obedience").any(|is_denied| is_denied);
    is_marked
        || !has("condition", sentence)
            && (departs && has("promise", sentence) || denials("ordinary").any(|is_denied| is_denied))
}

fn written(sentence: &[Token]) -> String {
    join(sentence).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::javadoc::java::ClassName;

    fn says_unmodifiable(declarations: &str) -> bool {
        let symbols = Symbols::of_sources(&[("Own.java", declarations)]);
        let name = declarations.rsplit_once("class ").unwrap().1.split(' ').next().unwrap();
        let names = symbols.declared_in(&[symbols.file("Own.java").unwrap()]);
        assert!(names.contains(&ClassName::new(name)));
        is_unmodifiable(&symbols.class(&ClassName::new(name)).unwrap(), &symbols)
    }

    #[test]
    fn a_class_calls_itself_unmodifiable_by_its_name_its_parents_or_its_comment() {
        for declarations in [
            "class ImmutableRow {}",
            "class ReadOnlyRow {}",
            "class ReadOnlyRow {} class Row extends ReadOnlyRow {}",
            "@Immutable class Row {}",
            "interface Unmodifiable {} class Row implements Unmodifiable {}",
            "/** A small, immutable row of cells. */ class Row {}",
            "/** Read-only view of a table. */ class Row {}",
            "/** A row. <p>Instances of this class are thread-safe and immutable. */ class Row {}",
            "/** A row. {@code Row}s are unmodifiable. */ class Row {}",
        ] {
            assert!(says_unmodifiable(declarations), "{declarations}");
        }
    }

    #[test]
    fn other_things_being_unmodifiable_say_nothing_of_the_class() {
        for declarations in [
            "class ImmutableRowBuilder {}",
            "class ImmutableRowSerializer {}",
            "class ReadOnlyRowException extends RuntimeException {}",
            "interface ReadOnlyRow { int size(); } class Row implements ReadOnlyRow {}",
            "class ReadOnlyRow {} interface Edits { void clear(); } abstract class Row extends ReadOnlyRow implements Edits {}",
            "/** A row of immutable cells. */ class Row {}",
            "/** An immutable row builder. */ class Row {}",
            "/** Builds immutable rows. */ class Row {}",
            "/** A row. This class is not immutable. */ class Row {}",
            "/** A row. Its keys are immutable. */ class Row {}",
            "/** A row. It is immutable once it has been frozen. */ class Row {}",
        ] {
            assert!(!says_unmodifiable(declarations), "{declarations}");
        }
    }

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
    fn a_phrase_is_mentioned_at_the_start_of_a_word() {
        let prose = Prose::of("A careful queue. It evicts the oldest at its maximum-size.");
        let mention = |phrase: &str| prose.mention(&[phrase.into()]);
        assert_eq!(mention("evict").unwrap(), "It evicts the oldest at its maximum-size");
        assert!(mention("maximum size").is_some());
        assert_eq!(mention("ful"), None);
    }
}
