//! Denies a sentence of one clause, or takes its denial away. One whose denial might not be its opposite is left.

use std::ops::Range;

use super::lexicon::lists;
use super::{in_case_of, splice};
use crate::english::syntax::{Tag, Word, can_be_verb, has_form, inflect, plain_form, tag};

/// A longer sentence says more than its verb denies.
const MOST_WORDS: usize = 20;
const MOST_BYTES: usize = 300;

/// A sentence that praises or faults, turned into its opposite.
#[derive(Debug, PartialEq)]
pub struct Reversal {
    pub text: String,
    /// Of the sentence as it was.
    pub was_praise: bool,
}

struct Clause<'a> {
    text: &'a str,
    words: Vec<Word>,
    /// The finite verb.
    verb: usize,
    is_denied: bool,
}

/// "The dog sleeps" and "The dog does not sleep", both ways.
pub fn negated(text: &str) -> Option<String> {
    Clause::read(text)?.opposite()
}

/// "The soup was very good" becomes "The soup was not good". The one word that judges must be what is denied.
pub fn reversed(text: &str) -> Option<Reversal> {
    let clause = Clause::read(text)?;
    let (words, verb) = (&clause.words, clause.verb);
    let plain = |word: &Word| plain_form(&word.lower).unwrap_or(word.lower.to_string());
    let is_filler = |word: &Word| is_not(word) || lists("degree", &word.lower);
    let is_liking = |word: &Word| lists("liking", &plain(word)) || lists("disliking", &plain(word));
    let (judging, is_praise) = if is_be(&words[verb]) {
        let at = (verb + 1..words.len())
            .find(|&at| !is_filler(&words[at]) && !words[at].is("a") && !words[at].is("an"))?;
        let is_praise = lists("praising", &words[at].lower);
        // "He is moving to Leeds."
        let takes_more = words[at].lower.ends_with("ing")
            && words.get(at + 1).is_some_and(|next| !next.tag.is_noun() && next.tag != Tag::Mark);
        (!takes_more && (is_praise || lists("faulting", &words[at].lower))).then_some((at, is_praise))?
    } else {
        let is_helper = |word: &Word| is_filler(word) || word.is_in("do") || word.is("would");
        let at = (1..words.len()).find(|&at| !is_helper(&words[at]))?;
        // "I would like a refund" is a wish.
        let is_wish = words[verb].is("would") && plain(&words[at]) != "recommend";
        let takes_verb = words.get(at + 1).is_some_and(|next| next.tag == Tag::To);
        (lists("speaker", &words[0].lower) && is_liking(&words[at]) && !is_wish && !takes_verb)
            .then(|| (at, lists("liking", &plain(&words[at]))))?
    };
    let judges = |(at, word): (usize, &Word)| {
        let is_listed = lists("praising", &word.lower) || lists("faulting", &word.lower) || is_liking(word);
        at != judging && (is_listed || at > judging && matches!(word.tag, Tag::Adjective | Tag::Adverb))
    };
    if words.iter().enumerate().any(judges) || words[0].tag == Tag::There {
        return None;
    }
    // "Not absolutely wonderful" is still praise, so the degree goes first.
    let degree = words[..judging].iter().rposition(|word| lists("degree", &word.lower));
    match degree.filter(|_| !clause.is_denied) {
        Some(at) => reversed(&without(text, words, at)),
        None => Some(Reversal { text: clause.opposite()?, was_praise: is_praise != clause.is_denied }),
    }
}

/// The text without a word that is not its last, and with "a" or "an" to suit the next.
fn without(text: &str, words: &[Word], at: usize) -> String {
    let next = &words[at + 1];
    match at.checked_sub(1).map(|at| &words[at]).filter(|word| word.is("a") || word.is("an")) {
        Some(article) => {
            let new = if super::takes_an(&next.text) { "an " } else { "a " };
            splice(text, article.span.start..next.span.start, &in_case_of(&article.text, new))
        }
        None => splice(text, words[at].span.start..next.span.start, ""),
    }
}

fn is_not(word: &Word) -> bool {
    word.is("not") || word.is("n't")
}

/// "I'm" is one word, and "it's" two.
fn is_be(word: &Word) -> bool {
    word.is_in("be")
        || ["i'm", "we're", "you're", "they're"].contains(&&*word.lower.replace('’', "'"))
        || word.is("'s") && word.tag == Tag::Third
}

fn is_auxiliary(word: &Word) -> bool {
    is_be(word) || word.is_in("auxiliary")
}

impl<'a> Clause<'a> {
    fn read(text: &'a str) -> Option<Self> {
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
        let denials = words.iter().filter(|word| is_not(word)).count();
        (has_subject && denials == usize::from(is_denied)).then_some(Self { text, words, verb, is_denied })
    }

    fn opposite(&self) -> Option<String> {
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
                    _ if matches!(before?.tag, Tag::Plural | Tag::Pronoun) => ("do", verb.lower.to_string()),
                    _ => return None,
                };
                with(verb.span.clone(), &format!("{helper} not {plain}"))
            }
        }
    }
}
