package docoracle.values;

import docoracle.containment.TestCode;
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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;

/** For each type, recipes that have been seen to work. A pool has its own seed. */
public final class Pools {
    /** How many objects deep a recipe goes. */
    static final int DEPTH_LIMIT = 4;

    private static final int[] SIZES = {24, 6, 3, 2, 1};
    private static final int TRIES_PER_MAKER = 10;
    private static final int REPAIRS = 60;
    /** Once there is an object, it matters less that a maker refuses what it is given. */
    private static final int LATER_REPAIRS = 15;

    private static final int STEPS_LIMIT = 4;
    private static final int GIFTS_LIMIT = 8;
    private static final double COST_ALLOWANCE = 24;

    private final Values values;
    private final Catalog catalog;
    private final Repairs repairs;
    private final Obstacles obstacles;
    private final long seed;
    private final Map<List<Object>, Pool> pools = new HashMap<>();
    private final Map<Member, Integer> difficulties = new HashMap<>();

    private int filling;

    /**
     * @param isShared whether every test would get this one, and it has fields that can change
     * @param phase see {@link State}, as for the outline
     */
    public record Instance(
            Recipe recipe, Class<?> runtimeClass, boolean isShared, boolean isEndless, String phase, String outline) {
        double cost() {
            return Shrinks.cost(recipe);
        }
    }

    Pools(Values values, Repairs repairs, Obstacles obstacles, long seed) {
        this.values = values;
        this.catalog = values.catalog();
        this.repairs = repairs;
        this.obstacles = obstacles;
        this.seed = seed;
    }

    /** It is empty while it is being filled, as a stub's answer may lead back to it. */
    Pool of(JavaType type, int depth) {
        List<Object> key = List.of(type, depth);
        if (!pools.containsKey(key)) {
            pools.put(key, new Pool(type, depth, catalog));
            if (depth <= DEPTH_LIMIT) {
                Pool pool = new Pool(type, depth, catalog);
                filling++;
                try {
                    fill(pool, new Random(seed * 31 + type.raw().getName().hashCode()));
                } finally {
                    filling--;
                }
                pools.put(key, pool);
            }
        }
        return pools.get(key);
    }

    /** Whether some pool is being filled, and so looks empty. */
    boolean areUnfinished() {
        return filling > 0;
    }

    /** Keeps an object that the search of a member came upon, if it is unlike those that the next members would get. */
    void offer(Recipe recipe) {
        Pool pool = pools.get(List.of(JavaType.of(recipe.type().raw()), 0));
        if (pool != null && pool.gifts < GIFTS_LIMIT && !pool.has(recipe) && catalog.canName(recipe.type())) {
            Tryout tryout = repairs.tried(recipe);
            boolean isOwn = tryout.works() && !tryout.isIdle && !tryout.sample.isShared();
            pool.gifts += isOwn && pool.lacksLike(tryout) && pool.add(tryout) ? 1 : 0;
        }
    }

    private void fill(Pool pool, Random random) {
        Class<?> raw = pool.type.raw();
        List<Instance> instances = pool.instances;
        int size = raw.isEnum() ? 64 : SIZES[pool.depth] + (raw.isSealed() ? raw.getPermittedSubclasses().length : 0);
        for (Supplier<List<Member>> tier : new Makers(catalog, raw).tiers()) {
            List<Member> makers = new ArrayList<>(tier.get());
            Collections.shuffle(makers, random);
            if (pool.depth > 0) {
                makers.sort(Comparator.comparing(maker -> difficulties.computeIfAbsent(maker, Pools::difficulty)));
            }
            for (int index = 0; index < makers.size() && index < 3 * size && instances.size() < size; index++) {
                addMade(makers.get(index), pool, random, Math.max(1, Math.min(6, size / makers.size())));
            }
            // A factory's mock of the class under test must not keep out its real objects.
            instances.removeIf(own -> raw == values.subject() && TestCode.isMock(own.runtimeClass.getName()));
            if (raw.isEnum() && !instances.isEmpty() || instances.stream().anyMatch(own -> !own.isShared)) {
                instances.removeIf(instance -> instance.isShared && !raw.isEnum());
                break;
            }
        }
        if (instances.isEmpty() && values.invents()) {
            addStubs(pool, random);
        }
        if (instances.stream().anyMatch(own -> !own.isEndless)) {
            instances.removeIf(Instance::isEndless);
        }
        // One long recipe makes every test that uses it hard to read.
        double limit = instances.stream().mapToDouble(Instance::cost).min().orElse(0) + COST_ALLOWANCE;
        instances.removeIf(instance -> instance.cost() > limit && !raw.isSealed());
        pool.sort();
        boolean isStateless =
                raw.isInterface() && instances.stream().allMatch(own -> own.recipe instanceof Recipe.Stub);
        if (!isStateless && (!catalog.isPlatform(raw) || raw == values.subject())) {
            grow(pool, random);
        }
        pool.sort();
    }

    private void grow(Pool pool, Random random) {
        List<Instance> fresh = pool.instances.stream()
                .filter(instance -> !instance.isShared && !instance.isEndless && !instance.runtimeClass.isEnum())
                .filter(instance -> !TestCode.isMock(instance.runtimeClass.getName()))
                .toList();
        if (pool.depth <= 1 || pool.type.raw() == values.subject()) {
            addWalks(fresh, pool, random);
        }
        // Deeper in, only a builder is worth it, which must be filled before it builds anything.
        boolean isBuilder = pool.depth < DEPTH_LIMIT && pool.type.raw().getDeclaringClass() != null;
        if (values.invents() && (pool.depth <= 1 || isBuilder)) {
            Set<Object> makers = new HashSet<>();
            List<Instance> roots = fresh.stream()
                    .filter(own -> own.recipe.lastCall() == null
                            || makers.add(own.recipe.lastCall().callee()))
                    .toList();
            new Growth(values, repairs, pool, random).run(roots);
        }
    }

    /** The number of other objects that the maker needs. */
    private static int difficulty(Member maker) {
        Class<?>[] parameters =
                maker instanceof Executable executable ? executable.getParameterTypes() : new Class<?>[0];
        return (int) Arrays.stream(parameters)
                .filter(type -> !Scalars.covers(type) && !Containers.covers(type))
                .count();
    }

    private void addMade(Member maker, Pool pool, Random random, int share) {
        boolean isAlwaysTheSame = !(maker instanceof Executable executable)
                || executable.getParameterCount() == 0 && !Call.needsReceiver(executable);
        int goal = pool.instances.size() + share;
        Recipe repaired = null;
        for (int attempt = 0;
                attempt < (isAlwaysTheSame ? 1 : TRIES_PER_MAKER + share) && pool.instances.size() < goal;
                attempt++) {
            Draw draw = new Draw(random, attempt == 0 ? Mood.ORDINARY : Mood.VARIED, Hints.NONE, pool.depth + 1);
            Recipe recipe = make(maker, pool, draw, attempt);
            if (recipe == null) {
                return;
            } else if (repaired != null
                    && repaired.parts().size() > 1
                    && recipe.type().equals(repaired.type())) {
                // What was hard to get right is kept, but for one part.
                int index = random.nextInt(
                        Math.min(repaired.parts().size(), recipe.parts().size()));
                recipe = repaired.withPart(index, recipe.parts().get(index));
            }
            Tryout tryout = pool.has(recipe) ? null : repairs.tried(recipe);
            if (tryout != null && !tryout.works() && attempt == 0) {
                obstacles.failed(pool.type.raw(), maker, tryout);
                tryout = repairs.repaired(tryout, pool.instances.isEmpty() ? REPAIRS : LATER_REPAIRS);
                repaired = tryout.works() && tryout.recipe instanceof Call ? tryout.recipe : null;
            }
            if (tryout != null) {
                pool.add(tryout);
            }
        }
    }

    private Recipe make(Member maker, Pool pool, Draw draw, int attempt) {
        JavaType wanted = pool.type;
        Bindings bindings = new Bindings(catalog);
        Recipe recipe;
        if (maker instanceof Field field) {
            recipe = new Recipe.Constant(bindings.resolve(field.getGenericType()), field);
        } else {
            Executable callee = (Executable) maker;
            if (callee instanceof Method method) {
                bindings.unify(method.getGenericReturnType(), wanted);
            } else {
                bindings.unifyClass(callee.getDeclaringClass(), wanted);
            }
            recipe = call(callee, wanted, bindings, draw, attempt);
        }
        if (recipe != null && !wanted.raw().isAssignableFrom(recipe.type().raw())) {
            recipe = new Recipe.Cast(narrowed(recipe.type(), wanted.raw()), List.of(recipe));
        }
        // A getter only hands back the stub that its object was given.
        boolean isRoundabout = recipe != null
                && recipe.contains(part -> part instanceof Recipe.Stub
                        && wanted.raw().isAssignableFrom(part.type().raw()));
        return recipe != null && !isRoundabout && catalog.canName(recipe.type()) && bindings.fits(recipe.type(), wanted)
                ? recipe
                : null;
    }

    private Call call(Executable callee, JavaType wanted, Bindings bindings, Draw draw, int attempt) {
        Recipe receiver = null;
        if (Call.needsReceiver(callee)) {
            Class<?> owner = Signatures.receiver(callee);
            List<Instance> owners = new ArrayList<>(of(bindings.instance(owner), draw.depth).instances);
            owners.removeIf(own -> own.recipe instanceof Recipe.Stub && Modifier.isAbstract(callee.getModifiers()));
            if (owners.isEmpty()) {
                obstacles.lacks(wanted.raw(), callee, owner);
                return null;
            }
            // The simplest, and then the longest, which for a builder is the fullest.
            receiver = (attempt < 2 ? owners.get(attempt * (owners.size() - 1)) : draw.pick(owners)).recipe;
        }
        Call call = Values.blankCall(callee, receiver, bindings);
        for (int slot = 1; slot < call.slots(); slot++) {
            JavaType type = call.parameters().get(slot - 1);
            Recipe argument = values.draw(type, draw);
            if (argument == null && isLink(callee, type)) {
                argument = new Recipe.Fixed(new Recipe.Cast(type.concrete(), List.of(Values.nothing(type))));
            } else if (argument == null) {
                obstacles.lacks(wanted.raw(), callee, type.raw());
                return null;
            }
            call = call.with(slot, argument);
        }
        return call;
    }

    /** Whether null must end a chain here, as every way to make an object of the class takes another. */
    private boolean isLink(Executable callee, JavaType type) {
        Class<?> own = callee.getDeclaringClass();
        return callee instanceof Constructor
                && type.raw() == own
                && values.invents()
                && new Makers(catalog, own).allNeedAnother();
    }

    private JavaType narrowed(JavaType type, Class<?> subclass) {
        Bindings bindings = new Bindings(catalog);
        bindings.unifyClass(subclass, type);
        return bindings.instance(subclass);
    }

    private void addStubs(Pool pool, Random random) {
        Class<?> raw = pool.type.raw();
        JavaType type = pool.type.arguments().isEmpty() ? new Bindings(catalog).instance(raw) : pool.type.concrete();
        Gaps gaps = catalog.gaps(type);
        if (gaps != null && raw.isInterface()) {
            pool.add(repairs.tried(new Recipe.Stub(gaps, null, List.of())));
        }
        for (Constructor<?> parent : gaps == null ? List.<Constructor<?>>of() : catalog.forSubclasses(raw)) {
            Draw draw = new Draw(random, Mood.ORDINARY, Hints.NONE, pool.depth + 1);
            Call call = call(parent, type, new Bindings(catalog).within(type, raw), draw, 0);
            if (call != null && pool.instances.size() < SIZES[pool.depth]) {
                pool.add(repairs.repaired(repairs.tried(new Recipe.Stub(gaps, call, List.of())), REPAIRS));
            }
        }
    }

    private void addWalks(List<Instance> fresh, Pool pool, Random random) {
        for (int walk = 0; walk < SIZES[pool.depth] / 2 && !fresh.isEmpty(); walk++) {
            Recipe state = fresh.get(random.nextInt(fresh.size())).recipe;
            for (int step = 0; step < STEPS_LIMIT; step++) {
                Mood mood = walk % 2 == 0 ? Mood.ORDINARY : Mood.VARIED;
                Recipe next = values.steps().after(state, new Draw(random, mood, Hints.NONE, pool.depth), false);
                Tryout tryout = next == null || pool.has(next) ? null : repairs.tried(next);
                if (tryout != null && !tryout.isIdle && pool.add(tryout)) {
                    state = tryout.recipe;
                }
            }
        }
    }
}
