//! Names and comments for tests, made from the sentences that they test and from what is special in their inputs.

use std::collections::HashSet;
use std::fmt::Write;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::javadoc::java::{ClassName, Member, Topic};
use crate::javadoc::oracle::{self, Claim, Comparison, Condition, Statement, Style, ValueKind};
use crate::javadoc::search::{Check, Test};

const WORDS_LIMIT: usize = 9;
const ARTICLES: [&str; 3] = ["a", "an", "the"];
/// A name that is cut short does not end in one of these.
const LINKS: [&str; 22] = [
    "and", "are", "as", "at", "be", "by", "for", "from", "has", "if", "in", "is", "never", "not", "of", "on",
    "or", "than", "that", "to", "when", "with",
];

/// A literal of spaces, or of one character that cannot be in a name.
static SIGN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(^|[\s(,])["'](\\[nrt]| +|[^\w\s"'\\])["']"#).expect("the pattern is valid")
});
/// What adds nothing to `this.getAmount()`.
static ACCESSOR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\bthis\.(?:get([A-Z]))?").expect("the pattern is valid"));
static POINT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(\d)\.(\d)").expect("the pattern is valid"));
static MINUS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(^|\W)-(\d)").expect("the pattern is valid"));

/// The names in one class.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// The first of these that is free. There is at least one.
    pub fn take(&mut self, offers: Vec<String>) -> String {
        let last = std::iter::successors(offers.first().cloned(), |name| Some(format!("{name}_again")));
        offers.into_iter().chain(last).find(|name| self.0.insert(name.clone())).expect("the names do not end")
    }
}

/// For example `merge_throwsIfEitherArrayIsNull`, or `plus_long_returnsSum` where the member has overloads.
pub fn stem(member: &Member, statement: Option<&Statement>) -> String {
    let sentence = match statement {
        None => "does not crash".into(),
        Some(Statement { topic: Topic::Param { name, .. }, text, .. }) => format!("{name} {text}"),
        Some(Statement { topic: Topic::Return, text, .. }) => format!("returns {text}"),
        Some(Statement { topic: Topic::Throws(_), text, .. }) => format!("throws {text}"),
        // An example repeats the member's name, and what comes before that says nothing.
        Some(Statement { text, .. }) => text
            .split_once(&format!("{}(", member.name))
            .map_or(text.clone(), |(_, rest)| format!("of {rest}")),
    };
    format!("{}_{}", subject(member), camel_case(&sentence))
}

fn subject(member: &Member) -> String {
    let name = if member.is_constructor() { "constructor" } else { &member.name };
    let is_overloaded = member.class.members().any(|other| other.name == member.name && other != *member);
    let types = member.parameters.iter().filter(|_| is_overloaded).map(|parameter| {
        let qualified = parameter.ty.erased_name();
        qualified.rsplit('.').next().unwrap_or_default().replace("[]", "Array")
    });
    std::iter::once(name.into()).chain(types).collect::<Vec<String>>().join("_")
}

/// A sentence that has several cases, or that mostly describes a parameter, would not say what one test shows. That
/// test is named for its own case: `max_returnsSecondIfFirstIsNull`, `isZero_returnsFalseOtherwise`.
pub fn stem_of(test: &Test) -> String {
    let first = &test.checks[0];
    let opening = first.statement.text.split(|c: char| !c.is_alphanumeric() && c != '-').next().unwrap_or("");
    let opening = if first.statement.topic == Topic::Return { opening } else { "" };
    let shown = match (&first.oracle.claim, promised(first), case(first)) {
        _ if test.is_of_whole_class() => return "resultsAreNotNull".into(),
        _ if first.is_null_check() => "returns non null".into(),
        (Claim::Accepts { .. }, _, Some(case)) => format!("returns if {case}"),
        (Claim::Ensures { .. }, Some(value), Some(case)) if !value.eq_ignore_ascii_case(opening) => {
            let is_boolean = |word: &str| ["true", "false"].contains(&&*word.to_lowercase());
            let when =
                if is_boolean(&value) && is_boolean(opening) { "otherwise" } else { &format!("if {case}") };
            format!("returns {value} {when}")
        }
        _ => return stem(first.member, Some(first.statement)),
    };
    format!("{}_{}", subject(first.member), words(&shown, WORDS_LIMIT + 3))
}

/// The result that the check asks for, if that is a literal or a parameter.
fn promised(check: &Check) -> Option<String> {
    let (result, value) = match check.oracle.claim.postcondition()? {
        Condition::Test { test: oracle::Test::Holds(result), expected } => (result, expected.to_string()),
        Condition::Test { test: oracle::Test::Null(result), expected: true } => (result, "null".into()),
        Condition::Test {
            test: oracle::Test::Equal(left, right) | oracle::Test::Same(left, right),
            expected: true,
        }
        | Condition::Compare { comparison: Comparison::Equal, left, right }
            if matches!(right.kind, ValueKind::Literal(_) | ValueKind::Parameter(_)) =>
        {
            (left, Style::of(check.member).value(right))
        }
        _ => return None,
    };
    (result.kind == ValueKind::Result).then_some(value)
}

/// Names for a test, the best first. Its siblings are the other new tests that have its stem.
pub fn offers(test: &Test, stem: &str, siblings: &[&Test]) -> Vec<String> {
    let (first, last) = (&test.checks[0], &test.checks[test.checks.len() - 1]);
    if test.is_of_whole_class() {
        let range =
            format!("results from {} to {} are not null", subject(first.member), subject(last.member));
        return vec![stem.into(), words(&range, usize::MAX)];
    }
    let is_alone = !test.is_extra && siblings.iter().all(|other| other.is_extra);
    let has_cases = first.statement.oracles.iter().map(|own| own.claim.cases().len()).sum::<usize>() > 1;
    let says_case = matches!(first.oracle.claim, Claim::Accepts { .. } | Claim::Example { .. });
    let says_case =
        |case: &String| says_case || stem.to_lowercase().ends_with(&camel_case(case).to_lowercase());
    let case = case(first).filter(|case| has_cases && !says_case(case));
    let mut features: Vec<_> = test.features.iter().collect();
    // What no sibling has comes first, and what all have comes last.
    features.sort_by_key(|feature| siblings.iter().filter(|other| other.features.contains(feature)).count());
    let (best, rest) = features.split_first().map_or((None, &[][..]), |(best, rest)| (Some(*best), rest));
    let pairs = best.into_iter().flat_map(|best| rest.iter().map(move |other| format!("{best} and {other}")));
    let conditions = case.filter(|_| !test.is_extra).into_iter().chain(best.cloned()).chain(pairs);
    let qualified =
        conditions.map(|condition| format!("{stem}_{}", camel_case(&format!("when {condition}"))));
    is_alone.then(|| stem.to_owned()).into_iter().chain(qualified).chain([stem.into()]).collect()
}

/// The case of the guard that the check is for, as Java that reads as words. None if it is always true.
fn case(check: &Check) -> Option<String> {
    let condition = check.oracle.claim.cases().get(check.option)?;
    let class = |class: &ClassName| class.simple().to_owned();
    let java = Style { this: "this", class: &class, ..Style::of(check.member) }.condition(condition);
    let java = java.replace(".length() == 0", " is empty").replace(".length == 0", " is empty");
    let java = ACCESSOR.replace_all(&java, "$1");
    // The checks for null that make a condition safe come before what it is about.
    let parts: Vec<_> = java.split(" && ").collect();
    let telling: Vec<_> = parts.iter().filter(|part| !part.ends_with("!= null")).copied().collect();
    let java = if telling.is_empty() { parts } else { telling }.join(" and ");
    (java != "true").then(|| java.replace("!=", " is not ").replace('!', " not ").replace("||", " or "))
}

pub fn camel_case(sentence: &str) -> String {
    words(sentence, WORDS_LIMIT)
}

fn words(sentence: &str, limit: usize) -> String {
    let symbols = [("\"\"", "empty"), ("<=", "at most"), (">=", "at least"), ("!=", "is not"), ("==", "is")];
    let symbols = symbols.into_iter().chain([("<", "below"), (">", "above"), ("=", "gives"), ("*", "any")]);
    let signs = SIGN.replace_all(sentence, |found: &Captures| format!("{} {} ", &found[1], sign(&found[2])));
    let spoken =
        symbols.fold(signs.into_owned(), |text, (symbol, word)| text.replace(symbol, &format!(" {word} ")));
    let spoken = MINUS.replace_all(&spoken, "$1 minus $2");
    let spoken = POINT.replace_all(&spoken, "$1 point $2");
    let mut words: Vec<_> = spoken
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty() && !ARTICLES.contains(word))
        .collect();
    if words.len() > limit {
        words.truncate(limit);
        while words.len() > 1 && words.last().is_some_and(|word| LINKS.contains(word)) {
            words.pop();
        }
    }
    let mut name = String::new();
    for word in words {
        let (first, rest) = word.split_at(1);
        if name.ends_with(|c: char| c.is_ascii_digit()) && word.starts_with(|c: char| c.is_ascii_digit()) {
            name += "And";
        }
        name += &if name.is_empty() { first.to_ascii_lowercase() } else { first.to_ascii_uppercase() };
        name.extend(rest.chars().take(30));
    }
    name
}

fn sign(text: &str) -> &'static str {
    match text.trim() {
        "" => "blank",
        "\\n" => "newline",
        "\\r" => "return",
        "\\t" => "tab",
        "-" => "dash",
        "." => "dot",
        "," => "comma",
        "/" => "slash",
        "*" => "star",
        _ => "sign",
    }
}

/// Text that stays inside a `//` comment, in any encoding: javac reads `\u000a` as a line break even there.
pub fn comment(text: &str) -> String {
    let ascii: String =
        text.chars().map(|c| if c == ' ' || c.is_ascii_graphic() { c } else { '?' }).collect();
    ascii.replace("\\u", "\\ u").trim_end().into()
}

/// Names may hold any letter, and the project's build may read any encoding.
pub fn ascii(java: &str) -> String {
    let mut text = String::with_capacity(java.len());
    for unit in java.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => text.push(byte.into()),
            _ => _ = write!(text, "\\u{unit:04x}"),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_becomes_an_identifier() {
        assert_eq!(camel_case("throws if the array is null, or n <= 0"), "throwsIfArrayIsNullOrNAtMost");
        assert_eq!(camel_case("of \"\", *) = é null"), "ofEmptyAnyGivesNull");
        assert_eq!(camel_case("of \" \", '-', -1, 2) = '\\n'"), "ofBlankDashMinus1And2GivesNewline");
    }

    #[test]
    fn a_name_that_is_cut_short_does_not_end_in_a_link() {
        let sentence = "returns the sorted list of all registered currencies known, never null";
        assert_eq!(camel_case(sentence), "returnsSortedListOfAllRegisteredCurrenciesKnown");
    }

    #[test]
    fn a_name_is_never_taken_twice() {
        let mut names = Names::default();
        let taken = [(); 3].map(|()| names.take(vec!["a".into(), "b".into()]));
        assert_eq!(taken, ["a", "b", "a_again"]);
    }

    #[test]
    fn a_comment_cannot_end_itself() {
        assert_eq!(comment("a\nb \\u000a é"), "a?b \\ u000a ?");
    }
}
