package docoracle.values;

import java.util.stream.Collectors;

/** Types and literals as Java source. A class is written between guillemets, for docoracle to import. */
public final class Spelling {
    private Spelling() {}

    public static String of(JavaType type) {
        if (type.raw().isArray()) {
            return of(type.arguments().get(0)) + "[]";
        } else if (type.arguments().isEmpty()) {
            return of(type.raw());
        }
        return of(type.raw())
                + type.arguments().stream().map(Spelling::argument).collect(Collectors.joining(", ", "<", ">"));
    }

    private static String argument(JavaType type) {
        return switch (type.bound()) {
            case EXACT -> of(type);
            case EXTENDS -> type.raw() == Object.class ? "?" : "? extends " + of(type);
            case SUPER -> "? super " + of(type);
        };
    }

    /** For example {@code \u00abjava/util/Map.Entry\u00bb}. */
    public static String of(Class<?> type) {
        if (type.isArray()) {
            return of(type.getComponentType()) + "[]";
        } else if (type.isPrimitive()) {
            return type.getName();
        }
        int length = type.getPackageName().length();
        String folder = length == 0 ? "" : type.getPackageName().replace('.', '/') + "/";
        return "\u00ab" + folder + type.getCanonicalName().substring(folder.length()) + "\u00bb";
    }

    /** The literal for null, a primitive, a string or a class. */
    public static String literal(Object value) {
        if (value instanceof String text) {
            return quoted(text, '"');
        } else if (value instanceof Character character) {
            return quoted(character.toString(), '\'');
        } else if (value instanceof Class<?> type) {
            return of(type) + ".class";
        } else if (value instanceof Byte || value instanceof Short) {
            return "(" + JavaType.unboxed(value.getClass()) + ") " + value;
        } else if (value instanceof Number number) {
            return number(number);
        }
        return String.valueOf(value);
    }

    private static String number(Number number) {
        String box = of(number.getClass());
        if (number.equals(Integer.MAX_VALUE) || number.equals(Long.MAX_VALUE)) {
            return box + ".MAX_VALUE";
        } else if (number.equals(Integer.MIN_VALUE) || number.equals(Long.MIN_VALUE)) {
            return box + ".MIN_VALUE";
        }
        double real = number.doubleValue();
        if (Double.isNaN(real)) {
            return box + ".NaN";
        } else if (Double.isInfinite(real)) {
            return box + (real > 0 ? ".POSITIVE_INFINITY" : ".NEGATIVE_INFINITY");
        } else if (Math.abs(real) == (number instanceof Float ? Float.MAX_VALUE : Double.MAX_VALUE)) {
            return (real < 0 ? "-" : "") + box + ".MAX_VALUE";
        }
        return number + (number instanceof Long ? "L" : number instanceof Float ? "f" : "");
    }

    private static String quoted(String text, char quote) {
        StringBuilder out = new StringBuilder().append(quote);
        for (char unit : text.toCharArray()) {
            int escape = "\n\r\t\\".indexOf(unit);
            if (escape >= 0 || unit == quote) {
                out.append('\\').append(escape >= 0 ? "nrt\\".charAt(escape) : quote);
            } else if (unit < ' ' || unit > '~') {
                out.append("\\u").append(Integer.toHexString(0x10000 | unit), 1, 5);
            } else {
                out.append(unit);
            }
        }
        return out.append(quote).toString();
    }
}
