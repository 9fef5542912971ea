//! Synonyms in context. A list proposes them, and a masked model only says whether one fits: asked
//! for words of its own, it would offer "bad" for "good".

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Context, Result, bail};

use super::{in_case_of, opens_sentence, plain_words, splice, takes_an};
use crate::english::syntax::{Tag, inflect, tag};
use crate::models::{Gap, Model};

const BUILT_IN: &str = include_str!("../../../grammars/synonyms.txt");
/// A synonym must be this likely in its gap, and this likely beside the word that it replaces. The
/// second keeps idioms whole: "big" owns the gap in "a big deal".
const LEAST_CHANCE: f64 = 2e-4;
const LEAST_RATIO: f64 = 0.05;
/// How many more words of a text are tried than are wanted.
const SPARE_GAPS: usize = 1;
/// After a verb, these may make it another verb.
const PARTICLES: [&str; 14] =
    ["up", "out", "off", "on", "in", "down", "over", "away", "back", "for", "to", "with", "of", "from"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Class {
    Noun,
    Verb,
    Adjective,
    Adverb,
}

/// For each form of each word, the same form of its synonyms.
#[derive(Debug, Default)]
pub struct Synonyms(HashMap<(Class, String), Vec<(Tag, String)>>);

/// A word of a text, then what could stand in its place.
pub(super) struct Opening {
    pub span: Range<usize>,
    pub words: Vec<String>,
}

fn plural(noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

impl Synonyms {
    pub fn built_in() -> Self {
        Self::parse(BUILT_IN).expect("the built-in synonyms are valid")
    }

    /// `grammars/synonyms.txt` describes the format.
    pub fn parse(text: &str) -> Result<Self> {
        let (mut synonyms, mut class) = (Self::default(), None);
        for (line, number) in text.lines().map(|line| line.trim().to_lowercase()).zip(1..) {
            match line.as_str() {
                "[nouns]" => class = Some(Class::Noun),
                "[verbs]" => class = Some(Class::Verb),
                "[adjectives]" => class = Some(Class::Adjective),
                "[adverbs]" => class = Some(Class::Adverb),
                "" | "version 1" => {}
                _ if line.starts_with('#') => {}
                _ => {
                    let headings = "[nouns], [verbs], [adjectives] or [adverbs]";
                    let class = class.with_context(|| format!("line {number} is not under {headings}"))?;
                    for group in line.split(';').filter(|group| !group.trim().is_empty()) {
                        synonyms.add(class, group).with_context(|| format!("on line {number}"))?;
                    }
                }
            }
        }
        Ok(synonyms)
    }

    fn add(&mut self, class: Class, group: &str) -> Result<()> {
        let (from, to) = group.split_once('>').unwrap_or((group, group));
        let [from, to] =
            [from, to].map(|side| Vec::from_iter(side.split([' ', '\t', ',']).filter(|own| !own.is_empty())));
        let pairs: Vec<_> = from
            .iter()
            .flat_map(|old| to.iter().map(move |new| (*old, *new)))
            .filter(|own| own.0 != own.1)
            .collect();
        if pairs.is_empty() || !from.iter().chain(&to).all(|word| word.chars().all(char::is_alphabetic)) {
            bail!("{:?} is not two or more words of letters", group.trim());
        }
        let forms: &[Tag] = match class {
            Class::Noun => &[Tag::Noun, Tag::Plural],
            Class::Verb => &[Tag::Verb, Tag::Third, Tag::Past, Tag::Participle, Tag::Gerund],
            Class::Adjective => &[Tag::Adjective],
            Class::Adverb => &[Tag::Adverb],
        };
        for (&form, (old, new)) in forms.iter().flat_map(|form| pairs.iter().map(move |pair| (form, *pair))) {
            let spelt = |word: &str| match form {
                Tag::Plural => plural(word),
                Tag::Third | Tag::Past | Tag::Participle | Tag::Gerund => inflect(word, form),
                _ => word.to_owned(),
            };
            self.0.entry((class, spelt(old))).or_default().push((form, spelt(new)));
        }
        Ok(())
    }

    pub(super) fn openings(&self, text: &str) -> Vec<Opening> {
        let (words, plain) = (tag(text), plain_words(text));
        let mut openings = Vec::new();
        for (at, word) in words.iter().enumerate() {
            let (before, next) = (at.checked_sub(1).map(|at| &words[at]), words.get(at + 1));
            let class = match word.tag {
                Tag::Noun | Tag::Plural => Class::Noun,
                Tag::Adjective => Class::Adjective,
                Tag::Adverb => Class::Adverb,
                own if own.is_verb() && !next.is_some_and(|next| PARTICLES.contains(&&*next.lower)) => {
                    Class::Verb
                }
                _ => continue,
            };
            let is_name = word.text.starts_with(char::is_uppercase) && !opens_sentence(text, word.span.start);
            // "Film school" is not "movie school".
            let is_compound = class == Class::Noun && next.is_some_and(|next| next.tag.is_noun());
            let Some(all) = self.0.get(&(class, word.lower.to_string())) else { continue };
            let article = before.filter(|before| before.is("a") || before.is("an"));
            let fits = |(form, new): &&(Tag, String)| {
                let is_repeat = words.iter().any(|other| other.is(new));
                *form == word.tag
                    && !is_repeat
                    && article.is_none_or(|article| article.is("an") == takes_an(new))
            };
            let others = all.iter().filter(fits).map(|(_, new)| in_case_of(&word.text, new));
            let words: Vec<_> = [word.text.to_string()].into_iter().chain(others).collect();
            let stands_alone =
                plain.binary_search_by_key(&(word.span.start, word.span.end), |own| (own.start, own.end));
            if words.len() > 1 && !is_name && !is_compound && stands_alone.is_ok() {
                openings.push(Opening { span: word.span.clone(), words });
            }
        }
        openings
    }

    /// For each text, up to `most` others with one word replaced.
    pub fn swap(
        &self,
        texts: Vec<(&str, fastrand::Rng)>,
        most: usize,
        judge: &Model,
    ) -> Result<Vec<Vec<String>>> {
        let (mut gaps, mut owners) = (Vec::new(), Vec::new());
        let mut swapped = vec![Vec::new(); texts.len()];
        for (owner, (text, mut rng)) in texts.into_iter().enumerate() {
            let mut openings = self.openings(text);
            rng.shuffle(&mut openings);
            for Opening { span, words } in openings.into_iter().take(most.saturating_add(SPARE_GAPS)) {
                gaps.push((Gap { text, span }, words));
                owners.push(owner);
            }
        }
        for (((gap, words), chances), owner) in gaps.iter().zip(judge.score_fillers(&gaps)?).zip(owners) {
            let Ok([own, others @ ..]) = chances.as_deref() else { continue };
            let best = words[1..].iter().zip(others).max_by(|one, other| one.1.total_cmp(other.1));
            let fitting = best.filter(|&(_, &chance)| chance >= LEAST_CHANCE.max(own * LEAST_RATIO));
            if let Some((word, _)) = fitting.filter(|_| swapped[owner].len() < most) {
                swapped[owner].push(splice(gap.text, gap.span.clone(), word));
            }
        }
        Ok(swapped)
    }
}
