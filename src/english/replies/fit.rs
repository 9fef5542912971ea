//! How well each phrase of one clause fits what a question asks for. Knows nothing of other clauses.

use std::ops::Range;

use super::sought::{Kind, Sought};
use super::span::{self, Part, Reading, is_figure, is_time};
use crate::english::stems::stems;
use crate::english::syntax::{Tag, Word, lists, plain_form};

pub struct Candidate {
    pub words: Range<usize>,
    /// From about -3 to 5.
    pub fit: f32,
    /// It is a name or a figure, where the question calls for one.
    pub is_exact: bool,
    pub is_denied: bool,
}

pub fn candidates(words: &[Word], sought: &Sought) -> Vec<Candidate> {
    let reading = span::read(words, sought);
    reading
        .cores()
        .map(|core| Phrase { whole: reading.phrase(&core), core, reading: &reading }.weigh())
        .collect()
}

struct Phrase<'a> {
    reading: &'a Reading<'a>,
    /// Its new words.
    core: Range<usize>,
    whole: Range<usize>,
}

/// The sum of the points of the signs that are there.
fn points(signs: &[(bool, f32)]) -> f32 {
    signs.iter().filter(|(is_there, _)| *is_there).map(|(_, points)| points).sum()
}

impl Phrase<'_> {
    fn has(&self, holds: impl Fn(&Word) -> bool) -> bool {
        self.reading.words[self.core.clone()].iter().any(holds)
    }

    fn has_stem(&self, holds: impl Fn(&String) -> bool) -> bool {
        self.has(|word| stems(&word.text).iter().any(&holds))
    }

    fn before(&self) -> Option<&Word> {
        self.reading.words[..self.whole.start].last()
    }

    fn follows(&self, list: &str) -> bool {
        self.before().is_some_and(|word| word.is_in(list))
    }

    fn has_name(&self) -> bool {
        self.has(|word| word.tag == Tag::Name && !is_time(word) && !is_figure(word))
    }

    /// Whether it has the noun of the wh-phrase, or stands after it: "port 8080".
    fn has_head(&self) -> bool {
        let mut own = self.reading.words[self.whole.clone()].iter().chain(self.before());
        own.any(|word| stems(&word.text).iter().any(|stem| self.reading.sought.heads.contains(stem)))
    }

    fn is_subject(&self) -> bool {
        let Reading { main, verb, .. } = self.reading;
        (*main..verb.unwrap_or(usize::MAX)).contains(&self.whole.start) && !self.follows("preposition")
    }

    /// "The capital is Osk", "Osk is the capital", "Capital: Osk".
    fn is_equated(&self) -> bool {
        let Reading { words, parts, .. } = self.reading;
        let is_defined = words.get(self.whole.end).is_some_and(|next| next.is_in("be"))
            && parts[self.whole.end..].contains(&Part::Asked);
        self.follows("be")
            || self.before().is_some_and(|word| word.is("be") || word.is(":") || word.is("'s"))
            || (self.is_subject() && is_defined)
    }

    fn is_denied(&self) -> bool {
        let reading = self.reading;
        let denies = |at: usize| {
            (reading.is(at, &["not", "never", "rather", "instead"]) && !reading.is(at + 1, &["only"]))
                || (reading.is(at, &["no"]) && reading.is(at + 1, &["longer"]))
        };
        // "Not until May" gives May.
        !reading.sought.is_negative && !self.follows("time_link") && (0..self.whole.start).any(denies)
    }

    /// Whether it is exactly of the kind that is asked for, and its points for that kind.
    fn as_kind(&self) -> (bool, f32) {
        let sought = self.reading.sought;
        let (has_name, has_time, has_figure) = (self.has_name(), self.has(is_time), self.has(is_figure));
        let has_amount = has_figure || self.has(|word| word.is_in("amount_word"));
        let is_period = self.has_stem(|stem| lists("unit_of_time", stem));
        let is_date = has_time && self.follows("preposition");
        match sought.kind {
            Kind::Time => {
                let recurs =
                    is_period && (has_amount || self.reading.is(self.whole.start, &["every", "each"]));
                let is_exact = has_time || recurs || (has_figure && self.follows("preposition"));
                let signs =
                    [(is_exact, 3.0), (has_time, 0.5), (self.follows("time_link"), 1.0), (is_period, 0.5)];
                (is_exact, points(&signs))
            }
            Kind::Amount => {
                let is_price = self.has(|word| word.text.contains(['$', '€', '£']) || word.is_in("currency"));
                let signs = [
                    (has_amount, 3.0),
                    (self.has_head(), 1.0),
                    (is_price && sought.is_price, 1.5),
                    (is_date, -2.0),
                    (has_time || is_period, 0.5),
                ];
                (has_amount && !is_date, points(&signs))
            }
            Kind::Place => {
                let is_placed = self.follows("place_link");
                let signs = [
                    (is_placed, 1.5),
                    (has_name, 1.2),
                    (self.is_equated(), 0.7),
                    (has_time && !has_name, -3.0),
                ];
                (has_name, points(&signs))
            }
            _ => {
                let Reading { words, parts, verb, .. } = self.reading;
                let is_passive = words[..self.whole.start]
                    .iter()
                    .any(|word| matches!(word.tag, Tag::Participle | Tag::Past));
                let is_agent = is_passive && self.before().is_some_and(|word| word.is("by"));
                let is_person = sought.kind == Kind::Person;
                // The question may be misread, but a new subject before its own verb can only be its answer.
                let does_it = self.whole == self.core
                    && verb.is_some_and(|verb| verb == self.core.end && parts[verb] == Part::Asked);
                let is_in_gap = if sought.is_subject || does_it {
                    self.is_subject() || is_agent
                } else {
                    !self.is_subject() && self.whole.start >= self.reading.main
                };
                let signs = [
                    (is_in_gap || self.is_equated(), 1.2),
                    (is_agent && (sought.is_subject || is_person), 0.5),
                    (has_name && is_person, 1.0),
                    (has_name && !is_person && !self.follows("preposition"), 0.3),
                    (self.has_head(), 1.2),
                    (is_date, -2.0),
                ];
                (has_name, points(&signs))
            }
        }
    }

    fn weigh(self) -> Candidate {
        let (Phrase { reading, core, whole }, words) = (&self, self.reading.words);
        let (is_exact, fit) = self.as_kind();
        let (is_option, is_denied) =
            (self.has_stem(|stem| reading.sought.options.contains(stem)), self.is_denied());
        let bracket = words[..whole.start].iter().rfind(|word| word.is("(") || word.is(")"));
        // The tagger takes the "keeps" of "Norvik keeps data" for a noun.
        let may_be_verb = core.len() == 1
            && whole.start == core.start
            && reading.parts[..core.start].last() == Some(&Part::Asked)
            && core.end + 1 < words.len()
            && !self.has_name()
            && plain_form(&words[core.start].lower).is_some();
        let only_modifies = whole.end > core.end && !self.has_head() && !self.has(is_figure);
        let is_empty =
            !self.has(|word| is_figure(word) || !(word.is_in("filler_noun") || word.is_in("weak_modifier")));
        // "responsible for"
        let leads_on =
            words[core.end - 1].tag == Tag::Adjective && reading.is(core.end, &["for", "of", "to"]);
        let signs = [
            (is_option, 3.0),
            (is_denied, -2.5),
            (bracket.is_some_and(|word| word.is("(")), -1.0),
            (reading.is_fronted(core.start), -0.3),
            (may_be_verb, -1.5),
            (only_modifies, -0.8),
            (is_empty, -2.0),
            (leads_on, -1.0),
        ];
        let is_exact = is_exact || is_option;
        Candidate {
            words: reading.widened(whole.clone(), is_exact),
            fit: fit + points(&signs),
            is_exact,
            is_denied,
        }
    }
}
