//! Whether the classes that will run are those of the sources that were read.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::javadoc::java::{ClassName, Jdk, Place, Symbols, Warning};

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

        let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
        let mut outdated = Vec::new();
        for class in classes.iter().filter(|class| class.outer().is_none()) {
            let Some((file, release)) = symbols.class_file(class) else { continue };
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
