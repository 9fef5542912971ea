//! What a job has to say besides its result. Knows nothing of where that is shown.

use std::fmt;

pub enum Notice {
    /// Something that the user should mend.
    Warning(String),
    /// A choice that was made for the user.
    Note(String),
    /// Something that was done, such as writing a file.
    Done(String),
}

/// Takes each notice when it arises, so that it is not lost if the job then fails.
pub type Tell<'a> = &'a dyn Fn(Notice);

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Warning(text) => write!(f, "warning: {text}"),
            Self::Note(text) => write!(f, "note: {text}"),
            Self::Done(text) => f.write_str(text),
        }
    }
}
