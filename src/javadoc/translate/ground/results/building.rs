//! Builds typed Java from the operands in hand, and asks what the whole comment and the declarations say.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::english::{Token, split_identifier};
use crate::javadoc::java::{Class, Formula, Member, Name, Topic, Type};
use crate::javadoc::oracle::effects::is_immutable;
use crate::javadoc::oracle::{
    Checked, Checker, Condition, Fork, Quantifier, Sequence, Target, Value, ValueKind,
};
use crate::javadoc::translate::effects::{is_pure, user_may_call};
use crate::javadoc::translate::ground::meaning::Meaning;
use crate::javadoc::translate::ground::profile::Word;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::Focus;
use crate::javadoc::translate::language::text::Sentence;
use crate::javadoc::translate::language::{List, Term};

impl Reading<'_> {
    /// Java over `a`, `b`, `c` and `d`, as a value.
    pub fn built(&self, java: &str, operands: &[&Value]) -> Option<Value> {
        self.with_operands(java, operands, |checker, formula| checker.value(formula))
    }

    /// The same, as a condition.
    pub fn tested(&self, java: &str, operands: &[&Value]) -> Option<Condition> {
        self.with_operands(java, operands, |checker, formula| checker.condition(formula))
    }

    /// The Java is this module's own, so the JDK's methods in it are known to change nothing.
    fn with_operands<T>(
        &self,
        java: &str,
        operands: &[&Value],
        check: impl Fn(Checker, &Formula) -> Checked<T>,
    ) -> Option<T> {
        let (member, symbols) = (self.scope.member, self.scope.symbols);
        let may_call = |method: &Member| {
            (self.scope.may_call)(method)
                || (symbols.is_in_jdk_package(&method.class.name)
                    && user_may_call(method, member, symbols)
                    && !(method.name == member.name
                        && symbols.is_subclass(&member.class.name, &method.class.name)))
        };
        let bindings: Vec<_> = ["a", "b", "c", "d"].into_iter().zip(operands.iter().copied()).collect();
        check(Checker { bindings: &bindings, may_call: &may_call, ..self.checker }, &*parsed(java)?).ok()
    }

    /// The one value that a phrase names.
    pub fn thing(&self, term: &Term, focus: Focus) -> Option<Value> {
        self.referent(term, Focus { is_subject: false, ..focus }).value().cloned()
    }

    /// The calls of the owner's public methods that take nothing, and whose names' words are wanted.
    pub fn observers(&self, owner: &Value, is_wanted: impl Fn(&[Word]) -> bool) -> Vec<(Member, Value)> {
        let target = Target::of(owner.clone());
        let methods = self.checker.methods_where(&target, |method| {
            method.parameters.is_empty()
                && !method.modifiers.is_static
                && is_wanted(&self.naming(&method.name))
        });
        let call =
            |method: Member| self.checker.call(&target, &method.name, &[]).ok().map(|own| (method, own));
        methods.into_iter().filter_map(call).collect()
    }

    /// The words of a name, less those that add nothing to a getter's.
    pub fn naming(&self, name: &str) -> Vec<Word> {
        split_identifier(name)
            .into_iter()
            .filter(|word| !self.lexicon.has(List::MethodFiller, word))
            .collect()
    }

    /// What each object of the type holds: its fields, or a record's components.
    pub fn contents(&self, ty: &Type) -> Vec<(Name, Type)> {
        let own = |class: &Class| -> Vec<_> {
            let fields = class.fields.iter().filter(|field| !field.modifiers.is_static);
            match class.components.is_empty() {
                true => fields.map(|field| (field.name.clone(), field.ty.clone())).collect(),
                false => class.components.iter().map(|part| (part.name.clone(), part.ty.clone())).collect(),
            }
        };
        let classes = ty.class_name().map(|name| self.scope.symbols.supertypes(name));
        classes.iter().flat_map(|all| all.iter()).flat_map(|class| own(class)).collect()
    }

    /// The tokens of the description and of `@return`.
    pub fn told(&self) -> impl Iterator<Item = &Token> {
        let sections = self.scope.sections.iter();
        let sections = sections.filter(|(own, _)| matches!(own.topic, Topic::Description | Topic::Return));
        sections.flat_map(|(_, sentences)| sentences).flat_map(|sentence| &sentence.tokens)
    }

    /// Whether a sentence of the description after this one has such a word.
    pub fn is_said_later(&self, is_such: impl Fn(&Token) -> bool) -> bool {
        let own = self.scope.sections.iter().filter(|(section, _)| section.topic == Topic::Description);
        let is_earlier =
            |sentence: &&Sentence| !sentence.tokens.as_ptr_range().contains(&self.tokens.as_ptr());
        let later = own.flat_map(|(_, sentences)| sentences).skip_while(is_earlier).skip(1);
        later.flat_map(|sentence| &sentence.tokens).any(is_such)
    }

    /// Whether a word of the description or of `@return` starts with one of these.
    pub fn tells_of(&self, stems: List) -> bool {
        self.told().any(|token| self.lexicon.starts(stems, &token.word))
    }

    /// Whether the call is taken to leave its receiver and arguments as they were.
    pub fn is_calm(&self) -> bool {
        let (member, symbols) = (self.scope.member, self.scope.symbols);
        let may_change = self.is_named_to_change();
        let is_fixed = |ty: &Type| self.is_fixed(ty);
        let only_gives =
            self.told().next().is_some_and(|verb| self.lexicon.has(List::ResultGiving, &verb.word));
        is_pure(member, symbols, self.lexicon)
            || match self.checker.this().ok().filter(|this| !is_fixed(&this.ty)) {
                Some(this) => {
                    let is_fresh = || self.told().any(|own| self.lexicon.has(List::ResultFresh, &own.word));
                    !may_change
                        && (only_gives || (member.returns.erasure() == this.ty.erasure() && is_fresh()))
                }
                None => !may_change || member.parameters.iter().all(|own| is_fixed(&own.ty)),
            }
    }

    pub fn is_named_to_change(&self) -> bool {
        let words = split_identifier(&self.scope.member.name);
        let is_named = |list| words.first().is_some_and(|verb| self.lexicon.has(list, verb));
        is_named(List::Mutator) && !is_named(List::ResultMaking)
    }

    /// Whether the call is taken to leave this object as it was.
    pub fn is_left_alone(&self, object: &Value) -> bool {
        let mut is_own = false;
        object.walk(&mut |part| is_own |= part.kind == ValueKind::This);
        self.is_fixed(&object.ty) || if is_own { self.is_calm() } else { !self.is_named_to_change() }
    }

    /// Whether no call changes a value of this type.
    pub fn is_fixed(&self, ty: &Type) -> bool {
        let is_settled = |class: &Class| {
            let mut fields = class.fields.iter().filter(|field| !field.modifiers.is_static).peekable();
            let holds_many = |ty: &Type| self.is_iterable(ty) || self.checker.is_a(ty, "java/util/Map");
            !class.components.is_empty()
                || self.lexicon.has(List::ValueClass, &class.name.qualified())
                || (fields.peek().is_some()
                    && fields.all(|own| own.modifiers.is_final && !holds_many(&own.ty)))
                || self.scope.is_unmodifiable(class)
        };
        let class = ty.class_name().and_then(|name| self.scope.symbols.class(name));
        is_immutable(ty) || class.is_some_and(|class| is_settled(&class))
    }

    pub fn is_iterable(&self, ty: &Type) -> bool {
        matches!(ty, Type::Array(_)) || self.checker.is_a(ty, "java/lang/Iterable")
    }

    /// The value as it was before the call.
    pub fn before(&self, value: Value) -> Value {
        let mut reads_state = false;
        value.walk(&mut |part| {
            reads_state |= match &part.kind {
                ValueKind::Call { target: Target::Instance(owner), .. }
                | ValueKind::Index { array: owner, .. }
                | ValueKind::Total { source: owner, .. } => !self.is_left_alone(owner),
                _ => false,
            }
        });
        if reads_state { value.old() } else { value }
    }

    /// Whether to leave out a reading that is only likely, for the sake of a rival.
    pub fn is_doubted(&self) -> bool {
        self.scope.forks.turns(Fork::Loose)
    }

    /// That `body` holds of each whole number from `start` up to `end`.
    pub fn for_indices(
        &self,
        [start, end]: [&Value; 2],
        depth: usize,
        body: impl Fn(&Value) -> Option<Condition>,
    ) -> Option<Condition> {
        Some(Condition::Quantified {
            quantifier: Quantifier::All,
            source: self.built("java.util.stream.IntStream.range(a, b).toArray()", &[start, end])?,
            sequence: Sequence::Array,
            depth,
            body: Box::new(body(&Value { kind: ValueKind::Element(depth), ty: Type::INT })?),
        })
    }

    /// That `body` holds of all the elements, or of any.
    pub fn for_elements(
        &self,
        quantifier: Quantifier,
        source: &Value,
        depth: usize,
        body: impl Fn(&Value) -> Option<Condition>,
    ) -> Option<Condition> {
        let (sequence, element) = self.checker.elements(source, depth).ok()?;
        let body = Box::new(body(&element)?);
        Some(Condition::Quantified { quantifier, source: source.clone(), sequence, depth, body })
    }
}

/// The texts are the translator's own and few, so each is parsed once.
fn parsed(java: &str) -> Option<Rc<Formula>> {
    thread_local!(static KNOWN: RefCell<HashMap<String, Option<Rc<Formula>>>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| match known.get(java) {
        Some(formula) => formula.clone(),
        None => known.entry(java.into()).or_insert(Formula::parse(java).map(Rc::new)).clone(),
    })
}

/// A demand on the result, which is made only where the inputs meet the needs.
pub fn demand(needs: &[Condition], condition: Condition) -> Meaning {
    let necessary = Condition::or(needs.iter().map(Condition::negated).chain([condition]));
    Meaning { sufficient: Condition::Constant(false), ..Meaning::exact(necessary) }
}

/// A test that is known only where the inputs meet the needs.
pub fn within(needs: &[Condition], test: Meaning) -> Meaning {
    let needs = Condition::and(needs.iter().cloned());
    Meaning {
        necessary: Condition::or([needs.negated(), test.necessary]),
        sufficient: Condition::and([needs, test.sufficient]),
        ..test
    }
}

/// True also where an element that the condition needs is null.
pub fn unless_undefined(condition: &Condition) -> Condition {
    match condition {
        Condition::And(parts) => Condition::and(parts.iter().map(unless_undefined)),
        Condition::Or(parts) => Condition::or(parts.iter().map(unless_undefined)),
        _ => {
            let is_of_element = |need: &Condition| {
                matches!(need, Condition::Test { .. })
                    && need.mentions(|own| matches!(own.kind, ValueKind::Element(_)))
            };
            let needs = condition.prerequisites().into_iter().filter(is_of_element);
            Condition::or(needs.map(|need| need.negated()).chain([condition.clone()]))
        }
    }
}

/// Java's own `+` or `-`, for operands that are too small to overflow.
pub fn offset(value: &Value, symbol: &'static str, by: &Value) -> Value {
    let kind = ValueKind::Operation { symbol, left: Box::new(value.clone()), right: Box::new(by.clone()) };
    Value { kind, ty: value.ty.clone() }
}
