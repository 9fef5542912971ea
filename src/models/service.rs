//! Any HTTP service, reached through the user's template for its requests and path into its replies. Knows nothing
//! of retries or keys.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use regex::Regex;
use serde::Deserialize;
use serde_json::Value;
use serde_json_path::JsonPath;

use super::client::Transport;
use super::generated::{after_thinking, text_of};
use super::http::{Endpoint, Reply};
use super::labels::label_in;
use super::options::Options;
use super::prompt::{self, Fields};
use super::protocol::{Output, Task, excerpt};
use super::rejection::Rejection;

const FLAG: &str = "--request-template";

#[derive(Debug)]
pub struct Service {
    endpoint: Endpoint,
    template: Value,
    path: JsonPath,
    labels: Vec<String>,
    prompt: Option<String>,
}

/// One class, as Hugging Face's pipelines give it.
#[derive(Deserialize)]
struct Scored {
    label: String,
    score: f64,
}

impl Service {
    pub fn new(endpoint: Endpoint, template: &str, options: &Options) -> Result<Self> {
        // Other tools write `{{question}}`.
        let doubled = Regex::new(r"\{\{ *([a-z_]+) *\}\}").expect("it is valid");
        let template: Value =
            serde_json::from_str(&doubled.replace_all(template, "{$1}")).map_err(|error| {
                anyhow!(r#"{FLAG} is not JSON ({error}); write it as in {{"query": "{{question}}"}}"#)
            })?;
        if options.prompt.is_some() {
            prompt::check(FLAG, &template.to_string(), ["prompt"])?;
        }
        let path = options.response_path.as_deref().unwrap_or("$");
        let path = JsonPath::parse(&json_path(path)).map_err(|_| {
            anyhow!("--response-path {path:?} is not a path; write it as in data.results[0].text")
        })?;
        Ok(Self { endpoint, template, path, labels: options.labels.clone(), prompt: options.prompt.clone() })
    }

    fn has(&self, field: &str) -> bool {
        prompt::holds(&self.template.to_string(), field)
    }

    fn output(&self, task: Task, input: &str) -> Result<Output> {
        // A service that scores its own classes needs no labels.
        let labels = match task {
            Task::Classify | Task::ClassifyPair if !self.has("prompt") => self.labels.clone(),
            _ => prompt::labels(task, &self.labels)?,
        };
        let fields = prompt::fields(input)?;
        let reply = self.post(task, fields.clone(), &labels)?;
        if let Some(rejection) = Rejection::of(&reply) {
            let harmless = || self.post(task, prompt::harmless(&fields), &labels);
            return Ok(Output::refusal(&rejection.refusal(reply, harmless)?.0));
        }
        let found = self.find(&reply.accepted()?)?;
        let output = if task == Task::Answer { answer(&found)? } else { self.classes(task, &found)? };
        task.check(output, input)
    }

    fn post(&self, task: Task, mut fields: Fields, labels: &[String]) -> Result<Reply> {
        if self.has("prompt") {
            let prompt = prompt::for_chat(task, self.prompt.as_deref(), fields.clone(), labels)?;
            fields.insert("prompt".to_owned(), prompt);
        } else {
            // A service that finds its own passages takes no context.
            let needed = fields.keys().map(String::as_str).filter(|name| *name != "context");
            prompt::check(FLAG, &self.template.to_string(), needed)?;
        }
        fields.insert("labels".to_owned(), labels.join(", "));
        self.endpoint.post(&filled(&self.template, &fields).to_string())
    }

    /// What the path leads to: in the reply, or in each event of a stream. A reply that is not JSON is a string.
    fn find(&self, body: &str) -> Result<Value> {
        let body = body.trim_start_matches('\u{feff}');
        let event = |line: &str| serde_json::from_str(line.strip_prefix("data:").unwrap_or(line)).ok();
        let mut documents = match serde_json::from_str(body) {
            Ok(document) => vec![document],
            Err(_) => body.lines().filter_map(event).filter(Value::is_object).collect(),
        };
        if documents.is_empty() {
            ensure!(
                !body.trim_start().to_lowercase().starts_with("<!doctype"),
                "its reply is a web page; check the URL"
            );
            documents.push(streamed_text(body).unwrap_or_else(|| body.into()).into());
        }
        let mut found: Vec<_> = documents.iter().flat_map(|it| self.path.query(it).all()).cloned().collect();
        match found.len() {
            0 => bail!("its reply {} has nothing at {}; check --response-path", excerpt(body), self.path),
            1 => Ok(found.remove(0)),
            _ => Ok(found.into()),
        }
    }

    fn classes(&self, task: Task, found: &Value) -> Result<Output> {
        let scored = |scores| Ok(Output { scores, ..Output::default() });
        let labels = || prompt::labels(task, &self.labels);
        // The other classes share what is left.
        let chosen = |labels: Vec<String>, chosen: usize, score: f64| {
            let rest = (1.0 - score) / (labels.len() - 1) as f64;
            let scores = labels
                .into_iter()
                .enumerate()
                .map(|(at, label)| (label, if at == chosen { score } else { rest }));
            scored(scores.collect())
        };
        let named = |text: &str, score: f64| match label_in(text, &labels()?) {
            Some(mention) => chosen(labels()?, mention.label, score),
            None => Ok(Output::unlabelled(text)),
        };
        match found {
            Value::Array(items) if items.len() == 1 => self.classes(task, &items[0]),
            Value::Null => Ok(Output::refusal("the service gave no class")),
            Value::Number(number) if number.is_f64() || !self.labels.contains(&number.to_string()) => {
                let score =
                    number.as_f64().filter(|score| (0.0..=1.0).contains(score) && self.labels.len() == 2);
                let cure = "give two --labels, and it is taken as the probability of the first";
                chosen(
                    labels()?,
                    0,
                    score.with_context(|| format!("its reply is the number {number}; {cure}"))?,
                )
            }
            Value::Number(_) | Value::Bool(_) => named(&found.to_string(), 1.0),
            _ => {
                if let Some(Scored { label, score }) =
                    found.is_object().then(|| Scored::deserialize(found).ok()).flatten()
                {
                    named(&label, score)
                } else if let Ok(all) = Vec::<Scored>::deserialize(found) {
                    scored(all.into_iter().map(|own| (own.label, own.score)).collect())
                } else if let Ok(scores) = BTreeMap::deserialize(found) {
                    scored(scores)
                } else if let Ok(scores) = Vec::<f64>::deserialize(found) {
                    let labels = labels()?;
                    ensure!(
                        scores.len() == labels.len(),
                        "it gave {} scores for {} --labels",
                        scores.len(),
                        labels.len()
                    );
                    scored(labels.into_iter().zip(scores).collect())
                } else {
                    named(after_thinking(&text_of(found).with_context(|| unread(found, "a class"))?), 1.0)
                }
            }
        }
    }
}

/// The joined payloads, if it is a stream of events.
fn streamed_text(body: &str) -> Option<String> {
    let (mut text, mut is_in_event) = (None::<String>, false);
    for line in body.lines() {
        let (field, value) = line.split_once(':').unwrap_or((line, ""));
        match (field, value.strip_prefix(' ').unwrap_or(value)) {
            ("data", "[DONE]") => return Some(text.unwrap_or_default()),
            // An event with several lines of data has line breaks between them.
            ("data", data) => {
                text.get_or_insert_default().extend([if is_in_event { "\n" } else { "" }, data])
            }
            ("" | "event" | "id" | "retry", _) => {}
            _ => return None,
        }
        is_in_event = field == "data" || is_in_event && !line.is_empty();
    }
    text
}

/// `a.b[0]`, `a.b.0` and `/a/b/0` stand for `$.a.b[0]`.
fn json_path(path: &str) -> String {
    let step = |step: &str| match step.parse::<i64>() {
        Err(_) if step != "*" => format!("[{}]", Value::from(step)),
        _ => format!("[{step}]"),
    };
    if path.starts_with('$') {
        return path.to_owned();
    }
    path.split(['.', '/', '[', ']'])
        .filter(|it| !it.is_empty())
        .fold("$".to_owned(), |path, it| path + &step(it))
}

/// Texts go into the template's strings, so none can change its shape.
fn filled(template: &Value, fields: &Fields) -> Value {
    match template {
        Value::String(text) => prompt::fill(text, fields).into(),
        Value::Array(items) => items.iter().map(|item| filled(item, fields)).collect(),
        Value::Object(own) => own.iter().map(|(name, value)| (name.clone(), filled(value, fields))).collect(),
        _ => template.clone(),
    }
}

fn answer(found: &Value) -> Result<Output> {
    let text = match found {
        Value::Null => Some(String::new()),
        Value::Number(_) | Value::Bool(_) => Some(found.to_string()),
        // A list of anything else would pass for an abstention.
        Value::Array(items) if !items.is_empty() && items.iter().all(|it| text_of(it).is_none()) => None,
        _ => text_of(found),
    };
    Ok(Output::text(&text.with_context(|| unread(found, "an answer"))?))
}

fn unread(found: &Value, wanted: &str) -> String {
    format!(
        "its reply {} is not {wanted}; say where that is with --response-path",
        excerpt(&found.to_string())
    )
}

impl Transport for Service {
    fn exchange(&self, task: Task, inputs: &[&str]) -> Result<Vec<Output>> {
        inputs.iter().map(|input| self.output(task, input)).collect()
    }

    fn samples(&self) -> bool {
        self.template["temperature"].as_f64() != Some(0.0)
    }

    fn takes_context(&self) -> bool {
        self.has("context") || self.has("prompt")
    }
}
