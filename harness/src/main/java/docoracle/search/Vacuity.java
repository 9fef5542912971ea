package docoracle.search;

import docoracle.containment.Intercepts;
import docoracle.replay.Assertions;
import docoracle.values.Recipe.Call;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Tells whether a proposed oracle that held could have failed, by falsifying the member's result or its effect. */
final class Vacuity {
    private static final int CALLS_LIMIT = 24;
    private static final int KNOWN_LIMIT = 4;
    /** How many of the wrong results a property is shown. */
    private static final int RESULTS_LIMIT = 12;
    /** A property that compares two calls does not notice a lie that both tell. */
    private static final List<IntPredicate> LIARS =
            List.of(number -> true, number -> number == 0, number -> number > 0);

    private final Job job;
    private final Runner runner;
    private final List<Call> made;
    /** What the member has returned, which is wrong for other calls. */
    private final List<Object> known = new ArrayList<>();

    /** What it was called on and with, whose states are wrong for the operands of other calls. */
    private final List<Object> seen = new ArrayList<>();

    private final List<Runnable> undoing = new ArrayList<>();
    private final Lie idleness = this::instead;
    private boolean hasFailed;

    /** A wrong way to make the member's call. */
    private interface Lie {
        Object tell(MethodHandle real, Object[] operands) throws Throwable;
    }

    Vacuity(Job job, Runner runner, List<Call> made) {
        this.job = job;
        this.runner = runner;
        this.made = made;
    }

    /** An oracle about an exception fails as soon as the call ends the other way, so none of those is vacuous. */
    boolean isVacuous(Oracle oracle) {
        return switch (oracle.kind) {
            case HOLDS -> !noticesLie(oracle);
            case ENSURES -> held(oracle).stream().noneMatch(call -> noticesFalsehood(oracle, call));
            default -> false;
        };
    }

    /** Some of the calls on which it held, from all stages of the search. It notes their results. */
    private List<Call> held(Oracle oracle) {
        List<Call> held = new ArrayList<>();
        for (Call call : made) {
            Trial trial = runner.run(call);
            if (trial.find(oracle, null) != null) {
                held.add(call);
                remember(trial.result, known);
            }
        }
        int step = held.size() / CALLS_LIMIT + 1;
        return IntStream.range(0, held.size())
                .filter(index -> index % step == 0)
                .mapToObj(held::get)
                .toList();
    }

    private static Object remember(Object value, List<Object> latest) {
        if (value != null && latest.stream().noneMatch(own -> own == value)) {
            latest.add(0, value);
            latest.subList(Math.min(KNOWN_LIMIT, latest.size()), latest.size()).clear();
        }
        return value;
    }

    private void rememberObjects(Object[] operands) {
        Arrays.stream(operands)
                .filter(own -> own != null && own.getClass().getClassLoader() != null)
                .forEach(own -> remember(own, seen));
    }

    /** Gives each the state of an object that an earlier call had. */
    private void transplant(Object[] operands) {
        for (Object own : operands) {
            seen.stream()
                    .filter(other -> own != null && other != own && other.getClass() == own.getClass())
                    .findFirst()
                    .ifPresent(other -> Falsehoods.transplant(other, own, undoing));
        }
    }

    private List<Object> others(Object truth, Class<?> type, Object[] operands) {
        List<Object> candidates = new ArrayList<>(Arrays.asList(operands));
        candidates.addAll(known);
        return Falsehoods.others(truth, type, candidates);
    }

    private boolean noticesFalsehood(Oracle oracle, Call call) {
        hasFailed = false;
        job.containment().run(() -> {
            Object[] slots = job.builder().operands(call);
            Object[] olds = oracle.olds.stream().map(old -> old.value(slots)).toArray();
            Object result = runner.invoke(call, slots);
            for (Object other : others(result, call.type().raw(), slots)) {
                hasFailed |= isFalse(oracle, slots, other, olds);
            }
            // As if the call had had no effect, and then as if it had had the wrong one.
            Object[] untouched = job.builder().operands(call);
            hasFailed |= isFalse(oracle, untouched, result, olds);
            transplant(slots);
            hasFailed |= isFalse(oracle, slots, result, olds);
            rememberObjects(untouched);
            Falsehoods.spoil(result, undoing);
            Arrays.stream(slots).filter(own -> own != result).forEach(own -> Falsehoods.spoil(own, undoing));
            hasFailed |= isFalse(oracle, slots, result, olds);
        });
        undo();
        return hasFailed;
    }

    private static boolean isFalse(Oracle oracle, Object[] slots, Object result, Object[] olds) {
        return Boolean.FALSE.equals(oracle.claim.value(slots, result, olds));
    }

    private boolean noticesLie(Oracle oracle) {
        try {
            Intercepts.standIn((real, operands, number) -> {
                rememberObjects(operands);
                return remember(real.invokeWithArguments(operands), known);
            });
            List<Call> held = held(oracle);
            for (IntPredicate liar : LIARS) {
                for (Lie lie : lies(oracle)) {
                    Intercepts.standIn((real, operands, number) ->
                            liar.test(number) ? lie.tell(real, operands) : real.invokeWithArguments(operands));
                    if (held.stream().anyMatch(call -> fails(call, lie == idleness))) {
                        return true;
                    }
                }
            }
            return false;
        } finally {
            Intercepts.standIn(null);
        }
    }

    /**
     * Any code can be made to crash, so it takes a failed assertion. But where the member has done nothing, a later
     * call that is refused shows as much.
     */
    private boolean fails(Call call, boolean isIdle) {
        Trial trial = runner.run(call);
        undo();
        return trial.thrown instanceof Assertions.Failure
                || isIdle && trial.thrown != null && Crashes.isDeliberate(trial);
    }

    private List<Lie> lies(Oracle oracle) {
        List<Lie> lies = new ArrayList<>(List.of(idleness));
        lies.add((real, operands) -> {
            Object truth = real.invokeWithArguments(operands);
            transplant(operands);
            return truth;
        });
        IntStream.range(0, RESULTS_LIMIT)
                .forEach(index -> lies.add((real, operands) -> {
                    Object truth = real.invokeWithArguments(operands);
                    List<Object> others = others(truth, real.type().returnType(), operands);
                    return others.isEmpty() ? truth : others.get(others.size() - 1 - index % others.size());
                }));
        lies.add((real, operands) -> {
            Object truth = real.invokeWithArguments(operands);
            Falsehoods.spoil(truth, undoing);
            return truth;
        });
        lies.add((real, operands) -> {
            Object truth = real.invokeWithArguments(operands);
            Arrays.stream(operands).forEach(own -> Falsehoods.spoil(own, undoing));
            return truth;
        });
        for (Class<?> type : oracle.foreseen) {
            lies.add((real, operands) -> {
                throw (Throwable) type.getConstructor(String.class).newInstance("");
            });
        }
        lies.add((real, operands) -> {
            throw new IllegalArgumentException();
        });
        return lies;
    }

    /** The result of a call that is not made. */
    private Object instead(MethodHandle real, Object[] operands) {
        Class<?> type = real.type().returnType();
        if (type.isPrimitive()) {
            return type == void.class ? null : Array.get(Array.newInstance(type, 1), 0);
        } else if (operands.length > 0 && type.isInstance(operands[0])) {
            return operands[0];
        }
        return known.stream().filter(type::isInstance).findFirst().orElse(null);
    }

    private void undo() {
        Collections.reverse(undoing);
        job.containment().runOnce(() -> undoing.forEach(Runnable::run));
        undoing.clear();
    }
}
