package docoracle.aspects;

import java.lang.reflect.Member;
import java.util.Collection;

/** One call, as a condition sees it. */
public final class Call {
    final Member member;
    /** The receiver, which is null for a constructor or a static method, and then the arguments. */
    final Object[] operands;

    Object result;
    /** Those of the oracle that is being evaluated. */
    Object[] olds;

    Call(Member member, Object receiver, Object[] arguments) {
        this.member = member;
        operands = new Object[arguments.length + 1];
        operands[0] = receiver;
        System.arraycopy(arguments, 0, operands, 1, arguments.length);
    }

    /** The receiver is in slot 0, and the first argument in slot 1. */
    public Object operand(int slot) {
        return operands[slot];
    }

    /** For a constructor, the new object. */
    public Object result() {
        return result;
    }

    /** A value from before the call. */
    public Object old(int index) {
        return olds[index];
    }

    /** Leaves a condition undefined, rather than let it use up elements that the call needs. */
    public static boolean isRepeatable(Object iterable) {
        if (iterable != null && !(iterable instanceof Collection)) {
            throw new UnsupportedOperationException("it may be iterable only once");
        }
        return true;
    }
}
