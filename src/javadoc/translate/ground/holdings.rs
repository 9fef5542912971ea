//! Grounds what an object holds, in the getters that show it: "has no lines" in `getLines()`, and "is already
//! registered" in `findById(id)`.

use super::meaning::{Meaning, unknown};
use super::profile::{Nouns, Word, alike, words_of};
use super::reading::Reading;
use crate::english::{Token, TokenKind, is_plural, singular, split_identifier, tokenize};
use crate::javadoc::java::{ClassName, Member, Type};
use crate::javadoc::oracle::{
    Checked, Comparison, Condition, Quantifier, Reason, Target, Test, Value, ValueKind,
};
use crate::javadoc::translate::language::List;

/// A getter of a collection, a map or an array.
pub struct Store {
    /// What its name says that it holds: "line" for `getLines()`, `lineList()` and an order's `getOrderLines()`.
    nouns: Vec<Word>,
    pub value: Value,
}

impl Reading<'_> {
    /// Its size, which for a file is no count of anything that a sentence speaks of.
    pub fn extent_of(&self, value: &Value) -> Checked<Value> {
        self.size_of(value)
            .filter(|_| !self.checker.is_a(&value.ty, "java/io/File"))
            .ok_or(Reason::Ungrounded)
    }

    /// How many things it holds, whatever they are called.
    pub fn fill_of(&self, owner: &Value) -> Checked<Value> {
        self.extent_of(owner).or_else(|reason| self.extent_of(&self.sole_store(owner).ok_or(reason)?.value))
    }

    /// "The number of lines".
    pub fn count_of(&self, owner: &Value, words: &[Token]) -> Checked<Value> {
        self.accessor(owner, words, true).or_else(|reason| {
            let nouns = Nouns::of(words, self.lexicon).words;
            match self.store_of(owner, &nouns) {
                Some(store) => self.extent_of(&store.value),
                None if self.collects(owner, &nouns) => {
                    self.tally(owner, words).or_else(|_| self.extent_of(owner))
                }
                None => self.tally(owner, words).map_err(|_| reason),
            }
        })
    }

    /// `getGuests()` counts, where `getWeek()` does not.
    fn tally(&self, owner: &Value, words: &[Token]) -> Checked<Value> {
        let plural =
            words.last().map(|last| Token::new(TokenKind::Word, &format!("{}s", singular(&last.word))));
        let plural: Vec<_> =
            words.iter().take(words.len().saturating_sub(1)).cloned().chain(plural).collect();
        let is_count = |call: &Value| {
            call.ty == Type::INT && matches!(&call.kind, ValueKind::Call { name, .. } if is_plural(name))
        };
        self.accessor(owner, &plural, false).ok().filter(is_count).ok_or(Reason::Ungrounded)
    }

    /// "The maximum number of loans": `getMaxLoans()` or `MAX_LOANS`.
    pub fn most(&self, words: &[Token]) -> Checked<Value> {
        let names = self.lexicon.words(List::NounMost).iter().map(|pattern| {
            let (before, after) = pattern.split_once('*').unwrap_or_default();
            [tokenize(before.trim_matches('_')), words.to_vec(), tokenize(after.trim_matches('_'))].concat()
        });
        let mut found = names.filter_map(|name| {
            let getter = self.checker.this().and_then(|this| self.accessor(&this, &name, false));
            getter.or_else(|_| self.constant_named(&name)).ok()
        });
        found.next().ok_or(Reason::Ungrounded)
    }

    /// "The maximum length", where the class has a `MAX_LENGTH`.
    pub fn constant_named(&self, words: &[Token]) -> Checked<Value> {
        let (class, nouns) = (&self.scope.member.class, Nouns::of(words, self.lexicon).words);
        let is_bound = nouns.len() > 1 && self.lexicon.has(List::NounYardstick, &nouns[0]);
        let mut constants = class
            .fields
            .iter()
            .filter(|field| is_bound && field.modifiers.is_static && field.modifiers.is_final);
        let found = constants.find(|field| {
            let own = words_of(&field.name);
            own.len() == nouns.len()
                && own.iter().zip(&nouns).all(|(own, word)| alike(own, word, self.lexicon))
        });
        self.checker.attribute(&Target::Static(class.name.clone()), &found.ok_or(Reason::Ungrounded)?.name)
    }

    /// An attribute, by its own name or by a longer one for the same thing: "currency" for `getCurrencyUnit()`.
    pub fn part_called(&self, owner: &Value, words: &[Token]) -> Checked<Value> {
        let noun = Nouns::of(words, self.lexicon).words.join("_");
        let longer = self.lexicon.partners(List::NounLonger, &noun).iter();
        longer.fold(self.accessor(owner, words, false), |found, name| {
            found.or_else(|_| self.accessor(owner, &tokenize(name), false))
        })
    }

    /// "Has lines", "has an owner".
    pub fn has(&self, owner: &Value, words: &[Token]) -> Meaning {
        let nouns = Nouns::of(words, self.lexicon).words;
        let is_filled = |value: &Value| {
            let is_empty = self.checker.call(&Target::of(value.clone()), "isEmpty", &[]);
            is_empty.map(|call| holds(call).negated()).or_else(|_| {
                Ok(Condition::compare(self.extent_of(value)?, Comparison::NotEqual, Value::int(0)))
            })
        };
        let found = self.possession(owner, words).or_else(|reason| match self.store_of(owner, &nouns) {
            Some(store) => is_filled(&store.value),
            None if self.collects(owner, &nouns) => is_filled(owner),
            None => Err(reason),
        });
        let Err(reason) = found else { return Meaning::checked(found) };
        let is_many = words.last().is_some_and(|word| is_plural(&word.word));
        match self.accessor(owner, words, false) {
            Ok(count) if is_many && self.tally(owner, words).is_ok() => {
                Meaning::checked(self.checker.compare(count, Comparison::Greater, Value::int(0)))
            }
            // "Has a size" says nothing of null, and nor does "has a balance".
            Ok(part) if !is_many && !self.checker.is_a(&part.ty, "java/lang/Number") => {
                let absent = self.absence(&part);
                // An empty text or a stand-in may be as good as none.
                let is_sure = self.is_guard_of_exception() && self.extent_of(&part).is_err();
                if is_sure { absent.negated() } else { absent.loosely().negated() }
            }
            _ => unknown(reason),
        }
    }

    /// An attribute is missing where it is null, and a key where the receiver does not hold it.
    pub fn missing(&self, value: &Value) -> Meaning {
        match value.kind {
            ValueKind::Call { .. } => self.absence(value).loosely(),
            ValueKind::Parameter(_) => self.held(value).negated(),
            _ => unknown(Reason::Ungrounded),
        }
    }

    fn absence(&self, value: &Value) -> Meaning {
        if value.ty.is_class("java/util/Optional") {
            let is_present = self.checker.call(&Target::of(value.clone()), "isPresent", &[]);
            return Meaning::checked(is_present.map(|call| holds(call).negated()));
        }
        if value.ty.is_reference() {
            Meaning::exact(Condition::null(value.clone()))
        } else {
            unknown(Reason::IllTyped)
        }
    }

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
        let mut tests = self.checker.parameters().filter_map(|key| {
            let by_noun = || self.lookup_by_method(container, &key, &nouns, true);
            let any = || self.lookup(container, &key, &nouns).ok().filter(|_| is_collected || is_key(&key));
            by_noun().or_else(any)
        });
        match (tests.next(), tests.next()) {
            (Some(test), None) => Ok(test),
            (None, _) => Err(Reason::Ungrounded),
            _ => Err(Reason::Ambiguous),
        }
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
        {
            return Err(Reason::Ambiguous);
        }
        let by_store = || {
            let mut tests = self.stores(container).into_iter().filter_map(|store| {
                let is_map = self.checker.is_a(&store.value.ty, "java/util/Map");
                let class = if is_map { "java/util/Map" } else { "java/util/Collection" };
                let held = self.first_argument(&store.value.ty, class)?;
                let is_called = |words: &[Word]| store.nouns.last().is_some_and(|noun| words.contains(noun));
                let is_named = is_called(&own[own.len().saturating_sub(1)..])
                    || is_map && (is_called(nouns) || is_called(&own));
                let is_meant = is_named || !self.is_bare_value(&key.ty) && store.nouns.len() == 1;
                let boxed = key.ty.unboxed().map_or_else(|| key.ty.erasure(), |own| own.boxed());
                let name = if is_map { "containsKey" } else { "contains" };
                (is_meant && held.erasure() == boxed).then(|| {
                    self.checker.call(&Target::of(store.value), name, std::slice::from_ref(key)).ok()
                })?
            });
            tests.next().filter(|_| tests.next().is_none()).map(holds)
        };
        self.lookup_by_method(container, key, nouns, false).or_else(by_store).ok_or(Reason::Ungrounded)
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

    /// The words of a parameter's name, or of a getter's.
    pub fn names_of(&self, value: &Value) -> Vec<Word> {
        let mut words = match &value.kind {
            ValueKind::Parameter(index) => words_of(&self.scope.member.parameters[*index].name),
            ValueKind::Call { name, .. } => words_of(name),
            _ => Vec::new(),
        };
        words.retain(|word| !self.lexicon.has(List::MethodFiller, word));
        words
    }

    /// Whether the type says nothing of what the value stands for.
    fn is_bare_value(&self, ty: &Type) -> bool {
        ty.unboxed().is_some()
            || ty.class_name().is_some_and(|class| class.package_path().starts_with("java/"))
    }

    fn first_argument(&self, ty: &Type, class: &str) -> Option<Type> {
        match self.scope.symbols.as_supertype(ty, &ClassName::new(class))? {
            Type::Class { arguments, .. } => arguments.into_iter().next(),
            _ => None,
        }
    }

    /// Whether the things that its `size()` counts are called so: it has `addTrack`, or `add(Track)`, and adds no others.
    pub fn collects(&self, owner: &Value, nouns: &[Word]) -> bool {
        let added = |method: &Member| {
            let name = words_of(&method.name);
            let (_, rest) =
                name.split_first().filter(|(verb, _)| self.lexicon.has(List::MethodCollecting, verb))?;
            let own = || Some(words_of(&method.parameters.last()?.name));
            Some(rest.to_vec()).filter(|rest| !rest.is_empty()).or_else(own)
        };
        let methods =
            self.checker.methods_where(&Target::of(owner.clone()), |method| added(method).is_some());
        let mut added = methods
            .iter()
            .filter_map(added)
            .filter(|words| !words.iter().all(|word| self.lexicon.has(List::MethodAddedAnyhow, word)));
        let is_meant = |words: Vec<Word>| words.ends_with(nouns);
        !nouns.is_empty() && added.next().is_some_and(is_meant) && added.all(is_meant)
    }

    fn store_of(&self, owner: &Value, nouns: &[Word]) -> Option<Store> {
        let is_called = |store: &Store| {
            store.nouns.len() == nouns.len()
                && store.nouns.iter().zip(nouns).all(|(own, word)| alike(own, word, self.lexicon))
        };
        self.stores(owner).into_iter().find(is_called).or_else(|| {
            let ([noun], store) = (nouns, self.sole_store(owner)?) else { return None };
            let held = self.first_argument(&store.value.ty, "java/util/Collection");
            let held = held.as_ref().and_then(Type::class_name).and_then(|own| words_of(own.simple()).pop());
            let is_any = self.lexicon.has(List::NounAnyHeld, noun) && self.extent_of(owner).is_err();
            (is_any || held.as_ref() == Some(noun)).then_some(store)
        })
    }

    /// What a thing holds is surely in its one collection only if that is plainly named, and is kept in a field.
    pub fn sole_store(&self, owner: &Value) -> Option<Store> {
        let class = owner.ty.class_name().filter(|class| !self.scope.symbols.is_in_jdk_package(class))?;
        let (class, mut stores) = (self.scope.symbols.class(class)?, self.stores(owner));
        let is_kept = |only: &Store| {
            class.fields.iter().any(|field| !field.modifiers.is_static && words_of(&field.name) == only.nouns)
        };
        stores.pop().filter(|only| {
            stores.is_empty()
                && only.nouns.len() == 1
                && !matches!(only.value.ty, Type::Array(_))
                && is_kept(only)
        })
    }

    fn stores(&self, owner: &Value) -> Vec<Store> {
        let target = Target::of(owner.clone());
        let class = owner.ty.class_name().map(|class| words_of(class.simple())).unwrap_or_default();
        let is_store = |method: &Member| {
            method.parameters.is_empty()
                && !method.modifiers.is_static
                && (matches!(&method.returns, Type::Array(element) if element.is_reference())
                    || ["java/util/Collection", "java/util/Map"]
                        .iter()
                        .any(|class| self.checker.is_a(&method.returns, class)))
        };
        let store = |method: &Member| {
            let last = split_identifier(&method.name).pop()?;
            let mut nouns = words_of(&method.name);
            if self.lexicon.has(List::NounStore, &last) {
                nouns.pop();
            } else if !is_plural(&last) {
                return None;
            }
            nouns.retain(|word| !self.lexicon.has(List::MethodWhole, word));
            if nouns.len() > 1 && class.last() == nouns.first() {
                nouns.remove(0);
            }
            let value = self.checker.call(&target, &method.name, &[]).ok()?;
            (!nouns.is_empty()).then_some(Store { nouns, value })
        };
        self.checker.methods_where(&target, is_store).iter().filter_map(store).collect()
    }

    pub fn is_guard_of_exception(&self) -> bool {
        self.plural == Quantifier::Any
    }
}

pub fn holds(value: Value) -> Condition {
    Condition::test(Test::Holds(value))
}
