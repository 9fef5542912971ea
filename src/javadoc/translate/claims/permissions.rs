//! Translates the sentences of a description that make room for a null, and holds a constructor to that.

use super::said::Said;
use crate::javadoc::java::{Member, Topic, Visibility};
use crate::javadoc::oracle::{Action, Claim, Condition, Property, Rule, Statement, Target, Test, Value};
use crate::javadoc::translate::ground::reading::{Reading, Scope};
use crate::javadoc::translate::ground::referent::{Focus, Referent};
use crate::javadoc::translate::language::{Form, List, Start, Term};

/// More calls would make the oracle unreadable.
const USES: usize = 8;

impl Reading<'_> {
    /// "If the zone is null, the default is used" permits a null zone, whatever else it says.
    pub fn permitted_null(&self) -> Option<Condition> {
        if !self.lexicon.has_any(List::WordNull, self.tokens) || self.scope.may_refuse_null() {
            return None;
        }
        let parses = self.scope.language.parse(Start::NullPermitted, self.tokens);
        parses.iter().find_map(|parse| self.null_parameter(&parse.term))
    }

    fn null_parameter(&self, term: &Term) -> Option<Condition> {
        let Form::PermitOf(subject, _) = term.form() else { return None };
        let referent = self.referent(subject, Focus { is_subject: true, ..Focus::default() });
        let (Referent::One(value) | Referent::Likely(value)) = &referent else { return None };
        let null = Condition::null(value.clone());
        let is_free = self.scope.demands[value.as_parameter()?] == Condition::TRUE;
        // "The value of the attribute" is a part of an attribute that has one.
        let is_part = self.lexicon.has_any(List::NounValue, self.tokens)
            && self.any_call(value, "getValue", &[]).is_some();
        (value.ty.is_reference() && is_free && !is_part).then_some(null)
    }
}

impl Scope<'_> {
    fn may_refuse_null(&self) -> bool {
        self.sections.iter().any(|(section, sentences)| match &section.topic {
            Topic::Throws(exception) => {
                exception.is_class("java/lang/NullPointerException")
                    || sentences.iter().any(|own| own.has_word_of(List::WordNull, &self.language.lexicon))
            }
            _ => false,
        })
    }
}

/// A constructor that permits a null has not accepted it if its object then trips over the field of that name.
pub fn add_uses(scope: &Scope, statements: &mut [Statement]) {
    let Some((section, _)) = scope.sections.first().filter(|_| scope.member.is_constructor()) else { return };
    let checker = scope.checker(section);
    let Ok(object) = checker.result() else { return };
    let class = &scope.member.class;
    let is_use = |method: &Member| {
        method.class.name == class.name
            && method.parameters.is_empty()
            && method.throws.is_empty()
            && !method.modifiers.is_static
            && ((scope.may_call)(method) || scope.language.lexicon.has(List::NounFurtherTest, &method.name))
            && method.comment.as_ref().is_none_or(|own| !own.text.contains("NullPointerException"))
    };
    let mut used = Vec::new();
    for statement in statements {
        let guards = statement.oracles.iter().filter_map(|oracle| match &oracle.claim {
            Claim::Accepts { guard } => Some(guard.disjuncts()),
            _ => None,
        });
        let mut said = Said::default();
        for guard in guards.flatten() {
            let Condition::Test { test: Test::Null(value), expected: true } = guard else { continue };
            let Some(field) = field_of(value, scope).filter(|field| !used.contains(field)) else { continue };
            let methods = checker.methods_where(&Target::of(object.clone()), is_use);
            let is_getter = |name: &str| name.trim_start_matches("get").eq_ignore_ascii_case(&field);
            let names = methods.iter().map(|method| method.name.clone()).filter(|name| !is_getter(name));
            let methods: Vec<_> = names.take(USES).collect();
            if !methods.is_empty() {
                used.push(field.clone());
                let action = Some(Action::Use { object: object.clone(), methods, field });
                let (applies, condition) = (Condition::TRUE, Condition::TRUE);
                let property = Box::new(Property { rule: Rule::RejectedInput, applies, action, condition });
                said.claim(Claim::Property { guard: guard.clone(), property }, false);
            }
        }
        statement.oracles.extend(said.oracles);
    }
}

/// The field that a parameter is kept in, if it has the same name and nothing else can have put a null there.
fn field_of(parameter: &Value, scope: &Scope) -> Option<crate::javadoc::java::Name> {
    let name = &scope.member.parameters[parameter.as_parameter()?].name;
    let field = scope.member.class.fields.iter().find(|field| field.name == *name)?;
    (!field.modifiers.is_static && field.modifiers.visibility < Visibility::Public).then(|| name.clone())
}
