package docoracle.wire;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the laws showed of one class, its objects and their views.
 *
 * @param reach empty if no law is about the class
 * @param exercised the laws that some values met the assumptions of, and that then held or were broken
 */
public record LawReport(Optional<Reach> reach, List<Name> exercised, List<Excused> excused, List<Case> cases) {
    /** A law, by the binary name of its class and its method. */
    public record Name(String holder, String method) {}

    /** How many failures of a law were discarded for one reason. */
    public record Excused(Name law, Excuse excuse, int count) {}

    /**
     * Values on which a law held or was broken.
     *
     * @param setup the statements that declare the law's variables
     * @param types what each of its type variables stands for
     */
    public record Case(
            Name law,
            List<String> setup,
            Map<String, String> types,
            boolean usesFolder,
            boolean throwsAnything,
            Culprit culprit,
            Optional<Breach> breach) {}

    /**
     * Where to look.
     *
     * @param views the names of the calls that lead from the class's object to the receiver
     * @param receiver the binary name of the receiver's class
     * @param method empty if the law is about the type as a whole
     */
    public record Culprit(List<String> views, String receiver, Optional<Method> method) {}

    /** Its parameters are binary names. */
    public record Method(String declarer, String name, List<String> parameters) {}

    /**
     * @param line in the law's file, of the statement that failed; 0 if it is not known
     * @param thrown the binary name of an exception that the law did not expect
     * @param origin the project's innermost method on its stack, as {@code Class#method}
     * @param expectedAnother whether the law expected some other exception
     * @param isDoubtful whether only oddly built objects crash, which may be for being so
     * @param hasNull whether a null is among its values
     * @param classes the binary names of the classes whose documentation may explain the breach
     * @param methods the same for methods
     */
    public record Breach(
            int line,
            String observed,
            Optional<String> thrown,
            Optional<String> origin,
            boolean expectedAnother,
            boolean isDoubtful,
            boolean hasNull,
            List<String> classes,
            List<Method> methods) {}
}
