//! The constant of its state that a call leads to, where no rule reads the sentence that names it.

use super::super::said::Said;
use crate::english::{Tag, Token, TokenKind, inflect, singular, split_identifier};
use crate::javadoc::java::{Topic, Type};
use crate::javadoc::oracle::{Condition, Firmness, Value, ValueKind};
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::language::List;
use crate::javadoc::translate::language::text::Sentence;

/// How many words before a constant tell whether it is where the call leads.
const REACH: usize = 3;

impl Reading<'_> {
    /// "The essay is back at `SET`", "after which it counts as `ASSIGNED`".
    pub(super) fn arrival(&self) -> Option<Said> {
        let is_constant = |own: &Token| {
            let last = own.text.rsplit(['.', '#']).next().unwrap_or_default();
            last.len() > 1 && last.starts_with(char::is_uppercase) && !last.contains(char::is_lowercase)
        };
        let places: Vec<_> = (1..self.tokens.len()).filter(|at| is_constant(&self.tokens[*at])).collect();
        (!places.is_empty() && !self.lexicon.has_any(List::StateDoubt, self.tokens)).then_some(())?;
        let subject = self.changing_subject()?;
        let has_moved = self.lexicon.has_phrase(List::StateNow, self.tokens);
        let mut goals = Vec::new();
        for at in places {
            let Ok(state) = self.enum_state(&subject, &self.tokens[at..=at]) else { continue };
            let idle = |own: &&Token| {
                self.lexicon.has(List::NounState, &own.word) || self.lexicon.has(List::Article, &own.word)
            };
            let before = self.tokens[at.saturating_sub(REACH)..at].iter().rfind(|own| !idle(own))?;
            // In "to a DRAFT order", the constant only describes.
            let is_epithet = self.tokens.get(at + 1).is_some_and(|next| {
                next.kind == TokenKind::Word
                    && !idle(&next)
                    && !self.lexicon.has(List::NounStop, &next.word)
                    && !self.lexicon.has(List::StateNow, &next.word)
            });
            if is_epithet || self.lexicon.has(List::StateLeaving, &before.word) {
                continue;
            }
            let is_goal = self.lexicon.has(List::StateArriving, &before.word)
                || has_moved && self.lexicon.has(List::StateDwelling, &before.word);
            goals.push(is_goal.then_some(state)?);
        }
        let [goal] = <[Condition; 1]>::try_from(goals).ok()?;
        Some(match self.scope.member.is_constructor() {
            true => Said::ensuring(Condition::TRUE, goal).at_most(Firmness::Usual),
            false => self.reached(goal, Firmness::Usual),
        })
    }

    /// Of a summary: `deliver()` leads to `DELIVERED`, and "Marks the essay" to `MARKED`.
    pub(super) fn named_arrival(&self) -> Option<Said> {
        let member = self.scope.member;
        let this =
            self.changing_subject().filter(|_| member.returns == Type::Void && !member.is_constructor())?;
        let name = split_identifier(&member.name);
        let state = |words: &[&str]| {
            let (verb, rest) = words.split_first()?;
            let participle = inflect(verb, Tag::Participle).to_string();
            let words: Vec<_> = [participle.as_str()]
                .iter()
                .chain(rest)
                .map(|own| Token::new(TokenKind::Word, own))
                .collect();
            // A constant such as `UNION` is a kind, and nothing that `union` brings about.
            let is_bare = |own: &Value| matches!(&own.kind, ValueKind::Field { name, .. } if name.eq_ignore_ascii_case(verb) && participle != *verb);
            self.enum_state(&this, &words).ok().filter(|goal| !goal.mentions(is_bare))
        };
        let named: Vec<_> = name.iter().map(|own| own.as_str()).collect();
        // `assignTo` assigns its receiver, where `assignSeat` assigns something else.
        let bare = || {
            named
                .split_last()
                .filter(|(last, _)| self.lexicon.has(List::Preposition, last))
                .and_then(|(_, rest)| state(rest))
        };
        let said = || {
            let [verb, _, noun, ..] = self.tokens else { return None };
            let is_own =
                split_identifier(member.class.name.simple()).last().is_some_and(|own| *own == noun.word);
            state(&[&singular(&verb.word)]).filter(|_| is_own)
        };
        let goal = state(&named).or_else(bare).or_else(said)?;
        // The comment may name another end, or tell when this one is reached.
        let description = self.scope.sections.iter().filter(|(own, _)| own.topic == Topic::Description);
        let is_noun = |word: &Token| {
            word.kind == TokenKind::Word
                && inflect(&word.word, Tag::Participle) != word.word
                && !self.lexicon.ends(List::AffixParticiple, &word.word)
        };
        let has_more = |own: &Sentence| {
            let is_bound = self.lexicon.has_any(List::StateDoubt, &own.tokens)
                || !std::ptr::eq(&own.tokens[..], self.tokens);
            own.tokens[1..].chunks(1).any(|word| {
                self.enum_state(&this, word).is_ok_and(|other| {
                    if other == goal {
                        is_bound && !is_noun(&word[0])
                    } else {
                        word[0].kind == TokenKind::Code
                    }
                })
            })
        };
        let is_sure = !description.flat_map(|(_, sentences)| sentences).any(has_more)
            && !self.has_other_object(name.first()?);
        is_sure.then(|| self.reached(goal, Firmness::Usual))
    }

    /// `cancel(booking)` "cancels a booking", and not its receiver. "Records a delivery" names the deed itself.
    fn has_other_object(&self, verb: &str) -> bool {
        let object: Vec<_> = self
            .tokens
            .iter()
            .skip(2)
            .take_while(|own| !self.lexicon.has(List::NounStop, &own.word) && own.kind != TokenKind::Symbol)
            .cloned()
            .collect();
        let is_deed = object.iter().any(|own| own.word.starts_with(verb));
        let is_own =
            |own: &Token| split_identifier(self.scope.member.class.name.simple()).contains(&own.word);
        !self.scope.member.parameters.is_empty()
            && !is_deed
            && !object.is_empty()
            && !object.iter().any(is_own)
    }

    /// The new object, or the receiver of a member that is there to change it.
    fn changing_subject(&self) -> Option<Value> {
        match self.scope.member.is_constructor() {
            true => self.checker.result().ok().filter(|_| {
                self.scope.member.parameters.iter().all(|own| self.constants_of(&own.ty).is_empty())
            }),
            false => self
                .checker
                .this()
                .ok()
                .filter(|_| self.scope.member.returns == Type::Void && self.acts() && !self.only_asks()),
        }
    }

    /// "Asks the warehouse to cancel the order." A `send` that "sends" does what it says.
    pub(super) fn only_asks(&self) -> bool {
        self.summary().first().map(|own| singular(&own.word)).is_some_and(|verb| {
            let is_own_state = || {
                self.checker.this().is_ok_and(|this| {
                    self.enum_state(&this, &[Token::new(TokenKind::Word, &inflect(&verb, Tag::Participle))])
                        .is_ok()
                })
            };
            self.lexicon.has(List::MethodWatching, &verb) && !is_own_state()
        })
    }
}
