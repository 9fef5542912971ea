//! Finds the expected terms in an answer, and sets aside those that only look like them. Gives no score.

use std::collections::{BTreeMap, BTreeSet};

use super::alike;
use super::judgement::Reason;
use super::terms::{Gap, Term, TermKind};
use super::text::{Side, Text};

const SIDES: [Side; 2] = [Side::Before, Side::After];

#[derive(Clone, Copy)]
struct Link {
    expected: usize,
    given: usize,
    credit: f32,
}

pub struct Alignment {
    /// For each expected term, how well the answer has it, from 0 to 1.
    pub credits: Vec<f32>,
    /// For each term of the answer, the expected one that it stands for.
    pub sources: Vec<Option<usize>>,
    /// Why a term that was there does not count.
    pub objection: Option<Reason>,
    links: Vec<Link>,
}

pub fn align(question: &[Term], expected: &Text, answer: &Text) -> Alignment {
    let mut links = links(expected, answer);
    let all = Alignment::of(&links, expected, answer, None);
    let mut objection = None;
    let mut set_aside = |links: &mut Vec<Link>, is_void: &dyn Fn(&Link) -> bool, reason| {
        let before = links.len();
        links.retain(|link| !is_void(link));
        objection = objection.or(Some(reason).filter(|_| links.len() < before && reason != Reason::Missing));
    };

    let is_all_asked = expected.content().all(|at| expected.is_asked[at]);
    let (expected_denies, answer_denies) = (expected.has_negator(), answer.has_negator());
    let is_denied = |link: &Link| {
        (answer.is_denied[link.given]
            && !expected_denies
            && (is_all_asked || !expected.is_asked[link.expected]))
            || (expected.is_denied[link.expected] && !answer_denies)
    };
    set_aside(&mut links, &is_denied, Reason::Negated);

    let mut in_other_name = vec![false; answer.terms.len()];
    for link in &links {
        for side in SIDES.into_iter().filter(|side| has_rival(link, *side, expected, answer, &all)) {
            let away = if side == Side::Before { Side::After } else { Side::Before };
            let next =
                |at: &usize| answer.beside(*at, away, Gap::Space).filter(|at| all.sources[*at].is_some());
            std::iter::successors(Some(link.given), next)
                .take(expected.terms.len())
                .for_each(|at| in_other_name[at] = true);
        }
    }
    set_aside(&mut links, &|link| in_other_name[link.given], Reason::OtherName);

    // "The first of them" does not say that there is 1.
    let is_count = expected.terms.len() == 1 && answer.content().nth(1).is_some();
    let is_rank = |link: &Link| match (expected.terms[link.expected].kind, answer.terms[link.given].kind) {
        (TermKind::Number(own), TermKind::Number(given)) => {
            let names_rank =
                answer.beside(link.given, Side::After, Gap::Space).is_some_and(|next| answer.is_asked[next]);
            is_count && !own.is_ordinal && given.is_ordinal && !names_rank
        }
        _ => false,
    };
    set_aside(&mut links, &is_rank, Reason::Missing);

    // A year by itself does not make up for another day in that year.
    let other_year = |at: usize| match answer.terms[at].kind {
        TermKind::Date(date) if all.sources[at].is_none() => date.year.map(f64::to_bits),
        _ => None,
    };
    let other_years: BTreeSet<_> = answer.content().filter_map(other_year).collect();
    let is_other_day = |link: &Link| match (expected.terms[link.expected].kind, answer.terms[link.given].kind)
    {
        (TermKind::Date(_), TermKind::Number(year)) => other_years.contains(&year.value.to_bits()),
        _ => false,
    };
    set_aside(&mut links, &is_other_day, Reason::OtherDate);

    let offers_choice = question.iter().any(|term| term.word == "or");
    if is_all_asked && !offers_choice && answer.content().any(|at| answer.is_new(at)) {
        let asked: Vec<_> =
            question.iter().filter(|term| term.is_content()).map(|term| term.stem.as_str()).collect();
        let is_repeated: Vec<_> =
            (0..answer.terms.len()).map(|at| repeats(&asked, answer, at, &all)).collect();
        set_aside(&mut links, &|link| is_repeated[link.given], Reason::Missing);
    }
    Alignment::of(&links, expected, answer, objection)
}

impl Alignment {
    fn of(links: &[Link], expected: &Text, answer: &Text, objection: Option<Reason>) -> Alignment {
        let (mut credits, mut sources) = (vec![0f32; expected.terms.len()], vec![None; answer.terms.len()]);
        for link in links {
            credits[link.expected] = credits[link.expected].max(link.credit);
            sources[link.given].get_or_insert(link.expected);
        }
        Alignment { credits, sources, objection, links: links.into() }
    }

    /// The credits that each sentence of the answer earns alone, for those that earn any.
    pub fn by_sentence(&self, answer: &Text) -> Vec<Vec<f32>> {
        let starts: Vec<_> =
            (0..answer.terms.len()).filter(|at| answer.terms[*at].gap == Gap::Sentence).collect();
        let mut sentences = BTreeMap::new();
        for link in &self.links {
            let sentence = starts.partition_point(|start| *start <= link.given);
            let credits = sentences.entry(sentence).or_insert_with(|| vec![0f32; self.credits.len()]);
            credits[link.expected] = credits[link.expected].max(link.credit);
        }
        sentences.into_values().collect()
    }
}

/// For each expected term, whether the answer has it at all: denied, or in another name, it is still there.
pub fn occurrences(expected: &Text, answer: &Text) -> Vec<bool> {
    let mut occurs = vec![false; expected.terms.len()];
    links(expected, answer).iter().for_each(|link| occurs[link.expected] = true);
    occurs
}

fn links(expected: &Text, answer: &Text) -> Vec<Link> {
    let mut links = Vec::new();
    for at in expected.content() {
        let term = &expected.terms[at];
        for (given, other) in answer.terms.iter().enumerate() {
            // Without capitals, "will" and "us" may be names.
            let is_same = !answer.has_capitals && other.kind == TermKind::Filler && other.word == term.word;
            let credit = if is_same { 1.0 } else { alike::credit(term, other) };
            links.extend((credit > 0.0).then_some(Link { expected: at, given, credit }));
        }
        let run = alike::expansions(term, &answer.terms).flatten();
        links.extend(run.map(|given| Link { expected: at, given, credit: 1.0 }));
    }
    for given in answer.content() {
        let run = alike::expansions(&answer.terms[given], &expected.terms).flatten();
        links.extend(run.map(|expected| Link { expected, given, credit: 1.0 }));
    }
    // A first name may be shortened where the next name agrees.
    let first_name = |link: &Link| {
        let own = expected.beside(link.expected, Side::Before, Gap::Space)?;
        let given = answer.beside(link.given, Side::Before, Gap::Space)?;
        let are_names = expected.has_capitals && expected.is_name(own) && answer.is_name(given);
        (are_names && alike::shortens(&expected.terms[own], &answer.terms[given])).then_some(Link {
            expected: own,
            given,
            credit: 0.8,
        })
    };
    let first_names: Vec<_> = links.iter().filter_map(first_name).collect();
    links.extend(first_names);
    links
}

/// Whether the two names go on differently on that side: "Timmy Smith" and "Emmitt Smith".
fn has_rival(link: &Link, side: Side, expected: &Text, answer: &Text, all: &Alignment) -> bool {
    let is_new = |at: usize| {
        answer.terms[at].word == "new"
            && answer.terms[at].is_capitalised
            && answer.is_new(at)
            && all.sources[at].is_none()
    };
    if side == Side::Before
        && answer.terms[link.given].is_capitalised
        && answer.beside(link.given, side, Gap::Space).is_some_and(is_new)
    {
        return true;
    }
    // "Salem, Oregon" is not "Portland, Oregon", but "Salem, Oregon" may be "Salem, USA".
    let gap = if side == Side::Before { Gap::Comma } else { Gap::Space };
    let (Some(own), Some(other)) =
        (expected.beside(link.expected, side, gap), answer.beside(link.given, side, gap))
    else {
        return false;
    };
    let further = |at: &usize| answer.beside(*at, side, Gap::Space).filter(|at| answer.is_name(*at));
    let is_middle_name =
        std::iter::successors(further(&other), further).take(2).any(|at| all.sources[at].is_some());
    let gap = expected.terms[own.max(link.expected)].gap;
    expected.has_capitals
        && expected.is_name(link.expected)
        && expected.is_name(own)
        && !expected.is_title(own)
        && gap == answer.terms[other.max(link.given)].gap
        && (gap == Gap::Space || all.credits[own] == 0.0)
        && answer.is_name(other)
        && answer.is_new(other)
        && all.sources[other].is_none()
        && !is_middle_name
}

/// Whether the term is only part of the question said again, with the neighbour that it has there.
fn repeats(asked: &[&str], answer: &Text, at: usize, all: &Alignment) -> bool {
    SIDES.into_iter().filter_map(|side| answer.content_beside(at, side)).any(|other| {
        let pair = [at.min(other), at.max(other)].map(|at| answer.terms[at].stem.as_str());
        all.sources[other].is_none() && asked.windows(2).any(|asked| asked == pair)
    })
}
