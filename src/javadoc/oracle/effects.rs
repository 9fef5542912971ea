//! The one place that says what a method does, and so what evaluating a condition may do and depend on.
//!
//! Names and signatures are the only evidence, since bodies are not read. Each question has its own side to err
//! on: an oracle calls only what surely changes nothing, and the search tries whatever may change something.

use serde::Serialize;

use super::expression::{Condition, Sequence, Target, Test, Value, ValueKind};
use crate::english::split_identifier;
use crate::javadoc::java::{ClassName, Field, Literal, Member, Symbols, Type};

/// What a word of the grammar's lists, which users can add to, says of a method.
#[derive(Clone, Copy)]
pub enum Sign {
    /// The qualified name of a class whose methods only compute.
    ValueClass,
    /// A first word for which even such a class gives a new result each time.
    Chance,
    /// A first word that asks a question, whatever follows.
    Question,
    /// A first word that changes something.
    Mutator,
    /// A word that does so anywhere in the name.
    MutatorPart,
    /// A first word that makes a method with parameters safe.
    Query,
    /// A whole name that takes something away if there are no parameters.
    Taking,
}

/// Whether a call is believed to change nothing, and to give the same result twice.
pub fn is_pure(method: &Member, symbols: &Symbols, is: impl Fn(Sign, &str) -> bool) -> bool {
    if method.returns == Type::Void {
        return false;
    }
    let words = split_identifier(&method.name);
    let Some(first) = words.first() else { return false };
    if is(Sign::ValueClass, &method.class.name.qualified()) {
        return !is(Sign::Chance, first);
    }
    // A record's `start()` gives its start, and starts nothing.
    let is_fixed =
        |field: &Field| field.name == method.name && field.modifiers.is_final && field.ty == method.returns;
    let is_held = || {
        method.class.components.iter().any(|own| own.name == method.name)
            || method.class.fields.iter().any(is_fixed)
    };
    if method.parameters.is_empty() && is(Sign::Mutator, first) && is_held() {
        return true;
    }
    !is(Sign::Mutator, first)
        && (is(Sign::Question, first) || !words.iter().any(|word| is(Sign::MutatorPart, word)))
        && (method.parameters.is_empty() || is(Sign::Query, first))
        && !(method.parameters.is_empty() && is(Sign::Taking, &method.name))
        && !symbols.is_subclass(&method.class.name, &ClassName::new("java/util/stream/BaseStream"))
}

/// Whether a condition that is pure enough for a generated object could disturb a program's own. Even
/// `hasNext()` may fetch an element, after which the program's `remove()` fails, and a function may do anything.
pub fn may_disturb(condition: &Condition, symbols: &Symbols) -> bool {
    condition.mentions(|value| {
        let ValueKind::Call { target: Target::Instance(receiver), .. } = &value.kind else { return false };
        let is_fresh = matches!(&receiver.kind, ValueKind::Call { name, .. } if &**name == "iterator");
        let is_a = |path| symbols.is_assignable(&receiver.ty, &Type::class(path));
        let is_function = is_a("java/util/function/Supplier") || is_a("java/util/function/Function");
        is_function || !is_fresh && (is_a("java/util/Iterator") || is_a("java/util/Enumeration"))
    })
}

/// What the methods that the harness meets are taken to do. It only matches them against this.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Habits {
    /// The first that fits a method counts. One that none fits asks.
    receiver: &'static [Habit],
    /// With such a result, a method is not tested on an object that other tests would get too.
    changes_shared: &'static [Gives],
    /// With such a result, a static method that fills a static field is no cache.
    changes_statics: &'static [Gives],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Habit {
    effect: Effect,
    /// A regular expression for the whole name.
    names: &'static str,
    gives: &'static [Gives],
    most_parameters: u8,
}

/// What a method does to its receiver.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum Effect {
    Asks,
    Changes,
    /// Changes it, and more with each call.
    Fills,
    /// Little is promised of it afterwards.
    Ends,
}

/// A method's result.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum Gives {
    Nothing,
    Primitive,
    /// A plain `Object`.
    Anything,
    /// Another type that the receiver has.
    Itself,
    Another,
}

pub const HABITS: Habits = {
    use Effect::{Asks, Changes, Ends, Fills};
    use Gives::{Another, Anything, Itself, Nothing, Primitive};
    const ANY: &[Gives] = &[Nothing, Primitive, Anything, Itself, Another];
    // A method that gives an object of some other class is most often asked for that object alone.
    const NO_OTHER: &[Gives] = &[Nothing, Primitive, Anything, Itself];
    const fn habit(effect: Effect, names: &'static str, gives: &'static [Gives], most: u8) -> Habit {
        Habit { effect, names, gives, most_parameters: most }
    }
    const ASKING: &str = "(get|is|has|can|contains|to|as|equals|compare|hash|size|length|index|lastIndex|peek|clone|\
                          forEach|print|check|validate|starts|ends)([A-Z].*)?";
    Habits {
        receiver: &[
            habit(Ends, "(close|shutdown|dispose|destroy|release|free|finish)([A-Z].*)?", ANY, u8::MAX),
            habit(Asks, ASKING, ANY, u8::MAX),
            habit(Fills, "(add|put|push|next)(Value)?", ANY, 2),
            habit(Fills, "(append|offer|write|start|increment)(Value)?", NO_OTHER, 2),
            habit(Changes, "(add|put|push|set|next|previous|read|remove|poll|pop|take).*", ANY, u8::MAX),
            habit(Changes, ".*", NO_OTHER, u8::MAX),
        ],
        changes_shared: &[Nothing, Itself],
        changes_statics: &[Nothing],
    }
};

/// Whether it may run code that throws. The lowering has dealt with null, indices and division.
pub fn may_throw(condition: &Condition) -> bool {
    match condition {
        Condition::And(parts) | Condition::Or(parts) => parts.iter().any(may_throw),
        Condition::Quantified { source, sequence, body, .. } => {
            *sequence != Sequence::Array || calls_unknown(source) || may_throw(body)
        }
        Condition::Test { test: Test::Equal(left, right), .. } if runs_unknown_equals(left, right) => true,
        _ => condition.mentions(calls_unknown),
    }
}

fn runs_unknown_equals(left: &Value, right: &Value) -> bool {
    fn is_plain(ty: &Type) -> bool {
        if let Type::Array(element) = ty { is_plain(element) } else { is_immutable(ty) }
    }
    // A string literal is made the receiver.
    !is_plain(&left.ty) && !matches!(right.kind, ValueKind::Literal(Literal::String(_)))
}

fn calls_unknown(value: &Value) -> bool {
    let is_harmless = match &value.kind {
        ValueKind::Call { target: Target::Instance(receiver), name, arguments } => {
            let is_text = receiver.ty.is_class("java/lang/CharSequence") && &**name == "length";
            arguments.is_empty() && (is_immutable(&receiver.ty) || is_text)
        }
        ValueKind::Call { target: Target::Static(class), name, arguments } => {
            is_immutable(&Type::raw(class.clone()))
                && matches!(&**name, "valueOf" | "compare" | "isNaN" | "isInfinite")
                && arguments.iter().all(|argument| !argument.ty.is_reference())
        }
        ValueKind::New(_) | ValueKind::Total { .. } => false,
        _ => true,
    };
    !is_harmless || value.operands().into_iter().any(calls_unknown)
}

/// Whether it is the same after the call as before.
pub fn is_lasting(condition: &Condition, symbols: &Symbols) -> bool {
    match condition {
        Condition::And(parts) | Condition::Or(parts) => parts.iter().all(|part| is_lasting(part, symbols)),
        Condition::Quantified { .. } => false,
        Condition::Test { test: Test::Equal(left, right), .. }
            if !is_immutable(&left.ty) && !is_immutable(&right.ty) =>
        {
            false
        }
        _ => !condition.mentions(|value| may_change(value, symbols)),
    }
}

/// Whether it needs a value from before the call that the call may have changed.
pub fn needs_old_state(condition: &Condition, symbols: &Symbols) -> bool {
    condition.mentions(|value| matches!(&value.kind, ValueKind::Old(inner) if may_change(inner, symbols)))
}

fn may_change(value: &Value, symbols: &Symbols) -> bool {
    let changes_itself = match &value.kind {
        ValueKind::Index { .. }
        | ValueKind::New(_)
        | ValueKind::Total { .. }
        | ValueKind::Field { target: Target::Instance(_), .. } => true,
        ValueKind::Field { target: Target::Static(class), name } => {
            symbols.field(class, name).is_none_or(|(_, field)| !field.modifiers.is_final)
        }
        ValueKind::Call { target, arguments, .. } => {
            let owner = match target {
                Target::Instance(receiver) => receiver.ty.clone(),
                Target::Static(class) => Type::raw(class.clone()),
            };
            !is_immutable(&owner) || !arguments.iter().all(|argument| is_immutable(&argument.ty))
        }
        _ => false,
    };
    changes_itself || value.operands().into_iter().any(|operand| may_change(operand, symbols))
}

pub fn is_immutable(ty: &Type) -> bool {
    *ty == Type::Null || ty.unboxed().is_some() || ty.is_class("java/lang/String")
}
