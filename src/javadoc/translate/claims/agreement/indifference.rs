//! A sentence that says what in a text makes no difference: "surrounding whitespace is ignored".

use super::super::said::Said;
use crate::javadoc::java::Type;
use crate::javadoc::oracle::{Condition, Property, Rule, Value, ValueKind};
use crate::javadoc::translate::effects::is_pure;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::Focus;
use crate::javadoc::translate::language::Java;
use crate::javadoc::translate::sole;

impl Reading<'_> {
    pub(super) fn spaced(&self, change: Java) -> Option<Said> {
        let text = self.sole_text()?;
        let changed =
            self.with_bindings(change.template()?, Focus::default(), &[&text], |own, java| own.value(java));
        // A blank text may be taken for none, or refused.
        self.is_unmoved_by(changed.ok()?, self.tested("!a.isBlank()", &[&text])?, true)
    }

    /// Only ASCII is tried, since other letters do not all come back from the other case.
    pub(super) fn recased(&self) -> Option<Said> {
        let (text, mut said) = (self.sole_text()?, Said::default());
        for java in ["a.toUpperCase(java.util.Locale.ROOT)", "a.toLowerCase(java.util.Locale.ROOT)"] {
            let guard = self.tested(r#"a.matches("\\p{ASCII}*")"#, &[&text])?;
            // An object may keep the case in which it was written.
            said.absorb(self.is_unmoved_by(self.built(java, &[&text])?, guard, false)?);
        }
        Some(said)
    }

    /// What the member takes, if that is one text and it only reads it.
    fn sole_text(&self) -> Option<Value> {
        let member = self.scope.member;
        let only_reads = member.modifiers.is_static || is_pure(member, self.scope.symbols, self.lexicon);
        sole(self.checker.parameters()).filter(|own| only_reads && own.ty.is_class("java/lang/String"))
    }

    /// The member gives the same for this other text. Of most objects, it is only known that there is one.
    fn is_unmoved_by(&self, text: Value, guard: Condition, compares_objects: bool) -> Option<Said> {
        let (result, Value { kind: ValueKind::Call { target, name, .. }, ty }) =
            (self.checker.result().ok()?, self.own_call()?.uncast())
        else {
            return None;
        };
        let again = Value { kind: ValueKind::Call { target, name, arguments: vec![text] }, ty };
        let both = |java| Some(self.alike(self.built(java, &[&again])?, self.built(java, &[&result])?));
        let condition = match &result.ty {
            ty if self.is_text(ty) || matches!(ty, Type::Array(_)) || self.is_container(ty) => return None,
            ty if ty.is_class("java/util/Optional") => both("a.isPresent()")?,
            ty if ty.unboxed().is_some()
                || self.checker.is_a(ty, "java/lang/Enum")
                || compares_objects && self.is_plain(ty) =>
            {
                self.alike(again, result.clone())
            }
            _ => Condition::null(again).negated(),
        };
        let applies =
            if result.ty.is_reference() { Condition::null(result).negated() } else { Condition::TRUE };
        Some(Said::of_property(
            guard,
            Property { rule: Rule::BrokenEquivalence, applies, action: None, condition },
        ))
    }
}
