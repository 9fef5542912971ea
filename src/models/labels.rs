//! Reading a class, and a score for each class, out of generated text. Does no I/O.

use std::ops::Range;

use serde::{Deserialize, Deserializer};

/// A generated token, with the likeliest ones that could have stood in its place.
#[derive(Debug, Deserialize)]
pub struct Token {
    token: String,
    /// Null stands for a probability of 0, whose logarithm JSON cannot hold.
    logprob: Option<f64>,
    #[serde(default, deserialize_with = "null_as_none")]
    top_logprobs: Vec<Token>,
}

fn null_as_none<'de, D: Deserializer<'de>>(value: D) -> Result<Vec<Token>, D::Error> {
    Ok(Option::deserialize(value)?.unwrap_or_default())
}

impl Token {
    fn probability(&self) -> f64 {
        self.logprob.map_or(0.0, f64::exp)
    }
}

/// Where a reply names a label.
#[derive(Clone, Debug)]
pub struct Mention {
    pub label: usize,
    bytes: Range<usize>,
}

/// A label after one of these in its clause is not the model's choice.
const DENIALS: [&str; 11] =
    ["not", "no", "non", "never", "cannot", "neither", "nor", "than", "instead", "whether", "unable"];
const CLAUSE_STARTS: [&str; 5] = ["but", "so", "therefore", "thus", "hence"];
/// As labels, these count only where nothing follows them: "no idea" is not "no".
const COMMON_WORDS: [&str; 5] = ["no", "none", "other", "a", "i"];
const MARKUP: &str = "\"'`*_“”‘’[]()<> \t";

/// The label that a reply gives: alone, first, after a colon, or as the only one in a sentence.
///
/// One that is denied does not count, nor one of a choice: "not positive", "positive or negative".
pub fn label_in(reply: &str, labels: &[String]) -> Option<Mention> {
    let (text, all) = mentions(reply, labels);
    let is_markup = |c: char| MARKUP.contains(c);
    let before = |own: &Mention| text[..own.bytes.start].trim_end_matches(is_markup);
    let after = |own: &Mention| text[own.bytes.end..].trim_start_matches(is_markup);
    let ends_clause = |own: &Mention| !after(own).starts_with(char::is_alphanumeric);
    let is_denied = |own: &Mention| {
        let clause = before(own).rsplit(['.', ',', ';', ':', '!', '?', '\n']).next().unwrap_or_default();
        let mut words = clause.rsplit(' ').take_while(|word| !CLAUSE_STARTS.contains(word));
        words.any(|word| DENIALS.contains(&word) || word.ends_with("n't") || word.ends_with("n’t"))
    };
    let is_beside = |one: &Mention, next: &Mention| {
        let between = text.get(one.bytes.end..next.bytes.start).map(|it| it.trim_matches(is_markup));
        one.label != next.label
            && between.is_some_and(|it| {
                matches!(it, "or" | "and" | "/" | "," | ", or")
                    || (it.starts_with(':') && after(next).starts_with(':'))
            })
    };
    let is_meant = |(at, own): &(usize, &Mention)| {
        let is_common = COMMON_WORDS.contains(&folded(&labels[own.label]).as_str());
        let is_choice = all[at.saturating_sub(1)..]
            .windows(2)
            .take(1 + usize::from(*at > 0))
            .any(|it| is_beside(&it[0], &it[1]));
        !is_choice && !is_denied(own) && (ends_clause(own) || !is_common)
    };
    let meant: Vec<_> = all.iter().enumerate().filter(is_meant).map(|(_, own)| own).collect();
    let only = |fits: &dyn Fn(&Mention) -> bool| {
        let mut fitting = meant.iter().copied().filter(|own| fits(own));
        fitting.next().filter(|first| fitting.all(|own| own.label == first.label))
    };
    let is_verdict =
        |own: &Mention| ends_clause(own) && [" is", " as", " be"].iter().any(|it| before(own).ends_with(it));
    let found = only(&|own| before(own).is_empty() && ends_clause(own))
        .or_else(|| meant.iter().copied().rfind(|own| before(own).ends_with(':') && ends_clause(own)))
        .or_else(|| {
            only(&|own| before(own).ends_with('\n') && after(own).trim_matches(['.', '*']).is_empty())
        })
        .or_else(|| only(&is_verdict))
        .or_else(|| only(&|_| true))
        .or_else(|| only(&|own| before(own).is_empty()));
    found.cloned()
}

/// Every mention, in order, and the folded reply with them blotted out.
fn mentions(reply: &str, labels: &[String]) -> (String, Vec<Mention>) {
    let (mut text, mut all) = (folded(reply), Vec::new());
    let mut longest_first: Vec<_> = labels.iter().map(|label| folded(label)).enumerate().collect();
    longest_first.sort_by_key(|(_, own)| std::cmp::Reverse(own.len()));
    for (label, own) in longest_first {
        let is_word = |bytes: &Range<usize>| {
            !text[..bytes.start].ends_with(char::is_alphanumeric)
                && !text[bytes.end..].starts_with(char::is_alphanumeric)
        };
        let found: Vec<_> =
            text.match_indices(&own).map(|(at, _)| at..at + own.len()).filter(is_word).collect();
        for bytes in found {
            text.replace_range(bytes.clone(), &"x".repeat(bytes.len()));
            all.push(Mention { label, bytes });
        }
    }
    all.sort_by_key(|own| own.bytes.start);
    (text, all)
}

/// In lower case, with a space for what joins two words. Each character keeps its bytes.
fn folded(text: &str) -> String {
    let mut last = ' ';
    let fold = |c: char| match (std::mem::replace(&mut last, c), c) {
        (before, '_' | '-') if before.is_alphabetic() => ' ',
        _ => c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c),
    };
    text.chars().map(fold).collect()
}

/// The tokens from the one in which the mention starts. Those before it may be a model's thinking, which `reply` lacks.
pub fn tokens_from<'a>(mention: &Mention, reply: &str, tokens: &'a [Token]) -> &'a [Token] {
    let written: String = tokens.iter().map(|token| token.token.as_str()).collect();
    let own = &reply[mention.bytes.clone()];
    let later = reply[mention.bytes.end..].matches(own).count();
    // A server may give fewer tokens than it wrote.
    let start = written.rmatch_indices(own).nth(later).map_or(0, |(at, _)| at);
    let mut end = 0;
    let passed = tokens.iter().take_while(|token| {
        end += token.token.len();
        end <= start
    });
    &tokens[passed.count()..]
}

/// Each label's share of the probability of starting one. Where the tokens do not tell, `chosen` has it all.
pub fn label_scores(labels: &[String], chosen: usize, tokens: &[Token]) -> Vec<f64> {
    let labels: Vec<_> = labels.iter().map(|label| plain(label)).collect();
    let begun_by = |text: &str| -> Vec<usize> {
        let text = plain(text);
        (0..labels.len()).filter(|&index| !text.is_empty() && labels[index].starts_with(&text)).collect()
    };
    let (mut scores, mut written, mut weight) = (vec![0.0; labels.len()], String::new(), 1.0);
    // Labels that start alike are told apart further along what was written.
    for token in tokens.iter().skip_while(|token| plain(&token.token).is_empty()) {
        for other in token.top_logprobs.iter().filter(|other| other.token != token.token) {
            let begun = begun_by(&format!("{written}{}", other.token));
            begun
                .iter()
                .for_each(|&index| scores[index] += weight * other.probability() / begun.len() as f64);
        }
        written.push_str(&token.token);
        weight *= token.probability();
        if begun_by(&written).len() < 2 {
            break;
        }
    }
    scores[chosen] += weight;
    let total: f64 = scores.iter().sum();
    let on_the_way = begun_by(&written).contains(&chosen) || plain(&written).starts_with(&labels[chosen]);
    if on_the_way && total.is_normal() {
        scores.iter().map(|score| score / total).collect()
    } else {
        (0..labels.len()).map(|index| f64::from(index == chosen)).collect()
    }
}

/// Folded, without the markup before it.
fn plain(text: &str) -> String {
    folded(text.trim_start_matches(|c: char| c.is_whitespace() || c == ':' || MARKUP.contains(c)))
}
