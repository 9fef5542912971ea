//! A model behind an OpenAI-compatible chat server: prompts out, texts and labels back. Knows nothing of retries
//! or keys.

mod completion;
mod cutting;
mod parameters;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

use self::completion::{Completion, Finish};
use self::cutting::Cutting;
use self::parameters::{Parameters, Wanted};
use super::client::Transport;
use super::http::{Endpoint, Reply, without_query};
use super::labels::{label_in, label_scores, tokens_from};
use super::options::{Options, Part};
use super::prompt;
use super::protocol::{Output, Task};
use super::rejection::{Cause, Rejection};
use super::values::{Outcome, Refusal};
use crate::system::threads::lock;

const PATH: &str = "/chat/completions";

#[derive(Debug)]
pub struct Chat {
    endpoint: Endpoint,
    labels: Vec<String>,
    prompt: Option<String>,
    cut_mark: Option<&'static str>,
    /// As the server was last found to take them.
    parameters: Mutex<Parameters>,
    cutting: Mutex<Cutting>,
    lacks_scores: AtomicBool,
}

/// Where to post, if the URL or the options say that this is a chat server.
pub fn url(given: &str, options: &Options) -> Option<String> {
    let base = without_query(given);
    let (path, query) = (base.trim_end_matches('/'), &given[base.len()..]);
    let is_base = options.chat_flag().is_some() || !options.labels.is_empty() || options.part == Part::Judge;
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
            labels: options.labels.clone(),
            prompt: options.prompt.clone(),
            cut_mark: options.cut_mark,
            parameters: Mutex::new(Parameters::new(options)),
            cutting: Mutex::default(),
            lacks_scores: AtomicBool::default(),
        }
    }

    fn output(&self, task: Task, input: &str) -> Result<Output> {
        let labels = prompt::labels(task, &self.labels)?;
        let fields = prompt::fields(input)?;
        let prompt_of = |fields| prompt::for_chat(task, self.prompt.as_deref(), fields, &labels);
        let (harmless, prompt) = (prompt_of(prompt::harmless(&fields))?, prompt_of(fields)?);
        let wanted = if labels.is_empty() { Wanted::Text } else { Wanted::Scores };
        let Completion { text, tokens, finish, .. } = match self.complete(&prompt, &harmless, wanted)? {
            Ok(completion) => completion,
            Err(Refusal(why)) => return Ok(Output::refusal(&why)),
        };
        // A model that was cut off while it gave its reasons has still given its label.
        let opens_with_label =
            || labels.iter().any(|own| text.lines().next().is_some_and(|it| own.eq_ignore_ascii_case(it)));
        Ok(match (finish, label_in(&text, &labels)) {
            (Finish::Filtered, _) => Output::refusal("the server's filter withheld the reply"),
            (Finish::Cut, _) if self.cut_mark.is_some() => {
                Output::text(&(text.clone() + self.cut_mark.unwrap_or_default()))
            }
            (Finish::Cut, _) if !opens_with_label() => {
                Output::refusal("the server cut its reply short; --max-tokens raises the limit")
            }
            (Finish::Declined, _) if task == Task::Answer => Output::text(""),
            (Finish::Declined, _) => Output::refusal("the server marked its reply as a refusal"),
            _ if wanted == Wanted::Text => Output::text(&text),
            (_, Some(mention)) => {
                self.lacks_scores.fetch_or(tokens.is_empty(), Ordering::Relaxed);
                let scores = label_scores(&labels, mention.label, tokens_from(&mention, &text, &tokens));
                Output { scores: labels.into_iter().zip(scores).collect(), ..Output::default() }
            }
            (_, None) => Output::unlabelled(&text),
        })
    }

    /// Gives way on each parameter that the server rejects, and keeps to that once it has helped. `harmless`
    /// is a like prompt, short and blameless, that shows whether a trouble is due to this one.
    fn complete(&self, prompt: &str, harmless: &str, wanted: Wanted) -> Result<Outcome<Completion>> {
        let mut parameters = lock(&self.parameters).clone();
        let completion = loop {
            let reply = self.post(&parameters, prompt, wanted)?;
            match Rejection::of(&reply) {
                Some(it) if it.cause != Cause::Filter && parameters.give_way(&it, wanted) => {}
                Some(it) => return it.refusal(reply, || self.post(&parameters, harmless, wanted)).map(Err),
                None => {
                    let completion = Completion::read(&reply.accepted()?)?;
                    let needs_room = completion.finish == Finish::Cut && completion.has_thought;
                    if !(needs_room && parameters.make_room_to_think()) {
                        break completion;
                    }
                }
            }
        };
        lock(&self.parameters).learn_from(&parameters);
        let count = |prompt: &str| {
            let body = self.post(&parameters, prompt, Wanted::Usage).and_then(Reply::accepted);
            Completion::read(&body.ok()?).ok()?.prompt_tokens
        };
        let check = |tokens| lock(&self.cutting).check(prompt, harmless, tokens, count);
        let kept = completion.prompt_tokens.and_then(check);
        Ok(kept.map_or(Ok(completion), |kept| {
            Err(Refusal(format!("the server cut the prompt to {kept} tokens")))
        }))
    }

    fn post(&self, parameters: &Parameters, prompt: &str, wanted: Wanted) -> Result<Reply> {
        self.endpoint.post(&parameters.request(prompt, wanted).to_string())
    }
}

impl Transport for Chat {
    fn exchange(&self, task: Task, inputs: &[&str]) -> Result<Vec<Output>> {
        inputs.iter().map(|input| self.output(task, input)).collect()
    }

    fn remarks(&self) -> Vec<String> {
        let unscored = self.lacks_scores.load(Ordering::Relaxed);
        let unscored = unscored
            .then(|| "the server gave no log probabilities, so the class scores 1 and the others 0".into());
        let given_way = lock(&self.parameters).remarks();
        given_way.into_iter().chain(unscored).chain(lock(&self.cutting).remark()).collect()
    }

    fn samples(&self) -> bool {
        lock(&self.parameters).samples()
    }
}
