//! Grounds what a sentence leaves unsaid of a key: which parameter it is, where it is kept, and when it is asked for.

use super::holdings::holds;
use super::meaning::{Meaning, unknown};
use super::profile::{Nouns, Word, words_of};
use super::reading::Reading;
use super::referent::Referent;
use crate::english::{Token, TokenKind, same_stem, tokenize};
use crate::javadoc::java::{Member, Type};
use crate::javadoc::oracle::{Condition, Reason, Target, Value};
use crate::javadoc::translate::language::{Form, List, Term};
use crate::javadoc::translate::sole;

impl Reading<'_> {
    /// "If it is present", of a member that takes nothing else. `floor(key)` and `findByName(name)` look for other things.
    pub fn sole_key(&self, it: &Value) -> Meaning {
        let name = words_of(&self.scope.member.name);
        let is_plain = matches!(name.as_slice(), [verb, ..] if self.is_about_holding(verb))
            && name[1..].iter().all(|word| self.names_of(it).contains(word) || self.is_type_word(it, word));
        match it.as_parameter() {
            Some(_) if is_plain && self.scope.member.parameters.len() == 1 => self.held(it),
            _ => unknown(Reason::Ungrounded),
        }
    }

    fn is_about_holding(&self, verb: &str) -> bool {
        [List::VerbAdd, List::VerbRemove].iter().any(|list| self.lexicon.has(*list, verb))
    }

    fn is_type_word(&self, value: &Value, word: &str) -> bool {
        value
            .ty
            .class_name()
            .is_some_and(|own| words_of(own.simple()).last().is_some_and(|last| last == word))
    }

    /// In "the product is unknown", of a member that takes a `sku`, the product is the one with that key.
    pub fn key_for(&self, subject: &Term, predicate: &Term) -> Option<Referent> {
        let mut asks = false;
        predicate.walk(&mut |term| asks |= matches!(term.form(), Form::InReceiver | Form::Within(_)));
        let Form::The(words) = subject.likeliest().form() else { return None };
        let nouns = Nouns::of(self.tokens_of(words), self.lexicon).words;
        let ([noun], true) = (nouns.as_slice(), asks) else { return None };
        let key = self.checker.parameters().next()?;
        let is_id = key.ty.is_class("java/lang/String") || key.ty == Type::LONG;
        let summary = self.scope.sections.first().and_then(|(_, sentences)| sentences.first());
        let is_about =
            self.scope.member.class.comment.as_ref().is_some_and(|own| own.text.contains(noun.as_str()))
                || summary.is_some_and(|own| own.tokens.iter().any(|token| same_stem(&token.word, noun)));
        let has_rival = self.checker.parameters().skip(1).any(|other| other.ty == key.ty);
        let is_topic = self.scope.profile_of(&key)?.mentions(noun) || is_about && !has_rival;
        (is_id && is_topic && self.lookup(&self.checker.this().ok()?, &key, &[]).is_ok())
            .then_some(Referent::One(key))
    }

    /// Whether its one collection is in a field of this name. What a collection counts may be kept anywhere.
    pub fn keeps_only(&self, owner: &Value, nouns: &[Word]) -> bool {
        let is_own = owner.ty.class_name().is_some_and(|class| !self.scope.symbols.is_in_jdk_package(class))
            && !self.is_container(&owner.ty)
            && !self.checker.is_a(&owner.ty, "java/util/Iterator");
        let is_any = self.is_guard_of_exception()
            && matches!(nouns, [noun] if self.lexicon.has(List::NounAnyHeld, noun));
        let field = || {
            sole(
                self.contents(&owner.ty)
                    .into_iter()
                    .filter(|(_, ty)| self.is_container(ty) || self.is_iterable(ty)),
            )
        };
        is_own && field().is_some_and(|(name, _)| is_any || words_of(&name) == nouns)
    }

    /// The one field in which the owner keeps things, and the one getter that says that it gives them all.
    pub fn in_whole_view(&self, owner: &Value, key: &Value) -> Option<Condition> {
        let class = owner.ty.class_name().filter(|class| !self.scope.symbols.is_in_jdk_package(class))?;
        let is_of_keys =
            |ty: &Type| self.first_argument(ty, "java/util/Collection").is_some_and(|own| own == key.ty);
        let (name, ty) = sole(self.contents(&owner.ty).into_iter().filter(|(_, ty)| self.is_container(ty)))?;
        let is_same_sort = !self.is_bare_value(&key.ty) || words_of(&name) == self.names_of(key);
        (is_of_keys(&ty) && is_same_sort).then_some(())?;
        let is_whole = |method: &Member| {
            method.parameters.is_empty()
                && method.class.name == *class
                && is_of_keys(&method.returns)
                && (words_of(&method.name).iter().all(|word| self.lexicon.has(List::MethodEntire, word))
                    || method.comment.as_ref().is_some_and(|own| self.speaks_of_all(&own.text, &name)))
        };
        let target = Target::of(owner.clone());
        let view = self
            .checker
            .call(&target, &sole(self.checker.methods_where(&target, is_whole))?.name, &[])
            .ok()?;
        self.checker.call(&Target::of(view), "contains", std::slice::from_ref(key)).ok().map(holds)
    }

    /// "All the books" and "a live view", but not "all overdue books" or "all the books that are due".
    fn speaks_of_all(&self, comment: &str, field: &str) -> bool {
        let tokens = tokenize(comment);
        let Some(at) = tokens.iter().position(|own| self.lexicon.has(List::MentionEntire, &own.word)) else {
            return false;
        };
        let rest = tokens[at + 1..].iter().take_while(|own| own.kind != TokenKind::Symbol);
        rest.filter(|own| !self.lexicon.has(List::Filler, &own.word)).all(|own| own.word == field)
    }

    /// Of a member that may change what it holds, "was already there" speaks of before the call, and "was registered",
    /// on `register`, of what the call did.
    pub fn asks_of_before(&self) -> bool {
        let is_unsure = |(at, token): (usize, &Token)| {
            self.lexicon.has(List::WordAfterwards, &token.word) || at > 0 && self.is_own_outcome(at)
        };
        self.trusts_state || !self.tokens.iter().enumerate().any(is_unsure)
    }

    /// The same for a state, which must be put in the past.
    pub fn is_state_before(&self, words: &[Token]) -> bool {
        let Some(at) = self.position_of(words) else { return false };
        let is_past = |token: &Token| self.lexicon.has(List::WordBefore, &token.word);
        self.tokens[at.saturating_sub(2)..at].iter().any(is_past)
    }

    /// The member's own verb, with no "already" before it.
    fn is_own_outcome(&self, at: usize) -> bool {
        let word = &self.tokens[at].word;
        self.lexicon.ends(List::AffixParticiple, word)
            && words_of(&self.scope.member.name).first().is_some_and(|verb| same_stem(verb, word))
            && !self.tokens.iter().any(|token| self.lexicon.has(List::WordBefore, &token.word))
    }
}
