//! Models by Hugging Face name: where they are on disk, and fetching one that is not. Knows nothing of HTTP.
//!
//! A model is gathered in a folder of its revision, under a lock, and exists once its manifest is written.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use super::adapter::POINTER;
use super::download::{Server, Token};
use super::source::{
    BYTE_PAIRS, FILES, INDEX, Located, VOCABULARIES, WEIGHTS, missing, pinned, remembered_sha256, sha256,
    shards,
};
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

/// Given a folder with only `config.json`, it says why the model could not be run.
pub type Vet<'a> = &'a dyn Fn(&Path) -> Option<String>;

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
        Self::from_variables(cache, |name| std::env::var(name).ok())
    }

    fn from_variables(cache: &Path, read: impl Fn(&str) -> Option<String>) -> Self {
        let variable = |name| read(name).filter(|value| !value.is_empty());
        let path = |name| variable(name).map(PathBuf::from);
        let home = path("HF_HOME").unwrap_or_else(|| {
            let caches = path("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(".cache")));
            caches.unwrap_or_else(|| cache.to_owned()).join("huggingface")
        });
        let patience = variable("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|seconds| seconds.parse::<u32>().ok());
        let is_set = |name| {
            variable(name)
                .is_some_and(|value| ["1", "on", "yes", "true"].contains(&value.to_lowercase().as_str()))
        };
        // What `hf auth login` stores.
        let stored = || {
            let token =
                fs::read_to_string(path("HF_TOKEN_PATH").unwrap_or_else(|| home.join("token"))).ok()?;
            let token = token.trim_start_matches('\u{feff}').trim();
            (!token.is_empty() && !is_set("HF_HUB_DISABLE_IMPLICIT_TOKEN")).then(|| token.to_owned())
        };
        let endpoint = variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".to_owned());
        let given = variable("HF_TOKEN").or_else(|| variable("HUGGING_FACE_HUB_TOKEN")).map(Token::Given);
        let server = Server {
            token: given.or_else(|| stored().map(|token| Token::stored_for(&endpoint, token))),
            endpoint,
            patience: Duration::from_secs(patience.unwrap_or(15).into()),
        };
        Self {
            server: (!is_set("HF_HUB_OFFLINE")).then_some(server),
            store: cache.join("models-v1"),
            shared: path("HF_HUB_CACHE").unwrap_or_else(|| home.join("hub")),
        }
    }

    /// Uses the network only for a model that is not on disk. `pooled` asks for its pooling files too.
    /// No weights are downloaded for a model that `vet` refuses.
    pub fn get(&self, name: &str, pooled: bool, vet: Vet) -> Result<Located> {
        let (folder, revision) = match self.on_disk(name, pooled) {
            Some(found) => found,
            None => {
                let fetched =
                    self.fetch(name, vet).map_err(|error| anyhow!("cannot download {name}: {error:#}"))?;
                fetched.map_err(|reason| anyhow!("cannot run {name}: {reason}"))?
            }
        };
        Ok(Located { folder, identity: Key::of([pinned(name).0, &revision]) })
    }

    /// The folder and the revision of a model that needs no download.
    pub fn on_disk(&self, name: &str, pooled: bool) -> Option<(PathBuf, String)> {
        let (repository, wanted) = pinned(name);
        let same_commit = || stored(&self.own(repository)).filter(|(_, revision)| revision == wanted);
        let theirs = self.shared.join(format!("models--{}", repository.replace('/', "--")));
        let own = stored(&self.own(name)).or_else(|| is_commit(wanted).then(same_commit)?);
        own.or_else(|| shared(&theirs, wanted, pooled))
    }

    fn own(&self, name: &str) -> PathBuf {
        self.store.join(name.trim_end_matches("@main").replace('/', "--"))
    }

    /// The folder and the revision, or what `vet` has against the model.
    fn fetch(&self, name: &str, vet: Vet) -> Result<Result<(PathBuf, String), String>> {
        let server = self.server.as_ref().context("HF_HUB_OFFLINE is set; unset it, or name a folder")?;
        let ((plain, pin), own) = (pinned(name), &self.own(name));
        let repository = server.repository(plain, pin)?;
        let revision = repository.revision.clone();
        ensure!(is_revision(&revision), "the server names no revision of it; check HF_ENDPOINT");
        ensure!(
            !is_commit(pin) || pin.eq_ignore_ascii_case(&revision),
            "the server offers {revision} instead; check HF_ENDPOINT"
        );
        let wanted = |file: &str| {
            let is_vocabulary = VOCABULARIES.contains(&file) || BYTE_PAIRS.contains(&file);
            let is_spare =
                is_vocabulary && repository.has("tokenizer.json") || file == INDEX && repository.has(WEIGHTS);
            repository.has(file) && !is_spare
        };
        if let Some(file) = missing(wanted) {
            bail!("it has no {file}; choose another model, or {POINTER} (see docs/protocol.md)");
        }

        let folder = own.join(&revision);
        let unwritable = |error| anyhow!("cannot write {}: {error}; set DOCORACLE_CACHE", own.display());
        let lock =
            fs::create_dir_all(&folder).and_then(|()| File::create(own.join("lock"))).map_err(unwritable)?;
        let _lock = Lock::take(&lock).map_err(unwritable)?;
        // Another run may have fetched it while this one waited.
        if let Some(found) = stored(own) {
            return Ok(Ok(found));
        }
        let (mut sizes, mut hashes) = (BTreeMap::new(), BTreeMap::new());
        let mut download = |file: &str| {
            sizes.insert(file.to_owned(), repository.download(file, &folder.join(file))?);
            hashes.insert(file.to_owned(), sha256(&folder.join(file))?);
            anyhow::Ok(())
        };
        let [config, rest @ ..] = FILES;
        download(config)?;
        if let Some(reason) = vet(&folder) {
            return Ok(Err(reason));
        }
        rest.into_iter().filter(|file| wanted(file)).try_for_each(&mut download)?;
        shards(&folder)?.iter().try_for_each(|shard| download(shard))?;
        let manifest = Manifest { revision, sizes, hashes };
        write_atomically(&own.join(MANIFEST), &serde_json::to_vec(&manifest)?)?;
        Ok(Ok((folder, manifest.revision)))
    }
}

fn is_commit(text: &str) -> bool {
    text.len() == 40 && is_revision(text)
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
fn shared(repository: &Path, wanted: &str, pooled: bool) -> Option<(PathBuf, String)> {
    let revision = match is_commit(wanted) {
        true => wanted.to_owned(),
        false => fs::read_to_string(repository.join("refs").join(wanted)).ok()?.trim().to_owned(),
    };
    let folder = repository.join("snapshots").join(&revision);
    let has = |file: &str| folder.join(file).is_file();
    // Going without an optional file that the model does have would silently change its answers.
    let settled = |file| has(file) || repository.join(".no_exist").join(&revision).join(file).exists();
    let pooling = settled("modules.json")
        && (!has("modules.json") || has("1_Pooling/config.json") && settled("sentence_bert_config.json"));
    let present =
        missing(has).is_none() && shards(&folder).is_ok_and(|all| all.iter().all(|shard| has(shard)));
    let whole = present && settled("tokenizer_config.json") && (!pooled || pooling);
    (is_revision(&revision) && whole).then_some((folder, revision))
}

#[cfg(test)]
mod tests;
