//! Values and three-valued conditions over one call.
//!
//! A condition that would dereference null, leave an array or divide by zero is undefined, and so
//! is its negation. Negation is therefore never a node: [`Condition::negated`] pushes it inward.

use crate::javadoc::java::{ClassName, Literal, Name, Operator, Primitive, Type};

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    pub kind: ValueKind,
    pub ty: Type,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ValueKind {
    Literal(Literal),
    /// By position, in the member that the contract is about.
    Parameter(usize),
    This,
    /// What the call returned; for a constructor, the new object.
    Result,
    /// The value before the call.
    Old(Box<Value>),
    /// The variable of the enclosing quantifier at this depth, from 0.
    Element(usize),
    Field {
        target: Target,
        name: Name,
    },
    Call {
        target: Target,
        name: Name,
        arguments: Vec<Value>,
    },
    /// An array's length.
    Length(Box<Value>),
    Index {
        array: Box<Value>,
        index: Box<Value>,
    },
    /// Computed without overflow, whatever the operands' types.
    Arithmetic {
        operator: Arithmetic,
        left: Box<Value>,
        right: Box<Value>,
    },
    /// Computed as Java does, overflow and all: arithmetic, bits, shifts, or the joining of strings.
    Operation {
        symbol: &'static str,
        left: Box<Value>,
        right: Box<Value>,
    },
    /// A new object of the value's type, from these arguments.
    New(Vec<Value>),
    /// To the value's type. Between references, it is undefined where Java would throw.
    Cast(Box<Value>),
    ClassLiteral(Type),
    /// The sum of `term` over the elements of the source, without overflow. `term` speaks of `Element(depth)`.
    Total {
        source: Box<Value>,
        sequence: Sequence,
        depth: usize,
        term: Box<Value>,
    },
    /// An array with these elements.
    Array(Vec<Value>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Static(ClassName),
    Instance(Box<Value>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    Any,
    All,
}

/// What a quantifier ranges over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequence {
    Array,
    Collection,
    Iterable,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Constant(bool),
    /// The test gives `expected`.
    Test {
        test: Test,
        expected: bool,
    },
    /// Between numbers, or between booleans for (in)equality. False on NaN, as in Java.
    Compare {
        comparison: Comparison,
        left: Value,
        right: Value,
    },
    And(Vec<Condition>),
    Or(Vec<Condition>),
    /// `body` speaks of `Element(depth)`.
    Quantified {
        quantifier: Quantifier,
        source: Value,
        sequence: Sequence,
        depth: usize,
        body: Box<Condition>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    /// A boolean value.
    Holds(Value),
    Null(Value),
    /// The same object, or both null.
    Same(Value, Value),
    /// `equals`, or both null; arrays by their contents.
    Equal(Value, Value),
    InstanceOf(Value, Type),
}

impl Target {
    pub fn of(value: Value) -> Target {
        Target::Instance(Box::new(value))
    }
}

impl Arithmetic {
    pub(crate) fn of(operator: Operator) -> Option<Arithmetic> {
        Some(match operator {
            Operator::Add => Arithmetic::Add,
            Operator::Subtract => Arithmetic::Subtract,
            Operator::Multiply => Arithmetic::Multiply,
            Operator::Divide => Arithmetic::Divide,
            Operator::Remainder => Arithmetic::Remainder,
            _ => return None,
        })
    }
}

impl Comparison {
    pub(crate) fn of(operator: Operator) -> Option<Comparison> {
        Some(match operator {
            Operator::Equal => Comparison::Equal,
            Operator::NotEqual => Comparison::NotEqual,
            Operator::Less => Comparison::Less,
            Operator::LessOrEqual => Comparison::LessOrEqual,
            Operator::Greater => Comparison::Greater,
            Operator::GreaterOrEqual => Comparison::GreaterOrEqual,
            _ => return None,
        })
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
        }
    }
}

impl Value {
    pub fn literal(literal: Literal) -> Value {
        let ty = match literal {
            Literal::Null => Type::Null,
            Literal::Boolean(_) => Type::BOOLEAN,
            Literal::Int(_) => Type::INT,
            Literal::Long(_) => Type::LONG,
            Literal::Float(_) => Type::Primitive(Primitive::Float),
            Literal::Double(_) => Type::DOUBLE,
            Literal::Char(_) => Type::Primitive(Primitive::Char),
            Literal::String(_) => Type::class("java/lang/String"),
        };
        Value { kind: ValueKind::Literal(literal), ty }
    }

    pub fn int(number: i32) -> Value {
        Value::literal(Literal::Int(number))
    }

    /// A term is an `int` or narrower, a floating number, a `BigDecimal`, or a boolean that counts as 1 if true.
    pub fn total(source: Value, sequence: Sequence, depth: usize, term: Value) -> Value {
        let ty = match term.ty.number() {
            Some(Primitive::Float | Primitive::Double) => Type::DOUBLE,
            Some(_) => Type::LONG,
            None if term.ty == Type::BOOLEAN => Type::LONG,
            None => term.ty.clone(),
        };
        Value {
            kind: ValueKind::Total { source: Box::new(source), sequence, depth, term: Box::new(term) },
            ty,
        }
    }

    pub fn cast(self, ty: Type) -> Value {
        Value { kind: ValueKind::Cast(Box::new(self)), ty }
    }

    /// Without the cast that only a dereference needs.
    pub fn uncast(self) -> Value {
        match self.kind {
            ValueKind::Cast(inner) if self.ty.is_reference() && inner.ty.is_reference() => *inner,
            _ => self,
        }
    }

    /// The array itself, if this is a copy of one.
    pub fn uncloned(self) -> Value {
        match self.kind {
            ValueKind::Call { target: Target::Instance(array), name, .. }
                if &*name == "clone" && matches!(array.ty, Type::Array(_)) =>
            {
                *array
            }
            _ => self,
        }
    }

    pub fn old(self) -> Value {
        Value { ty: self.ty.clone(), kind: ValueKind::Old(Box::new(self)) }
    }

    /// Its position, if it is a parameter.
    pub fn as_parameter(&self) -> Option<usize> {
        if let ValueKind::Parameter(index) = self.kind { Some(index) } else { None }
    }

    /// 0 for the receiver, and from 1 the parameters.
    pub fn slot(&self) -> Option<usize> {
        if self.kind == ValueKind::This { Some(0) } else { self.as_parameter().map(|index| index + 1) }
    }

    /// The values that this one is directly made of.
    pub fn operands(&self) -> Vec<&Value> {
        fn instance(target: &Target) -> Option<&Value> {
            match target {
                Target::Instance(value) => Some(value),
                Target::Static(_) => None,
            }
        }
        match &self.kind {
            ValueKind::Old(value) | ValueKind::Length(value) | ValueKind::Cast(value) => vec![value],
            ValueKind::Field { target, .. } => instance(target).into_iter().collect(),
            ValueKind::Call { target, arguments, .. } => {
                instance(target).into_iter().chain(arguments).collect()
            }
            ValueKind::Index { array: left, index: right }
            | ValueKind::Total { source: left, term: right, .. }
            | ValueKind::Arithmetic { left, right, .. }
            | ValueKind::Operation { left, right, .. } => {
                vec![left, right]
            }
            ValueKind::Array(elements) | ValueKind::New(elements) => elements.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The parameters that this value dereferences.
    pub fn receivers(&self) -> Vec<&Value> {
        let mut found = Vec::new();
        self.walk(&mut |value| match &value.kind {
            ValueKind::Call { target: Target::Instance(owner), .. }
            | ValueKind::Field { target: Target::Instance(owner), .. }
            | ValueKind::Length(owner) => found.push(&**owner),
            _ => {}
        });
        found.retain(|owner| matches!(owner.kind, ValueKind::Parameter(_)));
        found
    }

    /// Calls `visit` on this value and on every value inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Value)) {
        visit(self);
        self.operands().into_iter().for_each(|operand| operand.walk(visit));
    }
}

impl Condition {
    pub const TRUE: Condition = Condition::Constant(true);

    pub fn test(test: Test) -> Condition {
        Condition::Test { test, expected: true }
    }

    /// That the value is null.
    pub fn null(value: Value) -> Condition {
        Condition::test(Test::Null(value))
    }

    pub fn compare(left: Value, comparison: Comparison, right: Value) -> Condition {
        Condition::Compare { comparison, left, right }
    }

    pub fn and(parts: impl IntoIterator<Item = Condition>) -> Condition {
        Self::join(parts, true)
    }

    pub fn or(parts: impl IntoIterator<Item = Condition>) -> Condition {
        Self::join(parts, false)
    }

    /// Flattens, and drops repeats and the constant `unit`, which changes nothing.
    fn join(parts: impl IntoIterator<Item = Condition>, unit: bool) -> Condition {
        let mut kept: Vec<Condition> = Vec::new();
        for part in parts {
            let inner = match part {
                Condition::Constant(value) if value == unit => continue,
                Condition::Constant(_) => return part,
                Condition::And(inner) if unit => inner,
                Condition::Or(inner) if !unit => inner,
                other => vec![other],
            };
            for condition in inner {
                if !kept.contains(&condition) {
                    kept.push(condition);
                }
            }
        }
        match kept.len() {
            0 => Condition::Constant(unit),
            1 => kept.remove(0),
            _ if unit => Condition::And(kept),
            _ => Condition::Or(kept),
        }
    }

    /// True where this is false, and undefined where this is undefined.
    pub fn negated(&self) -> Condition {
        match self {
            Condition::Constant(value) => Condition::Constant(!value),
            Condition::Test { test, expected } => Condition::Test { test: test.clone(), expected: !expected },
            Condition::Compare { comparison, left, right } => Condition::Compare {
                comparison: comparison.negated(),
                left: left.clone(),
                right: right.clone(),
            },
            Condition::And(parts) => Condition::or(parts.iter().map(Condition::negated)),
            Condition::Or(parts) => Condition::and(parts.iter().map(Condition::negated)),
            Condition::Quantified { quantifier, source, sequence, depth, body } => Condition::Quantified {
                quantifier: match quantifier {
                    Quantifier::Any => Quantifier::All,
                    Quantifier::All => Quantifier::Any,
                },
                source: source.clone(),
                sequence: *sequence,
                depth: *depth,
                body: Box::new(body.negated()),
            },
        }
    }

    pub fn disjuncts(&self) -> &[Condition] {
        match self {
            Condition::Or(parts) => parts,
            other => std::slice::from_ref(other),
        }
    }

    pub fn conjuncts(&self) -> &[Condition] {
        match self {
            Condition::And(parts) => parts,
            other => std::slice::from_ref(other),
        }
    }

    /// Calls `visit` on every value in the condition, inner ones too.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Value)) {
        match self {
            Condition::Constant(_) => {}
            Condition::Test {
                test: Test::Holds(value) | Test::Null(value) | Test::InstanceOf(value, _),
                ..
            } => value.walk(visit),
            Condition::Test { test: Test::Same(left, right) | Test::Equal(left, right), .. }
            | Condition::Compare { left, right, .. } => {
                left.walk(visit);
                right.walk(visit);
            }
            Condition::And(parts) | Condition::Or(parts) => parts.iter().for_each(|part| part.walk(visit)),
            Condition::Quantified { source, body, .. } => {
                source.walk(visit);
                body.walk(visit);
            }
        }
    }

    /// The positions of the parameters that the condition speaks of, in order.
    pub fn parameters(&self) -> Vec<usize> {
        let mut found = Vec::new();
        self.walk(&mut |value| found.extend(value.as_parameter()));
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The [slots](Value::slot) that the condition speaks of, in order.
    pub fn slots(&self) -> Vec<usize> {
        let mut found = Vec::new();
        self.walk(&mut |value| found.extend(value.slot()));
        found.sort_unstable();
        found.dedup();
        found
    }
}
