//! Help for the writer of a statement that was not read.

use std::io::{self, Write};

use serde::Serialize;

use crate::javadoc::java::{Member, Topic, Type};
use crate::javadoc::oracle::{Reason, Statement};
use crate::system::terminal::printable;

/// What a record gains.
#[derive(Serialize)]
pub struct AdviceRecord<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    phrase: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    wordings: &'a [String],
}

impl<'a> AdviceRecord<'a> {
    pub fn of(statement: &'a Statement) -> Self {
        Self { phrase: statement.advice.phrase.as_deref(), wordings: &statement.advice.wordings }
    }
}

/// Which phrase failed, and the wordings that work, each on a line after this margin.
pub fn write(out: &mut impl Write, statement: &Statement, margin: &str) -> io::Result<()> {
    if let Some(phrase) = &statement.advice.phrase {
        let cause = match (statement.skipped, statement.advice.is_noun) {
            (Some(Reason::Fragment), _) => format!("`{phrase}` is not declared"),
            (Some(Reason::Unsafe), _) => format!("it uses {phrase}"),
            (Some(Reason::Ambiguous), true) => format!("\"{phrase}\" could name several things"),
            (_, true) => format!("\"{phrase}\" names no parameter, getter or constant for sure"),
            (Some(Reason::NoParse), false) => format!("the reading stops at \"{phrase}\""),
            (_, false) => format!("\"{phrase}\" cannot be tested here"),
        };
        writeln!(out, "{margin}why: {}", printable(&cause))?;
    }
    let wordings = &statement.advice.wordings;
    wordings
        .iter()
        .try_for_each(|wording| writeln!(out, "{margin}this would be read: {}", printable(wording)))
}

/// A block for the settings. Without a wording to offer, it has the form of one in a comment.
pub fn write_correction(
    out: &mut impl Write,
    member: &Member,
    statement: &Statement,
    margin: &str,
) -> io::Result<()> {
    // A string of JSON's is one of TOML's too.
    let quoted = |text: &str| printable(&serde_json::json!(text).to_string());
    let read_as = match &statement.advice.wordings[..] {
        [only] => format!("read-as = {}", quoted(only)),
        [first, ..] => format!("read-as = {}  # or another of those above", quoted(first)),
        [] => format!(
            "# read-as = {}  # without this line, the statement is silenced",
            quoted(&form(member, statement))
        ),
    };
    let lines = [
        "[[correction]]".into(),
        format!("member = {}", quoted(&format!("{}#{}", member.class.name, member.name))),
        format!("text = {}", quoted(&statement.text)),
        read_as,
    ];
    lines.iter().try_for_each(|line| writeln!(out, "{margin}{line}"))
}

fn form(member: &Member, statement: &Statement) -> String {
    let is_after = matches!(statement.topic, Topic::Return | Topic::Description);
    let this = (!member.modifiers.is_static).then_some("$this");
    let result = (is_after && member.returns != Type::Void).then_some("$result");
    let names: Vec<_> = member.parameters.iter().map(|own| &*own.name).chain(this).chain(result).collect();
    let over = if names.is_empty() { String::new() } else { format!(" over {}", names.join(", ")) };
    let opening = match statement.topic {
        Topic::Throws(_) => "if",
        Topic::Param { .. } => "requires",
        Topic::Return | Topic::Description => "ensures",
    };
    format!("{opening} `JAVA{over}`")
}
