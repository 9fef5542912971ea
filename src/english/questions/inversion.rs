//! Puts the verb that a question moved before its subject back.

use super::clause::{
    before_adverbs, complement, is_at, is_preposition, opens_clause, opens_phrase, participle, plain_verb,
    starts_phrase, tag_at, verb_is, word_at,
};
use super::gap::{after_stranded, missing_object};
use super::statement::{agree, is_many};
use crate::english::syntax::{Tag, Word, can_be_verb, has_form, inflect};

/// A subject, and a predicate that has its tense back.
pub type Clause = (Vec<Word>, Vec<Word>);

/// The clause whose `helper` stands before the subject that opens `rest`. `is_whole`: no noun phrase is missing.
pub fn uninvert(helper: &Word, rest: &[Word], is_whole: bool) -> Option<Clause> {
    let denied = usize::from(word_at(rest, 0) == "not");
    let (not, rest) = rest.split_at(denied);
    let verb = if helper.is_in("be") {
        after_be(rest, is_whole)?
    } else if helper.is_in("have") {
        // "Who has the record set in 1990?" has no second verb.
        participle(rest, false).filter(|&at| {
            is_whole
                || rest[at].is("been")
                || word_at(rest, at + 1) != "by" && !opens_phrase(rest, 0)
                || at + 1 == rest.len()
                || after_stranded(rest).is_some()
                || rest[at - 1].tag == Tag::Name
        })?
    } else {
        plain_verb(rest)?
    };
    let start = before_adverbs(rest, verb);
    let (subject, mut predicate) = (rest[..start].to_vec(), rest[start..].to_vec());
    let is_denied = denied > 0 || rest[start..verb].iter().any(|word| word.is("not"));
    if helper.is_in("do") || helper.is_in("modal") {
        let main = &mut predicate[verb - start];
        let form = match &*helper.lower {
            "did" if !is_denied => Tag::Past,
            "does" if !is_denied => Tag::Third,
            _ => Tag::Verb,
        };
        let is_plain = can_be_verb(&main.lower) || main.tag == Tag::Verb;
        *main = Word::new(&inflect(&main.lower, if is_plain { form } else { Tag::Verb }), form);
        if let Some(at) = second_verb(&predicate, verb - start) {
            predicate[at] = Word::new(&inflect(&predicate[at].lower, form), form);
        }
    } else if let Some(main) =
        predicate.get_mut(verb - start).filter(|main| has_form(&main.lower, Tag::Participle))
    {
        main.tag = Tag::Participle;
    }
    if !helper.is_in("do") || is_denied {
        predicate.splice(0..0, [&[Word::new(&helper.lower, helper.tag)], not].concat());
    }
    Some((subject, predicate))
}

/// The plain verb that "and" joins to the first: "enter" in "cross the Alps and enter Italy".
fn second_verb(predicate: &[Word], first: usize) -> Option<usize> {
    let and = (first + 1..predicate.len())
        .find(|&at| predicate[at].is("and") || predicate[at].tag.is_verb() || opens_clause(predicate, at))?;
    let next = predicate.get(and + 1).filter(|next| !next.is_capital() && can_be_verb(&next.lower))?;
    let has_object = opens_phrase(predicate, and + 2) || tag_at(predicate, and + 2) == Tag::Number;
    (predicate[and].is("and") && (next.tag == Tag::Verb || has_object)).then_some(and + 1)
}

/// Where the predicate starts in what follows an inverted "is".
fn after_be(rest: &[Word], is_whole: bool) -> Option<usize> {
    let (verb, other) = (participle(rest, true), complement(rest));
    let has_dummy = matches!(tag_at(rest, 0), Tag::Pronoun | Tag::There);
    let first = if has_dummy { other } else { [verb, other].into_iter().flatten().min() };
    let preposition = || (1..rest.len()).rfind(|&at| is_preposition(&rest[at]) && !rest[at].is("of"));
    if is_whole {
        let is_named = |at: usize| rest[..at].iter().all(|word| word.tag == Tag::Name || word.is("not"));
        return first.or_else(|| preposition().filter(|&at| at + 1 == rest.len() || is_named(at)));
    }
    if let Some(gap) = after_stranded(rest) {
        let in_relative = (1..gap).any(|at| opens_clause(rest, at)) && first.is_none_or(|first| first > 4)
            || (1..gap).any(|at| is_at(rest, at, "be") && first.is_none_or(|first| at < first));
        // "What was the town under the rule of?": the subject ends before the phrase that lacks its end.
        let opening = (1..gap - 1).rfind(|&at| is_preposition(&rest[at]) || opens_phrase(rest, at));
        let opening = opening.map(|at| at - usize::from(at > 1 && is_preposition(&rest[at - 1])));
        let needs_end = rest[gap - 1].is("of") || rest[gap - 1].is("with");
        return first
            .filter(|&first| first < gap)
            .or(opening.filter(|&at| needs_end && !rest[at].is("of")))
            .or(Some(gap - 1).filter(|&at| at > 0))
            .filter(|_| !in_relative);
    }
    let lacks_object = |&at: &usize| {
        let is_naming = (verb_is(rest, at, "calling")
            || verb_is(rest, at, "naming") && (rest[at - 1].tag == Tag::Name || at + 1 == rest.len()))
            && !matches!(word_at(rest, at + 1), "to" | "for" | "after");
        let is_active = rest[at].tag == Tag::Gerund && !rest[at].is("being");
        let leads_on = verb_is(rest, at, "leads_on") && tag_at(rest, at + 1) == Tag::To;
        let gap = missing_object(rest, at);
        (is_naming && !starts_phrase(rest, at + 1))
            || (gap == Some(rest.len()) && (is_active || at + 1 < rest.len()))
            || (leads_on
                && gap.is_some_and(|gap| gap > at + 1)
                && (is_active || word_at(rest, at) != "known"))
    };
    if has_dummy {
        other
    } else {
        first.filter(|&at| Some(at) == verb || rest[at].is("able")).filter(lacks_object)
    }
}

/// "Are a pony and a horse the same thing?" says that a pony is the same as a horse.
pub fn sameness(words: &[Word]) -> Option<Clause> {
    let end = words.len() - usize::from(matches!(word_at(words, words.len() - 1), "thing" | "things"));
    let pair = words
        .get(1..end.checked_sub(2)?)
        .filter(|_| word_at(words, end - 1) == "same" && words[end - 2].is("the"))?;
    let [one, other] = pair.split(|word| word.is("and")).collect::<Vec<_>>()[..] else { return None };
    let mut predicate =
        [&words[..1], &words[end - 2..end], &[Word::new("as", Tag::Preposition)], other].concat();
    agree(&mut predicate, is_many(one));
    (words[0].is_in("be") && !one.is_empty() && !other.is_empty()).then(|| (one.to_vec(), predicate))
}
