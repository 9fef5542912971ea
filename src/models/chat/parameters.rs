//! What a chat request holds besides its prompt, and what is given up for a server that rejects it. Does no I/O.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use crate::models::options::Options;
use crate::models::rejection::Rejection;

const TOKENS: u32 = 512;
const TOKENS_TO_THINK: u32 = 8192;
/// Some servers take no limit that is lower.
const FEWEST_TOKENS: u32 = 16;
/// The first, and then what is tried where a server does not name its limit.
const TOP_LOGPROBS: [u32; 3] = [20, 5, 2];
const MAX_TOKENS: &str = "max_tokens";
const MAX_COMPLETION_TOKENS: &str = "max_completion_tokens";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Text,
    /// With the log probabilities of its tokens.
    Scores,
    /// Only how many tokens the prompt has.
    Usage,
}

/// What a request can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Optional {
    Logprobs,
    TokenLimit,
    Temperature,
    ReasoningEffort,
    SystemRole,
}

impl Optional {
    const ALL: [Self; 5] =
        [Self::Logprobs, Self::TokenLimit, Self::Temperature, Self::ReasoningEffort, Self::SystemRole];

    /// As [`Rejection::names`] takes them.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Logprobs => &["logprob"],
            Self::TokenLimit => &["maxtokens", "maxcompletiontokens", "maxoutputtokens", "maxnewtokens"],
            Self::Temperature => &["temperature"],
            Self::ReasoningEffort => &["reasoningeffort", "supportthinking"],
            Self::SystemRole => {
                &["systemrole", "systemmessage", "systemprompt", "supportsystem", "developerinstruction"]
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Parameters {
    model: Option<String>,
    system_prompt: Option<String>,
    has_system_role: bool,
    has_temperature: bool,
    /// The name that the token limit goes by, if the server takes one.
    limit_name: Option<&'static str>,
    /// As the user set it.
    max_tokens: Option<u32>,
    thinks: bool,
    reasoning_effort: Option<String>,
    top_logprobs: Option<u32>,
    /// The user's own, which overrule the rest and are never given up. Null leaves one out.
    given: Map<String, Value>,
    /// How often the request has changed.
    changes: usize,
    remarks: BTreeMap<Optional, String>,
}

impl Parameters {
    pub fn new(options: &Options) -> Self {
        let given: Map<_, _> = options.parameters.iter().cloned().collect();
        let is_free = |name: &str| !given.contains_key(name);
        Self {
            model: options.chat_model.clone(),
            system_prompt: options.system_prompt.clone(),
            has_system_role: true,
            has_temperature: is_free("temperature"),
            limit_name: (is_free(MAX_TOKENS) && is_free(MAX_COMPLETION_TOKENS)).then_some(MAX_TOKENS),
            max_tokens: options.max_tokens,
            thinks: options.reasoning_effort.is_some(),
            reasoning_effort: options.reasoning_effort.clone(),
            top_logprobs: is_free("logprobs").then_some(TOP_LOGPROBS[0]),
            given,
            changes: 0,
            remarks: BTreeMap::new(),
        }
    }

    pub fn request(&self, prompt: &str, wanted: Wanted) -> Value {
        let message = |role: &str, content: &str| json!({"role": role, "content": content});
        let messages = match &self.system_prompt {
            Some(system) if self.has_system_role => {
                json!([message("system", system), message("user", prompt)])
            }
            Some(system) => json!([message("user", &format!("{system}\n\n{prompt}"))]),
            None => json!([message("user", prompt)]),
        };
        let tokens = match wanted {
            Wanted::Usage => FEWEST_TOKENS,
            _ => self.max_tokens.unwrap_or(if self.thinks { TOKENS_TO_THINK } else { TOKENS }),
        };
        let top_logprobs = self.top_logprobs.filter(|_| wanted == Wanted::Scores);
        let own = [
            ("model", json!(self.model)),
            ("messages", messages),
            ("temperature", json!(self.has_temperature.then_some(0))),
            (self.limit_name.unwrap_or(MAX_TOKENS), json!(self.limit_name.and(Some(tokens)))),
            ("reasoning_effort", json!(self.reasoning_effort)),
            ("logprobs", json!(top_logprobs.and(Some(true)))),
            ("top_logprobs", json!(top_logprobs)),
        ];
        let mut request: Map<_, _> = own.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        request.extend(self.given.clone());
        request.retain(|_, value| !value.is_null());
        request.into()
    }

    /// Changes the parameter that the rejection names first. False if it names none that can be changed.
    pub fn give_way(&mut self, rejection: &Rejection, wanted: Wanted) -> bool {
        let is_sent = |optional: &Optional| match optional {
            Optional::Logprobs => wanted == Wanted::Scores && self.top_logprobs.is_some(),
            Optional::TokenLimit => self.limit_name.is_some(),
            Optional::Temperature => self.has_temperature,
            Optional::ReasoningEffort => self.reasoning_effort.is_some(),
            Optional::SystemRole => self.system_prompt.is_some() && self.has_system_role,
        };
        let named = |optional: Optional| Some((rejection.names(optional.names())?, optional));
        let Some((_, blamed)) = Optional::ALL.into_iter().filter(is_sent).filter_map(named).min() else {
            return false;
        };
        let dropped = |name: &str| format!("the server rejected `{name}`, so it was dropped");
        let remark = match blamed {
            Optional::Logprobs => {
                let is_lower = |count: &u32| *count > 1 && Some(*count) < self.top_logprobs;
                let lower = rejection.numbers().filter(is_lower).max();
                self.top_logprobs = lower.or(TOP_LOGPROBS.into_iter().find(is_lower));
                self.top_logprobs.map_or_else(
                    || dropped("logprobs"),
                    |count| {
                        format!(
                            "the server rejected `top_logprobs` of {}, so it was lowered to {count}",
                            TOP_LOGPROBS[0]
                        )
                    },
                )
            }
            Optional::TokenLimit if self.limit_name == Some(MAX_TOKENS) => {
                self.limit_name = Some(MAX_COMPLETION_TOKENS);
                format!(
                    "the server rejected `{MAX_TOKENS}`, so `{MAX_COMPLETION_TOKENS}` was sent in its place"
                )
            }
            Optional::TokenLimit => {
                self.limit_name = None;
                format!("{}, and replies had no limit", dropped(MAX_TOKENS))
            }
            Optional::Temperature => {
                self.has_temperature = false;
                format!("{}, and the model may answer at random", dropped("temperature"))
            }
            Optional::ReasoningEffort => {
                self.reasoning_effort = None;
                dropped("reasoning_effort")
            }
            Optional::SystemRole => {
                self.has_system_role = false;
                "the server rejected a system message, so the system prompt went before the user's".to_owned()
            }
        };
        self.remarks.insert(blamed, remark);
        self.changes += 1;
        true
    }

    /// Raises the token limit. False if it is the user's, or as high as it goes.
    pub fn make_room_to_think(&mut self) -> bool {
        let can_rise = !self.thinks && self.max_tokens.is_none() && self.limit_name.is_some();
        self.thinks |= can_rise;
        self.changes += usize::from(can_rise);
        can_rise
    }

    /// Requests that are under way together learn the same things, some sooner than others.
    pub fn learn_from(&mut self, accepted: &Self) {
        if accepted.changes > self.changes {
            self.clone_from(accepted);
        }
    }

    pub fn samples(&self) -> bool {
        !self.has_temperature && self.given.get("temperature").and_then(Value::as_f64) != Some(0.0)
    }

    pub fn remarks(&self) -> Vec<String> {
        let had_effort =
            self.reasoning_effort.is_some() || self.remarks.contains_key(&Optional::ReasoningEffort);
        let raised = (self.thinks && !had_effort).then(|| {
            format!("the model thinks before it answers, so its token limit was raised to {TOKENS_TO_THINK}; --max-tokens sets it")
        });
        self.remarks.values().cloned().chain(raised).collect()
    }
}
