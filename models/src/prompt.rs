//! The text that a T5 model is given for a question. Knows nothing of tokens.

use crate::protocol::Question;

const OPEN: &str = "Read this and answer the question. If the question is unanswerable, say \"unanswerable\". \
    {context} Question: {question}";
/// Under the other prompt, FLAN-T5 mostly quotes the context instead of saying yes or no.
const CLOSED: &str = "{context} Question: {question} Answer:";

const AUXILIARIES: [&str; 20] = [
    "am", "are", "can", "could", "did", "do", "does", "had", "has", "have", "is", "may", "might", "must",
    "shall", "should", "was", "were", "will", "would",
];
const QUESTION_WORDS: [&str; 10] =
    ["how", "name", "what", "when", "where", "which", "who", "whom", "whose", "why"];

/// Braces in the question or the context stay text.
pub fn prompt(input: &Question) -> String {
    let template = input.prompt.as_deref().unwrap_or(if is_closed(&input.question) { CLOSED } else { OPEN });
    let parts = template.split("{context}").map(|part| part.replace("{question}", &input.question));
    parts.collect::<Vec<_>>().join(&input.context)
}

/// Whether it asks for yes, no or a choice. Other sentences may come before the one that asks.
fn is_closed(question: &str) -> bool {
    let question = question.to_lowercase();
    let opens_with = |text: &str, list: &[&str]| words(text).next().is_some_and(|word| list.contains(&word));
    let inverted = |sentence: &str| opens_with(sentence, &AUXILIARIES);
    !words(&question).any(|word| QUESTION_WORDS.contains(&word))
        || !opens_with(&question, &QUESTION_WORDS) && question.split(['.', '!', '?']).any(inverted)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn yes_no_questions_are_told_from_others() {
        for closed in
            ["is the man who won French", "I heard what he said. Was it true?", "Isn't it red or blue?"]
        {
            assert!(is_closed(closed), "{closed}");
        }
        for open in ["What part of the U.S. is dry?", "I heard that it is red. Who won?", "In which year?"] {
            assert!(!is_closed(open), "{open}");
        }
    }

    #[test]
    fn a_placeholder_in_a_text_stays_text() {
        let (question, context) = ("{context}?".to_owned(), "{question}.".to_owned());
        let input = Question { question, context, prompt: Some("{question} in {context}".to_owned()) };
        assert_eq!(prompt(&input), "{context}? in {question}.");
    }
}
