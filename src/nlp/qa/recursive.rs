//! Makes follow-ups from a question and the model's answer: MR1, MR2 and MR3. Asks no model.

use crate::english::{
    Question, Role, Statement, Tag, Target, is_plural, lists, singular, spell, stems, tag, word_spans,
};
use crate::nlp::passage::{Passage, Stems};

/// Why no follow-up was made.
pub type Skip = &'static str;

/// A wh-question, and the phrase of the statement that it asks for.
#[derive(Clone, Debug)]
pub struct FollowUp {
    pub question: String,
    pub target: String,
    /// Another phrase of the context could answer it as well.
    pub is_open: bool,
}

pub const MISFIT: Skip = "the answer does not fit into a grammatical statement";

/// ROUGE-1 precision and recall must both be above this, as published.
const ROUND_TRIP: f64 = 0.7;

/// From the least progress to the most: a statement is skipped for the reason that its best phrase got to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Flaw {
    NoPhrase,
    Vague,
    Absent,
    Several,
    RoundTrip,
}

impl Flaw {
    fn reason(self) -> Skip {
        match self {
            Flaw::NoPhrase => "the statement has no other phrase to ask for",
            Flaw::Vague => "the statement's other phrases are too vague to ask for",
            Flaw::Absent => "the context does not say the statement's other phrases in those words",
            Flaw::Several => "a follow-up would have several right answers",
            Flaw::RoundTrip => "no follow-up turned back into the statement",
        }
    }
}

/// The yes/no question of MR2.
pub fn whether(statement: &Statement) -> Result<String, Skip> {
    check(statement)?;
    if !statement.is_seamless() {
        return Err(MISFIT);
    } else if !statement.inverts_clearly() {
        return Err("the statement's subject is too involved for a yes/no question");
    }
    let question = statement.ask_whether().ok_or(Flaw::RoundTrip.reason())?;
    let again = Question::read(&question).map(|question| question.affirmed());
    if again.is_ok_and(|again| is_close(&again, statement)) {
        Ok(question)
    } else {
        Err(Flaw::RoundTrip.reason())
    }
}

/// The wh-questions of MR1 and MR3, best first; at least one.
pub fn about(statement: &Statement, is_affirmed: bool, passage: &Passage) -> Result<Vec<FollowUp>, Skip> {
    check(statement)?;
    let (mut made, mut flaw) = (Vec::new(), Flaw::NoPhrase);
    if statement.is_affirmation() && !statement.has_topic() {
        return Err("the statement is about nothing in particular");
    }
    // Yes and no add no words, so only the subject is narrowed down by all the rest.
    let is_narrow =
        |target: &Target| !statement.is_affirmation() || matches!(target.role, Role::Subject | Role::Time);
    for target in statement.targets().into_iter().filter(is_narrow) {
        match follow_up(statement, is_affirmed, &target, passage) {
            Ok(ranked) => made.push(ranked),
            Err(own) => flaw = flaw.max(own),
        }
    }
    made.sort_by_key(|(rank, _)| *rank);
    if made.is_empty() { Err(flaw.reason()) } else { Ok(made.into_iter().map(|(_, it)| it).collect()) }
}

fn check(statement: &Statement) -> Result<(), Skip> {
    match () {
        _ if !statement.is_sound => Err(MISFIT),
        _ if statement.words().iter().any(|word| word.is_in("negation")) => {
            Err("the statement is negative, so its follow-ups would be ambiguous")
        }
        _ => Ok(()),
    }
}

/// The follow-up for one target, with its rank: lower is better.
fn follow_up(
    statement: &Statement,
    is_affirmed: bool,
    target: &Target,
    passage: &Passage,
) -> Result<(u32, FollowUp), Flaw> {
    // "The Office" is nothing without its "of Works".
    let is_titled = target.is_name() && target.by_head().is_some();
    let core = stems(&if is_titled { target.text.clone() } else { spell(&target.core) });
    let is_figure = matches!(target.role, Role::Time | Role::Count);
    let is_bare = core.len() == 1 && (target.head().is_in("generic") || target.head().is_in("time_noun"));
    let is_vague = is_bare || target.head().is_in("vague") || target.head().is_in("weak_modifier");

    // "Whose reign?" has one answer where "which reign?" has many.
    let is_owned = target.core.iter().any(|word| word.tag == Tag::Owner);
    // "Whose Day?" takes a name apart, and "a miller" is rightly answered by the miller's name.
    let words = statement.words();
    let is_in_name = target.role == Role::Owner
        && words.windows(2).any(|pair| pair[0].tag == Tag::Owner && pair[1].is_capital());
    let is_anyone = target.role == Role::Subject
        && tag(&target.text).first().is_some_and(|word| word.is("a") || word.is("an"));
    if core.is_empty() || is_owned || is_in_name || is_anyone || (is_vague && !is_figure && !target.is_name())
    {
        return Err(Flaw::Vague);
    }
    let wh = wh_phrase(target, &core, passage);
    let question = statement.ask_for(target, &wh).ok_or(Flaw::RoundTrip)?;
    let asked: Stems = stems(&question).into_iter().collect();
    if core.iter().all(|stem| asked.contains(stem))
        || asked.len() < 2 - usize::from(question.contains("the same as"))
    {
        return Err(Flaw::Vague);
    }
    let is_specific = is_figure || target.is_name() || target.by_head().is_some();
    let asks_bare_what = matches!(target.role, Role::Object | Role::Linked)
        && target.by_head().is_none()
        && wh.contains("what");
    // "In what?" would not lead back to "the game".
    if asks_bare_what
        && !is_specific
        && target.role == Role::Linked
        && core.len() < 2
        && target.head().tag != Tag::Plural
    {
        return Err(Flaw::Vague);
    }
    let mut rank = target.role as u32 + if is_specific { 0 } else { 3 } + if asks_bare_what { 4 } else { 0 };
    if let Some((sentence, _)) = passage.evidence(&stems(&statement.text()).into_iter().collect()) {
        // What the question itself says need not be in the context's words.
        let unsaid: Vec<_> = core
            .iter()
            .filter(|stem| !asked.contains(*stem) && !lists("weak_modifier", stem))
            .cloned()
            .collect();
        let mut mentions = passage.mentions(if unsaid.is_empty() { &core } else { &unsaid });
        if target.is_name() && target.by_head().is_none() {
            mentions.extend(passage.mentions(&stems(&target.head().text)));
        }
        let near: Vec<_> = mentions.iter().filter(|mention| sentence.contains(&mention.start)).collect();
        // Only a sentence's topic is carried over from another, by a pronoun or unsaid.
        let is_topic =
            target.is_name() && (matches!(target.role, Role::Subject | Role::Owner) || mentions.len() > 1);
        if mentions.is_empty() || (near.is_empty() && !is_topic && is_affirmed) {
            return Err(Flaw::Absent);
        }
        if !target.text.contains(" and ") && near.iter().any(|mention| passage.is_listed(mention)) {
            return Err(Flaw::Several);
        }
        rank += if near.is_empty() { 3 } else { 0 };
    } else if !is_specific {
        return Err(Flaw::Several);
    }
    let again =
        Question::read(&question.replace("ho or what", "ho")).and_then(|it| it.answered(&target.text));
    if !again.is_ok_and(|again| is_close(&again, statement)) {
        return Err(Flaw::RoundTrip);
    }
    // A thing has one date and few names, but many descriptions. One place lies within another. And "yes" says
    // of a thing that it is one of those that fit, not that it is the only one.
    let is_open = !is_figure
        && (asks_bare_what
            || !target.is_name()
            || (target.by_head().is_none()
                && target.role != Role::Owner
                && matches!(&*wh, "what" | "which place"))
            || (statement.is_affirmation() && !statement.singles_out()));
    rank += if is_open { 3 } else { 0 };
    let question = if is_affirmed { question } else { allowing_none(&question, target, &wh) };
    Ok((rank, FollowUp { question, target: target.text.clone(), is_open }))
}

/// After a no, perhaps nothing fits, and a plain wh-question would take for granted that something does.
fn allowing_none(question: &str, target: &Target, wh: &str) -> String {
    let any = match wh {
        _ if target.role == Role::Time => "ever",
        _ if target.by_head().is_some() => "any",
        "who" => "anyone",
        "what" => "anything",
        _ => "any",
    };
    format!("{}, if {any}?", question.trim_end_matches('?'))
}

/// The wh-phrase for a target that cannot be asked for by its head.
fn wh_phrase(target: &Target, core: &[String], passage: &Passage) -> String {
    let (head, is_subject) = (target.head(), target.role == Role::Subject);
    let is_bare_name = target.core.iter().all(|word| word.tag == Tag::Name);
    let is_person = lists("person", &singular(&head.lower))
        || head.lower.ends_with("ists")
        || head.lower.ends_with("ians");
    let wh = match passage.sort_of(core).filter(|_| is_bare_name) {
        _ if is_person => "who",
        _ if head.tag != Tag::Name || head.text.starts_with('"') => "what",
        Some("person") => "who",
        Some("place") if head.lower.ends_with("ish") || head.lower.ends_with("ese") => "what",
        Some(sort) => return format!("which {sort}"),
        None if is_bare_name && (is_subject || target.core.len() == 2) => "who or what",
        None if is_subject && is_plural(&head.lower) && target.core.len() <= 2 => "who",
        None => "what",
    };
    wh.into()
}

fn is_close(one: &Statement, other: &Statement) -> bool {
    let words = |statement: &Statement| {
        let text = statement.text().to_lowercase();
        word_spans(&text).into_iter().map(|span| text[span].to_owned()).collect::<Vec<_>>()
    };
    let (one, mut other) = (words(one), words(other));
    let longest = one.len().max(other.len());
    let take =
        |word: &&String| other.iter().position(|own| own == *word).map(|at| other.swap_remove(at)).is_some();
    one.iter().filter(take).count() as f64 > ROUND_TRIP * longest as f64
}
