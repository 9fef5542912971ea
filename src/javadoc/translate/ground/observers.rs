//! What can be seen of an object through its public methods, and when two such sights are the same.

use super::holdings::holds;
use super::reading::Reading;
use crate::english::split_identifier;
use crate::javadoc::java::{Class, ClassKind, ClassName, Member, Primitive, Type};
use crate::javadoc::oracle::effects::is_immutable;
use crate::javadoc::oracle::{Checker, Comparison, Condition, Target, Test, Value, ValueKind};
use crate::javadoc::translate::effects::{is_pure, is_unchecked};
use crate::javadoc::translate::language::List;

/// More would make a test too long to read.
const OBSERVERS_LIMIT: usize = 6;

impl Reading<'_> {
    /// A call of a method that is known by its name, whatever it does.
    pub fn any_call(&self, owner: &Value, name: &str, arguments: &[Value]) -> Option<Value> {
        let checker = Checker { may_call: &|_| true, ..self.checker };
        checker.call(&Target::of(owner.clone()), name, arguments).ok()
    }

    /// The member's own call, made once more.
    pub fn own_call(&self) -> Option<Value> {
        let member = self.scope.member;
        let target =
            self.checker.this().map_or_else(|_| Target::Static(member.class.name.clone()), Target::of);
        let checker = Checker { may_call: &|method| method == member, ..self.checker };
        checker.call(&target, &member.name, &self.checker.parameters().collect::<Vec<_>>()).ok()
    }

    /// The calls of the owner's methods that are `wanted`, take these arguments, and seem only to ask.
    pub fn questions(
        &self,
        owner: &Value,
        arguments: &[Value],
        wanted: impl Fn(&Member) -> bool,
    ) -> Vec<Value> {
        let (symbols, own) = (self.scope.symbols, self.scope.member);
        let asks = |method: &Member| {
            let words = split_identifier(&method.name);
            // `getTime()` beside a field `time` reads no clock, and a record's `start()` starts nothing.
            let is_field = |name: &str| symbols.field(&method.class.name, name).is_some();
            let is_named = arguments.is_empty()
                && (is_field(&method.name)
                    || words.len() > 1
                        && is_field(&uncapitalized(&method.name[words[0].len()..]))
                        && self.lexicon.has(List::MethodObserving, &words[0]));
            // Beside a `put`, a plain `get()` takes from a buffer.
            let is_holder = || {
                symbols
                    .methods(&method.class.name)
                    .iter()
                    .all(|own| !self.lexicon.has(List::MethodPlacing, &own.name))
            };
            is_named
                || self.lexicon.has(List::MethodTaking, &method.name)
                    && matches!(method.returns, Type::Primitive(_))
                    && is_holder()
                || is_pure(method, symbols, self.lexicon)
                || words.first().is_some_and(|word| {
                    self.lexicon.has(List::NounAmount, word)
                        || self.lexicon.has(List::MethodLookingUp, word)
                            && method.returns.is_class("java/util/Optional")
                })
        };
        let is_fit = |method: &Member| {
            method.parameters.len() == arguments.len()
                && !method.modifiers.is_static
                && method.returns != Type::Void
                && wanted(method)
                && !(method.name == own.name && method.takes(&own.parameters))
                && !method.is_deprecated()
                && method.throws.iter().all(|ty| is_unchecked(ty, symbols))
                && asks(method)
        };
        let methods = self.checker.methods_where(&Target::of(owner.clone()), is_fit);
        let call = |method: &Member| {
            let checker = Checker { may_call: &|chosen| chosen == method, ..self.checker };
            checker.call(&Target::of(owner.clone()), &method.name, arguments).ok()
        };
        methods.iter().filter_map(call).collect()
    }

    /// How many elements it has.
    pub fn size_of(&self, value: &Value) -> Option<Value> {
        if matches!(value.ty, Type::Array(_)) {
            return self.checker.attribute(&Target::of(value.clone()), "length").ok();
        }
        let is_called = |method: &Member, name: &str| {
            let words = split_identifier(&method.name);
            // The size of a date or of a vector is how many parts every such object has.
            let is_structure = method.comment.as_ref().is_some_and(|own| {
                let is_room = words.len() > 1 && self.lexicon.is_mentioned(List::MentionRoom, &own.text);
                is_room || self.lexicon.is_mentioned(List::MentionStructure, &own.text)
            });
            !is_structure
                && matches!(words.as_slice(), [.., last] if last == name)
                && words[..words.len() - 1].iter().all(|word| self.lexicon.has(List::MethodFiller, word))
        };
        let names = self.lexicon.words(List::MethodMeasuring).iter();
        let mut sizes = names.flat_map(|name| self.questions(value, &[], |method| is_called(method, name)));
        sizes.find(|size| matches!(size.ty, Type::INT | Type::LONG))
    }

    pub fn emptiness(&self, value: &Value) -> Option<Condition> {
        let by_size =
            self.size_of(value).map(|size| Condition::compare(size, Comparison::Equal, Value::int(0)));
        let by_test = || self.questions(value, &[], |method| &*method.name == "isEmpty").pop();
        by_size.or_else(|| Some(holds(by_test().filter(|test| test.ty == Type::BOOLEAN)?)))
    }

    pub fn is_container(&self, ty: &Type) -> bool {
        self.checker.is_a(ty, "java/util/Collection") || self.checker.is_a(ty, "java/util/Map")
    }

    /// Values that show its state, and that later changes to it leave as they are. None for what cannot change.
    pub fn observations(&self, value: &Value) -> Vec<Value> {
        let symbols = self.scope.symbols;
        let is_used_up = ["java/util/Iterator", "java/util/Enumeration", "java/util/stream/BaseStream"];
        if is_immutable(&value.ty) || is_used_up.iter().any(|class| self.checker.is_a(&value.ty, class)) {
            return Vec::new();
        }
        let content = self.content(value, true);
        let class = value.ty.class_name().and_then(|name| symbols.class(name));
        let is_foreign =
            |class: &ClassName| symbols.is_in_jdk_package(class) && *class != self.scope.member.class.name;
        let Some(class) = class.filter(|class| content.is_empty() && !is_foreign(&class.name)) else {
            return content;
        };
        let text = self.questions(value, &[], |own| &*own.name == "toString" && !is_foreign(&own.class.name));
        if !text.is_empty() && self.scope.is_unmodifiable(&class) {
            return text;
        }
        let is_observer = |method: &Member| {
            let words = split_identifier(&method.name);
            let may_refuse = method.comment.as_ref().is_some_and(|own| own.text.contains("@throws"));
            let is_getter = words.first().is_some_and(|word| self.lexicon.has(List::MethodObserving, word))
                && !self.lexicon.has(List::MethodTaking, &method.name);
            // "Returns the remaining stops", on `remaining()`.
            let is_told = || {
                let text = method
                    .comment
                    .as_ref()
                    .map_or("", |own| own.text.trim_start_matches(['/', '*', ' ', '\n', '@']));
                let first = text.split_whitespace().next().unwrap_or_default().to_lowercase();
                self.is_container(&method.returns) && self.lexicon.has(List::MethodTelling, &first)
            };
            (is_getter
                || is_told()
                || self.lexicon.has(List::MethodMeasuring, &method.name)
                || symbols.field(&method.class.name, &method.name).is_some())
                && !may_refuse
                && !is_foreign(&method.class.name)
        };
        let seen = |part: Value| match self.content(&part, false) {
            content if content.is_empty() && self.is_plain(&part.ty) => vec![part],
            content => content,
        };
        let mut found: Vec<_> = self.questions(value, &[], is_observer).into_iter().flat_map(seen).collect();
        // A test most often follows from the values.
        found.sort_by_key(|part| part.ty == Type::BOOLEAN);
        found.truncate(OBSERVERS_LIMIT);
        if found.is_empty() { text } else { found }
    }

    /// A copy of what an array, a collection or a mutable value of the JDK holds. Unless it `is_stored`, its elements
    /// may be made anew for each look.
    pub fn content(&self, value: &Value, is_stored: bool) -> Vec<Value> {
        let ask = |owner: &Value, name| self.any_call(owner, name, &[]);
        let is_a = |class| self.checker.is_a(&value.ty, class);
        let are_comparable = || {
            is_stored || self.checker.elements(value, 0).is_ok_and(|(_, element)| self.is_plain(&element.ty))
        };
        let found = match &value.ty {
            Type::Array(_) if are_comparable() => {
                let kind = ValueKind::Call {
                    target: Target::of(value.clone()),
                    name: "clone".into(),
                    arguments: Vec::new(),
                };
                Some(Value { kind, ty: value.ty.clone() })
            }
            Type::Array(_) => self.size_of(value),
            _ if is_a("java/util/Collection") && are_comparable() => ask(value, "toArray"),
            _ if is_a("java/util/Map") && is_stored => {
                let sides =
                    ["keySet", "values"].into_iter().filter_map(|side| ask(&ask(value, side)?, "toArray"));
                return sides.collect();
            }
            ty if self.is_container(ty) => self.size_of(value),
            _ if is_a("java/util/Date") => ask(value, "getTime"),
            _ if is_a("java/util/Calendar") => ask(value, "getTimeInMillis"),
            ty if !is_immutable(ty)
                && (is_a("java/lang/CharSequence")
                    || is_a("java/util/BitSet")
                    || !is_stored && is_a("java/lang/Appendable")) =>
            {
                ask(value, "toString")
            }
            _ => None,
        };
        found.into_iter().collect()
    }

    /// Whether two objects of this type that stand for one value are equal.
    pub fn is_plain(&self, ty: &Type) -> bool {
        let symbols = self.scope.symbols;
        if let Type::Array(element) = ty {
            return self.is_plain(element);
        }
        let has_equals = |class: &Class| match class.kind {
            ClassKind::Enum | ClassKind::Record => true,
            ClassKind::Class => symbols.methods(&class.name).iter().any(|method| {
                &*method.name == "equals"
                    && method.class.kind == ClassKind::Class
                    && method.class.superclass.is_some()
            }),
            _ => false,
        };
        is_immutable(ty)
            || ty.class_name().and_then(|name| symbols.class(name)).is_some_and(|own| has_equals(&own))
    }

    /// That the two are the same value, in a form that NaN cannot make false.
    pub fn alike(&self, actual: Value, expected: Value) -> Condition {
        let is_exact = |value: &Value| matches!(value.ty, Type::Primitive(own) if own < Primitive::Float || own == Primitive::Boolean);
        if is_exact(&actual) && is_exact(&expected) {
            return Condition::compare(actual, Comparison::Equal, expected);
        }
        Condition::test(Test::Equal(actual.uncast(), expected.uncast()))
    }

    /// That it looks as it did before. None if nothing of it can be seen.
    pub fn unchanged(&self, value: &Value) -> Option<Condition> {
        let kept = |now: Value| self.alike(now.clone().uncloned(), now.old());
        let parts: Vec<_> = self.observations(value).into_iter().map(kept).collect();
        (!parts.is_empty()).then(|| Condition::and(parts))
    }

    /// That no other operand is this very object, which the call may change under that other name.
    pub fn is_unshared(&self, value: &Value) -> Condition {
        let operands = self.checker.this().into_iter().chain(self.checker.parameters());
        let others = operands.filter(|other| value.slot().is_some() && !is_immutable(&other.ty));
        Condition::and(
            others.filter_map(|other| Some(self.checker.same(value.clone(), other).ok()?.negated())),
        )
    }
}

fn uncapitalized(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
