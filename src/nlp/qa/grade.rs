//! Judges the answers to follow-ups, and gives the model the benefit of every doubt.

use std::borrow::Cow;

use anyhow::Result;

use super::case::{Case, Expected, Reply};
use super::passage::{Passage, Stems};
use super::rivals::Rivals;
use crate::english::{
    Agreement, Compared, Existence, Form, Gist, Pair, Question, Reason, Tag, Word, affirms, lists, singular,
    stems, tag,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Grade {
    Held,
    /// With how clearly, from 0 to 1.
    Violated(f64),
    Abstained,
    /// The model would not take the follow-up, for this reason.
    Refused(String),
    Skipped(String),
}

pub struct Answered<'a> {
    pub case: &'a Case<'a>,
    pub passage: &'a Passage,
    pub answer: &'a Reply,
}

pub fn judge(answers: &[Answered], existence: &Existence) -> Result<Vec<Grade>> {
    let stances: Vec<_> = answers.iter().map(stances).collect();
    let by_stance = |(wanted, given): &Stances| {
        Some(if (*wanted)? == (*given)? { Grade::Held } else { Grade::Violated(1.0) })
    };
    let mut grades: Vec<_> = stances.iter().map(by_stance).collect();
    let open: Vec<_> = (0..answers.len())
        .filter(|&at| grades[at].is_none())
        .map(|at| (at, wanted(answers[at].case)))
        .collect();
    let pairs = open.iter().map(|(at, first)| Pair {
        question: answers[*at].case.asked(),
        first,
        second: &answers[*at].answer.gist,
    });
    for ((at, wanted), compared) in open.iter().zip(existence.compare_all(&pairs.collect::<Vec<_>>())?) {
        grades[*at] = Some(match (stances[*at], compared.agreement) {
            ((None, None), _) => by_phrase(&answers[*at], &wanted.span, compared),
            (_, Agreement::Same) => Grade::Held,
            (_, Agreement::JudgedOther) => Grade::Violated(1.0),
            ((Some(_), _), _) => Grade::Skipped("the new answer is neither yes nor no".into()),
            _ => Grade::Skipped("the first answer is neither yes nor no".into()),
        });
    }
    Ok(grades.into_iter().flatten().collect())
}

fn wanted<'a>(case: &'a Case) -> Cow<'a, Gist> {
    match &case.expected {
        Expected::Present(target) | Expected::Absent(target) => Cow::Owned(Gist::of_phrase(target)),
        Expected::Yes => Cow::Owned(Gist::of_phrase("yes")),
        Expected::Same => Cow::Borrowed(&case.first.gist),
    }
}

/// Yes or no, as it is wanted and as it was given.
type Stances = (Option<bool>, Option<bool>);

fn stances(Answered { case, answer, .. }: &Answered) -> Stances {
    let given = || affirms(case.asked(), &answer.gist);
    match case.expected {
        Expected::Yes => (Some(true), given()),
        Expected::Same => match affirms(case.asked(), &case.first.gist) {
            // After a phrase, a yes or a no is another answer.
            None if Question::form_of(case.asked()) == Some(Form::Wh) => (None, None),
            wanted => (wanted, given()),
        },
        Expected::Present(_) | Expected::Absent(_) => (None, None),
    }
}

fn by_phrase(Answered { case, passage, answer }: &Answered, phrase: &str, compared: Compared) -> Grade {
    let (second, Compared { agreement, judgement, .. }) = (&answer.gist, compared);
    let answer = second.span.as_str();
    let (expected, given) = (stems(phrase), stems(answer));
    let asked: Stems = stems(case.asked()).into_iter().collect();
    let is_new = |stem: &&String| !asked.contains(*stem);
    if matches!(case.expected, Expected::Absent(_)) {
        // "Some birds" does not contradict "no" to "Do birds migrate?": only the phrase itself does.
        let is_hedged = tag(answer)
            .iter()
            .any(|word| word.is_in("weak_modifier") && !phrase.to_lowercase().contains(&*word.lower));
        let is_same = expected.iter().all(|stem| given.contains(stem))
            && given.iter().filter(is_new).all(|stem| expected.contains(stem));
        return if judgement.exists && is_same && !is_hedged {
            Grade::Violated(judgement.score.into())
        } else {
            Grade::Held
        };
    }
    let is_contrary = agreement != Agreement::Missing || judgement.reason != Reason::Missing;
    let is_part = !given.is_empty() && given.iter().all(|stem| expected.contains(stem));
    let says_more = given.iter().any(|stem| is_new(&stem));
    // A model that writes its own words need not keep to the context's order, or to all of them.
    let known = given.iter().filter(|stem| passage.has(stem)).count();
    let is_in_context = passage.words.is_empty() || known * 3 >= given.len() * 2;
    // It may know what "the national anthem" is called, but not who "the manager" is.
    let may_know_its_name = !phrase.contains(char::is_uppercase) && !case.question.starts_with("Who");
    let skip = |reason: &str| Grade::Skipped(reason.into());
    match () {
        _ if agreement == Agreement::JudgedOther && case.expected == Expected::Same => Grade::Violated(1.0),
        _ if agreement == Agreement::Same
            || (is_part && says_more && judgement.reason != Reason::Negated) =>
        {
            Grade::Held
        }
        _ if agreement == Agreement::Unclear => {
            skip("the answers differ, but one has words of the other and may mean the same")
        }
        _ if judgement.reason == Reason::Abstained => Grade::Abstained,
        _ if !is_contrary
            && (says_more || is_part)
            && given.iter().any(|stem| expected.iter().any(|own| are_akin(own, stem))) =>
        {
            skip("the new answer has a part of the expected one")
        }
        _ if says_more
            && (is_in_context || may_know_its_name)
            && case.expected != Expected::Same
            && (may_be_one(phrase, answer, passage) || names_the_owned(&case.question, &given)) =>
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
        _ => {
            let (question, first, aside) = (case.asked(), &case.first.gist, &case.aside());
            let rivals = Rivals { question, first, second, agreement, aside, passage };
            let excuse = (case.expected == Expected::Same).then(|| rivals.excuse()).flatten();
            excuse.map_or(Grade::Violated(1.0 - f64::from(judgement.score)), skip)
        }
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
