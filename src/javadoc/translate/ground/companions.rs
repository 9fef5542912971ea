//! Grounds a phrase in the member's companion, which has the same nouns in its name: `hasOwner()` beside `getOwner()`.
//! The names only propose it. The sentence must speak of those nouns, and the companion's own comment must not object.

use super::holdings::holds;
use super::profile::{Nouns, Word, words_of};
use super::reading::Reading;
use crate::english::{Token, is_plural, singular, split_identifier, tokenize};
use crate::javadoc::java::{Member, Topic, Type};
use crate::javadoc::oracle::{Comparison, Condition, Target, Value};
use crate::javadoc::translate::language::List;
use crate::javadoc::translate::sole;

impl Reading<'_> {
    /// The nouns of the member's name, if it starts with one of these verbs.
    fn own_nouns(&self, verbs: List) -> Option<Vec<Word>> {
        let mut name = words_of(&self.scope.member.name);
        name.first().filter(|verb| self.lexicon.has(verbs, verb))?;
        name.remove(0);
        name.retain(|word| !self.lexicon.has(List::CompanionPlace, word));
        Some(name)
    }

    /// The one public method of the receiver's that is wanted and takes exactly these arguments, and its call.
    fn companion(&self, arguments: &[Value], wanted: impl Fn(&Member) -> bool) -> Option<(Member, Value)> {
        let target = Target::of(self.checker.this().ok()?);
        let method = sole(self.checker.methods_where(&target, |own| {
            own.parameters.len() == arguments.len()
                && own
                    .parameters
                    .iter()
                    .zip(arguments)
                    .all(|(wanted, given)| wanted.ty.erasure() == given.ty.erasure())
                && wanted(own)
        }))?;
        let call = self.checker.call(&target, &method.name, arguments).ok()?;
        Some((method, call))
    }

    fn says_any(&self, method: &Member, stems: List) -> bool {
        comment_words(method).any(|word| self.lexicon.starts(stems, &word))
    }

    /// Of a getter's result: "if it is not set" is where its test says no. `words` name what is not there, if anything does.
    pub fn unset(&self, words: &[Token]) -> Option<Condition> {
        let member = self.scope.member;
        (matches!(self.section.topic, Topic::Return | Topic::Description) && member.returns != Type::BOOLEAN)
            .then_some(())?;
        let nouns = self.own_nouns(List::CompanionAsking)?;
        let mut keys: Vec<_> = self.checker.parameters().collect();
        let is_stand_in =
            |own: &mut Value| self.names_of(own).iter().any(|word| self.lexicon.has(List::NounStandIn, word));
        let has_default = keys.pop_if(is_stand_in).is_some();
        let is_meant = |noun: &Word| {
            nouns.contains(noun)
                || self.lexicon.has(List::CompanionAny, noun)
                || keys
                    .iter()
                    .filter_map(|key| self.scope.profile_of(key))
                    .any(|own| own.is_about(noun, self.lexicon))
        };
        let may_fall_back =
            self.tells_of(if has_default { List::CompanionElsewhere } else { List::CompanionDoubt });
        (keys.len() < 2 && !may_fall_back && Nouns::of(words, self.lexicon).words.iter().all(is_meant))
            .then_some(())?;
        let by_test = || {
            let this = self.checker.this().ok().filter(|_| nouns.is_empty() || has_default);
            self.presence(&nouns, &keys).or_else(|| self.holds_key(&this?, &split_identifier(&member.name)))
        };
        let by_overload = || {
            let is_plain = |own: &Member| {
                own.name == member.name
                    && own.returns.erasure() == member.returns.erasure()
                    && own.returns.is_reference()
            };
            let (getter, call) = self
                .companion(&keys, is_plain)
                .filter(|_| has_default && self.section.topic == Topic::Return)?;
            (!self.says_any(&getter, List::CompanionDoubt)).then(|| Condition::null(call))
        };
        by_test().map(|test| test.negated()).or_else(by_overload)
    }

    /// `hasOwner()`, `containsHeader(name)` or `isOwnerSet()`.
    fn presence(&self, nouns: &[Word], keys: &[Value]) -> Option<Condition> {
        let may_be_empty =
            keys.is_empty() && self.checker.result().is_ok_and(|own| self.may_count_as_none(&own));
        let is_test = |method: &Member| {
            method.returns == Type::BOOLEAN
                && match words_of(&method.name).as_slice() {
                    [verb, rest @ ..] if self.lexicon.has(List::MethodMembership, verb) => {
                        rest == nouns && !may_be_empty
                    }
                    [verb, rest @ .., last] if self.lexicon.has(List::MethodState, verb) => {
                        rest == nouns && self.lexicon.has(List::CompanionSet, last)
                    }
                    _ => false,
                }
        };
        (!nouns.is_empty()).then_some(())?;
        let (test, call) = self.companion(keys, is_test)?;
        // "There is one, and it has not expired" is false of some that are there.
        let is_narrower = comment_words(&test).any(|word| self.lexicon.has(List::CompanionNarrowing, &word));
        // `getKey(value)` looks the other way round than `containsKey(key)` does.
        let takes_same = keys.iter().zip(&test.parameters).all(|(key, own)| self.is_called_alike(key, own));
        (test.comment.is_some() && takes_same && !is_narrower && !self.says_any(&test, List::CompanionDoubt))
            .then(|| holds(call))
    }

    /// `hasTitle()` may be false for an empty title and `hasFee()` for a fee of 0, and neither is null. So it is with
    /// a duration, a `Boolean` and an enum's `NONE`.
    fn may_count_as_none(&self, value: &Value) -> bool {
        let with_zero = ["java/lang/Number", "java/lang/Boolean", "java/time/temporal/TemporalAmount"];
        self.size_of(value).is_some()
            || with_zero.iter().any(|class| self.checker.is_a(&value.ty, class))
            || !self.constants_of(&value.ty).is_empty()
    }

    /// Of `contains(x)`: an `indexOf(x)` that gives -1 for what is not there.
    pub fn listed(&self, element: &Value) -> Option<Condition> {
        let member = self.scope.member;
        (self.lexicon.has(List::MethodContainment, &member.name) && member.parameters.len() == 1)
            .then_some(())?;
        let is_search = |own: &Member| {
            own.returns == Type::INT
                && self.lexicon.has(List::CompanionFinding, &own.name)
                && own.comment.as_ref().is_some_and(|it| it.text.contains("-1"))
                && ![own, member].iter().any(|it| self.says_any(it, List::CompanionLoose))
        };
        let (_, call) = self
            .companion(std::slice::from_ref(element), is_search)
            .filter(|_| element.as_parameter().is_some())?;
        Some(Condition::compare(call, Comparison::GreaterOrEqual, Value::int(0)))
    }

    /// Of `hasRules()`: "there is a rule" is told by `getRuleCount()`, and of `hasOwner()`, by a `getOwner()` that may
    /// be null.
    pub fn stocked(&self, words: &[Token]) -> Option<Condition> {
        let member = self.scope.member;
        (member.returns == Type::BOOLEAN && member.parameters.is_empty()).then_some(())?;
        let nouns = self.own_nouns(List::MethodPossession).filter(|own| !own.is_empty())?;
        let mut said = Nouns::of(words, self.lexicon).words;
        said.pop_if(|last| !nouns.contains(last) && self.lexicon.has(List::CompanionSort, last));
        said.ends_with(&nouns).then_some(())?;
        let is_named = |method: &Member, is_count: bool| {
            let mut name = words_of(&method.name);
            name.retain(|word| !self.lexicon.has(List::MethodFiller, word));
            let whole = name.len();
            name.retain(|word| !self.lexicon.has(List::CompanionCounted, word));
            name == nouns && (name.len() < whole) == is_count
        };
        let count = self
            .companion(&[], |own| own.returns == Type::INT && is_named(own, true))
            .map(|(getter, call)| (getter, Condition::compare(call, Comparison::Greater, Value::int(0))));
        let part = || {
            let (getter, call) =
                self.companion(&[], |own| own.returns.is_reference() && is_named(own, false))?;
            let text = &getter.comment.as_ref()?.text;
            let may_be_null = tokenize(text).windows(2).any(|pair| {
                self.lexicon.has(List::WordOr, &pair[0].word)
                    && self.lexicon.has(List::WordNull, &pair[1].word)
            }) || getter.annotations.iter().any(|name| name.ends_with("Nullable"));
            let is_one = !split_identifier(&getter.name).last().is_some_and(|last| is_plural(last));
            (may_be_null
                && is_one
                && !self.may_count_as_none(&call)
                && !self.says_any(&getter, List::CompanionDoubt))
            .then(|| (getter.clone(), Condition::null(call).negated()))
        };
        let (getter, test) = count.or_else(part)?;
        // "An unread message" is not just any message, unless the getter says so too.
        let told: Vec<_> = comment_words(&getter).map(|word| singular(&word)).collect();
        said[..said.len() - nouns.len()].iter().all(|word| told.contains(word)).then_some(test)
    }

    /// Of `removeChild(index)` or `setHeader(name, value)`: `getChild(index)` or `getHeader(name)`.
    pub fn displaced(&self) -> Option<Value> {
        let member = self.scope.member;
        let nouns = self.own_nouns(List::CompanionTaking).filter(|own| !own.is_empty())?;
        let is_result = |ty: &Type| ty.erasure() == member.returns.erasure();
        match (member.parameters.as_slice(), self.own_nouns(List::MethodTakingOut).is_some()) {
            ([key], true) => !is_result(&key.ty) || self.is_bare_value(&key.ty),
            ([_, value], false) => is_result(&value.ty),
            _ => false,
        }
        .then_some(())?;
        let is_getter = |method: &Member| {
            let mut name = words_of(&method.name);
            name.retain(|word| !self.lexicon.has(List::CompanionPlace, word));
            is_result(&method.returns)
                && name
                    .split_first()
                    .is_some_and(|(verb, rest)| self.lexicon.has(List::MethodTaking, verb) && rest == nouns)
        };
        let (getter, call) = self.companion(&[self.checker.parameter(0)], is_getter)?;
        // A collection may be a view, which the call empties.
        let may_differ = self.is_container(&call.ty) || self.says_any(&getter, List::CompanionFresh);
        // Where the member gives null, a getter that does not speak of null gives something in its place.
        let tells_of_null =
            |own: &Member| comment_words(own).any(|word| self.lexicon.has(List::WordNull, &word));
        let may_differ = may_differ || tells_of_null(member) && !tells_of_null(&getter);
        (!may_differ && !self.says_any(&getter, List::CompanionDoubt)).then_some(call)
    }

    /// Whether the comment of the owner's `size()` calls it the number of these, and of all of them.
    pub fn is_said_to_count(&self, owner: &Value, nouns: &[Word]) -> bool {
        let is_size = |method: &Member| {
            method.parameters.is_empty()
                && method.comment.is_some()
                && matches!(self.naming(&method.name).as_slice(), [only] if self.lexicon.has(List::MethodMeasuring, only))
        };
        let Some(size) = sole(self.checker.methods_where(&Target::of(owner.clone()), is_size)) else {
            return false;
        };
        let tokens = tokenize(size.comment.as_ref().map_or("", |own| &own.text));
        let counts = |at: usize| {
            let rest = &tokens[at + 2..];
            let length = rest
                .iter()
                .take_while(|own| {
                    !self.lexicon.has(List::NounStop, &own.word) && own.word.starts_with(char::is_alphabetic)
                })
                .count();
            self.lexicon.has(List::MethodCount, &tokens[at].word)
                && self.lexicon.has(List::WordOf, &tokens[at + 1].word)
                && Nouns::of(&rest[..length], self.lexicon).words == nouns
                && !self.lexicon.has_any(List::MentionNarrowing, &rest[length..rest.len().min(length + 1)])
        };
        !nouns.is_empty() && (0..tokens.len().saturating_sub(2)).any(counts)
    }
}

fn comment_words(method: &Member) -> impl Iterator<Item = String> {
    let text = method.comment.as_ref().map_or("", |own| &own.text);
    text.split(|letter: char| !letter.is_alphabetic()).filter(|own| !own.is_empty()).map(str::to_lowercase)
}
