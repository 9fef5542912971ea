//! The same question in another order that is still English. Where a rule is unsure, it makes nothing.

use super::parsed::Parsed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    /// "the size of the virus", "the virus size"
    Compound,
    /// "the size of the virus", "the virus's size"
    Possessive,
    /// "... in 2009?", "In 2009, ...?"
    Setting,
    /// "What is it based on?", "On what is it based?"
    Preposition,
    /// "the link between A and B", "the link between B and A"
    Pair,
    /// "What is the cause?", "The cause is what?"
    Quiz,
    /// "Who built the mill?", "Who was the mill built by?"
    Passive,
}

impl Rule {
    pub fn name(self) -> &'static str {
        match self {
            Rule::Compound => "compound",
            Rule::Possessive => "possessive",
            Rule::Setting => "setting",
            Rule::Preposition => "preposition",
            Rule::Pair => "pair",
            Rule::Quiz => "quiz",
            Rule::Passive => "passive",
        }
    }
}

/// At most one rewrite by each rule.
pub fn rewrite(question: &str) -> Vec<(Rule, String)> {
    let text = question.split_whitespace().collect::<Vec<_>>().join(" ");
    let Some(question) = Parsed::new(&text) else { return Vec::new() };
    let rewrites = [
        (
            Rule::Compound,
            question
                .join_compound()
                .or_else(|| question.name_compound())
                .or_else(|| question.part_compound()),
        ),
        (Rule::Possessive, question.owner_first().or_else(|| question.owner_last())),
        (Rule::Setting, question.setting_last().or_else(|| question.setting_first())),
        (Rule::Preposition, question.preposition_first().or_else(|| question.preposition_last())),
        (Rule::Pair, question.swap_pair()),
        (Rule::Quiz, question.asking_last().or_else(|| question.asking_first())),
        (Rule::Passive, question.passive()),
    ];
    let finish = |body: String| body + question.mark;
    let changed = |(_, rewrite): &(Rule, String)| *rewrite != text;
    rewrites.into_iter().filter_map(|(rule, body)| Some((rule, finish(body?)))).filter(changed).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn each_question_gets_exactly_its_rewrites() {
        let cases: Vec<_> = include_str!("rewrites.txt").split("\n\n").skip(1).collect();
        for case in &cases {
            let (question, expected) = (case.lines().next().unwrap(), case.lines().skip(1).map(str::trim));
            let found = rewrite(question).into_iter().map(|(rule, text)| format!("{}: {text}", rule.name()));
            assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{question}");
        }
        assert!(cases.len() > 20);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn no_rewrite_loses_a_name(
            start in "(What is |In 1920, what was |On what is |É|)",
            middle in "(the size of |the |it's |isn't |, |based |\\PC ){0,3}",
            end in "( in 1920| based on|'s name|)\\??",
        ) {
            let rewrites = rewrite(&format!("{start}{middle}Arden{end}"));
            prop_assert!(rewrites.iter().all(|(_, text)| text.matches("Arden").count() == 1));
        }
    }
}
