//! Translates `@throws`.

use super::said::Said;
use crate::english::TokenKind;
use crate::javadoc::java::{ClassName, Section, Topic, Type};
use crate::javadoc::oracle::{Action, Condition, Property, Reason, Rule};
use crate::javadoc::translate::ground::meaning::Meaning;
use crate::javadoc::translate::ground::reading::{Reading, Scope};
use crate::javadoc::translate::ground::referent::Focus;
use crate::javadoc::translate::language::text::Sentence;
use crate::javadoc::translate::language::{Form, List, Start, Term};
use crate::javadoc::translate::sole;

pub fn translate(scope: &Scope, section: &Section, sentences: &[Sentence], exception: &Type) -> Said {
    let exception = exception.erasure();
    if !scope.checker(section).can_name_type(&exception) {
        return Said::lost(Reason::Ungrounded);
    }
    let lexicon = &scope.language.lexicon;
    let mut main = sentences.iter().filter(|sentence| !sentence.is_aside);
    let Some(first) = main.next() else { return Said::lost(Reason::NoParse) };
    let lists_causes = first.tokens.len() <= 2 || lexicon.has_phrase(List::TagListsCauses, &first.tokens);
    let is_cause = |sentence: &&Sentence| {
        lexicon.opens(List::TagAddsCause, &sentence.tokens)
            || (sentence.is_item && lists_causes && sentence.is_first_in_block)
    };
    let (causes, comments): (Vec<_>, Vec<_>) = main.partition(is_cause);
    let is_hedged = comments.iter().any(|sentence| sentence.has_word_of(List::Hedge, lexicon))
        || sentences
            .iter()
            .any(|sentence| sentence.is_aside && sentence.has_word_of(List::AsideHedge, lexicon));
    let mut said = Said::default();
    for sentence in [first].into_iter().chain(causes) {
        let reading = scope.reading(section, &sentence.tokens);
        let found = reading.best(Start::Throws, |term| {
            let mut said = Said::default();
            reading.throws(term, &exception, is_hedged, &mut said);
            let unread = said.unread;
            (said, unread)
        });
        said.absorb(found.unwrap_or_else(|| Said::lost(Reason::NoParse)));
    }
    // What else the text says may be another cause, so other calls may throw this too.
    if !comments.is_empty() || first.is_glossed {
        said.lost.get_or_insert(Reason::NoParse);
    }
    if said.oracles.is_empty() && names_a_stranger(scope, section, first) {
        said.lost = Some(Reason::Stale);
    }
    said
}

/// Whether the sentence starts by comparing a name that is nowhere else in the comment, its class or those around it.
fn names_a_stranger(scope: &Scope, section: &Section, sentence: &Sentence) -> bool {
    let [first, subject, rest @ ..] = sentence.tokens.as_slice() else { return false };
    let lexicon = &scope.language.lexicon;
    let name = subject.text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
    let is_compared = subject.text[name.len()..].trim_start().starts_with(['<', '>', '='])
        || (name == subject.text && rest.first().is_some_and(|verb| lexicon.has(List::WordIs, &verb.word)));
    let others = scope.sections.iter().filter(|(other, _)| !matches!(other.topic, Topic::Throws(_)));
    lexicon.has(List::WordIf, &first.word)
        && subject.kind == TokenKind::Code
        && is_compared
        && name.starts_with(char::is_lowercase)
        && section.inherited_from.is_none()
        && scope.checker(section).parameter_named(name).is_none()
        && std::iter::successors(Some(scope.member.class.name.clone()), ClassName::outer)
            .chain(scope.symbols.static_imports(name, &scope.member.class))
            .all(|class| scope.symbols.field(&class, name).is_none())
        && !others.flat_map(|(other, _)| &other.spans).any(|span| {
            span.text
                .to_lowercase()
                .split(|c: char| !c.is_alphanumeric())
                .any(|word| word == name.to_lowercase())
        })
}

impl Reading<'_> {
    /// What the description's last sentence demands, if this is the only `@throws`.
    fn demanded(&self) -> Option<Meaning> {
        let sections = self.scope.sections.iter();
        sole(sections.clone().filter(|(own, _)| matches!(own.topic, Topic::Throws(_))))?;
        let (section, sentences) = sections.clone().find(|(own, _)| own.topic == Topic::Description)?;
        let reading = self.scope.reading(section, &sentences.last().filter(|own| !own.is_aside)?.tokens);
        reading.best(Start::Duties, |term| {
            let meaning = reading.meaning(term, Focus::default());
            let unread = meaning.unread;
            (meaning, unread)
        })
    }

    /// What the `@param` of the only parameter demands, if this is the only `@throws` and comes right after it.
    fn demanded_of_argument(&self) -> Option<Meaning> {
        let topics: Vec<_> = self.scope.sections.iter().map(|(own, _)| &own.topic).collect();
        let is_next = matches!(topics.as_slice(), [.., Topic::Param { .. }, Topic::Throws(_)]);
        let demand = sole(&self.scope.demands).filter(|own| is_next && **own != Condition::TRUE)?;
        Some(Meaning::exact(demand.clone()).negated().loosely().negated())
    }

    fn throws(&self, term: &Term, exception: &Type, is_optional: bool, said: &mut Said) {
        match term.form() {
            Form::May(inner) => self.throws(inner, exception, true, said),
            Form::Then(parts) => {
                parts.iter().for_each(|part| self.throws(part, exception, is_optional, said))
            }
            Form::Unmet => {
                match self.demanded().filter(|own| !own.is_unknown()).or_else(|| self.demanded_of_argument())
                {
                    Some(demand) => said.throws(&demand.negated(), exception, is_optional),
                    None => said.lose(Reason::Ungrounded),
                }
            }
            Form::OnRepeat => {
                let is_plain = !is_optional && self.scope.member.parameters.is_empty();
                let is_unchecked = self.checker.is_a(exception, "java/lang/RuntimeException");
                let Some(again) = self.own_call().filter(|_| is_plain && is_unchecked) else {
                    return said.lose(Reason::Ungrounded);
                };
                let (applies, action) = (Condition::TRUE, Some(Action::Refused(again.uncast())));
                let property =
                    Property { rule: Rule::BrokenPostcondition, applies, action, condition: Condition::TRUE };
                said.absorb(Said::of_property(Condition::TRUE, property));
                // Nothing tells which other calls are second ones.
                said.lose(Reason::Ambiguous);
            }
            Form::When(condition) if !condition.is_none() => {
                said.throws(&self.meaning(condition, Focus::default()), exception, is_optional);
            }
            _ => {}
        }
    }
}
