//! The Hugging Face hub over HTTP: listing a model's files and fetching one. Knows nothing of which are needed.

use std::fmt;
use std::fs::{self, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use ureq::config::RedirectAuthHeaders;
use ureq::http::{Response, Uri};
use ureq::typestate::WithoutBody;
use ureq::{Agent, Body, RequestBuilder};

use super::agent::{agent_for, is_loopback};
use super::http::{FIRST_PAUSE, LONGEST_PAUSE, RETRIES, retry_after};
use super::source::sha256;
use crate::system::terminal::{byte_bar, notice};

/// Short, because a machine with no network pays it on every run.
const CONNECT_LIMIT: Duration = Duration::from_secs(4);
/// How many transfers of a file may break without getting any further.
const ATTEMPTS: usize = 3;

pub struct Server {
    pub endpoint: String,
    pub token: Option<Token>,
    /// How long the server may stay silent.
    pub patience: Duration,
}

#[cfg_attr(test, derive(Debug, PartialEq))]
pub enum Token {
    /// In a variable, so the user meant it for this server.
    Given(String),
    /// By `hf auth login`.
    Stored(String),
    /// A stored one, which others could read on its way to this server.
    Withheld,
}

impl Token {
    pub fn stored_for(endpoint: &str, token: String) -> Self {
        let is_encrypted = endpoint.parse::<Uri>().is_ok_and(|uri| uri.scheme_str() == Some("https"));
        if is_encrypted || is_loopback(endpoint) { Self::Stored(token) } else { Self::Withheld }
    }
}

impl fmt::Debug for Server {
    /// Leaves the token out.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.endpoint)
    }
}

/// A model's files at one revision.
pub struct Repository<'a> {
    server: &'a Server,
    agent: Agent,
    name: String,
    files: Vec<Sibling>,
    pub revision: String,
}

#[derive(Deserialize)]
struct Listing {
    /// Differs from the name asked for when the model has moved.
    id: Option<String>,
    sha: String,
    siblings: Vec<Sibling>,
}

#[derive(Deserialize)]
struct Sibling {
    rfilename: String,
}

/// What the hub says of a file beforehand.
struct Expected {
    size: Option<u64>,
    sha256: Option<String>,
}

impl Server {
    /// `revision` is a branch, a tag or a commit.
    pub fn repository(&self, name: &str, revision: &str) -> Result<Repository<'_>> {
        let agent = agent_for(&self.endpoint)
            // Sizes and ranges count the bytes as they are stored.
            .accept_encoding("identity")
            .http_status_as_error(false)
            .redirect_auth_headers(RedirectAuthHeaders::SameHost)
            .timeout_resolve(Some(CONNECT_LIMIT))
            .timeout_connect(Some(CONNECT_LIMIT))
            .timeout_per_read(Some(self.patience))
            .build()
            .new_agent();
        let url = self.url(&format!("api/models/{name}/revision/{}", revision.replace('/', "%2F")));
        let body = self.call(|| agent.get(&url))?.body_mut().read_to_vec().map_err(|e| self.explain(e))?;
        let listing: Listing = serde_json::from_slice(&body)
            .map_err(|_| anyhow!("{} does not answer as a model hub; check HF_ENDPOINT", self.endpoint))?;
        let name = listing.id.unwrap_or_else(|| name.to_owned());
        Ok(Repository { server: self, agent, name, files: listing.siblings, revision: listing.sha })
    }

    fn url(&self, path: &str) -> String {
        format!("{}/{path}", self.endpoint.trim_end_matches('/'))
    }

    /// Tries again while the hub is busy or broken, but not while it is out of reach.
    fn call(&self, request: impl Fn() -> RequestBuilder<WithoutBody>) -> Result<Response<Body>> {
        let mut retries = 0;
        loop {
            let request = match &self.token {
                Some(Token::Given(token) | Token::Stored(token)) => {
                    request().header("authorization", format!("Bearer {}", token.trim()))
                }
                Some(Token::Withheld) | None => request(),
            };
            let response = request.call().map_err(|error| self.explain(error))?;
            let wait = asked_wait(&response).unwrap_or_default().max(FIRST_PAUSE * (1 << retries));
            match response.status().as_u16() {
                ..400 => return Ok(response),
                408 | 429 | 500.. if retries < RETRIES && wait <= LONGEST_PAUSE => {}
                status => return Err(self.explain(ureq::Error::StatusCode(status))),
            }
            if wait > Duration::from_secs(10) {
                notice(format_args!("note: {} asks to wait {} s", self.endpoint, wait.as_secs()));
            }
            std::thread::sleep(wait);
            retries += 1;
        }
    }

    fn explain(&self, error: ureq::Error) -> anyhow::Error {
        let endpoint = &self.endpoint;
        match (error, &self.token) {
            (ureq::Error::StatusCode(401), Some(Token::Stored(_))) => anyhow!(
                "{endpoint} answers 401 to the token that `hf auth login` stored, which was sent; check the name, \
                 log in again, or set HF_HUB_DISABLE_IMPLICIT_TOKEN=1 to send none"
            ),
            (ureq::Error::StatusCode(status @ (401 | 403 | 404)), Some(Token::Withheld)) => anyhow!(
                "{endpoint} answers {status}; check the name and any revision, and for a private model use https \
                 or set HF_TOKEN, since the token that `hf auth login` stored is not sent over plain http"
            ),
            (ureq::Error::StatusCode(status @ (401 | 403 | 404)), _) => {
                anyhow!(
                    "{endpoint} answers {status}; check the name and any revision, and for a private model \
                     set HF_TOKEN or run `hf auth login`"
                )
            }
            (ureq::Error::StatusCode(status), _) => anyhow!("{endpoint} answers {status}; try again later"),
            (other, _) => {
                anyhow!("cannot reach {endpoint} ({other}); check the network, or name a model's folder")
            }
        }
    }
}

impl Repository<'_> {
    pub fn has(&self, file: &str) -> bool {
        self.files.iter().any(|sibling| sibling.rfilename == file)
    }

    /// Puts a checked copy at `path`, going on from where an earlier try stopped, and gives its size.
    pub fn download(&self, file: &str, path: &Path) -> Result<u64> {
        let url = self.server.url(&format!("{}/resolve/{}/{file}", self.name, self.revision));
        let expected = self.expect(&url)?;
        // A size alone does not show that what is there is undamaged.
        if expected.sha256.is_some() && expected.matches(path) {
            return Ok(size(path));
        }
        let part = path.with_file_name(format!("{}.part", file.rsplit('/').next().unwrap_or(file)));
        let unwritable = || format!("cannot write {}", part.display());
        fs::create_dir_all(path.parent().unwrap_or(path)).with_context(unwritable)?;
        let (mut furthest, mut failures) = (size(&part), 0);
        loop {
            let error = match self.transfer(&url, &part, expected.size) {
                Ok(()) if expected.matches(&part) => break,
                Ok(()) => {
                    fs::remove_file(&part).with_context(unwritable)?;
                    anyhow!("{file} arrived with the wrong size or hash; try again later")
                }
                Err(error) => error,
            };
            failures += usize::from(size(&part) <= furthest);
            furthest = furthest.max(size(&part));
            if failures == ATTEMPTS {
                return Err(error);
            }
        }
        fs::rename(&part, path).with_context(unwritable)?;
        Ok(size(path))
    }

    /// The hub describes a large file in its redirect to another host, whose own headers may differ.
    fn expect(&self, url: &str) -> Result<Expected> {
        let response = self.server.call(|| self.agent.head(url).config().max_redirects(0).build())?;
        let direct = response.status().is_success();
        let either = |linked, own| header(&response, linked).or(header(&response, own).filter(|_| direct));
        // The tag of a small file is git's SHA-1 instead.
        let tag = either("x-linked-etag", "etag").map(|tag| tag.trim_start_matches("W/").trim_matches('"'));
        Ok(Expected {
            size: either("x-linked-size", "content-length").and_then(|size| size.parse().ok()),
            sha256: tag.filter(|tag| tag.len() == 64).map(str::to_lowercase),
        })
    }

    fn transfer(&self, url: &str, part: &Path, total: Option<u64>) -> Result<()> {
        let done = size(part);
        let response = self.server.call(|| match total.is_some_and(|total| (1..total).contains(&done)) {
            true => self.agent.get(url).header("range", format!("bytes={done}-")),
            false => self.agent.get(url),
        })?;
        // A server may ignore the range and send it all.
        let start = if response.status() == 206 { done } else { 0 };
        let unwritable = |error: io::Error| anyhow!("cannot write {}: {error}", part.display());
        let mut file = OpenOptions::new().create(true).append(true).open(part).map_err(unwritable)?;
        file.set_len(start).map_err(unwritable)?;

        let bar = total.map(|total| byte_bar(format!("Downloading {}", self.name), total));
        bar.iter().for_each(|bar| bar.set_position(start));
        // One byte too many is enough to show a wrong size.
        let most = total.map_or(u64::MAX, |total| total.saturating_sub(start).saturating_add(1));
        let (mut body, mut buffer) = (response.into_body().into_reader().take(most), vec![0; 256 << 10]);
        loop {
            match body.read(&mut buffer) {
                Ok(0) => return file.sync_all().map_err(unwritable),
                Ok(count) => {
                    file.write_all(&buffer[..count]).map_err(unwritable)?;
                    bar.iter().for_each(|bar| bar.inc(count as u64));
                }
                Err(error) => bail!("the transfer broke ({error}); run again to go on with it"),
            }
        }
    }
}

impl Expected {
    fn matches(&self, path: &Path) -> bool {
        path.is_file()
            && self.size.is_none_or(|expected| expected == size(path))
            && self.sha256.as_ref().is_none_or(|expected| sha256(path).is_ok_and(|hash| hash == *expected))
    }
}

/// The hub's own rate limit says so in `RateLimit: "api";r=0;t=55`.
fn asked_wait(response: &Response<Body>) -> Option<Duration> {
    let limit = header(response, "ratelimit").filter(|_| response.status() == 429);
    let reset = || limit?.split(';').find_map(|part| part.trim().strip_prefix("t="));
    retry_after(header(response, "retry-after").or_else(reset)?)
}

fn header<'a>(response: &'a Response<Body>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |file| file.len())
}
