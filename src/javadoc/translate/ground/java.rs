//! Grounds Java: that which a rule has in backticks, and that which the comment has.

use super::meaning::{Meaning, unknown};
use super::reading::Reading;
use super::referent::{Focus, Referent};
use crate::english::{Token, TokenKind};
use crate::javadoc::java::{ClassKind, ClassName, Formula, Operator, Primitive, Topic, Type};
use crate::javadoc::oracle::{
    Checked, Checker, Comparison, Condition, Reason, Target, Test, Value, ValueKind,
};
use crate::javadoc::translate::language::{Java, List, OPERANDS, SUBJECT, Template, Term, TypeTest};

impl Reading<'_> {
    /// Java from the grammar, with its arguments bound to each value that they refer to.
    pub fn template(&self, template: &Template, arguments: &[Term], focus: Focus) -> Meaning {
        let referents: Vec<_> = arguments
            .iter()
            .map(|argument| self.referent(argument, Focus { is_subject: false, ..focus }))
            .collect();
        self.bind(template, &referents, &[], focus)
    }

    pub fn bind(&self, template: &Template, unbound: &[Referent], bound: &[&Value], focus: Focus) -> Meaning {
        match unbound.split_first() {
            Some((next, unbound)) => self.over(next, focus, &|value, depth| {
                self.bind(template, unbound, &[bound, &[value]].concat(), Focus { depth, ..focus })
            }),
            None => self.approximated(
                template,
                self.with_bindings(template, focus, bound, |checker, formula| checker.condition(formula)),
            ),
        }
    }

    pub fn with_bindings<T>(
        &self,
        template: &Template,
        focus: Focus,
        arguments: &[&Value],
        check: impl Fn(Checker, &Formula) -> Checked<T>,
    ) -> Checked<T> {
        let it = focus.it.and_then(Referent::value);
        if template.needs_subject && it.is_none() {
            return Err(Reason::Ungrounded);
        }
        let bindings: Vec<_> =
            OPERANDS.into_iter().zip(arguments.iter().copied()).chain(it.map(|it| (SUBJECT, it))).collect();
        check(Checker { bindings: &bindings, ..self.checker }, &template.formula)
    }

    /// English calls objects equal that `equals` may not, unless they are plain values, and
    /// Java's `<` is wrong for numbers that the text calls unsigned, as its `==` is for a zero with a sign.
    fn approximated(&self, template: &Template, condition: Checked<Condition>) -> Meaning {
        let is_plain = |value: &Value| {
            value.ty.unboxed().is_some()
                || value.ty.is_class("java/lang/String")
                || matches!(value.kind, ValueKind::Field { .. } | ValueKind::ClassLiteral(_))
                || self.is_told_by_equals(value)
        };
        let is_mentioned = |list| {
            self.scope
                .sections
                .iter()
                .flat_map(|(section, _)| &section.spans)
                .any(|span| self.lexicon.is_mentioned(list, &span.text))
        };
        match &condition {
            Ok(Condition::Compare {
                comparison: sign @ (Comparison::Equal | Comparison::NotEqual),
                left,
                right,
            }) if self.is_signed_zero(right) && left.ty.number() >= Some(Primitive::Float) => {
                let double = Target::Static(ClassName::new("java/lang/Double"));
                let order = self.checker.call(&double, "compare", &[left.clone(), right.clone()]);
                Meaning::checked(order.map(|order| Condition::compare(order, *sign, Value::int(0))))
            }
            Ok(Condition::Compare { comparison, right, .. })
                if !matches!(comparison, Comparison::Equal | Comparison::NotEqual)
                    && matches!(right.kind, ValueKind::Parameter(_))
                    && matches!(self.section.topic, Topic::Return | Topic::Description)
                    && is_mentioned(List::MentionUnsigned) =>
            {
                unknown(Reason::Ambiguous)
            }
            Ok(Condition::Compare {
                left: Value { kind: ValueKind::Call { target: Target::Instance(text), name, .. }, .. },
                ..
            }) if &**name == "compareTo"
                && text.ty.is_class("java/lang/String")
                && !is_mentioned(List::MentionAlphabet) =>
            {
                unknown(Reason::Ambiguous)
            }
            // Two tables with as many rows may still differ in size.
            Ok(Condition::Compare { comparison: Comparison::Equal, left, right })
                if [left, right].into_iter().all(counts_rows)
                    && !self.lexicon.has_any(List::ResultLength, self.tokens)
                    && !self.tokens.iter().any(|own| self.lexicon.starts(List::NounRow, &own.word)) =>
            {
                Meaning { sufficient: Condition::Constant(false), ..Meaning::checked(condition) }
            }
            // A name, or an object that describes a class, is never an array itself.
            Ok(Condition::Test { test: Test::Holds(test), .. }) if asks_known_class(test) => {
                unknown(Reason::IllTyped)
            }
            // To `equals`, 1.0 is not 1.00.
            Ok(Condition::Test { test: Test::Equal(a, b), expected })
                if self.is_guard_of_exception()
                    && [a, b].iter().all(|own| own.ty.is_class("java/math/BigDecimal")) =>
            {
                let sign = if *expected { Comparison::Equal } else { Comparison::NotEqual };
                let order = self.checker.call(&Target::of(a.clone()), "compareTo", std::slice::from_ref(b));
                Meaning::checked(order.map(|order| Condition::compare(order, sign, Value::int(0))))
            }
            Ok(Condition::Test { test: Test::Equal(_, b) | Test::Same(_, b), expected })
                if !is_plain(b) && !template.is_identity =>
            {
                let meaning = Meaning::checked(condition.clone());
                if *expected {
                    meaning.loosely()
                } else {
                    Meaning { sufficient: Condition::Constant(false), ..meaning }
                }
            }
            _ => Meaning::checked(condition),
        }
    }

    /// An enum's constant, a currency, or an attribute of a class that has an `equals` of its own.
    fn is_told_by_equals(&self, value: &Value) -> bool {
        let Some(class) = value.ty.class_name().and_then(|name| self.scope.symbols.class(name)) else {
            return false;
        };
        let is_attribute = matches!(&value.kind, ValueKind::Call { arguments, .. } if arguments.is_empty());
        let has_equals = !class.kind.is_interface()
            && class.methods.iter().any(|method| &*method.name == "equals")
            && !value.ty.is_class("java/lang/Object");
        class.kind == ClassKind::Enum
            || value.ty.is_class("java/util/Currency")
            || is_attribute && has_equals && self.is_guard_of_exception()
    }

    /// A sentence that writes +0.0 or -0.0 tells the two zeros apart, which `==` does not.
    fn is_signed_zero(&self, value: &Value) -> bool {
        let is_signed = |token: &Token| {
            let zero = || match Formula::parse(&token.text) {
                Some(Formula::Literal(literal)) => is_floating_zero(&Value::literal(literal)),
                _ => false,
            };
            token.kind == TokenKind::Number && token.text.starts_with(['+', '-']) && zero()
        };
        is_floating_zero(value) && self.tokens.iter().any(is_signed)
    }

    /// Java from the comment.
    pub fn formula(&self, code: &Term) -> Meaning {
        let [token] = &self.tokens[code.extent()] else { return unknown(Reason::NoParse) };
        Formula::parse(&token.text)
            .map_or_else(|| unknown(Reason::NoParse), |formula| self.formula_parts(token, &formula))
    }

    /// Each side of `&&` and `||` stands or falls alone.
    fn formula_parts(&self, token: &Token, formula: &Formula) -> Meaning {
        let part = |part| self.formula_parts(token, part);
        match formula {
            Formula::Binary(Operator::And, a, b) => part(a).and(part(b)),
            Formula::Binary(Operator::Or, a, b) => part(a).or(part(b)),
            _ => {
                // A constant is no condition on a call.
                let is_about_call = |condition: &Condition| {
                    condition
                        .mentions(|value| matches!(value.kind, ValueKind::Parameter(_) | ValueKind::This))
                };
                Meaning::checked(self.forgiving(token, |checker| checker.condition(formula)).and_then(
                    |found| {
                        if is_about_call(&found) { Ok(found) } else { Err(Reason::Ungrounded) }
                    },
                ))
            }
        }
    }

    /// Whether the subject has the type of a `for`.
    pub fn is_for(&self, ty: Java, focus: Focus) -> bool {
        ty.template().is_some_and(|ty| self.has_type(&ty.as_type, focus))
    }

    pub fn has_type(&self, wanted: &TypeTest, focus: Focus) -> bool {
        let mut it = focus.it;
        while let Some(Referent::Group { members, .. }) = it {
            it = members.first();
        }
        it.and_then(Referent::value).is_some_and(|it| match wanted {
            TypeTest::Array => matches!(it.ty, Type::Array(_)),
            TypeTest::WholeNumber => it.ty.number().is_some_and(|number| number <= Primitive::Long),
            TypeTest::Number => it.ty.number().is_some(),
            TypeTest::Class(class) => self.checker.is_a(&it.ty, class),
        })
    }
}

/// `x.getClass().isArray()`, where the type of `x` settles it.
fn asks_known_class(test: &Value) -> bool {
    fn owner<'v>(call: &'v Value, method: &str) -> Option<&'v Value> {
        let ValueKind::Call { target: Target::Instance(owner), name, .. } = &call.kind else { return None };
        (&**name == method).then_some(owner)
    }
    let subject = owner(test, "isArray").and_then(|class| owner(class, "getClass"));
    subject.is_some_and(|own| own.ty.erasure() != Type::object())
}

pub fn counts_rows(size: &Value) -> bool {
    matches!(&size.kind, ValueKind::Length(table) if matches!(&table.ty, Type::Array(row) if matches!(**row, Type::Array(_))))
}

fn is_floating_zero(value: &Value) -> bool {
    value.is_zero() && value.ty.number() >= Some(Primitive::Float)
}
