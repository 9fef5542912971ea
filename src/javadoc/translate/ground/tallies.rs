//! Grounds a number that the receiver keeps count of: how often a thing was done, and an amount that would overflow.

use super::meaning::Meaning;
use super::profile::{Nouns, words_of};
use super::reading::Reading;
use super::results::offset;
use crate::english::Token;
use crate::javadoc::java::{Member, Type};
use crate::javadoc::oracle::{Comparison, Condition, Value};
use crate::javadoc::translate::language::List;
use crate::javadoc::translate::sole;

/// Any shorter, and it starts words that have nothing to do with it.
const LEAST_STEM: usize = 4;

impl Reading<'_> {
    /// How often it has been "renewed": `getRenewals()`, `renewCount()` or `timesRenewed()`.
    pub fn times(&self, owner: &Value, words: &[Token]) -> Option<Value> {
        let [done] = words else { return None };
        let mut endings = self.lexicon.words(List::AffixParticiple).iter();
        let stem = endings
            .find_map(|ending| done.word.strip_suffix(ending))
            .filter(|own| own.len() >= LEAST_STEM)?;
        let counts = |method: &Member| {
            let mut name = words_of(&method.name);
            name.retain(|word| !self.lexicon.has(List::MethodTallying, word));
            method.returns == Type::INT && matches!(name.as_slice(), [word] if word.starts_with(stem))
        };
        sole(self.questions(owner, &[], counts))
    }

    /// "The balance would overflow", of a member that adds its one number to it.
    pub fn outgrows(&self, owner: &Value, words: &[Token]) -> Option<Meaning> {
        let is_adding = |verb: &str| {
            [List::VerbIncrease, List::VerbCredit].iter().any(|list| self.lexicon.has(*list, verb))
        };
        if let Some(sum) = self.sum_outgrows(owner) {
            return Some(Meaning::exact(sum).loosely());
        }
        let is_whole = |own: &Value| matches!(own.ty, Type::INT | Type::LONG);
        let step =
            sole(self.checker.parameters().filter(|own| own.ty.number().is_some())).filter(is_whole)?;
        (self.told().next().is_some_and(|verb| is_adding(&verb.word))
            || self.direction_of(&step) == Some(true))
        .then_some(())?;
        let is_any =
            Nouns::of(words, self.lexicon).words.iter().all(|word| self.lexicon.has(List::NounAmount, word));
        let only = || {
            sole(self.questions(owner, &[], |own| own.returns.number().is_some() && &*own.name != "hashCode"))
        };
        let amount =
            self.accessor(owner, words, false).ok().or_else(|| only().filter(|_| is_any)).filter(is_whole)?;
        let limit =
            if amount.ty == Type::INT { "java.lang.Integer.MAX_VALUE" } else { "java.lang.Long.MAX_VALUE" };
        let room = offset(&self.built(limit, &[])?, "-", &step);
        let test = [self.tested("a > 0", &[&step])?, Condition::compare(amount, Comparison::Greater, room)];
        Some(Meaning::exact(Condition::and(test)).loosely())
    }
}
