//! Reads a question: undoes its inversion, and notes the gap that its answer fills.

use std::ops::Range;

use super::clause::{
    before_adverbs, complement, finite_verb, full_phrase_end, is_at, is_preposition, opens_clause,
    participle, plain_verb, skip_adverbs, starts_phrase, tag_at, word_at,
};
use super::gap::{after_stranded, missing_object, verb_is};
use crate::english::syntax::{Tag, Word, can_be_adjective, can_be_verb, has_form, inflect, tag};

/// Longer questions are not read: the rules would only guess.
const MOST_WORDS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Wh,
    YesNo,
    /// "Is it red or blue?", which may also be answered yes or no.
    EitherOr,
}

/// Why a question and its answer give no statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    NoQuestion,
    TooLong,
    Several,
    NoVerb,
    NoGap,
    Misfit,
    Lossy,
}

impl Unreadable {
    pub fn reason(self) -> &'static str {
        match self {
            Unreadable::NoQuestion => "it is not worded as a question",
            Unreadable::TooLong => "the question or its answer has more than 60 words",
            Unreadable::Several => "it is several questions or sentences",
            Unreadable::NoVerb => "the question's subject and verb were not found",
            Unreadable::NoGap => "the answer's place in the question was not found",
            Unreadable::Lossy => "the statement would leave out too much of the question",
            Unreadable::Misfit => "the answer is not of the form that the question asks for",
        }
    }
}

/// The wh-phrase: "in" "which" "year".
#[derive(Clone, Debug, Default)]
pub(super) struct Asked {
    pub lead: Vec<Word>,
    pub wh: String,
    pub rest: Vec<Word>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    /// The whole subject.
    Subject,
    /// A noun phrase elsewhere.
    Phrase,
    /// What the subject is said to be.
    Equal,
    /// A time, place, cause or manner.
    Circumstance,
}

#[derive(Clone, Debug)]
pub struct Question {
    pub form: Form,
    /// In the order of a statement, without the wh-phrase.
    pub(super) words: Vec<Word>,
    pub(super) subject: Range<usize>,
    pub(super) gap: usize,
    pub(super) slot: Slot,
    pub(super) asked: Asked,
    /// Something in it does not fit the reading.
    pub(super) is_doubtful: bool,
}

/// A subject, and a predicate that has its tense back.
type Clause = (Vec<Word>, Vec<Word>);

impl Question {
    pub fn read(text: &str) -> Result<Question, Unreadable> {
        let mut words = prepare(text)?;
        let is_wh = |at: &usize| is_at(&words, *at, "wh");
        let places: Vec<usize> = (0..words.len()).filter(is_wh).collect();
        let after_comma = |at: usize| at == 0 || words[at - 1].is(",");
        let opens_inverted = |at: usize| after_comma(at) && is_at(&words, at, "auxiliary");
        if opens_inverted(0) || places.is_empty() {
            let start = (0..words.len()).find(|&at| opens_inverted(at)).ok_or(Unreadable::NoQuestion)?;
            let rest = words.split_off(start);
            return yes_no(words, &rest);
        }
        if places.iter().any(|&at| at > 1 && words[at - 1].is("and") && is_at(&words, at + 1, "auxiliary")) {
            return Err(Unreadable::Several);
        }
        // "When it rains, what opens?" and "When it rains what opens?" ask with their second wh-word.
        let is_subordinate = |at: usize| {
            places.len() > 1
                && matches!(word_at(&words, at), "when" | "where")
                && !is_at(&words, at + 1, "auxiliary")
        };
        let is_relative = |at: usize| {
            at > 0
                && !words[at].is("what")
                && !words[at].is("how")
                && words[at - 1].tag.is_noun()
                && places.len() > 1
        };
        let asking = places.iter().copied().find(|&at| !is_subordinate(at) && !is_relative(at));
        let last = places[places.len() - 1];
        let wh =
            asking.filter(|&at| at == 0 || !words[last].is("what") || last + 1 < words.len()).unwrap_or(last);
        let mut lead = wh;
        while lead > 0 && (is_preposition(&words[lead - 1]) || is_at(&words, lead - 1, "lead")) {
            lead -= 1;
        }
        let has_verb_before = finite_verb(&words[..lead], 0).is_some_and(|at| words[at].tag != Tag::Plural);
        // "Members of which club voted?" asks about a part of its subject.
        let is_in_subject = lead < wh && starts_phrase(&words, 0);
        let is_fronted = after_comma(lead) || (!has_verb_before && !is_in_subject) || opens_clause(&words, 0);
        match finite_verb(&words, wh).filter(|_| is_fronted) {
            Some(verb) => fronted(words, lead, wh, verb),
            None if lead == 0 => Err(Unreadable::NoVerb),
            None => in_place(words, wh),
        }
    }

    /// The form alone, which shows even where the rest cannot be read.
    pub fn form_of(text: &str) -> Option<Form> {
        Question::read(text).map(|question| question.form).ok().or_else(|| {
            let words = words_of(text).ok()?;
            let has_wh = words.iter().any(|word| word.is_in("wh"));
            if is_at(&words, 0, "auxiliary") { Some(Form::YesNo) } else { has_wh.then_some(Form::Wh) }
        })
    }

    fn new(
        mut opening: Vec<Word>,
        (subject, predicate): Clause,
        gap: usize,
        slot: Slot,
        asked: Asked,
    ) -> Question {
        if opening.last().is_some_and(|last| last.tag != Tag::Mark && !is_preposition(last)) {
            opening.push(Word::new(",", Tag::Mark));
        }
        let range = opening.len()..opening.len() + subject.len();
        let (gap, words) = (range.end + gap, [opening, subject, predicate].concat());
        Question { form: Form::Wh, words, subject: range, gap, slot, asked, is_doubtful: false }
    }
}

pub(super) fn words_of(text: &str) -> Result<Vec<Word>, Unreadable> {
    if text.split_whitespace().nth(MOST_WORDS).is_some() || text.len() > MOST_WORDS * 30 {
        return Err(Unreadable::TooLong);
    }
    let mut words = tag(text);
    while words.pop_if(|last| matches!(&*last.text, "?" | "." | "!" | "," | ";" | ":")).is_some() {}
    Ok(words)
}

fn prepare(text: &str) -> Result<Vec<Word>, Unreadable> {
    let mut words = words_of(text)?;
    words.dedup_by(|word, before| word.is("else") && before.is_in("wh"));
    if words.iter().any(|word| matches!(&*word.text, "?" | "." | ";")) {
        return Err(Unreadable::Several);
    }
    if words.get(1).is_some_and(|word| word.lower.ends_with("'s") || word.is("’s")) && words[0].is_in("wh")
    {
        words[1] = Word::new("is", Tag::Third);
    }
    words.iter_mut().take(1).for_each(|first| first.glued = false);
    if let Some(first) = words.first_mut().filter(|first| first.tag != Tag::Name && first.text != "I") {
        first.text = first.lower.clone();
    }
    Ok(words)
}

fn yes_no(opening: Vec<Word>, words: &[Word]) -> Result<Question, Unreadable> {
    let clause =
        sameness(words).or_else(|| uninvert(&words[0], &words[1..], true)).ok_or(Unreadable::NoVerb)?;
    let has_choice = words.iter().any(|word| word.is("or"));
    let question = Question::new(opening, clause, 0, Slot::Circumstance, Asked::default());
    Ok(Question { form: if has_choice { Form::EitherOr } else { Form::YesNo }, ..question })
}

/// "Are a pony and a horse the same thing?" says that a pony is the same as a horse.
fn sameness(words: &[Word]) -> Option<Clause> {
    let end = words.len() - usize::from(matches!(word_at(words, words.len() - 1), "thing" | "things"));
    let pair = words
        .get(1..end.checked_sub(2)?)
        .filter(|_| word_at(words, end - 1) == "same" && words[end - 2].is("the"))?;
    let [one, other] = pair.split(|word| word.is("and")).collect::<Vec<_>>()[..] else { return None };
    let mut predicate =
        [&words[..1], &words[end - 2..end], &[Word::new("as", Tag::Preposition)], other].concat();
    super::statement::agree(&mut predicate, super::statement::is_many(one));
    (words[0].is_in("be") && !one.is_empty() && !other.is_empty()).then(|| (one.to_vec(), predicate))
}

/// "The river flows into which sea?"
fn in_place(mut words: Vec<Word>, wh: usize) -> Result<Question, Unreadable> {
    let degree = usize::from(words[wh].is("how") && wh + 1 < words.len());
    let takes_noun = matches!(word_at(&words, wh), "what" | "which" | "whose" | "how");
    let has_noun = takes_noun && !super::clause::opens_phrase(&words, wh + 1 + degree);
    let end = full_phrase_end(&words, wh + 1 + degree).filter(|_| has_noun).unwrap_or(wh + 1 + degree);
    let mut rest: Vec<Word> = words.drain(wh..end).collect();
    let asked = Asked { lead: Vec::new(), wh: rest.remove(0).lower.into(), rest };
    words.insert(wh, Word::new("it", Tag::Pronoun));
    let verb = finite_verb(&words, 0).ok_or(Unreadable::NoVerb)?;
    let comma = words[..verb].iter().position(|word| word.is(",")).filter(|_| !starts_phrase(&words, 0));
    let (start, end) = (comma.map_or(0, |comma| comma + 1), before_adverbs(&words, verb));
    retag_finite(&mut words[verb]);
    words.remove(wh);
    let subject = start - usize::from(wh < start)..end.max(start) - usize::from(wh < end.max(start));
    let slot = if matches!(&*asked.wh, "when" | "where" | "why") { Slot::Circumstance } else { Slot::Phrase };
    Ok(Question { form: Form::Wh, words, subject, gap: wh, slot, asked, is_doubtful: false })
}

fn retag_finite(verb: &mut Word) {
    verb.tag = match verb.tag {
        _ if verb.is_in("modal") => Tag::Modal,
        _ if verb.is_in("auxiliary") => verb.tag,
        _ if has_form(&verb.lower, Tag::Past) => Tag::Past,
        _ if has_form(&verb.lower, Tag::Third) => Tag::Third,
        _ => Tag::Verb,
    };
}

fn fronted(mut words: Vec<Word>, lead: usize, wh: usize, verb: usize) -> Result<Question, Unreadable> {
    if verb == wh {
        return Err(Unreadable::NoVerb);
    }
    retag_finite(&mut words[verb]);
    let is_degree = |at: usize| words[wh].is("how") && at == wh + 1;
    let start = (before_adverbs(&words, verb)..verb).find(|&at| at > wh && !is_degree(at)).unwrap_or(verb);
    let asked = Asked {
        lead: words[lead..wh].to_vec(),
        wh: words[wh].lower.to_string(),
        rest: words[wh + 1..start].to_vec(),
    };
    let (mut opening, helper, rest) = (words[..lead].to_vec(), &words[verb], &words[verb + 1..]);
    let has_preposition = asked.lead.iter().any(is_preposition) && !asked.is_approximate();
    let is_circumstance = has_preposition || asked.is_circumstance();
    let next = skip_adverbs(rest, 0);
    let degree = usize::from(matches!(word_at(rest, 0), "more" | "most" | "less"));
    let is_quality = tag_at(rest, degree + 1) == Tag::Preposition
        && (degree > 0
            || can_be_adjective(word_at(rest, 0)) && word_at(rest, 1) != "of" && !rest[0].is_capital());
    let has_subject = (starts_phrase(rest, next) && !is_quality)
        || matches!(tag_at(rest, next), Tag::There | Tag::Determiner)
        || (is_circumstance && !rest.is_empty());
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
            let is_setting = |at: &usize| {
                matches!(word_at(rest, *at), "when" | "while" | "during" | "if")
                    && rest[at - 1].tag == Tag::Name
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
            return Ok(Question {
                is_doubtful,
                ..Question::new(opening, (subject.to_vec(), predicate), 1, slot, asked)
            });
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
    let (gap, slot, asked) = match stranded {
        Some(gap) if gap == predicate.len() || !is_circumstance => {
            (gap, Slot::Phrase, Asked { lead: Vec::new(), ..asked })
        }
        _ if is_circumstance => (circumstance_place(&predicate, &asked), Slot::Circumstance, asked),

        _ => (missing_object(&predicate, 0).ok_or(Unreadable::NoGap)?, Slot::Phrase, asked),
    };
    Ok(Question::new(opening, (subject, predicate), gap, slot, asked))
}

/// A circumstance comes last, unless it completes the verb or another clause follows.
fn circumstance_place(predicate: &[Word], asked: &Asked) -> usize {
    let verb = super::gap::main_verb(predicate, 0);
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

/// The clause whose `helper` stands before the subject that opens `rest`. `is_whole`: no noun phrase is missing.
fn uninvert(helper: &Word, rest: &[Word], is_whole: bool) -> Option<Clause> {
    let denied = usize::from(word_at(rest, 0) == "not");
    let (not, rest) = rest.split_at(denied);
    let verb = if helper.is_in("be") {
        after_be(rest, is_whole)?
    } else if helper.is_in("have") {
        // "Who has the record set in 1990?" has no second verb.
        participle(rest, false).filter(|&at| {
            is_whole
                || rest[at].is("been")
                || word_at(rest, at + 1) != "by" && !super::clause::opens_phrase(rest, 0)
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
        return first
            .filter(|&first| first < gap)
            .or(Some(gap - 1).filter(|&at| at > 0))
            .filter(|_| !in_relative);
    }
    let lacks_object = |&at: &usize| {
        let is_naming = (verb_is(rest, at, "calling")
            || verb_is(rest, at, "naming") && rest[at - 1].tag == Tag::Name)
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

impl Asked {
    /// "About how many ...?"
    pub fn is_approximate(&self) -> bool {
        matches!(&*self.wh, "how" | "when")
            && self.lead.iter().all(|word| word.is_in("lead") || word.is("about") || word.is("around"))
            || self.rest.first().is_some_and(|first| first.is_in("share") || first.is_in("time_noun"))
                && self.lead.iter().all(|word| word.is("about") || word.is_in("lead"))
    }

    /// The noun that says what is asked for: "year" in "which school year of his life".
    pub fn head(&self) -> Option<&Word> {
        self.rest.iter().take_while(|word| !is_preposition(word)).last()
    }

    pub fn is_count(&self) -> bool {
        self.wh == "how" && matches!(word_at(&self.rest, 0), "many" | "much")
    }

    fn is_circumstance(&self) -> bool {
        let head = self.head().map_or("", |head| &head.lower);
        match &*self.wh {
            "when" | "where" | "why" => true,
            "how" => !self.is_count() || head == "times",
            _ => matches!(head, "year" | "years" | "date" | "day" | "month" | "century" | "decade"),
        }
    }
}
