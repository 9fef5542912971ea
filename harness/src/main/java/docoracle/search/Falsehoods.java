package docoracle.search;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The wrong values and wrong states that a faulty member might give. Knows no oracle. */
final class Falsehoods {
    private Falsehoods() {}

    /** Values of the type that are not the true one: near misses, then those of the known objects, then null. */
    static List<Object> others(Object truth, Class<?> type, List<?> known) {
        Class<?> boxed = MethodType.methodType(type).wrap().returnType();
        List<Object> others = new ArrayList<>(Stream.concat(nearMisses(truth), known.stream())
                .filter(own -> own != truth && boxed.isInstance(own))
                .filter(own -> !type.isPrimitive() || !own.equals(truth))
                .toList());
        if (truth != null && !type.isPrimitive()) {
            others.add(null);
        }
        return others;
    }

    private static Stream<?> nearMisses(Object truth) {
        if (truth instanceof Boolean flag) {
            return Stream.of(!flag);
        } else if (truth instanceof Character letter) {
            return Stream.of((char) (letter + 1), (char) (letter ^ ' '), '\0');
        } else if (truth instanceof Number number) {
            return numbers(number);
        } else if (truth instanceof String text) {
            return Stream.of(
                    "?" + text + "?",
                    " " + text + " ",
                    "",
                    text.toUpperCase(Locale.ROOT) + "A",
                    text.toLowerCase(Locale.ROOT) + "a",
                    text + "x".repeat(200));
        } else if (truth instanceof Enum<?> constant) {
            return Arrays.stream(constant.getDeclaringClass().getEnumConstants())
                    .limit(4);
        } else if (truth instanceof Temporal time) {
            return Stream.of(1, -1).flatMap(step -> moved(time, step));
        } else if (truth instanceof Stream<?> || truth instanceof Iterator<?>) {
            return Stream.of(Stream.empty(), Collections.emptyIterator());
        } else if (truth instanceof Optional<?> maybe) {
            return Stream.of(maybe.isPresent() ? Optional.empty() : Optional.of(""));
        } else if (truth instanceof Map<?, ?> map) {
            return Stream.of(new LinkedHashMap<>(), new LinkedHashMap<>(map), Collections.singletonMap("", ""));
        } else if (truth instanceof Collection<?> items) {
            return lists(new ArrayList<>(items)).map(own -> items instanceof Set ? new LinkedHashSet<>(own) : own);
        } else if (truth != null && truth.getClass().isArray()) {
            return arrays(truth);
        }
        return truth == null ? Stream.of("", 0, new ArrayList<>(), new Object()) : Stream.empty();
    }

    private static Stream<?> moved(Temporal truth, int step) {
        try {
            return Stream.of(truth.plus(step, truth.query(TemporalQueries.precision())));
        } catch (DateTimeException | ArithmeticException atTheEnd) {
            return Stream.empty();
        }
    }

    private static Stream<?> numbers(Number truth) {
        long whole = truth.longValue();
        LongStream wholes = LongStream.of(whole + 1, whole - 1, -1 - whole, 0);
        double real = truth.doubleValue();
        DoubleStream reals = DoubleStream.of(2 * real + 1, -1 - real, 0, Float.MAX_VALUE);
        if (truth instanceof Integer) {
            return Stream.concat(wholes.mapToObj(own -> (int) own), Stream.of(Integer.MAX_VALUE));
        } else if (truth instanceof Long) {
            return Stream.concat(wholes.boxed(), Stream.of(Long.MAX_VALUE));
        } else if (truth instanceof Short) {
            return wholes.mapToObj(own -> (short) own);
        } else if (truth instanceof Byte) {
            return wholes.mapToObj(own -> (byte) own);
        } else if (truth instanceof BigInteger) {
            return wholes.mapToObj(BigInteger::valueOf);
        } else if (truth instanceof BigDecimal) {
            return wholes.mapToObj(BigDecimal::valueOf);
        }
        return truth instanceof Float ? reals.mapToObj(own -> (float) own) : reals.boxed();
    }

    /** Even an equal list is wrong where the true one is a view, or cannot be changed. */
    private static Stream<List<Object>> lists(List<Object> truth) {
        List<Object> reversed = new ArrayList<>(truth);
        Collections.reverse(reversed);
        List<Object> doubled = new ArrayList<>(truth);
        doubled.addAll(truth);
        List<Object> withNull = new ArrayList<>(truth);
        withNull.add(null);
        return Stream.of(new ArrayList<>(), reversed, doubled, withNull, truth);
    }

    private static Stream<?> arrays(Object truth) {
        List<Object> items = new ArrayList<>();
        for (int index = 0; index < Array.getLength(truth); index++) {
            items.add(Array.get(truth, index));
        }
        return lists(items).map(own -> {
            Object array = Array.newInstance(truth.getClass().getComponentType(), own.size());
            for (int index = 0; index < own.size(); index++) {
                if (own.get(index) != null) {
                    Array.set(array, index, own.get(index));
                }
            }
            return array;
        });
    }

    /** Changes what the object holds. It may be shared, so each change adds the step that takes it back. */
    static void spoil(Object target, List<Runnable> undoing) {
        if (target == null || target instanceof Enum) {
            return;
        } else if (target.getClass().isArray() && Array.getLength(target) > 0) {
            Object first = Array.get(target, 0);
            others(first, target.getClass().getComponentType(), List.of()).stream()
                    .limit(1)
                    .forEach(other -> Array.set(target, 0, other));
            undoing.add(() -> Array.set(target, 0, first));
        } else if (target instanceof Collection<?> items && target.getClass().getClassLoader() == null) {
            empty(items, undoing);
        }
        for (Field field : fields(target)) {
            others(get(target, field), field.getType(), List.of()).stream()
                    .filter(Objects::nonNull)
                    .limit(1)
                    .forEach(other -> change(target, field, other, undoing));
        }
    }

    /** Gives the target the state of another object of its class, which unlike a spoiled state makes sense. */
    static void transplant(Object donor, Object target, List<Runnable> undoing) {
        fields(target).forEach(field -> change(target, field, get(donor, field), undoing));
    }

    /** Those that can be set. The JDK's own are closed, and so are those of a record or a lambda. */
    private static List<Field> fields(Object target) {
        return Stream.<Class<?>>iterate(target.getClass(), type -> type.getClassLoader() != null, Class::getSuperclass)
                .filter(type -> !type.isRecord() && !type.isHidden() && !(target instanceof Enum))
                .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
                .filter(field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible())
                .toList();
    }

    private static <E> void empty(Collection<E> items, List<Runnable> undoing) {
        List<E> before = new ArrayList<>(items);
        try {
            items.clear();
            undoing.add(() -> items.addAll(before));
        } catch (UnsupportedOperationException readOnly) {
            // Nor could the member have changed it.
        }
    }

    private static void change(Object target, Field field, Object value, List<Runnable> undoing) {
        Object before = get(target, field);
        set(target, field, value);
        undoing.add(() -> set(target, field, before));
    }

    private static Object get(Object target, Field field) {
        try {
            return field.get(target);
        } catch (IllegalAccessException closed) {
            throw new IllegalStateException(closed);
        }
    }

    private static void set(Object target, Field field, Object value) {
        try {
            field.set(target, value);
        } catch (IllegalAccessException closed) {
            throw new IllegalStateException(closed);
        }
    }
}
