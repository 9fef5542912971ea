package docoracle.values;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * What an object holds, read from its fields. It only chooses among inputs, and no oracle comes of it.
 *
 * @param leaves all the values that the object reaches, or null if some cannot be read
 * @param phase its class, and the enum constants and truth values in its own fields
 * @param outline with that, which fields are null, empty, zero or negative, and which are equal
 * @param fullness how many of its own fields are not null, empty or zero
 */
public record State(List<Object> leaves, String phase, String outline, int fullness) {
    private static final int LEAVES_LIMIT = 400;
    private static final int DEPTH_LIMIT = 12;
    private static final Set<Class<?>> VALUES = Set.of(
            BigDecimal.class, BigInteger.class, UUID.class, Currency.class, Locale.class, URI.class, Pattern.class);

    /** Empty where a class of the JDK has fields, which are closed. */
    private static final ClassValue<Optional<List<Field>>> FIELDS = new ClassValue<>() {
        @Override
        protected Optional<List<Field>> computeValue(Class<?> type) {
            try {
                List<Field> own = Arrays.stream(type.getDeclaredFields())
                        .filter(field -> !Modifier.isStatic(field.getModifiers()))
                        .sorted(Comparator.comparing(Field::getName))
                        .toList();
                return own.stream().allMatch(Field::trySetAccessible) ? Optional.of(own) : Optional.empty();
            } catch (LinkageError missing) {
                return Optional.empty();
            }
        }
    };

    /**
     * It may run the code under test, through a collection of the JDK that wraps it.
     *
     * @param isSettled false if numbers may have come from chance or a clock
     */
    static State of(Object object, boolean isSettled) throws IllegalAccessException {
        StringBuilder phase = new StringBuilder(object.getClass().getName().replaceAll("\\$\\$.*", ""));
        int fullness = 0;
        for (Object value : fields(object)) {
            phase.append(value instanceof Enum || value instanceof Boolean ? " " + name(value) : " ");
            fullness += value == null || sign(value).equals("0") ? 0 : 1;
        }
        return new State(leaves(object), phase.toString(), phase + outline(object, isSettled ? 2 : 0), fullness);
    }

    /** Whether it is known to be as it was. */
    boolean isAs(List<Object> earlier) {
        return leaves != null && leaves.equals(earlier);
    }

    /** Whether one is known to reach more values than the other. */
    public static boolean differInSize(Object one, Object other) throws IllegalAccessException {
        List<Object> own = leaves(one);
        List<Object> its = leaves(other);
        return own != null && its != null && own.size() != its.size();
    }

    /** Whether a text or a number in their own fields differs. */
    public static boolean differInScalars(Object one, Object other) throws IllegalAccessException {
        return !scalars(one).equals(scalars(other));
    }

    private static List<Object> scalars(Object object) throws IllegalAccessException {
        return fields(object).stream()
                .filter(value -> value != null && Scalars.covers(value.getClass()))
                .toList();
    }

    public static boolean holdsNaN(Object object) throws IllegalAccessException {
        return fields(object).stream().anyMatch(Arrays.asList(Double.NaN, Float.NaN)::contains);
    }

    /** Null if some cannot be read. */
    static List<Object> leaves(Object object) throws IllegalAccessException {
        List<Object> leaves = new ArrayList<>();
        try {
            return collect(object, leaves, Collections.newSetFromMap(new IdentityHashMap<>()), 0) ? leaves : null;
        } catch (RuntimeException unreadable) {
            return null;
        }
    }

    private static boolean collect(Object value, List<Object> leaves, Set<Object> seen, int depth)
            throws IllegalAccessException {
        if (value == null || isValue(value)) {
            leaves.add(value);
            return leaves.size() < LEAVES_LIMIT;
        }
        leaves.add(value.getClass());
        if (!seen.add(value)) {
            return true;
        }
        Iterable<?> parts = depth < DEPTH_LIMIT && leaves.size() < LEAVES_LIMIT ? parts(value) : null;
        if (parts == null) {
            return false;
        }
        for (Object part : parts) {
            if (!collect(part, leaves, seen, depth + 1)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isValue(Object value) {
        Class<?> type = value.getClass();
        return Scalars.covers(type)
                || VALUES.contains(type)
                || value instanceof Enum
                || value instanceof Class
                || value instanceof Charset
                || type.getPackageName().equals("java.time")
                || type.getClassLoader() == State.class.getClassLoader();
    }

    /** Null if they are hidden. */
    private static Iterable<?> parts(Object value) throws IllegalAccessException {
        Class<?> type = value.getClass();
        if (type.isArray()) {
            List<Object> items = new ArrayList<>();
            for (int index = 0; index < Array.getLength(value) && index < LEAVES_LIMIT; index++) {
                items.add(Array.get(value, index));
            }
            return items;
        } else if (type.getClassLoader() != null) {
            for (Class<?> own = type; own != null; own = own.getSuperclass()) {
                if (FIELDS.get(own).isEmpty()) {
                    return null;
                }
            }
            return fields(value);
        } else if (value instanceof Map<?, ?> map) {
            return map.entrySet();
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return Arrays.asList(entry.getKey(), entry.getValue());
        } else if (value instanceof Optional<?> optional) {
            return optional.stream().toList();
        } else if (value instanceof CharSequence || value instanceof Number) {
            return List.of(value.toString());
        }
        return value instanceof Collection<?> items ? items : type == Object.class ? List.of() : null;
    }

    /** The values of those that can be read. */
    private static List<Object> fields(Object object) throws IllegalAccessException {
        List<Object> values = new ArrayList<>();
        for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : FIELDS.get(type).orElse(List.of())) {
                values.add(field.get(object));
            }
        }
        return values;
    }

    private static String outline(Object object, int depth) throws IllegalAccessException {
        StringBuilder text = new StringBuilder("(");
        Object last = null;
        for (Object value : fields(object)) {
            if (value instanceof Enum || value instanceof Boolean) {
                text.append(name(value));
            } else if (value != null
                    && depth > 1
                    && !isValue(value)
                    && value.getClass().getClassLoader() != null) {
                text.append(outline(value, depth - 1));
            } else {
                text.append(value == null ? "null" : depth == 0 && value instanceof Number ? "" : sign(value));
            }
            if (depth > 0 && isOrdered(value)) {
                text.append(last == null || last.getClass() != value.getClass() ? "" : order(last, value));
                last = value;
            }
            text.append(' ');
        }
        return text.append(')').toString();
    }

    private static String name(Object value) {
        return value instanceof Enum<?> constant ? constant.name() : value.toString();
    }

    /** An instant is left out, since two that a clock gave are equal only at times. */
    private static boolean isOrdered(Object value) {
        return value instanceof Number && isValue(value) || value instanceof LocalDate || value instanceof LocalTime;
    }

    @SuppressWarnings("unchecked") // They have one class, which is comparable.
    private static String order(Object one, Object other) {
        return String.valueOf("<=>".charAt(Integer.signum(((Comparable<Object>) one).compareTo(other)) + 1));
    }

    /** "0" for zero and for what is empty. */
    private static String sign(Object value) {
        double size = 1;
        if (value.getClass().isArray()) {
            size = Array.getLength(value);
        } else if (value.getClass().getClassLoader() != null) {
            return "+";
        } else if (value instanceof Number number) {
            size = number.doubleValue();
        } else if (value instanceof CharSequence text) {
            size = text.length();
        } else if (value instanceof Collection<?> items) {
            size = items.size();
        } else if (value instanceof Map<?, ?> map) {
            size = map.size();
        } else if (value instanceof Optional<?> optional) {
            size = optional.isPresent() ? 1 : 0;
        } else if (value instanceof Duration duration) {
            size = duration.compareTo(Duration.ZERO);
        }
        return size == 0 ? "0" : size < 0 ? "-" : "+";
    }
}
