//! What a reply gives as its answer to a question. Knows nothing of what it should be.

use super::body::body;
use super::clauses::Link;
use super::fit::candidates;
use super::markup::Sentence;
use super::patterns::pattern;
use super::pieces::{DIRECT, Piece, is_sentence, pieces};
use super::sought::{Kind, Sought};
use crate::english::stems::stems;
use crate::english::syntax::{Tag, Word, tag};

/// What a clause's share of the question's words counts for, against a phrase's fit.
const BEARING: f32 = 3.0;
/// The tagger sees no more of one sentence. In bytes.
const LONGEST: usize = 2000;
/// An item of more words is no mere name of a thing.
const LONGEST_ITEM: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The reply is the span, but for its markup and framing.
    Phrase,
    /// The span was picked out of sentences.
    Sentence,
    /// Steps or a description, which no phrase stands for.
    Explanation,
}

#[derive(Clone, Debug)]
pub struct Gist {
    pub shape: Shape,
    /// The words that answer.
    pub span: String,
    /// The clause that has them, with any other that repeats as much of the question.
    pub clause: String,
    /// All that bears on the question, a sentence on each line.
    pub text: String,
    /// The span stands just where the question puts its answer, so the rest of the text is about other things.
    pub is_sure: bool,
    /// Another phrase stands before the span, and nothing shows that it is not the answer.
    pub is_doubtful: bool,
    /// The reply says what the answer is not.
    pub is_denied: bool,
    /// Their runs of letters, in lower case and ASCII, as are those of the nouns.
    names: Vec<String>,
    nouns: Vec<String>,
}

impl Gist {
    /// For a text that is known to be only an answer.
    pub fn of_phrase(text: &str) -> Gist {
        Gist::new(text.to_owned(), &[tag(text)])
    }

    /// `aside` is what else the model was told, and may remark on before it answers.
    pub fn of(question: &str, reply: &str, aside: &str) -> Gist {
        let sought = Sought::of(question);
        let mut aside = stems(aside);
        aside.retain(|stem| !sought.asked.contains(stem));
        let sentences = body(reply, &sought, &aside);
        let opening = |text: &str| {
            tag(&text[..(0..=LONGEST.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)])
        };
        let tagged: Vec<_> = sentences.iter().map(|sentence| opening(&sentence.text)).collect();
        let text = sentences.iter().map(|sentence| sentence.text.as_str()).collect::<Vec<_>>().join("\n");
        let (whole, pieces) = (Gist::new(text, &tagged), pieces(&sentences, &tagged, &sought));
        if let Some(gist) = whole.yes_or_no().filter(|_| sought.is_polar) {
            return gist;
        } else if sentences.len() == 1 && !is_sentence(&pieces, &sought) {
            return whole;
        }
        let items = listed(&sentences);
        let are_things =
            items.iter().all(|item| item.split(' ').count() <= LONGEST_ITEM && !item.contains(':'));
        let found = match sought.kind {
            Kind::YesNo => {
                let best = pieces.iter().rev().max_by(|one, other| one.bearing.total_cmp(&other.bearing));
                best.map(|piece| whole.with(Shape::Explanation, piece.whole()))
            }
            Kind::Manner | Kind::Cause if !items.is_empty() => {
                Some(whole.with(Shape::Explanation, &items.join(".\n")))
            }
            Kind::Cause => whole.cause(&pieces, &sentences),
            Kind::Manner => pieces.first().and_then(|first| whole.denial(first, &sought)),
            Kind::Thing | Kind::Person | Kind::Place if !items.is_empty() && are_things => {
                Some(whole.with(Shape::Sentence, &items.join(", ")))
            }
            _ => whole.best_phrase(&pieces, &sought),
        };
        found.unwrap_or_else(|| whole.first_news(&sought))
    }

    fn new(text: String, sentences: &[Vec<Word>]) -> Gist {
        let (mut names, mut nouns) = (Vec::new(), Vec::new());
        for (at, word) in sentences.iter().flat_map(|words| words.iter().enumerate()) {
            let plain = deunicode::deunicode(&word.lower);
            let parts =
                plain.split(|c: char| !c.is_alphabetic()).filter(|part| !part.is_empty()).map(str::to_owned);
            match word.tag {
                _ if word.is_in("filler_noun") => {}
                _ if at > 0 && word.is_capital() && !stems(&word.text).is_empty() => names.extend(parts),
                Tag::Name => names.extend(parts),
                Tag::Noun | Tag::Plural => nouns.extend(parts),
                _ => {}
            }
        }
        nouns.extend(names.iter().cloned());
        Gist {
            shape: Shape::Phrase,
            span: text.clone(),
            clause: text.clone(),
            text,
            is_sure: false,
            is_doubtful: false,
            is_denied: false,
            names,
            nouns,
        }
    }

    fn with(&self, shape: Shape, span: &str) -> Gist {
        Gist { shape, span: span.to_owned(), ..self.clone() }
    }

    /// Where a sentence says it in so many words.
    fn yes_or_no(&self) -> Option<Gist> {
        let said = |line: &str| match () {
            _ if pattern!(r"^{no}\s*([,.!;:—–-]|$)").is_match(line) => Some("no"),
            _ if pattern!(r"^{yes}\s*([,.!;:—–-]|$)").is_match(line) => Some("yes"),
            _ => None,
        };
        let word = self.text.lines().find_map(said)?;
        Some(self.with(if self.text.contains(' ') { Shape::Sentence } else { Shape::Phrase }, word))
    }

    /// "You can't change it."
    fn denial(&self, piece: &Piece, sought: &Sought) -> Option<Gist> {
        let denies = !sought.is_negative && piece.words.iter().any(|word| word.is("not"));
        (denies && candidates(piece.words, sought).is_empty())
            .then(|| Gist { is_denied: true, ..self.with(Shape::Explanation, piece.whole()) })
    }

    /// The first sentence with a noun that the question lacks.
    fn first_news(&self, sought: &Sought) -> Gist {
        let news: Vec<_> =
            self.nouns.iter().filter(|noun| !sought.asks(noun)).flat_map(|noun| stems(noun)).collect();
        let first = self.text.lines().find(|line| stems(line).iter().any(|stem| news.contains(stem)));
        self.with(Shape::Explanation, first.or(self.text.lines().next()).unwrap_or_default())
    }

    fn cause(&self, pieces: &[Piece], sentences: &[Sentence]) -> Option<Gist> {
        let (at, start) = sentences
            .iter()
            .enumerate()
            .find_map(|(at, it)| Some((at, pattern!(r"\b{because}\b").find(&it.text)?)))?;
        // It ends with the clause in which it starts to say something.
        let ends = pieces
            .iter()
            .filter(|piece| piece.sentence == at)
            .filter_map(|piece| Some(piece.words.last()?.span.end));
        let end = ends.filter(|end| *end > start.end() + 1).min()?;
        let from = if start.as_str().contains("reason") { start.end() } else { start.start() };
        let cause = sentences[at].text[from..end].trim_matches([' ', ',', '.', ';']);
        Some(self.with(Shape::Sentence, cause))
    }

    fn best_phrase(&self, pieces: &[Piece], sought: &Sought) -> Option<Gist> {
        let in_sentence = |piece: &Piece| {
            pieces
                .iter()
                .filter(|other| other.sentence == piece.sentence)
                .map(|other| other.bearing)
                .fold(0.0, f32::max)
        };
        let all = pieces.iter().enumerate().flat_map(|(at, piece)| {
            // Of two that are as good, the earlier answers.
            let bearing = BEARING * piece.bearing + in_sentence(piece) - 0.1 * at.min(10) as f32;
            let all = candidates(piece.words, sought);
            let rival = all.iter().find(|own| own.fit >= 0.0).map(|own| own.words.start);
            all.into_iter().map(move |own| {
                (bearing + own.fit, at, rival.is_some_and(|rival| rival < own.words.start), own)
            })
        });
        let (_, at, has_rival, best) = all.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
        let (piece, denial) = (&pieces[at], if best.is_denied { "not " } else { "" });
        let rivals = pieces.iter().filter(|other| other.bearing >= piece.bearing).map(Piece::whole);
        // "PCR" would stand for the very words that "What does PCR mean?" asks for.
        let is_asked_acronym =
            |word: &str| word.len() > 1 && word.chars().all(char::is_uppercase) && sought.asks(word);
        let is_described = pieces.get(at + 1).is_some_and(|next| next.link == Link::Relative);
        let least = if best.is_exact { 0.5 } else { DIRECT };
        let clause = rivals.collect::<Vec<_>>().join("\n");
        Some(Gist {
            clause: clause.split(' ').filter(|word| !is_asked_acronym(word)).collect::<Vec<_>>().join(" "),
            is_sure: !is_described && piece.bearing >= least && best.fit > 1.0,
            is_doubtful: has_rival && (!best.is_exact || sought.kind == Kind::Thing) && best.fit < 2.0,
            is_denied: best.is_denied,
            ..self.with(Shape::Sentence, &format!("{denial}{}", piece.text(best.words)))
        })
    }

    /// The words of its names, in lower case and ASCII.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// The word is in lower case and ASCII.
    pub fn has_name(&self, word: &str) -> bool {
        self.names.iter().any(|name| name == word)
    }

    /// A name is a noun too.
    pub fn has_noun(&self, word: &str) -> bool {
        self.nouns.iter().any(|noun| noun == word)
    }

    /// Whether it says that something is free.
    pub fn is_nought(&self) -> bool {
        pattern!(r"^{nought}\.?$").is_match(&self.span)
    }
}

/// The items of the list that a reply is, or opens with. None if it has no such list.
fn listed(sentences: &[Sentence]) -> Vec<&str> {
    let items =
        sentences.iter().filter(|own| own.is_item).map(|own| own.text.trim_end_matches(['.', ',', ';']));
    let opens = |first: usize| first == 0 || (first <= 2 && sentences[first - 1].text.ends_with(':'));
    let is_list =
        items.clone().count() > 1 && sentences.iter().position(|own| own.is_item).is_some_and(opens);
    items.filter(|_| is_list).collect()
}
