//! What the name of a model stands for, and what a model's folder holds. Knows nothing of the network.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};

use crate::system::cache::{Cache, Key};

/// The files of a model that the worker may read. The numbered folders are sentence-transformers' modules.
pub const FILES: [&str; 15] = [
    "config.json",
    "tokenizer_config.json",
    "tokenizer.json",
    "vocab.txt",
    "vocab.json",
    "merges.txt",
    "spiece.model",
    "modules.json",
    "sentence_bert_config.json",
    "1_Pooling/config.json",
    "2_Dense/config.json",
    "2_Dense/model.safetensors",
    "3_Dense/config.json",
    "3_Dense/model.safetensors",
    "model.safetensors",
];

#[derive(Debug, PartialEq, Eq)]
pub enum Source {
    Command(String),
    Folder(PathBuf),
    Url(String),
    /// A valid Hugging Face name, which is safe in a path and in a URL.
    Hub(String),
}

/// A model on disk.
#[derive(Debug)]
pub struct Located {
    pub folder: PathBuf,
    /// Changes whenever the model does.
    pub identity: Key,
}

impl Source {
    pub fn parse(name: &str) -> Result<Self> {
        if let Some(command) = name.strip_prefix("cmd:") {
            ensure!(!command.trim().is_empty(), "the model \"cmd:\" needs a command after the colon");
            return Ok(Self::Command(command.to_owned()));
        }
        if name.starts_with("http://") || name.starts_with("https://") {
            return Ok(Self::Url(name.to_owned()));
        }
        let valid = |part: &str| {
            part.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
                && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
                && !part.contains("--")
        };
        if Path::new(name).is_dir() {
            Ok(Self::Folder(std::path::absolute(name)?))
        } else if name.splitn(2, '/').all(valid) {
            Ok(Self::Hub(name.to_owned()))
        } else {
            bail!(
                "there is no model {name:?}; give a folder, a Hugging Face name (OWNER/NAME), a URL or cmd:COMMAND"
            )
        }
    }
}

/// What a model lacks, given a test for each of its files.
pub fn missing(has: impl Fn(&str) -> bool) -> Option<&'static str> {
    let vocabulary = has("vocab.txt") || has("spiece.model") || has("vocab.json") && has("merges.txt");
    let needs = [
        ("config.json", has("config.json")),
        ("model.safetensors", has("model.safetensors")),
        ("tokenizer.json", vocabulary || has("tokenizer.json") && !has("vocab.json")),
    ];
    needs.into_iter().find(|(_, met)| !met).map(|(file, _)| file)
}

/// Identifies a user's folder by its content.
pub fn identify(folder: PathBuf, cache: &Path) -> Result<Located> {
    if let Some(file) = missing(|file| folder.join(file).is_file()) {
        bail!("the model in {} has no {file}; save it there with save_pretrained", folder.display());
    }
    let mut hashes = Cache::open(cache, "file-hashes");
    let mut parts = Vec::new();
    for name in FILES {
        let path = folder.join(name);
        if !path.exists() {
            continue;
        }
        let hash = remembered_sha256(&path, &mut hashes)
            .with_context(|| format!("cannot read {}", path.display()))?;
        parts.extend([name.to_owned(), hash]);
    }
    Ok(Located { folder, identity: Key::of(parts) })
}

/// A file is hashed again only after it has been touched.
pub fn remembered_sha256(path: &Path, hashes: &mut Cache) -> io::Result<String> {
    let file = fs::metadata(path)?;
    let stamp = (file.dev(), file.ino(), file.len(), file.ctime(), file.ctime_nsec());
    let key = Key::of([format!("{path:?} {stamp:?}")]);
    if let Some(hash) = hashes.get(key).and_then(|hash| String::from_utf8(hash).ok()) {
        return Ok(hash);
    }
    let hash = sha256(path)?;
    hashes.put(vec![(key, hash.clone().into_bytes())]);
    Ok(hash)
}

/// In lower-case hexadecimal.
pub fn sha256(path: &Path) -> io::Result<String> {
    let (mut file, mut hash, mut buffer) = (File::open(path)?, Sha256::new(), vec![0; 1 << 20]);
    while let count @ 1.. = file.read(&mut buffer)? {
        hash.update(&buffer[..count]);
    }
    Ok(hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}
