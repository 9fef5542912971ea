//! What a Rasa project has that is not read, and so is not mutated.

use super::flows::unknown_steps;
use super::project::{DOMAIN_KEYS, Project};
use crate::mutate::bot::calm::Kind;
use crate::mutate::document::{At, Document, is_yaml};
use crate::mutate::mutant::Documents;
use crate::mutate::tree::Tree;
use crate::mutate::unread::{Unread, is_among_tests, is_incidental, sections, some_of};

/// They say nothing that a mutant could change.
const SETTINGS: [&str; 5] = ["version", "session_config", "config", "metadata", "e2e_actions"];

pub fn unread(tree: &Tree, project: &Project, documents: &Documents) -> Vec<Unread> {
    let mut unread = Vec::new();
    for file in tree.names() {
        let reasons = match documents.0.get(file) {
            Some(document) if project.config.as_deref() == Some(file) => in_config(document, project),
            Some(document) => inside(document, project),
            None if is_incidental(file) => Vec::new(),
            None => outside(tree, file).into_iter().map(str::to_owned).collect(),
        };
        unread.extend(reasons.into_iter().map(|reason| Unread::new(file, reason)));
    }
    for flow in &project.calm.flows {
        let mut unknown = flow.steps.iter().filter(|step| matches!(step.kind, Kind::Unknown));
        let reason = format!("the flow {} has a step of a kind that is not read", flow.id);
        unread.extend(unknown.next().map(|step| Unread::new(&step.spot.file, reason)));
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
            "not read, as it does not begin with nlu, stories, rules, flows or responses"
        }
        _ => return None,
    })
}

fn in_config(config: &Document, project: &Project) -> Vec<String> {
    let is_other = |importer: At| importer.text_of("name") != Some("RasaFileImporter");
    let imports = config.root().is_some_and(|root| root.each("importers").any(is_other));
    let searches = project.components.iter().any(|name| name.ends_with("EnterpriseSearchPolicy"));
    let reasons = [
        (imports, "what its importers bring in is not read"),
        (searches, "the documents that EnterpriseSearchPolicy answers from are not read"),
    ];
    reasons.into_iter().filter_map(|(holds, reason)| holds.then(|| reason.to_owned())).collect()
}

fn inside(document: &Document, project: &Project) -> Vec<String> {
    let Some(root) = document.root() else { return Vec::new() };
    let is_in = |files: &[String]| files.iter().any(|own| **own == *document.file);
    let is_read = |key: &str| match key {
        "responses" => is_in(&project.domain) || is_in(&project.data),
        "nlu" | "stories" | "rules" => is_in(&project.data),
        "flows" => is_in(&project.calm.files),
        _ => SETTINGS.contains(&key) || DOMAIN_KEYS.contains(&key) && is_in(&project.domain),
    };
    let mut reasons = Vec::new();
    let mut note = |names: Vec<&str>, reason: &str| {
        reasons.extend((!names.is_empty()).then(|| format!("{reason}: {}", some_of(&names, 5))));
    };
    let filled = root.members().filter(|own| own.members().next().is_some());
    note(filled.map(|own| own.key()).filter(|key| !is_read(key)).collect(), "these sections are not read");
    let later = document.roots().skip(1).flat_map(|root| root.members());
    note(later.map(|own| own.key()).collect(), "these sections follow a `---`, and are not read");
    note(unknown_steps(&root), "these have a step of a kind that is not read");
    let is_known =
        |block: &At| ["intent", "synonym", "regex", "lookup"].iter().any(|own| block.get(own).is_some());
    let blocks = root.each("nlu").filter(|block| !is_known(block));
    note(
        blocks.map(|block| block.members().next().map_or("-", |own| own.key())).collect(),
        "these blocks of nlu are not read",
    );
    let is_special = |variation: At| variation.get("channel").or(variation.get("custom")).is_some();
    let special = root.each("responses").filter(|response| response.members().any(is_special));
    note(
        special.map(|own| own.key()).collect(),
        "custom payloads and variations for one channel are not read",
    );
    if project.custom_actions.iter().any(|(_, file)| **file == *document.file) {
        reasons.push("the code of custom actions is not read".to_owned());
    }
    reasons
}
