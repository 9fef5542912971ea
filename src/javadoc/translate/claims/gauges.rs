//! Bounds a result by what it is called: a size is not negative, and a probability is at most 1.

use super::said::Said;
use super::usual;
use crate::english::{Token, TokenKind};
use crate::javadoc::java::{Formula, Primitive, Section};
use crate::javadoc::oracle::{Comparison, Condition, Value};
use crate::javadoc::translate::ground::meaning::Meaning;
use crate::javadoc::translate::ground::reading::{Reading, Scope};
use crate::javadoc::translate::ground::referent::{Focus, Referent};
use crate::javadoc::translate::language::text::Sentence;
use crate::javadoc::translate::language::{List, Start, Term};

/// Only the first words are read, so this is for a tag that gave nothing when read as a whole.
pub fn add(scope: &Scope, section: &Section, sentence: &Sentence, said: &mut Said) {
    let is_narrow = scope.member.returns.number().is_some_and(|number| number < Primitive::Int);
    if !said.oracles.is_empty() || is_narrow || !sentence.has_word_of(List::GaugeCue, &scope.language.lexicon)
    {
        return;
    }
    let reading = scope.reading(section, &sentence.tokens);
    let found = reading.best(Start::Gauge, |term| {
        let own = reading.gauge(term);
        let unread = usize::from(own.is_none());
        (own, unread)
    });
    // The text only implies it, and an object may hand back what it was given.
    if let Some(bound) = found.flatten().filter(|_| !reading.is_doubted()) {
        usual::promise(scope, &Meaning::exact(bound), std::iter::empty(), said);
    }
}

impl Reading<'_> {
    /// The bound, or else any number that the comment names: that may be what is given for "none".
    fn gauge(&self, term: &Term) -> Option<Condition> {
        let result = self.checker.result().ok()?;
        let bound =
            self.meaning(term, Focus { it: Some(&Referent::One(result.clone())), ..Focus::default() });
        (!bound.is_unknown()).then_some(())?;
        if result.ty.number().is_none() {
            return (bound.necessary.is_about_null() && !self.may_give_null()).then_some(bound.necessary);
        }
        let numbers = self.told().filter(|token| token.kind == TokenKind::Number);
        let is_result = |number: Value| self.checker.compare(result.clone(), Comparison::Equal, number).ok();
        let sentinels: Vec<_> = numbers
            .filter_map(|token| is_result(self.checker.value(&Formula::parse(&token.text)?).ok()?))
            .filter(|own| own.excludes(&bound.necessary))
            .collect();
        let may_be_unsaid = sentinels.is_empty() && (self.tells_of(List::ResultSentinel) || self.is_search());
        let has_other = self.told().any(|token| self.may_be_another_result(token))
            || self.lexicon.has_any(List::ResultSignedUnit, self.tokens) && sentinels.is_empty();
        let absent = result.ty.is_reference().then(|| Condition::null(result.clone()));
        (!may_be_unsaid && !has_other)
            .then(|| Condition::or(absent.into_iter().chain([bound.necessary]).chain(sentinels)))
    }

    /// A constant, a formula, a comparison or a default.
    fn may_be_another_result(&self, token: &Token) -> bool {
        let is_constant = token.text.len() > 1 && !token.text.contains(char::is_lowercase);
        match token.kind {
            TokenKind::Code => {
                token.text.starts_with(['-', '('])
                    || token.text.contains(['<', '_'])
                    || is_constant
                    || token
                        .text
                        .rsplit(['.', '#'])
                        .next()
                        .is_some_and(|last| !last.contains(char::is_lowercase))
            }
            TokenKind::Symbol => token.text.contains(['<', '%']),
            TokenKind::Word => self.lexicon.starts(List::GaugeOther, &token.word) || token.text.contains('_'),
            _ => false,
        }
    }
}
