//! The 19 operators for chatbots of Wodel-Test (Gómez-Abajo and others, 2024). They work on the bot's
//! model, and know nothing of its files' format or of how it is tested.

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
    Ok(litter.mutants)
}
