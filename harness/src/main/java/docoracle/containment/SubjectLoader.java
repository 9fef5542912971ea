package docoracle.containment;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Loads the code under test. A new loader has new static state, so no job depends on an earlier one. Of the
 * harness's own classpath it shows only the packages that generated code and laws call, so not ASM.
 */
public final class SubjectLoader extends ClassLoader {
    private static final List<String> SHARED =
            List.of("docoracle.containment.", "docoracle.property.", "docoracle.replay.");

    private final Classpath classpath;

    public SubjectLoader(Classpath classpath) {
        super("subject", getPlatformClassLoader());
        this.classpath = classpath;
    }

    /** The class files, read once for all loaders. */
    public static final class Classpath {
        private final URLClassLoader resources;
        private final boolean isMetered;
        private final Map<String, byte[]> metered = new ConcurrentHashMap<>();
        private final Map<String, Map<String, Set<Object>>> constants = new HashMap<>();

        /** Only a JVM that meters needs ASM. */
        public Classpath(List<String> entries, boolean isMetered) {
            this.resources =
                    new URLClassLoader(entries.stream().map(Classpath::url).toArray(URL[]::new), null);
            this.isMetered = isMetered;
            if (isMetered) {
                Metering.warmUp();
            }
        }

        private static URL url(String entry) {
            try {
                return new File(entry).toURI().toURL();
            } catch (IOException malformed) {
                throw new UncheckedIOException(malformed);
            }
        }

        private byte[] read(String name) throws IOException, ClassNotFoundException {
            if (!isMetered) {
                return original(name);
            } else if (!metered.containsKey(name)) {
                metered.put(name, Metering.metered(original(name)));
            }
            return metered.get(name);
        }

        /** By the name of a method. A class that is not from here has none. */
        private Map<String, Set<Object>> constants(String name) {
            byte[] bytes = metered.get(name);
            return bytes == null ? Map.of() : constants.computeIfAbsent(name, key -> Constants.of(bytes));
        }

        private byte[] original(String name) throws IOException, ClassNotFoundException {
            URL found = resources.findResource(name.replace('.', '/') + ".class");
            if (found == null) {
                throw new ClassNotFoundException(name);
            }
            try (InputStream in = found.openStream()) {
                return in.readAllBytes();
            }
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

    /** The class of this binary name, not yet initialized, or null if it cannot be loaded. */
    public Class<?> find(String name) {
        try {
            return Class.forName(name, false, this);
        } catch (ClassNotFoundException | LinkageError | SecurityException missing) {
            return null;
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (SHARED.stream().anyMatch(name::startsWith)) {
            return Class.forName(name);
        }
        try {
            byte[] bytes = classpath.read(name);
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException | RuntimeException damaged) {
            throw new ClassNotFoundException(name, damaged);
        }
    }

    @Override
    protected URL findResource(String name) {
        return classpath.resources.findResource(name);
    }

    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
        return classpath.resources.findResources(name);
    }
}
