//! Grounds a question about a key, in the method that answers it: "is already registered" in `findById(id)`.

use super::holdings::holds;
use super::meaning::Meaning;
use super::profile::{Nouns, Word, alike, words_of};
use super::reading::Reading;
use super::referent::the_one;
use crate::english::{Token, same_stem};
use crate::javadoc::java::{Member, Type};
use crate::javadoc::oracle::{Checked, Condition, Reason, Target, Value};
use crate::javadoc::translate::language::List;
use crate::javadoc::translate::sole;

impl Reading<'_> {
    /// That the receiver holds it.
    pub fn held(&self, member: &Value) -> Meaning {
        Meaning::checked(self.checker.this().and_then(|this| self.lookup(&this, member, &[])))
    }

    /// "There is no such product": the one parameter by which the container can be asked for a product.
    pub fn holds_some(&self, container: &Value, words: &[Token]) -> Checked<Condition> {
        let nouns = Nouns::of(words, self.lexicon).words;
        let is_key = |key: &Value| {
            self.scope.profile_of(key).is_some_and(|own| {
                nouns.iter().all(|noun| own.is_about(noun, self.lexicon) || own.mentions(noun))
            })
        };
        let is_collected = self.collects(container, &nouns) || self.store_of(container, &nouns).is_some();
        let tests = self.checker.parameters().filter_map(|key| {
            let by_noun = || self.lookup_by_method(container, &key, &nouns, true);
            let any = || self.lookup(container, &key, &nouns).ok().filter(|_| is_collected || is_key(&key));
            by_noun().or_else(any)
        });
        the_one(tests)
    }

    /// That the container holds the key, or one of the things that `nouns` name under that key.
    pub fn lookup(&self, container: &Value, key: &Value, nouns: &[Word]) -> Checked<Condition> {
        let own = self.names_of(key);
        // What is "in" a map may be a value, and what is "in" a text is no key.
        let is_key = own.iter().any(|word| self.lexicon.has(List::NounMapKey, word));
        let is_test = self.lexicon.starts(List::MethodContainment, &self.scope.member.name);
        if self.checker.is_a(&container.ty, "java/util/Map") && (!is_key || is_test)
            || self.checker.is_a(&container.ty, "java/lang/CharSequence")
            || key.operands().first() == Some(&container)
            || key == container
        {
            return Err(Reason::Ambiguous);
        }
        let by_store = || {
            let tests = self.stores(container).into_iter().filter_map(|store| {
                let is_map = self.checker.is_a(&store.value.ty, "java/util/Map");
                let class = if is_map { "java/util/Map" } else { "java/util/Collection" };
                let held = self.first_argument(&store.value.ty, class)?;
                let is_called = |words: &[Word]| store.nouns.last().is_some_and(|noun| words.contains(noun));
                // `getPropertyNames()` does not hold the name of a header.
                let is_said = |word: &Word| {
                    own.contains(word)
                        || words_of(&self.scope.member.name).contains(word)
                        || self.tokens.iter().any(|token| same_stem(&token.word, word))
                };
                let is_of_others = store.nouns.split_last().is_some_and(|(last, rest)| {
                    self.lexicon.has(List::NounAddress, last) && !rest.is_empty() && !rest.iter().any(is_said)
                });
                let is_named = is_called(&own[own.len().saturating_sub(1)..]) && !is_of_others
                    || is_map && (is_called(nouns) || is_called(&own));
                let is_meant = is_named
                    || self.is_added_under(container, key)
                    || !self.is_bare_value(&key.ty) && store.nouns.len() == 1;
                let boxed = key.ty.unboxed().map_or_else(|| key.ty.erasure(), |own| own.boxed());
                let name = if is_map { "containsKey" } else { "contains" };
                (is_meant && held.erasure() == boxed).then(|| {
                    self.checker.call(&Target::of(store.value), name, std::slice::from_ref(key)).ok()
                })?
            });
            sole(tests).map(holds)
        };
        let found = self.lookup_by_method(container, key, nouns, false).or_else(by_store);
        found.or_else(|| self.in_whole_view(container, key)).ok_or(Reason::Ungrounded)
    }

    /// `contains(key)`, `hasAccount(id)` or `findById(id).isPresent()`. With `needs_noun`, it must name the thing.
    fn lookup_by_method(
        &self,
        container: &Value,
        key: &Value,
        nouns: &[Word],
        needs_noun: bool,
    ) -> Option<Condition> {
        let (target, own) = (Target::of(container.clone()), self.names_of(key));
        let is_meant = |method: &Member| {
            let [parameter] = method.parameters.as_slice() else { return false };
            let found = self.first_argument(&method.returns, "java/util/Optional");
            let verbs = if found.is_some() { List::MethodFinding } else { List::MethodAsking };
            let name = words_of(&method.name);
            let Some((_, rest)) = name.split_first().filter(|(verb, _)| self.lexicon.has(verbs, verb)) else {
                return false;
            };
            let found = found.as_ref().and_then(Type::class_name).map(|class| words_of(class.simple()));
            let found = found.unwrap_or_default();
            // A `contains(String id)` does not tell whether a name is taken.
            let is_same_key = !self.is_bare_value(&key.ty)
                || words_of(&parameter.name).last().is_some_and(|last| {
                    own.iter().any(|word| alike(last, word, self.lexicon))
                        || self.lexicon.has(List::NounAnyKey, last) && self.has_one_of_its_type(key)
                });
            is_same_key
                && (!needs_noun || nouns.iter().all(|noun| rest.contains(noun) || found.contains(noun)))
                && rest.iter().all(|word| {
                    [nouns, &own, &found].iter().any(|known| known.contains(word))
                        || self.lexicon.has(List::MethodKeyed, word)
                })
        };
        let arguments = std::slice::from_ref(key);
        let methods = self.checker.methods_where(&target, is_meant);
        let calls = methods.iter().filter(|method| !self.is_sibling(&target, &method.name, arguments));
        let mut calls: Vec<_> =
            calls.filter_map(|method| self.checker.call(&target, &method.name, arguments).ok()).collect();
        calls.sort_by_key(|call| call.ty != Type::BOOLEAN);
        calls.into_iter().find_map(|call| match call.ty {
            Type::BOOLEAN => Some(holds(call)),
            _ if call.ty.is_class("java/util/Optional") => Some(self.absence(&call).necessary.negated()),
            _ => None,
        })
    }

    fn has_one_of_its_type(&self, key: &Value) -> bool {
        self.checker.parameters().find(|other| other.ty == key.ty).as_ref() == Some(key)
    }

    /// Whether the type says nothing of what the value stands for.
    pub fn is_bare_value(&self, ty: &Type) -> bool {
        ty.unboxed().is_some()
            || ty.class_name().is_some_and(|class| class.package_path().starts_with("java/"))
    }

    /// Whether things are added under a parameter of the key's name: `add(productId, quantity)`.
    fn is_added_under(&self, container: &Value, key: &Value) -> bool {
        let own = self.names_of(key);
        let adds = |method: &Member| {
            method.parameters.first().is_some_and(|first| words_of(&first.name) == own)
                && words_of(&method.name)
                    .first()
                    .is_some_and(|verb| self.lexicon.has(List::MethodCollecting, verb))
        };
        self.sole_store(container).is_some()
            && !self.checker.methods_where(&Target::of(container.clone()), adds).is_empty()
    }

    /// "The seat is taken", where no parameter is the seat: `isTaken(row, column)`, with the arguments of those names.
    pub fn state_at_arguments(&self, thing: &[Token], state: &[Token]) -> Checked<Condition> {
        let target = Target::of(self.checker.this()?);
        let wanted: Vec<_> = state.iter().flat_map(|word| words_of(&word.text)).collect();
        let is_meant = |method: &Member| {
            let name = words_of(&method.name);
            method.returns == Type::BOOLEAN
                && !method.parameters.is_empty()
                && name
                    .split_first()
                    .is_some_and(|(is, rest)| self.lexicon.has(List::MethodState, is) && rest == wanted)
        };
        let call = |method: &Member| {
            let named = method
                .parameters
                .iter()
                .map(|own| Some(self.checker.parameter(self.checker.parameter_named(&own.name)?)));
            self.checker.call(&target, &method.name, &named.collect::<Option<Vec<_>>>()?).ok()
        };
        let methods = self.checker.methods_where(&target, is_meant);
        let found =
            methods.iter().find_map(call).filter(|_| self.fits(&Nouns::of(thing, self.lexicon)).is_empty());
        found.map(holds).ok_or(Reason::Ungrounded)
    }
}
