//! Reads as much of a `pom.xml` as needs no Maven: its modules, and all of a project that needs nothing.

use std::path::{Path, PathBuf};

use roxmltree::{Document, Node};

use super::answer::{Answer, Module, Topic};
use crate::system::reading::read_text;

/// Plugins that do nothing before the classes are complete, unless an execution binds them to it.
const LATE_PLUGINS: [&str; 10] =
    ["surefire", "failsafe", "jar", "source", "javadoc", "install", "deploy", "site", "clean", "gpg"];

struct Pom {
    folder: PathBuf,
    /// `group:artifact`.
    name: String,
    modules: Vec<PathBuf>,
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
        let group = value(project, "groupId").or_else(|| value(parent?, "groupId")).unwrap_or_default();
        let name = |node| {
            let own = value(node, "groupId").filter(|own| *own != "${project.groupId}").unwrap_or(group);
            format!("{own}:{}", value(node, "artifactId").unwrap_or_default())
        };
        let dependencies =
            all(project, "dependencies/dependency").filter(|d| value(*d, "scope") != Some("test"));
        let module = |node: Node| {
            let path = folder.join(node.text()?.trim()).canonicalize().ok()?;
            Some(if path.is_file() { path.parent()?.to_owned() } else { path })
        };
        let written = value(project, "build/sourceDirectory");
        let sources = written.unwrap_or("src/main/java");
        let sources = sources.trim_start_matches("${project.basedir}/").trim_start_matches("${basedir}/");
        let modules: Vec<_> = all(project, "modules/module").filter_map(module).collect();
        let is_clear = is_plain(project)
            && !sources.contains("${")
            && modules.len() == all(project, "modules/module").count();
        Some(Self {
            folder: folder.to_owned(),
            name: name(project),
            needs: parent.into_iter().chain(dependencies).map(name).collect(),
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
    ["profiles", "build/resources", "build/extensions", "build/sources", "subprojects"].into_iter().all(lacks)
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
            ..Module::default()
        })
    };
    let mut modules: Vec<_> = poms.iter().map(module).collect::<Option<_>>()?;
    modules.sort_by(|a, b| a.folder.cmp(&b.folder));
    (!root.join(".mvn/extensions.xml").exists()).then_some(Answer { modules })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::files::write_scratch;

    /// A root whose one module, `a`, has these elements.
    fn project(elements: &str) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        let name = "<groupId>g</groupId><artifactId>root</artifactId>";
        for (path, body) in [
            ("pom.xml", format!("{name}<modules><module>libs/a</module><module>.</module></modules>")),
            ("libs/a/pom.xml", format!("<parent>{name}</parent><artifactId>a</artifactId>{elements}")),
            ("samples/pom.xml", String::new()),
        ] {
            let text = format!("<project xmlns='http://maven.apache.org/POM/4.0.0'>{body}</project>");
            write_scratch(&root.join(path), text.as_bytes()).unwrap();
        }
        (folder, root)
    }

    fn dependency(elements: &str) -> String {
        format!("<dependencies><dependency><artifactId>x</artifactId>{elements}</dependency></dependencies>")
    }

    fn plugin(name: &str, elements: &str) -> String {
        format!(
            "<build><plugins><plugin><artifactId>{name}</artifactId>{elements}</plugin></plugins></build>"
        )
    }

    #[test]
    fn a_project_that_needs_nothing_is_read_without_maven() {
        for (elements, sources) in [
            (dependency("<scope>test</scope>"), "src/main/java"),
            (plugin("maven-surefire-plugin", ""), "src/main/java"),
            (
                plugin("maven-compiler-plugin", "<configuration> <release>17</release></configuration>"),
                "src/main/java",
            ),
            ("<build><sourceDirectory> ${basedir}/code </sourceDirectory></build>".into(), "code"),
        ] {
            let (_folder, root) = project(&elements);
            assert_eq!(
                answer(&root, Topic::Main).expect(&elements).modules[1].sources,
                [root.join("libs/a").join(sources)]
            );
        }
    }

    #[test]
    fn anything_else_is_left_to_maven() {
        for elements in [
            dependency(""),
            dependency("<scope>runtime</scope>"),
            plugin("build-helper-maven-plugin", ""),
            plugin("maven-compiler-plugin", "<configuration><annotationProcessorPaths/></configuration>"),
            "<build><sourceDirectory>${code}</sourceDirectory></build>".into(),
            "<modules><module>${which}</module></modules>".into(),
            "<profiles/>".into(),
            "<unclosed>".into(),
            "<a>".repeat(100_000),
        ] {
            let (_folder, root) = project(&elements);
            assert_eq!(answer(&root, Topic::Main), None, "{elements:.80}");
        }
    }

    #[test]
    fn tests_that_need_a_library_or_lie_elsewhere_are_left_to_maven() {
        let (_folder, root) = project("");
        assert_eq!(
            answer(&root, Topic::Tests).unwrap().modules[1].sources,
            [root.join("libs/a/src/test/java")]
        );
        let moved = "<build><testSourceDirectory>checks</testSourceDirectory></build>";
        for elements in [&dependency("<scope>test</scope>"), moved] {
            let (_folder, root) = project(elements);
            assert_eq!(answer(&root, Topic::Tests), None, "{elements}");
        }
    }

    #[test]
    fn a_module_finds_the_project_that_lists_it() {
        let (_folder, top) = project("");
        assert_eq!(root(&top.join("libs/a")), top);
        assert_eq!(root(&top.join("samples")), top.join("samples"));
    }
}
