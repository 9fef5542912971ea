//! Grounds what an object holds, in the getters that show it: "has no lines" in `getLines()`.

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
    pub nouns: Vec<Word>,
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
        self.extent_of(owner).or_else(|reason| {
            let store = self.sole_store(owner).map(|own| own.value).or_else(|| self.whole_view(owner));
            self.extent_of(&store.ok_or(reason)?)
        })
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
                None if self.is_made_of(owner, &nouns) => self.extent_of(owner),
                None => self.tally(owner, words).or_else(|_| {
                    self.extent_of(owner).ok().filter(|_| self.is_said_to_count(owner, &nouns)).ok_or(reason)
                }),
            }
        })
    }

    /// Whether it is an argument whose elements are called so: `points`, a `Point[]`, or an array of rows.
    fn is_made_of(&self, owner: &Value, nouns: &[Word]) -> bool {
        let (Some(_), [noun], Ok((_, element))) =
            (owner.as_parameter(), nouns, self.checker.elements(owner, 0))
        else {
            return false;
        };
        // So many numbers may stand for half as many points.
        match &element.ty {
            Type::Array(_) => self.lexicon.has(List::NounRow, noun),
            ty => ty.class_name().filter(|_| ty.unboxed().is_none()).is_some_and(|class| {
                self.names_of(owner) == nouns || words_of(class.simple()).last() == Some(noun)
            }),
        }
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

    /// The list's patterns, with the words in the place of each `*`.
    pub fn limit_names(&self, patterns: List, words: &[Token]) -> impl Iterator<Item = Vec<Token>> {
        self.lexicon.words(patterns).iter().map(move |pattern| {
            let (before, after) = pattern.split_once('*').unwrap_or_default();
            [tokenize(before.trim_matches('_')), words.to_vec(), tokenize(after.trim_matches('_'))].concat()
        })
    }

    /// "The maximum number of loans": `getMaxLoans()` or `MAX_LOANS`.
    pub fn most(&self, words: &[Token]) -> Checked<Value> {
        let mut found = self.limit_names(List::NounMost, words).filter_map(|name| {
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
        // That no attempts "are left" does not mean that none were made.
        let after = self.position_of(words).map_or(&[][..], |at| &self.tokens[at + words.len()..]);
        if self.lexicon.has_any(List::WordLeft, &after[..after.len().min(2)])
            && !nouns.iter().all(|noun| {
                self.lexicon.has(List::AnyElement, noun) || self.lexicon.has(List::NounFurther, noun)
            })
        {
            let left = self
                .supply(owner, words)
                .and_then(|left| self.checker.compare(left, Comparison::Greater, Value::int(0)));
            let test =
                self.possession(owner, words).ok().filter(|test| matches!(test, Condition::Test { .. }));
            return Meaning::checked(test.map_or(left, Ok));
        }
        if let Some(test) = (owner.kind == ValueKind::This).then(|| self.stocked(words)).flatten() {
            return Meaning::exact(test);
        }
        let is_filled = |value: &Value| {
            let is_empty = self.checker.call(&Target::of(value.clone()), "isEmpty", &[]);
            is_empty.map(|call| holds(call).negated()).or_else(|_| {
                Ok(Condition::compare(self.extent_of(value)?, Comparison::NotEqual, Value::int(0)))
            })
        };
        let found = self.possession(owner, words).or_else(|reason| match self.store_of(owner, &nouns) {
            Some(store) => is_filled(&store.value),
            None if self.collects(owner, &nouns)
                || self.keeps_only(owner, &nouns)
                || self.is_said_to_count(owner, &nouns) =>
            {
                is_filled(owner)
            }
            None => Err(reason),
        });
        let Err(reason) = found else { return Meaning::checked(found) };
        let is_many = words.last().is_some_and(|word| is_plural(&word.word));
        match self.accessor(owner, words, false) {
            Ok(count) if is_many && self.tally(owner, words).is_ok() => {
                Meaning::checked(self.checker.compare(count, Comparison::Greater, Value::int(0)))
            }
            // A test such as `hasArray()` is often there because the getter throws, and gives no null.
            Ok(_) if self.scope.member.returns == Type::BOOLEAN && !self.is_guard_of_exception() => {
                unknown(reason)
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

    pub fn absence(&self, value: &Value) -> Meaning {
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

    pub fn first_argument(&self, ty: &Type, class: &str) -> Option<Type> {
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

    pub fn store_of(&self, owner: &Value, nouns: &[Word]) -> Option<Store> {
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

    pub fn stores(&self, owner: &Value) -> Vec<Store> {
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
