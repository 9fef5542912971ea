package docoracle.values;

import static docoracle.values.Calls.call;
import static docoracle.values.Calls.typed;

import docoracle.values.Recipe.Call;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Spliterator;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.Function;
import java.util.stream.Stream;

/** Arrays, and the JDK's collections, maps and views of them. All iterate in a fixed order. */
public final class Containers {
    private static final List<Class<?>> IMPLEMENTATIONS = List.of(
            ArrayList.class,
            LinkedHashSet.class,
            TreeSet.class,
            LinkedList.class,
            Vector.class,
            LinkedBlockingDeque.class,
            LinkedHashMap.class,
            TreeMap.class,
            Properties.class,
            ConcurrentHashMap.class);

    /** The methods of a list that give these. */
    private static final Map<Class<?>, String> VIEWS = Map.of(
            Iterator.class,
            "iterator",
            ListIterator.class,
            "listIterator",
            Stream.class,
            "stream",
            Spliterator.class,
            "spliterator");

    private Containers() {}

    public static boolean covers(Class<?> type) {
        return type.isArray()
                || VIEWS.containsKey(type)
                || type == Enumeration.class
                || type == Optional.class
                || implementation(type) != null;
    }

    private static Class<?> implementation(Class<?> type) {
        // Most types are the project's own, which no class of the JDK extends.
        if (type.getClassLoader() != null) {
            return null;
        }
        if (type != Iterable.class && !Collection.class.isAssignableFrom(type) && !Map.class.isAssignableFrom(type)) {
            return null;
        }
        return IMPLEMENTATIONS.stream()
                .filter(type::isAssignableFrom)
                .findFirst()
                .orElse(null);
    }

    /**
     * A container with that many elements, or with fewer.
     *
     * @param element gives a recipe of a type, or null if there is none
     */
    public static Recipe of(JavaType wanted, int length, Function<JavaType, Recipe> element) {
        JavaType type = wanted.concrete();
        Class<?> raw = type.raw();
        if (Map.class.isAssignableFrom(raw)) {
            return map(type, length, element);
        }
        List<Recipe> items = new ArrayList<>();
        for (int index = 0; index < length; index++) {
            Optional.ofNullable(element.apply(type.argument(0))).ifPresent(items::add);
        }
        if (raw.isArray() || implementation(raw) != null) {
            return new Recipe.Items(type, raw.isArray() ? raw : implementation(raw), items);
        } else if (raw == Optional.class) {
            return typed(type, items.isEmpty() ? call(raw, "empty") : call(raw, "ofNullable", items.get(0)));
        }
        Recipe list = new Recipe.Items(JavaType.of(List.class, type.argument(0)), ArrayList.class, items);
        return typed(
                type,
                raw == Enumeration.class ? call(Collections.class, "enumeration", list) : call(list, VIEWS.get(raw)));
    }

    private static Recipe map(JavaType type, int length, Function<JavaType, Recipe> element) {
        Recipe map = typed(type, Calls.create(implementation(type.raw())));
        List<JavaType> parameters = List.of(type.argument(0), type.argument(1));
        for (int index = 0; index < length; index++) {
            Recipe key = element.apply(parameters.get(0));
            Recipe value = element.apply(parameters.get(1));
            if (key != null && value != null) {
                Call put = call(map, "put", key, value);
                map = new Recipe.Step(new Call(put.type(), put.callee(), parameters, put.parts()));
            }
        }
        return map;
    }
}
