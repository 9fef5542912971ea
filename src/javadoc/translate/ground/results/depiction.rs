//! Grounds a phrase that depicts the result: a noun with its qualities, of which some may be read.

use super::building::demand;
use crate::english::{Token, TokenKind, singular};
use crate::javadoc::java::{Topic, Type};
use crate::javadoc::oracle::{Condition, Reason, Target, Test, Value, ValueKind};
use crate::javadoc::translate::ground::meaning::{Meaning, unknown};
use crate::javadoc::translate::ground::profile::{Evidence, Nouns, words_of};
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::{Focus, Referent};
use crate::javadoc::translate::language::{Form, List, Role, Term};

impl Reading<'_> {
    /// None for a term that is grounded elsewhere.
    pub fn of_results(&self, term: &Term, focus: Focus) -> Option<Meaning> {
        let it = focus.it.and_then(Referent::value);
        let meaning = match term.form() {
            Form::Usual(words, depiction) => {
                let unread = Meaning::unknown(Reason::NoParse, self.tokens_of(words).len() + 1);
                Some(it.and_then(|result| self.usual(depiction, result, focus)).unwrap_or(unread))
            }
            Form::Depicted(words) => {
                let words = self.tokens_of(words);
                let reason = self.lexicon.claims(words, Role::Result).then_some(Reason::NoParse);
                Some(Meaning { reason, unread: words.len(), ..unknown(Reason::NoClaim) })
            }
            Form::OfResult(words, quality) => {
                self.is_name_of_result(self.tokens_of(words)).then(|| self.meaning(quality, focus))
            }
            Form::Likely(strict, loose) => {
                let strict = self.meaning(strict, focus);
                Some(if !strict.is_unknown() && self.is_doubted() {
                    self.meaning(loose, focus)
                } else {
                    strict
                })
            }
            Form::Throughout(quality) => (!self.lexicon.has_phrase(List::ResultPartOfText, self.tokens))
                .then(|| self.meaning(quality, focus)),
            Form::Unsteered(quality) => {
                let steers = |own: Value| matches!(own.ty, Type::Primitive(_));
                let name = words_of(&self.scope.member.name);
                let is_own_kind = name.iter().any(|word| self.lexicon.has(List::MethodTrimming, word))
                    && !name.iter().all(|word| self.lexicon.has(List::MethodPlainTrimming, word));
                (!is_own_kind && !self.checker.parameters().any(steers)).then(|| self.meaning(quality, focus))
            }
            Form::Unprompted(quality) => {
                self.scope.member.parameters.is_empty().then(|| self.meaning(quality, focus))
            }
            Form::Cased(lower, upper, either) => Some(self.meaning(
                match (self.tells_of(List::ResultLowerCase), self.tells_of(List::ResultUpperCase)) {
                    (true, false) => lower,
                    (false, true) => upper,
                    _ => either,
                },
                focus,
            )),
            Form::HandedBack(words) => it.and_then(|it| {
                let given = self.parameter(self.tokens_of(words), focus).value().cloned()?;
                let is_own = given.ty == it.ty && !self.is_iterable(&it.ty) && self.checker.this().is_err();
                let is_worked_on =
                    it.ty.class_name().is_some_and(|own| self.scope.symbols.is_in_jdk_package(own))
                        && !self.is_fixed(&it.ty)
                        && !self.checker.is_a(&it.ty, "java/time/temporal/TemporalAccessor");
                Some(demand(
                    &[],
                    self.checker.same(it.clone(), given).ok().filter(|_| is_own && is_worked_on)?,
                ))
            }),
            // With no companion, any other parse of the sentence is as good.
            Form::Unset(words) => Some(match self.unset(self.tokens_of(words)) {
                Some(case) => Meaning::exact(case).loosely(),
                None => Meaning::unknown(Reason::Ungrounded, self.tokens.len() + 2),
            }),
            Form::Apart => it.and_then(|it| Some(demand(&[], self.apart(it)?))),
            Form::Tally => it.and_then(|it| self.never_negative(it)),
            Form::Narrower(words) => it.and_then(|it| {
                let [word] = self.tokens_of(words) else { return None };
                let class = self.checker.type_named(word.text.split('<').next()?).ok()?;
                let symbols = self.scope.symbols;
                let is_narrower = symbols.is_assignable(&class, &it.ty.erasure())
                    && !symbols.is_assignable(&it.ty, &class)
                    && !matches!(it.ty, Type::Variable { .. });
                let test = self.checker.instance_of(it.clone(), class).ok().filter(|_| is_narrower)?;
                Some(demand(&[], test))
            }),
            Form::AmountsTo(..)
            | Form::TurnsInto(..)
            | Form::Near(..)
            | Form::Reduced
            | Form::Ordered(..)
            | Form::AddsUpTo(..)
            | Form::Clamped(..) => self.of_numbers(term, it, focus),
            Form::Encloses(..)
            | Form::Overlaps(..)
            | Form::Precedes(..)
            | Form::Abuts(..)
            | Form::Meets(..)
            | Form::Touches(..)
            | Form::Starts(..)
            | Form::Ends(..)
            | Form::Hollow(..)
            | Form::Common(..)
            | Form::Spanning(..)
            | Form::Extent(..) => self.of_ranges(term, it, focus),
            Form::Sized(..)
            | Form::Octets(..)
            | Form::Rising(..)
            | Form::Falling(..)
            | Form::Distinct
            | Form::Each(..)
            | Form::Reversed(..)
            | Form::InOrder(..)
            | Form::Holding(..) => it.and_then(|it| self.of_sequences(term, it, focus)),
            Form::Extreme(..) | Form::Position(..) | Form::ElementAt(..) | Form::Having(..) | Form::Found => {
                self.of_searches(term, it, focus)
            }
            Form::Spelt(..)
            | Form::Drawn(..)
            | Form::Selection(..)
            | Form::Pooled
            | Form::Shared
            | Form::Counted(..)
            | Form::DaysApart(..)
            | Form::DaysOn(..) => it.and_then(|it| self.of_makeup(term, it, focus)),
            Form::Earlier(..) | Form::Later(..) | Form::Held | Form::Resized(..) => {
                self.of_receiver(term, it)
            }
            _ => return None,
        };
        Some(meaning.unwrap_or_else(|| Meaning::unknown(Reason::Ungrounded, term.extent().len() + 2)))
    }

    /// What holds of the result where no case applies. Of an `Optional`, it is said of the value.
    fn usual(&self, depiction: &Term, result: &Value, focus: Focus) -> Option<Meaning> {
        let is_optional =
            result.ty.class_name().is_some_and(|own| own.path().starts_with("java/util/Optional"));
        let getters = ["a.get()", "a.getAsInt()", "a.getAsLong()", "a.getAsDouble()"];
        let value = match is_optional {
            true => getters.iter().find_map(|java| self.built(java, &[result]))?,
            false => result.clone(),
        };
        let it = Referent::One(value);
        let readings = depiction.readings().iter().map(|reading| {
            let meaning = self.meaning(reading, Focus { it: Some(&it), ..focus });
            let mut knows_when = false;
            reading
                .walk(&mut |term| knows_when |= matches!(term.form(), Form::Later(_) | Form::Selection(..)));
            (meaning, knows_when)
        });
        let is_read = |(own, knows_when): &(Meaning, bool)| {
            own.necessary.mentions(|value| value.kind == ValueKind::Result)
                && (*knows_when || !self.may_be_stale(&own.necessary))
        };
        let (meaning, _) = readings.filter(is_read).min_by_key(|(own, _)| own.unread)?;
        let mut spared = Vec::new();
        let is_recalled = matches!(&meaning.necessary, Condition::Test { test: Test::Equal(_, own), .. } if matches!(own.kind, ValueKind::Old(_)));
        if result.ty.is_reference() && !is_recalled && self.may_give_null() {
            spared.push(Condition::null(result.clone()));
        }
        let mut parts = meaning.necessary.conjuncts().to_vec();
        if is_optional {
            let is_present = self.tested("a.isPresent()", &[result])?;
            // Only a text that says when it is empty says when it is not.
            if self.lexicon.has_any(List::ResultEmpty, self.tokens) {
                parts.insert(0, is_present.clone());
            }
            parts.iter_mut().filter(|part| **part != is_present).for_each(|part| {
                *part = Condition::or([is_present.negated(), part.clone()]);
            });
        }
        let parts = parts.into_iter().map(|part| Condition::or(spared.iter().cloned().chain([part])));
        Some(Meaning { sufficient: Condition::Constant(false), necessary: Condition::and(parts), ..meaning })
    }

    /// Whether the noun is the last word of the member's name, or what its summary says that it gives.
    pub fn is_name_of_result(&self, words: &[Token]) -> bool {
        let nouns = Nouns::of(words, self.lexicon);
        let Some(noun) = nouns.words.last() else { return false };
        let mut told = self.told().peekable();
        let gives = told.next().is_some_and(|verb| self.lexicon.has(List::ResultGiving, &verb.word));
        told.next_if(|word| self.lexicon.has(List::Article, &word.word));
        let given = told
            .take_while(|word| word.kind == TokenKind::Word && !self.lexicon.has(List::NounStop, &word.word));
        let mut name = words_of(&self.scope.member.name);
        name.pop_if(|last| {
            self.lexicon.has(List::Preposition, last) || self.lexicon.has(List::MethodTallying, last)
        });
        let is_test = self.scope.member.returns == Type::BOOLEAN;
        let is_given = gives && given.last().is_some_and(|head| singular(&head.word) == *noun);
        let is_named = (name.ends_with(&nouns.words)
            || is_test && name.get(1..).is_some_and(|rest| rest.starts_with(&nouns.words)))
            && !self.is_named_to_change();
        (is_given || is_named) && self.fits(&nouns).iter().all(|(_, fit)| fit.head < Evidence::Kind)
    }

    /// Of a method with effects, "the size" may be the one before the call or the one after.
    fn may_be_stale(&self, condition: &Condition) -> bool {
        let is_input = |value: &Value| value.slot().is_some() && !self.is_left_alone(value);
        let reads_input = condition.mentions(|value| match &value.kind {
            ValueKind::Call { target: Target::Instance(owner), .. }
            | ValueKind::Index { array: owner, .. } => is_input(owner),
            _ => false,
        });
        reads_input && !condition.mentions(|value| matches!(value.kind, ValueKind::Old(_)))
    }

    /// Whether the comment speaks of null other than to deny it.
    pub fn may_give_null(&self) -> bool {
        let sections = self.scope.sections.iter().filter(|(own, _)| !matches!(own.topic, Topic::Throws(_)));
        let is_nullable = self
            .scope
            .member
            .annotations
            .iter()
            .any(|name| name.ends_with("Nullable") || name.ends_with("ForNull"));
        is_nullable
            || sections.flat_map(|(_, sentences)| sentences).any(|sentence| {
                sentence.tokens.iter().enumerate().any(|(at, token)| {
                    self.lexicon.has(List::WordNull, &token.word)
                        && !self
                            .lexicon
                            .has_any(List::ResultNotNull, &sentence.tokens[at.saturating_sub(2)..at])
                })
            })
    }

    /// A search gives -1 for nothing, whether or not it says so.
    pub fn is_search(&self) -> bool {
        let member = self.scope.member;
        !member.parameters.is_empty()
            && self.naming(&member.name).iter().any(|word| self.lexicon.has(List::NounIndex, word))
    }

    /// A count, a length or an index is not negative.
    fn never_negative(&self, it: &Value) -> Option<Meaning> {
        let is_own = |text: &str| self.tokens.iter().any(|own| own.text == text);
        let has_sentinel = self.told().any(|token| {
            matches!(token.kind, TokenKind::Number | TokenKind::Code)
                && token.text.starts_with(['-', '('])
                && !is_own(&token.text)
        });
        // Where the sentence has a sentinel of its own, the rest of the comment says when that is given.
        let names_sentinel =
            self.tokens.iter().any(|own| own.kind == TokenKind::Number && own.text.starts_with('-'));
        let has_sentinel = has_sentinel || (!names_sentinel && self.tells_of(List::ResultSentinel));
        let is_signed =
            self.lexicon.has_any(List::ResultSignedUnit, self.tokens) || self.tells_of(List::ResultSigned);
        let is_search = !names_sentinel && self.is_search();
        // The text only implies it, and an object may hand back what it was given, or -1 for nothing yet.
        if has_sentinel || is_signed || is_search || it.ty.number().is_none() || self.is_doubted() {
            return None;
        }
        Some(demand(&[], self.tested("a >= 0", &[it])?))
    }
}
