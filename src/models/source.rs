//! What the name of a model stands for, and what a model's folder holds. Knows nothing of the network.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::system::cache::{Cache, Key};

/// The files of a model that the worker may read. The numbered folders are sentence-transformers' modules.
pub const FILES: [&str; 18] = [
    "config.json",
    "tokenizer_config.json",
    "tokenizer.json",
    "vocab.txt",
    "vocab.json",
    "merges.txt",
    "spiece.model",
    "spm.model",
    "sentencepiece.bpe.model",
    "modules.json",
    "sentence_bert_config.json",
    "1_Pooling/config.json",
    "2_Dense/config.json",
    "2_Dense/model.safetensors",
    "3_Dense/config.json",
    "3_Dense/model.safetensors",
    WEIGHTS,
    INDEX,
];
pub const WEIGHTS: &str = "model.safetensors";
/// It stands in for [`WEIGHTS`], and names their shards.
pub const INDEX: &str = "model.safetensors.index.json";
/// Each stands in for `tokenizer.json`, as do the two of [`BYTE_PAIRS`] together.
pub const VOCABULARIES: [&str; 4] = ["vocab.txt", "spiece.model", "spm.model", "sentencepiece.bpe.model"];
pub const BYTE_PAIRS: [&str; 2] = ["vocab.json", "merges.txt"];

#[derive(Debug, PartialEq, Eq)]
pub enum Source {
    Command(String),
    Folder(PathBuf),
    Url(String),
    /// A valid Hugging Face name, perhaps with `@REVISION`, which is safe in a path and in a URL.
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
        let (repository, revision) = pinned(name);
        if Path::new(name).is_dir() {
            Ok(Self::Folder(std::path::absolute(name)?))
        } else if repository.splitn(2, '/').chain(revision.split('/')).all(valid) {
            Ok(Self::Hub(name.to_owned()))
        } else {
            bail!(
                "there is no model {name:?}; give a folder, a Hugging Face name (OWNER/NAME or OWNER/NAME@REVISION), \
                 a URL or cmd:COMMAND"
            )
        }
    }
}

/// A Hugging Face name's repository, and its branch, tag or commit.
pub fn pinned(name: &str) -> (&str, &str) {
    name.split_once('@').unwrap_or((name, "main"))
}

/// What a model lacks, given a test for each of its files.
pub fn missing(has: impl Fn(&str) -> bool) -> Option<&'static str> {
    let vocabulary = VOCABULARIES.into_iter().any(&has) || BYTE_PAIRS.into_iter().all(&has);
    let needs = [
        ("config.json", has("config.json")),
        (WEIGHTS, has(WEIGHTS) || has(INDEX)),
        ("tokenizer.json", vocabulary || has("tokenizer.json")),
    ];
    needs.into_iter().find(|(_, met)| !met).map(|(file, _)| file)
}

/// The files that a folder's weights are split into. There are none if it has them in one.
pub fn shards(folder: &Path) -> Result<BTreeSet<String>> {
    #[derive(Deserialize)]
    struct Index {
        weight_map: BTreeMap<String, String>,
    }
    if folder.join(WEIGHTS).exists() {
        return Ok(BTreeSet::new());
    }
    let path = folder.join(INDEX);
    let read = || {
        let index: Index = serde_json::from_str(fs::read_to_string(&path)?.trim_start_matches('\u{feff}'))?;
        // The names go into paths and URLs.
        let is_plain = |name: &str| {
            name.ends_with(".safetensors")
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        match index.weight_map.values().find(|name| !is_plain(name)) {
            Some(name) => bail!("it names {name:?}, which is no safetensors file beside it"),
            None => Ok(index.weight_map.into_values().collect()),
        }
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Identifies a user's folder by its content.
pub fn identify(folder: PathBuf, cache: &Path) -> Result<Located> {
    if let Some(file) = missing(|file| folder.join(file).is_file()) {
        bail!("the model in {} has no {file}; save it there with save_pretrained", folder.display());
    }
    let mut hashes = Cache::open(cache, "file-hashes");
    let mut parts = Vec::new();
    let present = FILES.into_iter().filter(|name| folder.join(name).exists()).map(str::to_owned);
    for name in present.chain(shards(&folder)?) {
        let path = folder.join(&name);
        let hash = remembered_sha256(&path, &mut hashes)
            .with_context(|| format!("cannot read {}", path.display()))?;
        parts.extend([name, hash]);
    }
    Ok(Located { folder, identity: Key::of(parts) })
}

/// A file is hashed again only after it has been touched.
pub fn remembered_sha256(path: &Path, hashes: &mut Cache) -> io::Result<String> {
    let stamp = crate::system::platform::stamp(&fs::metadata(path)?);
    let key = Key::of([format!("{path:?} {stamp}")]);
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
