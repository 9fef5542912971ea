package docoracle.wire;

import java.util.List;

/**
 * Asks for compiled cases to be run in order. Each gets a {@link Reply.Replayed}.
 *
 * @param isIsolated whether each unit starts from fresh static state
 */
public record ReplayRequest(List<String> classpath, List<Case> cases, boolean isIsolated) {
    /** A static method that takes a folder, in the class of this binary name. */
    public record Case(String unit, String method, boolean usesFolder) {}
}
