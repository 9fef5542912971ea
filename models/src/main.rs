//! The worker that runs one language model for docoracle. `docs/protocol.md` describes its protocol.
//!
//! It reads a folder and knows nothing of downloads, of caching, or of what the texts are for.

mod batch;
mod config;
mod device;
mod folder;
mod generate;
mod hardware;
mod heads;
mod model;
mod network;
mod parts;
mod prompt;
mod protocol;
mod tokenizer;
mod weights;

use std::io::{self, BufRead, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use serde_json::json;

use crate::device::Choice;
use crate::hardware::{Hardware, Precision};
use crate::model::Model;

/// Part of the key of docoracle's stored answers. Raise it when the numbers that the worker gives change.
const EDITION: u32 = 1;

/// Runs a language model for docoracle: one JSON request per line in, one reply per line out.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A model in Hugging Face's layout, with config.json and model.safetensors
    #[arg(required_unless_present = "probe")]
    folder: Option<PathBuf>,
    /// auto, cpu, cuda or cuda:N
    #[arg(long, default_value = "auto")]
    device: Choice,
    /// bf16 is faster on hardware that has it, and int8 on a CPU; both move the scores a little
    #[arg(long, value_enum, default_value = "fp32")]
    precision: Precision,
    /// Print the device that would be used, and exit
    #[arg(long, conflicts_with = "folder")]
    probe: bool,
    /// With --probe, print JSON instead: the edition of the arithmetic, and whether int8 is fast on the device
    #[arg(long, requires = "probe")]
    describe: bool,
    /// Read only config.json, and exit with 0 if the worker runs such models
    #[arg(long, conflicts_with = "probe")]
    check: bool,
}

fn main() -> ExitCode {
    device::tune();
    panic::set_hook(Box::new(|_| {}));
    match guarded(|| serve(Arguments::parse())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}", describe(&error));
            ExitCode::from(2)
        }
    }
}

fn serve(arguments: Arguments) -> Result<()> {
    let device = match (arguments.device, arguments.precision) {
        (Choice::Auto, Precision::Int8) => Choice::Cpu.resolve()?,
        (choice, _) => choice.resolve()?,
    };
    let hardware = Hardware::choose(device, arguments.precision)?;
    if hardware.emulated {
        eprintln!(
            "note: this CPU has no bf16 instructions, so bf16 will be slower than fp32; leave out --precision"
        );
    }
    let mut stdout = io::stdout().lock();
    if arguments.describe {
        let fast_int8 = hardware.cpu().is_some_and(|cpu| cpu.has_vnni());
        return Ok(writeln!(stdout, "{}", json!({"edition": EDITION, "fast_int8": fast_int8}))?);
    }
    let Some(folder) = arguments.folder else {
        return Ok(writeln!(stdout, "{}", device::name(device))?);
    };
    if arguments.check {
        return Model::check(&folder, hardware).map(drop).context("cannot run it");
    }
    let gpu = device.is_cuda().then(|| device::name(device));
    let model = guarded(|| Model::load(&folder, hardware))
        .with_context(|| format!("cannot load the model in {}", folder.display()))?;
    for line in io::stdin().lock().split(b'\n') {
        let line = line?;
        let answer = || {
            let outputs = model.answer(serde_json::from_slice(&line).context("cannot read the request")?)?;
            Ok(protocol::reply(&outputs, gpu.as_deref())?)
        };
        let reply = guarded(answer).unwrap_or_else(|error| json!({"error": describe(&error)}).to_string());
        writeln!(stdout, "{reply}")?;
        stdout.flush()?;
    }
    Ok(())
}

/// tch and rust-bert report most failures, running out of GPU memory among them, by panicking.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        Err(anyhow!("{}", message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("libtorch failed")))
    })
}

/// One line, without the C++ stack that libtorch appends.
fn describe(error: &anyhow::Error) -> String {
    let text = format!("{error:#}").replace("called `Result::unwrap()` on an `Err` value: Torch(\"", "");
    let line = text.lines().next().unwrap_or_default();
    line.split("\\nException raised from").next().unwrap_or(line).to_owned()
}
