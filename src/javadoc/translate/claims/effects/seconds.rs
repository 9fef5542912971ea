//! What a second call with the same arguments does. That shows what the first has done, where no getter would.

use super::super::said::Said;
use crate::english::{Token, is_plural, same_stem, split_identifier};
use crate::javadoc::java::{Topic, Type};
use crate::javadoc::oracle::{
    Action, Comparison, Condition, Firmness, Property, Reason, Rule, Value, ValueKind,
};
use crate::javadoc::translate::effects::is_pure;
use crate::javadoc::translate::ground::holdings::holds;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::Focus;
use crate::javadoc::translate::language::{Form, List, Start, Term};

/// A comment with more words such as "if" has a case besides those of true and false.
const BINDINGS_OF_TWO_CASES: usize = 3;
/// How many words of a summary may stand before "out" or "off".
const PARTICLE_REACH: usize = 5;
/// How many words its verb and that verb's object may have together.
const OBJECT_REACH: usize = 4;

impl Reading<'_> {
    /// Of a `@throws`: the member refuses what it has just put in, or what it has just taken out.
    pub(super) fn refuses_again(&self) -> Option<Said> {
        let is_cued = self.lexicon.has_any(List::SecondCue, self.tokens) || self.takes_out();
        let remark = self.tokens.split(|own| self.lexicon.has(List::EffectBreak, &own.word)).next()?;
        (is_cued && self.acts() && !self.lexicon.has_any(List::SecondDoubt, remark)).then_some(())?;
        let mut causes = remark.split(|own| self.lexicon.has(List::WordOr, &own.word));
        causes
            .any(|cause| self.scope.reading(self.section, cause).is_brought_about(Start::Occasion))
            .then_some(())?;
        let action = Some(Action::Refused(self.own_call()?.uncast()));
        let mut said = self.of_second_call(Condition::TRUE, action, Condition::TRUE);
        // Nothing tells which other calls are second ones.
        said.lose(Reason::Ambiguous);
        Some(said)
    }

    /// Of a `@return`: the member has nothing more to put in, or to take out.
    pub(super) fn answers_again(&self) -> Option<Said> {
        let result = self.checker.result().ok()?;
        let is_optional = result.ty.is_class("java/util/Optional");
        ((result.ty == Type::BOOLEAN || is_optional)
            && !self.scope.member.parameters.is_empty()
            && self.acts())
        .then_some(())?;
        let (again, takes_out) = (self.own_call()?, self.takes_out() && !self.may_refuse_absence());
        let is_so = |value: Value| {
            if is_optional { self.any_call(&value, "isPresent", &[]).map(holds) } else { Some(holds(value)) }
        };
        match is_optional {
            true => takes_out && self.lexicon.has_any(List::ResultEmpty, self.tokens),
            false => (takes_out || self.puts_in()) && self.is_brought_about(Start::Verdict),
        }
        .then_some(())?;
        // As an action, a call gets objects of its own.
        let action = Some(Action::Attempt(again.clone().uncast()));
        let mut said = self.of_second_call(is_so(result.clone())?, action, is_so(again)?.negated());
        // "True if a refund was due" may be false though something is gone.
        let tells_presence = takes_out && self.lexicon.has_phrase(List::SecondPresence, self.tokens);
        if let Some(bulk) =
            self.checker.this().ok().filter(|_| tells_presence).and_then(|this| self.bulk(&this))
        {
            let is_no_less = Condition::compare(bulk.clone(), Comparison::GreaterOrEqual, bulk.old());
            said.ensure(Condition::TRUE, Condition::or([is_so(result)?, is_no_less]), false);
        }
        said.lose(Reason::Ambiguous);
        Some(said)
    }

    /// "Duplicates are ignored."
    pub(super) fn idle_again(&self, case: &Term) -> Option<Said> {
        let this = self.changed_receiver().filter(|_| self.acts() && self.follows_call(case))?;
        let action = Some(Action::Call(self.own_call()?.uncast()));
        Some(self.of_second_call(Condition::TRUE, action, self.as_it_was(&this).unwrap_or(Condition::TRUE)))
    }

    /// Of a `@return` such as "true if it was paid, false if the fare exceeds the credit": it is true in all other cases.
    pub(super) fn succeeds_otherwise(&self) -> Option<Said> {
        let result = self.checker.result().ok().filter(|own| own.ty == Type::BOOLEAN && self.acts())?;
        let is_told = self.told().filter(|own| self.lexicon.has(List::EffectBinding, &own.word)).count()
            <= BINDINGS_OF_TWO_CASES;
        self.scope.language.parse_or_recall(Start::Verdict, self.tokens).iter().filter(|_| is_told).find_map(
            |own| {
                let Form::AchievedUnless(case) = own.term.form() else { return None };
                let case =
                    self.scope.reading_results(self.section, self.tokens).meaning(case, Focus::default());
                let is_arithmetic =
                    case.sufficient.disjuncts().iter().all(|own| matches!(own, Condition::Compare { .. }));
                (case.is_exact() && is_arithmetic && !case.sufficient.looks_back())
                    .then(|| Said::ensuring(case.sufficient.negated(), holds(result.clone())))
            },
        )
    }

    /// Whether a false result means that the member has not done what it is for.
    pub(super) fn tells_success(&self) -> bool {
        let tag = self.scope.sections.iter().find(|(own, _)| own.topic == Topic::Return);
        self.scope.member.returns == Type::BOOLEAN
            && self.acts()
            && tag.and_then(|(section, sentences)| Some((section, sentences.first()?))).is_none_or(
                |(section, first)| {
                    let parses = self.scope.language.parse_or_recall(Start::Verdict, &first.tokens);
                    section.inherited_from.is_none()
                        && parses
                            .iter()
                            .any(|own| matches!(own.term.form(), Form::Achieved | Form::AchievedUnless(_)))
                },
            )
    }

    fn of_second_call(&self, applies: Condition, action: Option<Action>, condition: Condition) -> Said {
        let given = self.checker.parameters().filter(|own| own.ty.is_reference());
        let guard = Condition::and(given.map(|own| Condition::null(own).negated()));
        Said::of_property(guard, Property { rule: Rule::BrokenPostcondition, applies, action, condition })
            .at_most(Firmness::Usual)
    }

    /// Whether the text names a case that a call which succeeds brings about.
    fn is_brought_about(&self, start: Start) -> bool {
        self.scope.language.parse_or_recall(start, self.tokens).iter().any(|own| self.follows_call(&own.term))
    }

    fn follows_call(&self, case: &Term) -> bool {
        match case.form() {
            Form::Gone(thing) => {
                // With two keys, what is said to be missing may be the one that stays.
                let has_one_key =
                    self.scope.member.parameters.len() == 1 || self.section.topic == Topic::Return;
                let is_meant = || match thing.form() {
                    Form::None => true,
                    Form::Doing(verb, _) => self.tokens_of(verb).iter().any(|done| {
                        self.own_verbs().any(|own| same_stem(&own, &done.word))
                            || self.is_verb_of(List::MethodTakingOut, &done.word)
                    }),
                    _ => self.is_acted_on(thing),
                };
                has_one_key && self.takes_out() && is_meant()
            }
            Form::Duplicate(thing, verb) => {
                let is_receivers = || {
                    let found = self.referent(thing, Focus::default());
                    found.value().is_some_and(|own| {
                        own.kind == ValueKind::This
                            || own.operands().iter().any(|it| it.kind == ValueKind::This)
                    })
                };
                let is_many = || self.tokens[thing.extent()].last().is_some_and(|own| is_plural(&own.word));
                match self.tokens_of(verb) {
                    // "On duplicate columns" speaks of the one argument's elements.
                    _ if self
                        .checker
                        .parameters()
                        .any(|own| matches!(own.ty, Type::Array(_)) || self.is_container(&own.ty)) =>
                    {
                        false
                    }
                    [] if thing.is_none() => self.puts_in(),
                    [] => self.puts_in() && self.is_acted_on(thing) && !is_receivers() && !is_many(),
                    [verb] => self.own_verbs().any(|own| same_stem(&own, &verb.word)),
                    _ => false,
                }
            }
            _ => false,
        }
    }

    /// Whether it is the argument, or what the summary's verb is done to.
    fn is_acted_on(&self, thing: &Term) -> bool {
        let is_object =
            |word: &Token| self.summary().iter().take(OBJECT_REACH).any(|own| own.word == word.word);
        self.referent(thing, Focus::default()).value().is_some_and(|own| own.as_parameter().is_some())
            || self.tokens[thing.extent()].iter().all(is_object)
    }

    /// The first word of the member's name, and that of its summary.
    fn own_verbs(&self) -> impl Iterator<Item = String> {
        let named = split_identifier(&self.scope.member.name).first().map(ToString::to_string);
        named.into_iter().chain(self.summary().first().map(|own| own.word.to_string()))
    }

    /// Whether it may change its receiver.
    pub(super) fn acts(&self) -> bool {
        !is_pure(self.scope.member, self.scope.symbols, self.lexicon)
            && !self.lexicon.opens(List::SummaryTelling, self.summary())
            && self.changed_receiver().is_some()
    }

    pub(super) fn puts_in(&self) -> bool {
        !self.scope.member.parameters.is_empty()
            && !self.takes_out()
            && self.own_verbs().any(|own| self.is_verb_of(List::MethodPuttingIn, &own))
    }

    /// Whether it takes out all that there is under its key, and not some amount or what is at some place.
    pub(super) fn takes_out(&self) -> bool {
        let (member, summary) = (self.scope.member, self.summary());
        let is_key = |own: Value| match own.ty.unboxed() {
            Some(_) => {
                self.names_of(&own).last().is_some_and(|word| self.lexicon.has(List::NounKeyNumber, word))
            }
            None => {
                self.is_plain(&own.ty)
                    || matches!(own.ty, Type::Variable { .. })
                    || !self.is_bare_value(&own.ty)
            }
        };
        let is_parting = || {
            self.lexicon.opens(List::SummaryParting, summary)
                && self.lexicon.has_any(
                    List::WordParting,
                    summary.get(2..summary.len().min(PARTICLE_REACH)).unwrap_or_default(),
                )
        };
        let is_named = || {
            split_identifier(&member.name)
                .first()
                .is_some_and(|own| self.lexicon.has(List::MethodTakingOut, own))
        };
        !member.parameters.is_empty()
            && !self.lexicon.has_any(List::WordForemost, summary)
            && (is_named() || self.lexicon.opens(List::SummaryTakingOut, summary) || is_parting())
            && self.checker.parameters().all(is_key)
    }

    /// An exception for anything but a null may be what a second call gets.
    fn may_refuse_absence(&self) -> bool {
        self.scope.sections.iter().any(|(section, sentences)| {
            matches!(section.topic, Topic::Throws(_))
                && !sentences.iter().any(|own| own.has_word_of(List::WordNull, self.lexicon))
        })
    }
}
