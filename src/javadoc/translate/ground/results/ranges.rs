//! Grounds what is said of ranges: that they contain, overlap or precede, and what two of them make.

use super::building::{demand, offset, within};
use super::reckoning::comparison;
use super::spans::{Bound, Span};
use crate::javadoc::java::Type;
use crate::javadoc::oracle::{Comparison, Condition, Test, Value};
use crate::javadoc::translate::ground::holdings::holds;
use crate::javadoc::translate::ground::meaning::Meaning;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::Focus;
use crate::javadoc::translate::language::{Form, List, Term, Words};

/// Two ranges, or a range and a value, in one order.
struct Pair {
    a: Span,
    b: Span,
    order: Option<Value>,
    /// Texts differ on empty and unbounded ranges, so nothing is said of those.
    needs: Vec<Condition>,
}

impl Reading<'_> {
    pub fn of_ranges(&self, term: &Term, it: Option<&Value>, focus: Focus) -> Option<Meaning> {
        match term.form() {
            Form::Hollow(range) => {
                let span = self.bounds_of(&self.party(range, focus)?).filter(Span::is_half_open)?;
                let test =
                    self.ranked(&span.low.value, Comparison::Equal, &span.high.value, span.order.as_ref());
                test.map(Meaning::exact)
            }
            Form::Extent(unit, range) => self.extent(it?, unit, &self.party(range, focus)?),
            Form::Common(a, b) => self.merged(it?, &self.pair(a, b, focus)?, true),
            Form::Spanning(a, b) => self.merged(it?, &self.pair(a, b, focus)?, false),
            Form::Encloses(a, b)
            | Form::Overlaps(a, b)
            | Form::Precedes(a, b)
            | Form::Abuts(a, b)
            | Form::Meets(a, b)
            | Form::Touches(a, b)
            | Form::Starts(_, a, b)
            | Form::Ends(_, a, b) => {
                let pair = self.pair(a, b, focus)?;
                Some(within(&pair.needs, self.placed(term.form(), &pair)?))
            }
            _ => None,
        }
    }

    fn pair(&self, a: &Term, b: &Term, focus: Focus) -> Option<Pair> {
        let values = [self.party(a, focus)?, self.party(b, focus)?];
        let spans = values.each_ref().map(|value| self.bounds_of(value));
        let is_used = |own: &Value| values.iter().any(|value| value.clone().uncast() == *own);
        // Such a member has its own word on the ends, whatever the ranges say of theirs.
        let marks = [List::RangeInclusive, List::RangeExclusive];
        let name = self.naming(&self.scope.member.name);
        if values[0] == values[1]
            || name.iter().any(|word| marks.iter().any(|list| self.lexicon.has(*list, word)))
            || spans.iter().all(Option::is_none)
            || !self.checker.parameters().all(|own| is_used(&own))
        {
            return None;
        }
        let order = spans.iter().flatten().find_map(|span| span.order.clone());
        let mut needs = Vec::new();
        for (value, span) in values.iter().zip(&spans) {
            let Some(span) = span else { continue };
            if !span.is_closed() {
                needs.push(self.ranked(
                    &span.low.value,
                    Comparison::Less,
                    &span.high.value,
                    order.as_ref(),
                )?);
            }
            let orders = span.order.clone().zip(order.clone()).filter(|(own, first)| own != first);
            needs.extend(orders.map(|(own, first)| Condition::test(Test::Equal(first, own))));
            if spans.iter().any(Option::is_none) {
                needs.extend(self.bounded(value));
            }
        }
        let [a, b] = [0, 1].map(|at| spans[at].clone().unwrap_or_else(|| Span::point(values[at].clone())));
        Some(Pair { a, b, order, needs })
    }

    /// That each of the range's tests for a missing bound is false.
    fn bounded(&self, range: &Value) -> Vec<Condition> {
        let tests =
            self.observers(range, |name| name.iter().any(|word| self.lexicon.has(List::RangeEndless, word)));
        let tests = tests.into_iter().filter(|(_, call)| call.ty == Type::BOOLEAN);
        tests.map(|(_, call)| holds(call).negated()).collect()
    }

    /// That some value is at or after `low` and at or before `high`.
    fn reaches(&self, low: &Bound, high: &Bound, pair: &Pair) -> Option<Meaning> {
        let is = |comparison| self.ranked(&low.value, comparison, &high.value, pair.order.as_ref());
        let ends = [low.is_inclusive, high.is_inclusive];
        let pick = |may_meet| is(if may_meet { Comparison::LessOrEqual } else { Comparison::Less });
        Some(Meaning {
            sufficient: pick(ends == [Some(true); 2])?,
            ..Meaning::exact(pick(!ends.contains(&Some(false)))?)
        })
    }

    fn placed(&self, relation: Form, pair: &Pair) -> Option<Meaning> {
        let Pair { a, b, order, .. } = pair;
        let is = |a: &Bound, comparison, b: &Bound| {
            self.ranked(&a.value, comparison, &b.value, order.as_ref()).map(Meaning::exact)
        };
        let is_point = |span: &Span| span.low.value == span.high.value;
        let overlap = || Some(self.reaches(&a.low, &b.high, pair)?.and(self.reaches(&b.low, &a.high, pair)?));
        let are_half_open = a.is_half_open() && b.is_half_open();
        match relation {
            Form::Encloses(..) if is_point(a) => None,
            Form::Encloses(..) if is_point(b) => overlap(),
            Form::Encloses(..) if a.high.is_inclusive == b.high.is_inclusive => {
                Some(is(&a.low, Comparison::LessOrEqual, &b.low)?.and(is(
                    &b.high,
                    Comparison::LessOrEqual,
                    &a.high,
                )?))
            }
            Form::Overlaps(..) => overlap(),
            Form::Precedes(..) => Some(self.reaches(&b.low, &a.high, pair)?.negated()),
            // Ranges of days that include their last day touch where one ends the day before the other starts.
            Form::Meets(..)
                if a.high.is_inclusive.unwrap_or(a.high.value.ty.is_class("java/time/LocalDate"))
                    || is_point(b) =>
            {
                None
            }
            Form::Abuts(..) if !are_half_open => None,
            Form::Abuts(..) | Form::Meets(..) => {
                Some(is(&a.high, Comparison::Equal, &b.low)?.or(is(&b.high, Comparison::Equal, &a.low)?))
            }
            Form::Touches(..) if are_half_open => {
                Some(is(&a.low, Comparison::LessOrEqual, &b.high)?.and(is(
                    &b.low,
                    Comparison::LessOrEqual,
                    &a.high,
                )?))
            }
            Form::Starts(sign, ..) | Form::Ends(sign, ..) if is_point(b) => {
                let end = if matches!(relation, Form::Starts(..)) { &a.low } else { &a.high };
                let test = is(end, comparison(sign)?, &b.low)?;
                // A range that leaves its end out may be said to end at that value, or before it.
                let apart = is(end, Comparison::NotEqual, &b.low)?.necessary;
                Some(if end.is_inclusive == Some(true) { test } else { within(&[apart], test) })
            }
            _ => None,
        }
    }

    /// The result's bounds are the inner ones of the two ranges, or else the outer ones.
    fn merged(&self, it: &Value, pair: &Pair, is_inner: bool) -> Option<Meaning> {
        let Pair { a, b, order, .. } = pair;
        let result =
            self.bounds_of(it).filter(|_| a.low.value != a.high.value && b.low.value != b.high.value)?;
        let is = |a: &Value, comparison, b: &Value| self.ranked(a, comparison, b, order.as_ref());
        let mut needs = pair.needs.clone();
        if is_inner {
            needs.push(
                self.reaches(&a.low, &b.high, pair)?.and(self.reaches(&b.low, &a.high, pair)?).sufficient,
            );
        }
        let mut demands = Vec::new();
        for (own, a, b, takes_greater) in
            [(&result.low, &a.low, &b.low, is_inner), (&result.high, &a.high, &b.high, !is_inner)]
        {
            let [wins, loses] = match takes_greater {
                true => [Comparison::GreaterOrEqual, Comparison::Less],
                false => [Comparison::LessOrEqual, Comparison::Greater],
            };
            for (case, winner) in [(wins, a), (loses, b)] {
                let needs = [needs.as_slice(), &[is(&a.value, case, &b.value)?]].concat();
                demands.push(demand(&needs, is(&own.value, Comparison::Equal, &winner.value)?));
            }
        }
        demands.into_iter().reduce(Meaning::and)
    }

    /// How many days or whole numbers the range has.
    fn extent(&self, it: &Value, unit: Words, range: &Value) -> Option<Meaning> {
        let span = self.bounds_of(range).filter(|own| own.is_closed() || own.is_half_open())?;
        let is_in = |list| self.lexicon.has_any(list, self.tokens_of(unit));
        let ends = [&span.low.value, &span.high.value];
        let gap = match &ends[0].ty {
            &Type::INT if is_in(List::RangeWholeUnit) => self.built("b - a", &ends)?,
            _ if is_in(List::RangeDayUnit) => self.days_between(ends[0], ends[1])?,
            _ => return None,
        };
        let count = if span.is_closed() { offset(&gap, "+", &Value::int(1)) } else { gap };
        let mut needs = self.bounded(range);
        needs.extend([self.fits_in(&count, &it.ty)?, self.tested("a >= 0", &[&count])?]);
        self.scope.member.parameters.is_empty().then_some(())?;
        Some(demand(&needs, self.compared(it, Comparison::Equal, &count)?))
    }
}
