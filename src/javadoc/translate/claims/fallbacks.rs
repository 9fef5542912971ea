//! "The value, or the default if there is none", beside an overload that takes no default.

use super::said::Said;
use crate::javadoc::java::Type;
use crate::javadoc::oracle::{Claim, Condition, Firmness, Test, Value, ValueKind};
use crate::javadoc::translate::ground::reading::Reading;

impl Reading<'_> {
    /// Where the default is given for the overload's null, the overload's value is given otherwise. Both are only usual,
    /// since a null may have been stored.
    pub(super) fn add_fallback(&self, said: &mut Said, is_whole: bool) {
        let is_overload = |value: &Value| matches!(&value.kind, ValueKind::Call { name, .. } if *name == self.scope.member.name);
        let mut found = None;
        for oracle in &mut said.oracles {
            if let Claim::Ensures { guard, .. } = &oracle.claim
                && let Some(Condition::Test { test: Test::Null(plain), expected: true }) =
                    guard.conjuncts().last()
                && is_overload(plain)
            {
                oracle.firmness = oracle.firmness.max(Firmness::Usual);
                found = Some(plain.clone());
            }
        }
        let is_comparable = |own: &Value| self.is_plain(&own.ty) || own.ty.erasure() == Type::object();
        let Some((plain, result)) =
            found.filter(|own| is_whole && is_comparable(own)).zip(self.checker.result().ok())
        else {
            return;
        };
        let is_there = Condition::null(plain.clone()).negated();
        said.absorb(Said::ensuring(is_there, self.alike(result, plain)).at_most(Firmness::Usual));
    }
}
