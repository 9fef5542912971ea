//! A sentence that names the keys of `compareTo` or of `equals`: "by title, then by year".

use super::super::said::Said;
use crate::english::{Token, TokenKind, singular, split_identifier};
use crate::javadoc::java::{Method, Name, Primitive, Type};
use crate::javadoc::oracle::{Comparison, Condition, Reason, Value};
use crate::javadoc::translate::ground::holdings::holds;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::results::comparison;
use crate::javadoc::translate::ground::wording::as_words;
use crate::javadoc::translate::language::{Form, Java, List, Term};
use crate::javadoc::translate::sole;

/// The most parts that an object may have for its order in time to be tested.
const PARTS_LIMIT: usize = 3;

struct Key<'t> {
    words: &'t [Token],
    /// The receiver's and the argument's, if a getter gives them.
    values: Option<[Value; 2]>,
    direction: Option<Comparison>,
}

pub fn may_have_keys(member: &Method) -> bool {
    matches!(&*member.name, "compareTo" | "equals") && member.parameters.len() == 1
}

impl Reading<'_> {
    /// Each key decides where those before it are level. Nothing is said of objects that are level in all.
    pub(super) fn ranks(&self, keys: &Term) -> Option<Said> {
        let (result, keys) = (self.checker.result().ok()?, self.keys(keys, "compareTo")?);
        let is_own = |token: &Token| self.tokens.as_ptr_range().contains(&std::ptr::from_ref(token));
        self.told()
            .all(|token| is_own(token) || !self.lexicon.has(List::OrderTurning, &token.word))
            .then_some(())?;
        let sign = |comparison| Condition::compare(result.clone(), comparison, Value::int(0));
        let (mut said, mut level) = (Said::default(), Vec::new());
        for key in &keys {
            let Some([own, other]) = &key.values else { break };
            let Some([less, greater]) =
                self.precedes(own, other).zip(self.precedes(other, own)).map(<[_; 2]>::from)
            else {
                break;
            };
            let says = |list| self.lexicon.has_any(list, key.words);
            // The oldest has the highest age, and the highest priority may be 1 or the first constant.
            let is_open = self.checker.is_a(&own.ty, "java/lang/Enum")
                || says(List::OrderBackwards)
                || says(List::OrderEitherWay) && (key.direction.is_none() || self.is_doubted());
            let signs = match key.direction {
                _ if is_open => [Comparison::NotEqual; 2],
                Some(Comparison::Greater) => [Comparison::Greater, Comparison::Less],
                _ => [Comparison::Less, Comparison::Greater],
            };
            for (case, comparison) in [less, greater].into_iter().zip(signs) {
                said.ensure(Condition::and(level.iter().cloned().chain([case])), sign(comparison), false);
            }
            level.push(self.alike(own.clone(), other.clone()));
        }
        if level.len() < keys.len() {
            said.lose(Reason::Ungrounded);
        }
        Some(said)
    }

    /// "From light to heavy" names no key. An object with one part is ordered by that. With more parts, all of which
    /// tell the time, one that is earlier in a part and the same in the rest is not the later object.
    pub(super) fn runs(&self, direction: Java) -> Option<Said> {
        let (member, this, result) =
            (self.scope.member, self.checker.this().ok()?, self.checker.result().ok()?);
        let other = sole(self.checker.parameters())
            .filter(|own| &*member.name == "compareTo" && own.ty == this.ty)?;
        let fields = self.contents(&this.ty);
        let is_in_time = self.lexicon.has_any(List::OrderInTime, self.tokens);
        let pair = |(name, ty): &(Name, Type)| {
            let words = as_words(name);
            let is_moment = ty.is_of_time();
            let is_open = self.lexicon.has_any(List::OrderBackwards, &words)
                || words.len() == 1 && self.lexicon.has_any(List::OrderEitherWay, &words);
            let is_measure = matches!(*ty, Type::INT | Type::LONG)
                || is_moment
                || fields.len() == 1 && ty.is_class("java/math/BigDecimal");
            let is_key = is_in_time || self.may_be_the_key(&words);
            let of =
                |owner| self.part_called(owner, &words).ok().filter(|_| is_measure && is_key && !is_open);
            of(&this).zip(of(&other))
        };
        let pairs = fields
            .iter()
            .map(pair)
            .collect::<Option<Vec<_>>>()
            .filter(|all| all.len() == 1 || is_in_time && all.len() <= PARTS_LIMIT)?;
        let mut signs = if pairs.len() == 1 {
            [Comparison::Less, Comparison::Greater]
        } else {
            [Comparison::LessOrEqual, Comparison::GreaterOrEqual]
        };
        if comparison(direction) == Some(Comparison::Greater) {
            signs.reverse();
        }
        let mut said = Said::default();
        for (at, (own, its)) in pairs.iter().enumerate() {
            let rest = pairs.iter().enumerate().filter(|(index, _)| *index != at);
            let level = Condition::and(rest.map(|(_, (a, b))| self.alike(a.clone(), b.clone())));
            for (case, sign) in [self.precedes(own, its)?, self.precedes(its, own)?].into_iter().zip(signs) {
                said.ensure(
                    Condition::and([case, level.clone()]),
                    Condition::compare(result.clone(), sign, Value::int(0)),
                    false,
                );
            }
        }
        if pairs.len() > 1 {
            said.lose(Reason::Ambiguous);
        }
        Some(said)
    }

    /// "By age" runs against a `birthYear`. A key that the sentence names must be the part, or what its unit measures.
    fn may_be_the_key(&self, part: &[Token]) -> bool {
        let after = self.tokens.iter().skip_while(|own| !self.lexicon.has(List::WordBy, &own.word)).skip(1);
        let mut named =
            after.take_while(|own| own.kind != TokenKind::Symbol).map(|own| singular(&own.word)).peekable();
        let is_part = |key: &str| {
            part.iter().map(|own| singular(&own.word)).any(|own| {
                own == key
                    || self.lexicon.has(List::OrderBare, &own)
                    || self.lexicon.partners(List::OrderUnits, key).iter().any(|unit| own == *unit)
            })
        };
        !self.lexicon.has_any(List::OrderBackwards, self.tokens)
            && (named.peek().is_none() || named.any(|key| is_part(&key)))
    }

    /// Two objects differ if any key does. Only in a final class are the keys known to be all that counts.
    pub(super) fn identified(&self, keys: &Term) -> Option<Said> {
        let (result, keys) = (holds(self.checker.result().ok()?), self.keys(keys, "equals")?);
        (!self.is_said_later(|token| self.lexicon.has(List::OrderEquality, &token.word))).then_some(())?;
        let pairs: Vec<_> = keys
            .iter()
            .filter_map(|key| key.values.as_ref())
            .filter(|[own, _]| self.is_plain(&own.ty) && !matches!(own.ty, Type::Array(_)))
            .collect();
        let differs = |[own, other]: &&[Value; 2]| match own.ty.number() >= Some(Primitive::Float) {
            true => self.tested("a < b || a > b", &[own, other]),
            false => Some(self.same_amount(own.clone(), other.clone()).negated()),
        };
        let mut said = Said::default();
        pairs.iter().filter_map(differs).for_each(|case| said.ensure(case, result.negated(), false));
        if pairs.len() == keys.len() && self.scope.member.class.modifiers.is_final {
            let same = pairs.iter().map(|[own, other]| self.alike(own.clone(), other.clone()));
            said.ensure(Condition::and(same), result, false);
        } else {
            said.lose(Reason::Ungrounded);
        }
        Some(said)
    }

    /// None unless the member is this one of the two, and compares its keys as they are.
    fn keys(&self, term: &Term, method: &str) -> Option<Vec<Key<'_>>> {
        let (member, this) = (self.scope.member, self.checker.this().ok()?);
        let is_loose =
            self.told().chain(self.tokens).any(|token| self.lexicon.has(List::OrderLoosening, &token.word));
        (&*member.name == method && member.parameters.len() == 1 && !is_loose).then_some(())?;
        let other = match self.checker.parameter(0) {
            any if any.ty == Type::object() => any.cast(this.ty.erasure()),
            own => own,
        };
        let mut keys = Vec::new();
        term.walk(&mut |part| {
            if let Form::Key(words, direction) = part.form() {
                let words = self.tokens_of(words);
                // "The admission number" is `getNumber()`, if no other field has that word.
                let by_head = |owner| {
                    let head = words.last().filter(|_| words.len() == 2)?;
                    let fields = self.contents(&this.ty);
                    let has = |word: &Token| {
                        fields.iter().filter(|(name, _)| split_identifier(name).contains(&word.word)).count()
                    };
                    (has(head) == 1 && has(&words[0]) == 0)
                        .then(|| self.part_called(owner, &words[1..]).ok())?
                };
                let of = |owner| self.part_called(owner, words).ok().or_else(|| by_head(owner));
                keys.push(Key {
                    words,
                    values: of(&this).zip(of(&other)).map(Into::into),
                    direction: comparison(direction),
                });
            }
        });
        Some(keys)
    }

    /// Of two texts, one surely comes first if it does so whether or not case counts.
    fn precedes(&self, a: &Value, b: &Value) -> Option<Condition> {
        let blind = self.tested("a.compareToIgnoreCase(b) < 0", &[a, b]);
        Some(Condition::and([self.ranked(a, Comparison::Less, b, None)?].into_iter().chain(blind)))
    }
}
