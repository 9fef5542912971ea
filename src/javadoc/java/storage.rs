//! Reads the entries of jars, within a limit on size.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zip::ZipArchive;

use crate::system::reading::{MAX_BYTES, read_within_limit};

/// A jar or zip file that threads can read side by side.
pub struct Archive {
    zip: ZipArchive<Reopened>,
}

impl Archive {
    pub fn open(path: &Path) -> io::Result<Self> {
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let zip = ZipArchive::new(Reopened { path: Arc::new(path.to_owned()), file: None })?;
        // A clone holds no descriptor, and a classpath can have more jars than a process has those.
        Ok(Self { zip: zip.clone() })
    }

    /// The entries' names, with their indices.
    pub fn entries(&self) -> impl Iterator<Item = (usize, String)> {
        let names = self.zip.file_names().enumerate();
        names.filter_map(|(index, name)| Some((index, name.ok()?.into_owned())))
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.zip.index_for_name(name)
    }

    /// The most that [`Self::read`] unpacks for this entry, since the reader holds it to its declared size.
    pub fn size(&self, index: usize) -> u64 {
        self.zip.by_index_data(index).map_or(0, |entry| entry.size().min(MAX_BYTES))
    }

    pub fn read(&self, index: usize) -> io::Result<Vec<u8>> {
        let mut zip = self.zip.clone();
        let entry = zip.by_index(index)?;
        let size = entry.size();
        read_within_limit(entry, size)
    }
}

/// A file of which each clone has a position of its own, and is opened when first used.
struct Reopened {
    path: Arc<PathBuf>,
    file: Option<BufReader<File>>,
}

impl Reopened {
    fn file(&mut self) -> io::Result<&mut BufReader<File>> {
        match &mut self.file {
            Some(file) => Ok(file),
            closed => Ok(closed.insert(BufReader::new(File::open(&*self.path)?))),
        }
    }
}

impl Clone for Reopened {
    fn clone(&self) -> Self {
        Self { path: self.path.clone(), file: None }
    }
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file()?.read(buffer)
    }
}

impl Seek for Reopened {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file()?.seek(position)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file()?.stream_position()
    }
}
