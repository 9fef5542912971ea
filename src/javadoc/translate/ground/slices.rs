//! Grounds a part of an array or a text that two parameters mark: a start, and a length or an end.

use super::profile::words_of;
use super::reading::Reading;
use super::referent::{Referent, open_group};
use crate::javadoc::java::Type;
use crate::javadoc::oracle::{Condition, Reason, Value};
use crate::javadoc::translate::language::List;
use crate::javadoc::translate::sole;

struct Slice {
    size: Value,
    start: Value,
    /// Its length or its end.
    reach: Value,
    is_length: bool,
}

impl Reading<'_> {
    /// "The range", of a member that takes just one.
    pub fn sole_slice(&self) -> Referent {
        let slices = (0..self.scope.member.parameters.len()).filter_map(|at| self.slice_ending_at(at));
        sole(slices).map_or(Referent::Unknown(Reason::Ungrounded), |own| {
            open_group(vec![Referent::One(own.start), Referent::One(own.reach)])
        })
    }

    /// That this parameter, as a slice's length or end, takes it past what it is cut from.
    pub fn past_the_whole(&self, index: usize) -> Option<Condition> {
        let Slice { size, start, reach, is_length } = self.slice_ending_at(index)?;
        self.tested(if is_length { "a + b > c" } else { "b > c" }, &[&start, &reach, &size])
    }

    fn slice_ending_at(&self, index: usize) -> Option<Slice> {
        self.scope.member.parameters.get(index)?;
        let is_called = |at: usize, list| {
            let own = &self.scope.member.parameters[at];
            own.ty == Type::INT && words_of(&own.name).iter().any(|word| self.lexicon.has(list, word))
        };
        let whole = self.checker.parameter(index.checked_sub(2)?);
        let is_array = matches!(whole.ty, Type::Array(_));
        let is_length = is_called(index, List::SliceLength);
        // In `replace(text, start, end)`, the two may be places in the receiver.
        let has_rival = || self.checker.this().is_ok_and(|this| self.extent_of(&this).is_ok());
        let is_slice = (is_array || self.checker.is_a(&whole.ty, "java/lang/CharSequence"))
            && is_called(index - 1, List::Slice)
            && (is_length || is_called(index, List::SliceEnd))
            && (is_array && is_length || !has_rival());
        is_slice.then_some(())?;
        let (start, reach) = (self.checker.parameter(index - 1), self.checker.parameter(index));
        Some(Slice { size: self.extent_of(&whole).ok()?, start, reach, is_length })
    }
}
