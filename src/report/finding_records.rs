//! The findings of `check` as JSON Lines.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Serialize;

use super::findings::reproducer;
use super::statements::describe;
use crate::java::{Member, Place};
use crate::search::{Coverage, Finding, Level, Reach, Rule};

/// Any record, with the two fields that every one starts with.
#[derive(Serialize)]
struct Record<T> {
    schema: u32,
    record: &'static str,
    #[serde(flatten)]
    content: T,
}

pub fn write_record(out: &mut impl Write, record: &'static str, content: impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &Record { schema: 1, record, content })?;
    writeln!(out)
}

#[derive(Serialize)]
struct Subject<'a> {
    class: String,
    member: &'a str,
    parameters: Vec<Parameter<'a>>,
    file: String,
    line: u32,
    text: &'a str,
}

#[derive(Serialize)]
struct Parameter<'a> {
    name: &'a str,
    r#type: String,
}

impl<'a> Subject<'a> {
    fn new(member: &'a Member, place: &Place, text: &'a str) -> Self {
        let parameters =
            member.parameters.iter().map(|p| Parameter { name: &p.name, r#type: p.ty.erased_name() });
        Self {
            class: member.class.name.qualified(),
            member: &member.name,
            parameters: parameters.collect(),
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
}

impl<'a> FindingRecord<'a> {
    fn new(finding: &'a Finding) -> Self {
        let classes = finding.case.iter().flat_map(|case| &case.statements).flat_map(|code| code.classes());
        let mut imports: BTreeSet<_> = classes
            .filter(|class| class.package_path() != "java/lang")
            .map(|class| class.outermost().qualified())
            .collect();
        if finding.case.as_ref().is_some_and(|case| case.uses_folder) {
            imports.extend(["java.nio.file.Files".into(), "java.nio.file.Path".into()]);
        }
        Self {
            id: finding.id(),
            group: finding.group(),
            rule: finding.rule,
            level: finding.level,
            subject: Subject::new(finding.member, &finding.place(), finding.text()),
            observed: &finding.observed,
            reproducer: reproducer(finding).map(|lines| lines.join("\n")),
            imports,
            oracle: finding.oracle.map(|oracle| describe(oracle, finding.member)),
            extent: finding.extent.as_ref().map(ToString::to_string),
            origin: finding.thrown.as_ref().and_then(|thrown| thrown.origin.as_deref()),
            conflicts_with: finding.rival.map(|rival| &*rival.text),
        }
    }
}

#[derive(Serialize)]
struct UnreachedRecord<'a> {
    #[serde(flatten)]
    subject: Subject<'a>,
    oracle: String,
    reason: Reach,
}

fn line(record: &'static str, content: impl Serialize) -> String {
    serde_json::to_string(&Record { schema: 1, record, content }).expect("a record has only text for keys")
}

pub fn finding_record(finding: &Finding) -> String {
    line("finding", FindingRecord::new(finding))
}

pub fn unreached_record(own: &Coverage) -> String {
    let subject = Subject::new(own.member, &own.statement.place, &own.statement.text);
    line(
        "unreached",
        UnreachedRecord { subject, oracle: describe(own.oracle, own.member), reason: own.reach },
    )
}
