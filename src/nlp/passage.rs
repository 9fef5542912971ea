//! What a context says about a phrase: where it stands, what sort of thing it is, and what else names it.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::english::{Tag, Word, is_stop_word, lists, noun_phrases, phrase_end, stems, tag, word_spans};

pub type Stems = FxHashSet<String>;

pub struct Passage {
    pub words: Vec<Word>,
    pub sentences: Vec<Range<usize>>,
    /// Those of each word: a compound or a quotation has several, and a function word none.
    stems: Vec<Vec<String>>,
}

impl Passage {
    pub fn new(text: &str) -> Passage {
        let words = tag(text);
        let (mut sentences, mut start) = (Vec::new(), 0);
        for sentence in
            words.split_inclusive(|word| matches!(&*word.text, "." | "?" | "!") || word.text.ends_with(".\""))
        {
            sentences.push(start..start + sentence.len());
            start += sentence.len();
        }
        Passage { stems: words.iter().map(|word| stems(&word.text)).collect(), words, sentences }
    }

    pub fn stems_in(&self, range: Range<usize>) -> impl Iterator<Item = &String> {
        self.stems[range].iter().flatten()
    }

    pub fn has(&self, stem: &String) -> bool {
        self.stems.iter().any(|own| own.contains(stem))
    }

    pub fn has_name(&self, stem: &String) -> bool {
        self.words.iter().zip(&self.stems).any(|(word, own)| word.tag == Tag::Name && own.contains(stem))
    }

    /// Whether it has enough of the question's words to answer it. Without a context, the model's own sources may.
    pub fn speaks_of(&self, question: &str) -> bool {
        let asked = stems(question);
        self.words.is_empty() || asked.iter().filter(|stem| self.has(stem)).count() * 3 >= asked.len()
    }

    /// The sentence that has most of these words, and the share of them that it has.
    pub fn evidence(&self, wanted: &Stems) -> Option<(Range<usize>, f64)> {
        let shared = |sentence: &Range<usize>| {
            self.stems_in(sentence.clone())
                .filter(|stem| wanted.contains(*stem))
                .collect::<FxHashSet<_>>()
                .len()
        };
        let best = self.sentences.iter().rev().max_by_key(|sentence| shared(sentence))?;
        Some((best.clone(), shared(best) as f64 / wanted.len().max(1) as f64))
    }

    /// The places where all these words stand close together.
    pub fn mentions(&self, wanted: &[String]) -> Vec<Range<usize>> {
        let mention = |start: usize| {
            let mut missing: Vec<_> = wanted.iter().collect();
            let reach = (start + wanted.len() * 2 + 1).min(self.words.len());
            let last = (start..reach).find(|&at| {
                missing.retain(|stem| !self.stems[at].contains(stem));
                missing.is_empty()
            });
            last.map(|last| start..last + 1)
        };
        (0..self.words.len())
            .filter(|&at| self.stems[at].iter().any(|stem| wanted.contains(stem)))
            .filter_map(mention)
            .collect()
    }

    /// The whole noun phrase around a mention.
    pub fn phrase_around(&self, mention: &Range<usize>) -> Range<usize> {
        let from = mention.start.saturating_sub(8);
        let near = &self.words[from..(mention.end + 8).min(self.words.len())];
        let phrases = noun_phrases(near).into_iter().map(|phrase| phrase.start + from..phrase.end + from);
        let touching = phrases.filter(|phrase| phrase.start < mention.end && mention.start < phrase.end);
        touching.fold(mention.clone(), |all, phrase| all.start.min(phrase.start)..all.end.max(phrase.end))
    }

    /// Whether the mention is one item of several: "Ann and Bo".
    pub fn is_listed(&self, mention: &Range<usize>) -> bool {
        let phrase = self.phrase_around(mention);
        let joins = |at: usize| self.words.get(at).is_some_and(|word| word.is("and") || word.is("or"));
        let is_noun = |at: usize| {
            self.words.get(at).is_some_and(|word| {
                word.tag.is_noun() || matches!(word.tag, Tag::Adjective | Tag::Determiner)
            })
        };
        (phrase.start > 1 && joins(phrase.start - 1) && is_noun(phrase.start - 2))
            || (joins(phrase.end) && is_noun(phrase.end + 1))
    }

    /// Whether two phrases stand side by side as names of one thing, or as items of one list. What is in
    /// brackets straight after a phrase names it too.
    pub fn equates(&self, one: &[String], other: &[String]) -> bool {
        const FARTHEST: usize = 7;
        let around = |wanted| {
            self.mentions(wanted).iter().take(50).map(|it| self.phrase_around(it)).collect::<Vec<_>>()
        };
        let (ones, others) = (around(one), around(other));
        let links =
            |word: &Word| word.is_in("equating") || (word.tag == Tag::Mark && !word.is(".") && !word.is(";"));
        ones.iter().any(|one| {
            others.iter().any(|other| {
                let between = one.end.min(other.end)..one.start.max(other.start);
                let words = self.words.get(between).unwrap_or_default();
                let joins = words.last().is_some_and(|last| last.is("and") || last.is("or"))
                    || words.iter().rev().take(3).any(|word| word.is("well"));
                let is_one_list = joins
                    && words.len() <= 2 * FARTHEST
                    && !words.iter().any(|word| word.is(".") || word.tag.is_verb());
                let is_gloss = words.first().is_some_and(|first| first.is("("))
                    && !words.iter().any(|word| word.is(")") || word.tag.is_verb());
                is_one_list || is_gloss || (words.len() <= FARTHEST && words.iter().all(links))
            })
        })
    }

    /// Whether one phrase is placed by the other: "a barn near Hull".
    pub fn nests(&self, one: &[String], other: &[String]) -> bool {
        const FARTHEST: usize = 8;
        let [ones, others] = [one, other].map(|wanted| self.mentions(wanted));
        ones.iter().take(50).any(|one| {
            others.iter().take(50).any(|other| {
                let between = self.words.get(one.end.min(other.end)..one.start.max(other.start));
                let words = between.unwrap_or_default();
                words.len() <= FARTHEST
                    && words.iter().any(|word| word.is_in("place_link") || word.is("of"))
                    && !words.iter().any(|word| word.tag.is_verb() || word.is(".") || word.is("to"))
            })
        })
    }

    /// What a name is the name of, as far as the words around it show: "person", "city", "place".
    pub fn sort_of(&self, name: &[String]) -> Option<&str> {
        let mentions = self.mentions(name);
        let phrases: Vec<_> = mentions.iter().map(|mention| self.phrase_around(mention)).collect();
        let before =
            |phrase: &Range<usize>| phrase.start.checked_sub(1).map_or("", |at| &self.words[at].lower);
        let is_titled =
            |mention: &Range<usize>| mention.start > 0 && self.words[mention.start - 1].is_in("person");
        let is_referred_to = |phrase: &Range<usize>| {
            let rest = &self.words[phrase.end..];
            let is_subject = rest.first().is_some_and(|next| next.tag.is_verb() || next.tag == Tag::Owner);
            let mut near = rest.iter().take(20).take_while(|word| word.tag != Tag::Name);
            is_subject && near.any(|word| matches!(&*word.lower, "he" | "she" | "his" | "her" | "him"))
        };
        let is_place = |phrase: &Range<usize>| {
            matches!(before(phrase), "in" | "at" | "near" | "across" | "throughout")
                && phrase.len() <= name.len() + 1
                && self.words[phrase.clone()].iter().all(|word| word.tag == Tag::Name)
        };
        // "the city of Leeds", "the network ABC", "Leeds is a large city"
        let said = |mention: &Range<usize>| {
            let noun =
                |at: usize| self.words.get(at).filter(|word| word.is_in("generic")).map(|word| &*word.lower);
            let is_of = mention.start > 1 && self.words[mention.start - 1].is("of");
            let is_defined = self.words.get(mention.end).is_some_and(|next| next.is("is"));
            let named = noun(mention.start.wrapping_sub(1 + usize::from(is_of)))
                .filter(|noun| !is_of || lists("region", noun));
            let definition = || phrase_end(&self.words, mention.end + 1).and_then(|end| noun(end - 1));
            named.or_else(|| is_defined.then(definition).flatten())
        };
        mentions.iter().find_map(said).or(match () {
            _ if phrases.iter().any(is_place) => Some("place"),
            _ if mentions.iter().any(is_titled) || phrases.iter().any(is_referred_to) => Some("person"),
            _ => None,
        })
    }

    /// A question typed without capitals, with those that the passage always gives its words.
    pub fn recase(&self, question: &str) -> String {
        if question.chars().skip(1).any(char::is_uppercase) {
            return question.into();
        }
        let mut spellings: FxHashMap<&str, Option<&str>> = FxHashMap::default();
        let pairs = self.sentences.iter().flat_map(|sentence| self.words[sentence.clone()].windows(2));
        for word in pairs
            .filter(|pair| pair[0].tag != Tag::Mark || pair[0].is(",") || !pair[1].is_capital())
            .map(|pair| &pair[1])
        {
            let spelling = spellings.entry(&word.lower).or_insert(Some(&word.text));
            spelling.take_if(|_| !word.is_capital());
        }
        let mut text = question.to_owned();
        for span in word_spans(question).into_iter().skip(1).rev() {
            let word = question[span.clone()].trim_end_matches("'s");
            if let Some(Some(spelling)) = spellings.get(word).filter(|_| !is_stop_word(word)) {
                text.replace_range(span.start..span.start + word.len(), spelling);
            }
        }
        text
    }

    /// The answer with the article that the passage gives it: "the Broncos" for "Broncos".
    pub fn with_article(&self, answer: &str) -> String {
        let own = tag(answer);
        let is_it = |words: &&[Word]| words[1..].iter().zip(&own).all(|(word, own)| word.text == own.text);
        let is_whole = |(at, _): &(usize, &[Word])| {
            !self.words.get(at + own.len() + 1).is_some_and(|next| next.tag.is_noun())
        };
        let found =
            self.words.windows(own.len() + 1).enumerate().find(|(_, words)| is_it(words)).filter(is_whole);
        match found.map(|(_, words)| &words[0]) {
            Some(article)
                if article.is_in("article") && own.last().is_some_and(|last| last.tag.is_noun()) =>
            {
                format!("{} {answer}", article.lower)
            }
            _ => answer.into(),
        }
    }
}
