package docoracle.aspects;

import docoracle.aspects.Oracle.Term;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;

/** What can be seen of one call. It is made before the call, and knows nothing of what follows from a fact. */
public final class Facts {
    private static final Object UNDEFINED = new Object();

    final Call call;
    Throwable thrown;

    private final List<Oracle> oracles;
    private final boolean[][] cases;
    private final boolean[] denied;
    /** Null for an oracle whose guard is not true. */
    private final Object[][] olds;

    Facts(Contract contract, Call call) {
        this.call = call;
        oracles = contract.oracles;
        cases = new boolean[oracles.size()][];
        denied = new boolean[oracles.size()];
        olds = new Object[oracles.size()][];
        for (int number = 0; number < cases.length; number++) {
            readGuard(number, oracles.get(number));
        }
    }

    private void readGuard(int number, Oracle oracle) {
        cases[number] = new boolean[oracle.cases.size()];
        boolean isTrue = false;
        for (int index = 0; index < cases[number].length; index++) {
            cases[number][index] = Boolean.TRUE.equals(evaluate(oracle.cases.get(index)));
            isTrue |= cases[number][index];
        }
        if (isTrue) {
            olds[number] = oracle.olds.stream().map(this::evaluate).toArray();
        } else {
            denied[number] = Boolean.TRUE.equals(evaluate(oracle.denial));
        }
    }

    /** This case of the oracle's guard was true before the call. */
    public boolean isCase(int oracle, int index) {
        return cases[oracle][index];
    }

    /** The oracle's guard was false, and not just undefined. */
    public boolean isDenied(int oracle) {
        return denied[oracle];
    }

    /** The operand in this slot is null. */
    public boolean isNull(int slot) {
        return call.operands[slot] == null;
    }

    /** The operand is an array, a collection or a map with a null in it. */
    public boolean holdsNull(int slot) {
        return Values.holdsNull(call.operands[slot]);
    }

    /** The operand has no behaviour of its own. */
    public boolean isPlain(int slot) {
        return Values.isPlain(call.operands[slot]);
    }

    /** An argument is or holds a number far larger than any size that a test would use. */
    public boolean isHuge() {
        return Arrays.stream(call.operands).anyMatch(Values::isHuge);
    }

    /** The call returned. */
    public boolean returned() {
        return thrown == null;
    }

    /** The result is NaN. */
    public boolean isNaN() {
        return Double.valueOf(Double.NaN).equals(call.result) || Float.valueOf(Float.NaN).equals(call.result);
    }

    /** The oracle's claim is true. */
    public boolean isKept(int oracle) {
        return Boolean.TRUE.equals(claim(oracle));
    }

    /** The oracle's claim is false, and not just undefined. */
    public boolean isBroken(int oracle) {
        return Boolean.FALSE.equals(claim(oracle));
    }

    /** The call threw the class of this binary name, or a subclass. */
    public boolean threw(String exception) {
        for (Class<?> type = thrown == null ? null : thrown.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().equals(exception)) {
                return true;
            }
        }
        return false;
    }

    /** The exception's name says that the operation is not supported. */
    public boolean isUnsupported() {
        return thrown != null && thrown.getClass().getSimpleName().contains("UnsupportedOperation");
    }

    /** The exception came from the member's own class, or from the JDK on its behalf. */
    public boolean isFromOwnClass() {
        for (StackTraceElement frame : thrown == null ? new StackTraceElement[0] : thrown.getStackTrace()) {
            if (!frame.getClassName().startsWith("java.")) {
                return frame.getClassName().equals(call.member.getDeclaringClass().getName());
            }
        }
        return false;
    }

    private Object claim(int oracle) {
        // A subclass's constructor has yet to run, so the object cannot answer for itself.
        boolean isUnfinished = call.member instanceof Constructor && call.result != null
                && call.result.getClass() != call.member.getDeclaringClass();
        if (thrown != null || isUnfinished || olds[oracle] == null || Arrays.asList(olds[oracle]).contains(UNDEFINED)) {
            return UNDEFINED;
        }
        call.olds = olds[oracle];
        return evaluate(oracles.get(oracle).claim);
    }

    private Object evaluate(Term term) {
        try {
            return term.of(call);
        } catch (Throwable undefined) {
            return UNDEFINED;
        }
    }
}
