package docoracle.containment;

import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Finds the fields that a class file compares with null, and so expects to be unset at times. Loads no class. */
final class NullTests extends MethodVisitor {
    /** These are often generated, and then test every field. */
    private static final Set<String> ROUTINE = Set.of("equals", "hashCode", "toString");

    private final Set<String> tested = new HashSet<>();
    /** The field whose value is on top of the stack, or null. */
    private String loaded;

    private NullTests() {
        super(Opcodes.ASM9);
    }

    /** None if the class cannot be read. */
    static Set<String> of(byte[] bytes) {
        NullTests tests = new NullTests();
        ClassVisitor finder = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] all) {
                return ROUTINE.contains(name) ? null : tests;
            }
        };
        try {
            ClassFiles.open(bytes).accept(finder, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        } catch (RuntimeException unreadable) {
            return Set.of();
        }
        return tests.tested;
    }

    @Override
    public void visitFieldInsn(int opcode, String holder, String name, String type) {
        loaded = opcode == Opcodes.GETFIELD ? name : null;
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        // javac compiles `null == field` as a comparison of two references.
        boolean isTest = opcode == Opcodes.IFNULL
                || opcode == Opcodes.IFNONNULL
                || opcode == Opcodes.IF_ACMPEQ
                || opcode == Opcodes.IF_ACMPNE;
        if (isTest && loaded != null) {
            tested.add(loaded);
        }
        loaded = null;
    }

    @Override
    public void visitInsn(int opcode) {
        loaded = null;
    }

    @Override
    public void visitVarInsn(int opcode, int variable) {
        loaded = null;
    }

    @Override
    public void visitMethodInsn(int opcode, String holder, String name, String type, boolean isInterface) {
        loaded = null;
    }
}
