package docoracle.wire;

import java.util.List;
import java.util.Optional;

/**
 * One claim about a member. Every expression is the name of a term.
 *
 * @param denial true where the guard is false, as opposed to undefined
 * @param claim what must hold afterwards, the equivalent expression, or a property's steps
 * @param arguments of an example, empty for a wildcard
 * @param named the slots that a test's assertion speaks of, or the subject of an order
 * @param other the method that an order speaks of
 * @param observers of an equivalence: what shows the state of a receiver that has no {@code equals}
 * @param applies of a property: whether it has anything to show, after the call
 * @param makesCall whether a property's steps make the member's call themselves, and expect it to throw
 * @param acts whether a property may change the operands or the result
 * @param pins whether it computes the result from the inputs, so that each call is a test of its own
 * @param foreseen present for a proposed property: the exceptions that the member which it is about may throw
 * @param isOnTrial whether a model has just proposed it, so that it must be shown not to be vacuous
 */
public record OraclePlan(
        Kind kind,
        List<Case> cases,
        Optional<String> denial,
        Optional<String> claim,
        List<String> olds,
        Optional<String> exception,
        List<Optional<Argument>> arguments,
        List<Integer> named,
        Optional<String> other,
        boolean comparesResult,
        List<String> observers,
        Optional<String> applies,
        boolean acts,
        boolean makesCall,
        boolean pins,
        Optional<List<String>> foreseen,
        boolean isOnTrial) {
    public enum Kind {
        REQUIRES,
        THROWS,
        ALLOWS,
        ENSURES,
        ACCEPTS,
        EXAMPLE,
        EQUIVALENT,
        PROPERTY,
        /** It is run apart, and only keeps its number here. */
        SAMPLE,
        /** The member is itself a property. */
        HOLDS,
        AFTER,
        NOT_AFTER,
        NOT_BEFORE
    }

    /** One disjunct of the guard, with the slots that it speaks of. */
    public record Case(String test, List<Integer> slots) {}

    /** A term, and the same as source for a test. */
    public record Argument(String value, String source) {}
}
