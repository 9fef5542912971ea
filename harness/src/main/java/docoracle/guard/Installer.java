package docoracle.guard;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Has the JDK's classes rewritten, both those that are loaded and those that will be. */
public final class Installer implements ClassFileTransformer {
    private static final String HOSTS = "jdk.net.hosts.file";

    private final Set<String> rewritten = ConcurrentHashMap.newKeySet();
    private final Set<String> found = ConcurrentHashMap.newKeySet();

    private Installer() {}

    public static void install(Instrumentation instrumentation, List<String> paths)
            throws IOException, ReflectiveOperationException, UnmodifiableClassException {
        Bounds bounds = new Bounds(paths);
        keepLookUpsLocal(bounds.scratch);
        Map<String, Set<Module>> opened = Map.of("java.io", Set.of(Installer.class.getModule()));
        instrumentation.redefineModule(File.class.getModule(), Set.of(), Map.of(), opened, Set.of(), Map.of());
        MethodHandles.Lookup io = MethodHandles.privateLookupIn(File.class, MethodHandles.lookup());
        Guard guard = new Guard(bounds, new Sightings(bounds.scratch), File.class.getDeclaredField("path"));
        io.defineClass(Hooks.gate()).getField(Hooks.FIELD).set(null, guard);

        for (Entrance entrance : Entrance.ALL) {
            if (entrance.isInEveryJdk() && !entrance.isFamily()) {
                Class.forName(entrance.owner().replace('/', '.'), false, null);
            }
        }
        Installer installer = new Installer();
        instrumentation.addTransformer(installer, true);
        // The JVM shows a transformer none of the classes that the transformer itself makes it load.
        for (int round = 0; round < 2; round++) {
            instrumentation.retransformClasses(installer.unguarded(instrumentation));
        }
        for (Entrance entrance : Entrance.ALL) {
            if (entrance.isInEveryJdk() && !installer.found.contains(entrance.name())) {
                throw new NoSuchMethodException(entrance.name());
            }
        }
    }

    /** With a file of hosts, the JDK asks no name server. It reads the property once. */
    private static void keepLookUpsLocal(Path scratch) throws IOException, ClassNotFoundException {
        Path hosts = Path.of("/etc/hosts");
        if (!Files.isReadable(hosts)) {
            hosts = Files.writeString(scratch.resolve("hosts"), "127.0.0.1 localhost\n");
        }
        String own = System.getProperty(HOSTS);
        System.setProperty(HOSTS, own == null ? hosts.toString() : own);
        Class.forName(InetAddress.class.getName());
        if (own == null) {
            System.clearProperty(HOSTS);
        }
    }

    private Class<?>[] unguarded(Instrumentation instrumentation) {
        List<Class<?>> classes = new ArrayList<>();
        for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
            String name = loaded.getName().replace('.', '/');
            if (Entrance.mayBeIn(name)
                    && instrumentation.isModifiableClass(loaded)
                    && !rewritten.contains(name)
                    && !Entrance.of(name).isEmpty()) {
                classes.add(loaded);
            }
        }
        return classes.toArray(new Class<?>[0]);
    }

    @Override
    public byte[] transform(
            Module module, ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        if (name == null || !module.isNamed() || !Entrance.mayBeIn(name)) {
            return null;
        }
        try {
            List<Entrance> entrances = Entrance.of(name);
            if (entrances.isEmpty()) {
                return null;
            }
            rewritten.add(name);
            return Hooks.add(bytes, entrances, found);
        } catch (RuntimeException | Error failure) {
            // The JVM would load the class as it is.
            Agent.giveUp(failure);
            return null;
        }
    }
}
