//! Remembers a build's answer for as long as asking again would give the same.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::answer::{Answer, Topic};
use super::build::{Build, PROJECT_FILES, Tool};
use crate::javadoc::java::Jdk;
use crate::system::cache::{Cache, Key};

/// Besides `*.gradle`, `*.gradle.kts`, `*.versions.toml` and `*.lockfile`.
const BUILD_FILES: [&str; 3] = ["pom.xml", "gradle.properties", "lombok.config"];
/// All that they hold is part of the build.
const BUILD_FOLDERS: [&str; 4] = [".mvn", "gradle", "buildSrc", "build-logic"];

pub struct Memory {
    cache: Cache,
    key: Key,
}

impl Memory {
    pub fn open(cache: &Path, build: &Build, topic: Topic, arguments: &[String], jdk: &Jdk) -> Self {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        let variables = ["MAVEN_ARGS", "MAVEN_OPTS", "GRADLE_OPTS", "GRADLE_USER_HOME"].map(variable);
        let question = [
            build.tool.probe().as_ref(),
            topic.name().as_ref(),
            build.folder.as_os_str(),
            jdk.home.as_os_str(),
        ];
        let question = question.into_iter().chain(variables.iter().map(|value| &**value));
        let question =
            Key::of(question.chain(arguments.iter().map(AsRef::as_ref)).map(OsStr::as_encoded_bytes));
        let key = Key::of([question, contents(&build_files(build))].map(|key| key.to_string()));
        Self { cache: Cache::open(cache, "builds"), key }
    }

    pub fn recall(&self) -> Option<Answer> {
        let entry = String::from_utf8(self.cache.get(self.key)?).ok()?;
        let (then, text) = entry.split_once('\n')?;
        Answer::parse(text).ok().filter(|answer| state(answer) == then)
    }

    /// `asked` is when the build started. It may have missed a file that was saved since.
    pub fn keep(&mut self, text: &str, answer: &Answer, asked: SystemTime) {
        let is_newer = |file: &PathBuf| modified(file).is_some_and(|time| time > asked);
        if !inputs(answer).iter().any(is_newer) {
            self.cache.put(vec![(self.key, format!("{}\n{text}", state(answer)).into_bytes())]);
        }
    }
}

/// Changes with anything, beyond the build files, that would make the answer or the build's classes stale.
fn state(answer: &Answer) -> String {
    let modules = || answer.modules.iter();
    let mut made: Vec<_> = modules().flat_map(|module| &module.libraries).map(|l| l.path.clone()).collect();
    made.extend(modules().filter_map(|module| Some(module.toolchain.as_ref()?.join("release"))));
    if answer.needs_its_classes() {
        let generated =
            modules().flat_map(|module| module.sources.iter().filter(|root| module.is_generated(root)));
        let outputs = modules().flat_map(|module| &module.classes).chain(generated);
        made.extend(outputs.flat_map(|output| files_under(output, |_| true)));
    }
    let stamps = made.iter().map(|file| format!("{} {:?}", file.display(), modified(file)));
    format!("{} {}", contents(&inputs(answer)), Key::of(stamps))
}

fn inputs(answer: &Answer) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for module in &answer.modules {
        // A module may lie outside the project's folder.
        files.extend(PROJECT_FILES.map(|name| module.folder.join(name)));
        if answer.needs_its_classes() {
            // Generators read folders such as `src/main/proto`, which no build reports.
            let (all, tests) = (module.folder.join("src"), module.folder.join("src/test"));
            let folders =
                module.sources.iter().chain(&module.resources).filter(|root| !root.starts_with(&all));
            let output = module.output.clone();
            let is_input = move |path: &Path| {
                path != tests && !is_hidden(path) && output.as_ref().is_none_or(|output| path != output)
            };
            let written = folders.chain([&all]).filter(|folder| !module.is_generated(folder));
            files.extend(written.flat_map(|folder| files_under(folder, is_input.clone())));
        }
    }
    files
}

fn build_files(build: &Build) -> Vec<PathBuf> {
    let is_walked = |path: &Path| {
        let is_output = ["target", "build", "node_modules"].iter().any(|name| path.ends_with(name))
            && path.parent().is_some_and(super::is_project)
            && !super::is_project(path);
        !is_output && (!is_hidden(path) || path.file_name() == Some(".mvn".as_ref()))
    };
    let mut files = files_under(&build.root, is_walked);
    files.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut parts = path.strip_prefix(&build.root).unwrap_or(path).iter();
        BUILD_FILES.contains(&&*name)
            || [".gradle", ".gradle.kts", ".versions.toml", ".lockfile"].iter().any(|end| name.ends_with(end))
            || parts.next().is_some_and(|top| BUILD_FOLDERS.iter().any(|folder| top == *folder))
    });
    let home = std::env::home_dir().unwrap_or_default();
    match build.tool {
        Tool::Maven => {
            files.extend(build.root.ancestors().skip(1).map(|folder| folder.join("pom.xml")));
            files.push(home.join(".m2/settings.xml"));
        }
        Tool::Gradle => {
            let own = std::env::var_os("GRADLE_USER_HOME").map_or(home.join(".gradle"), PathBuf::from);
            files.extend(["gradle.properties", "init.gradle", "init.gradle.kts"].map(|name| own.join(name)));
            files.extend(files_under(&own.join("init.d"), |_| true));
        }
    }
    files
}

/// In order. `takes` is asked about files and folders alike.
fn files_under(root: &Path, takes: impl Fn(&Path) -> bool + Send + Sync + 'static) -> Vec<PathBuf> {
    let mut walk = ignore::WalkBuilder::new(root);
    walk.standard_filters(false).follow_links(true).sort_by_file_name(Ord::cmp);
    let entries = walk.filter_entry(move |entry| takes(entry.path())).build().flatten();
    entries
        .filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()))
        .map(|e| e.into_path())
        .collect()
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn contents(files: &[PathBuf]) -> Key {
    let present = files.iter().filter(|file| file.is_file());
    Key::of(present.flat_map(|file| {
        [file.as_os_str().as_encoded_bytes().to_vec(), std::fs::read(file).unwrap_or_default()]
    }))
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

#[cfg(test)]
mod tests {
    use super::super::answer::HEADING;
    use super::*;
    use crate::system::files::write_scratch;

    /// Whether the answer is still recalled after the file is written, or removed if it is a product.
    fn survives(change: &str, has_steps: bool) -> bool {
        let folder = tempfile::tempdir().unwrap();
        let (root, cache) = (folder.path().join("app"), folder.path().join("cache"));
        let products = ["../lib.jar", "build/classes/A.class", "build/generated/G.java"];
        for file in ["build.gradle", "code/A.java"].iter().chain(&products) {
            write_scratch(&root.join(file), b"old").unwrap();
        }
        let step = if has_steps { "step\tweave\n" } else { "" };
        let text = format!(
            "{HEADING}module\t{}\noutput\tbuild\nclasses\tbuild/classes\nsources\tcode\n\
             sources\tbuild/generated\nlibrary\tlib\t../lib.jar\n{step}",
            root.display()
        );
        let (build, jdk) = (
            Build::at(&root).unwrap(),
            Jdk { home: "/jdk".into(), version: 17, dialect: Default::default() },
        );
        let open = || Memory::open(&cache, &build, Topic::Main, &[], &jdk);
        open().keep(&text, &Answer::parse(&text).unwrap(), SystemTime::now());
        match products.contains(&change) {
            true => std::fs::remove_file(root.join(change)).unwrap(),
            false => write_scratch(&root.join(change), b"new").unwrap(),
        }
        open().recall().is_some()
    }

    #[test]
    fn an_answer_lasts_until_what_it_rests_on_changes() {
        let always = [
            "build.gradle",
            "a/build.gradle.kts",
            "gradle/libs.versions.toml",
            "buildSrc/src/P.kt",
            "../lib.jar",
        ];
        let with_steps = [
            "code/A.java",
            "code/B.java",
            "src/main/proto/a.proto",
            "build/classes/A.class",
            "build/generated/G.java",
        ];
        let never = [
            "README.md",
            "src/test/java/T.java",
            "build/tmp/x.gradle",
            "buildSrc/.gradle/lock",
            "code/.A.swp",
        ];
        for (changes, expected) in [(always, [false; 2]), (with_steps, [true, false]), (never, [true; 2])] {
            for change in changes {
                assert_eq!([survives(change, false), survives(change, true)], expected, "{change}");
            }
        }
    }
}
