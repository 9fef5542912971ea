//! The inputs of the protocol, from callers' texts and spans. Knows nothing of models.

use std::ops::Range;

use serde_json::{Value, json};

use super::values::{Outcome, Refusal, Spanned};

/// An object of texts, none of them empty.
pub fn input<'a>(fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> Outcome<Value> {
    let field = |(name, text): (&str, &str)| match name {
        _ if !text.trim().is_empty() => Ok((name.to_owned(), Value::from(text))),
        "text" => Err(Refusal("it is empty".to_owned())),
        "text_pair" => Err(Refusal("its second text is empty".to_owned())),
        _ => Err(Refusal(format!("its {name} is empty"))),
    };
    fields.into_iter().map(field).collect()
}

pub fn paired(
    pairs: &[(impl AsRef<str>, impl AsRef<str>)],
    first: &str,
    second: &str,
) -> impl Iterator<Item = Outcome<Value>> {
    pairs.iter().map(move |(a, b)| input([(first, a.as_ref()), (second, b.as_ref())]))
}

pub fn spanned(spanned: &Spanned, layer: i32) -> Outcome<Value> {
    let mut value =
        input([("text", spanned.text)].into_iter().chain(spanned.pair.map(|pair| ("text_pair", pair))))?;
    value["layer"] = layer.into();
    value["spans"] = in_characters(spanned.text, &spanned.spans)?;
    if let Some(pair) = spanned.pair {
        value["pair_spans"] = in_characters(pair, &spanned.pair_spans)?;
    }
    Ok(value)
}

fn in_characters(text: &str, spans: &[Range<usize>]) -> Outcome<Value> {
    let count = |span| {
        let [before, inside, _] = cut(text, span)?.map(|part| part.chars().count());
        Ok(json!([before, before + inside]))
    };
    spans.iter().map(count).collect()
}

pub fn cut<'a>(text: &'a str, span: &Range<usize>) -> Outcome<[&'a str; 3]> {
    let inside = text.get(span.clone()).ok_or_else(|| Refusal(format!("it has no span {span:?}")))?;
    Ok([&text[..span.start], inside, &text[span.end..]])
}
