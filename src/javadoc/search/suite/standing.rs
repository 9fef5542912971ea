//! The goals that still stand, by which the tests of an earlier run are judged.

use rustc_hash::FxHashMap;

use super::earlier::Written;
use super::goal::{Goal, Rank};
use super::material::Material;
use crate::javadoc::java::ClassName;
use crate::javadoc::laws::{Law, book};
use crate::javadoc::oracle::{Claim, Contract, Excuse};

/// A sentence with oracles, or a law, as a test in format 1 points to it.
pub struct Sentence {
    /// What stands for it if its tests cannot be told to cover its goals.
    whole: Goal,
    goals: Vec<Goal>,
}

/// What the documentation and the laws say today.
#[derive(Default)]
pub struct Standing {
    ranks: FxHashMap<Goal, Rank>,
    sentences: FxHashMap<SentenceKey, Sentence>,
}

/// The class, the member's name as a test's name starts with it (nothing for a law), and the letters of the text.
type SentenceKey = (ClassName, String, String);

impl Standing {
    pub fn new(material: &Material) -> Self {
        let mut standing = Self::default();
        for contract in material.contracts {
            standing.add_contract(contract);
            let grounds = Goal::of_text(contract).of_grounds(material.levels);
            standing.ranks.insert(grounds, Rank::of(&contract.member, None));
        }
        for outcome in material.laws {
            for law in book().laws().filter(|law| outcome.exercised.contains(&law.name())) {
                standing.add_law(&outcome.class, law);
                if !outcome.excused.contains_key(&(law.name(), Excuse::DocumentedDifference)) {
                    standing
                        .ranks
                        .insert(Goal::of_law(&outcome.class, law).of_grounds(material.levels), Rank::Law);
                }
            }
        }
        standing
    }

    fn add_contract(&mut self, contract: &Contract) {
        let member = &contract.member;
        let name = if member.is_constructor() { "constructor" } else { &member.name };
        for (statement, oracle) in contract.oracles() {
            let (own, whole) =
                (Goal::of_oracle(contract, statement, oracle), Goal::of_sentence(member, statement));
            let cases: Vec<_> =
                (0..oracle.claim.cases().len().max(1)).map(|option| own.case(option)).collect();
            let rank = Rank::of(member, Some(statement));
            self.ranks.extend(cases.iter().chain([&own, &whole]).map(|goal| (*goal, rank)));
            if !matches!(oracle.claim, Claim::Requires { .. } | Claim::Allows { .. }) {
                let key = (member.class.name.clone(), name.into(), letters(&statement.as_written()));
                self.sentences
                    .entry(key)
                    .or_insert(Sentence { whole, goals: Vec::new() })
                    .goals
                    .extend(cases);
            }
        }
    }

    fn add_law(&mut self, class: &ClassName, law: Law) {
        let whole = Goal::of_law(class, law);
        self.ranks.insert(whole, Rank::Law);
        self.sentences
            .insert((class.clone(), String::new(), letters(law.says())), Sentence { whole, goals: vec![] });
    }

    /// None if it stands no more.
    pub fn rank(&self, goal: Goal) -> Option<Rank> {
        self.ranks.get(&goal).copied()
    }

    fn sentence(&self, test: &Written) -> Option<&Sentence> {
        let text = letters(test.claims.first()?);
        let names = test.name.match_indices('_').map(|(end, _)| &test.name[..end]).chain([""]);
        names
            .into_iter()
            .find_map(|name| self.sentences.get(&(test.class.clone(), name.into(), text.clone())))
    }

    /// Gives a test of format 1 the goal of its sentence, if that stands.
    pub fn adopt(&self, test: &mut Written) {
        test.goals = self.sentence(test).map(|sentence| sentence.whole).into_iter().collect();
    }

    /// Format 1 had a test for each case that was reached. So as many tests as cases are taken to cover them.
    pub fn credit<'w>(&self, adopted: impl Iterator<Item = &'w mut Written>) {
        let mut by_sentence = FxHashMap::<_, Vec<_>>::default();
        for test in adopted {
            if let Some(sentence) = self.sentence(test) {
                by_sentence.entry(sentence.whole).or_default().push((sentence, test));
            }
        }
        for tests in by_sentence.values_mut().filter(|tests| tests.len() >= tests[0].0.goals.len()) {
            tests.iter_mut().for_each(|(sentence, test)| test.goals.extend(&sentence.goals));
        }
    }
}

/// A comment keeps a sentence's ASCII as it is, but for a space that it may add.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_ascii_graphic() && *c != '?').collect()
}
