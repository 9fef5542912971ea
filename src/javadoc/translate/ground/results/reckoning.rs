//! Grounds arithmetic in words: "the sum of the two amounts", "this is less than the other".

use std::cell::{Cell, RefCell};

use super::building::{demand, within};
use super::numbers::{Number, Rank, rank};
use crate::javadoc::java::{Formula, Topic};
use crate::javadoc::oracle::{Arithmetic, Comparison, Condition, Quantifier, Value, ValueKind};
use crate::javadoc::translate::ground::meaning::Meaning;
use crate::javadoc::translate::ground::profile::Word;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::Focus;
use crate::javadoc::translate::language::{Form, Java, List, OPERANDS, Term};

/// What one expression has used so far.
#[derive(Default)]
struct Used {
    /// The objects that stood for numbers.
    objects: RefCell<Vec<Value>>,
    /// The text did not name an operand, but pointed to it: "another", "both".
    has_pointed: Cell<bool>,
}

impl Reading<'_> {
    pub fn of_numbers(&self, term: &Term, it: Option<&Value>, focus: Focus) -> Option<Meaning> {
        let used = Used::default();
        match term.form() {
            Form::AmountsTo(figure) => self.amounts_to(it?, &self.figure(figure, &used, focus)?, &used),
            Form::TurnsInto(figure) if it?.ty.erasure() == self.scope.member.class.own_type().erasure() => {
                self.amounts_to(it?, &self.figure(figure, &used, focus)?, &used)
            }
            Form::Near(figure) => {
                let (own, wanted) = (self.quantity(it?)?, self.figure(figure, &used, focus)?);
                let [own, wanted] =
                    [self.real(&own)?, self.real(&wanted).filter(|_| self.operands().len() == 1)?];
                let is_near =
                    "java.lang.Math.abs(a - b) <= 0.001 * java.lang.Math.max(1, java.lang.Math.abs(b))";
                let needs = [self.tested("java.lang.Math.abs(a) < 1000", &[&wanted])?];
                Some(demand(&needs, self.tested(is_near, &[&own, &wanted])?))
            }
            Form::Reduced => {
                let [top, bottom] = self.ratio(it?)?.map(|part| self.promoted(&part, Rank::BigWhole));
                Some(demand(&[], self.tested("a.gcd(b).bitLength() == 1", &[&top?, &bottom?])?))
            }
            Form::Ordered(relation, a, b) => {
                self.order_of(&self.party(a, focus)?, comparison(relation)?, &self.party(b, focus)?)
            }
            Form::AddsUpTo(whole) => {
                let (parts, whole) =
                    (self.total(it?, &Term::None, focus)?, self.figure(whole, &used, focus)?);
                (parts.kind == whole.kind && parts.rank()? != Rank::Real).then_some(())?;
                let sum = self.compared(&parts.top, Comparison::Equal, &self.before(whole.top))?;
                whole.bottom.is_none().then(|| demand(&whole.needs, sum))
            }
            Form::Clamped(value, low, high) => {
                let value = self.party(value, focus)?;
                let bounds = match high.is_none() {
                    true => self.closed_bounds(&self.party(low, focus)?)?,
                    false => (self.thing(low, focus)?, self.thing(high, focus)?, None),
                };
                self.clamped(it?, &value, bounds)
            }
            _ => None,
        }
    }

    /// The value that a phrase names or points to.
    pub fn party(&self, term: &Term, focus: Focus) -> Option<Value> {
        match term.form() {
            Form::First(options) => options.iter().find_map(|option| self.party(option, focus)),
            Form::Former => self.peers().map(|[former, _]| former),
            Form::Latter => self.peers().map(|[_, latter]| latter),
            Form::TheArgument => <[Value; 1]>::try_from(self.operands()).ok().map(|[only]| self.as_own(only)),
            _ => self.thing(term, focus),
        }
    }

    fn figure(&self, term: &Term, used: &Used, focus: Focus) -> Option<Number> {
        match term.form() {
            Form::First(options) => options.iter().find_map(|option| self.figure(option, used, focus)),
            Form::Reckon(java, operands) => {
                let operands: Vec<_> =
                    operands.iter().map(|own| self.figure(own, used, focus)).collect::<Option<_>>()?;
                self.evaluated(&java.template()?.formula, &operands, used)
            }
            Form::Value(words) => {
                let [token] = self.tokens_of(words) else { return None };
                self.evaluated(&Formula::parse(&token.text)?, &[], used)
            }
            Form::GivenParts => {
                let part = |list| {
                    let index = self
                        .scope
                        .member
                        .parameters
                        .iter()
                        .position(|own| self.lexicon.has(list, &own.name))?;
                    self.promoted(&self.checker.parameter(index), Rank::BigWhole).map(Number::plain)
                };
                self.combined(&part(List::QuantityTop)?, Arithmetic::Divide, &part(List::QuantityBottom)?)
            }
            Form::Total(source, key) => self.total(&self.source(source, focus)?, key, focus),
            Form::Measure(source) => self.length_of(&self.source(source, focus)?).map(Number::plain),
            form => {
                let number = self.operand(self.party(term, focus)?, used)?;
                used.has_pointed.set(
                    used.has_pointed.get() || matches!(form, Form::Former | Form::Latter | Form::TheArgument),
                );
                Some(number)
            }
        }
    }

    fn operand(&self, value: Value, used: &Used) -> Option<Number> {
        let value = if value.as_parameter().is_some() { self.as_own(value) } else { value };
        let number = self.quantity(&value)?;
        if rank(&value.ty).is_none() {
            used.objects.borrow_mut().push(value);
        }
        Some(number)
    }

    /// A formula of the grammar's, over these operands, or with none a formula of the comment's.
    fn evaluated(&self, formula: &Formula, operands: &[Number], used: &Used) -> Option<Number> {
        let inner = |part| self.evaluated(part, operands, used);
        match formula {
            Formula::Name(name) if !operands.is_empty() => {
                operands.get(OPERANDS.iter().position(|own| own == name)?).cloned()
            }
            Formula::Binary(operator, a, b) => {
                let operator = Arithmetic::of(*operator).filter(|own| *own != Arithmetic::Remainder)?;
                self.combined(&inner(a)?, operator, &inner(b)?)
            }
            Formula::Call { target: None, name, arguments }
                if name.starts_with('$') && !operands.is_empty() =>
            {
                self.applied(name, &arguments.iter().map(inner).collect::<Option<Vec<_>>>()?)
            }
            _ => self.operand(self.checker.value(formula).ok()?, used),
        }
    }

    /// The functions that the grammar's formulas may use.
    fn applied(&self, function: &str, arguments: &[Number]) -> Option<Number> {
        match (function, arguments) {
            ("$abs", [own]) => {
                let bottom = own.bottom.as_ref().and_then(|bottom| self.magnitude(bottom));
                Some(Number { top: self.magnitude(&own.top)?, bottom, ..own.clone() })
            }
            ("$whole", [own @ Number { bottom: Some(bottom), .. }]) if own.rank()? == Rank::BigWhole => {
                Some(Number {
                    top: self.built("a.divide(b)", &[&own.top, bottom])?,
                    bottom: None,
                    ..own.clone()
                })
            }
            ("$gcd" | "$lcm", [a, b])
                if [a, b].iter().all(|own| own.bottom.is_none() && own.rank() < Some(Rank::Real)) =>
            {
                let is_positive = |own: &Number| self.compared(&own.top, Comparison::Greater, &Value::int(0));
                let needs = vec![is_positive(a)?, is_positive(b)?];
                let (a, b) = (self.promoted(&a.top, Rank::BigWhole)?, self.promoted(&b.top, Rank::BigWhole)?);
                let java = if function == "$gcd" { "a.gcd(b)" } else { "a.multiply(b).divide(a.gcd(b))" };
                Some(Number { needs, ..Number::plain(self.built(java, &[&a, &b])?) })
            }
            ("$pow", [base, Number { top, bottom: None, kind: None, .. }]) => self.raised(base, top),
            ("$min" | "$max", [a @ Number { bottom: None, .. }, b @ Number { bottom: None, .. }])
                if a.kind == b.kind =>
            {
                let name = &function[1..];
                let top = self.built(&format!("java.lang.Math.{name}(a, b)"), &[&a.top, &b.top]);
                let top = top.or_else(|| self.built(&format!("a.{name}(b)"), &[&a.top, &b.top]))?;
                Some(Number { top, needs: [a.needs.as_slice(), &b.needs].concat(), ..a.clone() })
            }
            _ => None,
        }
    }

    /// The sum of the elements, or of one attribute of each.
    fn total(&self, source: &Value, key: &Term, focus: Focus) -> Option<Number> {
        let term_of = |element: &Value| {
            let number =
                self.quantity(&self.key_of(element, key, focus)?).filter(|own| own.bottom.is_none())?;
            let top = match rank(&number.top.ty)? {
                Rank::Real => number.top.clone(),
                Rank::Whole if number.top.ty.number() < Some(crate::javadoc::java::Primitive::Long) => {
                    number.top.clone()
                }
                _ => self.promoted(&number.top, Rank::Decimal)?,
            };
            Some(Number { top, ..number })
        };
        let (sequence, element) = self.checker.elements(source, focus.depth).ok()?;
        let each = term_of(&element)?;
        let mut needs = Vec::new();
        if each.rank()? == Rank::Real {
            // Large terms lose small ones, to a degree that depends on their order.
            let is_modest = |own: &Value| self.tested("java.lang.Math.abs(a) < 1e6", &[&term_of(own)?.top]);
            needs.push(self.for_elements(Quantifier::All, source, focus.depth, is_modest)?);
        }
        let top = Value::total(source.clone(), sequence, focus.depth, each.top.clone());
        Some(Number { top, needs, ..each })
    }

    fn amounts_to(&self, it: &Value, expected: &Number, used: &Used) -> Option<Meaning> {
        let (result, objects) = (self.quantity(it)?, used.objects.borrow());
        let is_operator = || {
            let class = self.naming(self.scope.member.class.name.simple());
            let is_fair =
                |word: &Word| self.lexicon.has(List::QuantityOperator, word) || class.contains(word);
            self.naming(&self.scope.member.name).iter().all(is_fair)
        };
        // `plusDays(n)` adds "the specified amount" too, but not to the number that its receiver is.
        let is_unnamed = used.has_pointed.get() || objects.iter().any(|own| own.slot().is_some());
        let uses = |index: usize| {
            let mut is_used = false;
            let parts = [Some(&expected.top), expected.bottom.as_ref()].into_iter().flatten();
            parts.for_each(|part| part.walk(&mut |own| is_used |= own.as_parameter() == Some(index)));
            is_used
        };
        if result.kind != expected.kind
            || (is_unnamed && !self.operands().is_empty() && !is_operator())
            || !self.operands().iter().filter_map(Value::as_parameter).all(uses)
            || self.tells_of(List::QuantityInexact)
        {
            return None;
        }
        // An object that adds two arguments may do so in units of its own.
        let own = self.checker.this().ok().map(|this| this.ty);
        let has_state =
            own.is_some_and(|ty| self.scope.member.modifiers.is_abstract || !self.contents(&ty).is_empty());
        let mut uses_receiver = false;
        [Some(&expected.top), expected.bottom.as_ref()]
            .into_iter()
            .flatten()
            .for_each(|part| part.walk(&mut |own| uses_receiver |= own.kind == ValueKind::This));
        if has_state && !uses_receiver && objects.is_empty() && self.is_doubted() {
            return None;
        }
        // An amount of money rounds what it is given, whether or not each of its methods says so.
        let may_round = result.kind.is_some() && expected.rank()? >= Rank::Real && objects.len() < 2;
        let is_rounded = self.operands().len() < self.scope.member.parameters.len()
            || self.tells_of(List::QuantityRounding)
            || (expected.is_finer && result.rank()? != Rank::Real)
            || (may_round && result.rank()? != Rank::Real && self.is_doubted());
        let (mut needs, equality) = self.equated(&result, expected, is_rounded)?;
        if !self.refuses_overflow() {
            let holder = self.ratio(it).map_or_else(|| result.top.ty.clone(), |[top, _]| top.ty);
            for part in [Some(&expected.top), expected.bottom.as_ref()].into_iter().flatten() {
                needs.push(self.fits_in(part, &holder)?);
            }
        }
        for pair in objects.windows(2) {
            needs.extend(
                [List::QuantityUnit, List::QuantityCurrency]
                    .iter()
                    .flat_map(|list| self.same_units(&pair[0], &pair[1], *list)),
            );
        }
        needs
            .extend(objects.first().into_iter().flat_map(|own| self.same_units(it, own, List::QuantityUnit)));
        Some(demand(&needs, equality))
    }

    /// Code that promises an exception for an overflow must be right wherever it returns.
    fn refuses_overflow(&self) -> bool {
        let tags = self.scope.sections.iter().filter(|(own, _)| matches!(own.topic, Topic::Throws(_)));
        let mut tokens = tags.flat_map(|(_, sentences)| sentences).flat_map(|sentence| &sentence.tokens);
        tokens.any(|token| self.lexicon.starts(List::QuantityOverflow, &token.word))
    }

    /// By `compareTo`, or where that is the member itself by the numbers that the two stand for.
    fn order_of(&self, a: &Value, comparison: Comparison, b: &Value) -> Option<Meaning> {
        if matches!(self.section.topic, Topic::Param { .. })
            || rank(&a.ty).is_some()
            || !self.is_arithmetical(a)
        {
            return None;
        }
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if &*self.scope.member.name == "equals" || (is_equality && self.tells_of(List::WordLoosening)) {
            return None;
        }
        if let Some(order) = self.built("a.compareTo(b)", &[a, &b.clone().uncast()]) {
            return Some(Meaning::exact(Condition::compare(order, comparison, Value::int(0))));
        }
        let (own, other) = (self.quantity(a)?, self.quantity(b)?);
        if (own.kind != other.kind && !b.is_zero()) || (own.rank()? == Rank::Real && !b.is_zero()) {
            return None;
        }
        let (mut needs, test) = self.ordered(&own, comparison, &other)?;
        needs.extend(
            [List::QuantityUnit, List::QuantityCurrency].iter().flat_map(|list| self.same_units(a, b, *list)),
        );
        Some(within(&needs, Meaning::exact(test)))
    }

    /// The value if it is within the bounds, and else the nearer bound.
    fn clamped(
        &self,
        it: &Value,
        value: &Value,
        (low, high, order): (Value, Value, Option<Value>),
    ) -> Option<Meaning> {
        let is = |a: &Value, comparison, b: &Value| self.ranked(a, comparison, b, order.as_ref());
        let sound = is(&low, Comparison::LessOrEqual, &high)?;
        let cases = [
            (is(value, Comparison::Less, &low)?, &low),
            (is(value, Comparison::Greater, &high)?, &high),
            (
                Condition::and([
                    is(value, Comparison::GreaterOrEqual, &low)?,
                    is(value, Comparison::LessOrEqual, &high)?,
                ]),
                value,
            ),
        ];
        let is_distinct = value.kind != ValueKind::This && *value != low && *value != high;
        let demands = cases
            .into_iter()
            .map(|(case, own)| Some(demand(&[sound.clone(), case], is(it, Comparison::Equal, own)?)));
        demands.reduce(|a, b| Some(a?.and(b?)))?.filter(|_| is_distinct)
    }
}

/// The operator of a template such as `a < b`.
pub fn comparison(relation: Java) -> Option<Comparison> {
    let Formula::Binary(operator, ..) = &relation.template()?.formula else { return None };
    Comparison::of(*operator)
}
