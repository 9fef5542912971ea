//! Warns of data that is not English, for which the built-in changes and rules are not made.

use crate::english::changes::is_foreign;
use crate::system::data::Place;

/// How many of the texts are looked at.
const SAMPLE: usize = 400;
/// One in this many may be foreign without a warning, since short texts are sometimes misjudged.
const TOLERATED: usize = 40;

pub fn warning<'a>(texts: impl ExactSizeIterator<Item = (Place, &'a str)>) -> Option<String> {
    let all = texts.len();
    let sample = texts.step_by(all.div_ceil(SAMPLE).max(1));
    let seen = sample.len();
    let foreign: Vec<_> = sample.filter(|(_, text)| is_foreign(text)).map(|(place, _)| place).collect();
    let first = foreign.first().filter(|_| foreign.len() * TOLERATED > seen)?;
    let which = match foreign.len() {
        1 if seen == all => format!("{first} does"),
        count if seen == all => format!("{count} of the {all} texts, such as {first}, do"),
        count => format!("about {}% of the texts, such as {first}, do", count * 100 / seen),
    };
    Some(format!(
        "{which} not look like English; the built-in changes and rules are for English, so the results may mislead"
    ))
}
