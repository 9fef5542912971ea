package docoracle.replay;

import docoracle.containment.Descriptions;
import docoracle.wire.Sighting;
import docoracle.wire.Sighting.Kind;
import docoracle.wire.Sighting.Mishap;
import docoracle.wire.Sighting.Seen;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Notes the values that a sample gives, and judges none. The case throws it when done, to hand it to the replay. */
public final class Observer extends Error {
    private static final long serialVersionUID = 1;
    private static final int LENGTH_LIMIT = 2000;
    private static final int CAUSES_LIMIT = 8;
    private static final Pattern IDENTITY = Pattern.compile("[\\w;]@\\p{XDigit}{4,8}\\b(?![.@])");

    private final transient List<Seen> values = new ArrayList<>();
    private transient Object previous;
    private transient Mishap mishap;
    private int step;

    public Observer() {
        super(null, null, false, false);
    }

    public void at(int step) {
        this.step = step;
    }

    public void see(boolean value) {
        note(value, true);
    }

    public void see(char value) {
        note(value, true);
    }

    public void see(long value) {
        note(value, true);
    }

    public void see(float value) {
        note(value, true);
    }

    public void see(double value) {
        note(value, true);
    }

    public void see(Object value) {
        note(value, false);
    }

    public void caught(Throwable thrown) {
        if (thrown instanceof Assertions.Failure failure) {
            mishap = new Mishap(step, List.of(), describe(failure));
            return;
        }
        List<String> classes = Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(CAUSES_LIMIT)
                .map(own -> own.getClass().getName())
                .toList();
        mishap = new Mishap(step, classes, Descriptions.thrown(thrown));
    }

    Sighting sighting() {
        return new Sighting(values, Optional.ofNullable(mishap));
    }

    private static String describe(Assertions.Failure failure) {
        if (failure.getCause() != null) {
            return Descriptions.thrown(failure.getCause());
        } else if (failure.expected instanceof Class && failure.actual == null) {
            return "returned normally";
        }
        String actual = failure.actual instanceof Boolean ? null : text(failure.actual);
        return actual == null ? "an assertion failed" : "an assertion failed on " + Descriptions.shortened(actual);
    }

    private void note(Object value, boolean isPrimitive) {
        String text = text(value);
        String type = value == null
                ? ""
                : Descriptions.withoutIdentities(value.getClass().getName());
        Kind kind = text == null ? Kind.OPAQUE : kind(value);
        values.add(new Seen(kind, type, isPrimitive, text == null ? "" : text, equalsPrevious(value)));
        previous = value;
    }

    /** What goes wrong in this comparison is no part of the sample. */
    private boolean equalsPrevious(Object value) {
        try {
            return Objects.deepEquals(previous, value);
        } catch (RuntimeException | StackOverflowError incomparable) {
            return false;
        }
    }

    /** Null if it is not the same each time, or cannot be sent. */
    private static String text(Object value) {
        try {
            String wrapped = Arrays.deepToString(new Object[] {value});
            String text = wrapped.substring(1, wrapped.length() - 1);
            boolean isBroken = text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE);
            return text.length() > LENGTH_LIMIT
                            || isBroken
                            || IDENTITY.matcher(text).find()
                    ? null
                    : text;
        } catch (RuntimeException | StackOverflowError unprintable) {
            return null;
        }
    }

    private static Kind kind(Object value) {
        if (value == null) {
            return Kind.NULL;
        } else if (value instanceof Boolean) {
            return Kind.BOOLEAN;
        } else if (value instanceof Character) {
            return Kind.CHARACTER;
        } else if (value instanceof Number && value.getClass().getClassLoader() == null) {
            return Kind.NUMBER;
        } else if (value instanceof CharSequence) {
            return Kind.TEXT;
        } else if (value.getClass().isArray()) {
            return value instanceof Object[] items && !arePlain(Arrays.asList(items)) ? Kind.OTHER : Kind.ARRAY;
        } else if (value instanceof Collection<?> items && arePlain(items)) {
            return items instanceof Set ? Kind.UNORDERED : Kind.SEQUENCE;
        }
        return value instanceof Map<?, ?> map && arePlain(map.keySet()) && arePlain(map.values())
                ? Kind.UNORDERED
                : Kind.OTHER;
    }

    private static boolean arePlain(Collection<?> items) {
        return items.stream()
                .allMatch(item -> item == null
                        || item instanceof String
                        || item instanceof Number
                        || item instanceof Character
                        || item instanceof Boolean);
    }
}
