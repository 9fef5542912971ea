//! Botium's asserters, and its way of matching text.

use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};

use crate::mutate::hosts::{Meaning, Message};

#[derive(Debug, PartialEq)]
pub struct Assertion {
    name: String,
    arguments: Vec<String>,
    is_negated: bool,
}

/// Without tags, line breaks or runs of spaces.
pub fn normal(text: &str) -> String {
    static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"<(/?p|br)?[^>]*>").expect("it is valid"));
    let bare = TAG.replace_all(text, |found: &regex::Captures| if found.get(1).is_some() { " " } else { "" });
    let words = bare.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    html_escape::decode_html_entities(&words.collect::<Vec<_>>().join(" ")).into_owned()
}

fn holds(text: &str, pattern: &str) -> bool {
    pattern.split('*').try_fold(text, |rest, part| Some(&rest[rest.find(part)? + part.len()..])).is_some()
}

/// Botium's default: the pattern is somewhere in the text, in any case, and `*` stands for anything.
pub fn is_like(text: &str, pattern: &str) -> bool {
    holds(&normal(text).to_lowercase(), &normal(pattern).to_lowercase())
}

impl Assertion {
    /// `None` for one that is not known here.
    pub fn new(name: &str, arguments: &str, is_negated: bool) -> Option<Self> {
        let arguments =
            arguments.split('|').map(|own| own.trim().to_owned()).filter(|own| !own.is_empty()).collect();
        let assertion = Self { name: name.to_owned(), arguments, is_negated };
        assertion.judge(&Message::default(), &Meaning::default()).map(|_| assertion)
    }

    pub fn arguments(&self) -> &[String] {
        &self.arguments
    }

    pub fn with(&self, fill: impl Fn(&str) -> String) -> Self {
        Self {
            name: self.name.clone(),
            arguments: self.arguments.iter().map(|own| fill(own)).collect(),
            ..*self
        }
    }

    pub fn failure(&self, message: &Message, meaning: &Meaning) -> Option<String> {
        let (is_met, seen) = self.judge(message, meaning)?;
        let mark = if self.is_negated { "!" } else { "" };
        (is_met == self.is_negated)
            .then(|| format!("expected {mark}{} {}, got {seen}", self.name, self.arguments.join("|")))
    }

    /// Whether it is met, and what there was.
    fn judge(&self, message: &Message, meaning: &Meaning) -> Option<(bool, String)> {
        let (arguments, first) = (&self.arguments[..], self.arguments.first().map_or("", |own| own));
        let shown = |items: &[&String]| match items {
            [] => "none".to_owned(),
            _ => items.iter().map(|own| own.as_str()).collect::<Vec<_>>().join("|"),
        };
        let among = |items: Vec<&String>, wanted: &[String]| {
            let is_met =
                !items.is_empty() && wanted.iter().all(|own| items.iter().any(|item| is_like(item, own)));
            (is_met, shown(&items))
        };
        // The same items, or at least these if the last is `...`.
        let exactly = |items: Vec<&String>| {
            let is_open = matches!(arguments.last().map(|own| &**own), Some(".." | "..."));
            let wanted = &arguments[..arguments.len() - usize::from(is_open)];
            let is_there = |own| {
                wanted.iter().filter(|other| *other == own).count()
                    <= items.iter().filter(|item| **item == own).count()
            };
            (wanted.iter().all(is_there) && (is_open || wanted.len() == items.len()), shown(&items))
        };
        let mentions = meaning.mentions.iter();
        Some(match &*self.name {
            "INTENT" => {
                // Suites that were made for a Rasa copy of a Dialogflow agent spell its names so.
                let spelt = meaning.intent.replace(|c: char| !c.is_alphanumeric(), "_");
                (first == meaning.intent || first == spelt, meaning.intent.clone())
            }
            "INTENT_CONFIDENCE" => {
                let percent = meaning.confidence * 100.0;
                (percent >= first.parse().ok()?, format!("{percent:.0}"))
            }
            "ENTITIES" => exactly(mentions.map(|own| &own.entity).collect()),
            "ENTITY_VALUES" => exactly(mentions.map(|own| &own.value).collect()),
            "ENTITY_CONTENT" => among(
                mentions.filter(|own| own.entity == first).map(|own| &own.value).collect(),
                arguments.get(1..)?,
            ),
            "BUTTONS" => among(message.buttons.iter().collect(), arguments),
            "MEDIA" => among(message.media.iter().collect(), arguments),
            name => {
                (self.judge_text(name.strip_prefix("TEXT")?, &message.text)?, format!("\"{}\"", message.text))
            }
        })
    }

    fn judge_text(&self, kind: &str, text: &str) -> Option<bool> {
        let (kind, ignores_case) = kind.strip_suffix("_IC").map_or((kind, false), |kind| (kind, true));
        let (kind, needs_all) =
            kind.strip_suffix("_ALL").map_or((kind.trim_end_matches("_ANY"), false), |kind| (kind, true));
        let fold = |text: &str| if ignores_case { normal(text).to_lowercase() } else { normal(text) };
        let meets = |own: &String| match kind {
            "" | "_CONTAINS" => Some(fold(text).contains(&fold(own))),
            "_WILDCARD" => Some(holds(&fold(text), &fold(own))),
            "_EQUALS" => Some(fold(text) == fold(own)),
            "_REGEXP" => Some(
                RegexBuilder::new(own).case_insensitive(ignores_case).build().ok()?.is_match(&normal(text)),
            ),
            _ => None,
        };
        let met = self.arguments.iter().map(meets).collect::<Option<Vec<_>>>()?;
        Some(if met.is_empty() {
            !text.is_empty()
        } else {
            met.contains(&true) && !(needs_all && met.contains(&false))
        })
    }
}
