//! Reading a class, and a score for each class, out of generated text. Does no I/O.

use serde::Deserialize;

/// A generated token, with the likeliest ones that could have stood in its place.
#[derive(Debug, Deserialize)]
pub struct Token {
    token: String,
    logprob: f64,
    #[serde(default)]
    top_logprobs: Vec<Token>,
}

/// The label that a reply is, or starts with, or else ends with after a colon.
///
/// One that is only mentioned does not count: "not positive" names the wrong class.
pub fn label_in(reply: &str, labels: &[String]) -> Option<usize> {
    let leading = |text: &str| {
        let text = plain(text);
        let follows = |rest: &str| !rest.starts_with(char::is_alphanumeric) && !rest.starts_with(" or ");
        let starts = |&index: &usize| text.strip_prefix(&plain(&labels[index])).is_some_and(follows);
        (0..labels.len()).filter(starts).max_by_key(|&index| labels[index].len())
    };
    leading(reply).or_else(|| leading(reply.rsplit_once(':')?.1))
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
                .for_each(|&index| scores[index] += weight * other.logprob.exp() / begun.len() as f64);
        }
        written.push_str(&token.token);
        weight *= token.logprob.exp();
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

/// In lower case, without the quotes or the emphasis before it.
fn plain(text: &str) -> String {
    text.trim_start_matches(|c: char| c.is_whitespace() || "\"'`*“‘".contains(c)).to_lowercase()
}
