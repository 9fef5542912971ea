//! `docoracle propose`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ArgGroup;

use super::config::Config;
use super::exit::Exit;
use super::flags::{Format, seconds};
use super::java::JavaArgs;
use super::output::{output_file, print, tell};
use super::search::{SearchArgs, search};
use crate::javadoc::analysis::analyse;
use crate::javadoc::java::MemberGlob;
use crate::javadoc::propose::{CUT_MARK, Job, Options, Sizes, report};
use crate::models::{self, Model};

const PROPOSER: &str = "Who proposes (with none of these, the encoders suggest guards)";
const ASKING: &str = "What is asked";
const SERVER: &str = "A server or a command";
const MOST_TOKENS: u32 = 8192;
const PATIENCE: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
#[command(group = ArgGroup::new("proposer"))]
pub struct Arguments {
    #[command(flatten)]
    java: JavaArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// Also show the proposals that were vetoed, and why
    #[arg(long)]
    vetoed: bool,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The URL of an OpenAI-compatible server, such as http://localhost:11434/v1, or cmd:COMMAND
    #[arg(long, group = "proposer", help_heading = PROPOSER)]
    model: Option<String>,
    /// Write the tasks to this file, for any assistant or person to answer
    #[arg(long, group = "proposer", value_name = "FILE", value_parser = output_file(), help_heading = PROPOSER)]
    tasks: Option<PathBuf>,
    /// Judge the answers in this file
    #[arg(long, group = "proposer", value_name = "FILE", help_heading = PROPOSER)]
    answers: Option<PathBuf>,
    /// The proposer's name in the files [default: that of the chat model]
    #[arg(long, value_name = "NAME", help_heading = PROPOSER)]
    by: Option<String>,
    /// Only these members, as in 'a.b.Class#get*' (repeatable)
    #[arg(long = "member", value_name = "GLOB", value_parser = |text: &str| MemberGlob::try_from(text.to_owned()), help_heading = ASKING)]
    members: Vec<MemberGlob>,
    /// The most sentences to ask about in this run
    #[arg(long, value_name = "N", default_value_t = 500, help_heading = ASKING)]
    limit: usize,
    /// Also ask about sentences that have been answered, but not those with a suspected or accepted fault
    #[arg(long, help_heading = ASKING)]
    again: bool,
    /// About how many sentences go in one request
    #[arg(long, value_name = "N", default_value_t = 16, help_heading = ASKING)]
    batch_size: usize,
    /// How many characters of the class's comment and of other declarations go with a task
    #[arg(long, value_name = "N", default_value_t = 24_000, help_heading = ASKING)]
    context_size: usize,
    /// Say what would be sent, and stop
    #[arg(long, requires = "model", help_heading = ASKING)]
    dry_run: bool,
    #[command(flatten)]
    server: Server,
}

#[derive(clap::Args)]
#[group(requires = "model", multiple = true)]
struct Server {
    /// The model's name on the server
    #[arg(long, value_name = "NAME", help_heading = SERVER)]
    chat_model: Option<String>,
    /// The environment variable that holds the server's key [default: DOCORACLE_API_KEY]
    #[arg(long, value_name = "NAME", help_heading = SERVER)]
    key_variable: Option<String>,
    /// Send this header; ${NAME} in its value is an environment variable (repeatable)
    #[arg(long, value_name = "NAME: VALUE", help_heading = SERVER)]
    header: Vec<String>,
    /// The most tokens of a reply, with its thinking [default: 8192]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = SERVER)]
    max_tokens: Option<u32>,
    /// How hard the model thinks, in the server's words: low, medium, high and the like
    #[arg(long, value_name = "LEVEL", help_heading = SERVER)]
    reasoning_effort: Option<String>,
    /// How many requests, or copies of a command, run at once [default: 4 for a URL, else 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256), help_heading = SERVER)]
    concurrency: Option<u16>,
    /// How long one request may take [default: 600]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = SERVER)]
    timeout: Option<Duration>,
    /// How often a request to a busy or unreachable server is tried again [default: 4]
    #[arg(long, value_name = "N", help_heading = SERVER)]
    retries: Option<u32>,
}

impl Server {
    /// One for each request that may be under way. The proposals' files keep the answers, so the cache does not.
    fn open(&self, name: &str) -> Result<Vec<Model>> {
        let is_url = name.contains("://") && !name.starts_with("cmd:");
        ensure!(is_url || name.starts_with("cmd:"), "--model takes the URL of a chat server, or cmd:COMMAND");
        let options = models::Options {
            timeout: self.timeout.or(Some(PATIENCE)),
            retries: self.retries,
            chat_model: self.chat_model.clone(),
            key_variable: self.key_variable.clone(),
            headers: self.header.clone(),
            max_tokens: self.max_tokens.or(is_url.then_some(MOST_TOKENS)),
            cut_mark: Some(CUT_MARK),
            reasoning_effort: self.reasoning_effort.clone(),
            ..Default::default()
        };
        let count = self.concurrency.unwrap_or(if is_url { 4 } else { 1 });
        (0..count).map(|_| Ok(Model::open(name, &options)?.afresh())).collect()
    }
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let settings = &config.javadoc;
    let mut models = arguments.model.as_deref().map(|name| arguments.server.open(name)).transpose()?;
    let mut reading = arguments.java.options(config).with_factories(settings);
    (reading.proposals, reading.project.properties) = (None, None);
    let options = Options {
        members: arguments.members.clone(),
        asks_again: arguments.again,
        limit: arguments.limit,
        sizes: Sizes { batch: arguments.batch_size, context: arguments.context_size },
        search: arguments.search.options(settings),
    };
    let mut job = Job::new(analyse(&reading, &tell)?, &settings.proposals(), &options, &search, &tell)?;
    // A URL or a command may name a host or a path, which has no place in a committed file.
    let proposer = arguments.by.as_deref().or(arguments.server.chat_model.as_deref()).unwrap_or("a model");
    let done = match (&mut models, &arguments.tasks, &arguments.answers) {
        (Some(models), ..) if arguments.dry_run => {
            job.rehearse(models[0].name());
            Ok(())
        }
        (Some(models), ..) => job.ask(models, proposer),
        (_, Some(tasks), _) => job.export(tasks),
        (_, _, Some(answers)) => job.import(answers, proposer),
        _ => job.suggest(
            &Model::embedding(&reading.models)
                .context("with no --model, --tasks or --answers, `propose` needs the encoders")?,
        ),
    };
    print(|out| match arguments.format {
        Format::Text => {
            report::write_text(out, &job.rows, arguments.vetoed)?;
            report::write_summary(out, &job.answered, &job.rows)
        }
        Format::Jsonl => report::write_records(out, &job.rows),
    })?;
    done.map(|()| Exit::Clean)
}
