package docoracle.values;

import docoracle.values.JavaType.Bound;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Member;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What type variables stand for in one call, so that its values agree as javac would require. */
public final class Bindings {
    private static final List<Class<?>> STAND_INS =
            List.of(String.class, Integer.class, DayOfWeek.class, RuntimeException.class);

    private final Catalog catalog;
    private final Map<TypeVariable<?>, JavaType> types = new HashMap<>();

    public Bindings(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Binds the variables of {@code declarer} as {@code owner}, which extends it, has them. */
    public Bindings within(JavaType owner, Class<?> declarer) {
        List<JavaType> arguments = asSupertype(owner, declarer).arguments();
        TypeVariable<?>[] variables = declarer.getTypeParameters();
        for (int index = 0; index < variables.length; index++) {
            bind(variables[index], arguments.isEmpty() ? erasure(variables[index]) : arguments.get(index));
        }
        return this;
    }

    public void bind(TypeVariable<?> variable, JavaType type) {
        types.putIfAbsent(variable, type);
    }

    /** Lets the variable stand for all that it may. */
    void bindToBound(TypeVariable<?> variable) {
        Type bound = variable.getBounds()[0];
        bind(variable, bound instanceof TypeVariable ? resolve(bound) : erasure(bound));
    }

    /** The type of an instance of this class. */
    public JavaType instance(Class<?> raw) {
        return JavaType.of(raw, resolveAll(raw.getTypeParameters()));
    }

    public List<JavaType> parameters(Executable executable) {
        Type[] generic = executable.getGenericParameterTypes();
        Class<?>[] erased = Signatures.parameters(executable);
        return resolveAll(generic.length == erased.length ? generic : erased);
    }

    /** Chooses a type for each variable that has none yet. */
    public JavaType resolve(Type type) {
        if (type instanceof ParameterizedType generic) {
            return JavaType.of(erase(generic), resolveAll(generic.getActualTypeArguments()));
        } else if (type instanceof GenericArrayType array) {
            return resolve(array.getGenericComponentType()).array();
        } else if (type instanceof WildcardType wildcard) {
            return wildcard.getLowerBounds().length > 0
                    ? resolve(wildcard.getLowerBounds()[0]).as(Bound.SUPER)
                    : resolve(wildcard.getUpperBounds()[0]).as(Bound.EXTENDS);
        } else if (type instanceof TypeVariable<?> variable) {
            if (!types.containsKey(variable)) {
                // The bound may mention the variable itself.
                types.put(variable, erasure(variable).as(Bound.EXTENDS));
                types.put(variable, choose(variable));
            }
            return types.get(variable);
        }
        return JavaType.of((Class<?>) type);
    }

    private List<JavaType> resolveAll(Type[] all) {
        List<JavaType> resolved = new ArrayList<>(all.length);
        for (Type type : all) {
            resolved.add(resolve(type));
        }
        return resolved;
    }

    private JavaType choose(TypeVariable<?> variable) {
        Type first = variable.getBounds()[0];
        if (first instanceof TypeVariable) {
            return resolve(first);
        }
        for (Class<?> standIn : STAND_INS) {
            if (isWithinBounds(standIn, variable)) {
                return JavaType.of(standIn);
            }
        }
        boolean isRecursive = first instanceof ParameterizedType generic
                && Arrays.asList(generic.getActualTypeArguments()).contains(variable);
        if (isRecursive || variable.getBounds().length > 1) {
            return catalog.implementations(erase(first)).stream()
                    .filter(candidate ->
                            candidate.getTypeParameters().length == 0 && isWithinBounds(candidate, variable))
                    .min(Comparator.comparingInt(this::scalarsNeeded))
                    .map(JavaType::of)
                    .orElse(erasure(variable));
        }
        return resolve(first).concrete();
    }

    /** The fewest numbers or strings that make an instance. The simplest class is the easiest to get right. */
    private int scalarsNeeded(Class<?> type) {
        int fewest = Integer.MAX_VALUE;
        for (Member member : catalog.declared(type)) {
            if (member instanceof Constructor<?> maker
                    && Arrays.stream(maker.getParameterTypes()).allMatch(Scalars::covers)) {
                fewest = Math.min(fewest, Math.max(1, maker.getParameterCount()));
            }
        }
        return fewest;
    }

    private static boolean isWithinBounds(Class<?> raw, TypeVariable<?> variable) {
        return Arrays.stream(variable.getBounds())
                .allMatch(bound -> erase(bound).isAssignableFrom(raw));
    }

    /** Binds the variables in {@code pattern}, so that it is a {@code wanted} if it can be. */
    public void unify(Type pattern, JavaType wanted) {
        if (pattern instanceof TypeVariable<?> variable) {
            boolean isAnything = wanted.raw() == Object.class && wanted.bound() == Bound.EXTENDS;
            if (!isAnything && isWithinBounds(wanted.raw(), variable)) {
                bind(variable, wanted.as(Bound.EXACT));
            }
        } else if (pattern instanceof GenericArrayType array && wanted.raw().isArray()) {
            unify(array.getGenericComponentType(), wanted.argument(0));
        } else if (pattern instanceof ParameterizedType generic && wanted.raw().isAssignableFrom(erase(generic))) {
            Bindings inner = new Bindings(catalog);
            inner.unifyClass(erase(generic), wanted);
            TypeVariable<?>[] variables = erase(generic).getTypeParameters();
            for (int index = 0; index < variables.length; index++) {
                if (inner.types.containsKey(variables[index])) {
                    unify(generic.getActualTypeArguments()[index], inner.types.get(variables[index]));
                }
            }
        }
    }

    /** Binds the variables of a class, so that its instances are {@code wanted}. */
    public void unifyClass(Class<?> raw, JavaType wanted) {
        if (raw != wanted.raw()) {
            unify(towards(raw, wanted.raw()), wanted);
            return;
        }
        for (int index = 0; index < wanted.arguments().size(); index++) {
            unify(raw.getTypeParameters()[index], wanted.arguments().get(index));
        }
    }

    /** Whether a value of the first type can be assigned to the second. */
    public boolean fits(JavaType actual, JavaType wanted) {
        if (!wanted.raw().isAssignableFrom(actual.raw())) {
            return false;
        } else if (wanted.raw().isArray() || wanted.arguments().isEmpty()) {
            return true;
        }
        List<JavaType> given = asSupertype(actual, wanted.raw()).arguments();
        for (int index = 0; index < given.size(); index++) {
            JavaType have = given.get(index);
            JavaType want = wanted.arguments().get(index);
            boolean contains =
                    switch (want.bound()) {
                        case EXACT -> have.equals(want);
                        case EXTENDS -> want.raw() == Object.class || have.bound() != Bound.SUPER && fits(have, want);
                        case SUPER -> have.bound() != Bound.EXTENDS && fits(want, have);
                    };
            if (!contains) {
                return false;
            }
        }
        return true;
    }

    public JavaType asSupertype(JavaType type, Class<?> target) {
        if (type.raw() == target) {
            return type;
        }
        boolean isRaw = type.arguments().size() != type.raw().getTypeParameters().length;
        if (isRaw || target.getTypeParameters().length == 0) {
            return JavaType.of(target);
        }
        return asSupertype(new Bindings(catalog).within(type, type.raw()).resolve(towards(type.raw(), target)), target);
    }

    /** The direct supertype that leads to {@code target}. */
    private static Type towards(Class<?> raw, Class<?> target) {
        for (Type parent : raw.getGenericInterfaces()) {
            if (target.isAssignableFrom(erase(parent))) {
                return parent;
            }
        }
        return raw.getSuperclass() == null ? Object.class : raw.getGenericSuperclass();
    }

    public static JavaType erasure(Type type) {
        return JavaType.of(erase(type));
    }

    private static Class<?> erase(Type type) {
        if (type instanceof ParameterizedType generic) {
            return (Class<?>) generic.getRawType();
        } else if (type instanceof GenericArrayType array) {
            return erase(array.getGenericComponentType()).arrayType();
        } else if (type instanceof TypeVariable<?> variable) {
            return erase(variable.getBounds()[0]);
        }
        return (Class<?>) type;
    }
}
