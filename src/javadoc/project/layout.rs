//! Which Java files a path means: a project, a source root, a package, a file or an archive.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use rustc_hash::FxHashSet;

use super::builds::is_project;
use super::parts::Parts;
use super::test_folders::TestFolders;
use crate::javadoc::java::{DocComments, Place, SourceFile, Warning};
use crate::system::platform::RealPath;

pub const MAIN_SOURCES: &str = "src/main/java";
/// Folders of build output and of tests, unless they are packages or modules.
const NOT_MAIN: [&str; 8] =
    ["target", "build", "out", "bin", "node_modules", "test", "tests", "testFixtures"];
/// Tests beside `src/main`.
const TEST_SETS: [&str; 2] = ["test", "testFixtures"];
/// Tests beside any other source root, as in `src` and `test`.
const TEST_FOLDERS: [&str; 2] = ["test", "tests"];
/// No package can have these names. Their Java files are examples, or variants for other releases.
const NEVER_SOURCES: [&str; 3] = ["doc-files", "snippet-files", "META-INF"];

#[derive(Default)]
pub struct Layout {
    /// In the order of the paths, and within each by name.
    pub files: Vec<Arc<SourceFile>>,
    /// The source roots above paths that are only a part of one.
    pub roots: Vec<PathBuf>,
    /// Where the code may expect its resources. Absolute.
    pub resources: Vec<PathBuf>,
    /// The `module-info.java` files that were passed in folders.
    pub modules: Vec<Arc<SourceFile>>,
    /// Those in archives, whose compiled jars list their own services.
    pub archived_modules: Vec<Arc<SourceFile>>,
    /// By the real path of a source folder, for the files that are added from now on.
    pub comments: Vec<(PathBuf, DocComments)>,
    pub warnings: Vec<Warning>,
    /// The real paths of the files and folders that were seen, so that links add nothing twice.
    seen: FxHashSet<PathBuf>,
}

/// What to take from a folder.
#[derive(Clone, Copy, PartialEq)]
enum Take {
    /// It is in a module's main sources.
    Everything,
    /// Its layout is not known.
    AllButTestsAndOutput,
    /// It is in a module, but not in its sources.
    OnlyModules,
}

impl Layout {
    pub fn add(&mut self, path: &Path) -> Result<()> {
        let real = path.real_path().with_context(|| {
            format!(
                "cannot open {}; name a project, a source folder, a file or a sources jar",
                path.display()
            )
        })?;
        if self.seen.contains(&real) {
            return Ok(());
        }
        let (first, seen_before) = (self.files.len(), self.seen.iter().any(|seen| seen.starts_with(&real)));
        if real.is_dir() {
            self.add_folder(path, Take::AllButTestsAndOutput);
        } else if path.extension().is_some_and(|extension| extension == "java") {
            self.add_file(path, real.clone());
        } else {
            self.add_archive(path, real.clone())?;
        }
        if self.files.len() == first && !seen_before {
            bail!(
                "found no Java sources in {}; {}",
                path.display(),
                match real.is_dir() {
                    true => "tests and build output are left out unless you name their folder itself",
                    false => "name the library's sources jar, and give its compiled jar to --classpath",
                }
            );
        }
        self.find_roots(first, &real);
        Ok(())
    }

    /// Adds the folders that a build has named.
    pub fn add_parts(&mut self, parts: &Parts) {
        for folder in &parts.sources {
            // A module whose own folder is its source folder has its output there too.
            self.add_folder(
                folder,
                if is_project(folder) { Take::AllButTestsAndOutput } else { Take::Everything },
            );
        }
        self.roots.extend_from_slice(&parts.other_sources);
        self.resources.extend_from_slice(&parts.resources);
    }

    fn add_archive(&mut self, path: &Path, real: PathBuf) -> Result<()> {
        let files = SourceFile::in_archive(path).with_context(|| {
            format!(
                "cannot read {} as a jar or zip; name a folder, a .java file or a sources jar",
                path.display()
            )
        })?;
        let is_source = |file: &Arc<SourceFile>| {
            file.name().split('/').all(|part| !is_never_source(part) && part != "__MACOSX")
        };
        for file in files.into_iter().filter(is_source) {
            if declares_classes(&file) { &mut self.files } else { &mut self.archived_modules }.push(file);
        }
        self.resources.push(real.clone());
        self.seen.insert(real);
        Ok(())
    }

    fn add_file(&mut self, path: &Path, real: PathBuf) {
        let known = self.comments.iter().find(|(root, _)| real.starts_with(root));
        let file = SourceFile::on_disk_with(path, known.map(|(_, comments)| *comments).unwrap_or_default());
        if self.seen.insert(real) {
            if declares_classes(&file) { &mut self.files } else { &mut self.modules }.push(file);
        }
    }

    fn add_folder(&mut self, folder: &Path, mut take: Take) {
        let Some(real) = folder.real_path().ok().filter(|real| self.seen.insert(real.clone())) else {
            return;
        };
        let is_module = take != Take::Everything && folder.join(MAIN_SOURCES).is_dir();
        if is_module {
            self.add_folder(&folder.join(MAIN_SOURCES), Take::Everything);
            take = Take::OnlyModules;
        }
        for (path, is_link) in self.entries(folder) {
            let name = path.file_name().unwrap_or_default();
            let text = name.to_string_lossy();
            if is_never_source(&text) {
                continue;
            }
            if path.is_dir() {
                let is_left_out = match take {
                    Take::Everything => false,
                    _ if is_module && name == "src" => true,
                    _ if is_module_folder(&path) => false,
                    Take::OnlyModules => NOT_MAIN.contains(&&*text),
                    Take::AllButTestsAndOutput => {
                        let is_other_set = name != "main" && folder.join("main/java").is_dir();
                        (NOT_MAIN.contains(&&*text) || is_other_set) && !is_package(&path)
                    }
                };
                if !is_left_out {
                    self.add_folder(&path, take);
                }
            } else if take != Take::OnlyModules && text.ends_with(".java") {
                let target = is_link.then(|| path.real_path().ok()).flatten();
                self.add_file(&path, target.unwrap_or_else(|| real.join(name)));
            }
        }
    }

    /// Files before folders, each sorted; and whether they are links.
    fn entries(&mut self, folder: &Path) -> Vec<(PathBuf, bool)> {
        let listing = folder.read_dir().inspect_err(|error| {
            let place = Place { file: folder.to_string_lossy().into(), line: 1 };
            self.warnings.push(Warning { place, message: format!("cannot list this folder: {error}") });
        });
        let entry = |entry: std::fs::DirEntry| {
            let kind = entry.file_type().ok()?;
            Some((kind.is_symlink(), kind.is_dir(), entry.path()))
        };
        // Links come last, so that a file is known by its own name.
        let mut entries: Vec<_> = listing.into_iter().flatten().flatten().filter_map(entry).collect();
        entries.sort();
        entries.into_iter().map(|(is_link, _, path)| (path, is_link)).collect()
    }

    /// Infers the source roots of the files from `first` on, which lie at or under `given`.
    fn find_roots(&mut self, first: usize, given: &Path) {
        let mut last: Option<PathBuf> = None;
        for file in &self.files[first..] {
            let Some(path) =
                file.path().filter(|path| last.as_ref().is_none_or(|root| !path.starts_with(root)))
            else {
                continue;
            };
            let folder = path.parent().unwrap_or(path);
            let root = source_root(folder, file.package());
            last = Some(root.clone().unwrap_or_else(|| folder.to_owned()));
            let Some((root, real)) =
                root.and_then(|root| Some((root.clone(), or_here(&root).real_path().ok()?)))
            else {
                continue;
            };
            if !real.starts_with(given) && !self.roots.iter().any(|known| known == or_here(&root)) {
                self.roots.push(or_here(&root).to_owned());
            }
            let beside =
                real.ends_with("java").then(|| real.with_file_name("resources")).filter(|path| path.is_dir());
            for resources in beside.into_iter().chain([real]) {
                if !self.resources.contains(&resources) {
                    self.resources.push(resources);
                }
            }
        }
    }
}

/// By the names of folders, one for each source root of these files.
pub fn tests_beside(files: &[Arc<SourceFile>]) -> Vec<TestFolders> {
    let mut roots = Vec::<PathBuf>::new();
    for (file, path) in files.iter().filter_map(|file| Some((file, file.path()?))) {
        if !roots.iter().any(|root| path.starts_with(root)) {
            roots.extend(path.parent().and_then(|folder| source_root(folder, file.package())));
        }
    }
    roots.iter().filter_map(|root| tests_beside_root(root)).collect()
}

fn tests_beside_root(root: &Path) -> Option<TestFolders> {
    let here = std::env::current_dir().ok()?;
    let root = here.join(root).real_path().ok()?;
    let (sources, resources) = match root.ends_with(MAIN_SOURCES) {
        true => {
            let src = root.ancestors().nth(2)?;
            let named = |kind| TEST_SETS.map(|set| src.join(set).join(kind));
            (named("java"), named("resources"))
        }
        false => {
            let both = TEST_FOLDERS.map(|name| root.with_file_name(name));
            (both.clone(), both)
        }
    };
    let present = |folders: [PathBuf; 2]| folders.into_iter().filter(|own| own.is_dir() && *own != root);
    let shown = |folder: PathBuf| folder.strip_prefix(&here).unwrap_or(&folder).to_owned();
    Some(TestFolders {
        sources: present(sources).map(shown).collect(),
        resources: present(resources).collect(),
        ..TestFolders::default()
    })
}

/// The folder that a package's folder lies under, if it lies where its name says.
fn source_root(folder: &Path, package: &str) -> Option<PathBuf> {
    let strip = |folder: &Path| {
        let depth = Path::new(package).components().count();
        folder.ancestors().nth(depth).filter(|_| folder.ends_with(package)).map(Path::to_owned)
    };
    strip(folder).or_else(|| strip(&or_here(folder).real_path().ok()?))
}

fn or_here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

fn declares_classes(file: &SourceFile) -> bool {
    file.stem() != "module-info"
}

fn is_never_source(name: &str) -> bool {
    name.starts_with('.') && name != "." || NEVER_SOURCES.contains(&name)
}

fn is_module_folder(folder: &Path) -> bool {
    is_project(folder) && folder.join(MAIN_SOURCES).is_dir()
}

/// Whether the folder's own name is a part of the package of the first Java file under it.
fn is_package(folder: &Path) -> bool {
    let mut walk = ignore::WalkBuilder::new(folder);
    let entries = walk.standard_filters(false).sort_by_file_name(Ord::cmp).build().flatten();
    let mut sources =
        entries.filter(|entry| entry.path().extension().is_some_and(|extension| extension == "java"));
    sources.next().is_some_and(|entry| {
        let file = SourceFile::on_disk(entry.path());
        let own = entry.path().parent().unwrap_or(folder);
        file.package().split_terminator('/').count() >= entry.depth()
            && source_root(own, file.package()).is_some()
    })
}
