package docoracle.lawsearch;

import docoracle.search.Job;
import docoracle.subjects.Move;
import docoracle.subjects.Subject;
import docoracle.values.Recipe;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Chooses the values for the test of a law that held: short, with some content, and with no idle step. */
final class Examples {
    /** How much longer a test may be for having some content to work on. */
    private static final double COST_OF_BARENESS = 30;
    /** How many of the shortest trials to rid of their idle steps. */
    private static final int FINALISTS = 8;

    private final Experiment experiment;
    private final Job job;

    Examples(Experiment experiment, Job job) {
        this.experiment = experiment;
        this.job = job;
    }

    /** Null if there are none. */
    Trial best(List<Trial> held) {
        Comparator<Trial> byLength = Comparator.comparingDouble(Examples::length);
        return held.stream()
                .sorted(byLength)
                .limit(FINALISTS)
                .map(this::withoutIdleSteps)
                .min(byLength)
                .orElse(null);
    }

    private static double length(Trial trial) {
        Subject subject = trial.assignment().subject();
        boolean isBare = subject.moves().isEmpty() && !subject.root().contains(Recipe.Literal.class::isInstance);
        // On objects that are all built the same way, a law about several says little more than one about twins.
        boolean isRepeated = trial.assignment().property().roles.contains(Property.Role.ALIKE)
                && trial.assignment().subjects().stream()
                        .allMatch(own ->
                                own.root().equals(subject.root()) && own.moves().equals(subject.moves()));
        return trial.assignment().cost() + (isBare ? COST_OF_BARENESS : 0) + (isRepeated ? COST_OF_BARENESS : 0);
    }

    private Trial withoutIdleSteps(Trial trial) {
        Assignment whole = trial.assignment();
        Property law = whole.property();
        Assignment shorter = whole.on(withoutIdleSteps(whole.subject(), law));
        for (int variable = 1; variable < whole.size(); variable++) {
            if (law.roles.get(variable) == Property.Role.ALIKE) {
                shorter = shorter.with(variable, withoutIdleSteps(whole.subjectAt(variable), law));
            }
        }
        Result result = shorter.cost() < whole.cost() ? experiment.run(shorter) : null;
        return result != null && result.kind() == Result.Kind.HELD ? new Trial(shorter, result) : trial;
    }

    private Subject withoutIdleSteps(Subject subject, Property law) {
        List<Move> kept = new ArrayList<>();
        // No recipe can follow the object through a view.
        Recipe state = subject.root();
        for (Move move : subject.moves()) {
            Recipe.Step next = state != null && move instanceof Move.Step step
                    ? new Recipe.Step(step.call().with(0, state))
                    : null;
            // A question is no idle step where the law is about what asking does.
            boolean isIdle = law.isQuestion(move)
                    ? !law.roles.contains(Property.Role.UNASKED_TWIN)
                    : next != null && job.builder().isIdle(next, job.catalog());
            if (!isIdle) {
                kept.add(move);
                state = next;
            }
        }
        return subject.with(kept);
    }
}
