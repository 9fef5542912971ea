//! Keeps a follow-up true to a reply that is a sentence. Asks no model.

use super::recursive::Skip;
use crate::english::{Gist, Shape, Statement, Tag, Word, ask_if_true, same_stem, stems, tag};

/// A clause may have so many new words besides its span, and still be summed up by it.
const MOST_LEFT_OUT: usize = 3;
/// In words. A longer span of a sentence has most often taken in a clause of its own.
const LONGEST_SPAN: usize = 6;

/// A sentence of the reply that says both the question and its answer, and the yes/no question that quotes it.
pub fn quoted<'a>(question: &str, reply: &'a Gist) -> Option<(&'a str, String)> {
    let sentence = reply.text.lines().find(|line| line.contains(&reply.span))?;
    let (asked, said) = (stems(question), stems(sentence));
    let repeated = asked.iter().filter(|stem| said.contains(stem)).count();
    let answers = repeated * 2 >= asked.len() && said.iter().any(|stem| !asked.contains(stem));
    let is_whole = reply.shape != Shape::Phrase && !is_fragment(&tag(sentence));
    Some((sentence, ask_if_true(sentence).filter(|_| answers && is_whole)?))
}

/// "Schools run by the town."
fn is_fragment(words: &[Word]) -> bool {
    let mut verbs = (0..words.len()).filter(|&at| words[at].tag.is_verb());
    matches!((verbs.next(), verbs.next()), (Some(at), None) if words.get(at + 1).is_some_and(|next| next.is("by")))
}

/// Whether the statement that was made of a reply's span says what the reply said.
pub fn check(statement: &Statement, question: &str, reply: &Gist) -> Result<(), Skip> {
    if reply.shape == Shape::Phrase || statement.is_affirmation() {
        return Ok(());
    }
    let kept = stems(&format!("{question} {}", reply.span));
    let clause = reply.clause.lines().find(|line| line.contains(&reply.span)).unwrap_or_default();
    let left_out = stems(clause).iter().filter(|stem| !kept.contains(stem)).count();
    match () {
        _ if reply.span.split_whitespace().count() > LONGEST_SPAN => {
            Err("the words that answer are too many to stand in a statement")
        }
        _ if left_out > MOST_LEFT_OUT || !stands_alike(&reply.span, &statement.text(), clause) => {
            Err("a statement would not say what the model's sentence says")
        }
        _ if !statement.is_seamless() => Err(super::recursive::MISFIT),
        _ => Ok(()),
    }
}

/// Whether the span has the same part in both sentences, as far as the words beside it show.
fn stands_alike(span: &str, statement: &str, clause: &str) -> bool {
    let sides = |text: &str| {
        let (text, span) = (text.to_lowercase(), span.to_lowercase());
        let (before, after) = text.split_once(&span)?;
        Some((tag(before).into_iter().rfind(|word| !word.is_in("article")), tag(after).into_iter().next()))
    };
    let (Some((made, _)), Some((said, next))) = (sides(statement), sides(clause)) else { return false };
    let equates = |word: &Word| word.is_in("be") || word.is("be");
    let is_cut = next.is_some_and(|next| next.is("or") || next.is("of") || next.is("that"));
    !is_cut
        && match (&made, &said) {
            (None, None) => true,
            (None, Some(said)) => said.is("by") || said.tag == Tag::Mark || equates(said),
            (Some(made), None) => equates(made) || made.tag == Tag::Mark,
            (Some(made), Some(said)) => {
                same_stem(&made.lower, &said.lower)
                    || (made.is_in("plain_link") && said.is_in("plain_link"))
                    || (equates(said) && !made.is_in("preposition"))
                    || (made.tag.is_verb() && said.tag.is_verb() && said.tag != Tag::Gerund)
            }
        }
}
