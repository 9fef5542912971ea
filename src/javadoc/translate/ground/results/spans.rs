//! Finds the bounds of an object that is a range, and whether they belong to it, from its class's declarations
//! and comments.

use crate::english::{Token, split_identifier};
use crate::javadoc::java::{self, Member, Topic, Type};
use crate::javadoc::oracle::{Comparison, Condition, Value};
use crate::javadoc::translate::ground::profile::Word;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::language::{List, text};

#[derive(Clone)]
pub struct Bound {
    pub value: Value,
    /// None if nothing says.
    pub is_inclusive: Option<bool>,
}

/// A range. A single value is one that starts and ends with it.
#[derive(Clone)]
pub struct Span {
    pub low: Bound,
    pub high: Bound,
    /// The comparator that orders its values, if it has one.
    pub order: Option<Value>,
}

impl Span {
    pub fn point(value: Value) -> Span {
        let bound = Bound { value, is_inclusive: Some(true) };
        Span { low: bound.clone(), high: bound, order: None }
    }

    pub fn is_closed(&self) -> bool {
        self.low.is_inclusive == Some(true) && self.high.is_inclusive == Some(true)
    }

    pub fn is_half_open(&self) -> bool {
        self.low.is_inclusive.zip(self.high.is_inclusive).is_some_and(|(low, high)| low != high)
    }
}

impl Reading<'_> {
    pub fn bounds_of(&self, value: &Value) -> Option<Span> {
        let class = self.scope.symbols.class(value.ty.class_name()?)?;
        let end = |list| {
            let found = self.observers(value, |name| self.names_end(name, list));
            found.into_iter().min_by_key(|(method, _)| method.name.len())
        };
        let ((first, low), (last, high)) = (end(List::RangeLow)?, end(List::RangeHigh)?);
        let order =
            self.observers(value, |name| matches!(name, [word] if self.lexicon.has(List::RangeOrder, word)));
        let order =
            order.into_iter().map(|(_, call)| call).find(|call| call.ty.is_class("java/util/Comparator"));
        let contents = self.contents(&value.ty);
        let is_named =
            self.naming(class.name.simple()).iter().any(|word| self.lexicon.has(List::RangeName, word));
        let holds_many = self.is_iterable(&value.ty) || contents.iter().any(|(_, ty)| self.is_iterable(ty));
        if low.ty != high.ty || (holds_many && !is_named) {
            return None;
        }
        // A meeting has a room besides its times, and a flag may say which ends belong to a range.
        let has_flag = contents.iter().any(|(_, ty)| *ty == Type::BOOLEAN);
        if (has_flag || (!is_named && contents.len() != 2)) && self.is_doubted() {
            return None;
        }
        let general = self.ends_in(&self.scope.symbols.class_description(&class));
        let bound = |value, getter: &Member, list, general: Option<bool>| Bound {
            value,
            is_inclusive: self.end_of(getter, list).or(general).filter(|_| !has_flag),
        };
        let (low, high) =
            (bound(low, &first, List::RangeLow, general[0]), bound(high, &last, List::RangeHigh, general[1]));
        Some(Span { low, high, order })
    }

    fn names_end(&self, name: &[Word], list: List) -> bool {
        let mut telling = name.iter().filter(|word| !self.lexicon.has(List::RangeFiller, word));
        telling.next().is_some_and(|word| self.lexicon.has(list, word)) && telling.next().is_none()
    }

    /// What the getter's name or comment says of its end, or else a constructor's parameter for it.
    fn end_of(&self, getter: &Member, list: List) -> Option<bool> {
        let symbols = self.scope.symbols;
        let of_text =
            |spans: &[java::Span]| self.marked(self.words_in(spans).iter().map(|token| &token.word));
        let of_name = |name: &str| self.marked(split_identifier(name).iter());
        let of_parameter = |maker: Member| {
            let index =
                maker.parameters.iter().position(|own| self.names_end(&self.naming(&own.name), list))?;
            let is_own =
                |topic: &Topic| matches!(topic, Topic::Param { index: Some(at), .. } if *at == index);
            let tag = || symbols.sections(&maker).into_iter().find(|section| is_own(&section.topic));
            of_name(&maker.parameters[index].name).or_else(|| of_text(&tag()?.spans))
        };
        of_name(&getter.name)
            .or_else(|| symbols.sections(getter).iter().rev().find_map(|section| of_text(&section.spans)))
            .or_else(|| getter.class.members().filter(|own| own.is_constructor()).find_map(of_parameter))
    }

    fn words_in(&self, spans: &[java::Span]) -> Vec<Token> {
        text::sentences(spans, self.lexicon, &|_| false).into_iter().flat_map(|own| own.tokens).collect()
    }

    /// Whether the words say "inclusive" or "exclusive", if they say one alone.
    fn marked<'w>(&self, words: impl Iterator<Item = &'w Word>) -> Option<bool> {
        let mut marks = words.filter_map(|word| self.mark(word));
        let first = marks.next()?;
        marks.all(|own| own == first).then_some(first)
    }

    fn mark(&self, word: &str) -> Option<bool> {
        let is_inclusive = self.lexicon.has(List::RangeInclusive, word);
        (is_inclusive || self.lexicon.has(List::RangeExclusive, word)).then_some(is_inclusive)
    }

    /// What a class's comment says of its two ends.
    fn ends_in(&self, description: &[java::Span]) -> [Option<bool>; 2] {
        let tokens = self.words_in(description);
        let has = |list| self.lexicon.has_phrase(list, &tokens);
        let marks: Vec<_> = tokens.iter().filter_map(|token| self.mark(&token.word)).collect();
        let first = |list| tokens.iter().position(|token| self.lexicon.has(list, &token.word));
        let is_in_order =
            first(List::RangeLow).is_some_and(|low| first(List::RangeHigh).is_some_and(|high| low < high));
        match (marks.as_slice(), has(List::RangeHalfOpen), has(List::RangeClosed)) {
            (_, true, true) => [None, None],
            ([], true, _) => [Some(true), Some(false)],
            ([true, false, ..], _, false) if is_in_order => [Some(true), Some(false)],
            (_, false, true) if !marks.contains(&false) => [Some(true), Some(true)],
            ([true, ..], false, _) if !marks.contains(&false) => {
                let is_of_start_alone = first(List::RangeLow).is_some() && first(List::RangeHigh).is_none();
                [Some(true), (!is_of_start_alone).then_some(true)]
            }
            _ => [None, None],
        }
    }

    /// The bounds and the comparator of a range that includes both its ends.
    pub fn closed_bounds(&self, value: &Value) -> Option<(Value, Value, Option<Value>)> {
        self.bounds_of(value)
            .filter(Span::is_closed)
            .map(|span| (span.low.value, span.high.value, span.order))
    }

    /// That `a` is so to `b`, by the comparator or else in their natural order.
    pub fn ranked(
        &self,
        a: &Value,
        comparison: Comparison,
        b: &Value,
        order: Option<&Value>,
    ) -> Option<Condition> {
        let sign = match order {
            Some(order) => self.built("c.compare(a, b)", &[a, b, order])?,
            None if a.ty.number().and(b.ty.number()).is_some() => {
                return Some(Condition::compare(a.clone(), comparison, b.clone()));
            }
            None if a.ty.erasure() == b.ty.erasure()
                && self.checker.is_a(&a.ty.erasure(), "java/lang/Comparable") =>
            {
                self.built("a.compareTo(b)", &[a, b])?
            }
            None => return None,
        };
        Some(Condition::compare(sign, comparison, Value::int(0)))
    }
}
