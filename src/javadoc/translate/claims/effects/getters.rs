//! Finds the getter that gives a part back.

use crate::english::split_identifier;
use crate::javadoc::java::{Literal, Member, Primitive, Type};
use crate::javadoc::oracle::{Target, Value, ValueKind};
use crate::javadoc::translate::ground::profile::Word;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::language::List;
use crate::javadoc::translate::sole;

impl Reading<'_> {
    /// An object with no `equals` of its own may be copied or wrapped, and is then never given back.
    fn can_be_recognized(&self, ty: &Type) -> bool {
        let is_known = ["java/util/List", "java/util/Set", "java/util/Map", "java/lang/Throwable"]
            .iter()
            .any(|own| ty.is_class(own));
        is_known || self.is_plain(ty) || matches!(ty, Type::Variable { .. })
    }

    pub(super) fn getters(&self, owner: &Value, name: &[Word], keys: &[Value]) -> Vec<Value> {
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

    pub(super) fn getter(&self, owner: &Value, name: &[Word], keys: &[Value], ty: &Type) -> Option<Value> {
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
