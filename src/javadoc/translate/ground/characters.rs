//! Grounds what is said of a text's characters, as regular expressions.

use super::holdings::holds;
use super::meaning::{Meaning, unknown};
use super::reading::Reading;
use crate::english::{Token, TokenKind};
use crate::javadoc::java::{ClassName, Formula, Literal, SpanKind};
use crate::javadoc::oracle::{Checked, Condition, Reason, Target, Value};
use crate::javadoc::translate::language::{Form, Term};

/// Which of a text's characters are of a class.
#[derive(Clone, Copy)]
pub enum Share {
    Every,
    Some,
    First,
    Last,
}

impl Reading<'_> {
    /// Whether "é" is a letter is the author's choice, so only printable ASCII is surely in a class or surely out of it.
    /// Nor does the text say whether an empty one is all digits.
    pub fn characters(&self, text: &Value, share: Share, classes: &Term) -> Meaning {
        let (mut class, mut is_denied) = (String::new(), false);
        classes.walk(&mut |term| match term.form() {
            Form::Not(_) => is_denied = true,
            Form::Java(template, _) => {
                if let Formula::Literal(Literal::String(members)) = &template.formula {
                    class.push_str(members);
                }
            }
            _ => {}
        });
        let (sure, possible) = match is_denied {
            // A comma is a comma to every author.
            false if class.chars().all(|member| member.is_ascii_punctuation()) => {
                (format!("[{class}]"), format!("[{class}]"))
            }
            true => (format!("[^{class}\\P{{Print}}]"), format!("[^{class}]")),
            false => (format!("[{class}]"), format!("[{class}\\P{{Print}}]")),
        };
        let (sure, possible) = match share {
            Share::Every => (format!("{sure}+"), format!("{possible}*")),
            Share::Some => (format!("(?s).*{sure}.*"), format!("(?s).*{possible}.*")),
            Share::Last => (format!("(?s).*{sure}"), format!("(?s).*{possible}")),
            Share::First => (format!("(?s){sure}.*"), format!("(?s){possible}.*")),
        };
        match (self.matches(text, &sure), self.matches(text, &possible)) {
            (Ok(sufficient), Ok(necessary)) => Meaning { necessary, ..Meaning::exact(sufficient) },
            (Err(reason), _) | (_, Err(reason)) => unknown(reason),
        }
    }

    /// The words are a regular expression, in code font or in quotation marks. Markup may have cut it into many tokens.
    pub fn matching(&self, text: &Value, words: &[Token]) -> Meaning {
        let span = words.first().and_then(|first| self.section.spans.get(first.origin));
        let is_own = |token: &&Token| token.origin == words[0].origin;
        let pattern = match (words, span) {
            ([word], _) if word.kind == TokenKind::Quoted => &word.text,
            (_, Some(span))
                if span.kind == SpanKind::Code
                    && self.tokens.iter().filter(is_own).count() == words.len()
                    && words.iter().all(|word| is_own(&word)) =>
            {
                span.text.trim()
            }
            _ => return unknown(Reason::NoParse),
        };
        // In quotation marks it may be a Java string, with its backslashes doubled.
        let pattern = match pattern.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inner) => inner.replace("\\\\", "\\"),
            None => pattern.into(),
        };
        if is_regular_expression(&pattern) {
            Meaning::checked(self.matches(text, &pattern))
        } else {
            unknown(Reason::Ungrounded)
        }
    }

    /// Little is sure of a text "in the form `HH:mm`" but that it has the colon. Brackets mark what may be left out.
    pub fn shaped(&self, text: &Value, words: &[Token]) -> Meaning {
        let [picture] = words else { return unknown(Reason::NoParse) };
        let is_fixed = !picture.text.contains(['[', '(', '?', '*', '|']) && !picture.text.contains("..");
        let has = |separator: &str| {
            let separator = Value::literal(Literal::String(separator.into()));
            Meaning::checked(
                self.checker.call(&Target::of(text.clone()), "contains", &[separator]).map(holds),
            )
        };
        let is_between = |separator: &&str| {
            picture.text.trim_matches(|own: char| !own.is_alphanumeric()).contains(*separator)
        };
        let separators = [":", "-", "/", "=", "@"].into_iter().filter(is_between);
        let is_text = text.ty.is_class("java/lang/String");
        match separators.filter(|_| is_fixed && is_text).map(has).reduce(Meaning::and) {
            Some(all) => Meaning { sufficient: Condition::Constant(false), ..all },
            None => unknown(Reason::Ambiguous),
        }
    }

    pub fn matches(&self, text: &Value, pattern: &str) -> Checked<Condition> {
        let pattern = Value::literal(Literal::String(pattern.into()));
        let call = match text.ty.is_class("java/lang/String") {
            true => self.checker.call(&Target::of(text.clone()), "matches", &[pattern]),
            false => {
                let class = Target::Static(ClassName::new("java/util/regex/Pattern"));
                self.checker.call(&class, "matches", &[pattern, text.clone()])
            }
        };
        call.map(holds)
    }
}

/// `yyyy-MM-dd` and `name[:port]` are pictures of a format, though they would compile.
fn is_regular_expression(pattern: &str) -> bool {
    let has_range = ["a-z", "A-Z", "0-9", "a-f", "A-F"].iter().any(|range| pattern.contains(range));
    let has_class =
        pattern.contains('[') && has_range || ["\\d", "\\w", "\\p{"].iter().any(|own| pattern.contains(own));
    // `[a-z]` alone is as likely said of each character.
    let has_count = pattern.contains(['+', '*', '{']) || pattern.matches(['[', '\\']).count() > 1;
    has_class && has_count && regex::Regex::new(pattern).is_ok()
}
