//! Whether an answer joins its statement as a person would have joined it. Knows nothing of passages.

use super::clause::{is_preposition, opens_clause, skip_adverbs, verb_is};
use super::gap::main_verb;
use super::statement::{Statement, is_many};
use crate::english::stems;
use crate::english::syntax::{Tag, Word, spell};

impl Statement {
    /// A wh-question survives a rough seam. A model may well say no to a yes/no question that has one.
    pub fn is_seamless(&self) -> bool {
        !(self.says_it_twice() || self.breaks_in() || self.guesses_a_cause() || self.has_doubtful_subject())
    }

    /// "It weighs 9 kg in kg", "Tarn is the name of the mill called"
    fn says_it_twice(&self) -> bool {
        let rest = [&self.words[..self.answer.start], &self.words[self.answer.end..]].concat();
        let asked = stems(&spell(&rest));
        let names_twice = rest.iter().any(|word| word.is("name"))
            && rest.last().is_some_and(|last| last.tag.is_verb())
            && verb_is(&rest, rest.len() - 1, "calling");
        names_twice || stems(&spell(&self.words[self.answer.clone()])).iter().any(|stem| asked.contains(stem))
    }

    /// "The mill ended up three wheels having", "The fair is held annual"
    fn breaks_in(&self) -> bool {
        let (words, end) = (&self.words, self.answer.end);
        if self.is_affirmation() || end <= self.subject.end {
            return false;
        }
        let goes_on = words.get(end).is_some_and(|next| {
            !(is_preposition(next) || opens_clause(words, end) || matches!(next.tag, Tag::Mark | Tag::Adverb))
        });
        let verb = main_verb(words, self.subject.end);
        let takes_adjective = words.get(verb).is_some_and(|verb| verb.is_in("be") || verb.is("be"))
            || verb_is(words, verb, "naming")
            || verb_is(words, verb, "describing");
        goes_on || (words[end - 1].tag == Tag::Adjective && !takes_adjective)
    }

    /// A noun after "why" may be a purpose as well as a cause.
    fn guesses_a_cause(&self) -> bool {
        let is_added = |word: &Word, text| word.is(text) && word.span.is_empty();
        matches!(&self.words[self.answer.clone()], [one, next, ..] if is_added(one, "because") && is_added(next, "of"))
    }

    /// "From May to June Voss" is an opening and a subject. In "loading coal", no subject was found at all.
    fn has_doubtful_subject(&self) -> bool {
        let subject = &self.words[self.subject.clone()];
        let has_plain_verb = self
            .words
            .get(skip_adverbs(&self.words, self.subject.end))
            .is_some_and(|verb| verb.tag == Tag::Verb && !verb.is_in("auxiliary"));
        subject.first().is_some_and(|first| {
            let is_amount =
                subject.iter().take(3).any(|word| word.tag == Tag::Number) && first.is_in("bound");
            (is_preposition(first) && !is_amount)
                || (has_plain_verb && first.lower.ends_with("ing") && !is_many(subject))
        })
    }
}
