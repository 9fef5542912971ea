//! Takes the Markdown, citations, labels and lists of sources off a reply, and cuts it into sentences.
//! Knows nothing of what they say.

use serde_json::Value;

use super::patterns::pattern;
use crate::english::keywords::is_stop_word;
use crate::english::syntax::lists;

#[derive(Clone, Debug)]
pub struct Sentence {
    pub text: String,
    /// It opens an item of a list, or a row of a table.
    pub is_item: bool,
}

/// Where the reply marks its answer, only that.
pub fn sentences(reply: &str) -> Vec<Sentence> {
    let text = plain(&marked_answer(reply).unwrap_or_else(|| reply.to_owned()));
    let (mut kept, mut aside, mut is_aside) = (Vec::new(), Vec::new(), false);
    for line in text.lines().filter(|line| line.contains(char::is_alphanumeric)) {
        let line = pattern!(r"^\s*(#+|>+)\s+").replace(line, "");
        let item = pattern!(r"^\s*([-*+•–]\s+|(step )?[0-9]{1,2}[.):]\s+|\|)").find(&line);
        let item = item.filter(|mark| line[mark.end()..].contains(char::is_alphanumeric));
        let line =
            line[item.map_or(0, |mark| mark.end())..].trim_end_matches([' ', '|']).replace(" | ", ": ");
        for (at, text) in split(line.trim()).into_iter().enumerate() {
            let sentence =
                |text: &str| Sentence { text: text.to_owned(), is_item: item.is_some() && at == 0 };
            if let Some(label) = pattern!(r"^{answer_label}\s*:\s*|^(final )?answer$").find(text)
                && (label.end() < text.len() || text.len() < reply.trim().len())
            {
                (kept, is_aside) = (Vec::new(), false);
                kept.extend((label.end() < text.len()).then(|| sentence(&text[label.end()..])));
            } else if pattern!(r"^{aside_label}\s*:|^(sources|references|explanation)$").is_match(text) {
                is_aside = true;
            } else {
                if is_aside { &mut aside } else { &mut kept }.push(sentence(text));
            }
        }
    }
    let whole = vec![Sentence { text: text.trim().to_owned(), is_item: false }];
    [kept, aside].into_iter().find(|sentences| !sentences.is_empty()).unwrap_or(whole)
}

/// The `answer` of a JSON object, or what is in an `answer` tag or a box.
fn marked_answer(reply: &str) -> Option<String> {
    let object = pattern!(r"(?s)^\s*(?:```[a-z]*\s*)?(\{.*\})\s*(?:```\s*)?$").captures(reply);
    if let Some(Value::Object(fields)) = object.and_then(|found| serde_json::from_str(&found[1]).ok()) {
        let is_answer = |name: &String| pattern!("^{answer_label}$").is_match(&name.replace('_', " "));
        return match fields.iter().find(|(name, _)| is_answer(name) || fields.len() == 1)?.1 {
            Value::String(text) => Some(text.clone()),
            other => Some(other.to_string()),
        };
    }
    let found = pattern!(r"(?s)<answer>(.*?)</answer>|\x5cboxed\{(?:\\text\{)?([^{}]*)\}").captures(reply)?;
    Some(found.get(1).or(found.get(2))?.as_str().to_owned())
}

fn plain(text: &str) -> String {
    let text = text.replace(['’', '‘'], "'").replace(['“', '”'], "\"").replace(['\u{a0}', '\u{202f}'], " ");
    let text = pattern!(r"<br ?/?>|</(p|li|div|h[1-6])>").replace_all(&text, "\n");
    let text = text.replace("<li>", "- ");
    let text =
        pattern!(r"<sup>.*?</sup>|</?(p|b|i|u|a|em|strong|span|div|ul|ol|code|h[1-6])( [^<>]*)?>|```[a-z]*")
            .replace_all(&text, "");
    let text = pattern!(r"\[([^\[\]]*[a-z][^\[\]]*)\]\([^() ]*\)").replace_all(&text, "$1");
    let citation = pattern!(concat!(
        r"[ \t]*(\[+\^?[0-9]{1,3}([,;–-] ?[0-9]{1,3})*\^?\]+(\([^() ]*\))?|【[^】]*】|[¹²³⁴-⁹]+$",
        r"|[\[(](sources?|docs?|documents?|refs?|see|cite|citation|chunk|passage|context|section|page|pp?\.)[ :#_0-9][^\[\]()]*[\])]",
        r"|[\[(][^\[\]() ]+\.(pdf|md|txt|html|docx?)[^\[\]()]*[\])])"
    ));
    let uncited = citation.replace_all(&text, "");
    let text = if uncited.contains(char::is_alphanumeric) { &uncited } else { &text };
    let text = pattern!(r"\*\*+|`|[\p{Emoji_Presentation}\u{2600}-\u{27bf}\u{fe0f}]").replace_all(text, "");
    let text =
        pattern!(r"(?m)(^|[ (])[*_]+([^*_\s][^*_\n]*)[*_]+($|[ .,;:!?)])").replace_all(&text, "$1$2$3");
    html_escape::decode_html_entities(&text).into_owned()
}

/// Each with its final mark.
fn split(line: &str) -> Vec<&str> {
    let (mut sentences, mut start) = (Vec::new(), 0);
    for stop in pattern!(r#"[.!?]+["')]*\s+"#).find_iter(line) {
        let last = line[start..stop.start()].rsplit([' ', '(']).next().unwrap_or_default().to_lowercase();
        let next = line[stop.end()..].split([' ', ',', '\'']).next().unwrap_or_default();
        let is_short = last.contains(char::is_alphabetic)
            && last.rsplit('.').next().is_some_and(|end| end.chars().count() == 1);
        let is_shortened = stop.as_str().starts_with(". ")
            && (is_short
                || lists("abbreviation", &last)
                || (next.starts_with(char::is_numeric)
                    && last.len() <= 4
                    && !last.contains(char::is_numeric)));
        let opens = next.starts_with(char::is_uppercase) && is_stop_word(&next.to_lowercase());
        if !is_shortened || opens {
            sentences.push(line[start..stop.end()].trim_end());
            start = stop.end();
        }
    }
    sentences.extend((start < line.len()).then(|| &line[start..]));
    sentences
}
