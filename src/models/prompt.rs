//! The prompts of a generative model. Does no I/O.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::protocol::Task;

const ANSWER: &str = "Answer the question from the passage alone, in as few words as you can. Answer a yes/no \
    question with yes or no. If the passage does not tell, reply unanswerable.\n\n\
    Passage: {context}\n\nQuestion: {question}";
const ANSWER_FROM_MEMORY: &str = "Answer the question in as few words as you can. Answer a yes/no question with \
    yes or no. If you do not know, reply unanswerable.\n\nQuestion: {question}";
const CLASSIFY: &str =
    "Classify the text. Reply with one of these labels and nothing else: {labels}.\n\nText: {text}";
const CLASSIFY_PAIR: &str = "Classify how the first text relates to the second. Reply with one of these labels \
    and nothing else: {labels}.\n\nFirst: {text}\n\nSecond: {text_pair}";
const ENTAIL: &str = "Does the premise entail the hypothesis? Reply with one of these labels and nothing else: \
    {labels}.\n\nPremise: {premise}\n\nHypothesis: {hypothesis}";

/// The user's template or the task's own, with the input's fields in it.
pub fn for_chat(
    task: Task,
    template: Option<&str>,
    mut fields: BTreeMap<String, String>,
    labels: &[String],
) -> Result<String> {
    let template = template.unwrap_or(match task {
        Task::Answer if fields.get("context").is_none_or(String::is_empty) => ANSWER_FROM_MEMORY,
        Task::Answer => ANSWER,
        Task::ClassifyPair => CLASSIFY_PAIR,
        Task::Entail => ENTAIL,
        _ => CLASSIFY,
    });
    check(template, fields.iter().filter(|(_, text)| !text.is_empty()).map(|(name, _)| name.as_str()))?;
    fields.insert("labels".to_owned(), labels.join(", "));
    // In one pass, so that braces in a text stay text.
    let mut pieces = template.split('{');
    let mut prompt = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let filled = piece.split_once('}').and_then(|(name, rest)| Some([fields.get(name)?.as_str(), rest]));
        prompt.extend(filled.unwrap_or(["{", piece]));
    }
    Ok(prompt)
}

/// A template that leaves a field out would give every input the same reply.
pub fn check<'a>(template: &str, fields: impl IntoIterator<Item = &'a str>) -> Result<()> {
    for field in fields {
        ensure!(template.contains(&format!("{{{field}}}")), "--prompt has no {{{field}}}; add it");
    }
    Ok(())
}
