//! When each oracle holds, when it is broken, and what excuses that.

use super::fact::{Control, Fact, When};
use super::situation::{Situation, is_concrete, promises_return, slots, threw, threw_null_pointer};
use crate::javadoc::java::Type;
use crate::javadoc::oracle::contract::{Claim, Contract};
use crate::javadoc::oracle::doubt::Firmness;
use crate::javadoc::oracle::excuse::Excuse;
use crate::javadoc::oracle::expression::Condition;
use crate::javadoc::oracle::rule::Rule;

/// All that a contract makes of a call.
pub struct Rulings {
    /// A call that is not valid is the caller's fault, and no other ruling applies to it.
    pub is_valid: When,
    /// The call may be used to build the input of another.
    pub is_ordinary: When,
    /// In the order of the contract's oracles.
    pub oracles: Vec<Ruling>,
    /// A crash of which no oracle speaks. The first that applies counts.
    pub crashes: Vec<Breach>,
}

pub struct Ruling {
    /// The call does what the oracle asks of its caller, or need not.
    pub is_met: When,
    /// Where its postcondition or its equivalent expression is evaluated.
    pub is_tested: When,
    pub holds: When,
    /// The first that applies counts.
    pub breaches: Vec<Breach>,
}

/// One way for a call to go against the letter of an oracle.
pub struct Breach {
    pub rule: Rule,
    /// The other oracle of a conflict.
    pub opponent: Option<usize>,
    pub when: When,
    /// The first that applies discards the failure.
    pub excuses: Vec<(Excuse, When)>,
    /// More excuses, which are looked into once for all the calls that fail alike, as most need other calls.
    pub doubts: Vec<(Excuse, When)>,
    /// What settles the doubts that need other calls where there is only the one: it shows no cause for its
    /// exception but the guard.
    pub is_evident: When,
}

impl Rulings {
    pub fn of(contract: &Contract) -> Self {
        let judge = Judge(Situation::of(contract));
        let situation = &judge.0;
        let is_unforeseen = !returned() & !&situation.is_demanded & !&situation.mentions_exception;
        let is_property = contract.statements.iter().any(|own| own.is_property());
        let is_crash = is_unforeseen & When::of(Fact::Crashed) & When::from(!is_property);
        Self {
            is_valid: situation.is_valid(),
            is_ordinary: situation.is_ordinary(),
            oracles: (0..situation.claims.len()).map(|oracle| judge.ruling(oracle)).collect(),
            crashes: vec![
                judge.breach(Rule::UndocumentedNull, is_crash.clone() & situation.has_stray_null.clone(), []),
                judge.breach(Rule::UndocumentedBounds, is_crash.clone() & When::of(Fact::OutOfBounds), []),
                judge.breach(Rule::UndocumentedException, is_crash, []),
            ],
        }
    }
}

fn returned() -> When {
    When::of(Fact::Returned)
}

struct Judge<'a>(Situation<'a>);

impl Judge<'_> {
    fn ruling(&self, oracle: usize) -> Ruling {
        let situation = &self.0;
        let claim = situation.claims[oracle];
        let is_true = situation.is_true(oracle);
        let mut breaches = Vec::new();
        let holds = match (claim, claim.demanded()) {
            (_, Some(exception)) => {
                breaches.extend(self.unmet_demands(oracle, threw(exception)));
                is_true & threw(exception)
            }
            (Claim::Holds { .. }, _) => {
                // A model often forgets that a huge number may overflow, or ask for more than there is.
                let is_proposed = situation.contract.oracles().any(|(_, own)| own.proposal.is_some());
                let is_asserted = threw(&Type::class("java/lang/AssertionError"));
                let is_about_size = When::from(is_proposed) & When::of(Fact::Huge) & !is_asserted;
                breaches.push(self.breach(
                    Rule::BrokenProperty,
                    !returned(),
                    [(Excuse::ExtremeSize, is_about_size)],
                ));
                returned()
            }
            (Claim::Accepts { .. }, _) => is_true & !&situation.is_demanded & returned(),
            _ => self.is_tested(oracle) & When::of(Fact::Kept(oracle)),
        };
        if promises_return(claim) {
            breaches.extend(self.conflicts(oracle));
            breaches.push(self.rejection(oracle));
        }
        if claim.postcondition().is_some() {
            breaches.extend(self.wrong_results(oracle, self.rule(oracle, Rule::BrokenPostcondition)));
        } else if let Claim::Equivalent { .. } = claim {
            let differs = self.is_tested(oracle) & When::of(Fact::Broken(oracle));
            breaches.push(self.breach(Rule::BrokenEquivalence, differs, situation.permissions.clone()));
        }
        if let Claim::Property { property, .. } = claim {
            breaches.extend(self.wrong_results(oracle, property.rule));
        }
        Ruling { is_met: situation.is_met(oracle), is_tested: self.is_tested(oracle), holds, breaches }
    }

    fn is_tested(&self, oracle: usize) -> When {
        let situation = &self.0;
        let is_apt = match situation.claims[oracle] {
            Claim::Equivalent { .. } => !&situation.has_stray_null,
            Claim::Property { property, .. } if property.is_of_failure() => {
                return situation.is_true(oracle) & threw(&Type::class("java/lang/Exception"));
            }
            Claim::Property { .. } => returned(),
            claim if claim.postcondition().is_some() => returned(),
            _ => return When::FALSE,
        };
        situation.is_true(oracle) & !&situation.is_demanded & is_apt
    }

    fn breach(&self, rule: Rule, when: When, excuses: impl IntoIterator<Item = (Excuse, When)>) -> Breach {
        let is_overridden = When::from(self.0.contract.member.has_receiver()) & When::of(Fact::Overridden);
        let mut excuses: Vec<_> = [(Excuse::Overridden, is_overridden)].into_iter().chain(excuses).collect();
        excuses.retain(|(_, when)| *when != When::FALSE);
        Breach { rule, opponent: None, when, excuses, doubts: Vec::new(), is_evident: When::TRUE }
    }

    /// A row of a table has one rule for whatever goes wrong with it.
    fn rule(&self, oracle: usize, usual: Rule) -> Rule {
        if matches!(self.0.claims[oracle], Claim::Example { .. }) { Rule::BrokenExample } else { usual }
    }

    /// Why a call may throw what an oracle objects to.
    fn reasons_to_throw(&self) -> impl Iterator<Item = (Excuse, When)> {
        self.0.permissions.iter().cloned().chain([(Excuse::StrayNull, self.0.has_stray_null.clone())])
    }

    fn unmet_demands(&self, oracle: usize, is_right: When) -> [Breach; 2] {
        let situation = &self.0;
        let is_excusable = match is_concrete(situation.claims[oracle]) {
            true => {
                let demands =
                    |other: &usize| *other != oracle && situation.claims[*other].demanded().is_some();
                When::any((0..situation.claims.len()).filter(demands).map(|other| situation.is_true(other)))
            }
            false => When::TRUE,
        };
        let missing = self.breach(
            self.rule(oracle, Rule::MissingException),
            situation.is_true(oracle) & returned(),
            [(Excuse::EitherOutcome, is_excusable.clone() & situation.may_return.clone())],
        );
        let wrong = self.breach(
            self.rule(oracle, Rule::WrongException),
            situation.is_true(oracle) & !returned() & !is_right,
            self.reasons_to_throw().map(|(excuse, when)| (excuse, is_excusable.clone() & when)),
        );
        [missing, self.doubted(oracle, wrong)]
    }

    /// One for each `@throws` that demands an exception for every input that a case of this promise accepts.
    fn conflicts(&self, promise: usize) -> Vec<Breach> {
        let situation = &self.0;
        let conflict = |(opponent, claim): (usize, &&Claim)| {
            let Claim::Throws { guard, .. } = claim else { return None };
            let is_refused = |accepted: &Condition| {
                let follows =
                    |case: &Condition| case.conjuncts().iter().all(|it| accepted.conjuncts().contains(it));
                match situation.claims[promise] {
                    Claim::Accepts { .. } => guard.disjuncts().iter().any(follows),
                    row => is_concrete(row),
                }
            };
            let when = situation.has_case(promise, is_refused) & situation.is_true(opponent);
            (when != When::FALSE)
                .then(|| Breach { opponent: Some(opponent), ..self.breach(Rule::ConflictingDocs, when, []) })
        };
        situation.claims.iter().enumerate().filter_map(conflict).collect()
    }

    fn rejection(&self, oracle: usize) -> Breach {
        let situation = &self.0;
        let reasons = self.reasons_to_throw().filter(|_| !is_concrete(situation.claims[oracle]));
        let breach = self.breach(
            self.rule(oracle, Rule::RejectedInput),
            situation.is_true(oracle) & !returned(),
            [(Excuse::EitherOutcome, situation.is_demanded.clone())].into_iter().chain(reasons),
        );
        self.doubted(oracle, breach)
    }

    fn wrong_results(&self, oracle: usize, rule: Rule) -> [Breach; 2] {
        let situation = &self.0;
        let claim = situation.claims[oracle];
        let mut excuses = Vec::new();
        if !is_concrete(claim) {
            // A property compares with another call, which gives NaN too if that is right.
            let is_unforeseen =
                !situation.contract.mentions_nan() && !matches!(claim, Claim::Property { .. });
            let is_nan = When::from(is_unforeseen) & When::of(Fact::NotANumber);
            excuses.extend([
                (Excuse::NotANumber, is_nan),
                (Excuse::StrayNull, situation.has_stray_null.clone()),
            ]);
        }
        if let Claim::Ensures { .. } = claim {
            excuses.push((Excuse::NullCaseWins, self.is_overruled(oracle)));
        }
        let has_held = When::of(Fact::HeldElsewhere(oracle));
        let doubts = match situation.contract.oracles().nth(oracle).map(|(_, own)| own.firmness) {
            Some(Firmness::Usual) => vec![(Excuse::AdjustedValue, has_held)],
            Some(Firmness::Suggested) => vec![(Excuse::OnlyByName, !has_held)],
            _ => Vec::new(),
        };
        let found = |fact| self.is_tested(oracle) & When::of(fact);
        [
            Breach {
                is_evident: When::from(doubts.is_empty()),
                doubts,
                ..self.breach(rule, found(Fact::Broken(oracle)), excuses)
            },
            self.breach(rule, found(Fact::Undefined(oracle)), [(Excuse::UndefinedClaim, When::TRUE)]),
        ]
    }

    /// Where a null in one argument has a result named for it, that may win over what is said of the others.
    fn is_overruled(&self, oracle: usize) -> When {
        let situation = &self.0;
        let wins = |slot| {
            let others = (0..situation.claims.len()).filter(|other| *other != oracle).filter_map(|other| {
                let speaks = Some(situation.speaks_of(other, slot)).filter(|it| *it != When::FALSE)?;
                Some(speaks & self.is_tested(other) & When::of(Fact::Kept(other)))
            });
            When::of(Fact::Null(slot)) & !situation.speaks_of(oracle, slot) & When::any(others)
        };
        situation.speaks(oracle) & When::any((1..=situation.contract.member.parameters.len()).map(wins))
    }

    /// A call can have a true guard and throw for another reason, in ways that no oracle knows.
    fn doubted(&self, oracle: usize, breach: Breach) -> Breach {
        let situation = &self.0;
        let claim = situation.claims[oracle];
        if is_concrete(claim) {
            return breach;
        }
        let is_expected = match breach.rule {
            Rule::RejectedInput => When::TRUE,
            Rule::WrongException => situation.mentions_exception.clone(),
            _ => When::FALSE,
        };
        let control = |ending| When::of(Fact::Control { oracle, ending });
        let inputs = || slots(&situation.contract.member);
        // An index that is too large for a permitted null is too large for an empty array as well.
        let is_shared = When::from(breach.rule == Rule::RejectedInput) & control(Control::SameClass);
        let is_about_rest = When::from(inputs().count() > 1)
            & When::of(Fact::HeldElsewhere(oracle))
            & !threw_null_pointer()
            & (is_expected & When::of(Fact::Deliberate) | is_shared);
        // "May be negative" permits a sign, and not every size. A crash on a huge number is still a fault.
        let is_about_size = When::from(breach.rule == Rule::RejectedInput)
            & When::of(Fact::Huge)
            & !When::of(Fact::Crashed)
            & !threw_null_pointer();
        // Where null is the only value to be had, its own exception speaks for itself.
        let changes = control(Control::OtherClass) | !control(Control::Made) & threw_null_pointer();
        let goes_away = control(Control::Returned) | When::from(claim.demanded().is_some()) & changes;
        // If the exception never comes, and nothing else is wrong with the call, it does not matter why it crashes.
        let is_rest_sound =
            When::all(inputs().map(|slot| situation.speaks_of(oracle, slot))) | control(Control::Returned);
        let is_never_kept =
            When::from(claim.demanded().is_some()) & !When::of(Fact::HeldElsewhere(oracle)) & is_rest_sound;
        let needs_cause = situation.speaks(oracle) & !is_never_kept;
        let mut doubts = vec![
            (Excuse::OtherArgument, is_about_rest),
            (Excuse::ExtremeSize, situation.speaks(oracle) & is_about_size),
            (Excuse::SameWithoutGuard, needs_cause.clone() & control(Control::Same)),
            (Excuse::UnknownCause, needs_cause & !goes_away),
        ];
        doubts.retain(|(_, when)| *when != When::FALSE);
        Breach { doubts, is_evident: self.is_evident(oracle), ..breach }
    }

    fn is_evident(&self, oracle: usize) -> When {
        let situation = &self.0;
        let member = &situation.contract.member;
        let arguments = || 1..=member.parameters.len();
        let is_plain = |slot| When::of(Fact::Plain(slot));
        let is_about_null =
            When::any(arguments().map(|slot| situation.speaks_of(oracle, slot) & When::of(Fact::Null(slot))));
        if situation.claims[oracle].demanded().is_some() {
            // The exception is demanded whatever the other values are, so only another object's code can be
            // the cause.
            let has_no_stranger =
                When::all(arguments().map(|it| situation.speaks_of(oracle, it) | is_plain(it)));
            return has_no_stranger | is_about_null | !situation.speaks(oracle);
        }
        // To accept one value promises nothing of the others, or of the receiver.
        let promises =
            || (0..situation.claims.len()).filter(|other| promises_return(situation.claims[*other]));
        let is_accepted = |slot| When::any(promises().map(|other| situation.speaks_of(other, slot)));
        let is_all_accepted = When::all(arguments().map(|slot| is_accepted(slot) & is_plain(slot)));
        When::from(!member.has_receiver()) & is_all_accepted
            | is_about_null & threw_null_pointer() & When::of(Fact::FromOwnClass)
    }
}
