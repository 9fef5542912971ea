package docoracle.values;

import docoracle.values.Recipe.Call;
import docoracle.wire.Obstacle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Remembers why the first maker of each type gave nothing, to tell a user what to supply. */
public final class Obstacles {
    /** The type is one that the maker needs, or null. */
    private record Failure(String words, Class<?> needed) {}

    private final Map<Class<?>, Failure> failures = new HashMap<>();
    private final Map<Class<?>, Failure> ofFactories = new HashMap<>();
    private final Catalog catalog;

    Obstacles(Catalog catalog) {
        this.catalog = catalog;
    }

    void lacks(Class<?> type, Member maker, Class<?> needed) {
        note(type, maker, new Failure(name(maker) + " needs " + nameOf(needed), needed));
    }

    void failed(Class<?> type, Member maker, Tryout tryout) {
        String how;
        if (tryout.incident != null) {
            how = "had to be stopped ("
                    + tryout.incident.name().toLowerCase(Locale.ROOT).replace('_', ' ') + ")";
        } else if (tryout.thrown != null) {
            how = tryout.thrown;
        } else {
            boolean takesAny =
                    tryout.recipe instanceof Call call && !call.parameters().isEmpty();
            how = "gave null, changed shared state" + (takesAny ? ", or forbids the arguments that were tried" : "");
        }
        note(type, maker, new Failure(name(maker) + " " + how, null));
    }

    private void note(Class<?> type, Member maker, Failure failure) {
        failures.putIfAbsent(type, failure);
        if (catalog.factories().contains(maker.getDeclaringClass())) {
            ofFactories.putIfAbsent(type, failure);
        }
    }

    /** Why there is no object of the type. */
    public Obstacle of(Class<?> type) {
        return new Obstacle(nameOf(type), why(type, new HashSet<>()));
    }

    /** Null unless one of the user's factories of the type has failed. */
    public Obstacle ofFactory(Class<?> type) {
        Failure failure = ofFactories.get(type);
        return failure == null ? null : new Obstacle(nameOf(type), words(failure, new HashSet<>(Set.of(type))));
    }

    private String why(Class<?> type, Set<Class<?>> seen) {
        Failure failure = seen.add(type) ? failures.get(type) : null;
        if (failure != null) {
            return words(failure, seen);
        } else if (catalog.isPlatform(type)) {
            return "docoracle has no value of " + nameOf(type);
        }
        return Modifier.isAbstract(type.getModifiers())
                ? "nothing that a test can build implements " + nameOf(type)
                : nameOf(type) + " has no constructor or factory that a test can call";
    }

    private String words(Failure failure, Set<Class<?>> seen) {
        boolean goesOn = failure.needed != null && !seen.contains(failure.needed);
        return failure.words + (goesOn ? ", and " + why(failure.needed, seen) : "");
    }

    private static String name(Member maker) {
        String owner = maker.getDeclaringClass().getSimpleName();
        String name = maker instanceof Constructor ? "new " + owner : owner + "." + maker.getName();
        return maker instanceof Executable callee ? name + (callee.getParameterCount() == 0 ? "()" : "(...)") : name;
    }

    private static String nameOf(Class<?> type) {
        return type.getCanonicalName() == null ? type.getName() : type.getCanonicalName();
    }
}
