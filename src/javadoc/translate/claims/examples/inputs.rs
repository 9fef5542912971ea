//! Makes a call of the member out of inputs that are written without one, and pairs a call with its result.

use super::maker::Maker;
use super::rows;
use super::scan::{after, is_call, items};
use super::shown::{Marker, as_java, marked};
use crate::javadoc::java::{Formula, Literal, Method, Section, Type, Visibility};
use crate::javadoc::translate::claims::said::Said;
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::{Lexicon, List};

/// Reads the examples of one member.
pub struct Pairs<'a> {
    pub scope: &'a Scope<'a>,
    pub section: &'a Section,
}

impl Pairs<'_> {
    pub(super) fn maker(&self) -> Maker<'_> {
        Maker { symbols: self.scope.symbols, lexicon: self.lexicon(), class: &self.scope.member.class }
    }

    pub(super) fn lexicon(&self) -> &Lexicon {
        &self.scope.language.lexicon
    }

    /// The `inputs` are a call, or else the member's arguments, after its receiver if that can be written as text.
    pub fn example(&self, inputs: &[&str], note: &str) -> Option<Said> {
        let member = self.scope.member;
        let tuple = if let [only] = inputs { items(only, '(').filter(|own| own.len() > 1) } else { None };
        let inputs: Vec<_> = tuple.as_deref().unwrap_or(inputs).iter().map(|own| as_java(own)).collect();
        let (marker, result) = marked(note, None, self.lexicon());
        let mut draft = self.maker().draft();
        let call = match &inputs[..] {
            [only] if is_call(only) => only.clone(),
            _ if member.returns == Type::Void && marker != Marker::Throws => return None,
            [receiver, rest @ ..] if !member.modifiers.is_static && rest.len() == member.parameters.len() => {
                // The text may not be in the form that the parser takes.
                draft.may_throw = true;
                let receiver = self.object(receiver, &Type::raw(member.class.name.clone()))?;
                format!("{receiver}.{}({})", member.name, self.arguments(rest)?)
            }
            _ => format!("{}({})", member.name, self.arguments(&inputs)?),
        };
        let is_own =
            call.split('(').next().is_some_and(|callee| callee.rsplit('.').next() == Some(&member.name));
        let empty = self.empty(result).filter(|_| is_own);
        let typed = rows::single(self.scope, self.section, &call, &as_java(empty.unwrap_or(result)));
        let note = empty.map_or(note.into(), |value| format!("= {value}"));
        typed.or_else(|| draft.of_row(&call, &note)).filter(|said| !said.oracles.is_empty())
    }

    /// "An empty list", as the member's result would be written.
    fn empty(&self, result: &str) -> Option<&'static str> {
        after(List::ExampleEmpty, result, self.lexicon()).filter(|rest| rest.is_empty())?;
        match &self.scope.member.returns {
            ty if ty.is_class("java/lang/String") => Some("\"\""),
            ty if ty.is_class("java/util/Optional") => Some("Optional.empty()"),
            _ => Some("[]"),
        }
    }

    fn arguments(&self, inputs: &[String]) -> Option<String> {
        let parameters = &self.scope.member.parameters;
        let formulas: Option<Vec<_>> = inputs.iter().map(|own| Formula::parse(own)).collect();
        if rows::typed(&self.scope.checker(self.section), &formulas?).is_ok() {
            return Some(inputs.join(", "));
        }
        let objects = inputs.iter().zip(parameters).map(|(input, own)| self.object(input, &own.ty));
        Some(objects.collect::<Option<Vec<_>>>().filter(|_| inputs.len() == parameters.len())?.join(", "))
    }

    /// Java for a value of this type that is written so.
    fn object(&self, written: &str, ty: &Type) -> Option<String> {
        let (class, formula) = (&self.scope.member.class, Formula::parse(written)?);
        match (&formula, ty) {
            (Formula::Literal(Literal::String(_)), _) if ty.class_name() == Some(&class.name) => {
                let gives_own =
                    |own: &&Method| own.returns.class_name() == Some(&class.name) && self.is_parser(own);
                Some(format!("{}({written})", class.methods.iter().find(gives_own)?.name))
            }
            (Formula::Literal(Literal::Int(_) | Literal::Double(_)), _)
                if ty.is_class("java/math/BigDecimal") =>
            {
                Some(format!("new java.math.BigDecimal(\"{written}\")"))
            }
            (Formula::Array(None, _), Type::Class { arguments, .. }) if self.takes_list(ty) => {
                let element = arguments.first().map_or_else(Type::object, Type::erasure);
                let own = items(written, '[')?.into_iter().map(|item| self.object(item, &element));
                Some(format!("Arrays.asList({})", own.collect::<Option<Vec<_>>>()?.join(", ")))
            }
            (Formula::Literal(_), _) => {
                self.scope.checker(self.section).value_as(&formula, ty).ok().map(|_| written.into())
            }
            _ => None,
        }
    }

    fn takes_list(&self, ty: &Type) -> bool {
        ["java/util/List", "java/util/Collection", "java/lang/Iterable"].iter().any(|own| ty.is_class(own))
    }

    pub(super) fn is_parser(&self, method: &Method) -> bool {
        let takes_text = |ty: &Type| ty.is_class("java/lang/String") || ty.is_class("java/lang/CharSequence");
        method.modifiers.is_static
            && method.modifiers.visibility > Visibility::Private
            && matches!(&method.parameters[..], [only] if takes_text(&only.ty))
            && self.lexicon().starts(List::ExampleParser, &method.name)
    }
}
