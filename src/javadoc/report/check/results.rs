//! What a run of `check` learned, in a form that needs no project: it can be saved, merged and rendered.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::annotated;
use super::excused::Excused;
use super::laws::ClassLaws;
use super::records;
use super::scope::Scope;
use super::wording::{self, Wording};
use crate::javadoc::java::{Class, ClassName, Visibility};
use crate::javadoc::oracle::{Contract, Reason, Statement};
use crate::javadoc::project::Project;
use crate::javadoc::report::statements::describe;
use crate::javadoc::search::{
    self, Code, Finding, Leniency, Level, Obstacle, Outcome, Reach, Rule, Violation,
};
use crate::system::terminal::printable;

#[derive(Deserialize, Serialize)]
pub struct Results {
    pub scope: Scope,
    /// False if the budget ran out.
    pub is_complete: bool,
    /// How many members were searched.
    pub searched: usize,
    /// Every class that was looked at, documented or not, ordered by `path`.
    pub classes: Vec<ClassResult>,
}

#[derive(Deserialize, Serialize)]
pub struct ClassResult {
    /// `a/b/Outer.Inner`.
    pub path: String,
    /// From the top of the repository.
    pub file: String,
    pub members: Vec<MemberResult>,
    /// The ids of the members that are not public and gave no statement: `--visibility` may have hidden them.
    pub hidden: Vec<String>,
    /// Whether it is not public, so that `--visibility` may have hidden it from the laws.
    #[serde(default)]
    pub is_hidden: bool,
    /// None if no law is about it, as in files that were saved before there were laws.
    #[serde(default)]
    pub laws: Option<ClassLaws>,
}

#[derive(Default, Deserialize, Serialize)]
pub struct MemberResult {
    /// As [`Member::id`](crate::javadoc::java::Member::id) gives it.
    pub id: String,
    /// `Outer.Inner.merge(Object[], int)`.
    pub name: String,
    pub sentences: Vec<Sentence>,
    pub findings: Vec<Reported>,
    /// Files that were saved before excuses were counted have none.
    #[serde(default)]
    pub excused: Vec<Excused>,
    pub dropped: Vec<Dropped>,
}

#[derive(Deserialize, Serialize)]
pub struct Sentence {
    /// With its tag.
    pub text: String,
    pub file: String,
    pub line: u32,
    pub inherited_from: Option<String>,
    pub is_partial: bool,
    /// Only names suggest its oracles, so the text claims none of them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_suggested: bool,
    /// It stands for a property that someone wrote.
    #[serde(default)]
    pub is_property: bool,
    pub skipped: Option<Reason>,
    pub oracles: Vec<Tried>,
}

#[derive(Deserialize, Serialize)]
pub struct Tried {
    pub oracle: String,
    pub reach: Reach,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<Obstacle>,
    /// Why a sample did not run, or what the member did that had to be stopped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// Its `unreached` line in JSON Lines, if it has one.
    pub record: Option<String>,
}

#[derive(Deserialize, Serialize)]
pub struct Reported {
    pub id: String,
    pub group: String,
    pub rule: Rule,
    pub level: Level,
    /// As the user named it.
    pub file: String,
    pub repository_file: String,
    pub line: u32,
    /// Among its member's sentences.
    pub sentence: Option<usize>,
    /// The name of the law that it breaks.
    #[serde(default)]
    pub law: Option<String>,
    /// What the call broke, if it is reported under another rule.
    #[serde(default)]
    pub underlying: Option<Rule>,
    /// There is a reason to doubt that its sentence is broken.
    #[serde(default)]
    pub is_doubtful: bool,
    /// It is of the kind of note that is most often a fault.
    #[serde(default)]
    pub is_pressing: bool,
    /// Only objects that make little sense show it.
    #[serde(default)]
    pub is_odd: bool,
    /// The exception that came, and the method that threw it.
    #[serde(default)]
    pub site: Option<String>,
    /// `@SuppressWarnings` covers it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_annotated: bool,
    pub wording: Wording,
    /// Its line in JSON Lines.
    pub record: String,
    #[serde(skip)]
    pub standing: Standing,
    /// The notes that this one stands for.
    #[serde(skip)]
    pub repeats: Vec<Repeat>,
}

/// A note that is told with another of the same cause.
#[derive(Serialize)]
pub struct Repeat {
    pub id: String,
    /// As [`MemberResult::name`].
    pub name: String,
    pub file: String,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    #[default]
    New,
    Baselined,
    Suppressed,
    /// A note that only odd objects show, and that nobody asked for.
    Odd,
    /// A note that another stands for.
    Repeated,
}

/// A witness that did not survive its replay.
#[derive(Deserialize, Serialize)]
pub struct Dropped {
    pub why: String,
    pub code: String,
}

/// A member's share of an [`Outcome`].
#[derive(Default)]
struct Share<'a> {
    coverage: Vec<&'a search::Coverage<'a>>,
    findings: Vec<&'a Finding<'a>>,
    excused: Vec<&'a search::Excused<'a>>,
    dropped: Vec<&'a search::Dropped<'a>>,
}

impl Results {
    /// `classes` are those that were searched; the contracts of others are passed over.
    pub fn new(
        scope: Scope,
        classes: &[Arc<Class>],
        contracts: &[&Contract],
        outcome: &Outcome,
        project: &Project,
    ) -> Self {
        let mut shares = FxHashMap::<_, Share>::default();
        outcome
            .coverage
            .iter()
            .for_each(|own| shares.entry(own.member.key()).or_default().coverage.push(own));
        outcome
            .findings
            .iter()
            .for_each(|own| shares.entry(own.member.key()).or_default().findings.push(own));
        outcome.excused.iter().for_each(|own| shares.entry(own.member.key()).or_default().excused.push(own));
        outcome.dropped.iter().for_each(|own| shares.entry(own.member.key()).or_default().dropped.push(own));
        let contracts: FxHashMap<_, _> =
            contracts.iter().map(|contract| (contract.member.key(), contract)).collect();

        let lawful: FxHashMap<_, _> = outcome.laws.iter().map(|own| (&own.class, own)).collect();
        let mut results = Vec::new();
        for class in classes {
            let file = class.place.as_ref().map(|place| project.repository_path(&place.file));
            let is_public = project.symbols.exposure(&class.name) == Visibility::Public;
            let (mut members, mut hidden) = (Vec::new(), Vec::new());
            for member in class.members() {
                match contracts.get(&member.key()) {
                    Some(contract) => {
                        let share = shares.remove(&member.key()).unwrap_or_default();
                        members.push(MemberResult::new(contract, &share, project));
                    }
                    None if is_public && member.modifiers.visibility == Visibility::Public => {}
                    None => hidden.push(member.id()),
                }
            }
            let (path, file) = (class.name.path().into(), file.unwrap_or_default());
            let laws = lawful.get(&class.name);
            let mut result = ClassResult {
                path,
                file,
                members,
                hidden,
                is_hidden: !is_public,
                laws: laws.map(|own| ClassLaws::new(own)),
            };
            laws.iter().flat_map(|own| &own.violations).for_each(|violation| result.add(violation, project));
            results.push(result);
        }
        results.sort_by(|one, other| one.path.cmp(&other.path));
        Self { scope, is_complete: outcome.is_complete, searched: outcome.members, classes: results }
    }

    pub fn members(&self) -> impl Iterator<Item = &MemberResult> {
        self.classes.iter().flat_map(|class| &class.members)
    }

    pub fn members_mut(&mut self) -> impl Iterator<Item = &mut MemberResult> {
        self.classes.iter_mut().flat_map(|class| &mut class.members)
    }

    pub fn findings(&self, standing: Standing) -> impl Iterator<Item = &Reported> {
        self.members().flat_map(|member| &member.findings).filter(move |finding| finding.standing == standing)
    }

    /// The new findings by cause: errors, then the notes that are most often faults, then the other notes. Each of
    /// these come by rule, and then in the order of the sources.
    pub fn groups(&self) -> Vec<Vec<&Reported>> {
        let mut by_cause = BTreeMap::<_, Vec<_>>::new();
        self.findings(Standing::New)
            .for_each(|finding| by_cause.entry(&finding.group).or_default().push(finding));
        let mut groups: Vec<_> = by_cause.into_values().collect();
        groups.iter_mut().for_each(|group| group.sort_by_key(|own| (own.rank(), own.place())));
        groups.sort_by_key(|group| (group[0].rank(), group[0].rule, group[0].place()));
        groups
    }

    pub fn oracles(&self) -> impl Iterator<Item = (&MemberResult, &Sentence, &Tried)> {
        self.members().flat_map(|member| {
            member
                .sentences
                .iter()
                .flat_map(move |own| own.oracles.iter().map(move |tried| (member, own, tried)))
        })
    }

    /// The classes that some law is about, by their qualified names.
    pub fn laws(&self) -> impl Iterator<Item = (String, &ClassLaws)> {
        self.classes.iter().filter_map(|class| Some((class.name().qualified(), class.laws.as_ref()?)))
    }

    pub fn finding_ids(&self) -> BTreeSet<&str> {
        self.members().flat_map(|member| &member.findings).map(|finding| &*finding.id).collect()
    }
}

impl ClassResult {
    pub fn name(&self) -> ClassName {
        ClassName::new(&self.path)
    }

    /// A member that is undocumented, inherited or a view's is listed only for the sake of its violations.
    fn add(&mut self, violation: &Violation, project: &Project) {
        let (id, name) = (violation.target.id(&violation.class), violation.target.title(&violation.class));
        let is_own = |member: &MemberResult| member.id == id && member.name == name;
        let position = self.members.iter().position(is_own).unwrap_or(self.members.len());
        if position == self.members.len() {
            self.members.push(MemberResult { id, name, ..MemberResult::default() });
        }
        self.members[position].findings.push(Reported::of_violation(violation, project));
    }
}

impl MemberResult {
    fn new(contract: &Contract, share: &Share, project: &Project) -> Self {
        let dropped = share.dropped.iter().map(|dropped| Dropped {
            why: dropped.why.lines().next().unwrap_or_default().into(),
            code: dropped.case.statements.iter().map(Code::brief).collect::<Vec<_>>().join(" "),
        });
        Self {
            id: contract.member.id(),
            name: wording::name(&contract.member),
            sentences: contract.statements.iter().map(|own| Sentence::new(own, share)).collect(),
            findings: share.findings.iter().map(|own| Reported::new(own, contract, project)).collect(),
            excused: Excused::all(&share.excused, contract),
            dropped: dropped.collect(),
        }
    }
}

impl Sentence {
    fn new(statement: &Statement, share: &Share) -> Self {
        let oracles =
            share.coverage.iter().filter(|own| std::ptr::eq(own.statement, statement)).map(|own| Tried {
                oracle: describe(own.oracle, own.member),
                reach: own.reach,
                obstacle: own.obstacle.clone(),
                cause: own.cause.clone(),
                record: (own.reach != Reach::Exercised).then(|| records::unreached_record(own)),
            });
        Self {
            text: statement.as_written(),
            file: statement.place.file.to_string(),
            line: statement.place.line,
            inherited_from: statement.inherited_from.as_ref().map(ClassName::qualified),
            is_partial: statement.partial,
            is_suggested: statement.is_suggested(),
            is_property: statement.is_property(),
            skipped: statement.skipped,
            oracles: oracles.collect(),
        }
    }
}

impl Reported {
    fn new(finding: &Finding, contract: &Contract, project: &Project) -> Self {
        let place = finding.place();
        let position =
            |own: &Statement| contract.statements.iter().position(|statement| std::ptr::eq(statement, own));
        Self {
            id: finding.id(),
            group: finding.group(),
            rule: finding.reported_rule(),
            level: finding.level,
            file: place.file.to_string(),
            repository_file: project.repository_path(&place.file),
            line: place.line,
            sentence: finding.statement.and_then(position),
            law: None,
            underlying: Some(finding.rule.former()).filter(|rule| *rule != finding.reported_rule()),
            is_doubtful: finding.is_doubtful(),
            is_pressing: finding.is_pressing,
            is_odd: finding.leniency == Some(Leniency::OddObject),
            site: finding.thrown.as_ref().and_then(|own| site(&own.class, &own.origin)),
            is_annotated: false,
            wording: Wording::of(finding, project),
            record: records::finding_record(finding),
            repeats: Vec::new(),
            standing: Standing::New,
        }
        .annotated(&project.symbols.suppressed_in(finding.member))
    }

    fn of_violation(violation: &Violation, project: &Project) -> Self {
        let mut suppressed = project.symbols.suppressed_in_class(&violation.class);
        suppressed.extend(violation.target.member.iter().flat_map(|own| project.symbols.suppressed_in(own)));
        Self {
            id: violation.id(),
            group: violation.group(),
            rule: Rule::BrokenLaw,
            level: violation.level,
            file: violation.place.file.to_string(),
            repository_file: project.repository_path(&violation.place.file),
            line: violation.place.line,
            sentence: None,
            law: Some(violation.law.name()),
            underlying: None,
            is_doubtful: violation.leniency.is_some(),
            is_pressing: false,
            is_odd: violation.leniency == Some(Leniency::OddObject),
            site: violation.thrown.as_ref().and_then(|class| site(class, &violation.origin)),
            is_annotated: false,
            wording: Wording::of_violation(violation, project),
            record: records::violation_record(violation),
            repeats: Vec::new(),
            standing: Standing::New,
        }
        .annotated(&suppressed)
    }

    /// With the names in the `@SuppressWarnings` around it.
    fn annotated(mut self, names: &[String]) -> Self {
        self.is_annotated = annotated::covers(names, |rule| self.is_under(rule));
        self.wording.facts.extend(annotated::unknown(names).map(|text| ("note".into(), printable(&text))));
        self
    }

    pub fn rank(&self) -> (Level, bool) {
        (self.level, self.level != Level::Error && !self.is_pressing)
    }

    pub fn is_under(&self, rule: Rule) -> bool {
        self.rule == rule || self.underlying == Some(rule)
    }

    fn place(&self) -> (&str, u32) {
        (&self.file, self.line)
    }

    /// All that there is to say of it, as plain lines.
    pub fn message(&self) -> String {
        let facts = self
            .wording
            .facts
            .iter()
            .map(|(label, text)| format!("\n{label}: {}", text.replace('\n', "\n    ")));
        let repeats = match self.repeats.len() {
            0 => String::new(),
            count => format!("\nsame cause: {count} more"),
        };
        self.wording.title.clone() + &facts.collect::<String>() + &repeats
    }
}

fn site(exception: &str, origin: &Option<String>) -> Option<String> {
    origin.as_ref().map(|origin| format!("{exception} {origin}"))
}
