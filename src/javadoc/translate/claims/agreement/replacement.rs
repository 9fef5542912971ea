//! A class that is "a drop-in replacement for" another: their static methods of one signature agree.

use std::sync::LazyLock;

use super::super::said::Said;
use crate::english::{Code, TokenKind};
use crate::javadoc::java::{Class, ClassName, Member, Place, Primitive, Symbols};
use crate::javadoc::oracle::{Checker, Condition, Property, Rule, Target};
use crate::javadoc::translate::effects::is_pure;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::Focus;
use crate::javadoc::translate::language::{Language, List, Start, Template, text};

/// Two ways to compute a real number differ in its last digits, and near zero by more.
static IS_NEAR: LazyLock<Template> = LazyLock::new(|| {
    Template::compile("java.lang.Double.compare(a, b) == 0 || java.lang.Math.abs(a - b) <= 1e-6 * java.lang.Math.max(java.lang.Math.abs(b), 1e-6)")
        .expect("it is Java")
});

pub struct Replacement {
    original: ClassName,
    sentence: (String, Place),
}

impl Replacement {
    pub fn of(class: &Class, symbols: &Symbols, language: &Language) -> Option<Self> {
        let lexicon = &language.lexicon;
        class.comment.as_ref().filter(|own| lexicon.is_mentioned(List::ReplacementCue, &own.text))?;
        let spans = symbols.class_description(class);
        text::sentences(&spans, lexicon, &|_| false).iter().find_map(|sentence| {
            let parses = language.parse(Start::Replacement, &sentence.tokens);
            let name = sentence.tokens[parses.first()?.term.extent()]
                .first()
                .filter(|own| own.kind != TokenKind::Symbol)?;
            let original = symbols.resolve(&name.text, class).filter(|own| *own != class.name)?;
            Some(Self { original, sentence: sentence.source(&spans) })
        })
    }

    pub fn statement(&self, reading: &Reading) -> Option<(String, Place, Said)> {
        let member = reading.scope.member;
        let is_twin = |other: &Member| {
            other.takes(&member.parameters)
                && other.returns == member.returns
                && other.throws.is_empty()
                && is_pure(other, reading.scope.symbols, reading.lexicon)
        };
        let checker = Checker { may_call: &is_twin, ..reading.checker };
        let arguments: Vec<_> = checker.parameters().collect();
        let call = checker.call(&Target::Static(self.original.clone()), &member.name, &arguments);
        let expression = call.ok().filter(|_| member.modifiers.is_static && !arguments.is_empty())?;
        let said = if expression.ty.number() >= Some(Primitive::Float) {
            let operands = [&checker.result().ok()?, &expression];
            let condition = reading
                .with_bindings(&IS_NEAR, Focus::default(), &operands, |own, formula| own.condition(formula))
                .ok()?;
            let property =
                Property { rule: Rule::BrokenEquivalence, applies: Condition::TRUE, action: None, condition };
            Said::of_property(Condition::TRUE, property)
        } else {
            reading.behaves_as(Condition::TRUE, expression)
        };
        Some((self.sentence.0.clone(), self.sentence.1.clone(), said))
    }
}
