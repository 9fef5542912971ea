package docoracle.wire;

import java.util.List;

/**
 * The laws of a run: {@code laws.json} in the folder of plans.
 *
 * @param own the binary names of the project's top-level classes
 */
public record LawPlan(List<Family> families, List<String> own) {
    /**
     * One file of laws. One that is off still says how to reach states and views.
     *
     * @param holder the binary name of its class
     */
    public record Family(String holder, boolean isOn, List<Text> methods) {}

    /**
     * What only the source shows of a law or a probe, in the order of the source.
     *
     * @param variables the names of its parameters
     * @param names all the names that its body uses
     * @param assumptions the lines on which it assumes something
     */
    public record Text(String method, List<String> variables, List<String> names, List<Integer> assumptions) {}
}
