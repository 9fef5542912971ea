package docoracle.containment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import subjects.Subjects;

class MeteringTest {
    /** The bytes of {@link #countdown}'s method, less its padding. */
    private static final int COUNTDOWN_SIZE = 9;

    @TempDir
    Path folder;

    private static SubjectLoader loader(String entry) {
        return new SubjectLoader(new SubjectLoader.Classpath(List.of(entry), true));
    }

    private static Object call(Class<?> type, String method, int argument) throws ReflectiveOperationException {
        Fuel.fill(1);
        return type.getMethod(method, int.class).invoke(null, argument);
    }

    /** A class whose method {@code run} counts its argument down to 0. */
    private static byte[] countdown(int version, int padding, int returning) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(version, Opcodes.ACC_PUBLIC, "Countdown", null, "java/lang/Object", null);
        MethodVisitor method = writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "run", "(I)I", null, null);
        Label loop = new Label();
        method.visitLabel(loop);
        if (version >= Opcodes.V1_6) {
            method.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
        }
        method.visitIincInsn(0, -1);
        method.visitVarInsn(Opcodes.ILOAD, 0);
        method.visitJumpInsn(Opcodes.IFGT, loop);
        for (int index = 0; index < padding; index++) {
            method.visitInsn(Opcodes.NOP);
        }
        method.visitVarInsn(Opcodes.ILOAD, 0);
        method.visitInsn(returning);
        method.visitMaxs(1, 1);
        return writer.toByteArray();
    }

    private Class<?> load(byte[] countdown) throws IOException {
        Files.write(folder.resolve("Countdown.class"), countdown);
        return loader(folder.toString()).find("Countdown");
    }

    @ParameterizedTest
    @CsvSource({"sum, 0, 0, 0", "sum, 10, 45, 10", "testedLast, 10, 10, 9", "nested, 3, 6, 12"})
    void eachBackwardJumpThatIsTakenBurnsOnce(String method, int argument, long result, int burnt) throws Exception {
        assertEquals(result, call(loader(Subjects.folder()).find("subjects.Loops"), method, argument));
        assertEquals(burnt, Fuel.burnt());
        assertFalse(Fuel.ranOut());
    }

    @Test
    void anEndlessLoopIsEndedAndItsMethodCannotCatchThat() {
        Class<?> loops = loader(Subjects.folder()).find("subjects.Loops");
        Throwable thrown = assertThrows(InvocationTargetException.class, () -> call(loops, "swallowing", 0));
        assertEquals("the call looped for too long", thrown.getCause().getMessage());
        assertTrue(Fuel.ranOut());
    }

    @ParameterizedTest
    @CsvSource({"numbers", "texts", "letters"})
    void anArrayOverTheLimitIsRefusedBeforeItIsMade(String method) throws Exception {
        Class<?> loops = loader(Subjects.folder()).find("subjects.Loops");
        assertEquals(1000, call(loops, method, 1000));
        Throwable thrown = assertThrows(InvocationTargetException.class, () -> call(loops, method, 50 << 20));
        assertEquals("the call took too much memory", thrown.getCause().getMessage());
        assertTrue(new Memory().endCall());
    }

    @ParameterizedTest(name = "version {0} with {1} bytes of padding")
    @CsvSource({"46, 0", "50, 0", "61, 0", "46, 40000", "61, 40000"})
    void oldClassesAndLongJumpsAreMetered(int version, int padding) throws Exception {
        assertEquals(0, call(load(countdown(version, padding, Opcodes.IRETURN)), "run", 5));
        assertEquals(4, Fuel.burnt());
    }

    @Test
    void aMethodWithNoRoomForADetourLoadsUnmetered() throws Exception {
        assertEquals(0, call(load(countdown(Opcodes.V17, 0xffff - COUNTDOWN_SIZE, Opcodes.IRETURN)), "run", 5));
        assertEquals(0, Fuel.burnt());
    }

    @Test
    void aClassOfAJavaThatAsmDoesNotKnowIsMeteredAndKeepsItsVersion() throws Exception {
        byte[] metered = Metering.metered(countdown(120, 0, Opcodes.IRETURN));
        assertEquals(120, ClassFiles.version(metered));

        Files.write(folder.resolve("Countdown.class"), ClassFiles.withVersion(metered, Opcodes.V17));
        var plain = new SubjectLoader(new SubjectLoader.Classpath(List.of(folder.toString()), false));
        call(plain.find("Countdown"), "run", 5);
        assertEquals(4, Fuel.burnt());
    }

    @Test
    void aDamagedClassIsLeftForTheJvmToRefuse() throws Exception {
        byte[] cut = Arrays.copyOf(countdown(Opcodes.V17, 0, Opcodes.IRETURN), 40);
        assertSame(cut, Metering.metered(cut));
        assertNull(load(cut));
    }

    @Test
    void illTypedCodeIsRefusedByTheVerifier() throws Exception {
        Class<?> broken = load(countdown(Opcodes.V17, 0, Opcodes.ARETURN));
        assertThrows(VerifyError.class, () -> call(broken, "run", 5));
    }

    /** ASM's own jar serves as a library, and so as a project that has its own ASM. */
    @Test
    void everyClassOfARealLibraryVerifiesOnceMetered() throws Exception {
        Path jar = Path.of(ClassReader.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        SubjectLoader loader = loader(jar.toString());
        try (JarFile file = new JarFile(jar.toFile())) {
            List<String> names = file.stream()
                    .map(entry -> entry.getName().replace('/', '.'))
                    .filter(name -> name.startsWith("org.") && name.endsWith(".class"))
                    .map(name -> name.substring(0, name.lastIndexOf('.')))
                    .toList();
            assertTrue(names.size() > 30, names.toString());
            for (String name : names) {
                Fuel.fill(1);
                assertSame(loader, Class.forName(name, true, loader).getClassLoader());
            }
        }
    }

    /** Unlike ASM's, the harness's classes have stack map frames. */
    @Test
    void everyClassOfTheSearchVerifiesOnceMetered() throws Exception {
        Path classes = Path.of(
                Fuel.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        SubjectLoader loader = loader(classes.toString());
        for (String part : List.of("search", "values", "wire")) {
            String[] files = classes.resolve("docoracle").resolve(part).toFile().list();
            assertTrue(files.length > 10, part);
            for (String file : files) {
                Fuel.fill(1);
                String name = "docoracle." + part + "." + file.replace(".class", "");
                assertSame(loader, Class.forName(name, true, loader).getClassLoader());
            }
        }
    }
}
