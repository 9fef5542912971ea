//! One part of a text about the result, such as "null if the list is empty".

use crate::javadoc::translate::ground::meaning::Meaning;

pub enum Case {
    /// `is_only`: in no other case is this the result.
    When {
        guard: Meaning,
        outcome: Meaning,
        is_only: bool,
    },
    /// The result is this in no other case, but may not be even in this one.
    Only {
        guard: Meaning,
        outcome: Meaning,
    },
    Otherwise(Meaning),
    /// A result with no condition: the usual one, or one of several.
    Plain(Meaning),
    /// What holds of every result that the other cases leave.
    Remark(Meaning),
    /// "May be null".
    Perhaps(Meaning),
}
