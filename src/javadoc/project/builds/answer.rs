//! What a build says of itself. Both probes write it as lines of a key, a tab and a value.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::javadoc::java::{Dialect, Jdk};

/// The first line, which is there before a probe adds to the file.
pub const HEADING: &str = "docoracle-answer 1\n";

/// The code that a build is asked about. Either answer has the same form.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Main,
    /// The tests are not compiled for it, so a broken one does not matter.
    Tests,
}

impl Topic {
    /// As the probes know it.
    pub fn name(self) -> &'static str {
        match self {
            Topic::Main => "main",
            Topic::Tests => "test",
        }
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Answer {
    /// By folder.
    pub modules: Vec<Module>,
}

/// Its paths are absolute, and need not exist.
#[derive(Debug, Default, PartialEq)]
pub struct Module {
    pub folder: PathBuf,
    /// Where the build writes.
    pub output: Option<PathBuf>,
    /// Generated ones too.
    pub sources: Vec<PathBuf>,
    pub resources: Vec<PathBuf>,
    /// What the build made of the sources and resources.
    pub classes: Vec<PathBuf>,
    /// All that it needs to compile and run, less the other modules.
    pub libraries: Vec<Library>,
    /// Whether the build does more than compile Java files and copy resources.
    pub has_steps: bool,
    pub dialect: Dialect,
    /// The JDK that compiles it.
    pub toolchain: Option<PathBuf>,
}

#[derive(Debug, PartialEq)]
pub struct Library {
    /// `group:artifact:version`, or anything else for a plain file.
    pub name: String,
    pub path: PathBuf,
}

impl Answer {
    pub fn parse(text: &str) -> Result<Self> {
        let body = text.strip_prefix(HEADING).context("its answer has lost its first line")?;
        let mut modules = BTreeMap::<PathBuf, Module>::new();
        let mut current = None;
        for line in body.lines() {
            let strange = || format!("its answer has the line `{line}`");
            let (key, value) = line.split_once('\t').with_context(strange)?;
            match key {
                "error" => bail!("{value}"),
                "module" => current = Some(PathBuf::from(value)),
                _ => {}
            }
            // A module is described again by each one that needs it.
            let folder = current.clone().with_context(strange)?;
            let module = modules.entry(folder.clone()).or_insert(Module { folder, ..Module::default() });
            let path = module.folder.join(value);
            match key {
                "module" => {}
                "output" => module.output = Some(path),
                "sources" => add(&mut module.sources, path),
                "resources" => add(&mut module.resources, path),
                "classes" => add(&mut module.classes, path),
                "step" => module.has_steps = true,
                "release" => module.dialect.release = Dialect::version_of(value),
                "source" => module.dialect.source = Dialect::version_of(value),
                "preview" => module.dialect.has_preview = true,
                "toolchain" => module.toolchain = Some(path),
                "library" => {
                    let (name, path) = value.split_once('\t').with_context(strange)?;
                    add(&mut module.libraries, Library { name: name.into(), path: module.folder.join(path) });
                }
                _ => bail!(strange()),
            }
        }
        if modules.is_empty() {
            bail!("it described no module");
        }
        for module in modules.values_mut() {
            module.dialect = module.dialect.under(module.toolchain.as_deref().and_then(Jdk::version_at));
        }
        Ok(Self { modules: modules.into_values().collect() })
    }

    /// If not, one run of javac turns the sources into the same classes.
    pub fn needs_its_classes(&self) -> bool {
        let with_code = self.modules.iter().filter(|module| module.sources.iter().any(|root| root.is_dir()));
        let dialects: Vec<_> = with_code.map(|module| module.dialect).collect();
        self.modules.iter().any(|module| module.has_steps || module.needs_its_toolchain())
            || dialects.iter().any(|own| *own != dialects[0])
    }

    /// The names of the first two libraries that differ only in their version.
    pub fn version_conflict(&self) -> Option<(&str, &str)> {
        let mut first = BTreeMap::new();
        self.modules.iter().flat_map(|module| &module.libraries).find_map(|Library { name, .. }| {
            let (artifact, _) = name.rsplit_once(':').filter(|(artifact, _)| artifact.contains(':'))?;
            let known = *first.entry(artifact).or_insert(name);
            (known != name).then_some((known.as_str(), name.as_str()))
        })
    }
}

impl Module {
    /// With no release set, its code may use any internal class of an old JDK, which no later javac has.
    fn needs_its_toolchain(&self) -> bool {
        self.dialect.lenient() != self.dialect && self.toolchain.as_deref().is_some_and(Jdk::is_too_old)
    }

    pub fn is_generated(&self, path: &Path) -> bool {
        self.output.as_ref().is_some_and(|output| path.starts_with(output))
    }
}

pub fn add<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(lines: &[&str]) -> Result<Answer> {
        Answer::parse(&format!("{HEADING}{}\n", lines.join("\n").replace('|', "\t")))
    }

    #[test]
    fn a_module_that_is_described_twice_is_one_module() {
        let answer = parse(&[
            "module|/my app/web",
            "sources|/my app/web/code",
            "module|/my app/core",
            "output|/my app/core/build",
            "sources|/my app/core/build/generated",
            "module|/my app/core",
            "sources|/my app/core/build/generated",
            "sources|src",
            "library|a:b:1|/jars/é b.jar",
        ])
        .unwrap();
        let [core, web] = &answer.modules[..] else { panic!("{answer:?}") };
        assert_eq!(core.sources, ["/my app/core/build/generated", "/my app/core/src"].map(PathBuf::from));
        assert_eq!(
            core.sources.iter().map(|root| core.is_generated(root)).collect::<Vec<_>>(),
            [true, false]
        );
        assert_eq!(core.libraries, [Library { name: "a:b:1".into(), path: "/jars/é b.jar".into() }]);
        assert_eq!(web.sources, [PathBuf::from("/my app/web/code")]);
        assert!(!answer.needs_its_classes());
        assert!(parse(&["module|/a", "module|/b", "step|:b:weave"]).unwrap().needs_its_classes());
    }

    #[test]
    fn only_an_old_toolchain_can_compile_for_itself() {
        let needs_its_classes = |version: &str, setting| {
            let home = tempfile::tempdir().unwrap();
            std::fs::write(home.path().join("release"), format!("JAVA_VERSION=\"{version}\"")).unwrap();
            let toolchain = format!("toolchain|{}", home.path().display());
            parse(&["module|/a", &toolchain, setting]).unwrap().needs_its_classes()
        };
        assert!(needs_its_classes("1.8.0_402", "source|1.8"));
        assert!(!needs_its_classes("1.8.0_402", "release|8") && !needs_its_classes("17.0.2", "source|1.8"));
    }

    #[test]
    fn only_versions_of_one_artifact_conflict() {
        let with = |last| parse(&["module|/a", "library|g:x:1|/1", "library|x.jar|/x", "module|/b", last]);
        assert_eq!(with("library|g:x:2|/2").unwrap().version_conflict(), Some(("g:x:1", "g:x:2")));
        for other in ["library|g:x:1|/1-natives", "library|h:x:2|/2", "library|y.jar|/y"] {
            assert_eq!(with(other).unwrap().version_conflict(), None);
        }
    }

    #[test]
    fn a_broken_answer_is_no_answer() {
        for (lines, why) in [
            (&["module|/a", "error|cannot resolve g:x:1"][..], "cannot resolve g:x:1"),
            (&["sources|/a"], "has the line"),
            (&["module|/a", "library|/no-name"], "has the line"),
            (&["module|/a", "colour|red"], "has the line"),
        ] {
            assert!(parse(lines).unwrap_err().to_string().contains(why), "{lines:?}");
        }
        assert!(Answer::parse(HEADING).is_err() && Answer::parse("module\t/a\n").is_err());
    }
}
