package branches;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Reads a jar, and says which of its classes are safe to explore outside a sandbox and what branches they have. */
public final class Survey {
    /** Classes and methods that lead to files, sockets or processes. */
    private static final Pattern OUTSIDE = Pattern.compile("java/io/(File(?!NotFound)|RandomAccess)|javax?/net/"
            + "|java/nio/(file|channels)/|java/lang/Process|java/lang/Runtime\\.exec|java/util/prefs/"
            + "|java/util/(zip/Zip|jar/Jar)File|java/util/logging/(File|Socket)Handler"
            + "|java/(io/Print(Stream|Writer)|util/Formatter)\\.<init>\\(Ljava/lang/String;");

    private static final Pattern FINDS_RESOURCE = Pattern.compile("java/lang/Class(Loader)?\\.getResources?\\(.*");
    private static final Pattern READS_URL = Pattern.compile("java/net/URL(\\.(openStream|toString)\\(.*)?");

    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;

    private final List<Site> sites = new ArrayList<>();
    private int next = Hits.FIRST;

    private Survey() {}

    /** The arguments are the jar and the file for its sites. Prints each class, as public, hidden or unsafe. */
    public static void main(String[] arguments) throws IOException {
        Map<String, ClassReader> classes = read(arguments[0]);
        Set<String> unsafe = unsafe(classes);
        Survey survey = new Survey();
        classes.forEach((name, reader) -> {
            boolean isUnsafe = unsafe.contains(name);
            System.out.println(name + "\t" + (isUnsafe ? "unsafe" : isPublic(name, classes) ? "public" : "hidden"));
            if (!isUnsafe) {
                survey.add(reader);
            }
        });
        Files.write(Path.of(arguments[1]), survey.sites.stream().map(Site::text).toList());
    }

    private static Map<String, ClassReader> read(String path) throws IOException {
        Map<String, ClassReader> classes = new TreeMap<>();
        try (ZipFile jar = new ZipFile(path)) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                // No class has a hyphen in its name, unlike META-INF and module-info.
                if (entry.getName().endsWith(".class") && !entry.getName().contains("-")) {
                    ClassReader reader = new ClassReader(jar.getInputStream(entry));
                    classes.put(reader.getClassName(), reader);
                }
            }
        }
        return classes;
    }

    /** The classes that name something outside, and those that name one of them. */
    private static Set<String> unsafe(Map<String, ClassReader> classes) {
        Set<String> unsafe = new HashSet<>();
        Map<String, List<String>> names = new TreeMap<>();
        classes.forEach((name, reader) -> names.put(name, named(reader)));
        for (int before = -1; before < unsafe.size(); ) {
            before = unsafe.size();
            names.forEach((name, named) -> {
                if (named.stream().anyMatch(other -> unsafe.contains(other) || OUTSIDE.matcher(other).find())) {
                    unsafe.add(name);
                }
            });
        }
        return unsafe;
    }

    /**
     * The classes and methods in the constant pool, and the types of the methods that others can call. A class may read
     * the URLs of its own resources: to make any other URL, or be given one, it has to name something more.
     */
    private static List<String> named(ClassReader reader) {
        char[] buffer = new char[reader.getMaxStringLength()];
        List<String> named = new ArrayList<>();
        for (int item = 1; item < reader.getItemCount(); item++) {
            int at = reader.getItem(item);
            int tag = at == 0 ? 0 : reader.readByte(at - 1);
            if (tag == CLASS) {
                named.add(reader.readUTF8(at, buffer));
            } else if (tag == METHOD || tag == INTERFACE_METHOD) {
                int method = reader.getItem(reader.readUnsignedShort(at + 2));
                named.add(reader.readClass(at, buffer) + "." + reader.readUTF8(method, buffer)
                        + reader.readUTF8(method + 2, buffer));
            }
        }
        if (named.removeIf(FINDS_RESOURCE.asMatchPredicate())) {
            named.removeIf(READS_URL.asMatchPredicate());
        }
        ClassVisitor visitor = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                if ((access & Opcodes.ACC_PRIVATE) == 0) {
                    named.add(generic == null ? type : generic);
                }
                return null;
            }
        };
        reader.accept(visitor, ClassReader.SKIP_CODE);
        return named;
    }

    /** A nested class's own flags show a protected one as public, so its entry among the inner classes decides. */
    private static boolean isPublic(String name, Map<String, ClassReader> classes) {
        ClassReader reader = classes.get(name);
        if (reader == null) {
            return false;
        }
        boolean[] isPublic = {(reader.getAccess() & Opcodes.ACC_PUBLIC) != 0};
        ClassVisitor visitor = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public void visitInnerClass(String inner, String outer, String simple, int access) {
                if (inner.equals(name)) {
                    isPublic[0] = outer != null && (access & Opcodes.ACC_PUBLIC) != 0 && isPublic(outer, classes);
                }
            }
        };
        reader.accept(visitor, ClassReader.SKIP_CODE);
        return isPublic[0];
    }

    private void add(ClassReader reader) {
        ClassVisitor visitor = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                return new Finder(reader.getClassName(), name + type);
            }
        };
        reader.accept(visitor, ClassReader.SKIP_FRAMES);
    }

    private final class Finder extends MethodVisitor {
        private final String owner;
        private final String method;
        private int line;

        Finder(String owner, String method) {
            super(Opcodes.ASM9);
            this.owner = owner;
            this.method = method;
        }

        @Override
        public void visitLineNumber(int number, Label start) {
            line = number;
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            if (opcode != Opcodes.GOTO && opcode != Opcodes.JSR) {
                addSite(opcode, 2, new int[0]);
            }
        }

        @Override
        public void visitTableSwitchInsn(int least, int most, Label fallback, Label... targets) {
            visitLookupSwitchInsn(fallback, IntStream.rangeClosed(least, most).toArray(), targets);
        }

        /** Keys with one target are one branch. */
        @Override
        public void visitLookupSwitchInsn(Label fallback, int[] keys, Label[] targets) {
            List<Label> distinct = new ArrayList<>(List.of(fallback));
            int[] cases = new int[2 * keys.length];
            for (int index = 0; index < keys.length; index++) {
                if (!distinct.contains(targets[index])) {
                    distinct.add(targets[index]);
                }
                cases[2 * index] = keys[index];
                cases[2 * index + 1] = next + distinct.indexOf(targets[index]);
            }
            addSite(Opcodes.LOOKUPSWITCH, distinct.size(), cases);
        }

        private void addSite(int opcode, int count, int[] cases) {
            sites.add(new Site(owner, method, line, opcode, next, count, cases));
            next += count;
        }
    }
}
