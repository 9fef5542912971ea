package docoracle.guard;

import docoracle.containment.ClassFiles;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Rewrites a class of the JDK so that each of its entrances asks the guard first. */
final class Hooks extends ClassVisitor {
    static final String FIELD = "guard";

    /** The JDK's classes cannot see the guard's, so they find it in a field of this one. */
    private static final String GATE = "java/io/DocoracleGate";

    private static final String GUARD = "java/util/function/BiPredicate";
    private static final String OBJECT = "java/lang/Object";

    private final List<Entrance> entrances;
    private final Set<String> found;

    private Hooks(ClassVisitor next, List<Entrance> entrances, Set<String> found) {
        super(Opcodes.ASM9, next);
        this.entrances = entrances;
        this.found = found;
    }

    static byte[] gate() {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, GATE, null, OBJECT, null);
        writer.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, FIELD, "L" + GUARD + ";", null, null);
        return writer.toByteArray();
    }

    /** Adds the names of the entrances that the class has to {@code found}. */
    static byte[] add(byte[] bytes, List<Entrance> entrances, Set<String> found) {
        ClassReader reader = ClassFiles.open(bytes);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(new Hooks(writer, entrances, found), 0);
        return ClassFiles.withVersion(writer.toByteArray(), ClassFiles.version(bytes));
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
        MethodVisitor next = super.visitMethod(access, name, type, generic, thrown);
        for (Entrance entrance : entrances) {
            if (entrance.method().equals(name) && (access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0) {
                found.add(entrance.name());
                // These tell of a failure by an exception, if they can throw one.
                boolean failsQuietly = type.endsWith(")Z") && thrown == null;
                return new Hook(next, entrance.deed(), (access & Opcodes.ACC_STATIC) != 0, type, failsQuietly);
            }
        }
        return next;
    }

    /** Passes the deed, and the receiver with the arguments. On a refusal the guard throws, unless it may say false. */
    private static final class Hook extends MethodVisitor {
        private final Deed deed;
        private final boolean isStatic;
        private final String type;
        private final boolean failsQuietly;

        Hook(MethodVisitor next, Deed deed, boolean isStatic, String type, boolean failsQuietly) {
            super(Opcodes.ASM9, next);
            this.deed = deed;
            this.isStatic = isStatic;
            this.type = type;
            this.failsQuietly = failsQuietly;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            visitFieldInsn(Opcodes.GETSTATIC, GATE, FIELD, "L" + GUARD + ";");
            visitIntInsn(Opcodes.SIPUSH, Guard.question(deed, failsQuietly));
            box(Type.INT_TYPE);
            Type[] parameters = Type.getArgumentTypes(type);
            visitIntInsn(Opcodes.SIPUSH, parameters.length + 1);
            visitTypeInsn(Opcodes.ANEWARRAY, OBJECT);
            int slot = isStatic ? 0 : store(0, Type.getObjectType(OBJECT), 0);
            for (int index = 0; index < parameters.length; index++) {
                slot = store(index + 1, parameters[index], slot);
            }
            visitMethodInsn(Opcodes.INVOKEINTERFACE, GUARD, "test", "(L" + OBJECT + ";L" + OBJECT + ";)Z", true);
            if (!failsQuietly) {
                visitInsn(Opcodes.POP);
                return;
            }
            Label allowed = new Label();
            visitJumpInsn(Opcodes.IFNE, allowed);
            visitInsn(Opcodes.ICONST_0);
            visitInsn(Opcodes.IRETURN);
            visitLabel(allowed);
            visitFrame(Opcodes.F_SAME, 0, null, 0, null);
            // The method's first instruction may have a frame of its own.
            visitInsn(Opcodes.NOP);
        }

        /** Gives the next slot. */
        private int store(int index, Type value, int slot) {
            visitInsn(Opcodes.DUP);
            visitIntInsn(Opcodes.SIPUSH, index);
            visitVarInsn(value.getOpcode(Opcodes.ILOAD), slot);
            box(value);
            visitInsn(Opcodes.AASTORE);
            return slot + value.getSize();
        }

        private void box(Type value) {
            if (value.getSort() < Type.ARRAY) {
                String name = value.getClassName();
                String box = "java/lang/"
                        + switch (name) {
                            case "int" -> "Integer";
                            case "char" -> "Character";
                            default -> Character.toUpperCase(name.charAt(0)) + name.substring(1);
                        };
                visitMethodInsn(Opcodes.INVOKESTATIC, box, "valueOf", "(" + value + ")L" + box + ";", false);
            }
        }
    }
}
