package docoracle.search;

import docoracle.containment.SubjectLoader;
import docoracle.wire.MemberPlan;
import docoracle.wire.OraclePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A member's oracles, and what docoracle suggests for reaching them. */
final class Plan {
    /** A guard compares the argument in this slot with this value. */
    record Probe(int slot, Term value) {}

    final MemberPlan given;
    final List<Oracle> oracles = new ArrayList<>();
    /** The exceptions that the text allows on terms that were not understood. */
    final List<Class<?>> excused;
    /** Parts of guards. A call that makes a new combination of them true is worth building on. */
    final List<Term> atoms;

    final List<Probe> probes = new ArrayList<>();

    Plan(MemberPlan given, Map<String, Term> terms, SubjectLoader loader) {
        this.given = given;
        excused = new ArrayList<>(classes(given.excused(), loader));
        for (OraclePlan item : given.oracles()) {
            Oracle oracle = new Oracle(oracles.size(), item, terms, loader);
            oracles.add(oracle);
            if (!oracle.isUsable() && oracle.exception != null) {
                excused.add(oracle.exception);
            }
        }
        atoms = given.hints().atoms().stream()
                .map(terms::get)
                .filter(Objects::nonNull)
                .toList();
        for (MemberPlan.Probe probe : given.hints().probes()) {
            if (terms.containsKey(probe.value())) {
                probes.add(new Probe(probe.slot(), terms.get(probe.value())));
            }
        }
    }

    static List<Class<?>> classes(List<String> names, SubjectLoader loader) {
        return names.stream()
                .<Class<?>>map(loader::find)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Whether the member documents or declares this exception, on whatever terms. */
    boolean mentions(Throwable thrown) {
        return excused.stream().anyMatch(type -> type.isInstance(thrown))
                || oracles.stream().anyMatch(oracle -> oracle.exception != null && oracle.exception.isInstance(thrown));
    }

    String signature() {
        return given.signature();
    }

    /** The parameter's name, or words for the receiver. */
    String name(int slot) {
        return slot == 0 ? "the receiver" : given.names().get(slot - 1);
    }

    /** Whether the class overrides the member, and is checked by its own contract instead. */
    boolean exempts(Class<?> type) {
        return given.exempt().contains(type.getName());
    }
}
