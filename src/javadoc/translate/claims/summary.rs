//! Reads a sentence of the description as a `@return`: "Returns the sum of ...", "Checks whether ...".

use std::cell::LazyCell;

use super::returns::{self, Case};
use super::said::Said;
use super::usual;
use crate::english::{Token, TokenKind};
use crate::javadoc::java::{Section, Topic, Type};
use crate::javadoc::oracle::Reason;
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::text::Sentence;
use crate::javadoc::translate::language::{List, Start};

/// How many tokens may lead up to the first value of an example.
const EXAMPLE_REACH: usize = 6;

/// Adds to what each sentence has been found to say.
pub fn amend(scope: &Scope, section: &Section, found: &mut [(&Sentence, Said)]) {
    if scope.member.returns == Type::Void || scope.member.is_constructor() {
        return;
    }
    let is_alone = found.iter().skip(1).all(|(_, said)| !said.has_lost());
    let tag = LazyCell::new(|| tagged(scope));
    for (number, (sentence, said)) in found.iter_mut().enumerate() {
        // Further on, "it" may be something that a sentence in between has brought up.
        let is_remote = number > 1 && scope.language.lexicon.opens(List::ResultPronoun, &sentence.tokens);
        if sentence.is_item
            || sentence.is_aside
            || is_remote
            || !is_cued(scope, sentence, number == 0)
            || gives_places(scope, sentence)
        {
            continue;
        }
        let whole =
            |sentence| read(scope, section, sentence, is_alone, &tag).filter(|own| !own.oracles.is_empty());
        let head = || {
            let head = before_example(scope, sentence).filter(|_| scope.member.returns != Type::BOOLEAN)?;
            let own = read(scope, section, &head, is_alone, &tag).filter(|own| !own.oracles.is_empty())?;
            Some(Said { lost: Some(Reason::NoParse), ..own })
        };
        let Some(mut own) = whole(sentence).or_else(head) else { continue };
        if sentence.is_glossed {
            own.lose(Reason::NoParse);
        }
        said.lost = None;
        said.absorb(own);
    }
}

/// The sentence up to "for example" or the like, which takes nothing back.
fn before_example(scope: &Scope, sentence: &Sentence) -> Option<Sentence> {
    let (lexicon, tokens) = (&scope.language.lexicon, &sentence.tokens);
    let is_shown = |own: &Token| matches!(own.kind, TokenKind::Code | TokenKind::Quoted);
    let end = (2..tokens.len()).find(|at| lexicon.opens(List::ExampleOpening, &tokens[*at..]))?;
    (tokens[end..].iter().take(EXAMPLE_REACH).any(is_shown)
        && !lexicon.has_any(List::EffectStop, &tokens[end..]))
    .then(|| Sentence { tokens: tokens[..end].to_vec(), ..*sentence })
}

/// Whether the sentence tells what is done to an array, and the result is another array, of places in that.
fn gives_places(scope: &Scope, sentence: &Sentence) -> bool {
    let has_places = |own: &Sentence| own.has_word_of(List::ResultPlaces, &scope.language.lexicon);
    let tags = scope.sections.iter().filter(|(section, _)| section.topic == Topic::Return);
    matches!(scope.member.returns, Type::Array(_))
        && !has_places(sentence)
        && tags.flat_map(|(_, sentences)| sentences).any(has_places)
}

fn is_cued(scope: &Scope, sentence: &Sentence, is_first: bool) -> bool {
    let lexicon = &scope.language.lexicon;
    let opens = |list| lexicon.opens(list, &sentence.tokens);
    match scope.member.returns {
        Type::BOOLEAN => is_first && opens(List::ResultAsking),
        _ if is_first => {
            sentence.has_word_of(List::ResultCue, lexicon)
                || returns::holds_elements(scope)
                || lexicon.has_phrase(List::ResultBounds, &sentence.tokens)
        }
        _ => {
            opens(List::ResultOpening) && sentence.has_word_of(List::ResultCue, lexicon)
                || opens(List::ResultSubject)
                || opens(List::Article) && sentence.has_word_of(List::ResultInvariant, lexicon)
                || lexicon.has_phrase(List::ResultSumming, &sentence.tokens)
        }
    }
}

/// The cases of the `@return` tag.
fn tagged(scope: &Scope) -> Vec<Case> {
    let tags = scope.sections.iter().filter(|(section, _)| section.topic == Topic::Return);
    tags.flat_map(|(section, sentences)| returns::cases_of(scope, section, sentences).0).collect()
}

/// `is_alone`: no other sentence of the description claims what was not read.
fn read(
    scope: &Scope,
    section: &Section,
    sentence: &Sentence,
    is_alone: bool,
    tagged: &LazyCell<Vec<Case>, impl FnOnce() -> Vec<Case>>,
) -> Option<Said> {
    let is_test = scope.member.returns == Type::BOOLEAN;
    let is_read = |case: &Case| matches!(case, Case::When { guard, .. } if !guard.is_unknown());
    if is_test && tagged.iter().any(is_read) {
        return None;
    }
    let reading = scope.reading_results(section, &sentence.tokens);
    let cases = reading.best(Start::Summary, |term| reading.cases(term))?;
    let mut said = Said::default();
    match cases.split_first()? {
        (Case::Plain(outcome), rest)
            if usual::is_depicted(outcome)
                || outcome.necessary.negated().is_null_test()
                || matches!(rest, [Case::Remark(_)]) =>
        {
            let has_choice = tagged.iter().filter(|case| matches!(case, Case::Plain(_))).count() > 1;
            // The tag's own phrase for the usual result says the same as this one.
            let others = tagged.iter().filter(|case| match case {
                Case::Plain(own) => has_choice && own.is_exact(),
                Case::Otherwise(own) => own.is_exact(),
                Case::When { outcome, .. } if usual::is_depicted(outcome) => false,
                _ => true,
            });
            let remarks =
                rest.iter().filter_map(|case| if let Case::Remark(own) = case { Some(own) } else { None });
            for own in [outcome].into_iter().chain(remarks) {
                if !own.is_unknown() {
                    usual::promise(scope, own, rest.iter().chain(others.clone()), &mut said);
                }
                own.reason.into_iter().for_each(|reason| said.lose(reason));
            }
            let is_exact = |case: &Case| match case {
                Case::When { guard, outcome, .. } => guard.is_exact() && outcome.is_exact(),
                _ => matches!(case, Case::Remark(_)),
            };
            if !rest.iter().all(is_exact) {
                said.lose(Reason::Ambiguous);
            }
        }
        (Case::When { guard, .. }, []) if is_test && guard.unread == 0 && reading.is_calm() => {
            // A summary is looser than a tag that was not understood, or than the sentences after it.
            let has_more = !is_alone
                || sentence.is_glossed
                || tagged.iter().any(|case| matches!(case, Case::When { .. }));
            if has_more && reading.is_doubted() {
                return None;
            }
            said = returns::oracles(scope, section, cases, true, 0);
        }
        _ => {}
    }
    Some(said)
}
