//! A sentence that defines a member by another: its negation, `equals`, or an overload with a default.

use super::super::said::Said;
use crate::english::tokenize;
use crate::javadoc::java::Type;
use crate::javadoc::oracle::{Comparison, Condition, Reason, Value};
use crate::javadoc::translate::effects::is_pure;
use crate::javadoc::translate::ground::holdings::holds;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::language::{Form, List, Start, Term, Words};

impl Reading<'_> {
    pub(super) fn agreements(&self) -> Said {
        let found = self.best(Start::Agreement, |term| {
            let said = self.agreement(term).unwrap_or_default();
            let unread = 2 * usize::from(said.oracles.is_empty()) + usize::from(said.has_lost());
            (said, unread)
        });
        found.unwrap_or_default()
    }

    fn agreement(&self, term: &Term) -> Option<Said> {
        match term.form() {
            Form::Negation(call) => self.negation(call),
            Form::Consistent(words) => self.consistency(words),
            Form::Ranks(keys) => self.ranks(keys),
            Form::Runs(direction) => self.runs(direction),
            Form::Identified(keys) => self.identified(keys),
            Form::Spaced(change) => self.spaced(change),
            Form::Recased => self.recased(),
            Form::Unread(_) => Some(Said::lost(Reason::NoParse)),
            Form::Then(parts) => {
                let mut said = Said::default();
                let parts = parts.iter().filter(|part| !part.is_none());
                parts.for_each(|part| {
                    said.absorb(self.agreement(part).unwrap_or(Said::lost(Reason::Ungrounded)))
                });
                Some(said)
            }
            Form::Defaulted(noun, value) => {
                // The sentence also says what the member does.
                let mut said = self.defaulted(&self.scope.member.name, Some(self.tokens_of(noun)), value)?;
                said.lose(Reason::NoParse);
                Some(said)
            }
            _ => None,
        }
    }

    fn negation(&self, call: &Term) -> Option<Said> {
        let member = self.scope.member;
        let is_test = member.returns == Type::BOOLEAN && is_pure(member, self.scope.symbols, self.lexicon);
        let other = self
            .equivalent_expression(call, &Term::None)
            .ok()
            .filter(|own| is_test && own.ty == Type::BOOLEAN)?;
        Some(self.result_tells(holds(other).negated()))
    }

    /// That a boolean result is true just where the condition is.
    pub fn result_tells(&self, condition: Condition) -> Said {
        let mut said = Said::default();
        if let Ok(result) = self.checker.result() {
            let is_true = holds(result);
            said.ensure(condition.clone(), is_true.clone(), false);
            said.ensure(condition.negated(), is_true.negated(), false);
        }
        said
    }

    fn consistency(&self, words: Words) -> Option<Said> {
        let member = self.scope.member;
        let text: Vec<_> =
            self.tokens_of(words).iter().map(|token| token.text.trim_matches(['"', '(', ')'])).collect();
        let says_so = self.lexicon.has_phrase(List::AgreementEquals, &tokenize(&text.join(" ")));
        (says_so && &*member.name == "compareTo" && member.parameters.len() == 1).then_some(())?;
        let are_equal = self.any_call(&self.checker.this().ok()?, "equals", &[self.checker.parameter(0)])?;
        let are_equal = holds(are_equal);
        let is_level = Condition::compare(self.checker.result().ok()?, Comparison::Equal, Value::int(0));
        let mut said = Said::ensuring(are_equal.clone(), is_level.clone());
        said.ensure(are_equal.negated(), is_level.negated(), false);
        Some(said)
    }
}
