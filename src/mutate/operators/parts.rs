//! The operators on parameters, entities, responses and the fallback.

use std::collections::{BTreeMap, BTreeSet};

use super::idea::{Idea, idea};
use super::pattern;
use crate::mutate::bot::{Bot, Parameter};
use crate::mutate::document::Change;

/// Of a longer table, this many literals are deleted, evenly spread.
const LITERAL_LIMIT: usize = 50;

pub fn ideas(bot: &Bot) -> Vec<Idea> {
    let mut ideas = Vec::new();
    for parameter in &bot.parameters {
        let Parameter { owner, name, .. } = parameter;
        ideas.push(idea("DIP", format!("Delete the parameter {name} of {owner}"), parameter.removal.clone()));
        if parameter.is_required {
            let phrases = parameter.phrases.iter().cloned().map(Change::Remove);
            ideas.extend([
                idea("DPWP", format!("Delete the phrases of {owner} that give {name}"), phrases),
                idea(
                    "DPP",
                    format!("Delete the prompts for {name} in {owner}"),
                    parameter.prompt_removal.clone(),
                ),
                idea("SPO", format!("Make {name} optional in {owner}"), parameter.relaxation.clone()),
            ]);
        }
    }
    for intent in &bot.intents {
        if intent.is_fallback {
            ideas.push(idea("DFI", format!("Delete the fallback, {}", intent.name), intent.removal.clone()));
            continue;
        }
        let mut uses: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for phrase in intent.phrases.iter().filter(|_| intent.phrases.len() > 1) {
            for mention in phrase.mentions.iter().filter(|mention| bot.entity(&mention.entity).is_some()) {
                let literal = (&mention.entity, mention.value.to_lowercase());
                uses.entry(literal).or_default().push(Change::Remove(phrase.spot.clone()));
            }
        }
        for ((entity, value), removals) in uses {
            let description =
                format!("Delete the phrases of {} that give \"{value}\" as {entity}", intent.name);
            ideas.push(idea("DPWL", description, removals));
        }
    }
    for entity in &bot.entities {
        let name = if entity.name.is_empty() { "the synonyms" } else { &entity.name };
        for old in &entity.patterns {
            for new in pattern::variants(&old.text) {
                let description = format!("Change the pattern of {name} from {} to {new}", old.text);
                ideas.push(idea("CRE", description, old.rewrite(&new)));
            }
        }
        let literals: Vec<_> = entity.literals.iter().filter(|literal| !literal.removal.is_empty()).collect();
        let count = literals.len().min(LITERAL_LIMIT);
        for literal in (0..count).map(|index| literals[index * literals.len() / count]) {
            ideas.push(idea(
                "DLE",
                format!("Delete \"{}\" from {name}", literal.value),
                literal.removal.clone(),
            ));
        }
    }
    for response in &bot.responses {
        let references = response.variations.iter().flat_map(|variation| &variation.references);
        for name in references.map(|(name, _)| name).collect::<BTreeSet<_>>() {
            let changes =
                response.variations.iter().flat_map(|variation| variation.without(|own| own == name));
            ideas.push(idea("DPR", format!("Delete {name} from {}", response.name), changes));
        }
    }
    ideas
}
