use super::*;
use crate::system::files::write_scratch;

/// A root whose one module, `a`, has these elements.
fn project(elements: &str) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().real_path().unwrap();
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
    format!("<build><plugins><plugin><artifactId>{name}</artifactId>{elements}</plugin></plugins></build>")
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
    assert_eq!(answer(&root, Topic::Tests).unwrap().modules[1].sources, [root.join("libs/a/src/test/java")]);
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

#[test]
fn the_release_is_inherited_and_may_be_a_property() {
    let release = |elements: &str| {
        let (_folder, root) = project(elements);
        let top = read_text(&root.join("pom.xml")).unwrap();
        let properties =
            "<properties><java>11</java><maven.compiler.source>1.8</maven.compiler.source></properties>";
        write_scratch(
            &root.join("pom.xml"),
            top.replace("<modules>", &format!("{properties}<modules>")).as_bytes(),
        )
        .unwrap();
        answer(&root, Topic::Main).map(|own| (own.modules[1].dialect.release, own.modules[1].dialect.source))
    };
    let setting = |value| {
        plugin("maven-compiler-plugin", &format!("<configuration><release>{value}</release></configuration>"))
    };
    assert_eq!(release(""), Some((None, Some(8))));
    assert_eq!(release(&setting("${java}")), Some((Some(11), None)));
    assert_eq!(release(&setting("${env.JAVA}")), None);
    assert_eq!(
        release(
            "<properties><maven.compiler.release>${maven.compiler.release}</maven.compiler.release></properties>"
        ),
        None
    );
}

#[test]
fn maven_4_lists_its_subprojects_or_discovers_them() {
    let folders = |model: &str, list: &str| {
        let folder = tempfile::tempdir().unwrap();
        let top = folder.path().real_path().unwrap();
        for (path, body) in [
            (
                "pom.xml",
                format!("<groupId>g</groupId><artifactId>top</artifactId><packaging>pom</packaging>{list}"),
            ),
            ("a/pom.xml", "<parent/><artifactId>a</artifactId>".into()),
            ("b/pom.xml", "<parent/><artifactId>b</artifactId>".into()),
        ] {
            let text = format!("<project xmlns='http://maven.apache.org/POM/{model}'>{body}</project>");
            write_scratch(&top.join(path), text.as_bytes()).unwrap();
        }
        let modules = answer(&top, Topic::Main).unwrap().modules;
        assert!(modules.iter().all(|module| root(&module.folder) == top));
        modules
            .iter()
            .skip(1)
            .map(|own| own.folder.strip_prefix(&top).unwrap().display().to_string())
            .collect::<String>()
    };
    assert_eq!(folders("4.1.0", ""), "ab");
    assert_eq!(folders("4.1.0", "<subprojects><subproject>b</subproject></subprojects>"), "b");
    assert_eq!(folders("4.1.0", "<subprojects/>"), "");
    assert_eq!(folders("4.0.0", ""), "");
}
