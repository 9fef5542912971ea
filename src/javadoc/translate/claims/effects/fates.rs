//! What becomes of a part that the sentence names: it is given, kept, wiped or toggled.

use super::super::said::Said;
use crate::english::split_identifier;
use crate::javadoc::java::Type;
use crate::javadoc::oracle::{Comparison, Condition, Firmness, Value};
use crate::javadoc::translate::ground::holdings::holds;
use crate::javadoc::translate::ground::profile::{Nouns, Word};
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::Focus;
use crate::javadoc::translate::language::{List, Term, Words};
use crate::javadoc::translate::sole;

impl Reading<'_> {
    /// "The bidder becomes the leader."
    pub(super) fn installed(&self, thing: &Term, role: Words) -> Option<Said> {
        let part = self.thing(thing, Focus::default()).filter(|own| own.as_parameter().is_some())?;
        let this = self.changed_receiver()?;
        self.changed_to(&this, &this, &self.name_in(role), &[], part)
    }

    /// "The due date stays."
    pub(super) fn retained(&self, noun: Words) -> Option<Said> {
        let (this, words) = (self.changed_receiver().filter(|_| self.acts())?, self.tokens_of(noun));
        let part =
            self.own_part(&this, words).filter(|_| self.fits(&Nouns::of(words, self.lexicon)).is_empty())?;
        // "The best score is kept" is a choice, and a history that is kept may still grow.
        let is_choice = self.lexicon.has_any(List::WordForemost, words)
            || self.checker.parameters().any(|own| own.ty == part.ty);
        let same = match self.size_of(&part).filter(|_| self.is_container(&part.ty)) {
            Some(size) => Condition::compare(size.clone(), Comparison::GreaterOrEqual, size.old()),
            None if self.is_plain(&part.ty) && !matches!(part.ty, Type::Array(_)) => {
                self.alike(part.clone(), part.old())
            }
            None => return None,
        };
        (!is_choice).then(|| Said::ensuring(self.is_unshared(&this), same))
    }

    /// "Its mark is forgotten."
    pub(super) fn wiped(&self, noun: Words) -> Option<Said> {
        let this = self.changed_receiver().filter(|_| self.scope.member.parameters.is_empty())?;
        let part = self.own_part(&this, self.tokens_of(noun))?;
        // A level that is cleared may start again at 1.
        let is_sure = part.ty.number().is_none() || self.lexicon.has_any(List::WordNought, self.tokens);
        let is_nothing = match &part.ty {
            // It may stand at -1 for "none".
            &Type::INT | &Type::LONG => Condition::compare(part, Comparison::LessOrEqual, Value::int(0)),
            ty if ty.class_name().is_some_and(|own| own.path().starts_with("java/util/Optional")) => {
                holds(self.any_call(&part, "isPresent", &[])?).negated()
            }
            ty if self.is_container(ty) || ty.is_class("java/lang/String") => {
                Condition::or([Condition::null(part.clone()), holds(self.any_call(&part, "isEmpty", &[])?)])
            }
            ty if ty.is_of_time() && !ty.is_class("java/time/Duration") => Condition::null(part),
            _ => return None,
        };
        Some(self.reached(is_nothing, Firmness::Usual).at_most(if is_sure {
            Firmness::Usual
        } else {
            Firmness::Suggested
        }))
    }

    /// "Toggles the boost."
    pub(super) fn toggled(&self, noun: Words) -> Option<Said> {
        let this = self.changed_receiver().filter(|_| self.scope.member.parameters.is_empty())?;
        let state = self.state(&this, self.tokens_of(noun)).ok()?;
        let mut said = Said::ensuring(state.clone(), state.negated());
        said.ensure(state.negated(), state, false);
        Some(said.at_most(Firmness::Usual))
    }

    /// "Assigns the given room."
    pub(super) fn assigned(&self, noun: Words) -> Option<Said> {
        let (this, name) = (self.changed_receiver()?, self.name_in(noun));
        sole(self.checker.parameters().filter_map(|part| self.changed_to(&this, &this, &name, &[], part)))
    }

    /// "Releases its room."
    pub(super) fn released(&self, noun: Words) -> Option<Said> {
        let (this, name) = (
            self.changed_receiver().filter(|_| self.scope.member.parameters.is_empty())?,
            self.name_in(noun),
        );
        let getter =
            sole(self.getters(&this, &name, &[])).filter(|own| own.ty.is_class("java/util/Optional"))?;
        let is_present = holds(self.any_call(&getter, "isPresent", &[])?);
        Some(self.reached(is_present.negated(), Firmness::Usual))
    }

    fn name_in(&self, words: Words) -> Vec<Word> {
        self.tokens_of(words).iter().flat_map(|word| split_identifier(&word.text)).collect()
    }
}
