package docoracle.containment;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Rewrites a class file so that its initializer tells {@link Initializers} when it starts and ends. */
final class Marking extends ClassVisitor {
    private final String className;
    private final boolean hasFrames;
    private boolean hasInitializer;

    private Marking(ClassWriter writer, String className, boolean hasFrames) {
        super(Opcodes.ASM9, writer);
        this.className = className;
        this.hasFrames = hasFrames;
    }

    /** The class as it is, if it has no initializer or cannot be rewritten. */
    static byte[] marked(byte[] bytes) {
        try {
            int version = ClassFiles.version(bytes);
            ClassReader reader = ClassFiles.open(bytes);
            ClassWriter writer = new ClassWriter(reader, 0);
            Marking marking = new Marking(writer, reader.getClassName().replace('/', '.'), version >= Opcodes.V1_6);
            reader.accept(marking, 0);
            return marking.hasInitializer ? ClassFiles.withVersion(writer.toByteArray(), version) : bytes;
        } catch (RuntimeException tooLargeOrUnreadable) {
            return bytes;
        }
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
        MethodVisitor copy = super.visitMethod(access, name, type, generic, thrown);
        if (!name.equals("<clinit>")) {
            return copy;
        }
        hasInitializer = true;
        return new Initializer(copy);
    }

    private final class Initializer extends MethodVisitor {
        private final Label start = new Label();

        Initializer(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            mv.visitLabel(start);
            tell("enter", "(Ljava/lang/String;)V");
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode == Opcodes.RETURN) {
                mv.visitInsn(Opcodes.ACONST_NULL);
                leave();
            }
            super.visitInsn(opcode);
        }

        /** The handler is added last, so that the initializer's own handlers come first. */
        @Override
        public void visitMaxs(int stackSize, int localCount) {
            Label handler = new Label();
            mv.visitTryCatchBlock(start, handler, handler, null);
            mv.visitLabel(handler);
            if (hasFrames) {
                mv.visitFrame(Opcodes.F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
            }
            mv.visitInsn(Opcodes.DUP);
            leave();
            mv.visitInsn(Opcodes.ATHROW);
            super.visitMaxs(stackSize + 3, localCount);
        }

        private void leave() {
            tell("leave", "(Ljava/lang/Throwable;Ljava/lang/String;)V");
        }

        private void tell(String method, String type) {
            mv.visitLdcInsn(className);
            mv.visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(Initializers.class), method, type, false);
        }
    }
}
