//! What a Dialogflow export has that is not read, and so is not mutated.

use crate::mutate::document::{At, is_json};
use crate::mutate::mutant::Documents;
use crate::mutate::tree::Tree;
use crate::mutate::unread::{Unread, is_among_tests, is_incidental};

pub fn unread(tree: &Tree, language: &str, documents: &Documents) -> Vec<Unread> {
    let mut unread = Vec::new();
    for file in tree.names() {
        let reasons = match documents.0.get(file).and_then(|document| document.root()) {
            Some(root) if root.is_list() => list(file, &root, language, documents).into_iter().collect(),
            Some(root) => inside(&root, language),
            None if is_passed_over(file) => {
                vec!["only agent.json and the JSON right in intents/ and entities/ are read"]
            }
            None => Vec::new(),
        };
        unread.extend(reasons.into_iter().map(|reason| Unread::new(file, reason)));
    }
    unread
}

fn is_passed_over(file: &str) -> bool {
    let is_part = ["intents/", "entities/", "customSmalltalk"].iter().any(|start| file.starts_with(start));
    is_part && !is_incidental(file) && (is_json(file) || !is_among_tests(file))
}

const OTHER_LANGUAGE: &str = "only the agent's default language is read";

/// Of phrases or of entries.
fn list(file: &str, root: &At, language: &str, documents: &Documents) -> Option<&'static str> {
    let split = file.rsplit_once("_usersays_").or(file.rsplit_once("_entries_"));
    let rest = split.filter(|(owner, _)| documents.0.contains_key(&format!("{owner}.json"))).map(|own| own.1);
    let has_references =
        |entry: At| entry.text_of("value").is_some_and(|value| value.contains('@') && value.contains(':'));
    match rest {
        None => Some("not read, as its intent or entity is missing"),
        Some(rest) if rest.to_lowercase() != format!("{language}.json") => Some(OTHER_LANGUAGE),
        Some(_) if root.members().any(has_references) => Some("the parts of composite entities are not read"),
        Some(_) => None,
    }
}

fn inside(root: &At, language: &str) -> Vec<&'static str> {
    let messages = || root.each("responses").flat_map(|answer| answer.each("messages"));
    let is_foreign = |own: At| {
        own.text_of("lang").is_some_and(|own| !own.eq_ignore_ascii_case(language))
            && !own.texts_of("speech").is_empty()
    };
    let is_rich = |own: At| {
        own.get("platform").is_some() || !matches!(own.text_of("type"), None | Some("0" | "message"))
    };
    let calls = ["webhookUsed", "webhookForSlotFilling"].iter().any(|key| root.flag(key) == Some(true));
    let reasons = [
        (messages().any(is_foreign), OTHER_LANGUAGE),
        (messages().any(is_rich), "what rich messages and those for one platform say is not read"),
        (calls, "the code of the webhook is not read"),
        (root.each("events").next().is_some(), "the events that start an intent are not read"),
        (root.each("responses").nth(1).is_some(), "only the first of an intent's `responses` is read"),
        (root.each("enabledKnowledgeBaseNames").next().is_some(), "knowledge bases are not read"),
    ];
    reasons.into_iter().filter_map(|(holds, reason)| holds.then_some(reason)).collect()
}
