//! Some files of a folder as one value, which is a zip archive. Knows nothing of what they hold.

use std::fs::File;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::files::write_scratch;

/// The files at any depth under a folder, in order. Links are followed.
pub fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(false).follow_links(true).sort_by_file_name(Ord::cmp);
    walk.build().flatten().map(ignore::DirEntry::into_path).filter(|path| path.is_file())
}

/// The files are under `folder`. The same files give the same bytes.
pub fn pack(folder: &Path, files: impl IntoIterator<Item = PathBuf>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for path in files {
        zip.start_file_from_path(path.strip_prefix(folder)?, options)?;
        io::copy(&mut File::open(&path)?, &mut zip)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Into a scratch folder.
pub fn unpack(bundle: &[u8], folder: &Path) -> Result<()> {
    let mut zip = ZipArchive::new(Cursor::new(bundle))?;
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index)?;
        let path = folder.join(entry.enclosed_name().context("a bundle's file leads out of its folder")?);
        let mut bytes = Vec::new();
        io::copy(&mut entry, &mut bytes)?;
        write_scratch(&path, &bytes)?;
    }
    Ok(())
}
