//! The default measure's rules: how much of the expected answer is there, and whether anything speaks against it.
//! Knows nothing of models.

use super::alignment::{Alignment, align};
use super::judgement::{Comparison, Judgement, Reason, THRESHOLD};
use super::lexicon::{has, lists};
use super::terms::{self, Gap, Term, TermKind};
use super::text::{Side, Text};
use super::{alike, stance};
use crate::english::replies::{self, Gist};
use crate::english::syntax::plain_form;

/// The weights of the expected terms, where a word that names the answer has 1.
const ASKED: f32 = 0.1;
const TITLE_OR_INITIAL: f32 = 0.2;
const DESCRIPTION: f32 = 0.5;
const FIGURE: f32 = 2.0;

/// What is left of the score of an answer that something speaks against.
const OBJECTED: f32 = 0.25;
/// What a word counts for in another sentence than the rest.
const SCATTERED: f32 = 0.3;
/// The least share of the expected answer that a shorter form of it must have.
const SHORTEST_FORM: f32 = 0.25;

/// Of a question or an expected answer. The work grows with this times the length of the given answer.
const MOST_TERMS: usize = 200;

pub fn judge(comparison: &Comparison) -> Judgement {
    let question = opening(&comparison.question);
    let answer = Text::new(terms::read(&comparison.answer), &question);
    let abstains = replies::abstains(&comparison.answer);
    let judge = |form: String| {
        let expected = Text::new(opening(&form), &question);
        match (replies::abstains(&form), abstains) {
            (true, true) => Judgement::new(1.0, Reason::Words),
            (false, true) => Judgement::new(0.0, Reason::Abstained),
            _ if expected.terms.is_empty() => found_if(!form.is_empty() && comparison.answer.contains(&form)),
            _ => yes_or_no(&question, &expected, &answer)
                .unwrap_or_else(|| compare(&question, &expected, &answer)),
        }
    };
    let rank = |judgement: &Judgement| (judgement.score, judgement.reason != Reason::Missing);
    let judgements = comparison.expected.iter().flat_map(|expected| forms(expected)).map(judge);
    judgements
        .reduce(|best, next| if rank(&next) > rank(&best) { next } else { best })
        .unwrap_or(found_if(false))
}

pub fn opening(text: &str) -> Vec<Term> {
    let mut terms = terms::read(text);
    terms.truncate(MOST_TERMS);
    terms
}

fn found_if(is_found: bool) -> Judgement {
    if is_found { Judgement::new(1.0, Reason::Words) } else { Judgement::new(0.0, Reason::Missing) }
}

/// The text, the text without its remark in brackets, and that remark if it is an acronym.
fn forms(expected: &str) -> Vec<String> {
    let mut forms = vec![expected.trim().to_owned()];
    if let Some((before, rest)) = expected.split_once('(')
        && let Some((remark, after)) = rest.split_once(')')
        && before.contains(char::is_alphanumeric)
    {
        forms.push(format!("{before}{after}"));
        forms.extend((remark.len() > 1 && remark.chars().all(char::is_uppercase)).then(|| remark.to_owned()));
    }
    forms
}

/// The judgement, if a bare yes or no is expected.
fn yes_or_no(question: &[Term], expected: &Text, answer: &Text) -> Option<Judgement> {
    let wanted = stance::polarity(&expected.terms)?;
    let said = stance::polarity(&answer.terms).or_else(|| restated(question, answer));
    let is_bare =
        expected.content().all(|at| has("yes true correct false incorrect", &expected.terms[at].word));
    match said {
        Some(said) if said != wanted => Some(Judgement::new(0.0, Reason::Negated)),
        Some(_) => Some(found_if(true)),
        None => (is_bare && expected.content().count() == 0).then(|| found_if(false)),
    }
}

/// Whether a reply says yes or no: in so many words, or by saying the question again.
pub fn affirms(question: &str, reply: &Gist) -> Option<bool> {
    let (question, span) = (opening(question), terms::read(&reply.span));
    let said = stance::polarity(&span).or_else(|| stance::polarity(&terms::read(&reply.text)));
    said.or_else(|| restated(&question, &Text::new(span, &question)))
}

/// "The door is not open" says no to "Is the door open?".
fn restated(question: &[Term], answer: &Text) -> Option<bool> {
    let auxiliaries = "is are was were do does did can could will would has have had should must";
    let first = answer.terms.chunk_by(|_, next| next.gap < Gap::Sentence).next()?;
    let denies = |terms: &[Term]| terms.iter().any(|term| term.kind == TermKind::Negator);
    let are_one = |asked: &Term, term: &Term| {
        alike::credit(asked, term) > 0.0 || plain_form(&term.word).is_some_and(|plain| plain == asked.word)
    };
    let asked = || question.iter().filter(|term| term.is_content());
    let there = asked().filter(|asked| first.iter().any(|term| are_one(asked, term))).count();
    let adds_nothing =
        first.iter().filter(|term| term.is_content()).all(|term| asked().any(|asked| are_one(asked, term)));
    let is_bare =
        !first.iter().any(Term::is_content) && first.iter().any(|term| has(auxiliaries, &term.word));
    let restates = is_bare || there == asked().count() || (adds_nothing && there * 2 > asked().count());
    (has(auxiliaries, &question.first()?.word) && !denies(question) && restates).then(|| !denies(first))
}

fn compare(question: &[Term], expected: &Text, answer: &Text) -> Judgement {
    let is_nought = |term: &Term| {
        term.word == "none" || matches!(term.kind, TermKind::Number(number) if number.value == 0.0)
    };
    if matches!(&expected.terms[..], [only] if is_nought(only)) && answer.terms.iter().any(is_nought) {
        return found_if(true);
    }
    if expected.content().next().is_none() {
        // "The Who".
        let same = |run: &[Term]| run.iter().zip(&expected.terms).all(|(a, b)| a.word == b.word);
        return found_if(answer.terms.windows(expected.terms.len()).any(same));
    }
    let alignment = align(question, expected, answer);
    let recall = recall(expected, answer, &alignment);
    if let Some(reason) = contradiction(expected, answer, &alignment) {
        return Judgement::new(recall * OBJECTED, reason);
    }
    if recall >= SHORTEST_FORM && is_shorter_form(expected, answer, &alignment) {
        return Judgement::new(THRESHOLD + recall * (1.0 - THRESHOLD), Reason::Words);
    }
    match alignment.objection {
        _ if recall > THRESHOLD => Judgement::new(recall, Reason::Words),
        Some(reason) => Judgement::new(recall * OBJECTED, reason),
        None => Judgement::new(recall, Reason::Missing),
    }
}

/// The share of the expected answer that is there. Unless it is a list, words count less for being scattered.
fn recall(expected: &Text, answer: &Text, alignment: &Alignment) -> f32 {
    let is_name = |at: usize| expected.terms[at].is_capitalised && expected.terms[at].gap < Gap::Sentence;
    let has_key =
        expected.content().any(|at| expected.is_new(at) && (is_name(at) || expected.terms[at].is_figure()));
    let weights: Vec<_> = expected.content().map(|at| (at, weight(expected, at, has_key))).collect();
    let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
    let share =
        |credits: &Vec<f32>| weights.iter().map(|(at, weight)| weight * credits[*at]).sum::<f32>() / total;
    let anywhere = share(&alignment.credits);
    if expected.terms.iter().skip(1).any(|term| term.gap > Gap::Space || term.word == "and") {
        return anywhere;
    }
    let together = alignment.by_sentence(answer).iter().map(share).fold(0.0, f32::max);
    together + (anywhere - together) * SCATTERED
}

/// Beside a name or a figure, which `has_key` tells of, words in lower case only describe it.
fn weight(expected: &Text, at: usize, has_key: bool) -> f32 {
    let term = &expected.terms[at];
    let is_initial = term.word.len() <= 2
        && (term.word.len() == 1 || term.is_acronym)
        && expected
            .beside(at, Side::After, Gap::Space)
            .is_some_and(|next| expected.terms[next].is_capitalised);
    if expected.is_asked[at] {
        ASKED
    } else if term.is_figure() {
        FIGURE
    } else if is_initial || expected.is_title(at) {
        TITLE_OR_INITIAL
    } else if expected.is_kind(at) || (has_key && !term.is_capitalised) {
        DESCRIPTION
    } else {
        1.0
    }
}

/// Another number or date in the place of an expected one, or the opposite of an expected word.
fn contradiction(expected: &Text, answer: &Text, alignment: &Alignment) -> Option<Reason> {
    let figures =
        || expected.content().filter(|at| expected.terms[*at].is_figure() && !expected.is_asked[*at]);
    let is_mostly_figures =
        figures().count() * 3 >= expected.content().filter(|at| expected.is_new(*at)).count();
    let has_no_figure = figures().all(|at| alignment.credits[at] == 0.0);
    let spare: Vec<_> =
        answer.content().filter(|at| alignment.sources[*at].is_none() && !answer.is_denied[*at]).collect();
    for own in expected.content().filter(|at| alignment.credits[*at] == 0.0) {
        let takes_its_place = |other: usize| {
            [Side::Before, Side::After].into_iter().any(|side| {
                let source = answer.content_beside(other, side).and_then(|at| alignment.sources[at]);
                source.is_some() && source == expected.content_beside(own, side)
            })
        };
        let term = &expected.terms[own];
        for &other in &spare {
            let given = &answer.terms[other];
            if term.is_figure() && given.is_figure() && !answer.is_asked[other] && !expected.is_asked[own] {
                if (is_mostly_figures && has_no_figure) || takes_its_place(other) {
                    let is_date = |term: &Term| match term.kind {
                        TermKind::Number(number) => number.is_time(),
                        _ => true,
                    };
                    let reason =
                        if is_date(term) && is_date(given) { Reason::OtherDate } else { Reason::OtherNumber };
                    return Some(alignment.objection.filter(|it| *it == Reason::Negated).unwrap_or(reason));
                }
            } else if !expected.is_denied[own]
                && alike::are_opposite(term, given)
                && (takes_its_place(other) || expected.content().count() == 1)
            {
                return Some(Reason::Negated);
            }
        }
    }
    None
}

/// Whether the answer is the expected one with words left out, or has a name that is: "Nixon".
fn is_shorter_form(expected: &Text, answer: &Text, alignment: &Alignment) -> bool {
    let is_lost = |at: usize| alignment.credits[at] == 0.0 && !expected.is_asked[at];
    let figures =
        || expected.content().filter(|at| expected.terms[*at].is_figure() && !expected.is_asked[*at]);
    let is_needed = |at: usize| {
        let term = &expected.terms[at];
        let is_label = term.word.len() == 1 && !term.is_figure() && at + 1 == expected.terms.len();
        is_label || (term.is_capitalised && lists("quarter", &term.word))
    };
    if expected.terms.iter().any(|term| term.word == "and")
        || alignment.objection == Some(Reason::Negated)
        || (figures().count() > 0 && figures().all(is_lost))
        || expected.content().any(|at| is_lost(at) && is_needed(at))
    {
        return false;
    }
    let is_all_asked = expected.content().all(|at| expected.is_asked[at]);
    let is_spare = |at: usize| answer.is_new(at) && alignment.sources[at].is_none();
    let tells = |at: usize| {
        alignment.sources[at].is_some_and(|own| expected.is_new(own) && !expected.is_kind(own))
            && !answer.is_asked[at]
    };
    if !answer.content().any(is_spare) {
        return answer.content().any(tells)
            || (is_all_asked && answer.content().all(|at| alignment.sources[at].is_some()));
    }
    let is_whole_name = |at: usize| {
        let other = |side| {
            let other = name_beside(answer, at, side).filter(|other| !answer.is_title(*other));
            other.is_some_and(|other| alignment.sources[other].is_none())
        };
        answer.terms[at].is_capitalised && !other(Side::Before) && !other(Side::After)
    };
    // "Mexico" ends "the Gulf of Mexico", and is something else.
    let is_last_name = |own: usize| {
        let follows_of = own > 0
            && expected.terms[own - 1].word == "of"
            && name_beside(expected, own, Side::Before).is_some();
        let next = expected
            .beside(own, Side::After, Gap::Space)
            .filter(|at| expected.is_name(*at) && expected.is_new(*at));
        expected.terms[own].is_capitalised && !follows_of && next.is_none()
    };
    answer
        .content()
        .any(|at| tells(at) && is_whole_name(at) && alignment.sources[at].is_some_and(is_last_name))
}

/// The next word of the same name on that side, past an "of".
fn name_beside(text: &Text, at: usize, side: Side) -> Option<usize> {
    let next = text.beside(at, side, Gap::Space)?;
    let next = if text.terms[next].word == "of" { text.beside(next, side, Gap::Space)? } else { next };
    text.is_name(next).then_some(next)
}
