//! Translates the sentences of a description that state a precondition, result or exception.

use super::returns::{self, Case};
use super::said::Said;
use crate::english::Token;
use crate::javadoc::java::{ClassKind, Section, SpanKind, Topic, Type};
use crate::javadoc::oracle::{Claim, Condition, Quantifier, Reason};
use crate::javadoc::translate::ground::meaning::Meaning;
use crate::javadoc::translate::ground::reading::{Reading, Scope};
use crate::javadoc::translate::ground::referent::Focus;
use crate::javadoc::translate::language::text::Sentence;
use crate::javadoc::translate::language::{Form, List, Role, Start, Term, Words};
use crate::javadoc::translate::sole;

/// What each sentence says. One that claims something and was not read has the reason.
pub fn translate<'s>(
    scope: &Scope,
    section: &Section,
    sentences: &'s [Sentence],
) -> Vec<(&'s Sentence, Said)> {
    let lexicon = &scope.language.lexicon;
    let mut found = Vec::new();
    // A case that was not understood may take precedence over those after it.
    let mut follows_unread_case = false;
    let mut list_is_conditional = false;
    let returns_function = is_function(&scope.member.returns, scope);
    let wholes: Vec<_> = sentences.chunk_by(|one, next| next.is_aside && next.start == one.start).collect();
    for (number, whole) in wholes.iter().enumerate() {
        let [sentence, asides @ ..] = whole else { continue };
        let role = if number == 0 { Role::Summary } else { Role::Sentence };
        let claims = |part: &Sentence| lexicon.claims(without_samples(part, section), role);
        if !sentence.is_item && !sentence.is_aside {
            list_is_conditional = sentence.has_word_of(List::Conditional, lexicon);
        }
        let may_define =
            scope.member.returns == Type::BOOLEAN && lexicon.opens(List::Article, &sentence.tokens);
        if sentence.is_aside || !(may_define || sentence.has_word_of(List::ProseCue, lexicon)) {
            let reason = if whole.iter().any(claims) { Reason::NoParse } else { Reason::NoClaim };
            found.push((sentence, Said::lost(reason)));
            continue;
        }
        let next = wholes[number + 1..].iter().map(|next| &next[0]).find(|next| !next.is_aside);
        let is_qualified = next.is_some_and(|next| lexicon.has(List::Qualifying, &next.tokens[0].word));
        let reading = scope.reading_results(section, &sentence.tokens);
        let said = reading.best(Start::Prose, |term| {
            let said = reading.prose(term, sentence);
            let unread = said.unread;
            (said, unread)
        });
        let mut said = said.unwrap_or_default();
        let is_understood = !said.oracles.is_empty() && said.lost.is_none();
        if let Some(guard) = said.oracles.is_empty().then(|| reading.permitted_null()).flatten() {
            said.claim(Claim::Accepts { guard }, false);
            // What the null brings about is not read.
            said.lose(Reason::NoParse);
        }
        let count = said.oracles.len();
        said.oracles.retain(|oracle| match &oracle.claim {
            Claim::Ensures { .. } | Claim::Accepts { .. } if returns_function => false,
            _ if is_qualified || (sentence.is_item && list_is_conditional) => false,
            Claim::Ensures { guard, .. } | Claim::Throws { guard, .. } if follows_unread_case => {
                *guard == Condition::TRUE || guard.disjuncts().iter().all(Condition::is_null_test)
            }
            _ => true,
        });
        if said.oracles.len() < count {
            said.lost = Some(Reason::Ambiguous);
        }
        if (count == 0 && claims(sentence)) || (sentence.is_glossed && asides.iter().any(claims)) {
            said.lose(Reason::NoParse);
        }
        follows_unread_case |= !is_understood && lexicon.has(List::WordCase, &sentence.tokens[0].word);
        found.push((sentence, said));
    }
    if !returns_function {
        super::summary::amend(scope, section, &mut found);
    }
    found
}

/// A block of code ends a sentence, and is a sample or a table.
fn without_samples<'s>(sentence: &'s Sentence, section: &Section) -> &'s [Token] {
    let is_sample = |token: &Token| {
        section.spans.get(token.origin).is_some_and(|span| span.kind == SpanKind::Preformatted)
    };
    sentence.tokens.split(is_sample).next().unwrap_or_default()
}

/// The description of a method that makes a function tells what that function returns.
fn is_function(ty: &Type, scope: &Scope) -> bool {
    let class = ty
        .class_name()
        .and_then(|name| scope.symbols.class(name))
        .filter(|class| class.kind == ClassKind::Interface);
    class.is_some_and(|class| {
        let methods = scope.symbols.methods(&class.name);
        let left_open =
            methods.iter().filter(|method| method.modifiers.is_abstract && &*method.name != "equals");
        sole(left_open).is_some_and(|only| !only.parameters.is_empty())
    })
}

impl Reading<'_> {
    fn prose(&self, term: &Term, sentence: &Sentence) -> Said {
        let mut said = Said::default();
        match term.form() {
            Form::Returns(cases) => {
                let (mut cases, unread) = self.cases(cases);
                // A summary is looser than the tag that it repeats.
                let has_tag = self.scope.sections.iter().any(|(section, _)| section.topic == Topic::Return);
                let is_loose = has_tag || sentence.is_glossed;
                for case in &mut cases {
                    match case {
                        Case::Plain(outcome) | Case::Remark(outcome) => {
                            let reason = outcome.reason.unwrap_or(Reason::Ambiguous);
                            *outcome = Meaning::unknown(reason, 1);
                        }
                        // That a guard is loosened loses nothing, but for a case that depends on its denial.
                        Case::When { guard, is_only, .. } if is_loose => {
                            let reason = if *is_only { Reason::Ambiguous } else { Reason::NoClaim };
                            *guard =
                                Meaning { reason: guard.reason.or(Some(reason)), ..guard.clone().loosely() };
                        }
                        _ => {}
                    }
                }
                let drops_last = is_loose && cases.iter().any(|case| matches!(case, Case::Otherwise(_)));
                said = returns::oracles(self.scope, self.section, cases, false, 0);
                if drops_last {
                    said.lose(Reason::Ambiguous);
                }
                said.unread = unread;
            }
            // In "if a, it gives x; if b, it gives y", the first case is no part of the second's condition.
            Form::Provided(condition, _) if self.spans_cases(condition) => {
                said = Said { unread: condition.extent().len(), ..Said::lost(Reason::Ambiguous) }
            }
            Form::Provided(condition, consequence) => self.consequence(condition, consequence, &mut said),
            Form::OfResult(words, definition) => {
                let is_own = self.scope.member.returns == Type::BOOLEAN
                    && self.is_name_of_result(self.tokens_of(words));
                said = if is_own {
                    self.prose(definition, sentence)
                } else {
                    Said { unread: self.tokens.len(), ..said }
                };
                // A definition gives both answers, unless a later sentence has more to say of its word.
                let is_defined =
                    |token: &Token| self.tokens_of(words).iter().any(|own| own.word == token.word);
                if said.oracles.len() > 1 && self.is_said_later(is_defined) {
                    said = Said::lost(Reason::Ambiguous);
                }
            }
            Form::Then(parts) => parts.iter().for_each(|part| said.absorb(self.prose(part, sentence))),
            Form::Unread(text) => said = Said { unread: text.extent().len(), ..Said::lost(Reason::NoParse) },
            Form::Require(_) => {
                let demand = self.demand(term, None);
                // A demand on the receiver's state is often one on implementers.
                if !demand.necessary.parameters().is_empty() || demand.is_unknown() {
                    said.require(&demand);
                }
            }
            Form::Afterwards(state) => {
                let state = self.meaning(state, Focus::default());
                said.note(&state);
                said.claim(
                    Claim::Ensures { guard: Condition::TRUE, condition: state.necessary },
                    state.model,
                );
            }
            Form::Equivalent(expression, form) => said = self.equivalent(expression, form),
            Form::EquivalentWith(callee, extra) => said = self.equivalent_with(callee, extra),
            Form::Order(relation, call) => said = self.order(relation, call),
            _ => {}
        }
        said
    }

    fn spans_cases(&self, condition: &Term) -> bool {
        self.tokens[condition.extent()].iter().any(|token| token.is(";"))
            && self.meaning(condition, Focus::default()).unread > 0
    }

    fn consequence(&self, condition: &Term, consequence: &Term, said: &mut Said) {
        match consequence.form() {
            Form::Yields(outcome) if self.result_is(outcome, true).is_unknown() => {
                *said = Said { unread: self.tokens.len(), ..Said::lost(Reason::NoParse) }
            }
            form @ (Form::ResultIs(outcome) | Form::Safely(outcome) | Form::Yields(outcome)) => {
                let (guard, result) =
                    (self.meaning(condition, Focus::default()), self.result_is(outcome, true));
                said.note(&guard);
                said.note(&result);
                said.ensure(guard.sufficient.clone(), result.necessary, guard.model || result.model);
                if matches!(form, Form::Safely(_)) && !guard.sufficient.looks_back() {
                    said.claim(Claim::Accepts { guard: guard.sufficient }, guard.model);
                } else {
                    said.accept_named(&guard.sufficient, guard.model);
                }
            }
            Form::Throws(exception) => match self.exception(exception) {
                Some(exception) => {
                    let reading =
                        Reading { plural: Quantifier::Any, ..self.scope.reading(self.section, self.tokens) };
                    said.throws(&reading.meaning(condition, Focus::default()), &exception, false);
                }
                None => *said = Said::lost(Reason::Ungrounded),
            },
            _ => {}
        }
    }

    fn exception(&self, name: Words) -> Option<Type> {
        // A class that throws one only through a collection has no import for it.
        let name = &self.tokens_of(name).first()?.text;
        let class = self
            .checker
            .type_named(name)
            .or_else(|_| self.checker.type_named(&format!("java.util.{name}")))
            .ok()?;
        self.checker.is_a(&class, "java/lang/Throwable").then_some(class)
    }
}
