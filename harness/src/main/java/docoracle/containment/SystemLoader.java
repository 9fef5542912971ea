package docoracle.containment;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * The system class loader of a JVM that runs the code under test. It leaves all work to the usual one, and keeps the
 * names that were asked for. The rest of the harness is in another loader, so it gets them through a JDK interface.
 */
public final class SystemLoader extends ClassLoader implements Supplier<Set<String>> {
    static {
        registerAsParallelCapable();
    }

    private final Set<String> names = ConcurrentHashMap.newKeySet();
    private ClassLoader agents;

    /** The JVM calls this. */
    public SystemLoader(ClassLoader usual) {
        super(usual.getName(), usual);
    }

    /** The JVM calls this for each {@code -javaagent}, and does not start without it. */
    void appendToClassPathForInstrumentation(String jar) throws IOException {
        agents = new URLClassLoader(new URL[] {Path.of(jar).toUri().toURL()}, agents == null ? getParent() : agents);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return agents == null ? super.findClass(name) : agents.loadClass(name);
    }

    /** The names on the classpath that were looked for. The empty one stands for all. */
    @Override
    public Set<String> get() {
        return names;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("docoracle.")) {
            return super.loadClass(name, resolve);
        }
        names.add(name.replace('.', '/') + ".class");
        Class<?> found = super.loadClass(name, resolve);
        if (!found.getModule().isNamed()) {
            // What it loads in turn does not come through here.
            names.add("");
        }
        return found;
    }

    @Override
    public URL getResource(String name) {
        names.add(name);
        return super.getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        names.add(name);
        return super.getResources(name);
    }
}
