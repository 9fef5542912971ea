//! Which methods an oracle may call. Judged by name and signature, since bodies are not read.

use crate::english::{Grammar, split_identifier};
use crate::javadoc::java::{ClassName, Member, Symbols, Type};

/// Whether a call is believed to change nothing, and to give the same result twice.
pub fn is_pure(method: &Member, symbols: &Symbols, grammar: &Grammar) -> bool {
    if method.returns == Type::Void {
        return false;
    }
    let words = split_identifier(&method.name);
    let Some(first) = words.first() else { return false };
    if grammar.lists("value_class", &method.class.name.qualified()) {
        return first != "random";
    }
    let asks = matches!(first.as_str(), "is" | "has" | "can");
    !grammar.lists("mutator", first)
        && (asks || !words.iter().any(|word| grammar.lists("mutator_part", word)))
        && (method.parameters.is_empty() || grammar.lists("query", first))
        // A plain `get()` takes from a buffer, runs a supplier, or waits for a future.
        && !(&*method.name == "get" && method.parameters.is_empty())
        && !symbols.is_subclass(&method.class.name, &ClassName::new("java/util/stream/BaseStream"))
}

/// Whether an oracle about `member` may call `method`. One that called the member itself would
/// only compare it with itself, and an expression has no place for a checked exception.
pub fn may_call(method: &Member, member: &Member, symbols: &Symbols, grammar: &Grammar) -> bool {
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
        && is_pure(method, symbols, grammar)
}

pub fn is_unchecked(exception: &Type, symbols: &Symbols) -> bool {
    ["java/lang/RuntimeException", "java/lang/Error"]
        .iter()
        .any(|root| symbols.is_assignable(exception, &Type::class(root)))
}
