//! What models have proposed, as the files that a team commits, and as oracles among the grammar's. Asks no model, and
//! runs nothing.

mod binding;
mod page;
mod shelf;

pub use self::binding::{Binder, Flaw};
pub use self::page::{Entry, Reading, Sentence, Status, StoredFault};
pub use self::shelf::Shelf;
