package docoracle.wire;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * JSON text, to and from a tree of maps, lists, strings, longs, booleans and null. Knows no message. No
 * message has a fraction, so it reads none.
 */
final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    static Object parse(String text) {
        Json json = new Json(text);
        try {
            Object tree = json.value();
            json.skipSpace();
            if (json.at < text.length()) {
                throw json.malformed();
            }
            return tree;
        } catch (IndexOutOfBoundsException | NumberFormatException broken) {
            throw json.malformed();
        }
    }

    /** Writes on one line, in ASCII. */
    static void write(Object tree, StringBuilder out) {
        String separator = "";
        if (tree instanceof Map<?, ?> map) {
            out.append('{');
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(entry.getKey(), out.append(separator));
                write(entry.getValue(), out.append(':'));
                separator = ",";
            }
            out.append('}');
        } else if (tree instanceof List<?> items) {
            out.append('[');
            for (Object item : items) {
                write(item, out.append(separator));
                separator = ",";
            }
            out.append(']');
        } else if (tree instanceof String text) {
            quote(text, out);
        } else {
            out.append(tree);
        }
    }

    private static void quote(String text, StringBuilder out) {
        out.append('"');
        for (int index = 0; index < text.length(); index = text.offsetByCodePoints(index, 1)) {
            int point = text.codePointAt(index);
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

    private Object value() {
        if (skip("\"")) {
            return string();
        } else if (skip("{")) {
            Map<String, Object> map = new LinkedHashMap<>();
            while (hasMore("}", map.isEmpty())) {
                expect("\"");
                String key = string();
                expect(":");
                map.put(key, value());
            }
            return map;
        } else if (skip("[")) {
            List<Object> items = new ArrayList<>();
            while (hasMore("]", items.isEmpty())) {
                items.add(value());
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

    private boolean hasMore(String end, boolean isFirst) {
        if (skip(end)) {
            return false;
        } else if (!isFirst) {
            expect(",");
        }
        return true;
    }

    private String string() {
        StringBuilder out = new StringBuilder();
        for (char unit = text.charAt(at++); unit != '"'; unit = text.charAt(at++)) {
            if (unit != '\\') {
                out.append(unit);
            } else if (text.charAt(at) == 'u') {
                out.append((char) Integer.parseInt(text, at + 1, at + 5, 16));
                at += 5;
            } else {
                out.append("\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(text.charAt(at++))));
            }
        }
        return out.toString();
    }

    private void expect(String token) {
        if (!skip(token)) {
            throw malformed();
        }
    }

    private boolean skip(String token) {
        skipSpace();
        boolean found = text.startsWith(token, at);
        at += found ? token.length() : 0;
        return found;
    }

    private void skipSpace() {
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
    }

    private IllegalArgumentException malformed() {
        return new IllegalArgumentException("malformed JSON at character " + at);
    }
}
