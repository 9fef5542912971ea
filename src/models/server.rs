//! A server that speaks the protocol. Knows nothing of retries or keys.

use anyhow::Result;

use super::client::Transport;
use super::http::Endpoint;
use super::protocol::{Output, Task};
use super::rejection::{Cause, FILTER_REFUSAL, Rejection};

#[derive(Debug)]
pub struct Server(pub Endpoint);

impl Transport for Server {
    /// A request that a content filter rejects is halved until the inputs that it objects to stand alone.
    fn exchange(&self, task: Task, inputs: &[&str]) -> Result<Vec<Output>> {
        let reply = self.0.post(&task.request(inputs))?;
        match Rejection::of(&reply).map(|rejection| rejection.cause) {
            Some(Cause::Filter) if inputs.len() == 1 => Ok(vec![Output::refusal(FILTER_REFUSAL)]),
            Some(Cause::Filter) => {
                let (first, second) = inputs.split_at(inputs.len() / 2);
                Ok([self.exchange(task, first)?, self.exchange(task, second)?].concat())
            }
            _ => task.outputs(&reply.accepted()?, inputs),
        }
    }
}
