package docoracle.guard;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Starts the guard, before any main class. The guard gets a class loader of its own, so the code under test finds no
 * ASM, and gains none of the guard's access to the JDK.
 */
public final class Agent {
    private Agent() {}

    /** The option names a file of paths, each ended by a NUL: ASM's jar, and then the {@link Bounds}. */
    public static void premain(String option, Instrumentation instrumentation) {
        try {
            // Java does not take the prefix with which Windows marks a resolved path.
            String text = Files.readString(Path.of(option))
                    .replace("\\\\?\\UNC\\", "\\\\")
                    .replace("\\\\?\\", "");
            List<String> paths = List.of(text.split("\0"));
            URL harness = Agent.class.getProtectionDomain().getCodeSource().getLocation();
            URL[] jars = {harness, Path.of(paths.get(0)).toUri().toURL()};
            new URLClassLoader(jars, ClassLoader.getPlatformClassLoader())
                    .loadClass("docoracle.guard.Installer")
                    .getMethod("install", Instrumentation.class, List.class)
                    .invoke(null, instrumentation, paths.subList(1, paths.size()));
        } catch (IOException | ReflectiveOperationException | RuntimeException failure) {
            giveUp(failure.getCause() == null ? failure : failure.getCause());
        }
    }

    /** No code may run with half a guard. */
    static void giveUp(Throwable cause) {
        System.err.println("cannot guard this JVM; try another JDK with --jdk: " + cause);
        Runtime.getRuntime().halt(1);
    }
}
