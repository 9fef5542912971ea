//! Finds entities by their literals and patterns, and a few of Dialogflow's system entities.

use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};
use regex_syntax::hir::{Class, Hir, HirKind};

use super::roles::Roles;
use crate::mutate::bot::{Bot, Mention};

const DAY: &str = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
const MONTH: &str =
    "(?:january|february|march|april|may|june|july|august|september|october|november|december)";
const TIME: &str = r"\d{1,2}(?::\d\d)? ?[ap]m|\d{1,2}:\d\d|\d{1,2} o'clock|noon|midnight";
const NUMBER: &str = r"\d+(?:\.\d+)?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve";

/// The name, the pattern and a sample. Earlier ones win.
static SYSTEM: LazyLock<Vec<(&str, Regex, &str)>> = LazyLock::new(|| {
    let date = format!(
        r"today|tomorrow|yesterday|(?:next |this )?{DAY}|{MONTH} \d{{1,2}}(?:st|nd|rd|th)?|\d{{1,2}}(?:st|nd|rd|th)? (?:of )?{MONTH}|\d{{4}}-\d\d-\d\d"
    );
    let all = [
        ("sys.email", r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+".to_owned(), "name@example.com"),
        ("sys.date-time", format!("(?:{date})(?: (?:at )?(?:{TIME}))?|{TIME}"), "tomorrow at 3pm"),
        ("sys.date", date, "tomorrow"),
        ("sys.time", TIME.to_owned(), "3pm"),
        ("sys.phone-number", r"\d[\d -]{5,}\d".to_owned(), "555 0100"),
        ("sys.zip-code", r"\d{5}".to_owned(), "12345"),
        ("sys.number", NUMBER.to_owned(), "2"),
        ("sys.number-integer", NUMBER.to_owned(), "2"),
        ("sys.cardinal", NUMBER.to_owned(), "2"),
    ];
    all.into_iter()
        .filter_map(|(name, pattern, sample)| Some((name, whole_words(&pattern)?, sample)))
        .collect()
});

fn whole_words(pattern: &str) -> Option<Regex> {
    RegexBuilder::new(&format!(r"\b{{start-half}}(?:{pattern})\b{{end-half}}"))
        .case_insensitive(true)
        .build()
        .ok()
}

#[derive(Default)]
pub struct Extractor {
    /// The words in lower case, the entity and the value; longest first.
    words: Vec<(String, String, String)>,
    patterns: Vec<(String, Regex)>,
    roles: Roles,
}

impl Extractor {
    pub fn learn(bot: &Bot) -> Self {
        let (mut words, mut patterns) = (Vec::new(), Vec::new());
        for entity in bot.entities.iter().filter(|entity| !entity.name.is_empty()) {
            for literal in &entity.literals {
                let synonyms = if literal.synonyms.is_empty() {
                    std::slice::from_ref(&literal.value)
                } else {
                    &literal.synonyms
                };
                words.extend(
                    synonyms
                        .iter()
                        .map(|own| (own.to_ascii_lowercase(), entity.name.clone(), literal.value.clone())),
                );
            }
            patterns.extend(
                entity.patterns.iter().filter_map(|own| Some((entity.name.clone(), whole_words(&own.text)?))),
            );
        }
        // Of the other system entities, such as cities, only what the phrases show is known.
        for (_, phrase) in bot.phrases() {
            let is_unknown = |own: &&Mention| {
                own.entity.starts_with("sys.") && SYSTEM.iter().all(|known| known.0 != own.entity)
            };
            let shown = phrase.mentions.iter().filter(is_unknown);
            words.extend(shown.map(|own| {
                (own.value.trim().to_ascii_lowercase(), own.entity.clone(), own.value.trim().to_owned())
            }));
        }
        words.retain(|(own, ..)| !own.is_empty());
        words.sort_by_key(|(own, ..)| std::cmp::Reverse(own.len()));
        Self { words, patterns, roles: Roles::learn(bot) }
    }

    pub fn knows(&self, entity: &str) -> bool {
        self.words.iter().any(|own| own.1 == entity) || self.patterns.iter().any(|own| own.0 == entity)
    }

    /// In order, and apart.
    pub fn find(&self, text: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<Mention> {
        let lower = text.to_ascii_lowercase();
        let is_letter = |c: Option<char>| c.is_some_and(char::is_alphanumeric);
        let mut all = Vec::new();
        for (words, entity, value) in self.words.iter().filter(|own| is_wanted(&own.1)) {
            let places = lower.match_indices(words).map(|(at, _)| at..at + words.len());
            let whole = places.filter(|own| {
                !is_letter(text[..own.start].chars().last()) && !is_letter(text[own.end..].chars().next())
            });
            all.extend(whole.map(|range| Mention::new(entity, value, range)));
        }
        let system = SYSTEM.iter().map(|(name, pattern, _)| (*name, pattern));
        for (entity, pattern) in self
            .patterns
            .iter()
            .map(|(name, own)| (&**name, own))
            .chain(system)
            .filter(|own| is_wanted(own.0))
        {
            let found = pattern.find_iter(text).filter(|own| !own.is_empty());
            all.extend(found.map(|own| Mention::new(entity, own.as_str(), own.range())));
        }
        let mut kept: Vec<Mention> = Vec::new();
        for mention in all {
            if kept
                .iter()
                .all(|own| own.range.end <= mention.range.start || mention.range.end <= own.range.start)
            {
                kept.push(mention);
            }
        }
        kept.sort_by_key(|mention| mention.range.start);
        self.roles.label(text, &mut kept);
        kept
    }
}

/// Whether the simulator can tell this system entity in words that no phrase shows.
pub fn is_recognised(entity: &str) -> bool {
    !entity.starts_with("sys.") || SYSTEM.iter().any(|known| known.0 == entity)
}

/// Words that a user could give for the entity: its first wording of each literal, then its other
/// wordings and the shortest and a longer match of each pattern.
pub fn samples(bot: &Bot, entity: &str) -> Vec<String> {
    let mut samples: Vec<_> =
        SYSTEM.iter().filter(|known| known.0 == entity).map(|known| known.2.to_owned()).collect();
    if let Some(entity) = bot.entity(entity) {
        samples.extend(entity.literals.iter().map(|own| own.synonyms.first().unwrap_or(&own.value).clone()));
        samples.extend(entity.literals.iter().flat_map(|own| own.synonyms.iter().skip(1).cloned()));
        let patterns = entity.patterns.iter().filter_map(|own| regex_syntax::parse(&own.text).ok());
        samples.extend(
            patterns
                .flat_map(|own| [instance(&own, 0, 64), instance(&own, 2, 64)])
                .filter(|own| !own.is_empty()),
        );
    }
    samples.dedup();
    samples
}

/// Each repeat is taken `extra` more times than it must be, where it may; nested ones `most` times in all.
fn instance(pattern: &Hir, extra: u32, most: u32) -> String {
    match pattern.kind() {
        HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0).into_owned(),
        HirKind::Class(Class::Unicode(class)) => {
            let has = |c: &char| class.ranges().iter().any(|range| (range.start()..=range.end()).contains(c));
            ('a'..='z').chain('1'..='9').chain('A'..='Z').chain(' '..='~').find(has).into_iter().collect()
        }
        HirKind::Repetition(own) => {
            let count = own.min.saturating_add(extra).min(own.max.unwrap_or(u32::MAX)).min(most);
            instance(&own.sub, extra, most / count.max(1)).repeat(count as usize)
        }
        HirKind::Capture(group) => instance(&group.sub, extra, most),
        HirKind::Concat(parts) => parts.iter().map(|part| instance(part, extra, most)).collect(),
        HirKind::Alternation(parts) => {
            parts.first().map(|part| instance(part, extra, most)).unwrap_or_default()
        }
        _ => String::new(),
    }
}
