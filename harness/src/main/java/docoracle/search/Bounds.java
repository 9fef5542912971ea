package docoracle.search;

import docoracle.values.Scalars;
import docoracle.wire.Sense;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;

/** Tells a call that asks for an index or a size which is not there. */
final class Bounds {
    private Bounds() {}

    /** The operands are by slot. It may run the code under test, to ask for a size. */
    static boolean areExceeded(Trial trial, List<Sense> senses, Object[] operands) {
        if (!(trial.thrown instanceof IndexOutOfBoundsException
                || trial.thrown instanceof NegativeArraySizeException)) {
            return false;
        } else if (trial.call.parts().stream().anyMatch(Scalars::isExtreme)) {
            return true;
        }
        double position = -1;
        double count = -1;
        for (Sense sense : senses) {
            if (sense instanceof Sense.Position own && operands[own.value()] instanceof Number number) {
                position = Math.max(position, orBeyondAll(number));
            } else if (sense instanceof Sense.Count own && operands[own.value()] instanceof Number number) {
                count = Math.max(count, orBeyondAll(number));
            } else if (sense instanceof Sense.Range range
                    && operands[range.low()] instanceof Number low
                    && operands[range.high()] instanceof Number high
                    && low.doubleValue() > high.doubleValue()) {
                return true;
            }
        }
        OptionalInt shortest = Arrays.stream(operands)
                .mapToInt(Bounds::length)
                .filter(length -> length >= 0)
                .min();
        if (shortest.isEmpty()) {
            return position >= 0 || Double.isInfinite(count);
        }
        return (position >= 0 ? position + Math.max(count, 1) : count) > shortest.getAsInt();
    }

    private static double orBeyondAll(Number number) {
        return number.doubleValue() < 0 ? Double.POSITIVE_INFINITY : number.doubleValue();
    }

    /** Negative if it has none. */
    private static int length(Object value) {
        try {
            if (value instanceof CharSequence text) {
                return text.length();
            } else if (value instanceof Collection<?> items) {
                return items.size();
            }
        } catch (RuntimeException unmeasurable) {
            return -1;
        }
        if (value instanceof Buffer buffer) {
            return buffer.limit();
        }
        return value != null && value.getClass().isArray() ? Array.getLength(value) : -1;
    }
}
