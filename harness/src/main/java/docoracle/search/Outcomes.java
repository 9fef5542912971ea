package docoracle.search;

import docoracle.containment.Descriptions;
import docoracle.replay.Assertions;
import docoracle.values.Scalars;
import docoracle.values.Spelling;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Says in words how a call ended. Nothing in them depends on an object's identity. */
public final class Outcomes {
    private static final int ITEMS_LIMIT = 8;

    private Outcomes() {}

    static String brief(Trial trial) {
        if (trial.thrown instanceof Assertions.Failure) {
            return "failed an assertion";
        }
        return trial.thrown == null
                ? "returned normally"
                : "threw " + trial.thrown.getClass().getName();
    }

    static String detailed(Trial trial) {
        if (trial.thrown instanceof Assertions.Failure failure) {
            return contrast(failure);
        } else if (trial.thrown != null) {
            return Descriptions.thrown(trial.thrown);
        }
        boolean hasResult = trial.call.type().raw() != void.class && trial.call.callee() instanceof Method;
        return hasResult ? "returned " + value(trial.result) : brief(trial);
    }

    private static String contrast(Assertions.Failure failure) {
        if (failure.getCause() != null) {
            return Descriptions.thrown(failure.getCause());
        } else if (failure.expected instanceof Class<?> type && Throwable.class.isAssignableFrom(type)) {
            return "threw no " + type.getName();
        }
        String expected = shown(failure.expected);
        String actual = shown(failure.actual);
        return failure.expected instanceof Boolean || expected.equals(actual)
                ? "failed an assertion"
                : "found " + actual + " in the place of " + expected;
    }

    /** Two objects of one class differ only in what they print. */
    private static String shown(Object value) {
        String plain = value(value);
        return plain.startsWith("an instance of ") || plain.contains(" of size ")
                ? Descriptions.shortened(Descriptions.withoutIdentities(String.valueOf(value)))
                : plain;
    }

    public static String value(Object value) {
        return Descriptions.shortened(value(value, 2));
    }

    private static String value(Object value, int depth) {
        if (value == null || Scalars.covers(value.getClass()) || value instanceof Class) {
            return Spelling.literal(value).replaceAll("\u00ab([^\u00bb]*/)?|\u00bb", "");
        } else if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (value instanceof CharSequence || value instanceof Number) {
            return value instanceof Number ? value.toString() : Spelling.literal(value.toString());
        } else if (value instanceof Map<?, ?> map) {
            return map.isEmpty() ? "an empty map" : "a map of size " + map.size();
        } else if (value instanceof Collection<?> items) {
            // The order of a hashed collection can depend on identities.
            return items instanceof List || items.size() < 2
                    ? value(items.toArray(), depth)
                    : "a collection of size " + items.size();
        } else if (!value.getClass().isArray()) {
            boolean isNamed = !value.getClass().isAnonymousClass()
                    && !value.getClass().getSimpleName().contains("$");
            return isNamed ? "an instance of " + value.getClass().getSimpleName() : "an object";
        }
        StringJoiner items = new StringJoiner(", ", "[", "]");
        for (int index = 0; index < Math.min(Array.getLength(value), ITEMS_LIMIT + 1); index++) {
            items.add(index == ITEMS_LIMIT || depth == 0 ? "..." : value(Array.get(value, index), depth - 1));
        }
        return items.toString();
    }
}
