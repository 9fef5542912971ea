package docoracle.search;

import docoracle.containment.Descriptions;
import docoracle.containment.Incident;
import docoracle.replay.Assertions;
import docoracle.search.Trial.Test;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.List;

/** Tests a property: what is done after a call, or with its result, and what must then hold. */
final class Sequel {
    private Sequel() {}

    /** The slots are as the call left them, and the property may change them and the result. */
    static Test test(Oracle oracle, Object[] slots, Object result) throws Throwable {
        if (!Boolean.TRUE.equals(oracle.applies.value(slots, result, null))) {
            return Test.NONE;
        }
        Object[] olds =
                oracle.olds.stream().map(old -> old.value(slots, result, null)).toArray();
        if (Arrays.asList(olds).contains(Term.UNDEFINED)) {
            return new Test(Test.Result.UNDEFINED);
        }
        try {
            oracle.claim.evaluate(slots, result, olds);
            return new Test(Test.Result.KEPT);
        } catch (InvocationTargetException thrown) {
            if (Incident.of(thrown) != null) {
                throw thrown;
            }
            return new Test(Test.Result.BROKEN, List.of(), contrast(thrown.getCause()));
        }
    }

    private static String contrast(Throwable thrown) {
        if (!(thrown instanceof Assertions.Failure failure)) {
            return "the last step " + Descriptions.thrown(thrown);
        } else if (failure.expected == RuntimeException.class) {
            return "the change was not refused";
        }
        String expected = Outcomes.value(failure.expected);
        String actual = Outcomes.value(failure.actual);
        return failure.expected instanceof Boolean || expected.equals(actual)
                ? "the last assertion failed"
                : "the assertion found " + actual + " in the place of " + expected;
    }
}
