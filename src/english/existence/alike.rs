//! Whether two terms are forms of one thing, or opposites. Knows nothing of sentences.

use std::ops::Range;
use std::sync::LazyLock;

use compact_str::CompactString;
use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashMap;

use super::lexicon::{LISTS, has};
use super::numbers::Number;
use super::terms::{Gap, Term, TermKind};

/// For a year, where a day in it was expected.
const YEAR_ONLY: f32 = 0.7;
/// For a word that is spelled a little differently.
const NEARLY: f32 = 0.9;
/// The most words that an acronym or a compound stands for.
const LONGEST_RUN: usize = 8;

/// How well `given` stands for `expected`, from 0 to 1.
pub fn credit(expected: &Term, given: &Term) -> f32 {
    let share = |holds: bool, credit: f32| if holds { credit } else { 0.0 };
    match (expected.kind, given.kind) {
        (TermKind::Number(a), TermKind::Number(b)) => share(a.admits(&b), 1.0),
        (TermKind::Date(a), TermKind::Date(b)) => a.agreement(&b),
        (TermKind::Date(date), TermKind::Number(b)) => {
            share(date.year.is_some() && date.year == b.year(), YEAR_ONLY)
        }
        (TermKind::Number(a), TermKind::Date(date)) => {
            share(date.year.is_some_and(|year| a.admits(&Number::whole(year))), 1.0)
        }
        (TermKind::Word, TermKind::Date(date)) => share(date.is_in(&expected.word), 1.0),
        (TermKind::Word, TermKind::Word) if expected.stem == given.stem || expected.word == given.word => 1.0,
        (TermKind::Word, TermKind::Word) => share(is_variant(expected, given), NEARLY),
        _ => 0.0,
    }
}

fn is_variant(a: &Term, b: &Term) -> bool {
    if LISTS.partners("variant", &a.word).any(|partner| *partner == b.word) {
        return true;
    }
    let (short, long) = if a.stem.len() <= b.stem.len() { (a, b) } else { (b, a) };
    if short.word.bytes().next() != long.word.bytes().next() {
        return false;
    }
    let ending = long.stem.strip_prefix(short.stem.as_str()).filter(|_| short.stem.len() >= 4);
    ending.is_some_and(|ending| has("n an ian ish ese ern er p", ending))
        || (a.word.len().min(b.word.len()) >= 6
            && a.word.len().abs_diff(b.word.len()) <= 1
            && a.word.len() <= 40
            && strsim::osa_distance(&a.word, &b.word) <= 1)
}

/// Whether one could be a short form of the other as a first name: "J", "Chris".
pub fn shortens(a: &Term, b: &Term) -> bool {
    let common = a.word.bytes().zip(b.word.bytes()).take_while(|(a, b)| a == b).count();
    let shorter = if a.word.len() <= b.word.len() { a } else { b };
    let whole = shorter.word.trim_end_matches(['y', 'i', 'e']).len().max(3);
    common >= whole
        || (common >= 1 && (shorter.word.len() == 1 || (shorter.is_acronym && shorter.word.len() == 2)))
}

/// The runs of `terms` that `one` stands for, as their initials ("UN") or written as one ("baseball").
pub fn expansions<'a>(one: &'a Term, terms: &'a [Term]) -> impl Iterator<Item = Range<usize>> + 'a {
    let starts = move |at: &usize| {
        one.kind == TermKind::Word
            && one.word.len() > 1
            && one.word.bytes().next() == terms[*at].word.bytes().next()
    };
    (0..terms.len()).filter(starts).filter_map(move |start| {
        let (mut initials, mut joined) = (CompactString::default(), CompactString::default());
        for (at, term) in terms.iter().enumerate().skip(start).take(LONGEST_RUN) {
            if (at > start && term.gap > Gap::Space) || term.is_figure() {
                break;
            }
            joined += &term.word;
            initials.extend(term.word.chars().next().filter(|_| term.is_content()));
            let may_abbreviate = one.is_acronym && one.word.starts_with(initials.as_str());
            if !may_abbreviate && !one.word.starts_with(joined.as_str()) {
                break;
            }
            // Any two words have initials, so two letters need a name to stand for.
            let is_name = initials.len() > 2 || (terms[start].is_capitalised && term.is_capitalised);
            let is_plain = || terms.len() <= LONGEST_RUN && !terms.iter().any(|term| term.is_capitalised);
            let is_acronym = one.word == initials || (one.word == "usa" && initials == "us");
            let abbreviates =
                is_acronym && one.is_acronym && terms[start].is_content() && (is_name || is_plain());
            if at > start && (abbreviates || one.word == joined) {
                return Some(start..at + 1);
            }
        }
        None
    })
}

/// "Higher" and "lower", "legal" and "illegal", "red" and "green".
pub fn are_opposite(a: &Term, b: &Term) -> bool {
    static SIDES: LazyLock<FxHashMap<String, Vec<usize>>> = LazyLock::new(|| {
        let stemmer = Stemmer::create(Algorithm::English);
        let mut sides: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (side, words) in LISTS.list("opposite").iter().flat_map(|pair| pair.split(':')).enumerate() {
            words.split(',').for_each(|word| sides.entry(stemmer.stem(word).into()).or_default().push(side));
        }
        sides
    });
    let denies = |a: &Term, b: &Term| {
        b.word.len() >= 4
            && a.word
                .strip_suffix(b.word.as_str())
                .is_some_and(|start| has("un in im il ir dis non anti", start))
    };
    let sides = |term: &Term| SIDES.get(term.stem.as_str()).map_or(&[][..], Vec::as_slice);
    LISTS.partners("exclusive", &a.word).any(|other| *other == b.word)
        || denies(a, b)
        || denies(b, a)
        || sides(a).iter().any(|side| sides(b).contains(&(side ^ 1)))
}
