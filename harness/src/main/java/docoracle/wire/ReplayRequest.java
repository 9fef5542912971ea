package docoracle.wire;

import java.util.List;

/**
 * Asks for compiled cases to be run in order. Each gets a {@link Reply.Replayed}.
 *
 * @param isIsolated whether each unit starts from fresh static state
 * @param isForSuite whether the cases will run outside the sandbox, with all that their classes do to set up
 */
public record ReplayRequest(List<String> classpath, List<Case> cases, boolean isIsolated, boolean isForSuite) {
    /** A static method that takes a folder. The class that it tests and its own have binary names. */
    public record Case(String subject, String unit, String method, boolean usesFolder) {}
}
