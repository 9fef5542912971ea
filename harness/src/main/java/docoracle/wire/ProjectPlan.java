package docoracle.wire;

import java.util.List;
import java.util.Map;

/**
 * What all searches of a run share: {@code project.json} in the folder of plans.
 *
 * @param plans for the binary name of a class, the file of its {@link ClassPlan}
 * @param attempts how many random calls to try on a member whose guards are all reached
 * @param wantsPasses whether to report calls on which an oracle held
 */
public record ProjectPlan(
        List<String> classpath,
        Index catalog,
        Map<String, String> plans,
        long seed,
        int attempts,
        boolean wantsPasses) {
    /**
     * Where to get an instance of a type, and what changes one. All names are binary names.
     *
     * @param factories the user's classes whose static members give inputs
     * @param implementations for a type, the concrete classes that extend it
     * @param suppliers for a type, the classes with a field or a method that gives it or a subtype
     * @param senses for the signature of a member, what a caller would keep to
     * @param texts for a class, the strings that its comments show and its constants
     * @param accepting for a class, its abstract methods that are not said to throw anything
     */
    public record Index(
            List<String> factories,
            Map<String, List<String>> implementations,
            Map<String, List<String>> suppliers,
            Habits habits,
            Map<String, List<Sense>> senses,
            Map<String, List<String>> texts,
            Map<String, List<String>> accepting) {}
}
