package docoracle.subjects;

import docoracle.values.Bindings;
import docoracle.values.Builder;
import docoracle.values.Containers;
import docoracle.values.Draw;
import docoracle.values.JavaType;
import docoracle.values.Makers;
import docoracle.values.Pools;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Values;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** The objects that a class gives out by its constructors, its static methods and its constants. */
public final class Roots {
    private static final int TRIES = 10;
    private static final int KEPT_PER_MAKER = 3;

    private final Class<?> owner;
    private final Values values;
    private final Builder builder;
    private final Repertoire repertoire;
    private final Ownership ownership;
    private final Random random;

    /**
     * The roots with one static type and one class.
     *
     * @param isShared whether every test would get the same objects, and those could be changed
     */
    public record Kind(JavaType type, Class<?> runtimeClass, boolean isShared) {}

    public Roots(
            Class<?> owner, Values values, Builder builder, Repertoire repertoire, Ownership ownership, Random random) {
        this.owner = owner;
        this.values = values;
        this.builder = builder;
        this.repertoire = repertoire;
        this.ownership = ownership;
        this.random = random;
    }

    /** Recipes that have been seen to work. Instances of the class itself are sought only if they are wanted. */
    public Map<Kind, List<Recipe>> find(boolean wantsInstances) {
        Map<Kind, List<Recipe>> found = new LinkedHashMap<>();
        for (Member maker : values.catalog().declared(owner)) {
            boolean isConstant = !(maker instanceof Executable callee) || callee.getParameterCount() == 0;
            int tries = !isMaker(maker, wantsInstances) ? 0 : isConstant ? 1 : TRIES;
            for (int turn = 0, kept = 0; turn < tries && kept < KEPT_PER_MAKER; turn++) {
                kept += add(make(maker, turn), found) ? 1 : 0;
            }
        }
        boolean hasInstance = found.keySet().stream()
                .anyMatch(kind -> owner.isAssignableFrom(kind.runtimeClass) && (!kind.isShared || owner.isEnum()));
        if (wantsInstances && (!hasInstance || !values.catalog().factories().isEmpty())) {
            // Builders, other classes' methods, and the user's factories.
            values.instances(owner).stream()
                    .map(Pools.Instance::recipe)
                    .filter(recipe -> !(recipe instanceof Recipe.Step))
                    .forEach(recipe -> add(recipe, found));
        }
        return found;
    }

    /** The same maker with new arguments, or the recipe as it is. */
    public Recipe redrawn(Recipe root, Palette palette) {
        boolean isOwn =
                root instanceof Call call && call.callee().getDeclaringClass() == owner && call.firstSlot() == 1;
        Recipe other = isOwn ? call(((Call) root).callee(), palette.draw(random)) : null;
        return other != null && other.type().equals(root.type()) && Sense.isMade(other) ? other : root;
    }

    private boolean isMaker(Member member, boolean wantsInstances) {
        if (values.catalog().isReserved(member)) {
            return false;
        } else if (member instanceof Constructor) {
            return wantsInstances && Makers.isInstantiable(owner);
        }
        Class<?> product = member instanceof Field field ? field.getType() : ((Method) member).getReturnType();
        return Modifier.isStatic(member.getModifiers())
                && (member instanceof Method || Modifier.isFinal(member.getModifiers()))
                && (repertoire.mayBeOwnView(product) || wantsInstances && owner.isAssignableFrom(product));
    }

    private Recipe make(Member maker, int turn) {
        if (maker instanceof Field field) {
            return new Recipe.Constant(new Bindings(values.catalog()).resolve(field.getGenericType()), field);
        }
        // Ordinary values come in rising order, as a range or a date needs them.
        Draw ordinary = new Draw(random, Draw.Mood.ORDINARY, Draw.Hints.NONE, 1);
        return call(
                (Executable) maker,
                turn == 0
                        ? ordinary
                        : Palette.at(turn, !repertoire.isView(owner)).draw(random));
    }

    private Call call(Executable maker, Draw draw) {
        Call call = values.call(maker, null, new Bindings(values.catalog()), draw);
        if (call == null || !(maker instanceof Constructor) || !repertoire.isView(owner)) {
            return call;
        }
        // Containers of different types are most often the parts of one structure, which must agree. Empty ones do.
        List<Class<?>> containers = call.parameters().stream()
                .<Class<?>>map(JavaType::raw)
                .filter(type -> Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type))
                .distinct()
                .toList();
        for (int slot = 1; containers.size() > 1 && slot < call.slots(); slot++) {
            JavaType type = call.parameters().get(slot - 1);
            if (containers.contains(type.raw()) && Containers.covers(type.raw())) {
                call = call.with(slot, Containers.of(type, 0, null));
            }
        }
        return call;
    }

    private boolean add(Recipe recipe, Map<Kind, List<Recipe>> found) {
        boolean isUsable = recipe != null
                && Sense.isMade(recipe)
                && values.catalog().canName(recipe.type())
                && found.values().stream().noneMatch(known -> known.contains(recipe));
        Builder.Sample sample = isUsable ? builder.sample(recipe) : null;
        if (sample == null || !ownership.has(sample.runtimeClass())) {
            return false;
        }
        Class<?> made = sample.runtimeClass();
        if (made != owner && Ownership.isPublished(made)) {
            return false;
        }
        Kind kind = new Kind(recipe.type(), made, sample.isShared() && canChange(made));
        return found.computeIfAbsent(kind, key -> new ArrayList<>()).add(recipe);
    }

    /** A class that extends one of the JDK's concrete classes has that one's state too. */
    private boolean canChange(Class<?> type) {
        return values.catalog().canChange(type)
                || Stream.<Class<?>>iterate(type, parent -> parent != Object.class, Class::getSuperclass)
                        .anyMatch(parent -> !ownership.has(parent) && !Modifier.isAbstract(parent.getModifiers()));
    }
}
