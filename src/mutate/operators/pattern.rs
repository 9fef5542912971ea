//! Slips in a regular expression. It only scans, since Python's and RE2's dialects both come here.

use std::sync::LazyLock;

use regex::Regex;

/// The opening of a special group, an escape, a class, a counted repeat, or any other character.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)\(\?(?:P?<\w+>|<?[=!]|[a-zA-Z-]*[:)])|\\[pPxu]\{[^}]*\}|\\.|\[\^?\]?(?:\\.|\[:\w+:\]|[^\]\\])*\]|\{\d+(?:,\d*)?\}|.")
        .expect("it is valid")
});

/// The first repeat miscounted, and the first class negated; failing both, the first letter changed.
pub fn variants(pattern: &str) -> Vec<String> {
    let first = |change: fn(&str) -> Option<String>| {
        let mut tokens = TOKEN.find_iter(pattern);
        tokens.find_map(|token| {
            Some(format!(
                "{}{}{}",
                &pattern[..token.start()],
                change(token.as_str())?,
                &pattern[token.end()..]
            ))
        })
    };
    let variants: Vec<_> = [miscounted, negated].into_iter().filter_map(first).collect();
    if variants.is_empty() { first(misspelt).into_iter().collect() } else { variants }
}

fn miscounted(token: &str) -> Option<String> {
    let Some(counts) = token.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) else {
        return match token {
            "+" => Some("{1}".to_owned()),
            "*" => Some("{0}".to_owned()),
            _ => None,
        };
    };
    let more = |count: &str| count.parse::<u32>().ok()?.checked_add(1);
    match counts.split_once(',') {
        Some((least, most)) if least != most => Some(format!("{{{},{most}}}", more(least)?)),
        Some((count, _)) => Some(format!("{{{}}}", more(count)?)),
        None => Some(format!("{{{}}}", more(counts)?)),
    }
}

fn negated(token: &str) -> Option<String> {
    match token {
        r"\d" | r"\w" | r"\s" => Some(token.to_uppercase()),
        r"\D" | r"\W" | r"\S" => Some(token.to_lowercase()),
        _ if token.len() < 3 => None,
        _ if token.starts_with("[^") => Some(format!("[{}", &token[2..])),
        _ => token.strip_prefix('[').map(|rest| format!("[^{rest}")),
    }
}

fn misspelt(token: &str) -> Option<String> {
    let other = if token.eq_ignore_ascii_case("x") { "z" } else { "x" };
    token.chars().all(char::is_alphanumeric).then(|| other.to_owned())
}

#[cfg(test)]
mod tests {
    use super::variants;

    #[test]
    fn each_variant_is_one_slip() {
        assert_eq!(variants(r"[a-z]{1,2}\d{5,7}"), [r"[a-z]{2,2}\d{5,7}", r"[^a-z]{1,2}\d{5,7}"]);
        assert_eq!(variants(r"(?<=no )\+\d+"), [r"(?<=no )\+\d{1}", r"(?<=no )\+\D+"]);
        assert_eq!(variants(r"[^+*\]]{3}"), [r"[^+*\]]{4}", r"[+*\]]{3}"]);
        assert_eq!(variants(r"(?i)\bhey|ho"), [r"(?i)\bxey|ho"]);
    }
}
