//! Grounds words in the members of a type: "read-only" in `isReadOnly()`, "limit" in `limit()`.

use super::holdings::holds;
use super::profile::{Nouns, Word, alike, words_of};
use super::reading::Reading;
use super::referent::the_one;
use crate::english::{Token, is_plural, same_stem};
use crate::javadoc::java::{ClassName, Member, Parameter, Primitive, SpanKind, Topic, Type};
use crate::javadoc::oracle::{Checked, Comparison, Condition, Quantifier, Reason, Target, Value, ValueKind};
use crate::javadoc::translate::effects::is_pure;
use crate::javadoc::translate::language::List;

/// The list from which a test's name takes its first word.
#[derive(Clone, Copy)]
enum Prefix {
    Needed(List),
    Optional(List),
}

const STATE: Prefix = Prefix::Needed(List::MethodState);
const STATE_OR_VERB: Prefix = Prefix::Optional(List::MethodState);

impl Reading<'_> {
    /// The getter or field that these words name; with `counted`, the one that counts them.
    pub fn accessor(&self, owner: &Value, words: &[Token], counted: bool) -> Checked<Value> {
        let nouns = Nouns::of(words, self.lexicon).words;
        let target = Target::of(owner.clone());
        let counts = |word: &str| {
            self.lexicon.words(List::MethodCount).iter().any(|count| alike(word, count, self.lexicon))
        };
        let is_meant = |name: &[Word]| {
            let mut name: Vec<_> =
                name.iter().filter(|word| !self.lexicon.has(List::MethodFiller, word)).collect();
            // `getBalanceCents()` is the balance.
            while name.len() > nouns.len().max(1)
                && name.last().is_some_and(|word| self.lexicon.has(List::NounCoin, word))
            {
                name.pop();
            }
            let whole = name.len();
            name.retain(|word| !counted || !counts(word));
            (name.len() < whole) == counted
                && name.len() == nouns.len()
                && name.iter().zip(&nouns).all(|(own, word)| alike(own, word, self.lexicon))
        };
        // "This value" is not `values()`.
        let is_one = !counted && !words.last().is_some_and(|word| is_plural(&word.word));
        let is_many = |name: &str| {
            is_plural(name)
                && words_of(name).last().is_none_or(|last| !self.lexicon.has(List::NounCoin, last))
        };
        let agrees =
            |call: &Value| !(is_one && matches!(&call.kind, ValueKind::Call { name, .. } if is_many(name)));
        let call = self.call_named(&target, &[], &nouns, &is_meant);
        call.and_then(|call| if agrees(&call) { Ok(call) } else { Err(Reason::Ungrounded) }).or_else(
            |reason| match words {
                [word] if !counted => self.checker.attribute(&target, &word.text),
                // "The due date" is `due()`, if that gives a date.
                [name, sort] if !counted && self.lexicon.has(List::NounMoment, &sort.word) => {
                    let is_such = |own: &Value| {
                        own.ty
                            .class_name()
                            .is_some_and(|class| words_of(class.simple()).last() == Some(&sort.word))
                    };
                    self.accessor(owner, std::slice::from_ref(name), false).ok().filter(is_such).ok_or(reason)
                }
                _ => Err(reason),
            },
        )
    }

    /// "Is closed": the subject's own test, its opposite, a test that takes the subject, or an enum's constant.
    pub fn state(&self, subject: &Value, words: &[Token]) -> Checked<Condition> {
        let own = Target::of(subject.clone());
        if let Some(linked) = self.linked_method(words)
            && let Ok(test) = self.test(&own, &[], Prefix::Needed(List::MethodTest), &words_of(&linked)[1..])
        {
            return Ok(test);
        }
        // "On" and "over" are states here, and no fillers.
        let nouns =
            if let [word] = words { words_of(&word.text) } else { Nouns::of(words, self.lexicon).words };
        let opposites = match nouns.as_slice() {
            [word] => {
                let listed = self.lexicon.partners(List::Opposites, word).iter().map(Word::from);
                let bare = self
                    .lexicon
                    .words(List::AffixDenying)
                    .iter()
                    .filter_map(|prefix| word.strip_prefix(prefix))
                    .filter(|bare| bare.len() > 3)
                    .map(Word::from);
                let denied = self
                    .lexicon
                    .words(List::AffixAddedDenying)
                    .iter()
                    .map(|prefix| Word::from(prefix) + word);
                listed.chain(bare).chain(denied).collect()
            }
            _ => Vec::new(),
        };
        let is_sort = |word: &Word| {
            self.lexicon.has(List::Sort, word)
                || subject.ty.class_name().is_some_and(|class| words_of(class.simple()).last() == Some(word))
        };
        let sort = nouns.split_last().filter(|(last, _)| is_sort(last)).map(|(_, rest)| rest);
        // "A JSON string", of a `JsonValue`, is told by `isString()`.
        let is_family = |word: &Word| {
            subject.ty.class_name().is_some_and(|class| words_of(class.simple()).first() == Some(word))
        };
        let unprefixed = nouns
            .split_first()
            .filter(|(first, _)| self.is_guard_of_exception() && is_family(first))
            .map(|(_, rest)| rest);
        let starts_with_filler = words.len() > 1 && self.lexicon.has(List::Preposition, &words[0].word);
        let mut holders = vec![(own, Vec::new())];
        // What `isXmlDigit` calls a digit is not what `Character` does.
        let name = words_of(&self.scope.member.name);
        let has_own_sense = self.scope.member.returns == Type::BOOLEAN
            && name.len() > nouns.len() + 1
            && nouns.iter().all(|noun| name.contains(noun));
        if subject.ty.unboxed() == Some(Primitive::Char) && !has_own_sense {
            holders.push((Target::Static(ClassName::new("java/lang/Character")), vec![subject.clone()]));
        }
        if matches!(subject.kind, ValueKind::Parameter(_)) {
            let around = self
                .checker
                .this()
                .map_or_else(|_| Target::Static(self.scope.member.class.name.clone()), Target::of);
            holders.push((around, vec![subject.clone()]));
        }
        let found = holders.iter().find_map(|(target, arguments)| {
            let denied = || {
                opposites
                    .iter()
                    .find_map(|word| self.test(target, arguments, STATE, std::slice::from_ref(word)).ok())
            };
            let respelt = || {
                let spellings = self.lexicon.partners(List::Spellings, &nouns.concat());
                spellings.iter().find_map(|word| self.test(target, arguments, STATE, &[word.into()]).ok())
            };
            let shorter = || self.test(target, arguments, STATE, sort?).ok();
            // The "in" of `isInStock()` is no filler.
            let whole = || {
                let all: Vec<_> = words.iter().flat_map(|word| words_of(&word.text)).collect();
                (all != nouns).then(|| self.test(target, arguments, STATE, &all).ok())?
            };
            whole()
                .or_else(|| self.test(target, arguments, STATE, &nouns).ok().filter(|_| !starts_with_filler))
                .or_else(respelt)
                .or_else(shorter)
                .or_else(|| self.test(target, arguments, STATE, unprefixed?).ok())
                .or_else(|| denied().map(|test| test.negated()))
        });
        found.map_or_else(|| self.enum_state(subject, words), Ok)
    }

    /// "Has more tokens".
    pub fn possession(&self, subject: &Value, words: &[Token]) -> Checked<Condition> {
        let target = Target::of(subject.clone());
        let nouns = Nouns::of(words, self.lexicon).words;
        let test = |words: &[Word]| self.test(&target, &[], Prefix::Needed(List::MethodPossession), words);
        test(&nouns).or_else(|reason| match nouns.as_slice() {
            [more, between @ .., noun]
                if self.lexicon.has(List::NounFurther, more)
                    && (between.is_empty() && self.lexicon.has(List::AnyElement, noun)
                        || self.lexicon.has(List::NounFurtherTest, &self.scope.member.name)) =>
            {
                let tests = self.lexicon.words(List::NounFurtherTest).iter().map(|word| test(&[word.into()]));
                tests.reduce(Result::or).unwrap_or(Err(reason))
            }
            _ => {
                let count = self.accessor(subject, words, true).ok();
                let is_many = words.last().is_some_and(|word| is_plural(&word.word));
                let count = count
                    .filter(|count| is_many && matches!(count.ty, Type::INT | Type::LONG))
                    .ok_or(reason)?;
                Ok(Condition::compare(count, Comparison::NotEqual, Value::int(0)))
            }
        })
    }

    /// "Is in the graph": `containsVertex(v)`, for a parameter that is called a vertex.
    pub fn membership(&self, member: &Value, container: &Value) -> Checked<Condition> {
        let (target, arguments) = (Target::of(container.clone()), [member.clone()]);
        let is_map = self.checker.is_a(&container.ty, "java/util/Map");
        // A map's `key` is no value, though its `@param` may call it "an int value".
        let is_called = |noun: &Word| {
            self.scope.profile_of(member).is_some_and(|own| own.is_about(noun, self.lexicon))
                && (!is_map
                    || !self.lexicon.has(List::AnyValue, noun)
                    || self.names_of(member).contains(noun))
        };
        let is_named = |name: &[Word]| match name {
            [verb, noun] => self.lexicon.has(List::MethodMembership, verb) && is_called(noun),
            _ => false,
        };
        // What is "in" a namespace or a path is no substring of its name.
        let is_name = self.checker.is_a(&container.ty, "java/lang/CharSequence")
            && matches!(member.kind, ValueKind::Call { .. });
        // A collection's `contains` takes any object, and finds only those of its elements' type.
        let is_foreign = self.first_argument(&container.ty, "java/util/Collection").is_some_and(|held| {
            let (held, own) = (held.erasure(), member.ty.erasure());
            let symbols = self.scope.symbols;
            own.is_reference() && !symbols.is_assignable(&own, &held) && !symbols.is_assignable(&held, &own)
        });
        if is_foreign {
            return Err(Reason::IllTyped);
        }
        // In an array of plain values, there is just one way to be the same.
        if let Type::Array(element) = &container.ty
            && **element == member.ty
            && matches!(**element, Type::Primitive(own) if own <= Primitive::Long)
            && self.scope.member.parameters.len() == 2
        {
            let is_it = |own: &Value| self.same_value(own, member);
            return self.for_elements(Quantifier::Any, container, 0, is_it).ok_or(Reason::IllTyped);
        }
        let call = self.call_named(&target, &arguments, &[], &is_named).or_else(|reason| {
            if is_map
                || is_name
                || self.seeks_by_other_key(container, member)
                || self.is_sibling(&target, "contains", &arguments)
            {
                return Err(reason);
            }
            self.checker.call(&target, "contains", &arguments)
        });
        let Ok(call) = call else {
            return self.lookup(container, member, &[]).or_else(|reason| {
                self.listed(member).filter(|_| container.kind == ValueKind::This).ok_or(reason)
            });
        };
        if call.ty == Type::BOOLEAN { Ok(holds(call)) } else { Err(Reason::IllTyped) }
    }

    /// `findByEmail(email)` does not look for what `contains(id)` does.
    fn seeks_by_other_key(&self, container: &Value, key: &Value) -> bool {
        let takes_it = |test: &Member| {
            self.lexicon.has(List::MethodContainment, &test.name)
                && matches!(&test.parameters[..], [own] if self.is_called_alike(key, own))
        };
        container.kind == ValueKind::This
            && words_of(&self.scope.member.name).iter().any(|word| self.lexicon.has(List::WordBy, word))
            && self.checker.methods_where(&Target::of(container.clone()), takes_it).is_empty()
    }

    /// Whether the value's name shares a word with that of another method's parameter.
    pub fn is_called_alike(&self, value: &Value, other: &Parameter) -> bool {
        words_of(&other.name).iter().any(|word| self.names_of(value).contains(word))
    }

    /// "Has such an attribute": `hasAttribute(name)`, with the one parameter that it takes.
    pub fn named_member(&self, container: &Value, words: &[Token]) -> Checked<Condition> {
        let (target, nouns) = (Target::of(container.clone()), Nouns::of(words, self.lexicon).words);
        let tests = self.checker.parameters().filter_map(|parameter| {
            self.test(&target, &[parameter], Prefix::Needed(List::MethodMembership), &nouns).ok()
        });
        the_one(tests)
    }

    /// "Can write".
    pub fn ability(&self, subject: &Value, words: &[Token]) -> Checked<Condition> {
        let (target, verb) = (Target::of(subject.clone()), Nouns::of(words, self.lexicon).words);
        let can = self.test(&target, &[], Prefix::Needed(List::MethodAbility), &verb);
        self.lexicon.words(List::AffixAgent).iter().fold(can, |found, ending| {
            found.or_else(|_| self.test(&target, &[], STATE, &[verb.concat().into(), ending.into()]))
        })
    }

    /// "Supports mark".
    pub fn support(&self, subject: &Value, words: &[Token]) -> Checked<Condition> {
        let (target, nouns) = (Target::of(subject.clone()), Nouns::of(words, self.lexicon).words);
        let active = self.test(&target, &[], Prefix::Needed(List::MethodSupport), &nouns);
        self.lexicon.words(List::MethodSupported).iter().fold(active, |found, participle| {
            found.or_else(|_| {
                self.test(&target, &[], STATE_OR_VERB, &[nouns.as_slice(), &[participle.into()]].concat())
            })
        })
    }

    /// "Is before the end", "is supported by this set".
    pub fn relation(&self, subject: &Value, words: &[Token], other: &Value) -> Checked<Condition> {
        // A thing related to itself is a misreading.
        if subject == other {
            return Err(Reason::Ambiguous);
        }
        let name: Vec<_> = words.iter().flat_map(|word| words_of(&word.text)).collect();
        let (own, arguments) = (Target::of(subject.clone()), [other.clone()]);
        let preposition = self.position_of(words).and_then(|at| self.tokens.get(at + words.len()));
        let longer: Vec<_> =
            name.iter().cloned().chain(preposition.map(|token| token.word.clone())).collect();
        self.test(&own, &arguments, STATE_OR_VERB, &longer).or_else(|_| match preposition {
            Some(by) if self.lexicon.has(List::WordBy, &by.word) => {
                self.test(&Target::of(other.clone()), std::slice::from_ref(subject), STATE_OR_VERB, &name)
            }
            _ => self.test(&own, &arguments, STATE_OR_VERB, &name),
        })
    }

    /// A call of the boolean method whose name is the prefix and then the words.
    fn test(
        &self,
        target: &Target,
        arguments: &[Value],
        prefix: Prefix,
        words: &[Word],
    ) -> Checked<Condition> {
        let same = |name: &[Word]| {
            name.concat() == words.concat()
                || (!arguments.is_empty()
                    && name.len() == words.len()
                    && name.iter().zip(words).all(|(a, b)| same_stem(a, b)))
        };
        let (Prefix::Needed(prefixes) | Prefix::Optional(prefixes)) = prefix;
        let is_meant = |name: &[Word]| {
            name.split_first().is_some_and(|(first, rest)| self.lexicon.has(prefixes, first) && same(rest))
                || (matches!(prefix, Prefix::Optional(_)) && same(name))
        };
        let call = self.call_named(target, arguments, words, &is_meant)?;
        // `equals` takes anything. The type checker's own equality knows what can be equal.
        let is_equals = matches!(&call.kind, ValueKind::Call { name, .. } if &**name == "equals");
        if call.ty == Type::BOOLEAN && !words.is_empty() && !is_equals {
            Ok(holds(call))
        } else {
            Err(Reason::IllTyped)
        }
    }

    fn call_named(
        &self,
        target: &Target,
        arguments: &[Value],
        words: &[Word],
        is_meant: &dyn Fn(&[Word]) -> bool,
    ) -> Checked<Value> {
        // Splitting every name is slow. One that is meant has the first word's first letters, or a synonym's.
        let first = words
            .first()
            .filter(|word| word.len() > 2 && self.lexicon.partners(List::Synonyms, word).is_empty());
        let could_be = |name: &str| {
            first.is_none_or(|word| {
                name.as_bytes().windows(2).any(|pair| pair.eq_ignore_ascii_case(&word.as_bytes()[..2]))
            })
        };
        let methods = self.checker.methods_where(target, |method| {
            method.parameters.len() == arguments.len()
                && could_be(&method.name)
                && is_meant(&words_of(&method.name))
        });
        methods
            .iter()
            .filter(|method| !self.is_sibling(target, &method.name, arguments))
            .find_map(|method| self.checker.call(target, &method.name, arguments).ok())
            .ok_or(Reason::Ungrounded)
    }

    /// Whether this is a variant of what the text means, in the member's own class. The text of
    /// `hasKeyIgnoreCase(key)` fits `hasKey(key)` too, and "if the value is valid", of a member that
    /// takes a locale, does not mean the `isValid` that takes none.
    pub fn is_sibling(&self, target: &Target, name: &str, arguments: &[Value]) -> bool {
        let member = self.scope.member;
        let is_own = match target {
            Target::Instance(receiver) => receiver.kind == ValueKind::This,
            Target::Static(class) => *class == member.class.name,
        };
        if !is_own || !arguments.iter().any(|argument| matches!(argument.kind, ValueKind::Parameter(_))) {
            return false;
        }
        let is_test = member.returns == Type::BOOLEAN
            && !matches!(self.section.topic, Topic::Throws(_) | Topic::Param { .. })
            && is_pure(member, self.scope.symbols, self.lexicon);
        let takes_more = |other: &Member| {
            &*other.name == name
                && (arguments.len() + 1..=member.parameters.len()).contains(&other.parameters.len())
        };
        is_test || !self.checker.methods_where(target, takes_more).is_empty()
    }

    /// The method that the words link to, if its name has all of them: `{@link #isOpen() open}`.
    fn linked_method(&self, words: &[Token]) -> Option<crate::javadoc::java::Name> {
        let SpanKind::Link(reference) = &self.section.spans.get(words.last()?.origin)?.kind else {
            return None;
        };
        let name = reference.member.clone()?;
        let own = words_of(&name);
        (own.len() > 1
            && Nouns::of(words, self.lexicon)
                .words
                .iter()
                .all(|word| own.iter().any(|own| same_stem(own, word))))
        .then_some(name)
    }
}
