package docoracle.search;

import docoracle.containment.SubjectLoader;
import docoracle.wire.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A member's oracles, and what docoracle suggests for reaching them. */
final class Plan {
    /** A guard compares the argument in this slot with this value. */
    record Probe(int slot, Term value) {}

    final Json json;
    final List<Oracle> oracles = new ArrayList<>();
    /** The exceptions that the text allows on terms that were not understood. */
    final List<Class<?>> excused;
    /** Parts of guards. A call that makes a new combination of them true is worth building on. */
    final List<Term> atoms;

    final List<Probe> probes = new ArrayList<>();

    Plan(Json json, Map<String, Term> terms, SubjectLoader loader) {
        this.json = json;
        excused = new ArrayList<>(classes(json.get("excused"), loader));
        for (Json item : json.get("oracles").items()) {
            Oracle oracle = new Oracle(oracles.size(), item, terms, loader);
            oracles.add(oracle);
            if (!oracle.isUsable() && oracle.exception != null) {
                excused.add(oracle.exception);
            }
        }
        atoms = json.get("atoms").texts().stream()
                .map(terms::get)
                .filter(Objects::nonNull)
                .toList();
        for (Json probe : json.get("probes").items()) {
            if (terms.containsKey(probe.get("value").text())) {
                probes.add(new Probe(
                        probe.get("slot").integer(),
                        terms.get(probe.get("value").text())));
            }
        }
    }

    static List<Class<?>> classes(Json names, SubjectLoader loader) {
        return names.texts().stream()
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
        return json.get("signature").text();
    }

    /** The parameter's name, or words for the receiver. */
    String name(int slot) {
        return slot == 0 ? "the receiver" : json.get("names").texts().get(slot - 1);
    }

    /** Whether the class overrides the member, and is checked by its own contract instead. */
    boolean exempts(Class<?> type) {
        return json.get("exempt").texts().contains(type.getName());
    }
}
