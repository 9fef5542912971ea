//! Reads a question whose wh-phrase stands first, away from its gap.

use super::clause::{
    before_adverbs, is_preposition, opens_clause, retag_finite, skip_adverbs, starts_phrase, tag_at, word_at,
};
use super::gap::{after_stranded, main_verb, missing_object};
use super::inversion::uninvert;
use super::question::{Asked, Question, Slot, Unreadable};
use crate::english::syntax::{Tag, Word, can_be_adjective};

/// The wh-phrase starts at `lead`, has its wh-word at `wh`, and ends before `verb`.
pub fn fronted(mut words: Vec<Word>, lead: usize, wh: usize, verb: usize) -> Result<Question, Unreadable> {
    if verb == wh {
        return Err(Unreadable::NoVerb);
    }
    retag_finite(&mut words[verb]);
    let is_degree = |at: usize| words[wh].is("how") && (at == wh + 1 || words[at].is("ago"));
    let start = (before_adverbs(&words, verb)..verb).find(|&at| at > wh && !is_degree(at)).unwrap_or(verb);
    let asked = Asked {
        lead: words[lead..wh].to_vec(),
        wh: words[wh].lower.to_string(),
        rest: words[wh + 1..start].to_vec(),
    };
    // "In May of what year" is one phrase, and not an opening and a phrase.
    let (lead, asked) =
        if lead + 1 == wh && words[lead].is("of") && lead > 1 && is_preposition(&words[0]) && lead < 5 {
            (0, Asked { lead: words[..wh].to_vec(), ..asked })
        } else {
            (lead, asked)
        };
    let (mut opening, helper, rest) = (words[..lead].to_vec(), &words[verb], &words[verb + 1..]);
    let has_preposition = asked.lead.iter().any(is_preposition) && !asked.is_approximate();
    let next = skip_adverbs(rest, 0);
    // "What year is considered the worst?" asks for its subject.
    let is_passive =
        helper.is_in("be") && tag_at(rest, next) == Tag::Participle && !tag_at(rest, next + 1).is_noun();
    let is_circumstance =
        has_preposition || asked.is_circumstance() && (!is_passive || asked.rest.is_empty());
    let degree = usize::from(matches!(word_at(rest, 0), "more" | "most" | "less"));
    let is_quality = tag_at(rest, degree + 1) == Tag::Preposition
        && (degree > 0
            || can_be_adjective(word_at(rest, 0)) && word_at(rest, 1) != "of" && !rest[0].is_capital());
    let has_subject = (starts_phrase(rest, next) && !is_quality)
        || matches!(tag_at(rest, next), Tag::There | Tag::Determiner)
        || (is_circumstance && !rest.is_empty())
        || (helper.is_in("do") && next == 0 && rest.iter().skip(1).any(|word| word.tag == Tag::Verb))
        || (helper.is_in("do") && word_at(rest, 0) == "most")
        || (helper.is_in("modal") && tag_at(rest, 0) == Tag::Gerund);
    let clause =
        (helper.is_in("auxiliary") && has_subject).then(|| uninvert(helper, rest, is_circumstance)).flatten();
    if helper.is_in("be") && word_at(rest, 0) == "there" && !is_circumstance {
        let predicate = [std::slice::from_ref(helper), &rest[1..]].concat();
        return Ok(Question::new(
            opening,
            (vec![Word::new("there", Tag::There)], predicate),
            1,
            Slot::Phrase,
            asked,
        ));
    }
    let Some((subject, predicate)) = clause else {
        if helper.is_in("be") && has_subject && (is_circumstance || next == 0) {
            let slot = if is_circumstance { Slot::Circumstance } else { Slot::Equal };
            return Ok(equation(opening, helper, rest, slot, asked));
        }
        if (is_circumstance && !has_preposition && asked.rest.is_empty())
            || (has_subject && helper.is_in("modal"))
            || (helper.is_in("do") && tag_at(rest, 0) == Tag::Name)
        {
            return Err(Unreadable::NoVerb);
        }
        opening.extend(asked.lead.iter().filter(|_| has_preposition).cloned());
        let asked = if has_preposition { Asked { lead: Vec::new(), ..asked } } else { asked };
        let is_doubtful = has_preposition
            || asked.wh == "how" && !asked.is_count()
            || (helper.is_in("do") && rest.iter().any(|word| word.tag == Tag::Verb));
        return Ok(Question {
            is_doubtful,
            ..Question::new(opening, (Vec::new(), words[start..].to_vec()), 0, Slot::Subject, asked)
        });
    };
    let stranded = after_stranded(&predicate);
    let repeats = |gap: usize| {
        let stranded = &predicate[gap - 1];
        asked.lead.last().is_some_and(|lead| lead.lower == stranded.lower)
            || (asked.wh == "where" && matches!(&*stranded.lower, "to" | "from"))
    };
    let (gap, slot, asked) = match stranded {
        Some(gap) if gap == predicate.len() || !is_circumstance || repeats(gap) => {
            (gap, Slot::Phrase, Asked { lead: Vec::new(), ..asked })
        }
        _ if is_circumstance => (circumstance_place(&predicate, &asked), Slot::Circumstance, asked),
        _ => (missing_object(&predicate, 0).ok_or(Unreadable::NoGap)?, Slot::Phrase, asked),
    };
    Ok(Question::new(opening, (subject, predicate), gap, slot, asked))
}

/// "What is the capital?": all that follows "is" is the subject.
fn equation(opening: Vec<Word>, helper: &Word, rest: &[Word], slot: Slot, asked: Asked) -> Question {
    let is_setting = |at: &usize| {
        matches!(word_at(rest, *at), "when" | "while" | "during" | "if") && rest[at - 1].tag == Tag::Name
    };
    let (subject, setting) = rest.split_at((1..rest.len()).find(is_setting).unwrap_or(rest.len()));
    // "What were the guests afraid would happen?" is no equation, but its gap was not found.
    let has_own_verb = |at: usize| {
        (subject[at].is_in("auxiliary")
            || subject[at].tag == Tag::Gerund
                && subject[at - 1].tag.is_noun()
                && !starts_phrase(subject, at + 1))
            || (subject[at].tag.is_verb() && !asked.rest.is_empty() && subject[at - 1].tag.is_noun())
    };
    let main = (1..subject.len()).take_while(|&at| !opens_clause(subject, at));
    let is_doubtful = main.into_iter().any(has_own_verb)
        || (asked.wh == "how" && subject.iter().any(|word| word.is("than")));
    let predicate = [std::slice::from_ref(helper), setting].concat();
    Question { is_doubtful, ..Question::new(opening, (subject.to_vec(), predicate), 1, slot, asked) }
}

/// A circumstance comes last, unless it completes the verb or another clause follows.
fn circumstance_place(predicate: &[Word], asked: &Asked) -> usize {
    let verb = main_verb(predicate, 0);
    let completes = asked.wh == "where"
        || (asked.wh == "how" && !asked.rest.is_empty())
        || asked
            .lead
            .last()
            .is_some_and(|last| matches!(&*last.lower, "to" | "with" | "from" | "of" | "into"));
    let opens_other = |&at: &usize| {
        let is_setting = matches!(word_at(predicate, at), "during" | "after" | "before" | "according")
            || (word_at(predicate, at) == "in" && tag_at(predicate, at + 1) == Tag::Number);
        matches!(word_at(predicate, at), "when" | "while" | "if" | "because") || (completes && is_setting)
    };
    let end = (verb + 1..predicate.len()).find(opens_other).filter(|_| asked.wh != "why");
    end.unwrap_or(predicate.len())
}
