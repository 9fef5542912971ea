//! What a caller tells the engine about the terms that its rules may build.

use std::fmt::Debug;
use std::sync::Arc;

use anyhow::Result;

/// The heads of a caller's terms. Each name in a grammar becomes one when the grammar loads.
pub trait Vocabulary: Clone + Debug {
    /// What text in backticks compiles to.
    type Code: Code;

    /// The head that is written so, with so many arguments. The error says why there is none.
    fn head(name: &str, arguments: usize) -> Result<Self>;

    /// The head that packs readings, of which there may be any number.
    fn pack(name: &str) -> Result<Self>;

    fn name(&self) -> &str;

    /// What it takes at this position.
    fn argument(&self, position: usize) -> Argument;

    /// Whether the caller parses this category for its code, and gives that its operands itself.
    fn takes_as_code(category: &str) -> bool;
}

/// Text in backticks, in the caller's own language.
pub trait Code: Clone + Debug {
    fn compile(text: &str) -> Result<Self>;

    fn text(&self) -> &str;

    /// How many arguments it needs.
    fn operands(&self) -> usize;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Argument {
    Any,
    /// Tokens of the text.
    Words,
    /// Text in backticks, to which the term itself gives any operands.
    Code,
}

/// Takes any name and any code. It serves a file that has only word lists.
#[derive(Clone, Debug)]
pub struct AnyName(Arc<str>);

impl Vocabulary for AnyName {
    type Code = AnyName;

    fn head(name: &str, _: usize) -> Result<Self> {
        Ok(AnyName(name.into()))
    }

    fn pack(name: &str) -> Result<Self> {
        Ok(AnyName(name.into()))
    }

    fn name(&self) -> &str {
        &self.0
    }

    fn argument(&self, _: usize) -> Argument {
        Argument::Any
    }

    fn takes_as_code(_: &str) -> bool {
        false
    }
}

impl Code for AnyName {
    fn compile(text: &str) -> Result<Self> {
        Ok(AnyName(text.into()))
    }

    fn text(&self) -> &str {
        &self.0
    }

    fn operands(&self) -> usize {
        0
    }
}
