//! What sort of figure or place a span gives. Two of different sorts may both be right.

use super::gist::Gist;
use super::patterns::pattern;
use super::sought::{Kind, Sought};
use super::span::is_figure;
use crate::english::syntax::tag;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// "3 pm"
    Clock,
    /// "15:00"
    Clock24,
    Date,
    /// A century or a decade.
    Era,
    Share,
    Amount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Continent,
    Country,
    State,
}

impl Gist {
    pub fn figure(&self, question: &str) -> Option<Figure> {
        match () {
            _ if self.is_nought() => Some(Figure::Amount),
            _ if !tag(&self.span).iter().any(is_figure) => None,
            _ if pattern!("{clock}").is_match(&self.span) => Some(Figure::Clock),
            _ if pattern!("{clock24}").is_match(&self.span) => Some(Figure::Clock24),
            _ if pattern!("{era}").is_match(&self.span) => Some(Figure::Era),
            _ if pattern!("{share}").is_match(&self.span) => Some(Figure::Share),
            _ if pattern!("{date}").is_match(&self.span) && Sought::of(question).kind != Kind::Amount => {
                Some(Figure::Date)
            }
            _ => Some(Figure::Amount),
        }
    }

    /// The unit of time of a rate: "month" in "$8 a month".
    pub fn period(&self) -> Option<String> {
        let rate = pattern!("{rate}").find(&self.clause)?.as_str();
        rate.rsplit([' ', '/']).next().map(str::to_lowercase)
    }

    /// None for a town, and for whatever is no place.
    pub fn extent(&self) -> Option<Extent> {
        match () {
            _ if pattern!(r"^{placing}{continent}\.?$").is_match(&self.span) => Some(Extent::Continent),
            _ if pattern!(r"^{placing}{country}\.?$").is_match(&self.span) => Some(Extent::Country),
            _ if pattern!(r"^{placing}{state}\.?$").is_match(&self.span) => Some(Extent::State),
            _ => None,
        }
    }
}
