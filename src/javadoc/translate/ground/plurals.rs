//! Grounds what a quantifier ranges over: several parameters, or the elements of one.

use super::profile::{Evidence, Nouns, Profile, words_of};
use super::reading::Reading;
use super::referent::{Focus, Referent, open_group};
use crate::english::{Token, is_plural, split_identifier};
use crate::javadoc::java::{ClassName, Parameter, Type};
use crate::javadoc::oracle::{Reason, Target, Value, ValueKind};
use crate::javadoc::translate::language::List;

impl Reading<'_> {
    /// What "any array" or "the arguments" ranges over: parameters, or else one parameter's elements.
    pub fn several(&self, words: &[Token], focus: Focus) -> Referent {
        let all = self.checker.parameters();
        if words.is_empty() {
            return open_group(all.map(Referent::Likely).collect());
        }
        let nouns = Nouns::of(words, self.lexicon);
        let says_parameter = nouns.has_any(List::AnyParameter, self.lexicon);
        let mut fits = self.fits(&nouns);
        if fits.iter().any(|(_, fit)| fit.head > Evidence::Generic) && !says_parameter {
            fits.retain(|(_, fit)| fit.head > Evidence::Generic);
        }
        // Any number may be called an index, but not beside those that really are.
        // "Both arguments" are both, though the `@param` of only one calls it so.
        let says_no_more = nouns.words.iter().all(|word| self.lexicon.has(List::AnyParameter, word));
        if !says_no_more && fits.iter().any(|(_, fit)| fit.head >= Evidence::Kind) {
            fits.retain(|(index, fit)| {
                fit.head >= Evidence::Kind || self.scope.member.parameters[*index].ty.is_reference()
            });
        }
        // A `dayOfMonth` is no month.
        fits.retain(|(index, _)| {
            let name = words_of(&self.scope.member.parameters[*index].name);
            let of = name.iter().position(|word| self.lexicon.has(List::WordOf, word));
            of.is_none_or(|of| says_parameter || !nouns.words.iter().all(|word| name[of..].contains(word)))
        });
        let mut found: Vec<_> = fits.iter().map(|(index, _)| self.checker.parameter(*index)).collect();
        if found.len() > 1 || (says_parameter && fits.iter().any(|(_, fit)| fit.head == Evidence::Generic)) {
            // Of `(T first, T... rest)`, "the items" are the first and those in the array.
            let is_spread = self.scope.member.is_varargs && !says_parameter;
            let member = |own: &Value| match &own.ty {
                Type::Array(item) if is_spread && found.iter().any(|other| other.ty == **item) => {
                    self.elements_of(own, focus)
                }
                _ => Referent::Likely(own.clone()),
            };
            return open_group(found.iter().map(member).collect());
        }
        if let Some(only) = found.pop().filter(|_| fits[0].1.head > Evidence::Generic) {
            let ValueKind::Parameter(index) = only.kind else { return Referent::Likely(only) };
            let is_named_for_elements = split_identifier(&self.scope.member.parameters[index].name)
                .iter()
                .any(|word| is_plural(word) || (self.lexicon.has(List::Container, word) && !nouns.has(word)));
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

    /// "Any of keys", where that is the name of one parameter, speaks of its elements.
    pub fn spread(&self, things: Referent, focus: Focus) -> Referent {
        match &things {
            Referent::One(only) => self.elements_of(only, focus).or_else(|| things.clone()),
            _ => things,
        }
    }

    pub fn elements_of(&self, source: &Value, focus: Focus) -> Referent {
        let starts_slice = |next: &Parameter| {
            next.ty == Type::INT
                && split_identifier(&next.name).iter().any(|word| self.lexicon.has(List::Slice, word))
        };
        let later = source.as_parameter().map_or(&[][..], |index| &self.scope.member.parameters[index + 1..]);
        if later.iter().any(starts_slice) {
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
    pub fn elements(&self, nouns: &Nouns, source: &Value, focus: Focus) -> Referent {
        let fits = |ty: &Type| {
            Profile::new("", ty, &[], self.scope.symbols, self.lexicon)
                .fit(nouns, self.lexicon)
                .is_some_and(|fit| fit.head > Evidence::Generic)
        };
        if let Some(Type::Class { arguments, .. }) =
            self.scope.symbols.as_supertype(&source.ty, &ClassName::new("java/util/Map"))
        {
            let is = |list, side: usize| {
                matches!(nouns.words.as_slice(), [word] if self.lexicon.has(list, word))
                    || arguments.get(side).is_some_and(fits)
            };
            let view = match (is(List::NounMapKey, 0), is(List::NounMapValue, 1)) {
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
        let is_generic = nouns.words.iter().all(|word| self.lexicon.has(List::AnyElement, word));
        let fit = self.scope.profile_of(source).and_then(|own| own.fit(nouns, self.lexicon));
        let by_name = fit.is_some_and(|fit| fit.head == Evidence::Name);
        if is_generic || by_name || fits(&element.ty) {
            elements
        } else {
            Referent::Unknown(Reason::Ungrounded)
        }
    }
}
