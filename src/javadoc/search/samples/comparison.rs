//! Whether a value is the one that a sample shows, and the assertion that says so. The value's type chooses how the
//! two are compared, and never what is expected.

use super::notation::{self, Likeness};
use super::protocol::{Kind, Seen};
use crate::javadoc::java::{ClassName, Literal};
use crate::javadoc::oracle::{Show, Shown, java_literal};
use crate::javadoc::search::code::Code;

/// How near a number must be to one that is shown with no fraction.
const WHOLE_TOLERANCE: f64 = 1e-6;
const LENGTH_LIMIT: usize = 160;

pub enum Agreement {
    /// With an assertion that passes, if one could be written that asks no more than the sample.
    Same(Option<String>),
    /// With an assertion that fails.
    Differs(String),
    /// They are not written alike, and may yet be the same.
    Unclear,
}

/// `expected` is what was seen of a result that is shown as Java.
pub fn compare(show: &Show, seen: &Seen, expected: Option<&Seen>) -> Agreement {
    let value = show.value.spell(&Code::class);
    match (&show.shown, seen.kind) {
        (Shown::Literal(Literal::Null), _) if seen.is_primitive || seen.kind == Kind::Other => {
            Agreement::Unclear
        }
        (Shown::Literal(Literal::Null), kind) => decided(kind == Kind::Null, format!("assertNull({value});")),
        (Shown::Java(java), _) => match expected {
            Some(expected) => with_java(&java.spell(&Code::class), expected, &value, seen),
            None => Agreement::Unclear,
        },
        (Shown::Literal(_) | Shown::Decimal(..), Kind::Null) => {
            Agreement::Differs(format!("assertNotNull({value});"))
        }
        (_, Kind::Null | Kind::Opaque) => Agreement::Unclear,
        (Shown::Literal(Literal::String(text)), _) if show.is_printed && text.trim() == seen.text.trim() => {
            Agreement::Same((**text == seen.text).then(|| prints(text, &value, seen)))
        }
        (Shown::Literal(literal), _) => with_literal(literal, &value, seen),
        (&Shown::Decimal(number, places), Kind::Number) if number.fract() != 0.0 => {
            // The writer may have rounded it or cut it off, if the value has more places than are shown.
            let is_longer = seen.text.split('.').nth(1).is_some_and(|own| own.len() > places);
            let unit = 10f64.powi(-(places.min(12) as i32));
            near(number, if is_longer { unit } else { unit / 2.0 }, &value, seen)
        }
        (&Shown::Decimal(number, _), Kind::Number) => near(number, WHOLE_TOLERANCE, &value, seen),
        (&Shown::Decimal(number, places), _) => with_text(&format!("{number:.places$}"), &value, seen),
        (Shown::Text(text), _) => with_text(text, &value, seen),
    }
}

/// The value, for a report.
pub fn describe(seen: &Seen) -> String {
    let short: String = seen.text.chars().take(LENGTH_LIMIT).collect();
    let text = if short.len() < seen.text.len() { short + "..." } else { short };
    match seen.kind {
        Kind::Text => quoted(&text),
        Kind::Opaque => "an object that prints no value".into(),
        _ => text,
    }
}

fn decided(is_same: bool, assertion: String) -> Agreement {
    if is_same { Agreement::Same(Some(assertion)) } else { Agreement::Differs(assertion) }
}

fn with_literal(literal: &Literal, value: &str, seen: &Seen) -> Agreement {
    let exactly = |text: String| {
        let assertion = match seen.is_primitive {
            true => format!("assertEquals({}, {value});", java_literal(literal)),
            false => prints(&text, value, seen),
        };
        decided(text == seen.text, assertion)
    };
    let whole = |number: i64| match seen.text.parse::<i128>() {
        Ok(_) => exactly(number.to_string()),
        Err(_) => near(number as f64, WHOLE_TOLERANCE, value, seen),
    };
    match (literal, seen.kind) {
        (Literal::Boolean(is), Kind::Boolean) if seen.is_primitive => decided(
            is.to_string() == seen.text,
            format!("assert{}({value});", if *is { "True" } else { "False" }),
        ),
        (Literal::Boolean(is), Kind::Boolean) => exactly(is.to_string()),
        (Literal::Int(number), Kind::Number) => whole((*number).into()),
        (Literal::Long(number), Kind::Number) => whole(*number),
        (Literal::Char(unit), Kind::Character | Kind::Text) => exactly(String::from_utf16_lossy(&[*unit])),
        (Literal::String(text), Kind::Text) => exactly(text.to_string()),
        (Literal::String(text), _) => with_text(text, value, seen),
        (other, _) if java_literal(other) == seen.text => {
            Agreement::Same(Some(prints(&seen.text, value, seen)))
        }
        _ => Agreement::Unclear,
    }
}

fn near(number: f64, tolerance: f64, value: &str, seen: &Seen) -> Agreement {
    let Ok(actual) = seen.text.parse::<f64>() else { return Agreement::Unclear };
    let tolerance = tolerance.max(number.abs() * if seen.r#type == "java.lang.Float" { 1e-6 } else { 1e-12 });
    let value = match seen.is_primitive {
        true => value.into(),
        false => format!("(({}) ({value})).doubleValue()", class("java/lang/Number")),
    };
    let [expected, delta] = [number, tolerance].map(|own| java_literal(&Literal::Double(own)));
    let assertion = format!("assertEquals({expected}, {value}, {delta});");
    // At the very edge, the text of a float and the float itself may fall on two sides.
    match (actual - number).abs() / tolerance {
        ratio if ratio < 0.999 => Agreement::Same(Some(assertion)),
        ratio if ratio <= 1.001 => Agreement::Unclear,
        _ => Agreement::Differs(assertion),
    }
}

fn with_text(shown: &str, value: &str, seen: &Seen) -> Agreement {
    match notation::compare(shown, seen) {
        Likeness::Same => Agreement::Same(Some(prints(&seen.text, value, seen))),
        Likeness::Reordered => Agreement::Same(None),
        Likeness::Differs(expected) => Agreement::Differs(prints(&expected, value, seen)),
        Likeness::Unclear => Agreement::Unclear,
    }
}

fn with_java(java: &str, expected: &Seen, value: &str, seen: &Seen) -> Agreement {
    let is_alike = seen.kind == expected.kind && (seen.kind != Kind::Other || seen.r#type == expected.r#type);
    let equal = match (seen.kind, seen.is_primitive || expected.is_primitive) {
        _ if seen.r#type.starts_with('[') => {
            format!("assertTrue({}.deepEquals({java}, {value}));", class("java/util/Objects"))
        }
        (_, false) => format!("assertEquals({java}, {value});"),
        _ => {
            format!("assertEquals({0}.toString({java}), {0}.toString({value}));", class("java/util/Objects"))
        }
    };
    let is_real = |own: &Seen| own.kind == Kind::Number && own.text.parse::<i128>().is_err();
    match seen.kind {
        _ if seen.equals_previous => Agreement::Same(Some(equal)),
        Kind::Opaque => Agreement::Unclear,
        _ if seen.text == expected.text => Agreement::Same(Some(format!(
            "assertEquals({}, {});",
            text_of(java, expected),
            text_of(value, seen)
        ))),
        _ if is_alike && !is_real(seen) && !is_real(expected) => Agreement::Differs(equal),
        _ => Agreement::Unclear,
    }
}

/// Asserts that the value has this text.
fn prints(text: &str, value: &str, seen: &Seen) -> String {
    format!("assertEquals({}, {});", quoted(text), text_of(value, seen))
}

fn text_of(value: &str, seen: &Seen) -> String {
    match &*seen.r#type {
        "java.lang.String" => value.into(),
        name if name.starts_with("[[") => format!("{}.deepToString({value})", class("java/util/Arrays")),
        name if name.starts_with('[') => format!("{}.toString({value})", class("java/util/Arrays")),
        _ => format!("{}.toString({value})", class("java/util/Objects")),
    }
}

fn quoted(text: &str) -> String {
    java_literal(&Literal::String(text.into()))
}

fn class(path: &str) -> String {
    Code::class(&ClassName::new(path))
}
