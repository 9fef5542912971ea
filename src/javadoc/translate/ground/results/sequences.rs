//! Grounds the qualities of a result that is an array, a collection or a string: its size, order and elements.

use super::building::{demand, offset, unless_undefined};
use super::numbers::rank;
use super::reckoning::comparison;
use crate::english::is_plural;
use crate::javadoc::java::{Primitive, Type};
use crate::javadoc::oracle::{Comparison, Condition, Quantifier, Test, Value, ValueKind};
use crate::javadoc::translate::ground::meaning::Meaning;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::{Focus, Referent};
use crate::javadoc::translate::language::{Form, List, Term, Words};
use crate::javadoc::translate::sole;

impl Reading<'_> {
    pub fn of_sequences(&self, term: &Term, it: &Value, focus: Focus) -> Option<Meaning> {
        match term.form() {
            Form::Sized(relation, count, unit) => self.sized(it, comparison(relation)?, count, unit, focus),
            Form::Octets(count) if it.ty == Type::Array(Box::new(Type::Primitive(Primitive::Byte))) => {
                self.sized(it, Comparison::Equal, count, Words(None), focus)
            }
            Form::Rising(key) => self.sorted(it, key, Comparison::LessOrEqual, focus),
            Form::Falling(key) => self.sorted(it, key, Comparison::GreaterOrEqual, focus),
            Form::Distinct => {
                let is_array = matches!(it.ty, Type::Array(_));
                let java = match is_array {
                    true => "java.util.Arrays.stream(a).distinct().count() == a.length",
                    false => "a.stream().distinct().count() == a.size()",
                };
                let is_many = is_array || self.checker.is_a(&it.ty, "java/util/Collection");
                Some(demand(&[], self.tested(java, &[it]).filter(|_| is_many)?))
            }
            Form::Each(predicate) if self.is_finite(it) => {
                let (sequence, element) = self.checker.elements(it, focus.depth).ok()?;
                let inner = Focus { it: Some(&Referent::One(element)), depth: focus.depth + 1, ..focus };
                let meaning = self.meaning(predicate, inner);
                let is_of_element =
                    meaning.necessary.mentions(|own| own.kind == ValueKind::Element(focus.depth));
                let body = Box::new(unless_undefined(&meaning.necessary));
                let all = Condition::Quantified {
                    quantifier: Quantifier::All,
                    source: it.clone(),
                    sequence,
                    depth: focus.depth,
                    body,
                };
                is_of_element.then_some(Meaning {
                    necessary: all,
                    sufficient: Condition::Constant(false),
                    ..meaning
                })
            }
            Form::Reversed(source) if !self.tells_of(List::ResultSorting) => {
                self.mirrors(it, &self.whole_input(source, focus)?, true, focus)
            }
            Form::InOrder(source) => self.mirrors(it, &self.whole_input(source, focus)?, false, focus),
            Form::Holding(thing) => {
                let is_many = self.tokens[thing.extent()].last().is_some_and(|word| is_plural(&word.word));
                let thing = self.thing(thing, focus).filter(|own| own.as_parameter().is_some())?;
                // To go through an iterator's elements would use it up.
                if !self.is_finite(&thing) && (is_many || self.is_iterable(&thing.ty)) {
                    return None;
                }
                let has = |own: &Value, depth| {
                    self.for_elements(Quantifier::Any, it, depth, |element| self.same_value(element, own))
                };
                let all = || {
                    self.for_elements(Quantifier::All, &thing, focus.depth, |own| has(own, focus.depth + 1))
                };
                let test = if self.is_iterable(&thing.ty) { all() } else { has(&thing, focus.depth) };
                // A sorted set keeps one of two elements that its comparator cannot tell apart.
                let has_order = self.checker.parameters().any(|own| own.ty.is_class("java/util/Comparator"));
                Some(demand(&[], test.filter(|_| !has_order && self.is_finite(it))?))
            }
            _ => None,
        }
    }

    /// An `Iterable` may never end.
    pub fn is_finite(&self, value: &Value) -> bool {
        matches!(value.ty, Type::Array(_)) || self.checker.is_a(&value.ty, "java/util/Collection")
    }

    pub fn is_text(&self, ty: &Type) -> bool {
        self.checker.is_a(ty, "java/lang/CharSequence")
    }

    pub fn length_of(&self, value: &Value) -> Option<Value> {
        if self.is_text(&value.ty) { self.built("a.length()", &[value]) } else { self.size_of(value) }
    }

    /// The element at an index, in the order of iteration.
    pub fn element_at(&self, sequence: &Value, index: &Value) -> Option<Value> {
        if matches!(sequence.ty, Type::Array(_)) {
            self.built("a[b]", &[sequence, index])
        } else if self.is_text(&sequence.ty) {
            self.built("a.charAt(b)", &[sequence, index])
        } else if self.checker.is_a(&sequence.ty, "java/util/List") {
            self.built("a.get(b)", &[sequence, index])
        } else {
            let (_, element) =
                self.checker.elements(sequence, 0).ok().filter(|_| self.is_finite(sequence))?;
            let any = self.built("a.toArray()[b]", &[sequence, index])?;
            Some(if element.ty == Type::object() { any } else { any.cast(element.ty) })
        }
    }

    /// `equals` for objects, and for floating numbers a test that NaN passes.
    pub fn same_value(&self, a: &Value, b: &Value) -> Option<Condition> {
        match (&a.ty, &b.ty) {
            (Type::Primitive(own), Type::Primitive(other)) if own.max(other) >= &Primitive::Float => {
                let order = self.tested("java.lang.Double.compare(a, b) == 0", &[a, b])?;
                Some(Condition::or([self.tested("a == b", &[a, b])?, order]))
            }
            (Type::Primitive(_), Type::Primitive(_)) => self.tested("a == b", &[a, b]),
            _ if a.ty.unboxed().zip(b.ty.unboxed()).is_some_and(|(own, other)| own != other) => None,
            _ => self.checker.equal(a.clone(), b.clone()).ok(),
        }
    }

    /// The sequence that a phrase names, or with no phrase the only one that the member has.
    pub fn source(&self, term: &Term, focus: Focus) -> Option<Value> {
        let is_sequence = |own: &Value| self.is_iterable(&own.ty) || self.is_text(&own.ty);
        match term.form() {
            Form::First(options) => options.iter().find_map(|option| self.source(option, focus)),
            Form::None => {
                let kept = || {
                    self.sole_store(
                        &self.checker.this().ok().filter(|_| self.scope.member.parameters.is_empty())?,
                    )
                };
                sole(self.checker.parameters().chain(self.checker.this()).filter(is_sequence))
                    .or_else(|| Some(kept()?.value))
            }
            Form::Kept(words) => self.kept_elements(words),
            _ => self.thing(term, focus).filter(is_sequence),
        }
    }

    /// A source of which no other parameter could choose a part.
    pub fn whole_input(&self, term: &Term, focus: Focus) -> Option<Value> {
        self.source(term, focus).filter(|source| self.checker.parameters().all(|own| own == *source))
    }

    /// An attribute of an element, or with no phrase the element itself.
    pub fn key_of(&self, element: &Value, key: &Term, focus: Focus) -> Option<Value> {
        match key.is_none() {
            true => Some(element.clone()),
            false => self.thing(key, Focus { it: Some(&Referent::One(element.clone())), ..focus }),
        }
    }

    fn sized(
        &self,
        it: &Value,
        relation: Comparison,
        count: &Term,
        unit: Words,
        focus: Focus,
    ) -> Option<Meaning> {
        let element = self.checker.elements(it, 0).ok().map(|(_, element)| element.ty);
        let is_of = |primitive| element == Some(Type::Primitive(primitive));
        let fits = match self.tokens_of(unit).last() {
            Some(unit) if self.lexicon.has(List::ResultCharacter, &unit.word) => {
                self.is_text(&it.ty) || is_of(Primitive::Char)
            }
            Some(unit) if self.lexicon.has(List::ResultByte, &unit.word) => is_of(Primitive::Byte),
            Some(unit) => {
                let is_counted = is_plural(&unit.word) || self.lexicon.has(List::AnyElement, &unit.word);
                is_counted
                    && !self.is_text(&it.ty)
                    && !self.lexicon.has(List::ResultSignedUnit, &unit.word)
                    && !self.lexicon.has(List::ResultOtherUnit, &unit.word)
            }
            None => true,
        };
        // In "chunks of at most n elements", it is each chunk that is measured.
        if !fits || element.as_ref().is_some_and(|own| self.is_iterable(own)) {
            return None;
        }
        let (size, count) = (self.length_of(it)?, self.party(count, focus)?);
        count.ty.number().filter(|number| *number <= Primitive::Long)?;
        // In "the words of the given length", it is each word.
        let is_length = self.names_of(&count).iter().any(|word| self.lexicon.has(List::ResultLength, word));
        if is_length && count.as_parameter().is_some() && element.is_some_and(|own| self.is_text(&own)) {
            return None;
        }
        let is_size =
            matches!(count.kind, ValueKind::Length(_) | ValueKind::Call { .. } | ValueKind::Literal(_));
        let mut counts = if is_size { Vec::new() } else { vec![&count] };
        count.walk(&mut |part| counts.extend(part.as_parameter().and(part.ty.number()).map(|_| part)));
        let needs: Vec<_> = counts.iter().filter_map(|own| self.tested("a >= 0", &[own])).collect();
        Some(demand(&needs, Condition::compare(size, relation, self.before(count))))
    }

    fn sorted(&self, it: &Value, key: &Term, relation: Comparison, focus: Focus) -> Option<Meaning> {
        let has_own_order =
            ["java/util/SortedSet", "java/util/Queue"].iter().any(|class| self.checker.is_a(&it.ty, class));
        if has_own_order || !self.is_finite(it) || self.tells_of(List::ResultOtherOrder) {
            return None;
        }
        let is_steered = |own: Value| own.ty == Type::BOOLEAN || own.ty.is_class("java/util/Comparator");
        let test = self.for_indices([&Value::int(1), &self.length_of(it)?], focus.depth, |index| {
            let at = |index: &Value| self.key_of(&self.element_at(it, index)?, key, focus);
            let (a, b) = (at(&offset(index, "-", &Value::int(1)))?, at(index)?);
            // The oldest of some names is not the first in the alphabet, nor is the shortest.
            let is_time = a.ty.is_of_time() || self.checker.is_a(&a.ty, "java/util/Date");
            let says = |list| self.lexicon.has_any(list, self.tokens);
            if key.is_none()
                && (says(List::ResultByAge) && !is_time
                    || says(List::ResultByMeasure) && a.ty.number().is_none())
            {
                return None;
            }
            let test = match rank(&a.ty) {
                _ if self.checker.is_a(&a.ty, "java/lang/Enum") => None,
                _ if a.ty.number() >= Some(Primitive::Float) => {
                    let order = self.built("java.lang.Double.compare(a + 0.0, b + 0.0)", &[&a, &b])?;
                    Some(Condition::compare(order, relation, Value::int(0)))
                }
                _ => self.ranked(&a, relation, &b, None),
            }?;
            // "Sorted" does not say whether the case of letters counts.
            let blind =
                a.ty.is_class("java/lang/String")
                    .then(|| self.built("a.compareToIgnoreCase(b)", &[&a, &b]))
                    .flatten();
            let blind = blind.map(|order| Condition::compare(order, relation, Value::int(0)));
            Some(Condition::or([unless_undefined(&test)].into_iter().chain(blind)))
        });
        Some(demand(&[], test.filter(|_| !self.checker.parameters().any(is_steered))?))
    }

    /// The result has the source's elements, from the last to the first or in their own order.
    fn mirrors(&self, it: &Value, source: &Value, is_reversed: bool, focus: Focus) -> Option<Meaning> {
        let is_indexed =
            |own: &Value| matches!(own.ty, Type::Array(_)) || self.checker.is_a(&own.ty, "java/util/List");
        if is_reversed && it.ty.is_class("java/lang/String") && source.ty == it.ty {
            let builder = Value {
                kind: ValueKind::New(vec![source.clone()]),
                ty: Type::class("java/lang/StringBuilder"),
            };
            let mirrored = self.built("a.reverse().toString()", &[&builder])?;
            return Some(demand(&[], Condition::test(Test::Equal(it.clone(), mirrored))));
        }
        let size = self.length_of(source).filter(|_| is_indexed(it) && is_indexed(source))?;
        let pairs = self.for_indices([&Value::int(0), &size], focus.depth, |index| {
            let other = if is_reversed {
                offset(&offset(&size, "-", &Value::int(1)), "-", index)
            } else {
                index.clone()
            };
            self.same_value(&self.element_at(it, index)?, &self.element_at(source, &other)?)
        })?;
        let mirrors = Condition::and([self.tested("a == b", &[&self.length_of(it)?, &size])?, pairs]);
        // One that works in place has nothing left to compare with.
        let apart = self.checker.same(it.clone(), source.clone()).ok().map(|same| same.negated());
        let exists = self.tested("a != null", &[source]);
        Some(demand(&exists.into_iter().chain(apart).collect::<Vec<_>>(), mirrors))
    }
}
