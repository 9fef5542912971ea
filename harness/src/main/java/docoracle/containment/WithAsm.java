package docoracle.containment;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Runs a part of the harness in a class loader that has ASM too. On the JVM's own classpath, the code under
 * test could find ASM through the system class loader.
 */
public final class WithAsm {
    private WithAsm() {}

    /** The arguments are ASM's jar, a main class, and that class's arguments. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        URL harness = WithAsm.class.getProtectionDomain().getCodeSource().getLocation();
        URL[] jars = {harness, Path.of(arguments[0]).toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader())) {
            Object rest = Arrays.copyOfRange(arguments, 2, arguments.length);
            loader.loadClass(arguments[1]).getMethod("main", String[].class).invoke(null, rest);
        }
    }
}
