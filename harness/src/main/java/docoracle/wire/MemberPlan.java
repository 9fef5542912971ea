package docoracle.wire;

import java.util.List;

/**
 * The contract of one member. A slot is 0 for the receiver, and from 1 for the arguments.
 *
 * @param names of the parameters
 * @param exempt the classes whose override has a text or a contract of its own
 */
public record MemberPlan(
        String signature,
        List<String> names,
        List<OraclePlan> oracles,
        Rulings rulings,
        List<String> exempt,
        boolean mentionsNan,
        boolean isPrivate,
        Hints hints,
        List<Rival> rivals) {
    /**
     * Another reading of one statement.
     *
     * @param replaced the oracles that it stands in for
     * @param own those of its plan that do so
     * @param isWeakening whether it holds wherever the first reading does
     */
    public record Rival(List<Integer> replaced, List<Integer> own, boolean isWeakening, MemberPlan plan) {}

    /**
     * What the guards say about the inputs that would make them true.
     *
     * @param patterns the regular expressions that a guard tests a text against
     * @param atoms terms for the parts of conjunctions
     * @param aliases pairs of slots, the earlier first, that a guard tests for being one object
     */
    public record Hints(
            List<String> numbers,
            List<String> strings,
            List<String> patterns,
            List<String> classes,
            List<String> atoms,
            List<Probe> probes,
            List<Constant> constants,
            List<List<Integer>> aliases) {}

    /** A guard changes its truth where the argument in this slot passes this term's value. */
    public record Probe(int slot, String value) {}

    /** A guard compares the argument in this slot with a static field, whose object may have no other name. */
    public record Constant(int slot, String owner, String name) {}
}
