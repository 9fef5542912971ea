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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Loads the code under test. A new loader has new static state, so no job depends on an earlier one. */
public final class SubjectLoader extends ClassLoader {
    private static final List<String> SHARED = List.of("docoracle.containment.", "docoracle.replay.");

    private final Classpath classpath;

    public SubjectLoader(Classpath classpath) {
        super("subject", getPlatformClassLoader());
        this.classpath = classpath;
    }

    /** The class files, read once for all loaders. */
    public static final class Classpath {
        private final URLClassLoader resources;
        private final boolean isMetered;
        private final Map<String, ClassFile> files = new ConcurrentHashMap<>();

        public Classpath(List<String> entries, boolean isMetered) {
            this.resources =
                    new URLClassLoader(entries.stream().map(Classpath::url).toArray(URL[]::new), null);
            this.isMetered = isMetered;
        }

        private static URL url(String entry) {
            try {
                return new File(entry).toURI().toURL();
            } catch (IOException malformed) {
                throw new UncheckedIOException(malformed);
            }
        }

        private byte[] read(String name) throws IOException, ClassNotFoundException {
            if (files.containsKey(name)) {
                return files.get(name).metered;
            }
            URL found = resources.findResource(name.replace('.', '/') + ".class");
            if (found == null) {
                throw new ClassNotFoundException(name);
            }
            try (InputStream in = found.openStream()) {
                if (!isMetered) {
                    return in.readAllBytes();
                }
                files.put(name, new ClassFile(in.readAllBytes()));
                return files.get(name).metered;
            }
        }
    }

    /** The integers, strings and classes in the code of a member and its overloads. They make good inputs. */
    public List<Object> constants(Executable member) {
        ClassFile file = classpath.files.get(member.getDeclaringClass().getName());
        String name = member instanceof Method ? member.getName() : "<init>";
        Set<Object> found = file == null ? Set.of() : file.constants.getOrDefault(name, Set.of());
        return found.stream()
                .map(constant -> constant instanceof ClassFile.Tested type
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
