//! Grounds the bounds that a sentence points to and does not state: those of a `@param`, or of a sequence.

use super::meaning::{Meaning, unknown};
use super::profile::{Word, words_of};
use super::reading::Reading;
use super::referent::{Focus, Referent};
use crate::english::{Token, is_plural, tokenize};
use crate::javadoc::java::{Formula, Primitive, Topic, Type};
use crate::javadoc::oracle::{Checked, Comparison, Condition, Reason, Sense, Target, Value, ValueKind};
use crate::javadoc::translate::language::List;
use crate::javadoc::translate::senses::senses;

/// Which of a parameter's bounds the text means.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Lower,
    Upper,
    Both,
}

impl Reading<'_> {
    /// A parameter is invalid at least where its `@param` says so, and an index outside its sequence.
    pub fn invalid(&self, it: &Value) -> Meaning {
        let ValueKind::Parameter(index) = it.kind else { return unknown(Reason::Ungrounded) };
        if matches!(self.section.topic, Topic::Param { .. }) {
            return unknown(Reason::NoClaim);
        }
        let demands =
            self.scope.demands[index].conjuncts().iter().filter(|demand| !demand.negated().is_null_test());
        let is_index = || {
            self.scope.profiles()[index].is_about_any(List::NounIndex, self.lexicon)
                || self.lexicon.has_any(List::NounIndex, self.tokens)
                || self.is_about_an_index()
                || self.count_for(it).is_some()
                || (index..=index + 1).any(|end| self.past_the_whole(end).is_some())
                    && !self.has_own_rule(index, List::IndexMarker)
        };
        match Condition::and(demands.cloned()) {
            Condition::Constant(_) if it.ty == Type::INT && is_index() => {
                let below = Condition::compare(it.clone(), Comparison::Less, Value::int(0));
                Meaning::exact(Condition::or(
                    [below]
                        .into_iter()
                        .chain(self.past_the_end(it, index))
                        .chain(self.past_its_partner(it, index))
                        .chain(
                            self.past_the_whole(index)
                                .filter(|_| !self.has_own_rule(index, List::IndexOwnRule)),
                        ),
                ))
                .loosely()
            }
            Condition::Constant(_) => unknown(Reason::Ungrounded),
            valid => Meaning::exact(valid.negated()).loosely(),
        }
    }

    /// "Outside that range" and "too large": it breaks the bounds of its own `@param`.
    pub fn past_its_bounds(&self, it: &Value, side: Side) -> Meaning {
        let Some(index) = it.as_parameter().filter(|_| !matches!(self.section.topic, Topic::Param { .. }))
        else {
            return unknown(Reason::Ungrounded);
        };
        let side_of = |demand: &Condition| match demand {
            Condition::Compare {
                comparison: Comparison::Greater | Comparison::GreaterOrEqual, left, ..
            } if mentions(left, it) => Some(Side::Lower),
            Condition::Compare { comparison: Comparison::Less | Comparison::LessOrEqual, left, .. }
                if mentions(left, it) =>
            {
                Some(Side::Upper)
            }
            _ => None,
        };
        let demands = self.scope.demands[index].conjuncts();
        let has = |side| demands.iter().any(|demand| side_of(demand) == Some(side));
        let is_meant =
            |demand: &&Condition| side_of(demand).is_some_and(|own| side == own || side == Side::Both);
        match side {
            Side::Both if !has(Side::Lower) || !has(Side::Upper) => unknown(Reason::Ungrounded),
            Side::Lower | Side::Upper if !has(side) => unknown(Reason::Ungrounded),
            _ => {
                let broken =
                    Meaning::exact(Condition::and(demands.iter().filter(is_meant).cloned()).negated());
                if side == Side::Both { broken } else { broken.loosely() }
            }
        }
    }

    /// "1-12", which is one token, so that it is never a subtraction.
    pub fn span(&self, words: &[Token], it: &Value) -> Meaning {
        let [word] = words else { return unknown(Reason::NoParse) };
        let bound = |text: &str| {
            self.checker.value(&Formula::parse(text.trim())?).ok().filter(|own| own.number().is_some())
        };
        let dash = word.text.char_indices().skip(1).find(|(_, letter)| *letter == '-');
        let bounds = dash.and_then(|(at, _)| bound(&word.text[..at]).zip(bound(&word.text[at + 1..])));
        let Some((low, high)) = bounds.filter(|(low, high)| low.number() < high.number()) else {
            return unknown(Reason::NoParse);
        };
        let side = |comparison, bound| Meaning::checked(self.checker.compare(it.clone(), comparison, bound));
        side(Comparison::GreaterOrEqual, low).and(side(Comparison::LessOrEqual, high))
    }

    /// "16-byte", "two-element" and "128-bit", of an array.
    pub fn compound_size(&self, it: &Value, words: &[Token]) -> Option<Condition> {
        let text = words.iter().map(|word| word.text.to_lowercase()).collect::<Vec<_>>().join("-");
        let (Type::Array(element), (count, unit)) = (&it.ty, text.split_once('-')?) else { return None };
        let spelt = || self.lexicon.words(List::NumberWords).iter().position(|word| word == count);
        let (count, unit) = (count.parse().ok().or_else(spelt)?, unit.trim_start_matches('-'));
        let is_bytes = **element == Type::Primitive(Primitive::Byte);
        let size = match unit {
            _ if self.lexicon.has(List::NounAnyHeld, unit) => count,
            _ if is_bytes && self.lexicon.has(List::ResultByte, unit) => count,
            _ if is_bytes && self.lexicon.has(List::NounBit, unit) && count % 8 == 0 => count / 8,
            _ => return None,
        };
        self.tested("a.length == b", &[it, &Value::int(size.try_into().ok()?)])
    }

    /// "60 minutes" is 60 to a number that is called `minutes`, and nothing to one that may be in seconds.
    pub fn in_units(&self, number: Referent, unit: &[Token], focus: Focus) -> Referent {
        let is_in_unit = |it: &Value| {
            let is_called = |word: &Word| {
                self.names_of(it).contains(word)
                    || self.lexicon.has(List::NounUnit, word)
                    || self
                        .scope
                        .profile_of(it)
                        .is_some_and(|own| own.is_about(word, self.lexicon) || own.mentions(word))
            };
            let mut words = unit.iter().flat_map(|word| words_of(&word.text)).peekable();
            it.ty.number().is_some() && words.peek().is_some() && words.all(|word| is_called(&word))
        };
        match focus.it.and_then(Referent::value) {
            Some(it) if is_in_unit(it) => number,
            _ => Referent::Unknown(Reason::Ungrounded),
        }
    }

    /// That the index is beyond what it may point into. A place to insert at or to start from may be the very end,
    /// and the end of a range is often let run over.
    fn past_the_end(&self, it: &Value, index: usize) -> Option<Condition> {
        let mut names = self.names_of(it);
        // Some styles mark each name with a letter: `nIndex`.
        if names.len() > 1 && self.lexicon.has(List::IndexPrefix, &names[0]) {
            names.remove(0);
        }
        let is = |list| move |word: &Word| self.lexicon.has(list, word);
        if self.has_own_rule(index, List::IndexOwnRule) {
            return None;
        }
        // A seat or a page may be numbered from 1.
        if let Some(count) = self.count_for(it) {
            let is_from_zero = self.is_about_an_index()
                && !words_of(&self.scope.member.name).iter().any(is(List::MethodAtGap));
            let comparison = if is_from_zero { Comparison::GreaterOrEqual } else { Comparison::Greater };
            return Some(Condition::compare(it.clone(), comparison, count));
        }
        if !names.iter().all(|word| is(List::IndexPlain)(word) || is(List::IndexStart)(word)) {
            return None;
        }
        let method = words_of(&self.scope.member.name);
        let sizes = self.sequence_sizes(index, &method, names.iter().any(is(List::IndexStart)))?;
        let is_element = names.iter().all(|word| is(List::IndexPlain)(word))
            && self.checker.parameters().filter(|other| other.ty == Type::INT).count()
                == 1 + self.puts_a_number()
            && method.iter().any(|word| is(List::MethodAtElement)(word))
            && !method.iter().any(|word| is(List::MethodAtGap)(word));
        let comparison = if is_element { Comparison::GreaterOrEqual } else { Comparison::Greater };
        Some(Condition::and(sizes.into_iter().map(|size| Condition::compare(it.clone(), comparison, size))))
    }

    /// That a start index is after the end that comes next, unless another exception may be for that.
    fn past_its_partner(&self, it: &Value, index: usize) -> Option<Condition> {
        let is_other = |topic: &Topic| {
            matches!(topic, Topic::Throws(own) if !own.is_class("java/lang/NullPointerException"))
                && *topic != self.section.topic
        };
        let is_alone = self.is_about_an_index()
            && !words_of(&self.scope.member.name)
                .iter()
                .any(|word| self.lexicon.has(List::MethodUnordered, word))
            && !self.scope.sections.iter().any(|(section, _)| is_other(&section.topic));
        senses(self.scope.member).into_iter().filter(|_| is_alone).find_map(|sense| match sense {
            Sense::Range { low, high } if low == index + 1 && high == low + 1 => {
                let end = self.checker.parameter(high - 1);
                // A negative end may be a marker, and is otherwise invalid itself.
                let is_place = Condition::compare(end.clone(), Comparison::GreaterOrEqual, Value::int(0));
                let after = Condition::compare(it.clone(), Comparison::Greater, end);
                Some(if self.has_own_rule(high - 1, List::IndexMarker) {
                    Condition::and([is_place, after])
                } else {
                    after
                })
            }
            _ => None,
        })
    }

    fn has_own_rule(&self, index: usize, words: List) -> bool {
        let is_own = |topic: &Topic| matches!(topic, Topic::Param { index: Some(at), .. } if *at == index);
        let sections = self.scope.sections.iter().filter(|(section, _)| is_own(&section.topic));
        sections.flat_map(|own| &own.1).any(|sentence| self.lexicon.has_phrase(words, &sentence.tokens))
    }

    fn is_about_an_index(&self) -> bool {
        matches!(&self.section.topic, Topic::Throws(exception) if self.checker.is_a(exception, "java/lang/IndexOutOfBoundsException"))
    }

    /// For a `row` or a `rowIndex`, the receiver's number of rows.
    fn count_for(&self, it: &Value) -> Option<Value> {
        let mut names = self.names_of(it);
        names.retain(|word| !self.lexicon.has(List::IndexPlain, word));
        let [noun] = names.as_slice() else { return None };
        let is_one = !is_plural(&self.scope.member.parameters[it.as_parameter()?].name);
        self.count_of(&self.checker.this().ok()?, &tokenize(noun))
            .ok()
            .filter(|_| is_one && !self.lexicon.has(List::AnyElement, noun))
    }

    /// For "the attribute index", the receiver's number of attributes.
    fn count_indexed(&self, this: &Value, index: usize) -> Checked<Value> {
        match tokenize(&self.scope.profiles()[index].subject()).split_last() {
            Some((last, nouns)) if !nouns.is_empty() && self.lexicon.has(List::NounIndex, &last.word) => {
                self.count_of(this, nouns)
            }
            _ => Err(Reason::Ungrounded),
        }
    }

    /// 1 if the last of several parameters is an `int` that is stored, and so is no second index or length.
    fn puts_a_number(&self) -> usize {
        let last = self.checker.parameters().skip(1).last().filter(|last| last.ty == Type::INT);
        last.is_some_and(|last| {
            self.names_of(&last).iter().all(|word| self.lexicon.has(List::AnyElement, word))
        })
        .into()
    }

    /// The sizes of the sequences that the index may be about: the parameter before it, and the receiver.
    fn sequence_sizes(&self, index: usize, method: &[Word], is_start: bool) -> Option<Vec<Value>> {
        let before = index.checked_sub(1).and_then(|at| self.extent_of(&self.checker.parameter(at)).ok());
        let own = self.checker.this().ok().and_then(|this| {
            // What has room beyond its size may be indexed there.
            let has_room = self.checker.call(&Target::of(this.clone()), "limit", &[]).is_ok();
            let nouns: Vec<_> = method
                .iter()
                .skip(1)
                .filter(|word| !self.lexicon.has(List::MethodAnyElement, word))
                .cloned()
                .collect();
            // In `getColumn(index)`, the size may count something else.
            let size = if nouns.is_empty() {
                self.fill_of(&this)
            } else {
                self.count_of(&this, &tokenize(&nouns.join(" ")))
                    .or_else(|_| self.count_indexed(&this, index))
            };
            let lists = [List::MethodAtElement, List::MethodAtGap, List::MethodAtRange];
            let is_indexing =
                method.iter().any(|word| lists.iter().any(|list| self.lexicon.has(*list, word)));
            size.ok().filter(|_| is_indexing && !has_room)
        });
        // In `setName(name, index)`, the index is not into the name.
        let is_read = method.iter().any(|word| self.lexicon.has(List::MethodAtRange, word))
            || index
                .checked_sub(1)
                .is_some_and(|at| matches!(self.scope.member.parameters[at].ty, Type::Array(_)));
        let is_lost = own.is_none()
            && self.checker.this().is_ok_and(|this| !is_start || !is_read || self.extent_of(&this).is_ok());
        let sizes: Vec<_> = before.into_iter().chain(own).collect();
        (!sizes.is_empty() && !is_lost).then_some(sizes)
    }
}

fn mentions(value: &Value, part: &Value) -> bool {
    let mut found = false;
    value.walk(&mut |inner| found |= inner == part);
    found
}
