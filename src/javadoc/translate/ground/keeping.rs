//! Grounds what an ordinary class keeps, where no getter has the sentence's own word for it.

use super::profile::{Nouns, Word, words_of};
use super::reading::Reading;
use super::referent::{Focus, Referent};
use super::results::offset;
use super::wording::{as_words, summary_of};
use crate::english::{Token, is_plural, split_identifier, tokenize};
use crate::javadoc::java::{Member, Method, Name, Topic, Type};
use crate::javadoc::oracle::{Checker, Comparison, Condition, Reason, Target, Value};
use crate::javadoc::translate::effects::is_unchecked;
use crate::javadoc::translate::language::List;
use crate::javadoc::translate::sole;

impl Reading<'_> {
    /// The one field in which an object of the project's keeps things.
    fn keeping_field(&self, owner: &Value) -> Option<(Name, Type)> {
        let class = owner.ty.class_name().filter(|class| !self.scope.symbols.is_in_jdk_package(class))?;
        // A subclass may keep its field beside what it inherits.
        self.scope
            .symbols
            .class(class)
            .filter(|own| own.superclass.as_ref().is_none_or(|it| *it == Type::object()))?;
        (!self.is_container(&owner.ty) && !self.is_iterable(&owner.ty)).then_some(())?;
        let holds_many = |ty: &Type| self.is_container(ty) || self.is_iterable(ty);
        sole(self.contents(&owner.ty).into_iter().filter(|(_, ty)| holds_many(ty)))
            .filter(|(_, ty)| self.is_container(ty))
    }

    /// The getter that gives as many things as that field has: `snapshot()`, or `plates()` for a map by plate.
    pub fn whole_view(&self, owner: &Value) -> Option<Value> {
        let (field, ty) = self.keeping_field(owner)?;
        let held = |ty: &Type| match ty {
            Type::Class { arguments, .. } => arguments.clone(),
            _ => Vec::new(),
        };
        let views = self.checker.methods_where(&Target::of(owner.clone()), |method| {
            method.parameters.is_empty()
                && !method.modifiers.is_static
                && self.is_container(&method.returns)
                && held(&method.returns).first().is_some_and(|own| held(&ty).contains(own))
        });
        let is_whole = |method: &&Member| {
            let (name, summary) = (self.naming(&method.name), summary_of(method));
            let is_narrowed = self.lexicon.has_any(List::MentionNarrowing, &summary);
            // `debtors()` gives only some of the keys, and no member takes a debtor.
            let is_by_key = || {
                let takes_key = |own: &Method| {
                    own.parameters.first().is_some_and(|key| words_of(&key.name) == words_of(&name[0]))
                };
                self.checker.is_a(&ty, "java/util/Map")
                    && held(&ty).first() == held(&method.returns).first()
                    && method.class.methods.iter().any(takes_key)
            };
            name == split_identifier(&field)
                || !is_narrowed
                    && (name.iter().all(|word| self.lexicon.has(List::MethodEntire, word))
                        || matches!(name.as_slice(), [word] if is_plural(word) && is_by_key()
                            || self.lexicon.has(List::MethodUnfinished, word) && summary.iter().any(|own| *own.word == *field)))
        };
        views
            .iter()
            .filter(is_whole)
            .find_map(|view| self.checker.call(&Target::of(owner.clone()), &view.name, &[]).ok())
    }

    /// How many things it keeps.
    pub fn bulk(&self, owner: &Value) -> Option<Value> {
        self.size_of(owner).or_else(|| self.size_of(&self.whole_view(owner)?))
    }

    /// What is surely without any of these if it is empty: the one sequence that a function takes, or else the receiver.
    pub fn in_sight(&self, words: &[Token]) -> Option<Value> {
        let (member, nouns) = (self.scope.member, Nouns::of(words, self.lexicon));
        // Another tag may refuse what is empty.
        let mut tags = self
            .scope
            .sections
            .iter()
            .filter(|(own, _)| matches!(own.topic, Topic::Throws(_) | Topic::Param { .. }));
        let is_ruled_out = !self.is_guard_of_exception()
            && tags
                .any(|(_, all)| all.iter().any(|own| own.has_word_of(List::MentionEmptiness, self.lexicon)));
        (!is_ruled_out).then_some(())?;
        let is_many = words.last().is_none_or(|word| is_plural(&word.word));
        let holds_many = |this: &Value| {
            self.is_container(&this.ty)
                || self.is_iterable(&this.ty)
                || self.contents(&this.ty).iter().any(|(_, ty)| self.is_container(ty) || self.is_iterable(ty))
        };
        let is_function = |this: &Value| {
            !member.parameters.is_empty()
                && member.returns != Type::Void
                && self.is_fixed(&this.ty)
                && !holds_many(this)
        };
        let Some(this) = self.checker.this().ok().filter(|this| !is_function(this)) else {
            let only = sole(self.checker.parameters().filter(|own| own.ty.is_reference()))?;
            let is_sequence = matches!(only.ty, Type::Array(_)) || self.is_container(&only.ty);
            let is_alone = member.parameters.len() == 1 || is_many && !words.is_empty();
            let is_told = |noun: &Word| {
                self.scope
                    .profile_of(&only)
                    .is_some_and(|own| own.is_about(noun, self.lexicon) || own.mentions(noun))
            };
            let is_meant =
                nouns.words.iter().all(|noun| is_told(noun) || self.names_elements(noun, &only.ty));
            return (is_sequence && is_alone && is_meant && !member.is_constructor()).then_some(only);
        };
        let (field, ty) = self.keeping_field(&this).filter(|_| member.parameters.is_empty())?;
        // Anything else that can change may be what there is none of.
        let is_all_it_has = member
            .class
            .fields
            .iter()
            .filter(|own| !own.modifiers.is_static && own.name != field)
            .all(|own| own.modifiers.is_final && !own.ty.is_reference());
        let is_told = |noun: &Word| {
            words_of(&field).contains(noun)
                || self.names_elements(noun, &ty)
                || self.is_said_to_count(&this, std::slice::from_ref(noun))
                || self.collects(&this, std::slice::from_ref(noun))
        };
        let is_meant =
            words_of(&field) == nouns.words || is_all_it_has && is_many && nouns.words.iter().all(is_told);
        (is_meant && self.bulk(&this).is_some()).then_some(this)
    }

    /// Whether the noun is a word for any element, or for the type of these.
    fn names_elements(&self, noun: &Word, sequence: &Type) -> bool {
        let held = match sequence {
            Type::Array(element) => std::slice::from_ref(&**element),
            Type::Class { arguments, .. } => arguments.as_slice(),
            _ => &[],
        };
        self.lexicon.has(List::AnyElement, noun)
            || held.iter().any(|own| match own.number() {
                Some(_) => self.lexicon.has(List::CalledNumber, noun),
                None => own.class_name().is_some_and(|class| words_of(class.simple()).contains(noun)),
            })
    }

    /// In the constructor of a `Dose`, "the dose" is the one number that it is made from.
    pub fn own_number(&self, words: &[Token]) -> Referent {
        let member = self.scope.member;
        let is_class = || {
            words_of(member.class.name.simple()).last() == Nouns::of(words, self.lexicon).words.last()
                && self.contents(&Type::raw(member.class.name.clone())).len() == 1
        };
        let only = sole(self.checker.parameters()).filter(|own| {
            own.ty.number().is_some() && member.is_constructor() && self.is_guard_of_exception() && is_class()
        });
        only.map_or(Referent::Unknown(Reason::Ungrounded), Referent::Likely)
    }

    /// The getter that the words name, with or without a last word such as "date" or "counter".
    pub fn own_part(&self, owner: &Value, words: &[Token]) -> Option<Value> {
        let whole = self.accessor(owner, words, false).ok();
        let shorter = || {
            let (last, rest) = words.split_last().filter(|(_, rest)| !rest.is_empty())?;
            match self.lexicon.has(List::NounCounter, &last.word) {
                true => self.count_of(owner, rest).ok(),
                false => self
                    .accessor(owner, rest, false)
                    .ok()
                    .filter(|_| self.lexicon.has(List::NounWhen, &last.word)),
            }
        };
        let longer = || {
            let said = Nouns::of(words, self.lexicon).words;
            let [_, .., last] = said.as_slice() else { return None };
            let is_like = |own: &Member| matches!(self.naming(&own.name).as_slice(), [_, end] if end == last);
            sole(self.questions(owner, &[], is_like)).filter(|_| self.lexicon.has(List::NounWhen, &said[0]))
        };
        whole.or_else(shorter).or_else(longer).filter(|own| !own.operands().is_empty())
    }

    /// A noun that names nothing else: a part of the receiver under a longer name, or in "bidding is open", the receiver
    /// itself, if a constant of its state follows.
    pub fn own_affair(&self, words: &[Token], focus: Focus) -> Referent {
        let found = || {
            let (this, at) = (self.checker.this().ok()?, self.position_of(words)?);
            let nouns = Nouns::of(words, self.lexicon);
            let is_field =
                |word: &Word| self.contents(&this.ty).iter().any(|(name, _)| words_of(name).contains(word));
            self.fits(&nouns).is_empty().then_some(())?;
            if !focus.is_subject {
                return self.own_part(&this, words).filter(|_| words.len() > 1);
            }
            let is_of_state = matches!(&self.section.topic, Topic::Throws(own) if own.is_class("java/lang/IllegalStateException"));
            let mut rest = self.tokens[at + words.len()..].iter().filter(|_| is_of_state);
            let state = rest.find(|own| {
                !self.lexicon.has(List::NounStop, &own.word) && !self.lexicon.has(List::Adverb, &own.word)
            })?;
            (!nouns.words.iter().any(is_field) && self.enum_state(&this, std::slice::from_ref(state)).is_ok())
                .then_some(this)
        };
        Referent::checked(found().ok_or(Reason::Ungrounded))
    }

    /// In "nothing is owed", the number whose `@param` calls it "the amount owed", or else `getOwed()`.
    pub fn quantity_that_is(&self, words: &[Token]) -> Option<Value> {
        let [word] = words else { return None };
        let is_so = |own: &Value| {
            let described = self.description_of(own);
            own.ty.number().is_some()
                && described.len() > 2
                && described.last().is_some_and(|last| last.word == word.word)
        };
        let is_named =
            |own: &Member| own.returns.number().is_some() && self.naming(&own.name) == [word.word.clone()];
        let own = || sole(self.questions(&self.checker.this().ok()?, &[], is_named));
        sole(self.checker.parameters().filter(is_so))
            .or_else(|| own().filter(|_| self.scope.member.parameters.is_empty()))
    }

    /// "What is in the tank": the one getter of the owner's that is called a level, a balance or a stock.
    pub fn level_of(&self, owner: &Value) -> Option<Value> {
        // A level may be a rank, unless this member's comment speaks of it.
        let is_meant = |name: &str| {
            let mut words = self.scope.sections.iter().flat_map(|(_, all)| all).flat_map(|own| &own.tokens);
            self.lexicon.has(List::NounSupply, name)
                || self.lexicon.has(List::NounLevel, name) && words.any(|own| own.word == name)
        };
        let is_level = |own: &Member| {
            own.returns.number().is_some()
                && matches!(self.naming(&own.name).as_slice(), [only] if is_meant(only))
        };
        sole(self.questions(owner, &[], is_level))
    }

    /// "The current one", said of an argument: what the receiver has in its place.
    pub fn incumbent(&self, argument: &Value, words: &[Token]) -> Option<Value> {
        let this = self.checker.this().ok().filter(|_| argument.as_parameter().is_some())?;
        let is_alike = |own: &Value| own.ty.erasure() == argument.ty.erasure();
        let named = |words: &[Token]| self.accessor(&this, words, false).ok().filter(is_alike);
        if !words.is_empty() {
            return named(words);
        }
        let mut names = self.replaced_names(argument);
        names.push(self.names_of(argument));
        names.iter().find_map(|name| named(&tokenize(&name.join(" ")))).or_else(|| {
            let is_only = sole(self.contents(&this.ty).into_iter().filter(|(_, ty)| *ty == argument.ty));
            let (field, _) = is_only
                .filter(|_| argument.ty.is_reference() && !argument.ty.is_class("java/lang/String"))?;
            named(&as_words(&field))
        })
    }

    /// That `plus(other)` has no room for its sum, in a class that is one whole number.
    pub fn sum_outgrows(&self, this: &Value) -> Option<Condition> {
        let member = self.scope.member;
        let other =
            sole(self.checker.parameters()).filter(|own| own.ty == this.ty && member.returns == this.ty)?;
        let (field, ty) =
            sole(self.contents(&this.ty)).filter(|_| self.lexicon.has(List::MethodAdding, &member.name))?;
        let limit = match ty {
            Type::INT => "java.lang.Integer.MAX_VALUE",
            Type::LONG => "java.lang.Long.MAX_VALUE",
            _ => return None,
        };
        let of = |owner| self.accessor(owner, &as_words(&field), false).ok();
        let (own, step) = of(this).zip(of(&other))?;
        let room = offset(&self.built(limit, &[])?, "-", &step);
        Some(Condition::and([
            self.tested("a > 0", &[&step])?,
            Condition::compare(own, Comparison::Greater, room),
        ]))
    }

    /// The calls, with these arguments, of the receiver's methods whose comments say that they only tell something.
    pub fn told_answers(
        &self,
        owner: &Value,
        arguments: &[Value],
        wanted: impl Fn(&Member) -> bool,
    ) -> Vec<Value> {
        let (member, target) = (self.scope.member, Target::of(owner.clone()));
        let tells = |method: &Member| {
            let is_fit = method.class.name == member.class.name
                && method.name != member.name
                && !method.modifiers.is_static
                && method.returns != Type::Void
                && method.parameters.iter().map(|own| &own.ty).eq(arguments.iter().map(|own| &own.ty))
                && method.throws.iter().all(|ty| is_unchecked(ty, self.scope.symbols))
                && method.comment.as_ref().is_some_and(|own| !own.text.contains("@throws"))
                && wanted(method);
            is_fit && {
                let (name, summary) = (split_identifier(&method.name), summary_of(method));
                let acts = |word: &Word| {
                    [List::Mutator, List::MutatorPart, List::MethodTakingOut]
                        .iter()
                        .any(|list| self.lexicon.has(*list, word))
                };
                self.lexicon.opens(List::SummaryTelling, &summary)
                    && !name.iter().any(acts)
                    && !summary[1..].iter().any(|own| self.is_verb_of(List::MentionActing, &own.word))
            }
        };
        let call = |method: &Member| {
            let checker = Checker { may_call: &|chosen| chosen == method, ..self.checker };
            checker.call(&target, &method.name, arguments).ok()
        };
        self.checker.methods_where(&target, tells).iter().filter_map(call).collect()
    }
}
