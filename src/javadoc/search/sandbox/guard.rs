//! Starts the agent that guards a JVM from within, and reads its trail. The agent is `docoracle.guard` in the harness.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::bounds::{Bounds, Visit};
use crate::system::platform::FileExt;

/// The agent's classes are on the classpath, so its jar needs nothing else.
const MANIFEST: &str =
    "Manifest-Version: 1.0\nPremain-Class: docoracle.guard.Agent\nCan-Retransform-Classes: true\n";

/// The file in which the agent notes visits. It starts with the number of our readings, after each of which the
/// agent notes a path anew. An entry is `o` for opened or `l` for looked at, a path, and a NUL.
pub struct Guarded {
    trail: File,
    readings: u32,
    read: u64,
}

/// The command is `java`, with no main class yet, and works in a folder directly under the scratch folder.
pub fn guard(command: &mut Command, bounds: &Bounds, asm: &Path) -> io::Result<Guarded> {
    let Bounds { scratch, folder, temporary, working, readable, .. } = bounds;
    let mut jar = ZipWriter::new(File::create(scratch.join("guard.jar"))?);
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    jar.start_file("META-INF/MANIFEST.MF", stored)?;
    jar.write_all(MANIFEST.as_bytes())?;
    jar.finish()?;
    let places = [scratch, folder, temporary, working].into_iter().chain(readable);
    let paths = [asm].into_iter().chain(places.map(|path| &**path));
    fs::write(scratch.join("bounds"), paths.map(|path| format!("{}\0", path.display())).collect::<String>())?;
    // Relative, since the option has no way to quote a path with `=` in it.
    command.arg("-javaagent:../guard.jar=../bounds");
    Guarded::create(&scratch.join("trail"))
}

impl Guarded {
    fn create(path: &Path) -> io::Result<Self> {
        let header = 0u32.to_be_bytes();
        fs::write(path, header)?;
        let trail = File::options().read(true).write(true).open(path)?;
        Ok(Self { trail, readings: 0, read: header.len() as u64 })
    }

    /// Those since the last call.
    pub fn visits(&mut self) -> io::Result<Vec<Visit>> {
        self.readings = self.readings.wrapping_add(1);
        self.trail.write_all_at(&self.readings.to_be_bytes(), 0)?;
        let mut bytes = vec![0; self.trail.metadata()?.len().saturating_sub(self.read) as usize];
        self.trail.read_exact_at(&mut bytes, self.read)?;
        // A thread in the background may be halfway through an entry.
        bytes.truncate(bytes.iter().rposition(|&byte| byte == 0).map_or(0, |end| end + 1));
        self.read += bytes.len() as u64;
        let visit = |entry: &[u8]| {
            let (kind, path) = entry.split_first()?;
            Some(Visit { path: String::from_utf8_lossy(path).as_ref().into(), is_opened: *kind == b'o' })
        };
        Ok(bytes.split(|&byte| byte == 0).filter_map(visit).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_entry_is_read_once_and_only_when_it_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("trail");
        let mut guarded = Guarded::create(&path).unwrap();
        let mut agent = File::options().append(true).open(&path).unwrap();
        let visit = |path: &str, is_opened| Visit { path: path.into(), is_opened };

        agent.write_all(b"o/a\0l/b").unwrap();
        assert_eq!(guarded.visits().unwrap(), [visit("/a", true)]);
        agent.write_all(b"c\0").unwrap();
        assert_eq!(guarded.visits().unwrap(), [visit("/bc", false)]);
        assert_eq!(fs::read(&path).unwrap()[..4], [0, 0, 0, 2]);
    }
}
