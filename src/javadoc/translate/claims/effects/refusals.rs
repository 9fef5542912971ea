//! A call that throws or returns false, and has then changed nothing.

use super::super::said::Said;
use crate::english::split_identifier;
use crate::javadoc::java::{Member, Type};
use crate::javadoc::oracle::{Action, Claim, Condition, Property, Reason, Rule, Value, ValueKind};
use crate::javadoc::translate::ground::holdings::holds;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::language::{Form, List, Start};

impl Reading<'_> {
    /// Of a `@throws` that goes on "in which case nothing changes". `known` is what its condition gave.
    pub(super) fn spared_by_exception(&self, known: &Said) -> Option<Said> {
        self.says_unharmed().then_some(())?;
        let read = known.oracles.iter().find_map(|own| match &own.claim {
            Claim::Throws { guard, .. } => Some(guard.clone()),
            _ => None,
        });
        let given = self.checker.parameters().filter(|own| own.ty.is_reference());
        let guard = Condition::and(given.map(|own| Condition::null(own).negated()).chain(read));
        let (action, condition) =
            (Some(Action::Fails(self.own_call()?.uncast())), self.left_alone(&self.changed_receiver()?)?);
        Some(Said::of_property(
            guard,
            Property { rule: Rule::UnwantedChange, applies: Condition::TRUE, action, condition },
        ))
    }

    /// Of a `@return` that says the same of false.
    pub(super) fn spared_by_result(&self) -> Option<Said> {
        let mut said = (self.scope.member.returns == Type::BOOLEAN && self.says_unharmed())
            .then(|| self.declined())??;
        said.lose(Reason::NoParse);
        Some(said)
    }

    /// If the result is false, the receiver is as it was.
    pub(super) fn declined(&self) -> Option<Said> {
        let this = self.changed_receiver().filter(|_| self.tells_success())?;
        let condition = Condition::or([holds(self.checker.result().ok()?), self.left_alone(&this)?]);
        Some(Said::ensuring(self.is_unshared(&this), condition))
    }

    fn says_unharmed(&self) -> bool {
        self.lexicon.has_any(List::EffectUnharmed, self.tokens)
            && self.acts()
            && self.scope.language.parse_or_recall(Start::Refusing, self.tokens).iter().any(|own| {
                match own.term.form() {
                    Form::Spared(_) => {
                        self.scope.member.returns != Type::BOOLEAN || self.is_guard_of_exception()
                    }
                    _ => !self.is_guard_of_exception(),
                }
            })
    }

    /// "The balance is unchanged" leaves a count of attempts free to move.
    fn left_alone(&self, this: &Value) -> Option<Condition> {
        let whole = self.as_it_was(this)?;
        let clause = self.tokens.rsplit(|own| own.is(",") || own.is(";")).next().unwrap_or_default();
        let is_named = |value: &Value| match &value.kind {
            ValueKind::Call { name, .. } | ValueKind::Field { name, .. } => {
                split_identifier(name).last().is_some_and(|last| clause.iter().any(|own| own.word == *last))
            }
            _ => false,
        };
        let named: Vec<_> = whole.conjuncts().iter().filter(|own| own.mentions(is_named)).cloned().collect();
        let is_of_part = !named.is_empty() && clause.len() < self.tokens.len();
        Some(if is_of_part { Condition::and(named) } else { whole })
    }

    /// Its getters are the same, and so is what it tells of the call's first argument.
    pub(super) fn as_it_was(&self, this: &Value) -> Option<Condition> {
        let shown = self.observations(this);
        let is_value = |own: &Member| match &own.returns {
            Type::Class { arguments, .. } if own.returns.is_class("java/util/Optional") => {
                arguments.iter().all(|it| self.is_plain(it))
            }
            ty => self.is_plain(ty) && !matches!(ty, Type::Array(_)),
        };
        let keyed = self.checker.parameters().take(1).filter(|key| key.ty.is_reference()).flat_map(|key| {
            let key = [key];
            let looks_up =
                |own: &Member| is_value(own) && self.lexicon.starts(List::MethodLookingUp, &own.name);
            self.told_answers(this, &key, is_value)
                .into_iter()
                .chain(self.questions(this, &key, looks_up))
                .take(1)
        });
        let counts = self.told_answers(this, &[], |own| own.returns == Type::INT);
        let mut more: Vec<_> =
            keyed.chain(counts).chain(self.bulk(this)).filter(|own| !shown.contains(own)).collect();
        more.dedup();
        let kept = more.into_iter().map(|now| self.alike(now.clone(), now.old()));
        Some(Condition::and(self.unchanged(this).into_iter().chain(kept)))
            .filter(|own| *own != Condition::TRUE)
    }
}
