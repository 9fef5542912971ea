//! Grounds what a result is made of: which characters, whose elements, and how many of them or of days.

use super::building::demand;
use crate::english::singular;
use crate::javadoc::java::{ClassName, Formula, Literal, Type};
use crate::javadoc::oracle::{Comparison, Condition, Quantifier, Target, Test, Value, ValueKind};
use crate::javadoc::translate::ground::meaning::Meaning;
use crate::javadoc::translate::ground::profile::Nouns;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::{Focus, Referent};
use crate::javadoc::translate::language::{Form, List, Term, Words};

impl Reading<'_> {
    pub fn of_makeup(&self, term: &Term, it: &Value, focus: Focus) -> Option<Meaning> {
        match term.form() {
            Form::Spelt(classes) => {
                let mut pattern = String::new();
                classes.walk(&mut |part| {
                    if let Form::Java(template, _) = part.form()
                        && let Formula::Literal(Literal::String(class)) = &template.formula
                    {
                        pattern.push_str(class);
                    }
                });
                let pattern = Value::literal(Literal::String(format!("[{pattern}]*").into()));
                Some(demand(&[], self.tested("a.matches(b)", &[it, &pattern])?))
            }
            Form::Drawn(source) => {
                let source = self.source(source, focus).filter(|own| self.is_finite(own))?;
                let is_one =
                    self.for_elements(Quantifier::Any, &source, focus.depth, |own| self.same_value(it, own))?;
                let needs = [self.tested("a > 0", &[&self.length_of(&source)?])?];
                self.is_left_alone(&source).then(|| demand(&needs, is_one))
            }
            Form::Selection(things, quality) => self.selection(it, things, quality, focus),
            Form::Pooled => self.pooled(it, Quantifier::Any, focus),
            Form::Shared => self.pooled(it, Quantifier::All, focus),
            Form::Counted(words, quality) => self.counted_among(it, words, quality, focus),
            Form::DaysApart(from, to) => {
                let days = self.days_between(&self.party(from, focus)?, &self.party(to, focus)?)?;
                let marks = [List::RangeInclusive, List::RangeExclusive];
                let is_plain = self.operands().len() <= 2 && !marks.iter().any(|list| self.tells_of(*list));
                let needs = [self.tested("a >= 0", &[&days])?, self.fits_in(&days, &it.ty)?];
                Some(demand(&needs, self.compared(it, Comparison::Equal, &days).filter(|_| is_plain)?))
            }
            Form::DaysOn(from, days) => {
                let (from, days) = (self.party(from, focus)?, self.thing(days, focus)?);
                Some(demand(&[], self.compared(&self.days_between(&from, it)?, Comparison::Equal, &days)?))
            }
            _ => None,
        }
    }

    pub fn days_between(&self, from: &Value, to: &Value) -> Option<Value> {
        let are_dates = [from, to].iter().all(|own| own.ty.is_class("java/time/LocalDate"));
        self.built("a.until(b, java.time.temporal.ChronoUnit.DAYS)", &[from, to]).filter(|_| are_dates)
    }

    /// The receiver's getter for the things that the words name, in the singular or the plural.
    pub fn kept_elements(&self, words: Words) -> Option<Value> {
        let nouns = Nouns::of(self.tokens_of(words), self.lexicon).words;
        let found = self.observers(&self.checker.this().ok()?, |name| {
            name.iter().map(|own| singular(own)).eq(nouns.iter().cloned())
        });
        let mut sequences = found.into_iter().map(|(_, call)| call).filter(|own| self.is_finite(own));
        sequences.next().filter(|_| self.scope.member.parameters.is_empty())
    }

    /// The result misses none of the receiver's things that has the quality, if nothing else could rule one out.
    fn selection(&self, it: &Value, things: Words, quality: &Term, focus: Focus) -> Option<Meaning> {
        let nouns = Nouns::of(self.tokens_of(things), self.lexicon).words;
        let source = self.store_of(&self.checker.this().ok()?, &nouns)?.value;
        let (_, element) = self.checker.elements(&source, focus.depth).ok()?;
        let is_alike = self.checker.elements(it, 0).is_ok_and(|(_, own)| own.ty == element.ty);
        let is_plain = self.is_finite(it) && !self.tells_of(List::ResultLeavingOut);
        let inner = Focus { it: Some(&Referent::One(element.clone())), depth: focus.depth + 1, ..focus };
        let is_chosen = Some(self.meaning(quality, inner))
            .filter(|own| own.unread == 0 && is_alike && is_plain)?
            .sufficient;
        let is_told = is_chosen.mentions(|own| own.kind == ValueKind::Element(focus.depth));
        (is_told && is_chosen.parameters().len() == self.scope.member.parameters.len()).then_some(())?;
        let is_there = self.tested("a.contains(b)", &[it, &element.uncast()])?;
        let body = |_: &Value| Some(Condition::or([is_chosen.not_true(), is_there.clone()]));
        Some(demand(&[], self.for_elements(Quantifier::All, &source, focus.depth, body)?))
    }

    /// The result has the elements that are in any of two collections, or in all, and no others.
    fn pooled(&self, it: &Value, quantifier: Quantifier, focus: Focus) -> Option<Meaning> {
        let sources = self.peers()?;
        let is_collection = |own: &Value| self.checker.is_a(&own.ty, "java/util/Collection");
        if !sources.iter().all(|own| is_collection(own) && self.is_left_alone(own)) || !is_collection(it) {
            return None;
        }
        let has = |source: &Value, element: &Value| {
            self.tested("a.contains(b)", &[source, &element.clone().uncast()])
        };
        let belongs = |element: &Value| {
            let tests = [has(&sources[0], element)?, has(&sources[1], element)?];
            Some(if quantifier == Quantifier::Any { Condition::or(tests) } else { Condition::and(tests) })
        };
        let mut parts = vec![self.for_elements(Quantifier::All, it, focus.depth, belongs)?];
        for (source, other) in [(&sources[0], &sources[1]), (&sources[1], &sources[0])] {
            parts.push(self.for_elements(Quantifier::All, source, focus.depth, |element| {
                let is_spared = (quantifier == Quantifier::All).then(|| has(other, element)).flatten();
                Some(Condition::or(is_spared.iter().map(Condition::negated).chain([has(it, element)?])))
            })?);
        }
        let needs: Vec<_> = sources.iter().filter_map(|own| self.tested("a != null", &[own])).collect();
        Some(demand(&needs, Condition::and(parts)))
    }

    /// How many of the receiver's things there are, or how many have a quality.
    fn counted_among(&self, it: &Value, things: Words, quality: &Term, focus: Focus) -> Option<Meaning> {
        let source = self.kept_elements(things).filter(|own| self.is_left_alone(own))?;
        if quality.is_none() {
            return Some(demand(&[], self.compared(it, Comparison::Equal, &self.length_of(&source)?)?));
        }
        let (sequence, element) = self.checker.elements(&source, focus.depth).ok()?;
        let inner = Focus { it: Some(&Referent::One(element)), depth: focus.depth + 1, ..focus };
        let is_counted = match Some(self.meaning(quality, inner)).filter(Meaning::is_exact)?.necessary {
            Condition::Test { test: Test::Holds(value), expected: true } => value,
            Condition::Test { test: Test::Same(a, b), expected: true } => self
                .checker
                .call(&Target::Static(ClassName::new("java/util/Objects")), "equals", &[a, b])
                .ok()?,
            _ => return None,
        };
        let count = Value::total(
            source,
            sequence,
            focus.depth,
            Some(is_counted).filter(|own| own.ty == Type::BOOLEAN)?,
        );
        Some(demand(&[], self.compared(it, Comparison::Equal, &count)?))
    }
}
