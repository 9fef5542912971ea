//! The headers that a user adds to each request, and the secrets in them. Sends nothing.

use anyhow::{Context, Result};
use ureq::http::{HeaderMap, HeaderName, HeaderValue};

/// A header with one of these in its name holds a secret.
const SECRET: [&str; 6] = ["auth", "key", "token", "secret", "cookie", "password"];

/// Each line is `Name: value`, where `${NAME}` is a variable. No error shows a value, which may be a key.
pub fn read(lines: &[String], variable: impl Fn(&str) -> Option<String>) -> Result<(HeaderMap, Vec<String>)> {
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
            secrets.push(secret);
        }
        if SECRET.iter().any(|word| name.as_str().contains(word)) {
            secrets.extend(value.split_whitespace().next_back().map(str::to_owned));
        }
        let value = HeaderValue::from_str(&value).ok().filter(|_| value.is_ascii());
        let value = value
            .with_context(|| format!("--header {name} has a line break or a character outside ASCII"))?;
        headers.append(name, value);
    }
    Ok((headers, secrets))
}
