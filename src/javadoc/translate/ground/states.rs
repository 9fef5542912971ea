//! Grounds a state that an enum's constant names: "is a draft" in `getStatus() == Status.DRAFT`.

use super::meaning::Meaning;
use super::profile::{Word, words_of};
use super::reading::Reading;
use super::referent::the_one;
use crate::english::{Token, same_stem};
use crate::javadoc::java::{ClassKind, Field, Name, Topic, Type};
use crate::javadoc::oracle::{Checked, Condition, Reason, Target, Value};
use crate::javadoc::translate::language::List;
use crate::javadoc::translate::sole;

/// The value that holds a thing's state, and which of its enum's constants the text names.
struct Stage {
    holder: Value,
    constants: Vec<Name>,
    named: usize,
}

impl Reading<'_> {
    /// That the subject, or the one getter of its that can, has the constant that the words name.
    pub fn enum_state(&self, subject: &Value, words: &[Token]) -> Checked<Condition> {
        let stage = self.stage(subject, words)?;
        self.is_at(&stage, stage.named)
    }

    /// An order that "has been shipped" may be `DELIVERED` by now. Constants are usually declared in the order in
    /// which they are reached, so only those before the named one are taken to rule it out.
    pub fn state_or_past(&self, subject: &Value, words: &[Token]) -> Meaning {
        let now = self.state(subject, words);
        let stage = self.stage(subject, words).ok().filter(|_| self.is_said_of_the_past(words));
        let Some(stage) = stage.filter(|stage| self.is_at(stage, stage.named) == now) else {
            return Meaning::checked(now);
        };
        let is_alphabetical = stage.constants.len() > 3 && stage.constants.is_sorted();
        let since = (stage.named..stage.constants.len()).map(|index| self.is_at(&stage, index));
        match since.collect::<Checked<Vec<_>>>() {
            Ok(since) if !is_alphabetical => {
                Meaning { necessary: Condition::or(since), ..Meaning::checked(now) }
            }
            _ => Meaning::checked(now).loosely(),
        }
    }

    /// The state in "Moves it from `TODO` to `DOING`" and "Reopens a resolved ticket", if no other sentence may name one.
    pub fn source_state(&self, subject: &Value) -> Option<Condition> {
        let is_named = |words: &[Token]| self.stage(subject, words).is_ok();
        let mut tags = self.scope.sections.iter().filter(|(own, _)| matches!(own.topic, Topic::Throws(_)));
        let has_rival = tags.any(|(_, all)| all.iter().any(|own| own.tokens.chunks(1).any(is_named)));
        let summary = self.summary();
        let found = (1..summary.len()).filter(|at| is_named(&summary[*at..=*at])).filter(|at| {
            let (before, after) = (&summary[at - 1].word, summary.get(at + 1));
            let is_one = after.is_none_or(|own| !self.lexicon.has(List::WordOr, &own.word));
            is_one
                && (self.lexicon.has(List::StateLeaving, before)
                    || *at == 2 && self.lexicon.has(List::Article, before))
        });
        let at = sole(found).filter(|_| !has_rival)?;
        self.enum_state(subject, &summary[at..=at]).ok()
    }

    fn is_said_of_the_past(&self, words: &[Token]) -> bool {
        let Some(at) = self.position_of(words) else { return false };
        let before = &self.tokens[at.saturating_sub(3)..at];
        let after = self.tokens.get(at + words.len());
        // "Has status OPEN" is said of the present.
        !self.lexicon.has_any(List::NounState, before)
            && before.iter().chain(after).any(|token| self.lexicon.has(List::WordPast, &token.word))
    }

    fn is_at(&self, stage: &Stage, index: usize) -> Checked<Condition> {
        let class = stage.holder.ty.class_name().ok_or(Reason::IllTyped)?;
        let constant = self.checker.attribute(&Target::Static(class.clone()), &stage.constants[index])?;
        self.checker.equal(stage.holder.clone(), constant)
    }

    fn stage(&self, subject: &Value, words: &[Token]) -> Checked<Stage> {
        // Of `Status.DRAFT`, only the last part names the state.
        let last_part = |token: &Token| words_of(token.text.rsplit(['.', '#']).next().unwrap_or_default());
        let said: Vec<_> = words.iter().flat_map(last_part).collect();
        let stage_of = |holder: Value| {
            let constants = self.constants_of(&holder.ty);
            let named = self.constant_called(&constants, &said)?;
            Some(Stage { holder, constants, named })
        };
        if !self.constants_of(&subject.ty).is_empty() {
            return stage_of(subject.clone()).ok_or(Reason::Ungrounded);
        }
        // Any enum may have an `UNKNOWN`, and an object is not unknown for having a part that is.
        if said.iter().all(|word| self.lexicon.has(List::StateVacant, word)) {
            return Err(Reason::Ungrounded);
        }
        let target = Target::of(subject.clone());
        let getters = self.checker.methods_where(&target, |method| {
            method.parameters.is_empty()
                && !method.modifiers.is_static
                && !self.constants_of(&method.returns).is_empty()
        });
        let mut stages: Vec<_> = getters
            .iter()
            .filter_map(|getter| {
                Some((getter, stage_of(self.checker.call(&target, &getter.name, &[]).ok()?)?))
            })
            .collect();
        // Beside `getStatus()`, `getPreviousStatus()` is not meant.
        if stages.len() > 1 {
            stages.retain(|(getter, _)| {
                words_of(&getter.name).iter().all(|word| {
                    [List::MethodFiller, List::WordCurrent, List::NounState]
                        .iter()
                        .any(|list| self.lexicon.has(*list, word))
                })
            });
        }
        the_one(stages).map(|(_, stage)| stage)
    }

    /// In the order of their declaration. Any other type has none.
    pub fn constants_of(&self, ty: &Type) -> Vec<Name> {
        let class = ty.class_name().and_then(|name| self.scope.symbols.class(name));
        let Some(class) = class.filter(|class| class.kind == ClassKind::Enum) else { return Vec::new() };
        let is_constant =
            |field: &&Field| field.modifiers.is_static && field.ty.class_name() == Some(&class.name);
        class.fields.iter().filter(is_constant).map(|field| field.name.clone()).collect()
    }

    fn constant_called(&self, constants: &[Name], said: &[Word]) -> Option<usize> {
        let is_telling = |word: &&Word| {
            !(self.lexicon.has(List::NounState, word)
                || said.len() > 2 && self.lexicon.has(List::Article, word))
        };
        let said: Vec<_> = said.iter().filter(is_telling).collect();
        let find = |is_like: &dyn Fn(&str, &str) -> bool| {
            constants.iter().position(|constant| {
                let own = words_of(constant);
                let own: Vec<_> = own.iter().filter(is_telling).collect();
                !own.is_empty()
                    && own.len() == said.len()
                    && own.iter().zip(&said).all(|(own, word)| is_like(own, word))
            })
        };
        // "Canceled" is `CANCELLED` and "completed" is `COMPLETE`, but "closed" is not `CLOSING`.
        let is_gerund = |word: &str| self.lexicon.ends(List::AffixGerund, word);
        find(&|own, word| own == word)
            .or_else(|| find(&|own, word| same_stem(own, word) && is_gerund(own) == is_gerund(word)))
            .or_else(|| {
                // "To-do" is `TODO`, and "started" may be `IN_PROGRESS`.
                let whole: String = said.iter().map(|word| word.as_str()).collect();
                let akin = self.lexicon.partners(List::StateAkin, &whole);
                let is_meant = |own: String| own == whole || akin.contains(&own);
                constants.iter().position(|constant| is_meant(words_of(constant).concat()))
            })
    }
}
