package docoracle.search;

import docoracle.containment.Incident;
import docoracle.search.Trial.Test;
import docoracle.values.Builder;
import docoracle.values.Recipe;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Compares a call with the expression that is said to be equivalent, on equal inputs. */
final class Equivalence {
    private Equivalence() {}

    /** The slots are as the call left them. */
    static Test test(Builder builder, Trial trial, Oracle oracle, Object[] slots) throws Throwable {
        Object[] twin = builder.operands(trial.call);
        Object expected;
        try {
            expected = oracle.claim.evaluate(twin, null, null);
        } catch (InvocationTargetException thrown) {
            if (Incident.of(thrown) != null) {
                throw thrown;
            }
            String contrast = "threw " + thrown.getCause().getClass().getName();
            return trial.thrown == null ? broken(List.of(), contrast) : Test.NONE;
        }
        if (trial.thrown != null) {
            return broken(List.of(), "returned");
        }
        // Only what two runs of the call itself agree on can be compared: not identities, clocks or chance.
        Object[] again = builder.operands(trial.call);
        Object[] control = seen(oracle, again, builder.invoke(trial.call.callee(), again));
        Object[] actual = seen(oracle, slots, trial.result);
        Object[] other = seen(oracle, twin, expected);
        List<Integer> compared = new ArrayList<>();
        String contrast = null;
        for (int slot = trial.call.firstSlot(); slot < actual.length; slot++) {
            boolean canDiffer = slot > slots.length
                    ? actual[slot] != Term.UNDEFINED && other[slot] != Term.UNDEFINED
                    : slot == slots.length
                            ? oracle.comparesResult
                            : !(trial.call.operand(slot) instanceof Recipe.Literal) && actual[slot] != other[slot];
            if (canDiffer && Objects.deepEquals(actual[slot], control[slot])) {
                compared.add(slot);
                if (!Objects.deepEquals(other[slot], actual[slot])) {
                    contrast = slot == slots.length
                            ? "gave " + Outcomes.value(expected)
                            : "left its inputs in another state";
                }
            }
        }
        if (contrast != null) {
            return broken(compared, contrast);
        }
        return compared.isEmpty() ? Test.NONE : new Test(Test.Result.KEPT, compared, null);
    }

    private static Test broken(List<Integer> compared, String contrast) {
        return new Test(Test.Result.BROKEN, compared, "the expression " + contrast);
    }

    /** The slots, the result, and what each observer tells. */
    private static Object[] seen(Oracle oracle, Object[] slots, Object result) {
        List<Object> all = new ArrayList<>(Arrays.asList(slots));
        all.add(result);
        oracle.observers.forEach(observer -> all.add(observer.value(slots)));
        return all.toArray();
    }
}
