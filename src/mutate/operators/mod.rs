//! The 19 operators for chatbots of Wodel-Test (Gómez-Abajo and others, 2024), and those for CALM flows.
//! They work on the bot's model, and know nothing of its files' format or of how it is tested.

mod calm;
mod flows;
mod idea;
mod parts;
mod pattern;
mod phrases;

use anyhow::Result;

use self::phrases::Embed;
use super::bot::Bot;
use super::mutant::{Litter, Mutant, Reach};

/// The operators' names and effects, in the order in which they run.
pub const OPERATORS: [(&str, &str); 19] = [
    ("DPmax", "Delete an intent's most representative phrase"),
    ("DPmin", "Delete an intent's most different phrase"),
    ("K2Pmax", "Keep only an intent's two most representative phrases"),
    ("K2Pmin", "Keep only an intent's two most different phrases"),
    ("MPmax", "Move the most representative phrase to the most similar intent"),
    ("MPmin", "Move the most different phrase to the most different intent"),
    ("DPWP", "Delete the phrases that use a required parameter"),
    ("DPWL", "Delete the phrases that use an entity's literal"),
    ("DIP", "Delete an intent's parameter, with its uses"),
    ("DPP", "Delete a required parameter's prompts"),
    ("SPO", "Make a required parameter optional"),
    ("DFI", "Delete the fallback intent"),
    ("CRE", "Change an entity's regular expression"),
    ("DLE", "Delete a literal of an entity"),
    ("DA", "Delete an action of a bot's turn"),
    ("DPR", "Delete a parameter from a response"),
    ("SO", "Swap the outputs of consecutive turns"),
    ("DCS", "Delete a step of a conversation"),
    ("DCB", "Delete a branch of a conversation"),
];

/// Those that follow, for a bot with CALM flows.
pub const CALM_OPERATORS: [(&str, &str); 13] = [
    ("DFS", "Delete a flow's step"),
    ("SFS", "Swap consecutive steps of a flow"),
    ("CFN", "Change what comes next: end early, or go on past an end"),
    ("DFB", "Delete a flow's branch"),
    ("NFC", "Negate a condition"),
    ("CFC", "Change a condition's bound or its connective"),
    ("DFG", "Delete a flow's guard, or an intent that triggers it"),
    ("DCQ", "Delete the question that collects a slot"),
    ("CCS", "Change when a collected slot is asked for or forgotten"),
    ("DSR", "Delete a rule that rejects a slot's value"),
    ("CSS", "Change what a step sets a slot to"),
    ("DFD", "Delete the description of a flow or of a collected slot"),
    ("SFD", "Swap the descriptions of two similar flows"),
];

/// `embed` is called at most once, and only if a wanted operator compares phrases.
pub fn mutants(bot: &Bot, is_wanted: &dyn Fn(&str) -> bool, embed: &mut Embed) -> Result<Vec<Mutant>> {
    let mut ideas = Vec::new();
    if OPERATORS[..6].iter().any(|(name, _)| is_wanted(name)) {
        ideas.extend(phrases::ideas(bot, embed)?);
    }
    ideas.extend(parts::ideas(bot));
    ideas.extend(flows::ideas(bot));
    let mut litter = Litter::new(&bot.documents);
    for (name, _) in OPERATORS.iter().filter(|(name, _)| is_wanted(name)) {
        let reach = match *name {
            "DIP" => Reach::Anything,
            "DPP" | "SPO" | "DFI" | "DA" | "DPR" | "SO" | "DCS" | "DCB" => Reach::Conversation,
            _ => Reach::Understanding,
        };
        for idea in ideas.extract_if(.., |idea| idea.operator == *name) {
            litter.add(name, idea.description, reach, &idea.changes);
        }
    }
    let mut ideas = bot.calm().map(calm::ideas).unwrap_or_default();
    for (name, _) in CALM_OPERATORS.iter().filter(|(name, _)| is_wanted(name)) {
        for idea in ideas.extract_if(.., |idea| idea.operator == *name) {
            litter.add(name, idea.description, Reach::Calm, &idea.changes);
        }
    }
    Ok(litter.mutants)
}
