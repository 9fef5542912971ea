package docoracle.lawsearch;

import docoracle.values.Recipe;
import docoracle.wire.Excuse;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One law, tried on subjects of one shape: what held, and which members are to blame for what did not. */
final class Inquiry {
    private static final int SUSPECTS_LIMIT = 6;
    /** An optional operation that has never worked by now is not there. */
    private static final int DECLINES_LIMIT = 6;

    private static final int STOPS_LIMIT = 2;
    private static final int REPEATS = 6;

    /** A shrunk trial that breaks the law. */
    record Breach(Trial trial, Suspect suspect, boolean isDoubtful) {}

    private final Property law;
    private final List<Recipe> roots;
    private final Experiment experiment;
    private final Fitness fitness;
    private final Oddness oddness;
    private final Tally tally;
    private final Function<Trial, Suspect> blame;
    private final List<Breach> breaches = new ArrayList<>();
    /** The first failure of an oddly built object. */
    private Trial odd;

    private final List<Trial> held = new ArrayList<>();

    private boolean isSettled;
    private int declines;
    private int stops;

    /** The roots may stand in for that of a subject while it is shrunk. */
    Inquiry(
            Property law,
            List<Recipe> roots,
            Experiment experiment,
            Fitness fitness,
            Oddness oddness,
            Tally tally,
            Function<Trial, Suspect> blame) {
        this.law = law;
        this.roots = roots;
        this.experiment = experiment;
        this.fitness = fitness;
        this.oddness = oddness;
        this.tally = tally;
        this.blame = blame;
    }

    boolean isOver() {
        return isSettled
                || breaches.size() == SUSPECTS_LIMIT
                || stops == STOPS_LIMIT
                || held.isEmpty() && declines == DECLINES_LIMIT;
    }

    void attempt(Assignment assignment) {
        if (repeatsBlamedStep(assignment)) {
            return;
        }
        Trial trial = new Trial(assignment, experiment.run(assignment));
        Result result = trial.result();
        Excuse excuse = result.kind() == Result.Kind.BROKEN ? fitness.excuse(assignment) : null;
        tally.add(law, excuse == null ? result : Result.excused(excuse));
        stops += result.excuse() == Excuse.STOPPED ? 1 : 0;
        declines += result.excuse() == Excuse.UNSUPPORTED ? 1 : 0;
        if (result.kind() == Result.Kind.HELD) {
            held.add(trial);
        } else if (result.kind() == Result.Kind.BROKEN && excuse == null) {
            if (!oddness.mayExplain(trial)) {
                examine(trial, false);
            } else if (odd == null) {
                odd = trial;
            }
        }
    }

    private void examine(Trial failing, boolean isDoubtful) {
        boolean staysOrdinary = failing.result().thrown() != null && fitness.isOrdinary(failing.assignment());
        Trial trial = failing.shrunk(
                experiment,
                roots,
                other -> fitness.excuse(other) == null
                        && (!staysOrdinary || fitness.isOrdinary(other))
                        && (Oddness.isAssembled(failing.assignment()) || !Oddness.isAssembled(other)));
        if (experiment.lacksTwins(trial.assignment())
                || IntStream.range(0, REPEATS)
                        .anyMatch(turn -> experiment.run(trial.assignment()).kind() != Result.Kind.BROKEN)) {
            tally.excuse(law, Excuse.UNSTEADY);
            isSettled = true;
        } else if (fitness.isPassedOn(trial)) {
            tally.excuse(law, Excuse.ALREADY_BROKEN);
        } else {
            Suspect suspect = blame.apply(trial);
            isSettled = suspect.step() == null;
            if (isSettled) {
                // It fails whatever the history, so the steps that were blamed so far only gave it content.
                breaches.clear();
            }
            boolean isOdd = isDoubtful && oddness.mayExplain(trial) || suspect.writesToStore();
            breaches.add(new Breach(trial, suspect, isOdd));
        }
    }

    private boolean repeatsBlamedStep(Assignment assignment) {
        return !breaches.isEmpty()
                && Stream.concat(assignment.subject().moves().stream(), assignment.use().stream())
                        .map(move -> move.lastCall().callee())
                        .anyMatch(callee -> breaches.stream().anyMatch(breach -> breach.suspect()
                                .step()
                                .lastCall()
                                .callee()
                                .equals(callee)));
    }

    /** A failure of an oddly built object is the last resort. */
    List<Breach> breaches() {
        if (breaches.isEmpty() && odd != null) {
            examine(odd, !held.isEmpty() || oddness.explains(odd));
            odd = null;
        }
        return breaches;
    }

    /** The trials that could give a test its values. None unless the law always held. */
    List<Trial> examples() {
        return breaches.isEmpty() && !isSettled ? held : List.of();
    }

    int stops() {
        return stops;
    }
}
