//! Translates what prose says of other calls: that one is equivalent, or must come first.

use super::said::Said;
use crate::english::Token;
use crate::javadoc::java::{Formula, Member, Reference, SpanKind, Type};
use crate::javadoc::oracle::{
    Checked, Checker, Claim, Condition, Reason, Relation, Target, Value, ValueKind,
};
use crate::javadoc::translate::effects::{is_pure, is_unchecked, seems_to_change};
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::language::{Form, Term};

impl Reading<'_> {
    /// `form` is how the text writes a call of the member itself, which names its parts anew.
    pub fn equivalent(&self, expression: &Term, form: &Term) -> Said {
        let member = self.scope.member;
        let special = match member.is_constructor() {
            true => self.equivalent_object(expression),
            false => self.equivalent_condition(expression).filter(|_| form.is_none()),
        };
        if let Some(said) = special {
            return said;
        }
        let claim = self.equivalent_expression(expression, form).and_then(|expression| {
            let returns = self.checker.result().map_or(Type::Void, |result| result.ty);
            let is_comparable = returns == Type::Void
                || self.scope.symbols.is_assignable(&expression.ty, &returns)
                    && expression.ty.is_reference() == returns.is_reference();
            let mut used = Vec::new();
            expression.walk(&mut |value| used.extend(value.as_parameter()));
            // An expression that leaves out an argument is about some of the calls at most.
            let uses_all = (0..member.parameters.len()).all(|index| used.contains(&index));
            let is_call = matches!(expression.kind, ValueKind::Call { .. } | ValueKind::Cast(_));
            if is_comparable && uses_all && is_call && !member.is_constructor() {
                Ok(expression)
            } else {
                Err(Reason::IllTyped)
            }
        });
        claim.map_or_else(Said::lost, |expression| {
            // Where the expression itself would dereference null, the text does not mean it.
            let guard = Condition::and(
                expression.receivers().into_iter().map(|value| Condition::null(value.clone()).negated()),
            );
            self.behaves_as(guard, expression)
        })
    }

    pub fn behaves_as(&self, guard: Condition, expression: Value) -> Said {
        let this = self.checker.this().ok().filter(|own| !self.is_plain(&own.ty));
        let acts = !is_pure(self.scope.member, self.scope.symbols, self.lexicon);
        let observers = this.filter(|_| acts).map(|own| self.observations(&own)).unwrap_or_default();
        Said { oracles: vec![Claim::Equivalent { guard, expression, observers }.into()], ..Said::default() }
    }

    /// "Same as `pad(text, width)` with a width of 8."
    pub fn equivalent_with(&self, callee: &Term, extra: &Term) -> Said {
        let name = self.tokens.get(callee.extent().start).and_then(|token| token.text.split('(').next());
        let own = name.and_then(|name| self.defaulted(name.trim_start_matches('#'), None, extra));
        own.unwrap_or_else(|| Said::lost(Reason::Ungrounded))
    }

    /// Of a constructor: `new Range(0, end)`, or `this(0, end)`.
    fn equivalent_object(&self, expression: &Term) -> Option<Said> {
        let text = self.tokens.get(expression.extent().start)?.text.trim().trim_end_matches([';', '.']);
        let (name, arguments) = text.trim_start_matches("new ").split_once('(')?;
        let name = name.trim_end_matches("<>");
        (name == "this" || name == self.scope.member.class.name.simple()).then_some(())?;
        let Formula::Call { arguments, .. } = Formula::parse(&format!("f({arguments}"))? else { return None };
        let arguments =
            arguments.iter().map(|own| self.checker.value(own).ok()).collect::<Option<Vec<_>>>()?;
        self.made_alike(Condition::TRUE, &arguments)
    }

    /// Of a test: `isLow() || isHigh()`.
    fn equivalent_condition(&self, expression: &Term) -> Option<Said> {
        let member = self.scope.member;
        let formula = statement(self.tokens.get(expression.extent().start)?)?;
        let is_compound = matches!(formula, Formula::Not(_) | Formula::Binary(..) | Formula::InstanceOf(..));
        (is_compound && member.returns == Type::BOOLEAN).then_some(())?;
        let may_call = |other: &Member| {
            other != member
                && other.returns == Type::BOOLEAN
                && !seems_to_change(other, self.lexicon)
                && other.throws.is_empty()
                || (self.checker.may_call)(other)
        };
        let condition = Checker { may_call: &may_call, ..self.checker }.condition(&formula).ok()?;
        let uses_all = condition.parameters().len() == member.parameters.len();
        (uses_all && !seems_to_change(member, self.lexicon)).then(|| self.result_tells(condition))
    }

    pub(super) fn equivalent_expression(&self, expression: &Term, form: &Term) -> Checked<Value> {
        let (member, symbols) = (self.scope.member, self.scope.symbols);
        let may_throw = |ty: &Type| {
            is_unchecked(ty, symbols)
                || member.throws.iter().any(|declared| symbols.is_assignable(ty, declared))
        };
        let may_call = |method: &Member| method != member && method.throws.iter().all(may_throw);
        let token = self.tokens.get(expression.extent().start).ok_or(Reason::NoParse)?;
        let parameters: Vec<_> = self.checker.parameters().collect();
        let this = self.checker.this();
        let mut bindings: Vec<(String, &Value)> = Vec::new();
        if !form.is_none() {
            let Some(Formula::Call { target, name, arguments }) =
                self.tokens.get(form.extent().start).and_then(statement)
            else {
                return Err(Reason::NoParse);
            };
            if name != *member.name || arguments.len() != parameters.len() {
                return Err(Reason::Ungrounded);
            }
            bindings.extend(
                arguments
                    .iter()
                    .zip(&parameters)
                    .filter_map(|(argument, value)| Some((argument.dotted()?, value))),
            );
            bindings.extend(target.and_then(|target| target.dotted()).zip(this.as_ref().ok()));
        }
        let bindings: Vec<_> = bindings.iter().map(|(name, value)| (name.as_str(), *value)).collect();
        let checker = Checker { may_call: &may_call, bindings: &bindings, ..self.checker };
        match self.link(token).filter(|reference| !reference.has_label) {
            // A link to a method stands for its call with the same arguments.
            Some(Reference { class: Some(class), member: Some(name), parameters: types, .. })
                if types.as_ref().is_none_or(|types| types.len() == parameters.len()) =>
            {
                let own = this.clone().ok().filter(|_| symbols.is_subclass(&member.class.name, class));
                checker.call(
                    &own.map_or_else(|| Target::Static(class.clone()), Target::of),
                    name,
                    &parameters,
                )
            }
            Some(_) => Err(Reason::Ungrounded),
            None => checker.value(&statement(token).ok_or(Reason::NoParse)?),
        }
    }

    pub fn order(&self, relation: &Term, call: &Term) -> Said {
        let relation = match relation.form() {
            Form::After => Relation::After,
            Form::NotAfter => Relation::NotAfter,
            Form::NotBefore => Relation::NotBefore,
            _ => return Said::lost(Reason::NoParse),
        };
        let found =
            self.tokens.get(call.extent().start).zip(self.checker.this().ok()).and_then(|(token, this)| {
                let name = token.text.split('(').next()?.rsplit(['.', '#']).next()?;
                let count = self.link(token).and_then(|reference| Some(reference.parameters.as_ref()?.len()));
                let is_meant = |method: &Member| {
                    &*method.name == name && count.is_none_or(|count| count == method.parameters.len())
                };
                match self.checker.methods_where(&Target::of(this.clone()), is_meant).as_slice() {
                    [other] if other != self.scope.member && !other.modifiers.is_static => {
                        Some(Claim::Order { subject: this, other: other.clone(), relation })
                    }
                    _ => None,
                }
            });
        let mut said = Said { lost: found.is_none().then_some(Reason::Ungrounded), ..Said::default() };
        found.into_iter().for_each(|claim| said.claim(claim, false));
        said
    }

    fn link(&self, token: &Token) -> Option<&Reference> {
        let span = self.section.spans.get(token.origin).filter(|span| span.text.trim() == token.text)?;
        if let SpanKind::Link(reference) = &span.kind { Some(reference) } else { None }
    }
}

/// The expression of `return e;`, `e;` or `e`.
fn statement(token: &Token) -> Option<Formula> {
    let text = token.text.trim().trim_end_matches([';', '.']);
    Formula::parse(text.strip_prefix("return ").unwrap_or(text))
}
