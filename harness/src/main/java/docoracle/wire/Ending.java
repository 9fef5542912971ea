package docoracle.wire;

/** How a replayed case ends. */
public sealed interface Ending {
    record Passed() implements Ending {}

    /** An assertion failed. */
    record Failed() implements Ending {}

    /** With the exception's binary name. */
    record Threw(String value) implements Ending {}

    /** It was a sample under an observer. */
    record Observed(Sighting value) implements Ending {}

    /** It varied, or did something that a test must not do. */
    record Unsteady() implements Ending {}
}
