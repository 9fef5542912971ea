package docoracle.containment;

import java.nio.ByteBuffer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** Opens a class file for ASM, even one of a newer Java than ASM knows. */
public final class ClassFiles {
    private static final int MAJOR_VERSION = 6;

    private ClassFiles() {}

    /**
     * ASM refuses a version that it does not know, though most versions change nothing in the format. It
     * still throws at a constant or an instruction that is new to it.
     */
    public static ClassReader open(byte[] bytes) {
        return new ClassReader(version(bytes) > Opcodes.V27 ? withVersion(bytes, Opcodes.V27) : bytes);
    }

    public static int version(byte[] bytes) {
        return ByteBuffer.wrap(bytes).getShort(MAJOR_VERSION);
    }

    public static byte[] withVersion(byte[] bytes, int version) {
        return ByteBuffer.wrap(bytes.clone())
                .putShort(MAJOR_VERSION, (short) version)
                .array();
    }
}
