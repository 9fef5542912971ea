//! Grounds conditions, and what is said of things.

use super::meaning::Meaning;
use super::reading::Reading;
use super::referent::{Focus, Referent};
use crate::english::Term;
use crate::javadoc::java::Topic;
use crate::javadoc::java::{Formula, Primitive, Type};
use crate::javadoc::oracle::{
    Checked, Checker, Comparison, Condition, Quantifier, Reason, Test, Value, ValueKind,
};

pub fn unknown(reason: Reason) -> Meaning {
    Meaning::unknown(reason, 1)
}

/// The alternatives of a `first`, or the term alone.
pub fn readings(term: &Term) -> &[Term] {
    match term.parts() {
        ("first", readings) => readings,
        _ => std::slice::from_ref(term),
    }
}

pub fn likeliest(term: &Term) -> &Term {
    match term.parts() {
        ("first", [first, ..]) => likeliest(first),
        _ => term,
    }
}

impl Reading<'_> {
    pub fn meaning(&self, term: &Term, focus: Focus) -> Meaning {
        let inner = |term| self.meaning(term, focus);
        if let Term::Code(code, arguments) = term {
            return self.template(code, arguments, focus);
        }
        match term.parts() {
            ("is", [subject, predicate]) => {
                let referent = self.referent(subject, Focus { is_subject: true, ..focus });
                if focus.it.is_none() {
                    // After "the buffer's position", "its" is the buffer's.
                    let topic = if let ("of", [_, owner]) = likeliest(subject).parts() {
                        self.referent(owner, focus)
                    } else {
                        referent.clone()
                    };
                    self.last_owner.replace(Some(topic));
                    self.last_subject.replace(Some(referent.clone()));
                }
                if readings(subject).iter().any(|reading| reading.parts().0 == "result")
                    && let Some(meaning) = self.result_overflows(predicate)
                {
                    return meaning;
                }
                let mut meaning = self.said_of(&referent, predicate, focus);
                if matches!(referent, Referent::Unknown(Reason::Ungrounded))
                    && self.scope.paraphrases.is_some()
                {
                    let guess = |subject| {
                        self.guess_noun(subject, |referent| {
                            self.said_of(referent, predicate, Focus { is_guessed: true, ..focus })
                        })
                    };
                    meaning = readings(subject).iter().flat_map(readings).find_map(guess).unwrap_or(meaning);
                }
                if meaning.is_unknown() {
                    Meaning { unread: term.extent().len().max(1), ..meaning }
                } else {
                    meaning
                }
            }
            ("and", [a, b]) => {
                let both = inner(a).and(inner(b));
                if [a, b].iter().any(|part| part.parts().0 == "choice") { both.loosely() } else { both }
            }
            ("or" | "choice", [a, b]) => inner(a).or(inner(b)),
            ("not", [a]) => inner(a).negated(),
            ("deny", [a]) => self.denial(a, focus),
            ("loosely", [a]) => inner(a).loosely(),
            ("wholly", [a]) => Some(inner(a))
                .filter(|meaning| meaning.unread == 0)
                .unwrap_or_else(|| Meaning::unknown(Reason::Ungrounded, term.extent().len())),
            ("clause", [words, clause]) => match inner(clause) {
                meaning if meaning.is_unknown() => {
                    self.guess_clause(self.tokens_of(words)).unwrap_or(meaning)
                }
                meaning => meaning,
            },
            ("group", [a]) => inner(a),
            ("none", _) => Meaning::exact(Condition::TRUE),
            ("first", options) => {
                let mut best: Option<Meaning> = None;
                for meaning in options.iter().filter(|option| !option.is_none()).map(inner) {
                    if !meaning.is_unknown() && meaning.unread == 0 {
                        return meaning;
                    }
                    best = best.filter(|best| !best.is_unknown() || meaning.is_unknown()).or(Some(meaning));
                }
                best.unwrap_or_else(|| unknown(Reason::NoParse))
            }
            ("for", [ty, then, otherwise]) => inner(if self.is_for(ty, focus) { then } else { otherwise }),
            ("restated", [text, again]) => {
                let (text, again) = (inner(text), inner(again));
                if again.is_exact() || text.is_unknown() {
                    again
                } else {
                    Meaning { unread: text.unread + again.unread, ..text.loosely() }
                }
            }
            ("worded", [words, predicate]) => match inner(predicate) {
                meaning if meaning.is_unknown() => {
                    self.guess_wording(self.tokens_of(words), focus).unwrap_or(meaning)
                }
                meaning => meaning,
            },
            ("apply", [Term::Code(code, _), arguments @ ..]) => self.template(code, arguments, focus),
            ("apply", [missing, ..]) if missing.is_none() => Meaning::exact(Condition::TRUE),
            ("holds", [code]) => self.formula(code),
            ("mutual", [Term::Code(code, _)]) => self.mutual(code, focus),
            ("range", [low, high, ends]) => self.range(low, high, ends, focus),
            ("unknown", span) => {
                if !span.is_empty() {
                    self.last_subject.replace(Some(Referent::Unknown(Reason::Ungrounded)));
                    self.last_owner.replace(Some(Referent::Unknown(Reason::Ungrounded)));
                }
                Meaning::unknown(Reason::NoParse, term.extent().len())
            }
            _ => focus
                .it
                .and_then(Referent::value)
                .map_or_else(|| unknown(Reason::Ungrounded), |it| self.quality(term, it, focus)),
        }
    }

    /// Applies a predicate to each thing that its subject refers to.
    fn said_of(&self, subject: &Referent, predicate: &Term, focus: Focus) -> Meaning {
        let mut is_collective = false;
        predicate.walk(&mut |term| is_collective |= term.parts().0 == "mutual");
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
            return match predicate.parts() {
                ("or", [a, b]) => each(a).or(each(b)),
                ("and", [a, b]) => each(a).and(each(b)),
                ("worded", [_, a]) => each(a),
                _ => self.meaning(predicate, Focus { it: Some(subject), ..focus }),
            };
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

    /// Java from the grammar, with its arguments bound to each value that they refer to.
    pub fn template(&self, code: &str, arguments: &[Term], focus: Focus) -> Meaning {
        let referents: Vec<_> = arguments
            .iter()
            .map(|argument| self.referent(argument, Focus { is_subject: false, ..focus }))
            .collect();
        self.bind(code, &referents, &[], focus)
    }

    pub fn bind(&self, code: &str, unbound: &[Referent], bound: &[&Value], focus: Focus) -> Meaning {
        match unbound.split_first() {
            Some((next, unbound)) => self.over(next, focus, &|value, depth| {
                self.bind(code, unbound, &[bound, &[value]].concat(), Focus { depth, ..focus })
            }),
            None => self.approximated(
                code,
                self.with_bindings(code, focus, bound, |checker, formula| checker.condition(formula)),
            ),
        }
    }

    pub fn with_bindings<T>(
        &self,
        code: &str,
        focus: Focus,
        arguments: &[&Value],
        check: impl Fn(Checker, &Formula) -> Checked<T>,
    ) -> Checked<T> {
        let template = self.scope.language.template(code).ok_or(Reason::NoParse)?;
        let it = focus.it.and_then(Referent::value);
        if template.needs_subject && it.is_none() {
            return Err(Reason::Ungrounded);
        }
        let bindings: Vec<_> = ["a", "b", "c"]
            .into_iter()
            .zip(arguments.iter().copied())
            .chain(it.map(|it| ("it", it)))
            .collect();
        check(Checker { bindings: &bindings, ..self.checker }, &template.formula)
    }

    /// English calls objects equal that `equals` may not, unless they are plain values, and
    /// Java's `<` is wrong for numbers that the text calls unsigned.
    fn approximated(&self, code: &str, condition: Checked<Condition>) -> Meaning {
        let is_plain = |value: &Value| {
            value.ty.unboxed().is_some()
                || value.ty.is_class("java/lang/String")
                || matches!(value.kind, ValueKind::Field { .. } | ValueKind::ClassLiteral(_))
        };
        let is_unsigned = || {
            self.scope
                .sections
                .iter()
                .flat_map(|(section, _)| &section.spans)
                .any(|span| span.text.contains("unsigned"))
        };
        match &condition {
            Ok(Condition::Compare { comparison, right, .. })
                if !matches!(comparison, Comparison::Equal | Comparison::NotEqual)
                    && matches!(right.kind, ValueKind::Parameter(_))
                    && self.section.topic == Topic::Return
                    && is_unsigned() =>
            {
                unknown(Reason::Ambiguous)
            }
            Ok(Condition::Test { test: Test::Equal(_, b) | Test::Same(_, b), expected })
                if !is_plain(b) && !code.starts_with("$same") =>
            {
                let meaning = Meaning::checked(condition.clone());
                if *expected {
                    meaning.loosely()
                } else {
                    Meaning { sufficient: Condition::Constant(false), ..meaning }
                }
            }
            _ => Meaning::checked(condition),
        }
    }

    /// Java from the comment.
    fn formula(&self, code: &Term) -> Meaning {
        let [token] = &self.tokens[code.extent()] else { return unknown(Reason::NoParse) };
        Formula::parse(&token.text)
            .map_or_else(|| unknown(Reason::NoParse), |formula| self.formula_parts(&formula))
    }

    /// Each side of `&&` and `||` stands or falls alone.
    fn formula_parts(&self, formula: &Formula) -> Meaning {
        use crate::javadoc::java::Operator::{And, Or};
        match formula {
            Formula::Binary(And, a, b) => self.formula_parts(a).and(self.formula_parts(b)),
            Formula::Binary(Or, a, b) => self.formula_parts(a).or(self.formula_parts(b)),
            _ => {
                // A constant is no condition on a call.
                let is_about_call = |condition: &Condition| {
                    condition
                        .mentions(|value| matches!(value.kind, ValueKind::Parameter(_) | ValueKind::This))
                };
                Meaning::checked(self.checker.condition(formula).and_then(|found| {
                    if is_about_call(&found) { Ok(found) } else { Err(Reason::Ungrounded) }
                }))
            }
        }
    }

    /// Whether the subject has the type of a `for`: a class, `[]`, `long` for any whole number,
    /// or `double` for any number.
    pub fn is_for(&self, ty: &Term, focus: Focus) -> bool {
        matches!(ty, Term::Code(ty, _) if self.is_for_type(ty, focus))
    }

    pub fn is_for_type(&self, wanted: &str, focus: Focus) -> bool {
        let mut it = focus.it;
        while let Some(Referent::Group { members, .. }) = it {
            it = members.first();
        }
        it.and_then(Referent::value).is_some_and(|it| match wanted {
            "[]" => matches!(it.ty, Type::Array(_)),
            "long" => it.ty.number().is_some_and(|number| number <= Primitive::Long),
            "double" => it.ty.number().is_some(),
            class => self.checker.is_a(&it.ty, &class.replace('.', "/")),
        })
    }
}
