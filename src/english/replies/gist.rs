//! What a reply gives as its answer to a question. Knows nothing of what it should be.

use std::ops::Range;

use super::body::body;
use super::clauses::{Link, clauses, is_finite};
use super::markup::Sentence;
use super::patterns::pattern;
use super::sought::{Kind, Sought};
use super::span::candidates;
use crate::english::stems::stems;
use crate::english::syntax::{Tag, Word, lists, tag};

/// How much of the question a first clause is taken to repeat, if it is a bare phrase or has an "it".
const DIRECT: f32 = 0.7;
/// What a clause's share of the question's words counts for, against a phrase's fit.
const BEARING: f32 = 3.0;
/// The tagger sees no more of one sentence. In bytes.
const LONGEST: usize = 2000;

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
    /// The reply says what the answer is not.
    pub is_denied: bool,
    /// In lower case, as are the nouns.
    names: Vec<String>,
    nouns: Vec<String>,
}

/// One clause of a reply.
struct Piece<'a> {
    sentence: usize,
    source: &'a str,
    words: &'a [Word],
    link: Link,
    /// The share of the question's words that it has, or that its pronoun stands for.
    bearing: f32,
}

impl Piece<'_> {
    fn text(&self, words: Range<usize>) -> &str {
        let own = &self.words[words];
        own.first().zip(own.last()).map_or("", |(first, last)| &self.source[first.span.start..last.span.end])
    }

    fn whole(&self) -> &str {
        self.text(0..self.words.len())
    }

    fn has_verb(&self) -> bool {
        (1..self.words.len()).any(|at| is_finite(self.words, at))
    }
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
        let items: Vec<_> = sentences
            .iter()
            .filter(|it| it.is_item)
            .map(|it| it.text.trim_end_matches(['.', ',', ';']))
            .collect();
        let is_list = items.len() > 1
            && sentences
                .iter()
                .position(|it| it.is_item)
                .is_some_and(|first| first == 0 || (first <= 2 && sentences[first - 1].text.ends_with(':')));
        let found = match sought.kind {
            Kind::YesNo => {
                let best = pieces.iter().rev().max_by(|one, other| one.bearing.total_cmp(&other.bearing));
                best.map(|piece| whole.with(Shape::Explanation, piece.whole()))
            }
            Kind::Manner | Kind::Cause if is_list => Some(whole.with(Shape::Explanation, &items.join(".\n"))),
            Kind::Cause => whole.cause(&pieces, &sentences),
            // "You can't change it."
            Kind::Manner => pieces
                .first()
                .filter(|first| {
                    !sought.is_negative
                        && first.words.iter().any(|word| word.is("not"))
                        && candidates(first.words, &sought).is_empty()
                })
                .map(|first| Gist { is_denied: true, ..whole.with(Shape::Explanation, first.whole()) }),
            Kind::Thing | Kind::Person | Kind::Place
                if is_list
                    && items.iter().all(|item| item.split(' ').count() <= 8)
                    && !items.iter().any(|it| it.contains(':')) =>
            {
                Some(whole.with(Shape::Sentence, &items.join(", ")))
            }
            _ => whole.best_phrase(&pieces, &sought),
        };
        found.unwrap_or_else(|| {
            let says_more = |text: &&String| {
                stems(text).iter().any(|stem| {
                    !sought.asked.contains(stem) && whole.nouns.iter().any(|noun| stems(noun).contains(stem))
                })
            };
            let first = sentences.iter().map(|it| &it.text).find(says_more).unwrap_or(&sentences[0].text);
            whole.with(Shape::Explanation, first)
        })
    }

    fn new(text: String, sentences: &[Vec<Word>]) -> Gist {
        let (mut names, mut nouns) = (Vec::new(), Vec::new());
        for (at, word) in sentences.iter().flat_map(|words| words.iter().enumerate()) {
            let parts = word.lower.split(|c: char| !c.is_alphanumeric()).map(str::to_owned);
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
            candidates(piece.words, sought).into_iter().map(move |own| (bearing + own.fit, at, own))
        });
        let (_, at, best) = all.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
        let (piece, denial) = (&pieces[at], if best.is_denied { "not " } else { "" });
        let rivals = pieces.iter().filter(|other| other.bearing >= piece.bearing).map(Piece::whole);
        // "PCR" would stand for the very words that "What does PCR mean?" asks for.
        let is_asked_acronym =
            |word: &str| word.len() > 1 && word.chars().all(char::is_uppercase) && sought.asks(word);
        let is_described = pieces.get(at + 1).is_some_and(|next| next.link == Link::Relative);
        Some(Gist {
            clause: rivals
                .collect::<Vec<_>>()
                .join("\n")
                .split(' ')
                .filter(|word| !is_asked_acronym(word))
                .collect::<Vec<_>>()
                .join(" "),
            is_sure: !is_described
                && piece.bearing >= if best.is_exact { 0.5 } else { DIRECT }
                && best.fit > 1.0,
            is_denied: best.is_denied,
            ..self.with(Shape::Sentence, &format!("{denial}{}", piece.text(best.words)))
        })
    }

    /// The word is in lower case.
    pub fn has_name(&self, word: &str) -> bool {
        self.names.iter().any(|name| name == word)
    }

    /// A name is a noun too.
    pub fn has_noun(&self, word: &str) -> bool {
        self.nouns.iter().any(|noun| noun == word)
    }

    /// Whether it says that something is free.
    pub fn is_nought(&self) -> bool {
        pattern!("{nought}").is_match(&self.span)
    }
}

fn pieces<'a>(sentences: &'a [Sentence], tagged: &'a [Vec<Word>], sought: &Sought) -> Vec<Piece<'a>> {
    let (mut all, mut subject) = (Vec::<Piece>::new(), Vec::new());
    let stems_of = |words: &[Word]| words.iter().flat_map(|word| stems(&word.text)).collect::<Vec<_>>();
    for (sentence, words) in tagged.iter().enumerate() {
        for clause in clauses(words, !sought.options.is_empty()) {
            let (words, link) = (&words[clause.words], clause.link);
            let mut own = stems_of(words);
            match link {
                Link::Free => {
                    subject =
                        stems_of(&words[..(0..words.len()).find(|&at| is_finite(words, at)).unwrap_or(0)])
                }
                Link::SameSubject => own.extend(subject.iter().cloned()),
                Link::Relative => {}
            }
            let bearing = sought
                .asked
                .iter()
                .filter(|stem| {
                    own.contains(stem) || (lists("price", stem) && own.iter().any(|it| lists("price", it)))
                })
                .count() as f32
                / sought.asked.len().max(1) as f32;
            let mut piece = Piece { sentence, source: &sentences[sentence].text, words, link, bearing };
            let points_back =
                link == Link::SameSubject || words.iter().any(|word| word.is("it") || word.is("them"));
            if all.is_empty()
                && (points_back || !piece.has_verb())
                && !words.first().is_some_and(|first| first.tag.is_verb())
            {
                piece.bearing = bearing.max(DIRECT);
            }
            all.push(piece);
        }
    }
    all
}

/// A span of a passage may hold a verb too, but has no full stop, and repeats little of the question.
fn is_sentence(pieces: &[Piece], sought: &Sought) -> bool {
    let Some(first) = pieces.first() else { return false };
    let own = stems(first.source);
    let repeated = sought.asked.iter().filter(|stem| own.contains(stem)).count();
    let is_closed = first.source.ends_with(['.', '!']);
    let has_verb = pieces.iter().any(Piece::has_verb);
    (repeated * 2 >= sought.asked.len() && (repeated >= 2 || (repeated == 1 && has_verb)))
        || (has_verb && (is_closed || first.link == Link::SameSubject))
}
