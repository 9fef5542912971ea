//! The findings of `check` as SARIF 2.1.0.

use std::collections::BTreeSet;
use std::io::{self, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::results::Reported;
use super::verdict::Verdict;
use super::wording::headline;
use crate::javadoc::search::{Level, Levels, Rule};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/// What a path's characters must not be in a URI.
const RESERVED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn write(out: &mut impl Write, verdict: &Verdict) -> io::Result<()> {
    let findings = verdict.results.groups().concat();
    let rules = Vec::from_iter(findings.iter().map(|finding| finding.rule).collect::<BTreeSet<_>>());
    let results =
        findings.iter().map(|finding| result(finding, rules.partition_point(|rule| *rule < finding.rule)));
    let warnings =
        verdict.warnings().map(|warning| json!({"level": "warning", "message": message(&warning)}));
    let errors = verdict.shortfall().map(|error| json!({"level": "error", "message": message(&error)}));
    let mut log = json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "docoracle",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": rules.iter().copied().map(descriptor).collect::<Value>(),
            }},
            "invocations": [{
                "executionSuccessful": true,
                "toolExecutionNotifications": warnings.chain(errors).collect::<Value>(),
            }],
            "results": results.collect::<Value>(),
        }],
    });
    if let Some(module) = &verdict.results.scope.module {
        // Up to its last slash it is the category, in which the runs of one upload to GitHub must differ.
        let names = module.split(['/', '\\']).filter(|name| !name.is_empty());
        let id: String = ["docoracle"].into_iter().chain(names).flat_map(|name| [name, "/"]).collect();
        log["runs"][0]["automationDetails"] = json!({"id": id});
    }
    serde_json::to_writer_pretty(&mut *out, &log)?;
    writeln!(out)
}

fn descriptor(rule: Rule) -> Value {
    let description = json!({"text": format!("A member {}.", headline(rule))});
    json!({
        "id": rule,
        "shortDescription": description,
        "fullDescription": description,
        "help": {"text": "Correct the code or its Javadoc. `docoracle explain 'Class#member'` shows how the text was read."},
        "defaultConfiguration": {"level": level(Levels::default().of(rule))},
    })
}

fn result(finding: &Reported, rule_index: usize) -> Value {
    json!({
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": level(finding.level),
        "message": message(&finding.message()),
        "locations": [{"physicalLocation": {
            "artifactLocation": artifact(&finding.repository_file),
            "region": {"startLine": finding.line},
        }}],
        // GitHub tracks an alert by the second alone. It would make that from the lines around the sentence, and so
        // reopen a dismissed alert after any edit nearby.
        "partialFingerprints": {"docoracleId/v1": finding.id, "primaryLocationLineHash": format!("{}:1", finding.id)},
        "properties": {"group": finding.group},
    })
}

fn level(level: Level) -> &'static str {
    match level {
        Level::Error => "error",
        Level::Note => "note",
        Level::Off => "none",
    }
}

fn artifact(path: &str) -> Value {
    let uri = utf8_percent_encode(path, RESERVED).to_string();
    match path.starts_with('/') {
        true => json!({"uri": format!("file://{uri}")}),
        false => json!({"uri": uri, "uriBaseId": "%SRCROOT%"}),
    }
}

/// Even in SARIF's plain text, braces mark a placeholder and `[text](target)` is a link.
fn message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    }
    json!({"text": text})
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_neither_a_placeholder_nor_a_link() {
        assert_eq!(message("new int[] {0}")["text"], "new int[] {{0}}");
        assert_eq!(message(r"\[here](1)")["text"], r"\\\[here\](1)");
    }

    #[test]
    fn a_path_becomes_a_uri() {
        assert_eq!(artifact("a b/é#1:%.java")["uri"], "a%20b/%C3%A9%231%3A%25.java");
        assert_eq!(artifact("/a/B.java"), json!({"uri": "file:///a/B.java"}));
    }
}
