package docoracle.values;

import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;

/**
 * A type with no variables in it. An array's one argument is its component; a raw type has none.
 *
 * @param bound how it stands as another type's argument
 */
public record JavaType(Class<?> raw, List<JavaType> arguments, Bound bound) {
    public static final JavaType OBJECT = of(Object.class);
    public static final JavaType STRING = of(String.class);

    private static final ClassValue<Class<?>> UNBOXED = new ClassValue<>() {
        @Override
        protected Class<?> computeValue(Class<?> type) {
            return type == Void.class
                    ? type
                    : MethodType.methodType(type).unwrap().returnType();
        }
    };

    /** {@code T}, {@code ? extends T} or {@code ? super T}. */
    public enum Bound {
        EXACT,
        EXTENDS,
        SUPER
    }

    public static JavaType of(Class<?> raw, JavaType... arguments) {
        return raw.isArray() ? of(raw.getComponentType()).array() : of(raw, Arrays.asList(arguments));
    }

    public static JavaType of(Class<?> raw, List<JavaType> arguments) {
        return new JavaType(raw, arguments, Bound.EXACT);
    }

    public JavaType array() {
        return of(raw.arrayType(), List.of(as(Bound.EXACT)));
    }

    public JavaType as(Bound other) {
        return other == bound ? this : new JavaType(raw, arguments, other);
    }

    /** A type that values for this argument can have. Strings stand for anything. */
    public JavaType argument(int index) {
        if (index >= arguments.size()) {
            return STRING;
        }
        JavaType argument = arguments.get(index);
        return argument.raw == Object.class && argument.bound == Bound.EXTENDS ? STRING : argument.as(Bound.EXACT);
    }

    /** A subtype whose own arguments are not wildcards. */
    public JavaType concrete() {
        JavaType[] exact = new JavaType[arguments.size()];
        Arrays.setAll(exact, this::argument);
        return of(raw, List.of(exact));
    }

    /** Recipes are hashed and compared at every call, and the methods that a record gets are slow until compiled. */
    @Override
    public int hashCode() {
        return raw.hashCode();
    }

    @Override
    public boolean equals(Object other) {
        return other == this
                || other instanceof JavaType type
                        && raw == type.raw
                        && bound == type.bound
                        && arguments.equals(type.arguments);
    }

    public boolean isGeneric() {
        return raw.isArray() ? arguments.get(0).isGeneric() : !arguments.isEmpty();
    }

    public static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
    }

    public static Class<?> unboxed(Class<?> type) {
        return UNBOXED.get(type);
    }
}
