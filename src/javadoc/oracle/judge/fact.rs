//! What can be seen of a call. No fact says whether the call is right.

use serde::{Serialize, Serializer};

use crate::javadoc::java::ClassName;
use crate::javadoc::oracle::proposition::Proposition;

pub type When = Proposition<Fact>;

/// An oracle has its number in [`Contract::oracles`](crate::javadoc::oracle::Contract::oracles). Slot 0 is the
/// receiver, and the arguments follow it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fact {
    // Before the call.
    /// The oracle's expressions compiled. If not, none of its cases is true.
    Compiled(usize),
    /// Of this oracle's guard, this case is true.
    Case {
        oracle: usize,
        index: usize,
    },
    /// The oracle's guard is false, and not just undefined.
    Denied(usize),
    /// The subject of this order has been through the other call.
    Seen(usize),
    /// The receiver has been through a call whose own text forbids this one after it.
    Forbidden,
    /// The receiver runs code that this text does not bind.
    Overridden,
    /// The operand in this slot is null.
    Null(usize),
    /// The operand is not null, but has a null in it.
    HoldsNull(usize),
    /// The operand has no behaviour of its own: it is null, a number, a string, or an array of these.
    Plain(usize),
    /// An operand holds a number far larger than any size that a test would use.
    Huge,

    // After the call.
    Returned,
    /// The result is NaN.
    NotANumber,
    /// The oracle's postcondition is true, or its equivalent expression does the same as the call.
    Kept(usize),
    /// It is false, or does something else.
    Broken(usize),
    /// The postcondition threw.
    Undefined(usize),
    /// The call threw this, or a subclass.
    Threw(#[serde(serialize_with = "binary")] ClassName),
    /// It threw a class that the text names and that the symbol table lacks.
    #[serde(rename = "threw")]
    ThrewUnresolved(String),
    /// The exception's name says that the operation is not supported.
    Unsupported,
    /// The JVM or the JDK raised the exception, as opposed to a check in the code.
    Crashed,
    /// The exception is about an index or a size, and the call gave one that is out of range.
    OutOfBounds,
    /// The code under test threw the exception itself.
    Deliberate,
    /// The exception came from the member's own class, or from the JDK on its behalf.
    FromOwnClass,

    // From other calls.
    /// The oracle held on another call.
    HeldElsewhere(usize),
    /// What became of the calls that differ from this one only so that this oracle's guard is false.
    Control {
        oracle: usize,
        ending: Control,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Control {
    /// There was such a call.
    Made,
    /// One threw the same exception from the same place.
    Same,
    /// One threw an exception of the same class, from another place.
    SameClass,
    Returned,
    /// One threw an exception of another class.
    OtherClass,
}

impl Fact {
    pub fn needs_other_calls(&self) -> bool {
        matches!(self, Fact::HeldElsewhere(_) | Fact::Control { .. })
    }
}

fn binary<S: Serializer>(class: &ClassName, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&class.binary())
}
