//! Grounds a result that is looked for among elements: the least, the first, the one with a key, or its index.

use super::building::{demand, offset, unless_undefined};
use super::reckoning::comparison;
use crate::javadoc::java::{Primitive, Type};
use crate::javadoc::oracle::{Comparison, Condition, Quantifier, Value, ValueKind};
use crate::javadoc::translate::ground::meaning::Meaning;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::Focus;
use crate::javadoc::translate::language::{Form, List, Term};

const HAS_TEXT: &str =
    "a.toLowerCase(java.util.Locale.ROOT).contains(b.trim().toLowerCase(java.util.Locale.ROOT))";

impl Reading<'_> {
    pub fn of_searches(&self, term: &Term, it: Option<&Value>, focus: Focus) -> Option<Meaning> {
        match term.form() {
            Form::Extreme(relation, source, key) => {
                self.extreme(it?, comparison(relation)?, source, key, focus)
            }
            Form::Position(relation) => self.position(it?, comparison(relation)?, focus),
            Form::Found => {
                let (source, sought) = self.search()?;
                let test = match self.is_text(&source.ty) {
                    true => self.tested("a.indexOf(b) >= 0", &[&source, &sought]),
                    false => self.for_elements(Quantifier::Any, &source, focus.depth, |own| {
                        self.is_sought(own, &sought)
                    }),
                };
                test.map(Meaning::exact)
            }
            Form::ElementAt(source, index) => {
                let (it, source) = (it?, self.source(source, focus)?);
                let size = self.length_of(&source)?;
                let index = match self.party(index, focus)? {
                    last if last.number() == Some(-1.0) => self.built("a - 1", &[&size])?,
                    index => index,
                };
                let is_ordered = !self.is_finite(&source)
                    || matches!(source.ty, Type::Array(_))
                    || self.checker.is_a(&source.ty, "java/util/List");
                // `Option<T> head()` gives no `T`.
                let is_wrapped = |element: &Value| matches!(&it.ty, Type::Class { arguments, .. } if arguments.contains(&element.ty));
                let element = self
                    .element_at(&source, &index)
                    .filter(|own| is_ordered && own.ty.unboxed() == it.ty.unboxed() && !is_wrapped(own))?;
                self.checker.parameters().all(|own| own == source || own == index).then_some(())?;
                let needs = match index.as_parameter() {
                    Some(_) => self.tested("a >= 0 && a < b", &[&index, &size]),
                    None => self.tested("a > 0", &[&size]),
                };
                Some(demand(&[needs?], self.same_value(it, &self.before(element))?))
            }
            Form::Having(key, wanted) => {
                let (own, wanted) = (self.key_of(it?, key, focus)?, self.party(wanted, focus)?);
                let is_plain = own.ty.unboxed().is_some_and(|own| own < Primitive::Float)
                    || own.ty.is_class("java/lang/String")
                    || self.checker.is_a(&own.ty, "java/lang/Enum")
                    || self.checker.is_a(&own.ty, "java/time/temporal/Temporal");
                let is_loose = self.tells_of(List::WordLoosening) || self.tells_of(List::ResultOtherOrder);
                // A copy "with the given name" is a change, and the last block "of the given size" may be shorter.
                let is_made = self.is_iterable(&it?.ty)
                    || (it?.kind == ValueKind::Result
                        && self.scope.symbols.is_assignable(&self.scope.member.class.own_type(), &it?.ty));
                if !is_plain || is_made || is_loose || wanted.as_parameter().is_none() {
                    return None;
                }
                let needs: Vec<_> =
                    [&wanted, it?].iter().filter_map(|value| self.tested("a != null", &[value])).collect();
                // A search for a text may overlook case, or match a part. What gives one object may know it by an alias too.
                let test = match self.is_text(&own.ty) && self.is_doubted() {
                    true if it?.kind == ValueKind::Result => None,
                    true => self.tested(HAS_TEXT, &[&own, &wanted]),
                    false => self.same_value(&own, &wanted),
                };
                Some(demand(&needs, test?))
            }
            _ => None,
        }
    }

    /// The result is one of the elements, and stands so to each of them. With a key, it is the attribute of one, or
    /// else the element that has it.
    fn extreme(
        &self,
        it: &Value,
        relation: Comparison,
        source: &Term,
        key: &Term,
        focus: Focus,
    ) -> Option<Meaning> {
        let source = self.whole_input(source, focus).filter(|own| self.is_finite(own))?;
        if self.tells_of(List::ResultOtherOrder) || self.built("a.comparator()", &[&source]).is_some() {
            return None;
        }
        let own = self.key_of(it, key, focus).unwrap_or_else(|| it.clone());
        let over = |quantifier, body: &dyn Fn(&Value) -> Option<Condition>| {
            self.for_elements(quantifier, &source, focus.depth, |element| {
                body(&self.key_of(element, key, focus)?)
            })
        };
        let is = |relation, other: &Value| self.ranked(&own, relation, other, None);
        let is_sound = |other: &Value| match other.ty.number() {
            Some(Primitive::Float | Primitive::Double) => self.tested("!java.lang.Double.isNaN(a)", &[other]),
            _ => self.tested("a != null", &[other]).or(Some(Condition::TRUE)),
        };
        let sound = over(Quantifier::All, &is_sound)?;
        let is_trivial = matches!(&sound, Condition::Quantified { body, .. } if **body == Condition::TRUE);
        let mut needs = vec![self.tested("a > 0", &[&self.length_of(&source)?])?];
        needs.extend((!is_trivial).then_some(sound));
        let is_one = over(Quantifier::Any, &|other| is(Comparison::Equal, other))?;
        let is_most = over(Quantifier::All, &|other| is(relation, other))?;
        let is_enum = self.checker.is_a(&own.ty, "java/lang/Enum");
        (!is_enum && self.is_left_alone(&source)).then(|| demand(&needs, Condition::and([is_one, is_most])))
    }

    /// Where the member looks, and for what, if it takes nothing else.
    fn search(&self) -> Option<(Value, Value)> {
        let [source, sought] = self.peers()?;
        let is_own = source.as_parameter().is_none() || self.scope.member.modifiers.is_static;
        let fits = !self.is_text(&source.ty) || sought.ty != Type::INT;
        (is_own && fits).then_some(())?;
        let is_sequence = self.is_finite(&source) || source.ty.is_class("java/lang/String");
        let is_loose = self.tells_of(List::WordLoosening) || self.tells_of(List::ResultOtherOrder);
        let is_plain = self
            .naming(&self.scope.member.name)
            .iter()
            .all(|word| self.lexicon.has(List::ResultSearch, word));
        (is_sequence && is_plain && !is_loose && !self.is_iterable(&sought.ty) && self.is_left_alone(&source))
            .then_some((source, sought))
    }

    /// Libraries differ on whether NaN is found, and on whether null is.
    fn is_sought(&self, element: &Value, sought: &Value) -> Option<Condition> {
        let is_function =
            sought.ty.class_name().is_some_and(|own| own.package_path() == "java/util/function");
        if is_function
            || sought.ty.number() >= Some(Primitive::Float)
            || (element.ty == Type::object() && sought.ty.erasure() != Type::object())
        {
            return None;
        }
        self.same_value(element, sought)
    }

    /// The index of the element that is sought. `relation` is that of the result to any other such index.
    fn position(&self, it: &Value, relation: Comparison, focus: Focus) -> Option<Meaning> {
        let (source, sought) = self.search().filter(|_| it.ty == Type::INT)?;
        let needs: Vec<_> =
            [&source, &sought].iter().filter_map(|own| self.tested("a != null", &[own])).collect();
        if self.is_text(&source.ty) {
            let java = match relation {
                Comparison::LessOrEqual => "a.indexOf(b)",
                Comparison::GreaterOrEqual => "a.lastIndexOf(b)",
                _ => return None,
            };
            let index = self.built(java, &[&source, &sought])?;
            let needs = [needs, vec![self.tested("a >= 0", &[&index])?]].concat();
            return Some(demand(&needs, self.tested("a == b", &[it, &index])?));
        }
        let (size, is_at) = (self.length_of(&source)?, |index: &Value| {
            self.is_sought(&self.element_at(&source, index)?, &sought)
        });
        let is_not_at = |index: &Value| Some(unless_undefined(&is_at(index)?.negated()));
        let none_else = match relation {
            Comparison::LessOrEqual => self.for_indices([&Value::int(0), it], focus.depth, is_not_at)?,
            Comparison::GreaterOrEqual => {
                self.for_indices([&offset(it, "+", &Value::int(1)), &size], focus.depth, is_not_at)?
            }
            _ => Condition::TRUE,
        };
        let is_there =
            self.for_elements(Quantifier::Any, &source, focus.depth, |own| self.is_sought(own, &sought))?;
        let is_index = self.tested("a >= 0 && a < b", &[it, &size])?;
        Some(demand(&[needs, vec![is_there]].concat(), Condition::and([is_index, is_at(it)?, none_else])))
    }
}
