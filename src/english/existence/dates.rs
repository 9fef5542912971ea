//! Dates: reading them from tokens, and how far two agree. Knows nothing of the words around them.

use super::lexicon::{LISTS, has};
use super::numbers::number;
use crate::english::Token;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date {
    pub year: Option<f64>,
    month: f64,
    day: Option<f64>,
    /// Written as 3/4/2020, which is in March or in April.
    is_ambiguous: bool,
}

impl Date {
    pub fn is_in(&self, name: &str) -> bool {
        month(name).is_some_and(|month| month as f64 == self.month)
    }

    /// 1 if `given` is this date or a day in it, less if it is only its month, and 0 if it is another.
    pub fn agreement(&self, given: &Date) -> f32 {
        let compare = |month: f64, day: Option<f64>| {
            let parts = [(self.year, given.year), (Some(self.month), Some(month)), (self.day, day)];
            let credit = |(own, other): (Option<f64>, Option<f64>)| match (own, other) {
                (Some(own), Some(other)) if own != other => 0.0,
                (Some(_), None) => 0.8,
                _ => 1.0,
            };
            parts.into_iter().map(credit).product::<f32>()
        };
        let swapped = given.day.filter(|_| self.is_ambiguous || given.is_ambiguous);
        compare(given.month, given.day).max(swapped.map_or(0.0, |day| compare(day, Some(given.month))))
    }
}

/// The number of a month, from its name or the usual short form.
pub fn month(word: &str) -> Option<usize> {
    let names =
        |name: &String| name == word || ((word.len() == 3 || word == "sept") && name.starts_with(word));
    LISTS.list("month").iter().position(names).map(|at| at + 1)
}

/// The date that the tokens start with, and how many of them it takes. A month or a year alone is none.
pub fn date(tokens: &[Token]) -> Option<(Date, usize)> {
    let word = |at: usize| tokens.get(at).map_or("", |token| token.word.as_str());
    let skip = |at: usize, words: &str| at + usize::from(has(words, word(at)));
    let whole = |at: usize| word(at).parse::<u16>().ok().map(f64::from);
    let year = |at: usize| whole(at).filter(|_| matches!(word(at).len(), 3 | 4));
    let day = |at: usize| {
        let (number, used) = number(tokens.get(at..)?, false)?;
        let is_day = (1.0..=31.0).contains(&number.value) && number.is_plain();
        is_day.then_some((number.value, at + used))
    };
    if let (Some(a), Some(b), Some(c)) = (whole(0), whole(2), whole(4))
        && has("- /", word(1))
        && word(1) == word(3)
    {
        let (year, month, day) = match (word(0).len(), word(4).len()) {
            (4, _) => (a, b, c),
            (_, 4) if a > 12.0 => (c, b, a),
            (_, 4) => (c, a, b),
            _ => return None,
        };
        let date = Date { year: Some(year), month, day: Some(day), is_ambiguous: word(4).len() == 4 };
        return (month <= 12.0 && day <= 31.0).then_some((date, 5));
    }
    let leading = day(0);
    let at = leading.map_or(0, |(_, after)| skip(after, "of"));
    let month = month(word(at))? as f64;
    let after = if word(at).len() <= 4 { skip(at + 1, ".") } else { at + 1 };
    let (day, end) = match (leading, day(skip(after, "the"))) {
        (Some((day, _)), _) => (Some(day), at + 1),
        (None, Some((day, end))) => (Some(day), end),
        (None, None) => (None, after),
    };
    let year_at = skip(end.max(after), ", of");
    let date = Date { year: year(year_at), month, day, is_ambiguous: false };
    (date.year.is_some() || day.is_some()).then_some((date, date.year.map_or(end, |_| year_at + 1)))
}
