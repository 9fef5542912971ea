package docoracle.values;

import static docoracle.values.Calls.call;
import static docoracle.values.Calls.constant;
import static docoracle.values.Calls.create;
import static docoracle.values.Calls.typed;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.security.MessageDigest;
import java.text.FieldPosition;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DayOfWeek;
import java.util.AbstractMap;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Formatter;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.StringJoiner;
import java.util.StringTokenizer;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32;

/** The everyday values of the JDK, apart from those of input, output and time. */
final class Platform extends Shelf {
    private static final List<Class<?>> CLASSES = List.of(
            String.class,
            Integer.class,
            Object.class,
            List.class,
            int.class,
            int[].class,
            Number.class,
            DayOfWeek.class,
            RuntimeException.class);

    Platform(Values values, Draw draw) {
        super(values, draw);
    }

    @Override
    Recipe draw(JavaType wanted) {
        JavaType type = wanted.concrete();
        return switch (type.raw().getName()) {
            case "java.lang.CharSequence" -> isPlain() ? any(String.class) : any(StringBuilder.class);
            case "java.lang.Comparable" -> values.draw(
                    type.argument(0).raw() == Object.class ? JavaType.STRING : type.argument(0), draw);
            case "java.lang.Number" -> any(isPlain() ? int.class : draw.oneIn(2) ? long.class : double.class);
            case "java.lang.Appendable" -> create(StringBuilder.class);
            case "java.lang.StringBuilder", "java.lang.StringBuffer" -> create(type.raw(), any(String.class));
            case "java.lang.Class", "java.lang.reflect.Type" -> classLiteral(wanted);
            case "java.lang.Enum" -> any(DayOfWeek.class);
            case "java.lang.ClassLoader" -> call(Recipe.Literal.of(values.subject()), "getClassLoader");
            case "java.lang.Thread" -> create(Thread.class, "worker");
            case "java.lang.ThreadGroup" -> call(call(Thread.class, "currentThread"), "getThreadGroup");
            case "java.lang.reflect.Field" -> fixed(call(Recipe.Literal.of(Integer.class), "getField", "MAX_VALUE"));
            case "java.lang.reflect.Method", "java.lang.reflect.Member", "java.lang.reflect.AccessibleObject" -> fixed(
                    call(
                            Recipe.Literal.of(String.class),
                            "getMethod",
                            "length",
                            Containers.of(JavaType.of(Class[].class), 0, null)));
            case "java.lang.annotation.Annotation" -> fixed(
                    typed(type, call(Recipe.Literal.of(Runnable.class), "getAnnotation", FunctionalInterface.class)));
            case "java.util.Formatter" -> create(Formatter.class, constant(Locale.class, "US"));
            case "java.math.BigInteger" -> call(BigInteger.class, "valueOf", any(long.class));
            case "java.math.BigDecimal" -> isPlain()
                    ? call(BigDecimal.class, "valueOf", any(long.class))
                    : call(BigDecimal.class, "valueOf", any(long.class), one(2, 2, 1, 3, -1));
            case "java.math.MathContext" -> constant(MathContext.class, one("DECIMAL64", "DECIMAL32", "UNLIMITED"));
            case "java.util.Currency" -> fixed(call(Currency.class, "getInstance", one("USD", "EUR", "JPY", "BHD")));
            case "java.util.OptionalInt" -> optional(OptionalInt.class, int.class);
            case "java.util.OptionalLong" -> optional(OptionalLong.class, long.class);
            case "java.util.OptionalDouble" -> optional(OptionalDouble.class, double.class);
            case "java.util.StringJoiner" -> create(StringJoiner.class, ",");
            case "java.util.StringTokenizer" -> create(StringTokenizer.class, any(String.class));
            case "java.util.concurrent.atomic.AtomicInteger" -> create(type.raw(), any(int.class));
            case "java.util.concurrent.atomic.AtomicLong" -> create(type.raw(), any(long.class));
            case "java.util.concurrent.atomic.AtomicBoolean" -> create(type.raw(), any(boolean.class));
            case "java.util.concurrent.locks.Lock" -> create(ReentrantLock.class);
            case "java.util.concurrent.CompletableFuture",
                    "java.util.concurrent.CompletionStage",
                    "java.util.concurrent.Future" -> completed(type.argument(0));
            case "java.util.stream.LongStream" -> call(LongStream.class, "of", any(long[].class));
            case "java.util.logging.Logger" -> call(Logger.class, "getAnonymousLogger");
            case "java.util.Comparator" -> comparator(type);
            case "java.util.Map$Entry" -> entry(type);
            case "java.util.Random" -> fixed(create(Random.class, 42L));
            case "java.util.BitSet" -> call(BitSet.class, "valueOf", any(long[].class));
            case "java.util.UUID" -> create(UUID.class, any(long.class), any(long.class));
            case "java.util.Locale" -> constant(Locale.class, one("US", "GERMANY", "ROOT", "ENGLISH", "JAPAN"));
            case "java.util.regex.Pattern" -> call(
                    Pattern.class, "compile", one("b", "[a-z]+", ".*", "(a)(b)?", "\\s+"));
            case "java.util.stream.IntStream" -> call(IntStream.class, "of", any(int[].class));
            case "java.util.stream.DoubleStream" -> call(DoubleStream.class, "of", any(double[].class));
            case "java.util.zip.Checksum" -> create(CRC32.class);
            case "java.security.MessageDigest" -> fixed(call(MessageDigest.class, "getInstance", "SHA-256"));
            case "java.text.Format", "java.text.NumberFormat" -> call(
                    NumberFormat.class, "getInstance", constant(Locale.class, "US"));
            case "java.text.DateFormat" -> fixed(create(SimpleDateFormat.class, "yyyy", constant(Locale.class, "US")));
            case "java.text.ParsePosition" -> fixed(create(ParsePosition.class, 0));
            case "java.text.FieldPosition" -> fixed(create(FieldPosition.class, 0));
            default -> null;
        };
    }

    private Recipe classLiteral(JavaType wanted) {
        if (!wanted.arguments().isEmpty() && wanted.arguments().get(0).bound() != JavaType.Bound.EXTENDS) {
            return Recipe.Literal.of(wanted.argument(0).raw());
        }
        Class<?> bound = wanted.arguments().isEmpty()
                ? Object.class
                : wanted.arguments().get(0).raw();
        List<Class<?>> fitting = CLASSES.stream()
                .filter(type -> bound.isAssignableFrom(JavaType.boxed(type)))
                .toList();
        return Recipe.Literal.of(fitting.isEmpty() ? bound : one(fitting));
    }

    private Recipe comparator(JavaType type) {
        if (!Comparable.class.isAssignableFrom(type.argument(0).raw())) {
            return null;
        }
        return typed(
                type, isPlain() ? call(Comparator.class, "naturalOrder") : call(Collections.class, "reverseOrder"));
    }

    private Recipe entry(JavaType type) {
        Recipe key = values.draw(type.argument(0), draw);
        Recipe value = values.draw(type.argument(1), draw);
        return key == null || value == null ? null : typed(type, create(AbstractMap.SimpleEntry.class, key, value));
    }

    private Recipe optional(Class<?> type, Class<?> content) {
        return isPlain() ? call(type, "of", any(content)) : call(type, "empty");
    }

    private Recipe completed(JavaType content) {
        Recipe value = values.draw(content, draw);
        JavaType type = JavaType.of(CompletableFuture.class, content);
        return value == null ? null : typed(type, call(CompletableFuture.class, "completedFuture", value));
    }
}
