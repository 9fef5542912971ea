//! Grounds the predicates that take more than a Java template: states, ranges, denials, likeness.

use super::meaning::Meaning;
use super::predicates::{likeliest, unknown};
use super::reading::Reading;
use super::referent::{Focus, Referent};
use crate::english::{Term, TokenKind};
use crate::javadoc::java::{Topic, Type};
use crate::javadoc::oracle::{Comparison, Condition, Quantifier, Reason, Test, Value, ValueKind};

impl Reading<'_> {
    /// The predicates that need the symbol table to ground their words.
    pub fn quality(&self, term: &Term, it: &Value, focus: Focus) -> Meaning {
        match term.parts() {
            ("state" | "has" | "relation" | "holds_one", _) if !self.trusts_state => {
                unknown(Reason::Ambiguous)
            }
            // In "the least key above x, or null if there is no such key", "such" is not the argument.
            ("holds_one", _) if !matches!(self.section.topic, Topic::Throws(_)) => unknown(Reason::Ambiguous),
            // A test for containing a pair is not told by one half of it.
            ("contains", _)
                if self.scope.member.name.starts_with("contains")
                    && self.scope.member.parameters.len() > 1
                    && it.kind == ValueKind::This =>
            {
                unknown(Reason::Ambiguous)
            }
            ("state", [words]) => Meaning::checked(self.state(it, self.tokens_of(words))),
            ("has", [words]) => Meaning::checked(self.possession(it, self.tokens_of(words))),
            ("within", [container]) => self.over(
                &self.referent(container, Focus { is_subject: false, ..focus }),
                focus,
                &|container, _| Meaning::checked(self.membership(it, container)),
            ),
            ("contains", [member]) => self.over(
                &self.referent(member, Focus { is_subject: false, ..focus }),
                focus,
                &|member, _| Meaning::checked(self.membership(member, it)),
            ),
            ("holds_one", [words]) => Meaning::checked(self.named_member(it, self.tokens_of(words))),
            ("supports", [words]) => Meaning::checked(self.support(it, self.tokens_of(words))),
            ("overflows", [ty]) => self.overflows(it, ty),
            ("relation", [words, other]) => {
                self.over(&self.referent(other, Focus { is_subject: false, ..focus }), focus, &|other, _| {
                    Meaning::checked(self.relation(it, self.tokens_of(words), other))
                })
            }
            (kind @ ("instance" | "kind"), [words]) => {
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
                if kind == "kind" && it.kind != ValueKind::This {
                    // Whether null "is not a Number" is anybody's guess.
                    meaning.necessary =
                        Condition::or([Condition::null(it.clone().uncast()), meaning.necessary]);
                }
                meaning
            }
            ("invalid", _) => self.invalid(it),
            ("equals", [what]) => self.outcome(what, it),
            _ => unknown(Reason::NoParse),
        }
    }

    /// "The arrays have the same length": the relation holds between neighbours in the group.
    pub fn mutual(&self, code: &str, focus: Focus) -> Meaning {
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
        let pairs = values.windows(2).map(|pair| match pair {
            [Some(a), Some(b)] => {
                let mut meaning = self.bind(code, &[], &[a, b], Focus { it: None, ..focus });
                if a.ty.is_reference() && !meaning.is_unknown() {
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
        let (join, [a, b]) = qualities.parts() else { return self.meaning(qualities, focus).negated() };
        let join = match join {
            "and" => Quantifier::All,
            "or" => Quantifier::Any,
            _ => return self.meaning(qualities, focus).negated(),
        };
        let is_denied_again = likeliest(b).parts().0 == "not";
        let (a, b) = (self.meaning(a, focus), self.meaning(b, focus));
        let is_wide = match join {
            Quantifier::Any => {
                a.necessary.excludes(&b.necessary)
                    || matches!(a.sufficient, Condition::Test { test: Test::InstanceOf(..), .. })
            }
            Quantifier::All => a.sufficient.negated().excludes(&b.sufficient.negated()),
        };
        let is_comparison = |meaning: &Meaning| matches!(meaning.sufficient, Condition::Compare { .. });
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
        let ((_, [low, low_end]), (_, [high, high_end])) = (low.parts(), high.parts()) else {
            return unknown(Reason::NoParse);
        };
        let high_end = if high_end.is_none() { ends.parts().0 } else { high_end.parts().0 };
        let low_end = if low_end.is_none() && high_end == "inclusive" { high_end } else { low_end.parts().0 };
        let is_literal =
            |bound| self.referent(bound, focus).value().is_some_and(|value| value.number().is_some());
        let is_plain = self.is_for_type("long", focus) && is_literal(low) && is_literal(high);
        let side = |bound: &Term, end: &str, [open, closed]: [&str; 2]| {
            let [open, closed] =
                [open, closed].map(|code| self.template(code, std::slice::from_ref(bound), focus));
            match end {
                "exclusive" => open,
                "none" if !is_plain => Meaning { sufficient: open.sufficient, ..closed },
                _ => closed,
            }
        };
        side(low, low_end, ["it > a", "it >= a"]).and(side(high, high_end, ["it < a", "it <= a"]))
    }

    /// A parameter is invalid at least where its `@param` says so, and an index where it is negative.
    fn invalid(&self, it: &Value) -> Meaning {
        let ValueKind::Parameter(index) = it.kind else { return unknown(Reason::Ungrounded) };
        if matches!(self.section.topic, Topic::Param { .. }) {
            return unknown(Reason::NoClaim);
        }
        let demands =
            self.scope.demands[index].conjuncts().iter().filter(|demand| !demand.negated().is_null_test());
        match Condition::and(demands.cloned()) {
            Condition::Constant(_)
                if it.ty == Type::INT
                    && (self.scope.profiles()[index].is_about("index", self.grammar)
                        || self.tokens.iter().any(|token| token.is("index"))) =>
            {
                Meaning::exact(Condition::compare(it.clone(), Comparison::Less, Value::int(0))).loosely()
            }
            Condition::Constant(_) => unknown(Reason::Ungrounded),
            valid => Meaning::exact(valid.negated()).loosely(),
        }
    }
}
