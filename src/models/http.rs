//! Posting JSON to a model's URL: the key, time-outs, retries and the size limit. Knows nothing of chat.

use std::cmp::Reverse;
use std::fmt;
use std::io::Read;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;
use ureq::Agent;
use ureq::http::header::{AUTHORIZATION, CONTENT_TYPE};
use ureq::http::{HeaderMap, HeaderValue, Uri};

use super::agent::agent_for;
use super::headers::{self, Secret};
use super::options::{Options, Part};
use super::protocol::last_line;

const TIMEOUT: Duration = Duration::from_secs(120);
pub const RETRIES: u32 = 4;
/// It doubles with each retry.
pub const FIRST_PAUSE: Duration = Duration::from_millis(if cfg!(test) { 5 } else { 500 });
/// A server that asks for a longer pause is not waited for.
pub const LONGEST_PAUSE: Duration = Duration::from_secs(300);
/// In bytes, after any compression is undone.
const REPLY_LIMIT: u64 = 64 << 20;

pub struct Endpoint {
    url: String,
    part: Part,
    headers: HeaderMap,
    secrets: Vec<Secret>,
    agent: Agent,
    timeout: Duration,
    retries: u32,
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(without_query(&self.url))
    }
}

/// A reply that asking again would not change.
pub struct Reply {
    pub status: u16,
    pub body: String,
    part: Part,
}

/// Safe to print: some servers take a key in the query.
pub fn without_query(url: &str) -> &str {
    url.split(['?', '#']).next().unwrap_or(url)
}

impl Endpoint {
    /// `variable` reads the environment.
    pub fn new(url: String, options: &Options, variable: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let (part, own_variable) = (options.part, options.part.key_variable());
        let authority = url.split('/').nth(2).unwrap_or_default();
        ensure!(
            !authority.contains('@'),
            "the model's URL holds a password; take it out, and put the key in {own_variable}"
        );
        let uri = url.parse::<Uri>().ok().filter(|uri| uri.host().is_some_and(|host| !host.is_empty()));
        let uri = uri.with_context(|| format!("the model {:?} is not a valid URL", without_query(&url)))?;
        let read = |name: &str| variable(name).map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        let key = match &options.key_variable {
            // The name is not printed, in case it is the key itself.
            Some(name) => Some(read(name).context("the variable that --key-variable names is not set")?),
            None if url.starts_with("https:") && uri.host() == Some("api.openai.com") => {
                read(own_variable).or_else(|| read("OPENAI_API_KEY"))
            }
            None => read(own_variable),
        };
        let sendable = key.iter().flat_map(|key| key.bytes()).all(|byte| byte.is_ascii_graphic());
        ensure!(sendable, "the key has a space or a character outside ASCII; check its variable");
        let (mut headers, mut secrets) = headers::read(&options.headers, read)?;
        headers.entry(CONTENT_TYPE).or_insert(HeaderValue::from_static("application/json"));
        if let Some(key) = key {
            headers.entry(AUTHORIZATION).or_insert(format!("Bearer {key}").parse()?);
            secrets.push(Secret::Sure(key));
        }
        let timeout = options.timeout.unwrap_or(TIMEOUT);
        // A redirect could take the key and the texts to another host.
        let agent =
            agent_for(&url).max_redirects(0).http_status_as_error(false).timeout_global(Some(timeout));
        let retries = options.retries.unwrap_or(RETRIES);
        Ok(Self { url, part, headers, secrets, agent: agent.build().new_agent(), timeout, retries })
    }

    /// Tries again while the server is busy, broken or out of reach.
    pub fn post(&self, body: &str) -> Result<Reply> {
        let (mut attempts, mut pause) = (0, FIRST_PAUSE);
        loop {
            attempts += 1;
            let (problem, asked) = match self.attempt(body) {
                Ok((reply, asked)) if matches!(reply.status, 408 | 429 | 500 | 502..=504 | 529) => {
                    (reply.complaint(), asked)
                }
                Ok((reply, _)) => return Ok(reply),
                Err(ureq::Error::BodyExceedsLimit(_)) => {
                    bail!("its reply is longer than {} MiB", REPLY_LIMIT >> 20)
                }
                Err(ureq::Error::Timeout(_)) => (
                    anyhow!(
                        "no reply in {} s; if it is only slow, raise --timeout",
                        self.timeout.as_secs_f64()
                    ),
                    None,
                ),
                Err(error) => {
                    let reason =
                        self.conceal(error.to_string().replace(&self.url, without_query(&self.url)), false);
                    (anyhow!("cannot reach it ({}); check the URL and the server", last_line(&reason)), None)
                }
            };
            if attempts > self.retries {
                return Err(if attempts > 1 {
                    anyhow!("{problem} (tried {attempts} times)")
                } else {
                    problem
                });
            }
            let wait = asked.unwrap_or_default().max(pause);
            ensure!(
                wait <= LONGEST_PAUSE,
                "{problem}; it asks to wait {} s, so run this again then",
                wait.as_secs()
            );
            std::thread::sleep(wait);
            pause = (pause * 2).min(LONGEST_PAUSE / 10);
        }
    }

    /// The reply, and how long the server asks to be left alone.
    fn attempt(&self, body: &str) -> Result<(Reply, Option<Duration>), ureq::Error> {
        let mut request = self.agent.post(&self.url);
        for (name, value) in &self.headers {
            request = request.header(name, value);
        }
        let mut response = request.send(body)?;
        let asked = response.headers().get("retry-after").and_then(|value| retry_after(value.to_str().ok()?));
        // ureq's own limit counts the compressed bytes.
        let mut bytes = Vec::new();
        if response.body_mut().as_reader().take(REPLY_LIMIT + 1).read_to_end(&mut bytes)? as u64 > REPLY_LIMIT
        {
            return Err(ureq::Error::BodyExceedsLimit(REPLY_LIMIT));
        }
        let body = self.conceal(String::from_utf8_lossy(&bytes).into_owned(), response.status().is_success());
        Ok((Reply { status: response.status().as_u16(), body, part: self.part }, asked))
    }

    /// Servers quote a key that they reject. A stand-in such as `none` is no secret, and may be a word.
    fn conceal(&self, text: String, is_success: bool) -> String {
        let query = self.url.split_once('?').into_iter().flat_map(|(_, query)| query.split('&'));
        let in_query = query.filter_map(|pair| pair.split_once('=').filter(|(name, _)| name.contains("key")));
        let own = self.secrets.iter().filter_map(|secret| match secret {
            Secret::Possible(_) if is_success => None,
            Secret::Sure(text) | Secret::Possible(text) => Some(text.as_str()),
        });
        let mut secrets = Vec::from_iter(own.chain(in_query.map(|(_, value)| value)));
        // Once a piece of one is gone, the rest of it would not be found.
        secrets.sort_by_key(|secret| Reverse(secret.len()));
        secrets.into_iter().filter(|secret| secret.len() >= 6).fold(text, |text, secret| {
            text.replace(secret, "[key]").replace(&secret.replace('/', "\\/"), "[key]")
        })
    }
}

pub fn retry_after(value: &str) -> Option<Duration> {
    match value.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).ok(),
    }
}

impl Reply {
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn accepted(self) -> Result<String> {
        if self.is_success() { Ok(self.body) } else { Err(self.complaint()) }
    }

    /// The start of what the server says is wrong, in one line.
    pub fn message(&self) -> String {
        let json: Value = serde_json::from_str(&self.body).unwrap_or_default();
        let places = [&json["error"]["message"], &json["error"], &json["message"], &json["detail"]];
        let said = places.into_iter().find_map(Value::as_str).unwrap_or(&self.body);
        let said: String =
            said.split_whitespace().flat_map(|word| word.chars().chain([' '])).take(200).collect();
        said.trim_end().to_owned()
    }

    pub fn complaint(&self) -> anyhow::Error {
        let key = self.part.key_variable();
        let advice = match (self.status, self.part) {
            (300..=399, _) => "; redirects are not followed, so give the final URL".to_owned(),
            (401 | 403, Part::Judge) => format!("; put its key in {key}"),
            (401 | 403, _) => format!("; put its key in {key}, or name a variable with --key-variable"),
            (404 | 405, Part::Judge) => "; check --judge and --judge-model".to_owned(),
            (404 | 405, _) => "; check the URL, and --chat-model for a chat server".to_owned(),
            (413, Part::Tested) => "; lower --batch-size".to_owned(),
            (429, Part::Tested) => "; lower --concurrency or raise --retries".to_owned(),
            _ => String::new(),
        };
        anyhow!("it answered with status {}: {:?}{advice}", self.status, self.message())
    }
}
