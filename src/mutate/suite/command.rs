//! The user's commands, run by the shell in a scratch copy.

use std::process::Command;
use std::time::Duration;

use anyhow::anyhow;

use super::unread::{MISNAMED, is_for_botium, is_misnamed};
use super::{Convos, e2e, memory, results};
use crate::mutate::hosts::{Host, Server, Tested, Tried, Trouble, last_lines};
use crate::mutate::tree::Tree;
use crate::mutate::unread::Unread;
use crate::system::process::{self, Ending, Output};
use crate::system::scratch::Scratch;

/// As for `git bisect run`.
const CANNOT_BE_TESTED: i32 = 125;
const WHOLE_COMMAND: &str = "the command's exit status";

/// Whether a test of this name stands for several that the command has not named.
pub fn is_collective(name: &str) -> bool {
    [WHOLE_COMMAND, e2e::UNNAMED].contains(&name)
}

fn shell(script: &str, tree: &Tree, scratch: &Scratch) -> Tried<Command> {
    let folder = scratch.path().join("copy");
    tree.write(&folder)?;
    let mut command = process::shell(script);
    command.current_dir(&folder).env("DOCORACLE_MUTANT", &folder);
    command.envs([("RASA_TELEMETRY_ENABLED", "false"), ("BOTIUM_ANALYTICS", "false")]);
    Ok(command)
}

/// What it said if it failed, without the scratch folder's name.
fn complaint(output: &Output, scratch: &Scratch) -> Tried<Option<String>> {
    let said = if output.stderr.trim().is_empty() { &output.stdout } else { &output.stderr };
    let said = last_lines(&said.replace(&format!("{}/copy/", scratch.path().display()), ""));
    match output.ending {
        Ending::TimedOut => Err(Trouble::TimedOut),
        ending if ending.success() => Ok(None),
        ending => Ok(Some(if said.is_empty() { ending.to_string() } else { format!("{said} ({ending})") })),
    }
}

pub fn validate(script: &str, tree: &Tree, limit: Duration) -> Tried<()> {
    let scratch = Scratch::new()?;
    let output = process::run(shell(script, tree, &scratch)?, limit)?;
    complaint(&output, &scratch)?.map_or(Ok(()), |reason| Err(Trouble::Invalid(reason)))
}

pub struct TestCommand {
    pub script: String,
    /// The end-to-end tests among the files that it is given.
    cases: Vec<e2e::Case>,
    /// Whether the convos among them need Botium's scripting memory, and may have it.
    has_memory: bool,
}

impl TestCommand {
    pub fn new(script: String, tree: &Tree) -> Self {
        let has_memory = tree.names().any(|file| {
            (Convos::reads(file) || is_for_botium(tree, file))
                && tree.text(file).is_ok_and(|text| memory::is_needed(&text))
                && memory::is_allowed_in(tree, file).unwrap_or(true)
        });
        Self { script, cases: e2e::cases(tree), has_memory }
    }

    /// The tests in `tree` that it has not reported, or that Rasa would pass over.
    pub fn unread(&self, tree: &Tree, reported: &[&Tested]) -> Vec<Unread> {
        let reason = match reported.iter().any(|test| is_collective(&test.name)) {
            true => "the command does not tell whether it ran these e2e tests",
            false => "the command did not report these e2e tests",
        };
        let missing = self.cases.iter().filter(|case| !reported.iter().any(|test| case.is(test)));
        let misnamed = tree.names().filter(|file| is_misnamed(tree, file) && !self.script.contains(file));
        e2e::unread(missing, "", reason)
            .into_iter()
            .chain(e2e::broken(tree))
            .chain(misnamed.map(|file| Unread::new(file, MISNAMED)))
            .collect()
    }

    /// With a host, its open bot is served to the command.
    pub fn run(&self, tree: &Tree, host: Option<&mut dyn Host>, limit: Duration) -> Tried<Vec<Tested>> {
        let script = &self.script;
        let scratch = Scratch::new()?;
        let report = scratch.path().join("junit.xml");
        let output = match host {
            None => {
                let mut command = shell(script, tree, &scratch)?;
                command.env("DOCORACLE_JUNIT", &report);
                process::run(command, limit)?
            }
            Some(host) => {
                let (server, mut tree) = (Server::start()?, tree.clone());
                // These name the hosts of the real thing.
                tree.retain(|name| {
                    let name = name.rsplit('/').next().unwrap_or(name);
                    !(name.starts_with("botium.") && name.ends_with(".json")
                        || name == "endpoints.yml"
                        || name == "credentials.yml")
                });
                tree.set_text("botium.json", &server.botium_config(self.has_memory))?;
                let mut command = shell(script, &tree, &scratch)?;
                command.env("DOCORACLE_JUNIT", &report).env("DOCORACLE_URL", &server.url);
                command.env("BOTIUM_CONFIG", scratch.path().join("copy/botium.json"));
                command.envs([("NO_PROXY", "127.0.0.1"), ("no_proxy", "127.0.0.1")]);
                std::thread::scope(|scope| {
                    let running = scope.spawn(move || process::run(command, limit));
                    let served = server.serve(host, || running.is_finished());
                    drop(server);
                    let output = running.join().map_err(|_| anyhow!("cannot wait for the test command"))?;
                    served.and(output.map_err(Trouble::Broken))
                })?
            }
        };
        let failure = complaint(&output, &scratch)?;
        if matches!(output.ending, Ending::Exited(status) if status.code() == Some(CANNOT_BE_TESTED)) {
            return Err(Trouble::Invalid(failure.unwrap_or_default()));
        }
        let written = std::fs::read_to_string(&report).ok().and_then(|text| results::junit(&text));
        let mut tested = written
            .or_else(|| results::junit(&output.stdout))
            .unwrap_or_else(|| results::tap(&output.stdout));
        let own = format!("{}/copy/", scratch.path().display());
        if tested.is_empty() {
            let printed = format!("{}\n{}", output.stdout, output.stderr).replace(&own, "");
            tested = e2e::results(script, &printed, &self.cases);
        }
        for test in &mut tested {
            [&mut test.file, &mut test.name]
                .into_iter()
                .chain(&mut test.failure)
                .for_each(|text| *text = text.replace(&own, ""));
        }
        if tested.is_empty() || failure.is_some() && tested.iter().all(|test| test.failure.is_none()) {
            tested.push(Tested { file: String::new(), name: WHOLE_COMMAND.to_owned(), failure });
        }
        Ok(tested)
    }
}
