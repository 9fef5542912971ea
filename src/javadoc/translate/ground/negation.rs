//! Keeps a sentence's "not" where the words around it are not understood.

use super::meaning::Meaning;
use super::reading::Reading;
use super::referent::{Focus, Referent};
use crate::english::{Token, TokenKind};
use crate::javadoc::oracle::{Comparison, Condition, Reason, Value};
use crate::javadoc::translate::language::{List, Term};

impl Reading<'_> {
    /// A clause, and then a formula or other words. After a denial these may repeat the clause, or spell out the
    /// very thing that it denies: "is not in range (i < 0)" and "is not in range (0 <= i < n)".
    pub fn restated(&self, first: &Term, second: &Term, focus: Focus) -> Meaning {
        let (text, again) = (self.meaning(first, focus), self.meaning(second, focus));
        let span = first.extent();
        let words = &self.tokens[span.clone()];
        // In "is positive or negative `Infinity`", the code is the noun.
        let is_signed = words.last().is_some_and(|word| self.lexicon.has(List::WordSign, &word.word));
        if is_signed && again.is_unknown() && second.extent().start == span.end {
            return Meaning::unknown(Reason::Ambiguous, span.len() + 1);
        }
        let is_of_range = self.lexicon.has_any(List::NounRange, words);
        let denies = |word: &&Token| {
            self.lexicon.has(List::WordDenial, &word.word)
                || (is_of_range && self.lexicon.has(List::DenialOfRange, &word.word))
        };
        let denials = words.iter().filter(denies).count();
        let is_denied_again = self.lexicon.has_any(List::WordDenial, &self.tokens[second.extent()]);
        let is_plain = denials == 0 && !self.lexicon.has_any(List::NounRule, words);
        let again = if is_plain || is_denied_again || again.is_unknown() {
            again
        } else if text.is_exact() {
            if text.necessary.excludes(&again.necessary) { text.clone() } else { again }
        } else {
            self.after_denial(again, words, denials, &self.tokens[span.end..])
        };
        if again.is_exact() || text.is_unknown() {
            again
        } else {
            Meaning { unread: text.unread + again.unread, ..text.loosely() }
        }
    }

    /// What `again` makes of a clause whose `words` deny something. `rest` is the text after them.
    fn after_denial(&self, again: Meaning, words: &[Token], denials: usize, rest: &[Token]) -> Meaning {
        let unsure = Meaning::unknown(Reason::Ambiguous, 1);
        let is_inside = is_interval(&again.sufficient);
        let is_outside = is_interval(&again.necessary.negated());
        let is_of_range = self.lexicon.has_any(List::NounRange, words);
        if is_of_range && (is_inside || is_outside) {
            return if is_inside == (denials % 2 == 1) { again.negated() } else { again };
        }
        let says_so = self.lexicon.opens(List::RestatedNamely, rest.get(1..).unwrap_or_default());
        let names_fault = denials == 1
            && self.lexicon.has_phrase(List::RestatedFault, words)
            && !again.sufficient.conjuncts().iter().any(|part| is_usual_demand(part, is_of_range));
        if !is_inside && (says_so || names_fault) { again } else { unsure }
    }

    /// A formula that is a range for the subject, and not what lies outside one.
    pub fn interval(&self, formula: &Term, focus: Focus) -> Meaning {
        let meaning = self.meaning(formula, Focus { depth: focus.depth, ..Focus::default() });
        let is_subject = |value: &Value| focus.it.and_then(Referent::value) == Some(value);
        if meaning.is_exact() && is_interval(&meaning.sufficient) && meaning.sufficient.mentions(is_subject) {
            meaning
        } else {
            Meaning::unknown(Reason::Ungrounded, formula.extent().len())
        }
    }

    /// Whether a "not" in the first of two joined clauses may reach over the second, as it does in "it is not
    /// true that A or B", and in "x does not satisfy `x < 0` or `x > 9`".
    pub fn may_deny_both(&self, first: &Term, second: &Term) -> bool {
        let words = &self.tokens[first.extent()];
        let is_formula = |token: Option<&Token>| {
            token.is_some_and(|token| token.kind == TokenKind::Code && token.text.contains(['<', '>', '=']))
        };
        self.lexicon.has_phrase(List::DenialOfClause, words)
            || (is_formula(words.last())
                && is_formula(self.tokens[second.extent()].first())
                && self.lexicon.has_any(List::WordDenial, words))
    }

    /// Whether words that were not understood may be more nouns under one "not": "is not a number, flag or name".
    pub fn may_deny_list(&self, first: &Term, rest: &Term) -> bool {
        let words = &self.tokens[first.extent()];
        matches!(words, [.., article, _] if self.lexicon.has(List::Article, &article.word))
            && self.lexicon.has_any(List::WordDenial, words)
            && !self.lexicon.has_any(List::WordIs, &self.tokens[rest.extent()])
            && !self.lexicon.has_any(List::WordDenial, &self.tokens[rest.extent()])
    }

    /// In "is at odds with A, B or C", B and C belong to the words before A, and are not what the subject is.
    pub fn goes_on_listing(&self, first: &Term, rest: &Term) -> bool {
        let is_value = |at: usize| {
            self.tokens.get(at).is_some_and(|own| match own.kind {
                TokenKind::Word => own.text.starts_with(char::is_uppercase),
                kind => kind != TokenKind::Symbol,
            })
        };
        let (first, next) = (first.extent(), rest.extent().start);
        let between = self.tokens.get(first.end..next);
        let only_joins = |own: &Token| own.is(",") || self.lexicon.has(List::WordOr, &own.word);
        let is_bare = self.tokens.get(next + 1).is_none_or(only_joins);
        first.len() > 1
            && is_value(first.end - 1)
            && is_value(next)
            && is_bare
            && between.is_some_and(|own| own.iter().all(only_joins))
    }

    /// Whether the section denies a range, which a formula in it may then spell out.
    pub fn denies_range(&self) -> bool {
        let own = self.scope.sections.iter().filter(|(section, _)| std::ptr::eq(section, self.section));
        own.flat_map(|(_, sentences)| sentences).any(|sentence| {
            [List::WordDenial, List::NounRange].iter().all(|list| sentence.has_word_of(*list, self.lexicon))
        })
    }
}

/// Whether it bounds one value from below and from above.
fn is_interval(condition: &Condition) -> bool {
    fn ordered(part: &Condition) -> Option<(&Value, &Value)> {
        match part {
            Condition::Compare { comparison: Comparison::Less | Comparison::LessOrEqual, left, right } => {
                Some((left, right))
            }
            Condition::Compare {
                comparison: Comparison::Greater | Comparison::GreaterOrEqual,
                left,
                right,
            } => Some((right, left)),
            _ => None,
        }
    }
    let Some(bounds) = condition.conjuncts().iter().map(ordered).collect::<Option<Vec<_>>>() else {
        return false;
    };
    bounds.iter().any(|(_, high)| high.number().is_none() && bounds.iter().any(|(low, _)| low == high))
}

/// Whether it is far more often asked of an argument than held against one: `n > 0`, or of a range `i < size`.
fn is_usual_demand(condition: &Condition, is_of_range: bool) -> bool {
    match condition {
        Condition::Compare { comparison, right, .. } => match (comparison, right.number()) {
            (Comparison::Greater | Comparison::NotEqual, Some(bound)) => bound == 0.0,
            (Comparison::GreaterOrEqual, Some(bound)) => bound == 0.0 || bound == 1.0,
            (Comparison::Less | Comparison::LessOrEqual, None) => is_of_range,
            _ => false,
        },
        other => other.negated().is_null_test(),
    }
}
