//! Reads a Dialogflow ES export, in the agent's default language. Phrases and entries may stand in files
//! of their own, or, in older exports, in the intent's and the entity's.

mod agent;
mod files;
mod flows;
mod intent;
mod unread;

use anyhow::{Result, ensure};

use self::agent::Handler;
pub use self::agent::{Agent, reference};
use self::files::Files;
pub use self::unread::unread;
use super::parts::{Entity, Literal, Parts, Text};
use crate::mutate::document::{At, Change, is_json};
use crate::mutate::mutant::Documents;
use crate::mutate::tree::Tree;

pub fn is_export(tree: &Tree) -> bool {
    tree.has("agent.json")
        || tree.names().any(|name| name.starts_with("intents/") && name.contains("_usersays_"))
}

pub fn read(tree: &Tree) -> Result<(Agent, Parts)> {
    let is_read = |name: &&str| {
        let is_in = |folder| {
            name.strip_prefix(folder).is_some_and(|rest: &str| !rest.contains('/') && !rest.starts_with('.'))
        };
        *name == "agent.json" || is_json(name) && (is_in("intents/") || is_in("entities/"))
    };
    let documents = tree.names().filter(is_read).map(|name| Ok((name.to_owned(), tree.document(name)?)));
    let documents = Documents(documents.collect::<Result<_>>()?);
    for (name, document) in documents.0.iter().filter(|(name, _)| name.contains('/')) {
        let is_named = document
            .root()
            .is_some_and(|root| root.is_list() || root.text_of("name").is_some_and(|own| !own.is_empty()));
        ensure!(is_named, "{name} has no name; export the agent again");
    }
    let setting = |key| documents.0.get("agent.json")?.root()?.text_of(key);
    ensure!(
        setting("defaultLanguageCode").is_none(),
        "agent.json is that of a Dialogflow CX agent, and only Dialogflow ES exports are read"
    );
    let language = setting("language").unwrap_or("en").to_lowercase();
    let files = |folder: &str, infix: &str, inline: &str| {
        let roots = documents.0.iter().filter(|(name, _)| name.starts_with(folder));
        let roots = roots
            .filter_map(|(name, own)| Some((name, own.root().filter(|root| root.get("name").is_some())?)));
        let files = roots.map(|(name, root)| {
            let stem = format!("{}{infix}", &name[..name.len() - ".json".len()]);
            let lists = documents.0.range(stem.clone()..).take_while(|(name, _)| name.starts_with(&stem));
            let own = lists
                .clone()
                .find(|(name, _)| name[stem.len()..].to_lowercase() == format!("{language}.json"));
            let list = own.and_then(|(_, document)| document.root()).or(root.get(inline));
            Files { root, list, all: [&**name].into_iter().chain(lists.map(|(name, _)| &**name)).collect() }
        });
        files.collect::<Vec<_>>()
    };

    let entities: Vec<_> = files("entities/", "_entries_", "entries").iter().map(entity).collect();
    let files = files("intents/", "_usersays_", "userSays");
    ensure!(!files.is_empty(), "the Dialogflow export has no intent in intents/; export the agent again");
    if let Some(other) = files.iter().find_map(|own| own.all.get(1)) {
        ensure!(
            files.iter().any(|own| own.list.is_some()),
            "no intent has phrases in the language {language:?}; set `language` in agent.json to that of {other}"
        );
    }
    let threshold = setting("mlMinConfidence").and_then(|own| own.parse().ok()).unwrap_or(0.3);
    let mut agent = Agent { language: language.clone(), threshold, handlers: Vec::new() };
    let (mut intents, mut parameters, mut responses, mut outputs) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for own in &files {
        let read = intent::read(own, &language, &entities);
        let span = responses.len()..responses.len() + read.responses.len();
        agent.handlers.push(Handler { responses: span, ..read.handler });
        intents.push(read.intent);
        parameters.extend(read.parameters);
        responses.extend(read.responses);
        outputs.push(read.outputs);
    }
    let flows = flows::connect(&files, &mut intents, &agent.handlers, &outputs);
    intent::add_distant_uses(&mut parameters, &intents, &agent.handlers, &responses);
    Ok((agent, Parts { intents, parameters, entities, responses, flows, documents }))
}

fn entity(files: &Files) -> Entity {
    let mut entity =
        Entity { name: files.root.text_of("name").unwrap_or("").to_owned(), ..Entity::default() };
    for entry in files.list.iter().flat_map(At::members) {
        let Some(value) = entry.text_of("value") else { continue };
        if files.root.flag("isRegexp") == Some(true) {
            let copies = entry.get("value").into_iter().chain(entry.each("synonyms"));
            let spots = copies.filter(|own| own.text() == Some(value)).map(|own| own.spot()).collect();
            entity.patterns.push(Text { text: value.to_owned(), prefix: String::new(), spots });
        } else {
            let (synonyms, removal) = (entry.texts_of("synonyms"), vec![Change::Remove(entry.spot())]);
            entity.literals.push(Literal { value: value.to_owned(), synonyms, removal });
        }
    }
    entity
}
