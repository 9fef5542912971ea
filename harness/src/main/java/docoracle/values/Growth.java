package docoracle.values;

import docoracle.containment.Trace.Comparison;
import docoracle.values.Draw.Hints;
import docoracle.values.Draw.Mood;
import docoracle.values.Pools.Instance;
import docoracle.values.Recipe.Call;
import docoracle.values.Recipe.Literal;
import docoracle.values.Recipe.Step;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Takes the objects of a pool to where code behaves differently: to the boundaries of their fields, through their life
 * cycle, and past the sizes that their code tests for. It keeps those that are unlike the rest, or reach new code.
 */
final class Growth {
    /** By depth. */
    private static final int[] TRYOUTS = {240, 120, 40, 20};

    private static final int[] KEPT = {10, 4, 2, 1};
    private static final int[] ROOTS = {6, 2, 1, 1};
    private static final int PHASES_LIMIT = 12;
    private static final int INCIDENTS_LIMIT = 6;
    private static final int METHODS_LIMIT = 60;
    private static final int REPAIRS = 12;
    private static final int SIZE_LIMIT = 66;
    /** Each two have the same hash code, and the numbers fall into one bucket of a small table. */
    private static final Hints COLLIDING =
            new Hints(List.of(1, 17, 33, 65), List.of("Aa", "BB", "AaAa", "BBBB", "AaBB"), List.of(), false);

    private final Values values;
    private final Repairs repairs;
    private final Pool pool;
    private final Random random;
    private final Set<String> phases = new HashSet<>();
    /** For each method whose ordinary arguments were refused, a call that worked. */
    private final Map<Method, Call> accepted = new HashMap<>();
    /** Each method, with the phase, for which a repair has been tried. */
    private final Set<List<Object>> repaired = new HashSet<>();

    private int tryouts;
    private int room;
    private int incidents;

    Growth(Values values, Repairs repairs, Pool pool, Random random) {
        this.values = values;
        this.repairs = repairs;
        this.pool = pool;
        this.random = random;
    }

    /** The roots are the simplest of each maker. */
    void run(List<Instance> roots) {
        List<Instance> chosen = roots.stream().limit(ROOTS[pool.depth]).toList();
        begin(2);
        List<Instance> varied = pool.depth == 0 ? roots : pool.depth == 1 ? chosen : List.of();
        for (Instance root : varied) {
            Variants.atBoundaries(root.recipe(), values, pool.depth).forEach(this::keepIfUnlike);
        }
        begin(1);
        Set<Class<?>> classes = new HashSet<>();
        for (Instance root : chosen) {
            if (classes.add(root.runtimeClass())) {
                live(root.recipe());
            }
        }
        begin(2);
        if (pool.depth == 0 && !chosen.isEmpty() && tryouts > 0) {
            fill(chosen.get(0).recipe());
        }
    }

    private void begin(int share) {
        tryouts = incidents < INCIDENTS_LIMIT ? TRYOUTS[pool.depth] / share : 0;
        room = KEPT[pool.depth];
    }

    private Tryout tried(Recipe recipe) {
        tryouts--;
        Tryout tryout = repairs.tried(recipe);
        if (tryout.incident != null) {
            // A wait or a thread costs far more than a loop that is cut short.
            incidents += tryout.incident.growsWithNumbers() ? 1 : INCIDENTS_LIMIT / 2;
            tryouts = incidents < INCIDENTS_LIMIT ? tryouts : 0;
        }
        return tryout;
    }

    private void keepIfUnlike(Recipe recipe) {
        if (tryouts > 0 && room > 0 && !pool.has(recipe)) {
            Tryout tryout = tried(recipe);
            room -= pool.lacksLike(tryout) && pool.add(tryout) ? 1 : 0;
        }
    }

    /** In each phase, fills the object as far as it goes, and tries every call on it to find the next phases. */
    private void live(Recipe root) {
        List<Method> methods =
                new ArrayList<>(values.steps().candidates(root.type().raw()));
        if (methods.size() > METHODS_LIMIT) {
            // Each type of the project would need a pool of its own.
            methods.removeIf(
                    method -> !Arrays.stream(method.getParameterTypes()).allMatch(Growth::isPlain));
        }
        Deque<Tryout> open = new ArrayDeque<>(methods.isEmpty() ? List.of() : List.of(tried(root)));
        open.removeIf(start -> !start.works() || start.state == null);
        open.forEach(start -> phases.add(start.state.phase()));
        while (!open.isEmpty() && tryouts > 0) {
            Tryout full = open.poll();
            Tryout before = null;
            for (int pass = 0; pass < 2 && full != before; pass++) {
                before = full;
                for (int index = 0; index < methods.size() && tryouts > 0; index++) {
                    full = visit(full, methods.get(index), open);
                }
            }
            pool.add(full);
        }
    }

    private static boolean isPlain(Class<?> type) {
        return type == Object.class || type.isEnum() || Scalars.covers(type);
    }

    /** Gives the object to go on with. */
    private Tryout visit(Tryout from, Method method, Deque<Tryout> open) {
        Tryout next = after(from, method);
        if (next == null) {
            return from;
        }
        boolean isToldPhase = Arrays.stream(method.getParameterTypes())
                .anyMatch(type -> type.isEnum() || JavaType.unboxed(type) == boolean.class);
        boolean isSamePhase = next.state.phase().equals(from.state.phase());
        if (!isSamePhase && !isToldPhase && phases.size() < PHASES_LIMIT && phases.add(next.state.phase())) {
            pool.add(next);
            open.add(next);
        } else if ((isSamePhase || isToldPhase) && next.state.fullness() > from.state.fullness()) {
            return next;
        } else if (room > 0 && (pool.lacksLike(next) || next.trace.extend((BitSet) pool.edges.clone()))) {
            room -= pool.add(next) ? 1 : 0;
        }
        return from;
    }

    /** The object after the call or, if it is immutable, the one that the call gives. Null if there is none. */
    private Tryout after(Tryout from, Method method) {
        Recipe before = from.recipe;
        Call known = accepted.get(method);
        Recipe step = known != null && known.operand(0).type().equals(before.type())
                ? new Step(known.with(0, before))
                : values.steps().step(before, method, new Draw(random, Mood.ORDINARY, Hints.NONE, pool.depth));
        if (step == null) {
            return null;
        }
        Tryout tryout = tried(step);
        if (!tryout.works() && method.getParameterCount() > 0 && repaired.add(List.of(method, from.state.phase()))) {
            tryouts -= 2;
            tryout = repairs.repaired(tryout, REPAIRS);
            if (tryout.works()) {
                accepted.put(method, tryout.recipe.lastCall());
            }
        }
        if (tryout.works() && tryout.isIdle && Steps.chained(tryout) != null) {
            tryout = tried(Steps.chained(tryout));
        } else if (!tryout.hasChanged && (tryout.isIdle || !values.steps().isChanging(method))) {
            return null;
        }
        return tryout.works() && tryout.state != null && !tryout.isEndless ? tryout : null;
    }

    /** Fills the object with keys that collide, and past each size that filling it compares its own with. */
    private void fill(Recipe root) {
        Method method = values.steps().filler(root.type().raw());
        Recipe crowded = method == null ? null : root;
        for (int count = 0; count < COLLIDING.numbers().size() && crowded != null; count++) {
            Hints one = new Hints(
                    List.of(COLLIDING.numbers().get(count)),
                    List.of(COLLIDING.strings().get(count)),
                    List.of(),
                    false);
            crowded = values.steps().step(crowded, method, new Draw(random, Mood.CROWDED, one, 0));
        }
        if (crowded == null) {
            return;
        }
        addIfItChanges(crowded);
        Recipe first = values.steps().step(root, method, new Draw(random, Mood.ORDINARY, Hints.NONE, 0));
        if (first == null) {
            return;
        }
        Tryout third = tried(filled(first, 3));
        third.trace.comparisons().stream()
                .mapToInt(Growth::threshold)
                .filter(size -> size > 3 && size < SIZE_LIMIT && third.works())
                .distinct()
                .sorted()
                .limit(2)
                .forEach(size -> addIfItChanges(filled(first, size + 1)));
    }

    private void addIfItChanges(Recipe recipe) {
        Tryout tryout = tried(recipe);
        if (!tryout.isIdle) {
            pool.add(tryout);
        }
    }

    /** What a size of two or three was compared with, or 0. */
    private static int threshold(Comparison comparison) {
        if (comparison.seen() instanceof Integer one && comparison.wanted() instanceof Integer other) {
            return Math.min(one, other) == 2 || Math.min(one, other) == 3 ? Math.max(one, other) : 0;
        }
        return 0;
    }

    private static Recipe filled(Recipe first, int count) {
        Recipe state = first;
        for (int distance = 1; distance < count; distance++) {
            List<Recipe> parts = new ArrayList<>(List.of(state));
            for (Recipe argument : first.parts().subList(1, first.parts().size())) {
                parts.add(argument instanceof Literal ? argument.withLiterals(Nudges.later(distance)) : argument);
            }
            state = first.withParts(parts);
        }
        return state;
    }
}
