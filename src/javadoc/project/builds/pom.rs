//! Reads as much of a `pom.xml` as needs no Maven: its modules, and all of a project that needs nothing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use roxmltree::{Document, Node};

use super::answer::{Answer, Module, Topic};
use crate::javadoc::java::Dialect;
use crate::system::platform::RealPath;
use crate::system::reading::read_text;

/// Plugins that do nothing before the classes are complete, unless an execution binds them to it.
const LATE_PLUGINS: [&str; 10] =
    ["surefire", "failsafe", "jar", "source", "javadoc", "install", "deploy", "site", "clean", "gpg"];

/// How often one property may stand for another.
const MAX_INDIRECTIONS: usize = 8;

struct Pom {
    folder: PathBuf,
    /// `group:artifact`.
    name: String,
    /// The name of the POM that it inherits from.
    parent: Option<String>,
    modules: Vec<PathBuf>,
    /// Its properties, and the compiler's settings as `compiler/release` and the like.
    settings: BTreeMap<String, String>,
    /// Its parent, and its dependencies other than for tests.
    needs: Vec<String>,
    /// None if it takes Maven to tell how they are built.
    sources: Option<PathBuf>,
    /// Whether its modules inherit a source folder.
    moves_sources: bool,
    /// Whether its tests need no library, and lie in the usual folders.
    has_plain_tests: bool,
}

impl Pom {
    fn read(folder: &Path) -> Option<Self> {
        let text = read_text(&folder.join("pom.xml")).ok()?;
        // No real POM nests deeply, and the parser recurses.
        let document = (text.matches('<').count() < 20_000).then(|| Document::parse(&text).ok())??;
        let project = document.root_element();
        let parent = all(project, "parent").next();
        let parent_name = parent.map(|parent| parent_name(parent, folder).unwrap_or_default());
        let inherited = || Some(parent_name.as_ref()?.split_once(':')?.0);
        let group = value(project, "groupId").or_else(inherited).unwrap_or_default();
        let name = |node| {
            let own = value(node, "groupId").filter(|own| *own != "${project.groupId}").unwrap_or(group);
            format!("{own}:{}", value(node, "artifactId").unwrap_or_default())
        };
        let dependencies =
            all(project, "dependencies/dependency").filter(|d| value(*d, "scope") != Some("test"));
        let module = |node: Node| {
            let path = folder.join(node.text()?.trim()).real_path().ok()?;
            Some(if path.is_file() { path.parent()?.to_owned() } else { path })
        };
        let written = value(project, "build/sourceDirectory");
        let sources = written.unwrap_or("src/main/java");
        let sources = sources.trim_start_matches("${project.basedir}/").trim_start_matches("${basedir}/");
        let listed: Vec<_> =
            all(project, "modules/module").chain(all(project, "subprojects/subproject")).collect();
        let mut modules: Vec<_> = listed.iter().copied().filter_map(module).collect();
        let is_clear = is_plain(project) && !sources.contains("${") && modules.len() == listed.len();
        modules.extend(discovered(project, folder));
        Some(Self {
            folder: folder.to_owned(),
            name: name(project),
            needs: dependencies.map(name).chain(parent_name.clone()).collect(),
            parent: parent_name.clone(),
            settings: settings(project),
            sources: is_clear.then(|| folder.join(sources)),
            moves_sources: written.is_some() && !modules.is_empty(),
            has_plain_tests: all(project, "dependencies/dependency")
                .all(|d| value(d, "scope") != Some("test"))
                && ["build/testSourceDirectory", "build/testResources"]
                    .iter()
                    .all(|p| all(project, p).len() == 0),
            modules,
        })
    }

    /// None if it rests on what only Maven can tell: an outside parent, or a property of the environment.
    fn dialect(&self, all: &[Pom]) -> Option<Dialect> {
        let parent = |pom: &&Pom| all.iter().find(|other| Some(&other.name) == pom.parent.as_ref());
        let line: Vec<_> = std::iter::successors(Some(self), parent).take(all.len()).collect();
        let find = |name: &str| line.iter().find_map(|pom| pom.settings.get(name).map(String::as_str));
        let arguments = ["compiler/compilerArgument", "compiler/compilerArgs"].into_iter().filter_map(find);
        let words: Vec<_> =
            arguments.flat_map(str::split_whitespace).flat_map(|own| own.split('=')).collect();
        let setting = |name: &str| {
            let given =
                words.windows(2).rfind(|pair| pair[0].trim_start_matches('-') == name).map(|pair| pair[1]);
            let first = given
                .or_else(|| find(&format!("compiler/{name}")))
                .or_else(|| find(&format!("maven.compiler.{name}")));
            let named = |text: &&str| find(text.strip_prefix("${")?.strip_suffix('}')?);
            std::iter::successors(first, named).take(MAX_INDIRECTIONS).last()
        };
        let version = |name| setting(name).map_or(Some(None), |text| Dialect::version_of(text).map(Some));
        let has_preview = setting("enablePreview").is_some_and(|text| text == "true");
        let dialect = Dialect { release: version("release")?, source: version("source")?, has_preview };
        (dialect.language().is_some() || line.last()?.parent.is_none()).then(|| dialect.under(None))
    }
}

/// Maven 4 lets a POM leave it to the one above, or at `relativePath`, to say its own name.
fn parent_name(parent: Node, folder: &Path) -> Option<String> {
    if let Some(artifact) = value(parent, "artifactId") {
        return Some(format!("{}:{artifact}", value(parent, "groupId").unwrap_or_default()));
    }
    let path = folder.join(value(parent, "relativePath").unwrap_or("..")).real_path().ok()?;
    let above = if path.is_file() { path.parent()? } else { &path };
    // Going only up, it cannot go round in a circle.
    Some(Pom::read(folder.ancestors().skip(1).find(|own| *own == above)?)?.name)
}

/// Under Maven 4's model, an aggregator that lists no subprojects has those of its subfolders.
fn discovered(project: Node, folder: &Path) -> Vec<PathBuf> {
    let model = value(project, "modelVersion").or(project.tag_name().namespace()).unwrap_or("4.0.0");
    let lists = ["modules", "subprojects", "profiles/profile/modules", "profiles/profile/subprojects"];
    if model.ends_with("4.0.0")
        || value(project, "packaging") != Some("pom")
        || lists.iter().any(|list| all(project, list).len() > 0)
    {
        return Vec::new();
    }
    let inside = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut found: Vec<_> =
        inside.filter(|own| own.join("pom.xml").is_file()).flat_map(|own| own.real_path()).collect();
    found.sort();
    found
}

fn settings(project: Node) -> BTreeMap<String, String> {
    let plugins =
        all(project, "build/pluginManagement/plugins/plugin").chain(all(project, "build/plugins/plugin"));
    let compilers = plugins.filter(|plugin| value(*plugin, "artifactId") == Some("maven-compiler-plugin"));
    let of_compiler =
        compilers.flat_map(|plugin| all(plugin, "configuration")).map(|node| ("compiler/", node));
    let groups = all(project, "properties").map(|node| ("", node)).chain(of_compiler);
    let entry = |prefix: &str, node: Node| {
        let texts: Vec<_> = node.descendants().filter(Node::is_text).filter_map(|own| own.text()).collect();
        let text = Some(texts.join(" ")).filter(|_| !texts.is_empty())?;
        Some((format!("{prefix}{}", node.tag_name().name()), text.trim().into()))
    };
    groups
        .flat_map(|(prefix, group)| {
            group.children().filter(Node::is_element).filter_map(move |node| entry(prefix, node))
        })
        .collect()
}

/// Whether the build only compiles the sources and copies `src/main/resources`.
fn is_plain(project: Node) -> bool {
    let is_utf8 = |name: &str| ["utf-8", "utf8"].contains(&&*name.to_lowercase());
    let is_idle = |plugin: Node| {
        let name = value(plugin, "artifactId").unwrap_or_default();
        let name = name.trim_start_matches("maven-").trim_end_matches("-plugin");
        let is_version = |setting: Node| ["source", "target", "release"].contains(&setting.tag_name().name());
        match name {
            "compiler" | "resources" => {
                all(plugin, "executions").next().is_none()
                    && all(plugin, "configuration")
                        .flat_map(|c| c.children())
                        .filter(Node::is_element)
                        .all(is_version)
            }
            _ => LATE_PLUGINS.contains(&name),
        }
    };
    let lacks = |path| all(project, path).next().is_none();
    ["profiles", "build/resources", "build/extensions", "build/sources"].into_iter().all(lacks)
        && lacks("properties/maven.compiler.enablePreview")
        && value(project, "properties/project.build.sourceEncoding").is_none_or(is_utf8)
        && value(project, "packaging").is_none_or(|packaging| ["jar", "pom"].contains(&packaging))
        && all(project, "build/plugins/plugin").all(is_idle)
        && all(project, "build/pluginManagement/plugins/plugin").all(is_idle)
}

/// The elements at a path of names, such as `build/plugins/plugin`.
fn all<'a, 'i>(node: Node<'a, 'i>, path: &str) -> std::vec::IntoIter<Node<'a, 'i>> {
    let step = |nodes: Vec<Node<'a, 'i>>, name: &str| {
        nodes.iter().flat_map(Node::children).filter(|child| child.tag_name().name() == name).collect()
    };
    path.split('/').fold(vec![node], step).into_iter()
}

fn value<'a>(node: Node<'a, '_>, path: &str) -> Option<&'a str> {
    Some(all(node, path).next()?.text()?.trim())
}

/// The POM of a folder and those of its modules, at any depth. None stands for one that cannot be read.
fn tree(folder: &Path) -> Vec<(PathBuf, Option<Pom>)> {
    let (mut found, mut pending) = (Vec::<(PathBuf, _)>::new(), vec![folder.to_owned()]);
    while let Some(folder) = pending.pop() {
        if found.iter().all(|(known, _)| *known != folder) {
            let pom = Pom::read(&folder);
            pending.extend(pom.iter().flat_map(|pom| pom.modules.clone()));
            found.push((folder, pom));
        }
    }
    found
}

/// The folder itself and those of its modules.
pub fn modules(folder: &Path) -> Vec<PathBuf> {
    tree(folder).into_iter().map(|(folder, _)| folder).collect()
}

/// The highest folder whose project has this one as a module, or else the folder itself.
pub fn root(folder: &Path) -> PathBuf {
    let holds = |above: &&Path| modules(above).iter().any(|module| module == folder);
    folder.ancestors().filter(holds).last().unwrap_or(folder).to_owned()
}

/// What Maven would answer, if the modules need nothing but each other and the JDK.
pub fn answer(root: &Path, topic: Topic) -> Option<Answer> {
    let poms: Vec<_> = tree(root).into_iter().map(|(_, pom)| pom).collect::<Option<_>>()?;
    let is_own = |name: &String| poms.iter().any(|pom| pom.name == *name);
    let module = |pom: &Pom| {
        (pom.needs.iter().all(is_own) && !pom.moves_sources).then_some(())?;
        let main = pom.sources.clone()?;
        let sources = match topic {
            Topic::Main => main,
            Topic::Tests => pom.has_plain_tests.then(|| pom.folder.join("src/test/java"))?,
        };
        Some(Module {
            folder: pom.folder.clone(),
            sources: vec![sources],
            resources: vec![pom.folder.join("src").join(topic.name()).join("resources")],
            dialect: pom.dialect(&poms)?,
            ..Module::default()
        })
    };
    let mut modules: Vec<_> = poms.iter().map(module).collect::<Option<_>>()?;
    modules.sort_by(|a, b| a.folder.cmp(&b.folder));
    let answer = Answer { modules };
    (!root.join(".mvn/extensions.xml").exists() && !answer.needs_its_classes()).then_some(answer)
}

/// The real path of each main source folder at, in or around `path` whose POM tells which Java it is in.
pub fn written_dialects(path: &Path) -> Vec<(PathBuf, Dialect)> {
    let Ok(path) = path.real_path() else { return Vec::new() };
    let Some(module) = path.ancestors().find(|folder| folder.join("pom.xml").is_file()) else {
        return Vec::new();
    };
    let poms: Vec<_> = tree(&root(module)).into_iter().filter_map(|(_, pom)| pom).collect();
    let dialect = |pom: &Pom| {
        let sources =
            pom.sources.clone().unwrap_or_else(|| pom.folder.join("src/main/java")).real_path().ok()?;
        let dialect = pom.dialect(&poms).filter(|own| own.language().is_some())?;
        (sources.starts_with(&path) || path.starts_with(&sources)).then_some((sources, dialect))
    };
    poms.iter().filter_map(dialect).collect()
}

#[cfg(test)]
mod tests;
