//! Flags and dispatch, with one file for each command. It lays the flags over the settings, calls a tool and
//! prints what that gives. Decides nothing about Java, models or bots.

mod aspects;
mod check;
mod compile;
mod completions;
mod config;
mod doctor;
mod exit;
mod explain;
mod flags;
mod java;
mod junit;
mod merge;
mod mutate;
mod nlp;
mod output;
mod propose;
mod review;
mod search;
mod spec;
mod verdict;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

pub use self::config::Config;
use self::exit::Exit;
use crate::system::terminal::notice;

/// Compiles Javadoc into executable test oracles, and finds where code and docs disagree.
#[derive(Parser)]
#[command(
    name = "docoracle",
    version,
    after_help = "Exit status: 0 nothing found, 1 findings, 2 could not do the job."
)]
struct Arguments {
    /// The settings file [default: docoracle.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Translate Javadoc into oracles and print them
    Compile(compile::Arguments),
    /// Show how one member's documentation was read
    Explain(explain::Arguments),
    /// Run the code against its Javadoc, and report where they disagree
    Check(check::Arguments),
    /// Ask a language model about the sentences that the grammar cannot read, and keep the checks that hold
    Propose(Box<propose::Arguments>),
    /// List the suspected faults and the suggestions of `propose`, or accept or reject them
    Review(review::Arguments),
    /// Report what `check --save` found, in one run or in all its shards
    Merge(merge::Arguments),
    /// Write the oracles to a file to commit, or show how they differ from it
    Spec(spec::Arguments),
    /// Write JUnit tests for what the Javadoc says
    Junit(junit::Arguments),
    /// Write AspectJ aspects that check every call that your own tests make
    Aspects(aspects::Arguments),
    /// Find where a language model contradicts itself, from unlabelled text
    #[command(subcommand)]
    Nlp(Box<nlp::Command>),
    /// Find the faults that a chatbot's tests would miss, and write the missing tests
    Mutate(Box<mutate::Arguments>),
    /// Show the JDK, sandbox, cache, worker, device and models that would be used
    Doctor(doctor::Arguments),
    /// Print a script that completes docoracle's commands in a shell
    Completions(completions::Arguments),
}

/// Parsers recurse on what users give; their limits are set for a stack of this size.
const STACK_SIZE: usize = 16 << 20;

/// Runs the `docoracle` command line. The first argument is the program's name.
///
/// The status is 0 if nothing was found, 1 if something was, and 2 if the job could not be done.
/// It writes to the process's standard output and error, reads `docoracle.toml` in the current folder, and
/// never exits the process. From then on, `SIGXFSZ` is caught and ignored.
///
/// ```
/// use std::process::ExitCode;
///
/// assert_eq!(docoracle::run(["docoracle", "--version"]), ExitCode::SUCCESS);
/// assert_eq!(docoracle::run(["docoracle", "no-such-command"]), ExitCode::from(2));
/// ```
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    let arguments = match Arguments::try_parse_from(arguments.into_iter().map(Into::<OsString>::into)) {
        Ok(arguments) => arguments,
        Err(error) => {
            _ = error.print();
            return ExitCode::from(if error.use_stderr() { 2 } else { 0 });
        }
    };
    crate::system::platform::survive_size_limit();
    match on_deep_stacks(|| dispatch(arguments)) {
        Ok(Exit::Clean) => ExitCode::SUCCESS,
        Ok(Exit::Findings) => ExitCode::from(1),
        Err(error) => {
            notice(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

pub fn on_deep_stacks<T: Send>(job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE).build()?.install(job)
}

fn dispatch(arguments: Arguments) -> Result<Exit> {
    if crate::javadoc::project::is_inside_asked_build() {
        notice("note: doing nothing, since another docoracle started this build to learn its classpath");
        return Ok(Exit::Clean);
    }
    let config = Config::load(arguments.config.as_deref())?;
    match arguments.command {
        Command::Compile(arguments) => compile::run(&arguments, &config),
        Command::Explain(arguments) => explain::run(&arguments, &config),
        Command::Check(arguments) => check::run(&arguments, &config),
        Command::Propose(arguments) => propose::run(&arguments, &config),
        Command::Review(arguments) => review::run(&arguments, &config),
        Command::Merge(arguments) => merge::run(&arguments, &config),
        Command::Spec(arguments) => spec::run(&arguments, &config),
        Command::Junit(arguments) => junit::run(&arguments, &config),
        Command::Aspects(arguments) => aspects::run(&arguments, &config),
        Command::Nlp(command) => nlp::run(&command, &config),
        Command::Mutate(arguments) => mutate::run(&arguments, &config),
        Command::Doctor(arguments) => doctor::run(&arguments, &config),
        Command::Completions(arguments) => completions::run(&arguments, Arguments::command()),
    }
}
