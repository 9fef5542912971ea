//! A result that is the receiver's nearest element on one side of an argument: its floor or its ceiling.

use super::said::Said;
use crate::javadoc::java::{Primitive, Section};
use crate::javadoc::oracle::{Comparison, Condition, Quantifier, Reason, Value};
use crate::javadoc::translate::effects::is_pure;
use crate::javadoc::translate::ground::reading::{Reading, Scope};
use crate::javadoc::translate::ground::referent::Focus;
use crate::javadoc::translate::ground::results::comparison;
use crate::javadoc::translate::language::text::Sentence;
use crate::javadoc::translate::language::{Form, List, Start, Term};

/// The oracle is about the calls for which there is such an element, so it holds whatever is said of the others.
pub fn add(scope: &Scope, section: &Section, sentence: &Sentence, said: &mut Said) {
    if !sentence.has_word_of(List::NearestCue, &scope.language.lexicon) {
        return;
    }
    let reading = scope.reading(section, &sentence.tokens);
    let found = reading.best(Start::Nearest, |term| {
        let own = reading.nearest(term);
        let unread = usize::from(own.is_none());
        (own, unread)
    });
    if let Some(found) = found.flatten() {
        said.absorb(Said { lost: Some(Reason::NoParse), ..found });
    }
}

impl Reading<'_> {
    fn nearest(&self, term: &Term) -> Option<Said> {
        let Form::Nearest(extremity, side, bound) = term.form() else { return None };
        let (extremity, side) = (comparison(extremity)?, comparison(side)?);
        let (this, result) = (self.checker.this().ok()?, self.checker.result().ok()?);
        let bound = self.thing(bound, Focus::default()).filter(|own| own.as_parameter().is_some())?;
        let (_, element) = self.checker.elements(&this, 0).ok()?;
        let is_whole = |own: &Value| matches!(own.ty.number(), Some(Primitive::Int | Primitive::Long));
        let is_plain = self.scope.member.parameters.len() == 1
            && [&element, &bound, &result].into_iter().all(is_whole)
            && self.any_call(&this, "comparator", &[]).is_none()
            && (is_pure(self.scope.member, self.scope.symbols, self.lexicon) || !result.ty.is_reference());
        is_plain.then_some(())?;
        let over =
            |quantifier, body: Condition| self.for_elements(quantifier, &this, 0, |_| Some(body.clone()));
        // A set of bits may order its negative numbers last.
        let is_natural =
            |own: &Value| Condition::compare(own.clone(), Comparison::GreaterOrEqual, Value::int(0));
        let is_candidate =
            Condition::and([is_natural(&element), Condition::compare(element.clone(), side, bound.clone())]);
        let guard = Condition::and([is_natural(&bound), over(Quantifier::Any, is_candidate.clone())?]);
        let is = |relation| Condition::compare(result.clone(), relation, element.clone());
        let is_one = over(Quantifier::Any, Condition::and([is_candidate.clone(), is(Comparison::Equal)]));
        let is_nearest = over(Quantifier::All, Condition::or([is_candidate.negated(), is(extremity)]));
        Some(Said::ensuring(guard, Condition::and([is_one?, is_nearest?])))
    }
}
