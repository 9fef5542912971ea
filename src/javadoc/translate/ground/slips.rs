//! Grounds a parameter that the text does not spell as it is declared: `aKey` or `'key'` for `key`, and `offset` for `off`.

use super::profile::{alike, words_of};
use super::reading::Reading;
use crate::english::{Token, TokenKind};
use crate::javadoc::java::Topic;
use crate::javadoc::oracle::{Checked, Checker, Value};
use crate::javadoc::translate::language::List;
use crate::javadoc::translate::sole;

impl Reading<'_> {
    /// What `check` gives for the token's Java, or else what it gives once the slips in it are mended.
    pub fn forgiving<T>(&self, token: &Token, check: impl Fn(Checker) -> Checked<T>) -> Checked<T> {
        check(self.checker).or_else(|reason| {
            let names = token.text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let meant: Vec<_> = names.filter_map(|name| Some((name, self.misspelt(name)?))).collect();
            if meant.is_empty() || token.kind != TokenKind::Code {
                return Err(reason);
            }
            let bindings: Vec<_> = meant.iter().map(|(name, value)| (*name, value)).collect();
            check(Checker { bindings: &bindings, ..self.checker }).map_err(|_| reason)
        })
    }

    /// The one parameter whose name has the same words, but for an article or an abbreviation.
    pub fn misspelt(&self, name: &str) -> Option<Value> {
        let is_stranger = matches!(self.section.topic, Topic::Throws(_))
            && name.starts_with(char::is_lowercase)
            && self.checker.parameter_named(name).is_none()
            && self.scope.symbols.field(&self.scope.member.class.name, name).is_none();
        is_stranger.then_some(())?;
        let telling = |name: &str| {
            let mut words = words_of(name);
            words.retain(|word| !self.lexicon.has(List::Article, word));
            words
        };
        let said = telling(name);
        let is_meant = |at: &usize| {
            let own = telling(&self.scope.member.parameters[*at].name);
            !own.is_empty()
                && own.len() == said.len()
                && own.iter().zip(&said).all(|(a, b)| alike(a, b, self.lexicon) || alike(b, a, self.lexicon))
        };
        sole((0..self.scope.member.parameters.len()).filter(is_meant)).map(|at| self.checker.parameter(at))
    }

    pub fn quoted_parameter(&self, token: &Token) -> Option<Value> {
        let name = Some(token.text.trim_matches(['"', '\''])).filter(|_| token.kind == TokenKind::Quoted)?;
        self.checker.parameter_named(name).map(|at| self.checker.parameter(at))
    }
}
