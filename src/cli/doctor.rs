//! `docoracle doctor`: what this machine offers, and how to get the rest. Downloads nothing.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;

use super::config::Config;
use super::exit::Exit;
use super::flags::Format;
use super::output::print;
use crate::javadoc::java::Jdk;
use crate::javadoc::search::{Sandbox, probe_asm};
use crate::models::{Device, Site};
use crate::system::files::cache_folder;
use crate::system::records::write_record;

#[derive(clap::Args)]
pub struct Arguments {
    /// The JDK's folder [default: JAVA_HOME, or the one on PATH]
    #[arg(long, value_name = "DIR")]
    jdk: Option<PathBuf>,
    /// The device to try: auto, cpu, cuda or cuda:N [default: auto]
    #[arg(long)]
    device: Option<Device>,
    /// The sandbox to try [default: auto]
    #[arg(long, value_enum, value_name = "KIND", env = "DOCORACLE_SANDBOX")]
    sandbox: Option<Sandbox>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

struct Part {
    name: &'static str,
    /// Whether `check` fails without it.
    is_needed: bool,
    found: Result<String>,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let jdk = arguments.jdk.clone().or_else(|| config.javadoc.jdk());
    let jdk = Jdk::find(jdk.as_deref()).map(|jdk| format!("Java {}, in {}", jdk.version, jdk.home.display()));
    let (site, models) = (Site::from_environment(), config.models.with(None, arguments.device));
    let part = |name, is_needed, found| Part { name, is_needed, found };
    let parts = [
        part("jdk", true, jdk),
        part("sandbox", true, arguments.sandbox.unwrap_or(config.javadoc.search.sandbox).describe()),
        part("asm", true, probe_asm()),
        part("cache", false, writable_cache()),
        part("worker", false, site.worker().map(|worker| worker.0.display().to_string())),
        part("device", false, site.worker().and_then(|worker| worker.device(models.device))),
        part("embedding", false, site.whereabouts(&models.embedding, true)),
        part("entailment", false, site.whereabouts(&models.entailment, false)),
    ];
    print(|out| write(&parts, arguments.format, out))?;
    let is_lacking = parts.iter().any(|part| part.is_needed && part.found.is_err());
    Ok(if is_lacking { Exit::Findings } else { Exit::Clean })
}

fn writable_cache() -> Result<String> {
    let folder = cache_folder();
    std::fs::create_dir_all(&folder)
        .and_then(|()| tempfile::tempfile_in(&folder))
        .with_context(|| format!("cannot write {}; set DOCORACLE_CACHE", folder.display()))?;
    Ok(folder.display().to_string())
}

fn write(parts: &[Part], format: Format, out: &mut impl Write) -> io::Result<()> {
    for Part { name, is_needed, found } in parts {
        let (status, detail) = match found {
            Ok(detail) => ("ok", detail.clone()),
            Err(error) => (if *is_needed { "error" } else { "note" }, format!("{error:#}")),
        };
        match format {
            Format::Text => writeln!(out, "{status:7}{name:12}{detail}")?,
            Format::Jsonl => {
                write_record(out, "part", json!({"name": name, "status": status, "detail": detail}))?
            }
        }
    }
    Ok(())
}
