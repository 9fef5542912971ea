//! The closed classes of words that the measure knows. All are in lower case.

use std::sync::LazyLock;

use crate::english::Grammar;

pub static LISTS: LazyLock<Grammar> = LazyLock::new(|| {
    Grammar::new(&[("grammars/answers.grammar", include_str!("../../../grammars/answers.grammar"))])
        .expect("the built-in word lists are valid")
});

/// Whether this list of `grammars/answers.grammar` has the word.
pub fn lists(list: &str, word: &str) -> bool {
    debug_assert!(!LISTS.list(list).is_empty(), "there is no list `{list}`");
    LISTS.lists(list, word)
}

/// Where the word stands in a list, from 0.
pub fn place(list: &str, word: &str) -> Option<usize> {
    lists(list, word).then(|| LISTS.list(list).iter().position(|entry| entry == word)).flatten()
}

/// Whether a list that spaces separate has the word.
pub fn has(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|entry| entry == word)
}

pub const SCALES: [(&str, f64); 8] = [
    ("dozen", 12.0),
    ("hundred", 1e2),
    ("thousand", 1e3),
    ("lakh", 1e5),
    ("million", 1e6),
    ("crore", 1e7),
    ("billion bn", 1e9),
    ("trillion", 1e12),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Length,
    Mass,
    Volume,
    Time,
    Share,
    // These differ by more than a factor, so none is converted.
    Celsius,
    Fahrenheit,
    Morning,
    Afternoon,
}

/// The singular names of a unit, what it measures, and its size.
pub const UNITS: [(&str, Dimension, f64); 28] = [
    ("nm nanometer nanometre", Dimension::Length, 1e-9),
    ("mm millimeter millimetre", Dimension::Length, 1e-3),
    ("cm centimeter centimetre", Dimension::Length, 1e-2),
    ("m meter metre", Dimension::Length, 1.0),
    ("km kilometer kilometre", Dimension::Length, 1e3),
    ("inch", Dimension::Length, 0.0254),
    ("ft foot feet", Dimension::Length, 0.3048),
    ("yd yard", Dimension::Length, 0.9144),
    ("mi mile", Dimension::Length, 1609.344),
    ("mg milligram", Dimension::Mass, 1e-3),
    ("g gram", Dimension::Mass, 1.0),
    ("kg kilogram kilo", Dimension::Mass, 1e3),
    ("oz ounce", Dimension::Mass, 28.3495),
    ("lb lbs pound", Dimension::Mass, 453.592),
    ("ml milliliter millilitre", Dimension::Volume, 1e-3),
    ("l liter litre", Dimension::Volume, 1.0),
    ("sec second", Dimension::Time, 1.0),
    ("min minute", Dimension::Time, 60.0),
    ("h hr hrs hour", Dimension::Time, 3600.0),
    ("day", Dimension::Time, 86_400.0),
    ("week", Dimension::Time, 604_800.0),
    ("month", Dimension::Time, 2_629_800.0),
    ("yr yrs year", Dimension::Time, 31_557_600.0),
    ("% percent", Dimension::Share, 1.0),
    ("celsius", Dimension::Celsius, 1.0),
    ("fahrenheit", Dimension::Fahrenheit, 1.0),
    ("am", Dimension::Morning, 1.0),
    ("pm", Dimension::Afternoon, 1.0),
];
