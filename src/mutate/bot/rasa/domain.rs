//! Rasa's domain: slots, forms and responses, in the layouts of 2.x and of 3.x.

use std::sync::LazyLock;

use regex::Regex;

use super::flows::{label, value};
use super::project::{Form, Mapping, Project, Slot, Source};
use crate::mutate::bot::parts::{Label, Parameter, Response, Text, Variation, named};
use crate::mutate::document::{At, Change};

static REFERENCE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{+([\w-]+)\}+").expect("it is valid"));

/// A list's item is a name, or a map from the name to its settings; a map's member is those settings.
fn declared<'a>(at: &At<'a>) -> (&'a str, At<'a>) {
    match at.members().next() {
        _ if !at.key().is_empty() => (at.key(), at.clone()),
        Some(settings) => (settings.key(), settings),
        None => (at.text().unwrap_or(""), at.clone()),
    }
}

/// Before Rasa 2.6, the slots stood right under the form.
fn required<'a>(form: &At<'a>) -> Vec<At<'a>> {
    let own = form.members().filter(|member| !matches!(member.key(), "" | "ignored_intents"));
    form.get("required_slots").map_or_else(|| own.collect(), |slots| slots.members().collect())
}

fn mapping(at: &At) -> Option<Mapping> {
    let text = |at: &At, key| at.text_of(key).map(str::to_owned);
    let source = match at.text_of("type")? {
        "from_entity" => Source::Entity(text(at, "entity")?, label(at)),
        "from_text" => Source::Text,
        "from_intent" => Source::Intent(text(at, "value")?),
        "from_trigger_intent" => Source::TriggerIntent(text(at, "value")?),
        _ => return None,
    };
    let conditions =
        at.each("conditions").map(|own| (text(&own, "active_loop"), text(&own, "requested_slot")));
    Some(Mapping {
        source,
        intents: at.texts_of("intent"),
        not_intents: at.texts_of("not_intent"),
        conditions: conditions.collect(),
    })
}

pub fn read(domain: &[At], project: &mut Project) {
    let all = |key: &'static str| domain.iter().flat_map(move |root| root.each(key));
    let entities: Vec<_> = all("entities").map(|entity| declared(&entity).0).collect();
    for (name, settings) in all("intents").map(|intent| declared(&intent)) {
        let ignored = settings.texts_of("ignore_entities");
        let used = match settings.get("use_entities") {
            Some(_) if settings.flag("use_entities").is_none() => settings.texts_of("use_entities"),
            _ if settings.flag("use_entities") == Some(false) => Vec::new(),
            _ => entities
                .iter()
                .map(|entity| entity.to_string())
                .filter(|own| !ignored.contains(own))
                .collect(),
        };
        project.used_entities.insert(name.to_owned(), used);
    }
    for at in all("slots") {
        let kind = at.text_of("type").unwrap_or("any").rsplit('.').next().unwrap_or("").to_lowercase();
        let is = |kinds: &[&str]| kinds.iter().any(|own| kind.starts_with(own));
        let mut mappings: Vec<_> = at.each("mappings").filter_map(|own| mapping(&own)).collect();
        // Rasa 2 fills a slot from the entity of the same name.
        if at.get("mappings").is_none() && at.flag("auto_fill") != Some(false) {
            let source = Source::Entity(at.key().to_owned(), Label::default());
            mappings.push(Mapping {
                source,
                intents: Vec::new(),
                not_intents: Vec::new(),
                conditions: Vec::new(),
            });
        }
        project.slots.push(Slot {
            name: at.key().to_owned(),
            is_featurized: !is(&["any", "unfeaturized"]) && at.flag("influence_conversation") != Some(false),
            is_categorical: is(&["bool", "categorical", "float"]),
            initial: at.get("initial_value").as_ref().and_then(value),
            mappings,
        });
    }
    for (name, at) in all("actions").map(|action| declared(&action)) {
        project
            .custom_actions
            .extend((!name.starts_with("utter_")).then(|| (name.to_owned(), at.spot().file.to_string())));
    }
    for (name, form) in all("forms").map(|form| declared(&form)) {
        let mut slots = Vec::new();
        for at in required(&form) {
            let slot = named(&mut project.slots, declared(&at).0, |slot| &mut slot.name);
            let conditions = vec![(Some(name.to_owned()), Some(slot.name.clone()))];
            let own = at.members().filter_map(|own| mapping(&own));
            slot.mappings.extend(own.map(|own| Mapping { conditions: conditions.clone(), ..own }));
            slots.push(slot.name.clone());
        }
        project.forms.push(Form { name: name.to_owned(), required: slots });
    }
}

/// The slots that forms require.
pub fn parameters(domain: &[At], responses: &[At], project: &Project) -> Vec<Parameter> {
    let all = |key: &'static str| domain.iter().flat_map(move |root| root.each(key));
    let mut parameters = Vec::new();
    for (form, at) in all("forms").map(|form| declared(&form)) {
        for requirement in required(&at) {
            let slot = declared(&requirement).0;
            let names = [format!("utter_ask_{form}_{slot}"), format!("utter_ask_{slot}")];
            let prompts: Vec<_> =
                responses.iter().filter(|own| names.iter().any(|name| name == own.key())).collect();
            let listed =
                all("actions").filter(|action| prompts.iter().any(|own| action.text() == Some(own.key())));
            let prompt_removal = listed.map(|own| own.spot()).chain(prompts.iter().map(|own| own.spot()));

            // Rasa refuses a mapping that waits for a form which does not require the slot.
            let mut relaxation = vec![Change::Remove(requirement.spot())];
            for mapping in all("slots").filter(|own| own.key() == slot).flat_map(|own| own.each("mappings")) {
                let (own, others): (Vec<_>, Vec<_>) = mapping
                    .each("conditions")
                    .partition(|condition| condition.text_of("active_loop") == Some(form));
                let gone = if others.is_empty() && !own.is_empty() { vec![mapping] } else { own };
                relaxation.extend(gone.iter().map(|at| Change::Remove(at.spot())));
            }
            parameters.push(Parameter {
                owner: form.to_owned(),
                name: slot.to_owned(),
                entity: project.slot(slot).and_then(|own| own.entities().next()).unwrap_or("").to_owned(),
                is_required: true,
                prompt_removal: prompt_removal.map(Change::Remove).collect(),
                relaxation,
                ..Parameter::default()
            });
        }
    }
    parameters
}

pub fn response(at: &At) -> Response {
    let variation = |at: At| {
        let text = at.get("text").unwrap_or(at.clone());
        let text = text.text().map(|own| Text {
            text: own.to_owned(),
            prefix: String::new(),
            spots: vec![text.spot()],
        });
        let references = REFERENCE.captures_iter(text.as_ref().map_or("", |own| &own.text));
        let references = references.filter(|found| !found[0].starts_with("{{"));
        let condition =
            |own: At| Some((own.text_of("name")?.to_owned(), own.get("value").as_ref().and_then(value)));
        Variation {
            references: references
                .filter_map(|found| Some((found[1].to_owned(), found.get(0)?.range())))
                .collect(),
            text,
            buttons: at
                .each("buttons")
                .filter_map(|button| Some(button.text_of("title")?.to_owned()))
                .collect(),
            media: at.texts_of("image"),
            conditions: at.each("condition").filter_map(condition).collect(),
        }
    };
    let variations = at.members().filter(|own| own.get("channel").is_none()).map(variation);
    Response { name: at.key().to_owned(), variations: variations.collect() }
}
