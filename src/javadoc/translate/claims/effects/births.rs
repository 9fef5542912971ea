//! The parts of a new object: those that it was made with, and those that a changed copy takes over.

use super::super::said::Said;
use crate::english::split_identifier;
use crate::javadoc::java::{Primitive, Type};
use crate::javadoc::oracle::{Comparison, Condition, Firmness, Value, ValueKind};
use crate::javadoc::translate::ground::holdings::holds;
use crate::javadoc::translate::ground::profile::Word;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::language::List;

impl Reading<'_> {
    /// The guard rules out the calls on which it would hold though the argument was lost, or taken for another.
    pub(super) fn made_with(&self, made: &Value, part: Value) -> Option<Said> {
        let parameters = &self.scope.member.parameters;
        let name = split_identifier(&parameters[part.as_parameter()?].name);
        // "The next number to give out" is not what `getNumber()` tells.
        let profile = self.scope.profile_of(&part)?;
        let is_other =
            |word: &String| profile.is_about(word, self.lexicon) && name.iter().all(|own| own != word);
        (!self.lexicon.words(List::NounNeighbour).iter().any(is_other)).then_some(())?;
        // The size that a container, or anything else that changes, is made with is most often its room.
        let is_room = (self.is_container(&made.ty) || !self.is_fixed(&made.ty))
            && name.iter().all(|word| self.lexicon.has(List::MethodMeasuring, word));
        // An exception may put words of its own around its message.
        let is_message = part.ty.is_class("java/lang/String")
            && self.checker.is_a(&made.ty, "java/lang/Throwable")
            && self.getter(made, &name, &[], &part.ty).is_some_and(
                |own| matches!(&own.kind, ValueKind::Call { name, .. } if &**name == "getMessage"),
            );
        (!is_room && !is_message).then_some(())?;
        let without =
            |list| name.iter().filter(|word| !self.lexicon.has(list, word)).cloned().collect::<Vec<_>>();
        let mut names =
            vec![(name.clone(), Firmness::Usual), (without(List::NounEndMark), Firmness::Suggested)];
        if name.iter().all(|word| !self.lexicon.has(List::NounHint, word)) {
            names.insert(1, (without(List::NounQualifier), Firmness::Usual));
        }
        // `ofDays(n).getDays()`, and `of(n).getValue()`.
        let own = split_identifier(&self.scope.member.name);
        if let ([_], Some((verb, rest))) = (parameters.as_slice(), own.split_first())
            && self.lexicon.has(List::MethodMaking, verb)
        {
            let is_bare = rest.iter().all(|word| self.lexicon.has(List::MethodFiller, word));
            let value = self.lexicon.words(List::NounValue).iter().map(Word::from).collect();
            names.push((if is_bare { value } else { rest.to_vec() }, Firmness::Suggested));
        }
        let mut names = names.into_iter().filter(|(name, _)| !name.is_empty());
        let (getter, firmness) =
            names.find_map(|(name, firmness)| Some((self.getter(made, &name, &[], &part.ty)?, firmness)))?;
        let is_something = match &part.ty {
            Type::Primitive(Primitive::Boolean) => Condition::TRUE,
            Type::Primitive(_) => Condition::compare(part.clone(), Comparison::NotEqual, Value::int(0)),
            _ => Condition::null(part.clone()).negated(),
        };
        let peers = self
            .checker
            .parameters()
            .filter(|own| *own != part && own.ty == part.ty && own.ty != Type::BOOLEAN);
        let guard = Condition::and(
            [is_something].into_iter().chain(peers.map(|own| self.alike(part.clone(), own).negated())),
        );
        Some(Said::ensuring(guard, self.same_amount(getter, part)).at_most(firmness))
    }

    /// Of a summary: "a copy with another title" has that title, and the rest of its fields are the receiver's.
    pub(super) fn changed_copy(&self) -> Option<Said> {
        let member = self.scope.member;
        let [only] = member.parameters.as_slice() else { return None };
        (self.gives_own_class()
            && member.class.modifiers.is_final
            && self.lexicon.has_phrase(List::SummaryCopying, self.tokens))
        .then_some(())?;
        let (this, result, part) = (
            self.checker.this().ok().filter(|own| self.is_fixed(&own.ty))?,
            self.checker.result().ok()?,
            self.checker.parameter(0),
        );
        let mut names = self.replaced_names(&part);
        names.push(split_identifier(&only.name));
        let mut fields: Vec<_> =
            self.contents(&this.ty).into_iter().map(|(name, ty)| (split_identifier(&name), ty)).collect();
        let (changed, _) =
            fields.remove(fields.iter().position(|(name, ty)| names.contains(name) && *ty == only.ty)?);
        // "With the days added" names a part, and gives it another value than the argument.
        let verb = split_identifier(&member.name).into_iter().next()?;
        let is_shift =
            [List::MethodAdding, List::MethodSubtracting].iter().any(|list| self.lexicon.has(*list, &verb));
        (!is_shift && !self.told().any(|own| self.lexicon.has(List::EffectNotAsGiven, &own.word)))
            .then_some(())?;
        let differs = self.same_amount(self.getter(&this, &changed, &[], &part.ty)?, part.clone()).negated();
        let mut said = self.changed_to(&this, &result, &changed, &[], part)?;
        for (name, ty) in fields.iter().filter(|(name, _)| !self.told().any(|own| name.contains(&own.word))) {
            let of = |owner| self.getter(owner, name, &[], ty);
            let Some((before, after)) = of(&this).zip(of(&result)) else { continue };
            // A part that is lost would still be the same where it was nothing.
            let is_something = match ty {
                &Type::BOOLEAN => holds(before.clone()),
                Type::Primitive(_) => Condition::compare(before.clone(), Comparison::NotEqual, Value::int(0)),
                _ => Condition::null(before.clone()).negated(),
            };
            said.ensure(Condition::and([differs.clone(), is_something]), self.alike(after, before), false);
        }
        Some(said.at_most(Firmness::Usual))
    }
}
