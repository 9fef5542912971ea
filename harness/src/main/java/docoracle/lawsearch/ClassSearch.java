package docoracle.lawsearch;

import docoracle.search.Job;
import docoracle.subjects.Histories;
import docoracle.subjects.Ownership;
import docoracle.subjects.Population;
import docoracle.subjects.Repertoire;
import docoracle.subjects.Roots;
import docoracle.subjects.Shape;
import docoracle.subjects.Stage;
import docoracle.subjects.Subject;
import docoracle.values.Signatures;
import docoracle.wire.LawReport;
import docoracle.wire.LawRequest;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Holds the objects of one class, and the views that they give, to every law that binds them. */
final class ClassSearch {
    /** Calls that have to be stopped are slow, and a class that makes this many has shown what it can. */
    private static final int STOPS_LIMIT = 80;
    /** A use may be any of a class's methods, or of its views'. */
    private static final int TURNS_OF_A_USE = 4;

    private final Job job;
    private final Class<?> owner;
    private final LawRequest request;
    private final Lawbook lawbook;
    private final Ownership ownership;
    private final Random random;
    private final Repertoire repertoire;
    private final Stage stage;
    private final Histories histories;
    private final Draws draws;
    private final Experiment experiment;
    private final Fitness fitness;
    private final Cases cases;
    private final Tally tally = new Tally();
    /** For each law, the shapes on which it failed whatever the history. Their views would only repeat that. */
    private final Map<Property, List<Shape>> failed = new HashMap<>();

    private final Set<List<Object>> reported = new HashSet<>();
    private final Set<Property> shown = new HashSet<>();
    private int stops;

    ClassSearch(Job job, Class<?> owner, LawRequest request, Lawbook lawbook, Ownership ownership) {
        this.job = job;
        this.owner = owner;
        this.request = request;
        this.lawbook = lawbook;
        this.ownership = ownership;
        random = new Random(job.seed() * 31 + owner.getName().hashCode());
        repertoire = new Repertoire(lawbook.contracts, job.catalog(), ownership);
        stage = new Stage(job.containment(), job.builder());
        histories = new Histories(job.values(), repertoire, ownership, random);
        draws = new Draws(job.values(), histories, repertoire, random);
        experiment = new Experiment(job.containment(), job.builder(), stage, ownership);
        fitness = new Fitness(lawbook.probes, experiment, draws, job.catalog(), ownership, repertoire);
        cases = new Cases(job.catalog(), job.containment(), experiment, ownership);
    }

    LawReport run() {
        boolean isBound = lawbook.laws.stream().anyMatch(law -> binds(law, owner, true));
        boolean wantsInstances = isBound || !repertoire.of(owner).views().isEmpty();
        Roots roots = new Roots(owner, job.values(), job.builder(), repertoire, ownership, random);
        Population population = new Population(roots, wantsInstances, histories, repertoire, ownership, stage, random);
        Company company = new Company(job, population, histories, stage, ownership, random);
        for (Shape shape : company.shapes) {
            for (Property law : lawbook.laws) {
                Property.Typing typing = isDue(law, shape) ? law.typing(shape.type(), job.catalog()) : null;
                if (typing != null && stops < STOPS_LIMIT) {
                    search(law, typing, shape, company);
                }
            }
        }
        return tally.report(isBound && !Modifier.isAbstract(owner.getModifiers()), !company.shapes.isEmpty());
    }

    private boolean binds(Property law, Class<?> type, boolean isRoot) {
        return law.binds(type, ownership)
                && (!law.contract.ifUnmodifiable()
                        || request.isUnmodifiable() && isRoot && owner.isAssignableFrom(type));
    }

    private boolean isDue(Property law, Shape shape) {
        return binds(law, shape.runtimeClass(), shape.parent() == null)
                && (!shape.kind().isShared() || law.contract.isGeneral())
                && !request.banned().contains(Signatures.of(law.method))
                && failed.getOrDefault(law, List.of()).stream().noneMatch(shape::comesFrom);
    }

    private void search(Property law, Property.Typing typing, Shape shape, Company company) {
        Oddness oddness = new Oddness(fitness, stage);
        Inquiry inquiry = new Inquiry(law, company.roots(shape), experiment, fitness, oddness, tally, this::suspect);
        List<Subject> subjects = law.law.isBasic() ? company.withEachStep(shape) : company.of(shape);
        Set<List<Object>> tried = new HashSet<>();
        int turns = Math.max(subjects.size(), company.turns(shape))
                * (law.roles.contains(Property.Role.USE) ? TURNS_OF_A_USE : 1);
        for (int turn = 0; !subjects.isEmpty() && turn < turns && !inquiry.isOver(); turn++) {
            int index = turn % subjects.size();
            Subject subject = law.law.isFresh() ? subjects.get(index).fresh() : subjects.get(index);
            Assignment assignment = law.law.isFresh() && subject.isUsed()
                    ? null
                    : draws.draw(law, typing, subject, (own, type) -> company.alike(shape, own, type), turn);
            if (assignment != null && tried.add(List.of(index, assignment.drawn()))) {
                inquiry.attempt(assignment);
            }
        }
        stops += inquiry.stops();
        inquiry.breaches().forEach(breach -> report(breach, shape));
        List<Trial> examples = job.wantsPasses() && shape.parent() == null ? inquiry.examples() : List.of();
        Method about = examples.isEmpty() ? null : law.about(shape.runtimeClass());
        if (about != null && about.getDeclaringClass() == owner && shown.add(law)) {
            Trial example = new Examples(experiment, job).best(examples);
            tally.add(cases.of(example, new Suspect(List.of(), owner, about, null, false), false));
        }
    }

    private Suspect suspect(Trial trial) {
        return Suspect.of(trial, repertoire, ownership, stage);
    }

    private void report(Inquiry.Breach breach, Shape shape) {
        Property law = breach.trial().assignment().property();
        Suspect suspect = breach.suspect();
        fitness.noteBroken(law, shape.type(), suspect.step());
        if (suspect.step() == null && !breach.isDoubtful()) {
            failed.computeIfAbsent(law, key -> new ArrayList<>()).add(shape);
        }
        if (reported.add(List.of(law, suspect.key(), breach.isDoubtful()))) {
            tally.add(cases.of(breach.trial(), suspect, breach.isDoubtful()));
        }
    }
}
