package docoracle.containment;

import docoracle.wire.Footprint;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.SecureClassLoader;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.jar.Attributes.Name;

/**
 * Loads the code under test as {@code java} would, with its code sources and its manifests' packages. A new loader
 * has new static state, so no job depends on an earlier one. Of the harness's own classpath it shows only the
 * packages that generated code and laws call, so not ASM.
 */
public final class SubjectLoader extends SecureClassLoader {
    private static final List<String> SHARED =
            List.of("docoracle.containment.", "docoracle.property.", "docoracle.replay.");

    private final boolean outlivesJobs = Footprint.isSettingUp();
    private final Classpath classpath;
    private final Queue<Class<?>> defined = new ConcurrentLinkedQueue<>();
    private final Set<String> initialized = ConcurrentHashMap.newKeySet();

    public SubjectLoader(Classpath classpath) {
        super("subject", getPlatformClassLoader());
        this.classpath = classpath;
    }

    private record ClassFile(byte[] bytes, byte[] original, Origin origin) {}

    /** What the harness itself reads of the classpath is an input too. */
    private static final class Finder extends URLClassLoader {
        Finder(URL[] entries) {
            super(entries, null);
        }

        @Override
        public URL findResource(String name) {
            Footprint.noteFile(name, Footprint.isSettingUp());
            return super.findResource(name);
        }
    }

    /** The class files, read once for all loaders. */
    public static final class Classpath {
        private final URLClassLoader resources;
        private final boolean isMetered;
        private final TestCode testCode;
        private final SubjectLoader common = new SubjectLoader(this);
        private final Map<String, ClassFile> files = new ConcurrentHashMap<>();
        private final Map<String, FieldUses> fieldUses = new HashMap<>();
        private final Map<String, Set<String>> nullTests = new HashMap<>();
        private final Map<String, Origin> origins = new ConcurrentHashMap<>();
        private final Map<String, Map<String, Set<Object>>> constants = new HashMap<>();

        /** Initializers are marked whether or not loops are metered. */
        public Classpath(List<String> entries, boolean isMetered) {
            this.resources = new Finder(entries.stream().map(Classpath::url).toArray(URL[]::new));
            this.isMetered = isMetered;
            this.testCode = new TestCode(resources);
            Metering.warmUp();
        }

        private static URL url(String entry) {
            try {
                return new File(entry).toURI().toURL();
            } catch (IOException malformed) {
                throw new UncheckedIOException(malformed);
            }
        }

        private ClassFile read(String name) throws IOException, ClassNotFoundException {
            if (!files.containsKey(name)) {
                files.put(name, rewritten(name));
            }
            return files.get(name);
        }

        /** By the name of a method. A class that is not from here has none. */
        private Map<String, Set<Object>> constants(String name) {
            ClassFile file = files.get(name);
            return file == null ? Map.of() : constants.computeIfAbsent(name, key -> Constants.of(file.original));
        }

        private ClassFile rewritten(String name) throws IOException, ClassNotFoundException {
            String path = name.replace('.', '/') + ".class";
            URL found = resources.findResource(path);
            if (found == null) {
                throw new ClassNotFoundException(name);
            }
            try (InputStream in = found.openStream()) {
                byte[] bytes = in.readAllBytes();
                boolean isWatched = isMetered && !testCode.makesMocks(name);
                byte[] rewritten = Marking.marked(isWatched ? watched(name, bytes) : bytes);
                return new ClassFile(rewritten, bytes, origin(found, path));
            }
        }

        private static byte[] watched(String name, byte[] bytes) {
            return Metering.metered(Probing.probed(Intercepting.intercepted(name, bytes)));
        }

        /** A jar gives a new copy of its manifest each time that it is asked. */
        private Origin origin(URL found, String path) throws IOException {
            String folder = found.toString().substring(0, found.toString().lastIndexOf('/'));
            if (!origins.containsKey(folder)) {
                origins.put(folder, Origin.of(found, path));
            }
            return origins.get(folder);
        }
    }

    /** The integers, strings and classes in the code of a member and its overloads. They make good inputs. */
    public List<Object> constants(Executable member) {
        String name = member instanceof Method ? member.getName() : "<init>";
        return classpath.constants(member.getDeclaringClass().getName()).getOrDefault(name, Set.of()).stream()
                .map(constant -> constant instanceof Constants.Tested type
                        ? find(type.name().replace('/', '.'))
                        : constant)
                .toList();
    }

    /** Whether the class, or a superclass from here, compares a field of this name with null. */
    public boolean testsForNull(Class<?> type, String field) {
        ClassFile file = type == null ? null : classpath.files.get(type.getName());
        if (file == null) {
            return false;
        }
        Set<String> tested = classpath.nullTests.computeIfAbsent(type.getName(), name -> NullTests.of(file.original));
        return tested.contains(field) || testsForNull(type.getSuperclass(), field);
    }

    public TestCode testCode() {
        return classpath.testCode;
    }

    /** The class of this binary name, not yet initialized, or null if it cannot be loaded. */
    public Class<?> find(String name) {
        try {
            return Class.forName(name, false, this);
        } catch (ClassNotFoundException | LinkageError | SecurityException missing) {
            return null;
        }
    }

    /** In the order of their loading. */
    List<Class<?>> defined() {
        return List.copyOf(defined);
    }

    void noteInitialized(String name) {
        initialized.add(name);
    }

    /** Whether it has an initializer, and that has returned. */
    boolean isInitialized(Class<?> type) {
        return initialized.contains(type.getName());
    }

    /** Of a class that was defined here. */
    FieldUses fieldUses(Class<?> type) {
        return classpath.fieldUses.computeIfAbsent(
                type.getName(), name -> new FieldUses(classpath.files.get(name).bytes));
    }

    /** Whether the class comes from a folder or from the subject's jar, as opposed to a dependency's. */
    boolean isOwn(Class<?> type, Class<?> subject) {
        ClassFile file = type == null || type.getClassLoader() != this ? null : classpath.files.get(type.getName());
        String place = file == null ? "" : file.origin.location().toString();
        ClassFile other = classpath.files.get(subject.getName());
        return place.endsWith("/")
                || other != null && place.equals(other.origin.location().toString());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Footprint.noteFile(name.replace('.', '/') + ".class", outlivesJobs);
        if (SHARED.stream().anyMatch(name::startsWith)) {
            return Class.forName(name);
        }
        try {
            ClassFile file = classpath.read(name);
            if (this != classpath.common && classpath.testCode.isShared(name)) {
                return classpath.common.loadClass(name);
            }
            if (classpath.testCode.includes(name)) {
                // A property may claim what it does with `assert`.
                setClassAssertionStatus(name, true);
            }
            Initializers.step();
            definePackageOf(name, file.origin);
            Class<?> type = defineClass(name, file.bytes, 0, file.bytes.length, file.origin.codeSource());
            defined.add(type);
            return type;
        } catch (IOException | RuntimeException damaged) {
            throw new ClassNotFoundException(name, damaged);
        }
    }

    /** A seal is shown but not enforced, since generated classes lie in the packages that they test. */
    private void definePackageOf(String className, Origin origin) {
        String name = className.substring(0, Math.max(className.lastIndexOf('.'), 0));
        if (!name.isEmpty() && getDefinedPackage(name) == null) {
            definePackage(
                    name,
                    origin.attribute(name, Name.SPECIFICATION_TITLE),
                    origin.attribute(name, Name.SPECIFICATION_VERSION),
                    origin.attribute(name, Name.SPECIFICATION_VENDOR),
                    origin.attribute(name, Name.IMPLEMENTATION_TITLE),
                    origin.attribute(name, Name.IMPLEMENTATION_VERSION),
                    origin.attribute(name, Name.IMPLEMENTATION_VENDOR),
                    Boolean.parseBoolean(origin.attribute(name, Name.SEALED)) ? origin.location() : null);
        }
    }

    @Override
    protected URL findResource(String name) {
        Footprint.noteFile(name, outlivesJobs);
        return classpath.resources.findResource(name);
    }

    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
        Footprint.noteFile(name, outlivesJobs);
        return classpath.resources.findResources(name);
    }
}
