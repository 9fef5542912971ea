//! What each name in a sample means, and what it needs before it to mean that anywhere.

use tree_sitter::Node;

use super::state::{Flaw, Program, Source};
use crate::javadoc::java::{ClassName, Snippet, Visibility};

/// Samples use these without a word.
const USUAL_PACKAGES: [&str; 14] = [
    "java/util",
    "java/util/function",
    "java/util/stream",
    "java/util/regex",
    "java/util/concurrent",
    "java/util/concurrent/atomic",
    "java/math",
    "java/time",
    "java/time/format",
    "java/time/temporal",
    "java/text",
    "java/io",
    "java/nio",
    "java/nio/charset",
];
/// Those that every test can call.
pub const ASSERTIONS: [&str; 11] = [
    "assertArrayEquals",
    "assertEquals",
    "assertFalse",
    "assertNotEquals",
    "assertNotNull",
    "assertNotSame",
    "assertNull",
    "assertSame",
    "assertThrows",
    "assertTrue",
    "fail",
];

impl Program<'_> {
    pub fn exception_named(&self, written: &str) -> Option<ClassName> {
        let class = self.class_named(Some(written).filter(|own| own.starts_with(char::is_uppercase))?)?;
        self.symbols.is_subclass(&class, &ClassName::new("java/lang/Throwable")).then_some(class)
    }

    fn class_named(&self, simple: &str) -> Option<ClassName> {
        let is_public = |name: &ClassName| self.symbols.visibility(name) == Visibility::Public;
        let usual = || USUAL_PACKAGES.iter().map(|package| ClassName::top_level(package, simple));
        self.imports
            .get(simple)
            .cloned()
            .or_else(|| self.symbols.resolve(simple, self.class))
            .or_else(|| self.symbols.sources.unique(simple).filter(is_public))
            .or_else(|| usual().find(is_public))
    }

    pub(super) fn import(&mut self, written: &str) -> Result<(), Flaw> {
        let find = |name: &str| self.symbols.resolve(name, self.class);
        let missing = || Flaw::Undeclared(written.into());
        if let Some(member) = written.strip_prefix("static ") {
            let class = member.trim().rsplit_once('.').and_then(|(class, _)| find(class));
            self.static_imports.extend(class);
        } else if !written.ends_with('*') {
            let class = find(written).ok_or_else(missing)?;
            self.imports.insert(class.simple().into(), class);
        }
        Ok(())
    }

    /// The name with all that it needs before it.
    pub(super) fn name(&mut self, node: Node, source: &mut Source) -> Result<String, Flaw> {
        let name = &source.text[node.byte_range()];
        let parent = node.parent().ok_or(Flaw::NotJava)?;
        let is_callee =
            parent.kind() == "method_invocation" && parent.child_by_field_name("name") == Some(node);
        let follows = |marks: &[&str]| node.prev_sibling().is_some_and(|own| marks.contains(&own.kind()));
        let is_key = parent.kind() == "switch_label" || parent.kind() == "element_value_pair";
        if is_callee {
            self.calls.push(name.into());
        }
        if follows(&[".", "::", "type_arguments"]) && !declares(node) || is_key || name == "var" {
            return Ok(name.into());
        } else if !is_callee && self.variables.contains(name) {
            source.uses_variables = true;
            return Ok(name.into());
        } else if source.names.contains(name) || is_callee && self.is_assertion(name) {
            return Ok(name.into());
        }
        let class = || self.class_named(name).filter(|_| !is_callee).map(|class| Snippet::class(&class));
        let member = || Some(format!("{}.{name}", self.owner(name, is_callee)?));
        let found = match node.kind() {
            "identifier" => member().or_else(class),
            _ => class(),
        };
        let receiver = || {
            let called =
                parent.child_by_field_name("name").filter(|_| parent.kind() == "method_invocation")?;
            let is_receiver =
                parent.child_by_field_name("object") == Some(node) && !name.starts_with(char::is_uppercase);
            self.stand_in(&source.text[called.byte_range()]).filter(|_| is_receiver)
        };
        let is_package = || {
            let rest = &source.text[node.start_byte()..];
            let dotted =
                rest.split(|c: char| !c.is_alphanumeric() && !"._".contains(c)).next().unwrap_or_default();
            self.symbols
                .leading_class(dotted.trim_end_matches('.'), &self.symbols.scope(self.class))
                .is_some()
        };
        found
            .or_else(receiver)
            .or_else(|| is_package().then(|| name.into()))
            .ok_or_else(|| Flaw::Undeclared(name.into()))
    }

    /// A class may have a `fail` of its own.
    fn is_assertion(&self, name: &str) -> bool {
        let is_own = || self.class.methods.iter().any(|own| *own.name == *name);
        ASSERTIONS.contains(&name) && (name.starts_with("assert") || !is_own())
    }

    /// What stands before a method or a field that the sample names alone.
    fn owner(&self, name: &str, is_method: bool) -> Option<String> {
        let has = |class: &ClassName| match is_method {
            true => {
                self.symbols.methods(class).iter().any(|own| &*own.name == name && own.modifiers.is_static)
            }
            false => self.symbols.field(class, name).is_some_and(|(_, field)| {
                field.modifiers.is_static && field.modifiers.visibility == Visibility::Public
            }),
        };
        let around = std::iter::successors(Some(self.class.name.clone()), ClassName::outer);
        let mut classes = self.static_imports.iter().cloned().chain(around);
        let class =
            classes.find(has).or_else(|| self.symbols.static_imports(name, self.class).into_iter().find(has));
        class.map(|class| Snippet::class(&class)).or_else(|| self.stand_in(name).filter(|_| is_method))
    }

    /// A receiver for this method, if the class declares it.
    fn stand_in(&self, method: &str) -> Option<String> {
        let is_own = self.class.methods.iter().any(|own| &*own.name == method && !own.modifiers.is_static);
        (self.has_stand_in && is_own).then(|| format!("new {}()", Snippet::class(&self.class.name)))
    }
}

pub fn declares(name: Node) -> bool {
    name.parent().is_some_and(|parent| parent.kind() == "type_parameter" && name.kind() == "type_identifier")
        || name.kind() == "identifier"
            && name.parent().is_some_and(|parent| match parent.kind() {
                "inferred_parameters" | "type_pattern" | "record_pattern_component" | "labeled_statement" => {
                    true
                }
                "lambda_expression" => parent.child_by_field_name("parameters") == Some(name),
                "method_invocation" | "annotation" | "marker_annotation" => false,
                _ => parent.child_by_field_name("name") == Some(name),
            })
}
