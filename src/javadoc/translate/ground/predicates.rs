//! Grounds conditions, and what is said of things.

use super::meaning::{Meaning, unknown};
use super::profile::{Nouns, words_of};
use super::reading::Reading;
use super::referent::{Focus, Referent};
use crate::english::same_stem;
use crate::javadoc::java::Topic;
use crate::javadoc::oracle::{Condition, Quantifier, Reason, Test, Value, ValueKind};
use crate::javadoc::translate::language::{Form, List, Term};

impl Reading<'_> {
    pub fn meaning(&self, term: &Term, focus: Focus) -> Meaning {
        let inner = |term| self.meaning(term, focus);
        match term.form() {
            Form::Java(template, arguments) => self.template(template, arguments, focus),
            Form::Is(subject, predicate) => self.statement(subject, predicate, term, focus),
            Form::And(a, b) | Form::Or(a, b) | Form::Choice(a, b) if self.may_deny_both(a, b) => {
                Meaning::unknown(Reason::Ambiguous, term.extent().len())
            }
            Form::Choice(a, b) if self.share_a_noun(a, b) => {
                Meaning::unknown(Reason::Ambiguous, term.extent().len())
            }
            Form::And(a, b) => {
                let both = inner(a).and(inner(b));
                if [a, b].iter().any(|part| matches!(part.form(), Form::Choice(..))) {
                    both.loosely()
                } else {
                    both
                }
            }
            Form::Or(a, b) | Form::Choice(a, b) => match (inner(a), inner(b)) {
                (_, rest) if rest.is_unknown() && self.may_deny_list(a, b) => {
                    Meaning::unknown(Reason::Ambiguous, term.extent().len())
                }
                (first, _) if first.is_unknown() && self.goes_on_listing(a, b) => {
                    Meaning::unknown(Reason::Ambiguous, term.extent().len())
                }
                (first, rest) => first.or(rest),
            },
            Form::Not(a) => inner(a).negated(),
            Form::Deny(a) => self.denial(a, focus),
            Form::Loosely(a) => inner(a).loosely(),
            Form::Wholly(a) => Some(inner(a))
                .filter(|meaning| meaning.unread == 0)
                .unwrap_or_else(|| Meaning::unknown(Reason::Ungrounded, term.extent().len())),
            Form::Clause(words, clause) => match inner(clause) {
                meaning if meaning.is_unknown() => {
                    self.guess_clause(self.tokens_of(words)).unwrap_or(meaning)
                }
                meaning => meaning,
            },
            Form::Doing(words, condition) => {
                let name = words_of(&self.scope.member.name);
                let is_own = self
                    .tokens_of(words)
                    .iter()
                    .any(|verb| name.iter().any(|own| same_stem(own, &verb.word)));
                if is_own { inner(condition) } else { unknown(Reason::Ungrounded) }
            }
            Form::Group(a) => inner(a),
            Form::Throwing(a) if self.is_guard_of_exception() => inner(a),
            Form::Raising(ty, a) if self.is_raising(ty) => inner(a),
            Form::Raising(..) => unknown(Reason::Ungrounded),
            Form::Refused => self.refused(),
            Form::Stepping(a) if self.is_stepping() => inner(a),
            Form::NeedsFile(a) if self.needs_file() => inner(a),
            Form::Stepping(_) | Form::NeedsFile(_) => unknown(Reason::Ungrounded),
            Form::DoneBy(agent, deed) => self.done_by(self.tokens_of(agent), self.tokens_of(deed)),
            Form::None => Meaning::exact(Condition::TRUE),
            Form::First(options) => {
                let mut best: Option<Meaning> = None;
                for meaning in options.iter().filter(|option| !option.is_none()).map(inner) {
                    if !meaning.is_unknown() && meaning.unread == 0 {
                        return meaning;
                    }
                    best = best.filter(|best| !best.is_unknown() || meaning.is_unknown()).or(Some(meaning));
                }
                best.unwrap_or_else(|| unknown(Reason::NoParse))
            }
            Form::For(ty, then, otherwise) => inner(if self.is_for(ty, focus) { then } else { otherwise }),
            Form::Restated(text, again) => self.restated(text, again, focus),
            Form::Worded(words, predicate) => match inner(predicate) {
                meaning if meaning.is_unknown() => {
                    self.guess_wording(self.tokens_of(words), focus).unwrap_or(meaning)
                }
                meaning => meaning,
            },
            Form::Apply(operator, _) if operator.is_absent() => Meaning::exact(Condition::TRUE),
            Form::Apply(operator, arguments) => operator.template().map_or_else(
                || unknown(Reason::NoParse),
                |template| self.template(template, arguments, focus),
            ),
            Form::SameAs(a, b) => {
                let object = |term| {
                    self.thing(term, focus)
                        .filter(|own| own.ty.is_reference() && !matches!(own.kind, ValueKind::Literal(_)))
                };
                let equal = object(a).zip(object(b)).and_then(|(a, b)| self.same_value(&a, &b));
                equal.map_or_else(|| unknown(Reason::IllTyped), Meaning::exact)
            }
            Form::Interval(formula) => self.interval(formula, focus),
            Form::Holds(code) => self.formula(code),
            Form::Mutual(relation) => relation
                .template()
                .map_or_else(|| unknown(Reason::NoParse), |template| self.mutual(template, focus)),
            Form::Range(low, high, ends) => self.range(low, high, ends, focus),
            Form::Unknown => unknown(Reason::NoParse),
            Form::Unread(text) => {
                self.last_subject.replace(Some(Referent::Unknown(Reason::Ungrounded)));
                self.last_owner.replace(Some(Referent::Unknown(Reason::Ungrounded)));
                Meaning::unknown(Reason::NoParse, text.extent().len())
            }
            _ => self.of_results(term, focus).unwrap_or_else(|| {
                let it = focus.it.and_then(Referent::value);
                it.map_or_else(|| unknown(Reason::Ungrounded), |it| self.quality(term, it, focus))
            }),
        }
    }

    /// "Is positive or negative overflow" is not two clauses.
    fn share_a_noun(&self, first: &Term, second: &Term) -> bool {
        let edges = [self.tokens[first.extent()].last(), self.tokens[second.extent()].first()];
        edges.iter().all(|edge| edge.is_some_and(|word| self.lexicon.has(List::WordSign, &word.word)))
    }

    /// `whole` is the term that joins the two.
    fn statement(&self, subject: &Term, predicate: &Term, whole: &Term, focus: Focus) -> Meaning {
        let referent = match self.referent(subject, Focus { is_subject: true, ..focus }) {
            referent if self.is_guessed_parameter(subject, &referent, predicate) => {
                Referent::Unknown(Reason::Ambiguous)
            }
            referent => referent,
        };
        if focus.it.is_none() {
            // After "the buffer's position", "its" is the buffer's.
            let topic = match subject.likeliest().form() {
                Form::Of(_, owner) => self.referent(owner, focus),
                _ => referent.clone(),
            };
            self.last_owner.replace(Some(topic));
            self.last_subject.replace(Some(referent.clone()));
        }
        if subject.readings().iter().any(|reading| matches!(reading.form(), Form::TheResult))
            && let Some(meaning) = self.result_overflows(predicate)
        {
            return meaning;
        }
        let mut meaning = self.said_of(&referent, predicate, focus);
        if meaning.is_unknown() && matches!(referent, Referent::Unknown(Reason::Ungrounded)) {
            let by_key = || Some(self.said_of(&self.key_for(subject, predicate)?, predicate, focus));
            meaning = by_key()
                .or_else(|| self.by_its_stage(subject, predicate, focus))
                .or_else(|| self.by_another_name(subject, predicate, focus))
                .unwrap_or(meaning);
        }
        if meaning.is_unknown()
            && is_collective(predicate)
            && let Some(pair) = self.counterparts(subject)
        {
            meaning = self.said_of(&pair, predicate, focus);
        }
        if meaning.is_unknown()
            && matches!(referent, Referent::Unknown(Reason::Ungrounded))
            && self.scope.paraphrases.is_some()
        {
            let guess = |subject| {
                self.guess_noun(subject, |referent| {
                    self.said_of(referent, predicate, Focus { is_guessed: true, ..focus })
                })
            };
            meaning = subject.readings().iter().flat_map(Term::readings).find_map(guess).unwrap_or(meaning);
        }
        if meaning.is_unknown() {
            Meaning { unread: whole.extent().len().max(1), ..meaning }
        } else {
            meaning
        }
    }

    /// "The booking is cancelled", of a `Reservation`: a noun that is no class's name, with a state that only the
    /// receiver's enum has.
    fn by_its_stage(&self, subject: &Term, predicate: &Term, focus: Focus) -> Option<Meaning> {
        let [article, noun] =
            self.tokens.get(subject.extent().start.checked_sub(1)?..subject.extent().end)?
        else {
            return None;
        };
        let (first, rest) = noun.word.split_at_checked(1)?;
        let is_other = self.checker.class_named(&(first.to_uppercase() + rest)).is_some()
            || !self.fits(&Nouns::of(std::slice::from_ref(noun), self.lexicon)).is_empty();
        (self.lexicon.has(List::Article, &article.word) && !is_other).then_some(())?;
        let meaning = self.said_of(&Referent::One(self.checker.this().ok()?), predicate, focus);
        let is_stage = |part: &Condition| matches!(part, Condition::Test { test: Test::Same(_, constant), .. } if matches!(constant.kind, ValueKind::Field { .. }));
        let mut parts = meaning.sufficient.disjuncts().iter().flat_map(Condition::conjuncts);
        parts.all(is_stage).then_some(meaning)
    }

    /// Whether a subject that the text leaves out would be a parameter only because the predicate fits that.
    fn is_guessed_parameter(&self, subject: &Term, referent: &Referent, predicate: &Term) -> bool {
        let is_unsaid = match subject.likeliest().form() {
            Form::Implicit => true,
            Form::Pronoun => self.last_subject.borrow().is_none(),
            _ => false,
        };
        let (true, Referent::OneOf(values)) = (is_unsaid, referent) else { return false };
        let is_receiver = |place: &Term| matches!(place.likeliest().form(), Form::This(_));
        let mut is_sought = false;
        predicate
            .walk(&mut |term| is_sought |= matches!(term.form(), Form::Within(place) if is_receiver(place)));
        if is_sought {
            // What is looked for in "if found" comes first among the parameters.
            return values.iter().any(|value| value.as_parameter() > Some(0));
        }
        // In "the previous name if not empty", it is that name which is not empty.
        !matches!(self.section.topic, Topic::Throws(_))
            && values.iter().any(|value| value.kind == ValueKind::This)
            && self.lexicon.has_any(List::NounEarlier, self.tokens)
    }

    /// Applies a predicate to each thing that its subject refers to.
    fn said_of(&self, subject: &Referent, predicate: &Term, focus: Focus) -> Meaning {
        let is_collective = is_collective(predicate);
        if is_collective && let Referent::OneOf(values) = subject {
            let members = values.iter().cloned().map(Referent::One).collect();
            return self.said_of(
                &Referent::Group { quantifier: None, members, is_open: true },
                predicate,
                focus,
            );
        }
        if is_collective && matches!(subject, Referent::Group { .. }) {
            let each = |predicate| self.said_of(subject, predicate, focus);
            return match predicate.form() {
                Form::Or(a, b) => each(a).or(each(b)),
                Form::And(a, b) => each(a).and(each(b)),
                Form::Worded(_, a) => each(a),
                _ => self.meaning(predicate, Focus { it: Some(subject), ..focus }),
            };
        }
        // "Are both even or both odd" is not "each is even or odd".
        if let Form::Worded(words, inner) = predicate.form()
            && let Form::Or(a, b) = inner.form()
            && self.lexicon.has_phrase(List::WordOrBoth, self.tokens_of(words))
        {
            return self.said_of(subject, a, focus).or(self.said_of(subject, b, focus));
        }
        self.over(subject, focus, &|value, depth| {
            self.meaning(
                predicate,
                Focus { it: Some(&Referent::One(value.clone())), depth, is_subject: false, ..focus },
            )
        })
    }

    /// Combines what `say` says of each value in the referent, given the depth of quantifiers.
    pub fn over(&self, referent: &Referent, focus: Focus, say: &dyn Fn(&Value, usize) -> Meaning) -> Meaning {
        match referent {
            Referent::One(value) => say(value, focus.depth),
            Referent::Likely(value) => self.unless_allowed(say(value, focus.depth), value),
            Referent::OneOf(values) => {
                let mut fitting = values
                    .iter()
                    .map(|value| (say(value, focus.depth), value))
                    .filter(|(meaning, _)| !meaning.is_unknown());
                match (fitting.next(), fitting.next()) {
                    (Some((meaning, value)), None) => self.unless_allowed(meaning, value),
                    (None, _) => unknown(Reason::IllTyped),
                    _ => unknown(Reason::Ambiguous),
                }
            }
            Referent::FirstOf(options) => {
                let mut meanings = options.iter().map(|option| self.over(option, focus, say));
                meanings.find(|meaning| !meaning.is_unknown()).unwrap_or_else(|| unknown(Reason::IllTyped))
            }
            Referent::Group { quantifier, members, is_open } => {
                let meanings = members.iter().map(|member| self.over(member, focus, say));
                let quantifier = quantifier.unwrap_or(self.plural);
                let fitting = meanings.filter(|meaning| !is_open || !meaning.is_unknown());
                fitting.reduce(|a, b| a.join(b, quantifier)).unwrap_or_else(|| unknown(Reason::IllTyped))
            }
            Referent::Elements { quantifier, source, sequence, element } => {
                let mut depth = focus.depth;
                element.walk(&mut |value| {
                    if let ValueKind::Element(own) = value.kind {
                        depth = own
                    }
                });
                // Two quantifiers that were read at one depth would share a variable.
                if depth != focus.depth {
                    return unknown(Reason::Ambiguous);
                }
                say(element, depth + 1).map(|body| match body {
                    Condition::Constant(_) => body,
                    _ => Condition::Quantified {
                        quantifier: quantifier.unwrap_or(self.plural),
                        source: source.clone(),
                        sequence: *sequence,
                        depth,
                        body: Box::new(body),
                    },
                })
            }
            Referent::Unknown(reason) => unknown(*reason),
        }
    }

    /// An exception for null does not land on a parameter whose own text allows null, unless
    /// the text names it.
    fn unless_allowed(&self, meaning: Meaning, value: &Value) -> Meaning {
        let allows_null = matches!(value.kind, ValueKind::Parameter(index) if self.scope.allows_null[index]);
        let is_about_null = meaning.sufficient.disjuncts().iter().any(Condition::is_null_test);
        if allows_null && is_about_null && self.plural == Quantifier::Any {
            unknown(Reason::Ambiguous)
        } else {
            meaning
        }
    }
}

/// Whether it is said of several things together, as "differ" is.
fn is_collective(predicate: &Term) -> bool {
    let mut found = false;
    predicate.walk(&mut |term| found |= matches!(term.form(), Form::Mutual(_)));
    found
}
