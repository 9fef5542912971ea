//! Tests of the whole front end: Java text in, declarations and sections out.

mod class_files;
mod comments;
mod inheritance;
mod properties;
mod sources;
mod symbols;

use super::*;

/// One file, `p/A.java`. Its first line is line 1.
fn read(text: &str) -> Symbols {
    Symbols::of_sources(&[("p/A.java", &format!("package p; {text}"))])
}

/// With simple names, and each variable with its erasure: `Map<K:Object,? super String>[]`.
fn show(ty: &Type) -> String {
    match ty {
        Type::Class { name, arguments } if arguments.is_empty() => name.simple().into(),
        Type::Class { name, arguments } => format!("{}<{}>", name.simple(), join(arguments.iter().map(show))),
        Type::Array(element) => show(element) + "[]",
        Type::Variable { name, erasure } => format!("{name}:{}", show(erasure)),
        Type::Wildcard { lower: Some(bound), .. } => format!("? super {}", show(bound)),
        Type::Wildcard { upper: Some(bound), .. } => format!("? extends {}", show(bound)),
        Type::Wildcard { .. } => "?".into(),
        Type::Unresolved(name) => format!("unresolved {name}"),
        other => other.erased_name(),
    }
}

fn join(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(",")
}

fn signature(method: &Method) -> String {
    let parameters = join(method.parameters.iter().map(|p| format!("{} {}", show(&p.ty), p.name)));
    format!(
        "{} {}({parameters}{})",
        show(&method.returns),
        method.name,
        if method.is_varargs { "..." } else { "" }
    )
}

fn signatures(class: &Class) -> Vec<String> {
    class.methods.iter().map(signature).collect()
}

/// On one line, with each kind of span marked.
fn marked(spans: &[Span]) -> String {
    let mark = |span: &Span| match &span.kind {
        SpanKind::Prose => span.text.clone(),
        SpanKind::Code => format!("«{}»", span.text),
        SpanKind::Link(_) => format!("⟦{}⟧", span.text),
        SpanKind::Value(_) => format!("⟨{}⟩", span.text),
        SpanKind::Preformatted => format!("⌈{}⌋", span.text.trim()),
        SpanKind::Break => " ¶ ".into(),
        SpanKind::Item => " • ".into(),
    };
    spans.iter().map(mark).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Such as `param x#0 from B: text`.
fn sections(symbols: &Symbols, class: &str, method: &str) -> Vec<String> {
    let line = |section: &Section| {
        let topic = match &section.topic {
            Topic::Description => "text".into(),
            Topic::Param { name, index: Some(index) } => format!("param {name}#{index}"),
            Topic::Param { name, index: None } => format!("param {name}"),
            Topic::Return => "return".into(),
            Topic::Throws(exception) => format!("throws {}", show(exception)),
        };
        let from =
            section.inherited_from.as_ref().map_or(String::new(), |from| format!(" from {}", from.simple()));
        format!("{topic}{from}: {}", marked(&section.spans))
    };
    symbols.sections(&symbols.expect_member(class, method)).iter().map(line).collect()
}
