package docoracle.lawsearch;

import docoracle.subjects.Move;
import docoracle.subjects.Ownership;
import docoracle.subjects.Repertoire;
import docoracle.subjects.Sense;
import docoracle.subjects.Subject;
import docoracle.values.Catalog;
import docoracle.values.JavaType;
import docoracle.values.Recipe;
import docoracle.values.Steps;
import docoracle.wire.Excuse;
import java.lang.reflect.Executable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which subjects may be held to laws: those that pass the probes, and that have broken no basic law. */
final class Fitness {
    private final List<Property> probes;
    private final Experiment experiment;
    private final Draws draws;
    private final Catalog catalog;
    private final Ownership ownership;
    private final Repertoire repertoire;
    private final Map<Subject, Boolean> ready = new HashMap<>();
    /** The basic laws that have been broken, each with the static type of a subject that broke it. */
    private final Map<JavaType, Set<Property>> broken = new HashMap<>();

    /** The steps that have been found to leave an object broken. */
    private final Set<Executable> spoilers = new HashSet<>();

    private final Map<List<Object>, Boolean> obeys = new HashMap<>();

    Fitness(
            List<Property> probes,
            Experiment experiment,
            Draws draws,
            Catalog catalog,
            Ownership ownership,
            Repertoire repertoire) {
        this.repertoire = repertoire;
        this.probes = probes;
        this.experiment = experiment;
        this.draws = draws;
        this.catalog = catalog;
        this.ownership = ownership;
    }

    /** Null if a failure on these values is news. */
    Excuse excuse(Assignment assignment) {
        List<Subject> subjects = assignment.subjects();
        if (!subjects.stream().allMatch(this::isReady)) {
            return Excuse.UNFIT_OBJECT;
        }
        boolean isSpoiled = subjects.stream()
                .flatMap(subject -> subject.moves().stream())
                .anyMatch(move -> spoilers.contains(move.lastCall().callee()));
        return isSpoiled || !isSound(assignment.subject(), assignment.property()) ? Excuse.ALREADY_BROKEN : null;
    }

    boolean isOrdinary(Assignment assignment) {
        return assignment.subjects().stream().allMatch(subject -> Sense.isOrdinary(subject, repertoire, ownership))
                && assignment.drawn().stream().noneMatch(value -> value instanceof Recipe own && Steps.isBlank(own));
    }

    /** Whether the root only wraps an object of another published class, which fails by itself. */
    boolean isPassedOn(Trial trial) {
        Subject subject = trial.assignment().subject();
        Class<?> wrapper = trial.result().classes().get(0);
        return subject.root().parts().stream()
                .filter(part -> repertoire.isView(part.type().raw()))
                .map(part -> experiment.run(trial.assignment().on(subject.from(part))))
                .filter(result -> result.kind() == Result.Kind.BROKEN)
                .map(result -> result.classes().get(0))
                .anyMatch(inner -> inner != wrapper && ownership.has(inner) && Ownership.isPublished(inner));
    }

    /** Whether it, and each object that it is a view of, is made in a way that makes sense and meets the probes' assumptions. */
    private boolean isReady(Subject subject) {
        if (!ready.containsKey(subject)) {
            boolean isReady = subject.recipes().allMatch(recipe -> Sense.isMade(recipe) && !isReserved(recipe))
                    && (subject.parent() == null || isReady(subject.parent()))
                    && probes.stream()
                            .filter(probe -> probe.binds(subject.type().raw(), ownership))
                            .noneMatch(probe -> isPassedOver(run(probe, subject)));
            ready.put(subject, isReady);
        }
        return ready.get(subject);
    }

    private boolean isReserved(Recipe recipe) {
        return recipe.contains(part -> part instanceof Recipe.Call call && catalog.isReserved(call.callee()));
    }

    private static boolean isPassedOver(Result result) {
        return result.kind() == Result.Kind.PASSED_OVER;
    }

    /** The step is the one to blame, or null. */
    void noteBroken(Property law, JavaType type, Move step) {
        if (law.law.isBasic()) {
            broken.computeIfAbsent(type, key -> new LinkedHashSet<>()).add(law);
        }
        if (step != null) {
            spoilers.add(step.lastCall().callee());
        }
    }

    /** Whether a failure of the law would be news, and no mere result of a basic law that the subject breaks. */
    private boolean isSound(Subject subject, Property law) {
        if (subject == null || broken.isEmpty() || law.contract.isGeneral()) {
            return true;
        }
        for (Property basic : broken.getOrDefault(subject.type(), Set.of())) {
            if (basic != law
                    && !obeys.computeIfAbsent(
                            List.of(basic, subject), key -> run(basic, subject).kind() != Result.Kind.BROKEN)) {
                return false;
            }
        }
        return isSound(subject.parent(), law);
    }

    private Result run(Property property, Subject subject) {
        Property.Typing typing = property.typing(subject.type(), catalog);
        Assignment assignment = typing == null ? null : draws.draw(property, typing, subject, (own, type) -> own, 0);
        return assignment == null ? Result.of(Result.Kind.UNBUILT) : experiment.run(assignment);
    }
}
