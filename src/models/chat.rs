//! A model behind an OpenAI-compatible chat server: prompts out, labels and answers back. Knows
//! nothing of retries or keys.

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::client::Transport;
use super::http::{Endpoint, without_query};
use super::labels::{Token, label_in, label_scores};
use super::options::Options;
use super::prompt;
use super::protocol::{Output, Task, excerpt};
use crate::system::threads::lock;

const PATH: &str = "/chat/completions";
const REPLY_TOKENS: usize = 512;
/// The parameters that some servers reject, and that a request can do without.
const OPTIONAL: [&[&str]; 3] = [&["logprobs", "top_logprobs"], &["max_tokens"], &["temperature"]];
/// How servers say that a prompt is too long.
const TOO_LONG: [&str; 4] = ["context_length", "context length", "context size", "context window"];

#[derive(Debug)]
pub struct Chat {
    endpoint: Endpoint,
    model: Option<String>,
    labels: Vec<String>,
    prompt: Option<String>,
    rejected: Mutex<Vec<&'static str>>,
}

#[derive(Deserialize)]
struct Completion {
    choices: Vec<Choice>,
}

#[derive(Deserialize)]
struct Choice {
    message: Message,
    finish_reason: Option<String>,
    logprobs: Option<Logprobs>,
}

#[derive(Deserialize)]
struct Message {
    content: Option<String>,
}

#[derive(Deserialize)]
struct Logprobs {
    content: Option<Vec<Token>>,
}

/// Where to post, if the URL or the options say that this is a chat server.
pub fn url(given: &str, options: &Options) -> Option<String> {
    let base = without_query(given);
    let (path, query) = (base.trim_end_matches('/'), &given[base.len()..]);
    let is_base = options.chat_model.is_some() || !options.labels.is_empty();
    if path.ends_with(PATH) {
        Some(given.to_owned())
    } else {
        is_base.then(|| format!("{path}{PATH}{query}"))
    }
}

impl Chat {
    pub fn new(endpoint: Endpoint, options: &Options) -> Self {
        Self {
            endpoint,
            model: options.chat_model.clone(),
            labels: options.labels.clone(),
            prompt: options.prompt.clone(),
            rejected: Mutex::default(),
        }
    }

    fn output(&self, task: Task, input: &str) -> Result<Output> {
        let labels = match task {
            Task::Answer => Vec::new(),
            Task::Entail => ["entailment", "neutral", "contradiction"].map(str::to_owned).to_vec(),
            Task::Classify | Task::ClassifyPair => {
                ensure!(
                    self.labels.len() > 1,
                    "a chat model needs its classes, as in --labels positive,negative"
                );
                self.labels.clone()
            }
            Task::Embed | Task::Fill | Task::States => {
                bail!(
                    "a chat server cannot do the task `{}`; give a folder, a name or a command",
                    task.name()
                )
            }
        };
        let mut fields: BTreeMap<String, String> = serde_json::from_str(input)?;
        fields.remove("prompt");
        let prompt = prompt::for_chat(task, self.prompt.as_deref(), fields, &labels)?;
        let Some(choice) = self.complete(&prompt, !labels.is_empty())? else {
            return Ok(Output::refusal("it is longer than the model takes"));
        };
        let content = choice.message.content.unwrap_or_default();
        // A reasoning model thinks aloud first.
        let said = content.rsplit("</think>").next().unwrap_or_default().trim();
        Ok(match (choice.finish_reason.as_deref(), label_in(said, &labels)) {
            (Some("length"), _) => Output::refusal("the server cut its reply short"),
            (Some("content_filter"), _) => Output::refusal("the server's filter withheld the reply"),
            _ if labels.is_empty() => Output { answer: Some(said.to_owned()), ..Output::default() },
            (_, Some(chosen)) => {
                let tokens = choice.logprobs.and_then(|logprobs| logprobs.content).unwrap_or_default();
                let scores = label_scores(&labels, chosen, &tokens);
                Output { scores: labels.into_iter().zip(scores).collect(), ..Output::default() }
            }
            (_, None) => Output::refusal(&format!("the reply {} is not one of the labels", excerpt(said))),
        })
    }

    /// `None` if the prompt is too long.
    fn complete(&self, prompt: &str, scored: bool) -> Result<Option<Choice>> {
        loop {
            let request = self.request(prompt, scored);
            let reply = self.endpoint.post(&serde_json::to_string(&request)?)?;
            if matches!(reply.status, 400 | 403 | 413 | 422) {
                if TOO_LONG.iter().any(|phrase| reply.body.contains(phrase)) {
                    return Ok(None);
                }
                let blamed =
                    |names: &&[&str]| request.contains_key(names[0]) && reply.body.contains(names[0]);
                if let Some(names) = OPTIONAL.into_iter().find(blamed) {
                    lock(&self.rejected).extend(names);
                    continue;
                }
            }
            let body = reply.accepted()?;
            let choices = serde_json::from_str::<Completion>(&body).map(|completion| completion.choices);
            let choice = choices.unwrap_or_default().into_iter().next();
            return choice
                .map(Some)
                .with_context(|| format!("its reply {} is not a chat completion", excerpt(&body)));
        }
    }

    fn request(&self, prompt: &str, scored: bool) -> Map<String, Value> {
        let parameters = [
            ("model", self.model.as_deref().map(Value::from)),
            ("messages", Some(json!([{"role": "user", "content": prompt}]))),
            ("temperature", Some(0.into())),
            ("max_tokens", Some(REPLY_TOKENS.into())),
            ("logprobs", scored.then_some(true.into())),
            ("top_logprobs", scored.then_some(20.into())),
        ];
        let rejected = lock(&self.rejected);
        let allowed = parameters.into_iter().filter(|(name, _)| !rejected.contains(name));
        allowed.filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
    }
}

impl Transport for Chat {
    fn exchange(&self, task: Task, inputs: &[&str]) -> Result<Vec<Output>> {
        inputs.iter().map(|input| self.output(task, input)).collect()
    }
}
