//! Reads a Rasa 2.x, 3.x or CALM project: finds its files as `rasa train` does, and joins what they say.

mod domain;
mod flows;
mod nlu;
mod project;
mod unread;

use anyhow::{Result, bail};

use super::calm::Calm;
use super::parts::{Parts, named};
use crate::mutate::document::{At, Change, is_json, is_yaml};
use crate::mutate::mutant::Documents;
use crate::mutate::tree::Tree;
pub use flows::{UNKNOWN_STEP, read as read_flows, unknown_steps};
pub use nlu::{annotate, annotation, copy_phrase};
use project::DOMAIN_KEYS;
pub use project::{Form, Mapping, Project, Source};
pub use unread::unread;

const FALLBACK: &str = "nlu_fallback";
const DATA_KEYS: [&str; 3] = ["nlu", "stories", "rules"];

/// By its name alone, as Rasa decides it.
pub fn is_test_stories(file: &str) -> bool {
    is_yaml(file) && file.rsplit('/').next().is_some_and(|name| name.starts_with("test_"))
}

pub fn read(tree: &Tree) -> Result<Option<(Project, Parts)>> {
    let Some((mut project, documents)) = find(tree)? else { return Ok(None) };
    let roots =
        |files: &[String]| files.iter().filter_map(|file| documents.0[file].root()).collect::<Vec<_>>();
    let (domain, data) = (roots(&project.domain), roots(&project.data));

    let (mut intents, entities, examples) = nlu::read(&data);
    let flows: Vec<_> = data.iter().flat_map(flows::read).collect();
    let responses = domain.iter().chain(&data).flat_map(|root| root.each("responses"));
    let responses: Vec<At> = responses.collect();
    domain::read(&domain, &mut project);
    project.calm = Calm::read(project.calm.files.clone(), &roots(&project.calm.files), &domain);
    let mut parameters = nlu::parameters(&examples, &project, &data);
    parameters.extend(domain::parameters(&domain, &responses, &project));

    let fallback = named(&mut intents, FALLBACK, |intent| &mut intent.name);
    fallback.is_fallback = true;
    let answers = flows.iter().filter(|flow| flow.steps.iter().any(|step| step.act.name() == FALLBACK));
    fallback.removal = answers.filter_map(|flow| flow.spot.clone().map(Change::Remove)).collect();

    if let Some(config) = project.config.as_ref().and_then(|file| documents.0[file].root()) {
        let components = config.each("pipeline").chain(config.each("policies"));
        project.components = components.filter_map(|each| Some(each.text_of("name")?.to_owned())).collect();
    }
    let responses = responses.iter().map(domain::response).collect();
    Ok(Some((project, Parts { intents, parameters, entities, responses, flows, documents })))
}

fn find(tree: &Tree) -> Result<Option<(Project, Documents)>> {
    let has_data_folder = tree.names().any(|name| name.starts_with("data/"));
    let is_hidden = |name: &str| name.starts_with('.') || name.contains("/.");
    let is_loose =
        |name: &str| !is_hidden(name) && !["tests/", "results/"].iter().any(|top| name.starts_with(top));
    let may_be_data = |name: &str| if has_data_folder { name.starts_with("data/") } else { is_loose(name) };
    let first = |names: [&str; 2]| names.into_iter().find(|name| tree.has(name)).map(str::to_owned);
    let (config, domain_file) = (first(["config.yml", "config.yaml"]), first(["domain.yml", "domain.yaml"]));
    let has_domain_folder = tree.names().any(|name| name.starts_with("domain/"));
    if config.is_none() && domain_file.is_none() && !has_domain_folder && !has_data_folder {
        return Ok(None);
    }
    for name in tree.names().filter(|name| may_be_data(name)) {
        refuse_old_format(tree, name)?;
    }

    let (mut project, mut documents) = (Project { config, ..Project::default() }, Documents::default());
    for name in tree.names().filter(|name| is_yaml(name)) {
        let is_named_domain = domain_file.as_ref().map_or(name.starts_with("domain/"), |file| file == name);
        let may_be_domain = is_named_domain || domain_file.is_none() && !has_domain_folder && is_loose(name);
        let is_config = project.config.as_deref() == Some(name);
        let document = match tree.document(name) {
            Ok(document) => document,
            Err(_) if is_test_stories(name) => continue,
            Err(error) if is_named_domain || is_config || name.starts_with("data/") => return Err(error),
            Err(_) => continue,
        };
        let has = |keys: &[&str]| keys.iter().any(|key| document.get(key).is_some());
        // A flow for a test drive, and its part of the domain, may well be in `test_drive.yml`.
        let is_test = is_test_stories(name);
        let is_domain = may_be_domain && has(&DOMAIN_KEYS) && (is_named_domain || !is_test);
        let is_data = may_be_data(name) && !is_test && (has(&DATA_KEYS) || !is_domain && has(&["responses"]));
        let has_flows = may_be_data(name) && document.get("flows").is_some_and(|flows| flows.is_map());
        project.calm.files.extend(has_flows.then(|| name.to_owned()));
        project.domain.extend(is_domain.then(|| name.to_owned()));
        project.data.extend(is_data.then(|| name.to_owned()));
        if is_domain || is_data || has_flows || is_config {
            documents.0.insert(name.to_owned(), document);
        }
    }
    Ok((!project.data.is_empty() || !project.calm.files.is_empty()).then_some((project, documents)))
}

fn refuse_old_format(tree: &Tree, name: &str) -> Result<()> {
    let (format, is_old) = match name {
        _ if name.ends_with(".md") && !name.to_lowercase().ends_with("readme.md") => {
            let text = tree.text(name)?;
            let has = |start: &str| text.lines().any(|line| line.trim_start().starts_with(start));
            (
                "Markdown",
                has("## intent:") || has("## ") && has("* ") && (has("- utter_") || has("- action_")),
            )
        }
        _ if is_json(name) => ("JSON", tree.text(name).is_ok_and(|text| text.contains("\"rasa_nlu_data\""))),
        _ => return Ok(()),
    };
    if is_old {
        bail!(
            "{name} is in Rasa 1.x's {format} format, and only YAML is read; with Rasa 2.8, convert it with \
             `rasa data convert nlu -f yaml --data data --out data` and \
             `rasa data convert core -f yaml --data data --out data`, then remove the old files"
        );
    }
    Ok(())
}
