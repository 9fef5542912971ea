package docoracle.search;

import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Scalars;
import docoracle.values.Steps;
import docoracle.wire.Sense;
import java.lang.reflect.Executable;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Tells an innocent call: its objects are built from ordinary values and real implementations, and only the
 * arguments that the oracle speaks of may be unusual.
 */
final class Innocence {
    /** In the order of their weight. */
    enum Oddity {
        NONE,
        /** Callers do this too, so it explains a failure only if calls without it pass. */
        SLIGHT,
        /** An object was built in a way that makes no sense. */
        GRAVE
    }

    private static final Set<String> TAKING =
            Set.of("pop", "poll", "dequeue", "take", "remove", "removeFirst", "removeLast", "pollFirst", "pollLast");

    private final Function<Executable, List<Sense>> senses;

    Innocence(Function<Executable, List<Sense>> senses) {
        this.senses = senses;
    }

    /** The blamed slots are a bit mask. */
    Oddity of(Call call, long blamed) {
        if (call.parts().stream().anyMatch(operand -> isBuilt(operand, this::isSenseless))) {
            return Oddity.GRAVE;
        }
        boolean isSlight = senses.apply(call.callee()).stream()
                        .anyMatch(sense -> (slots(sense) & blamed) == 0 && breaks(call, sense))
                || call.parts().stream().anyMatch(operand -> isBuilt(operand, this::isUnusual))
                || call.firstSlot() == 0 && call.operand(0).contains(Innocence::isStandIn);
        return isSlight ? Oddity.SLIGHT : Oddity.NONE;
    }

    /** Whether a name or a buffer is empty, in the call or in one that made its objects. It explains only a crash. */
    boolean isGivenNothing(Call call) {
        return isBuilt(call, own -> senses.apply(own.callee()).stream()
                .anyMatch(sense -> sense instanceof Sense.Filled filled && isEmpty(own.operand(filled.value()))));
    }

    private static boolean isEmpty(Recipe value) {
        return value.contains(part -> part instanceof Recipe.Literal literal && "".equals(literal.value()))
                || value instanceof Recipe.Items items && items.parts().isEmpty();
    }

    /** Whether a getter only hands back what a setter was given, or a number of 0 or less from its constructor. */
    static boolean isEcho(Call call, Object result) {
        if (call.firstSlot() != 0 || call.slots() != 1 || result == null) {
            return false;
        }
        Predicate<Call> isGiven = own -> own.parts().stream()
                .anyMatch(part -> part instanceof Recipe.Literal literal && result.equals(literal.value()));
        String setter = call.callee().getName().replaceFirst("^get", "set");
        return Steps.history(call.operand(0)).stream()
                        .anyMatch(step -> step.callee().getName().equals(setter) && isGiven.test(step))
                || result instanceof Number number
                        && number.doubleValue() <= 0
                        && Steps.root(call.operand(0)) instanceof Call made
                        && isGiven.test(made);
    }

    /** Whether more has been taken out of it than can have been put in. Many a heap does not check that. */
    static boolean isOverdrawn(Recipe receiver) {
        List<Call> history = Steps.history(receiver);
        int held = 0;
        for (int turn = history.size() - 1; turn >= 0 && held >= 0; turn--) {
            Executable callee = history.get(turn).callee();
            held += callee.getParameterCount() == 0 && TAKING.contains(callee.getName()) ? -1 : 1;
        }
        return held < 0 && !receiver.contains(Recipe.Items.class::isInstance)
                || history.stream().anyMatch(Steps::removesStranger);
    }

    /** The call with sense made of its objects: at the edge, where a range is empty and a count 0, and inside it. */
    List<Call> mended(Call call) {
        return List.of((Call) withMendedParts(call, true), (Call) withMendedParts(call, false));
    }

    private Recipe withMendedParts(Recipe recipe, boolean isAtEdge) {
        return recipe.withParts(
                recipe.parts().stream().map(part -> mended(part, isAtEdge)).toList());
    }

    private Recipe mended(Recipe recipe, boolean isAtEdge) {
        if (recipe instanceof Recipe.Step step) {
            return new Recipe.Step((Call) mended(step.call(), isAtEdge));
        }
        Recipe inner = withMendedParts(recipe, isAtEdge);
        if (!(inner instanceof Call made)) {
            return inner;
        }
        Call call = made;
        for (Sense sense : senses.apply(call.callee())) {
            if (sense instanceof Sense.Range range && breaks(call, range)) {
                Recipe low = call.operand(range.low());
                Recipe high = call.operand(range.high());
                if (low.type().equals(high.type())) {
                    call = call.with(range.low(), isAtEdge ? low : high).with(range.high(), low);
                }
            } else if (sense instanceof Sense.Count count && breaks(call, count)) {
                Class<?> type = call.operand(count.value()).type().raw();
                call = call.with(
                        count.value(), Scalars.around(type, isAtEdge ? 0 : 1).get(0));
            }
        }
        return call;
    }

    /** Whether one of the calls that build the value, or change it, is made in this way. */
    private static boolean isBuilt(Recipe value, Predicate<Call> way) {
        return value.contains(part -> part instanceof Call call && way.test(call)
                || part instanceof Recipe.Step step && way.test(step.call()));
    }

    private boolean isSenseless(Call call) {
        return senses.apply(call.callee()).stream()
                .anyMatch(sense -> sense instanceof Sense.Reserved || breaks(call, sense));
    }

    /** Nothing shows whether a count agrees with what its array holds, whether places begin at 0, or what a setter takes. */
    private boolean isUnusual(Call call) {
        List<Sense> own = senses.apply(call.callee());
        Predicate<Sense> startsBelowZero = sense -> sense instanceof Sense.Range range
                && own.contains(new Sense.Position(range.low()))
                && number(call, range.low()) < 0;
        boolean setsNegative = call.callee().getName().startsWith("set") && call.slots() == 2 && number(call, 1) < 0;
        return setsNegative
                || call.parts().stream().anyMatch(Scalars::isExtreme)
                || own.stream().anyMatch(startsBelowZero.or(Sense.Measure.class::isInstance));
    }

    /** A lambda that gives the same answer to every question, or that keeps no promise of the project's interface. */
    static boolean isStandIn(Recipe recipe) {
        return recipe instanceof Recipe.Lambda
                && (!recipe.parts().isEmpty() || recipe.type().raw().getClassLoader() != null);
    }

    private static boolean breaks(Call call, Sense sense) {
        if (sense instanceof Sense.Range range) {
            return number(call, range.low()) > number(call, range.high());
        } else if (sense instanceof Sense.Measure measure) {
            return call.operand(measure.store()) instanceof Recipe.Items items
                    && number(call, measure.count()) > items.parts().size();
        }
        return sense instanceof Sense.Count count && number(call, count.value()) < 0;
    }

    private static long slots(Sense sense) {
        if (sense instanceof Sense.Range range) {
            return 1L << range.low() | 1L << range.high();
        } else if (sense instanceof Sense.Measure measure) {
            return 1L << measure.count();
        }
        return sense instanceof Sense.Count count ? 1L << count.value() : 0;
    }

    /** NaN if the argument is not written as a number. */
    private static double number(Call call, int slot) {
        Object value = call.operand(slot) instanceof Recipe.Literal literal ? literal.value() : null;
        return value instanceof Number number
                ? number.doubleValue()
                : value instanceof Character unit ? unit : Double.NaN;
    }
}
