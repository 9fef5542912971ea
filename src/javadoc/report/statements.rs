//! Statements and their oracles, as `compile` prints them.

use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;

use super::advice::{self, AdviceRecord};
use crate::javadoc::java::{Member, Topic};
use crate::javadoc::oracle::{Claim, Contract, Firmness, Oracle, Outcome, Relation, Statement, Style};
use crate::system::records::write_record;
use crate::system::terminal::printable;

#[derive(Serialize)]
struct StatementRecord<'a> {
    class: String,
    member: &'a str,
    parameters: Vec<ParameterRecord<'a>>,
    returns: String,
    r#static: bool,
    file: &'a str,
    line: u32,
    tag: &'static str,
    subject: Option<String>,
    text: &'a str,
    oracles: Vec<OracleRecord>,
    skipped: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    inherited_from: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
    #[serde(flatten)]
    advice: AdviceRecord<'a>,
}

#[derive(Serialize)]
pub struct ParameterRecord<'a> {
    name: &'a str,
    r#type: String,
}

impl<'a> ParameterRecord<'a> {
    pub fn all(member: &'a Member) -> Vec<Self> {
        member.parameters.iter().map(|p| Self { name: &p.name, r#type: p.ty.erased_name() }).collect()
    }

    pub fn unnamed(r#type: String) -> Self {
        Self { name: "", r#type }
    }
}

#[derive(Serialize)]
struct OracleRecord {
    #[serde(flatten)]
    claim: ClaimRecord,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    model: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    proposal: Option<String>,
    #[serde(skip_serializing_if = "Firmness::is_stated")]
    firmness: Firmness,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum ClaimRecord {
    Requires {
        condition: String,
    },
    Throws {
        guard: String,
        exception: String,
    },
    Allows {
        guard: String,
        exception: String,
    },
    Ensures {
        guard: String,
        condition: String,
    },
    /// A postcondition that is not stated outright. A program that asserts every `ensures` must not meet one.
    Expects {
        guard: String,
        condition: String,
    },
    Accepts {
        guard: String,
    },
    Example {
        call: String,
        outcome: String,
        guard: String,
    },
    Equivalent {
        guard: String,
        expression: String,
    },
    Property {
        guard: String,
        applies: String,
        action: Option<String>,
        condition: String,
        throws: bool,
    },
    Holds,
    Obeys {
        code: String,
    },
    Sample {
        steps: Vec<String>,
    },
    Order {
        subject: String,
        other: String,
        relation: &'static str,
    },
}

impl ClaimRecord {
    fn new(oracle: &Oracle, member: &Member) -> ClaimRecord {
        let style = Style::of(member);
        match &oracle.claim {
            Claim::Requires { condition } => Self::Requires { condition: style.condition(condition) },
            Claim::Throws { guard, exception } => {
                Self::Throws { guard: style.condition(guard), exception: exception.erased_name() }
            }
            Claim::Allows { guard, exception } => {
                Self::Allows { guard: style.condition(guard), exception: exception.erased_name() }
            }
            Claim::Ensures { guard, condition } if !oracle.firmness.is_stated() => {
                Self::Expects { guard: style.condition(guard), condition: style.condition(condition) }
            }
            Claim::Property { guard, property } => Self::Property {
                guard: style.condition(guard),
                throws: property.is_of_failure(),
                applies: style.condition(&property.applies),
                action: property.action.as_ref().map(|action| style.action(action)),
                condition: style.condition(&property.condition),
            },
            Claim::Ensures { guard, condition } => {
                Self::Ensures { guard: style.condition(guard), condition: style.condition(condition) }
            }
            Claim::Accepts { guard } => Self::Accepts { guard: style.condition(guard) },
            Claim::Example { arguments, guard, outcome } => {
                // Casts make the call choose this overload; a wildcard is the parameter's own name.
                let arguments =
                    arguments.iter().zip(&member.parameters).map(|(argument, parameter)| match argument {
                        Some(value) if value.ty.erasure() == parameter.ty.erasure() => style.value(value),
                        Some(value) => style.value(&value.clone().cast(parameter.ty.erasure())),
                        None => parameter.name.to_string(),
                    });
                let call = format!(
                    "{}.{}({})",
                    member.class.name,
                    member.name,
                    arguments.collect::<Vec<_>>().join(", ")
                );
                let outcome = match outcome {
                    Outcome::Returns { value, .. } => style.value(value),
                    Outcome::Throws(exception) => format!("throws {}", exception.erased_name()),
                };
                Self::Example { call, outcome, guard: style.condition(guard) }
            }
            Claim::Equivalent { guard, expression, .. } => {
                Self::Equivalent { guard: style.condition(guard), expression: style.value(expression) }
            }
            Claim::Holds { .. } => Self::Holds,
            Claim::Obeys(routine) => {
                Self::Obeys { code: routine.on_one_line(&|class| class.without_package().into()) }
            }
            Claim::Sample(sample) => {
                Self::Sample { steps: sample.lines(&|class| class.without_package().into()) }
            }
            Claim::Order { subject, other, relation } => Self::Order {
                subject: style.value(subject),
                other: other.signature(),
                relation: match relation {
                    Relation::After => "after",
                    Relation::NotAfter => "not-after",
                    Relation::NotBefore => "not-before",
                },
            },
        }
    }
}

/// An oracle in one line.
pub fn describe(oracle: &Oracle, member: &Member) -> String {
    let when = |guard: String| if guard == "true" { String::new() } else { format!(" if {guard}") };
    let text = match ClaimRecord::new(oracle, member) {
        ClaimRecord::Requires { condition } => format!("requires {condition}"),
        ClaimRecord::Throws { guard, exception } => format!("throws {exception}{}", when(guard)),
        ClaimRecord::Allows { guard, exception } => format!("may throw {exception}{}", when(guard)),
        ClaimRecord::Ensures { guard, condition } => format!("ensures {condition}{}", when(guard)),
        ClaimRecord::Expects { guard, condition } => format!("expects {condition}{}", when(guard)),
        ClaimRecord::Property { guard, condition, throws: true, .. } => {
            format!("if it throws, then {condition}{}", when(guard))
        }
        ClaimRecord::Property { guard, action, condition, .. } => {
            let condition = Some(condition).filter(|own| own != "true");
            let steps: Vec<_> = action.into_iter().chain(condition).collect();
            format!("then {}{}", steps.join(" ").trim_end_matches(';'), when(guard))
        }
        ClaimRecord::Accepts { guard } => format!("accepts {guard}"),
        ClaimRecord::Example { call, outcome, .. } => format!("example {call} -> {outcome}"),
        ClaimRecord::Equivalent { guard, expression } => format!("equivalent to {expression}{}", when(guard)),
        ClaimRecord::Holds => "holds for all values that it does not pass over".into(),
        ClaimRecord::Obeys { code } => format!("obeys {code}"),
        ClaimRecord::Sample { steps } => format!("sample {}", steps.join(" ").trim_end_matches(';')),
        ClaimRecord::Order { subject, other, relation } => {
            format!("call {} {subject}.{other}", relation.replace('-', " "))
        }
    };
    let text = if oracle.firmness == Firmness::Suggested { text + "  [by name]" } else { text };
    if oracle.model { text + "  [model]" } else { text }
}

pub fn tag_and_subject(topic: &Topic) -> (&'static str, Option<String>) {
    match topic {
        Topic::Description => ("description", None),
        Topic::Param { name, .. } => ("param", Some(name.to_string())),
        Topic::Return => ("return", None),
        Topic::Throws(exception) => ("throws", Some(exception.erased_name())),
    }
}

pub fn write_records(out: &mut impl Write, contracts: &[&Contract]) -> io::Result<()> {
    for batch in contracts.chunks(4096) {
        let rendered = batch.par_iter().map(|contract| {
            let mut lines = Vec::new();
            contract
                .statements
                .iter()
                .try_for_each(|statement| write_statement_record(&mut lines, &contract.member, statement))
                .map(|()| lines)
        });
        rendered.collect::<io::Result<Vec<_>>>()?.iter().try_for_each(|lines| out.write_all(lines))?;
    }
    Ok(())
}

fn write_statement_record(out: &mut impl Write, member: &Member, statement: &Statement) -> io::Result<()> {
    let (tag, subject) = tag_and_subject(&statement.topic);
    let record = StatementRecord {
        class: member.class.name.qualified(),
        member: &member.name,
        parameters: ParameterRecord::all(member),
        returns: member.returns.erased_name(),
        r#static: member.modifiers.is_static,
        file: &statement.place.file,
        line: statement.place.line,
        tag,
        subject,
        text: &statement.text,
        oracles: statement
            .oracles
            .iter()
            .map(|oracle| OracleRecord {
                claim: ClaimRecord::new(oracle, member),
                model: oracle.model,
                proposal: oracle.proposal.as_ref().map(|own| own.id.clone()),
                firmness: oracle.firmness,
            })
            .collect(),
        skipped: statement.skipped.map(|reason| reason.name()),
        inherited_from: statement.inherited_from.as_ref().map(|class| class.qualified()),
        partial: statement.partial,
        advice: AdviceRecord::of(statement),
    };
    write_record(out, "statement", record)
}

/// With `all`, the statements without an oracle too.
pub fn write_text(out: &mut impl Write, contracts: &[&Contract], all: bool) -> io::Result<()> {
    for contract in contracts {
        let shown: Vec<_> =
            contract.statements.iter().filter(|statement| all || !statement.oracles.is_empty()).collect();
        if !shown.is_empty() {
            write_heading(out, &contract.member)?;
            shown.iter().try_for_each(|statement| write_statement(out, &contract.member, statement))?;
            writeln!(out)?;
        }
    }
    Ok(())
}

pub fn write_heading(out: &mut impl Write, member: &Member) -> io::Result<()> {
    let place =
        member.place.as_ref().map(|place| format!("  {}:{}", place.file, place.line)).unwrap_or_default();
    writeln!(out, "{}{}", member.id(), printable(&place))
}

pub fn write_statement(out: &mut impl Write, member: &Member, statement: &Statement) -> io::Result<()> {
    let origin = statement
        .inherited_from
        .as_ref()
        .map(|class| format!("  [from {}]", class.simple()))
        .unwrap_or_default();
    writeln!(
        out,
        "  {}{origin}{}",
        printable(&statement.as_written()),
        if statement.partial { "  [partial]" } else { "" }
    )?;
    statement
        .oracles
        .iter()
        .try_for_each(|oracle| writeln!(out, "      {}", printable(&describe(oracle, member))))?;
    statement.skipped.iter().try_for_each(|reason| writeln!(out, "      skipped: {}", reason.name()))?;
    advice::write(out, statement, "      ")
}
