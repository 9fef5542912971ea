//! Models by Hugging Face name: where they are on disk, and fetching one that is not. Knows nothing of HTTP.
//!
//! A model is gathered in a folder of its revision, under a lock, and exists once its manifest is written.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use super::download::Server;
use super::source::{FILES, Located, missing, remembered_sha256, sha256};
use crate::system::cache::{Cache, Key};
use crate::system::files::{Lock, write_atomically};

const MANIFEST: &str = "manifest.json";

#[derive(Debug)]
pub struct Hub {
    /// `None` when downloads are turned off.
    pub server: Option<Server>,
    /// docoracle's own downloads.
    pub store: PathBuf,
    /// The cache of Hugging Face's tools, which is only read.
    pub shared: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    revision: String,
    sizes: BTreeMap<String, u64>,
    /// SHA-256. Without one, a file is judged by its size.
    #[serde(default)]
    hashes: BTreeMap<String, String>,
}

impl Hub {
    pub fn from_environment(cache: &Path) -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let path = |name| variable(name).map(PathBuf::from);
        let home = path("HF_HOME").unwrap_or_else(|| {
            let caches = path("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(".cache")));
            caches.unwrap_or_else(|| cache.to_owned()).join("huggingface")
        });
        let offline = variable("HF_HUB_OFFLINE")
            .is_some_and(|value| ["1", "on", "yes", "true"].contains(&value.to_lowercase().as_str()));
        let patience = variable("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|seconds| seconds.parse::<u32>().ok());
        let server = Server {
            endpoint: variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".to_owned()),
            token: variable("HF_TOKEN"),
            patience: Duration::from_secs(patience.unwrap_or(15).into()),
        };
        Self {
            server: (!offline).then_some(server),
            store: cache.join("models-v1"),
            shared: path("HF_HUB_CACHE").unwrap_or_else(|| home.join("hub")),
        }
    }

    /// Uses the network only for a model that is not on disk. `pooled` asks for its pooling files too.
    pub fn get(&self, name: &str, pooled: bool) -> Result<Located> {
        let own = self.store.join(name.replace('/', "--"));
        let (folder, revision) = match self.on_disk(name, pooled) {
            Some(found) => found,
            None => self.fetch(name, &own).map_err(|error| anyhow!("cannot download {name}: {error:#}"))?,
        };
        Ok(Located { folder, identity: Key::of([name, &revision]) })
    }

    /// The folder and the revision of a model that needs no download.
    pub fn on_disk(&self, name: &str, pooled: bool) -> Option<(PathBuf, String)> {
        let flat = name.replace('/', "--");
        stored(&self.store.join(&flat))
            .or_else(|| shared(&self.shared.join(format!("models--{flat}")), pooled))
    }

    fn fetch(&self, name: &str, own: &Path) -> Result<(PathBuf, String)> {
        let server = self.server.as_ref().context("HF_HUB_OFFLINE is set; unset it, or name a folder")?;
        let repository = server.repository(name)?;
        let revision = repository.revision.clone();
        ensure!(is_revision(&revision), "the server names no revision of it; check HF_ENDPOINT");
        let wanted = |file: &str| {
            let split = ["vocab.txt", "vocab.json", "spiece.model"].iter().any(|file| repository.has(file));
            repository.has(file) && !(file == "tokenizer.json" && split)
        };
        if let Some(file) = missing(wanted) {
            bail!("it has no {file}; choose another model");
        }

        let folder = own.join(&revision);
        let unwritable = |error| anyhow!("cannot write {}: {error}; set DOCORACLE_CACHE", own.display());
        let lock =
            fs::create_dir_all(&folder).and_then(|()| File::create(own.join("lock"))).map_err(unwritable)?;
        let _lock = Lock::take(&lock).map_err(unwritable)?;
        // Another run may have fetched it while this one waited.
        if let Some(found) = stored(own) {
            return Ok(found);
        }
        let (mut sizes, mut hashes) = (BTreeMap::new(), BTreeMap::new());
        for file in FILES.into_iter().filter(|file| wanted(file)) {
            sizes.insert(file.to_owned(), repository.download(file, &folder.join(file))?);
            hashes.insert(file.to_owned(), sha256(&folder.join(file))?);
        }
        let manifest = Manifest { revision, sizes, hashes };
        write_atomically(&own.join(MANIFEST), &serde_json::to_vec(&manifest)?)?;
        Ok((folder, manifest.revision))
    }
}

fn is_revision(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_hexdigit())
}

/// The folder and revision of a finished download whose files are all as they came.
fn stored(own: &Path) -> Option<(PathBuf, String)> {
    let manifest: Manifest = serde_json::from_slice(&fs::read(own.join(MANIFEST)).ok()?).ok()?;
    let folder = own.join(&manifest.revision);
    let whole =
        |(file, &size): (&String, &u64)| fs::metadata(folder.join(file)).is_ok_and(|f| f.len() == size);
    let mut known = Cache::open(own, "file-hashes");
    // Weights that were overwritten in place would still load, and give wrong answers.
    let same = |(file, hash): (&String, &String)| {
        remembered_sha256(&folder.join(file), &mut known).is_ok_and(|now| now == *hash)
    };
    (manifest.sizes.iter().all(whole) && manifest.hashes.iter().all(same))
        .then_some((folder, manifest.revision))
}

/// The same for Hugging Face's cache, which holds only the files that some program has asked for.
fn shared(repository: &Path, pooled: bool) -> Option<(PathBuf, String)> {
    let revision = fs::read_to_string(repository.join("refs/main")).ok()?.trim().to_owned();
    let folder = repository.join("snapshots").join(&revision);
    let has = |file: &str| folder.join(file).is_file();
    // Going without an optional file that the model does have would silently change its answers.
    let settled = |file| has(file) || repository.join(".no_exist").join(&revision).join(file).exists();
    let pooling = settled("modules.json")
        && (!has("modules.json") || has("1_Pooling/config.json") && settled("sentence_bert_config.json"));
    let whole = missing(has).is_none() && settled("tokenizer_config.json") && (!pooled || pooling);
    (is_revision(&revision) && whole).then_some((folder, revision))
}

#[cfg(test)]
mod tests;
