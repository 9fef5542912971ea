package docoracle.wire;

import java.util.List;
import java.util.Optional;

/**
 * All that a contract makes of a call, as docoracle's judge has worked it out. Each proposition is an index into
 * the nodes.
 *
 * @param isValid a call that is not valid is not made
 * @param isOrdinary the call may be used to build the input of another
 * @param crashes those of which no oracle speaks, of which the first that applies counts
 */
public record Rulings(int isValid, int isOrdinary, List<Ruling> oracles, List<Breach> crashes, List<Node> nodes) {
    /**
     * @param isTested where the oracle's postcondition or equivalent expression is evaluated
     * @param breaches the first that applies counts
     */
    public record Ruling(int isTested, int holds, List<Breach> breaches) {}

    /**
     * One way for a call to go against the letter of an oracle.
     *
     * @param opponent the other oracle of a conflict
     * @param excuses the first that applies discards the failure
     * @param doubts more excuses, which are looked into once for all the calls that fail alike
     */
    public record Breach(Rule rule, Optional<Integer> opponent, int when, List<Plea> excuses, List<Plea> doubts) {}

    public record Plea(Excuse excuse, int when) {}

    /** Parts are evaluated in order, and only until the answer is known. */
    public sealed interface Node {
        record Is(Fact value) implements Node {}

        record IsNot(Fact value) implements Node {}

        record All(List<Integer> value) implements Node {}

        record Any(List<Integer> value) implements Node {}
    }
}
