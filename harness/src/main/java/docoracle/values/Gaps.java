package docoracle.values;

import java.lang.reflect.MalformedParameterizedTypeException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The methods that a class must have to extend an abstract type, in a fixed order. */
public record Gaps(JavaType type, List<Gap> all) {
    private static final int LIMIT = 80;

    /**
     * One method as source would declare it.
     *
     * @param declarations all that it implements, the most specific first
     */
    public record Gap(List<Method> declarations, List<JavaType> parameters, JavaType result) {
        public Method method() {
            return declarations.get(0);
        }

        boolean isVoid() {
            return result.raw() == void.class;
        }
    }

    /** The methods follow from the type, and recipes are hashed often. */
    @Override
    public int hashCode() {
        return type.hashCode();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Gaps gaps && type.equals(gaps.type);
    }

    /** Null if a test could not extend the type, or if invented answers would break one of the JDK's contracts. */
    static Gaps of(JavaType type, Catalog catalog) {
        Class<?> raw = type.raw();
        boolean isOpen = Modifier.isAbstract(raw.getModifiers()) && !raw.isSealed() && !raw.isEnum();
        if (!isOpen || catalog.isPlatform(raw) || raw.isAnnotation() || Signatures.isInner(raw)) {
            return null;
        }
        try {
            List<Gap> all = find(type, catalog);
            boolean canFill = all.size() <= LIMIT && all.stream().allMatch(gap -> canFill(gap, catalog));
            return canFill && catalog.canName(type) ? new Gaps(type, all) : null;
        } catch (LinkageError | TypeNotPresentException | MalformedParameterizedTypeException missing) {
            return null;
        }
    }

    private static List<Gap> find(JavaType type, Catalog catalog) {
        Map<List<Object>, Gap> bySignature = new LinkedHashMap<>();
        for (Class<?> owner : ancestors(type.raw())) {
            Method[] methods = owner.getDeclaredMethods();
            Arrays.sort(methods, Comparator.comparing(Signatures::of));
            for (Method method : methods) {
                if (!method.isSynthetic() && (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0) {
                    Gap gap = gap(method, new Bindings(catalog).within(type, owner));
                    List<Object> key = List.of(method.getName(), erased(gap.parameters));
                    bySignature.computeIfAbsent(key, absent -> gap).declarations.add(method);
                }
            }
        }
        return bySignature.values().stream()
                .filter(gap -> Modifier.isAbstract(gap.method().getModifiers()))
                .toList();
    }

    /** A class's method wins over an interface's, and a subinterface's over its parent's. */
    private static List<Class<?>> ancestors(Class<?> type) {
        Set<Class<?>> all = new LinkedHashSet<>();
        Stream.<Class<?>>iterate(type.isInterface() ? Object.class : type, own -> own != null, Class::getSuperclass)
                .forEach(all::add);
        (type.isInterface() ? List.<Class<?>>of(type) : List.copyOf(all)).forEach(own -> addInterfaces(own, all));
        return List.copyOf(all);
    }

    private static void addInterfaces(Class<?> type, Set<Class<?>> all) {
        if (type.isInterface()) {
            all.remove(type);
            all.add(type);
        }
        for (Class<?> parent : type.getInterfaces()) {
            addInterfaces(parent, all);
        }
    }

    /** A generic method is implemented by its erasure, which needs no type variable. */
    private static Gap gap(Method method, Bindings bindings) {
        for (var variable : method.getTypeParameters()) {
            bindings.bindToBound(variable);
        }
        List<JavaType> parameters = bindings.parameters(method);
        JavaType result = bindings.resolve(method.getGenericReturnType());
        return new Gap(
                new ArrayList<>(), method.getTypeParameters().length > 0 ? erased(parameters) : parameters, result);
    }

    private static List<JavaType> erased(List<JavaType> types) {
        return types.stream().map(type -> JavaType.of(type.raw())).toList();
    }

    private static boolean canFill(Gap gap, Catalog catalog) {
        boolean isUnderLaws = gap.declarations.stream()
                .map(Method::getDeclaringClass)
                .anyMatch(owner -> catalog.isPlatform(owner)
                        && (owner == Comparator.class || !owner.isAnnotationPresent(FunctionalInterface.class)));
        return (!isUnderLaws || gap.isVoid() && gap.parameters.isEmpty())
                && (catalog.canUse(gap.method())
                        || Modifier.isProtected(gap.method().getModifiers()))
                && Stream.concat(gap.parameters.stream(), Stream.of(gap.result)).allMatch(catalog::canName);
    }
}
