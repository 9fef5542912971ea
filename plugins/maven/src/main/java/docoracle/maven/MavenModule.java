package docoracle.maven;

import docoracle.plugin.Description;
import docoracle.plugin.Dialect;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Reads a module's description out of Maven's model. */
record MavenModule(MavenProject project, MavenSession session, ToolchainManager toolchains) {
    boolean hasSources() {
        return !project.getPackaging().equals("pom") && written().stream().anyMatch(File::isDirectory);
    }

    /** If not, the classes in its output folder may be old. */
    boolean isCompiled() {
        return project.hasLifecyclePhase("compile");
    }

    /** The folder of its highest parent on the disk, wherever Maven was started. */
    File top() {
        MavenProject top = project;
        while (top.getParent() != null && top.getParent().getBasedir() != null) {
            top = top.getParent();
        }
        // A parent may lie in a folder beside its modules.
        File folder = top.getBasedir();
        while (folder != null && !project.getBasedir().toPath().startsWith(folder.toPath())) {
            folder = folder.getParentFile();
        }
        return folder == null ? project.getBasedir() : folder;
    }

    Description describe() {
        List<File> classpath = new ArrayList<>(
                isCompiled()
                        ? List.of(new File(project.getBuild().getOutputDirectory()))
                        : folders(project.getResources()));
        libraries().forEach(library -> classpath.add(library.getFile()));
        List<File> others = new ArrayList<>(files(project.getCompileSourceRoots()));
        others.removeAll(written());
        siblings().forEach(sibling -> others.addAll(files(sibling.getCompileSourceRoots())));
        Description.Tests tests = new Description.Tests(
                files(project.getTestCompileSourceRoots()),
                folders(project.getTestResources()),
                List.of(new File(project.getBuild().getTestOutputDirectory())),
                resolved().map(Artifact::getFile).toList());
        return new Description(
                project.getBasedir(),
                new Description.Main(written(), others, classpath),
                tests,
                dialect(),
                toolchain());
    }

    /** The source folders but for the generated ones. */
    private List<File> written() {
        return files(project.getCompileSourceRoots()).stream()
                .filter(root -> !root.toPath().startsWith(project.getBuild().getDirectory()))
                .toList();
    }

    private Stream<Artifact> resolved() {
        return project.getArtifacts().stream().filter(artifact -> artifact.getFile() != null);
    }

    private Stream<Artifact> libraries() {
        return resolved()
                .filter(artifact -> !String.valueOf(artifact.getScope()).startsWith(Artifact.SCOPE_TEST));
    }

    /** The modules of this build that it depends on, even if {@code --projects} has left them out. */
    private Stream<MavenProject> siblings() {
        Set<String> names = libraries().map(MavenModule::name).collect(Collectors.toSet());
        return session.getAllProjects().stream().filter(other -> names.contains(name(other.getArtifact())));
    }

    private static String name(Artifact artifact) {
        return artifact.getGroupId() + ":" + artifact.getArtifactId() + ":" + artifact.getBaseVersion();
    }

    private List<File> folders(List<Resource> resources) {
        return files(resources.stream().map(Resource::getDirectory).toList());
    }

    private List<File> files(List<String> paths) {
        return paths.stream()
                .map(path -> project.getBasedir().toPath().resolve(path).toFile())
                .toList();
    }

    private Dialect dialect() {
        List<String> arguments = new ArrayList<>();
        setting("source").ifPresent(source -> arguments.add("--source=" + source));
        setting("release").ifPresent(release -> arguments.add("--release=" + release));
        setting("enablePreview").filter(Boolean::parseBoolean).ifPresent(on -> arguments.add("--enable-preview"));
        setting("compilerArgument").ifPresent(arguments::add);
        children("compilerArgs").map(Xpp3Dom::getValue).forEach(arguments::add);
        return Dialect.of(arguments);
    }

    /** As the compiler's plugin chooses it. */
    private File toolchain() {
        Map<String, String> requirements = new HashMap<>();
        children("jdkToolchain").forEach(own -> requirements.put(own.getName(), own.getValue()));
        List<Toolchain> own =
                requirements.isEmpty() ? List.of() : toolchains.getToolchains(session, "jdk", requirements);
        Toolchain toolchain = own.isEmpty() ? toolchains.getToolchainFromBuildContext("jdk", session) : own.get(0);
        String javac = toolchain == null ? null : toolchain.findTool("javac");
        return javac == null
                ? new File(System.getProperty("java.home"))
                : new File(javac).getParentFile().getParentFile();
    }

    private Optional<String> setting(String name) {
        String property = "maven.compiler." + name;
        return configured(name)
                .map(Xpp3Dom::getValue)
                .or(() -> Optional.ofNullable(session.getUserProperties().getProperty(property)))
                .or(() -> Optional.ofNullable(project.getProperties().getProperty(property)));
    }

    private Stream<Xpp3Dom> children(String name) {
        return configured(name).stream().flatMap(setting -> Stream.of(setting.getChildren()));
    }

    /** A setting of the compiler's plugin, for the main sources. */
    private Optional<Xpp3Dom> configured(String name) {
        Plugin plugin = project.getPlugin("org.apache.maven.plugins:maven-compiler-plugin");
        if (plugin == null) {
            return Optional.empty();
        }
        PluginExecution execution = plugin.getExecutionsAsMap().get("default-compile");
        return Stream.of(execution == null ? null : execution.getConfiguration(), plugin.getConfiguration())
                .flatMap(settings -> Stream.ofNullable(settings instanceof Xpp3Dom own ? own.getChild(name) : null))
                .findFirst();
    }
}
