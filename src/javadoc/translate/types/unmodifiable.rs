//! Whether a class says that its objects cannot be changed.

use super::{LISTS, Prose, has, is};
use crate::english::{Token, TokenKind};
use crate::javadoc::java::{Class, ClassKind, Symbols};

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

impl Prose {
    fn calls_unmodifiable(&self, name: &str) -> bool {
        self.0.first().is_some_and(|first| opens_as_unmodifiable(first))
            || self.0.iter().any(|sentence| states_unmodifiable(sentence, name))
    }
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
}
