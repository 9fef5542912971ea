package docoracle.search;

import java.util.Arrays;
import java.util.Set;

/** Tells that a user's property has passed over its values. Such a file cannot name a class of docoracle's. */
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

    /** The line of the property at which it ended, as words to follow what happened. */
    static String place(Throwable thrown, Class<?> holder) {
        return Arrays.stream(thrown.getStackTrace())
                .filter(frame -> frame.getClassName().equals(holder.getName()) && frame.getLineNumber() > 0)
                .findFirst()
                .map(frame -> ", at line " + frame.getLineNumber())
                .orElse("");
    }
}
