//! Finds the parameter that a noun phrase describes.

use super::profile::{Evidence, Fit, Nouns, words_of};
use super::reading::Reading;
use super::referent::{Focus, Referent, one_of, open_group};
use crate::english::{Token, TokenKind, is_plural};
use crate::javadoc::java::{Topic, Type};
use crate::javadoc::oracle::{Fork, Quantifier, Reason, Value};
use crate::javadoc::translate::language::List;

impl Reading<'_> {
    pub fn fits(&self, nouns: &Nouns) -> Vec<(usize, Fit)> {
        let profiles = self.scope.profiles().iter().enumerate();
        let fitting = |nouns: &Nouns| {
            profiles
                .clone()
                .filter_map(|(index, profile)| Some((index, profile.fit(nouns, self.lexicon)?)))
                .collect::<Vec<_>>()
        };
        let found = fitting(nouns);
        if !found.is_empty()
            || !nouns.words.last().is_some_and(|word| self.lexicon.has(List::Container, word))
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
            true if nouns.has_any(List::NounArray, self.lexicon) && !is_container => {
                vec![(only, Fit { score: 0, head: Evidence::Supertype, is_whole_name: false })]
            }
            _ => fitting(&rest)
                .into_iter()
                .filter(|(index, fit)| *index == only && fit.is_whole_name)
                .collect(),
        }
    }

    /// "The specified element", of a method that takes one object of any kind.
    pub fn sole_object(&self, words: &[Token]) -> Referent {
        let is_any_object =
            matches!(self.scope.member.parameters.as_slice(), [only] if only.ty.erasure() == Type::object());
        one_of((is_any_object && words.len() == 1).then(|| self.checker.parameter(0)).into_iter().collect())
    }

    /// "The fraction to divide by", of a method whose one parameter is "the int to divide by".
    pub fn sole_described(&self, words: &[Token]) -> Referent {
        let purpose = words
            .iter()
            .position(|word| self.lexicon.has(List::WordPurpose, &word.word))
            .map(|at| Nouns::of(&words[at..], self.lexicon).words)
            .unwrap_or_default();
        let is_meant = match self.scope.profiles() {
            [only] => !purpose.is_empty() && purpose.iter().all(|word| only.mentions(word)),
            _ => false,
        };
        // "The amount to withdraw", of `withdraw(amount)`.
        let named = match words {
            [.., name, _, _]
                if name.is_name
                    && purpose.len() == 1
                    && words_of(&self.scope.member.name).first() == purpose.first() =>
            {
                self.checker.parameter_named(&name.text).filter(|_| words.len() <= 4)
            }
            _ => None,
        };
        one_of(
            named.or(is_meant.then_some(0)).map(|index| self.checker.parameter(index)).into_iter().collect(),
        )
    }

    /// Beside a parameter `values`, "the number of values" is not just any number.
    pub fn described(&self, words: &[Token], focus: Focus) -> Referent {
        let counted = words
            .last()
            .filter(|last| last.is_name)
            .and_then(|last| self.checker.parameter_named(&last.text));
        let is_mere = counted
            .is_some_and(|index| self.checker.elements(&self.checker.parameter(index), 0).is_ok())
            && self.fits(&Nouns::of(words, self.lexicon)).iter().all(|(_, fit)| fit.head < Evidence::Kind);
        if is_mere {
            return Referent::Unknown(Reason::Ungrounded);
        }
        // "The initial capacity of elements" has the whole of `initialCapacity` before its preposition.
        self.parameter(words, focus).or_else(|| {
            let head = words.split(|word| self.lexicon.has(List::Preposition, &word.word)).next();
            let name = Nouns::of(head.unwrap_or_default(), self.lexicon).words;
            let is_meant =
                |own: &Value| name.len() > 1 && own.ty.number().is_some() && self.names_of(own) == name;
            one_of(self.checker.parameters().filter(is_meant).collect())
        })
    }

    pub fn parameter(&self, words: &[Token], focus: Focus) -> Referent {
        let named = |token: &Token| self.checker.parameter_named(&token.text).filter(|_| token.is_name);
        let head = words
            .split(|word| self.lexicon.has(List::Preposition, &word.word))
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
        if let Some(alternatives) = self.alternatives(words) {
            return alternatives;
        }
        // "The number of parameters" counts something of the domain's.
        if words.windows(2).any(|pair| {
            self.lexicon.has(List::WordOf, &pair[0].word)
                && self.lexicon.has(List::AnyParameters, &pair[1].word)
        }) {
            return Referent::Unknown(Reason::Ungrounded);
        }
        let nouns = Nouns::of(words, self.lexicon);
        let mut fits = self.fits(&nouns);
        // In "the reference file", the first name is the one that tells.
        let is_whole = |index: &usize| fits.iter().any(|(own, fit)| own == index && fit.is_whole_name);
        let is_primary = nouns.has_any(List::NounInput, self.lexicon)
            && !fits
                .iter()
                .any(|(index, _)| self.scope.profiles()[*index].is_about_any(List::NounInput, self.lexicon));
        if let Some(index) = words.iter().filter_map(named).find(is_whole) {
            return with_elements(Referent::One(self.checker.parameter(index)));
        }
        // "The value" of an instance method is as likely the receiver's.
        let says_parameter = nouns.has_any(List::AnyParameter, self.lexicon);
        let is_looked_up = nouns.has_any(List::NounValue, self.lexicon)
            && self.scope.member.parameters.iter().any(|own| self.lexicon.has(List::NounAddress, &own.name));
        let is_receivers = |this: Value| {
            self.scope.member.parameters.len() > 1
                || is_looked_up
                || nouns.has_any(List::NounInstance, self.lexicon)
                || self.accessor(&this, words, false).is_ok()
        };
        fits.retain(|(_, fit)| {
            fit.head > Evidence::Generic || says_parameter || !self.checker.this().is_ok_and(is_receivers)
        });
        let candidates = fits.len();
        fits.retain(|(index, fit)| is_many || says_parameter || !self.is_mere_fit(*index, fit, &nouns));
        if fits.is_empty() && candidates > 0 {
            return Referent::Unknown(Reason::Ambiguous).or_else(|| self.parameter_by_role(&nouns));
        }
        let has_attribute =
            || self.checker.this().is_ok_and(|this| self.accessor(&this, words, false).is_ok());
        if !is_many && (fits.len() > 1 || !fits.is_empty() && has_attribute()) {
            fits.retain(|(index, fit)| fit.is_whole_name || !self.scope.forks.turns(Fork::Referent(*index)));
        }
        let top = fits.iter().map(|(_, fit)| fit.score).max();
        let values = |fits: &[(usize, Fit)]| {
            fits.iter().map(|(index, _)| self.checker.parameter(*index)).collect::<Vec<_>>()
        };
        if is_many && fits.len() > 1 && top != Some(usize::MAX) {
            return open_group(values(&fits).into_iter().map(Referent::Likely).collect());
        }
        fits.retain(|(_, fit)| is_primary || Some(fit.score) == top);
        let mut best = values(&fits);
        if nouns.has_any(List::NounInput, self.lexicon)
            && best.len() > 1
            // "If the input is null" is copied from overload to overload, whatever they take.
            && !(words.len() == 1 && matches!(self.section.topic, Topic::Throws(_)))
            && let Some(primary) = best.iter().position(|value| value.ty.is_reference())
        {
            best = vec![best.swap_remove(primary)];
        }
        with_elements(one_of(best).or_else(|| self.parameter_by_role(&nouns)))
    }

    /// Whether a parameter fits the phrase only for want of the thing that is meant. "The value" is not one of
    /// several parameters because no other is a number. Nor is it `defaultValue`, which stands in for the value.
    fn is_mere_fit(&self, index: usize, fit: &Fit, nouns: &Nouns) -> bool {
        let member = self.scope.member;
        let has_others = member.parameters.len() > 1;
        let is_any_number =
            fit.head == Evidence::Supertype && nouns.has_any(List::CalledNumber, self.lexicon);
        if fit.is_whole_name || fit.head == Evidence::Generic || is_any_number {
            return !fit.is_whole_name && has_others && nouns.words.len() == 1;
        }
        let is_generic = nouns.words.iter().all(|word| self.lexicon.has(List::AnyValue, word));
        let is_unsaid = |list| {
            self.scope.profiles()[index].is_called_any(list, self.lexicon)
                && !nouns.has_any(list, self.lexicon)
                && !words_of(&member.name).iter().any(|word| self.lexicon.has(list, word))
        };
        (is_unsaid(List::NounStandIn) && (is_generic || !member.is_constructor()))
            || (is_unsaid(List::NounYardstick) && is_generic && has_others)
    }

    /// "Open/close", of parameters that cannot be divided.
    pub fn alternatives(&self, words: &[Token]) -> Option<Referent> {
        let [word] = words else { return None };
        let named = |name: &str| {
            let value = self.checker.parameter(self.checker.parameter_named(name.trim())?);
            value.ty.number().is_none().then_some(Referent::One(value))
        };
        let members: Vec<_> = word.text.split('/').map(named).collect::<Option<_>>()?;
        (members.len() > 1).then_some(Referent::Group {
            quantifier: Some(Quantifier::Any),
            members,
            is_open: false,
        })
    }

    /// Both parameters, if there are two and they have one type.
    pub fn twin_parameters(&self) -> Referent {
        match self.scope.member.parameters.as_slice() {
            [a, b] if a.ty == b.ty => open_group(self.checker.parameters().map(Referent::Likely).collect()),
            _ => Referent::Unknown(Reason::Ungrounded),
        }
    }

    /// "Any element", of `e1`, `e2` and `e3`.
    pub fn numbered(&self, words: &[Token]) -> Referent {
        let parameters = &self.scope.member.parameters;
        let is_one = |name: &str| {
            let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
            stem.len() < name.len() && matches!(words, [noun] if noun.word.starts_with(stem))
        };
        match parameters.len() > 1 && parameters.iter().all(|own| is_one(&own.name)) {
            true => open_group(self.checker.parameters().map(Referent::Likely).collect()),
            false => Referent::Unknown(Reason::Ungrounded),
        }
    }

    /// "The first argument", or "the size" of `setSize(int n)`.
    fn parameter_by_role(&self, nouns: &Nouns) -> Referent {
        let count = self.scope.member.parameters.len();
        let method = words_of(&self.scope.member.name);
        let index = match (nouns.words.as_slice(), method.split_first()) {
            ([ordinal, noun], _) if self.lexicon.has(List::AnyParameter, noun) => {
                self.lexicon.words(List::NounOrdinal).iter().position(|word| word == ordinal)
            }
            (words, Some((verb, rest))) if self.lexicon.has(List::MethodSetter, verb) && rest == words => {
                (count == 1).then_some(0)
            }
            _ => None,
        };
        one_of(
            index
                .filter(|index| *index < count)
                .map(|index| self.checker.parameter(index))
                .into_iter()
                .collect(),
        )
    }
}
