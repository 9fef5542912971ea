//! What a class or a member says of itself: that it cannot be changed, that it departs from the contracts that it
//! inherits, or that it is not for callers. Knows no contract.

use std::sync::LazyLock;

use crate::english::{Grammar, Token, TokenKind, join, sentences, tokenize};
use crate::javadoc::java::{Class, ClassKind, Member, Section, Span, SpanKind, Symbols, Topic};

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
        found.map(|at| lately("negator", sentence, at))
    };
    let departs =
        denials("breach").any(|is_denied| !is_denied) || denials("obedience").any(|is_denied| is_denied);
    is_marked
        || !has("condition", sentence)
            && (departs && has("promise", sentence) || denials("ordinary").any(|is_denied| is_denied))
}

/// Whether its comment tells callers to keep away from it, or its class's comment sends them from the constructors to
/// a builder.
pub fn is_reserved(member: &Member, symbols: &Symbols) -> bool {
    let mut sections = if member.comment.is_some() { symbols.sections(member) } else { Vec::new() };
    sections.retain(|own| own.topic == Topic::Description && own.inherited_from.is_none());
    let mut own = Prose::of_sections(&sections);
    own.0.retain(|sentence| !has("condition", sentence));
    let phrases: Vec<_> = LISTS.list("reserved").iter().map(|phrase| phrase.replace('-', " ")).collect();
    let of_class = || Prose::new(&symbols.class_description(&member.class));
    own.mention(&phrases).is_some()
        || own.0.iter().any(|sentence| forbids_use(sentence))
        || member.is_constructor()
            && !member
                .parameters
                .iter()
                .filter_map(|own| own.ty.class_name())
                .any(|ty| names_workshop(ty.simple()))
            && own.0.iter().chain(&of_class().0).any(|sentence| forbids_construction(sentence))
}

fn lately(list: &str, sentence: &[Token], at: usize) -> bool {
    has(list, &sentence[at.saturating_sub(3)..at])
}

/// "Do not call it", but not "Do not call it twice".
fn forbids_use(sentence: &[Token]) -> bool {
    (0..sentence.len()).any(|at| {
        let mut rest = sentence[at + 1..].iter().skip_while(|token| is("member", token));
        is("using", &sentence[at])
            && lately("negator", sentence, at)
            && lately("command", sentence, at)
            && rest.next().is_none_or(|token| token.kind != TokenKind::Word)
    })
}

fn forbids_construction(sentence: &[Token]) -> bool {
    let forbids = |at: usize| match &sentence[at + 1..] {
        [next, ..] if lately("negator", sentence, at) => is("unaided", next),
        [next, rest @ ..] => is("means", next) && rest.iter().any(|token| names_workshop(&token.text)),
        [] => false,
    };
    !has("condition", sentence)
        && (0..sentence.len())
            .any(|at| is("making", &sentence[at]) && lately("duty", sentence, at) && forbids(at))
}

fn names_workshop(name: &str) -> bool {
    let lower = name.to_lowercase();
    LISTS.list("workshop").iter().any(|word| lower.contains(word))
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
    fn a_member_is_reserved_if_its_comment_or_its_class_sends_callers_elsewhere() {
        for (of_class, of_member, expected) in [
            ("A row.", "Makes a row. For internal use only.", true),
            ("A row.", "Do not call this constructor directly; the table does.", true),
            ("A row.", "It must not be used.", true),
            ("A row. Rows must be constructed with the {@link Builder}.", "Makes a row.", true),
            ("A row. It should not be instantiated directly.", "Makes a row.", true),
            ("A row.", "Do not call it from two threads.", false),
            ("A row.", "The width is not used.", false),
            ("A row.", "If the table is full, do not call this.", false),
            ("A row. Rows can be created with a builder too.", "Makes a row.", false),
            ("A row. It must be created with a width.", "Makes a row.", false),
        ] {
            let source = format!("/** {of_class} */ class Row {{ /** {of_member} */ Row(int width) {{}} }}");
            let symbols = Symbols::of_sources(&[("Row.java", &source)]);
            let member = symbols.class(&ClassName::new("Row")).unwrap().members().next().unwrap();
            assert_eq!(is_reserved(&member, &symbols), expected, "{source}");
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
