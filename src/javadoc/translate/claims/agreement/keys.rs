//! A sentence that names the keys of `compareTo` or of `equals`: "by title, then by year".

use super::super::said::Said;
use crate::english::Token;
use crate::javadoc::java::{Method, Primitive, Type};
use crate::javadoc::oracle::{Comparison, Condition, Reason, Value};
use crate::javadoc::translate::ground::holdings::holds;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::results::comparison;
use crate::javadoc::translate::language::{Form, List, Term};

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
                let of = |owner| self.part_called(owner, words).ok();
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
