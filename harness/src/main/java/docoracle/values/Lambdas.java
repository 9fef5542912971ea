package docoracle.values;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.Formattable;
import java.util.List;

/** Lambdas for functional interfaces: ones that do nothing, return a constant or return their argument. */
final class Lambdas {
    private Lambdas() {}

    /** Null if the type is not a function. */
    static Recipe draw(JavaType wanted, Values values, Draw draw) {
        Catalog catalog = values.catalog();
        Method method = abstractMethod(wanted.raw(), catalog);
        if (method == null) {
            return null;
        }
        JavaType type = wanted.arguments().isEmpty() ? new Bindings(catalog).instance(wanted.raw()) : wanted.concrete();
        Bindings bindings = new Bindings(catalog).within(type, method.getDeclaringClass());
        JavaType result = bindings.resolve(method.getGenericReturnType());
        List<JavaType> parameters = bindings.parameters(method);
        boolean isIdentity = !parameters.isEmpty()
                && bindings.fits(parameters.get(0), result)
                // A decorator that is built on a function keeps its contract best with the identity.
                && (draw.depth > 0 || !draw.oneIn(3));
        if (isIdentity || result.raw() == void.class) {
            return new Recipe.Lambda(type, method, List.of());
        }
        if (result.raw() == boolean.class && draw.mood == Draw.Mood.ORDINARY) {
            return new Recipe.Lambda(type, method, List.of(Recipe.Literal.of(true)));
        }
        Recipe value = draw.depth < Pools.DEPTH_LIMIT
                ? values.draw(result, new Draw(draw.random, draw.mood, draw.hints, draw.depth + 1))
                : null;
        return value == null ? null : new Recipe.Lambda(type, method, List.of(value));
    }

    private static Method abstractMethod(Class<?> type, Catalog catalog) {
        // A constant would break a comparator's contract, as it would that of Iterable or Comparable.
        boolean isMeantSo = type.isAnnotationPresent(FunctionalInterface.class)
                || type == Formattable.class
                || !catalog.isPlatform(type) && !Iterable.class.isAssignableFrom(type);
        if (!type.isInterface() || type.isSealed() || !isMeantSo || Comparator.class.isAssignableFrom(type)) {
            return null;
        }
        List<Method> open = catalog.methods(type).stream()
                .filter(method -> Modifier.isAbstract(method.getModifiers()) && !hasDefault(type, method))
                .toList();
        return open.size() == 1 && open.get(0).getTypeParameters().length == 0 ? open.get(0) : null;
    }

    /** An interface may extend one of the JDK's functions, and implement its method by one of its own. */
    private static boolean hasDefault(Class<?> type, Method inherited) {
        try {
            return type.getMethod(inherited.getName(), inherited.getParameterTypes())
                    .isDefault();
        } catch (NoSuchMethodException hidden) {
            return false;
        }
    }
}
