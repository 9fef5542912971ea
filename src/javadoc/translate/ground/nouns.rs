//! Grounds noun phrases: parameters, the receiver, constants, attributes and elements.

use super::profile::{Evidence, Fit, Nouns, Profile};
use super::reading::Reading;
use super::referent::{Focus, Referent, one_of};
use crate::english::{Token, TokenKind, is_plural};
use crate::javadoc::java::{Formula, SpanKind, Topic};
use crate::javadoc::oracle::{Fork, Quantifier, Reason, Target, Value};
use crate::javadoc::translate::language::{Form, List, Template, Term};

impl Reading<'_> {
    pub fn referent(&self, term: &Term, focus: Focus) -> Referent {
        let inner = |term| self.referent(term, focus);
        match term.form() {
            Form::Java(template, arguments) => self.computed(template, arguments, focus),
            Form::It => focus.it.cloned().unwrap_or(Referent::Unknown(Reason::Ungrounded)),
            Form::Pronoun => self.last_subject.borrow().clone().unwrap_or_else(|| self.implicit()),
            Form::Owner => self.last_owner.borrow().clone().unwrap_or_else(|| self.implicit()),
            Form::Implicit => self.implicit(),
            // "The non-empty names" of a list are its elements.
            Form::Headed(words) => {
                let own = self.implicit();
                let is_many = self.tokens_of(words).last().is_some_and(|word| is_plural(&word.word));
                let is_container = own.value().is_some_and(|value| self.checker.elements(value, 0).is_ok());
                if is_many && is_container { own.map(&|value| self.elements_of(value, focus)) } else { own }
            }
            Form::Sole(source) => Referent::checked(self.source(source, focus).ok_or(Reason::Ungrounded)),
            Form::Input => self.primary_input(),
            Form::SoleInput => self.sole_input(),
            Form::TheResult if self.section.topic == Topic::Description => {
                Referent::checked(self.checker.result())
            }
            Form::Value(span) => match self.tokens_of(span) {
                // A bare word in code font is more likely a parameter misnamed than an accessor.
                words @ [word]
                    if focus.is_subject
                        && word.kind == TokenKind::Code
                        && !word.is_name
                        && word.text.chars().all(char::is_lowercase) =>
                {
                    self.definite(words, focus)
                }
                [word]
                    if focus.is_subject
                        && let Some(named) = self.quoted_parameter(word) =>
                {
                    Referent::One(named)
                }
                words => self.alternatives(words).unwrap_or_else(|| self.written(words, focus)),
            },
            Form::Constant(span)
                if self
                    .tokens_of(span)
                    .iter()
                    .all(|token| token.text.len() > 1 && !token.text.contains(char::is_lowercase)) =>
            {
                self.written(self.tokens_of(span), focus)
            }
            Form::This(words) => self.receiver(self.tokens_of(words)),
            Form::The(words) => {
                let words = self.tokens_of(words);
                self.peers_if_plural(words).unwrap_or_else(|| {
                    self.definite(words, focus)
                        .or_else(|| self.other_peer(words))
                        .or_else(|| Referent::checked(self.constant_named(words)))
                        .or_else(|| self.receiver_as_introduced(words))
                        .or_else(|| self.own_number(words))
                        .or_else(|| self.own_affair(words, focus))
                        .or_else(|| self.culprit(words, focus))
                        .or_else(|| match words {
                            [word] if focus.is_subject && word.text.contains(char::is_uppercase) => {
                                one_of(self.misspelt(&word.text).into_iter().collect())
                            }
                            _ => Referent::Unknown(Reason::Ungrounded),
                        })
                })
            }
            Form::Given(words) => self
                .parameter(self.tokens_of(words), focus)
                .or_else(|| self.sole_object(self.tokens_of(words)))
                .or_else(|| self.culprit(self.tokens_of(words), focus)),
            Form::Described(words) => self
                .described(self.tokens_of(words), focus)
                .or_else(|| self.sole_described(self.tokens_of(words))),
            Form::Several(words) => {
                let words = self.tokens_of(words);
                self.peers_if_plural(words)
                    .unwrap_or_else(|| self.several(words, focus))
                    .or_else(|| self.numbered(words))
            }
            Form::Plural(words, _)
                if !self.tokens_of(words).last().is_some_and(|word| is_plural(&word.word)) =>
            {
                Referent::Unknown(Reason::Ungrounded)
            }
            Form::Elements(words, source) | Form::Plural(words, source) => {
                let nouns = Nouns::of(self.tokens_of(words), self.lexicon);
                self.referent(source, Focus { is_subject: false, ..focus })
                    .map(&|source| self.elements(&nouns, source, focus))
            }
            Form::Of(attribute, owner) => {
                self.referent(owner, Focus { is_subject: false, ..focus }).map(&|owner| {
                    self.referent(attribute, Focus { it: Some(&Referent::One(owner.clone())), ..focus })
                })
            }
            form @ (Form::Attribute(words) | Form::Count(words)) => {
                let (owner, words) = (focus.it.and_then(Referent::value), self.tokens_of(words));
                Referent::checked(owner.ok_or(Reason::Ungrounded).and_then(|owner| match form {
                    Form::Count(_) => self.count_of(owner, words),
                    _ => self.part_called(owner, words),
                }))
            }
            // "Either is null" does not say which two of three objects.
            Form::Pair(things) if matches!(things.form(), Form::Several(words) if words.0.is_none()) => {
                match self.checker.parameters().filter(|own| own.ty.is_reference()).count() {
                    ..=2 => inner(things),
                    _ => Referent::Unknown(Reason::Ambiguous),
                }
            }
            Form::Pair(things) => match self.either_peer(things).unwrap_or_else(|| inner(things)) {
                // Of three, "either" means two, but which? In a guard it means any, unless they are
                // called inputs, which an option is not.
                Referent::Group { members, is_open: true, .. }
                    if members.len() > 2
                        && (self.plural != Quantifier::Any
                            || self.lexicon.has_any(List::NounInput, &self.tokens[things.extent()])) =>
                {
                    Referent::Unknown(Reason::Ambiguous)
                }
                // "Either dimension", where there are just two of a kind.
                Referent::Unknown(Reason::Ungrounded) => self.twin_parameters(),
                pair => pair,
            },
            Form::Any(things) => match self.spread(inner(things), focus) {
                // "Any of the names" is not the object that holds them, even where its elements are out of reach.
                Referent::One(_) | Referent::Likely(_) if self.is_said_of_many(things) => {
                    Referent::Unknown(Reason::IllTyped)
                }
                things => things.quantified(Quantifier::Any),
            },
            Form::Slice => self.sole_slice(),
            Form::ClassNamed(words) => Referent::checked(match self.tokens_of(words) {
                [word] if word.text.starts_with(char::is_uppercase) => {
                    Formula::parse(&format!("{}.class", word.text))
                        .map_or(Err(Reason::NoParse), |literal| self.checker.value(&literal))
                }
                _ => Err(Reason::Ungrounded),
            }),
            Form::All(things) => inner(things).quantified(Quantifier::All).together(),
            Form::Either(things) => {
                let members = self.in_turn(things, focus);
                Referent::Group { quantifier: Some(Quantifier::Any), members, is_open: false }
            }
            Form::Both(things) => {
                let members = self.in_turn(things, focus);
                if self.has_second_owner(things, &members) {
                    return Referent::Unknown(Reason::Ambiguous);
                }
                Referent::Group { quantifier: Some(Quantifier::All), members, is_open: false }
            }
            Form::First(options) => options
                .iter()
                .fold(Referent::Unknown(Reason::Ungrounded), |found, option| found.or_else(|| inner(option))),
            Form::For(ty, then, otherwise) => inner(if self.is_for(ty, focus) { then } else { otherwise }),
            _ => self.everyday_thing(term, focus),
        }
    }

    /// In "the list or any of its elements", "its" is the list's.
    fn in_turn(&self, things: &[Term], focus: Focus) -> Vec<Referent> {
        let known = self.last_owner.borrow().clone();
        let ground = |term| {
            let own = self.referent(term, focus);
            if focus.is_subject && own.value().is_some_and(|value| value.as_parameter().is_some()) {
                self.last_owner.replace(Some(own.clone()));
            }
            own
        };
        let members = things.iter().map(ground).collect();
        self.last_owner.replace(known);
        members
    }

    fn is_said_of_many(&self, things: &Term) -> bool {
        let last = self.tokens[things.extent()].last();
        last.is_some_and(|word| is_plural(&word.word) && !self.lexicon.has(List::AnyParameters, &word.word))
    }

    /// In "the year of this and the object", the object has a year and does not stand beside one. That it has no
    /// year that can be reached does not change this; only being the same kind of thing as the year would.
    fn has_second_owner(&self, things: &[Term], members: &[Referent]) -> bool {
        let ([first, second], [attribute, other]) = (things, members) else { return false };
        let is_attribute = |term: &Term| matches!(term.likeliest().form(), Form::Of(..));
        let differ = |(a, b): (&Value, &Value)| {
            a.ty.erasure() != b.ty.erasure() && a.ty.number().and(b.ty.number()).is_none()
        };
        is_attribute(first)
            && self.lexicon.has_any(List::WordOf, &self.tokens[first.extent()])
            && !is_attribute(second)
            && attribute.value().zip(other.value()).is_some_and(differ)
    }

    /// Java from the grammar, over single values.
    fn computed(&self, template: &Template, arguments: &[Term], focus: Focus) -> Referent {
        let arguments: Vec<_> = arguments.iter().map(|argument| self.referent(argument, focus)).collect();
        let Some(values) = arguments.iter().map(Referent::value).collect::<Option<Vec<_>>>() else {
            return Referent::Unknown(Reason::Ungrounded);
        };
        Referent::checked(
            self.with_bindings(template, focus, &values, |checker, formula| checker.value(formula)),
        )
    }

    /// Java from the comment. A bare constant may belong to the type of what it is compared with.
    fn written(&self, tokens: &[Token], focus: Focus) -> Referent {
        let [token] = tokens else { return Referent::Unknown(Reason::Ungrounded) };
        let text = if token.kind == TokenKind::Number {
            token.text.replace(',', "")
        } else {
            token.text.to_string()
        };
        let text = if self.lexicon.has(List::WordBoolean, &token.word) { &token.word } else { text.as_str() };
        let is_span = token.kind == TokenKind::Word && text.starts_with(|c: char| c.is_ascii_digit());
        // Prose puts strings in either kind of quotation mark.
        let requoted =
            || Formula::parse(&text.replace('\'', "\"")).filter(|_| token.kind == TokenKind::Quoted);
        let Some(formula) = Formula::parse(text).or_else(requoted).filter(|_| !is_span) else {
            return Referent::Unknown(Reason::NoParse);
        };
        let value = self.forgiving(token, |checker| checker.value(&formula)).or_else(|reason| {
            let class = focus.it.and_then(Referent::value).and_then(|it| it.ty.class_name()).ok_or(reason)?;
            self.checker.attribute(&Target::Static(class.clone()), text).map_err(|_| reason)
        });
        match value {
            Ok(value) if !value.ty.is_reference() && self.is_linked_word(token) => {
                Referent::Unknown(Reason::Ambiguous)
            }
            value => Referent::checked(value),
        }
    }

    /// In `{@link #SPARE spare}`, a number's constant is more likely the code of a state than the subject's value.
    fn is_linked_word(&self, token: &Token) -> bool {
        self.section.spans.get(token.origin).is_some_and(|span| {
            matches!(&span.kind, SpanKind::Link(reference) if reference.has_label)
                && token.kind == TokenKind::Code
                && token.text != span.text.trim()
                && !span.text.contains(char::is_uppercase)
        })
    }

    /// The subject of a clause that has none: "true if empty".
    pub fn implicit(&self) -> Referent {
        if let Topic::Param { index: Some(index), .. } = self.section.topic {
            return Referent::One(self.checker.parameter(index));
        }

        // Among several parameters, a number would be chosen only for want of another.
        let is_alone = self.scope.member.parameters.len() == 1;
        one_of(
            self.checker
                .parameters()
                .filter(|value| is_alone || value.ty.is_reference())
                .chain(self.checker.this())
                .collect(),
        )
    }

    fn primary_input(&self) -> Referent {
        let objects: Vec<_> = self.checker.parameters().filter(|value| value.ty.is_reference()).collect();
        let first = objects.first().and_then(Value::as_parameter).filter(|_| objects.len() > 1);
        let is_passed_over = first.is_some_and(|index| self.scope.forks.turns(Fork::Referent(index)));
        one_of(objects.into_iter().skip(is_passed_over.into()).take(1).collect())
    }

    /// What the member reads from. An instance method may as well fill an array from its receiver.
    fn sole_input(&self) -> Referent {
        let objects: Vec<_> = self.checker.parameters().filter(|value| value.ty.is_reference()).collect();
        match objects.as_slice() {
            [only]
                if self.scope.member.modifiers.is_static
                    || self.checker.is_a(&only.ty, "java/lang/CharSequence") =>
            {
                Referent::Likely(only.clone())
            }
            _ => Referent::Unknown(Reason::Ambiguous),
        }
    }

    /// "This deque". Docs call the receiver many things, but never "this method".
    fn receiver(&self, words: &[Token]) -> Referent {
        let nouns = Nouns::of(words, self.lexicon);
        let is_about_parameter = matches!(self.section.topic, Topic::Param { .. })
            && nouns.words.iter().all(|word| {
                self.lexicon.has(List::AnyParameter, word) || self.lexicon.has(List::NounValue, word)
            });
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
        if self.is_held(words, fits_class) {
            return Referent::Unknown(Reason::Ambiguous);
        }
        let is_vague = (words.len() <= 1
            || words.len() == 2 && self.lexicon.has(List::NounObject, &words[1].word))
            && !nouns.words.iter().any(|word| self.lexicon.has(List::NotReceiver, word));
        if is_vague || self.receiver_fit(&nouns).is_some() {
            Referent::checked(self.checker.this())
        } else {
            Referent::Unknown(Reason::Ungrounded)
        }
    }

    /// "This elements" and "this capacity" are what the receiver has, and not the receiver.
    fn is_held(&self, words: &[Token], fits_class: bool) -> bool {
        let (Some(head), Ok(this)) = (words.last(), self.checker.this()) else { return false };
        if is_plural(&head.word) {
            let supertypes = self.scope.symbols.supertypes(&self.scope.member.class.name);
            return !supertypes.iter().any(|class| class.name.simple().to_lowercase().contains(&*head.word));
        }
        let is_element =
            self.lexicon.has(List::AnyElement, &head.word) && self.checker.elements(&this, 0).is_ok();
        !fits_class
            && !self.lexicon.has(List::AnyValue, &head.word)
            && (is_element
                || self.accessor(&this, words, false).is_ok_and(|own| !own.ty.is_class("java/lang/Class")))
    }

    pub fn receiver_fit(&self, nouns: &Nouns) -> Option<Fit> {
        let this = self.checker.this().ok()?;
        let profile = || Profile::new("", &this.ty, &[], self.scope.symbols, self.lexicon);
        self.scope.of_receiver.get_or_init(profile).fit(nouns, self.lexicon)
    }

    /// "The stack": a parameter, the receiver, one of its attributes, or a constant.
    fn definite(&self, words: &[Token], focus: Focus) -> Referent {
        let parameter = self.parameter(words, focus);
        if matches!(parameter, Referent::One(_) | Referent::Group { is_open: false, .. }) {
            return parameter;
        }
        let nouns = Nouns::of(words, self.lexicon);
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
        let attribute = this.ok_or(Reason::Ungrounded).and_then(|this| {
            self.accessor(&this, words, false).or_else(|reason| match words {
                [first, rest @ ..] if self.lexicon.has(List::WordCurrent, &first.word) => {
                    self.accessor(&this, rest, false)
                }
                _ => Err(reason),
            })
        });
        let has_rival = |value: &Value| {
            let parameters = self.scope.member.parameters.iter().enumerate();
            // In "the balance is less than the amount", the amount is spoken for.
            let is_said = |name: &str| self.tokens.iter().any(|token| token.text == name);
            parameters
                .filter(|(index, p)| {
                    !self.scope.forks.has_turned(Fork::Referent(*index)) && !is_said(&p.name)
                })
                .any(|(_, p)| {
                    p.ty.erasure() == value.ty.erasure()
                        || (p.ty.number().is_some() && value.ty.number().is_some())
                })
        };
        Referent::checked(attribute.and_then(|value| {
            if focus.is_subject && has_rival(&value) { Err(Reason::Ambiguous) } else { Ok(value) }
        }))
    }
}
