package docoracle.wire;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A JSON value. It reads only what docoracle writes, so it does not look for malformed text. */
public final class Json {
    private final Object value;

    private Json(Object value) {
        this.value = value;
    }

    public static Json parse(String text) {
        return new Json(new Parser(text).value());
    }

    /** The member of this object, which is null if there is none. */
    public Json get(String key) {
        return new Json(((Map<?, ?>) value).get(key));
    }

    public boolean isNull() {
        return value == null;
    }

    public boolean isTrue() {
        return Boolean.TRUE.equals(value);
    }

    public String text() {
        return (String) value;
    }

    public long number() {
        return (Long) value;
    }

    public int integer() {
        return (int) number();
    }

    /** The items of this array. Null has none. */
    public List<Json> items() {
        List<Json> items = new ArrayList<>();
        for (Object item : value == null ? List.of() : (List<?>) value) {
            items.add(new Json(item));
        }
        return items;
    }

    public List<String> texts() {
        return items().stream().map(Json::text).toList();
    }

    public List<Integer> integers() {
        return items().stream().map(Json::integer).toList();
    }

    /** Writes maps, collections, strings, enums (in kebab case), integers, booleans and null, in ASCII. */
    public static void write(Object value, StringBuilder out) {
        String separator = "";
        if (value instanceof Map<?, ?> map) {
            out.append('{');
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(entry.getKey(), out.append(separator));
                write(entry.getValue(), out.append(':'));
                separator = ",";
            }
            out.append('}');
        } else if (value instanceof Collection<?> items) {
            out.append('[');
            for (Object item : items) {
                write(item, out.append(separator));
                separator = ",";
            }
            out.append(']');
        } else if (value instanceof Enum<?> constant) {
            quote(constant.name().toLowerCase(java.util.Locale.ROOT).replace('_', '-'), out);
        } else if (value instanceof String text) {
            quote(text, out);
        } else {
            out.append(value);
        }
    }

    private static void quote(String text, StringBuilder out) {
        out.append('"');
        for (int point : text.codePoints().toArray()) {
            // Half a surrogate pair is not text, and a strict reader refuses it.
            boolean isHalf = Character.getType(point) == Character.SURROGATE;
            for (char unit : Character.toChars(isHalf ? '?' : point)) {
                if (unit < ' ' || unit > '~' || unit == '"' || unit == '\\') {
                    out.append("\\u").append(Integer.toHexString(0x10000 | unit), 1, 5);
                } else {
                    out.append(unit);
                }
            }
        }
        out.append('"');
    }

    private static final class Parser {
        private final String text;
        private int at;

        Parser(String text) {
            this.text = text;
        }

        Object value() {
            if (skip("\"")) {
                return string();
            } else if (skip("{")) {
                Map<Object, Object> map = new HashMap<>();
                while (!skip("}")) {
                    Object key = value();
                    skip(":");
                    map.put(key, value());
                    skip(",");
                }
                return map;
            } else if (skip("[")) {
                List<Object> items = new ArrayList<>();
                while (!skip("]")) {
                    items.add(value());
                    skip(",");
                }
                return items;
            } else if (skip("null")) {
                return null;
            } else if (skip("true")) {
                return true;
            } else if (skip("false")) {
                return false;
            }
            int start = at;
            do {
                at++;
            } while (at < text.length() && Character.isDigit(text.charAt(at)));
            return Long.parseLong(text, start, at, 10);
        }

        private String string() {
            StringBuilder out = new StringBuilder();
            for (char unit = text.charAt(at++); unit != '"'; unit = text.charAt(at++)) {
                if (unit != '\\') {
                    out.append(unit);
                } else if (skip("u")) {
                    out.append((char) Integer.parseInt(text, at, at + 4, 16));
                    at += 4;
                } else {
                    out.append("\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(text.charAt(at++))));
                }
            }
            return out.toString();
        }

        private boolean skip(String token) {
            boolean found = text.startsWith(token, at);
            at += found ? token.length() : 0;
            return found;
        }
    }
}
