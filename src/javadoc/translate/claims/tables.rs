//! Translates tables of `call = result`.

use super::said::Said;
use crate::javadoc::java::{Formula, Literal, Place, Section, SpanKind, Type, shown_lines};
use crate::javadoc::oracle::{Checked, Checker, Claim, Condition, Outcome, Reason, Value, ValueKind};
use crate::javadoc::translate::ground::outcomes::returns;
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::{Lexicon, List};

/// A longer table is read no further, since each row with a wildcard names all the others.
const MOST_ROWS: usize = 200;

struct Row<'a> {
    text: &'a str,
    place: Place,
    arguments: Checked<Vec<Option<Value>>>,
    result: &'a str,
}

/// Each row that calls this member, with its place and what it says.
pub fn translate(scope: &Scope, section: &Section) -> Vec<(String, Place, Said)> {
    let checker = scope.checker(section);
    let mut rows = Vec::new();
    let tables: Vec<_> = section
        .spans
        .iter()
        .filter(|span| span.kind == SpanKind::Preformatted && scope.member.modifiers.is_static)
        .map(|span| (span, shown_lines(&span.text)))
        .collect();
    for (span, lines) in &tables {
        for (number, text) in lines.iter().enumerate() {
            let place = Place { line: span.place.line + number as u32, ..span.place.clone() };
            rows.extend(split(text.trim(), scope).map(|(arguments, result)| Row {
                text: text.trim(),
                place,
                arguments: typed(&checker, &arguments),
                result,
            }));
        }
    }
    rows.truncate(MOST_ROWS);
    let covered: Vec<_> = rows
        .iter()
        .map(|row| row.arguments.clone().and_then(|arguments| coverage(&checker, &arguments)))
        .collect();
    let translated = rows.iter().enumerate().map(|(index, row)| {
        let claim = || {
            let (arguments, own) = (row.arguments.clone()?, covered[index].clone()?);
            // Alone among variable arguments, `*` is one of them and not the array.
            if covered[..index].contains(&covered[index]) || (scope.member.is_varargs && arguments == [None])
            {
                return Err(Reason::Ambiguous);
            }
            let others = covered
                .iter()
                .flatten()
                .filter(|other| arguments.contains(&None) && **other != own && !other.excludes(&own));
            // A narrower row is an exception to this one; this one is an exception to a wider.
            let others = others.filter(|other| {
                !other.conjuncts().iter().all(|part| own.conjuncts().contains(part))
                    && **other != Condition::TRUE
            });
            let guard =
                Condition::and([own.clone()].into_iter().chain(others.map(Condition::not_true))).simplified();
            Ok(Claim::Example {
                outcome: outcome(&checker, row.result, &scope.language.lexicon)?,
                arguments,
                guard,
            })
        };
        let said =
            claim().map_or_else(Said::lost, |claim| Said { oracles: vec![claim.into()], ..Said::default() });
        (row.text.split_whitespace().collect::<Vec<_>>().join(" "), row.place.clone(), said)
    });
    translated.collect()
}

/// The arguments and the result's text, if the line is a call of this member and then `=`.
fn split<'a>(line: &'a str, scope: &Scope) -> Option<(Vec<Formula>, &'a str)> {
    let lexicon = &scope.language.lexicon;
    line.match_indices(')').take(20).find_map(|(at, _)| {
        let rest = line[at + 1..].trim_start_matches([' ', '\t', ';']);
        let result = after(List::TableArrow, rest, lexicon)
            .or_else(|| after(List::TableThrows, rest, lexicon).map(|_| rest))?;
        let Formula::Call { target, name, arguments } = Formula::parse(&line[..=at])? else { return None };
        let is_own = name == *scope.member.name
            && target.is_none_or(|target| {
                target.dotted().is_some_and(|class| scope.member.class.name.qualified().ends_with(&class))
            });
        is_own.then(|| (arguments, result.trim().trim_end_matches(';')))
    })
}

/// The text after the first of the list's phrases that it starts with.
fn after<'a>(list: List, text: &'a str, lexicon: &Lexicon) -> Option<&'a str> {
    lexicon.words(list).iter().find_map(|phrase| {
        let (start, rest) = text.split_at_checked(phrase.len())?;
        start.bytes().eq(phrase.bytes().map(|byte| if byte == b'_' { b' ' } else { byte })).then_some(rest)
    })
}

fn typed(checker: &Checker, arguments: &[Formula]) -> Checked<Vec<Option<Value>>> {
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
fn coverage(checker: &Checker, arguments: &[Option<Value>]) -> Checked<Condition> {
    let fixed = arguments
        .iter()
        .enumerate()
        .filter_map(|(index, value)| Some((checker.parameter(index), value.clone()?)));
    let tests = fixed.map(|(parameter, value)| {
        checker.compare(parameter, crate::javadoc::oracle::Comparison::Equal, value)
    });
    Ok(Condition::and(tests.collect::<Checked<Vec<_>>>()?))
}

fn outcome(checker: &Checker, text: &str, lexicon: &Lexicon) -> Checked<Outcome> {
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
        Formula::Literal(Literal::String(text)) if has_identity_hash(&text) => {
            return Err(Reason::Ambiguous);
        }
        formula @ Formula::Literal(Literal::Double(_)) => checker.value(&formula)?,
        formula => constant(checker.value_as(&formula, &result.ty)?)?,
    };
    Ok(Outcome::Returns { condition: returns(checker, &result, value.clone())?, value: value.into() })
}

/// `java.lang.String@1e23`.
fn has_identity_hash(text: &str) -> bool {
    text.split('@')
        .skip(1)
        .any(|after| after.chars().take_while(char::is_ascii_hexdigit).count() >= 2 && !after.contains('.'))
}
