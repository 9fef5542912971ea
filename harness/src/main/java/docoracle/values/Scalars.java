package docoracle.values;

import docoracle.values.Draw.Mood;
import docoracle.values.Recipe.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Numbers, characters, booleans and strings. */
public final class Scalars {
    private static final List<Number> WHOLE = List.of(0, 0, 1, 1, 2, 3, 4, 5, 7, 8, 10, 16, 100, -1, -1, -2, -10);
    private static final List<Number> REAL =
            List.of(0, 1, 2, 3, 10, 100, 0.5, 0.5, 0.25, 0.1, 0.9, 1.5, 1e-6, -1, -0.5, -2);
    private static final String CHARACTERS = "abcxzAZ019 .,-_/\t\n\0\u00e9";
    private static final List<String> WORDS = List.of("abc", "def", "ghi", "jkl", "mno", "pqr");
    private static final List<String> STRINGS = List.of(
            "",
            "",
            " ",
            "a",
            "b",
            "c",
            "ab",
            "bc",
            "abc",
            "ABC",
            "abcabc",
            "abc def",
            " abc ",
            "Abc",
            "0",
            "1",
            "12",
            "-1",
            "1.5",
            "a,b",
            "a.b",
            "a/b",
            "true",
            "\t",
            "\n",
            "\u00e9",
            "\ud83d\ude00",
            "UTF-8",
            "en",
            "yyyy",
            "java.lang.String",
            "length");

    private Scalars() {}

    public static boolean covers(Class<?> type) {
        return type == String.class || JavaType.unboxed(type).isPrimitive() && type != Void.class;
    }

    static Literal draw(Class<?> wanted, Draw draw) {
        Class<?> type = JavaType.unboxed(wanted);
        if (type == boolean.class) {
            return Literal.of(draw.random.nextBoolean());
        } else if (draw.mood == Mood.CROWDED) {
            return crowded(type, draw);
        } else if (type == String.class) {
            return Literal.of(string(draw));
        } else if (draw.mood == Mood.ORDINARY) {
            return number(type, type == char.class ? 'a' - 1 + draw.next() : draw.next());
        } else if (draw.mood == Mood.WILD && draw.oneIn(4)) {
            return draw.pick(edges(type, draw.hints.allowsNaN(), true));
        }
        Literal near = null;
        if (!draw.hints.numbers().isEmpty() && draw.oneIn(3)) {
            near = draw.pick(around(type, draw.pick(draw.hints.numbers())));
        } else if (type == char.class) {
            return Literal.of(character(draw.random));
        } else if (draw.oneIn(4)) {
            near = draw.pick(around(type, draw.size));
        }
        return near != null ? near : number(type, draw.pick(isReal(type) ? REAL : WHOLE));
    }

    static char character(Random random) {
        return CHARACTERS.charAt(random.nextInt(CHARACTERS.length()));
    }

    /** Bytes and characters come from the strings, so that they too are text, line ends and all. */
    private static Literal crowded(Class<?> type, Draw draw) {
        String word = draw.pick(draw.hints.strings());
        if (type == String.class) {
            return Literal.of(word);
        } else if (type != char.class && type != byte.class) {
            return number(type, draw.pick(draw.hints.numbers()));
        }
        char unit = word.isEmpty() ? '\0' : word.charAt(draw.random.nextInt(word.length()));
        return type == byte.class ? Literal.of((byte) unit) : Literal.of(Character.isSurrogate(unit) ? '?' : unit);
    }

    private static String string(Draw draw) {
        if (draw.mood == Mood.ORDINARY) {
            return WORDS.get((draw.next() - 1) % WORDS.size());
        }
        StringBuilder text = new StringBuilder();
        do {
            text.append(draw.pick(!draw.hints.strings().isEmpty() && draw.oneIn(2) ? draw.hints.strings() : STRINGS));
        } while (draw.oneIn(4));
        if (!draw.hints.numbers().isEmpty() && draw.oneIn(10)) {
            // The number may be a limit on the length.
            long length = draw.pick(draw.hints.numbers()).longValue() + draw.random.nextInt(2);
            return length >= 0 && length <= 300 ? "a".repeat((int) length) : text.toString();
        }
        return text.toString();
    }

    /** The values at which code tends to change its behaviour. */
    public static List<Literal> edges(Class<?> wanted, boolean withNaN, boolean withExtremes) {
        Class<?> type = JavaType.unboxed(wanted);
        if (type == boolean.class) {
            return List.of(Literal.of(true), Literal.of(false));
        } else if (type == String.class) {
            return Stream.of("", " ", "a").map(Literal::of).toList();
        } else if (type == char.class) {
            return Stream.of(' ', '0', 'A', '\0', '\u00e9', '\uffff')
                    .map(Literal::of)
                    .toList();
        }
        List<Number> numbers = new ArrayList<>(List.of(0, -1, 1));
        if (withExtremes && isReal(type)) {
            double largest = type == float.class ? Float.MAX_VALUE : Double.MAX_VALUE;
            numbers.addAll(List.of(largest, -largest, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY));
        } else if (withExtremes) {
            numbers.addAll(List.of(largest(type), -largest(type) - 1));
        }
        if (withNaN && isReal(type)) {
            numbers.add(Double.NaN);
        }
        return numbers.stream().map(number -> number(type, number)).toList();
    }

    /** The number and its neighbours, each in the type or at the nearest end of its range. */
    public static List<Literal> around(Class<?> wanted, Number centre) {
        Class<?> type = JavaType.unboxed(wanted);
        if (isReal(type)) {
            double value = centre.doubleValue();
            return Stream.of(value, value - 0.5, value + 0.5)
                    .map(near -> number(type, near))
                    .toList();
        }
        long value = centre.longValue();
        long below = value == Long.MIN_VALUE ? value : value - 1;
        long above = value == Long.MAX_VALUE ? value : value + 1;
        return Stream.of(value, below, above).map(near -> number(type, near)).toList();
    }

    public static boolean isNumeric(Class<?> type) {
        return covers(type) && type != String.class && JavaType.unboxed(type) != boolean.class;
    }

    static Literal number(Class<?> type, Number number) {
        if (type == double.class) {
            return Literal.of(number.doubleValue());
        } else if (type == float.class) {
            return Literal.of(number.floatValue());
        }
        long whole = Math.min(Math.max(number.longValue(), type == char.class ? 0 : -largest(type) - 1), largest(type));
        if (type == long.class) {
            return Literal.of(whole);
        } else if (type == int.class) {
            return Literal.of((int) whole);
        } else if (type == char.class) {
            return Literal.of((char) whole);
        }
        return type == short.class ? Literal.of((short) whole) : Literal.of((byte) whole);
    }

    /** Whether the recipe is a number far larger than any size that a test would use. */
    public static boolean isExtreme(Recipe recipe) {
        return recipe instanceof Literal literal
                && literal.value() instanceof Number number
                && Math.abs(number.doubleValue()) >= Short.MAX_VALUE;
    }

    private static boolean isReal(Class<?> type) {
        return type == double.class || type == float.class;
    }

    private static long largest(Class<?> type) {
        if (type == long.class || type == int.class) {
            return type == long.class ? Long.MAX_VALUE : Integer.MAX_VALUE;
        }
        return type == char.class ? Character.MAX_VALUE : type == short.class ? Short.MAX_VALUE : Byte.MAX_VALUE;
    }
}
