//! What a noun phrase can refer to.

use crate::javadoc::oracle::{Checked, Quantifier, Reason, Sequence, Value};

/// What a noun phrase refers to.
#[derive(Clone, Debug)]
pub enum Referent {
    One(Value),
    /// A parameter that the text describes and does not name.
    Likely(Value),
    /// One of these, and only the types can tell which.
    OneOf(Vec<Value>),
    /// The first of these that the predicate fits: "the weights" are an array, or its elements.
    FirstOf(Vec<Referent>),
    /// With no quantifier, a bare plural. An open group holds whatever fitted a noun, so members
    /// that the predicate does not fit are left out.
    Group {
        quantifier: Option<Quantifier>,
        members: Vec<Referent>,
        is_open: bool,
    },
    Elements {
        quantifier: Option<Quantifier>,
        source: Value,
        sequence: Sequence,
        element: Value,
    },
    Unknown(Reason),
}

/// Where a term is being read.
#[derive(Clone, Copy, Default)]
pub struct Focus<'a> {
    /// What the predicate in hand is said of.
    pub it: Option<&'a Referent>,
    /// How many quantifiers enclose it.
    pub depth: usize,
    /// The phrase is what a clause is about.
    pub is_subject: bool,
    /// A model is being asked what `it` is. One guess is not built on another.
    pub is_guessed: bool,
}

impl Referent {
    pub fn checked(value: Checked<Value>) -> Referent {
        value.map_or_else(Referent::Unknown, Referent::One)
    }

    pub fn value(&self) -> Option<&Value> {
        match self {
            Referent::One(value) | Referent::Likely(value) => Some(value),
            Referent::FirstOf(options) => options.first()?.value(),
            _ => None,
        }
    }

    pub fn is_known(&self) -> bool {
        match self {
            Referent::Unknown(_) => false,
            Referent::Group { members, .. } => members.iter().any(Referent::is_known),
            _ => true,
        }
    }

    pub fn or_else(self, other: impl FnOnce() -> Referent) -> Referent {
        if self.is_known() { self } else { Some(other()).filter(Referent::is_known).unwrap_or(self) }
    }

    /// The same shape, with `change` applied to each value in it.
    pub fn map(&self, change: &dyn Fn(&Value) -> Referent) -> Referent {
        match self {
            Referent::One(value) | Referent::Likely(value) => change(value),
            Referent::OneOf(values) => {
                one_of(values.iter().filter_map(|value| change(value).value().cloned()).collect())
            }
            Referent::FirstOf(options) => {
                options.iter().fold(Referent::Unknown(Reason::IllTyped), |found, option| {
                    found.or_else(|| option.map(change))
                })
            }
            Referent::Group { quantifier, members, is_open } => {
                let members = members
                    .iter()
                    .map(|member| member.map(change))
                    .filter(|member| !is_open || member.is_known());
                Referent::Group { quantifier: *quantifier, members: members.collect(), is_open: *is_open }
            }
            Referent::Elements { quantifier, source, sequence, element } => match change(element).value() {
                Some(element) => Referent::Elements {
                    quantifier: *quantifier,
                    source: source.clone(),
                    sequence: *sequence,
                    element: element.clone(),
                },
                None => Referent::Unknown(Reason::IllTyped),
            },
            Referent::Unknown(reason) => Referent::Unknown(*reason),
        }
    }

    /// Each of two parameters may be null, and "both are null" still be refused.
    pub fn together(self) -> Referent {
        let sure = |own| if let Referent::Likely(value) = own { Referent::One(value) } else { own };
        match self {
            Referent::Group { quantifier, members, is_open } if members.len() == 2 => {
                Referent::Group { quantifier, members: members.into_iter().map(sure).collect(), is_open }
            }
            other => other,
        }
    }

    pub fn quantified(self, by: Quantifier) -> Referent {
        match self {
            Referent::Group { members, is_open, .. } => Referent::Group {
                quantifier: Some(by),
                members: members.into_iter().map(|member| member.quantified(by)).collect(),
                is_open,
            },
            Referent::Elements { source, sequence, element, .. } => {
                Referent::Elements { quantifier: Some(by), source, sequence, element }
            }
            Referent::FirstOf(mut options) => {
                options.pop().map_or(Referent::Unknown(Reason::Ungrounded), |last| last.quantified(by))
            }
            other => other,
        }
    }
}

pub fn one_of(mut values: Vec<Value>) -> Referent {
    match values.len() {
        0 => Referent::Unknown(Reason::Ungrounded),
        1 => Referent::Likely(values.remove(0)),
        _ => Referent::OneOf(values),
    }
}

/// The one thing that fits, or else why there is none.
pub fn the_one<T>(found: impl IntoIterator<Item = T>) -> Checked<T> {
    let mut found = found.into_iter();
    let first = found.next().ok_or(Reason::Ungrounded)?;
    found.next().map_or(Ok(first), |_| Err(Reason::Ambiguous))
}

pub fn open_group(members: Vec<Referent>) -> Referent {
    Referent::Group { quantifier: None, members, is_open: true }
}
