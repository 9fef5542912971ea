package docoracle.values;

import docoracle.values.Draw.Mood;
import docoracle.values.Recipe.Call;
import docoracle.values.Recipe.Literal;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.net.URI;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Draws recipes for any type. */
public final class Values {
    private static final List<Class<?>> OBJECTS =
            List.of(String.class, Integer.class, Double.class, int[].class, String[].class);

    /** One way to make values. */
    private interface Provider {
        /** Null if it has none of the type. */
        Recipe draw(JavaType type, Draw draw);
    }

    /** The first that has a value gives it. */
    private final List<Provider> providers = List.of(
            (type, draw) -> Scalars.covers(type.raw()) ? Scalars.draw(type.raw(), draw) : null,
            this::anything,
            this::container,
            (type, draw) -> Paths.covers(type.raw()) ? draw.pick(Paths.all(type.raw())) : null,
            from(Platform::new),
            from(Streams::new),
            from(Times::new),
            this::function,
            this::pooled,
            (type, draw) -> Lambdas.draw(type, this, draw));

    private final Catalog catalog;
    private final Class<?> subject;
    private final Pools pools;
    private final Steps steps;
    private final Stubs stubs;
    private final Texts texts;
    private final Repairs repairs;
    private final Obstacles obstacles;

    private boolean invents = true;

    /** The subject is the class under test. */
    public Values(Catalog catalog, Builder builder, Class<?> subject, long seed) {
        this.catalog = catalog;
        this.subject = subject;
        this.steps = new Steps(this, builder);
        this.stubs = new Stubs(this, builder, seed);
        this.texts = new Texts(this, builder);
        this.repairs = new Repairs(this, builder.tryouts());
        this.obstacles = new Obstacles(catalog);
        this.pools = new Pools(this, repairs, obstacles, seed);
    }

    /** From now on there are no stubs, and no objects at the boundaries of their fields: the laws have no doubt for them. */
    public void stopInventing() {
        invents = false;
    }

    boolean areUnfinished() {
        return pools.areUnfinished();
    }

    boolean invents() {
        return invents;
    }

    public Stubs stubs() {
        return stubs;
    }

    public Texts texts() {
        return texts;
    }

    public Obstacles obstacles() {
        return obstacles;
    }

    public Catalog catalog() {
        return catalog;
    }

    public Steps steps() {
        return steps;
    }

    Class<?> subject() {
        return subject;
    }

    /** Instances of the class that are known to build, the simplest first. */
    public List<Pools.Instance> instances(Class<?> type) {
        return pools.of(JavaType.of(type), 0).instances;
    }

    /** Objects of the type that are unlike each other, if it is an enum or a class of the project. */
    public List<Recipe> kinds(JavaType type, int depth) {
        Class<?> raw = type.raw();
        if (raw == URI.class) {
            return Paths.all(raw).stream()
                    .filter(own -> Paths.trait(own) == null)
                    .toList();
        } else if (raw.isArray() || catalog.isPlatform(raw) && !raw.isEnum() || !catalog.canName(type)) {
            return List.of();
        }
        return pools.of(type, depth).kinds().stream()
                .map(Pools.Instance::recipe)
                .toList();
    }

    /** Keeps the object for later members, if it is unlike those that they would get. */
    public void offer(Recipe recipe) {
        pools.offer(recipe);
    }

    /** The object after the step or, if that leaves it as it is, the one that the step gives. Null if there is none. */
    public Recipe outcome(Recipe step) {
        Tryout tryout = repairs.tried(step);
        if (!tryout.works() || tryout.isEndless) {
            return null;
        }
        return tryout.isIdle && !steps.ends(step.lastCall()) ? Steps.chained(tryout) : tryout.recipe;
    }

    /** A lambda of the interface, or null. */
    public Recipe lambda(Class<?> type, Draw draw) {
        return Lambdas.draw(JavaType.of(type), this, draw);
    }

    /** A recipe that is not null, or null if there is no known way to make the type. */
    public Recipe draw(JavaType type, Draw draw) {
        for (Provider provider : catalog.canName(type) ? providers : List.<Provider>of()) {
            Recipe recipe = provider.draw(type, draw);
            if (recipe != null) {
                return recipe;
            }
        }
        return null;
    }

    private Provider from(BiFunction<Values, Draw, Shelf> shelf) {
        return (type, draw) ->
                catalog.isPlatform(type.raw()) ? shelf.apply(this, draw).draw(type) : null;
    }

    private Recipe anything(JavaType type, Draw draw) {
        if (type.raw() != Object.class) {
            return null;
        }
        Recipe any = draw(JavaType.of(classForObject(draw)), draw);
        return any != null ? any : Scalars.draw(String.class, draw);
    }

    private Recipe container(JavaType type, Draw draw) {
        if (!Containers.covers(type.raw())) {
            return null;
        }
        Recipe container = Containers.of(type, draw.length(), element -> element(element, draw));
        draw.restart();
        return container;
    }

    /** A collaborator that nothing implements gets a stub, which obeys its documentation, even if it has one method. */
    private Recipe function(JavaType type, Draw draw) {
        Class<?> raw = type.raw();
        boolean isCollaborator = invents
                && !catalog.isPlatform(raw)
                && catalog.implementations(raw).isEmpty()
                && !raw.isAnnotationPresent(FunctionalInterface.class);
        Recipe lambda = isCollaborator ? null : Lambdas.draw(type, this, draw);
        return lambda != null && (catalog.isPlatform(raw) || draw.depth > 0 || !draw.oneIn(3)) ? lambda : null;
    }

    private Recipe pooled(JavaType type, Draw draw) {
        List<Pools.Instance> pool = pools.of(type, draw.depth).instances;
        if (pool.isEmpty()) {
            return null;
        }
        return draw.pick(draw.mood == Mood.ORDINARY ? pool.subList(0, (pool.size() + 2) / 3) : pool)
                .recipe();
    }

    private Class<?> classForObject(Draw draw) {
        if (draw.mood == Mood.ORDINARY || draw.mood == Mood.CROWDED || draw.oneIn(2)) {
            return String.class;
        }
        return draw.pick(draw.hints.classes().isEmpty() || draw.oneIn(3) ? OBJECTS : draw.hints.classes());
    }

    private Recipe element(JavaType type, Draw draw) {
        return draw.mood == Mood.WILD && !type.raw().isPrimitive() && draw.oneIn(6) ? nothing(type) : draw(type, draw);
    }

    public static Recipe nothing(JavaType type) {
        return new Literal(type.as(JavaType.Bound.EXACT), null);
    }

    /** The values of a type that are most often special: null, empty, zero, and one that holds a null. */
    public List<Recipe> edges(JavaType type, Draw draw, boolean withExtremes) {
        Class<?> raw = type.raw() == CharSequence.class ? String.class : type.raw();
        List<Recipe> edges = new ArrayList<>();
        if (!raw.isPrimitive()) {
            edges.add(nothing(type));
        }
        if (Scalars.covers(raw)) {
            edges.addAll(Scalars.edges(raw, draw.hints.allowsNaN(), withExtremes));
        } else if (Paths.covers(raw)) {
            edges.addAll(Paths.all(raw));
        } else if (Containers.covers(raw) && catalog.canName(type)) {
            edges.add(Containers.of(type, 0, null));
            edges.add(Containers.of(type, 1, element -> draw(element, draw)));
            for (int nullAt = 0; nullAt < 2; nullAt++) {
                int[] before = {nullAt};
                edges.add(Containers.of(
                        type,
                        2,
                        element -> before[0]-- == 0 && !element.raw().isPrimitive()
                                ? nothing(element)
                                : draw(element, draw)));
            }
        } else if (catalog.isPlatform(raw)
                && (Number.class.isAssignableFrom(raw) || TemporalAmount.class.isAssignableFrom(raw))) {
            Optional.ofNullable(draw(type, draw)).ifPresent(amount -> edges.addAll(Variants.signed(amount, catalog)));
        }
        return edges;
    }

    /** A call with drawn arguments, or null if one of them cannot be made. The receiver may be null. */
    public Call call(Executable callee, Recipe receiver, Bindings bindings, Draw draw) {
        Call blank = blankCall(callee, receiver, bindings);
        List<Recipe> parts = new ArrayList<>(blank.parts());
        for (int slot = 1; slot < blank.slots(); slot++) {
            parts.set(slot - blank.firstSlot(), draw(blank.parameters().get(slot - 1), draw));
        }
        return parts.contains(null) ? null : (Call) blank.withParts(parts);
    }

    /** A call whose arguments are all null, for the caller to fill in. */
    public static Call blankCall(Executable callee, Recipe receiver, Bindings bindings) {
        List<Recipe> parts = new ArrayList<>();
        if (receiver != null) {
            bindings.within(receiver.type(), Signatures.receiver(callee));
            parts.add(receiver);
        }
        List<JavaType> parameters = bindings.parameters(callee);
        parameters.forEach(type -> parts.add(nothing(type)));
        JavaType result = callee instanceof Method method
                ? bindings.resolve(method.getGenericReturnType())
                : bindings.instance(callee.getDeclaringClass());
        return new Call(result.as(JavaType.Bound.EXACT), callee, parameters, parts);
    }

    /** The recipe that spells this value, or null if it is not a literal, an enum constant or an array of them. */
    public Recipe spell(Object value, JavaType type) {
        if (value == null) {
            return nothing(type);
        } else if (Scalars.covers(value.getClass()) || value instanceof Class) {
            return Literal.of(value);
        } else if (value instanceof Enum<?> constant && catalog.canName(constant.getDeclaringClass())) {
            return Calls.constant(constant.getDeclaringClass(), constant.name());
        } else if (!value.getClass().isArray()) {
            return null;
        }
        JavaType array = JavaType.of(value.getClass());
        List<Recipe> items = new ArrayList<>();
        for (int index = 0; index < Array.getLength(value); index++) {
            items.add(spell(Array.get(value, index), array.argument(0)));
        }
        return items.contains(null) ? null : new Recipe.Items(array, array.raw(), items);
    }
}
