//! Which methods an oracle may call. Judged by name and signature, since bodies are not read.

use super::language::{Lexicon, List};
use crate::english::split_identifier;
use crate::javadoc::java::{ClassName, Member, Symbols, Type};

/// Whether a call is believed to change nothing, and to give the same result twice.
pub fn is_pure(method: &Member, symbols: &Symbols, lexicon: &Lexicon) -> bool {
    if method.returns == Type::Void {
        return false;
    }
    let words = split_identifier(&method.name);
    let Some(first) = words.first() else { return false };
    if lexicon.has(List::ValueClass, &method.class.name.qualified()) {
        return !lexicon.has(List::MethodChance, first);
    }
    let asks = lexicon.has(List::MethodTest, first);
    !lexicon.has(List::Mutator, first)
        && (asks || !words.iter().any(|word| lexicon.has(List::MutatorPart, word)))
        && (method.parameters.is_empty() || lexicon.has(List::Query, first))
        && !(method.parameters.is_empty() && lexicon.has(List::MethodTaking, &method.name))
        && !symbols.is_subclass(&method.class.name, &ClassName::new("java/util/stream/BaseStream"))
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
    let is_deprecated = method.annotations.iter().any(|annotation| annotation.ends_with("Deprecated"));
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
