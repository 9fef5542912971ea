package docoracle.search;

import docoracle.containment.SubjectLoader;
import docoracle.wire.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** One claim about a member. A set of slots is a bit mask, with the receiver in bit 0. */
final class Oracle {
    enum Kind {
        REQUIRES,
        THROWS,
        ALLOWS,
        ENSURES,
        ACCEPTS,
        EXAMPLE,
        EQUIVALENT,
        AFTER,
        NOT_AFTER,
        NOT_BEFORE
    }

    /**
     * One disjunct of the guard.
     *
     * @param nulls the slots that it says are null
     * @param hasInnerNull whether it says that something inside its slots is
     * @param conflicts the oracles that demand an exception wherever this case holds
     */
    record Case(Term test, long slots, long nulls, boolean hasInnerNull, List<Integer> conflicts) {}

    /** An argument of an example. */
    record Argument(Term value, String source) {}

    final int index;
    final Kind kind;
    final List<Case> cases = new ArrayList<>();
    /** True where the guard is false, as opposed to undefined. */
    final Term denial;
    /** What must hold afterwards, or the equivalent expression. */
    final Term claim;

    final List<Term> olds = new ArrayList<>();
    final Class<?> exception;
    /** Null for a wildcard. */
    final List<Argument> arguments = new ArrayList<>();
    /** The slots that a test's assertion speaks of, or the subject of an order. */
    final long named;
    /** The method that an order speaks of. */
    final String other;

    final boolean comparesResult;

    private final Map<String, Term> terms;
    private boolean isUsable = true;

    Oracle(int index, Json json, Map<String, Term> terms, SubjectLoader loader) {
        this.index = index;
        this.terms = terms;
        kind = Kind.valueOf(json.get("kind").text().toUpperCase(Locale.ROOT).replace('-', '_'));
        for (Json item : json.get("cases").items()) {
            cases.add(new Case(
                    term(item.get("test")),
                    mask(item.get("slots")),
                    mask(item.get("nulls")),
                    item.get("hasInnerNull").isTrue(),
                    item.get("conflicts").integers()));
        }
        denial = terms.get(json.get("denial").text());
        claim = term(json.get("claim"));
        json.get("olds").items().forEach(old -> olds.add(term(old)));
        for (Json item : json.get("arguments").items()) {
            arguments.add(
                    item.isNull()
                            ? null
                            : new Argument(
                                    term(item.get("value")), item.get("source").text()));
        }
        exception = json.get("exception").isNull()
                ? null
                : loader.find(json.get("exception").text());
        isUsable &= exception != null || json.get("exception").isNull();
        named = mask(json.get("named"));
        other = json.get("other").text();
        comparesResult = json.get("comparesResult").isTrue();
    }

    private Term term(Json name) {
        isUsable &= name.isNull() || terms.containsKey(name.text());
        return terms.get(name.text());
    }

    private static long mask(Json slots) {
        return slots.integers().stream().mapToLong(slot -> 1L << slot).reduce(0, (all, one) -> all | one);
    }

    /** Whether all its terms compiled. */
    boolean isUsable() {
        return isUsable;
    }

    boolean demandsException() {
        return exception != null && kind != Kind.ALLOWS;
    }

    /** Whether the text names the input as one for which the call returns. */
    boolean promisesReturn() {
        return kind == Kind.ACCEPTS || kind == Kind.EXAMPLE && exception == null;
    }

    boolean isConcreteExample() {
        return kind == Kind.EXAMPLE && arguments.stream().allMatch(Objects::nonNull);
    }

    boolean isOrder() {
        return other != null;
    }

    /** The slots that these cases, a bit mask, speak of. */
    long slotsOf(long trueCases) {
        long slots = 0;
        for (int position = 0; position < cases.size(); position++) {
            slots |= (trueCases >> position & 1) == 0 ? 0 : cases.get(position).slots;
        }
        return slots;
    }
}
