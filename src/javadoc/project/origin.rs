//! Whether the classes that will run are those of the sources that were read.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::javadoc::java::{ClassName, Jdk, Located, Place, SourceFile, Symbols, Warning};

pub struct Origin {
    /// The JDK whose `src.zip` is among the paths.
    pub sources_jdk: Option<Jdk>,
    /// A build that was asked has made its classes afresh; those that the user names may be old.
    pub is_classpath_given: bool,
}

impl Origin {
    /// What is surely wrong is an error, and what may be is a warning.
    pub fn verify(&self, symbols: &Symbols, jdk: &Jdk, classes: &[ClassName]) -> Result<()> {
        let warn = |class: &ClassName, message: String| {
            if let Some(file) = symbols.file_of(class) {
                symbols.warn(Warning { place: Place { file: file.name().clone(), line: 1 }, message });
            }
        };
        let (home, version) = (jdk.home.display(), jdk.version);
        match (classes.iter().find(|class| symbols.is_in_jdk_package(class)), &self.sources_jdk) {
            (Some(_), Some(owner)) => ensure!(
                owner.home == jdk.home,
                "these are the sources of the JDK {} in {}, and the classes that would run are those of the \
                 JDK {version} in {home}; leave out --jdk, or name that JDK's own lib/src.zip",
                owner.version,
                owner.home.display()
            ),
            (Some(class), None) => warn(
                class,
                format!(
                    "the classes that run in this and the JDK's other packages are those of the JDK {version} in \
                     {home}, whatever these sources say; if they are another JDK's, choose it with --jdk"
                ),
            ),
            (None, _) => {}
        }

        if let Some(release) = jdk.dialect.language().filter(|_| jdk.dialect.has_preview) {
            ensure!(
                release == version,
                "the build uses the preview features of Java {release}, which the JDK {version} in {home} does not \
                 have; choose a JDK {release} with --jdk"
            );
        }

        let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
        let mut outdated = Vec::new();
        for class in classes.iter().filter(|class| class.outer().is_none()) {
            let Some(Located { file, release, has_preview }) = symbols.class_file(class) else { continue };
            ensure!(
                !has_preview || release == version,
                "{class} uses the preview features of Java {release}, which the JDK {version} in {home} cannot \
                 run; choose a JDK {release} with --jdk"
            );
            ensure!(
                release <= version,
                "{class} was compiled for Java {release}, which the JDK {version} in {home} cannot run; choose \
                 a newer one with --jdk"
            );
            let written = symbols.file_of(class).and_then(|source| modified(source.path()?));
            // A library's jar is often older than a checkout of its sources.
            let is_loose = file.extension().is_some_and(|extension| extension == "class");
            if self.is_classpath_given && is_loose && written > modified(&file) {
                outdated.push(class);
            }
        }
        if let Some(first) = outdated.first() {
            let others = match outdated.len() {
                1 => String::new(),
                count => format!(" (the first of {count})"),
            };
            let cure = "build again, or leave the project's own classes out of --classpath";
            warn(first, format!("this file is newer than the class file that runs for it{others}; {cure}"));
        }
        Ok(())
    }
}

/// Whether the classpath has a class of these files that needs this JDK's preview features.
pub fn has_preview_classes(symbols: &Symbols, files: &[Arc<SourceFile>], jdk: &Jdk) -> bool {
    files.par_iter().any(|file| {
        // Unpacking an entry to learn its package would cost much of what parsing it does.
        let package = if file.path().is_some() { file.package() } else { file.folder() };
        let class = symbols.class_file(&ClassName::top_level(package, file.stem()));
        class.is_some_and(|own| own.has_preview && own.release == jdk.version)
    })
}
