//! Grounds the wordings of a `@throws` that mean something only beside its exception and its member.

use super::meaning::{Meaning, unknown};
use super::profile::{Evidence, Nouns, words_of};
use super::reading::Reading;
use super::referent::{Focus, Referent};
use crate::english::{Token, TokenKind, is_plural, same_stem};
use crate::javadoc::java::{Method, Topic, Type};
use crate::javadoc::oracle::{Condition, Reason, Value, ValueKind};
use crate::javadoc::translate::language::{Form, Java, List, Term, TypeTest};

impl Reading<'_> {
    /// Whether the tag's exception has this type.
    pub fn is_raising(&self, ty: Java) -> bool {
        match (&self.section.topic, ty.template().map(|own| &own.as_type)) {
            (Topic::Throws(exception), Some(TypeTest::Class(class))) => self.checker.is_a(exception, class),
            _ => false,
        }
    }

    /// "Not supported". Where the body is left to others, it means "if not supported".
    pub fn refused(&self) -> Meaning {
        let member = self.scope.member;
        let is_own = !member.modifiers.is_abstract
            && !member.class.kind.is_interface()
            && self.section.inherited_from.is_none();
        if is_own { Meaning::exact(Condition::TRUE) } else { unknown(Reason::Ambiguous) }
    }

    /// A member may create the file that is missing, fall back on defaults, or read another file than it is given.
    pub fn needs_file(&self) -> bool {
        let others = self.scope.sections.iter().filter(|(own, _)| own.topic != self.section.topic);
        let words = others
            .flat_map(|(_, sentences)| sentences)
            .flat_map(|own| &own.tokens)
            .map(|own| own.word.clone());
        let names = self.scope.member.parameters.iter().flat_map(|own| words_of(&own.name));
        self.is_guard_of_exception()
            && !words
                .chain(names)
                .chain(words_of(&self.scope.member.name))
                .any(|word| self.lexicon.starts(List::MentionNoFile, &word))
    }

    /// "The customer has already signed" is told by `isSigned()`, of a class that has a `sign()` which takes no signer.
    pub fn done_by(&self, agent: &[Token], deed: &[Token]) -> Meaning {
        let found = || {
            let ([verb], this) = (deed, self.checker.this().ok()?) else { return None };
            let nouns = Nouns::of(agent, self.lexicon);
            let is_known = !self.fits(&nouns).is_empty()
                || self
                    .contents(&this.ty)
                    .iter()
                    .any(|(name, _)| words_of(name).iter().any(|word| nouns.has(word)));
            let does_it = |own: &Method| {
                own.parameters.is_empty() && own.returns == Type::Void && same_stem(&own.name, &verb.word)
            };
            (!is_known && self.scope.member.class.methods.iter().any(does_it))
                .then(|| self.state(&this, deed).ok())?
        };
        Meaning::checked(found().ok_or(Reason::Ungrounded))
    }

    pub fn is_stepping(&self) -> bool {
        let member = self.scope.member;
        member.parameters.is_empty()
            && words_of(&member.name)
                .first()
                .is_some_and(|verb| self.lexicon.has(List::NounFurtherTest, verb))
    }

    /// "`close()` has been called" is told by `isClosed()`, until something opens it again.
    pub fn called(&self, it: &Value, words: &[Token]) -> Meaning {
        let [method] = words else { return unknown(Reason::Ungrounded) };
        let verb = method.text.trim_start_matches('#').trim_end_matches("()");
        let doubled = [verb, verb.get(verb.len().saturating_sub(1)..).unwrap_or_default()].concat();
        let stems = [verb.trim_end_matches('e'), &doubled];
        let endings = self.lexicon.words(List::AffixParticiple).iter();
        let states =
            endings.flat_map(|ending| stems.map(|stem| [stem, ending].concat())).chain([verb.into()]);
        let mut tests =
            states.filter_map(|state| self.state(it, &[Token::new(TokenKind::Word, &state)]).ok());
        let test = tests.find(|test| matches!(test, Condition::Test { expected: true, .. }));
        Meaning::checked(test.ok_or(Reason::Ungrounded)).loosely()
    }

    /// "The stream is closed", of a `Decoder`: a noun that names nothing in sight, with a state that the receiver
    /// can be asked for.
    pub fn by_another_name(&self, subject: &Term, predicate: &Term, focus: Focus) -> Option<Meaning> {
        let Form::The(words) = subject.likeliest().form() else { return None };
        let (words @ [noun], this) = (self.tokens_of(words), self.checker.this().ok()?) else { return None };
        let is_free = matches!(self.section.topic, Topic::Throws(_))
            && self.lexicon.has(List::NounReceiver, &noun.word)
            && !is_plural(&noun.word)
            && self
                .fits(&Nouns::of(words, self.lexicon))
                .iter()
                .all(|(_, fit)| fit.head == Evidence::Generic)
            && self.accessor(&this, words, false).is_err();
        is_free.then_some(())?;
        let meaning =
            self.meaning(predicate, Focus { it: Some(&Referent::One(this)), is_subject: false, ..focus });
        // A member that takes an object may be speaking of what that holds.
        let takes_object = self.checker.parameters().any(|own| own.ty.is_reference());
        let asks_size = meaning.sufficient.mentions(|own| own.ty.number().is_some())
            || self.lexicon.has_any(List::ResultEmpty, self.tokens);
        let asks_receiver = meaning.sufficient.mentions(|own| matches!(own.kind, ValueKind::Call { .. }));
        (asks_receiver && !(takes_object && asks_size)).then_some(meaning)
    }
}
