package docoracle.search;

import java.lang.reflect.Method;
import java.util.Arrays;

/** An expression of an oracle, compiled to a method of the receiver, the arguments, the result and the old values. */
record Term(Method compiled) {
    /** The value of a term that threw. */
    static final Object UNDEFINED = new Object();

    Object value(Object[] slots, Object result, Object[] olds) {
        try {
            return evaluate(slots, result, olds);
        } catch (ReflectiveOperationException | IllegalArgumentException undefined) {
            return UNDEFINED;
        }
    }

    Object value(Object[] slots) {
        return value(slots, null, null);
    }

    boolean isTrue(Object[] slots) {
        return Boolean.TRUE.equals(value(slots));
    }

    Object evaluate(Object[] slots, Object result, Object[] olds) throws ReflectiveOperationException {
        Object[] arguments = Arrays.copyOf(slots, slots.length + 2);
        arguments[slots.length] = result;
        arguments[slots.length + 1] = olds;
        return compiled.invoke(null, arguments);
    }
}
