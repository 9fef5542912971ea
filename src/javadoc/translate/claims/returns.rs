//! Translates `@return`: a list of cases, each of which bears on the others.

pub use super::case::Case;
use super::said::Said;
use super::usual;
use crate::english::{TokenKind, split_identifier};
use crate::javadoc::java::{Section, Type};
use crate::javadoc::oracle::{Condition, Firmness, Fork, Reason, Target, Test, Value, ValueKind};
use crate::javadoc::translate::ground::meaning::Meaning;
use crate::javadoc::translate::ground::reading::{Reading, Scope};
use crate::javadoc::translate::ground::referent::Focus;
use crate::javadoc::translate::language::text::Sentence;
use crate::javadoc::translate::language::{Form, List, Role, Start, Term};

/// The cases of a tag, whether they are all that it says, and whether some claim in it was not read.
pub fn cases_of(scope: &Scope, section: &Section, sentences: &[Sentence]) -> (Vec<Case>, bool, bool) {
    let lexicon = &scope.language.lexicon;
    let mut cases = Vec::new();
    let mut is_whole = sentences.len() == 1;
    let mut lost = None;
    for (number, sentence) in sentences.iter().enumerate().filter(|(_, sentence)| !sentence.is_item) {
        let reading = scope.reading_results(section, &sentence.tokens);
        let could_claim = sentence.has_cue(List::ReturnCue, lexicon)
            || sentence.has_word_of(List::ResultCue, lexicon)
            || scope.member.returns.class_name() == Some(&scope.member.class.name)
                && sentence.tokens.len() <= 4
                && !scope.member.parameters.is_empty()
            || holds_elements(scope)
            || sentence.tokens.iter().any(|token| token.is_name);
        let found = could_claim.then(|| reading.best(Start::Return, |term| reading.cases(term))).flatten();
        // In "The gap is the free room, or 0 if a is null", the case is about the gap and not the result.
        let has_own_subject =
            number > 0 && lexicon.has_any(List::WordIs, &sentence.tokens[..sentence.tokens.len().min(5)]);
        // Further on, "if it is null" may speak of something that a sentence in between has brought up.
        let is_remote =
            number > 1 && lexicon.has_any(List::ResultPronoun, sentence.tokens.get(1..2).unwrap_or_default());
        let found = found.filter(|cases| match cases.as_slice() {
            _ if is_remote => false,
            [Case::Plain(outcome), ..] => !(has_own_subject && outcome.is_unknown()),
            // "Non-negative means a match" does not call every result so.
            [Case::Remark(_), Case::Plain(outcome), ..] => !(number > 0 && outcome.is_unknown()),
            _ => true,
        });
        if found.as_ref().is_none_or(|cases| {
            cases.iter().all(|case| matches!(case, Case::Plain(outcome) if outcome.is_unknown()))
        }) && sentence.has_word_of(List::ClaimCue, lexicon)
        {
            lost = Some(Reason::NoParse);
            // It may hold a case of its own.
            cases.push(Case::When {
                guard: Meaning::unknown(Reason::NoParse, 1),
                outcome: Meaning::unknown(Reason::NoParse, 1),
                is_only: false,
            });
        }
        let is_plain = |case: &Case| number > 0 && matches!(case, Case::Plain(_));
        if found.as_ref().is_none_or(|cases| cases.iter().any(is_plain))
            && lexicon.claims(&sentence.tokens, if number == 0 { Role::Result } else { Role::Sentence })
        {
            lost = Some(Reason::NoParse);
        }
        is_whole &= !sentence.is_glossed;
        // In "as it is negative, zero or positive", the last two are no remark on the result.
        let lists_signs = lexicon.has_phrase(List::ResultSigns, &sentence.tokens);
        let found =
            found.filter(|cases| !(lists_signs && cases.iter().any(|case| matches!(case, Case::Remark(_)))));
        let found = found.unwrap_or_else(|| vec![Case::Plain(Meaning::unknown(Reason::NoClaim, 1))]);
        cases.extend(found.into_iter().filter(|case| number == 0 || !matches!(case, Case::Plain(_))).map(
            |case| match case {
                Case::When { guard, outcome, .. } if sentence.is_glossed => {
                    Case::When { guard: guard.loosely(), outcome, is_only: false }
                }
                other => other,
            },
        ));
    }
    (cases, is_whole, lost.is_some())
}

/// Any word may then be a quality of the elements.
pub fn holds_elements(scope: &Scope) -> bool {
    let element = match &scope.member.returns {
        Type::Array(element) => Some(&**element),
        Type::Class { arguments, .. } => arguments.first(),
        _ => None,
    };
    matches!(element, Some(Type::Class { .. }))
}

pub fn translate(scope: &Scope, section: &Section, sentences: &[Sentence]) -> Said {
    let lexicon = &scope.language.lexicon;
    let (cases, is_whole, has_lost) = cases_of(scope, section, sentences);
    let mentions_null = sentences
        .iter()
        .flat_map(|sentence| &sentence.tokens)
        .filter(|token| lexicon.has(List::WordNull, &token.word))
        .count();
    let has_one_case = is_whole && matches!(cases.as_slice(), [Case::Plain(_), Case::When { .. }]);
    let mut said = oracles(scope, section, cases, is_whole, mentions_null);
    scope.reading(section, &sentences[0].tokens).add_fallback(&mut said, has_one_case);
    if has_lost || sentences.iter().any(|own| own.is_item && lexicon.claims(&own.tokens, Role::Result)) {
        said.lose(Reason::NoParse);
    }
    // The class may have its own idea of what is the same, which the list that it hands out does not share.
    for oracle in said.oracles.iter_mut().filter(|own| {
        own.claim.guard().is_some_and(|guard| guard.mentions(|value| searches_a_list(scope, section, value)))
    }) {
        oracle.firmness = oracle.firmness.max(Firmness::Usual);
    }
    said
}

/// `getItems().contains(item)`, on a member that is itself such a test.
fn searches_a_list(scope: &Scope, section: &Section, value: &Value) -> bool {
    let ValueKind::Call { target: Target::Instance(list), arguments, .. } = &value.kind else { return false };
    scope.member.returns == Type::BOOLEAN
        && matches!(list.kind, ValueKind::Call { .. })
        && arguments
            .iter()
            .any(|own| own.ty.class_name().is_some_and(|class| !scope.symbols.is_in_jdk_package(class)))
        && scope.checker(section).is_a(&list.ty, "java/util/Collection")
}

impl Reading<'_> {
    /// The cases of a parse, and how many tokens they leave unread.
    pub fn cases(&self, term: &Term) -> (Vec<Case>, usize) {
        let case = match term.form() {
            Form::Then(parts) => {
                let (cases, unread): (Vec<_>, Vec<_>) = parts.iter().map(|part| self.cases(part)).unzip();
                return (cases.into_iter().flatten().collect(), unread.iter().sum());
            }
            Form::Guarded(guard, outcome) => {
                let form @ (Form::When(condition) | Form::Iff(condition) | Form::Only(condition)) =
                    guard.form()
                else {
                    return (Vec::new(), 0);
                };
                let (guard, outcome) = (self.guard(condition), self.result_is(outcome, true));
                match form {
                    Form::Only(_) => Case::Only { guard, outcome },
                    _ => Case::When { guard, outcome, is_only: matches!(form, Form::Iff(_)) },
                }
            }
            Form::Otherwise(outcome) => Case::Otherwise(self.result_is(outcome, outcome.extent().len() == 1)),
            Form::Plain(outcome) => self.unguarded(outcome),
            Form::Remark(quality) => Case::Remark(self.result_is(quality, false)),
            Form::Perhaps(quality) => Case::Perhaps(self.result_is(quality, false)),
            _ => return (Vec::new(), 0),
        };
        let unread = match &case {
            Case::When { guard, outcome, .. } | Case::Only { guard, outcome } => {
                guard.unread + outcome.unread
            }
            Case::Otherwise(outcome)
            | Case::Plain(outcome)
            | Case::Remark(outcome)
            | Case::Perhaps(outcome) => outcome.unread,
        };
        (vec![case], unread)
    }

    /// In "from 1 to 365, or 366 in a leap year", the last part is a case, though it has no "if".
    fn unguarded(&self, term: &Term) -> Case {
        let (outcome, start) = (self.result_is(term, false), term.extent().start);
        let follows_pause = start >= 2 && self.tokens[start - 2].is(",");
        let is_number = self.tokens.get(start).is_some_and(|token| token.kind == TokenKind::Number);
        match outcome.is_unknown() && follows_pause && is_number {
            true => Case::When { guard: Meaning::unknown(Reason::NoParse, 0), outcome, is_only: false },
            false => Case::Plain(outcome),
        }
    }

    /// In "-1 if a is less, 1 for more or if a is NaN", the grammar does not see the second case begin.
    fn guard(&self, condition: &Term) -> Meaning {
        let whole = self.meaning(condition, Focus::default());
        let may_open_case = |at: &usize| {
            let (before, token) = (&self.tokens[at - 1], &self.tokens[*at]);
            let is_literal = token.kind == TokenKind::Number
                || [List::WordBoolean, List::WordNull]
                    .iter()
                    .any(|list| self.lexicon.has(*list, &token.word));
            is_literal && (before.is(",") || before.is(";"))
        };
        match condition.extent().skip(1).find(may_open_case) {
            Some(end) if whole.unread > 0 && self.scope.forks.turns(Fork::DroppedCase) => {
                Meaning { unread: whole.unread, ..self.alternatives_before(condition, end) }
            }
            _ => whole,
        }
    }

    fn alternatives_before(&self, condition: &Term, end: usize) -> Meaning {
        match condition.form() {
            Form::Or(a, b) | Form::Choice(a, b) => {
                self.alternatives_before(a, end).or(self.alternatives_before(b, end))
            }
            _ if condition.extent().start < end => self.meaning(condition, Focus::default()),
            _ => Meaning::unknown(Reason::NoParse, 1),
        }
    }
}

/// `is_whole`: nothing else in the text could add a case.
pub fn oracles(
    scope: &Scope,
    section: &Section,
    cases: Vec<Case>,
    is_whole: bool,
    mentions_null: usize,
) -> Said {
    let mut said = Said::default();
    let Ok(result) = scope.checker(section).result() else { return Said::lost(Reason::NoClaim) };
    let conditional = || {
        cases.iter().filter_map(|case| {
            if let Case::When { guard, outcome, .. } = case { Some((guard, outcome)) } else { None }
        })
    };
    let plain = || {
        cases.iter().filter_map(|case| {
            if let Case::Plain(outcome) | Case::Perhaps(outcome) = case { Some(outcome) } else { None }
        })
    };
    let no_case_holds = || Condition::and(conditional().map(|(guard, _)| guard.necessary.negated()));
    let uses_model = conditional().any(|(guard, _)| guard.model);
    let speaks_of_throwing = section
        .spans
        .iter()
        .any(|span| scope.language.lexicon.is_mentioned(List::MentionThrowing, &span.text));
    let has_otherwise = cases.iter().any(|case| matches!(case, Case::Otherwise(_)));
    for (position, case) in cases.iter().enumerate() {
        match case {
            Case::When { guard, outcome, is_only } => {
                said.note(guard);
                let model = guard.model || outcome.model;
                let mut results = vec![outcome.necessary.clone()];
                let dropped = dropped_results(&cases, position, guard, &result.ty);
                if !dropped.is_empty() && scope.forks.turns(Fork::DroppedCase) {
                    results.extend(dropped);
                }
                match usual::is_depicted(outcome) && results.len() == 1 {
                    true => usual::ensure(guard.sufficient.clone(), &outcome.necessary, model, &mut said),
                    false => said.ensure(guard.sufficient.clone(), Condition::or(results), model),
                }
                if !outcome.is_unknown() || !speaks_of_throwing {
                    said.accept_named(&guard.sufficient, guard.model);
                }
                // "True if" is how docs say "true if and only if".
                let is_boolean = result.ty == Type::BOOLEAN
                    && matches!(&outcome.necessary, Condition::Test { test: Test::Holds(value), .. } if *value == result);
                let is_converse_meant = *is_only || (is_boolean && is_whole && cases.len() == 1);
                if is_converse_meant && is_boolean && is_loose(scope) {
                    said.lose(Reason::Ambiguous);
                } else if outcome.is_exact() && is_converse_meant {
                    said.ensure(guard.necessary.negated(), outcome.necessary.negated(), model);
                }
            }
            Case::Only { guard, outcome } => {
                said.note(guard);
                said.ensure(
                    guard.necessary.negated(),
                    outcome.sufficient.negated(),
                    guard.model || outcome.model,
                );
            }
            Case::Plain(outcome) | Case::Otherwise(outcome) if usual::is_depicted(outcome) => {
                let others = cases.iter().enumerate().filter(|(at, _)| *at != position).map(|(_, own)| own);
                usual::promise(scope, outcome, others, &mut said);
            }
            Case::Otherwise(outcome) if conditional().next().is_some() && plain().next().is_none() => {
                said.ensure(no_case_holds(), outcome.necessary.clone(), uses_model || outcome.model);
            }
            Case::Plain(outcome) if plain().count() == 1 && !has_otherwise => {
                said.ensure(no_case_holds(), outcome.necessary.clone(), uses_model || outcome.model);
            }
            Case::Remark(quality) => {
                said.note(quality);
                let mut quality_holds = quality.necessary.clone();
                let others = cases
                    .iter()
                    .filter_map(|case| if let Case::Otherwise(outcome) = case { Some(outcome) } else { None })
                    .chain(plain());
                if others
                    .into_iter()
                    .any(|other| !other.is_unknown() && other.necessary.excludes(&quality_holds))
                {
                    said.lost = Some(Reason::Ambiguous);
                    continue;
                }
                let denies_null =
                    quality_holds.conjuncts().contains(&Condition::null(result.clone()).negated());
                if mentions_null > 0 && !denies_null && result.ty.is_reference() {
                    quality_holds = Condition::or([Condition::null(result.clone()), quality_holds]);
                }
                // A case with a result of its own is an exception to the remark.
                let is_exception = |outcome: &Meaning| {
                    if outcome.is_unknown() {
                        !denies_null || mentions_null > 1
                    } else {
                        !outcome.necessary.prerequisites().contains(&quality_holds)
                            && (!denies_null || outcome.necessary.is_null_test())
                    }
                };
                // Where it is not known when such a case applies, its result is allowed on any call.
                let (anywhere, exceptions): (Vec<_>, Vec<_>) = conditional()
                    .filter(|(_, outcome)| is_exception(outcome))
                    .partition(|(guard, outcome)| guard.is_unknown() && outcome.is_exact() && !denies_null);
                let allowed = anywhere.into_iter().map(|(_, outcome)| outcome.necessary.clone());
                let quality_holds = Condition::or([quality_holds].into_iter().chain(allowed));
                let exceptions = exceptions.into_iter().map(|(guard, _)| guard.necessary.negated());
                said.ensure(Condition::and(exceptions), quality_holds, quality.model);
            }
            Case::Plain(outcome) | Case::Otherwise(outcome) if !outcome.is_unknown() => {
                said.lose(Reason::Ambiguous)
            }
            _ => {}
        }
        if let Case::When { outcome, .. }
        | Case::Only { outcome, .. }
        | Case::Otherwise(outcome)
        | Case::Plain(outcome) = case
        {
            outcome.reason.into_iter().for_each(|reason| said.lose(reason));
        }
    }
    said
}

/// `equalsIgnoreCase` is "true if the strings are equal", and for some others too.
fn is_loose(scope: &Scope) -> bool {
    let words = split_identifier(&scope.member.name);
    words.iter().skip(1).any(|word| scope.language.lexicon.has(List::WordLoosening, word))
}

/// The results of the other cases that may hold along with the one at this position, as their conditions were not
/// understood. A case for null wins over them, and after "true if", "false if" only says the same again.
fn dropped_results(cases: &[Case], position: usize, own: &Meaning, ty: &Type) -> Vec<Condition> {
    let may_yield = !own.is_unknown() && !own.sufficient.disjuncts().iter().all(Condition::is_null_test);
    let result = |(at, case): (usize, &Case)| match case {
        Case::When { guard, outcome, .. } if guard.unread > 0 && !outcome.is_unknown() => {
            let may_win = at < position || at > position && *ty != Type::BOOLEAN;
            (may_win && !guard.necessary.excludes(&own.sufficient)).then(|| outcome.necessary.clone())
        }
        _ => None,
    };
    cases.iter().enumerate().filter(|_| may_yield).filter_map(result).collect()
}
