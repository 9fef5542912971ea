//! What a report shows besides the errors and the summary.

#[derive(Clone, Copy)]
pub struct Detail {
    pub notes: bool,
    pub unreached: bool,
    pub excused: bool,
    pub colour: bool,
}
