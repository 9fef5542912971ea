//! The Java harness: its sources, embedded here, and its classes, compiled once into the cache.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::asm;
use crate::javadoc::java::Jdk;
use crate::javadoc::laws;
use crate::system::cache::Key;
use crate::system::{bundle, files, process};

/// Each file's path and text.
const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/harness.rs"));

/// The laws are compiled with the harness, against whose annotations and assertions they are written.
fn sources() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    SOURCES.iter().chain(laws::SOURCES)
}

/// The harness as a jar. If the cache cannot be written, it is built under `scratch` for this run alone.
pub fn jar(jdk: &Jdk, asm: &Path, scratch: &Path) -> Result<PathBuf> {
    let key = Key::of(sources().map(|source| source.1).chain([asm::CHECKSUM]));
    let cached = std::path::absolute(files::cache_folder().join("harness-v1").join(format!("{key}.jar")))?;
    if is_whole(&cached) {
        return Ok(cached);
    }
    let bytes = build(jdk, asm, &scratch.join("harness"))?;
    if files::write_atomically(&cached, &bytes).is_ok() {
        return Ok(cached);
    }
    let own = scratch.join("harness.jar");
    files::write_scratch(&own, &bytes)?;
    Ok(own)
}

/// Reading an entry to its end checks its checksum.
fn is_whole(jar: &Path) -> bool {
    let read = || -> Result<bool> {
        let mut archive = zip::ZipArchive::new(std::io::Cursor::new(fs::read(jar)?))?;
        for index in 0..archive.len() {
            std::io::copy(&mut archive.by_index(index)?, &mut std::io::sink())?;
        }
        Ok(archive.len() >= sources().count())
    };
    read().unwrap_or(false)
}

fn build(jdk: &Jdk, asm: &Path, folder: &Path) -> Result<Vec<u8>> {
    for (name, text) in sources() {
        files::write_scratch(&folder.join(name), text.as_bytes())?;
    }
    let mut command = jdk.compiler();
    // Plain concatenation spares each JVM the start-up cost of the dynamic kind.
    command.args(["--release", "17", "-proc:none", "-XDstringConcat=inline", "-d", "classes"]);
    command.arg("-cp").arg(asm);
    command.args(sources().map(|source| source.0)).current_dir(folder);
    let output = process::run(command, Duration::from_secs(600))?;
    ensure!(
        output.ending.success(),
        "cannot compile the search's harness with {} ({}); try another JDK with --jdk:\n{}",
        jdk.javac().display(),
        output.ending,
        output.stderr
    );
    let classes = folder.join("classes");
    bundle::pack(&classes, bundle::files_under(&classes)).context("cannot pack the search's harness")
}
