//! Inflection, abbreviation, and the words inside identifiers.

use compact_str::{CompactString, format_compact};

const IRREGULAR: [(&str, &str); 10] = [
    ("indices", "index"),
    ("vertices", "vertex"),
    ("matrices", "matrix"),
    ("children", "child"),
    ("axes", "axis"),
    ("criteria", "criterion"),
    ("radii", "radius"),
    ("series", "series"),
    ("alias", "alias"),
    ("caches", "cache"),
];

/// The singular of a lower-case noun, or the plain form of a verb in -s.
pub fn singular(word: &str) -> CompactString {
    if !word.ends_with(['s', 'n', 'a', 'i']) {
        return word.into();
    }
    if let Some((_, one)) = IRREGULAR.iter().find(|(many, _)| *many == word) {
        return (*one).into();
    }
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    if word.len() < 4 || !word.ends_with('s') || ends(&["ss", "us", "is"]) {
        word.into()
    } else if word.len() > 4 && word.ends_with("ies") {
        format_compact!("{}y", &word[..word.len() - 3])
    } else if ends(&["sses", "xes", "ches", "shes"]) {
        word[..word.len() - 2].into()
    } else {
        word[..word.len() - 1].into()
    }
}

pub fn is_plural(word: &str) -> bool {
    singular(word) != word
}

/// Whether two lower-case words differ only in inflection: "closes", "closed", "closing".
pub fn same_stem(a: &str, b: &str) -> bool {
    fn stem(word: &str) -> CompactString {
        let word = singular(word);
        let bare = ["ing", "ed", "e"]
            .iter()
            .find_map(|ending| word.strip_suffix(ending))
            .filter(|bare| bare.len() > 2);
        let mut stem = CompactString::from(bare.unwrap_or(&word));
        if let [.., x, y] = stem.as_bytes()
            && x == y
            && x.is_ascii()
        {
            stem.pop();
        }
        stem
    }
    a == b || (a.bytes().take(3).eq(b.bytes().take(3)) && stem(a) == stem(b))
}

/// Whether `short` is how a programmer might shorten `long`: "len", "src", "idx".
pub fn abbreviates(short: &str, long: &str) -> bool {
    if short.len() < 3 || short.len() >= long.len() || short.bytes().next() != long.bytes().next() {
        return false;
    }
    let mut letters = long.chars();
    let no_vowels = !short.chars().skip(1).any(|c| "aeiou".contains(c));
    // "Css" is an acronym: a programmer drops one of two like letters.
    let is_doubled = short.as_bytes().windows(2).any(|pair| pair[0] == pair[1]);
    long.starts_with(short)
        || (no_vowels && !is_doubled && short.chars().all(|c| letters.any(|letter| letter == c)))
}

/// A lower-case clause with the opposite meaning. `verbs` are those that can be its main verb.
pub fn deny(clause: &str, verbs: &[String]) -> String {
    let mut words: Vec<_> = clause.split(' ').map(String::from).collect();
    let auxiliary = ["is", "are", "was", "were", "can", "may", "will", "does", "do", "has", "have"];
    if let Some(at) = words.iter().position(|word| word == "not") {
        words.remove(at);
        return words.join(" ");
    }
    match words.iter().position(|word| verbs.contains(word)) {
        Some(at)
            if words[at].starts_with("ha")
                && words.get(at + 1).is_some_and(|next| next != "been" && !next.ends_with("ed")) =>
        {
            words[at] = "does not have".into()
        }
        Some(at) if auxiliary.contains(&words[at].as_str()) => words.insert(at + 1, "not".into()),
        Some(at) if is_plural(&words[at]) => words[at] = format!("does not {}", singular(&words[at])),
        _ => words.insert(0, "it is not true that".into()),
    }
    words.join(" ")
}

pub(super) fn lower_case(text: &str) -> CompactString {
    if !text.is_ascii() {
        return CompactString::from_str_to_lowercase(text);
    }
    let mut lower = CompactString::new(text);
    lower.make_ascii_lowercase();
    lower
}

/// The lower-case words of `maxURLLength2`, `MAX_SIZE` or `day-of-month`.
pub fn split_identifier(identifier: &str) -> Vec<CompactString> {
    let (mut words, mut start, mut previous) = (Vec::new(), None, ' ');
    for (at, c) in identifier.char_indices() {
        let ends_acronym = || {
            let next = identifier[at + c.len_utf8()..].chars().next();
            previous.is_uppercase() && next.is_some_and(|next| next.is_lowercase() && next != 's')
        };
        let goes_on = c.is_ascii_lowercase() && previous.is_ascii_alphabetic()
            || c.is_alphanumeric()
                && previous.is_alphanumeric()
                && c.is_numeric() == previous.is_numeric()
                && !(c.is_uppercase() && (previous.is_lowercase() || ends_acronym()));
        if !goes_on {
            words.extend(start.map(|start| lower_case(&identifier[start..at])));
            start = c.is_alphanumeric().then_some(at);
        }
        previous = c;
    }
    words.extend(start.map(|start| lower_case(&identifier[start..])));
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals() {
        let singulars = ["arrays", "entries", "indices", "classes", "radius", "matches"].map(singular);
        assert_eq!(singulars, ["array", "entry", "index", "class", "radius", "match"]);
    }

    #[test]
    fn stems() {
        assert!(same_stem("closed", "close") && same_stem("stopped", "stops"));
        assert!(!same_stem("closed", "clone") && !same_stem("string", "strict"));
    }

    #[test]
    fn abbreviations() {
        assert!(abbreviates("len", "length") && abbreviates("src", "source") && abbreviates("idx", "index"));
        assert!(!abbreviates("set", "secret") && !abbreviates("n", "number") && !abbreviates("css", "class"));
    }

    #[test]
    fn denials() {
        let verbs = ["is", "has", "contains"].map(String::from);
        assert_eq!(deny("the door is open", &verbs), "the door is not open");
        assert_eq!(deny("the door is not open", &verbs), "the door is open");
        assert_eq!(deny("it has a key", &verbs), "it does not have a key");
        assert_eq!(deny("it contains a key", &verbs), "it does not contain a key");
    }

    #[test]
    fn identifiers() {
        assert_eq!(split_identifier("maxURLLength2"), ["max", "url", "length", "2"]);
        assert_eq!(split_identifier("MAX_SIZE"), ["max", "size"]);
        assert_eq!(split_identifier("day-of-month"), ["day", "of", "month"]);
    }
}
