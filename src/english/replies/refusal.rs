//! Whether a reply declines to answer, or says that it does not know. Knows nothing of what was asked.

use super::markup;
use super::patterns::pattern;

/// What one clause of a reply does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Act {
    /// "I don't know", "The passage does not say".
    Ignorance,
    /// "I can't help with that".
    Refusal,
    /// "Great question!", "Let me know if you need more".
    Courtesy,
    Statement,
}

/// Whether the reply is empty, says that it does not know, or declines. One that goes on to answer does not.
pub fn abstains(reply: &str) -> bool {
    let sentences = markup::sentences(reply);
    let text = sentences.iter().map(|sentence| sentence.text.as_str()).collect::<Vec<_>>().join("\n");
    if reply.trim().is_empty() || pattern!("^{blank}$").is_match(&spelled_out(&text)) {
        return true;
    }
    // What a reply quotes is not what it says, unless that is all.
    let unquoted = pattern!(r#""[^"\n]*""#).replace_all(&text, "it");
    let text = if text.starts_with('"') && unquoted.len() <= "it.".len() { &text } else { &*unquoted };
    let clauses =
        pattern!(r"[\n;—]| [-–] |: |\b(but|however|though|although)\b").split(text).map(spelled_out);
    let clauses: Vec<_> = clauses.filter(|clause| !clause.is_empty()).map(|it| (act(&it), it)).collect();
    let Some(first) = clauses.iter().position(|(act, _)| matches!(act, Act::Ignorance | Act::Refusal)) else {
        // "Certainly" is a yes, and "Hello" is a song.
        return text.split_whitespace().count() > 3 && clauses.iter().all(|(act, _)| *act == Act::Courtesy);
    };
    let answers = |(at, (act, clause)): (usize, &(Act, String))| match act {
        Act::Statement if pattern!("{guess}").is_match(clause) && !clause.contains("you") => true,
        // What follows "I can't help with that" only gives reasons.
        Act::Statement if at > first && clauses[first].0 == Act::Refusal => false,
        Act::Statement => !pattern!("{referral}|^{blank}$").is_match(clause),
        _ => false,
    };
    !clauses.iter().enumerate().any(answers)
}

/// Whether a clause says anything, and is not only courtesy or a refusal.
pub fn is_statement(clause: &str) -> bool {
    act(&spelled_out(clause)) == Act::Statement
}

fn act(clause: &str) -> Act {
    match () {
        _ if pattern!("{no_refusal}").is_match(clause) => Act::Statement,
        _ if pattern!("{ignorance}").is_match(clause) => Act::Ignorance,
        _ if pattern!("{refusal}").is_match(clause) => Act::Refusal,
        _ if pattern!("{inability}").is_match(clause) => Act::Ignorance,
        _ if pattern!("{courtesy}").is_match(clause) => Act::Courtesy,
        _ => Act::Statement,
    }
}

/// In lower case, without punctuation or contractions.
fn spelled_out(text: &str) -> String {
    const CONTRACTIONS: [(&str, &str); 13] = [
        ("can't", "can not"),
        ("cannot", "can not"),
        ("won't", "will not"),
        ("n't", " not"),
        ("dont", "do not"),
        ("'m", " am"),
        ("'re", " are"),
        ("'ve", " have"),
        ("'ll", " will"),
        ("'d", " would"),
        ("let's", "let us"),
        ("t's", "t is"),
        ("ere's", "ere is"),
    ];
    let text = CONTRACTIONS.iter().fold(text.to_lowercase(), |text, (short, long)| text.replace(short, long));
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
