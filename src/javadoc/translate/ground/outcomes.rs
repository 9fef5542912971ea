//! Grounds what a result is said to be, and writes it so that it is fair to test.

use super::meaning::Meaning;
use super::profile::{Evidence, Nouns, words_of};
use super::reading::Reading;
use super::referent::{Focus, Referent};
use crate::english::{Token, TokenKind};
use crate::javadoc::java::{ClassName, Literal, Primitive, Type};
use crate::javadoc::oracle::{Checked, Checker, Comparison, Condition, Reason, Target, Value, ValueKind};
use crate::javadoc::translate::effects::is_pure;
use crate::javadoc::translate::language::{Form, List, Role, Term, Words};

impl Reading<'_> {
    /// `is_conditional`: the text gives this as the result in one case, so that "the default
    /// value" names a parameter and does not merely describe.
    pub fn result_is(&self, outcome: &Term, is_conditional: bool) -> Meaning {
        let size = outcome.extent().len();
        let Some(result) = self.checker.result().ok().filter(|_| !self.scope.member.is_constructor()) else {
            return Meaning::unknown(Reason::IllTyped, size);
        };
        let mut only_describes = false;
        outcome.walk(&mut |term| {
            if let Form::Equals(what) = term.form() {
                only_describes |= !is_conditional && !self.surely_names(what, &result);
            }
        });
        let claims = || self.lexicon.claims(&self.tokens[outcome.extent()], Role::Result);
        if only_describes {
            return Meaning::unknown(if claims() { Reason::NoParse } else { Reason::NoClaim }, size);
        }
        let meaning = self.meaning(outcome, Focus { it: Some(&Referent::One(result)), ..Focus::default() });
        if matches!(outcome.form(), Form::Usual(..)) {
            return meaning;
        }
        let is_old = meaning.necessary.mentions(|value| matches!(value.kind, ValueKind::Old(_)));
        let is_state = |value: &Value| match &value.kind {
            ValueKind::Call { target: Target::Instance(owner), .. } => {
                !is_old && owner.kind != ValueKind::Result && !self.is_constant(owner)
            }
            _ => false,
        };
        let is_noun = match outcome.form() {
            Form::Equals(what) => {
                matches!(what.form(), Form::Mentioned(_) | Form::HandedOn(_) | Form::Fluent(_))
            }
            form => matches!(form, Form::Unread(_)),
        };
        if meaning.is_unknown() && is_noun && !claims() {
            return Meaning::unknown(Reason::NoClaim, size);
        }
        // Of a method with effects, "the size" may be the one before the call or the one after.
        if meaning.is_unknown()
            || (meaning.necessary.mentions(is_state)
                && !is_pure(self.scope.member, self.scope.symbols, self.lexicon))
        {
            return Meaning::unknown(meaning.reason.unwrap_or(Reason::Ambiguous), size);
        }
        meaning
    }

    fn is_constant(&self, value: &Value) -> bool {
        value.ty.class_name().is_some_and(|class| self.lexicon.has(List::ValueClass, &class.qualified()))
    }

    /// "The predicate" may be any predicate. "The outputCollection" is the parameter, and so is
    /// the only one that has the result's type variable.
    fn surely_names(&self, what: &Term, result: &Value) -> bool {
        // The bare name of the result's class only repeats the declaration.
        if matches!(what.form(), Form::Value(..))
            && matches!(&self.tokens[what.extent()], [word] if result.ty.class_name().is_some_and(|own| word.text == own.simple()))
        {
            return false;
        }
        // What undoes a change returns "the original", and is given the copy.
        if let Form::Original(words) = what.form() {
            let named = self.parameter(self.tokens_of(words), Focus::default());
            let profile = named.value().and_then(|value| self.scope.profile_of(value));
            return profile.is_some_and(|own| own.is_about_any(List::NounOriginal, self.lexicon));
        }
        let form @ (Form::Bare(words) | Form::Mentioned(words)) = what.form() else { return true };
        let words = self.tokens_of(words);
        let parameters = &self.scope.member.parameters;
        let declares = |name| self.scope.member.type_parameters.iter().any(|own| own.name == name);
        let is_own_variable = matches!(&result.ty, Type::Variable { name, .. } if declares(name.clone()));
        let mut sources = parameters.iter().filter(|p| p.ty == result.ty);
        let is_only_source = is_own_variable
            && sources.next().is_some()
            && sources.next().is_none()
            && result.ty.erasure() != Type::object();
        match words {
            [word] if word.is_name => {
                let is_identifier = words_of(&word.text).len() > 1 || word.kind == TokenKind::Code;
                is_identifier
                    || is_only_source
                    || (matches!(form, Form::Bare(_))
                        && (word.text.len() == 1 || !self.is_constant(result) && result.ty.is_reference()))
            }
            _ => is_only_source,
        }
    }

    /// That `result` is the thing named.
    pub fn outcome(&self, what: &Term, result: &Value) -> Meaning {
        let focus = Focus { it: Some(&Referent::One(result.clone())), ..Focus::default() };
        let named = match what.form() {
            Form::Itself(words) => {
                let nouns = Nouns::of(self.tokens_of(words), self.lexicon);
                let fits = nouns.words.is_empty()
                    || self.is_nickname(self.tokens_of(words), result)
                    || self
                        .receiver_fit(&nouns)
                        .is_some_and(|_| !nouns.has_any(List::NounValue, self.lexicon));
                self.checker.this().ok().filter(|this| fits && self.could_return(this, result))
            }
            Form::HandedOn(words) => {
                self.handed_on(self.tokens_of(words), result).filter(|this| self.could_return(this, result))
            }
            Form::Fluent(words) => self.fluent(self.tokens_of(words), result),
            Form::Given(words) | Form::Original(words) => self.returned_parameter(true, words, result, focus),
            Form::Mentioned(words) if self.may_be_held(self.tokens_of(words)) => None,
            Form::Bare(words) | Form::Mentioned(words) => {
                self.returned_parameter(false, words, result, focus)
            }
            _ => self.referent(what, focus).value().cloned(),
        };
        Meaning::checked(
            named.ok_or(Reason::Ungrounded).and_then(|value| returns(&self.checker, result, value)),
        )
    }

    /// "The value", of an instance method, is as likely one that the receiver holds.
    fn may_be_held(&self, words: &[Token]) -> bool {
        let is_generic = |word: &Token| {
            [List::AnyValue, List::AnyElement].iter().any(|list| self.lexicon.has(*list, &word.word))
        };
        self.checker.this().is_ok() && words.iter().all(is_generic)
    }

    fn could_return(&self, value: &Value, result: &Value) -> bool {
        let symbols = self.scope.symbols;
        match result.ty {
            // A builder returns itself as the type variable that names its subclass.
            Type::Variable { .. } if value.kind == ValueKind::This => {
                result.ty.erasure() != Type::object() && symbols.is_assignable(&result.ty, &value.ty)
            }
            Type::Variable { .. } => value.ty == result.ty,
            _ => symbols.is_assignable(&value.ty, &result.ty),
        }
    }

    fn returned_parameter(
        &self,
        is_given: bool,
        words: Words,
        result: &Value,
        focus: Focus,
    ) -> Option<Value> {
        let tokens = self.tokens_of(words);
        let referent = self.parameter(tokens, focus);
        let value = referent.value()?.clone();
        let ValueKind::Parameter(index) = value.kind else { return None };
        let nouns = Nouns::of(tokens, self.lexicon);
        let fit = self.scope.profiles()[index].fit(&nouns, self.lexicon);
        let is_named = matches!(tokens, [word] if word.is_name)
            || fit.is_some_and(|fit| {
                fit.is_whole_name
                    || (nouns.has_any(List::NounDefault, self.lexicon) && fit.head >= Evidence::Kind)
            });
        let is_described = fit.is_some_and(|fit| fit.head >= Evidence::Kind)
            && (is_given || (value.ty == result.ty && matches!(result.ty, Type::Variable { .. })));
        // In "the name if there is one, or else `other`", the name is not `other`.
        let is_elsewhere = |token: &Token| {
            token.is_name
                && !self.lexicon.has(List::Article, &token.word)
                && self.checker.parameter_named(&token.text) == Some(index)
        };
        let is_described = is_described && (is_given || !self.tokens.iter().any(is_elsewhere));
        ((is_named || is_described) && self.could_return(&value, result)).then_some(value)
    }
}

/// "Line {number}" shows the form of a result, and not the result. So do "name[index]", and "'text'" where that is a
/// parameter.
fn has_placeholder(checker: &Checker, text: &str) -> bool {
    let is_name = |inner: &str| !inner.is_empty() && inner.chars().all(char::is_alphabetic);
    // "[none]" may be meant as it stands.
    let is_code = |inner: &str| inner.split('.').all(is_name) && words_of(inner).len() > 1;
    let encloses = |open, close, is_such: &dyn Fn(&str) -> bool| {
        text.split(open).skip(1).any(|rest| rest.split_once(close).is_some_and(|(inner, _)| is_such(inner)))
    };
    let bare = text.trim_matches(|letter: char| !letter.is_alphanumeric());
    let is_after_word = text.split_once('[').is_some_and(|(before, _)| is_name(before));
    bare.len() > 1 && checker.parameter_named(bare).is_some()
        || is_after_word && checker.parameters().next().is_some() && !text.ends_with("[]")
        || encloses('{', '}', &is_name)
        || encloses('[', ']', &is_code)
        || encloses('<', '>', &is_code)
}

/// That the result is this value, in a form that rounding and NaN cannot make false.
pub fn returns(checker: &Checker, result: &Value, value: Value) -> Checked<Condition> {
    let is_floating = result.ty.number().is_some_and(|number| number >= Primitive::Float);
    match &value.kind {
        ValueKind::Literal(Literal::String(text)) if has_placeholder(checker, text) => Err(Reason::Ambiguous),
        ValueKind::Arithmetic { .. } if value.ty.number() >= Some(Primitive::Float) || is_floating => {
            Err(Reason::Ambiguous)
        }
        ValueKind::Arithmetic { .. }
            if result.ty.number() == Some(Primitive::Int) && value.ty == Type::LONG =>
        {
            // "2^32 - 1" is meant as unsigned.
            let mut varies = false;
            value.walk(&mut |part| varies |= matches!(part.kind, ValueKind::Parameter(_) | ValueKind::This));
            varies.then_some(()).ok_or(Reason::IllTyped)?;
            checker.compare(result.clone(), Comparison::Equal, value.cast(Type::INT))
        }
        ValueKind::Literal(Literal::Double(number)) if result.ty.number() == Some(Primitive::Float) => {
            checker.compare(result.clone(), Comparison::Equal, Value::literal(Literal::Float(*number as f32)))
        }
        ValueKind::Literal(Literal::String(_))
            if !result.ty.is_class("java/lang/String")
                && !matches!(result.ty, Type::Variable { .. })
                && result.ty != Type::object() =>
        {
            Err(Reason::IllTyped)
        }
        ValueKind::Parameter(_) | ValueKind::Call { .. }
            if is_floating && !result.ty.is_reference() && value.ty.number().is_some() =>
        {
            let order = checker.call(
                &Target::Static(ClassName::new("java/lang/Double")),
                "compare",
                &[result.clone(), value.clone()],
            )?;
            Ok(Condition::or([
                Condition::compare(result.clone(), Comparison::Equal, value),
                Condition::compare(order, Comparison::Equal, Value::int(0)),
            ]))
        }
        ValueKind::This => checker.same(result.clone(), value),
        // Two boxes may both be null.
        ValueKind::Parameter(_) | ValueKind::Old(_)
            if result.ty.is_reference() && value.ty.is_reference() =>
        {
            checker.equal(result.clone(), value)
        }

        _ => checker.compare(result.clone(), Comparison::Equal, value),
    }
}
