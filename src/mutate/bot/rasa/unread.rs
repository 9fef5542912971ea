//! What a Rasa project has that is not read, and so is not mutated.

use super::flows::{UNKNOWN_STEP, unknown_steps};
use super::project::{DOMAIN_KEYS, Project};
use crate::mutate::bot::calm::{Kind, Step};
use crate::mutate::document::{At, Document, is_yaml};
use crate::mutate::mutant::Documents;
use crate::mutate::tree::Tree;
use crate::mutate::unread::{Unread, is_among_tests, is_incidental, sections};

/// They say nothing that a mutant could change.
const SETTINGS: [&str; 5] = ["version", "session_config", "config", "metadata", "e2e_actions"];

pub fn unread(tree: &Tree, project: &Project, documents: &Documents) -> Vec<Unread> {
    let mut unread = Vec::new();
    for file in tree.names() {
        match documents.0.get(file) {
            Some(document) if project.config.as_deref() == Some(file) => {
                unread.extend(in_config(document, project))
            }
            Some(document) => unread.extend(inside(document, project)),
            None if is_incidental(file) => {}
            None => unread.extend(outside(tree, file).map(|reason| Unread::new(file, reason))),
        }
    }
    unread
}

/// Why a file that was passed over matters, if it does.
fn outside(tree: &Tree, file: &str) -> Option<&'static str> {
    let is_data = file.starts_with("data/");
    if !is_yaml(file) {
        return match file {
            _ if file.ends_with(".jinja2") => Some("prompt templates are not read"),
            _ if is_data && !is_among_tests(file) => Some("only the YAML in data/ is read"),
            _ => None,
        };
    }
    let sections = sections(tree, file);
    let has = |keys: &[&str]| sections.iter().any(|own| keys.contains(&&**own));
    Some(match () {
        _ if file.starts_with("sub_agents/") => "sub-agents are not read",
        _ if is_among_tests(file) && (!is_data || has(&["stories", "test_cases"])) => return None,
        _ if has(&["nlu", "stories", "rules", "flows"]) && tree.document(file).is_err() => {
            "not read, as it is not valid YAML"
        }
        _ if has(&["nlu", "rules"]) && is_data => "training data in a file named test_* is not read",
        _ if has(&["nlu", "rules", "flows"]) && !is_data => "training data outside data/ is not read",
        _ if has(&["stories"]) && !is_data => {
            "stories are read only in data/, or as tests in a file named test_*.yml"
        }
        _ if has(&["intents", "entities", "slots", "responses", "forms"]) => {
            "not read, as the domain is taken from domain.yml, or else from domain/"
        }
        _ if is_data && !has(&["test_cases"]) && sections.iter().any(|own| !SETTINGS.contains(&&**own)) => {
            "not read, as it has no section nlu, stories, rules, flows or responses"
        }
        _ => return None,
    })
}

fn in_config(config: &Document, project: &Project) -> Vec<Unread> {
    let is_other = |importer: At| importer.text_of("name") != Some("RasaFileImporter");
    let imports = config.root().is_some_and(|root| root.each("importers").any(is_other));
    let searches = project.components.iter().any(|name| name.ends_with("EnterpriseSearchPolicy"));
    let reasons = [
        (imports, "what its importers bring in is not read"),
        (searches, "the documents that EnterpriseSearchPolicy answers from are not read"),
    ];
    reasons.into_iter().filter(|own| own.0).map(|own| Unread::new(&config.file, own.1)).collect()
}

fn inside(document: &Document, project: &Project) -> Vec<Unread> {
    let Some(root) = document.root() else { return Vec::new() };
    let is_in = |files: &[String]| files.iter().any(|own| **own == *document.file);
    let is_read = |key: &str| match key {
        "responses" => is_in(&project.domain) || is_in(&project.data),
        "nlu" | "stories" | "rules" => is_in(&project.data),
        "flows" => is_in(&project.calm.files),
        _ => SETTINGS.contains(&key) || DOMAIN_KEYS.contains(&key) && is_in(&project.domain),
    };
    let filled = root.members().filter(|own| own.members().next().is_some());
    let later = document.roots().skip(1).flat_map(|root| root.members());
    let is_unknown = |step: &Step| matches!(step.kind, Kind::Unknown) && step.spot.file == document.file;
    let odd_flows = project.calm.flows.iter().filter(|flow| flow.steps.iter().any(is_unknown));
    let is_known =
        |block: &At| ["intent", "synonym", "regex", "lookup"].iter().any(|own| block.get(own).is_some());
    let odd_blocks = root.each("nlu").filter(|block| !is_known(block));
    let is_special = |variation: At| variation.get("channel").or(variation.get("custom")).is_some();
    let special = root.each("responses").filter(|response| response.members().any(is_special));
    let actions = project.custom_actions.iter().filter(|(_, file)| **file == *document.file);
    let parts: [(Vec<&str>, _); 6] = [
        (
            filled.map(|own| own.key()).filter(|key| !is_read(key)).collect(),
            "these sections are not read there",
        ),
        (later.map(|own| own.key()).collect(), "only the first document in a YAML file is read"),
        (unknown_steps(&root).into_iter().chain(odd_flows.map(|flow| &*flow.id)).collect(), UNKNOWN_STEP),
        (
            odd_blocks.map(|own| own.member(0).map_or("-", |own| own.key())).collect(),
            "these kinds of nlu data are not read",
        ),
        (
            special.map(|own| own.key()).collect(),
            "custom payloads and variations for one channel are not read",
        ),
        (actions.map(|(name, _)| &**name).collect(), "the code of custom actions is not read"),
    ];
    parts.into_iter().filter_map(|(parts, reason)| Unread::parts(&document.file, parts, reason)).collect()
}
