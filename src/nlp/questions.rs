//! Questions, their contexts and their reference answers, from the rows of any data file.
//! Knows nothing of models or of file formats.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Skips;
use crate::english::stems;
use crate::system::data::{Column, Place, Table};

pub const CONTEXT: usize = 1;
const ANSWERS: usize = 2;
/// In words. A passage keeps a shorter sentence whole, however small it is meant to be.
const LONGEST_SENTENCE: usize = 80;

#[derive(Clone, Debug)]
pub struct Question {
    pub place: Place,
    pub text: String,
    /// Empty for a model that needs none.
    pub context: String,
    /// The answers that the data gives, if any.
    pub references: Vec<String>,
}

pub fn columns() -> [Column<'static>; 3] {
    [
        Column::new("question", &["question", "query"]),
        Column::new("context", &["context", "passage", "paragraph", "document"]).optional(),
        Column::new("answers", &["answers", "answer", "references", "reference", "expected"]).optional(),
    ]
}

/// With `passage`, each context is cut to about that many words around its reference answer.
pub fn read(table: &Table, passage: Option<usize>, skipped: &mut Skips) -> Vec<Question> {
    let mut questions = Vec::new();
    for row in &table.rows {
        let (text, context) = (row.text(0), row.text(CONTEXT));
        if text.is_empty() {
            skipped.add("the question is empty", row.place);
            continue;
        }
        let references = references(row.list(ANSWERS));
        let Some(context) = passage.map_or(Some(context), |words| cut(context, text, &references, words))
        else {
            skipped.add("its context has no reference answer to cut a passage around", row.place);
            continue;
        };
        questions.push(Question { place: row.place, text: text.into(), context: context.into(), references });
    }
    questions
}

fn references(answers: Vec<String>) -> Vec<String> {
    let mut references: Vec<String> = Vec::new();
    for answer in &answers {
        let answer = match answer.trim() {
            "true" | "True" | "TRUE" => "yes",
            "false" | "False" | "FALSE" => "no",
            answer => answer,
        };
        if !answer.is_empty() && !references.iter().any(|known| known == answer) {
            references.push(answer.into());
        }
    }
    references
}

/// The passage around a reference answer. Of its occurrences, the one among most words of the question wins. It reaches
/// to a sentence that has at least two more, since "The network also ..." may be where the answer is given.
fn cut<'a>(context: &'a str, question: &str, references: &[String], size: usize) -> Option<&'a str> {
    /// An answer such as "a" is everywhere.
    const MOST_OCCURRENCES: usize = 200;
    let offset = |word: &str| word.as_ptr().addr() - context.as_ptr().addr();
    let words: Vec<_> =
        context.split_whitespace().map(|word| offset(word)..offset(word) + word.len()).collect();
    if words.len() <= size {
        return Some(context);
    }
    let asked: FxHashSet<_> = stems(question).into_iter().collect();
    let text = |kept: &Range<usize>| &context[words[kept.start].start..words[kept.end - 1].end];
    let bearing = |kept: &Range<usize>| {
        stems(text(kept)).iter().filter(|stem| asked.contains(*stem)).collect::<FxHashSet<_>>().len()
    };
    let occurrences = references.iter().flat_map(|answer| context.match_indices(answer.as_str()));
    let passages = occurrences.take(MOST_OCCURRENCES).map(|(start, answer)| {
        let end = start + answer.len();
        let is_whole = !context[..start].ends_with(char::is_alphanumeric)
            && !context[end..].starts_with(char::is_alphanumeric);
        let covered =
            words.partition_point(|word| word.end <= start)..words.partition_point(|word| word.start < end);
        (is_whole, around(context, &words, covered, size))
    });
    let (_, best) = passages.min_by_key(|(is_whole, kept)| Reverse((*is_whole, bearing(kept))))?;
    let neighbours = [best.start.checked_sub(1), Some(best.end).filter(|at| *at < words.len())];
    let neighbours = neighbours.into_iter().flatten().map(|at| around(context, &words, at..at + 1, 0));
    let telling = neighbours.filter(|own| bearing(own) > bearing(&best) + 1).max_by_key(bearing);
    Some(text(&telling.map_or(best.clone(), |own| own.start.min(best.start)..own.end.max(best.end))))
}

/// The words to keep: all of the answer, its sentences unless they are very long, and the neighbours that fit.
fn around(context: &str, words: &[Range<usize>], answer: Range<usize>, size: usize) -> Range<usize> {
    let word = |at: usize| &context[words[at].clone()];
    let starts_sentence = |at: &usize| {
        let Some(before) = at.checked_sub(1).filter(|_| *at < words.len()) else { return true };
        let ends = word(before).trim_end_matches(['"', '”', ')']).ends_with(['.', '?', '!']);
        let is_initial = word(before).len() == 2 && word(before).starts_with(char::is_uppercase);
        context[words[before].end..words[*at].start].contains("\n\n")
            || (ends
                && !is_initial
                && word(*at).trim_start_matches(['"', '“']).starts_with(char::is_uppercase))
    };
    let reach = size.max(LONGEST_SENTENCE);
    let start_before = |at: usize| (at.saturating_sub(reach)..=at).rev().find(starts_sentence);
    let end_after = |at: usize| (at..=words.len().min(at + reach)).find(starts_sentence);
    let mut kept = start_before(answer.start).unwrap_or(answer.start.saturating_sub(size / 2))
        ..end_after(answer.end).unwrap_or(words.len().min(answer.end + size / 2));
    loop {
        let earlier = kept.start.checked_sub(1).and_then(start_before).map(|start| start..kept.end);
        let later = end_after(kept.end + 1).map(|end| kept.start..end);
        let lopsided = |wider: &Range<usize>| (answer.start - wider.start).abs_diff(wider.end - answer.end);
        match [earlier, later].into_iter().flatten().filter(|wider| wider.len() <= size).min_by_key(lopsided)
        {
            Some(wider) => kept = wider,
            None => return kept,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const CONTEXT: &str = "The mill has 12 doors. It stands by a river. A. Smith built it. The tower has 12 bells. \
                           They ring at noon. Nobody knows why.";

    #[test]
    fn the_passage_is_whole_sentences_around_the_likeliest_occurrence() {
        let passage = |question, size| cut(CONTEXT, question, &["12".into()], size);
        assert_eq!(
            passage("How many bells?", 13),
            Some("A. Smith built it. The tower has 12 bells. They ring at noon.")
        );
        assert_eq!(passage("How many doors?", 11), Some("The mill has 12 doors. It stands by a river."));
        assert_eq!(passage("How many doors?", 100), Some(CONTEXT));
        assert_eq!(cut(CONTEXT, "Who?", &["Jones".into()], 10), None);
    }

    #[test]
    fn the_passage_keeps_what_the_question_is_about() {
        let context =
            "Tarn Radio began in a barn by the river. The station was known for its plays. It closed.";
        let passage = |question, size| cut(context, question, &["Tarn Radio".into()], size);
        assert_eq!(passage("Who began in a barn?", 2), Some("Tarn Radio began in a barn by the river."));
        assert_eq!(passage("What station was known for plays?", 9), context.strip_suffix(" It closed."));
    }

    #[test]
    fn references_are_trimmed_and_distinct_and_booleans_are_words() {
        assert_eq!(references([" a ", "a", "", "true"].map(String::from).into()), ["a", "yes"]);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_passage_keeps_the_answer(before in "[aÉ. \n]{0,40}", answer in "x[aÉ. ]{0,9}x", after in "[aÉ. \n]{0,40}", size in 1..12usize) {
            let context = format!("{before}{answer}{after}");
            prop_assert!(cut(&context, "a?", std::slice::from_ref(&answer), size).unwrap().contains(&answer));
        }
    }
}
