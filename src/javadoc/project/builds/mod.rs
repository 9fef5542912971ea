//! Learns a Maven or Gradle project's source folders and classpath. Reads no Java.
//!
//! Stale classes are avoided in one of two ways. Where the build only compiles and copies, its classes
//! are never used, so its answer outlasts any edit of the sources. Where it does more, they are used,
//! and it is asked again after every change.

pub(super) mod answer;
mod build;
mod memory;
mod pom;
mod tool;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, anyhow};

use self::answer::{Answer, Module, Topic, add};
use self::build::Tool;
pub use self::build::{Build, is_project};
use self::memory::Memory;
pub use self::pom::written_dialects;
use super::options::{BuildMode, Options};
use super::parts::{Parts, holds_classes};
use super::test_folders::TestFolders;
use crate::javadoc::java::Jdk;
use crate::system::files::cache_folder;
use crate::system::notice::{Notice, Tell};
use crate::system::platform::RealPath;

/// Whether this process was started by a build that another docoracle is asking.
pub fn is_inside_asked_build() -> bool {
    std::env::var_os(tool::ANSWER_VARIABLE).is_some()
}

pub fn parts(build: &Build, options: &Options, jdk: &Jdk, tell: Tell) -> Result<Parts> {
    let answer = answer(build, Topic::Main, options, jdk, tell).map_err(|why| {
        anyhow!("cannot get the classpath of {} from {}: {why:#}", build.folder.display(), build.tool.name())
    })?;
    if let Some((one, other)) = answer.version_conflict() {
        tell(Notice::Warning(format!(
            "the modules use both {one} and {other}, and all run with the first; \
                 check one module's folder at a time to keep them apart"
        )));
    }
    let (mut parts, needs_its_classes) = (Parts::default(), answer.needs_its_classes());
    let is_named = |folder: &Path| build.folder == build.root || folder.starts_with(&build.folder);
    let mut modules: Vec<_> = answer.modules.iter().collect();
    modules.sort_by_key(|module| !is_named(&module.folder));
    for module in &modules {
        for root in &module.sources {
            let is_tested = is_named(&module.folder) && !module.is_generated(root);
            let list = if is_tested { &mut parts.sources } else { &mut parts.other_sources };
            let Ok(root) = root.real_path() else { continue };
            add(list, build.shown(&root));
            if is_tested {
                parts.dialects.push((root, module.dialect));
                parts.toolchains.extend(module.toolchain.clone());
            }
        }
        match needs_its_classes {
            true => module.classes.iter().for_each(|entry| add(&mut parts.classpath, entry.clone())),
            false => parts.resources.extend(module.resources.iter().filter(|root| root.is_dir()).cloned()),
        }
    }
    // A library may have a resource of the same name.
    parts.classpath.extend_from_slice(&parts.resources);
    let libraries = modules.iter().flat_map(|module| &module.libraries);
    libraries.for_each(|library| add(&mut parts.classpath, library.path.clone()));
    parts.classpath.retain(|entry| holds_classes(entry));
    Ok(parts)
}

/// For each module. If the build fails there are none, and a warning says why.
pub fn test_folders(build: &Build, options: &Options, jdk: &Jdk, tell: Tell) -> Vec<TestFolders> {
    let answer = answer(build, Topic::Tests, options, jdk, tell).unwrap_or_else(|why| {
        tell(Notice::Warning(format!(
            "cannot get the test classpath of {} from {}: {why:#}\nLooking for the factories and properties without it.",
            build.folder.display(),
            build.tool.name()
        )));
        Answer::default()
    });
    let real = |folders: &[PathBuf]| folders.iter().flat_map(|own| own.real_path()).collect::<Vec<_>>();
    let folders = |module: &Module| TestFolders {
        sources: real(&module.sources).iter().map(|root| build.shown(root)).collect(),
        resources: real(&module.resources),
        classes: real(&module.classes),
        libraries: module
            .libraries
            .iter()
            .map(|own| own.path.clone())
            .filter(|own| holds_classes(own))
            .collect(),
    };
    answer.modules.iter().map(folders).collect()
}

fn answer(build: &Build, topic: Topic, options: &Options, jdk: &Jdk, tell: Tell) -> Result<Answer> {
    let arguments = &options.build_arguments;
    let may_spare = options.build == BuildMode::Auto;
    // An argument can set a property that the POM's release comes from.
    let is_as_written = build.tool == Tool::Maven && !arguments.iter().any(|own| own.starts_with("-D"));
    if let Some(answer) = (may_spare && is_as_written).then(|| pom::answer(&build.root, topic)).flatten() {
        return Ok(answer);
    }
    let mut memory = Memory::open(&cache_folder(), build, topic, arguments, jdk);
    if let Some(answer) = may_spare.then(|| memory.recall()).flatten() {
        return Ok(answer);
    }
    let program = tool::program(build)?;
    let wanted = if topic == Topic::Tests { "test classpath" } else { "classpath" };
    tell(Notice::Note(format!(
        "asking {} for the {wanted}; this runs the project's build outside the sandbox (--build off \
             prevents it)",
        build.tool.name()
    )));
    let asked = SystemTime::now();
    let text = tool::ask(build, topic, &program, arguments, jdk)?;
    let answer = Answer::parse(&text)?;
    memory.keep(&text, &answer, asked);
    Ok(answer)
}
