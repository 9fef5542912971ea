//! A member that must behave as another with nearly the same parameters does.

use super::super::said::Said;
use crate::english::{Token, split_identifier};
use crate::javadoc::java::{ClassName, Literal, Member, Topic, Type};
use crate::javadoc::oracle::{Checker, Condition, Property, Rule, Target, Value, ValueKind};
use crate::javadoc::translate::effects::is_unchecked;
use crate::javadoc::translate::ground::profile::{Nouns, alike};
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::Focus;
use crate::javadoc::translate::language::Term;

/// A shorter text, such as "Constructor.", is the same on members that have nothing in common.
const FEWEST_WORDS: usize = 3;

impl Reading<'_> {
    /// The one member of this name that takes the same arguments and this one more, which the words must name.
    /// With no words, the text has named the member itself.
    pub fn defaulted(&self, name: &str, words: Option<&[Token]>, value: &Term) -> Option<Said> {
        let member = self.scope.member;
        let namesakes = member.class.methods.iter().filter(|own| &*own.name == name);
        let takes_character =
            namesakes.flat_map(|own| &own.parameters).any(|own| own.ty.erased_name() == "char");
        let extra =
            self.referent(value, Focus::default()).value().filter(|own| own.slot().is_none())?.clone();
        // In "with offset '0'", the quotes make no character.
        let extra = match extra.kind {
            ValueKind::Literal(Literal::Char(digit @ 48..=57)) if !takes_character => {
                Value::int(i32::from(digit) - 48)
            }
            _ => extra,
        };
        // "The default charset" of an object that has one is its own.
        let is_kept = |other: &Member| other.parameters.is_empty() && other.returns == extra.ty;
        let has_own =
            self.checker.this().is_ok() && self.scope.symbols.methods(&member.class.name).iter().any(is_kept);
        (!has_own || !matches!(extra.kind, ValueKind::Call { .. })).then_some(())?;
        let nouns = Nouns::of(words.unwrap_or_default(), self.lexicon).words;
        let with_extra = |other: Member| {
            let at = (0..other.parameters.len()).rfind(|at| {
                let rest = other.parameters[..*at].iter().chain(&other.parameters[at + 1..]);
                rest.map(|own| (own.ty.erasure(), &own.name))
                    .eq(member.parameters.iter().map(|own| (own.ty.erasure(), &own.name)))
                    || *at == member.parameters.len()
                        && other.parameters[..*at]
                            .iter()
                            .map(|own| own.ty.erasure())
                            .eq(member.parameters.iter().map(|own| own.ty.erasure()))
            })?;
            let called = split_identifier(&other.parameters[at].name);
            // A number or a string fits too many parameters to be placed by its type.
            let is_meant = match nouns.last() {
                Some(noun) if called.iter().any(|own| alike(own, noun, self.lexicon)) => true,
                _ => {
                    words.is_none()
                        || extra.ty.class_name().is_some_and(|own| own.package_path() != "java/lang")
                }
            };
            let mut arguments: Vec<_> = self.checker.parameters().collect();
            arguments.insert(at, extra.clone());
            is_meant.then(|| self.agreeing(&other, arguments))?
        };
        let others = member
            .class
            .members()
            .filter(|own| &*own.name == name && own.parameters.len() == member.parameters.len() + 1);
        let mut found: Vec<_> = others.filter_map(with_extra).collect();
        found.pop().filter(|_| found.is_empty())
    }

    /// Overloads whose texts are the same, and whose arguments differ only in how they are held.
    pub(super) fn twins(&self) -> Said {
        let member = self.scope.member;
        let is_overload = |other: &Member| {
            other.name == member.name && other.parameters.len() == member.parameters.len() && other != member
        };
        let twin = |other: Member| {
            let pairs = self.checker.parameters().zip(&other.parameters);
            let arguments =
                pairs.map(|(own, wanted)| self.converted(own, &wanted.ty)).collect::<Option<Vec<_>>>()?;
            // A slice may be given by `offset` and `length` in one, and by `start` and `end` in the other.
            let mut numbers =
                member.parameters.iter().zip(&other.parameters).filter(|own| own.0.ty.number().is_some());
            let promises = other.comment.as_ref().map(|_| self.promises(&other))?;
            let has_same_text = promises.iter().any(|own| own.split_whitespace().count() >= FEWEST_WORDS)
                && promises == self.promises(member)
                && numbers.all(|(own, its)| own.name == its.name);
            has_same_text.then(|| self.agreeing(&other, arguments))?
        };
        member.class.members().filter(is_overload).find_map(twin).unwrap_or_default()
    }

    fn promises(&self, member: &Member) -> Vec<String> {
        let sections = self.scope.symbols.sections(member);
        sections
            .iter()
            .filter(|own| matches!(own.topic, Topic::Description | Topic::Return))
            .map(|own| own.text())
            .collect()
    }

    /// The same content as a value of that type.
    fn converted(&self, value: Value, wanted: &Type) -> Option<Value> {
        let text = Type::class("java/lang/String");
        let is_any = |paths: &[&str]| paths.iter().any(|path| wanted.is_class(path));
        let takes_text = is_any(&["java/lang/String", "java/lang/CharSequence"]);
        match &value.ty {
            own if own.erasure() == wanted.erasure() => Some(value),
            own if *own == text && takes_text => Some(value.cast(wanted.clone())),
            own if takes_text && self.checker.is_a(own, "java/lang/CharSequence") => {
                self.any_call(&value, "toString", &[])
            }
            Type::Array(element) if takes_text && element.erased_name() == "char" => {
                Some(Value { kind: ValueKind::New(vec![value]), ty: text })
            }
            Type::Array(element)
                if element.is_reference()
                    && is_any(&["java/lang/Iterable", "java/util/Collection", "java/util/List"]) =>
            {
                let target = Target::Static(ClassName::new("java/util/Arrays"));
                Some(Value {
                    kind: ValueKind::Call { target, name: "asList".into(), arguments: vec![value] },
                    ty: Type::class("java/util/List"),
                })
            }
            _ => None,
        }
    }

    /// That the member behaves as this call of another of its class does.
    fn agreeing(&self, other: &Member, arguments: Vec<Value>) -> Option<Said> {
        let (member, symbols) = (self.scope.member, self.scope.symbols);
        let may_throw = |ty: &Type| {
            is_unchecked(ty, symbols) || member.throws.iter().any(|own| symbols.is_assignable(ty, own))
        };
        (other.returns.erasure() == member.returns.erasure() && other.throws.iter().all(may_throw))
            .then_some(())?;
        let mut needs = Vec::new();
        let converted = arguments.iter().filter(|own| own.slot().is_none());
        converted.for_each(|own| {
            own.walk(&mut |part| needs.extend(part.slot().map(|_| Condition::null(part.clone()).negated())))
        });
        if member.is_constructor() {
            return self.made_alike(Condition::and(needs), &arguments);
        }
        let target =
            self.checker.this().map_or_else(|_| Target::Static(member.class.name.clone()), Target::of);
        let checker = Checker { may_call: &|chosen| chosen == other, ..self.checker };
        let expression = checker.call(&target, &other.name, &arguments).ok()?;
        Some(self.behaves_as(Condition::and(needs), expression))
    }

    /// That the new object looks like the one that another constructor makes of these arguments.
    pub fn made_alike(&self, guard: Condition, arguments: &[Value]) -> Option<Said> {
        let other = self.checker.construct(arguments).ok()?;
        let seen = |value: &Value| self.observations(value).into_iter().map(Value::uncloned);
        let same =
            |one: &Value| Condition::and(seen(one).zip(seen(&other)).map(|(own, its)| self.alike(own, its)));
        // Two objects that are made alike may still differ, by a serial number or the time.
        let (applies, condition) = (same(&other), same(&self.checker.result().ok()?));
        let property = Property { rule: Rule::BrokenEquivalence, applies, action: None, condition };
        (property.condition != Condition::TRUE).then(|| Said::of_property(guard, property))
    }
}
