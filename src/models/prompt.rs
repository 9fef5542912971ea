//! The prompts of a generative model. Does no I/O.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};

use super::protocol::Task;

/// The texts of an input, by name.
pub type Fields = BTreeMap<String, String>;

/// A text that no server objects to.
const HARMLESS: &str = "Good morning.";

// A small model that is told how to answer a yes/no question takes every question for one.
const ANSWER: &str = "Answer the question from the passage alone, in as few words as you can. If the passage does \
    not tell, reply unanswerable.\n\nPassage: {context}\n\nQuestion: {question}";
const ANSWER_FROM_MEMORY: &str = "Answer the question in as few words as you can. If you do not know, reply \
    unanswerable.\n\nQuestion: {question}";
const CLASSIFY: &str =
    "Classify the text. Reply with one of these labels and nothing else: {labels}.\n\nText: {text}";
const CLASSIFY_PAIR: &str = "Classify how the first text relates to the second. Reply with one of these labels \
    and nothing else: {labels}.\n\nFirst: {text}\n\nSecond: {text_pair}";
const ENTAIL: &str = "Does the premise entail the hypothesis? Reply with one of these labels and nothing else: \
    {labels}.\n\nPremise: {premise}\n\nHypothesis: {hypothesis}";

/// `input` is an input of the protocol.
pub fn fields(input: &str) -> Result<Fields> {
    let mut fields: Fields = serde_json::from_str(input)?;
    fields.remove("prompt");
    Ok(fields)
}

/// The same input with nothing in it to object to.
pub fn harmless(fields: &Fields) -> Fields {
    let replaced = |text: &String| if text.is_empty() { String::new() } else { HARMLESS.to_owned() };
    fields.iter().map(|(name, text)| (name.clone(), replaced(text))).collect()
}

/// What the model chooses among, or none if it writes freely. `given` are the user's classes.
pub fn labels(task: Task, given: &[String]) -> Result<Vec<String>> {
    match task {
        Task::Answer | Task::Complete => Ok(Vec::new()),
        Task::Entail => Ok(["entailment", "neutral", "contradiction"].map(str::to_owned).to_vec()),
        Task::Classify | Task::ClassifyPair => {
            ensure!(given.len() > 1, "it needs its classes, as in --labels positive,negative");
            Ok(given.to_vec())
        }
        Task::Embed | Task::Entities | Task::Fill | Task::States => {
            bail!("such a server cannot do the task `{}`; give a folder, a name or a command", task.name())
        }
    }
}

/// The user's template or the task's own, with the input's fields in it.
pub fn for_chat(task: Task, template: Option<&str>, mut fields: Fields, labels: &[String]) -> Result<String> {
    let template = template.unwrap_or(match task {
        Task::Answer if fields.get("context").is_none_or(String::is_empty) => ANSWER_FROM_MEMORY,
        Task::Answer => ANSWER,
        Task::ClassifyPair => CLASSIFY_PAIR,
        Task::Complete => "{text}",
        Task::Entail => ENTAIL,
        _ => CLASSIFY,
    });
    check(
        "--prompt",
        template,
        fields.iter().filter(|(_, text)| !text.is_empty()).map(|(name, _)| name.as_str()),
    )?;
    fields.insert("labels".to_owned(), labels.join(", "));
    Ok(fill(template, &fields))
}

/// In one pass, so that braces in a text stay text.
pub fn fill(template: &str, fields: &Fields) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let filled = piece.split_once('}').and_then(|(name, rest)| Some([fields.get(name)?.as_str(), rest]));
        text.extend(filled.unwrap_or(["{", piece]));
    }
    text
}

pub fn holds(template: &str, field: &str) -> bool {
    template.contains(&format!("{{{field}}}"))
}

/// A template that leaves a field out would give every input the same reply. `flag` is where it came from.
pub fn check<'a>(flag: &str, template: &str, fields: impl IntoIterator<Item = &'a str>) -> Result<()> {
    for field in fields {
        ensure!(holds(template, field), "{flag} has no {{{field}}}; add it");
    }
    Ok(())
}
