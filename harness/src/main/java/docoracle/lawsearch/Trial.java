package docoracle.lawsearch;

import docoracle.values.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** An assignment, and what came of it. */
record Trial(Assignment assignment, Result result) {
    private static final int SHRINKS = 400;

    /**
     * The simplest trial near this one that breaks the law in the same way.
     *
     * @param roots others that may stand in for the subject's root
     * @param isFit whether a failure on an assignment would count as much
     */
    Trial shrunk(Experiment experiment, List<Recipe> roots, Predicate<Assignment> isFit) {
        Trial best = this;
        int left = SHRINKS;
        for (Trial before = null; before != best; ) {
            before = best;
            Assignment start = best.assignment;
            List<Assignment> candidates = new ArrayList<>();
            roots.forEach(root -> candidates.add(start.on(start.subject().from(root))));
            candidates.addAll(start.simpler());
            for (Assignment candidate : candidates) {
                if (candidate.cost() < start.cost() && (start.hasNull() || !candidate.hasNull()) && left-- > 0) {
                    Trial trial = new Trial(candidate, experiment.run(candidate));
                    if (failsAlike(trial) && isFit.test(candidate)) {
                        best = trial;
                        break;
                    }
                }
            }
        }
        return best;
    }

    private boolean failsAlike(Trial other) {
        return other.result.kind() == Result.Kind.BROKEN
                && other.result.failure().getClass() == result.failure().getClass()
                && (other.result.thrown() == null) == (result.thrown() == null)
                && other.result.classes().get(0) == result.classes().get(0);
    }
}
