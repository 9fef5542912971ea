package docoracle.search;

import docoracle.search.Trial.Verdict;
import docoracle.values.Draw.Mood;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Scalars;
import docoracle.values.Shrinks;
import docoracle.wire.Excuse;
import docoracle.wire.Fact;
import docoracle.wire.Fact.Control.Ending;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Looks into the doubts about a failure. A call can have a true guard and throw for another reason, so the
 * rulings ask for a control experiment: the same call, with the guard alone made false.
 */
final class Blame {
    private static final int DRAWS = 4;
    private static final int SMALL_CHANGES = 100;

    private final Plan plan;
    private final Runner runner;
    private final Inputs inputs;
    private final List<Call> returning;

    /** The calls are some that are known to return. */
    Blame(Plan plan, Runner runner, Inputs inputs, List<Call> returning) {
        this.returning = returning;
        this.plan = plan;
        this.runner = runner;
        this.inputs = inputs;
    }

    /** What excuses the failure, or null. */
    Excuse excuse(Trial trial, Verdict verdict, boolean hasHeld) {
        Facts own = new Facts(plan, trial);
        Map<Integer, Set<Ending>> endings = new HashMap<>();
        Predicate<Fact> facts = fact -> {
            if (fact instanceof Fact.Control control) {
                return endings.computeIfAbsent(control.oracle(), index -> experiment(trial, plan.oracles.get(index)))
                        .contains(control.ending());
            }
            return fact instanceof Fact.HeldElsewhere ? hasHeld : own.test(fact);
        };
        return new Evaluation(plan.rulings().nodes(), facts).excuse(verdict.breach().doubts());
    }

    /** How the controls end, up to the point where one has returned and one has ended as the trial did. */
    private Set<Ending> experiment(Trial trial, Oracle oracle) {
        Set<Ending> endings = EnumSet.noneOf(Ending.class);
        for (Call call : controls(trial.call, trial.slotsOf(oracle))) {
            Trial control = runner.run(call);
            if (!control.counts() || control.isTrue(oracle) || control.demands > trial.demands) {
                continue;
            }
            endings.add(Ending.MADE);
            if (Crashes.fingerprint(control.thrown).equals(Crashes.fingerprint(trial.thrown))) {
                endings.add(Ending.SAME);
            } else if (control.thrown == null) {
                endings.add(Ending.RETURNED);
            } else {
                endings.add(
                        control.thrown.getClass() == trial.thrown.getClass() ? Ending.SAME_CLASS : Ending.OTHER_CLASS);
            }
            if (endings.contains(Ending.SAME) && endings.contains(Ending.RETURNED)) {
                break;
            }
        }
        return endings;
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
                for (Call other : returning) {
                    if (other.parameters().equals(call.parameters())
                            && !(other.operand(slot) instanceof Recipe.Alias)) {
                        controls.add(call.with(slot, other.operand(slot)));
                    }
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
