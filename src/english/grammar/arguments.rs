//! Refuses a meaning whose argument could never be of the kind that its term takes, and code that
//! lacks an operand. A category passes if any of its rules would, so that one file's rule is never
//! reported at another's line.

use anyhow::{Context, Result, ensure};

use super::rules::{Grammar, Meaning, Rule};
use super::vocabulary::{Argument, Code, Vocabulary};

pub fn check<V: Vocabulary>(grammar: &Grammar<V>) -> Result<()> {
    let kinds = Kinds {
        words: giving(grammar, |meaning| matches!(meaning, Meaning::Span)),
        code: giving(grammar, |meaning| matches!(meaning, Meaning::Code(..))),
    };
    let is_operator = operators(grammar);
    grammar.rules.iter().try_for_each(|rule| {
        kinds.check(&rule.meaning, rule, is_operator[rule.category]).with_context(|| rule.place.clone())
    })
}

/// By category, whether its term can be of each kind.
struct Kinds {
    words: Vec<bool>,
    code: Vec<bool>,
}

impl Kinds {
    /// `is_operator`: whatever takes this meaning gives it its operands.
    fn check<V: Vocabulary>(&self, meaning: &Meaning<V>, rule: &Rule<V>, is_operator: bool) -> Result<()> {
        match meaning {
            Meaning::Code(code, arguments) => {
                let (needed, given) = (code.operands(), arguments.len());
                ensure!(
                    given >= needed || (is_operator && given == 0),
                    "`{}` takes {needed} argument{}, not {given}",
                    code.text(),
                    if needed == 1 { "" } else { "s" }
                );
                arguments.iter().try_for_each(|argument| self.check(argument, rule, false))
            }
            Meaning::Apply(head, arguments) => arguments.iter().enumerate().try_for_each(|(at, argument)| {
                let kind = head.argument(at);
                ensure!(
                    self.could_be(kind, argument, rule),
                    "argument {} of `{}` must be {}",
                    at + 1,
                    head.name(),
                    if kind == Argument::Words {
                        "words of the text, such as `SPAN`"
                    } else {
                        "in backticks"
                    }
                );
                self.check(argument, rule, kind == Argument::Code)
            }),
            Meaning::None | Meaning::Slot(_) | Meaning::Span => Ok(()),
        }
    }

    fn could_be<V: Vocabulary>(&self, kind: Argument, meaning: &Meaning<V>, rule: &Rule<V>) -> bool {
        match (kind, meaning) {
            (Argument::Any, _) | (_, Meaning::None) => true,
            (Argument::Words, Meaning::Span) | (Argument::Code, Meaning::Code(..)) => true,
            (Argument::Words, Meaning::Slot(slot)) => self.words[rule.slots[*slot]],
            (Argument::Code, Meaning::Slot(slot)) => self.code[rule.slots[*slot]],
            _ => false,
        }
    }
}

/// By category, whether it can give such a meaning, itself or through others.
fn giving<V: Vocabulary>(grammar: &Grammar<V>, is_such: impl Fn(&Meaning<V>) -> bool) -> Vec<bool> {
    let mut gives = vec![false; grammar.categories.len()];
    grammar.rules.iter().for_each(|rule| gives[rule.category] |= is_such(&rule.meaning));
    spread(gives, handovers(grammar).map(|(outer, inner)| (inner, outer)).collect())
}

/// By category, whether its code may wait for operands: a term or the caller takes it as code.
fn operators<V: Vocabulary>(grammar: &Grammar<V>) -> Vec<bool> {
    fn mark<V: Vocabulary>(meaning: &Meaning<V>, rule: &Rule<V>, is_operator: &mut [bool]) {
        let (Meaning::Apply(_, arguments) | Meaning::Code(_, arguments)) = meaning else { return };
        for (at, argument) in arguments.iter().enumerate() {
            match (meaning, argument) {
                (Meaning::Apply(head, _), Meaning::Slot(slot)) if head.argument(at) == Argument::Code => {
                    is_operator[rule.slots[*slot]] = true
                }
                _ => mark(argument, rule, is_operator),
            }
        }
    }
    let mut is_operator: Vec<_> = grammar.categories.iter().map(|own| V::takes_as_code(&own.name)).collect();
    grammar.rules.iter().for_each(|rule| mark(&rule.meaning, rule, &mut is_operator));
    spread(is_operator, handovers(grammar).collect())
}

/// Each category with another whose term one of its rules hands on as it is.
fn handovers<V: Vocabulary>(grammar: &Grammar<V>) -> impl Iterator<Item = (usize, usize)> {
    grammar.rules.iter().filter_map(|rule| match rule.meaning {
        Meaning::Slot(slot) => Some((rule.category, rule.slots[slot])),
        _ => None,
    })
}

/// Marks all that a marked category leads to.
fn spread(mut marked: Vec<bool>, links: Vec<(usize, usize)>) -> Vec<bool> {
    while let Some((_, to)) = links.iter().find(|(from, to)| marked[*from] && !marked[*to]) {
        marked[*to] = true;
    }
    marked
}
