//! The user's factories and properties: finds them among the main or the test sources, and makes them ready to run.
//!
//! Tests have a symbol table of their own, so nothing in them can change an oracle. Only the files that a factory
//! uses are compiled, so a broken test elsewhere does not matter.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::compile::{self, Javac};
use super::properties::PropertyClass;
use super::test_folders::TestFolders;
use crate::javadoc::java::{Class, ClassName, Jdk, SourceFile, Symbols, Visibility};
use crate::system::files::write_scratch;
use crate::system::notice::{Notice, Tell};
use crate::system::platform::RealPath;

/// The harness reads this list of top-level classes, in `TestCode`.
const TEST_CLASSES: &str = "META-INF/docoracle/test-classes";
/// Mockito's defaults attach an agent, for which it starts a process or opens a socket. These plugins do neither.
const MOCKITO_PLUGINS: [(&str, &str); 2] = [
    ("MockMaker", "org.mockito.internal.creation.bytebuddy.ByteBuddyMockMaker"),
    ("MemberAccessor", "org.mockito.internal.util.reflection.ReflectionMemberAccessor"),
];

#[derive(Default)]
pub struct Factories {
    pub names: Vec<ClassName>,
    pub properties: Vec<PropertyClass>,
    /// The classes of the main code that they are or that they use.
    pub main_classes: Vec<ClassName>,
    /// The test sources that they are or that they use, by top-level class.
    tests: BTreeMap<ClassName, Arc<SourceFile>>,
    /// Those of the modules that these lie in.
    folders: TestFolders,
    /// Whether the build's classes for them are newer than all the sources that they name.
    is_built: bool,
}

/// What the main code is read from.
pub struct Main<'a> {
    pub symbols: &'a Symbols,
    pub files: &'a [Arc<SourceFile>],
    pub roots: &'a [PathBuf],
    pub classpath: &'a [PathBuf],
    pub jdk: &'a Jdk,
}

impl Main<'_> {
    fn with(&self, tests: &TestFolders) -> Result<Symbols> {
        Symbols::open(
            self.files,
            [self.roots, &tests.sources].concat(),
            &[self.classpath, &tests.classes, &tests.libraries].concat(),
            &self.jdk.home,
        )
    }
}

impl Factories {
    /// `modules` is called only if the main sources lack one of them, since it may run a build.
    pub fn find(
        factories: &[String],
        properties: &[String],
        main: &Main,
        modules: impl FnOnce() -> Vec<TestFolders>,
        tell: Tell,
    ) -> Result<Self> {
        let written = &[factories, properties].concat();
        let read = |mut classes: Vec<Arc<Class>>, symbols: &Symbols| {
            let holders = classes.split_off(factories.len()).into_iter();
            let properties =
                holders.map(|class| PropertyClass::read(class, symbols, tell)).collect::<Result<_>>()?;
            anyhow::Ok(Self { names: names_of(&classes, tell), properties, ..Self::default() })
        };
        let in_main = |name: &String| {
            let class = class_named(name, main.symbols)?;
            main.symbols.file_of(&class.name).map(|_| class)
        };
        if let Some(classes) = written.iter().map(in_main).collect::<Option<Vec<_>>>() {
            let own = read(classes, main.symbols)?;
            return Ok(Self { main_classes: own.all_names().cloned().collect(), ..own });
        }
        let mut modules = modules();
        // Two modules may each have a helper of one name, and a factory means that of its own.
        let has_factory = |root: &PathBuf| {
            let file = |name: &String| format!("{}.java", ClassName::from_binary(name).outermost().path());
            written.iter().any(|name| root.join(file(name)).is_file())
        };
        modules.sort_by_key(|module| !module.sources.iter().any(has_factory));
        let all = merged(modules.iter());
        let symbols = main.with(&all)?;
        let find = |name: &String| {
            // The build's folder may still have a class whose source is gone.
            let is_left_over = |class: &Arc<Class>| {
                symbols.file_of(&class.name).is_none()
                    && symbols.class_file(&class.name).is_some_and(|own| lies_in(&own.file, &all.classes))
            };
            let class = class_named(name, &symbols).filter(|class| !is_left_over(class));
            class.with_context(|| not_found(name, factories.contains(name), &all.sources, &symbols))
        };
        let mut own = read(written.iter().map(find).collect::<Result<_>>()?, &symbols)?;
        own.add_what_they_use(&symbols, main.symbols);
        let is_in_library = own.all_names().any(|name| symbols.file_of(name).is_none());
        let is_used = |module: &&TestFolders| is_in_library || own.tests.values().any(|f| module.holds(f));
        own.folders = merged(modules.iter().filter(is_used));
        own.is_built = own.tests.iter().all(|(name, file)| is_built(name, file, &symbols));
        Ok(own)
    }

    fn all_names(&self) -> impl Iterator<Item = &ClassName> {
        self.names.iter().chain(self.properties.iter().map(|own| &own.class.name))
    }

    fn add_what_they_use(&mut self, symbols: &Symbols, main: &Symbols) {
        let mut pending: Vec<_> = self.all_names().map(ClassName::outermost).collect();
        while let Some(name) = pending.pop() {
            let Some(file) = symbols.file_of(&name) else { continue };
            if main.file_of(&name).is_some() {
                self.main_classes.push(name);
            } else if self.tests.insert(name, file.clone()).is_none() {
                pending.extend(symbols.used_by(&file));
            }
        }
    }

    /// Whether a change to this real path can change what they give.
    pub fn depend_on(&self, path: &Path) -> bool {
        let mut sources = self.tests.values().filter_map(|file| file.path()?.real_path().ok());
        let is_java = path.extension().is_some_and(|extension| extension == "java");
        sources.any(|source| source == path) || !is_java && lies_in(path, &self.folders.resources)
    }

    /// The test source that users know by this name.
    pub fn file(&self, name: &str) -> Option<Arc<SourceFile>> {
        self.tests.values().find(|file| &**file.name() == name).cloned()
    }

    pub fn libraries(&self) -> &[PathBuf] {
        &self.folders.libraries
    }

    /// What goes before the main classes on the classpath, as under a build. `javac` has those and the libraries.
    pub fn prepare(&self, javac: &Javac, scratch: &Path) -> Result<Vec<PathBuf>> {
        if self.all_names().next().is_none() {
            return Ok(Vec::new());
        }
        let settings = scratch.join("settings");
        let holders = self.properties.iter().map(|own| &own.class.name);
        let listing: String =
            self.tests.keys().chain(holders).map(|name| name.outermost().binary() + "\n").collect();
        write_scratch(&settings.join(TEST_CLASSES), listing.as_bytes())?;
        for (kind, plugin) in MOCKITO_PLUGINS {
            let file = settings.join(format!("mockito-extensions/org.mockito.plugins.{kind}"));
            write_scratch(&file, plugin.as_bytes())?;
        }
        Ok([vec![settings], self.classes(javac, scratch)?, self.folders.resources.clone()].concat())
    }

    fn classes(&self, javac: &Javac, scratch: &Path) -> Result<Vec<PathBuf>> {
        if self.tests.is_empty() {
            return Ok(Vec::new());
        }
        let mut compiled = compile::compile_whole(javac, self.tests.values(), scratch)?;
        // A build may let its tests use a later Java than the main code.
        let later = Jdk { dialect: javac.jdk.dialect.unlimited(), ..javac.jdk.clone() };
        if compiled.is_err() && later.dialect != javac.jdk.dialect {
            compiled =
                compile::compile_whole(&Javac { jdk: &later, ..*javac }, self.tests.values(), scratch)?;
        }
        match compiled {
            Ok(classes) => Ok(vec![classes]),
            // The build can do more than javac alone, such as run Lombok.
            Err(_) if self.is_built => Ok(self.folders.classes.clone()),
            Err(errors) => bail!(
                "cannot compile {}:\n{errors}\n\
                 If a library is missing, name the project's folder, so that its build is asked, or add the jar to \
                 --classpath. If the code needs an annotation processor, build the test classes first.",
                match (self.names.is_empty(), self.properties.is_empty()) {
                    (_, true) => "the `factories` of the settings",
                    (true, _) => "the properties",
                    _ => "the properties and the `factories` of the settings",
                }
            ),
        }
    }
}

/// Those of the names that are classes of the main code, of these tests or of their libraries.
pub fn present(names: &[String], main: &Main, tests: &TestFolders) -> Result<Vec<String>> {
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let symbols = main.with(tests)?;
    Ok(names.iter().filter(|name| class_named(name, &symbols).is_some()).cloned().collect())
}

/// A nested class may follow a dot or a dollar sign.
fn class_named(written: &str, symbols: &Symbols) -> Option<Arc<Class>> {
    let nest = |name: &String| name.rsplit_once('.').map(|(outer, inner)| format!("{outer}${inner}"));
    let mut names = std::iter::successors(Some(written.to_owned()), nest);
    names.find_map(|name| symbols.class(&ClassName::from_binary(&name)))
}

/// It warns of those that the search can get nothing from.
fn names_of(classes: &[Arc<Class>], tell: Tell) -> Vec<ClassName> {
    for class in classes {
        let fields = class.fields.iter().map(|field| field.modifiers);
        let mut members = fields.chain(class.methods.iter().map(|method| method.modifiers));
        if !members.any(|own| own.is_static && own.visibility == Visibility::Public) {
            let name = &class.name;
            tell(Notice::Warning(format!(
                "{name}, of `factories` in the settings, has no public static method or field"
            )));
        }
    }
    classes.iter().map(|class| class.name.clone()).collect()
}

fn not_found(name: &str, is_factory: bool, roots: &[PathBuf], symbols: &Symbols) -> String {
    let role = if is_factory { "of `factories` in the settings" } else { "of properties" };
    let start = format!("cannot find the class {name} {role}");
    let file = format!("{}.java", ClassName::from_binary(name).outermost().simple());
    if let Some(own) = symbols.warnings().iter().find(|own| Path::new(&*own.place.file).ends_with(&file)) {
        return format!("{start}: {}:{}: {}", own.place.file, own.place.line, own.message);
    }
    let roots: String = roots.iter().map(|root| format!(", in {}", root.display())).collect();
    format!(
        "{start}; it is not in the main sources{roots} or on the classpath. Write its qualified name, add its \
         source folder to the paths, or add its classes to --classpath"
    )
}

fn is_built(name: &ClassName, file: &Arc<SourceFile>, symbols: &Symbols) -> bool {
    let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    let Some(class) = symbols.class_file(name) else { return false };
    let used = symbols.used_by(file).into_iter().filter_map(|class| symbols.file_of(&class));
    let mut sources = used.chain([file.clone()]);
    sources.all(|source| source.path().and_then(modified) <= modified(&class.file))
}

fn lies_in(path: &Path, folders: &[PathBuf]) -> bool {
    folders.iter().any(|folder| path.starts_with(folder))
}

fn merged<'a>(modules: impl Iterator<Item = &'a TestFolders>) -> TestFolders {
    let mut all = TestFolders::default();
    let add = |list: &mut Vec<PathBuf>, more: &[PathBuf]| {
        let new: Vec<_> = more.iter().filter(|path| !list.contains(path)).cloned().collect();
        list.extend(new);
    };
    for module in modules {
        add(&mut all.sources, &module.sources);
        add(&mut all.resources, &module.resources);
        add(&mut all.classes, &module.classes);
        add(&mut all.libraries, &module.libraries);
    }
    all
}
