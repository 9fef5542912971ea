//! What is known while one expression is typed.

use crate::javadoc::java::{Member, Type};
use crate::javadoc::oracle::{Checker, Condition, Value};

/// The error is for the user.
pub type Typed<T> = Result<T, String>;

/// The values that an expression may have, each with the condition under which it has it. `c ? a : b` has two, and
/// so has a condition that is used as a boolean.
pub type Cases<T = Value> = Vec<(Condition, T)>;

const MOST_CASES: usize = 32;

/// When an expression is evaluated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Before,
    After,
    /// Before the call, for the sake of a condition after it.
    Old,
}

#[derive(Clone, Copy)]
pub struct JavaChecker<'a> {
    pub checker: Checker<'a>,
    /// Whether a call of this method seems to change its receiver.
    pub changes: &'a dyn Fn(&Member) -> bool,
    pub moment: Moment,
    /// How many lambdas enclose the expression.
    pub depth: usize,
}

/// Where a class is looked for that the source does not import.
const USUAL_PACKAGES: [&str; 4] = ["java.util", "java.util.stream", "java.math", "java.time"];

impl JavaChecker<'_> {
    pub fn type_named(&self, written: &str) -> Typed<Type> {
        let usual = USUAL_PACKAGES.iter().map(|package| format!("{package}.{written}"));
        let mut names = std::iter::once(written.to_owned()).chain(usual);
        names
            .find_map(|name| self.checker.type_named(&name).ok())
            .ok_or_else(|| format!("there is no public class `{written}`; write it with its package"))
    }
}

pub fn always<T>(value: T) -> Cases<T> {
    vec![(Condition::TRUE, value)]
}

pub fn map<A, B>(cases: Cases<A>, change: impl Fn(A) -> Typed<B>) -> Typed<Cases<B>> {
    cases.into_iter().map(|(when, value)| Ok((when, change(value)?))).collect()
}

/// Each case of the one with each case of the other.
pub fn combine<A: Clone, B: Clone, C>(
    ones: &Cases<A>,
    others: &Cases<B>,
    join: impl Fn(A, B) -> Typed<C>,
) -> Typed<Cases<C>> {
    if ones.len() * others.len() > MOST_CASES {
        return Err(format!("it has more than {MOST_CASES} cases; split it with `;`"));
    }
    let pairs = ones.iter().flat_map(|one| others.iter().map(move |other| (one.clone(), other.clone())));
    pairs.map(|((a, one), (b, other))| Ok((Condition::and([a, b]), join(one, other)?))).collect()
}
