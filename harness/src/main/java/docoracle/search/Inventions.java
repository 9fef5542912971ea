package docoracle.search;

import docoracle.search.Trial.Verdict;
import docoracle.values.Catalog;
import docoracle.values.Dialogue;
import docoracle.values.Draw.Mood;
import docoracle.values.Recipe.Call;
import docoracle.values.Scalars;
import docoracle.values.Stubs;
import docoracle.wire.Rule;
import java.util.Arrays;

/** Tells a failure that may be the doing of a stub, which a real implementation would not have caused. */
final class Inventions {
    private final Runner runner;
    private final Inputs inputs;

    Inventions(Runner runner, Inputs inputs) {
        this.runner = runner;
        this.inputs = inputs;
    }

    /** Notes in the trial which of its operands went to a stub. */
    static void noteVisits(Trial trial, Catalog catalog, Dialogue dialogue, Object[] slots) {
        for (Dialogue.Visit visit : dialogue.visits()) {
            boolean isHook = visit.slots()[0] == slots[0];
            boolean mayRefuse = isHook || !catalog.refusesNothing(visit.method());
            trial.leftToStubs |= isHook ? 1 : 0;
            for (int slot = 1; slot < slots.length; slot++) {
                Object own = slots[slot];
                if (Arrays.stream(visit.slots()).anyMatch(other -> other == own || isBox(own) && own.equals(other))) {
                    trial.shownToStubs |= 1L << slot;
                    trial.leftToStubs |= mayRefuse || own == null ? 1L << slot : 0;
                }
            }
        }
    }

    private static boolean isBox(Object value) {
        return value != null && Scalars.covers(value.getClass());
    }

    /** What stubs had to do with a call. */
    enum Part {
        NONE,
        ANSWERED,
        /** The very thing that the oracle speaks of was left to one. */
        DECIDED
    }

    /** The oracle is null for a crash. */
    static Part part(Trial trial, Oracle oracle) {
        return isLeftToStub(trial, oracle)
                ? Part.DECIDED
                : Stubs.cues(trial.call).isEmpty() ? Part.NONE : Part.ANSWERED;
    }

    private static boolean isLeftToStub(Trial trial, Oracle oracle) {
        boolean isAboutException = oracle != null && oracle.demandsException();
        // The abstract methods of the receiver itself do the work that its text speaks of.
        return (trial.leftToStubs & (isAboutException ? trial.slotsOf(oracle) : 1)) != 0;
    }

    /**
     * A guard on the arguments alone demands its exception whatever a collaborator says, so there the failure stands
     * unless another answer mends it. Any other failure may come of answers that no real object would give together.
     */
    boolean explain(Trial trial, Verdict verdict) {
        Oracle oracle = verdict.oracle();
        if (verdict.broken() == Rule.CONFLICTING_DOCS || part(trial, oracle) == Part.NONE) {
            return false;
        } else if (oracle == null || !oracle.demandsException() || isLeftToStub(trial, oracle)) {
            return true;
        }
        for (int slot = trial.call.firstSlot(); slot < trial.call.slots(); slot++) {
            if ((trial.slotsOf(oracle) >> slot & 1) != 0
                    && !Stubs.cues(trial.call.operand(slot)).isEmpty()) {
                return true;
            }
        }
        boolean wasShown = (trial.shownToStubs & trial.slotsOf(oracle)) != 0;
        return inputs.answers(trial.call).stream()
                .map(runner::run)
                .anyMatch(varied -> varied.find(oracle, null) != null && (wasShown || !throwsAnyway(varied, oracle)));
    }

    /** Whether the same exception comes with ordinary values, as when a stub finds no such customer. */
    private boolean throwsAnyway(Trial trial, Oracle oracle) {
        Call call = trial.call;
        for (int slot = 1; slot < call.slots(); slot++) {
            call = (trial.slotsOf(oracle) >> slot & 1) == 0 ? call : inputs.redrawn(call, slot, Mood.ORDINARY);
        }
        Trial control = runner.run(call);
        return control.counts()
                && !control.isTrue(oracle)
                && Crashes.fingerprint(control.thrown).equals(Crashes.fingerprint(trial.thrown));
    }
}
