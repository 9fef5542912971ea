package branches;

import java.util.Iterator;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Hands a copy of each site's operands to {@link Hits}. It adds no jump and no field, so no frame changes. The method
 * may have been rewritten since the survey, as long as it has the same sites in the same order.
 */
final class Probes extends MethodVisitor {
    private static final String INTEGERS = "(IIII)V";
    private static final String OBJECTS = "(Ljava/lang/Object;Ljava/lang/Object;II)V";

    private final Iterator<Site> sites;

    Probes(MethodVisitor next, List<Site> sites) {
        super(Opcodes.ASM9, next);
        this.sites = sites.iterator();
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        if (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IFLE) {
            compare(opcode, opcode - Opcodes.IFEQ, INTEGERS, Opcodes.DUP, Opcodes.ICONST_0);
        } else if (opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ICMPLE) {
            compare(opcode, opcode - Opcodes.IF_ICMPEQ, INTEGERS, Opcodes.DUP2);
        } else if (opcode == Opcodes.IF_ACMPEQ || opcode == Opcodes.IF_ACMPNE) {
            compare(opcode, opcode - Opcodes.IF_ACMPEQ, OBJECTS, Opcodes.DUP2);
        } else if (opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL) {
            compare(opcode, opcode - Opcodes.IFNULL, OBJECTS, Opcodes.DUP, Opcodes.ACONST_NULL);
        }
        super.visitJumpInsn(opcode, target);
    }

    @Override
    public void visitTableSwitchInsn(int least, int most, Label fallback, Label... targets) {
        select();
        super.visitTableSwitchInsn(least, most, fallback, targets);
    }

    @Override
    public void visitLookupSwitchInsn(Label fallback, int[] keys, Label[] targets) {
        select();
        super.visitLookupSwitchInsn(fallback, keys, targets);
    }

    @Override
    public void visitMaxs(int stackSize, int localCount) {
        if (sites.hasNext()) {
            throw new IllegalStateException("a method has lost a branch");
        }
        super.visitMaxs(stackSize + 4, localCount);
    }

    private void compare(int opcode, int relation, String type, int... copying) {
        for (int instruction : copying) {
            mv.visitInsn(instruction);
        }
        mv.visitIntInsn(Opcodes.BIPUSH, relation);
        call(opcode, "compare", type);
    }

    private void select() {
        mv.visitInsn(Opcodes.DUP);
        call(Opcodes.LOOKUPSWITCH, "select", "(II)V");
    }

    private void call(int opcode, String method, String type) {
        Site site = sites.next();
        if (site.opcode() != opcode) {
            throw new IllegalStateException("a branch has changed");
        }
        mv.visitLdcInsn(site.first());
        mv.visitMethodInsn(Opcodes.INVOKESTATIC, "branches/Hits", method, type, false);
    }
}
