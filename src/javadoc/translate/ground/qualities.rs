//! Grounds the predicates that take more than a Java template: states, ranges, denials, likeness.

use super::java::counts_rows;
use super::meaning::{Meaning, unknown};
use super::reading::Reading;
use super::referent::{Focus, Referent};
use crate::english::{Token, TokenKind, split_identifier};
use crate::javadoc::java::{Topic, Type};
use crate::javadoc::oracle::{Condition, Quantifier, Reason, Test, Value, ValueKind};
use crate::javadoc::translate::language::{Form, List, Template, Term, TypeTest};

impl Reading<'_> {
    /// Whether the member tests for this very state, which was then grounded in another test. A door with both
    /// `isOpen` and `isClosed` may be ajar, where nothing lies between `isFinite` and `isInfinite`.
    fn is_by_opposite(&self, words: &[Token], state: &Condition) -> bool {
        let Condition::Test {
            test: Test::Holds(Value { kind: ValueKind::Call { name, .. }, .. }),
            expected: false,
        } = state
        else {
            return false;
        };
        let [own, other] = [&self.scope.member.name, name].map(|it| split_identifier(it));
        matches!((words, &own[..], &other[..]), ([word], [_, own], [_, other])
            if word.word == own && !own.ends_with(&**other) && !other.ends_with(&**own))
    }

    /// The predicates that need the symbol table to ground their words.
    pub fn quality(&self, term: &Term, it: &Value, focus: Focus) -> Meaning {
        match term.form() {
            Form::State(words) if self.is_state_before(self.tokens_of(words)) => {
                self.state_or_past(it, self.tokens_of(words))
            }
            Form::State(_) | Form::Has(_) | Form::Relation(..) | Form::HoldsOne(_) if !self.trusts_state => {
                unknown(Reason::Ambiguous)
            }
            // In "the least key above x, or null if there is no such key", "such" is not the argument.
            Form::HoldsOne(_) if !matches!(self.section.topic, Topic::Throws(_)) => {
                unknown(Reason::Ambiguous)
            }
            // Whether it holds a pair is not told by one half of it.
            Form::Contains(_)
                if (self.lexicon.starts(List::MethodContainment, &self.scope.member.name)
                    || self.scope.member.returns == Type::BOOLEAN && self.section.topic == Topic::Return)
                    && self.scope.member.parameters.len() > 1
                    && it.kind == ValueKind::This =>
            {
                unknown(Reason::Ambiguous)
            }
            Form::State(words) => {
                let state = self.state_or_past(it, self.tokens_of(words));
                match it.kind == ValueKind::This
                    && self.is_by_opposite(self.tokens_of(words), &state.sufficient)
                {
                    true => Meaning { sufficient: Condition::Constant(false), ..state },
                    false => state,
                }
            }
            Form::Has(words) => self.has(it, self.tokens_of(words)),
            Form::Within(container) => self.over(
                &self.referent(container, Focus { is_subject: false, ..focus }),
                focus,
                &|container, _| Meaning::checked(self.membership(it, container)),
            ),
            Form::Contains(member) => self.over(
                &self.referent(member, Focus { is_subject: false, ..focus }),
                focus,
                &|member, _| Meaning::checked(self.membership(member, it)),
            ),
            Form::HoldsOne(words) => {
                let words = self.tokens_of(words);
                Meaning::checked(self.named_member(it, words).or_else(|_| self.holds_some(it, words)))
            }
            Form::Supports(words) => Meaning::checked(self.support(it, self.tokens_of(words))),
            Form::Overflows(ty) => self.overflows(it, ty),
            Form::Relation(words, other) => {
                self.over(&self.referent(other, Focus { is_subject: false, ..focus }), focus, &|other, _| {
                    Meaning::checked(self.relation(it, self.tokens_of(words), other))
                })
            }
            form @ (Form::Instance(words) | Form::Kind(words)) => {
                let [word] = self.tokens_of(words) else { return unknown(Reason::Ungrounded) };
                let class = if word.text.starts_with(char::is_uppercase) || word.kind == TokenKind::Code {
                    self.checker.type_named(&word.text)
                } else {
                    Err(Reason::Ungrounded)
                };
                // What every value of the declared type is cannot be what the text is testing.
                let class = class.and_then(|class| {
                    if self.scope.symbols.is_assignable(&it.ty, &class) {
                        Err(Reason::IllTyped)
                    } else {
                        Ok(class)
                    }
                });
                let mut meaning =
                    Meaning::checked(class.and_then(|class| self.checker.instance_of(it.clone(), class)));
                if matches!(form, Form::Kind(_)) && it.kind != ValueKind::This {
                    // Whether null "is not a Number" is anybody's guess.
                    meaning.necessary =
                        Condition::or([Condition::null(it.clone().uncast()), meaning.necessary]);
                }
                meaning
            }
            Form::OwnPart(quality) if matches!(it.kind, ValueKind::Call { .. }) => {
                self.meaning(quality, focus)
            }
            Form::Called(words) => self.called(it, self.tokens_of(words)),
            Form::CompoundSize(words) => {
                Meaning::checked(self.compound_size(it, self.tokens_of(words)).ok_or(Reason::Ungrounded))
            }
            Form::Invalid => self.invalid(it),
            Form::Equals(what) => self.outcome(what, it),
            _ => self.everyday_quality(term, it, focus),
        }
    }

    /// "The arrays have the same length": the relation holds between neighbours in the group.
    pub fn mutual(&self, relation: &Template, focus: Focus) -> Meaning {
        fn flatten<'r>(referent: &'r Referent, values: &mut Vec<Option<&'r Value>>) {
            match referent {
                Referent::Group { members, .. } => members.iter().for_each(|member| flatten(member, values)),
                other => values.push(other.value()),
            }
        }
        let mut values = Vec::new();
        focus.it.into_iter().for_each(|group| flatten(group, &mut values));
        // Of three or more things that merely fit a plural, the text may mean only some.
        if values.len() > 2 && matches!(focus.it, Some(Referent::Group { is_open: true, .. })) {
            return unknown(Reason::Ambiguous);
        }
        // Of `(int[] first, int[]... rest)`, "the arrays" are the first and those in the rest.
        let is_table = |own: &Option<&Value>| own.is_some_and(counts_rows);
        if matches!(focus.it, Some(Referent::Group { is_open: true, .. }))
            && self.scope.member.is_varargs
            && values.last().is_some_and(is_table)
        {
            return unknown(Reason::Ambiguous);
        }
        // In "the rows or columns do not match", the rows are not compared with the columns.
        if matches!(focus.it, Some(Referent::Group { quantifier: Some(Quantifier::Any), is_open: false, .. }))
        {
            return unknown(Reason::Ambiguous);
        }
        // Where there is another object to compare with, "the width and height are equal" to that one's.
        let is_own =
            |value: &&Value| value.operands().first().is_some_and(|owner| owner.kind == ValueKind::This);
        let is_peer = |other: Value| {
            self.checker.this().is_ok_and(|this| self.scope.symbols.is_assignable(&this.ty, &other.ty))
        };
        if values.iter().flatten().all(is_own) && self.checker.parameters().any(is_peer) {
            return unknown(Reason::Ambiguous);
        }
        let pairs = values.windows(2).map(|pair| match pair {
            [Some(a), Some(b)] => {
                let mut meaning = self.bind(relation, &[], &[a, b], Focus { it: None, ..focus });
                let is_argument = !matches!(a.kind, ValueKind::This | ValueKind::Call { .. });
                if a.ty.is_reference() && is_argument && !meaning.is_unknown() {
                    meaning.sufficient =
                        Condition::and([Condition::null((*a).clone()).negated(), meaning.sufficient]);
                }
                meaning
            }
            _ => unknown(Reason::Ungrounded),
        });
        pairs.reduce(Meaning::and).unwrap_or_else(|| unknown(Reason::Ambiguous))
    }

    /// "Is not A or B". "Not" covers B too where it would otherwise leave B nothing to add.
    pub fn denial(&self, qualities: &Term, focus: Focus) -> Meaning {
        let (join, a, b) = match qualities.form() {
            Form::And(a, b) => (Quantifier::All, a, b),
            Form::Or(a, b) => (Quantifier::Any, a, b),
            _ => return self.meaning(qualities, focus).negated(),
        };
        let is_denied_again = matches!(b.likeliest().form(), Form::Not(_));
        let (a, b) = (self.meaning(a, focus), self.meaning(b, focus));
        let is_wide = match join {
            Quantifier::Any => {
                a.necessary.excludes(&b.necessary)
                    || matches!(a.sufficient, Condition::Test { test: Test::InstanceOf(..), .. })
            }
            Quantifier::All => a.sufficient.negated().excludes(&b.sufficient.negated()),
        };
        let is_comparison = |meaning: &Meaning| {
            meaning.sufficient.conjuncts().iter().all(|part| matches!(part, Condition::Compare { .. }))
        };
        let is_narrow = is_denied_again
            || (is_comparison(&a) && is_comparison(&b))
            || (join == Quantifier::All && a.sufficient.is_null_test());
        let (wide, narrow) = (a.clone().join(b.clone(), join).negated(), a.negated().join(b, join));
        match join {
            _ if is_wide && !is_denied_again => wide,
            _ if is_narrow => narrow,
            Quantifier::Any => Meaning { necessary: narrow.necessary, ..wide },
            Quantifier::All => Meaning { necessary: wide.necessary, ..narrow },
        }
    }

    /// An end that the text does not call inclusive or exclusive may be either, but for a
    /// whole number between two literals.
    pub fn range(&self, low: &Term, high: &Term, ends: &Term, focus: Focus) -> Meaning {
        let (Form::Bound(low, low_end), Form::Bound(high, high_end)) = (low.form(), high.form()) else {
            return unknown(Reason::NoParse);
        };
        let high_end = if high_end.is_none() { ends.form() } else { high_end.form() };
        let low_end = match (low_end.form(), high_end) {
            (Form::None, Form::Inclusive) => Form::Inclusive,
            (own, _) => own,
        };
        let is_literal =
            |bound| self.referent(bound, focus).value().is_some_and(|value| value.number().is_some());
        let is_plain = self.has_type(&TypeTest::WholeNumber, focus) && is_literal(low) && is_literal(high);
        let side = |bound: &Term, end: Form, tests: &[Template; 2]| {
            let [open, closed] =
                tests.each_ref().map(|test| self.template(test, std::slice::from_ref(bound), focus));
            match end {
                Form::Exclusive => open,
                Form::None if !is_plain => Meaning { sufficient: open.sufficient, ..closed },
                _ => closed,
            }
        };
        let language = self.scope.language;
        side(low, low_end, &language.lower_bound).and(side(high, high_end, &language.upper_bound))
    }
}
