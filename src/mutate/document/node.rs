//! What the readers of YAML and JSON give: nodes that know where they were written.

use std::ops::Range;

pub const DEPTH_LIMIT: usize = 100;

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub key: Option<String>,
    /// The value alone.
    pub span: Range<usize>,
    /// Where it starts as a member of its parent: at its key or its dash.
    pub start: usize,
    /// Just past its key's colon, its dash or its anchor.
    pub lead: usize,
}

#[derive(Clone, Debug)]
pub enum Value {
    Scalar(String, Quoting),
    Collection { members: Vec<Node>, is_map: bool, is_flow: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    Plain,
    Single,
    Double,
    Literal,
    Folded,
}

/// What is wrong, and at which byte.
pub type Fault = (usize, String);

impl Node {
    pub fn members(&self) -> &[Node] {
        match &self.value {
            Value::Collection { members, .. } => members,
            Value::Scalar(..) => &[],
        }
    }
}
