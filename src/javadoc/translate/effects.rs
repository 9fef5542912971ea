//! Which methods an oracle may call. What a method does is for [`effects`] to say, given the grammar's words.

use super::language::{Lexicon, List};
use crate::english::split_identifier;
use crate::javadoc::java::{Member, Symbols, Type};
use crate::javadoc::oracle::effects::{self, Sign};

pub fn is_pure(method: &Member, symbols: &Symbols, lexicon: &Lexicon) -> bool {
    let list = |sign| match sign {
        Sign::ValueClass => List::ValueClass,
        Sign::Chance => List::MethodChance,
        Sign::Question => List::MethodTest,
        Sign::Mutator => List::Mutator,
        Sign::MutatorPart => List::MutatorPart,
        Sign::Query => List::Query,
        Sign::Taking => List::MethodTaking,
    };
    // A `find` that gives an `Optional` only looks, where `Matcher.find` moves on.
    let is_finder = |sign, word: &str| {
        matches!(sign, Sign::Query)
            && method.returns.is_class("java/util/Optional")
            && lexicon.has(List::MethodFinding, word)
    };
    effects::is_pure(method, symbols, |sign, word| lexicon.has(list(sign), word) || is_finder(sign, word))
}

/// Whether an oracle about `member` may call `method`. One that called the member itself would
/// only compare it with itself, and an expression has no place for a checked exception.
pub fn may_call(method: &Member, member: &Member, symbols: &Symbols, lexicon: &Lexicon) -> bool {
    let is_kin = || {
        symbols.is_subclass(&member.class.name, &method.class.name)
            || symbols.is_subclass(&method.class.name, &member.class.name)
    };
    let is_itself =
        method.name == member.name && method.parameters.len() == member.parameters.len() && is_kin();

    // A test is often deprecated because it does not tell what its name says.
    let is_deprecated = method.is_deprecated();
    !is_itself
        && !is_deprecated
        && method.throws.iter().all(|ty| is_unchecked(ty, symbols))
        && is_pure(method, symbols, lexicon)
}

pub fn is_unchecked(exception: &Type, symbols: &Symbols) -> bool {
    ["java/lang/RuntimeException", "java/lang/Error"]
        .iter()
        .any(|root| symbols.is_assignable(exception, &Type::class(root)))
}

/// Whether a user's own Java may call `method`. The user is trusted further than a sentence is.
pub fn user_may_call(method: &Member, member: &Member, symbols: &Symbols) -> bool {
    method != member
        && (method.returns != Type::Void || method.is_constructor())
        && method.throws.iter().all(|ty| is_unchecked(ty, symbols))
}

/// Whether the name says that it changes its receiver. One that gives its own class may be making a changed copy.
pub fn seems_to_change(method: &Member, lexicon: &Lexicon) -> bool {
    // `start()` only gives the field `start`, as a record's accessors do.
    let is_accessor = method.parameters.is_empty()
        && (method.class.fields.iter().filter(|own| own.modifiers.is_final).map(|own| (&own.name, &own.ty)))
            .chain(method.class.components.iter().map(|own| (&own.name, &own.ty)))
            .any(|(name, ty)| *name == method.name && *ty == method.returns);
    split_identifier(&method.name).first().is_some_and(|verb| lexicon.has(List::Mutator, verb))
        && !is_accessor
        && method.returns.class_name() != Some(&method.class.name)
        && !lexicon.has(List::ValueClass, &method.class.name.qualified())
}
