package docoracle.values;

import static docoracle.values.Calls.call;
import static docoracle.values.Calls.constant;
import static docoracle.values.Calls.create;
import static docoracle.values.Calls.typed;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.text.FieldPosition;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.AbstractMap;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.Formatter;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TimeZone;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/**
 * Values of the JDK's types. The list is chosen, not discovered: nothing on it opens a socket, starts a
 * thread or reads the clock.
 */
final class Platform {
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

    private final Values values;
    private final Draw draw;

    Platform(Values values, Draw draw) {
        this.values = values;
        this.draw = draw;
    }

    /** Null if the type is not on the list. */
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
            case "java.math.BigDecimal" -> call(
                    BigDecimal.class, "valueOf", any(isPlain() ? long.class : double.class));
            case "java.util.Comparator" -> comparator(type);
            case "java.util.Map$Entry" -> entry(type);
            case "java.util.Random" -> fixed(create(Random.class, 42L));
            case "java.util.BitSet" -> call(BitSet.class, "valueOf", any(long[].class));
            case "java.util.UUID" -> create(UUID.class, any(long.class), any(long.class));
            case "java.util.Locale" -> constant(Locale.class, one("US", "GERMANY", "ROOT", "ENGLISH"));
            case "java.util.regex.Pattern" -> call(Pattern.class, "compile", one("b", "[a-z]+", ".*"));
            case "java.util.stream.IntStream" -> call(IntStream.class, "of", any(int[].class));
            case "java.util.stream.DoubleStream" -> call(DoubleStream.class, "of", any(double[].class));
            case "java.util.zip.Checksum" -> create(CRC32.class);
            case "java.security.MessageDigest" -> fixed(call(MessageDigest.class, "getInstance", "SHA-256"));
            case "java.text.Format", "java.text.NumberFormat" -> call(
                    NumberFormat.class, "getInstance", constant(Locale.class, "US"));
            case "java.text.DateFormat" -> fixed(create(SimpleDateFormat.class, "yyyy", constant(Locale.class, "US")));
            case "java.text.ParsePosition" -> fixed(create(ParsePosition.class, 0));
            case "java.text.FieldPosition" -> fixed(create(FieldPosition.class, 0));
            default -> type.raw().getName().matches("java\\.n?io\\..*|.*(Closeable|Readable)")
                    ? stream(type)
                    : time(type);
        };
    }

    private Recipe stream(JavaType type) {
        return switch (type.raw().getSimpleName()) {
            case "InputStream", "ByteArrayInputStream" -> create(ByteArrayInputStream.class, any(byte[].class));
            case "OutputStream", "ByteArrayOutputStream" -> create(ByteArrayOutputStream.class);
            case "Reader", "StringReader", "Readable", "Closeable", "AutoCloseable" -> create(
                    StringReader.class, any(String.class));
            case "Writer", "StringWriter", "Flushable" -> create(StringWriter.class);
            case "BufferedReader" -> create(BufferedReader.class, any(StringReader.class));
            case "PrintWriter" -> create(PrintWriter.class, any(StringWriter.class));
            case "PrintStream" -> create(PrintStream.class, any(ByteArrayOutputStream.class));
            case "DataInput", "DataInputStream" -> create(DataInputStream.class, any(ByteArrayInputStream.class));
            case "DataOutput", "DataOutputStream" -> create(DataOutputStream.class, any(ByteArrayOutputStream.class));
            case "ReadableByteChannel" -> call(Channels.class, "newChannel", any(ByteArrayInputStream.class));
            case "WritableByteChannel" -> call(Channels.class, "newChannel", any(ByteArrayOutputStream.class));
            case "ByteBuffer", "Buffer" -> call(ByteBuffer.class, "wrap", any(byte[].class));
            case "CharBuffer" -> call(CharBuffer.class, "wrap", any(char[].class));
            case "Charset" -> constant(StandardCharsets.class, one("UTF_8", "ISO_8859_1", "UTF_16"));
            case "CharsetEncoder" -> call(constant(StandardCharsets.class, "UTF_8"), "newEncoder");
            case "CharsetDecoder" -> call(constant(StandardCharsets.class, "UTF_8"), "newDecoder");
            case "Serializable" -> any(String.class);
            case "FileTime" -> call(FileTime.class, "fromMillis", any(long.class));
            default -> null;
        };
    }

    private Recipe time(JavaType type) {
        return switch (type.raw().getSimpleName()) {
            case "Date" -> type.raw() == Date.class ? create(Date.class, any(long.class)) : null;
            case "Calendar", "GregorianCalendar" -> fixed(
                    create(GregorianCalendar.class, 2020, one(0, 1, 11), one(15, 1, 29)));
            case "TimeZone" -> fixed(call(TimeZone.class, "getTimeZone", one("UTC", "America/New_York")));
            case "Duration", "TemporalAmount" -> call(Duration.class, one("ofSeconds", "ofMillis"), any(long.class));
            case "Period" -> call(Period.class, "ofDays", any(int.class));
            case "Instant" -> call(Instant.class, "ofEpochSecond", any(long.class));
            case "LocalDate", "ChronoLocalDate" -> call(LocalDate.class, "of", 2020, one(1, 2, 12), one(15, 1, 29));
            case "LocalTime" -> call(LocalTime.class, "of", one(12, 0, 23), one(30, 0, 59));
            case "LocalDateTime", "ChronoLocalDateTime" -> call(any(LocalDate.class), "atTime", any(LocalTime.class));
            case "ZonedDateTime", "ChronoZonedDateTime", "Temporal", "TemporalAccessor" -> call(
                    any(LocalDate.class), "atStartOfDay", any(ZoneOffset.class));
            case "OffsetDateTime" -> call(any(Instant.class), "atOffset", any(ZoneOffset.class));
            case "ZoneId", "ZoneOffset" -> constant(ZoneOffset.class, one("UTC", "MAX"));
            case "Clock" -> call(java.time.Clock.class, "fixed", any(Instant.class), any(ZoneOffset.class));
            case "DateTimeFormatter" -> constant(DateTimeFormatter.class, "ISO_LOCAL_DATE");
            case "TemporalUnit" -> any(ChronoUnit.class);
            case "TemporalField" -> any(ChronoField.class);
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

    private static Recipe fixed(Recipe recipe) {
        return new Recipe.Fixed(recipe);
    }

    private Recipe any(Class<?> type) {
        return values.draw(JavaType.of(type), draw);
    }

    private boolean isPlain() {
        return draw.mood == Draw.Mood.ORDINARY || !draw.oneIn(3);
    }

    private String one(String... choices) {
        return one(List.of(choices));
    }

    private Integer one(Integer... choices) {
        return one(List.of(choices));
    }

    /** The first is the ordinary one. */
    private <T> T one(List<T> choices) {
        return draw.mood == Draw.Mood.ORDINARY ? choices.get(0) : draw.pick(choices);
    }
}
