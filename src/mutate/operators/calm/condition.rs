//! Slips in a flow's condition. It only scans, since a condition may hold Jinja's templates.

use std::sync::LazyLock;

use regex::{Match, Regex};

/// A quoted text, a word with any templates in it, a comparison, or any other mark.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?s)"[^"]*"|'[^']*'|(?:[\w.:;-]|\{\{.*?\}\}|\{%.*?%\})+|[<>!=]=|\S"#).expect("it is valid")
});

fn tokens(condition: &str) -> Vec<Match<'_>> {
    TOKEN.find_iter(condition).collect()
}

fn is(token: &Match, words: &[&str]) -> bool {
    words.iter().any(|word| token.as_str().eq_ignore_ascii_case(word))
}

/// Those that no parentheses hold, with the parentheses that open there.
fn outermost<'a>(tokens: &[Match<'a>]) -> Vec<Match<'a>> {
    let mut depth = 0;
    let is_outermost = |token: &Match| {
        let before = depth;
        depth += i32::from(is(token, &["("])) - i32::from(is(token, &[")"]));
        before == 0
    };
    tokens.iter().copied().filter(is_outermost).collect()
}

/// Nothing for a constant, or where a comment would swallow the closing parenthesis.
pub fn negated(condition: &str) -> Option<String> {
    let tokens = tokens(condition);
    let outer = outermost(&tokens);
    Some(match &outer[..] {
        _ if tokens.iter().any(|token| is(token, &["#"])) => return None,
        [] => return None,
        [one] if is(one, &["true", "false"]) => return None,
        [_] => format!("not {condition}"),
        [not, group] if is(not, &["not"]) && is(group, &["("]) => {
            condition[group.end()..].strip_suffix(')')?.trim().to_owned()
        }
        [not, rest @ ..] if is(not, &["not"]) && !rest.iter().any(|token| is(token, &["and", "or"])) => {
            condition[not.end()..].trim().to_owned()
        }
        _ => format!("not ({condition})"),
    })
}

/// Each bound moved across its edge, and each `and` or `or` turned into the other.
pub fn slips(condition: &str) -> Vec<String> {
    const PAIRS: [[&str; 2]; 3] = [["<", "<="], [">", ">="], ["and", "or"]];
    let slip = |token: Match| {
        let pair = PAIRS.iter().find(|pair| is(&token, &pair[..]))?;
        let other = pair[usize::from(is(&token, &pair[..1]))];
        Some(format!("{}{other}{}", &condition[..token.start()], &condition[token.end()..]))
    };
    tokens(condition).into_iter().take_while(|token| !is(token, &["#"])).filter_map(slip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_negation_covers_the_whole_condition() {
        for (condition, expected) in [
            ("slots.a", Some("not slots.a")),
            ("not slots.a", Some("slots.a")),
            ("slots.a > 5", Some("not (slots.a > 5)")),
            ("not slots.a and slots.b", Some("not (not slots.a and slots.b)")),
            (r#"not (slots.a matches "^\d)")"#, Some(r#"slots.a matches "^\d)""#)),
            ("not (slots.a) or (slots.b)", Some("not (not (slots.a) or (slots.b))")),
            ("(slots.a or slots.b)", Some("not (slots.a or slots.b)")),
            ("slots.{{ context.collect }}", Some("not slots.{{ context.collect }}")),
            ("False", None),
            ("slots.a = 1 # why", None),
        ] {
            assert_eq!(negated(condition).as_deref(), expected, "{condition}");
        }
    }

    #[test]
    fn a_slip_leaves_quoted_words_and_templates_alone() {
        assert_eq!(
            slips("slots.a>=3 OR slots.b = 'x and <y'"),
            ["slots.a>3 OR slots.b = 'x and <y'", "slots.a>=3 and slots.b = 'x and <y'"]
        );
        assert_eq!(slips("slots.or < {{ a or b }}"), ["slots.or <= {{ a or b }}"]);
    }
}
