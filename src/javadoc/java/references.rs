//! What the names in a comment refer to. Authors import less for comments than for code.

use super::comment::Target;
use super::generics::Variables;
use super::scope::Scope;
use super::{ClassName, Literal, Member, Reference, Symbols, Type};

impl Symbols {
    pub(super) fn reference(&self, target: Target, scope: &Scope) -> Reference {
        let Target { class: written, mut member, parameters } = target;
        let mut class = match member {
            _ if !written.is_empty() => self.class_in_comment(written, scope),
            Some(member) => self.class_with(member, scope).or_else(|| scope.class.clone()),
            None => scope.class.clone(),
        };
        // `{@link SIZE}` and `{@link Integer.MAX_VALUE}` lack their `#`.
        if class.is_none() && member.is_none() {
            let (owner, name) = match written.rsplit_once('.') {
                Some((owner, name)) => {
                    (self.class_in_comment(owner, scope).filter(|c| self.has_member(c, name)), name)
                }
                None => (self.class_with(written, scope), written),
            };
            member = owner.is_some().then_some(name);
            class = owner;
        }
        Reference { class, member: member.map(Into::into), parameters, has_label: false }
    }

    /// The innermost class around the comment that has a member of this name.
    fn class_with(&self, member: &str, scope: &Scope) -> Option<ClassName> {
        scope.classes().find(|class| class.simple() == member || self.has_member(class, member))
    }

    fn has_member(&self, class: &ClassName, name: &str) -> bool {
        self.supertypes(class).iter().any(|class| {
            class.methods.iter().any(|method| &*method.name == name)
                || class.fields.iter().any(|f| &*f.name == name)
        })
    }

    fn class_in_comment(&self, written: &str, scope: &Scope) -> Option<ClassName> {
        self.resolve_in(written, scope).or_else(|| {
            self.sources.unique(written).filter(|name| !scope.imports(written) && self.class(name).is_some())
        })
    }

    /// The type that `@throws written` means in this member's comment.
    pub(super) fn exception(&self, written: &str, member: &Member, scope: &Scope) -> Type {
        let is_written = |ty: &&Type| match ty {
            Type::Variable { name, .. } => &**name == written,
            other => other.erased_name().rsplit('.').next() == Some(written),
        };
        if let Some(declared) = member.throws.iter().find(is_written) {
            return declared.clone();
        }
        let mut variables = Variables::default();
        variables.declare(&mut member.class.type_parameters.clone());
        variables.declare(&mut member.type_parameters.clone());
        variables.get(written).cloned().unwrap_or_else(|| {
            let class =
                self.class_in_comment(written, scope).or_else(|| self.common_exception(written, scope));
            class.map_or_else(|| Type::Unresolved(scope.qualify(written)), Type::raw)
        })
    }

    /// An exception of the JDK that readers know without an import, such as `NoSuchElementException`.
    fn common_exception(&self, written: &str, scope: &Scope) -> Option<ClassName> {
        if !written.ends_with("Exception") || written.contains('.') || scope.imports(written) {
            return None;
        }
        let names = ["java/util", "java/io"].map(|package| ClassName::top_level(package, written));
        names.into_iter().find(|name| self.class_files.contains(name))
    }

    /// The value of the constant that a reference names, as Java writes it.
    pub(super) fn value(&self, reference: &Reference) -> Option<String> {
        let (_, field) = self.field(reference.class.as_ref()?, reference.member.as_ref()?)?;
        Some(match field.constant? {
            Literal::Null => "null".into(),
            Literal::Boolean(truth) => truth.to_string(),
            Literal::Int(n) => n.to_string(),
            Literal::Long(n) => format!("{n}L"),
            Literal::Float(x) => x.is_finite().then(|| format!("{x:?}f"))?,
            Literal::Double(x) => x.is_finite().then(|| format!("{x:?}"))?,
            Literal::Char(unit) => quoted([unit], '\''),
            Literal::String(text) => quoted(text.encode_utf16(), '"'),
        })
    }
}

fn quoted(units: impl IntoIterator<Item = u16>, quote: char) -> String {
    let escaped = |unit: u16| match u8::try_from(unit).map(char::from) {
        Ok(c) if c == quote || c == '\\' => format!("\\{c}"),
        Ok(c @ ('\n' | '\r' | '\t')) => c.escape_default().to_string(),
        Ok(c @ ' '..='~') => c.to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    format!("{quote}{}{quote}", units.into_iter().map(escaped).collect::<String>())
}
