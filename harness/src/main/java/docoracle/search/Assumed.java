package docoracle.search;

import docoracle.containment.Incident;
import docoracle.containment.Intercepts;
import docoracle.property.Assumptions;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tells that a property has passed over its values. A user's cannot name a class of docoracle's. */
final class Assumed {
    /** Of JUnit 5 and AssertJ, JUnit 4, and TestNG. */
    private static final Set<String> ABORTS = Set.of(
            "org.opentest4j.TestAbortedException",
            "org.junit.internal.AssumptionViolatedException",
            "org.testng.SkipException");

    private Assumed() {}

    /** Whether the property was ended by a test library's assumption, or by its own class's {@code assume}. */
    static boolean isUnmet(Throwable thrown, Class<?> holder) {
        for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
            if (ABORTS.contains(type.getName())) {
                return true;
            }
        }
        return Arrays.stream(thrown.getStackTrace())
                .limit(1)
                .anyMatch(frame -> frame.getClassName().equals(holder.getName())
                        && frame.getMethodName().startsWith("assume"));
    }

    /**
     * Whether a proposed property, which threw this or null, shows nothing of its member: it never got as far as a
     * call, an assumption was not met, or the member refused the call as it says that it may.
     */
    static boolean saysNothing(Throwable thrown, List<Class<?>> foreseen) {
        boolean isRefusal = Intercepts.threw(thrown) && foreseen.stream().anyMatch(type -> type.isInstance(thrown));
        return Incident.of(thrown) == null
                && (!Intercepts.hasCalled() || thrown instanceof Assumptions.Unmet || isRefusal);
    }

    /** The line at which a proposed property ended. Its code is in a class inside the holder. */
    static Optional<Integer> line(Throwable thrown, Class<?> holder) {
        return Arrays.stream(thrown.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith(holder.getName() + "$") && frame.getLineNumber() > 0)
                .findFirst()
                .map(StackTraceElement::getLineNumber);
    }

    /** The line of the property at which it ended, as words to follow what happened. */
    static String place(Throwable thrown, Class<?> holder) {
        return Arrays.stream(thrown.getStackTrace())
                .filter(frame -> frame.getClassName().equals(holder.getName()) && frame.getLineNumber() > 0)
                .findFirst()
                .map(frame -> ", at line " + frame.getLineNumber())
                .orElse("");
    }
}
