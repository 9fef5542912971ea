//! Judges the answers to follow-ups, and gives the model the benefit of every doubt.

use anyhow::Result;

use super::case::{Case, Expected};
use super::passage::{Passage, Stems, stems};
use crate::english::{Comparison, Existence, Judgement, Reason, Tag, Word, lists, singular, tag, yes_or_no};

#[derive(Clone, Debug, PartialEq)]
pub enum Grade {
    Held,
    /// With how clearly, from 0 to 1.
    Violated(f64),
    Abstained,
    Skipped(String),
}

pub struct Answered<'a> {
    pub case: &'a Case<'a>,
    pub passage: &'a Passage,
    pub answer: &'a str,
}

pub fn judge(answers: &[Answered], existence: &Existence) -> Result<Vec<Grade>> {
    let mut grades: Vec<_> = answers.iter().map(by_yes_or_no).collect();
    let open: Vec<_> = (0..answers.len()).filter(|&at| grades[at].is_none()).collect();
    let comparisons = open.iter().map(|&at| {
        let Answered { case, answer, .. } = &answers[at];
        // An added sentence is no part of what was asked.
        let question = if case.expected == Expected::Same { &case.source.text } else { &case.question };
        Comparison::new(question, phrase(case), answer)
    });
    let judgements = existence.judge_all(&comparisons.collect::<Vec<_>>())?;
    for (at, judgement) in open.into_iter().zip(judgements) {
        grades[at] = Some(by_phrase(&answers[at], judgement));
    }
    Ok(grades.into_iter().flatten().collect())
}

fn phrase<'a>(case: &'a Case) -> &'a str {
    match &case.expected {
        Expected::Present(target) | Expected::Absent(target) => target,
        Expected::Yes | Expected::Same => &case.first,
    }
}

fn by_yes_or_no(Answered { case, answer, .. }: &Answered) -> Option<Grade> {
    let wanted = match case.expected {
        Expected::Yes => true,
        Expected::Same => yes_or_no(&case.first)?,
        Expected::Present(_) | Expected::Absent(_) => return None,
    };
    Some(match yes_or_no(answer) {
        Some(given) if given == wanted => Grade::Held,
        Some(_) => Grade::Violated(1.0),
        None => Grade::Skipped("the new answer is neither yes nor no".into()),
    })
}

fn by_phrase(Answered { case, passage, answer }: &Answered, judgement: Judgement) -> Grade {
    let (expected, given) = (stems(phrase(case)), stems(answer));
    let asked: Stems =
        stems(if case.expected == Expected::Same { &case.source.text } else { &case.question })
            .into_iter()
            .collect();
    let is_new = |stem: &&String| !asked.contains(*stem);
    if matches!(case.expected, Expected::Absent(_)) {
        // "Some birds" does not contradict "no" to "Do birds migrate?": only the phrase itself does.
        let is_hedged = tag(answer)
            .iter()
            .any(|word| word.is_in("weak_modifier") && !phrase(case).to_lowercase().contains(&*word.lower));
        let is_same = expected.iter().all(|stem| given.contains(stem))
            && given.iter().filter(is_new).all(|stem| expected.contains(stem));
        return if judgement.exists && is_same && !is_hedged {
            Grade::Violated(judgement.score.into())
        } else {
            Grade::Held
        };
    }
    let is_contrary = matches!(
        judgement.reason,
        Reason::Negated | Reason::OtherNumber | Reason::OtherDate | Reason::OtherName
    );
    let is_part = !given.is_empty() && given.iter().all(|stem| expected.contains(stem));
    let says_more = given.iter().any(|stem| is_new(&stem));
    let is_in_context = passage.words.is_empty() || !passage.mentions(&given).is_empty();
    let skip = |reason: &str| Grade::Skipped(reason.into());
    match () {
        _ if judgement.exists
            || answer.trim() == phrase(case).trim()
            || (is_part && says_more && judgement.reason != Reason::Negated) =>
        {
            Grade::Held
        }
        _ if judgement.reason == Reason::Abstained => Grade::Abstained,
        _ if !is_contrary
            && (says_more || is_part)
            && given.iter().any(|stem| expected.iter().any(|own| are_akin(own, stem))) =>
        {
            skip("the new answer has a part of the expected one")
        }
        _ if says_more
            && is_in_context
            && case.expected != Expected::Same
            && (may_be_one(phrase(case), answer, passage) || names_the_owned(&case.question, &given)) =>
        {
            skip("the new answer may be another name or a description for the expected one")
        }
        _ if is_pronoun(answer) => skip("the new answer is a pronoun"),
        _ if says_more && passage.equates(&expected, &given) => {
            skip("the context gives the new answer side by side with the expected one")
        }
        _ if case.is_open && says_more && is_in_context && !has_verb(&tag(answer)) => {
            skip("the follow-up is open enough for the new answer to be right as well")
        }
        _ => Grade::Violated(1.0 - f64::from(judgement.score)),
    }
}

fn is_noun_phrase(answer: &str) -> bool {
    let words = tag(answer);
    !has_verb(&words) && words.iter().any(|word| !matches!(word.tag, Tag::Number | Tag::Mark))
}

fn has_verb(words: &[Word]) -> bool {
    words.iter().any(|word| word.is_in("auxiliary") || matches!(word.tag, Tag::Past | Tag::Third))
}

/// "Whose mill?" "the Tarn mill"
fn names_the_owned(question: &str, given: &[String]) -> bool {
    let words = tag(question);
    let owned = words.iter().skip_while(|word| !word.is("whose")).skip(1).find(|word| word.tag.is_noun());
    owned.is_some_and(|owned| stems(&owned.text).iter().any(|stem| given.contains(stem)))
}

/// "Kenya" and "Kenyan"
fn are_akin(one: &str, other: &str) -> bool {
    let (short, long) = if one.len() < other.len() { (one, other) } else { (other, one) };
    one == other || (short.len() >= 3 && short.starts_with(char::is_alphabetic) && long.starts_with(short))
}

fn is_pronoun(answer: &str) -> bool {
    let words = tag(answer);
    words.len() <= 2 && words.first().is_some_and(|first| matches!(first.tag, Tag::Pronoun | Tag::Possessive))
}

/// A name and a description may be of one thing, and so may two names where the context calls a thing by one.
fn may_be_one(expected: &str, answer: &str, passage: &Passage) -> bool {
    let (one, other) = (tag(expected), tag(answer));
    let head = |words: &[Word]| words.iter().take_while(|word| !word.is_in("preposition")).last().cloned();
    let (Some(own), Some(given)) = (head(&one), head(&other)) else { return false };
    let is_name = |head: &Word| head.is_capital();
    let is_person = |head: &Word| lists("person", &singular(&head.lower));
    let is_description = |words: &[Word], head: &Word| {
        let is_class = is_person(head) || head.is_in("generic") || head.is_in("classifier");
        !is_name(head) && head.tag.is_noun() && (words[0].tag == Tag::Determiner || is_class)
    };
    let names_person = passage.sort_of(&stems(expected)) == Some("person");
    own.tag != Tag::Number
        && is_noun_phrase(answer)
        && ((!one.iter().any(is_name) && other.iter().any(is_name))
            || (is_name(&own) && is_description(&other, &given) && (!names_person || is_person(&given)))
            || passage.is_alias(&stems(answer)))
}
