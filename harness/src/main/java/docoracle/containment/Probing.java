package docoracle.containment;

import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Rewrites a class file so that it tells {@link Probes} which way each branch goes, and what it compares. Loads no
 * class. A probe gets copies of the operands and adds no jump, so the stack map frames stay as they are.
 */
final class Probing extends MethodVisitor {
    private static final String PROBES = Type.getInternalName(Probes.class);
    private static final String STRING = "java/lang/String";
    private static final String TWO_OBJECTS = "(Ljava/lang/Object;Ljava/lang/Object;)V";

    /** The JDK's methods that parse their one argument, each with a text that it accepts. */
    private static final Map<String, String> PARSERS = Map.ofEntries(
            Map.entry("java/lang/Integer", "12"),
            Map.entry("java/lang/Long", "12"),
            Map.entry("java/lang/Double", "1.5"),
            Map.entry("java/math/BigDecimal", "1.50"),
            Map.entry("java/math/BigInteger", "12"),
            Map.entry("java/nio/charset/Charset", "UTF-8"),
            Map.entry("java/time/Duration", "PT1H"),
            Map.entry("java/time/Instant", "2020-01-15T12:30:00Z"),
            Map.entry("java/time/LocalDate", "2020-01-15"),
            Map.entry("java/time/LocalDateTime", "2020-01-15T12:30"),
            Map.entry("java/time/LocalTime", "12:30"),
            Map.entry("java/time/OffsetDateTime", "2020-01-15T12:30Z"),
            Map.entry("java/time/Period", "P1D"),
            Map.entry("java/time/YearMonth", "2020-01"),
            Map.entry("java/time/ZoneId", "UTC"),
            Map.entry("java/time/ZonedDateTime", "2020-01-15T12:30Z"),
            Map.entry("java/util/Currency", "USD"),
            Map.entry("java/util/UUID", "00000000-0000-0001-0000-000000000002"));

    private static final Set<String> SEARCHES =
            Set.of("contains", "startsWith", "endsWith", "indexOf", "lastIndexOf", "split");
    private static final Set<String> LOOKUPS = Set.of("get", "containsKey", "contains");

    /**
     * The start of {@code owner.name(parameters)}. A random UUID and the {@code now} of {@code java.time} are left out:
     * nearly every entity stores one, and few branch on it.
     */
    private static final Pattern CHANCE = Pattern.compile(String.join(
            "|",
            "java/(util|util/concurrent|security)/\\w*Random\\.(next|ints|longs|doubles)",
            "java/lang/(Strict)?Math\\.random",
            "java/lang/System\\.(nanoTime|currentTimeMillis|identityHashCode)",
            "java/util/(Collections\\.shuffle|Calendar\\.getInstance)",
            "java/util/(Date|GregorianCalendar)\\.<init>\\(\\)"));

    private Probing(MethodVisitor next) {
        super(Opcodes.ASM9, next);
    }

    /** The class as it is, if it cannot be rewritten. The search then goes unguided there. */
    static byte[] probed(byte[] bytes) {
        try {
            ClassReader reader = ClassFiles.open(bytes);
            ClassWriter writer = new ClassWriter(reader, 0);
            ClassVisitor rewriter = new ClassVisitor(Opcodes.ASM9, writer) {
                @Override
                public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] all) {
                    MethodVisitor copy = super.visitMethod(access, name, type, generic, all);
                    return name.equals("<clinit>") ? copy : new Probing(copy);
                }
            };
            reader.accept(rewriter, 0);
            return ClassFiles.withVersion(writer.toByteArray(), ClassFiles.version(bytes));
        } catch (RuntimeException tooLargeOrUnreadable) {
            return bytes;
        }
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        if (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IFLE) {
            mv.visitInsn(Opcodes.DUP);
            mv.visitInsn(Opcodes.ICONST_0);
            ordered(opcode - Opcodes.IFEQ);
        } else if (opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ICMPLE) {
            mv.visitInsn(Opcodes.DUP2);
            ordered(opcode - Opcodes.IF_ICMPEQ);
        } else if (opcode == Opcodes.IF_ACMPEQ || opcode == Opcodes.IF_ACMPNE) {
            mv.visitInsn(Opcodes.DUP2);
            same();
        } else if (opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL) {
            mv.visitInsn(Opcodes.DUP);
            mv.visitInsn(Opcodes.ACONST_NULL);
            same();
        }
        super.visitJumpInsn(opcode, target);
    }

    /** The JVM's tests come in the order ==, !=, &lt;, &gt;=, &gt;, &lt;=, and each two divide the values alike. */
    private void ordered(int test) {
        push(Probes.newEdges(2));
        probe(test < 2 ? "equal" : test < 4 ? "less" : "greater", "(III)V");
    }

    private void same() {
        push(Probes.newEdges(2));
        probe("same", "(Ljava/lang/Object;Ljava/lang/Object;I)V");
    }

    @Override
    public void visitTableSwitchInsn(int first, int last, Label otherwise, Label... cases) {
        int[] keys = IntStream.range(0, cases.length)
                .filter(index -> cases[index] != otherwise)
                .map(index -> first + index)
                .toArray();
        switched(keys);
        super.visitTableSwitchInsn(first, last, otherwise, cases);
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] cases) {
        switched(keys.clone());
        super.visitLookupSwitchInsn(otherwise, keys, cases);
    }

    private void switched(int[] keys) {
        mv.visitInsn(Opcodes.DUP);
        push(Probes.newSwitch(keys));
        probe("switched", "(II)V");
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode == Opcodes.LCMP) {
            probe("compare", "(JJ)I");
        } else if (opcode == Opcodes.DCMPL || opcode == Opcodes.DCMPG) {
            mv.visitInsn(opcode == Opcodes.DCMPL ? Opcodes.ICONST_M1 : Opcodes.ICONST_1);
            probe("compare", "(DDI)I");
        } else {
            super.visitInsn(opcode);
        }
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
        boolean takesOneObject = type.startsWith("(L") && type.charAt(type.indexOf(';') + 1) == ')';
        boolean hasReceiver = opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE;
        if (hasReceiver && name.equals("hashCode") && type.equals("()I")) {
            mv.visitInsn(Opcodes.DUP);
            probe("hashed", "(Ljava/lang/Object;)V");
        } else if (owner.startsWith("java/")) {
            String probe = hasReceiver && takesOneObject ? probeOfPair(owner, name) : null;
            if (probe != null) {
                mv.visitInsn(Opcodes.DUP2);
                probe(probe, TWO_OBJECTS);
            } else if (owner.equals(STRING) && SEARCHES.contains(name) && type.startsWith("(I)")) {
                mv.visitInsn(Opcodes.DUP2);
                probe("searched", "(Ljava/lang/String;I)V");
            } else if (!hasReceiver && takesOneObject && PARSERS.containsKey(owner)) {
                mv.visitInsn(Opcodes.DUP);
                mv.visitLdcInsn(PARSERS.get(owner));
                probe("parsed", TWO_OBJECTS);
            } else if (CHANCE.matcher(owner + "." + name + type).lookingAt()) {
                probe("chance", "()V");
            }
        }
        super.visitMethodInsn(opcode, owner, name, type, isInterface);
    }

    private static String probeOfPair(String owner, String name) {
        if (name.equals("equals") || name.equals("equalsIgnoreCase") || name.equals("compareTo")) {
            return "compared";
        } else if (owner.equals(STRING)) {
            return name.equals("matches") ? "matched" : SEARCHES.contains(name) ? "searched" : null;
        } else if (owner.equals("java/util/regex/Pattern")) {
            return name.equals("matcher") ? "matched" : null;
        }
        return LOOKUPS.contains(name) && (owner.endsWith("Map") || owner.endsWith("Set")) ? "lookedUp" : null;
    }

    private void push(int number) {
        if (number <= Short.MAX_VALUE) {
            mv.visitIntInsn(Opcodes.SIPUSH, number);
        } else {
            mv.visitLdcInsn(number);
        }
    }

    private void probe(String name, String type) {
        mv.visitMethodInsn(Opcodes.INVOKESTATIC, PROBES, name, type, false);
    }

    @Override
    public void visitMaxs(int stackSize, int localCount) {
        super.visitMaxs(stackSize + 3, localCount);
    }
}
