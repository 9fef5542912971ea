//! The Java harness: its sources, embedded here, and its classes, compiled once into the cache.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::javadoc::java::Jdk;
use crate::system::cache::Key;
use crate::system::{files, process};

macro_rules! sources {
    ($($name:literal,)*) => {
        &[$((concat!($name, ".java"), include_str!(concat!("../../../harness/src/main/java/docoracle/", $name, ".java"))),)*]
    };
}

const SOURCES: &[(&str, &str)] = sources![
    "containment/ClassFile",
    "containment/Console",
    "containment/Containment",
    "containment/Fuel",
    "containment/Gauge",
    "containment/Globals",
    "containment/Incident",
    "containment/Statics",
    "containment/SubjectLoader",
    "containment/Watchdog",
    "replay/Assertions",
    "replay/Javac",
    "replay/Replay",
    "search/Blame",
    "search/Crashes",
    "search/Equivalence",
    "search/Evidence",
    "search/Exploration",
    "search/Inputs",
    "search/Job",
    "search/Judge",
    "search/Magnitude",
    "search/MemberSearch",
    "search/Oracle",
    "search/Outcomes",
    "search/Plan",
    "search/Rule",
    "search/Rulebook",
    "search/Runner",
    "search/Search",
    "search/Shrinker",
    "search/Suggestions",
    "search/Term",
    "search/Traits",
    "search/Trial",
    "search/Witnesses",
    "values/Bindings",
    "values/Builder",
    "values/Calls",
    "values/Catalog",
    "values/Containers",
    "values/Draw",
    "values/JavaType",
    "values/Lambdas",
    "values/Makers",
    "values/Overloads",
    "values/Paths",
    "values/Platform",
    "values/Pools",
    "values/Recipe",
    "values/Scalars",
    "values/Shrinks",
    "values/Signatures",
    "values/Source",
    "values/Spelling",
    "values/Steps",
    "values/Values",
    "wire/Channel",
    "wire/Json",
];

/// The harness as a jar. If the cache cannot be written, it is built under `scratch` for this run alone.
pub fn jar(jdk: &Jdk, scratch: &Path) -> Result<PathBuf> {
    let key = Key::of(SOURCES.iter().map(|source| source.1));
    let cached = std::path::absolute(files::cache_folder().join("harness-v1").join(format!("{key}.jar")))?;
    if is_whole(&cached) {
        return Ok(cached);
    }
    let bytes = build(jdk, &scratch.join("harness"))?;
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
        Ok(archive.len() >= SOURCES.len())
    };
    read().unwrap_or(false)
}

fn build(jdk: &Jdk, folder: &Path) -> Result<Vec<u8>> {
    for (name, text) in SOURCES {
        files::write_scratch(&folder.join(name), text.as_bytes())?;
    }
    let mut command = jdk.compiler();
    // Plain concatenation spares each JVM the start-up cost of the dynamic kind.
    command.args([
        "--release",
        "17",
        "-proc:none",
        "-XDstringConcat=inline",
        "-cp",
        "classes",
        "-d",
        "classes",
    ]);
    command.args(SOURCES.iter().map(|source| source.0)).current_dir(folder);
    let output = process::run(command, Duration::from_secs(600))?;
    ensure!(
        output.ending.success(),
        "cannot compile the search's harness with {} ({}); try another JDK with --jdk:\n{}",
        jdk.javac().display(),
        output.ending,
        output.stderr
    );
    pack(&folder.join("classes")).context("cannot pack the search's harness")
}

fn pack(classes: &Path) -> Result<Vec<u8>> {
    let mut jar = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for entry in ignore::WalkBuilder::new(classes).standard_filters(false).sort_by_file_name(Ord::cmp).build()
    {
        let path = entry?.into_path();
        if path.is_file() {
            jar.start_file_from_path(path.strip_prefix(classes)?, options)?;
            std::io::copy(&mut fs::File::open(&path)?, &mut jar)?;
        }
    }
    Ok(jar.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_of_the_harness_is_embedded() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("harness/src/main/java/docoracle");
        let paths = ignore::Walk::new(&root).map(|entry| entry.unwrap().into_path()).filter(|p| p.is_file());
        let mut found: Vec<_> = paths.map(|path| path.strip_prefix(&root).unwrap().to_owned()).collect();
        found.sort();
        assert_eq!(found, SOURCES.iter().map(|source| PathBuf::from(source.0)).collect::<Vec<_>>());
    }
}
