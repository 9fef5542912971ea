//! Denies a sentence of one clause, or takes its denial away. One whose denial might not be its opposite is left.

use std::ops::Range;

use super::lexicon::lists;
use super::splice;
use crate::english::syntax::{Tag, Word, can_be_verb, has_form, inflect, plain_form, tag};

/// A longer sentence says more than its verb denies.
const MOST_WORDS: usize = 20;
const MOST_BYTES: usize = 300;

pub struct Clause<'a> {
    text: &'a str,
    pub words: Vec<Word>,
    /// The finite verb.
    pub verb: usize,
    pub is_denied: bool,
}

/// "The dog sleeps" and "The dog does not sleep", both ways.
pub fn negated(text: &str) -> Option<String> {
    Clause::read(text)?.opposite()
}

pub fn is_not(word: &Word) -> bool {
    word.is("not") || word.is("n't")
}

/// "I'm" is one word, and "it's" two.
pub fn is_be(word: &Word) -> bool {
    word.is_in("be")
        || ["i'm", "we're", "you're", "they're"].contains(&&*word.lower.replace('’', "'"))
        || word.is("'s") && word.tag == Tag::Third
}

fn is_auxiliary(word: &Word) -> bool {
    is_be(word) || word.is_in("auxiliary")
}

impl<'a> Clause<'a> {
    pub fn read(text: &'a str) -> Option<Self> {
        let mut words = Some(text).filter(|text| text.len() <= MOST_BYTES).map(tag)?;
        while words.last().is_some_and(|last| last.is(".") || last.is("!")) {
            words.pop();
        }
        let is_obstacle = |(at, word): (usize, &Word)| {
            word.tag == Tag::Mark
                || lists("undeniable", &word.lower)
                || at > 0 && word.is("that")
                || word.text.contains('"')
        };
        if words.len() > MOST_WORDS || words.iter().enumerate().any(is_obstacle) {
            return None;
        }
        let is_finite = |&at: &usize| {
            let is_governed = words[..at].iter().rfind(|word| word.tag != Tag::Adverb && !is_not(word));
            let is_governed = is_governed.is_some_and(|word| is_auxiliary(word) || word.tag == Tag::To);
            !is_governed
                && (is_auxiliary(&words[at]) || matches!(words[at].tag, Tag::Verb | Tag::Third | Tag::Past))
        };
        let [verb] = (0..words.len()).filter(is_finite).collect::<Vec<_>>()[..] else { return None };
        let is_denied = words.get(verb + 1).is_some_and(is_not);
        let is_subject = |word: &Word| {
            word.tag.is_noun() || matches!(word.tag, Tag::Pronoun | Tag::There | Tag::Determiner)
        };
        let has_subject =
            words[..verb].iter().any(is_subject) || is_be(&words[verb]) && !words[verb].is_in("be");
        // "Hope this helps" and "a way I could go" have a second clause, and "Lexus IS" has no verb.
        let is_nested = words[..verb]
            .windows(2)
            .any(|pair| pair[0].tag.is_noun() && matches!(pair[1].tag, Tag::Pronoun | Tag::Determiner));
        let is_name = words[verb].is_capital() && verb > 0 && text.contains(char::is_lowercase);
        let denials = words.iter().filter(|word| is_not(word)).count();
        (has_subject && !is_nested && !is_name && denials == usize::from(is_denied)).then_some(Self {
            text,
            words,
            verb,
            is_denied,
        })
    }

    /// Whether a plain verb can be the finite one. It is a noun in "Acme sponsored a rights survey".
    fn has_plural_subject(&self) -> bool {
        let [earlier @ .., last] = &self.words[..self.verb] else { return false };
        let may_be_verb =
            has_form(&last.lower, Tag::Third) && earlier.last().is_some_and(|word| word.tag.is_noun());
        let is_plural = last.tag == Tag::Plural && !may_be_verb;
        (is_plural || last.tag == Tag::Pronoun)
            && !earlier.iter().any(|word| has_form(&word.lower, Tag::Past))
    }

    pub fn opposite(&self) -> Option<String> {
        let (verb, rest) = (&self.words[self.verb], &self.words[self.verb + 1..]);
        let with = |span: Range<usize>, new: &str| {
            let is_shouted = !self.text.contains(char::is_lowercase);
            Some(splice(self.text, span, &if is_shouted { new.to_uppercase() } else { new.into() }))
        };
        if self.is_denied {
            let (not, next) = (&rest[0], rest.get(1)?);
            return match () {
                _ if verb.is_in("do") => {
                    let form = if verb.is("does") {
                        Tag::Third
                    } else if verb.is("did") {
                        Tag::Past
                    } else {
                        Tag::Verb
                    };
                    with(verb.span.start..next.span.end, &inflect(&next.lower, form))
                        .filter(|_| can_be_verb(&next.lower))
                }
                _ if verb.span == not.span => with(verb.span.clone(), &verb.text),
                _ => with(verb.span.end..not.span.end, ""),
            };
        }
        let is_perfect =
            verb.is_in("have") && rest.first().is_some_and(|next| has_form(&next.lower, Tag::Participle));
        let before = self.verb.checked_sub(1).map(|at| &self.words[at]);
        match rest.first() {
            _ if before.is_some_and(|word| word.tag == Tag::Adverb) => None,
            next if self.words[0].tag == Tag::There => next
                .filter(|next| next.is("a") || next.is("an"))
                .and_then(|article| with(article.span.clone(), "no")),
            Some(_) if verb.is("can") => with(verb.span.end..verb.span.end, "not"),
            Some(_) if is_be(verb) || is_perfect || lists("deniable_modal", &verb.lower) => {
                with(verb.span.end..verb.span.end, " not")
            }
            _ if is_be(verb) || verb.is_in("modal") || verb.is_in("do") || self.verb == 0 => None,
            // "A man dressed in red" has no verb.
            Some(next)
                if verb.tag == Tag::Past && next.tag == Tag::Preposition && before?.tag != Tag::Pronoun =>
            {
                None
            }
            _ => {
                let (helper, plain) = match verb.tag {
                    Tag::Third => ("does", plain_form(&verb.lower)?),
                    Tag::Past => ("did", plain_form(&verb.lower)?),
                    _ if self.has_plural_subject() && !rest.is_empty() => ("do", verb.lower.to_string()),
                    _ => return None,
                };
                with(verb.span.clone(), &format!("{helper} not {plain}"))
            }
        }
    }
}
