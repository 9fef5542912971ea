//! Translates the list of constants in the description of a test such as `isSupported(unit)`.

use super::said::Said;
use crate::english::{Token, TokenKind, split_identifier};
use crate::javadoc::java::{ClassName, Formula, Place, Section, Type};
use crate::javadoc::oracle::{Checker, Condition, Reason, Target, Value, ValueKind};
use crate::javadoc::translate::ground::holdings::holds;
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::text::Sentence;
use crate::javadoc::translate::language::{List, Start};

/// The statement of the sentence that introduces the list, and that of the one after it which rules out all others.
pub fn translate(scope: &Scope, section: &Section, sentences: &[Sentence]) -> Vec<(String, Place, Said)> {
    let (member, language) = (scope.member, scope.language);
    let is_test = member.returns == Type::BOOLEAN
        && member.parameters.len() == 1
        && split_identifier(&member.name)
            .last()
            .is_some_and(|word| language.lexicon.has(List::MethodListed, word));
    let first = sentences.iter().position(|sentence| sentence.is_item).filter(|at| is_test && *at > 0);
    let Some(first) = first else { return Vec::new() };
    if language.parse(Start::SupportedList, &sentences[first - 1].tokens).is_empty() {
        return Vec::new();
    }
    let checker = scope.checker(section);
    let Ok(result) = checker.result() else { return Vec::new() };
    let is_true = holds(result);
    let items = sentences[first..].iter().take_while(|sentence| sentence.is_item).count();
    let classes: Vec<_> =
        sentences.iter().flat_map(|own| &own.tokens).filter_map(|own| class(own, &checker)).collect();
    let is_listed = |item: &Sentence| {
        let [token] = item.tokens.as_slice() else { return None };
        let constant =
            constant(&token.text.replace('#', "."), &classes, &checker).filter(|_| !item.is_glossed)?;
        checker
            .same(checker.parameter(0), constant.clone())
            .or_else(|_| checker.equal(checker.parameter(0), constant))
            .ok()
    };
    let listed: Vec<_> = sentences[first..first + items].iter().map(is_listed).collect();
    let is_whole = listed.iter().all(Option::is_some);
    let listed = Condition::or(listed.into_iter().flatten());
    let statement = |sentence: &Sentence, guard, result| {
        let mut said = Said { lost: (!is_whole).then_some(Reason::Ungrounded), ..Said::default() };
        said.ensure(guard, result, false);
        let (text, place) = sentence.source(&section.spans);
        (text, place, said)
    };
    let others = sentences.get(first + items).filter(|_| is_whole).and_then(|sentence| {
        let parse = language.parse(Start::OthersUnsupported, &sentence.tokens).into_iter().next()?;
        let class = class(sentence.tokens[parse.term.extent()].first()?, &checker)?;
        let is_one = checker.instance_of(checker.parameter(0), Type::raw(class)).ok()?;
        Some(statement(sentence, Condition::and([is_one, listed.negated()]), is_true.negated()))
    });
    [statement(&sentences[first - 1], listed, is_true)].into_iter().chain(others).collect()
}

fn class(token: &Token, checker: &Checker) -> Option<ClassName> {
    let is_name = token.kind == TokenKind::Code && token.text.starts_with(char::is_uppercase);
    checker.class_named(&token.text).filter(|_| is_name)
}

/// It may be imported, or belong to the parameter's class or to one that the description names.
fn constant(name: &str, classes: &[ClassName], checker: &Checker) -> Option<Value> {
    let owners = checker.member.parameters[0].ty.class_name().into_iter().chain(classes);
    let mut owned = owners.filter_map(|class| checker.attribute(&Target::Static(class.clone()), name).ok());
    let value = checker.value(&Formula::parse(name)?).ok().or_else(|| owned.next())?;
    matches!(value.kind, ValueKind::Field { target: Target::Static(_), .. }).then_some(value)
}
