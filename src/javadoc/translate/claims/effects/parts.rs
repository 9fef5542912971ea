//! What a constructor, a factory, a setter or a `withX` is given, its getter gives back.

use super::super::said::Said;
use crate::english::{Token, split_identifier};
use crate::javadoc::java::{Literal, Member, Primitive, Type};
use crate::javadoc::oracle::{Comparison, Condition, Firmness, Target, Value, ValueKind};
use crate::javadoc::translate::ground::holdings::holds;
use crate::javadoc::translate::ground::profile::{Nouns, Word};
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::{Focus, Referent};
use crate::javadoc::translate::language::{List, Term, Words};
use crate::javadoc::translate::sole;

impl Reading<'_> {
    /// Of a member's summary.
    pub(super) fn parts(&self) -> Said {
        let opens = |list| self.lexicon.opens(list, self.tokens);
        let makes = self.scope.member.is_constructor() || opens(List::SummaryMaking);
        let is_known_verb = makes || opens(List::SummaryStoring) || opens(List::SummaryChanging);
        let mut said = Said::default();
        let renewed = self.renewed_part();
        let Some(holder) = ((is_known_verb || renewed.is_some()) && !self.scope.member.parameters.is_empty())
            .then(|| self.successor())
            .flatten()
        else {
            return said;
        };
        let mut sentences = self.scope.sections.iter().flat_map(|(_, sentences)| sentences);
        if sentences.any(|own| own.has_word_of(List::EffectNotAsGiven, self.lexicon)) {
            return said;
        }
        let Ok(this) = self.checker.this() else {
            let made = self.checker.parameters().filter(|_| makes);
            made.filter_map(|part| self.made_with(&holder, part)).for_each(|own| said.absorb(own));
            return said;
        };
        if let Some(stored) = self
            .stored(&this, &holder)
            .filter(|_| opens(List::SummaryStoring) || opens(List::SummaryChanging))
        {
            return stored;
        }
        if let Some(name) = renewed {
            return self
                .changed_to(&this, &holder, &name, &[], self.checker.parameter(0))
                .unwrap_or_default();
        }
        // "Sets the value of the entry with the given name" sets no name.
        let ends_object = |token: &&Token| {
            !self.lexicon.has(List::EffectOpensGoal, &token.word)
                && self.lexicon.has(List::Preposition, &token.word)
        };
        let object: Vec<_> = self.tokens.iter().take_while(|token| !ends_object(token)).collect();
        for (part, parameter) in self.checker.parameters().zip(&self.scope.member.parameters) {
            let mut name = split_identifier(&parameter.name);
            name.retain(|word| !self.lexicon.has(List::NounQualifier, word));
            let is_named =
                !name.is_empty() && name.iter().all(|word| object.iter().any(|token| token.word == word));
            let changed = (is_named && opens(List::SummaryChanging))
                .then(|| self.changed_to(&this, &holder, &name, &[], part));
            changed.flatten().into_iter().for_each(|own| said.absorb(own));
        }
        said
    }

    /// What `rename(String newName)` changes. `validate(int newPrice)` changes nothing.
    fn renewed_part(&self) -> Option<Vec<Word>> {
        let member = self.scope.member;
        let ([only], Type::Void) = (member.parameters.as_slice(), &member.returns) else { return None };
        let name = split_identifier(&only.name);
        let (_, rest) = name
            .split_first()
            .filter(|(first, rest)| self.lexicon.has(List::NounFresh, first) && !rest.is_empty())?;
        let is_room = rest.iter().any(|word| self.lexicon.has(List::MethodMeasuring, word));
        let renews = split_identifier(&member.name)
            .first()
            .is_some_and(|verb| self.lexicon.has(List::MethodRenewing, verb));
        (renews && !is_room).then(|| rest.to_vec())
    }

    /// Of a summary: a parameter that is "the new due date" replaces that, whatever the member is called.
    pub(super) fn renewals(&self) -> Option<Said> {
        let member = self.scope.member;
        (member.returns == Type::Void && !member.parameters.is_empty()).then_some(())?;
        let verb = split_identifier(&member.name).into_iter().next()?;
        let names = |part: &Value| {
            let own = (self.lexicon.has(List::VerbAssign, &verb) && member.parameters.len() == 1)
                .then(|| split_identifier(&member.parameters[0].name));
            let mut names = self.replaced_names(part);
            names.extend(own);
            names.retain(|name| {
                !name.iter().any(|word| {
                    self.lexicon.has(List::MethodMeasuring, word) || self.lexicon.has(List::NounHint, word)
                })
            });
            names
        };
        let parts: Vec<_> =
            self.checker.parameters().map(|own| (names(&own), own)).filter(|own| !own.0.is_empty()).collect();
        // A setter is read by its name, and with a key it sets only what is under that.
        let is_other = [List::MethodWatching, List::MethodStoring, List::VerbAdd]
            .iter()
            .any(|list| self.lexicon.has(*list, &verb));
        let mut sentences = self.scope.sections.iter().flat_map(|(_, sentences)| sentences);
        (!parts.is_empty()
            && !is_other
            && !self.only_asks()
            && !sentences.any(|own| own.has_word_of(List::EffectNotAsGiven, self.lexicon)))
        .then_some(())?;
        let (this, mut said) = (self.changed_receiver().filter(|_| self.acts())?, Said::default());
        for (names, part) in parts {
            let Some(getter) = names.iter().find_map(|name| self.getter(&this, name, &[], &part.ty)) else {
                continue;
            };
            let same = self.same_amount(getter.clone(), part);
            said.absorb(Said::ensuring(same.negated(), same.clone()));
            // What is set only the first time would pass that.
            if getter.ty.is_reference()
                && self.told().any(|own| self.lexicon.has(List::EffectReplacing, &own.word))
            {
                said.absorb(Said::ensuring(
                    Condition::and([Condition::null(getter).negated(), same.negated()]),
                    same,
                ));
            }
        }
        Some(said.at_most(Firmness::Usual))
    }

    /// "The name is trimmed", of a member that stores it.
    pub(super) fn stored_as(&self, text: &Term, quality: &Term) -> Option<Said> {
        let member = self.scope.member;
        let is_text = |own: &Value| own.as_parameter().is_some() && own.ty.is_class("java/lang/String");
        let part = match text.is_none() {
            true => sole(self.checker.parameters().filter(is_text)),
            false => self.referent(text, Focus::default()).value().filter(|own| is_text(own)).cloned(),
        }?;
        let stores = || {
            let verb = split_identifier(&member.name).into_iter().next().unwrap_or_default();
            [List::MethodStoring, List::MethodRenewing].iter().any(|list| self.lexicon.has(*list, &verb))
                && member.parameters.len() == 1
        };
        let holder = self.successor().filter(|_| !member.has_receiver() || stores())?;
        let mut names = self.replaced_names(&part);
        names.push(split_identifier(&member.parameters[part.as_parameter()?].name));
        let getter = names.iter().find_map(|name| self.getter(&holder, name, &[], &part.ty))?;
        let meaning =
            self.meaning(quality, Focus { it: Some(&Referent::One(getter.clone())), ..Focus::default() });
        let condition = Condition::or([Condition::null(getter), meaning.necessary]);
        Some(Said::ensuring(Condition::null(part).negated(), condition))
    }

    /// Of a summary: "a copy with another title" has that title, and the rest of its fields are the receiver's.
    pub(super) fn changed_copy(&self) -> Option<Said> {
        let member = self.scope.member;
        let [only] = member.parameters.as_slice() else { return None };
        (self.gives_own_class()
            && member.class.modifiers.is_final
            && self.lexicon.has_phrase(List::SummaryCopying, self.tokens))
        .then_some(())?;
        let (this, result, part) = (
            self.checker.this().ok().filter(|own| self.is_fixed(&own.ty))?,
            self.checker.result().ok()?,
            self.checker.parameter(0),
        );
        let mut names = self.replaced_names(&part);
        names.push(split_identifier(&only.name));
        let mut fields: Vec<_> =
            self.contents(&this.ty).into_iter().map(|(name, ty)| (split_identifier(&name), ty)).collect();
        let (changed, _) =
            fields.remove(fields.iter().position(|(name, ty)| names.contains(name) && *ty == only.ty)?);
        // "With the days added" names a part, and gives it another value than the argument.
        let verb = split_identifier(&member.name).into_iter().next()?;
        let is_shift =
            [List::MethodAdding, List::MethodSubtracting].iter().any(|list| self.lexicon.has(*list, &verb));
        (!is_shift && !self.told().any(|own| self.lexicon.has(List::EffectNotAsGiven, &own.word)))
            .then_some(())?;
        let differs = self.same_amount(self.getter(&this, &changed, &[], &part.ty)?, part.clone()).negated();
        let mut said = self.changed_to(&this, &result, &changed, &[], part)?;
        for (name, ty) in fields.iter().filter(|(name, _)| !self.told().any(|own| name.contains(&own.word))) {
            let of = |owner| self.getter(owner, name, &[], ty);
            let Some((before, after)) = of(&this).zip(of(&result)) else { continue };
            // A part that is lost would still be the same where it was nothing.
            let is_something = match ty {
                &Type::BOOLEAN => holds(before.clone()),
                Type::Primitive(_) => Condition::compare(before.clone(), Comparison::NotEqual, Value::int(0)),
                _ => Condition::null(before.clone()).negated(),
            };
            said.ensure(Condition::and([differs.clone(), is_something]), self.alike(after, before), false);
        }
        Some(said.at_most(Firmness::Usual))
    }

    /// "The bidder becomes the leader."
    pub(super) fn installed(&self, thing: &Term, role: Words) -> Option<Said> {
        let part = self.thing(thing, Focus::default()).filter(|own| own.as_parameter().is_some())?;
        let this = self.changed_receiver()?;
        self.changed_to(&this, &this, &self.name_in(role), &[], part)
    }

    /// "The due date stays."
    pub(super) fn retained(&self, noun: Words) -> Option<Said> {
        let (this, words) = (self.changed_receiver().filter(|_| self.acts())?, self.tokens_of(noun));
        let part =
            self.own_part(&this, words).filter(|_| self.fits(&Nouns::of(words, self.lexicon)).is_empty())?;
        // "The best score is kept" is a choice, and a history that is kept may still grow.
        let is_choice = self.lexicon.has_any(List::WordForemost, words)
            || self.checker.parameters().any(|own| own.ty == part.ty);
        let same = match self.size_of(&part).filter(|_| self.is_container(&part.ty)) {
            Some(size) => Condition::compare(size.clone(), Comparison::GreaterOrEqual, size.old()),
            None if self.is_plain(&part.ty) && !matches!(part.ty, Type::Array(_)) => {
                self.alike(part.clone(), part.old())
            }
            None => return None,
        };
        (!is_choice).then(|| Said::ensuring(self.is_unshared(&this), same))
    }

    /// "Its mark is forgotten."
    pub(super) fn wiped(&self, noun: Words) -> Option<Said> {
        let this = self.changed_receiver().filter(|_| self.scope.member.parameters.is_empty())?;
        let part = self.own_part(&this, self.tokens_of(noun))?;
        // A level that is cleared may start again at 1.
        let is_sure = part.ty.number().is_none() || self.lexicon.has_any(List::WordNought, self.tokens);
        let is_nothing = match &part.ty {
            // It may stand at -1 for "none".
            &Type::INT | &Type::LONG => Condition::compare(part, Comparison::LessOrEqual, Value::int(0)),
            ty if ty.class_name().is_some_and(|own| own.path().starts_with("java/util/Optional")) => {
                holds(self.any_call(&part, "isPresent", &[])?).negated()
            }
            ty if self.is_container(ty) || ty.is_class("java/lang/String") => {
                Condition::or([Condition::null(part.clone()), holds(self.any_call(&part, "isEmpty", &[])?)])
            }
            ty if ty.is_of_time() && !ty.is_class("java/time/Duration") => Condition::null(part),
            _ => return None,
        };
        Some(self.reached(is_nothing, Firmness::Usual).at_most(if is_sure {
            Firmness::Usual
        } else {
            Firmness::Suggested
        }))
    }

    /// "Toggles the boost."
    pub(super) fn toggled(&self, noun: Words) -> Option<Said> {
        let this = self.changed_receiver().filter(|_| self.scope.member.parameters.is_empty())?;
        let state = self.state(&this, self.tokens_of(noun)).ok()?;
        let mut said = Said::ensuring(state.clone(), state.negated());
        said.ensure(state.negated(), state, false);
        Some(said.at_most(Firmness::Usual))
    }

    /// "Assigns the given room."
    pub(super) fn assigned(&self, noun: Words) -> Option<Said> {
        let (this, name) = (self.changed_receiver()?, self.name_in(noun));
        sole(self.checker.parameters().filter_map(|part| self.changed_to(&this, &this, &name, &[], part)))
    }

    /// "Releases its room."
    pub(super) fn released(&self, noun: Words) -> Option<Said> {
        let (this, name) = (
            self.changed_receiver().filter(|_| self.scope.member.parameters.is_empty())?,
            self.name_in(noun),
        );
        let getter =
            sole(self.getters(&this, &name, &[])).filter(|own| own.ty.is_class("java/util/Optional"))?;
        let is_present = holds(self.any_call(&getter, "isPresent", &[])?);
        Some(self.reached(is_present.negated(), Firmness::Usual))
    }

    fn name_in(&self, words: Words) -> Vec<Word> {
        self.tokens_of(words).iter().flat_map(|word| split_identifier(&word.text)).collect()
    }

    /// `setName(name)` and `getName()`, or `put(key, value)` and `get(key)`.
    fn stored(&self, this: &Value, holder: &Value) -> Option<Said> {
        let name = split_identifier(&self.scope.member.name);
        let (verb, rest) =
            name.split_first().filter(|(verb, _)| self.lexicon.has(List::MethodStoring, verb))?;
        let mut keys: Vec<_> = self.checker.parameters().collect();
        let part = keys.pop()?;
        // With no key, a buffer's `put` moves on to the next place.
        let is_relative = keys.is_empty() && self.lexicon.has(List::MethodPlacing, verb);
        self.changed_to(this, holder, rest, &keys, part).filter(|_| !is_relative)
    }

    fn changed_to(
        &self,
        this: &Value,
        holder: &Value,
        name: &[Word],
        keys: &[Value],
        part: Value,
    ) -> Option<Said> {
        let differs = self.same_amount(self.getter(this, name, keys, &part.ty)?, part.clone()).negated();
        let after = self.getter(holder, name, keys, &part.ty)?;
        let is_location = part.ty.is_class("java/lang/String")
            && name.last().is_some_and(|word| self.lexicon.has(List::NounLocation, word));
        let condition = match is_location {
            true => self.same_amount(after, self.getter(this, name, keys, &part.ty)?.old()).negated(),
            false => self.same_amount(after, part),
        };
        Some(Said::ensuring(differs, condition).at_most(Firmness::Usual))
    }

    /// The guard rules out the calls on which it would hold though the argument was lost, or taken for another.
    fn made_with(&self, made: &Value, part: Value) -> Option<Said> {
        let parameters = &self.scope.member.parameters;
        let name = split_identifier(&parameters[part.as_parameter()?].name);
        // "The next number to give out" is not what `getNumber()` tells.
        let profile = self.scope.profile_of(&part)?;
        let is_other =
            |word: &String| profile.is_about(word, self.lexicon) && name.iter().all(|own| own != word);
        (!self.lexicon.words(List::NounNeighbour).iter().any(is_other)).then_some(())?;
        // The size that a container, or anything else that changes, is made with is most often its room.
        let is_room = (self.is_container(&made.ty) || !self.is_fixed(&made.ty))
            && name.iter().all(|word| self.lexicon.has(List::MethodMeasuring, word));
        // An exception may put words of its own around its message.
        let is_message = part.ty.is_class("java/lang/String")
            && self.checker.is_a(&made.ty, "java/lang/Throwable")
            && self.getter(made, &name, &[], &part.ty).is_some_and(
                |own| matches!(&own.kind, ValueKind::Call { name, .. } if &**name == "getMessage"),
            );
        (!is_room && !is_message).then_some(())?;
        let without =
            |list| name.iter().filter(|word| !self.lexicon.has(list, word)).cloned().collect::<Vec<_>>();
        let mut names =
            vec![(name.clone(), Firmness::Usual), (without(List::NounEndMark), Firmness::Suggested)];
        if name.iter().all(|word| !self.lexicon.has(List::NounHint, word)) {
            names.insert(1, (without(List::NounQualifier), Firmness::Usual));
        }
        // `ofDays(n).getDays()`, and `of(n).getValue()`.
        let own = split_identifier(&self.scope.member.name);
        if let ([_], Some((verb, rest))) = (parameters.as_slice(), own.split_first())
            && self.lexicon.has(List::MethodMaking, verb)
        {
            let is_bare = rest.iter().all(|word| self.lexicon.has(List::MethodFiller, word));
            let value = self.lexicon.words(List::NounValue).iter().map(Word::from).collect();
            names.push((if is_bare { value } else { rest.to_vec() }, Firmness::Suggested));
        }
        let mut names = names.into_iter().filter(|(name, _)| !name.is_empty());
        let (getter, firmness) =
            names.find_map(|(name, firmness)| Some((self.getter(made, &name, &[], &part.ty)?, firmness)))?;
        let is_something = match &part.ty {
            Type::Primitive(Primitive::Boolean) => Condition::TRUE,
            Type::Primitive(_) => Condition::compare(part.clone(), Comparison::NotEqual, Value::int(0)),
            _ => Condition::null(part.clone()).negated(),
        };
        let peers = self
            .checker
            .parameters()
            .filter(|own| *own != part && own.ty == part.ty && own.ty != Type::BOOLEAN);
        let guard = Condition::and(
            [is_something].into_iter().chain(peers.map(|own| self.alike(part.clone(), own).negated())),
        );
        Some(Said::ensuring(guard, self.same_amount(getter, part)).at_most(firmness))
    }

    /// An object with no `equals` of its own may be copied or wrapped, and is then never given back.
    fn can_be_recognized(&self, ty: &Type) -> bool {
        let is_known = ["java/util/List", "java/util/Set", "java/util/Map", "java/lang/Throwable"]
            .iter()
            .any(|own| ty.is_class(own));
        is_known || self.is_plain(ty) || matches!(ty, Type::Variable { .. })
    }

    fn getters(&self, owner: &Value, name: &[Word], keys: &[Value]) -> Vec<Value> {
        let is_named = |method: &Member| {
            let words = split_identifier(&method.name);
            let takes_keys =
                method.parameters.iter().zip(keys).all(|(own, key)| own.ty.erasure() == key.ty.erasure());
            takes_keys
                && (words == name
                    || words.split_first().is_some_and(|(verb, rest)| {
                        self.lexicon.has(List::MethodFetching, verb) && rest == name
                    }))
        };
        self.questions(owner, keys, is_named)
    }

    fn getter(&self, owner: &Value, name: &[Word], keys: &[Value], ty: &Type) -> Option<Value> {
        self.can_be_recognized(ty).then_some(())?;
        let is_whole = |ty: &Type| matches!(ty.unboxed(), Some(Primitive::Int | Primitive::Long));
        let fits = |own: &Type| {
            let held = |ty: &Type| self.first_argument(ty, "java/util/Collection").map(|own| own.erasure());
            own.erasure() == ty.erasure() && held(own) == held(ty)
                || own.unboxed().is_some() && own.unboxed() == ty.unboxed()
                || is_whole(own) && is_whole(ty)
        };
        let content = |own: Value| match &own.ty {
            Type::Class { name, arguments } if name.path() == "java/util/Optional" && !fits(&own.ty) => {
                let call = self.any_call(&own, "orElse", &[Value::literal(Literal::Null)])?.uncast();
                arguments.first().is_some_and(&fits).then_some(call)
            }
            other => fits(other).then_some(own),
        };
        let getters = self.getters(owner, name, keys).into_iter().filter_map(content);
        let field = || {
            let [word] = name else { return None };
            let field = self.checker.attribute(&Target::of(owner.clone()), word).ok()?;
            (keys.is_empty()
                && matches!(field.kind, ValueKind::Field { target: Target::Instance(_), .. })
                && fits(&field.ty))
            .then_some(field)
        };
        sole(getters).or_else(field)
    }
}
