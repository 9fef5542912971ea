//! Grounds the phrases in which a result is the receiver, or a copy of it, though they do not plainly say "this".

use super::profile::{Evidence, Nouns, words_of};
use super::reading::Reading;
use crate::english::{Token, is_plural};
use crate::javadoc::java::Type;
use crate::javadoc::oracle::{Condition, Value};
use crate::javadoc::translate::language::List;

impl Reading<'_> {
    /// "The builder", of a member that changes a builder. One that never changes hands on a copy.
    pub fn handed_on(&self, words: &[Token], result: &Value) -> Option<Value> {
        let (this, nouns) = (self.checker.this().ok()?, Nouns::of(words, self.lexicon));
        let is_receiver = match self.receiver_fit(&nouns) {
            Some(fit) if fit.head > Evidence::Generic => result.ty.erasure() != Type::object(),
            fit => (fit.is_some() || nouns.words.is_empty()) && result.ty.erasure() == this.ty.erasure(),
        };
        let may_be_argument = self.checker.parameters().any(|own| own.ty.erasure() == result.ty.erasure());
        let name = words_of(&self.scope.member.name);
        let gives_another = name.iter().any(|word| self.lexicon.has(List::MethodCopying, word))
            || name.first().is_some_and(|verb| self.lexicon.has(List::MethodLeaving, verb))
            || self.told().any(|token| self.lexicon.has(List::ResultAnother, &token.word));
        (is_receiver && !may_be_argument && !gives_another && !self.is_fixed(&this.ty) && !self.is_doubted())
            .then_some(this)
    }

    /// "The `QueryBuilder`", of one of its steps, and "the email", of a member that changes one.
    pub fn fluent(&self, words: &[Token], result: &Value) -> Option<Value> {
        let member = self.scope.member;
        if member.returns.class_name() != Some(&member.class.name) || member.parameters.is_empty() {
            return None;
        }
        let is_builder = words_of(member.class.name.simple())
            .last()
            .is_some_and(|last| self.lexicon.has(List::NounBuilder, last));
        let may_change =
            member.class.fields.iter().any(|own| !own.modifiers.is_static && !own.modifiers.is_final);
        // What adds to a tree may give the new branch.
        let is_own = |ty: &Type| ty.class_name() == Some(&member.class.name);
        let is_tree = member.class.fields.iter().filter(|own| !own.modifiers.is_static).any(|field| {
            is_own(&field.ty)
                || matches!(&field.ty, Type::Class { arguments, .. } if arguments.iter().any(is_own))
        });
        let is_named =
            self.receiver_fit(&Nouns::of(words, self.lexicon)).is_some_and(|fit| fit.head >= Evidence::Kind);
        self.handed_on(words, result)
            .filter(|_| is_named && !is_tree && (is_builder || may_change && self.is_named_to_change()))
    }

    /// In "this buffer", a noun that is not the class's name is still a name for it, unlike "this negated".
    pub fn is_nickname(&self, words: &[Token], result: &Value) -> bool {
        let words = match words {
            [name, last]
                if [List::NounInstance, List::NounObject]
                    .iter()
                    .any(|list| self.lexicon.has(*list, &last.word)) =>
            {
                std::slice::from_ref(name)
            }
            _ => words,
        };
        let ([noun], Ok(this)) = (words, self.checker.this()) else { return false };
        result.ty.erasure() == this.ty.erasure()
            && (self.is_named_to_change()
                || !self.scope.member.parameters.is_empty()
                || self.lexicon.has(List::NounBuilder, &noun.word))
            && !is_plural(&noun.word)
            && !self.lexicon.ends(List::AffixParticiple, &noun.word)
            && !self.lexicon.has(List::NounValue, &noun.word)
            && !self.is_fixed(&this.ty)
            && self.fits(&Nouns::of(words, self.lexicon)).is_empty()
            && self.accessor(&this, words, false).is_err()
    }

    /// That the result of `clone()` or `copy()` is another object. What cannot change may stand for its own copy.
    pub fn apart(&self, result: &Value) -> Option<Condition> {
        let (this, member) = (self.checker.this().ok()?, self.scope.member);
        let copies =
            words_of(&member.name).last().is_some_and(|last| self.lexicon.has(List::MethodCopying, last));
        let is_meant = copies
            && member.parameters.is_empty()
            && self.scope.symbols.is_assignable(&this.ty.erasure(), &result.ty.erasure())
            && !self.contents(&this.ty).is_empty()
            && !self.is_fixed(&this.ty)
            && !self.is_doubted();
        Some(self.checker.same(result.clone(), this).ok().filter(|_| is_meant)?.negated())
    }
}
