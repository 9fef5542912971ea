package docoracle.values;

import docoracle.values.Draw.Hints;
import docoracle.values.Draw.Mood;
import docoracle.values.Recipe.Call;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;

/**
 * For each type, recipes that have been seen to work. A pool has its own seed, so it is the same
 * whichever member asks for it first.
 */
public final class Pools {
    /** How many objects deep a recipe goes. */
    static final int DEPTH_LIMIT = 3;

    private static final int[] SIZES = {24, 6, 3, 2};
    private static final int TRIES_PER_MAKER = 10;
    private static final int STEPS_LIMIT = 4;
    private static final double COST_ALLOWANCE = 24;

    private final Values values;
    private final Catalog catalog;
    private final Builder builder;
    private final long seed;
    private final Map<List<Object>, List<Instance>> pools = new HashMap<>();

    /** A shared instance is one that every test would get, and that has fields that can change. */
    public record Instance(Recipe recipe, Class<?> runtimeClass, boolean isShared) {}

    Pools(Values values, Builder builder, long seed) {
        this.values = values;
        this.catalog = values.catalog();
        this.builder = builder;
        this.seed = seed;
    }

    /** The simplest first. */
    List<Instance> of(JavaType type, int depth) {
        if (depth > DEPTH_LIMIT) {
            return List.of();
        }
        List<Object> key = List.of(type, depth);
        if (!pools.containsKey(key)) {
            pools.put(
                    key,
                    fill(
                            type,
                            depth,
                            new Random(seed * 31 + type.raw().getName().hashCode())));
        }
        return pools.get(key);
    }

    private List<Instance> fill(JavaType type, int depth, Random random) {
        int size = type.raw().isEnum() ? 64 : SIZES[depth];
        List<Instance> pool = new ArrayList<>();
        for (Supplier<List<Member>> tier : new Makers(catalog, type.raw()).tiers()) {
            List<Member> makers = new ArrayList<>(tier.get());
            Collections.shuffle(makers, random);
            if (depth > 0) {
                makers.sort(Comparator.comparingInt(Pools::difficulty));
            }
            for (int index = 0; index < makers.size() && index < 3 * size && pool.size() < size; index++) {
                int share = Math.max(1, Math.min(6, size / makers.size()));
                addMade(makers.get(index), type, depth, random, share, pool);
            }
            if (type.raw().isEnum() && !pool.isEmpty() || pool.stream().anyMatch(instance -> !instance.isShared)) {
                pool.removeIf(instance -> instance.isShared && !type.raw().isEnum());
                break;
            }
        }
        // One long recipe makes every test that uses it hard to read.
        double limit = pool.stream().mapToDouble(Pools::cost).min().orElse(0) + COST_ALLOWANCE;
        pool.removeIf(instance -> cost(instance) > limit);
        if (depth <= 1 && !catalog.isPlatform(type.raw()) || type.raw() == values.subject()) {
            addStates(depth, random, pool);
        }
        pool.sort(Comparator.comparingDouble(Pools::cost));
        return pool;
    }

    private static double cost(Instance instance) {
        return Shrinks.cost(instance.recipe);
    }

    /** The number of other objects that the maker needs. */
    private static int difficulty(Member maker) {
        Class<?>[] parameters =
                maker instanceof Executable executable ? executable.getParameterTypes() : new Class<?>[0];
        return (int) Arrays.stream(parameters)
                .filter(type -> !Scalars.covers(type) && !Containers.covers(type))
                .count();
    }

    private void addMade(Member maker, JavaType type, int depth, Random random, int share, List<Instance> pool) {
        boolean isAlwaysTheSame = !(maker instanceof Executable executable)
                || executable.getParameterCount() == 0 && !Call.needsReceiver(executable);
        int goal = pool.size() + share;
        for (int attempt = 0;
                attempt < (isAlwaysTheSame ? 1 : TRIES_PER_MAKER + share) && pool.size() < goal;
                attempt++) {
            Recipe recipe = make(
                    maker, type, new Draw(random, attempt == 0 ? Mood.ORDINARY : Mood.VARIED, Hints.NONE, depth + 1));
            if (recipe == null) {
                return;
            }
            add(recipe, type.raw(), pool);
        }
    }

    private Recipe make(Member maker, JavaType wanted, Draw draw) {
        Bindings bindings = new Bindings(catalog);
        Recipe recipe;
        if (maker instanceof Field field) {
            recipe = new Recipe.Constant(bindings.resolve(field.getGenericType()), field);
        } else if (maker instanceof Constructor<?> constructor) {
            bindings.unifyClass(constructor.getDeclaringClass(), wanted);
            recipe = values.call(constructor, null, bindings, draw);
        } else {
            Method method = (Method) maker;
            bindings.unify(method.getGenericReturnType(), wanted);
            Recipe receiver = null;
            if (Call.needsReceiver(method)) {
                List<Instance> owners = of(bindings.instance(method.getDeclaringClass()), draw.depth);
                if (owners.isEmpty()) {
                    return null;
                }
                receiver = draw.pick(owners).recipe;
            }
            recipe = values.call(method, receiver, bindings, draw);
        }
        if (recipe != null && !wanted.raw().isAssignableFrom(recipe.type().raw())) {
            recipe = new Recipe.Cast(narrowed(recipe.type(), wanted.raw()), List.of(recipe));
        }
        return recipe != null && catalog.canName(recipe.type()) && bindings.fits(recipe.type(), wanted) ? recipe : null;
    }

    private JavaType narrowed(JavaType type, Class<?> subclass) {
        Bindings bindings = new Bindings(catalog);
        bindings.unifyClass(subclass, type);
        return bindings.instance(subclass);
    }

    private void addStates(int depth, Random random, List<Instance> pool) {
        List<Instance> fresh = pool.stream()
                .filter(instance -> !instance.isShared && !instance.runtimeClass.isEnum())
                .toList();
        for (int walk = 0; walk < SIZES[depth] / 2 && !fresh.isEmpty(); walk++) {
            Recipe state = fresh.get(random.nextInt(fresh.size())).recipe;
            for (int step = 0; step < STEPS_LIMIT; step++) {
                Mood mood = walk % 2 == 0 ? Mood.ORDINARY : Mood.VARIED;
                Recipe next = values.steps().after(state, new Draw(random, mood, Hints.NONE, depth), false);
                if (next != null && add(next, Object.class, pool)) {
                    state = next;
                }
            }
        }
    }

    private boolean add(Recipe recipe, Class<?> wanted, List<Instance> pool) {
        boolean isNew = pool.stream().noneMatch(instance -> instance.recipe.equals(recipe));
        Builder.Sample sample = isNew ? builder.sample(recipe) : null;
        if (sample == null || !wanted.isAssignableFrom(sample.runtimeClass())) {
            return false;
        }
        boolean isShared = sample.isShared() && canChange(sample.runtimeClass());
        return (!sample.isShared() || !(recipe instanceof Recipe.Step))
                && pool.add(new Instance(recipe, sample.runtimeClass(), isShared));
    }

    boolean canChange(Class<?> type) {
        try {
            return type != null
                    && !catalog.isPlatform(type)
                    && (canChange(type.getSuperclass())
                            || Arrays.stream(type.getDeclaredFields())
                                    .anyMatch(field -> !Modifier.isStatic(field.getModifiers())
                                            && !Modifier.isTransient(field.getModifiers())
                                            && (!Modifier.isFinal(field.getModifiers())
                                                    || Containers.covers(field.getType()))));
        } catch (LinkageError missing) {
            return true;
        }
    }
}
