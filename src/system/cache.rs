//! The disk cache: bytes by key. Knows nothing of what they mean.
//!
//! A table is two files that only grow: the values, and an index of fixed-size records, which is all
//! that opening reads. A record's checksum covers its key and its value and is checked at every
//! read, so a kill, damage or a mismatched pair of files costs a miss and never a wrong answer.
//! Nothing here fails: what cannot be stored is kept in memory.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read};
use std::path::Path;

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::files::Lock;
use super::platform::FileExt;

/// The folder's name carries the version of the format.
const FOLDER: &str = "tables-v1";
/// A table whose values have passed this many bytes starts afresh.
const SIZE_LIMIT: u64 = 1 << 30;
/// The key (16 bytes), then the value's offset, its length (4 each, little-endian) and the checksum (8).
const RECORD: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key([u8; 16]);

impl Key {
    /// Where one part ends and the next begins is part of the key.
    pub fn of<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> Self {
        let mut hash = Sha256::new();
        for part in parts {
            hash.update((part.as_ref().len() as u64).to_le_bytes());
            hash.update(part);
        }
        Self(array(&hash.finalize()))
    }

    /// Of a file's content, however large. What is no regular file, or cannot be read, has a key of its own.
    pub fn of_file(path: &Path) -> Self {
        let read = || -> io::Result<Self> {
            let (mut file, mut hash, mut buffer) = (File::open(path)?, Sha256::new(), vec![0; 64 << 10]);
            while let count @ 1.. = file.read(&mut buffer)? {
                hash.update(&buffer[..count]);
            }
            Ok(Self(array(&hash.finalize())))
        };
        // Opening a named pipe would wait for ever.
        path.is_file().then(read).and_then(Result::ok).unwrap_or(Self([0; 16]))
    }

    fn checksum(self, value: &[u8]) -> [u8; 8] {
        array(&Sha256::new().chain_update(self.0).chain_update(value).finalize())
    }
}

impl AsRef<[u8]> for Key {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

/// The default cache has no table, and lasts only as long as the run.
#[derive(Debug, Default)]
pub struct Cache {
    table: Option<Table>,
    unstored: FxHashMap<Key, Vec<u8>>,
}

impl Cache {
    /// Opens the table `name` under `root`. What another run adds later is not seen.
    pub fn open(root: &Path, name: &str) -> Self {
        Self::open_within(root, name, SIZE_LIMIT)
    }

    /// The same, for a table that starts afresh once its values have passed `limit` bytes.
    pub fn open_within(root: &Path, name: &str, limit: u64) -> Self {
        Self { table: Table::open(&root.join(FOLDER), name, limit).ok(), ..Self::default() }
    }

    /// Deletes a table. A run that has it open goes on with its own copy.
    pub fn remove(root: &Path, name: &str) {
        for part in ["index", "values"] {
            let _ = fs::remove_file(root.join(FOLDER).join(format!("{name}.{part}")));
        }
    }

    pub fn count(&self) -> usize {
        self.unstored.len() + self.table.as_ref().map_or(0, |table| table.places.len())
    }

    pub fn get(&self, key: Key) -> Option<Vec<u8>> {
        self.unstored.get(&key).cloned().or_else(|| self.table.as_ref()?.get(key))
    }

    /// Stores the entries at once. A key that is put again gets the later value.
    pub fn put(&mut self, entries: Vec<(Key, Vec<u8>)>) {
        if self.unstored.is_empty() && self.table.as_mut().is_some_and(|t| t.append(&entries).is_ok()) {
            return;
        }
        self.unstored.extend(entries);
    }
}

#[derive(Debug)]
struct Place {
    offset: u32,
    length: u32,
    checksum: [u8; 8],
}

#[derive(Debug)]
struct Table {
    index: File,
    values: File,
    places: FxHashMap<Key, Place>,
}

impl Table {
    fn open(folder: &Path, name: &str, limit: u64) -> io::Result<Self> {
        let (index, values) = (folder.join(format!("{name}.index")), folder.join(format!("{name}.values")));
        // Neither need work: a cache that cannot be written can still be read.
        let _ = fs::create_dir_all(folder);
        if fs::metadata(&values).is_ok_and(|values| values.len() > limit) {
            let _ = fs::remove_file(&index).and(fs::remove_file(&values));
        }
        let open = |path: &Path| {
            let writable = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path);
            writable.or_else(|_| File::open(path))
        };
        let mut table = Self { index: open(&index)?, values: open(&values)?, places: FxHashMap::default() };
        let mut records = Vec::new();
        table.index.read_to_end(&mut records)?;
        table.learn(&records);
        Ok(table)
    }

    fn learn(&mut self, records: &[u8]) {
        self.places.extend(records.as_chunks::<RECORD>().0.iter().map(|record| {
            let number = |at: usize| u32::from_le_bytes(array(&record[at..]));
            let place = Place { offset: number(16), length: number(20), checksum: array(&record[24..]) };
            (Key(array(record)), place)
        }));
    }

    fn get(&self, key: Key) -> Option<Vec<u8>> {
        let place = self.places.get(&key)?;
        // A damaged length must not become an allocation.
        if u64::from(place.offset) + u64::from(place.length) > self.values.metadata().ok()?.len() {
            return None;
        }
        let mut value = vec![0; place.length as usize];
        self.values.read_exact_at(&mut value, place.offset.into()).ok()?;
        (key.checksum(&value) == place.checksum).then_some(value)
    }

    fn append(&mut self, entries: &[(Key, Vec<u8>)]) -> io::Result<()> {
        let lock = Lock::take(&self.index)?;
        let start = self.values.metadata()?.len();
        let (mut records, mut values) = (Vec::new(), Vec::new());
        for (key, value) in entries {
            records.extend(key.0);
            for number in [start + values.len() as u64, value.len() as u64] {
                records.extend(u32::try_from(number).map_err(io::Error::other)?.to_le_bytes());
            }
            records.extend(key.checksum(value));
            values.extend_from_slice(value);
        }
        self.values.write_all_at(&values, start)?;
        // Over the half record that a killed run may have left.
        let end = self.index.metadata()?.len();
        self.index.write_all_at(&records, end - end % RECORD as u64)?;
        drop(lock);
        self.learn(&records);
        Ok(())
    }
}

fn array<const N: usize>(bytes: &[u8]) -> [u8; N] {
    *bytes.first_chunk().expect("the caller knows the length")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(number: usize) -> (Key, Vec<u8>) {
        (Key::of([number.to_string()]), format!("value {number}").into_bytes())
    }

    fn hits(cache: &Cache, count: usize) -> usize {
        let found = (0..count).map(entry).filter_map(|(key, value)| Some((cache.get(key)?, value)));
        found.inspect(|(got, value)| assert_eq!(got, value)).count()
    }

    #[test]
    fn values_outlast_the_run_and_the_latest_wins() {
        let root = tempfile::tempdir().unwrap();
        let key = Key::of(["a", "b"]);
        Cache::open(root.path(), "t").put(vec![(key, b"old".to_vec())]);
        Cache::open(root.path(), "t").put(vec![(key, Vec::new())]);
        assert_eq!(Cache::open(root.path(), "t").get(key), Some(Vec::new()));
        assert_eq!(Cache::open(root.path(), "t").get(Key::of(["ab", ""])), None);
        assert_eq!(Cache::open(root.path(), "other").get(key), None);
    }

    #[test]
    fn any_cut_or_flipped_byte_costs_only_misses_and_heals() {
        let root = tempfile::tempdir().unwrap();
        Cache::open(root.path(), "t").put((0..3).map(entry).collect());
        let paths = ["t.index", "t.values"].map(|name| root.path().join(FOLDER).join(name));
        let whole = paths.each_ref().map(|path| fs::read(path).unwrap());
        for (path, bytes) in paths.iter().zip(&whole) {
            for at in 0..bytes.len() {
                let mut flipped = bytes.clone();
                flipped[at] ^= 0xff;
                for (damaged, left) in [(&bytes[..at], at * 3 / bytes.len()), (&flipped, 2)] {
                    paths.iter().zip(&whole).for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
                    fs::write(path, damaged).unwrap();
                    let mut cache = Cache::open(root.path(), "t");
                    assert_eq!(hits(&cache, 3), left, "{} at {at}", path.display());
                    cache.put((0..3).map(entry).collect());
                    assert_eq!(hits(&Cache::open(root.path(), "t"), 3), 3);
                }
            }
        }
    }

    #[test]
    fn runs_at_once_lose_nothing() {
        let root = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for run in 0..4 {
                let mut cache = Cache::open(root.path(), "t");
                scope.spawn(move || (0..500).for_each(|n| cache.put(vec![entry(run * 500 + n)])));
            }
        });
        assert_eq!(hits(&Cache::open(root.path(), "t"), 2000), 2000);
    }

    #[test]
    fn an_unwritable_cache_lasts_for_the_run() {
        let not_a_folder = tempfile::NamedTempFile::new().unwrap();
        let mut cache = Cache::open(not_a_folder.path(), "t");
        cache.put(vec![entry(0)]);
        assert_eq!(hits(&cache, 2), 1);
    }

    #[test]
    fn an_overgrown_table_starts_afresh() {
        let root = tempfile::tempdir().unwrap();
        Cache::open(root.path(), "t").put(vec![entry(0)]);
        let values = root.path().join(FOLDER).join("t.values");
        OpenOptions::new().write(true).open(&values).unwrap().set_len(SIZE_LIMIT + 1).unwrap();
        assert_eq!(hits(&Cache::open(root.path(), "t"), 1), 0);
        assert_eq!(fs::metadata(values).unwrap().len(), 0);
    }
}
