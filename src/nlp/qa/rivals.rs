//! Whether two different answers to one question may both be right. Asks no model.

use std::collections::BTreeSet;

use super::passage::{Passage, Stems};
use super::recursive::Skip;
use crate::english::{Agreement, Gist, Latitude, Shape, Tag, latitude, stems, tag};

/// A span with more new words describes, even if it has a name or a figure in it.
const LONGEST_NAME: usize = 6;

pub struct Rivals<'a> {
    pub question: &'a str,
    pub first: &'a Gist,
    pub second: &'a Gist,
    pub agreement: Agreement,
    /// The sentences that were added for the second.
    pub aside: &'a str,
    pub passage: &'a Passage,
}

impl Rivals<'_> {
    pub fn excuse(&self) -> Option<Skip> {
        let asked: Stems = stems(self.question).into_iter().collect();
        let news =
            |gist: &Gist| Vec::from_iter(stems(&gist.span).into_iter().filter(|it| !asked.contains(it)));
        let (one, other) = (news(self.first), news(self.second));
        let is_known = |stem: &String| self.passage.has(stem);
        let is_misled = stems(self.aside).iter().any(|stem| other.contains(stem) && !is_known(stem));
        if is_misled || one.is_empty() || other.is_empty() || self.just_one_denies() {
            return None;
        } else if self.one_goes_on() {
            return Some("one answer is the other with more said");
        }
        let [own, its] = [self.first, self.second].map(|gist| self.names_and_figures(gist, &asked));
        if one.len().min(other.len()) > LONGEST_NAME && own == its {
            return Some("both answers describe at length, and differ in no name or figure");
        }
        if self.take_the_same(&asked, [&one, &other]) {
            return Some("both replies take much the same from the context, whichever of their words answer");
        }
        let is_in_context =
            |news: &[String]| news.iter().filter(|it| is_known(it)).count() * 3 >= news.len() * 2;
        let is_exact = |gist: &Gist, news: &[String]| {
            let is_new = |text: &str| stems(text).iter().any(|stem| news.contains(stem));
            gist.shape != Shape::Explanation
                && news.len() <= LONGEST_NAME
                && tag(&gist.span)
                    .iter()
                    .any(|word| matches!(word.tag, Tag::Name | Tag::Number) && is_new(&word.text))
        };
        let is_picked = self.first.shape != Shape::Phrase || self.second.shape != Shape::Phrase;
        let describes = !is_exact(self.first, &one) || !is_exact(self.second, &other);
        match latitude(self.question) {
            _ if is_picked && describes && own.intersection(&its).any(is_known) => {
                Some("both answers have one name or figure from the context, which may be the answer")
            }
            _ if !is_in_context(&one) || !is_in_context(&other) => None,
            Latitude::Several => Some("the question is open enough for both answers to be right"),
            Latitude::Nested if self.passage.nests(&one, &other) => {
                Some("one place may lie within the other")
            }
            _ if is_picked && describes && self.agreement != Agreement::Replaced => {
                Some("both answers are from the context, and one may describe what the other does")
            }
            _ => None,
        }
    }

    /// Where both replies deny something, their spans may just lie on different sides of the "not".
    fn just_one_denies(&self) -> bool {
        let denies = |gist: &&Gist| tag(&gist.text).iter().any(|word| word.is_in("negation"));
        self.first.is_denied != self.second.is_denied && ![self.first, self.second].iter().all(denies)
    }

    /// One of the spans is among what they share. Spans that are surely the answers, and differ, outweigh
    /// that, unless each of two long replies has the other's.
    fn take_the_same(&self, asked: &Stems, [one, other]: [&[String]; 2]) -> bool {
        let is_taken = |stem: &String| !asked.contains(stem) && self.passage.has(stem);
        let [said, says] = [self.first, self.second]
            .map(|gist| BTreeSet::from_iter(stems(&gist.text).into_iter().filter(is_taken)));
        let shared = &said & &says;
        let are_sure =
            [self.first, self.second].iter().all(|gist| gist.is_sure || gist.shape == Shape::Phrase);
        let are_mutual =
            shared.len() > LONGEST_NAME && one.iter().chain(other).all(|stem| shared.contains(stem));
        let is_in_both =
            |span: &[String]| span.iter().filter(|stem| shared.contains(*stem)).count() * 2 > span.len();
        (is_in_both(one) || is_in_both(other))
            && shared.len() * 2 >= said.len().min(says.len())
            && (are_mutual || !are_sure || self.agreement != Agreement::Replaced)
    }

    /// The stems of those in the whole reply that neither the question nor the added sentences have.
    fn names_and_figures(&self, reply: &Gist, asked: &Stems) -> BTreeSet<String> {
        let added = stems(self.aside);
        tag(&reply.text)
            .iter()
            .filter(|word| matches!(word.tag, Tag::Name | Tag::Number))
            .flat_map(|word| stems(&word.text))
            .filter(|stem| !asked.contains(stem) && !added.contains(stem))
            .collect()
    }

    /// The words of one reply open the other.
    fn one_goes_on(&self) -> bool {
        let [one, other] =
            [self.first, self.second].map(|gist| gist.text.trim_end_matches('.').to_lowercase());
        let opens = |long: &str, short: &str| {
            long.strip_prefix(short).is_some_and(|rest| rest.starts_with(", ") || rest.starts_with(".\n"))
        };
        opens(&one, &other) || opens(&other, &one)
    }
}
