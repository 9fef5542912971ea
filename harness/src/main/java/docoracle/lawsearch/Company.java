package docoracle.lawsearch;

import docoracle.search.Job;
import docoracle.subjects.Histories;
import docoracle.subjects.Kin;
import docoracle.subjects.Ownership;
import docoracle.subjects.Palette;
import docoracle.subjects.Population;
import docoracle.subjects.Shape;
import docoracle.subjects.Stage;
import docoracle.subjects.Subject;
import docoracle.values.Bindings;
import docoracle.values.JavaType;
import docoracle.values.Makers;
import docoracle.values.Recipe;
import docoracle.values.Shrinks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** The subjects of each shape of one class, drawn when they are first needed, and those that go with them. */
final class Company {
    /** A view gets this share of a root's subjects: there are many more of them. */
    private static final int VIEW_SHARE = 5;

    private static final int TURNS_PER_ROUND = 12;
    private static final int LEAST_SUBJECTS = 4;

    final List<Shape> shapes;

    private final Job job;
    private final Population population;
    private final Histories histories;
    private final Stage stage;
    private final Ownership ownership;
    private final Random random;
    private final Map<Shape, List<Subject>> subjects = new IdentityHashMap<>();
    private final Map<Shape, List<Subject>> stepped = new IdentityHashMap<>();
    private final Map<Shape, List<Recipe>> roots = new IdentityHashMap<>();
    private final Map<List<Object>, Kin> kin = new HashMap<>();

    Company(Job job, Population population, Histories histories, Stage stage, Ownership ownership, Random random) {
        this.job = job;
        this.population = population;
        this.histories = histories;
        this.stage = stage;
        this.ownership = ownership;
        this.random = random;
        shapes = population.shapes();
    }

    /** How many times each law is tried on the shape. */
    int turns(Shape shape) {
        long kinds = shapes.stream().filter(other -> other.parent() == null).count();
        int share = shape.parent() == null ? (int) Math.min(kinds, VIEW_SHARE) : VIEW_SHARE + 2 * (shape.depth() - 1);
        return Math.max(LEAST_SUBJECTS, job.attempts() / share);
    }

    List<Subject> of(Shape shape) {
        return subjects.computeIfAbsent(shape, key -> population.draw(shape, turns(shape)));
    }

    /** Those for the basic laws, which are cheap, and which alone can tell that a step did harm. */
    List<Subject> withEachStep(Shape shape) {
        int rounds = shape.parent() == null ? Math.max(1, turns(shape) / TURNS_PER_ROUND) : 0;
        return stepped.computeIfAbsent(
                shape, key -> Stream.concat(of(shape).stream(), population.afterEachStep(shape, rounds).stream())
                        .toList());
    }

    /** The simplest roots of the shape's kind. */
    List<Recipe> roots(Shape shape) {
        return shape.parent() != null
                ? roots(shape.parent())
                : roots.computeIfAbsent(shape, key -> of(shape).stream()
                        .map(Subject::root)
                        .distinct()
                        .sorted(Comparator.comparingDouble(Shrinks::cost))
                        .limit(LEAST_SUBJECTS)
                        .toList());
    }

    /** A subject near this one of the shape, for a variable of the type. */
    Subject alike(Shape shape, Subject subject, JavaType type) {
        Kin own = kin.computeIfAbsent(List.of(shape, type), key -> {
            Kin made = new Kin(peers(shape, type), histories, job.values(), random);
            made.compare(stage, job.containment());
            return made;
        });
        return own.near(subject, shape.kind().isShared());
    }

    private List<Subject> peers(Shape shape, JavaType type) {
        if (shape.parent() != null) {
            return of(shape);
        }
        List<Subject> peers = new ArrayList<>();
        // A subclass that adds to what equality looks at is where symmetry breaks.
        Class<?> parent = shape.runtimeClass().getSuperclass();
        if (parent != null && ownership.has(parent) && Makers.isInstantiable(parent) && !parent.isEnum()) {
            job.values().instances(parent).stream()
                    .filter(instance ->
                            instance.runtimeClass() == parent && !(instance.recipe() instanceof Recipe.Step))
                    .limit(LEAST_SUBJECTS * 2)
                    .forEach(instance -> peers.add(new Subject(instance.recipe(), List.of(), Palette.PLAIN)));
        }
        peers.addAll(of(shape));
        shapes.stream()
                .filter(other ->
                        other != shape && other.parent() == null && other.type().equals(shape.type()))
                .forEach(other -> peers.addAll(of(other)));
        Bindings bindings = new Bindings(job.catalog());
        peers.removeIf(peer -> !bindings.fits(peer.type(), type));
        return peers;
    }
}
