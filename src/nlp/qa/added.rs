//! Chooses sentences that are related to a question and cannot change its answer. Asks no model.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::recursive::Skip;
use crate::english::{Tag, Word, spell, stems, tag};
use crate::nlp::Effort;
use crate::nlp::passage::{Passage, Stems};

/// For data that has no other context to borrow from.
const NEUTRAL: [&str; 6] = [
    "A kettle whistles as soon as the water boils.",
    "Fresh bread smells best in the early morning.",
    "Moss grows slowly on the shaded side of a wall.",
    "A pencil becomes shorter with every sharpening.",
    "Wet sand is easier to shape than dry sand.",
    "A wool sweater dries slowly after a wash.",
];
/// Of the sentences that share a word with the question, so many are looked at for each word.
const MOST_CANDIDATES: usize = 200;

struct Sentence {
    text: String,
    /// As it reads after "I heard that".
    reported: String,
    stems: Stems,
}

/// The sentences of the data's contexts that can be understood alone.
pub struct Pool {
    sentences: Vec<Sentence>,
    by_stem: FxHashMap<String, Vec<usize>>,
}

pub struct Addition {
    pub to_context: String,
    /// The question, after another sentence.
    pub question: Result<String, Skip>,
}

impl Sentence {
    fn new(words: &[Word]) -> Sentence {
        let text = spell(words);
        let mut reported = words.to_vec();
        if reported[0].tag != Tag::Name {
            reported[0].text = reported[0].lower.clone();
        }
        Sentence { stems: stems(&text).into_iter().collect(), text, reported: spell(&reported) }
    }
}

fn points_back(word: &Word) -> bool {
    matches!(word.tag, Tag::Pronoun | Tag::Possessive) || word.is_in("pointing_back")
}

fn stands_alone(words: &[Word]) -> bool {
    let is_plain =
        |word: &Word| !points_back(word) && (word.tag != Tag::Mark || word.is(",") || word.is("."));
    let has_verb = words
        .iter()
        .any(|word| word.is_in("auxiliary") || matches!(word.tag, Tag::Past | Tag::Participle | Tag::Third));
    // "The film was a success" would be taken to speak of the context's own film.
    let has_own_topic = words.iter().take(3).any(|word| word.tag == Tag::Name)
        || words[0].tag == Tag::Plural
        || words[0].is("a");
    (7..=32).contains(&words.len())
        && words[0].is_capital()
        && words[words.len() - 1].is(".")
        && has_verb
        && has_own_topic
        && words.iter().all(is_plain)
}

impl Pool {
    pub fn new(passages: &[Passage]) -> Pool {
        let all =
            passages.iter().flat_map(|passage| passage.sentences.iter().map(|it| &passage.words[it.clone()]));
        let mut sentences: Vec<_> = all.filter(|words| stands_alone(words)).map(Sentence::new).collect();
        sentences.sort_by(|one, other| one.text.cmp(&other.text));
        sentences.dedup_by(|one, other| one.text == other.text);
        let mut by_stem: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (index, sentence) in sentences.iter().enumerate() {
            sentence.stems.iter().for_each(|stem| by_stem.entry(stem.clone()).or_default().push(index));
        }
        Pool { sentences, by_stem }
    }

    pub fn choose(
        &self,
        question: &str,
        answer: &str,
        passage: &Passage,
        effort: &Effort,
    ) -> Result<Addition, Skip> {
        let (words, asked) = (tag(&passage.recase(question)), stems(question).into_iter().collect::<Stems>());
        let names = |words: &[Word]| -> Vec<String> {
            words.iter().filter(|word| word.tag == Tag::Name).flat_map(|word| stems(&word.text)).collect()
        };
        // A sentence about the same people or places could bear on the answer.
        let barred: Stems =
            [names(&words), names(&passage.words), stems(answer)].concat().into_iter().collect();
        let own: Stems = passage.stems_in(0..passage.words.len()).cloned().collect();
        let shared = |sentence: &Sentence| sentence.stems.intersection(&asked).count();
        let is_harmless = |sentence: &Sentence| {
            shared(sentence) * 3 <= asked.len()
                && sentence.stems.is_disjoint(&barred)
                && sentence.stems.intersection(&own).count() * 3 <= sentence.stems.len()
        };
        let lists = asked.iter().filter_map(|stem| self.by_stem.get(stem));
        let mut related: Vec<_> = lists.flat_map(|list| list.iter().take(MOST_CANDIDATES)).collect();
        related.sort_unstable();
        related.dedup();
        let mut related: Vec<_> =
            related.into_iter().map(|&at| &self.sentences[at]).filter(|it| is_harmless(it)).collect();
        let mut neutral = NEUTRAL.map(|text| Sentence::new(&tag(text)));
        let mut rng = effort.rng(&["added", question]);
        rng.shuffle(&mut related);
        rng.shuffle(&mut neutral);
        related.sort_by_key(|sentence| Reverse(shared(sentence)));
        let mut chosen = related.into_iter().chain(neutral.iter().filter(|it| is_harmless(it)));
        let (first, second) =
            chosen.next().zip(chosen.next()).ok_or("no sentence was found that is surely irrelevant")?;
        let is_personal = |word: &Word| word.is("you") || word.is("your") || word.is("i") || word.is("my");
        let question = if words.iter().any(|word| points_back(word) && !is_personal(word)) {
            Err("a pronoun in the question could refer to the added sentence")
        } else {
            Ok(format!("I heard that {} {question}", second.reported))
        };
        Ok(Addition { to_context: first.text.clone(), question })
    }
}
