//! Declarations and comments as text for a reader. The symbol table has no method's body, so none can get in.

use crate::javadoc::java::{
    Class, ClassKind, Field, Member, Section, Span, SpanKind, Symbols, Topic, Type, TypeParameter, Visibility,
};
use crate::javadoc::oracle::java_literal;

pub fn class_heading(class: &Class) -> String {
    let kind = match class.kind {
        ClassKind::Class if class.modifiers.is_abstract => "abstract class",
        ClassKind::Class => "class",
        ClassKind::Interface | ClassKind::Annotation => "interface",
        ClassKind::Enum => "enum",
        ClassKind::Record => "record",
    };
    let superclass =
        class.superclass.iter().filter(|own| class.kind == ClassKind::Class && **own != Type::object());
    let inherits = if class.kind.is_interface() { " extends " } else { " implements " };
    let parents = listed(" extends ", superclass.map(spelled), "")
        + &listed(inherits, class.interfaces.iter().map(spelled), "");
    format!("{kind} {}{}{parents}", class.name, generics(&class.type_parameters))
}

pub fn signature(member: &Member) -> String {
    let last = member.parameters.len().saturating_sub(1);
    let parameters = member.parameters.iter().enumerate().map(|(index, own)| match &own.ty {
        Type::Array(element) if member.is_varargs && index == last => {
            format!("{}... {}", spelled(element), own.name)
        }
        ty => format!("{} {}", spelled(ty), own.name),
    });
    let name = match member.is_constructor() {
        true => member.class.name.simple().to_owned(),
        false => format!("{} {}", spelled(&member.returns), member.name),
    };
    let modifiers = [
        (member.modifiers.visibility == Visibility::Protected, "protected"),
        (member.modifiers.is_static, "static"),
        (member.modifiers.is_abstract && !member.class.kind.is_interface(), "abstract"),
    ];
    let modifiers = modifiers.into_iter().filter(|own| own.0).map(|own| own.1.to_owned());
    let start = modifiers.chain([generics(&member.type_parameters), name]).filter(|own| !own.is_empty());
    let thrown = listed(" throws ", member.throws.iter().map(spelled), "");
    format!("{}({}){thrown}", start.collect::<Vec<_>>().join(" "), parameters.collect::<Vec<_>>().join(", "))
}

/// A constant's value is part of its documentation.
pub fn field(field: &Field) -> String {
    let value = field.constant.as_ref().map(|own| format!(" = {}", java_literal(own))).unwrap_or_default();
    format!(
        "{}{} {}{value}",
        if field.modifiers.is_static { "static " } else { "" },
        spelled(&field.ty),
        field.name
    )
}

/// A line for each paragraph and each tag.
pub fn comment(member: &Member, symbols: &Symbols) -> Vec<String> {
    let lines = |section: Section| {
        let tag = match &section.topic {
            Topic::Description => return paragraphs(&section.spans),
            Topic::Param { name, .. } => format!("@param {name}"),
            Topic::Return => "@return".into(),
            Topic::Throws(exception) => format!("@throws {}", spelled(exception)),
        };
        vec![format!("{tag} {}", section.text())]
    };
    symbols.sections(member).into_iter().flat_map(lines).collect()
}

/// A block of code keeps its lines.
pub fn paragraphs(spans: &[Span]) -> Vec<String> {
    let mut lines = vec![String::new()];
    for span in spans {
        match span.kind {
            SpanKind::Break => lines.push(String::new()),
            SpanKind::Item => lines.push("- ".into()),
            SpanKind::Preformatted => {
                lines.extend(span.text.lines().map(|own| format!("    {own}")).chain([String::new()]))
            }
            _ => {
                let last = lines.len() - 1;
                lines[last] += &span.text;
            }
        }
    }
    let tidy = |line: String| match line.starts_with("    ") && !line.contains('\n') {
        true => line.trim_end().to_owned(),
        false => line.split_whitespace().collect::<Vec<_>>().join(" "),
    };
    lines.into_iter().map(tidy).filter(|line| !line.is_empty()).collect()
}

fn generics(parameters: &[TypeParameter]) -> String {
    let one = |own: &TypeParameter| {
        let bounds: Vec<_> =
            own.bounds.iter().filter(|bound| **bound != Type::object()).map(spelled).collect();
        if bounds.is_empty() {
            own.name.to_string()
        } else {
            format!("{} extends {}", own.name, bounds.join(" & "))
        }
    };
    listed("<", parameters.iter().map(one), ">")
}

fn spelled(ty: &Type) -> String {
    match ty {
        Type::Class { name, arguments } => {
            name.without_package().to_owned() + &listed("<", arguments.iter().map(spelled), ">")
        }
        Type::Array(element) => spelled(element) + "[]",
        Type::Variable { name, .. } => name.to_string(),
        Type::Wildcard { upper: Some(bound), .. } => format!("? extends {}", spelled(bound)),
        Type::Wildcard { lower: Some(bound), .. } => format!("? super {}", spelled(bound)),
        Type::Wildcard { .. } => "?".into(),
        other => other.erased_name(),
    }
}

/// Nothing if there is no item.
fn listed(before: &str, items: impl Iterator<Item = String>, after: &str) -> String {
    let items: Vec<_> = items.collect();
    if items.is_empty() { String::new() } else { format!("{before}{}{after}", items.join(", ")) }
}
