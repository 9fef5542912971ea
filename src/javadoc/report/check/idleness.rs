//! Whether a run tested nothing, so that passing would mean nothing, and why.

use std::collections::BTreeMap;

use super::gaps::listed;
use super::marks::Tally;
use super::results::{MemberResult, Results, Sentence, Tried};
use super::summary::why;
use crate::javadoc::search::Reach;
use crate::system::terminal::printable;
use crate::system::wording::counted;

/// Names the properties that were never exercised, if there are any. Someone wrote each of them to have it checked.
pub fn idle_properties(results: &Results) -> Option<String> {
    let idle = results.oracles().filter(|(_, sentence, tried)| {
        sentence.is_property && !matches!(tried.reach, Reach::Exercised | Reach::OutOfTime)
    });
    let line = |(member, sentence, tried): (&MemberResult, &Sentence, &Tried)| {
        let cause = match (&tried.obstacle, tried.reach) {
            (Some(obstacle), _) => format!("cannot build {}: {}", obstacle.r#type, obstacle.why),
            (None, Reach::NoValidCall) => "no values that were tried meet its assumptions".into(),
            (None, reach) => why(reach).into(),
        };
        printable(&format!("{}:{}: {}: {cause}", sentence.file, sentence.line, member.name))
    };
    let lines: Vec<_> = idle.map(line).collect();
    (!lines.is_empty()).then(|| {
        format!(
            "never exercised {} of the properties:{}\nAssume less, make the values in the body from simpler parameters, \
             or name `factories` in docoracle.toml. --notes shows a call that had to be stopped.",
            lines.len(),
            listed(lines)
        )
    })
}

/// The causes and the cure, if the run exercised no oracle and no law. A part of a run, under `--since` or
/// `--shard`, may hold nothing that can be tested, and so may a module; it is idle only if its classes did not load or had no time.
pub fn idleness(results: &Results) -> Option<String> {
    let mut oracles = BTreeMap::<_, usize>::new();
    results.oracles().for_each(|(.., tried)| *oracles.entry(tried.reach).or_default() += 1);
    let laws: Vec<_> = results.laws().map(|(_, laws)| laws.reach).collect();
    let reaches = || oracles.keys().chain(&laws);
    let (scope, is_empty) = (&results.scope, reaches().next().is_none());
    let has = |wanted| reaches().any(|reach| *reach == wanted);
    let has_failures = !scope.gaps.uninitialized.is_empty();
    if has(Reach::Exercised) {
        return None;
    } else if !results.is_complete {
        return Some("the budget ran out before any oracle was exercised; raise --budget".into());
    } else if (!scope.is_whole() || scope.may_be_idle) && !has_failures && !has(Reach::NotOnClasspath) {
        return None;
    }

    let mut causes: Vec<_> = scope.gaps.failures().collect();
    let unreached = |(&reach, count)| format!("{} unreached, as {}", counted(count, "oracle"), why(reach));
    causes.extend(oracles.iter().map(unreached));
    if !laws.is_empty() {
        causes.push("no class could be held to a law".into());
    }
    match Tally::of(results.members()).untranslated {
        0 if is_empty => causes.push("no sentence gave an oracle, and no law is about these classes".into()),
        0 => {}
        count => causes.push(format!("{} could not be read", counted(count, "sentence"))),
    }
    if scope.gaps.hidden_classes > 0 {
        causes.push("--visibility hides some classes".into());
    }
    let cure = match is_empty {
        _ if has_failures => {
            "If a class needs an environment variable or a system property, name it in `environment` or \
                 `properties` under [search] in docoracle.toml."
        }
        true => "`docoracle compile --all` shows how each sentence was read.",
        false => "--unreached and --notes say more.",
    };
    Some(format!("nothing was tested: no oracle and no law was exercised{}\n{cure}", listed(causes)))
}
