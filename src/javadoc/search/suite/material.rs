//! What a search has found and replayed, as the makings of a suite.

use super::candidate::Test;
use super::goal::{Goal, Rank};
use crate::javadoc::java::ClassName;
use crate::javadoc::oracle::Contract;
use crate::javadoc::search::case::Case;
use crate::javadoc::search::finding::Finding;
use crate::javadoc::search::laws::{LawOutcome, Violation};
use crate::javadoc::search::rule::Levels;

pub struct Material<'a, 'b> {
    pub contracts: &'b [&'a Contract],
    pub candidates: &'b [Test<'a>],
    pub findings: &'b [Finding<'a>],
    pub laws: &'b [LawOutcome],
    pub levels: &'b Levels,
}

/// An error, with its test.
pub struct Failing<'b> {
    pub id: String,
    pub class: &'b ClassName,
    pub case: &'b Case,
    pub rank: Rank,
    /// The finding's, its [grounds](Goal::of_grounds), and its oracle's or law's if it has one.
    pub goals: Vec<Goal>,
}

impl<'b> Material<'_, 'b> {
    pub fn failing(&self) -> Vec<Failing<'b>> {
        let of_oracle = |own: &'b Finding| {
            let (case, id) = (own.failing_test()?, own.id());
            let contract = self.contracts.iter().find(|contract| contract.member == *own.member)?;
            let mut goals = vec![Goal::of_finding(&id), Goal::of_text(contract).of_grounds(self.levels)];
            goals.extend(own.statement.zip(own.oracle).map(|own| Goal::of_oracle(contract, own.0, own.1)));
            Some(Failing {
                id,
                class: &own.member.class.name,
                case,
                rank: Rank::of(own.member, own.statement),
                goals,
            })
        };
        let of_law = |own: &'b Violation| {
            let (case, id, law) = (own.failing_test()?, own.id(), Goal::of_law(&own.class, own.law));
            let goals = vec![Goal::of_finding(&id), law.of_grounds(self.levels), law];
            Some(Failing { id, class: &own.class, case, rank: Rank::Law, goals })
        };
        self.findings.iter().filter_map(of_oracle).chain(self.violations().filter_map(of_law)).collect()
    }

    /// The goals of the findings at every level.
    pub fn reported(&self) -> impl Iterator<Item = Goal> {
        let ids = self.findings.iter().map(Finding::id).chain(self.violations().map(Violation::id));
        ids.map(|id| Goal::of_finding(&id))
    }

    pub fn passing(&self) -> impl Iterator<Item = (&'b ClassName, &'b Case)> {
        let of_laws = self.laws.iter().flat_map(|own| own.tests.iter().map(|test| (&own.class, &test.case)));
        self.candidates.iter().map(|test| (&test.member().class.name, &test.case)).chain(of_laws)
    }

    fn violations(&self) -> impl Iterator<Item = &'b Violation> {
        self.laws.iter().flat_map(|own| &own.violations)
    }
}
