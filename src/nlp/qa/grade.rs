//! Judges the answers to follow-ups. A violation needs evidence, and what has none is left undecided.

use std::borrow::Cow;

use anyhow::Result;

use super::case::{Case, Expected, Reply};
use crate::english::{
    Agreement, Compared, Existence, Form, Gist, Pair, Question, Reason, affirms, stems, tag,
};
use crate::nlp::conflict::{Conflict, Rivals, UNDECIDED};
use crate::nlp::passage::{Passage, Stems};

#[derive(Clone, Debug, PartialEq)]
pub enum Grade {
    Held,
    /// With how clearly, from 0 to 1.
    Violated(f64, Conflict),
    /// Neither held nor violated, for this reason.
    Undecided(&'static str),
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
    let mut grades: Vec<_> =
        answers.iter().zip(&stances).map(|(own, stances)| by_stance(own, *stances)).collect();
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
            ((None, None), _) => by_phrase(&answers[*at], wanted, compared),
            (_, Agreement::Same) => Grade::Held,
            (_, Agreement::JudgedOther) => Grade::Violated(1.0, Conflict::Judged),
            ((Some(_), _), _) => Grade::Undecided("the new answer is neither yes nor no"),
            _ => Grade::Undecided("the first answer is neither yes nor no"),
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

fn by_stance(Answered { case, passage, .. }: &Answered, (wanted, given): Stances) -> Option<Grade> {
    Some(match () {
        _ if wanted? == given? => Grade::Held,
        // "No" may mean that the context does not say.
        _ if case.expected == Expected::Yes && !passage.speaks_of(&case.source.text) => {
            Grade::Undecided("the model said no, but the context may not answer the question")
        }
        _ => Grade::Violated(1.0, Conflict::Denial),
    })
}

fn by_phrase(Answered { case, passage, answer }: &Answered, first: &Gist, compared: Compared) -> Grade {
    let (second, Compared { agreement, judgement, .. }) = (&answer.gist, compared);
    let (phrase, answer) = (first.span.as_str(), second.span.as_str());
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
            Grade::Violated(judgement.score.into(), Conflict::Denial)
        } else {
            Grade::Held
        };
    }
    let is_part = given.iter().all(|stem| expected.contains(stem))
        && given.iter().any(|stem| is_new(&stem))
        && judgement.reason != Reason::Negated
        // With one and the same span, it is the rest of the clause that was replaced.
        && !(agreement == Agreement::Replaced && first.span == second.span)
        && (agreement != Agreement::JudgedOther || case.expected != Expected::Same);
    if agreement == Agreement::Same || is_part {
        return Grade::Held;
    } else if judgement.reason == Reason::Abstained {
        return Grade::Abstained;
    }
    let (question, aside, is_open) = (case.asked(), &case.aside(), case.is_open);
    match (Rivals { question, first, second, agreement, aside, passage, is_open }).conflict() {
        Some(conflict) => Grade::Violated(1.0 - f64::from(judgement.score), conflict),
        None => Grade::Undecided(UNDECIDED),
    }
}
