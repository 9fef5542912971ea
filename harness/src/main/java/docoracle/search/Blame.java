package docoracle.search;

import docoracle.search.Evidence.Failure;
import docoracle.search.Trial.Verdict;
import docoracle.values.Draw.Mood;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Scalars;
import docoracle.values.Shrinks;
import docoracle.wire.Rule;
import java.util.ArrayList;
import java.util.List;

/**
 * Whether an oracle is to blame for an exception. A call can have a true guard and throw for another reason.
 * A deliberate refusal of something else is excused outright; otherwise a control experiment decides, and the
 * guard is to blame only if the exception goes away when the guard alone is made false.
 */
final class Blame {
    private static final int DRAWS = 4;
    private static final int SMALL_CHANGES = 100;

    private final Plan plan;
    private final Runner runner;
    private final Inputs inputs;

    Blame(Plan plan, Runner runner, Inputs inputs) {
        this.plan = plan;
        this.runner = runner;
        this.inputs = inputs;
    }

    boolean holds(Trial trial, Verdict verdict) {
        Oracle oracle = verdict.oracle();
        boolean isInDoubt = verdict.broken() == Rule.WRONG_EXCEPTION
                || verdict.broken() == Rule.REJECTED_INPUT
                || verdict.broken() == Rule.BROKEN_EXAMPLE && trial.thrown != null && !oracle.isConcreteExample();
        if (!isInDoubt || trial.slotsOf(oracle) == 0) {
            return true;
        }
        if (verdict.broken() == Rule.REJECTED_INPUT && isRefusalOfSize(trial)) {
            return false;
        }
        boolean wentAway = false;
        boolean hadControl = false;
        for (Call call : controls(trial.call, trial.slotsOf(oracle))) {
            Trial control = runner.run(call);
            if (!control.counts() || control.isTrue(oracle) || control.demands > trial.demands) {
                continue;
            }
            hadControl = true;
            if (Crashes.fingerprint(control.thrown).equals(Crashes.fingerprint(trial.thrown))) {
                return false;
            }
            wentAway |= control.thrown == null
                    || oracle.demandsException() && control.thrown.getClass() != trial.thrown.getClass();
        }
        // Where null is the only value to be had, its own exception speaks for itself.
        return hadControl ? wentAway : trial.thrown instanceof NullPointerException && oracle.demandsException();
    }

    /**
     * Whether a check in the code objects to the rest of the call, which can be wrong in ways that no oracle
     * knows: the oracle holds on other calls, and the exception is one that the member is expected to throw.
     */
    boolean isAboutRest(Failure failure, Evidence evidence) {
        Throwable thrown = failure.trial.thrown;
        boolean isExpected =
                failure.rule == Rule.REJECTED_INPUT || failure.rule == Rule.WRONG_EXCEPTION && plan.mentions(thrown);
        return isExpected
                && evidence.hasHeld()
                && failure.trial.call.parts().size() > 1
                && !(thrown instanceof NullPointerException)
                && Crashes.isDeliberate(failure.trial);
    }

    /** "May be negative" permits a sign, and not every size. A crash on a huge number is still a fault. */
    private static boolean isRefusalOfSize(Trial trial) {
        return Magnitude.of(trial.call) == Magnitude.EXTREME
                && !Crashes.isCrash(trial)
                && !(trial.thrown instanceof NullPointerException);
    }

    /** The call with other values in the guard's slots. Empty ones are among them, as null often means empty. */
    private List<Call> controls(Call call, long slots) {
        List<Call> controls = new ArrayList<>();
        for (int slot = call.firstSlot(); slot < call.slots(); slot++) {
            if ((slots >> slot & 1) != 0) {
                controls.addAll(inputs.sweep(call, slot));
                for (int draw = 0; draw < DRAWS; draw++) {
                    controls.add(inputs.redrawn(call, slot, draw == 0 ? Mood.ORDINARY : Mood.VARIED));
                }
            }
        }
        controls.addAll(inputs.boundaries(call));
        // The smallest changes keep whatever else is wrong with the call, such as a length.
        controls.addAll(Shrinks.of(call).stream().limit(SMALL_CHANGES).toList());
        controls.removeIf(control -> !inputs.isFair(control) || !isControl(call, control, slots));
        return controls;
    }

    /** Only the guard's slots may differ. A new null or a huge number could throw for a reason of its own. */
    private static boolean isControl(Call call, Call control, long slots) {
        for (int slot = call.firstSlot(); slot < call.slots(); slot++) {
            Recipe operand = control.operand(slot);
            boolean isTrouble =
                    (slots >> slot & 1) == 0 || operand.contains(part -> part.isNull() || Scalars.isExtreme(part));
            if (operand != call.operand(slot) && isTrouble) {
                return false;
            }
        }
        return true;
    }
}
