//! The clauses of a reply, and how far each is about the question. Knows nothing of which words answer.

use std::ops::Range;

use super::clauses::{Link, clauses, is_finite};
use super::markup::Sentence;
use super::sought::Sought;
use crate::english::stems::stems;
use crate::english::syntax::{Word, lists};

/// How much of the question a first clause is taken to repeat, if it is a bare phrase or has an "it".
pub const DIRECT: f32 = 0.7;

/// One clause of a reply.
pub struct Piece<'a> {
    pub sentence: usize,
    source: &'a str,
    pub words: &'a [Word],
    pub link: Link,
    /// The share of the question's words that it has, or that its pronoun stands for.
    pub bearing: f32,
}

impl Piece<'_> {
    pub fn text(&self, words: Range<usize>) -> &str {
        let own = &self.words[words];
        own.first().zip(own.last()).map_or("", |(first, last)| &self.source[first.span.start..last.span.end])
    }

    pub fn whole(&self) -> &str {
        self.text(0..self.words.len())
    }

    fn has_verb(&self) -> bool {
        (1..self.words.len()).any(|at| is_finite(self.words, at))
    }
}

/// `tagged` are the words of each sentence.
pub fn pieces<'a>(sentences: &'a [Sentence], tagged: &'a [Vec<Word>], sought: &Sought) -> Vec<Piece<'a>> {
    let (mut all, mut subject) = (Vec::<Piece>::new(), Vec::new());
    let stems_of = |words: &[Word]| words.iter().flat_map(|word| stems(&word.text)).collect::<Vec<_>>();
    for (sentence, words) in tagged.iter().enumerate() {
        for clause in clauses(words, !sought.options.is_empty()) {
            let (words, link) = (&words[clause.words], clause.link);
            let (mut own, verb) = (stems_of(words), (0..words.len()).find(|&at| is_finite(words, at)));
            match link {
                Link::Free => subject = stems_of(&words[..verb.unwrap_or(0)]),
                Link::SameSubject => own.extend(subject.iter().cloned()),
                Link::Relative => {}
            }
            let tells_price = own.iter().any(|stem| lists("price", stem));
            let is_there = |stem: &&String| own.contains(stem) || (tells_price && lists("price", stem));
            let bearing =
                sought.asked.iter().filter(is_there).count() as f32 / sought.asked.len().max(1) as f32;
            let mut piece = Piece { sentence, source: &sentences[sentence].text, words, link, bearing };
            let points_back =
                link == Link::SameSubject || words.iter().any(|word| word.is("it") || word.is("them"));
            // "Founded in 1998" only leads up to the answer.
            let leads_up = words.first().is_some_and(|first| first.tag.is_verb());
            if all.is_empty() && (points_back || !piece.has_verb()) && !leads_up {
                piece.bearing = bearing.max(DIRECT);
            }
            all.push(piece);
        }
    }
    all
}

/// A span of a passage may hold a verb too, but has no full stop, and repeats little of the question.
pub fn is_sentence(pieces: &[Piece], sought: &Sought) -> bool {
    let Some(first) = pieces.first() else { return false };
    let own = stems(first.source);
    let repeated = sought.asked.iter().filter(|stem| own.contains(stem)).count();
    let is_closed = first.source.ends_with(['.', '!']);
    let has_verb = pieces.iter().any(Piece::has_verb);
    (repeated * 2 >= sought.asked.len() && (repeated >= 2 || (repeated == 1 && has_verb)))
        || (has_verb && (is_closed || first.link == Link::SameSubject))
}
