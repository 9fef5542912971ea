//! The files of what is mutated, held in memory. Knows nothing of what they say.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail, ensure};

use super::diff::Lines;
use super::document::Document;
use crate::system::cache::Key;
use crate::system::platform;
use crate::system::scratch::HIDDEN_PREFIX;
use crate::system::text::{characters, to_windows};

const FILE_LIMIT: usize = 20_000;
const SIZE_LIMIT: u64 = 256 << 20;
const TEXT_LIMIT: usize = 16 << 20;
const LEFT_OUT: [&str; 8] =
    [".git", ".hg", ".rasa", ".mypy_cache", "node_modules", "__pycache__", "__MACOSX", ".ipynb_checkpoints"];

/// A clone shares the contents.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    files: BTreeMap<Arc<str>, Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    bytes: Arc<[u8]>,
    is_executable: bool,
    lines: Arc<OnceLock<Lines>>,
}

impl Entry {
    fn new(bytes: Arc<[u8]>, is_executable: bool) -> Self {
        Self { bytes, is_executable, lines: Arc::default() }
    }
}

impl Tree {
    /// A folder, a zip, or one file. Links are followed, so that no copy leads back to the original.
    pub fn read(path: &Path) -> Result<Tree> {
        let mut reading = Reading { tree: Tree::default(), left: SIZE_LIMIT };
        let done = if is_zip(path) { reading.zip(path) } else { reading.folder(path) };
        done.with_context(|| format!("cannot read {}", path.display()))?;
        Ok(reading.tree)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(|name| &**name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.files.contains_key(name)
    }

    pub fn text(&self, name: &str) -> Result<String> {
        let bytes = &self.entry(name)?.bytes;
        ensure!(
            bytes.len() <= TEXT_LIMIT,
            "cannot read {name}: it is over {} MB; split it",
            TEXT_LIMIT >> 20
        );
        // The line ends stay, as they may differ from line to line; but no reader here knows a lone CR.
        let text = characters(bytes.to_vec());
        Ok(if text.contains('\n') { text } else { text.replace('\r', "\n") })
    }

    /// With UTF-8's byte order mark, which [`text`](Self::text) drops. They are found once.
    pub(super) fn lines(&self, name: &str) -> Result<&Lines> {
        let entry = self.entry(name)?;
        if let Some(lines) = entry.lines.get() {
            return Ok(lines);
        }
        let mark = if entry.bytes.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
        let text = self.text(name)?;
        Ok(entry.lines.get_or_init(|| Lines::new(mark, &text)))
    }

    fn entry(&self, name: &str) -> Result<&Entry> {
        self.files.get(name).with_context(|| format!("{name} is missing"))
    }

    pub fn document(&self, name: &str) -> Result<Document> {
        Document::parse(name, self.text(name)?)
    }

    /// In the encoding and with the line ends that the file had, if it was there.
    pub fn set_text(&mut self, name: &str, text: &str) -> Result<()> {
        let (mut form, mut is_executable) = ((ENCODINGS[0], "\n"), false);
        let write = |(encode, line_end): (Encode, &str), text: &str| encode(&text.replace('\n', line_end));
        if let Some(entry) = self.files.get(name) {
            let old = self.text(name)?;
            let mut forms = ["\n", "\r"].into_iter().flat_map(|end| ENCODINGS.map(|encode| (encode, end)));
            let own = forms.find(|&form| write(form, &old).is_some_and(|bytes| *bytes == *entry.bytes));
            form =
                own.with_context(|| format!("cannot write {name} in its own encoding; save it as UTF-8"))?;
            is_executable = entry.is_executable;
        }
        let bytes = write(form, text).unwrap_or_else(|| text.into()).into();
        self.files.insert(name.into(), Entry::new(bytes, is_executable));
        Ok(())
    }

    pub fn retain(&mut self, keeps: impl Fn(&str) -> bool) {
        self.files.retain(|name, _| keeps(name));
    }

    pub fn digest(&self) -> Key {
        Key::of(self.files.iter().flat_map(|(name, entry)| [name.as_bytes(), &entry.bytes]))
    }

    /// Into a folder that holds none of them yet.
    pub fn write(&self, folder: &Path) -> Result<()> {
        for (name, entry) in &self.files {
            let path = folder.join(&**name);
            let write = || {
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                fs::write(&path, &entry.bytes)?;
                match entry.is_executable {
                    true => platform::make_executable(&path),
                    false => Ok(()),
                }
            };
            write().with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

pub fn is_zip(path: &Path) -> bool {
    path.is_file() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// macOS puts a `._` file beside each of the user's, on a disk or in an archive that is not its own.
fn is_left_out(name: &str) -> bool {
    LEFT_OUT.contains(&name) || name.starts_with("._") || name.starts_with(HIDDEN_PREFIX)
}

/// Of a link to nothing, or of one that leads back to itself.
fn leads_nowhere(error: &io::Error) -> bool {
    [io::ErrorKind::NotFound, platform::link_loop().kind()].contains(&error.kind())
}

type Encode = fn(&str) -> Option<Vec<u8>>;

const ENCODINGS: [Encode; 7] = [
    |text| Some(text.into()),
    |text| Some(format!("\u{feff}{text}").into()),
    |text| Some([0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()),
    |text| Some([0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_be_bytes).collect()),
    |text| Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
    |text| Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
    to_windows,
];

struct Reading {
    tree: Tree,
    left: u64,
}

impl Reading {
    /// Sizes are counted as they are read, since a zip can lie about them.
    fn add(&mut self, name: &str, source: impl Read, is_executable: bool) -> Result<()> {
        let mut bytes = Vec::new();
        source.take(self.left + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
        if bytes.len() as u64 > self.left || self.tree.files.len() == FILE_LIMIT {
            bail!(
                "at {name} it passes {} MB or {FILE_LIMIT} files, and each mutant is a copy; name a smaller folder",
                SIZE_LIMIT >> 20
            );
        }
        self.left -= bytes.len() as u64;
        self.tree.files.insert(name.into(), Entry::new(bytes.into(), is_executable));
        Ok(())
    }

    fn folder(&mut self, root: &Path) -> Result<()> {
        let base = if fs::metadata(root)?.is_dir() { root } else { root.parent().unwrap_or(root) };
        let is_wanted = |entry: &ignore::DirEntry| {
            let (name, path) = (entry.file_name().to_string_lossy(), entry.path());
            let is_model =
                name.ends_with(".tar.gz") && path.parent().is_some_and(|up| up.ends_with("models"));
            let is_built = ["pyvenv.cfg", "CACHEDIR.TAG"].iter().any(|mark| path.join(mark).exists());
            !is_left_out(&name) && !is_model && !is_built
        };
        let mut walk = ignore::WalkBuilder::new(root);
        walk.standard_filters(false).follow_links(true).filter_entry(is_wanted).sort_by_file_name(Ord::cmp);
        for entry in walk.build() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) if error.io_error().is_some_and(|io| !leads_nowhere(io)) => {
                    return Err(error.into());
                }
                // A link that leads nowhere, or to a folder above itself.
                Err(_) => continue,
            };
            if entry.file_type().is_some_and(|kind| kind.is_file()) {
                let name = entry.path().strip_prefix(base)?.to_string_lossy();
                let file = File::open(entry.path()).with_context(|| format!("cannot open {name}"))?;
                self.add(&name, &file, platform::is_executable(&file.metadata()?))?;
            }
        }
        Ok(())
    }

    fn zip(&mut self, path: &Path) -> Result<()> {
        let mut archive = zip::ZipArchive::new(io::BufReader::new(File::open(path)?))?;
        for index in 0..archive.len() {
            let entry = archive.by_index(index)?;
            let name = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
            let parts: Vec<_> =
                Path::new(&name).components().filter(|part| *part != Component::CurDir).collect();
            ensure!(
                parts.iter().all(|part| matches!(part, Component::Normal(_))) && !entry.is_symlink(),
                "its entry {name:?} is a link or leads out of its folder; export it again"
            );
            let parts: Vec<_> = parts.iter().map(|part| part.as_os_str().to_string_lossy()).collect();
            if !name.ends_with('/') && !parts.is_empty() && !parts.iter().any(|part| is_left_out(part)) {
                let is_executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
                self.add(&parts.join("/"), entry, is_executable)?;
            }
        }
        // Zipping a folder puts its name before every entry.
        let top = self.tree.names().next().and_then(|name| Some(name[..=name.find('/')?].to_owned()));
        if let Some(top) = top.filter(|top| self.tree.names().all(|name| name.starts_with(top))) {
            let files = std::mem::take(&mut self.tree.files).into_iter();
            self.tree.files = files.map(|(name, entry)| (name[top.len()..].into(), entry)).collect();
        }
        Ok(())
    }
}
