package docoracle.aspects;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Looks at the operands of a call, and shows them without running a {@code toString} of the project's. */
final class Values {
    private static final int TEXT_LIMIT = 200;
    private static final int ELEMENT_LIMIT = 20;
    /** A collection can contain itself. */
    private static final int DEPTH_LIMIT = 3;

    private Values() {}

    /** Whether the value has no behaviour of its own: null, a box, a string, or an array of these. */
    static boolean isPlain(Object value) {
        if (value instanceof Object[]) {
            return Arrays.stream((Object[]) value).allMatch(Values::isScalar);
        }
        return isScalar(value) || value.getClass().isArray();
    }

    private static boolean isScalar(Object value) {
        return value == null
                || value instanceof String
                || value instanceof Boolean
                || value instanceof Character
                || value instanceof Number && value.getClass().getName().startsWith("java.lang.");
    }

    /** Whether it is an array, a collection or a map with a null in it. True too if that cannot be told. */
    static boolean holdsNull(Object value) {
        try {
            return holdsNull(value, DEPTH_LIMIT);
        } catch (RuntimeException unreadable) {
            return true;
        }
    }

    private static boolean holdsNull(Object value, int depth) {
        if (value instanceof Map) {
            return holdsNull(((Map<?, ?>) value).keySet(), depth) || holdsNull(((Map<?, ?>) value).values(), depth);
        }
        Object array = value instanceof Collection ? ((Collection<?>) value).toArray() : value;
        return depth > 0
                && array instanceof Object[]
                && Arrays.stream((Object[]) array).anyMatch(item -> item == null || holdsNull(item, depth - 1));
    }

    /** Whether it is a number far larger than any size that a test would use, or an array with one. */
    static boolean isHuge(Object value) {
        if (value != null && value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value)).anyMatch(index -> isHugeNumber(Array.get(value, index)));
        }
        return isHugeNumber(value);
    }

    private static boolean isHugeNumber(Object value) {
        return value instanceof Number && isScalar(value) && Math.abs(((Number) value).doubleValue()) >= Short.MAX_VALUE;
    }

    static String show(Call call) {
        String owner = call.member.getDeclaringClass().getName();
        String callee = call.member instanceof Method ? owner + "." + call.member.getName() : "new " + owner;
        StringJoiner text = new StringJoiner(", ", callee + "(", ")");
        for (int slot = 1; slot < call.operands.length; slot++) {
            text.add(show(call.operands[slot]));
        }
        return text.toString();
    }

    static String returned(Call call) {
        boolean hasResult = call.member instanceof Method && ((Method) call.member).getReturnType() != void.class;
        return hasResult ? "returned " + show(call.result) : "returned";
    }

    private static String show(Object value) {
        if (value == null || !value.getClass().isArray()) {
            return showElement(value);
        }
        StringJoiner text = new StringJoiner(", ", "{", Array.getLength(value) > ELEMENT_LIMIT ? ", ...}" : "}");
        for (int index = 0; index < Math.min(Array.getLength(value), ELEMENT_LIMIT); index++) {
            text.add(showElement(Array.get(value, index)));
        }
        return text.toString();
    }

    private static String showElement(Object value) {
        if (value instanceof String || value instanceof Character) {
            return quoted(value.toString(), value instanceof String ? '"' : '\'');
        }
        if (value instanceof Enum) {
            return ((Enum<?>) value).name();
        }
        return isScalar(value) ? String.valueOf(value) : "<" + value.getClass().getTypeName().replaceFirst("\\$\\$.*", "") + ">";
    }

    private static String quoted(String value, char quote) {
        StringBuilder text = new StringBuilder().append(quote);
        for (char c : value.substring(0, Math.min(value.length(), TEXT_LIMIT)).toCharArray()) {
            if (Character.isISOControl(c)) {
                text.append(String.format("\\%03o", (int) c));
            } else {
                text.append(c == quote || c == '\\' ? "\\" : "").append(c);
            }
        }
        return text.append(quote).append(value.length() > TEXT_LIMIT ? "..." : "").toString();
    }
}
