//! What a JVM and docoracle tell each other through shared memory. Knows nothing of the replies.

use std::fs::{self, File};
use std::path::Path;

use anyhow::Result;

use super::sandbox::bounds::Sighting;
use crate::system::platform::FileExt;

/// A page that the harness maps into its memory: three counters of ours, then the id of the thread that
/// makes the calls, and a text of its own. A guard inside the JVM keeps the counters itself.
pub struct Gauge(File);

impl Gauge {
    const SIZE: usize = 4096;
    const WORKER: u64 = 12;
    const CALLEE: usize = 16;

    pub fn create(path: &Path) -> std::io::Result<Self> {
        fs::write(path, [0; Self::SIZE])?;
        File::options().read(true).write(true).open(path).map(Self)
    }

    pub fn counter(&self) -> Result<impl FnMut(u32, &[Sighting]) + Send + 'static> {
        let file = self.0.try_clone()?;
        let mut counts = [0u32; 3];
        Ok(move |thread, sightings: &[Sighting]| {
            // The page is there already, so there is nothing left to go wrong.
            let mut worker = [0; 4];
            let _ = file.read_exact_at(&mut worker, Self::WORKER);
            // A thread that watches a file in the background must not void the calls that it overlaps.
            if ![0, thread].contains(&u32::from_be_bytes(worker)) && sightings == [Sighting::Stray] {
                return;
            }
            for sighting in sightings {
                let index = match sighting {
                    Sighting::Denial => 0,
                    Sighting::Stray => 1,
                    Sighting::Harm => 2,
                };
                counts[index] = counts[index].wrapping_add(1);
                let _ = file.write_all_at(&counts[index].to_be_bytes(), 4 * index as u64);
            }
        })
    }

    pub fn callee(&self) -> Option<String> {
        let mut page = [0; Self::SIZE];
        self.0.read_exact_at(&mut page, 0).ok()?;
        let text = page[Self::CALLEE..].split(|&byte| byte == 0).next()?;
        (!text.is_empty()).then(|| String::from_utf8_lossy(text).into_owned())
    }
}
