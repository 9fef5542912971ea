package docoracle.values;

import docoracle.containment.Trace;
import docoracle.containment.Trace.Comparison;
import docoracle.values.Recipe.Literal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Changes a recipe so that a comparison in the code goes the other way: where the code saw one of the recipe's own
 * values, or its length, the value that it was compared with takes its place.
 */
public final class Nudges {
    private static final int LENGTH_LIMIT = 300;
    private static final int ITEMS_LIMIT = 70;
    /** A larger number may be the time. */
    private static final double NUMBER_LIMIT = 1e8;

    private static final double LAST_FRACTION = 0.875;
    private static final int PER_COMPARISON = 8;

    private Nudges() {}

    /** Those for the last comparison come first, as it most often decided the outcome. */
    public static List<Recipe> of(Recipe recipe, Trace trace, BitSet taken, int limit) {
        Set<Recipe> found = new LinkedHashSet<>();
        List<Comparison> all = trace.comparisons();
        for (int index = all.size() - 1; index >= 0 && found.size() < limit; index--) {
            Comparison comparison = all.get(index);
            boolean isOpen = comparison.otherEdge() == Trace.NO_EDGE || !taken.get(comparison.otherEdge());
            recipe
                    .withOne(part -> Stream.concat(
                                    isOpen ? replacements(part, comparison).stream() : Stream.empty(),
                                    truncated(part, comparison))
                            .toList())
                    .stream()
                    .filter(changed -> !changed.equals(recipe))
                    .limit(PER_COMPARISON)
                    .forEach(found::add);
        }
        return found.stream().limit(limit).toList();
    }

    private static List<Recipe> replacements(Recipe part, Comparison comparison) {
        if (comparison.seen() instanceof Number seen && comparison.wanted() instanceof Number wanted) {
            boolean isSame = seen.doubleValue() == wanted.doubleValue();
            return Stream.concat(ofNumber(part, seen, wanted), isSame ? Stream.empty() : ofNumber(part, wanted, seen))
                    .toList();
        } else if (part instanceof Literal literal
                && literal.value() instanceof String text
                && comparison.seen() instanceof String seen
                && comparison.wanted() instanceof String wanted) {
            return ofText(text, comparison.kind(), seen, wanted)
                    .filter(changed -> changed.length() <= LENGTH_LIMIT)
                    .<Recipe>map(Literal::of)
                    .toList();
        }
        return List.of();
    }

    /**
     * Where the code compares the whole part of a real number, the boundary lies just short of the next whole number.
     * No other input comes near it, even once both ways have been taken.
     */
    private static Stream<Recipe> truncated(Recipe part, Comparison comparison) {
        if (part instanceof Literal literal
                && (literal.value() instanceof Double || literal.value() instanceof Float)
                && comparison.seen() instanceof Number seen
                && comparison.wanted() instanceof Number wanted
                && seen.doubleValue() == ((Number) literal.value()).longValue()
                && seen.doubleValue() != 0
                && wanted.doubleValue() == wanted.intValue()) {
            double last = wanted.doubleValue() + Math.copySign(LAST_FRACTION, wanted.doubleValue());
            return Stream.of(Scalars.number(part.type().raw(), last));
        }
        return Stream.empty();
    }

    private static Stream<Recipe> ofNumber(Recipe part, Number seen, Number wanted) {
        double own = seen.doubleValue();
        if (!(Math.abs(wanted.doubleValue()) <= NUMBER_LIMIT)) {
            return Stream.empty();
        }
        Stream<Integer> near =
                Stream.of(0, 1, -1).map(step -> wanted.intValue() + step).filter(size -> size >= 0);
        Object value = part instanceof Literal literal ? literal.value() : null;
        if (value instanceof Number number && number.doubleValue() == own
                || value instanceof Character unit && unit == own) {
            return Scalars.around(part.type().raw(), wanted).stream().map(Recipe.class::cast);
        } else if (value instanceof String text && text.length() == own) {
            return near.filter(length -> length <= LENGTH_LIMIT).map(length -> Literal.of(resized(text, length)));
        } else if (value instanceof String text && own >= '\t' && own == (char) own && text.indexOf((char) own) >= 0) {
            int at = text.indexOf((char) own);
            return near.filter(unit -> unit < Character.MIN_SURROGATE)
                    .map(unit -> Literal.of(text.substring(0, at) + Character.toString(unit) + text.substring(at + 1)));
        } else if (part instanceof Recipe.Items items
                && !items.parts().isEmpty()
                && items.parts().size() == own) {
            return near.filter(size -> size <= ITEMS_LIMIT).map(size -> resized(items, size));
        }
        return Stream.empty();
    }

    private static String resized(String text, int length) {
        return (text.isEmpty() ? "a" : text).repeat(length).substring(0, length);
    }

    private static Recipe resized(Recipe.Items items, int size) {
        List<Recipe> parts = new ArrayList<>();
        for (int index = 0; index < size; index++) {
            int round = index / items.parts().size() * items.parts().size();
            parts.add(items.parts().get(index % items.parts().size()).withLiterals(later(round)));
        }
        return items.withParts(parts);
    }

    /** Makes a number or a string differ from what it was, so that a set or a map grows by it. */
    static UnaryOperator<Literal> later(int distance) {
        return literal -> {
            if (literal.value() instanceof Number number) {
                return distance == 0 ? literal : Scalars.number(literal.type().raw(), number.longValue() + distance);
            }
            return literal.value() instanceof String text && distance != 0 ? Literal.of(text + distance) : literal;
        };
    }

    private static Stream<String> ofText(String text, Trace.Kind kind, String seen, String wanted) {
        Stream<String> changed =
                switch (kind) {
                    case EQUAL, FORMAT -> Stream.of(wanted);
                    case PART -> Stream.of(seen + wanted + "def", wanted + seen, seen + wanted);
                    case PATTERN -> Matches.of(wanted).stream();
                };
        Stream<String> other = kind == Trace.Kind.EQUAL ? replaced(text, wanted, seen) : Stream.empty();
        return Stream.concat(changed.flatMap(own -> replaced(text, seen, own)), other);
    }

    /** The code may have trimmed the text, changed its case, or taken a part of it. */
    private static Stream<String> replaced(String text, String part, String replacement) {
        if (part.isEmpty()) {
            return text.isBlank() ? Stream.of(replacement) : Stream.empty();
        }
        for (int at = 0; at + part.length() <= text.length(); at++) {
            if (text.regionMatches(true, at, part, 0, part.length())) {
                return Stream.of(text.substring(0, at) + replacement + text.substring(at + part.length()));
            }
        }
        return Stream.empty();
    }
}
