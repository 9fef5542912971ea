//! The headers that a user adds to each request, and the secrets in them. Sends nothing.

use anyhow::{Context, Result};
use ureq::http::{HeaderMap, HeaderName, HeaderValue};

/// A header or a variable with one of these in its name holds a secret.
const SECRET: [&str; 6] = ["auth", "key", "token", "secret", "cookie", "password"];

/// A text to take out of what a server says.
pub enum Secret {
    Sure(String),
    /// It may as well be a word of an answer, so it stays in a reply that reports success.
    Possible(String),
}

fn is_secret(name: &str) -> bool {
    SECRET.iter().any(|word| name.to_lowercase().contains(word))
}

/// The value without a scheme such as `Bearer`, and its pieces, since a server may quote one cookie of several.
fn secrets_in(name: &str, value: &str) -> Vec<Secret> {
    let has_scheme =
        |(first, _): &(&str, &str)| name.contains("auth") && first.chars().all(char::is_alphabetic);
    let value = value.split_once(' ').filter(has_scheme).map_or(value, |(_, rest)| rest.trim());
    let pieces = value.split([' ', ';', ',', '=', '"']).map(|piece| match piece.contains(char::is_numeric) {
        true => Secret::Sure(piece.into()),
        false => Secret::Possible(piece.into()),
    });
    pieces.chain([Secret::Sure(value.into())]).collect()
}

/// Each line is `Name: value`, where `${NAME}` is a variable. No error shows a value, which may be a key.
pub fn read(lines: &[String], variable: impl Fn(&str) -> Option<String>) -> Result<(HeaderMap, Vec<Secret>)> {
    let (mut headers, mut secrets) = (HeaderMap::new(), Vec::new());
    for line in lines {
        let parts = line.split_once(':').and_then(|(name, rest)| Some((name.trim().parse().ok()?, rest)));
        let (name, template): (HeaderName, _) = parts.context("write --header as 'Name: value'")?;
        let mut pieces = template.trim().split("${");
        let mut value = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (own, rest) =
                piece.split_once('}').with_context(|| format!("--header {name} has no }} after ${{"))?;
            let secret =
                variable(own).with_context(|| format!("--header {name} needs {own}, which is not set"))?;
            value.extend([&secret, rest]);
            let is_sure = is_secret(name.as_str()) || is_secret(own);
            secrets.push(if is_sure { Secret::Sure(secret) } else { Secret::Possible(secret) });
        }
        if is_secret(name.as_str()) {
            secrets.extend(secrets_in(name.as_str(), &value));
        }
        let value = HeaderValue::from_str(&value).ok().filter(|_| value.is_ascii());
        let value = value
            .with_context(|| format!("--header {name} has a line break or a character outside ASCII"))?;
        headers.append(name, value);
    }
    Ok((headers, secrets))
}
