package docoracle.search;

import docoracle.values.Draw.Mood;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Shrinks;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Makes a call as simple as it can be while it still shows the same thing. */
final class Shrinker {
    /** How many of the simplest receivers to try. */
    private static final int RECEIVERS = 4;

    private final Runner runner;
    private final Inputs inputs;

    Shrinker(Runner runner, Inputs inputs) {
        this.runner = runner;
        this.inputs = inputs;
    }

    /** However few the attempts, no step is left that does not matter. */
    Trial shrink(Trial start, int attempts, Predicate<Trial> shows) {
        Trial best = start;
        int left = attempts;
        for (Trial before = null; before != best && left > 0; ) {
            before = best;
            double cost = Shrinks.cost(best.call);
            for (Call call : candidates(best.call)) {
                if (Shrinks.cost(call) < cost && inputs.isFair(call) && left-- > 0) {
                    Trial trial = runner.run(call);
                    if (trial.counts() && trial.cost() < best.cost() && shows.test(trial)) {
                        best = trial;
                        break;
                    }
                }
            }
        }
        return withoutIdleSteps(best, shows);
    }

    private Trial withoutIdleSteps(Trial start, Predicate<Trial> shows) {
        Trial best = start;
        for (Trial before = null; before != best; ) {
            before = best;
            for (Recipe shorter : Shrinks.withoutOneStep(best.call)) {
                Trial trial = runner.run((Call) shorter);
                if (trial.counts() && trial.demands <= best.demands && shows.test(trial)) {
                    best = trial;
                    break;
                }
            }
        }
        return best;
    }

    private List<Call> candidates(Call call) {
        List<Call> calls = new ArrayList<>();
        for (int slot = call.firstSlot(); slot < call.slots(); slot++) {
            calls.addAll(
                    slot == 0
                            ? inputs.sweep(call, 0).stream().limit(RECEIVERS).toList()
                            : List.of(inputs.redrawn(call, slot, Mood.ORDINARY)));
        }
        calls.addAll(Shrinks.of(call));
        return calls;
    }
}
