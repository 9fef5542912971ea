//! Grounds noun phrases: parameters, the receiver, constants, attributes and elements.

use super::profile::{Evidence, Fit, Nouns, Profile, words_of};
use super::reading::Reading;
use crate::english::{Term, Token, TokenKind, is_plural, split_identifier};
use crate::java::{ClassName, Formula, Parameter, Topic, Type};
use crate::oracle::{Checked, Quantifier, Reason, Sequence, Target, Value, ValueKind};

/// What a noun phrase refers to.
#[derive(Clone, Debug)]
pub enum Referent {
    One(Value),
    /// A parameter that the text describes and does not name.
    Likely(Value),
    /// One of these, and only the types can tell which.
    OneOf(Vec<Value>),
    /// The first of these that the predicate fits: "the weights" are an array, or its elements.
    FirstOf(Vec<Referent>),
    /// With no quantifier, a bare plural. An open group holds whatever fitted a noun, so members
    /// that the predicate does not fit are left out.
    Group {
        quantifier: Option<Quantifier>,
        members: Vec<Referent>,
        is_open: bool,
    },
    Elements {
        quantifier: Option<Quantifier>,
        source: Value,
        sequence: Sequence,
        element: Value,
    },
    Unknown(Reason),
}

/// Where a term is being read.
#[derive(Clone, Copy, Default)]
pub struct Focus<'a> {
    /// What the predicate in hand is said of.
    pub it: Option<&'a Referent>,
    /// How many quantifiers enclose it.
    pub depth: usize,
    /// The phrase is what a clause is about.
    pub is_subject: bool,
    /// A model is being asked what `it` is. One guess is not built on another.
    pub is_guessed: bool,
}

impl Referent {
    pub fn checked(value: Checked<Value>) -> Referent {
        value.map_or_else(Referent::Unknown, Referent::One)
    }

    pub fn value(&self) -> Option<&Value> {
        match self {
            Referent::One(value) | Referent::Likely(value) => Some(value),
            Referent::FirstOf(options) => options.first()?.value(),
            _ => None,
        }
    }

    fn is_known(&self) -> bool {
        match self {
            Referent::Unknown(_) => false,
            Referent::Group { members, .. } => members.iter().any(Referent::is_known),
            _ => true,
        }
    }

    fn or_else(self, other: impl FnOnce() -> Referent) -> Referent {
        if self.is_known() { self } else { Some(other()).filter(Referent::is_known).unwrap_or(self) }
    }

    /// The same shape, with `change` applied to each value in it.
    pub fn map(&self, change: &dyn Fn(&Value) -> Referent) -> Referent {
        match self {
            Referent::One(value) | Referent::Likely(value) => change(value),
            Referent::OneOf(values) => {
                one_of(values.iter().filter_map(|value| change(value).value().cloned()).collect())
            }
            Referent::FirstOf(options) => {
                options.iter().fold(Referent::Unknown(Reason::IllTyped), |found, option| {
                    found.or_else(|| option.map(change))
                })
            }
            Referent::Group { quantifier, members, is_open } => {
                let members = members
                    .iter()
                    .map(|member| member.map(change))
                    .filter(|member| !is_open || member.is_known());
                Referent::Group { quantifier: *quantifier, members: members.collect(), is_open: *is_open }
            }
            Referent::Elements { quantifier, source, sequence, element } => match change(element).value() {
                Some(element) => Referent::Elements {
                    quantifier: *quantifier,
                    source: source.clone(),
                    sequence: *sequence,
                    element: element.clone(),
                },
                None => Referent::Unknown(Reason::IllTyped),
            },
            Referent::Unknown(reason) => Referent::Unknown(*reason),
        }
    }

    fn quantified(self, by: Quantifier) -> Referent {
        match self {
            Referent::Group { members, is_open, .. } => Referent::Group {
                quantifier: Some(by),
                members: members.into_iter().map(|member| member.quantified(by)).collect(),
                is_open,
            },
            Referent::Elements { source, sequence, element, .. } => {
                Referent::Elements { quantifier: Some(by), source, sequence, element }
            }
            Referent::FirstOf(mut options) => {
                options.pop().map_or(Referent::Unknown(Reason::Ungrounded), |last| last.quantified(by))
            }
            other => other,
        }
    }
}

fn one_of(mut values: Vec<Value>) -> Referent {
    match values.len() {
        0 => Referent::Unknown(Reason::Ungrounded),
        1 => Referent::Likely(values.remove(0)),
        _ => Referent::OneOf(values),
    }
}

fn open_group(members: Vec<Referent>) -> Referent {
    Referent::Group { quantifier: None, members, is_open: true }
}

impl Reading<'_> {
    pub fn referent(&self, term: &Term, focus: Focus) -> Referent {
        let inner = |term| self.referent(term, focus);
        if let Term::Code(code, arguments) = term {
            return self.computed(code, arguments, focus);
        }
        match term.parts() {
            ("it", _) => focus.it.cloned().unwrap_or(Referent::Unknown(Reason::Ungrounded)),
            ("pronoun", _) => self.last_subject.borrow().clone().unwrap_or_else(|| self.implicit()),
            ("owner", _) => self.last_owner.borrow().clone().unwrap_or_else(|| self.implicit()),
            ("implicit", _) => self.implicit(),
            // "The non-empty names" of a list are its elements.
            ("headed", [words]) => {
                let own = self.implicit();
                let is_many = self.tokens_of(words).last().is_some_and(|word| is_plural(&word.word));
                let is_container = own.value().is_some_and(|value| self.checker.elements(value, 0).is_ok());
                if is_many && is_container { own.map(&|value| self.elements_of(value, focus)) } else { own }
            }
            ("input", _) => self.primary_input(),
            ("result", _) if self.section.topic == Topic::Description => {
                Referent::checked(self.checker.result())
            }
            ("value", [span]) => match self.tokens_of(span) {
                // A bare word in code font is more likely a parameter misnamed than an accessor.
                words @ [word]
                    if focus.is_subject
                        && word.kind == TokenKind::Code
                        && !word.is_name
                        && word.text.chars().all(char::is_lowercase) =>
                {
                    self.definite(words, focus)
                }
                words => self.written(words, focus),
            },
            ("constant", [span])
                if self
                    .tokens_of(span)
                    .iter()
                    .all(|token| token.text.len() > 1 && !token.text.contains(char::is_lowercase)) =>
            {
                self.written(self.tokens_of(span), focus)
            }
            ("this", [words]) => self.receiver(self.tokens_of(words)),
            ("the", [words]) => self.definite(self.tokens_of(words), focus),
            ("given", [words]) => self
                .parameter(self.tokens_of(words), focus)
                .or_else(|| self.sole_object(self.tokens_of(words))),
            ("described", [words]) => self
                .parameter(self.tokens_of(words), focus)
                .or_else(|| self.sole_described(self.tokens_of(words))),
            ("several", [words]) => self.several(self.tokens_of(words), focus),
            ("plural", [words, _])
                if !self.tokens_of(words).last().is_some_and(|word| is_plural(&word.word)) =>
            {
                Referent::Unknown(Reason::Ungrounded)
            }
            ("elements" | "plural", [words, source]) => {
                let nouns = Nouns::of(self.tokens_of(words), self.grammar);
                self.referent(source, Focus { is_subject: false, ..focus })
                    .map(&|source| self.elements(&nouns, source, focus))
            }
            ("of", [attribute, owner]) => {
                self.referent(owner, Focus { is_subject: false, ..focus }).map(&|owner| {
                    self.referent(attribute, Focus { it: Some(&Referent::One(owner.clone())), ..focus })
                })
            }
            (kind @ ("attribute" | "count"), [words]) => match focus.it.and_then(Referent::value) {
                Some(owner) => {
                    Referent::checked(self.accessor(owner, self.tokens_of(words), kind == "count"))
                }
                None => Referent::Unknown(Reason::Ungrounded),
            },
            ("pair", [things]) => match inner(things) {
                // Of three, "either" means two, but which? In a guard against null it means any.
                Referent::Group { members, is_open: true, .. }
                    if members.len() > 2 && self.plural != Quantifier::Any =>
                {
                    Referent::Unknown(Reason::Ambiguous)
                }
                pair => pair,
            },
            ("any", [things]) => inner(things).quantified(Quantifier::Any),
            ("all", [things]) => inner(things).quantified(Quantifier::All),
            (kind @ ("either" | "both"), things) => {
                let quantifier = Some(if kind == "both" { Quantifier::All } else { Quantifier::Any });
                Referent::Group { quantifier, members: things.iter().map(inner).collect(), is_open: false }
            }
            ("first", options) => options
                .iter()
                .fold(Referent::Unknown(Reason::Ungrounded), |found, option| found.or_else(|| inner(option))),
            ("for", [ty, then, otherwise]) => inner(if self.is_for(ty, focus) { then } else { otherwise }),
            _ => Referent::Unknown(Reason::Ungrounded),
        }
    }

    /// Java from the grammar, over single values.
    fn computed(&self, code: &str, arguments: &[Term], focus: Focus) -> Referent {
        let arguments: Vec<_> = arguments.iter().map(|argument| self.referent(argument, focus)).collect();
        let Some(values) = arguments.iter().map(Referent::value).collect::<Option<Vec<_>>>() else {
            return Referent::Unknown(Reason::Ungrounded);
        };
        Referent::checked(self.with_bindings(code, focus, &values, |checker, formula| checker.value(formula)))
    }

    /// Java from the comment. A bare constant may belong to the type of what it is compared with.
    fn written(&self, tokens: &[Token], focus: Focus) -> Referent {
        let [token] = tokens else { return Referent::Unknown(Reason::Ungrounded) };
        let text = if token.kind == TokenKind::Number {
            token.text.replace(',', "")
        } else {
            token.text.to_string()
        };
        let text = if token.is("true") || token.is("false") { &token.word } else { text.as_str() };
        let is_span = token.kind == TokenKind::Word && text.starts_with(|c: char| c.is_ascii_digit());
        // Prose puts strings in either kind of quotation mark.
        let requoted =
            || Formula::parse(&text.replace('\'', "\"")).filter(|_| token.kind == TokenKind::Quoted);
        let Some(formula) = Formula::parse(text).or_else(requoted).filter(|_| !is_span) else {
            return Referent::Unknown(Reason::NoParse);
        };
        Referent::checked(self.checker.value(&formula).or_else(|reason| {
            let class = focus.it.and_then(Referent::value).and_then(|it| it.ty.class_name()).ok_or(reason)?;
            self.checker.attribute(&Target::Static(class.clone()), text).map_err(|_| reason)
        }))
    }

    /// The subject of a clause that has none: "true if empty".
    fn implicit(&self) -> Referent {
        if let Topic::Param { index: Some(index), .. } = self.section.topic {
            return Referent::One(self.checker.parameter(index));
        }
        let parameters = (0..self.scope.member.parameters.len()).map(|index| self.checker.parameter(index));
        // Among several parameters, a number would be chosen only for want of another.
        let is_alone = self.scope.member.parameters.len() == 1;
        one_of(
            parameters
                .filter(|value| is_alone || value.ty.is_reference())
                .chain(self.checker.this())
                .collect(),
        )
    }

    fn primary_input(&self) -> Referent {
        let first = self.scope.member.parameters.iter().position(|parameter| parameter.ty.is_reference());
        one_of(first.map(|index| self.checker.parameter(index)).into_iter().collect())
    }

    /// "This deque". Docs call the receiver many things, but never "this method".
    fn receiver(&self, words: &[Token]) -> Referent {
        let nouns = Nouns::of(words, self.grammar);
        let is_about_parameter = matches!(self.section.topic, Topic::Param { .. })
            && nouns.words.iter().all(|word| self.grammar.lists("any_parameter", word) || word == "value");
        if is_about_parameter && !words.is_empty() {
            return self.implicit();
        }
        // "This key" may be a way to say "the given key".
        let fits_class = self.receiver_fit(&nouns).is_some_and(|fit| fit.head > Evidence::Generic);
        if !fits_class
            && self.fits(&nouns).iter().any(|(_, fit)| fit.head >= Evidence::Kind)
            && !words.is_empty()
        {
            return Referent::Unknown(Reason::Ambiguous);
        }
        let is_vague =
            words.len() <= 1 && !nouns.words.iter().any(|word| self.grammar.lists("not_receiver", word));
        if is_vague || self.receiver_fit(&nouns).is_some() {
            Referent::checked(self.checker.this())
        } else {
            Referent::Unknown(Reason::Ungrounded)
        }
    }

    pub fn receiver_fit(&self, nouns: &Nouns) -> Option<Fit> {
        let this = self.checker.this().ok()?;
        Profile::new("", &this.ty, &[], self.scope.symbols, self.grammar).fit(nouns, self.grammar)
    }

    /// "The stack": a parameter, the receiver, one of its attributes, or a constant.
    fn definite(&self, words: &[Token], focus: Focus) -> Referent {
        let parameter = self.parameter(words, focus);
        if matches!(parameter, Referent::One(_)) {
            return parameter;
        }
        let nouns = Nouns::of(words, self.grammar);
        let is_singular = !words.last().is_some_and(|word| is_plural(&word.word));
        let this = self.checker.this().ok();
        let fits_receiver =
            is_singular && self.receiver_fit(&nouns).is_some_and(|fit| fit.head > Evidence::Generic);
        match (parameter, this.clone().filter(|_| fits_receiver)) {
            (Referent::Likely(value), Some(this)) => Referent::OneOf(vec![value, this]),
            (Referent::OneOf(values), Some(this)) => Referent::OneOf([values, vec![this]].concat()),
            (Referent::Unknown(_), Some(this)) => Referent::One(this),
            (parameter, _) => {
                parameter.or_else(|| self.attribute_of_receiver(this, words, focus)).or_else(|| match words {
                    [word]
                        if word.text.contains(char::is_uppercase)
                            && (word.kind == TokenKind::Code || !word.text.contains(char::is_lowercase)) =>
                    {
                        self.written(words, focus)
                    }
                    _ => Referent::Unknown(Reason::Ungrounded),
                })
            }
        }
    }

    /// As a clause's subject, "the size" is more likely a parameter under another name.
    fn attribute_of_receiver(&self, this: Option<Value>, words: &[Token], focus: Focus) -> Referent {
        let words = words
            .strip_prefix(&words[..usize::from(words.first().is_some_and(|word| word.is("current")))])
            .unwrap_or(words);
        let attribute = this.ok_or(Reason::Ungrounded).and_then(|this| self.accessor(&this, words, false));
        let has_rival = |value: &Value| {
            self.scope.member.parameters.iter().any(|p| {
                p.ty.erasure() == value.ty.erasure()
                    || (p.ty.number().is_some() && value.ty.number().is_some())
            })
        };
        Referent::checked(attribute.and_then(|value| {
            if focus.is_subject && has_rival(&value) { Err(Reason::Ambiguous) } else { Ok(value) }
        }))
    }

    pub fn fits(&self, nouns: &Nouns) -> Vec<(usize, Fit)> {
        let profiles = self.scope.profiles().iter().enumerate();
        let fitting = |nouns: &Nouns| {
            profiles
                .clone()
                .filter_map(|(index, profile)| Some((index, profile.fit(nouns, self.grammar)?)))
                .collect::<Vec<_>>()
        };
        let found = fitting(nouns);
        if !found.is_empty() || !nouns.words.last().is_some_and(|word| self.grammar.lists("container", word))
        {
            return found;
        }
        // Docs that are copied between overloads call a collection an array, and the reverse.
        let mut containers = (0..self.scope.member.parameters.len())
            .filter(|index| self.checker.elements(&self.checker.parameter(*index), 0).is_ok());
        let (Some(only), None) = (containers.next(), containers.next()) else { return found };
        let rest = Nouns { words: nouns.words[..nouns.words.len() - 1].to_vec(), head: 0 };
        let is_container = self.checker.this().is_ok_and(|this| self.checker.elements(&this, 0).is_ok());
        match rest.words.is_empty() {
            true if nouns.has("array") && !is_container => {
                vec![(only, Fit { score: 0, head: Evidence::Supertype, is_whole_name: false })]
            }
            _ => fitting(&rest)
                .into_iter()
                .filter(|(index, fit)| *index == only && fit.is_whole_name)
                .collect(),
        }
    }

    /// "The specified element", of a method that takes one object of any kind.
    fn sole_object(&self, words: &[Token]) -> Referent {
        let is_any_object =
            matches!(self.scope.member.parameters.as_slice(), [only] if only.ty.erasure() == Type::object());
        one_of((is_any_object && words.len() == 1).then(|| self.checker.parameter(0)).into_iter().collect())
    }

    /// "The fraction to divide by", of a method whose one parameter is "the int to divide by".
    fn sole_described(&self, words: &[Token]) -> Referent {
        let purpose = words
            .iter()
            .position(|word| word.is("to"))
            .map(|at| Nouns::of(&words[at..], self.grammar).words)
            .unwrap_or_default();
        let is_meant = matches!(self.scope.profiles(), [only] if !purpose.is_empty() && purpose.iter().all(|word| only.mentions(word)));
        one_of(is_meant.then(|| self.checker.parameter(0)).into_iter().collect())
    }

    pub fn parameter(&self, words: &[Token], focus: Focus) -> Referent {
        let named = |token: &Token| self.checker.parameter_named(&token.text).filter(|_| token.is_name);
        let head = words
            .split(|word| self.grammar.lists("preposition", &word.word))
            .next()
            .and_then(<[Token]>::last);
        let is_many = head.is_some_and(|word| is_plural(&word.text.to_lowercase()));
        let with_elements = |referent: Referent| match referent
            .value()
            .filter(|_| is_many)
            .map(|value| self.elements_of(value, focus))
        {
            Some(elements) if elements.is_known() => Referent::FirstOf(vec![referent, elements]),
            _ => referent,
        };
        // "x", or "the divisor {@code x}".
        if let Some(last) =
            words.last().filter(|last| words.len() == 1 || (last.kind == TokenKind::Code && words.len() <= 3))
            && let Some(index) = named(last)
        {
            return Referent::One(self.checker.parameter(index));
        }
        let nouns = Nouns::of(words, self.grammar);
        let mut fits = self.fits(&nouns);
        // In "the reference file", the first name is the one that tells.
        let is_whole = |index: &usize| fits.iter().any(|(own, fit)| own == index && fit.is_whole_name);
        let is_primary = nouns.has("input")
            && !fits.iter().any(|(index, _)| self.scope.profiles()[*index].is_about("input", self.grammar));
        if let Some(index) = words.iter().filter_map(named).find(is_whole) {
            return with_elements(Referent::One(self.checker.parameter(index)));
        }
        // "The value" of an instance method is as likely the receiver's.
        let says_parameter = nouns.words.iter().any(|word| self.grammar.lists("any_parameter", word));
        let is_receivers = |this: Value| {
            self.scope.member.parameters.len() > 1
                || nouns.has("instance")
                || self.accessor(&this, words, false).is_ok()
        };
        fits.retain(|(_, fit)| {
            fit.head > Evidence::Generic || says_parameter || !self.checker.this().is_ok_and(is_receivers)
        });
        let top = fits.iter().map(|(_, fit)| fit.score).max();
        let values = |fits: &[(usize, Fit)]| {
            fits.iter().map(|(index, _)| self.checker.parameter(*index)).collect::<Vec<_>>()
        };
        if is_many && fits.len() > 1 && top != Some(usize::MAX) {
            return open_group(values(&fits).into_iter().map(Referent::Likely).collect());
        }
        fits.retain(|(_, fit)| is_primary || Some(fit.score) == top);
        let mut best = values(&fits);
        if nouns.has("input")
            && best.len() > 1
            && let Some(primary) = best.iter().position(|value| value.ty.is_reference())
        {
            best = vec![best.swap_remove(primary)];
        }
        with_elements(one_of(best).or_else(|| self.parameter_by_role(&nouns)))
    }

    /// "The first argument", or "the size" of `setSize(int n)`.
    fn parameter_by_role(&self, nouns: &Nouns) -> Referent {
        let count = self.scope.member.parameters.len();
        let method = words_of(&self.scope.member.name);
        let index = match nouns.words.as_slice() {
            [ordinal, noun] if self.grammar.lists("any_parameter", noun) => ["first", "second", "third"].iter().position(|word| word == ordinal),
            words => (count == 1 && matches!(method.split_first(), Some((verb, rest)) if (verb == "set" || verb == "with") && rest == words)).then_some(0),
        };
        one_of(
            index
                .filter(|index| *index < count)
                .map(|index| self.checker.parameter(index))
                .into_iter()
                .collect(),
        )
    }

    /// What "any array" or "the arguments" ranges over: parameters, or else one parameter's elements.
    fn several(&self, words: &[Token], focus: Focus) -> Referent {
        let all = (0..self.scope.member.parameters.len()).map(|index| self.checker.parameter(index));
        if words.is_empty() {
            return open_group(all.map(Referent::Likely).collect());
        }
        let nouns = Nouns::of(words, self.grammar);
        let says_parameter = nouns.words.iter().any(|word| self.grammar.lists("any_parameter", word));
        let mut fits = self.fits(&nouns);
        if fits.iter().any(|(_, fit)| fit.head > Evidence::Generic) && !says_parameter {
            fits.retain(|(_, fit)| fit.head > Evidence::Generic);
        }
        // Any number may be called an index, but not beside those that really are.
        if fits.iter().any(|(_, fit)| fit.head >= Evidence::Kind) {
            fits.retain(|(index, fit)| {
                fit.head >= Evidence::Kind || self.scope.member.parameters[*index].ty.is_reference()
            });
        }
        let mut found: Vec<_> = fits.iter().map(|(index, _)| self.checker.parameter(*index)).collect();
        if found.len() > 1 || (says_parameter && fits.iter().any(|(_, fit)| fit.head == Evidence::Generic)) {
            return open_group(found.into_iter().map(Referent::Likely).collect());
        }
        if let Some(only) = found.pop().filter(|_| fits[0].1.head > Evidence::Generic) {
            let ValueKind::Parameter(index) = only.kind else { return Referent::Likely(only) };
            let is_named_for_elements = split_identifier(&self.scope.member.parameters[index].name)
                .iter()
                .any(|word| is_plural(word));
            let elements = if is_named_for_elements {
                self.elements_of(&only, focus)
            } else {
                self.elements(&nouns, &only, focus)
            };
            let is_itself = !is_named_for_elements
                && fits[0].1.head == Evidence::Name
                && !words.last().is_some_and(|word| is_plural(&word.word));
            return if is_itself {
                Referent::Likely(only)
            } else {
                elements.or_else(|| Referent::Likely(only))
            };
        }
        let sources = match self.implicit() {
            Referent::One(own) => vec![own],
            _ => all.filter(|value| self.elements(&nouns, value, focus).is_known()).collect(),
        };
        match sources.as_slice() {
            [source] => self.elements(&nouns, source, focus),
            [] => Referent::Unknown(Reason::Ungrounded),
            _ => Referent::Unknown(Reason::Ambiguous),
        }
    }

    fn elements_of(&self, source: &Value, focus: Focus) -> Referent {
        let starts_slice = |next: &Parameter| {
            next.ty == Type::INT
                && split_identifier(&next.name).iter().any(|word| self.grammar.lists("slice", word))
        };
        if matches!(source.kind, ValueKind::Parameter(index) if self.scope.member.parameters[index + 1..].iter().any(starts_slice))
        {
            return Referent::Unknown(Reason::Ambiguous);
        }
        match self.checker.elements(source, focus.depth) {
            Ok((sequence, element)) => {
                Referent::Elements { quantifier: None, source: source.clone(), sequence, element }
            }
            Err(reason) => Referent::Unknown(reason),
        }
    }

    /// "Closure in the array", "key of the map": the noun must be a fair name for the elements.
    fn elements(&self, nouns: &Nouns, source: &Value, focus: Focus) -> Referent {
        let fits = |ty: &Type| {
            Profile::new("", ty, &[], self.scope.symbols, self.grammar)
                .fit(nouns, self.grammar)
                .is_some_and(|fit| fit.head > Evidence::Generic)
        };
        if let Some(Type::Class { arguments, .. }) =
            self.scope.symbols.as_supertype(&source.ty, &ClassName::new("java/util/Map"))
        {
            let is = |word: &str, side: usize| nouns.words == [word] || arguments.get(side).is_some_and(fits);
            let view = match (is("key", 0), is("value", 1)) {
                (true, false) => "keySet",
                (false, true) => "values",
                _ => return Referent::Unknown(Reason::Ambiguous),
            };
            return self
                .checker
                .call(&Target::of(source.clone()), view, &[])
                .map_or_else(Referent::Unknown, |view| self.elements_of(&view, focus));
        }
        let elements = self.elements_of(source, focus);
        let Referent::Elements { element, .. } = &elements else { return elements };
        let is_generic = nouns.words.iter().all(|word| self.grammar.lists("any_element", word));
        let by_name = matches!(source.kind, ValueKind::Parameter(index) if self.scope.profiles()[index].fit(nouns, self.grammar).is_some_and(|fit| fit.head == Evidence::Name));
        if is_generic || by_name || fits(&element.ty) {
            elements
        } else {
            Referent::Unknown(Reason::Ungrounded)
        }
    }
}
