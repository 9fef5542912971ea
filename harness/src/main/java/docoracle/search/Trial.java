package docoracle.search;

import docoracle.containment.Incident;
import docoracle.values.Recipe.Call;
import docoracle.values.Shrinks;
import docoracle.wire.Rule;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** One call of the member, and what came of it. */
final class Trial {
    /**
     * What the call showed of one oracle, which is null for a crash that no oracle speaks of.
     *
     * @param broken null if the oracle held
     * @param rival the other oracle of a conflict
     * @param compared of an equivalence: the slots compared, with the result after the last
     * @param contrast of a broken equivalence: what the expression did instead
     */
    record Verdict(Oracle oracle, Rule broken, Oracle rival, List<Integer> compared, String contrast) {
        Verdict(Oracle oracle, Rule broken) {
            this(oracle, broken, null, List.of(), null);
        }
    }

    final Call call;
    /** For each oracle, the cases of its guard that were true, as a bit mask. */
    final long[] trueCases;
    /** The oracles whose guard was false, and not just undefined. */
    final BitSet denied = new BitSet();

    final BitSet atoms = new BitSet();
    final List<Verdict> verdicts = new ArrayList<>();

    boolean wasBuilt;
    boolean wasCalled;
    Incident incident;
    Object result;
    Throwable thrown;
    /** It changed state that other tests would see. */
    boolean pollutes;
    /** How many cases demanded an exception. */
    int demands;

    Trial(Call call, int oracles) {
        this.call = call;
        this.trueCases = new long[oracles];
    }

    /** Whether the call was made and ended in a way that counts. */
    boolean counts() {
        return wasCalled && incident == null;
    }

    boolean returned() {
        return counts() && thrown == null;
    }

    boolean isTrue(Oracle oracle) {
        return trueCases[oracle.index] != 0;
    }

    /** The slots that the true cases of the oracle's guard speak of. */
    long slotsOf(Oracle oracle) {
        return oracle.slotsOf(trueCases[oracle.index]);
    }

    /** The verdict of this kind, or null. */
    Verdict find(Oracle oracle, Rule broken) {
        for (Verdict verdict : verdicts) {
            if (verdict.oracle == oracle && verdict.broken == broken) {
                return verdict;
            }
        }
        return null;
    }

    /** A call that meets one case alone is the better witness. */
    double cost() {
        return Shrinks.cost(call) + 20 * Math.max(0, demands - 1);
    }
}
