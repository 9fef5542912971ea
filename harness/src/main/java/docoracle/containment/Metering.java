package docoracle.containment;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Rewrites a class file so that its loops burn {@link Fuel}, and it claims {@link Memory} before it takes much.
 * Loads no class.
 *
 * <p>Each backward jump is sent through a call at the method's end. So only a jump that is taken burns, and
 * no handler in the method can catch the end of the fuel. A detour has the stack map frame of its target, so
 * none has to be computed.
 */
final class Metering {
    /** Members of the JDK that at once take room for as many elements as their last argument says. */
    private static final Set<String> SIZED = Set.of(
            "java/lang/StringBuilder.<init>",
            "java/lang/StringBuffer.<init>",
            "java/lang/reflect/Array.newInstance",
            "java/nio/ByteBuffer.allocate",
            "java/util/ArrayList.<init>",
            "java/util/Arrays.copyOf");

    private Metering() {}

    /** The class as it is, if it has nothing to meter or cannot be rewritten. The watchdog still ends its loops. */
    static byte[] metered(byte[] bytes) {
        try {
            ClassReader reader = ClassFiles.open(bytes);
            Set<String> methods = methodsToMeter(reader);
            return methods.isEmpty()
                    ? bytes
                    : ClassFiles.withVersion(rewritten(reader, methods), ClassFiles.version(bytes));
        } catch (RuntimeException tooLargeOrUnreadable) {
            return bytes;
        }
    }

    /** Initializes ASM now. A call under test may be short of stack or memory, and would break it for good. */
    static void warmUp() {
        try (InputStream in = Detours.class.getResourceAsStream("Metering$Detours.class")) {
            Marking.marked(metered(Probing.probed(in.readAllBytes())));
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    /** Each as its name and descriptor. The others can be copied whole, which is much quicker. */
    private static Set<String> methodsToMeter(ClassReader reader) {
        Set<String> methods = new HashSet<>();
        ClassVisitor finder = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                return new Jumps(null) {
                    @Override
                    Label backTo(Label target) {
                        methods.add(name + type);
                        return target;
                    }

                    @Override
                    void beforeAllocation(String claim) {
                        // An initializer may take what it likes, and is often near the limit of a method's size.
                        if (!name.equals("<clinit>")) {
                            methods.add(name + type);
                        }
                    }
                };
            }
        };
        reader.accept(finder, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return methods;
    }

    private static byte[] rewritten(ClassReader reader, Set<String> methods) {
        ClassWriter writer = new ClassWriter(reader, 0);
        ClassVisitor rewriter = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                MethodVisitor copy = super.visitMethod(access, name, type, generic, thrown);
                return methods.contains(name + type) ? new Detours(copy) : copy;
            }
        };
        reader.accept(rewriter, ClassReader.EXPAND_FRAMES);
        return writer.toByteArray();
    }

    /** Picks out the backward jumps, and the allocations whose size is given. */
    private abstract static class Jumps extends MethodVisitor {
        private final Set<Label> passed = new HashSet<>();

        Jumps(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        /** Where to jump instead. */
        abstract Label backTo(Label target);

        /** The size is on top of the stack, for the method of {@link Memory} with this name. */
        abstract void beforeAllocation(String claim);

        @Override
        public void visitIntInsn(int opcode, int operand) {
            if (opcode == Opcodes.NEWARRAY) {
                beforeAllocation("claimElements");
            }
            super.visitIntInsn(opcode, operand);
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            if (opcode == Opcodes.ANEWARRAY) {
                beforeAllocation("claimElements");
            }
            super.visitTypeInsn(opcode, type);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
            if (name.equals("allocateDirect") && owner.equals("java/nio/ByteBuffer")) {
                beforeAllocation("claimDirect");
            } else if (type.contains("I)") && !type.contains("[I)") && SIZED.contains(owner + "." + name)) {
                beforeAllocation("claimElements");
            }
            super.visitMethodInsn(opcode, owner, name, type, isInterface);
        }

        @Override
        public void visitLabel(Label label) {
            passed.add(label);
            super.visitLabel(label);
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            super.visitJumpInsn(opcode, opcode != Opcodes.JSR && passed.contains(target) ? backTo(target) : target);
        }
    }

    private static final class Detours extends Jumps {
        private record Frame(Object[] locals, Object[] stack) {}

        /** By target. A class from before Java 6 has none. */
        private final Map<Label, Frame> frames = new HashMap<>();

        private final Map<Label, Label> detours = new LinkedHashMap<>();
        private Label latest;

        Detours(MethodVisitor next) {
            super(next);
        }

        @Override
        Label backTo(Label target) {
            detours.putIfAbsent(target, new Label());
            return detours.get(target);
        }

        @Override
        void beforeAllocation(String claim) {
            mv.visitInsn(Opcodes.DUP);
            mv.visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(Memory.class), claim, "(I)V", false);
        }

        @Override
        public void visitLabel(Label label) {
            latest = label;
            super.visitLabel(label);
        }

        /** ASM gives each frame a label, just before it, and uses the two arrays again. */
        @Override
        public void visitFrame(int kind, int localCount, Object[] locals, int stackCount, Object[] stack) {
            frames.put(latest, new Frame(Arrays.copyOf(locals, localCount), Arrays.copyOf(stack, stackCount)));
            super.visitFrame(kind, localCount, locals, stackCount, stack);
        }

        @Override
        public void visitMaxs(int stackSize, int localCount) {
            for (Map.Entry<Label, Label> detour : detours.entrySet()) {
                mv.visitLabel(detour.getValue());
                Frame frame = frames.get(detour.getKey());
                if (frame != null) {
                    mv.visitFrame(Opcodes.F_NEW, frame.locals.length, frame.locals, frame.stack.length, frame.stack);
                }
                mv.visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(Fuel.class), "burn", "()V", false);
                mv.visitJumpInsn(Opcodes.GOTO, detour.getKey());
            }
            super.visitMaxs(stackSize + 1, localCount);
        }
    }
}
