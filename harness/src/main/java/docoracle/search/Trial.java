package docoracle.search;

import docoracle.containment.Incident;
import docoracle.containment.Trace;
import docoracle.values.Recipe.Call;
import docoracle.values.Shrinks;
import docoracle.wire.Excuse;
import docoracle.wire.Rule;
import docoracle.wire.Rulings.Breach;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** One call of the member, and what came of it. */
final class Trial {
    /**
     * What the call showed of one oracle, which is null for a crash that no oracle speaks of.
     *
     * @param breach null if the oracle held
     */
    record Verdict(Oracle oracle, Breach breach) {
        /** Null if the oracle held. */
        Rule broken() {
            return breach == null ? null : breach.rule();
        }
    }

    /** A failure that is not reported. The oracle is null for a crash that none speaks of. */
    record Excused(Oracle oracle, Excuse excuse) {}

    /**
     * What came of evaluating a postcondition or an equivalent expression.
     *
     * @param compared of an equivalence: the slots compared, with the result after the last, and then the observers
     * @param contrast of a broken equivalence or property: what happened instead
     */
    record Test(Result result, List<Integer> compared, String contrast) {
        static final Test NONE = new Test(Result.NONE);

        enum Result {
            /** It was not evaluated, or there was nothing to compare. */
            NONE,
            KEPT,
            BROKEN,
            UNDEFINED
        }

        Test(Result result) {
            this(result, List.of(), null);
        }
    }

    Call call;
    /** For each oracle, the cases of its guard that were true, as a bit mask. */
    final long[] trueCases;
    /** The oracles whose guard was false, and not just undefined. */
    final BitSet denied = new BitSet();

    final BitSet atoms = new BitSet();
    /** For each oracle. */
    final Test[] tests;

    final List<Verdict> verdicts = new ArrayList<>();
    final List<Excused> excused = new ArrayList<>();

    /** The way that the member's own call took. */
    Trace trace = new Trace();

    boolean isForbidden;
    /** The receiver runs code that the member's text does not bind. */
    boolean isOverridden;
    /** It runs an override, whether or not the text binds that. */
    boolean runsOverride;

    boolean isOutOfBounds;
    boolean wasBuilt;
    boolean wasCalled;
    Incident incident;
    Object result;
    Throwable thrown;
    /** It changed state that other tests would see. */
    boolean pollutes;
    /** The slots, as a bit mask, whose values were passed to a stub. */
    long shownToStubs;
    /** Those of them that a real object might have refused, and the receiver if it is a stub that was called. */
    long leftToStubs;
    /** How many cases demanded an exception. */
    int demands;

    Trial(Call call, int oracles) {
        this.call = call;
        this.trueCases = new long[oracles];
        this.tests = new Test[oracles];
        Arrays.fill(tests, Test.NONE);
    }

    /** After this the call proves nothing. One that was cut short did not even fail. */
    void stop(Incident incident) {
        this.incident = incident;
        for (Verdict verdict : verdicts) {
            if (verdict.breach != null) {
                excused.add(new Excused(verdict.oracle, Excuse.STOPPED));
            }
        }
        verdicts.clear();
        if (incident.growsWithNumbers()) {
            excused.clear();
        }
    }

    /** Whether the call was made and ended in a way that counts. */
    boolean counts() {
        return wasCalled && incident == null;
    }

    boolean returned() {
        return counts() && thrown == null;
    }

    /** Whether it puts the oracle to the test, if the guard is true. */
    boolean tries(Oracle oracle) {
        boolean isApt = oracle.applies == null || tests[oracle.index].result() != Test.Result.NONE;
        return wasCalled && isApt && (thrown == null || !oracle.needsReturn());
    }

    boolean isTrue(Oracle oracle) {
        return trueCases[oracle.index] != 0;
    }

    /** The slots that the true cases of the oracle's guard speak of. The oracle may be null. */
    long slotsOf(Oracle oracle) {
        return oracle == null ? 0 : oracle.slotsOf(trueCases[oracle.index]);
    }

    /** The verdict of this kind, or null. */
    Verdict find(Oracle oracle, Rule broken) {
        for (Verdict verdict : verdicts) {
            if (verdict.oracle == oracle && verdict.broken() == broken) {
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
