//! The tests of each class in their order, with their names and comments, before they are spelled.

use std::collections::{BTreeMap, HashMap};

use super::names::{self, Names, camel_case, comment};
use crate::javadoc::java::ClassName;
use crate::javadoc::laws::Law;
use crate::javadoc::oracle::Statement;
use crate::javadoc::search::{Case, Check, Goal, Kept, Outcome, Rank, Rule, Target, Test};

pub struct Entry<'a> {
    /// What it tests, as its comment says it.
    pub claims: Vec<String>,
    pub name: String,
    pub case: &'a Case,
    /// The finding that it fails with.
    pub failure: Option<String>,
    pub goals: Vec<Goal>,
    /// Whether an earlier run wrote it.
    pub is_kept: bool,
    rank: Rank,
}

/// A new entry, and the names that would suit it.
type Draft<'a> = (Entry<'a>, Vec<String>);

pub fn by_class<'a>(outcome: &'a Outcome) -> BTreeMap<&'a ClassName, Vec<Entry<'a>>> {
    let mut classes = BTreeMap::<_, (Vec<_>, Vec<_>)>::new();
    for Kept { test, rank } in &outcome.roster.kept {
        let entry = Entry {
            claims: test.claims.clone(),
            name: test.name.clone(),
            case: &test.case,
            failure: test.failure.clone(),
            goals: test.goals.clone(),
            is_kept: true,
            rank: *rank,
        };
        classes.entry(&test.class).or_default().0.push(entry);
    }
    for (class, draft) in passing(&outcome.roster.tests).chain(failing(outcome)).chain(of_laws(outcome)) {
        classes.entry(class).or_default().1.push(draft);
    }
    classes.into_iter().map(|(class, (kept, drafts))| (class, merged(kept, drafts))).collect()
}

/// The kept tests stay in their order, and keep their names.
fn merged<'a>(mut entries: Vec<Entry<'a>>, drafts: Vec<Draft<'a>>) -> Vec<Entry<'a>> {
    let mut names = Names::default();
    entries.iter_mut().for_each(|entry| entry.name = names.take(vec![entry.name.clone()]));
    for (entry, offers) in drafts {
        let position = entries.iter().position(|other| other.rank > entry.rank).unwrap_or(entries.len());
        entries.insert(position, Entry { name: names.take(offers), ..entry });
    }
    entries
}

fn entry(claims: Vec<String>, case: &Case, goals: Vec<Goal>, rank: Rank) -> Entry<'_> {
    let claims = claims.iter().map(|claim| comment(claim)).collect();
    Entry { claims, name: String::new(), case, failure: None, goals, is_kept: false, rank }
}

fn passing<'a>(tests: &'a [Test]) -> impl Iterator<Item = (&'a ClassName, Draft<'a>)> {
    let stems: Vec<_> = tests.iter().map(|test| (&test.member().class.name, names::stem_of(test))).collect();
    let mut kin = HashMap::<_, Vec<_>>::new();
    stems.iter().zip(tests).for_each(|(stem, test)| kin.entry(stem.clone()).or_default().push(test));
    tests.iter().zip(stems).map(move |(test, stem)| {
        let siblings: Vec<_> =
            kin[&stem].iter().copied().filter(|other| !std::ptr::eq(*other, test)).collect();
        let rank = match test.is_of_whole_class() {
            true => Rank::WholeClass,
            false => Rank::of(test.member(), Some(test.checks[0].statement)),
        };
        let entry = entry(claims(test), &test.case, distinct(test.goals()), rank);
        (stem.0, (entry, names::offers(test, &stem.1, &siblings)))
    })
}

fn claims(test: &Test) -> Vec<String> {
    let of_member = |check: &Check| format!("{}: {}", check.member.name, check.statement.as_written());
    if test.is_of_whole_class() {
        let inputs = test.checks.iter().filter(|check| !check.is_null_check()).map(of_member);
        let laws = test.laws.iter().map(|law| law.says().to_owned());
        let opening = "The Javadoc of each of these methods says that its result is not null.".to_owned();
        return distinct(std::iter::once(opening).chain(inputs).chain(laws));
    }
    let claim = |check: &Check| match check.member == test.member() {
        true => check.statement.as_written(),
        false => of_member(check),
    };
    distinct(test.checks.iter().map(claim))
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut kept, item| {
        if !kept.contains(&item) {
            kept.push(item);
        }
        kept
    })
}

fn failing<'a>(outcome: &'a Outcome) -> impl Iterator<Item = (&'a ClassName, Draft<'a>)> {
    outcome.findings.iter().filter_map(|own| {
        let (case, id) = (own.failing_test()?, own.id());
        let goals = outcome.roster.goals_of_finding(&id)?.to_vec();
        let claims = own.statement.map(Statement::as_written).into_iter().collect();
        let entry = entry(claims, case, goals, Rank::of(own.member, own.statement));
        let failure = Some(format!("{} {id}: {}", own.rule, own.observed));
        let stem = names::stem(own.member, own.statement);
        let by_rule = format!("{stem}_{}", camel_case(&own.rule.to_string()));
        let thrown = own.thrown.iter().filter_map(|thrown| thrown.class.rsplit(['.', '$']).next());
        let by_exception = thrown.map(|thrown| format!("{stem}_{}", camel_case(thrown)));
        let offers = [stem.clone(), by_rule].into_iter().chain(by_exception).collect();
        Some((&own.member.class.name, (Entry { failure, ..entry }, offers)))
    })
}

fn of_laws<'a>(outcome: &'a Outcome) -> impl Iterator<Item = (&'a ClassName, Draft<'a>)> {
    let draft = |law: Law, target: &Target, case, goals, failure| {
        let subject = target.views.iter().map(String::as_str).chain(target.method_name());
        let name = subject.chain([&*law.function.name]).collect::<Vec<_>>().join("_");
        let receiver = camel_case(&format!("on {}", target.receiver.simple()));
        let offers = ["".into(), format!("_{}", camel_case(&law.family.name)), format!("_{receiver}")];
        let entry = Entry { failure, ..entry(vec![law.says().into()], case, goals, Rank::Law) };
        (entry, offers.map(|suffix| name.clone() + &suffix).to_vec())
    };
    outcome.laws.iter().flat_map(move |laws| {
        let passing = laws.tests.iter().filter_map(move |own| {
            let goal = Goal::of_law(&laws.class, own.law);
            (!outcome.roster.covers(goal)).then(|| draft(own.law, &own.target, &own.case, vec![goal], None))
        });
        let failing = laws.violations.iter().filter_map(move |own| {
            let (case, id) = (own.failing_test()?, own.id());
            let goals = outcome.roster.goals_of_finding(&id)?.to_vec();
            let failure = format!("{} {id}: {}", Rule::BrokenLaw, own.observed);
            Some(draft(own.law, &own.target, case, goals, Some(failure)))
        });
        passing.chain(failing).map(|draft| (&laws.class, draft))
    })
}
