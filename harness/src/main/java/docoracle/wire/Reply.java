package docoracle.wire;

import java.util.List;

/** All that the harness says to docoracle. */
public sealed interface Reply {
    record Ready() implements Reply {}

    /** With the methods that were left out. */
    record Compiled(List<Rejection> value) implements Reply {}

    record Searched(MemberReport value) implements Reply {}

    record Tried(LawReport value) implements Reply {}

    record Replayed(Ending value) implements Reply {}

    /** The initializer of the class with this binary name threw. It comes besides the answers. */
    record Uninitialized(String name, String exception) implements Reply {}

    /** A case of this class is unfit for a suite, for what setting up has tried. It comes besides the answers. */
    record Withheld(String value) implements Reply {}

    /** What the job has consulted since the last such message. It comes besides the answers. */
    record Consulted(List<Input> value) implements Reply {}

    /** The JVM ends after this. */
    record Stopped(Stop value) implements Reply {}

    /** A bug in the harness, with its stack trace. The JVM ends after this. */
    record Fault(String value) implements Reply {}

    /** A method, by its index in its unit, that does not compile. */
    record Rejection(String unit, int method, String message) {}
}
