package docoracle.wire;

import java.util.List;
import java.util.Optional;

/**
 * A call on which an oracle held or was broken.
 *
 * @param oracle empty for a crash that no oracle speaks of
 * @param compared the slots that an equivalence compared, with the result after the last, and then its observers
 * @param pass present if there is no breach
 */
public record Witness(
        Optional<Integer> oracle, Script script, List<Integer> compared, Optional<Breach> breach, Optional<Pass> pass) {
    /**
     * What a test of the call would show.
     *
     * @param held first the witness's own oracle, and then others that could be asserted of the same call
     * @param isExtra whether it is there for a branch or a boundary, and not for a case
     * @param marks its branches and boundaries, by numbers that mean something only within the member's report
     * @param features what sets its inputs apart, in words, the most striking first
     */
    public record Pass(List<Held> held, boolean isExtra, List<Integer> marks, List<String> features) {}

    /** An oracle, and the case of its guard that was true. */
    public record Held(int oracle, int option) {}

    /**
     * @param opponent the other oracle of a conflict
     * @param thrown a binary name
     * @param isDeliberate whether a check in the code threw it, as opposed to the JVM or the JDK
     * @param origin the project's innermost method on the exception's stack, as {@code Class#method}
     */
    public record Breach(
            Rule rule,
            Optional<Integer> opponent,
            Optional<String> thrown,
            boolean isDeliberate,
            Optional<String> origin,
            String observed,
            Optional<Extent> extent,
            Circumstances circumstances) {}

    /**
     * What may lower or raise a finding.
     *
     * @param rival the first of the plan's rival readings that fits every call
     * @param isOdd whether no innocent call fails so
     * @param isOverride whether the receiver overrides the member
     * @param isPlain whether the call has only small values, and none that is null or negative
     * @param after the name of the last call that the receiver has been through
     * @param line where a proposed property ended
     */
    public record Circumstances(
            Optional<Integer> rival,
            boolean isOdd,
            boolean isOverride,
            boolean isPlain,
            Optional<String> after,
            Optional<Integer> line) {}
}
