package docoracle.subjects;

import docoracle.values.Recipe;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Finds the shapes that one class's objects and their views come in, and draws subjects of each. */
public final class Population {
    private static final int DEPTH_LIMIT = 3;
    private static final int VIEWS_LIMIT = 80;
    private static final int FILLS = 4;
    private static final int TRIES_PER_ACCESSOR = 8;

    private final Roots roots;
    private final Map<Roots.Kind, List<Recipe>> recipes;
    private final Histories histories;
    private final Repertoire repertoire;
    private final Ownership ownership;
    private final Stage stage;
    private final Random random;

    public Population(
            Roots roots,
            boolean wantsInstances,
            Histories histories,
            Repertoire repertoire,
            Ownership ownership,
            Stage stage,
            Random random) {
        this.roots = roots;
        this.recipes = roots.find(wantsInstances);
        this.histories = histories;
        this.repertoire = repertoire;
        this.ownership = ownership;
        this.stage = stage;
        this.random = random;
    }

    /** The roots, then their views, then the views of those. One accessor of one class is followed once. */
    public List<Shape> shapes() {
        List<Shape> shapes = new ArrayList<>();
        recipes.keySet().forEach(kind -> shapes.add(new Shape(kind, null, null, kind.type(), kind.runtimeClass())));
        int limit = shapes.size() + VIEWS_LIMIT;
        Set<List<Object>> followed = new HashSet<>();
        for (int index = 0; index < shapes.size() && shapes.size() < limit; index++) {
            Shape parent = shapes.get(index);
            boolean hasViews = parent.depth() < DEPTH_LIMIT && !parent.kind().isShared();
            for (Method accessor : hasViews ? repertoire.of(parent.type().raw()).views() : List.<Method>of()) {
                if (followed.add(List.of(parent.runtimeClass(), parent.type(), accessor))) {
                    shapes.addAll(views(parent, accessor));
                }
            }
        }
        return shapes;
    }

    private Set<Shape> views(Shape parent, Method accessor) {
        Set<Shape> views = new LinkedHashSet<>();
        for (int turn = 0; turn < TRIES_PER_ACCESSOR; turn++) {
            Subject viewed = sketch(parent, Palette.at(turn % 4, false));
            Move view = viewed == null ? null : histories.view(parent.type(), accessor, viewed.palette());
            Stage.Surveyed seen = view == null ? null : stage.survey(viewed.then(List.of(view)));
            Class<?> made = seen == null ? null : seen.classes().get(parent.depth() + 1);
            if (made != null && (isOwnView(made, parent) || repertoire.isPromised(accessor))) {
                views.add(new Shape(
                        parent.kind(), parent, accessor, view.lastCall().type(), made));
            }
        }
        return views;
    }

    /** A published class that a factory or a builder gives is searched under its own name. */
    private boolean isOwnView(Class<?> made, Shape parent) {
        return ownership.has(made) && (!Ownership.isPublished(made) || repertoire.isView(parent.runtimeClass()));
    }

    /** Up to this many different subjects that build. The roots that were found come first, with no history. */
    public List<Subject> draw(Shape shape, int count) {
        Set<Subject> subjects = new LinkedHashSet<>();
        if (shape.parent() == null) {
            recipes.get(shape.kind()).forEach(root -> subjects.add(new Subject(root, List.of(), Palette.PLAIN)));
        }
        boolean isPlainValue = shape.parent() == null && !repertoire.isView(shape.runtimeClass());
        for (int turn = 0; turn < 2 * count && subjects.size() < count; turn++) {
            Subject sketch = sketch(shape, Palette.at(turn, isPlainValue));
            Stage.Surveyed seen = sketch == null || subjects.contains(sketch) ? null : stage.survey(sketch);
            if (seen != null && fits(seen.classes(), shape)) {
                subjects.add(seen.subject());
            }
        }
        return new ArrayList<>(subjects);
    }

    /**
     * Subjects that end with each step in turn, and with visits, on content that often repeats. A random history
     * seldom ends just where a step has done harm.
     */
    public List<Subject> afterEachStep(Shape shape, int rounds) {
        List<Method> steps = repertoire.of(shape.type().raw()).steps();
        Set<Subject> subjects = new LinkedHashSet<>();
        for (int turn = 0; !shape.kind().isShared() && turn < 2 * rounds * steps.size(); turn++) {
            Palette palette = turn / steps.size() % 4 < 2 ? Palette.PAIR : Palette.at(turn, false);
            Subject start = sketch(shape, palette);
            Move last = turn / steps.size() % 2 == 0
                    ? histories.step(shape.type(), steps.get(turn % steps.size()), palette)
                    : histories.any(shape.type(), palette);
            Stage.Surveyed seen = start == null || last == null
                    ? null
                    : stage.survey(start.fresh()
                            .then(histories.fills(shape.type(), palette, FILLS))
                            .then(List.of(last)));
            if (seen != null && fits(seen.classes(), shape)) {
                subjects.add(seen.subject());
            }
        }
        return new ArrayList<>(subjects);
    }

    private static boolean fits(List<Class<?>> classes, Shape shape) {
        return classes.get(0) == shape.kind().runtimeClass() && classes.get(shape.depth()) == shape.runtimeClass();
    }

    private Subject sketch(Shape shape, Palette palette) {
        Subject fresh;
        if (shape.parent() == null) {
            List<Recipe> known = recipes.get(shape.kind());
            Recipe root = known.get(random.nextInt(known.size()));
            fresh = new Subject(random.nextInt(4) == 0 ? root : roots.redrawn(root, palette), List.of(), palette);
        } else {
            Subject parent = sketch(shape.parent(), palette);
            Move view = parent == null ? null : histories.view(parent.type(), shape.accessor(), palette);
            if (view == null) {
                return null;
            }
            fresh = parent.then(List.of(view));
        }
        // A view has its parent's history already.
        boolean staysFresh = shape.kind().isShared() || shape.parent() != null && random.nextBoolean();
        return staysFresh ? fresh : fresh.then(histories.draw(shape.type(), palette));
    }
}
