package docoracle.containment;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Finds the constants that the methods of a class file use. Loads no class. */
final class Constants {
    /** A class that follows {@code instanceof}, as {@code java/util/Date}. */
    record Tested(String name) {}

    private Constants() {}

    /**
     * The integers, strings and tested classes in the methods of each name, in the order of the code. Integers
     * beyond 16 bits count only as the keys of a switch. Empty if the class cannot be read.
     */
    static Map<String, Set<Object>> of(byte[] bytes) {
        Map<String, Set<Object>> byName = new HashMap<>();
        ClassVisitor finder = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                byName.putIfAbsent(name, new LinkedHashSet<>());
                return new Collector(byName.get(name));
            }
        };
        try {
            ClassFiles.open(bytes).accept(finder, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            return byName;
        } catch (RuntimeException unreadable) {
            return Map.of();
        }
    }

    private static final class Collector extends MethodVisitor {
        private final Set<Object> found;

        Collector(Set<Object> found) {
            super(Opcodes.ASM9);
            this.found = found;
        }

        @Override
        public void visitIntInsn(int opcode, int operand) {
            if (opcode != Opcodes.NEWARRAY) {
                found.add(operand);
            }
        }

        @Override
        public void visitLdcInsn(Object constant) {
            if (constant instanceof String) {
                found.add(constant);
            }
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            if (opcode == Opcodes.INSTANCEOF) {
                found.add(new Tested(type));
            }
        }

        @Override
        public void visitTableSwitchInsn(int first, int last, Label otherwise, Label... cases) {
            found.add(first);
            found.add(last);
        }

        @Override
        public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] cases) {
            for (int key : keys) {
                found.add(key);
            }
        }
    }
}
