//! Which of a subject's mutants a run takes. Knows nothing of tests.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};

use super::declared::Declarations;
use super::mutant::Mutant;
use super::operators::{self, CALM_OPERATORS, OPERATORS};
use super::options::Options;
use super::subject::Subject;
use crate::models::{self, Model};
use crate::system::cache::Key;
use crate::system::notice::{Notice, Tell};
use crate::system::shards::share;

pub struct Chosen {
    pub operators: Vec<(String, String)>,
    pub mutants: Vec<Mutant>,
    /// Of each, among those of all shards.
    pub numbers: Vec<usize>,
    pub similarity: Option<String>,
    /// Of the mutants of all shards, and of what they are made from.
    pub digest: String,
}

pub fn choose(subject: &Subject, options: &Options, tell: Tell) -> Result<Chosen> {
    let asked = if options.asked.operators.is_empty() {
        &options.settings.operators
    } else {
        &options.asked.operators
    };
    let has_flows = subject.bot.as_ref().is_some_and(|bot| bot.calm().is_some());
    let for_flows = CALM_OPERATORS.iter().filter(|_| has_flows || !asked.is_empty());
    let built_in =
        OPERATORS.iter().chain(for_flows).map(|(name, about)| (name.to_string(), about.to_string()));
    let mut operators = subject.declarations.as_ref().map_or_else(|| built_in.collect(), Declarations::names);
    if let Some(name) =
        asked.iter().find(|name| operators.iter().all(|own| !own.0.eq_ignore_ascii_case(name)))
    {
        let known: Vec<_> = operators.iter().map(|own| &*own.0).collect();
        bail!("no operator is named {name}; there are {}", known.join(", "));
    }
    operators.retain(|own| asked.is_empty() || asked.iter().any(|name| own.0.eq_ignore_ascii_case(name)));
    let is_wanted = |name: &str| operators.iter().any(|own| own.0 == name);

    let mut similarity = None;
    let mut mutants = match (&subject.declarations, &subject.bot) {
        (Some(declarations), _) => {
            declarations.mutants(&subject.tree, subject.only.as_deref(), &is_wanted)?
        }
        (None, Some(bot)) => operators::mutants(bot, &is_wanted, &mut |texts| {
            let (name, vectors) = embed(texts, &options.models, tell)?.unzip();
            similarity = Some(name.unwrap_or("spelling".to_owned()));
            Ok(vectors)
        })?,
        (None, None) => Vec::new(),
    };
    ensure!(
        !mutants.is_empty(),
        "found nothing to mutate in {}: no chosen operator applies to it",
        subject.name
    );
    for (name, _) in operators.iter().filter(|_| subject.declarations.is_some()) {
        if mutants.iter().all(|mutant| mutant.operator != *name) {
            tell(Notice::Warning(format!("the operator {name} made no mutant of its own; check its paths")));
        }
    }
    if let Some(id) = options.mutants.iter().find(|id| mutants.iter().all(|mutant| mutant.id != **id)) {
        bail!("no mutant has the id {id}; --list shows them, and they depend on --models");
    }
    mutants.retain(|mutant| options.mutants.is_empty() || options.mutants.contains(&mutant.id));
    if let Some(count) = options.sample {
        let lot = |mutant: &Mutant| Key::of([&subject.seed.to_string(), &mutant.id]).to_string();
        let mut lots: Vec<_> = mutants.iter().map(lot).collect();
        lots.sort();
        lots.truncate(count.get());
        mutants.retain(|mutant| lots.binary_search(&lot(mutant)).is_ok());
    }
    let digest = subject.digest(&mutants)?.to_string();
    let weights: BTreeMap<_, _> = (1..=mutants.len()).map(|number| (number, 1)).collect();
    let own = share(weights, options.shard);
    let (numbers, mutants) = (1..).zip(mutants).filter(|(number, _)| own.contains(number)).unzip();
    Ok(Chosen { operators, mutants, numbers, similarity, digest })
}

/// The model's name and its vectors, if it can be had. A phrase that it refuses is like no other.
fn embed(texts: &[String], models: &models::Settings, tell: Tell) -> Result<Option<(String, Vec<Vec<f32>>)>> {
    let instead = ", so phrases are compared by spelling";
    models.mode.attempt("the embedding model", instead, tell, || {
        let model = Model::embedding(models)?;
        Ok((
            model.name().to_owned(),
            model.embed(texts)?.into_iter().map(Result::unwrap_or_default).collect(),
        ))
    })
}
