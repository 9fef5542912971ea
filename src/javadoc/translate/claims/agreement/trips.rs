//! Round trips: pairs of members of which one undoes the other.

use std::sync::Arc;

use super::super::said::Said;
use crate::english::{Token, TokenKind, split_identifier};
use crate::javadoc::java::{Class, ClassName, Member, Place, Primitive, Symbols, Topic, Type, Visibility};
use crate::javadoc::oracle::{
    Checker, Comparison, Condition, Firmness, Property, Rule, Target, Value, ValueKind,
};
use crate::javadoc::translate::ground::holdings::holds;
use crate::javadoc::translate::ground::profile::Word;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::language::{Language, Lexicon, List, Start, text};

pub struct Trip {
    forward: Member,
    back: Member,
    /// The sentence that names the inverse. With none, only the names suggest it.
    sentence: Option<(String, Place)>,
}

/// What the forward call is given, and the way back is to give again.
#[derive(PartialEq)]
enum Shape {
    /// `parse(x.toString())`.
    Receiver,
    /// `decode(encode(x))`, with the same further arguments.
    Argument,
    /// `x.plus(y).minus(y)`.
    Step,
}

pub fn of(class: &Arc<Class>, symbols: &Symbols, language: &Language) -> Vec<Trip> {
    let lexicon = &language.lexicon;
    // What the compiler writes, such as a record's `toString`, stands at its class.
    let is_usable = |own: &Member| {
        own.modifiers.visibility == Visibility::Public
            && own.returns != Type::Void
            && own.place.is_some()
            && (own.comment.is_some() || own.place != class.place)
    };
    let members: Vec<_> = class.members().filter(is_usable).collect();
    let mut trips = Vec::new();
    for member in &members {
        for (name, sentence) in named_inverses(member, symbols, language) {
            let others = members.iter().filter(|other| *other.name == name && *other != member);
            let trip = others.filter_map(|other| {
                let ways = if is_forward(member, lexicon) {
                    [(member, other), (other, member)]
                } else {
                    [(other, member), (member, other)]
                };
                // Only the types can turn the pair round: `encode(decode(x))` need not give x.
                let fits = |(forward, back): &(&Member, &Member)| {
                    shape(forward, back).is_some_and(|own| own == Shape::Receiver || *forward == ways[0].0)
                };
                ways.into_iter().find(fits)
            });
            trips.extend(trip.map(|(forward, back)| Trip {
                forward: forward.clone(),
                back: back.clone(),
                sentence: Some(sentence.clone()),
            }));
        }
    }
    for forward in members.iter().filter(|own| is_forward(own, lexicon)) {
        let is_inverse = |back: &&Member| {
            shape(forward, back).is_some_and(|own| (own == Shape::Step) == is_step(forward, lexicon))
                && forward.comment.as_ref().or(back.comment.as_ref()).is_some()
                && are_named_inverses(forward, back, lexicon)
        };
        let is_patterned = !forward.modifiers.is_static
            && !forward.parameters.is_empty()
            && lexicon.starts(List::TripPatterned, &forward.name);
        // A real number is rounded, a sum may be bounded, and a slice is not the whole.
        let numbers = || forward.parameters.iter().filter_map(|own| own.ty.number());
        let is_lossy = numbers().any(|own| own >= Primitive::Float)
            || numbers().count() > 1
                && (lexicon.starts(List::MethodAdding, &forward.name) || forward.parameters.len() > 2);
        if !is_patterned && !is_lossy && trips.iter().all(|known| known.forward != *forward) {
            trips.extend(members.iter().find(is_inverse).map(|back| Trip {
                forward: forward.clone(),
                back: back.clone(),
                sentence: None,
            }));
        }
    }
    trips
}

fn is_forward(member: &Member, lexicon: &Lexicon) -> bool {
    lexicon.starts(List::TripForward, &member.name)
        && split_identifier(&member.name).first().is_some_and(|verb| lexicon.has(List::TripForward, verb))
}

/// `plusMonths` and its like may lose the day, so only the bare verbs count.
fn is_step(member: &Member, lexicon: &Lexicon) -> bool {
    lexicon.has(List::MethodAdding, &member.name)
}

fn are_named_inverses(forward: &Member, back: &Member, lexicon: &Lexicon) -> bool {
    let [forward, back] = [forward, back].map(|own| split_identifier(&own.name));
    let ([verb, rest @ ..], [other, others @ ..]) = (forward.as_slice(), back.as_slice()) else {
        return false;
    };
    let telling = |words: &[Word]| {
        words.iter().filter(|word| !lexicon.has(List::TripText, word)).cloned().collect::<Vec<_>>()
    };
    lexicon.partners(List::TripNames, verb).iter().any(|own| own == other) && telling(rest) == telling(others)
}

/// The names that its comment gives for its inverse, each with its sentence.
fn named_inverses(member: &Member, symbols: &Symbols, language: &Language) -> Vec<(String, (String, Place))> {
    let lexicon = &language.lexicon;
    if !member.comment.as_ref().is_some_and(|own| lexicon.is_mentioned(List::TripCue, &own.text)) {
        return Vec::new();
    }
    let mut found = Vec::new();
    for section in symbols.sections(member).iter().filter(|own| !matches!(own.topic, Topic::Throws(_))) {
        for sentence in text::sentences(&section.spans, lexicon, &|_| false) {
            let is_call = |token: &Token| token.kind == TokenKind::Code;
            let parses =
                sentence.tokens.iter().any(is_call).then(|| language.parse(Start::Inverse, &sentence.tokens));
            let names = parses.iter().flatten().filter_map(|parse| {
                let path = sentence.tokens[parse.term.extent()].first()?.text.split('(').next()?;
                let (class, name) = path.rsplit_once(['.', '#']).unwrap_or(("", path));
                (class.is_empty() || class.ends_with(member.class.name.simple())).then(|| name.to_owned())
            });
            found.extend(names.take(1).map(|name| (name, sentence.source(&section.spans))));
        }
    }
    found
}

fn shape(forward: &Member, back: &Member) -> Option<Shape> {
    let own = Type::raw(forward.class.name.clone());
    let types = |member: &Member| member.parameters.iter().map(|own| own.ty.erasure()).collect::<Vec<_>>();
    if forward.parameters.len().max(1) != back.parameters.len() {
        return None;
    }
    let (given, taken) = (types(forward), types(back));
    let (result, again) = (forward.returns.erasure(), back.returns.erasure());
    let takes_result = taken[0] == result
        || result.is_class("java/lang/String") && taken[0].is_class("java/lang/CharSequence");
    let are_static = (forward.modifiers.is_static, back.modifiers.is_static);
    if given.is_empty() {
        return (are_static == (false, true) && takes_result && again == own).then_some(Shape::Receiver);
    }
    // A second argument is most often how to round, and a real number is rounded anyway.
    let is_whole = |ty: &Type| ty.number() < Some(Primitive::Float);
    // A step of another class, such as a period that is added to a date, may have no one length.
    let is_exact = matches!(given.as_slice(), [step] if is_whole(step) && (*step == own || step.number().is_some()))
        && forward.class.fields.iter().all(|field| field.modifiers.is_static || is_whole(&field.ty));
    if are_static == (false, false) && given == taken && result == own && again == own {
        return is_exact.then_some(Shape::Step);
    }
    let gives_argument = again == given[0]
        || again.is_class("java/lang/String") && given[0].is_class("java/lang/CharSequence");
    (are_static.0 == are_static.1
        && takes_result
        && gives_argument
        && given[1..] == taken[1..]
        && result != Type::object())
    .then_some(Shape::Argument)
}

impl Trip {
    /// A sentence binds both members: the way back must at least undo what it has made itself.
    pub fn statement(&self, reading: &Reading) -> Option<(String, Place, Said)> {
        let (member, checker) = (reading.scope.member, &reading.checker);
        let is_back = *member == self.back && self.sentence.is_some();
        let shape = (*member == self.forward || is_back).then(|| shape(&self.forward, &self.back))??;
        let result = checker.result().ok()?;
        let (start, middle) = match shape {
            Shape::Step if is_back => return None,
            _ if is_back => (result.clone(), self.call(reading, &self.forward, result.clone(), &shape)?),
            Shape::Argument => (checker.parameter(0), result.clone()),
            _ => (checker.this().ok()?, result.clone()),
        };
        let end = self.call(reading, &self.back, middle, &shape)?;
        let is_step = shape == Shape::Step;
        let order = || reading.any_call(&end, "compareTo", std::slice::from_ref(&start));
        let condition = match is_step.then(order).flatten() {
            // A sum may have more digits than its terms.
            Some(order) => Condition::compare(order, Comparison::Equal, Value::int(0)),
            None => same_value(reading, end.clone(), start)?,
        };
        let is_object = |own: &Value| own.ty.is_reference() && own.kind != ValueKind::This;
        let present = |own: Value| Condition::null(own).negated();
        let is_text = (shape == Shape::Argument && !is_back).then(|| is_encodable(reading)).flatten();
        let guard = Condition::and(checker.parameters().filter(is_object).map(present).chain(is_text));
        // The way back from a sum may overflow, or be refused.
        let applies = Condition::and(
            [Some(result), is_step.then_some(end)].into_iter().flatten().filter(is_object).map(present),
        );
        let said = Said::of_property(
            guard,
            Property { rule: Rule::BrokenRoundTrip, applies, action: None, condition },
        );
        Some(match &self.sentence {
            Some((text, place)) => (text.clone(), place.clone(), said),
            None => {
                let text =
                    format!("{} undoes {}, to judge by their names.", self.back.name, self.forward.name);
                (text, member.place.clone()?, said.at_most(Firmness::Suggested))
            }
        })
    }

    /// One of the two on this value, with the member's other operands.
    fn call(&self, reading: &Reading, callee: &Member, value: Value, shape: &Shape) -> Option<Value> {
        let checker = Checker { may_call: &|chosen| chosen == callee, ..reading.checker };
        let around = || checker.this().map_or_else(|_| Target::Static(callee.class.name.clone()), Target::of);
        let (target, arguments) = match shape {
            Shape::Receiver if callee.parameters.is_empty() => (Target::of(value), Vec::new()),
            Shape::Receiver => (Target::Static(callee.class.name.clone()), vec![value]),
            Shape::Argument => {
                (around(), std::iter::once(value).chain(checker.parameters().skip(1)).collect())
            }
            Shape::Step => (Target::of(value), checker.parameters().collect()),
        };
        checker.call(&target, &callee.name, &arguments).ok()
    }
}

/// Half of a surrogate pair is no text, and a charset of the caller's choice may have no more than ASCII.
fn is_encodable(reading: &Reading) -> Option<Condition> {
    let (member, text) = (reading.scope.member, reading.checker.parameter(0));
    let is_charset = |ty: &Type| ty.is_class("java/nio/charset/Charset");
    let has_choice =
        member.class.methods.iter().flat_map(|own| &own.parameters).any(|own| is_charset(&own.ty));
    let charsets = Target::Static(ClassName::new("java/nio/charset/StandardCharsets"));
    let charset = reading.checker.attribute(&charsets, if has_choice { "US_ASCII" } else { "UTF_8" }).ok()?;
    let encoder = reading.any_call(&charset, "newEncoder", &[]).filter(|_| text.ty.is_reference())?;
    Some(holds(reading.any_call(&encoder, "canEncode", &[text])?))
}

/// A mutable receiver or argument may have been changed by the trip itself, so only values are compared.
fn same_value(reading: &Reading, end: Value, start: Value) -> Option<Condition> {
    if start.ty.is_class("java/lang/CharSequence") {
        return Some(reading.alike(end, reading.any_call(&start, "toString", &[])?));
    }
    if reading.is_plain(&start.ty) {
        return Some(reading.same_amount(end, start));
    }
    let pairs = reading.observations(&end).into_iter().zip(reading.observations(&start));
    Some(Condition::and(pairs.map(|(own, its)| reading.alike(own.uncloned(), its.uncloned()))))
        .filter(|own| *own != Condition::TRUE)
}
