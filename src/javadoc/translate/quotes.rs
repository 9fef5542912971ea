//! A member's sentences as they stand, for a model to read, and the typed oracles that it writes for them.

use std::cell::RefCell;

use super::claims::corrected;
use super::claims::said::Said;
use super::effects::{seems_to_change, user_may_call};
use super::member::{sentences, statement};
use super::translator::Translator;
use crate::javadoc::java::{Member, Name, SpanKind, Topic};
use crate::javadoc::oracle::permits::{
    OUTSIDE, innermost_class, leads_outside, objection_to_call, objection_to_member,
};
use crate::javadoc::oracle::{Checker, Claim, Statement, Target, Value, ValueKind};

/// A tag, or a sentence of the description.
pub struct Quote {
    /// With no oracle, whatever the grammar makes of it.
    pub statement: Statement,
    /// It has a block of code or a table in it.
    pub has_block: bool,
    /// The user's settings say how to read it.
    pub is_corrected: bool,
    aliases: Vec<(Name, usize)>,
}

impl Translator<'_> {
    /// In their order, and each text once.
    pub fn quotes(&self, member: &Member) -> Vec<Quote> {
        let mut quotes: Vec<Quote> = Vec::new();
        for section in self.symbols.sections(member) {
            let texts = match section.topic {
                Topic::Description => {
                    let all = sentences(member, &section, &self.language.lexicon).into_iter();
                    all.map(|own| (own.source(&section.spans), own.start.0..own.end.0)).collect()
                }
                _ => vec![((section.text(), section.place.clone()), 0..0)],
            };
            for ((text, place), spans) in texts.into_iter().filter(|own| !own.0.0.is_empty()) {
                let mut spans = section.spans.iter().take(spans.end).skip(spans.start);
                let quote = Quote {
                    has_block: spans.any(|span| span.kind == SpanKind::Preformatted),
                    is_corrected: self.corrections.find(member, &text).is_some(),
                    statement: statement(&section, text, place, Said::default()),
                    aliases: section.aliases.clone(),
                };
                if quotes.iter().all(|own| own.statement.as_written() != quote.statement.as_written()) {
                    quotes.push(quote);
                }
            }
        }
        quotes
    }

    /// What a model's line, such as ``throws X if `n < 0` ``, claims. The error is for the model.
    pub fn proposed_claims(&self, member: &Member, quote: &Quote, line: &str) -> Result<Vec<Claim>, String> {
        let objection = RefCell::new(None);
        let may_call = |method: &Member| {
            let changes = !method.modifiers.is_static && seems_to_change(method, &self.language.lexicon);
            let own = objection_to_call(method, &member.class.name, member, self.symbols).or_else(|| {
                changes.then(|| format!("it calls `{}`, which seems to change its object", method.name))
            });
            own.clone().into_iter().for_each(|why| _ = objection.replace(Some(why)));
            own.is_none() && user_may_call(method, member, self.symbols)
        };
        let Statement { topic, text, inherited_from, .. } = &quote.statement;
        // A name of the member's own is what the model was shown.
        let is_free = |alias: &&(Name, usize)| member.parameters.iter().all(|own| own.name != alias.0);
        let aliases: Vec<_> = quote.aliases.iter().filter(is_free).cloned().collect();
        let checker = Checker {
            symbols: self.symbols,
            member,
            aliases: &aliases,
            author: inherited_from.as_ref(),
            bindings: &[],
            may_call: &may_call,
        };
        match corrected::read(checker, self.language, topic, text, line) {
            Some(Ok(said)) => {
                let claims: Vec<_> = said.oracles.into_iter().map(|own| own.claim).collect();
                claims.iter().find_map(|own| self.objection_to_values(own)).map_or(Ok(claims), Err)
            }
            Some(Err(why)) => Err(objection.take().unwrap_or(why)),
            None => Err("it is not one of the four forms of an oracle, with its Java in backticks".into()),
        }
    }

    /// The type checker asks about calls alone, and not about fields and class literals.
    fn objection_to_values(&self, claim: &Claim) -> Option<String> {
        let objection = |value: &Value| match &value.kind {
            ValueKind::Field { target: Target::Static(class), name } => {
                let (class, field) = self.symbols.field(class, name)?;
                objection_to_member(&class, name, field.modifiers.visibility, self.symbols)
            }
            ValueKind::ClassLiteral(ty) => innermost_class(ty)
                .filter(|own| leads_outside(own, self.symbols))
                .map(|class| format!("it names `{class}`, which {OUTSIDE}")),
            _ => None,
        };
        let mut first = None;
        for condition in claim.guard().into_iter().chain(claim.postcondition()) {
            condition.walk(&mut |value| first = first.take().or_else(|| objection(value)));
        }
        first
    }
}
