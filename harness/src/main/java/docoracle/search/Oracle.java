package docoracle.search;

import docoracle.containment.SubjectLoader;
import docoracle.wire.OraclePlan;
import docoracle.wire.OraclePlan.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** One claim about a member. A set of slots is a bit mask, with the receiver in bit 0. */
final class Oracle {
    /** One disjunct of the guard, with the slots that it speaks of. */
    record Case(Term test, long slots) {}

    /** An argument of an example. */
    record Argument(Term value, String source) {}

    final int index;
    final Kind kind;
    final List<Case> cases = new ArrayList<>();
    /** True where the guard is false, as opposed to undefined. */
    final Term denial;
    /** What must hold afterwards, the equivalent expression, or a property's steps. */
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
    final List<Term> observers = new ArrayList<>();
    /** Null unless it is a property. */
    final Term applies;

    final boolean acts;
    final boolean makesCall;
    final boolean pins;

    /** Whether it is a property that a model proposed, of another member. */
    final boolean isProposed;
    /** The exceptions that that member may throw. */
    final List<Class<?>> foreseen;

    final boolean isOnTrial;

    private final Map<String, Term> terms;
    private boolean isUsable = true;

    Oracle(int index, OraclePlan given, Map<String, Term> terms, SubjectLoader loader) {
        this.index = index;
        this.terms = terms;
        kind = given.kind();
        for (OraclePlan.Case item : given.cases()) {
            cases.add(new Case(term(item.test()), mask(item.slots())));
        }
        denial = given.denial().map(terms::get).orElse(null);
        claim = given.claim().map(this::term).orElse(null);
        given.olds().forEach(old -> olds.add(term(old)));
        for (Optional<OraclePlan.Argument> item : given.arguments()) {
            arguments.add(item.map(argument -> new Argument(term(argument.value()), argument.source()))
                    .orElse(null));
        }
        exception = given.exception().map(loader::find).orElse(null);
        isUsable &= exception != null || given.exception().isEmpty();
        named = mask(given.named());
        other = given.other().orElse(null);
        comparesResult = given.comparesResult();
        given.observers().forEach(observer -> observers.add(term(observer)));
        applies = given.applies().map(this::term).orElse(null);
        makesCall = given.makesCall();
        acts = given.acts();
        pins = given.pins();
        isProposed = given.foreseen().isPresent();
        foreseen = Plan.classes(given.foreseen().orElse(List.of()), loader);
        isOnTrial = given.isOnTrial();
    }

    private Term term(String name) {
        isUsable &= terms.containsKey(name);
        return terms.get(name);
    }

    private static long mask(List<Integer> slots) {
        return slots.stream().mapToLong(slot -> 1L << slot).reduce(0, (all, one) -> all | one);
    }

    /** Whether all its terms compiled. */
    boolean isUsable() {
        return isUsable;
    }

    boolean demandsException() {
        return exception != null && kind != Kind.ALLOWS;
    }

    boolean isConcreteExample() {
        return kind == Kind.EXAMPLE && arguments.stream().allMatch(Objects::nonNull);
    }

    /** Whether a call that throws shows nothing of it. */
    boolean needsReturn() {
        return kind == Kind.ENSURES || kind == Kind.PROPERTY && !makesCall;
    }

    boolean isOrder() {
        return other != null;
    }

    /** The cases of the guard that are true of these operands, as a bit mask. */
    long trueCases(Object[] slots) {
        long found = 0;
        for (int position = 0; isUsable && position < cases.size(); position++) {
            found |= cases.get(position).test.isTrue(slots) ? 1L << position : 0;
        }
        return found;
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
