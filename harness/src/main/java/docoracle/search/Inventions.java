package docoracle.search;

import docoracle.search.Trial.Verdict;
import docoracle.values.Dialogue;
import docoracle.values.Dialogue.Cue;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Stubs;
import docoracle.wire.Rule;
import java.util.Arrays;
import java.util.Set;

/** Tells a failure that may be the doing of a stub, which a real implementation would not have caused. */
final class Inventions {
    private final Job job;
    private final Runner runner;

    Inventions(Job job, Runner runner) {
        this.job = job;
        this.runner = runner;
    }

    /** The slots, as a bit mask, whose values went to a stub's method that a real object might have refused them in. */
    static long handedOver(Job job, Dialogue dialogue, Object[] slots) {
        long handed = 0;
        for (Dialogue.Visit visit : dialogue.visits()) {
            boolean isHook = visit.slots()[0] == slots[0];
            boolean mayRefuse = isHook || !job.catalog().refusesNothing(visit.method());
            handed |= isHook ? 1 : 0;
            for (int slot = 1; slot < slots.length; slot++) {
                Object own = slots[slot];
                boolean isPassed = Arrays.stream(visit.slots())
                        .anyMatch(other -> other == own || own instanceof Number && isBox(own) && own.equals(other));
                handed |= isPassed && (mayRefuse || own == null) ? 1L << slot : 0;
            }
        }
        return handed;
    }

    private static boolean isBox(Object value) {
        return value.getClass().getClassLoader() == null;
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
        return isLeftToStub(trial, oracle) ? Part.DECIDED : Stubs.cues(trial.call).isEmpty() ? Part.NONE : Part.ANSWERED;
    }

    private static boolean isLeftToStub(Trial trial, Oracle oracle) {
        boolean isAboutException = oracle != null && oracle.demandsException();
        // The abstract methods of the receiver itself do the work that its text speaks of.
        return (trial.handedOver & (isAboutException ? trial.slotsOf(oracle) : 1)) != 0;
    }

    /**
     * A guard on the arguments alone demands its exception whatever a collaborator says, so there the failure stands
     * unless another answer mends it. Any other failure may come of answers that no real object would give together.
     *
     * @param unrelated the fingerprints of exceptions that came when the oracle's guard was false
     */
    boolean explain(Trial trial, Verdict verdict, Set<String> unrelated) {
        Oracle oracle = verdict.oracle();
        Set<Cue> cues = Stubs.cues(trial.call);
        if (verdict.broken() == Rule.CONFLICTING_DOCS || part(trial, oracle) == Part.NONE) {
            return false;
        } else if (oracle == null || !oracle.demandsException() || isLeftToStub(trial, oracle)) {
            return true;
        }
        for (int slot = trial.call.firstSlot(); slot < trial.call.slots(); slot++) {
            if ((trial.slotsOf(oracle) >> slot & 1) != 0 && !Stubs.cues(trial.call.operand(slot)).isEmpty()) {
                return true;
            }
        }
        for (Cue cue : cues) {
            for (Recipe other : job.values().stubs().alternatives(trial.call, cue)) {
                Trial varied = runner.run((Call) other);
                if (varied.find(oracle, null) != null && !unrelated.contains(Crashes.fingerprint(varied.thrown))) {
                    return true;
                }
            }
        }
        return false;
    }
}
