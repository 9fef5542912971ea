//! Numbers: reading them from tokens, and whether two agree. Knows nothing of the words around them.

use super::lexicon::{Dimension, SCALES, UNITS, has, lists, place};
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
    pub is_ordinal: bool,
    pub is_hedged: bool,
}

impl Number {
    pub fn whole(value: f64) -> Number {
        Number { value, step: 0.0, years: 0.0, unit: None, is_ordinal: false, is_hedged: false }
    }

    /// Whether it is whole, and has no unit.
    pub fn is_plain(&self) -> bool {
        self.unit.is_none() && self.step == 0.0 && self.years == 0.0 && self.value.fract() == 0.0
    }

    pub fn year(&self) -> Option<f64> {
        Some(self.value).filter(|value| self.is_plain() && (1000.0..2200.0).contains(value))
    }

    pub fn is_time(&self) -> bool {
        self.years > 0.0 || self.year().is_some()
    }

    /// Whether `given` is this number: the same, a rounding of it, or a year in its span.
    pub fn admits(&self, given: &Number) -> bool {
        let numbers = |ordinal: &Number, century: &Number| {
            ordinal.is_ordinal && century.years == 100.0 && ordinal.value == century.value / 100.0 + 1.0
        };
        if numbers(self, given) || numbers(given, self) {
            return true;
        }
        if self.years > 0.0 || given.years > 0.0 {
            return given.unit.is_none()
                && self.value <= given.value
                && given.value + given.years.max(1.0) <= self.value + self.years;
        }
        let (own, other) = match (self.unit, given.unit) {
            (Some((a, _)), Some((b, _))) if a != b => return false,
            (Some((_, own)), Some((_, other))) => (own, other),
            // "50%" is "half".
            (Some((Dimension::Share, _)), None) if given.value.fract() != 0.0 && given.step == 0.0 => {
                (1.0, 100.0)
            }
            (None, Some((Dimension::Share, _))) if self.value.fract() != 0.0 && self.step == 0.0 => {
                (100.0, 1.0)
            }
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

    fn scale(&mut self, scale: f64) {
        self.value *= scale;
        self.step = if self.step == 0.0 { scale } else { self.step * scale };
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
        TokenKind::Number => written(tokens)?,
        _ => spelled_year(tokens)
            .or_else(|| spelled(tokens))
            .or_else(|| Some((roman(tokens, follows_name)?, 1)))?,
    };
    let letter = |token: &Token| match token.text.as_str() {
        "k" | "K" => Some(1e3),
        "M" => Some(1e6),
        "B" => Some(1e9),
        _ => None,
    };
    while let Some(scale) =
        scale(word(used)).or_else(|| tokens.get(used).filter(|next| next.glued).and_then(letter))
    {
        number.scale(scale);
        used += 1;
    }
    // "2 to 3 million".
    let upper = digits(word(2))
        .filter(|upper| used == 1 && has("to - and or", word(1)) && number.value < upper.value);
    if let Some(scale) = upper.and_then(|_| scale(word(3))) {
        number.scale(scale);
    }
    let is_glued = tokens.get(used).is_some_and(|token| token.glued);
    let is_ordinal = lists("ordinal", word(used - 1)) || (is_glued && has("st nd rd th", word(used)));
    if is_glued && has("s 's", word(used)) && number.value % 10.0 == 0.0 {
        number.value += if (30.0..100.0).contains(&number.value) { 1900.0 } else { 0.0 };
        number.years = if number.value % 100.0 == 0.0 && number.value != 2000.0 { 100.0 } else { 10.0 };
        return Some((number, used + 1));
    }
    used += usize::from(is_glued && has("st nd rd th", word(used)));
    if is_ordinal && word(used) == "century" {
        return Some((Number { years: 100.0, ..Number::whole((number.value - 1.0) * 100.0) }, used + 1));
    }
    let (name, length) = match (word(used), word(used + 1)) {
        ("per", "cent") => ("percent".into(), 2),
        ("degree" | "degrees", "c" | "celsius" | "centigrade") => ("celsius".into(), 2),
        ("degree" | "degrees", "f" | "fahrenheit") => ("fahrenheit".into(), 2),
        (name, _) => (singular(name), 1),
    };
    if let Some((_, dimension, size)) = UNITS.iter().find(|(names, ..)| !is_ordinal && has(names, &name)) {
        number.unit = Some((*dimension, *size));
        used += length;
    }
    Some((Number { is_ordinal, ..number }, used))
}

fn scale(word: &str) -> Option<f64> {
    SCALES.iter().find(|(names, _)| has(names, word)).map(|(_, scale)| *scale)
}

/// "12", "10 000", "3/4".
fn written(tokens: &[Token]) -> Option<(Number, usize)> {
    let word = |at: usize| tokens.get(at).map_or("", |token| token.word.as_str());
    let number = digits(word(0))?;
    let below =
        digits(word(2)).filter(|below| word(1) == "/" && number.value < below.value && below.value <= 10.0);
    if let Some(below) = below.filter(|below| below.value > 0.0) {
        return Some((Number::whole(number.value / below.value), 3));
    }
    let is_group = |at: &usize| word(*at).len() == 3 && word(*at).bytes().all(|byte| byte.is_ascii_digit());
    let used = 1 + (1..5).take_while(|at| word(0).len() <= 3 && is_group(at)).count();
    Some((digits(&(0..used).map(word).collect::<String>())?, used))
}

/// "Nineteen eighty four".
fn spelled_year(tokens: &[Token]) -> Option<(Number, usize)> {
    let century = place("cardinal", &tokens.first()?.word).filter(|century| (11..=20).contains(century))?;
    let (year, used) = spelled(&tokens[1..]).filter(|(year, _)| (10.0..100.0).contains(&year.value))?;
    Some((Number::whole(century as f64 * 100.0 + year.value), used + 1))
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
        let at = place("cardinal", word).or_else(|| place("ordinal", word))?;
        Some(if at <= 20 { at } else { (at - 18) * 10 } as f64)
    };
    let mut group = match word(0) {
        "a" if scale(word(1)).is_some() => 1.0,
        "one" if word(1) == "of" => return None,
        "half" => {
            return Some((Number::whole(0.5), 1 + usize::from(word(1) == "a" && scale(word(2)).is_some())));
        }
        "twice" => return Some((Number::whole(2.0), 1)),
        first => small(first)?,
    };
    let (mut total, mut used) = (0.0, 1);
    while !lists("ordinal", word(used - 1)) {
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
    let value = place("roman", &token.word)? + 1;
    let is_initial = matches!(tokens, [_, stop, _, ..] if stop.is("."));
    let is_numeral = token.word.len() > 1 || (follows_name && token.text != token.word && !is_initial);
    is_numeral.then(|| Number::whole(value as f64))
}
