package docoracle;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.maven.eventspy.EventSpy;

/**
 * Runs inside Maven and writes what each module was built from, in the lines that answer.rs reads.
 * Unlike a plugin, it needs no download. It calls Maven by reflection, since it is compiled without it.
 */
public final class MavenProbe implements EventSpy {
    private static final String PROCESSORS = "META-INF/services/javax.annotation.processing.Processor";
    /** Plugins that add nothing to the sources, classes or resources. */
    private static final Set<String> ONLOOKERS = Set.of("maven-enforcer-plugin", "maven-checkstyle-plugin",
            "jacoco-maven-plugin", "apache-rat-plugin", "spotless-maven-plugin", "flatten-maven-plugin");
    /** Settings of the compiler without which the classes would behave the same. */
    private static final Set<String> IDLE_SETTINGS = Set.of("source", "target", "release", "debug", "parameters",
            "showWarnings", "showDeprecation", "failOnWarning", "fork", "optimize", "verbose");
    private static final Pattern VERSION_OPTION = Pattern.compile(" --?(release|source)[ =]+(\\d[\\d.]*)");

    private final boolean isAboutTests = "test".equals(System.getenv("DOCORACLE_TOPIC"));
    private final Map<Object, List<String>> steps = new HashMap<>();
    private final Map<Object, List<String>> dialects = new HashMap<>();
    private Object container;

    @Override
    public void init(Context context) {
        container = context.getData().get("plexus");
    }

    @Override
    public synchronized void onEvent(Object event) throws IOException {
        if (!event.getClass().getName().endsWith("ExecutionEvent")) {
            return;
        }
        try {
            Object project = call(event, "getProject");
            switch (call(event, "getType").toString()) {
                case "MojoStarted" -> observe(project, call(event, "getMojoExecution"), call(event, "getSession"));
                case "ProjectSucceeded" -> {
                    Object session = call(event, "getSession");
                    write(isAboutTests ? describeTests(project, session) : describe(project, session));
                }
                default -> { }
            }
        } catch (ReflectiveOperationException | IOException | RuntimeException failure) {
            // Maven would only log it, and report success.
            Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
            write(List.of("error\t" + cause.toString().replace('\n', ' ')));
        }
    }

    @Override
    public void close() { }

    private void observe(Object project, Object mojo, Object session) throws ReflectiveOperationException, IOException {
        List<String> own = steps.computeIfAbsent(project, key -> new ArrayList<>());
        String plugin = (String) call(mojo, "getArtifactId");
        Object id = call(mojo, "getExecutionId");
        if (plugin.equals("maven-compiler-plugin") && id.equals("default-compile")) {
            removeOutdatedClasses(project);
            Object execution = ((Map<?, ?>) call(call(mojo, "getPlugin"), "getExecutionsAsMap")).get(id);
            Object settings = execution == null ? null : call(execution, "getConfiguration");
            dialects.put(project, dialect(project, settings, session));
            for (Object setting : settings == null ? new Object[0] : (Object[]) call(settings, "getChildren")) {
                String name = (String) call(setting, "getName");
                if (!IDLE_SETTINGS.contains(name) && !(name.equals("encoding") && isUtf8(call(setting, "getValue")))) {
                    own.add(name);
                }
            }
        } else if (!ONLOOKERS.contains(plugin) && !id.equals("default-resources")) {
            own.add(plugin);
        }
    }

    /** The release, the preview features and the JDK that the compiler is about to use. */
    private List<String> dialect(Object project, Object settings, Object session) throws ReflectiveOperationException {
        List<String> lines = new ArrayList<>();
        for (String name : List.of("release", "source", "enablePreview")) {
            Object setting = settings == null ? null : call(settings, "getChild", name);
            Object value = setting == null ? null : call(setting, "getValue");
            for (Object properties : List.of(call(session, "getUserProperties"), call(project, "getProperties"))) {
                value = value == null ? ((Properties) properties).get("maven.compiler." + name) : value;
            }
            if (value != null && !value.equals("false")) {
                lines.add((name.equals("enablePreview") ? "preview" : name) + "\t" + value.toString().strip());
            }
        }
        // They come after the settings, and the last of an option counts.
        Matcher option = VERSION_OPTION.matcher(arguments(settings));
        while (option.find()) {
            lines.add(option.group(1) + "\t" + option.group(2));
        }
        if (String.valueOf(settings).contains("--enable-preview")) {
            lines.add("preview\ttrue");
        }
        Object wanted = settings == null ? null : call(settings, "getChild", "jdkToolchain");
        boolean isChosen = wanted != null || steps.get(project).contains("maven-toolchains-plugin");
        Object toolchain = isChosen ? toolchain(wanted, session) : null;
        Object javac = toolchain == null ? null : call(toolchain, "findTool", "javac");
        if (javac != null) {
            lines.add("toolchain\t" + Path.of((String) javac).getParent().getParent());
        }
        return lines;
    }

    /** Those that the build hands to javac as they are, each after a space. */
    private static String arguments(Object settings) throws ReflectiveOperationException {
        Object single = settings == null ? null : call(settings, "getChild", "compilerArgument");
        Object list = settings == null ? null : call(settings, "getChild", "compilerArgs");
        StringBuilder line = new StringBuilder(single == null ? "" : " " + call(single, "getValue"));
        for (Object argument : list == null ? new Object[0] : (Object[]) call(list, "getChildren")) {
            line.append(' ').append(call(argument, "getValue"));
        }
        return line.toString();
    }

    private Object toolchain(Object wanted, Object session) throws ReflectiveOperationException {
        // Maven 4 does not know it by its name.
        Class<?> role = session.getClass().getClassLoader().loadClass("org.apache.maven.toolchain.ToolchainManager");
        Object manager = call(container, "lookup", role);
        if (wanted != null) {
            Map<Object, Object> requirements = new HashMap<>();
            for (Object requirement : (Object[]) call(wanted, "getChildren")) {
                requirements.put(call(requirement, "getName"), call(requirement, "getValue"));
            }
            List<?> found = (List<?>) call(manager, "getToolchains", session, "jdk", requirements);
            if (!found.isEmpty()) {
                return found.get(0);
            }
        }
        return call(manager, "getToolchainFromBuildContext", "jdk", session);
    }

    private static boolean isUtf8(Object encoding) {
        return encoding == null || encoding.toString().matches("(?i)utf-?8");
    }

    /**
     * Maven goes by modification times, so it misses a source that was moved or unpacked into place.
     * No tool sets back the time of the last status change. The compiler then writes these classes anew.
     */
    private static void removeOutdatedClasses(Object project) throws ReflectiveOperationException, IOException {
        Path classes = Path.of((String) call(call(project, "getBuild"), "getOutputDirectory"));
        boolean isUnix = classes.getFileSystem().supportedFileAttributeViews().contains("unix");
        String changed = isUnix ? "unix:ctime" : "creationTime";
        for (Object folder : list(project, "getCompileSourceRoots")) {
            Path root = Path.of((String) folder);
            try (Stream<Path> files = Files.isDirectory(root) ? Files.walk(root) : Stream.empty()) {
                for (Path source : files.filter(file -> file.toString().endsWith(".java")).toList()) {
                    Path compiled = classes.resolve(root.relativize(source).toString().replaceFirst("java$", "class"));
                    if (Files.exists(compiled) && Files.exists(source) && Files.getLastModifiedTime(compiled)
                            .compareTo((FileTime) Files.getAttribute(source, changed)) < 0) {
                        Files.delete(compiled);
                    }
                }
            }
        }
    }

    private List<String> describe(Object project, Object session) throws ReflectiveOperationException, IOException {
        if (call(project, "getPackaging").equals("pom") && !steps.containsKey(project)) {
            return List.of("module\t" + call(project, "getBasedir"));
        }
        Object build = call(project, "getBuild");
        List<String> lines = new ArrayList<>(List.of("module\t" + call(project, "getBasedir"),
                "output\t" + call(build, "getDirectory"), "classes\t" + call(build, "getOutputDirectory")));
        list(project, "getCompileSourceRoots").forEach(root -> lines.add("sources\t" + root));
        steps.getOrDefault(project, List.of()).forEach(step -> lines.add("step\t" + step));
        lines.addAll(dialects.getOrDefault(project, List.of()));
        Properties properties = (Properties) call(project, "getProperties");
        if (!isUtf8(properties.get("project.build.sourceEncoding"))
                || properties.containsKey("maven.compiler.enablePreview")) {
            lines.add("step\tcompiler properties");
        }
        for (Object resource : list(project, "getResources")) {
            lines.add("resources\t" + call(resource, "getDirectory"));
            if ((Boolean) call(resource, "isFiltering") || call(resource, "getTargetPath") != null) {
                lines.add("step\tfiltered or moved resources");
            }
        }
        Set<String> modules = new HashSet<>();
        for (Object module : list(session, "getProjects")) {
            modules.add(coordinates(module));
        }
        // All but those for tests. The compiler alone would leave out the runtime scope.
        Object filter = filter(session, "ScopeDependencyFilter", String[].class, new String[] {"test"});
        for (Object dependency : dependencies(project, session, filter)) {
            Object artifact = call(dependency, "getArtifact");
            File file = (File) call(artifact, "getFile");
            if (!modules.contains(coordinates(artifact))) {
                lines.add("library\t" + coordinates(artifact) + "\t" + file);
            }
            if (hasProcessor(file)) {
                lines.add("step\tannotation processor " + coordinates(artifact));
            }
        }
        return lines;
    }

    private List<String> describeTests(Object project, Object session) throws ReflectiveOperationException {
        List<String> lines = new ArrayList<>(List.of("module\t" + call(project, "getBasedir")));
        if (call(project, "getPackaging").equals("pom")) {
            return lines;
        }
        lines.add("classes\t" + call(call(project, "getBuild"), "getTestOutputDirectory"));
        list(project, "getTestCompileSourceRoots").forEach(root -> lines.add("sources\t" + root));
        for (Object resource : list(project, "getTestResources")) {
            lines.add("resources\t" + call(resource, "getDirectory"));
        }
        // Another module's test jar is not built, and its sources stand for it.
        List<String> modules = new ArrayList<>();
        for (Object module : list(session, "getProjects")) {
            modules.add(call(module, "getGroupId") + ":" + call(module, "getArtifactId"));
        }
        Object filter = filter(session, "ExclusionsDependencyFilter", Collection.class, modules);
        for (Object dependency : dependencies(project, session, filter)) {
            Object artifact = call(dependency, "getArtifact");
            lines.add("library\t" + coordinates(artifact) + "\t" + call(artifact, "getFile"));
        }
        return lines;
    }

    private static Object filter(Object session, String name, Class<?> type, Object excluded)
            throws ReflectiveOperationException {
        return session.getClass().getClassLoader().loadClass("org.eclipse.aether.util.filter." + name)
                .getConstructor(type).newInstance(excluded);
    }

    private List<?> dependencies(Object project, Object session, Object filter) throws ReflectiveOperationException {
        ClassLoader maven = session.getClass().getClassLoader();
        Object request = maven.loadClass("org.apache.maven.project.DefaultDependencyResolutionRequest")
                .getConstructor().newInstance();
        call(request, "setMavenProject", project);
        call(request, "setRepositorySession", call(session, "getRepositorySession"));
        call(request, "setResolutionFilter", filter);
        Object resolver = call(container, "lookup", "org.apache.maven.project.ProjectDependenciesResolver");
        return list(call(resolver, "resolve", request), "getResolvedDependencies");
    }

    private static boolean hasProcessor(File entry) throws IOException {
        if (!entry.getName().endsWith(".jar")) {
            return new File(entry, PROCESSORS).exists();
        }
        try (ZipFile jar = new ZipFile(entry)) {
            return jar.getEntry(PROCESSORS) != null;
        }
    }

    private static String coordinates(Object owner) throws ReflectiveOperationException {
        return call(owner, "getGroupId") + ":" + call(owner, "getArtifactId") + ":" + call(owner, "getVersion");
    }

    private static List<?> list(Object owner, String getter) throws ReflectiveOperationException {
        return (List<?>) call(owner, getter);
    }

    /** Of overloads, it calls the one that takes the first argument. */
    private static Object call(Object owner, String name, Object... argument) throws ReflectiveOperationException {
        for (Method method : owner.getClass().getMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == argument.length
                    && (argument.length == 0 || method.getParameterTypes()[0].isInstance(argument[0]))) {
                method.setAccessible(true);
                return method.invoke(owner, argument);
            }
        }
        throw new NoSuchMethodException(owner.getClass().getName() + "." + name);
    }

    private static void write(List<String> lines) throws IOException {
        Files.write(Path.of(System.getenv("DOCORACLE_ANSWER")), lines, StandardOpenOption.APPEND);
    }
}
