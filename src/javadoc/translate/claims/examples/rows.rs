//! Types one call of a static member on constants, and its result.

use super::scan::after;
use super::shown::has_identity_hash;
use crate::javadoc::java::{Formula, Literal, Primitive, Section, Type};
use crate::javadoc::oracle::{Checked, Checker, Claim, Condition, Outcome, Reason, Value, ValueKind};
use crate::javadoc::translate::claims::said::Said;
use crate::javadoc::translate::ground::outcomes::returns;
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::{Lexicon, List};

/// One call of a static member on constants, with a result that must be exact.
pub fn single(scope: &Scope, section: &Section, call: &str, result: &str) -> Option<Said> {
    let checker = scope.checker(section);
    let arguments = typed(&checker, &own_arguments(call, scope)?).ok().filter(|own| !own.contains(&None))?;
    let is_exact = scope.member.returns.number().is_none_or(|number| number < Primitive::Float);
    let outcome = outcome(&checker, result, &scope.language.lexicon).ok().filter(|_| is_exact)?;
    Some(Said::of(Claim::Example {
        guard: coverage(&checker, &arguments).ok()?.simplified(),
        arguments,
        outcome,
    }))
}

pub fn own_arguments(call: &str, scope: &Scope) -> Option<Vec<Formula>> {
    let member = Some(scope.member).filter(|own| own.modifiers.is_static)?;
    let Formula::Call { target, name, arguments } = Formula::parse(call)? else { return None };
    let is_own_class = |target: Box<Formula>| {
        target.dotted().is_some_and(|class| member.class.name.qualified().ends_with(&class))
    };
    (name == *member.name && target.is_none_or(is_own_class)).then_some(arguments)
}

pub fn typed(checker: &Checker, arguments: &[Formula]) -> Checked<Vec<Option<Value>>> {
    let parameters = &checker.member.parameters;
    // A name in a table is a placeholder, even if a parameter has it too.
    let one = |formula: &Formula, ty: &Type| match formula {
        Formula::Wildcard => Ok(None),
        _ => checker.value_as(formula, ty).and_then(constant).map(Some),
    };
    let direct = || match arguments.len() == parameters.len() {
        true => {
            arguments.iter().zip(parameters).map(|(formula, parameter)| one(formula, &parameter.ty)).collect()
        }
        false => Err(Reason::IllTyped),
    };
    direct().or_else(|reason| {
        let (last, fixed) = parameters
            .split_last()
            .filter(|(_, fixed)| checker.member.is_varargs && arguments.len() >= fixed.len())
            .ok_or(reason)?;
        let rest = Formula::Array(None, arguments[fixed.len()..].to_vec());
        let fixed = arguments.iter().zip(fixed).map(|(formula, parameter)| one(formula, &parameter.ty));
        fixed.chain([one(&rest, &last.ty)]).collect()
    })
}

fn constant(value: Value) -> Checked<Value> {
    let mut is_constant = true;
    value.walk(&mut |part| is_constant &= !matches!(part.kind, ValueKind::Parameter(_) | ValueKind::This));
    if is_constant { Ok(value) } else { Err(Reason::Ungrounded) }
}

/// The calls that have these arguments.
pub fn coverage(checker: &Checker, arguments: &[Option<Value>]) -> Checked<Condition> {
    let fixed = arguments
        .iter()
        .enumerate()
        .filter_map(|(index, value)| Some((checker.parameter(index), value.clone()?)));
    let tests = fixed.map(|(parameter, value)| {
        checker.compare(parameter, crate::javadoc::oracle::Comparison::Equal, value)
    });
    Ok(Condition::and(tests.collect::<Checked<Vec<_>>>()?))
}

pub fn outcome(checker: &Checker, text: &str, lexicon: &Lexicon) -> Checked<Outcome> {
    let name = after(List::TableThrows, text, lexicon).unwrap_or(text).trim();
    if let Some(exception) =
        checker.type_named(name).ok().filter(|ty| checker.is_a(ty, "java/lang/Throwable"))
    {
        return Ok(Outcome::Throws(exception));
    }
    let result = checker.result()?;

    let value = match Formula::parse(text).ok_or(Reason::NoParse)? {
        // It is the input in one table, and anything at all in the next.
        Formula::Wildcard => return Err(Reason::Ambiguous),
        // Where a cell breaks a literal over lines, there is no telling what stood between the parts.
        Formula::Literal(Literal::String(own)) if has_identity_hash(&own) || text.contains('\n') => {
            return Err(Reason::Ambiguous);
        }
        formula @ Formula::Literal(Literal::Double(_)) => checker.value(&formula)?,
        formula => constant(checker.value_as(&formula, &result.ty)?)?,
    };
    Ok(Outcome::Returns { condition: returns(checker, &result, value.clone())?, value: value.into() })
}
