package docoracle.lawsearch;

import docoracle.property.Law;
import docoracle.subjects.Sense;
import docoracle.subjects.Stage;
import docoracle.subjects.Subject;
import docoracle.values.Recipe;
import java.io.Closeable;
import java.io.OutputStream;
import java.io.Writer;
import java.util.List;

/** Whether the way in which its objects were built may be all that is wrong with a trial that broke a law. */
final class Oddness {
    /** What code throws when it meets a size, a key or a text that it took to be valid. */
    private static final List<Class<?>> OF_BAD_PARTS = List.of(
            IndexOutOfBoundsException.class,
            NullPointerException.class,
            ArithmeticException.class,
            NegativeArraySizeException.class,
            AssertionError.class);

    private final Fitness fitness;
    private final Stage stage;

    Oddness(Fitness fitness, Stage stage) {
        this.fitness = fitness;
        this.stage = stage;
    }

    boolean mayExplain(Trial trial) {
        Assignment assignment = trial.assignment();
        boolean meetsNull = trial.result().thrown() instanceof NullPointerException;
        // A stream trusts the size and the state of its buffer, and is wrong in every way if they make no sense.
        boolean isStream = Closeable.class.isAssignableFrom(assignment.subject().type().raw());
        return isAssembled(assignment)
                || explains(trial)
                || isCrashOfOddObject(trial)
                || (meetsNull || isStream) && !fitness.isOrdinary(assignment)
                || meetsNull && Sense.awaitsSetters(assignment.subject().root());
    }

    /** Whether it is to blame even if no other object has kept the law, as none may have been built well. */
    boolean explains(Trial trial) {
        Throwable failure = trial.result().failure();
        Assignment assignment = trial.assignment();
        boolean isOfBadPart = OF_BAD_PARTS.stream().anyMatch(type -> type.isInstance(failure));
        return isOfBadPart && isCrashOfOddObject(trial)
                || failure instanceof IndexOutOfBoundsException
                        && assignment.subjects().stream().anyMatch(Sense::mayBeOutOfRange)
                || failure instanceof IndexOutOfBoundsException && isCramped(assignment.subject())
                || trial.result().thrown() instanceof NullPointerException && hasShell(assignment)
                || failure instanceof NumberFormatException && Sense.isGivenText(assignment.subject())
                || isAdviceOnOddObject(trial)
                || isOutOfDomain(assignment.subject());
    }

    private static boolean hasShell(Assignment assignment) {
        return assignment.subjects().stream().anyMatch(own -> own.moves().isEmpty() && Sense.isShell(own.root()));
    }

    /** The few bytes that the search gives an output stream or a writer may not hold what it writes at once. */
    private static boolean isCramped(Subject subject) {
        Class<?> type = subject.root().type().raw();
        return (OutputStream.class.isAssignableFrom(type) || Writer.class.isAssignableFrom(type))
                && Sense.isGivenRoom(subject);
    }

    /** No two lambdas are equal, and an object that was given no text may well have none to print. */
    private boolean isAdviceOnOddObject(Trial trial) {
        Subject subject = trial.assignment().subject();
        Law law = trial.assignment().property().law;
        return law.isAdvice() && subject.recipes().anyMatch(own -> own.contains(Recipe.Lambda.class::isInstance))
                || law.sparesNull() && trial.result().thrown() == null && !Sense.isGivenText(subject);
    }

    /** It worked NaN out from finite arguments, such as a sine of 2. */
    private boolean isOutOfDomain(Subject subject) {
        return !subject.root().parts().isEmpty() && !Sense.isGivenNonFinite(subject) && stage.isSpoiledByNaN(subject);
    }

    private boolean isCrashOfOddObject(Trial trial) {
        return trial.result().thrown() == trial.result().failure() && !fitness.isOrdinary(trial.assignment());
    }

    static boolean isAssembled(Assignment assignment) {
        return assignment.subjects().stream().anyMatch(Sense::isAssembled);
    }
}
