package docoracle.values;

import docoracle.containment.SubjectLoader;
import docoracle.wire.ProjectPlan.Index;
import docoracle.wire.Sense;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The project's classes as a test in one package sees them. Everything comes in a fixed order. */
public final class Catalog {
    private final SubjectLoader loader;
    private final Index index;
    private final String testPackage;
    private final Effects effects;
    private final Map<Class<?>, List<Class<?>>> implementations = new HashMap<>();
    private final Map<Class<?>, Boolean> nameable = new HashMap<>();
    private final Map<Class<?>, List<Member>> declared = new HashMap<>();
    private final Map<Class<?>, List<Method>> methods = new HashMap<>();
    private final Map<Member, List<Sense>> senses = new HashMap<>();
    private final Map<JavaType, Optional<Gaps>> gaps = new HashMap<>();

    public Catalog(SubjectLoader loader, Index index, String testPackage) {
        this.loader = loader;
        this.index = index;
        this.testPackage = testPackage;
        this.effects = new Effects(index.habits());
    }

    public Effects effects() {
        return effects;
    }

    public List<Sense> senses(Member member) {
        return senses.computeIfAbsent(member, key -> index.senses().getOrDefault(Signatures.of(member), List.of()));
    }

    /** Whether the documentation tells callers to keep away from it. */
    public boolean isReserved(Member member) {
        return senses(member).contains(new Sense.Reserved());
    }

    /** Whether it is one of the project's abstract methods, and its comment and signature name no exception. */
    public boolean refusesNothing(Method method) {
        List<String> own = index.accepting().get(method.getDeclaringClass().getName());
        return own != null && own.contains(Signatures.of(method));
    }

    /** The strings that the class's comments show, and its constants. */
    List<String> texts(Class<?> type) {
        return index.texts().getOrDefault(type.getName(), List.of());
    }

    /** Null if no stub of the type can be written. */
    public Gaps gaps(JavaType type) {
        return gaps.computeIfAbsent(type, key -> Optional.ofNullable(Gaps.of(type, this)))
                .orElse(null);
    }

    /** The constructors that a test's subclass could call. */
    List<Constructor<?>> forSubclasses(Class<?> type) {
        return Arrays.stream(type.getDeclaredConstructors())
                .filter(own -> canUse(own) || Modifier.isProtected(own.getModifiers()))
                .sorted(Comparator.comparing(Signatures::of))
                .toList();
    }

    /** Whether an object of this class has fields that a call could change. */
    public boolean canChange(Class<?> type) {
        return hasField(
                type,
                field -> !Modifier.isTransient(field.getModifiers())
                        && (!Modifier.isFinal(field.getModifiers()) || Containers.covers(field.getType())));
    }

    /** Whether nothing can change an object of this very class, as far as the types of its fields show. */
    public boolean isImmutable(Class<?> type) {
        return !Modifier.isAbstract(type.getModifiers())
                && (type.getSuperclass() == Object.class || type.isRecord())
                && !canChange(type)
                && !hasField(type, field -> field.getType().isInterface() || canChange(field.getType()));
    }

    private boolean hasField(Class<?> type, Predicate<Field> test) {
        try {
            return type != null
                    && !isPlatform(type)
                    && (hasField(type.getSuperclass(), test)
                            || Arrays.stream(type.getDeclaredFields())
                                    .anyMatch(field -> !Modifier.isStatic(field.getModifiers()) && test.test(field)));
        } catch (LinkageError missing) {
            return true;
        }
    }

    public List<Class<?>> factories() {
        return load(index.factories());
    }

    /** The concrete classes that extend the type. */
    List<Class<?>> implementations(Class<?> type) {
        return implementations.computeIfAbsent(
                type, key -> load(index.implementations().getOrDefault(type.getName(), List.of())));
    }

    /** The classes with a field or a method that gives the type or a subtype. */
    List<Class<?>> suppliers(Class<?> type) {
        return load(index.suppliers().getOrDefault(type.getName(), List.of()));
    }

    private List<Class<?>> load(List<String> names) {
        return names.stream()
                .<Class<?>>map(loader::find)
                .filter(Objects::nonNull)
                .filter(this::canName)
                .toList();
    }

    public boolean isPlatform(Class<?> type) {
        return type.getClassLoader() != loader;
    }

    public boolean canName(Class<?> type) {
        if (type.isArray()) {
            return canName(type.getComponentType());
        }
        if (!nameable.containsKey(type)) {
            nameable.put(type, isNameable(type));
        }
        return nameable.get(type);
    }

    private boolean isNameable(Class<?> type) {
        try {
            return type.getCanonicalName() != null
                    && isVisible(type.getModifiers(), type)
                    && type.getModule().isExported(type.getPackageName())
                    && (type.getDeclaringClass() == null || canName(type.getDeclaringClass()));
        } catch (LinkageError missing) {
            return false;
        }
    }

    public boolean canName(JavaType type) {
        return canName(type.raw())
                && (type.arguments().isEmpty() || type.arguments().stream().allMatch(this::canName));
    }

    public boolean canUse(Member member) {
        return !member.isSynthetic() && isVisible(member.getModifiers(), member.getDeclaringClass());
    }

    private boolean isVisible(int modifiers, Class<?> owner) {
        return Modifier.isPublic(modifiers)
                || !Modifier.isPrivate(modifiers) && owner.getPackageName().equals(testPackage);
    }

    /** The usable fields, constructors and methods that the class itself declares. */
    public List<Member> declared(Class<?> type) {
        return declared.computeIfAbsent(type, key -> {
            try {
                return sorted(Stream.<Member[]>of(
                                type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
                        .flatMap(Arrays::stream));
            } catch (LinkageError missing) {
                return List.of();
            }
        });
    }

    /** The usable methods of the class, with the inherited ones and with those that they override. */
    public List<Method> methods(Class<?> type) {
        if (!methods.containsKey(type)) {
            List<Method> all = new ArrayList<>();
            declared(type).stream()
                    .filter(Method.class::isInstance)
                    .map(Method.class::cast)
                    .forEach(all::add);
            Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
                    .forEach(parent -> all.addAll(methods(parent)));
            methods.put(type, all.stream().distinct().toList());
        }
        return methods.get(type);
    }

    private List<Member> sorted(Stream<Member> members) {
        // Reflection promises no order.
        record Keyed(String key, Member member) {}
        return members.filter(this::canUse)
                .map(member -> new Keyed(Signatures.of(member), member))
                .sorted(Comparator.comparing(Keyed::key))
                .map(Keyed::member)
                .toList();
    }
}
