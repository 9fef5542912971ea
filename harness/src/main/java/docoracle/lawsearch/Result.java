package docoracle.lawsearch;

import docoracle.replay.Assertions;
import docoracle.wire.Excuse;
import java.util.List;

/**
 * What came of running a property on one assignment.
 *
 * @param excuse of an excused failure
 * @param failure of a breach: a failed assertion, or an exception that the law did not expect
 * @param classes of the subject's layers, if it was built
 */
record Result(Kind kind, Excuse excuse, Throwable failure, List<Class<?>> classes) {
    enum Kind {
        HELD,
        BROKEN,
        EXCUSED,
        /** The values do not meet the property's assumptions. */
        PASSED_OVER,
        /** A call that was to make a value threw, or is forbidden. */
        UNBUILT
    }

    static Result of(Kind kind) {
        return new Result(kind, null, null, List.of());
    }

    static Result excused(Excuse excuse) {
        return new Result(Kind.EXCUSED, excuse, null, List.of());
    }

    /** The exception that the code under test threw and should not have, or null. */
    Throwable thrown() {
        return failure instanceof Assertions.Failure ? failure.getCause() : failure;
    }
}
