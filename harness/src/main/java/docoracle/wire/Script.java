package docoracle.wire;

import java.util.List;

/**
 * A call as Java source.
 *
 * @param operands by slot; those that the plan calls named are variables
 * @param twin for an equivalence, a second set of operands
 * @param throwsAnything whether {@code throws Exception} is not enough
 */
public record Script(
        List<String> setup,
        String call,
        List<String> operands,
        List<String> twin,
        String resultType,
        boolean usesFolder,
        boolean throwsAnything) {}
