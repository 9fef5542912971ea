//! Fits an answer to its gap: the preposition that "when" implies, the noun that "how many" counts.

use super::clause::{
    finite_verb, is_at, is_preposition, opens_clause, skip_adverbs, starts_phrase, tag_at, verb_is, word_at,
};
use super::gap::main_verb;
use super::question::{Question, Slot};
use crate::english::same_stem;
use crate::english::syntax::{Tag, Word};

/// The answer with the words that go before and after it.
pub struct Filling {
    pub before: Vec<Word>,
    pub answer: Vec<Word>,
    pub after: Vec<Word>,
}

pub fn is_clause(words: &[Word]) -> bool {
    finite_verb(words, 0).is_some_and(|at| {
        let is_sure = words[at].is_in("auxiliary")
            || words[at].tag == Tag::Third
            || (words[at].tag.is_verb()
                && (starts_phrase(words, at + 1) || tag_at(words, 0) == Tag::Pronoun));
        at > 0 && is_sure && starts_phrase(words, 0)
    })
}

pub fn is_year(word: &Word) -> bool {
    word.lower.len() == 4 && word.lower.parse().is_ok_and(|year: u32| (1000..2100).contains(&year))
}

/// "Ada, head of the mill"
pub fn has_aside(answer: &[Word]) -> bool {
    let commas: Vec<_> = (1..answer.len()).filter(|&at| answer[at].is(",")).collect();
    matches!(commas[..], [at] if answer[at - 1].tag == Tag::Name
        && !answer.iter().any(|word| word.is("and"))
        && answer.get(at + 1).is_some_and(|next| !next.is_capital() && next.tag != Tag::Conjunction && next.tag != Tag::Number))
}

/// Joins the last of three or more items with "and".
fn complete_list(answer: &mut Vec<Word>) {
    let commas: Vec<_> = (0..answer.len()).filter(|&at| answer[at].is(",")).collect();
    if let [_, .., last] = commas[..]
        && !answer[last..].iter().any(|word| word.tag == Tag::Conjunction || word.tag.is_verb())
        && !answer.iter().any(|word| word.tag == Tag::Number || word.lower.starts_with("etc"))
    {
        answer.insert(last + 1, Word::new("and", Tag::Conjunction));
    }
}

pub fn fit(question: &Question, mut answer: Vec<Word>) -> Filling {
    let asked = &question.asked;
    complete_list(&mut answer);
    let previous = question.gap.checked_sub(1).map(|at| &question.words[at]);
    let mut before: Vec<Word> = if asked.is_approximate() { Vec::new() } else { asked.lead.clone() };
    let is_hedge = matches!(word_at(&answer, 0), "about" | "around" | "over" | "under" | "between")
        && answer.iter().any(|word| word.tag == Tag::Number);
    let start = skip_adverbs(&answer, 0).min(answer.len() - 1);
    let has_own = (is_preposition(&answer[start]) && !is_hedge && (start == 0 || !answer[start].is("of")))
        || opens_clause(&answer, start)
        || (matches!(word_at(&answer, 0), "beginning" | "starting" | "next" | "close")
            && answer.get(1).is_some_and(|next| is_preposition(next) && !next.is("of")));
    if has_own && previous.is_some_and(|previous| previous.lower == answer[0].lower) && answer.len() > 1 {
        answer.remove(0);
    } else if has_own
        || (is_hedge && !asked.is_count())
        || before.last().zip(previous).is_some_and(|(own, it)| own.lower == it.lower)
    {
        before.clear();
    } else if question.slot == Slot::Circumstance && before.is_empty() {
        let preposition = preposition(question, &answer).unwrap_or_default();
        before.extend(preposition.split_whitespace().map(|word| Word::new(word, Tag::Preposition)));
    }
    if previous.is_some_and(|it| it.is("to"))
        && question.gap > 1
        && question.words[question.gap - 2].is("referred")
    {
        before.push(Word::new("as", Tag::Preposition));
    }
    let after = noun(question, &answer);
    if after.is_empty() && introduces(question, &answer) {
        if answer[0].is_in("article") && answer.len() > 1 {
            answer.remove(0);
        }
        before.push(Word::new("the", Tag::Determiner));
        before.extend(asked.rest.iter().cloned());
        return Filling { before, answer, after };
    }
    let is_determined = previous.is_some_and(|it| {
        matches!(it.tag, Tag::Determiner | Tag::Possessive | Tag::Owner)
            || (it.tag == Tag::Adjective && question.slot == Slot::Phrase)
    });
    if is_determined && before.is_empty() && answer[0].is_in("article") && answer.len() > 1 {
        answer.remove(0);
    } else if !is_determined
        && !asked.is_count()
        && (takes_the(&answer)
            || is_named_thing(question, &answer)
            || after.len() == 1 && after[0].is_in("follows_name") && !answer[0].is_in("article"))
    {
        before.push(Word::new("the", Tag::Determiner));
    }
    if !is_determined
        && !asked.is_count()
        && !before.last().is_some_and(|last| last.is("the"))
        && (is_countable(question, &answer, &after)
            || before.is_empty() && question.slot == Slot::Equal && takes_a(question, &answer, &after))
    {
        let is_vowel = answer[0].lower.starts_with(['a', 'e', 'i', 'o']);
        before.push(Word::new(if is_vowel { "an" } else { "a" }, Tag::Determiner));
    }
    Filling { before, answer, after }
}

/// Whether the answer is a bare singular that English does not let stand without an article.
fn is_countable(question: &Question, answer: &[Word], after: &[Word]) -> bool {
    let core: Vec<_> = answer.iter().chain(after).take_while(|word| !is_preposition(word)).collect();
    let is_modifier =
        |word: &&Word| word.tag.is_noun() || matches!(word.tag, Tag::Adjective | Tag::Participle);
    let is_specific = answer.iter().chain(after).any(|word| word.is("of"));
    let is_wording = question.words.iter().chain(&question.asked.rest).any(|word| word.is_in("wording"));
    !is_wording
        && !is_specific
        && core.iter().all(is_modifier)
        && core.last().is_some_and(|head| head.tag == Tag::Noun && head.is_in("countable"))
}

/// "Vanier Cup", "Astor family": a name that is built on a common noun.
fn is_named_thing(question: &Question, answer: &[Word]) -> bool {
    let core: Vec<_> = answer.iter().take_while(|word| !is_preposition(word) && !word.is("(")).collect();
    let is_plain = |word: &&Word| word.tag.is_noun() || matches!(word.tag, Tag::Adjective | Tag::Number);
    let [first, .., head] = core[..] else { return false };
    let is_wording =
        question.words.iter().any(|word| word.is_in("wording") || word.is("called") || word.is("named"));
    core.iter().all(is_plain)
        && !is_wording
        && (first.is_in("singling") && first.tag != Tag::Name && head.tag == Tag::Noun
            || first.is_capital()
                && (head.is_in("takes_the") || !head.is_capital() && head.is_in("countable"))
            || core[1].is("century"))
}

/// "Who was Ada?" "mathematician": what a named thing is said to be is one of a kind.
fn takes_a(question: &Question, answer: &[Word], after: &[Word]) -> bool {
    let head = answer.iter().chain(after).take_while(|word| !is_preposition(word)).last();
    let asks_kind = question.asked.head().is_none_or(|head| head.is_in("kind"));
    asks_kind
        && tag_at(&question.words, question.subject.end - 1) == Tag::Name
        && !question.words[question.subject.clone()].iter().any(is_preposition)
        && matches!(answer[0].tag, Tag::Noun | Tag::Adjective | Tag::Name)
        && head.is_some_and(|head| head.tag == Tag::Noun)
}

/// Whether the wh-phrase's noun can stand before the answer: "the Latin word aqua", "the Danish poet Ingemann".
fn introduces(question: &Question, answer: &[Word]) -> bool {
    let rest = &question.asked.rest;
    let is_plain = |word: &Word| {
        (word.tag.is_noun() || word.tag == Tag::Adjective)
            && !word.is("other")
            && !answer.iter().any(|own| same_stem(&own.lower, &word.lower))
    };
    let is_bare = question.gap == 0
        || !matches!(question.words[question.gap - 1].tag, Tag::Determiner | Tag::Owner | Tag::Possessive);
    let is_named = rest.len() > 1 && rest[0].is_capital() && answer[0].is_capital();
    matches!(&*question.asked.wh, "what" | "which")
        && matches!(question.slot, Slot::Subject | Slot::Phrase)
        && is_bare
        && rest.iter().all(is_plain)
        && rest.last().is_some_and(|head| (is_named && !head.is_in("kind")) || head.is_in("wording"))
}

fn takes_the(answer: &[Word]) -> bool {
    let head = answer.iter().take_while(|word| !is_preposition(word)).last();
    let is_plain = |word: &Word| word.tag.is_noun() || matches!(word.tag, Tag::Adjective | Tag::Number);
    let is_decade = |word: &Word| word.lower.ends_with("0s") && word.lower.contains(char::is_numeric);
    answer.iter().take_while(|word| !is_preposition(word)).all(is_plain)
        && head.is_some_and(|head| {
            (head.is_in("classifier") && answer[0].is_capital() && answer.len() > 1)
                || (head.tag == Tag::Noun
                    && head.is_in("countable")
                    && answer.iter().any(|word| word.is("of")))
                || matches!(&*head.lower, "century" | "centuries" | "states" | "us" | "uk" | "u.s.")
                || (head.is("university") && answer.len() > 2 && answer[1].is("of"))
                || is_decade(head)
                || (answer.len() > 2
                    && answer[1].is("of")
                    && answer[0].tag != Tag::Plural
                    && !answer[0].is("part")
                    && answer[0].tag != Tag::Number)
        })
}

fn preposition(question: &Question, answer: &[Word]) -> Option<&'static str> {
    let (asked, words) = (&question.asked, &question.words);
    let verb = main_verb(words, question.subject.end);
    let first = &answer[0];
    match (&*asked.wh, word_at(&asked.rest, 0)) {
        ("why", _) if first.is("due") || first.is("so") => None,
        ("why", _) if is_clause(answer) => Some("because"),
        ("why", _) if first.tag == Tag::Verb => Some("to"),
        ("why", _)
            if answer.iter().any(|word| word.is_in("auxiliary"))
                && finite_verb(answer, 0).is_some_and(|at| at > 0) =>
        {
            Some("because")
        }
        ("why", _) => Some("because of"),
        ("where", _) if answer.iter().all(|word| word.tag == Tag::Adverb) => None,
        ("where" | "when", _)
            if verb + 1 == words.len()
                && words[question.subject.clone()].iter().take(3).any(|word| word.is_in("setting")) =>
        {
            None
        }
        ("where", _) if question.gap > 0 && is_preposition(&words[question.gap - 1]) => None,
        ("where", _) if verb_is(words, verb, "moving") => Some("to"),
        ("where", _) if answer.iter().any(|word| word.is_in("venue")) => Some("at"),
        ("where", _) if answer.iter().take(3).any(|word| word.is_in("surface")) => Some("on"),
        ("where", _) => Some("in"),
        ("how", "") if verb_is(words, verb, "describing") => Some("as").filter(|_| !first.is("according")),
        ("how", "")
            if first.tag == Tag::Gerund || starts_phrase(answer, 0) && first.tag != Tag::Adjective =>
        {
            Some("by")
        }
        ("how", "long") if word_at(&asked.rest, 1) == "ago" => None,
        ("how", "long") if answer.iter().any(is_year) && answer.iter().any(|word| word.is("to")) => {
            Some("from")
        }
        ("how", "long") if !verb_is(words, verb, "lasting") && !first.is("between") => Some("for"),
        ("how", _) => None,
        _ => time_preposition(answer),
    }
}

fn time_preposition(answer: &[Word]) -> Option<&'static str> {
    let has = |list: &str| answer.iter().any(|word| word.is_in(list));
    let has_word = |words: &[&str]| answer.iter().any(|word| words.contains(&&*word.lower));
    let is_day = |word: &Word| {
        word.lower.trim_end_matches(char::is_alphabetic).parse().is_ok_and(|day: u32| (1..=31).contains(&day))
    };
    if has_word(&[
        "ago",
        "later",
        "after",
        "before",
        "every",
        "each",
        "earlier",
        "today",
        "following",
        "prior",
    ]) || answer.iter().all(|word| word.tag == Tag::Adverb)
        || is_clause(answer)
    {
        None
    } else if has_word(&["to", "until", "through"])
        && (answer[0].tag == Tag::Number || answer[0].is_in("month"))
    {
        Some("from")
    } else if (has("month") && answer.iter().any(is_day)) || has("weekday") || has_word(&["day"]) {
        Some("on")
    } else if has_word(&[
        "a.m.",
        "p.m.",
        "am",
        "pm",
        "noon",
        "midnight",
        "night",
        "end",
        "age",
        "beginning",
        "start",
    ]) {
        Some("at")
    } else {
        Some("in")
    }
}

/// The words of the wh-phrase that the answer needs after it.
fn noun(question: &Question, answer: &[Word]) -> Vec<Word> {
    let (asked, last) = (&question.asked, &answer[answer.len() - 1]);
    let rest = &asked.rest[..];
    let repeats = |words: &[Word]| {
        let head = words.iter().take_while(|word| !is_preposition(word)).last();
        head.is_some_and(|head| answer.iter().any(|word| same_stem(&word.lower, &head.lower)))
    };
    let tail =
        |words: &[Word]| words[words.iter().position(is_preposition).unwrap_or(words.len())..].to_vec();
    let of = rest.iter().position(|word| word.is("of"));
    match &*asked.wh {
        "whose" if last.tag == Tag::Owner || last.tag == Tag::Possessive => rest.to_vec(),
        "whose" if repeats(rest) => Vec::new(),
        "whose" => [
            &[Word::new(
                if last.tag == Tag::Plural && last.lower.ends_with('s') { "'" } else { "'s" },
                Tag::Owner,
            )],
            rest,
        ]
        .concat(),
        "how" if asked.is_count() => {
            let counted = &rest[1..];
            let has_unit =
                matches!(last.tag, Tag::Noun | Tag::Plural) && !last.is("percent") && answer.len() > 1;
            match () {
                _ if repeats(counted) || has_unit => tail(counted),
                _ if matches!(word_at(counted, 0), "money" | "time") => counted[1..].to_vec(),
                _ if (last.lower.ends_with('%')
                    || rest[0].is("much") && last.tag != Tag::Adverb
                    || is_fraction(last)
                    || matches!(
                        &*last.lower,
                        "percent" | "hundreds" | "thousands" | "millions" | "dozens"
                    ))
                    && starts_phrase(counted, 0) =>
                {
                    [&[Word::new("of", Tag::Preposition)], counted].concat()
                }
                _ => counted.to_vec(),
            }
        }
        "how" if matches!(rest.last().map(|word| &*word.lower), Some("ago" | "old")) && last.is("years") => {
            rest[rest.len() - 1..].to_vec()
        }
        "how" if word_at(rest, 0) == "old" && last.tag == Tag::Number => {
            vec![Word::new("years", Tag::Plural), Word::new("old", Tag::Adjective)]
        }
        "how" if matches!(word_at(rest, 0), "long" | "tall" | "high" | "wide" | "deep") && !repeats(rest) => {
            let is_measured = question.gap > 0 && is_at(&question.words, question.gap - 1, "be");
            if is_measured && !answer.iter().any(is_preposition) && !rest[0].is("long") {
                rest.to_vec()
            } else {
                Vec::new()
            }
        }
        "how" => tail(rest),
        _ if asked.head().is_some_and(|head| head.is_in("share")) => {
            let is_bare = last.lower.parse::<f64>().is_ok()
                || (answer.len() == 1
                    && last.tag == Tag::Number
                    && last.lower.chars().all(char::is_alphabetic)
                    && !is_fraction(last));
            let unit = is_bare.then(|| Word::new("percent", Tag::Noun));
            if answer.iter().any(|word| word.is("of")) {
                Vec::new()
            } else {
                unit.into_iter().chain(tail(rest)).collect()
            }
        }
        _ => match of.filter(|_| asked.head().is_some_and(|head| head.is_in("kind"))) {
            Some(of) if !repeats(&rest[of + 1..]) && is_modifier(answer) => rest[of + 1..].to_vec(),
            None if asked.head().is_some_and(|head| head.is_in("follows_name"))
                && !repeats(rest)
                && is_modifier(answer)
                && !last.is_in("classifier") =>
            {
                asked.head().cloned().into_iter().collect()
            }
            None if (answer.len() == 1
                || answer.iter().all(|word| matches!(word.tag, Tag::Adjective | Tag::Conjunction)))
                && last.tag == Tag::Adjective
                && question.slot != Slot::Equal
                && !asked.head().is_some_and(|head| matches!(&*head.lower, "color" | "colour")) =>
            {
                rest.to_vec()
            }
            _ => Vec::new(),
        },
    }
}

fn is_fraction(word: &Word) -> bool {
    ["half", "third", "thirds", "quarter", "quarters", "fifth", "fifths"]
        .iter()
        .any(|part| word.lower.ends_with(part))
}

fn is_modifier(answer: &[Word]) -> bool {
    let last = &answer[answer.len() - 1];
    matches!(last.tag, Tag::Adjective | Tag::Participle) || (answer.len() == 1 && last.tag != Tag::Plural)
}
