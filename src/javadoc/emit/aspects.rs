//! AspectJ aspects in annotation style, one for each class, with their runtime and an `aop.xml`.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use askama::Template;
use rustc_hash::FxHashMap;

use super::duties::{self, Duties, Duty, Forbidden, Gap, Tally, can_name};
use super::names::ascii;
use super::suite::{Generated, Stamp};
use crate::javadoc::java::{Class, ClassKind, ClassName, Literal, Member, Symbols, Type};
use crate::javadoc::oracle::effects::may_disturb;
use crate::javadoc::oracle::{
    Claim, Condition, Contract, Fact, Proposition, Rule, Style, Value, ValueKind, When, java_literal,
};
use crate::javadoc::search::test_package;

const RUNTIME_PACKAGE: &str = "docoracle/aspects";
const RUNTIME: [(&str, &str); 9] = [
    ("BrokenContract", include_str!("../../../templates/aspects/runtime/BrokenContract.java")),
    ("BrokenPrecondition", include_str!("../../../templates/aspects/runtime/BrokenPrecondition.java")),
    ("Call", include_str!("../../../templates/aspects/runtime/Call.java")),
    ("Contract", include_str!("../../../templates/aspects/runtime/Contract.java")),
    ("Facts", include_str!("../../../templates/aspects/runtime/Facts.java")),
    ("Judge", include_str!("../../../templates/aspects/runtime/Judge.java")),
    ("Monitor", include_str!("../../../templates/aspects/runtime/Monitor.java")),
    ("Oracle", include_str!("../../../templates/aspects/runtime/Oracle.java")),
    ("Values", include_str!("../../../templates/aspects/runtime/Values.java")),
];
const CONFIGURATION: &str = "META-INF/aop.xml";
/// A class file has room for only so many lambdas, so contracts go into nested classes, this many each.
const PART_SIZE: usize = 32;
/// In characters. javac takes 65,535 bytes in a literal.
const SENTENCE_LIMIT: usize = 4000;

pub struct AspectFile {
    path: PathBuf,
    text: String,
    /// Zero for the runtime and the configuration.
    pub oracles: usize,
}

impl Generated for AspectFile {
    const SUFFIX: &str = "DocAspect.java";

    fn path(&self) -> &Path {
        &self.path
    }

    fn text(&self) -> &str {
        &self.text
    }
}

#[derive(Template)]
#[template(path = "aspects/aspect.java.txt", escape = "none")]
struct Aspect<'a> {
    stamp: Stamp,
    package: String,
    name: &'a str,
    subject: String,
    pointcut: Vec<String>,
    parts: Vec<&'a [Entry]>,
}

#[derive(Template)]
#[template(path = "aspects/aop.xml")]
struct Configuration {
    stamp: String,
    aspects: Vec<String>,
    /// None if every class has to be offered to the weaver.
    packages: BTreeSet<String>,
}

/// One member's contract. Every field but the name is Java text.
struct Entry {
    name: String,
    signature: String,
    /// What follows `new Contract()`.
    steps: Vec<String>,
    oracles: usize,
}

/// No files if there is nothing to check. An override among `classes` that has no contract and no text
/// of its own is held to the contract that it inherits.
pub fn files(
    contracts: &[Contract],
    classes: &[Arc<Class>],
    symbols: &Symbols,
    models: &[String],
) -> (Vec<AspectFile>, Tally) {
    let mut tally = Tally::default();
    let mut by_member = FxHashMap::default();
    let forbidden = Forbidden::by(contracts);
    for contract in contracts {
        let gap = (!can_weave(&contract.member)).then_some(Gap::Inaccessible);
        let objection = |duty: &Duty| {
            let mut conditions = duty.claim.postcondition().into_iter().chain([duty.guard]);
            gap.or(conditions.any(|condition| may_disturb(condition, symbols)).then_some(Gap::SideEffect))
        };
        let duties = Duties::of(contract, &forbidden, symbols, objection, &mut tally);
        by_member.insert(contract.member.key(), Checks::of(duties, &mut tally));
    }
    let mut by_class = BTreeMap::<_, Vec<_>>::new();
    for member in
        classes.iter().flat_map(Class::members).filter(|it| !it.modifiers.is_abstract && can_weave(it))
    {
        let inherited = || {
            let overridden = symbols.overridden(&member);
            let nearest = overridden.iter().find(|ancestor| symbols.has_own_text(ancestor))?;
            by_member.get(&nearest.key()).filter(|_| !symbols.has_own_text(&member))
        };
        if let Some(checks) = by_member.get(&member.key()).or_else(inherited).filter(|it| it.written > 0) {
            by_class.entry(member.class.name.clone()).or_default().push(entry(&member, checks, symbols));
        }
    }
    if by_class.is_empty() {
        return (Vec::new(), tally);
    }
    let mut files: Vec<_> = by_class.iter().map(|(class, entries)| aspect(class, entries, models)).collect();
    files.extend(RUNTIME.map(|(name, source)| {
        let class = ClassName::top_level(RUNTIME_PACKAGE, name);
        let text = format!("{}\n{source}", Stamp::new(&class, models));
        AspectFile { path: format!("{}.java", class.path()).into(), text, oracles: 0 }
    }));
    files.push(configuration(by_class.keys().collect(), models));
    (files, tally)
}

/// The JDK is loaded before the weaver, and an enum's constructor has parameters of javac's own.
fn can_weave(member: &Member) -> bool {
    let class = &member.class;
    test_package(&class.name) == class.name.package()
        && !(member.is_constructor() && class.kind == ClassKind::Enum)
}

/// It lies in the subject's package, so that it can name what the subject can.
fn aspect_name(subject: &ClassName) -> ClassName {
    // Doubling keeps `A_B` apart from `A.B`.
    let simple = format!("{}DocAspect", subject.without_package().replace('_', "__").replace('.', "_"));
    ClassName::top_level(subject.package_path(), &simple)
}

fn aspect(subject: &ClassName, entries: &[Entry], models: &[String]) -> AspectFile {
    let own = aspect_name(subject);
    // By name alone: the runtime tells overloads apart by their erasures, which a pattern does not use.
    let names: BTreeSet<_> = entries.iter().map(|entry| entry.name.as_str()).collect();
    let executions = names.into_iter().enumerate().map(|(index, name)| {
        let pattern = if name == "<init>" { format!("{subject}.new") } else { format!("* {subject}.{name}") };
        format!("{}execution({pattern}(..))", if index == 0 { "" } else { " || " })
    });
    let pointcut = [format!("within({subject}) && (")].into_iter().chain(executions).chain([")".into()]);
    let aspect = Aspect {
        stamp: Stamp::new(subject, models),
        package: own.package(),
        name: own.simple(),
        subject: string(&subject.binary()),
        pointcut: pointcut.map(|part| string(&part)).collect(),
        parts: entries.chunks(PART_SIZE).collect(),
    };
    AspectFile {
        path: format!("{}.java", own.path()).into(),
        text: ascii(&aspect.to_string()) + "\n",
        oracles: entries.iter().map(|entry| entry.oracles).sum(),
    }
}

fn configuration(subjects: Vec<&ClassName>, models: &[String]) -> AspectFile {
    let mut packages: BTreeSet<_> = subjects.iter().map(|subject| subject.package()).collect();
    if packages.contains("") {
        packages.clear();
    }
    let configuration = Configuration {
        stamp: Stamp::new(&ClassName::new(RUNTIME_PACKAGE), models).xml(),
        aspects: subjects.iter().map(|subject| aspect_name(subject).binary()).collect(),
        packages,
    };
    AspectFile { path: CONFIGURATION.into(), text: configuration.to_string() + "\n", oracles: 0 }
}

/// The judge's rulings on one member, as far as an aspect can see.
struct Checks<'a> {
    duties: Duties<'a>,
    /// For each duty.
    tests: Vec<Tests>,
    written: usize,
}

struct Tests {
    is_unmet: When,
    faults: Vec<(Rule, When)>,
}

impl<'a> Checks<'a> {
    fn of(duties: Duties<'a>, tally: &mut Tally) -> Self {
        // The runtime watches a call only in the code that its receiver runs.
        let eye = |fact: &Fact| Some(When::from(*fact != Fact::Overridden) & When::of(fact.clone()));
        let is_valid = duties.is_valid(&eye);
        let (mut tests, mut written) = (Vec::new(), 0);
        for duty in &duties.list {
            let mut faults = duties.faults(duty, &eye);
            let can_fail = !faults.is_empty();
            faults
                .iter_mut()
                .for_each(|(_, when)| *when = duties.simplified(&(is_valid.clone() & when.clone()), &[]));
            faults.retain(|(_, when)| *when != When::FALSE);
            match can_fail && faults.is_empty() && duties.is_uncertain {
                true => tally.leave_out(Gap::Validity),
                false => written += 1,
            }
            tests.push(Tests { is_unmet: duties.is_unmet(duty, &eye), faults });
        }
        tally.written += written;
        Self { duties, tests, written }
    }

    fn asks(&self, fact: &Fact) -> bool {
        let mut all =
            self.tests.iter().flat_map(|own| own.faults.iter().map(|fault| &fault.1).chain([&own.is_unmet]));
        all.any(|when| when.atoms().contains(&fact))
    }
}

/// `member` is the one to weave: that of the checks, or an override of it.
fn entry(member: &Member, checks: &Checks, symbols: &Symbols) -> Entry {
    let terms = Terms::new(checks.duties.member, member.class.name.package_path(), symbols);
    let oracles = checks.duties.list.iter().zip(&checks.tests);
    Entry {
        name: member.name.to_string(),
        signature: string(&format!("{}({})", member.name, duties::reflected_parameters(member).join(","))),
        steps: oracles.map(|(duty, tests)| terms.oracle(duty, tests, checks)).collect(),
        oracles: checks.written,
    }
}

/// Conditions as lambdas over the runtime's `Call`.
struct Terms<'a> {
    member: &'a Member,
    /// 1 if the call has an outer instance before its arguments.
    shift: usize,
    parameters: Vec<String>,
    this: String,
    result: String,
}

impl<'a> Terms<'a> {
    fn new(member: &'a Member, package: &str, symbols: &Symbols) -> Self {
        let typed = |ty: &Type, text: String| match ty.erasure() {
            ty if ty == Type::object() || !can_name(&ty, Some(package), symbols) => text,
            ty => format!("(({}) {text})", ty.erased_name()),
        };
        let shift = usize::from(duties::outer_instance(member).is_some());
        let own = Type::raw(member.class.name.clone());
        let parameters = member.parameters.iter().enumerate();
        Self {
            member,
            shift,
            parameters: parameters
                .map(|(i, it)| typed(&it.ty, format!("$.operand({})", i + shift + 1)))
                .collect(),
            this: typed(&own, if member.is_constructor() { "$.result()" } else { "$.operand(0)" }.into()),
            result: typed(if member.is_constructor() { &own } else { &member.returns }, "$.result()".into()),
        }
    }

    fn oracle(&self, duty: &Duty, tests: &Tests, checks: &Checks) -> String {
        let place = &duty.statement.place;
        let sentence = format!("{}:{}: {}", place.file, place.line, duty.statement.as_written());
        let sentence = string(&sentence.chars().take(SENTENCE_LIMIT).collect::<String>());
        let mut lines = vec![format!(".with(new Oracle({sentence})")];
        lines.extend(duty.claim.cases().iter().map(|case| format!(".when({})", self.term(case).0)));
        let has_denial =
            matches!(duty.claim, Claim::Requires { .. } | Claim::Throws { .. } | Claim::Allows { .. });
        if has_denial && checks.asks(&Fact::Denied(duty.number)) {
            lines.push(format!(".deniedWhen({})", self.term(&duty.guard.negated()).0));
        }
        if let Some(condition) = duty.claim.postcondition() {
            let (claim, olds) = self.term(condition);
            lines.extend(olds.iter().map(|old| format!(".remembering($ -> {old})")));
            lines.push(format!(".then({claim})"));
        }
        let test = |when: &When| when.surely(&|fact| self.fact(fact, &checks.duties).map(Proposition::of));
        if tests.is_unmet != When::FALSE {
            lines.push(format!(".unmetWhen($ -> {})", test(&tests.is_unmet)));
        }
        lines.extend(
            tests.faults.iter().map(|(rule, when)| format!(".breaks(\"{rule}\", $ -> {})", test(when))),
        );
        lines.join("\n                            ") + ")"
    }

    /// As a question to the runtime's `Facts`, which numbers only the oracles that it has.
    fn fact(&self, fact: &Fact, duties: &Duties) -> Option<String> {
        let position = |oracle: &usize| duties.list.iter().position(|duty| duty.number == *oracle);
        let shifted = |slot: &usize| if *slot == 0 { 0 } else { slot + self.shift };
        Some(match fact {
            Fact::Case { oracle, index } => format!("$.isCase({}, {index})", position(oracle)?),
            Fact::Denied(oracle) => format!("$.isDenied({})", position(oracle)?),
            Fact::Kept(oracle) => format!("$.isKept({})", position(oracle)?),
            Fact::Broken(oracle) => format!("$.isBroken({})", position(oracle)?),
            Fact::Null(slot) => format!("$.isNull({})", shifted(slot)),
            Fact::HoldsNull(slot) => format!("$.holdsNull({})", shifted(slot)),
            Fact::Plain(slot) => format!("$.isPlain({})", shifted(slot)),
            Fact::Huge => "$.isHuge()".into(),
            Fact::Returned => "$.returned()".into(),
            Fact::NotANumber => "$.isNaN()".into(),
            Fact::Threw(class) => format!("$.threw({})", string(&class.binary())),
            Fact::Unsupported => "$.isUnsupported()".into(),
            Fact::FromOwnClass => "$.isFromOwnClass()".into(),
            _ => return None,
        })
    }

    /// With the values that it needs from before the call.
    fn term(&self, condition: &Condition) -> (String, Vec<String>) {
        let olds = RefCell::new(Vec::<String>::new());
        let old = |value: &Value, text: &str| {
            let mut olds = olds.borrow_mut();
            let index = olds.iter().position(|known| known == text).unwrap_or(olds.len());
            if index == olds.len() {
                olds.push(text.into());
            }
            format!("(({}) $.old({index}))", value.ty.erased_name())
        };
        let style = Style {
            parameters: self.parameters.clone(),
            this: &self.this,
            result: &self.result,
            old: &old,
            ..Style::of(self.member)
        };
        let mut text = style.condition(condition);
        for iterable in self.traversed(condition) {
            text = format!("Call.isRepeatable({}) && ({text})", style.value(&iterable));
        }
        (format!("$ -> {text}"), olds.into_inner())
    }

    /// The plain `Iterable`s that the condition looks into. Some give their elements only once.
    fn traversed(&self, condition: &Condition) -> Vec<Value> {
        let mut found = Vec::new();
        match condition {
            Condition::And(parts) | Condition::Or(parts) => {
                found.extend(parts.iter().flat_map(|part| self.traversed(part)))
            }
            Condition::Quantified { source, .. } => found.push(source.clone()),
            _ => condition.walk(&mut |value| found.extend(value.receivers().into_iter().cloned())),
        }
        let mut found: Vec<_> =
            found.into_iter().filter(|value| value.ty.is_class("java/lang/Iterable")).collect();
        found.retain(|value| !matches!(value.kind, ValueKind::Element(_)));
        found.dedup();
        found
    }
}

fn string(text: &str) -> String {
    java_literal(&Literal::String(text.into()))
}
