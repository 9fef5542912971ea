//! What questions and their answers state, as JSON Lines.

use std::io::{self, Write};

use serde::Serialize;

use crate::nlp::questions::Question;
use crate::system::data::Place;
use crate::system::records::write_record;

/// A question, with what it and its answer state, or why they state nothing.
pub type Declarative = (Question, Result<String, &'static str>);

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    place: Place,
    question: &'a str,
    answer: Option<&'a String>,
    statement: Option<&'a String>,
    skipped: Option<&'static str>,
}

pub fn write(out: &mut impl Write, declaratives: &[Declarative]) -> io::Result<()> {
    declaratives.iter().try_for_each(|(question, statement)| {
        let record = Record {
            place: question.place,
            question: &question.text,
            answer: question.references.first(),
            statement: statement.as_ref().ok(),
            skipped: statement.as_ref().err().copied(),
        };
        write_record(out, "declarative", record)
    })
}
