//! Translates the samples in a class's own comment, and finds each a member to be listed under.

use super::claims::examples;
use super::claims::said::Said;
use super::member::{Reader, statement};
use crate::javadoc::java::{Comment, Member, Place, Section, SpanKind, Topic};
use crate::javadoc::oracle::{Reason, Statement};

impl Reader<'_> {
    /// The `members` are of one class. Each sample comes with the index of the last of them that it calls, or else of
    /// the first.
    pub fn samples_of(&self, members: &[Member]) -> Vec<(usize, Statement)> {
        let Some(class) = members.first().map(|own| &own.class) else { return Vec::new() };
        let has_block =
            |own: &Comment| ["<pre", "<PRE", "{@snippet", "```"].iter().any(|mark| own.text.contains(mark));
        if !class.comment.as_ref().is_some_and(has_block) {
            return Vec::new();
        }
        let spans = self.symbols.class_description(class);
        let maker = examples::Maker { symbols: self.symbols, lexicon: &self.language.lexicon, class };
        let blocks = (0..spans.len()).filter(|&index| spans[index].kind == SpanKind::Preformatted);
        let found = blocks.flat_map(|index| examples::blocks::translate(maker, &spans, index, &|_, _| None));
        let placed = |(text, place, mut said): (String, Place, Said)| {
            let last_call = |own: &&Member| text.rfind(&format!(".{}(", own.name));
            let member = members.iter().rev().max_by_key(last_call)?;
            if let Some(correction) = self.corrections.find(member, &text) {
                let refusal = "a sample can only be silenced; leave out `read-as`";
                correction.record(member, &place, correction.read_as().map(|_| refusal.into()));
                said = Said::lost(Reason::Silenced);
            }
            let (topic, spans, aliases) = (Topic::Description, Vec::new(), Vec::new());
            let section = Section { topic, spans, place: place.clone(), inherited_from: None, aliases };
            (said.has_lost() || !said.oracles.is_empty())
                .then(|| (member.index, statement(&section, text, place, said)))
        };
        found.filter_map(placed).collect()
    }
}
