//! Checks the oracles that a grammar's examples state, by translating each example as a project's own
//! source would be. Does not know how an oracle is printed.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::corrections::Corrections;
use super::language::{Language, text};
use super::member::sentences;
use super::translator::Translator;
use crate::english::Example;
use crate::javadoc::java::{Member, SourceFile, Symbols, Type, Visibility};
use crate::javadoc::oracle::Oracle;

/// An oracle in one line, as an example states it.
pub type Describe = fn(&Oracle, &Member) -> String;

/// The examples' own package. They may name any class that `symbols` has.
const PACKAGE: &str = "docoracle.examples";

/// Fails with every example of a user's grammar that does not give what it states.
pub fn check_stated_oracles(language: &Language, symbols: &Symbols, describe: Describe) -> Result<()> {
    let failures = failures(language.added_member_examples().collect(), language, symbols, describe);
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

pub fn failures(
    examples: Vec<&Example>,
    language: &Language,
    symbols: &Symbols,
    describe: Describe,
) -> Vec<String> {
    if examples.is_empty() {
        return Vec::new();
    }
    let files: Vec<_> = (0..)
        .zip(&examples)
        .map(|(number, example): (usize, _)| {
            let text = format!(
                "package {PACKAGE}; import java.util.*; public interface Example{number} {{ {}; }}",
                on_lines(example.text.trim_end_matches(';'))
            );
            SourceFile::in_memory(
                &format!("{}/Example{number}.java", PACKAGE.replace('.', "/")),
                text.as_bytes(),
            )
        })
        .collect();
    let symbols = &symbols.with(&files);
    let corrections = Corrections::new(&[]);
    let translator = Translator::new(symbols, language, &corrections);
    let failure = |(example, file): (&&Example, _)| {
        let error = check(example, file, &translator, describe).err()?;
        Some(format!("{}: {error}", example.place))
    };
    examples.iter().zip(&files).filter_map(failure).collect()
}

fn check(
    example: &Example,
    file: &Arc<SourceFile>,
    translator: &Translator,
    describe: Describe,
) -> Result<()> {
    let Translator { symbols, language, .. } = translator;
    ensure!(file.is_well_formed(), "the example is not Java; write `/** TEXT */ SIGNATURE`");
    let names = symbols.declared_in(std::slice::from_ref(file));
    let classes: Vec<_> = names.iter().filter_map(|name| symbols.class(name)).collect();
    let members: Vec<_> = classes.iter().flat_map(|class| class.members()).collect();
    // A near miss would hold for want of a member, or of its types.
    members.first().context("the example has no member; write `/** TEXT */ SIGNATURE`")?;
    let mut types = members
        .iter()
        .flat_map(|member| member.parameters.iter().map(|own| &own.ty).chain([&member.returns]));
    if let Some(name) = types.find_map(unresolved) {
        bail!("there is no class `{name}`; write it with its package");
    }

    let contracts = translator.translate(&classes, Visibility::Private)?;
    let oracles = contracts
        .iter()
        .flat_map(|contract| contract.oracles().map(|(_, oracle)| describe(oracle, &contract.member)));
    let wrapper = format!("{}.", members[0].class.name.outermost().simple());
    let given: Vec<_> = oracles.map(|oracle| shortened(&oracle.replace(&wrapper, ""))).collect();
    let stated: Vec<_> = example.results.iter().map(|oracle| shortened(oracle)).collect();
    ensure!(
        given == stated,
        "the example does not give what it states{}{}",
        listed("stated:", &stated),
        listed("gives: ", &given)
    );
    if example.is_near_miss {
        return Ok(());
    }
    ensure!(!given.is_empty(), "the example gives no oracle; if it should give none, mark it with `-`");
    let of_members = members.iter().flat_map(|member| {
        symbols
            .sections(member)
            .into_iter()
            .flat_map(|section| sentences(member, &section, &language.lexicon))
    });
    let of_classes = classes
        .iter()
        .flat_map(|class| text::sentences(&symbols.class_description(class), &language.lexicon, &|_| false));
    let is_used =
        of_members.chain(of_classes).any(|sentence| language.grammar.matches_part(example, &sentence.tokens));
    ensure!(is_used, "the rule above matches no part of the example");
    Ok(())
}

fn unresolved(ty: &Type) -> Option<&str> {
    match ty {
        Type::Unresolved(name) => Some(name),
        Type::Array(element) => unresolved(element),
        Type::Class { arguments, .. } => arguments.iter().find_map(unresolved),
        _ => None,
    }
}

/// An example has one line, and a block tag must start one.
fn on_lines(example: &str) -> String {
    ["@param ", "@return ", "@throws ", "@exception "]
        .iter()
        .fold(example.into(), |text, tag| text.replace(&format!(" {tag}"), &format!("\n{tag}")))
}

/// Without the packages that an example need not write, and with single spaces.
fn shortened(oracle: &str) -> String {
    let words: Vec<_> = oracle.split_whitespace().collect();
    ["java.lang.", "java.util.", &format!("{PACKAGE}.")]
        .iter()
        .fold(words.join(" "), |text, package| text.replace(package, ""))
}

fn listed(label: &str, oracles: &[String]) -> String {
    match oracles {
        [] => format!("\n  {label} no oracle"),
        _ => oracles.iter().map(|oracle| format!("\n  {label} {oracle}")).collect(),
    }
}
