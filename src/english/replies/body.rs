//! The sentences of a reply that bear on its question, without their framing. Knows nothing of which words answer.

use regex::Match;

use super::markup::{self, Sentence};
use super::patterns::pattern;
use super::refusal::is_statement;
use super::sought::{Kind, Sought};
use crate::english::stems::stems;
use crate::english::syntax::can_be_verb;

/// The answer is looked for in no more.
const MOST_SENTENCES: usize = 100;

/// `aside` are the stems of what the model was told besides, and may remark on. There is at least one sentence.
pub fn body(reply: &str, sought: &Sought, aside: &[String]) -> Vec<Sentence> {
    let mut all = markup::sentences(reply);
    all.truncate(MOST_SENTENCES);
    let is_remark = |text: &str| {
        let own = stems(text);
        let count = |wanted: &[String]| wanted.iter().filter(|stem| own.contains(stem)).count();
        let least = if pattern!("{remark}").is_match(text) { 1 } else { 2 };
        count(aside) >= least && count(aside) > 2 * count(&sought.asked)
    };
    let is_idle = |text: &str| !is_statement(text) || is_remark(text);
    let bearing = |sentence: &Sentence, is_idle: &dyn Fn(&str) -> bool| {
        let mut text = sentence.text.as_str();
        // "I'm not sure, but it may be Leeds."
        if let Some(turn) = pattern!(r"[,;]? (but|however|though)\b,? | ?[;—] ?").find(text) {
            match (&text[..turn.start()], &text[turn.end()..]) {
                (before, after) if is_idle(before) => text = after,
                (before, after) if is_idle(after) => text = before,
                _ => {}
            }
        }
        let mut text = unframed(text, sought);
        // The capital of "Open Settings" makes no name of its verb.
        let first = text.split(' ').next().unwrap_or_default().to_ascii_lowercase();
        if sought.kind == Kind::Manner && first.len() < text.len() && can_be_verb(&first) {
            text.replace_range(..first.len(), &first);
        }
        let is_kept = text.contains(char::is_alphanumeric) && !text.ends_with('?') && !is_idle(&text);
        is_kept.then_some(Sentence { text, is_item: sentence.is_item })
    };
    let without = |is_idle: &dyn Fn(&str) -> bool| {
        Some(Vec::from_iter(all.iter().filter_map(|own| bearing(own, is_idle))))
            .filter(|kept| !kept.is_empty())
    };
    // A remark followed by "it does not say" is an abstention, so that much is kept.
    without(&is_idle).or_else(|| without(&is_remark)).unwrap_or(all)
}

fn unframed(mut text: &str, sought: &Sought) -> String {
    let opening = match sought.is_polar {
        true => pattern!(r"^{opening}\s*"),
        false => pattern!(r"^({opening}|{assent})\s*"),
    };
    let is_asked = |frame: &Match| sought.asks("according") && frame.as_str().starts_with("According");
    while let Some(frame) = opening.find(text).filter(|frame| !is_asked(frame)) {
        text = &text[frame.end()..];
    }
    pattern!("{closing}([.!]?)$").replace(text, ".").into_owned()
}
