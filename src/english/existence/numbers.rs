//! Numbers and dates: reading them from tokens, and whether two agree. Knows nothing of the words around them.

use super::lexicon::{CARDINALS, Dimension, MONTHS, ORDINALS, ROMAN, SCALES, UNITS, has};
use crate::english::{Token, TokenKind, singular};

/// How far off a number may be that is given as "about" so much.
const LEEWAY: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    /// What its last digit is worth, if it may have been rounded: 100,000 for "2.4 million". Else 0.
    step: f64,
    /// How many years it spans from its value: 10 for "the 1990s". Else 0.
    years: f64,
    unit: Option<(Dimension, f64)>,
    pub is_hedged: bool,
}

impl Number {
    pub fn whole(value: f64) -> Number {
        Number { value, step: 0.0, years: 0.0, unit: None, is_hedged: false }
    }

    pub fn year(&self) -> Option<f64> {
        let is_plain = self.unit.is_none() && self.step == 0.0 && self.years == 0.0;
        Some(self.value).filter(|value| is_plain && (1000.0..2200.0).contains(value))
    }

    pub fn is_time(&self) -> bool {
        self.years > 0.0 || self.year().is_some()
    }

    /// Whether `given` is this number: the same, a rounding of it, or a year in its span.
    pub fn admits(&self, given: &Number) -> bool {
        if self.years > 0.0 || given.years > 0.0 {
            return given.unit.is_none()
                && self.value <= given.value
                && given.value + given.years.max(1.0) <= self.value + self.years;
        }
        let (own, other) = match (self.unit, given.unit) {
            (Some((a, _)), Some((b, _))) if a != b => return false,
            (Some((_, own)), Some((_, other))) => (own, other),
            _ => (1.0, 1.0),
        };
        let (a, b) = (self.value * own, given.value * other);
        let rounding = match self.step == given.step && own == other {
            true => 0.0,
            // One digit says too little: 1.4 million is not "1 million".
            false => ((self.step * own).max(given.step * other) / 2.0).min(a.abs() * LEEWAY),
        };
        let share = if (self.is_hedged || given.is_hedged) && self.year().is_none() {
            LEEWAY
        } else if own != other {
            0.01
        } else {
            0.0
        };
        (a - b).abs() <= rounding.max(a.abs() * share) + a.abs() * 1e-14
    }

    /// The "02" of "2001-02" is 2002.
    pub fn complete_year(&mut self, start: &Number) {
        if let Some(start) = start.year().filter(|_| self.value < 100.0 && self.unit.is_none()) {
            let year = start - start % 100.0 + self.value;
            self.value = if year > start { year } else { self.value };
        }
    }
}

/// The number that the tokens start with, and how many of them it takes, its unit included.
pub fn number(tokens: &[Token], follows_name: bool) -> Option<(Number, usize)> {
    let word = |at: usize| tokens.get(at).map_or("", |token| token.word.as_str());
    let (mut number, mut used) = match tokens.first()?.kind {
        TokenKind::Number => (digits(word(0))?, 1),
        _ => spelled(tokens).or_else(|| Some((roman(tokens, follows_name)?, 1)))?,
    };
    while let Some(scale) = scale(word(used)) {
        number.value *= scale;
        number.step = if number.step == 0.0 { scale } else { number.step * scale };
        used += 1;
    }
    let is_glued = tokens.get(used).is_some_and(|token| token.glued);
    let is_ordinal = has(ORDINALS, word(used - 1)) || (is_glued && has("st nd rd th", word(used)));
    if is_glued && has("s 's", word(used)) && number.value % 10.0 == 0.0 {
        number.years = if number.value % 100.0 == 0.0 && number.value != 2000.0 { 100.0 } else { 10.0 };
        return Some((number, used + 1));
    }
    used += usize::from(is_glued && has("st nd rd th", word(used)));
    if is_ordinal && word(used) == "century" {
        return Some((Number { years: 100.0, ..Number::whole((number.value - 1.0) * 100.0) }, used + 1));
    }
    let (name, length) = match (word(used), word(used + 1)) {
        ("per", "cent") => ("percent".into(), 2),
        (name, _) => (singular(name), 1),
    };
    if let Some((_, dimension, size)) = UNITS.iter().find(|(names, ..)| !is_ordinal && has(names, &name)) {
        number.unit = Some((*dimension, *size));
        used += length;
    }
    Some((number, used))
}

fn scale(word: &str) -> Option<f64> {
    SCALES.iter().find(|(names, _)| has(names, word)).map(|(_, scale)| *scale)
}

fn digits(text: &str) -> Option<Number> {
    let value: f64 = text.replace(',', "").parse().ok().filter(|value: &f64| value.is_finite())?;
    let step = text.split_once('.').map_or(0.0, |(_, decimals)| 0.1f64.powf(decimals.len() as f64));
    Some(Number { step, ..Number::whole(value) })
}

/// "Twenty one", "two hundred and five", "fourth". A last "thousand" or "million" is left to the caller.
fn spelled(tokens: &[Token]) -> Option<(Number, usize)> {
    let word = |at: usize| tokens.get(at).map_or("", |token| token.word.as_str());
    let small = |word: &str| {
        let place = |list: &str| list.split_ascii_whitespace().position(|entry| entry == word);
        let at = place(CARDINALS).or_else(|| place(ORDINALS))?;
        Some(if at <= 20 { at } else { (at - 18) * 10 } as f64)
    };
    let mut group = match word(0) {
        "a" if scale(word(1)).is_some() => 1.0,
        "one" if word(1) == "of" => return None,
        "twice" => return Some((Number::whole(2.0), 1)),
        first => small(first)?,
    };
    let (mut total, mut used) = (0.0, 1);
    while !has(ORDINALS, word(used - 1)) {
        let and = usize::from(word(used) == "and" && scale(word(used - 1)).is_some());
        let room = match scale(word(used - 1)) {
            Some(_) => 100.0,
            None if group % 100.0 >= 20.0 && group % 10.0 == 0.0 => 10.0,
            None => 0.0,
        };
        let goes_on = small(word(used + 1 + usize::from(word(used + 1) == "and"))).is_some();
        match (small(word(used + and)), scale(word(used))) {
            (Some(next), _) if next < room => (group, used) = (group + next, used + and),
            (_, Some(scale)) if scale <= 100.0 => group *= scale,
            (_, Some(scale)) if goes_on => (total, group) = (total + group * scale, 0.0),
            _ => break,
        }
        used += 1;
    }
    Some((Number::whole(total + group), used))
}

/// "I", "V" and "X" are numerals only after a name, and not as its initials.
fn roman(tokens: &[Token], follows_name: bool) -> Option<Number> {
    let token = tokens.first()?;
    let value = ROMAN.split(' ').position(|numeral| token.is(numeral))? + 1;
    let is_initial = matches!(tokens, [_, stop, _, ..] if stop.is("."));
    let is_numeral = token.word.len() > 1 || (follows_name && token.text != token.word && !is_initial);
    is_numeral.then(|| Number::whole(value as f64))
}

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
        |name: &&str| *name == word || ((word.len() == 3 || word == "sept") && name.starts_with(word));
    MONTHS.iter().position(names).map(|at| at + 1)
}

/// The date that the tokens start with, and how many of them it takes. A month or a year alone is none.
pub fn date(tokens: &[Token]) -> Option<(Date, usize)> {
    let word = |at: usize| tokens.get(at).map_or("", |token| token.word.as_str());
    let skip = |at: usize, words: &str| at + usize::from(has(words, word(at)));
    let whole = |at: usize| word(at).parse::<u16>().ok().map(f64::from);
    let year = |at: usize| whole(at).filter(|_| matches!(word(at).len(), 3 | 4));
    let day = |at: usize| {
        let (number, used) = number(tokens.get(at..)?, false)?;
        let is_day = (1.0..=31.0).contains(&number.value) && number.step == 0.0 && number.unit.is_none();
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
