package docoracle.values;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The fields, constructors and methods that may give an instance of one class. */
public final class Makers {
    private final Catalog catalog;
    private final Class<?> wanted;

    Makers(Catalog catalog, Class<?> wanted) {
        this.catalog = catalog;
        this.wanted = wanted;
    }

    /** From what a user of the class would try first to what they would try last. */
    List<Supplier<List<Member>>> tiers() {
        Predicate<Member> isStatic =
                member -> member instanceof Constructor || Modifier.isStatic(member.getModifiers());
        Predicate<Member> isOffered = member ->
                Modifier.isPublic(member.getModifiers()) && givesWanted(member) && !catalog.isReserved(member);
        return List.of(
                () -> find(
                        catalog.factories(), isOffered.and(isStatic).and(member -> !(member instanceof Constructor))),
                () -> find(near(), isOffered.and(isStatic).and(member -> !isDeprecated(member))),
                () -> find(all(), isOffered.and(isStatic)),
                () -> find(all(), isOffered.and(isStatic.negate()).and(Method.class::isInstance)),
                () -> find(near(), isStatic.and(this::givesWanted).and(member -> !isForDeserializing(member))),
                () -> find(nearAndEnclosing(), this::mayGiveWanted));
    }

    /** The class, or its implementations if it is abstract. */
    private List<Class<?>> near() {
        boolean isAbstract = Modifier.isAbstract(wanted.getModifiers()) && !wanted.isEnum();
        return Stream.concat(Stream.of(wanted), isAbstract ? catalog.implementations(wanted).stream() : Stream.empty())
                .toList();
    }

    private List<Class<?>> all() {
        return Stream.of(near(), catalog.implementations(wanted), catalog.suppliers(wanted))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** A decorator, an iterator or a view is often given out as an interface, by itself or its outer class. */
    private List<Class<?>> nearAndEnclosing() {
        return near().stream()
                .flatMap(type -> Stream.<Class<?>>of(type, type.getDeclaringClass()))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private List<Member> find(List<Class<?>> owners, Predicate<Member> test) {
        return owners.stream()
                .filter(catalog::canName)
                .flatMap(owner -> catalog.declared(owner).stream())
                .filter(test)
                .filter(this::isSafe)
                .toList();
    }

    private boolean givesWanted(Member member) {
        return wanted.isAssignableFrom(product(member));
    }

    private boolean mayGiveWanted(Member member) {
        // An instance method of the class itself would need the very thing that is wanted.
        boolean isCircular =
                !Modifier.isStatic(member.getModifiers()) && wanted.isAssignableFrom(member.getDeclaringClass());
        return Modifier.isPublic(member.getModifiers())
                && !isCircular
                && !(member instanceof Constructor)
                && product(member) != Object.class
                && product(member).isAssignableFrom(wanted);
    }

    private boolean isSafe(Member member) {
        Class<?> owner = member.getDeclaringClass();
        if (member instanceof Field) {
            return Modifier.isStatic(member.getModifiers())
                    && Modifier.isFinal(member.getModifiers())
                    && !(catalog.isPlatform(owner) && owner.getName().startsWith("java.io."));
        } else if (member instanceof Constructor && !isInstantiable(owner) && !isInstantiableWithin(owner)) {
            return false;
        }
        // Of the JDK, only what is under test is explored; exceptions are plain data.
        return !(owner.isEnum() && member.getName().equals("valueOf"))
                && (!catalog.isPlatform(owner)
                        || Throwable.class.isAssignableFrom(owner)
                        || !catalog.implementations(owner).isEmpty());
    }

    public static boolean isInstantiable(Class<?> type) {
        return !Modifier.isAbstract(type.getModifiers()) && !Signatures.isInner(type);
    }

    /** As {@code outer.new Inner()}. With type arguments of its own and its outer class's, it has no {@link JavaType}. */
    public static boolean isInstantiableWithin(Class<?> type) {
        return !Modifier.isAbstract(type.getModifiers())
                && Signatures.isInner(type)
                && (type.getTypeParameters().length == 0
                        || type.getDeclaringClass().getTypeParameters().length == 0);
    }

    /** Whether the class's own constructors, factories and constants all take another of its objects. */
    boolean allNeedAnother() {
        return find(List.of(wanted), this::givesWanted).stream()
                .filter(member -> member instanceof Constructor || Modifier.isStatic(member.getModifiers()))
                .allMatch(member -> member instanceof Executable maker
                        && List.of(maker.getParameterTypes()).contains(wanted));
    }

    private static boolean isDeprecated(Member member) {
        return ((AnnotatedElement) member).isAnnotationPresent(Deprecated.class);
    }

    /** Such a constructor leaves the object unfinished. */
    private static boolean isForDeserializing(Member member) {
        return member instanceof Executable executable
                && Modifier.isProtected(member.getModifiers())
                && executable.getParameterCount() == 0;
    }

    private static Class<?> product(Member member) {
        if (member instanceof Field field) {
            return field.getType();
        }
        return member instanceof Method method ? method.getReturnType() : member.getDeclaringClass();
    }
}
