//! What a doc comment says, with markup undone, names resolved and inheritance applied.

use super::{ClassName, Name, Place, Type};

/// A run of a comment. Joining the spans' texts gives the sentence as a reader sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub kind: SpanKind,
    /// HTML tags are gone, entities are decoded and `<sup>n</sup>` is `^n` or `^(n - 1)`.
    pub text: String,
    /// Where the span starts. Its text has a `\n` wherever the source line ends.
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SpanKind {
    /// Plain words, `{@literal}` too.
    Prose,
    /// `{@code}`, `<code>`, `<tt>` or backticks.
    Code,
    /// `{@link}`, `{@linkplain}` or `[Type#member]`. The text is the label, if there is one, and
    /// otherwise the reference with `.` for `#` (none in front).
    Link(Reference),
    /// `{@value}`. The text is the constant's value where it is known.
    Value(Reference),
    /// `<pre>`, `{@snippet}` or a fence, with its lines as they are.
    Preformatted,
    /// A paragraph, heading or table cell ends, or a list does. The text is one space.
    Break,
    /// A list item starts. The text is one space.
    Item,
}

/// The target of a link, resolved where the comment was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    /// None if it cannot be found.
    pub class: Option<ClassName>,
    pub member: Option<Name>,
    /// The parameter types as written, if the reference has parentheses.
    pub parameters: Option<Vec<String>>,
    pub has_label: bool,
}

/// What a part of a comment is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    /// The main text, and `@implSpec`.
    Description,
    /// `index` is None if the member has no such parameter. `@param <T>` is no section.
    Param {
        name: Name,
        index: Option<usize>,
    },
    Return,
    Throws(Type),
}

/// A block tag, or the description.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub topic: Topic,
    pub spans: Vec<Span>,
    /// The tag's line; for a section that is wholly inherited, that of the ancestor's tag.
    pub place: Place,
    /// The ancestor that wrote this section, or a part of it.
    pub inherited_from: Option<ClassName>,
    /// The names that those ancestors gave the parameters, with their positions.
    pub aliases: Vec<(Name, usize)>,
}

impl Section {
    /// The text on one line, with single spaces.
    pub fn text(&self) -> String {
        let joined: String = self.spans.iter().map(|span| span.text.as_str()).collect();
        joined.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
