//! Whether each row's expected answer exists, as text and JSON Lines.

use std::io::{self, Write};

use serde::Serialize;

use crate::english::{Judgement, Reason};
use crate::system::data::Place;
use crate::system::records::write_record;

#[derive(Serialize)]
struct Record {
    score: f32,
    exists: bool,
    reason: Reason,
}

pub fn write_text(out: &mut impl Write, judgements: &[(Place, Judgement)]) -> io::Result<()> {
    judgements.iter().try_for_each(|&(place, Judgement { score, exists, reason })| {
        writeln!(out, "{place}: {} ({score:.2}): {reason}", if exists { "exists" } else { "absent" })
    })
}

pub fn write_records(out: &mut impl Write, judgements: &[(Place, Judgement)]) -> io::Result<()> {
    judgements.iter().try_for_each(|&(_, Judgement { score, exists, reason })| {
        write_record(out, "existence", Record { score, exists, reason })
    })
}
