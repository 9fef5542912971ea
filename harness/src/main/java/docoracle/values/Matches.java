package docoracle.values;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Writes texts that a regular expression is likely to match. It reads the structure, and asks the JDK the rest. */
public final class Matches {
    private static final String CANDIDATES = "aA1bBcCxXzZ0259-_. @/:+,;#$%&*()[]{}<>=?!'\"\\|^~\t\n\u00e9";
    private static final int LENGTH_LIMIT = 200;
    private static final int NESTING_LIMIT = 20;

    private final String regex;
    /** Whether to take what is optional, to repeat more, and to take the last alternative. */
    private final boolean isGenerous;

    private int at;

    private Matches(String regex, boolean isGenerous) {
        this.regex = regex;
        this.isGenerous = isGenerous;
    }

    /** A short one and a longer one, or none if the expression is beyond it. */
    public static List<String> of(String regex) {
        try {
            return List.of(new Matches(regex, false).choice(0), new Matches(regex, true).choice(0)).stream()
                    .filter(text -> text.length() <= LENGTH_LIMIT)
                    .distinct()
                    .toList();
        } catch (IndexOutOfBoundsException | IllegalArgumentException unread) {
            return List.of();
        }
    }

    private String choice(int depth) {
        if (depth > NESTING_LIMIT) {
            throw new PatternSyntaxException("too deep", regex, at);
        }
        List<String> options = new ArrayList<>();
        do {
            StringBuilder text = new StringBuilder();
            while (at < regex.length() && "|)".indexOf(regex.charAt(at)) < 0 && text.length() <= LENGTH_LIMIT) {
                text.append(atom(depth).repeat(count()));
            }
            options.add(text.toString());
        } while (takes("|"));
        return options.get(isGenerous ? options.size() - 1 : 0);
    }

    private String atom(int depth) {
        int start = at;
        if (takes("(")) {
            boolean isLook = takes("?=") || takes("?!") || takes("?<=") || takes("?<!");
            if (takes("?<")) {
                skipPast(">");
            } else if (takes("?")) {
                // Flags, which end the group or come before its content.
                while (!takes(":") && !takes(">") && regex.charAt(at) != ')') {
                    at++;
                }
            }
            String inner = choice(depth + 1);
            at++;
            return isLook ? "" : inner;
        } else if (takes("\\Q")) {
            int end = regex.contains("\\E") ? skipPast("\\E") - 2 : (at = regex.length());
            return regex.substring(start + 2, end);
        } else if (takes("[")) {
            for (int open = 1; open > 0; at += regex.charAt(at) == '\\' ? 2 : 1) {
                open += regex.charAt(at) == '[' ? 1 : regex.charAt(at) == ']' && at > start + 1 ? -1 : 0;
            }
        } else if (takes("\\p{") || takes("\\P{") || takes("\\x{")) {
            skipPast("}");
        } else if (takes("\\")) {
            at += regex.charAt(at) == 'u' ? 5 : regex.charAt(at) == 'x' ? 3 : 1;
        } else if ("^$.".indexOf(regex.charAt(at++)) < 0) {
            return regex.substring(start, at);
        }
        return member(regex.substring(start, at));
    }

    /** A character of the class, or nothing for an anchor. */
    private String member(String characters) {
        Pattern pattern = Pattern.compile(characters);
        return CANDIDATES
                .chars()
                .mapToObj(Character::toString)
                .filter(own -> pattern.matcher(own).matches())
                .limit(isGenerous ? 2 : 1)
                .reduce("", (first, second) -> second);
    }

    private int count() {
        int least = 1;
        int most = 1;
        if (takes("{")) {
            String[] bounds = regex.substring(at, skipPast("}") - 1).split(",", -1);
            least = Integer.parseInt(bounds[0]);
            most = bounds.length == 1 ? least : bounds[1].isEmpty() ? least + 2 : Integer.parseInt(bounds[1]);
        } else if (at < regex.length() && "?*+".indexOf(regex.charAt(at)) >= 0) {
            least = regex.charAt(at) == '+' ? 1 : 0;
            most = regex.charAt(at++) == '?' ? 1 : 2;
        } else {
            return 1;
        }
        if (!takes("?")) {
            takes("+");
        }
        return Math.min(isGenerous ? Math.min(most, least + 2) : least, LENGTH_LIMIT + 1);
    }

    private boolean takes(String text) {
        boolean isNext = regex.startsWith(text, at);
        at += isNext ? text.length() : 0;
        return isNext;
    }

    private int skipPast(String end) {
        while (!takes(end)) {
            if (++at > regex.length()) {
                throw new PatternSyntaxException("no " + end, regex, at);
            }
        }
        return at;
    }
}
