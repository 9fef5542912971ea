//! The files of one intent or entity.

use crate::mutate::document::At;

/// An intent's or an entity's own file, and those of its phrases or entries.
pub struct Files<'a> {
    pub root: At<'a>,
    /// In the default language.
    pub list: Option<At<'a>>,
    pub all: Vec<&'a str>,
}
