//! A call that adds to, removes from or empties what its receiver holds.

use super::super::said::Said;
use crate::english::{Token, TokenKind, is_plural};
use crate::javadoc::java::{Member, Type};
use crate::javadoc::oracle::{Comparison, Condition, Firmness, Value};
use crate::javadoc::translate::ground::holdings::holds;
use crate::javadoc::translate::ground::profile::{Nouns, Word, words_of};
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::results::offset;
use crate::javadoc::translate::language::{List, Term, Words};
use crate::javadoc::translate::sole;

/// How an object shows the things of one kind that it holds.
#[derive(Default)]
struct Holding {
    size: Option<Value>,
    /// Whether it holds the member's argument.
    has: Option<Condition>,
    /// Whether one call is known to be about one element, and not about several bytes or characters.
    is_by_one: bool,
}

impl Reading<'_> {
    pub(super) fn emptied(&self, noun: Words, place: &Term, firmness: Firmness) -> Option<Said> {
        let after = self
            .successor()
            .filter(|_| self.scope.member.parameters.is_empty() && self.is_receiver(place))?;
        let nouns = Nouns::of(self.tokens_of(noun), self.lexicon).words;
        let emptiness = |owner: &Value| match self.named_size(owner, &nouns) {
            Some(size) => Some(Condition::compare(size, Comparison::Equal, Value::int(0))),
            None if nouns.is_empty() || nouns.len() == 1 && self.is_about_own_elements(&nouns) => {
                self.emptiness(owner).or_else(|| self.emptiness(&self.whole_view(owner)?))
            }
            None => None,
        };
        let was_empty = emptiness(&self.checker.this().ok()?)?;
        let guard = if firmness.is_stated() { Condition::TRUE } else { was_empty.negated() };
        Some(Said::ensuring(guard, emptiness(&after)?).at_most(firmness))
    }

    pub(super) fn added(&self, noun: Words, place: &Term) -> Option<Said> {
        // What adds one element and removes another leaves the size as it was.
        let (before, after) = self.holdings(noun, place).filter(|_| !self.summary_has(List::VerbRemove))?;
        let is_new = before.has.as_ref().map_or(Condition::TRUE, Condition::negated);
        let mut said = Said::ensuring(is_new.clone(), after.has.unwrap_or(Condition::TRUE));
        if let Some((old, new)) = before.size.map(Value::old).zip(after.size) {
            let has_grown = match before.is_by_one {
                true => Condition::compare(new, Comparison::Equal, offset(&old, "+", &Value::int(1))),
                false => Condition::compare(new, Comparison::Greater, old),
            };
            said.ensure(is_new, has_grown, false);
        }
        Some(said.at_most(Firmness::Usual))
    }

    pub(super) fn removed(&self, noun: Words, place: &Term) -> Option<Said> {
        let is_exchange = self.summary_has(List::VerbAdd);
        // To remove some units of a product leaves the product.
        let is_partial = self.checker.parameters().skip(1).any(|own| {
            own.ty.number().is_some()
                && self.names_of(&own).iter().any(|word| self.lexicon.has(List::NounQuantity, word))
        });
        let (before, after) = self.holdings(noun, place).filter(|_| !is_exchange && !is_partial)?;
        // With any other argument, nothing tells whether there was something to remove.
        let is_by_place =
            self.scope.profiles().iter().all(|own| own.is_called_any(List::NounIndex, self.lexicon));
        let has_any = |size: Value| Condition::compare(size, Comparison::NotEqual, Value::int(0));
        let is_there = match before.has {
            _ if is_by_place && self.scope.member.parameters.len() < 2 => has_any(before.size.clone()?),
            has => has?,
        };
        let is_gone = after.has.filter(|_| !is_by_place).map_or(Condition::TRUE, |has| has.negated());
        let mut said = Said::ensuring(is_there.clone(), is_gone);
        if let Some((old, new)) = before.size.map(Value::old).zip(after.size) {
            said.ensure(
                is_there,
                Condition::compare(new, Comparison::Equal, offset(&old, "-", &Value::int(1))),
                false,
            );
        }
        Some(said.at_most(Firmness::Usual))
    }

    /// In any of its clauses.
    fn summary_has(&self, verbs: List) -> bool {
        let summary = self.scope.sections.first().and_then(|(_, sentences)| sentences.first());
        summary.is_some_and(|own| own.has_word_of(verbs, self.lexicon))
    }

    /// Before the call and after it.
    fn holdings(&self, noun: Words, place: &Term) -> Option<(Holding, Holding)> {
        let (this, after) = self.checker.this().ok().zip(self.successor())?;
        let said = Nouns::of(self.tokens_of(noun), self.lexicon).words;
        let is_many = self.tokens_of(noun).last().is_some_and(|word| is_plural(&word.word));
        let takes_many = self
            .checker
            .parameters()
            .any(|own| self.checker.elements(&own, 0).is_ok() && !matches!(own.ty, Type::Variable { .. }));
        let in_name = words_of(&self.scope.member.name).split_off(1);
        let is_own =
            self.is_about_own_elements(if in_name.is_empty() || said.is_empty() { &said } else { &in_name });
        if is_many || takes_many || !self.is_receiver(place) && !is_own {
            return None;
        }
        let holding = |owner: &Value| {
            let named = [&in_name, &said].into_iter().filter(|nouns| !nouns.is_empty());
            let mut named = named.map(|nouns| self.named_holding(owner, nouns));
            let found = named.find(|own| own.size.is_some() || own.has.is_some());
            let own = || self.own_holding(owner);
            found.or_else(|| is_own.then(own))
        };
        holding(&this).zip(holding(&after))
    }

    fn is_about_own_elements(&self, nouns: &[Word]) -> bool {
        let member = self.scope.member;
        let class = words_of(member.class.name.simple());
        // A `RoomDirectory` holds rooms.
        self.lexicon.has(List::MethodOwnElements, &member.name)
            || nouns.is_empty() && self.checker.this().is_ok_and(|this| self.whole_view(&this).is_some())
            || class.split_last().is_some_and(|(_, held)| !held.is_empty() && held == nouns)
            || matches!(nouns, [noun] if self.lexicon.has(List::NounOwnElement, noun))
            || self.checker.this().is_ok_and(|this| self.keeps_only(&this, nouns))
    }

    /// "The lines": `getLines()`.
    fn named_collection(&self, owner: &Value, nouns: &[Word]) -> Option<Value> {
        let is_named = |method: &Member| {
            let mut words = words_of(&method.name);
            words.retain(|word| {
                !self.lexicon.has(List::MethodFiller, word) && !self.lexicon.has(List::Container, word)
            });
            !nouns.is_empty()
                && words == nouns
                && (self.is_container(&method.returns) || matches!(method.returns, Type::Array(_)))
        };
        sole(self.questions(owner, &[], is_named))
    }

    fn named_size(&self, owner: &Value, nouns: &[Word]) -> Option<Value> {
        let words: Vec<_> = nouns.iter().map(|noun| Token::new(TokenKind::Word, noun)).collect();
        let counted = || {
            self.accessor(owner, &words, true)
                .ok()
                .filter(|own| !nouns.is_empty() && matches!(own.ty, Type::INT | Type::LONG))
        };
        self.named_collection(owner, nouns).and_then(|own| self.size_of(&own)).or_else(counted)
    }

    fn named_holding(&self, owner: &Value, nouns: &[Word]) -> Holding {
        let in_collection = || {
            let collection = self.named_collection(owner, nouns)?;
            let (_, element) = self.checker.elements(&collection, 0).ok()?;
            let argument =
                sole(self.checker.parameters().filter(|own| own.ty.erasure() == element.ty.erasure()))?;
            Some(holds(self.any_call(&collection, "contains", &[argument])?))
        };
        let has = self.membership_test(owner, |rest, _| rest == nouns).or_else(in_collection);
        Holding { size: self.named_size(owner, nouns), has, is_by_one: true }
    }

    fn own_holding(&self, owner: &Value) -> Holding {
        let is_text = ["java/lang/CharSequence", "java/lang/Appendable"]
            .iter()
            .any(|own| self.checker.is_a(&owner.ty, own));
        if is_text {
            return Holding::default();
        }
        let has = self.membership_test(owner, |rest, name| rest.is_empty() || rest == name);
        let has = has.or_else(|| self.in_whole_view(owner, &sole(self.checker.parameters())?));
        let takes_any = self.checker.parameters().any(|own| matches!(own.ty, Type::Variable { .. }));
        Holding { size: self.bulk(owner), is_by_one: has.is_some() || takes_any, has }
    }

    /// The one test, such as `contains(item)`, of one argument. `is_meant` gets the rest of the test's name, and
    /// the argument's.
    fn membership_test(
        &self,
        owner: &Value,
        is_meant: impl Fn(&[Word], &[Word]) -> bool,
    ) -> Option<Condition> {
        let parameters = &self.scope.member.parameters;
        let tests = self.checker.parameters().zip(parameters).flat_map(|(argument, parameter)| {
            let is_test = |method: &Member| {
                let words = words_of(&method.name);
                method.returns == Type::BOOLEAN
                    && method.parameters[0].ty.erasure() == parameter.ty.erasure()
                    && words.split_first().is_some_and(|(verb, rest)| {
                        self.lexicon.has(List::MethodMembership, verb)
                            && is_meant(rest, &words_of(&parameter.name))
                    })
            };
            self.questions(owner, &[argument], is_test)
        });
        let mut tests: Vec<_> = tests.collect();
        if let ([], [only]) = (tests.as_slice(), parameters.as_slice()) {
            let finds = |method: &Member| {
                method.returns.is_class("java/util/Optional")
                    && method.parameters[0].ty == only.ty
                    && words_of(&method.name).split_first().is_some_and(|(verb, rest)| {
                        self.lexicon.has(List::MethodLookingUp, verb) && is_meant(rest, &words_of(&only.name))
                    })
            };
            let found = self.questions(owner, &[self.checker.parameter(0)], finds);
            tests.extend(found.iter().filter_map(|own| self.any_call(own, "isPresent", &[])));
        }
        // Of `containsKey(key)` and `containsValue(value)`, the key's tells.
        if parameters.len() == 2 && parameters[0].ty != parameters[1].ty {
            tests.truncate(1);
        }
        sole(tests).map(holds)
    }
}
