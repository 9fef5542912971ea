package docoracle.plugin;

/** What a goal or a task does. */
public enum Job {
    /** Fails on a new error. */
    CHECK,
    /** As {@link #CHECK}, but no finding fails it. */
    REPORT,
    /** Accepts the errors of today. */
    BASELINE,
    /** Writes JUnit tests. */
    TESTS
}
