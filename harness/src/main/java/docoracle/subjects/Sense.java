package docoracle.subjects;

import docoracle.values.RawParts;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Scalars;
import docoracle.values.Steps;
import java.io.Closeable;
import java.io.Externalizable;
import java.lang.reflect.Constructor;
import java.nio.Buffer;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells objects that a caller would build from those that no documentation forbids, and that still make no sense. */
public final class Sense {
    /** A larger number may be past the last of some codes. */
    private static final int LARGEST_PLAIN = 5;

    private static final String SETTER = "set[A-Z].*";
    private static final Set<String> CHECKED_VIEWS = Set.of("subList", "listIterator", "subSequence");

    private Sense() {}

    /** Whether a caller might write the recipe, as far as its form shows. */
    public static boolean isMade(Recipe recipe) {
        return !recipe.contains(part -> isConstantFactory(part)
                || isConstantOrder(part)
                || part.lastCall() != null && overrunsArray(part.lastCall()));
    }

    /**
     * Whether nothing that went into the subject is out of the ordinary, so that a crash cannot be put down to it.
     * Little is known of what a plain value takes, so it may have had only small numbers and words, and no call.
     */
    public static boolean isOrdinary(Subject subject, Repertoire repertoire, Ownership ownership) {
        boolean isPlainValue = !repertoire.isView(subject.root().type().raw());
        boolean isOrder = Comparator.class.isAssignableFrom(subject.root().type().raw());
        int least = isPlainValue || mayNeedRoom(subject.root()) ? 1 : 0;
        Predicate<Recipe> isOdd = part -> {
            if (part instanceof Recipe.Literal literal) {
                return "".equals(literal.value())
                        || literal.value() instanceof Number number
                                && !(number instanceof Byte)
                                && (number.doubleValue() < least
                                        || number.doubleValue() > (isPlainValue ? LARGEST_PLAIN : Short.MAX_VALUE));
            }
            Class<?> type = part.type().raw();
            return !(part instanceof Recipe.Constant || part instanceof Recipe.Lambda)
                    && (isPlainValue
                            ? type.isArray() || ownership.has(type)
                            : ownership.has(type) && !repertoire.isView(type) || isOrder && type.isArray());
        };
        return !(isPlainValue && subject.views().isEmpty() && !subject.moves().isEmpty())
                && subject.root().parts().stream().noneMatch(part -> part.contains(isOdd))
                && subject.moves().stream().noneMatch(move -> setsDimension(move.lastCall()));
    }

    /** Nothing shows that the store has room for what {@code setEnd(4)} says. */
    private static boolean setsDimension(Call step) {
        return step.callee().getName().matches(SETTER)
                && List.of(step.callee().getParameterTypes()).equals(List.of(int.class));
    }

    /** Whether it was constructed from nothing, though it takes objects through its setters. */
    public static boolean awaitsSetters(Recipe object) {
        return Steps.isBlank(object)
                && Stream.of(object.type().raw().getMethods())
                        .filter(method -> method.getName().matches(SETTER) && method.getParameterCount() == 1)
                        .anyMatch(setter -> !setter.getParameterTypes()[0].isPrimitive());
    }

    /** Whether it was constructed from nothing, as for deserialization, though another constructor takes its parts. */
    public static boolean isShell(Recipe object) {
        Class<?> type = Steps.root(object).type().raw();
        Predicate<Class<?>> isPart = own -> !own.isPrimitive() && !own.isAssignableFrom(type);
        return Steps.isBlank(object)
                && (Externalizable.class.isAssignableFrom(type)
                        || Stream.of(type.getConstructors())
                                .anyMatch(other ->
                                        Stream.of(other.getParameterTypes()).anyMatch(isPart)));
    }

    /** Whether it works in a buffer of the caller's, or in one of a size that the caller chose. */
    public static boolean isGivenRoom(Subject subject) {
        return subject.root() instanceof Call made
                        && RawParts.of(made.callee()) == RawParts.NONE
                        && List.of(made.callee().getParameterTypes()).contains(int.class)
                || subject.recipes()
                        .anyMatch(recipe -> recipe.contains(
                                part -> Buffer.class.isAssignableFrom(part.type().raw())));
    }

    /**
     * A collection grows from a capacity of 0, but a stream's buffer does not, and of two sizes either may be the
     * capacity. Beside an array, 0 is an offset.
     */
    private static boolean mayNeedRoom(Recipe root) {
        return root instanceof Call made
                && RawParts.of(made.callee()) == RawParts.NONE
                && (Closeable.class.isAssignableFrom(root.type().raw())
                        || Collections.frequency(List.of(made.callee().getParameterTypes()), int.class) > 1);
    }

    public static boolean isGivenText(Subject subject) {
        return isGiven(subject, String.class::isInstance);
    }

    public static boolean isGivenNonFinite(Subject subject) {
        return isGiven(subject, value -> value instanceof Number number && !Double.isFinite(number.doubleValue()));
    }

    private static boolean isGiven(Subject subject, Predicate<Object> value) {
        return subject.recipes()
                .anyMatch(recipe ->
                        recipe.contains(part -> part instanceof Recipe.Literal literal && value.test(literal.value())));
    }

    /** Whether it was given an index or a size that nothing has checked. */
    public static boolean mayBeOutOfRange(Subject subject) {
        return isAssembled(subject)
                || slicesText(subject.root())
                || Stream.concat(Stream.of(subject.root()), subject.views().stream())
                        .anyMatch(recipe -> recipe.contains(Sense::isViewByIndex));
    }

    /**
     * Whether an object in it was put together from its raw parts, such as a matrix from two sizes and an array.
     * Nothing shows whether those agree.
     */
    public static boolean isAssembled(Subject subject) {
        Class<?> type = subject.type().raw();
        boolean hasKeys = Set.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
        return hasKeys && wrapsArray(subject.root())
                || !Collection.class.isAssignableFrom(type) && takesRawCollection(subject.root())
                || subject.recipes()
                        .anyMatch(recipe -> recipe.contains(part -> part instanceof Call call
                                && call.firstSlot() == 1
                                && RawParts.of(call.callee()) == RawParts.ASSEMBLY));
    }

    /** Such a constructor most often takes the array as its store, and trusts that the keys in it are distinct. */
    private static boolean wrapsArray(Recipe root) {
        return root instanceof Call call
                && call.callee() instanceof Constructor<?> maker
                && !maker.isVarArgs()
                && Stream.of(maker.getParameterTypes()).anyMatch(Class::isArray);
    }

    /** Only its comment can say of what type the elements must be. */
    private static boolean takesRawCollection(Recipe root) {
        return root instanceof Call made
                && Stream.of(made.callee().getGenericParameterTypes())
                        .anyMatch(type -> type instanceof Class<?> raw
                                && Collection.class.isAssignableFrom(raw)
                                && raw.getTypeParameters().length > 0);
    }

    /** Such as {@code new Window("abc", 2, 3)}. */
    private static boolean slicesText(Recipe root) {
        return root instanceof Call made
                && List.of(made.callee().getParameterTypes()).equals(List.of(String.class, int.class, int.class));
    }

    /**
     * A view such as {@code row(2)}, or one of the rows that an array chooses. The JDK's own, such as {@code subList},
     * must check their indices.
     */
    private static boolean isViewByIndex(Recipe recipe) {
        if (!(recipe instanceof Call call) || CHECKED_VIEWS.contains(call.callee().getName())) {
            return false;
        }
        List<Class<?>> types = List.of(call.callee().getParameterTypes());
        boolean isOfOther = call.firstSlot() == 0 || types.stream().anyMatch(type -> type.getClassLoader() != null);
        return call.firstSlot() == 0 && (types.contains(int.class) || types.contains(long.class))
                || isOfOther && (types.contains(int[].class) || types.contains(boolean[].class));
    }

    /** A lambda that gives one and the same changeable object each time. */
    private static boolean isConstantFactory(Recipe recipe) {
        return recipe instanceof Recipe.Lambda
                && recipe.parts().stream()
                        .anyMatch(result -> !Scalars.covers(result.type().raw()));
    }

    /** A lambda such as {@code (x, y) -> 1}, which no comparison could be. */
    private static boolean isConstantOrder(Recipe recipe) {
        return recipe instanceof Recipe.Lambda lambda
                && lambda.method().getParameterCount() == 2
                && lambda.method().getReturnType() == int.class
                && !lambda.parts().isEmpty();
    }

    /** Numbers that follow an array mark a part of it, by its start, and then its length or its end. */
    private static boolean overrunsArray(Call call) {
        List<Recipe> parts = call.parts();
        for (int index = 0; index < parts.size(); index++) {
            if (parts.get(index) instanceof Recipe.Items array
                    && array.container().isArray()) {
                long start = number(parts, index + 1).orElse(0);
                OptionalInt extent =
                        number(parts, index + 1).isEmpty() ? OptionalInt.empty() : number(parts, index + 2);
                if (start < 0
                        || start > extent.orElse(Integer.MAX_VALUE)
                        || start + extent.orElse(0) > array.parts().size()) {
                    return true;
                }
            }
        }
        return false;
    }

    private static OptionalInt number(List<Recipe> parts, int index) {
        return index < parts.size()
                        && parts.get(index) instanceof Recipe.Literal literal
                        && literal.value() instanceof Integer number
                ? OptionalInt.of(number)
                : OptionalInt.empty();
    }
}
