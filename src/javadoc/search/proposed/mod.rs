//! Searches the properties that a model proposed. Each is a method of a generated holder, and is searched as a user's
//! property is. What comes of it is then told of the documented member, in cases that carry the property's code.

mod faults;
mod holder;
mod reaping;
mod screen;

pub use self::faults::retry_faults;
pub use self::holder::prepare;
pub use self::reaping::reap;
