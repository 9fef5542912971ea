//! Translates what a comment says of a call's effects: what it changes, and what it leaves alone.

mod amounts;
mod births;
mod changes;
mod copies;
mod elements;
mod fates;
mod frames;
mod getters;
mod parts;
mod places;
mod refusals;
mod seconds;
mod stages;

use super::said::Said;
use crate::english::{Token, same_stem, split_identifier};
use crate::javadoc::java::{Section, Topic, Type};
use crate::javadoc::oracle::{Firmness, Oracle, Reason};
use crate::javadoc::translate::ground::reading::{Reading, Scope};
use crate::javadoc::translate::language::text::Sentence;
use crate::javadoc::translate::language::{Form, List, Start, Term};

/// What the other sentences make of this one.
#[derive(Clone, Copy, Default)]
struct Setting {
    /// One of them sets some condition or limit.
    is_limited: bool,
    /// The one before it opens a case, which this one may go on with.
    follows_case: bool,
}

/// Adds the effects to what a sentence of the description has been found to say.
pub fn add(scope: &Scope, section: &Section, sentences: &[Sentence], sentence: &Sentence, said: &mut Said) {
    let lexicon = &scope.language.lexicon;
    let Some(position) = sentences.iter().position(|own| std::ptr::eq(own, sentence)) else { return };
    let mut asides = sentences[position + 1..].iter().take_while(|own| own.is_aside);
    if sentence.is_aside || sentence.is_item || asides.any(|own| own.has_word_of(List::UnsharedStop, lexicon))
    {
        return;
    }
    let reading = scope.reading(section, &sentence.tokens);
    if reading.has_effect_cue() || position == 0 && reading.has_deed() {
        let mut others = sentences.iter().filter(|own| !std::ptr::eq(*own, sentence));
        let previous = sentences[..position].iter().rfind(|own| !own.is_aside);
        let setting = Setting {
            is_limited: others.any(|own| own.has_word_of(List::EffectStop, lexicon)),
            follows_case: previous.is_some_and(|own| own.has_word_of(List::EffectOpensCase, lexicon))
                && !sentence.is_first_in_block,
        };
        let mut found = reading.by_clauses(Start::Effects, setting, position == 0);
        if sentence.is_glossed {
            found.lose(Reason::NoParse);
        }
        said.complete(found);
    }
    if position == 0 {
        said.absorb(reading.parts());
    }
    let named = (position == 0).then(|| {
        [
            reading.named_arrival(),
            reading.named_shift(),
            reading.renewals(),
            reading.filed(),
            reading.changed_copy(),
            reading.first_in_line(),
        ]
    });
    let follows_case = position > 0 && sentences[position - 1].has_word_of(List::EffectOpensCase, lexicon);
    let guesses =
        [(!follows_case).then(|| reading.arrival()).flatten()].into_iter().chain(named.into_iter().flatten());
    for mut guess in guesses.flatten() {
        guess.oracles.retain(|own| !is_told(said, own));
        said.absorb(guess);
    }
}

fn is_told(said: &Said, oracle: &Oracle) -> bool {
    let told = oracle.claim.postcondition();
    told.is_some() && said.oracles.iter().any(|known| known.claim.postcondition() == told)
}

/// What a `@throws` says of a second call, and of the state that the exception leaves.
pub fn add_to_throws(scope: &Scope, section: &Section, sentences: &[Sentence], said: &mut Said) {
    let Some(first) = sentences.first().filter(|_| scope.member.has_receiver()) else { return };
    let reading = scope.reading(section, &first.tokens);
    let is_plain = sentences.len() == 1 && said.has_lost();
    let spared =
        sentences.iter().find_map(|own| scope.reading(section, &own.tokens).spared_by_exception(said));
    let found = [spared, is_plain.then(|| reading.refuses_again()).flatten()];
    found.into_iter().flatten().for_each(|own| said.absorb(own));
}

/// The same for a `@param` or a `@return`.
pub fn add_to_tag(scope: &Scope, section: &Section, sentences: &[Sentence], said: &mut Said) {
    let lexicon = &scope.language.lexicon;
    for (position, sentence) in sentences.iter().enumerate() {
        let reading = scope.reading(section, &sentence.tokens);
        if sentence.is_item || sentence.is_aside || !reading.has_effect_cue() {
            continue;
        }
        let start = match section.topic {
            Topic::Param { .. } => Start::ArgumentEffect,
            _ if position == 0 || !sentences[position - 1].has_word_of(List::EffectOpensCase, lexicon) => {
                Start::Lasting
            }
            _ => continue,
        };
        let found = match start {
            Start::Lasting => reading.by_clauses(start, Setting::default(), false),
            _ => reading.effects(start, Setting::default()),
        };
        match sentences.len() == 1 && section.topic == Topic::Return {
            true => said.complete(found),
            false => said.absorb(Said { lost: found.lost.filter(|_| !found.oracles.is_empty()), ..found }),
        }
    }
    if let ([only], Topic::Return, true) = (sentences, &section.topic, scope.member.has_receiver()) {
        let reading = scope.reading(section, &only.tokens);
        let is_open = said.oracles.is_empty() || said.has_lost();
        let found = [
            is_open.then(|| reading.answers_again()).flatten(),
            is_open.then(|| reading.succeeds_otherwise()).flatten(),
            reading.spared_by_result(),
            reading.first_in_line(),
        ];
        found.into_iter().flatten().for_each(|own| said.absorb(own));
    }
}

impl Reading<'_> {
    /// What a sentence of the class's comment says of a new object.
    pub fn birth(&self) -> Said {
        let said = self.effects(Start::Birth, Setting::default());
        let is_of_birth = said.oracles.is_empty() && self.lexicon.has_any(List::StateBirth, self.tokens);
        is_of_birth
            .then(|| self.arrival())
            .flatten()
            .map_or(said, |own| Said { lost: Some(Reason::NoParse), ..own })
    }

    fn has_effect_cue(&self) -> bool {
        let (lexicon, member) = (self.lexicon, self.scope.member);
        let may_be_shared = || match self.gives_own_class() {
            true => {
                member.parameters.len() + usize::from(self.checker.this().is_ok()) == 1
                    || self.is_container(&member.returns)
            }
            false => self.checker.result().is_ok_and(|own| !self.content(&own, true).is_empty()),
        };
        lexicon.has_phrase(List::EffectCue, self.tokens)
            || lexicon.opens(List::EffectOpening, self.tokens)
            || lexicon.has_any(List::EffectSharing, self.tokens) && may_be_shared()
    }

    /// Whether it has a verb that may change the receiver or make an object.
    fn has_deed(&self) -> bool {
        let member = self.scope.member;
        let Some(verb) = self.tokens.first() else { return false };
        let is_own_verb =
            split_identifier(&member.name).first().is_some_and(|own| same_stem(own, &verb.word));
        let may_act = matches!(member.returns, Type::Void | Type::BOOLEAN) || self.gives_own_class();
        let has_verb = match may_act {
            true => is_own_verb || self.lexicon.has_any(List::EffectVerb, self.tokens),
            false => {
                self.lexicon.has_any(List::EffectVerb, &self.tokens[..self.tokens.len().min(3)])
                    || self.lexicon.has_phrase(List::EffectTakingAway, self.tokens)
            }
        };
        has_verb && self.successor().is_some()
    }

    /// The whole text or, where that leaves something unread, each clause alone. A clause with no subject of its own is
    /// about the call only in a summary.
    fn by_clauses(&self, start: Start, setting: Setting, is_summary: bool) -> Said {
        let mut said = self.effects(start, setting);
        if !said.oracles.is_empty() && !said.has_lost() {
            return said;
        }
        let is = |list| move |token: &Token| self.lexicon.has(list, &token.word);
        for part in self.tokens.split(is(List::EffectBreak)) {
            let is_bound =
                part.iter().any(is(List::EffectBinding)) || part.first().is_some_and(is(List::EffectFraming));
            let clauses = part.split(is(List::EffectJoint)).filter(|own| !is_bound && own.len() < part.len());
            let whole = Some(part).filter(|own| own.len() < self.tokens.len());
            let is_denied = part.iter().any(is(List::WordDenial));
            let texts = whole.map(|own| (own, start)).into_iter().chain(clauses.map(|own| {
                let has_subject = own.first().is_some_and(is(List::NounStop));
                (own, if !is_denied && (is_summary || has_subject) { start } else { Start::Lasting })
            }));
            for (tokens, start) in texts.filter(|(own, _)| own.len() > 1) {
                let is_limited = setting.is_limited || tokens.len() < part.len();
                let reading = self.scope.reading(self.section, tokens);
                if !reading.has_effect_cue()
                    && !self.lexicon.has_any(List::EffectVerb, tokens)
                    && !self.names_own_deed(tokens)
                {
                    continue;
                }
                let own = reading.effects(start, Setting { is_limited, ..setting });
                let oracles: Vec<_> = own.oracles.into_iter().filter(|own| !is_told(&said, own)).collect();
                said.absorb(Said { oracles, ..Said::lost(Reason::NoParse) });
            }
        }
        said
    }

    fn effects(&self, start: Start, setting: Setting) -> Said {
        let best = self.best(start, |term| {
            let (mut has_unread, mut opens_unread) = (false, false);
            term.walk(&mut |part| {
                let is_unread = matches!(part.form(), Form::Unread(_));
                has_unread |= is_unread;
                opens_unread |= is_unread && part.extent().start == 0;
            });
            // "On failure, the list is kept and the count is zero": the opening phrase is about both clauses.
            if opens_unread && self.lexicon.opens(List::EffectFraming, self.tokens) {
                return (Said::lost(Reason::NoParse), self.tokens.len() + 1);
            }
            let said = self.effect(term, Setting { is_limited: setting.is_limited || has_unread, ..setting });
            let unread = if said.oracles.is_empty() { self.tokens.len() + 1 } else { said.unread };
            (said, unread)
        });
        best.unwrap_or_default()
    }

    fn effect(&self, term: &Term, setting: Setting) -> Said {
        // A boolean result tells whether the change came about.
        let is_sure = !setting.is_limited && self.scope.member.returns != Type::BOOLEAN;
        let firmness = |is_sure| if is_sure { Firmness::Stated } else { Firmness::Usual };
        let found = match term.form() {
            Form::None => return Said::default(),
            Form::Then(parts) => {
                let mut said = Said::default();
                parts.iter().for_each(|part| said.absorb(self.effect(part, setting)));
                return said;
            }
            Form::Following(words, effect) if self.names_own_deed(&self.tokens_of(words)[1..]) => {
                return self.effect(effect, setting);
            }
            Form::Provided(condition, effect) => self.in_case(condition, self.effect(effect, setting)),
            Form::Released(noun) => self.released(noun),
            Form::Assigned(noun) => self.assigned(noun),
            Form::Spared(things) => self.spared(things),
            Form::Declined(case) => {
                // With more cases than one, a false result may stand for another.
                let description =
                    self.scope.sections.iter().filter(|(own, _)| own.topic == Topic::Description);
                let is_only_case =
                    description.flat_map(|(_, sentences)| sentences).count() <= 2 && !setting.is_limited;
                let mut said = (case.is_none() || is_only_case).then(|| self.declined()).flatten();
                said.iter_mut().filter(|_| !case.is_none()).for_each(|own| own.lose(Reason::NoParse));
                said
            }
            Form::Retained(noun) => self.retained(noun).filter(|_| !setting.follows_case),
            Form::IdleAgain(case) => self.idle_again(case),
            Form::Unreplaced => self.unreplaced(),
            Form::Installed(thing, role) => self.installed(thing, role),
            Form::Purged => self.purged(),
            Form::Wiped(noun) => self.wiped(noun),
            Form::Toggled(noun) => self.toggled(noun),
            Form::StoredAs(text, quality) => self.stored_as(text, quality),
            Form::Symmetric => self.symmetric(),
            Form::Undone(words) => self.undone(words),
            Form::Live => self.live(),
            Form::Afterwards(state) => {
                self.becomes(state, firmness(!setting.follows_case && !setting.is_limited))
            }
            Form::Becomes(state) => self.becomes(state, firmness(is_sure)),
            Form::Made(noun, quality) => self.made(noun, quality),
            Form::Enters(verb, subject) => self.enters(verb, subject),
            Form::Emptied(noun, place) => self.emptied(noun, place, firmness(is_sure)),
            Form::Added(noun, place) => self.added(noun, place),
            Form::Removed(noun, place) => self.removed(noun, place),
            Form::Increased(amount, step) => self.shifted(amount, step, true),
            Form::Decreased(amount, step) => self.shifted(amount, step, false),
            Form::Zeroed(owner) => self.zeroed(owner, firmness(is_sure)),
            Form::Moved(step, from, to) => self.moved(step, from, to),
            Form::Untouched(things) => self.untouched(things, setting.follows_case),
            Form::Idle(condition) => self.idle(condition),
            Form::IdleOn(words, condition) => {
                let member = self.scope.member;
                let is_whole_call = match self.tokens_of(words) {
                    [] => {
                        member.parameters.len() == 1 && matches!(member.returns, Type::Void | Type::BOOLEAN)
                    }
                    words => self.names_own_deed(words),
                };
                is_whole_call.then(|| self.idle(condition)).flatten()
            }
            Form::Postponed(date, days) => self.postponed(date, days, firmness(is_sure)),
            Form::Repeatable(words, is_idle) => self.repeatable(words, !is_idle.is_none()),
            Form::Sealed => self.sealed(),
            Form::Copy(source) => self.copy(source),
            Form::Detached(argument) => self.detached(argument),
            Form::Backed(backer) => self.backed(backer),
            _ => None,
        };
        found.filter(|said| !said.oracles.is_empty()).unwrap_or_else(|| {
            let reason =
                if matches!(term.form(), Form::Unread(_)) { Reason::NoParse } else { Reason::Ungrounded };
            Said { unread: term.extent().len().max(1), ..Said::lost(reason) }
        })
    }
}
