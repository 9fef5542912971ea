//! Writes the folder of plans that every searching JVM reads: one file for the project, and one for each class.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

use super::catalog::Catalog;
use super::plan::ClassPlan;
use super::settings::Settings;
use crate::javadoc::java::ClassName;
use crate::javadoc::oracle::{Contract, WIDTH_LIMIT};
use crate::javadoc::project::Project;
use crate::system::cache::Key;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ProjectPlan<'a> {
    classpath: &'a [PathBuf],
    catalog: &'a Catalog,
    /// For the binary name of a class, the file of its plan.
    plans: &'a BTreeMap<String, String>,
    seed: u32,
    attempts: u32,
    wants_passes: bool,
}

pub struct Plans<'a, 'h> {
    pub classes: Vec<ClassPlan<'a>>,
    /// One for each holder.
    pub proposed: Vec<ClassPlan<'h>>,
    /// As the harness reads it.
    pub catalog: Value,
    /// Of the rest of the project's plan, less the paths.
    pub settings: Key,
}

/// Each holder of proposed properties is the class that they are about, and the contracts of its own methods.
pub fn write_plans<'a, 'h>(
    project: &Project,
    contracts: &'a [Contract],
    holders: &[(&ClassName, &'h [Contract])],
    settings: &Settings,
    classpath: &[PathBuf],
    folder: &Path,
) -> Result<Plans<'a, 'h>> {
    let mut catalog = Catalog::new(&project.symbols, &project.all_classes(), contracts, &settings.factories);
    holders.iter().for_each(|(subject, own)| catalog.lend_texts(subject, &own[0].member.class.name));
    let mut by_class = BTreeMap::<_, Vec<_>>::new();
    for contract in contracts.iter().filter(|contract| contract.member.parameters.len() <= WIDTH_LIMIT) {
        by_class.entry(&contract.member.class.name).or_default().push(contract);
    }
    ensure!(
        !by_class.is_empty() || !settings.lawful.is_empty(),
        "found no documented member to check; try --visibility package, or another path"
    );
    let classes: Vec<_> = by_class.into_values().collect();
    let plans: Vec<_> = classes.into_par_iter().map(|class| ClassPlan::new(class, &catalog)).collect();
    let of_holder = |own: &(_, &'h [Contract])| ClassPlan::new(own.1.iter().collect(), &catalog);
    let proposed: Vec<_> = holders.iter().map(of_holder).collect();
    let all = || {
        plans
            .iter()
            .map(|own| (own.class, &own.json))
            .chain(proposed.iter().map(|own| (own.class, &own.json)))
    };

    let files: BTreeMap<_, _> =
        all().enumerate().map(|(number, (class, _))| (class.binary(), format!("{number}.json"))).collect();
    let index = ProjectPlan {
        classpath,
        catalog: &catalog,
        plans: &files,
        seed: settings.seed,
        attempts: settings.attempts,
        wants_passes: settings.wants_tests,
    };
    let mut index = serde_json::to_value(index)?;
    let write = || -> Result<()> {
        std::fs::create_dir(folder)?;
        std::fs::write(folder.join("project.json"), index.to_string())?;
        all().try_for_each(|(class, json)| Ok(std::fs::write(folder.join(&files[&class.binary()]), json)?))
    };
    write().with_context(|| format!("cannot write the search's plans in {}", folder.display()))?;
    let [_, _, catalog] = ["classpath", "plans", "catalog"].map(|key| index[key].take());
    Ok(Plans { classes: plans, proposed, catalog, settings: Key::of([index.to_string()]) })
}
