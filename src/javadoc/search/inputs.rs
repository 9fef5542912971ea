//! The present state of all that a transcript can depend on, as digests. Knows nothing of how they are stored.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::plan_folder::Plans;
use super::protocol::{Input, InputKind};
use super::sandbox::bounds::Visit;
use super::transcript::Recording;
use crate::javadoc::java::Contents;
use crate::system::cache::Key;
use crate::system::files::has_changed_since;
use crate::system::platform::RealPath;

/// What is there is no file, and a JVM reads it all the time.
const KERNEL: [&str; 3] = ["/proc", "/sys", "/dev"];

/// What one transcript depends on.
#[derive(Default, Deserialize, Serialize)]
pub struct Dependencies {
    inputs: BTreeSet<Input>,
    /// Beyond the classpath.
    visits: BTreeSet<Visit>,
}

/// The places of a run's own files.
pub struct Places {
    pub scratch: PathBuf,
    /// Where terms and cases are compiled to.
    pub generated: PathBuf,
    /// The JDK and the harness, which every key covers already.
    pub tools: Vec<PathBuf>,
}

pub struct Inputs<'a> {
    contents: &'a Contents,
    places: Places,
    /// The entries of the classpath, also by their real paths, and whether each is a jar.
    entries: Vec<(PathBuf, bool)>,
    /// All but files. What is missing here does not exist.
    planned: FxHashMap<Input, Key>,
    start: SystemTime,
}

impl<'a> Inputs<'a> {
    /// To be called before any JVM runs the code under test.
    pub fn new(contents: &'a Contents, plans: &Plans, own_classes: &[String], places: Places) -> Self {
        let both = |(path, is_jar): (&Path, bool)| {
            [Some(path.to_owned()), path.real_path().ok()]
                .into_iter()
                .flatten()
                .map(move |path| (path, is_jar))
        };
        let classes =
            plans.classes.iter().map(|plan| (InputKind::Plan, plan.class.binary(), Key::of([&plan.json])));
        let own = own_classes.iter().map(|name| (InputKind::Own, name.clone(), Key::of(["own"])));
        let catalog = catalog_digests(&plans.catalog).map(|(name, key)| (InputKind::Catalog, name, key));
        let planned = classes.chain(own).chain(catalog).map(|(kind, name, key)| (Input { kind, name }, key));
        Self {
            contents,
            places,
            entries: contents.entries().flat_map(both).collect(),
            planned: planned.collect(),
            start: SystemTime::now(),
        }
    }

    /// The sandbox also sees what the code reads of the classpath's folders with no class loader's help.
    pub fn of(&self, recording: &Recording) -> Dependencies {
        let mut found = Dependencies { inputs: recording.inputs.clone(), visits: BTreeSet::new() };
        let Places { scratch, tools, .. } = &self.places;
        for visit in &recording.visits {
            let entries = self.entries.iter().filter(|(entry, _)| visit.path.starts_with(entry));
            let entry = entries.max_by_key(|(entry, _)| entry.as_os_str().len());
            let mut covered = tools.iter().chain([scratch]).map(|path| &**path).chain(KERNEL.map(Path::new));
            match entry {
                // Class loaders open jars and look at folders, and the harness says what for.
                Some((entry, is_jar)) if *is_jar || *entry == visit.path && !visit.is_opened => {}
                Some((entry, _)) if entry.starts_with(scratch) == visit.path.starts_with(scratch) => {
                    let name = visit.path.strip_prefix(entry).ok().and_then(Path::to_str).unwrap_or_default();
                    found.inputs.insert(Input { kind: InputKind::File, name: name.into() });
                }
                _ if covered.any(|place| visit.path.starts_with(place)) => {}
                _ => _ = found.visits.insert(visit.clone()),
            }
        }
        found
    }

    /// None if a file beyond the classpath has changed during this run, so that JVMs may have seen another.
    pub fn digest(&self, dependencies: &Dependencies) -> Option<Key> {
        let inputs = dependencies.inputs.iter().map(|input| Some(self.input(input)));
        let visits = dependencies.visits.iter().map(|visit| self.visited(visit));
        inputs.chain(visits).collect::<Option<Vec<_>>>().map(Key::of)
    }

    /// Whether the digests so far are of the classpath that the JVMs saw.
    pub fn is_settled(&self) -> bool {
        self.contents.is_settled()
    }

    fn input(&self, input: &Input) -> Key {
        if input.kind != InputKind::File {
            return Key::of(self.planned.get(input));
        }
        // A generated class counts by its bytes, which hold the constants and the overloads that javac chose.
        let generated = input.name.ends_with(".class").then(|| self.places.generated.join(&input.name));
        Key::of(
            generated.map(|path| Key::of_file(&path)).into_iter().chain([self.contents.file(&input.name)]),
        )
    }

    fn visited(&self, Visit { path, is_opened }: &Visit) -> Option<Key> {
        let digest = match (path.metadata(), is_opened) {
            (Ok(folder), false) if folder.is_dir() => return Some(Key::of(["folder"])),
            (Ok(folder), true) if folder.is_dir() => {
                let names = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.file_name());
                let names: BTreeSet<_> = names.collect();
                Key::of(names.iter().map(|name| name.as_encoded_bytes()).chain([&b"listed"[..]]))
            }
            (Ok(file), false) => Key::of([file.len().to_string()]),
            (Ok(_), true) => Key::of_file(path),
            (Err(error), _) => Key::of([error.kind().to_string()]),
        };
        let nearest = path.ancestors().find(|own| own.exists())?;
        (!has_changed_since(nearest, self.start)).then_some(digest)
    }
}

/// For each component of the catalog, and for its entries by the class that their keys start with.
fn catalog_digests(catalog: &Value) -> impl Iterator<Item = (String, Key)> {
    let mut texts = BTreeMap::<String, Vec<String>>::new();
    for (component, value) in catalog.as_object().into_iter().flatten() {
        texts.insert(component.clone(), vec![value.to_string()]);
        for (key, entry) in value.as_object().into_iter().flatten() {
            let class = key.split_once('#').map_or(&**key, |(class, _)| class);
            texts.entry(format!("{component}/{class}")).or_default().extend([key.clone(), entry.to_string()]);
        }
    }
    texts.into_iter().map(|(name, parts)| (name, Key::of(parts)))
}
