//! `docoracle explain`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::Exit;
use super::config::Config;
use super::flags::Format;
use super::java::{Environment, report_warnings};
use super::output::print;
use crate::javadoc::java::Member;
use crate::javadoc::report::explanation;

#[derive(clap::Args)]
#[command(allow_missing_positional = true)]
pub struct Arguments {
    /// A project, a source root, a file, or a sources jar or zip [default: the project in this folder]
    path: Option<PathBuf>,
    /// Class#member, or Class#member(int, String) for one overload
    member: String,
    #[command(flatten)]
    environment: Environment,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let (class, member) = arguments
        .member
        .split_once('#')
        .with_context(|| format!("`{}` names no member; write Class#member", arguments.member))?;
    let project = arguments.environment.open(
        arguments.path.as_slice(),
        &[format!("{{,*.}}{}", globset::escape(class))],
        config,
    )?;
    let classes = project.classes();
    report_warnings(project.warnings());
    let classes = classes.with_context(|| format!("cannot find the class {class}"))?;
    let members: Vec<_> = classes
        .iter()
        .flat_map(|class| class.members())
        .filter(|candidate| is_meant(candidate, member))
        .collect();
    if members.is_empty() {
        bail!(
            "{class} declares no `{member}`; name the class that declares it, and write a constructor as <init>"
        );
    }
    let (explanations, _) = arguments.environment.with_translator(&project, config, |translator| {
        members.iter().map(|member| translator.explain(member)).collect::<Result<Vec<_>>>()
    })?;
    print(|out| {
        explanations.iter().try_for_each(|found| match arguments.format {
            Format::Text => explanation::write_text(out, found),
            Format::Jsonl => explanation::write_records(out, found),
        })
    })?;
    Ok(Exit::Clean)
}

fn is_meant(member: &Member, written: &str) -> bool {
    let (name, types) = written
        .split_once('(')
        .map_or((written, None), |(name, types)| (name, Some(types.trim_end_matches(')'))));
    let simple = |ty: &str| ty.trim().replace("...", "[]").rsplit('.').next().unwrap_or_default().to_string();
    let own = member.parameters.iter().map(|parameter| simple(&parameter.ty.erased_name()));
    (name == &*member.name || (member.is_constructor() && name == member.class.name.simple()))
        && types.is_none_or(|types| types.split(',').filter(|ty| !ty.trim().is_empty()).map(simple).eq(own))
}
