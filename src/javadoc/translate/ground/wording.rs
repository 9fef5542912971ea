//! The words with which a comment describes its member and its parameters. Grounds nothing.

use super::profile::Word;
use super::reading::Reading;
use crate::english::{Token, TokenKind, same_stem, split_identifier, tokenize};
use crate::javadoc::java::{Member, Topic};
use crate::javadoc::oracle::Value;
use crate::javadoc::translate::language::List;

impl Reading<'_> {
    pub fn summary(&self) -> &[Token] {
        let description = self.scope.sections.iter().find(|(own, _)| own.topic == Topic::Description);
        description.and_then(|(_, sentences)| sentences.first()).map_or(&[], |own| &own.tokens)
    }

    /// The first clause of a parameter's `@param`.
    pub fn description_of(&self, parameter: &Value) -> &[Token] {
        let is_own =
            |topic: &Topic| matches!(topic, Topic::Param { index, .. } if *index == parameter.as_parameter());
        let first =
            self.scope.sections.iter().find(|(own, _)| is_own(&own.topic)).and_then(|(_, all)| all.first());
        first
            .and_then(|own| own.tokens.split(|token| token.kind == TokenKind::Symbol).next())
            .unwrap_or_default()
    }

    /// The names for what a parameter replaces: "due" for `newDue`, and "reading" for "the new reading".
    pub fn replaced_names(&self, parameter: &Value) -> Vec<Vec<Word>> {
        let Some(index) = parameter.as_parameter() else { return Vec::new() };
        let after_mark = |words: Vec<Word>| {
            let (first, rest) = words.split_first()?;
            (self.lexicon.has(List::NounFresh, first) && !rest.is_empty()).then(|| rest.to_vec())
        };
        let described =
            self.description_of(parameter).iter().filter(|own| !self.lexicon.has(List::Article, &own.word));
        let described = described.flat_map(|own| split_identifier(&own.text)).collect();
        [split_identifier(&self.scope.member.parameters[index].name), described]
            .into_iter()
            .filter_map(after_mark)
            .collect()
    }

    /// Whether the word is some form of a verb in the list.
    pub fn is_verb_of(&self, list: List, word: &str) -> bool {
        let is_near = |own: &&String| own.as_bytes().first() == word.as_bytes().first();
        self.lexicon.words(list).iter().filter(is_near).any(|own| same_stem(own, word))
    }
}

/// A name as if it were prose: "due date" for `dueDate`.
pub fn as_words(name: &str) -> Vec<Token> {
    tokenize(&split_identifier(name).join(" "))
}

/// The words of the first sentence of its comment.
pub fn summary_of(method: &Member) -> Vec<Token> {
    let text =
        method.comment.as_ref().map_or("", |own| own.text.trim_start_matches(['/', '*', ' ', '\n', '@']));
    let mut tokens = tokenize(text.split(['.', '@']).next().unwrap_or_default());
    tokens.retain(|own| own.kind != TokenKind::Symbol);
    tokens
}
