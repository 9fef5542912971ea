//! Reads a classpath as the `java` command does.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Absolute entries, each once, with `folder/*` expanded to the folder's jars.
pub fn parse(classpath: &str) -> Result<Vec<PathBuf>> {
    let mut entries = Vec::new();
    // For `java`, an empty entry is the working folder. Here it is a variable that was not set.
    for entry in std::env::split_paths(classpath).filter(|entry| !entry.as_os_str().is_empty()) {
        let entry =
            std::path::absolute(&entry).with_context(|| format!("cannot find {}", entry.display()))?;
        let expanded = match entry.parent() {
            Some(folder) if entry.ends_with("*") => jars_in(folder)?,
            _ => vec![entry],
        };
        for path in expanded {
            ensure!(
                path.exists(),
                "the classpath entry {} does not exist; build the project, or take the entry out of --classpath or the setting `classpath`",
                path.display()
            );
            if !entries.contains(&path) {
                entries.push(path);
            }
        }
    }
    Ok(entries)
}

fn jars_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = folder.read_dir().with_context(|| {
        format!("cannot list the jars in {}; correct that entry of --classpath", folder.display())
    })?;
    let mut jars: Vec<_> = listing.flatten().map(|entry| entry.path()).collect();
    jars.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jar")));
    jars.sort();
    Ok(jars)
}
