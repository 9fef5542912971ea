//! Gives an entity the role and the group that it has in the most similar place among the phrases.

use crate::mutate::bot::{Bot, Label, Mention};
use crate::mutate::spelling::words;

#[derive(Default)]
pub struct Roles(Vec<(Place, Label)>);

struct Place {
    entity: String,
    /// The words on each side, nearest first.
    before: Vec<String>,
    after: Vec<String>,
    value: String,
    /// How many of its entity come before it.
    number: usize,
}

impl Place {
    fn of(mention: &Mention, text: &str, all: &[Mention]) -> Self {
        let earlier =
            all.iter().filter(|own| own.entity == mention.entity && own.range.start < mention.range.start);
        let mut before: Vec<_> = words(&text[..mention.range.start]).collect();
        before.reverse();
        Self {
            entity: mention.entity.clone(),
            before,
            after: words(&text[mention.range.end..]).collect(),
            value: mention.value.to_lowercase(),
            number: earlier.count(),
        }
    }

    /// The very phrase decides; then the word before, as in "from" and "to"; then the one after.
    fn likeness(&self, other: &Place) -> impl Ord + use<> {
        let shared = |one: &[String], other: &[String]| {
            one.iter().zip(other).take_while(|(one, other)| one == other).count()
        };
        let (before, after) = (shared(&self.before, &other.before), shared(&self.after, &other.after));
        let is_same = (&self.before, &self.after, &self.value) == (&other.before, &other.after, &other.value);
        (
            is_same,
            before > 0,
            after > 0,
            before + after,
            self.number == other.number,
            self.value == other.value,
        )
    }
}

impl Roles {
    pub fn learn(bot: &Bot) -> Self {
        let mentions =
            || bot.phrases().flat_map(|(_, phrase)| phrase.mentions.iter().map(move |own| (phrase, own)));
        let mut labelled: Vec<_> =
            mentions().filter(|(_, own)| own.label != Label::default()).map(|(_, own)| &own.entity).collect();
        labelled.dedup();
        let shown = mentions().filter(|(_, own)| labelled.contains(&&own.entity));
        Self(
            shown
                .map(|(phrase, own)| (Place::of(own, &phrase.text, &phrase.mentions), own.label.clone()))
                .collect(),
        )
    }

    pub fn label(&self, text: &str, mentions: &mut [Mention]) {
        for index in 0..mentions.len() {
            let place = Place::of(&mentions[index], text, mentions);
            // Reversed, so that the first of equals wins.
            let known = self.0.iter().rev().filter(|(own, _)| own.entity == place.entity);
            if let Some((_, label)) = known.max_by_key(|(own, _)| own.likeness(&place)) {
                mentions[index].label = label.clone();
            }
        }
    }
}
