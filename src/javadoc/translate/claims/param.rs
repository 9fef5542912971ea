//! Translates `@param`: what it demands, and what it permits.

use super::said::Said;
use crate::english::Token;
use crate::javadoc::java::Section;
use crate::javadoc::oracle::{Claim, Condition, Oracle, Reason};
use crate::javadoc::translate::ground::meaning::Meaning;
use crate::javadoc::translate::ground::reading::{Reading, Scope};
use crate::javadoc::translate::ground::referent::{Focus, Referent};
use crate::javadoc::translate::language::text::Sentence;
use crate::javadoc::translate::language::{Form, List, Role, Start, Term};

pub fn translate(scope: &Scope, section: &Section, sentences: &[Sentence], index: usize) -> Said {
    let lexicon = &scope.language.lexicon;
    let mut said = Said::default();
    for (number, sentence) in sentences.iter().enumerate() {
        let role = if number == 0 || sentence.is_aside { Role::Argument } else { Role::Sentence };
        let reading = scope.reading(section, &sentence.tokens);
        let read = || {
            reading.best(Start::Param, |term| {
                let mut said = Said::default();
                reading.remark(term, index, &mut said);
                let unread = said.unread;
                (said, unread)
            })
        };
        let found = (!sentence.is_item && sentence.has_cue(List::ParamCue, lexicon)).then(read).flatten();
        let found = found.filter(|found| !found.oracles.is_empty() || found.has_lost());
        said.absorb(found.unwrap_or_else(|| Said {
            lost: lexicon.claims(&sentence.tokens, role).then_some(Reason::NoParse),
            ..Said::default()
        }));
    }
    widen(&mut said, scope, sentences);
    said
}

/// Joins the demands, and lets in what the same tag permits: "from 1 to 9, or -1 for none".
fn widen(said: &mut Said, scope: &Scope, sentences: &[Sentence]) {
    let (demands, others): (Vec<_>, Vec<_>) = std::mem::take(&mut said.oracles)
        .into_iter()
        .partition(|oracle| matches!(oracle.claim, Claim::Requires { .. }));
    let conditions = |oracles: &[Oracle]| {
        let conditions = oracles.iter().filter_map(|oracle| match &oracle.claim {
            Claim::Requires { condition } | Claim::Accepts { guard: condition } => Some(condition.clone()),
            _ => None,
        });
        conditions.collect::<Vec<_>>()
    };
    let demand = Condition::and(conditions(&demands)).simplified();
    let permitted = conditions(&others);
    let exceptions = permitted
        .iter()
        .flat_map(Condition::disjuncts)
        .filter(|input| input.excludes(&demand))
        .cloned()
        .collect::<Vec<_>>();
    if exceptions.contains(&demand.negated()) {
        // "Not null" and "null means none" in one tag: one of them is misread, or stale.
        return said.lost = Some(Reason::Ambiguous);
    }
    // An exception that was not understood leaves the demand unsure.
    let is_excepted = sentences
        .iter()
        .skip(1)
        .any(|sentence| sentence.has_word_of(List::Excepting, &scope.language.lexicon));
    if !is_excepted {
        said.claim(
            Claim::Requires { condition: Condition::or([demand].into_iter().chain(exceptions)) },
            demands.iter().any(|oracle| oracle.model),
        );
    } else if !demands.is_empty() {
        said.lost = Some(Reason::NoParse);
    }
    said.oracles.extend(others);
}

impl Reading<'_> {
    fn remark(&self, term: &Term, index: usize, said: &mut Said) {
        let own = Referent::One(self.checker.parameter(index));
        match term.form() {
            Form::Then(parts) => parts.iter().for_each(|part| self.remark(part, index, said)),
            Form::Require(_) | Form::Provided(..) => {
                said.require(&self.demand(term, Some(index)));
                // "The non-null sorted names" says more than that they are not null.
                term.walk(&mut |part| {
                    if let Form::Headed(words) = part.form() {
                        self.pass_over(self.tokens_of(words), said);
                    }
                });
            }
            Form::Consequent(words) => {
                let words = self.tokens_of(words);
                if self.lexicon.opens(List::WordCase, words)
                    || self.lexicon.has_phrase(List::ClaimConsequence, words)
                {
                    said.lose(Reason::NoParse);
                }
            }
            Form::Permit(input, outcome) => {
                self.permit(&self.meaning(input, Focus { it: Some(&own), ..Focus::default() }), outcome, said)
            }
            Form::PermitOf(subject, input) => {
                let subject = self.referent(subject, Focus::default());
                match subject.value() == own.value() {
                    true => self.permit(
                        &self.meaning(input, Focus { it: Some(&own), ..Focus::default() }),
                        &Term::None,
                        said,
                    ),
                    false => {
                        said.unread += term.extent().len();
                        said.lose(Reason::Ungrounded);
                    }
                }
            }
            _ => {
                said.unread += term.extent().len();
                self.pass_over(&self.tokens[term.extent()], said);
            }
        }
    }

    fn pass_over(&self, words: &[Token], said: &mut Said) {
        if self.lexicon.claims(words, Role::Argument) {
            said.lose(Reason::NoParse);
        }
    }

    pub fn demand(&self, term: &Term, index: Option<usize>) -> Meaning {
        match term.form() {
            Form::Provided(condition, demand) if matches!(demand.form(), Form::Require(_)) => {
                self.meaning(condition, Focus::default()).negated().or(self.demand(demand, index))
            }
            Form::Require(condition) => self.demand(condition, index),
            // A bare formula in a description is a demand only if it speaks of this parameter.
            Form::Related(_) if self.denies_range() => {
                Meaning::unknown(Reason::Ambiguous, term.extent().len())
            }
            Form::Related(formula) => Some(self.meaning(formula, Focus::default()))
                .filter(|meaning| {
                    meaning.necessary.parameters().iter().any(|own| Some(*own) == index)
                        && !matches!(meaning.necessary, Condition::Test { .. })
                })
                .unwrap_or_else(|| Meaning::unknown(Reason::NoClaim, term.extent().len())),
            _ => self.meaning(term, Focus::default()),
        }
    }

    fn permit(&self, input: &Meaning, outcome: &Term, said: &mut Said) {
        said.note(input);
        said.claim(Claim::Accepts { guard: input.sufficient.clone() }, input.model);
        if !outcome.is_none() {
            let outcome = self.result_is(outcome, true);
            said.note(&outcome);
            said.ensure(input.sufficient.clone(), outcome.necessary, input.model || outcome.model);
        }
    }
}
