//! Makes contractions and spells them out, where only one reading is possible.

use std::ops::Range;

use super::{in_case_of, splice};

/// Each is a whole copy of the text.
const MOST_TEXTS: usize = 100;
const NEGATED: &str = "is are was were do does did has have had could would should";
const IRREGULAR: [(&str, &str); 3] = [("can't", "cannot"), ("won't", "will not"), ("let's", "let us")];
/// The ending, the verb, and the subjects that take it.
const ENDINGS: [(&str, &str, &str); 6] = [
    ("'m", "am", "i"),
    ("'re", "are", "you we they"),
    ("'s", "is", "it he she that there"),
    ("'ve", "have", "i you we they"),
    ("'ll", "will", "i you he she it we they"),
    ("'d", "would", "i you he she we they"),
];
const SUBJECTS: &str = "i you he she it we they there";
/// After these, a pronoun is the subject of the verb that follows it.
const OPENERS: &str = "and but or so because if when while though although that since as yet think know";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|own| own == word)
}

struct Word {
    span: Range<usize>,
    /// In lower case, with a plain apostrophe.
    plain: String,
}

/// A contraction that a tokeniser has split ("does n't", "it 's") is one word.
fn words(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    for span in super::plain_words(text) {
        let mut plain = text[span.clone()].to_lowercase().replace('’', "'");
        let gap = words.last().map(|last| &text[last.span.end..span.start]);
        if matches!(gap, Some(" '" | " ’")) && ENDINGS.iter().any(|own| own.0[1..] == plain) {
            plain.insert(0, '\'');
        }
        let is_ending = plain.starts_with('\'') || plain == "n't" && gap == Some(" ");
        match words.last_mut() {
            Some(last) if is_ending => (last.span.end, last.plain) = (span.end, last.plain.clone() + &plain),
            _ => words.push(Word { span, plain }),
        }
    }
    words
}

/// Each text has one change.
pub fn contractions(text: &str) -> Vec<String> {
    let words = words(text);
    let mut texts = Vec::new();
    for (at, word) in words.iter().enumerate() {
        if texts.len() == MOST_TEXTS {
            break;
        }
        let touch = |first: usize| {
            words.get(first + 1).is_some_and(|next| &text[words[first].span.end..next.span.start] == " ")
        };
        let following = |count: usize| match (at..at + count).all(touch) {
            true => words[at + count].plain.as_str(),
            false => "",
        };
        let before = text[..word.span.start].trim_end();
        let is_subject =
            !before.ends_with(char::is_alphanumeric) || at > 0 && is_in(OPENERS, &words[at - 1].plain);
        let change = match spelt_out(&word.plain, following(1)) {
            Some(long) => Some((word.span.clone(), long)),
            None if word.plain == "cannot" => Some((word.span.clone(), "can't".into())),
            None => contracted([&word.plain, following(1), following(2)], is_subject)
                .map(|short| (word.span.start..words[at + 1].span.end, short)),
        };
        texts.extend(change.map(|(span, new)| splice(text, span.clone(), &in_case_of(&text[span], &new))));
    }
    texts
}

fn spelt_out(word: &str, next: &str) -> Option<String> {
    // "Don't you" would need another order.
    if word.ends_with("n't") && is_in(SUBJECTS, next) {
        return None;
    }
    if let Some((_, long)) = IRREGULAR.iter().find(|own| own.0 == word) {
        return Some((*long).into());
    }
    if let Some(verb) = word.strip_suffix("n't").filter(|verb| is_in(NEGATED, verb)) {
        return Some(format!("{verb} not"));
    }
    let (subject, &(ending, verb, subjects)) =
        ENDINGS.iter().find_map(|own| Some((word.strip_suffix(own.0)?, own)))?;
    // "'s" may be "has", and "'d" may be "had".
    let is_clear = match ending {
        "'s" => {
            is_in("a an the no so too very hard easy all about like what how that this in worth", next)
                || next.ends_with("ing")
        }
        "'d" => is_in("be like love rather have think expect say do want", next),
        _ => true,
    };
    (is_clear && is_in(subjects, subject)).then(|| format!("{subject} {verb}"))
}

fn contracted([first, second, next]: [&str; 3], is_subject: bool) -> Option<String> {
    if second == "not" && !is_in("only just to", next) {
        return match first {
            "can" => Some("can't".into()),
            "will" => Some("won't".into()),
            _ => is_in(NEGATED, first).then(|| format!("{first}n't")),
        };
    }
    let &(ending, ..) = ENDINGS.iter().find(|own| own.1 == second && is_in(own.2, first))?;
    // "Have" contracts only as an auxiliary, and nothing does at the end of a clause.
    let is_fit =
        if second == "have" { is_in("been got never ever seen already", next) } else { !next.is_empty() };
    (is_subject && is_fit && !is_in("and but or", next)).then(|| format!("{first}{ending}"))
}
