//! The findings of `check` as JSON Lines.

use std::collections::BTreeSet;

use serde::Serialize;

use super::wording::{reproducer, rival_reading};
use crate::javadoc::java::{Member, Place};
use crate::javadoc::oracle::Excuse;
use crate::javadoc::report::statements::{ParameterRecord, describe};
use crate::javadoc::search::{
    Case, Coverage, Excused, Finding, Leniency, Level, Obstacle, Reach, Rule, Violation, place,
};
use crate::system::records::record_line;

#[derive(Serialize)]
struct Subject<'a> {
    class: String,
    member: &'a str,
    parameters: Vec<ParameterRecord<'a>>,
    file: String,
    line: u32,
    text: &'a str,
}

impl<'a> Subject<'a> {
    fn new(member: &'a Member, place: &Place, text: &'a str) -> Self {
        Self {
            class: member.class.name.qualified(),
            member: &member.name,
            parameters: ParameterRecord::all(member),
            file: place.file.to_string(),
            line: place.line,
            text,
        }
    }
}

#[derive(Serialize)]
struct FindingRecord<'a> {
    id: String,
    group: String,
    rule: Rule,
    level: Level,
    #[serde(flatten)]
    subject: Subject<'a>,
    observed: &'a str,
    reproducer: Option<String>,
    imports: BTreeSet<String>,
    oracle: Option<String>,
    extent: Option<String>,
    origin: Option<&'a str>,
    conflicts_with: Option<&'a str>,
    rival_reading: Option<String>,
    leniency: Option<&'a Leniency>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proposal: Option<&'a str>,
}

impl<'a> FindingRecord<'a> {
    fn new(finding: &'a Finding) -> Self {
        Self {
            id: finding.id(),
            group: finding.group(),
            rule: finding.reported_rule(),
            level: finding.level,
            subject: Subject::new(finding.member, &finding.place(), finding.text()),
            observed: &finding.observed,
            reproducer: finding.case.as_ref().map(|case| reproducer(case).join("\n")),
            imports: finding.case.as_ref().map(imports).unwrap_or_default(),
            oracle: finding.oracle.map(|oracle| describe(oracle, finding.member)),
            extent: finding.extent.as_ref().map(ToString::to_string),
            origin: finding.thrown.as_ref().and_then(|thrown| thrown.origin.as_deref()),
            conflicts_with: finding.opponent.map(|opponent| &*opponent.text),
            rival_reading: rival_reading(finding),
            leniency: finding.leniency.as_ref(),
            proposal: finding.proposal().map(|own| &*own.id),
        }
    }
}

fn imports(case: &Case) -> BTreeSet<String> {
    let classes = case.statements.iter().flat_map(|code| code.classes());
    let mut imports: BTreeSet<_> = classes
        .filter(|class| class.package_path() != "java/lang")
        .map(|class| class.outermost().qualified())
        .collect();
    if case.uses_folder {
        imports.extend(["java.nio.file.Files".into(), "java.nio.file.Path".into()]);
    }
    imports
}

/// A finding, with what only a broken law has.
#[derive(Serialize)]
struct ViolationRecord<'a> {
    #[serde(flatten)]
    finding: FindingRecord<'a>,
    law: String,
    view: Option<String>,
}

pub fn violation_record(violation: &Violation) -> String {
    let Violation { target, place, law, .. } = violation;
    let subject = Subject {
        class: violation.class.qualified(),
        member: target.name(),
        parameters: match &target.member {
            Some(member) => ParameterRecord::all(member),
            None => target.parameters().into_iter().map(ParameterRecord::unnamed).collect(),
        },
        file: place.file.to_string(),
        line: place.line,
        text: law.says(),
    };
    let finding = FindingRecord {
        id: violation.id(),
        group: violation.group(),
        rule: Rule::BrokenLaw,
        level: violation.level,
        subject,
        observed: &violation.observed,
        reproducer: Some(reproducer(&violation.case).join("\n")),
        imports: imports(&violation.case),
        oracle: None,
        extent: None,
        origin: violation.origin.as_deref(),
        conflicts_with: None,
        rival_reading: None,
        leniency: violation.leniency.as_ref(),
        proposal: None,
    };
    let view = Some(target.path()).filter(|path| !path.is_empty());
    record_line("finding", ViolationRecord { finding, law: law.name(), view })
}

#[derive(Serialize)]
struct UnreachedRecord<'a> {
    #[serde(flatten)]
    subject: Subject<'a>,
    oracle: String,
    reason: Reach,
    obstacle: Option<&'a Obstacle>,
    /// Why a sample did not run, or what the member did that had to be stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'a str>,
}

pub fn finding_record(finding: &Finding) -> String {
    record_line("finding", FindingRecord::new(finding))
}

pub fn unreached_record(own: &Coverage) -> String {
    let subject = Subject::new(own.member, &own.statement.place, &own.statement.text);
    let (oracle, obstacle) = (describe(own.oracle, own.member), own.obstacle.as_ref());
    record_line(
        "unreached",
        UnreachedRecord { subject, oracle, reason: own.reach, obstacle, cause: own.cause.as_deref() },
    )
}

#[derive(Serialize)]
struct ExcusedRecord<'a> {
    #[serde(flatten)]
    subject: Subject<'a>,
    oracle: Option<String>,
    excuse: Excuse,
    count: usize,
    example: Option<&'a str>,
    observed: &'a str,
}

pub fn excused_record(own: &Excused, example: Option<&str>) -> String {
    let text = own.statement.map_or("", |statement| &statement.text);
    let record = ExcusedRecord {
        subject: Subject::new(own.member, &place(own.member, own.statement), text),
        oracle: own.oracle.map(|oracle| describe(oracle, own.member)),
        excuse: own.excuse,
        count: own.calls,
        example,
        observed: &own.observed,
    };
    record_line("excused", record)
}
