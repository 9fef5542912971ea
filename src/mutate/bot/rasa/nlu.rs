//! Rasa's training examples, with their annotations, synonyms, lookup tables and patterns.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value as Json;

use super::project::Project;
use crate::mutate::bot::parts::{Entity, Intent, Label, Literal, Mention, Parameter, Phrase, Text, named};
use crate::mutate::document::{At, Change, Spot};
use crate::mutate::mutant::Documents;

/// `[words](entity:value)`, `[words]{"entity": ...}` or `[words][{...}, ...]`.
static ANNOTATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\[([^\]]+)\](?:\(([^:)]+)(?::([^)]+))?\)|(\{[^}]+\})|(\[\s*\{[^\]]*\]))")
        .expect("it is valid")
});

/// An item of `examples`, which is a line of a string or an entry of a list.
#[derive(Clone)]
struct Item {
    text: Text,
    spot: Spot,
}

pub struct Example {
    intent: String,
    item: Item,
    marks: Vec<Mark>,
}

struct Mark {
    mention: Mention,
    words: String,
    /// In the annotated text.
    written: Range<usize>,
}

fn items(block: &At) -> Vec<Item> {
    let Some(examples) = block.get("examples") else { return Vec::new() };
    let item = |text: &str, prefix: &str, own: Spot, spot| Item {
        text: Text { text: text.to_owned(), prefix: prefix.to_owned(), spots: vec![own] },
        spot,
    };
    let entries = examples.members().filter_map(|entry| {
        let text = entry.get("text").unwrap_or(entry.clone());
        Some(item(text.text()?.trim(), "", text.spot(), entry.spot()))
    });
    let lines = examples.lines().filter_map(|(line, spot)| {
        let text = line.trim_start().strip_prefix('-')?.trim_start();
        Some(item(text.trim_end(), &line[..line.len() - text.len()], spot.clone(), spot))
    });
    entries.chain(lines).filter(|item| !item.text.text.is_empty()).collect()
}

fn marks(annotated: &str) -> (String, Vec<Mark>) {
    let (mut text, mut marks, mut at) = (String::new(), Vec::new(), 0);
    for found in ANNOTATION.captures_iter(annotated) {
        let (whole, words) = (found.get(0).expect("it matched").range(), &found[1]);
        text += &annotated[at..whole.start];
        let range = text.len()..text.len() + words.len();
        text += words;
        at = whole.end;
        let labels = match found.get(4).or(found.get(5)).map(|json| serde_json::from_str(json.as_str())) {
            Some(Ok(Json::Array(labels))) => labels,
            Some(label) => label.into_iter().collect(),
            None => vec![serde_json::json!({"entity": &found[2], "value": found.get(3).map(|v| v.as_str())})],
        };
        marks.extend(labels.iter().filter_map(|label: &Json| {
            let text = |key: &str| match &label[key] {
                Json::Null => None,
                own => Some(own.as_str().map_or_else(|| own.to_string(), str::to_owned)),
            };
            let value = text("value").unwrap_or(words.to_owned());
            let mention = Mention {
                label: Label { role: text("role"), group: text("group") },
                ..Mention::new(label["entity"].as_str()?, &value, range.clone())
            };
            Some(Mark { mention, words: words.to_owned(), written: whole.clone() })
        }));
    }
    (text + &annotated[at..], marks)
}

/// The plain text, and what its annotations say.
pub fn annotate(annotated: &str) -> (String, Vec<Mention>) {
    let (text, marks) = marks(annotated);
    (text, marks.into_iter().map(|mark| mark.mention).collect())
}

/// In the short form, where that says all.
pub fn annotation(words: &str, mention: &Mention) -> String {
    let value = Some(("value", &mention.value)).filter(|_| mention.value != words);
    let details: Vec<_> = mention.label.parts().chain(value).collect();
    if details.is_empty() {
        return format!("[{words}]({})", mention.entity);
    }
    let members = [("entity", &mention.entity)].into_iter().chain(details);
    format!("[{words}]{}", members.map(|(key, own)| (key, own.clone())).collect::<Json>())
}

impl Example {
    /// Writes anew the annotations for which `new` gives a text.
    fn rewrite(&self, new: impl Fn(&Mark) -> Option<String>) -> Vec<Change> {
        let (mut text, mut limit) = (self.item.text.text.clone(), usize::MAX);
        for (mark, new) in self.marks.iter().rev().filter_map(|mark| Some((mark, new(mark)?))) {
            if mark.written.end <= limit {
                text.replace_range(mark.written.clone(), &new);
                limit = mark.written.start;
            }
        }
        if limit == usize::MAX { Vec::new() } else { self.item.text.rewrite(&text) }
    }
}

pub fn read(data: &[At]) -> (Vec<Intent>, Vec<Entity>, Vec<Example>) {
    let blocks: Vec<_> = data.iter().flat_map(|root| root.each("nlu")).collect();
    let of_kind =
        |kind: &'static str| blocks.iter().filter_map(move |block| Some((block.text_of(kind)?, block)));
    let (mut intents, mut entities, mut examples) = (Vec::<Intent>::new(), Vec::<Entity>::new(), Vec::new());
    for (name, block) in of_kind("intent") {
        let intent = named(&mut intents, name, |intent| &mut intent.name);
        for item in items(block) {
            let (text, marks) = marks(&item.text.text);
            let mentions = marks.iter().map(|mark| mark.mention.clone()).collect();
            intent.phrases.push(Phrase {
                text,
                mentions,
                spot: item.spot.clone(),
                written: item.text.text.clone(),
            });
            examples.push(Example { intent: name.to_owned(), item, marks });
        }
    }
    fn literal<'a>(entities: &'a mut Vec<Entity>, entity: &str, value: &str) -> &'a mut Literal {
        named(&mut named(entities, entity, |entity| &mut entity.name).literals, value, |literal| {
            &mut literal.value
        })
    }
    for example in &examples {
        for Mark { mention, words, .. } in &example.marks {
            let literal = literal(&mut entities, &mention.entity, &mention.value);
            literal.synonyms.extend((!literal.synonyms.contains(words)).then(|| words.clone()));
            literal.removal.extend(example.rewrite(|mark| {
                let is_synonym = mark.mention.value == mention.value && mark.words != mention.value;
                let literal = Mention { value: mark.words.clone(), ..mark.mention.clone() };
                is_synonym.then(|| annotation(&mark.words, &literal))
            }));
        }
    }
    for (name, block) in of_kind("lookup") {
        let literals = &mut named(&mut entities, name, |entity| &mut entity.name).literals;
        // Tables can be long, so only the annotated values are searched.
        let annotated = literals.len();
        for Item { text, spot } in items(block) {
            match literals[..annotated].iter_mut().find(|literal| literal.value == text.text) {
                Some(literal) => literal.removal.push(Change::Remove(spot)),
                None => literals.push(Literal {
                    synonyms: vec![text.text.clone()],
                    value: text.text,
                    removal: vec![Change::Remove(spot)],
                }),
            }
        }
    }
    for (value, block) in of_kind("synonym") {
        // A synonym does not say which entity it is for.
        let synonyms: Vec<_> = items(block).into_iter().map(|item| item.text.text).collect();
        let is_its = |own: &Literal| own.value.eq_ignore_ascii_case(value) || synonyms.contains(&own.value);
        let owner = entities.iter().find(|entity| entity.literals.iter().any(is_its));
        let owner = owner.map_or(String::new(), |entity| entity.name.clone());
        let literal = literal(&mut entities, &owner, value);
        literal.synonyms.extend(synonyms);
        literal.removal.push(Change::Remove(block.spot()));
    }
    for (name, block) in of_kind("regex") {
        let patterns = items(block).into_iter().map(|item| item.text);
        named(&mut entities, name, |entity| &mut entity.name).patterns.extend(patterns);
    }
    (intents, entities, examples)
}

/// An intent's parameters are the entities that its phrases mention.
pub fn parameters(examples: &[Example], project: &Project, data: &[At]) -> Vec<Parameter> {
    let mut parameters: BTreeMap<(&str, &str), Parameter> = BTreeMap::new();
    for example in examples {
        for entity in example.marks.iter().map(|mark| &*mark.mention.entity) {
            let parameter = parameters.entry((&example.intent, entity)).or_insert_with(|| Parameter {
                owner: example.intent.clone(),
                name: entity.to_owned(),
                entity: entity.to_owned(),
                is_required: project.forms.iter().flat_map(|form| &form.required).any(|slot| {
                    project.slot(slot).is_some_and(|slot| slot.entities().any(|own| own == entity))
                }),
                ..Parameter::default()
            });
            parameter.phrases.push(example.item.spot.clone());
            parameter
                .removal
                .extend(example.rewrite(|mark| (mark.mention.entity == entity).then(|| mark.words.clone())));
        }
    }
    let flows = data.iter().flat_map(|root| root.each("stories").chain(root.each("rules")));
    for step in flows.flat_map(|flow| flow.each("steps")).flat_map(|step| step.each("or").chain([step])) {
        for given in step.each("entities") {
            let key = (step.text_of("intent").unwrap_or(""), super::flows::entity(&given).0);
            parameters
                .get_mut(&key)
                .into_iter()
                .for_each(|own| own.removal.push(Change::Remove(given.spot())));
        }
    }
    parameters.into_values().collect()
}

/// Adds a phrase to the examples that hold `last`, in the form that they have.
pub fn copy_phrase(phrase: &Phrase, last: &Phrase, documents: &Documents) -> Change {
    match documents.0[&*last.spot.file].at(&last.spot) {
        entry if entry.is_map() => {
            Change::Add(last.spot.parent(), None, serde_json::json!({ "text": phrase.written }))
        }
        _ if last.spot.is_line() => {
            Change::Add(last.spot.clone(), None, format!("- {}", phrase.written).into())
        }
        _ => Change::Add(last.spot.parent(), None, phrase.written.clone().into()),
    }
}
