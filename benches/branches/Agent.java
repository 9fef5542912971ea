package branches;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Probes a library's classes as the JVM defines them. Probes in the jar itself would change what is measured: a search
 * takes inputs from the constants in a class file, and watches its static fields.
 */
public final class Agent implements ClassFileTransformer {
    private static final int PATIENCE_MILLIS = 60_000;
    private static final int TURN_MILLIS = 5;

    /** By class, then by method. */
    private final Map<String, Map<String, List<Site>>> sites = new HashMap<>();
    /** By a class file's bytes, since many loaders define the same ones. */
    private final Map<ByteBuffer, byte[]> probed = new ConcurrentHashMap<>();

    private Agent() {}

    /** The argument is the file that {@link Survey} wrote. */
    public static void premain(String survey, Instrumentation instrumentation)
            throws IOException, InterruptedException {
        Agent agent = new Agent();
        List<Site> all = Files.readAllLines(Path.of(survey)).stream().map(Site::parse).toList();
        int size = all.stream().mapToInt(site -> site.first() + site.count()).max().orElse(Hits.FIRST);
        int[][] switches = new int[size][];
        for (Site site : all) {
            switches[site.first()] = site.cases();
            Map<String, List<Site>> methods = agent.sites.computeIfAbsent(site.owner(), key -> new HashMap<>());
            methods.computeIfAbsent(site.method(), key -> new ArrayList<>()).add(site);
        }
        Hits.start(sharedPage(size), switches);
        // ASM is loaded now, and not in the middle of a call that is short of stack.
        try (InputStream own = Agent.class.getResourceAsStream("Probes.class")) {
            new ClassReader(own).accept(new ClassWriter(0), 0);
        }
        instrumentation.addTransformer(agent);
    }

    /** A sandboxed JVM can write only in folders that go with it, so it waits until the benchmark has a hard link. */
    private static ByteBuffer sharedPage(int size) throws IOException, InterruptedException {
        String name = String.valueOf(ProcessHandle.current().pid()).concat(".hits");
        Path file = Files.createFile(Path.of(System.getProperty("java.io.tmpdir"), name));
        for (int waited = 0; (int) Files.getAttribute(file, "unix:nlink") < 2; waited += TURN_MILLIS) {
            if (waited > PATIENCE_MILLIS) {
                throw new IOException("nobody collects " + file);
            }
            Thread.sleep(TURN_MILLIS);
        }
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            return channel.map(FileChannel.MapMode.READ_WRITE, 0, size);
        } finally {
            Files.delete(file);
        }
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        Map<String, List<Site>> methods = sites.get(name);
        if (methods == null) {
            return null;
        }
        try {
            return probed.computeIfAbsent(ByteBuffer.wrap(bytes), key -> withProbes(bytes, methods));
        } catch (RuntimeException changedOrTooLarge) {
            // The JVM would ignore it, and the figure would be too low.
            Hits.hit(Hits.FAULT);
            return null;
        }
    }

    private static byte[] withProbes(byte[] bytes, Map<String, List<Site>> methods) {
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, 0);
        ClassVisitor prober = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                MethodVisitor copy = super.visitMethod(access, name, type, generic, thrown);
                List<Site> own = methods.get(name.concat(type));
                return own == null ? copy : new Probes(copy, own);
            }
        };
        reader.accept(prober, 0);
        return writer.toByteArray();
    }
}
