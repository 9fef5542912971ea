package docoracle.search;

import docoracle.search.Trial.Verdict;
import docoracle.values.Recipe.Call;
import docoracle.wire.MemberPlan.Rival;
import java.lang.reflect.Executable;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Tries the other readings of a broken statement on the calls that were made. */
final class Rivals {
    private final Job job;
    private final Plan plan;
    private final Executable member;
    private final Inputs inputs;

    Rivals(Job job, Plan plan, Executable member, Inputs inputs) {
        this.job = job;
        this.plan = plan;
        this.member = member;
        this.inputs = inputs;
    }

    /**
     * The number of the first that fits every call.
     *
     * @param hasOthers whether any call but the failing ones tried the oracle
     * @param failing the calls that broke the oracle in one way
     * @param all every call that was made
     */
    Optional<Integer> fitting(Oracle oracle, boolean hasOthers, Collection<Call> failing, Collection<Call> all) {
        List<Rival> rivals = plan.given.rivals();
        for (int number = 0; number < rivals.size(); number++) {
            Rival rival = rivals.get(number);
            // To spare every call that tried an oracle is to drop it, and no reading of its sentence.
            boolean isReading = rival.replaced().contains(oracle.index) && (hasOthers || !rival.isWeakening());
            if (isReading && fits(rival, rival.isWeakening() ? failing : all)) {
                return Optional.of(number);
            }
        }
        return Optional.empty();
    }

    private boolean fits(Rival rival, Collection<Call> calls) {
        Plan other = plan.rival(rival);
        List<Oracle> own = rival.own().stream().map(other.oracles::get).toList();
        if (!own.stream().allMatch(Oracle::isUsable)) {
            return false;
        }
        Runner runner = new Runner(job, other, member);
        Blame blame = new Blame(other, runner, inputs, List.of());
        boolean hasHeld = rival.isWeakening();
        for (Call call : calls) {
            Trial trial = runner.run(call);
            for (Verdict verdict : trial.verdicts) {
                if (verdict.oracle() == null || !own.contains(verdict.oracle())) {
                    continue;
                } else if (verdict.broken() == null) {
                    hasHeld = true;
                } else if (rival.isWeakening() || blame.excuse(trial, verdict, hasHeld) == null) {
                    return false;
                }
            }
        }
        return hasHeld;
    }
}
