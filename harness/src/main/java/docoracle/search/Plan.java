package docoracle.search;

import docoracle.containment.SubjectLoader;
import docoracle.values.Recipe.Call;
import docoracle.wire.Fact;
import docoracle.wire.MemberPlan;
import docoracle.wire.OraclePlan;
import docoracle.wire.Rulings;
import docoracle.wire.Rulings.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/** A member's oracles, and what docoracle suggests for reaching them. */
final class Plan {
    /** A guard compares the argument in this slot with this value. */
    record Probe(int slot, Term value) {}

    final MemberPlan given;
    final List<Oracle> oracles = new ArrayList<>();
    /** Those that the rulings name, by binary name. One that cannot be loaded is left out. */
    final Map<String, Class<?>> exceptions = new HashMap<>();
    /** Parts of guards. A call that makes a new combination of them true is worth building on. */
    final List<Term> atoms;

    final List<Probe> probes = new ArrayList<>();

    private final Map<String, Term> terms;
    private final SubjectLoader loader;

    Plan(MemberPlan given, Map<String, Term> terms, SubjectLoader loader) {
        this.given = given;
        this.terms = terms;
        this.loader = loader;
        for (OraclePlan item : given.oracles()) {
            oracles.add(new Oracle(oracles.size(), item, terms, loader));
        }
        for (Node node : rulings().nodes()) {
            Fact fact = node instanceof Node.Is is ? is.value() : node instanceof Node.IsNot not ? not.value() : null;
            if (fact instanceof Fact.Threw threw) {
                exceptions.computeIfAbsent(threw.value(), loader::find);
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

    Plan rival(MemberPlan.Rival rival) {
        return new Plan(rival.plan(), terms, loader);
    }

    /** Whether a stub's call may end so: it breaks no oracle, and throws only where a guard speaks of that. */
    boolean allows(Call call, Object[] slots, Object result, Throwable thrown) {
        Trial trial = new Trial(call, oracles.size());
        trial.result = result;
        trial.thrown = thrown;
        Claims claims = new Claims(this, trial, slots);
        claims.readGuards();
        claims.testPostconditions();
        Verdicts.note(this, trial);
        Predicate<Oracle> foresees =
                own -> trial.isTrue(own) && own.exception != null && own.exception.isInstance(thrown);
        return (thrown == null || oracles.stream().anyMatch(foresees))
                && trial.verdicts.stream().allMatch(verdict -> verdict.breach() == null);
    }

    /** Whether a case of some guard speaks of both. */
    boolean relatesReceiverToArguments() {
        return oracles.stream()
                .flatMap(oracle -> oracle.cases.stream())
                .anyMatch(own -> (own.slots() & 1) != 0 && own.slots() > 1);
    }

    /** Whether the member is a property that someone wrote. */
    boolean isOfProperty() {
        return oracles.stream().anyMatch(oracle -> oracle.kind == OraclePlan.Kind.HOLDS);
    }

    /** Whether it is a property that a model proposed, which is then its only oracle. */
    boolean isOfProposal() {
        return !oracles.isEmpty() && oracles.get(0).isProposed;
    }

    Rulings rulings() {
        return given.rulings();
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
