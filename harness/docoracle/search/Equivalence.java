package docoracle.search;

import docoracle.containment.Incident;
import docoracle.search.Trial.Verdict;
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

    /** Null if there is nothing to compare. The slots are as the call left them. */
    static Verdict judge(Builder builder, Trial trial, Oracle oracle, Object[] slots) throws Throwable {
        Object[] twin = builder.operands(trial.call);
        Object expected;
        try {
            expected = oracle.claim.evaluate(twin, null, null);
        } catch (InvocationTargetException thrown) {
            if (Incident.of(thrown) != null) {
                throw thrown;
            }
            return trial.thrown == null ? new Verdict(oracle, Rule.BROKEN_EQUIVALENCE) : null;
        }
        if (trial.thrown != null) {
            return new Verdict(oracle, Rule.BROKEN_EQUIVALENCE);
        }
        // Only what two runs of the call itself agree on can be compared: not identities, clocks or chance.
        Object[] again = builder.operands(trial.call);
        Object[] control = withResult(again, builder.invoke(trial.call.callee(), again));
        Object[] actual = withResult(slots, trial.result);
        Object[] other = withResult(twin, expected);
        List<Integer> compared = new ArrayList<>();
        boolean agrees = true;
        for (int slot = trial.call.firstSlot(); slot < actual.length; slot++) {
            boolean canDiffer = slot == slots.length
                    ? oracle.comparesResult
                    : !(trial.call.operand(slot) instanceof Recipe.Literal) && actual[slot] != other[slot];
            if (canDiffer && Objects.deepEquals(actual[slot], control[slot])) {
                compared.add(slot);
                agrees &= Objects.deepEquals(other[slot], actual[slot]);
            }
        }
        return compared.isEmpty() ? null : new Verdict(oracle, agrees ? null : Rule.BROKEN_EQUIVALENCE, null, compared);
    }

    private static Object[] withResult(Object[] slots, Object result) {
        Object[] all = Arrays.copyOf(slots, slots.length + 1);
        all[slots.length] = result;
        return all;
    }
}
