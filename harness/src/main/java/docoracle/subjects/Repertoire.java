package docoracle.subjects;

import docoracle.property.Contract;
import docoracle.values.Catalog;
import docoracle.values.Recipe.Call;
import docoracle.wire.Habits;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The methods of a type that histories and views are made of. The contracts name the JDK's; the project's are found. */
public final class Repertoire {
    private final List<Contract> contracts;
    private final Catalog catalog;
    private final Ownership ownership;
    private final Map<Class<?>, Methods> methods = new HashMap<>();

    /**
     * @param usual the steps that give an object its content
     * @param all every public method that a lambda can call, and that does not end the object
     */
    public record Methods(
            List<Method> usual, List<Method> steps, List<Method> questions, List<Method> views, List<Method> all) {}

    public Repertoire(List<Contract> contracts, Catalog catalog, Ownership ownership) {
        this.contracts = contracts;
        this.catalog = catalog;
        this.ownership = ownership;
    }

    /** Whether the type is a collection, an iterator, a stream or the like, and no plain value. */
    public boolean isView(Class<?> type) {
        return contracts.stream()
                .anyMatch(contract -> !contract.isGeneral()
                        && contract.of() != Object.class
                        && contract.of().isAssignableFrom(type));
    }

    /** Whether a result of this type may be a view that is the project's own work. */
    public boolean mayBeOwnView(Class<?> type) {
        return isView(type) && (ownership.has(type) || !Modifier.isFinal(type.getModifiers()));
    }

    /** Whether a contract promises a view from this method, whoever wrote the view's class. */
    public boolean isPromised(Method accessor) {
        return !ownership.has(accessor.getDeclaringClass())
                && !(accessor.getGenericReturnType() instanceof TypeVariable);
    }

    public Methods of(Class<?> type) {
        return methods.computeIfAbsent(type, this::find);
    }

    private Methods find(Class<?> type) {
        List<Method> steps = named(type, contract -> List.of(contract.steps()));
        List<Method> views = named(type, contract -> List.of(contract.views()));
        Set<List<Object>> seen = new HashSet<>();
        List<Method> own = catalog.methods(type).stream()
                .filter(method -> Call.needsReceiver(method) && Modifier.isPublic(method.getModifiers()))
                .filter(method -> ownership.has(method.getDeclaringClass()) && seen.add(key(method)))
                .filter(method -> method.getDeclaringClass() != Object.class)
                .toList();
        Stream<Method> ownViews = own.stream().filter(method -> mayBeOwnView(method.getReturnType()));
        return new Methods(
                named(type, contract -> Stream.of(contract.steps()).limit(1).toList()),
                steps,
                named(type, contract -> List.of(contract.questions())),
                distinct(Stream.concat(views.stream(), ownViews)),
                distinct(Stream.concat(named(type, Repertoire::allNames).stream(), own.stream())
                        .filter(method -> catalog.effects().onReceiver(method) != Habits.Effect.ENDS)
                        .filter(Repertoire::throwsOnlyUnchecked)));
    }

    private static List<String> allNames(Contract contract) {
        return contract.isGeneral() || contract.of() == Object.class
                ? List.of()
                : Arrays.stream(contract.of().getMethods())
                        .filter(method -> method.getDeclaringClass() != Object.class)
                        .map(Method::getName)
                        .toList();
    }

    private List<Method> named(Class<?> type, Function<Contract, List<String>> names) {
        return distinct(contracts.stream()
                .filter(contract -> contract.of().isAssignableFrom(type))
                .flatMap(contract -> named(contract.of(), Set.copyOf(names.apply(contract)))));
    }

    private Stream<Method> named(Class<?> type, Set<String> names) {
        return catalog.methods(type).stream()
                .filter(method -> names.contains(method.getName()))
                .filter(method -> Call.needsReceiver(method) && Modifier.isPublic(method.getModifiers()));
    }

    private static List<Method> distinct(Stream<Method> all) {
        Set<List<Object>> seen = new HashSet<>();
        return all.filter(method -> seen.add(key(method))).toList();
    }

    private static List<Object> key(Method method) {
        return List.of(method.getName(), List.of(method.getParameterTypes()));
    }

    public static boolean throwsOnlyUnchecked(Executable callee) {
        return Arrays.stream(callee.getExceptionTypes()).allMatch(RuntimeException.class::isAssignableFrom);
    }
}
