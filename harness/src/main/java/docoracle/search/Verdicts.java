package docoracle.search;

import docoracle.search.Trial.Excused;
import docoracle.search.Trial.Verdict;
import docoracle.wire.Excuse;
import docoracle.wire.Rulings.Breach;
import docoracle.wire.Rulings.Ruling;
import java.util.List;

/** Notes what the plan's rulings make of a call that has ended. Knows nothing of what an oracle means. */
final class Verdicts {
    private Verdicts() {}

    static void note(Plan plan, Trial trial) {
        Evaluation evaluation = new Facts(plan, trial).evaluation();
        for (Oracle oracle : plan.oracles) {
            Ruling ruling = plan.rulings().oracles().get(oracle.index);
            if (evaluation.holds(ruling.holds())) {
                trial.verdicts.add(new Verdict(oracle, null));
            } else {
                noteFirst(ruling.breaches(), oracle, evaluation, trial);
            }
        }
        noteFirst(plan.rulings().crashes(), null, evaluation, trial);
    }

    private static void noteFirst(List<Breach> breaches, Oracle oracle, Evaluation evaluation, Trial trial) {
        for (Breach breach : breaches) {
            if (evaluation.holds(breach.when())) {
                Excuse excuse = evaluation.excuse(breach.excuses());
                if (excuse == null) {
                    trial.verdicts.add(new Verdict(oracle, breach));
                } else {
                    trial.excused.add(new Excused(oracle, excuse));
                }
                return;
            }
        }
    }
}
