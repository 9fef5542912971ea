//! The rewrites that reorder a noun phrase, and leave the rest of the question as it is.

use std::ops::Range;

use super::parsed::{Parsed, is};
use crate::english::{Tag, Word};

impl<'a> Parsed<'a> {
    /// Whether nothing after a noun phrase that ends here is likely to belong to it.
    fn closes(&self, end: usize) -> bool {
        end == self.words.len() || self.has(end, "is was are were")
    }

    /// "The size" and "the virus" of each "the size of the virus" that stands whole.
    fn of_phrases(&self, attributes: &'a str) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        self.phrases.iter().filter_map(move |first| {
            let owner = self.phrase_at(first.end + 1).filter(|_| self.has(first.end, "of"))?;
            let head = &self.words[first.end - 1];
            let is_attribute = is(head, attributes) && self.has(first.start, "the") && first.len() <= 4;
            // "The rate of infection" is a kind of rate, and "the age of reason" nobody's age.
            let is_thing = self.has(owner.start, "the this a an")
                || self.is_name(owner.clone())
                || (is(head, "<part>")
                    && !matches!(
                        self.words[owner.start].tag,
                        Tag::Determiner | Tag::Possessive | Tag::Number
                    ));
            let is_whole = self.closes(owner.end)
                || (self.has(owner.end, "in on") && is(head, "role effect impact function"));
            let is_plain = owner.len() <= 4
                && !self.words[first.start..owner.end].iter().any(|word| word.tag == Tag::Owner);
            let ends_in_word = self.words[owner.end - 1].tag.is_noun()
                && !self.words[owner.end - 1].text.ends_with(['"', '\'']);
            (is_attribute && is_thing && is_whole && is_plain && ends_in_word).then(|| (first.clone(), owner))
        })
    }

    fn is_name(&self, words: Range<usize>) -> bool {
        self.words[words].iter().all(|word| word.text.contains(char::is_uppercase))
    }

    pub fn join_compound(&self) -> Option<String> {
        let (first, owner) = self.of_phrases("<measure>").find(|(first, owner)| {
            first.len() == 2 && self.has(owner.start, "the") && self.words[owner.end - 1].tag == Tag::Noun
        })?;
        let compound = format!("{} {}", self.spell(owner.clone()), self.words[first.end - 1].text);
        Some(self.replace(first.start..owner.end, &compound))
    }

    pub fn name_compound(&self) -> Option<String> {
        self.phrases.iter().find_map(|first| {
            let [the, kind, head] = &self.words[first.clone()] else { return None };
            let name = self
                .phrase_at(first.end + 1)
                .filter(|name| self.has(first.end, "of for") && name.len() == 1)?;
            let is_statistic =
                the.is("the") && kind.tag == Tag::Noun && !is(kind, "<no_thing>") && is(head, "<statistic>");
            let compound =
                format!("the {} {}", self.spell(name.clone()), self.spell(first.start + 1..first.end));
            (is_statistic && self.is_name(name.clone()) && self.closes(name.end))
                .then(|| self.replace(first.start..name.end, &compound))
        })
    }

    pub fn part_compound(&self) -> Option<String> {
        let phrase = self.phrases.iter().find(|phrase| {
            let [the, thing, measure] = &self.words[(*phrase).clone()] else { return false };
            the.is("the")
                && thing.tag == Tag::Noun
                && !is(thing, "<no_thing>")
                && is(measure, "<measure>")
                && self.closes(phrase.end)
        })?;
        let (thing, measure) = (&self.words[phrase.start + 1].text, &self.words[phrase.start + 2].text);
        Some(self.replace(phrase.clone(), &format!("the {measure} of the {thing}")))
    }

    pub fn owner_first(&self) -> Option<String> {
        let (first, owner) = self.of_phrases("<attribute>").next()?;
        let last = &self.words[owner.end - 1];
        let mark = if last.tag != Tag::Noun && last.text.ends_with('s') { "'" } else { "'s" };
        let owned = format!("{}{mark} {}", self.spell(owner.clone()), self.spell(first.start + 1..first.end));
        Some(self.replace(first.start..owner.end, &owned))
    }

    pub fn owner_last(&self) -> Option<String> {
        self.phrases.iter().find_map(|phrase| {
            let mark = phrase.clone().rfind(|at| self.words[*at].tag == Tag::Owner)?;
            let (owner, owned) = (phrase.start..mark, mark + 1..phrase.end);
            let is_thing = self.has(owner.start, "the this") || self.is_name(owner.clone());
            let stands_free =
                phrase.start > 0 && self.words[phrase.start - 1].tag.is_verb() && self.closes(phrase.end);
            let is_attribute = self.has(phrase.end - 1, "<attribute>")
                && !self.words[owned.clone()].iter().any(Word::is_capital);
            let text = format!("the {} of {}", self.spell(owned), self.spell(owner));
            (is_thing && stands_free && is_attribute).then(|| self.replace(phrase.clone(), &text))
        })
    }

    pub fn swap_pair(&self) -> Option<String> {
        self.phrases.iter().find_map(|first| {
            let second = self.phrase_at(first.end + 1).filter(|_| self.has(first.end, "and"))?;
            let is_mutual = first.start >= 2
                && self.has(first.start - 1, "between")
                && self.has(first.start - 2, "<mutual>");
            // "Between wild and tame birds" shares its noun, and "the bat and camel" its article.
            let are_alike =
                first.len() == second.len() && self.has(first.start, "the") == self.has(second.start, "the");
            let swapped = format!("{} and {}", self.spell(second.clone()), self.spell(first.clone()));
            (is_mutual && are_alike && second.end == self.words.len())
                .then(|| self.replace(first.start..second.end, &swapped))
        })
    }
}
