package docoracle.values;

import docoracle.values.Recipe.Call;
import docoracle.wire.Habits.Effect;
import java.lang.reflect.Constructor;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Calls that put an object into another state. {@link Effects} says which those are. */
public final class Steps {
    /** Of what a class inherits from the JDK, only old methods: its tests may be compiled for Java 8. */
    private static final Pattern IN_JAVA_8 = Pattern.compile(
            "add|addAll|put|putAll|offer|push|poll|pop|remove|clear|next|previous|read|write|append|flush|close");

    private static final int FILLS_LIMIT = 12;
    /** Each costs a new JVM. */
    private static final int CASUALTIES_LIMIT = 2;

    private final Values values;
    private final Builder builder;
    private final Map<Class<?>, Choices> choices = new HashMap<>();

    private record Choices(List<Method> filling, List<Method> changing, List<Method> ending, List<Method> unsure) {}

    Steps(Values values, Builder builder) {
        this.builder = builder;
        this.values = values;
    }

    /**
     * The object after one more call, or null if none was found.
     *
     * @param mayEnd whether the call may close the object, after which little is promised of it
     */
    public Recipe after(Recipe before, Draw draw, boolean mayEnd) {
        Choices all = choices(before.type().raw());
        List<Method> methods = all.changing;
        if (mayEnd && !all.ending.isEmpty() && draw.oneIn(4)) {
            methods = all.ending;
        } else if (!all.filling.isEmpty() && !draw.oneIn(3)) {
            methods = all.filling;
        }
        return methods.isEmpty() ? null : step(before, draw.pick(methods), draw);
    }

    /** The object cleared, closed if it may be, and after each of a run of calls that fill it. */
    public List<Recipe> landmarks(Recipe start, Draw draw, boolean mayEnd) {
        Choices all = choices(start.type().raw());
        List<Recipe> states = new ArrayList<>();
        states.add(after(start, "clear", draw));
        all.ending.stream().filter(method -> mayEnd).forEach(method -> states.add(step(start, method, draw)));
        Method fill = filler(start.type().raw());
        Recipe state = fill == null ? null : start;
        for (int count = 0; count < FILLS_LIMIT && state != null; count++) {
            state = step(state, fill, draw);
            states.add(state);
        }
        return states.stream().filter(Objects::nonNull).toList();
    }

    /** The object after a call of the method of this name, or null. */
    public Recipe after(Recipe before, String name, Draw draw) {
        List<Method> named = instanceMethods(before.type().raw()).stream()
                .filter(method -> method.getName().equals(name))
                .toList();
        return named.isEmpty() || before.isNull() ? null : step(before, draw.pick(named), draw);
    }

    /** The simplest method that fills an object of the class, or null. */
    Method filler(Class<?> type) {
        return choices(type).filling.stream()
                .min(Comparator.comparingInt(Method::getParameterCount))
                .orElse(null);
    }

    /** The methods that may change an object of the class and do not end it, the likeliest first. */
    List<Method> candidates(Class<?> type) {
        Choices all = choices(type);
        return Stream.of(all.filling, all.changing, all.unsure)
                .flatMap(List::stream)
                .distinct()
                .filter(method -> builder.casualties(method.getDeclaringClass()) == 0)
                .toList();
    }

    /** Whether its name says that it changes the object. */
    boolean isChanging(Method method) {
        return values.catalog().effects().onReceiver(method) != Effect.ASKS;
    }

    /** Whether the call is one that a step could make. */
    public boolean mayChange(Call call) {
        return choices(call.operand(0).type().raw()).changing.contains(call.callee());
    }

    public boolean ends(Call call) {
        return values.catalog().effects().onReceiver((Method) call.callee()) == Effect.ENDS;
    }

    /** The object that a step's call gives, if that is another of its receiver's type. Null otherwise. */
    static Recipe chained(Tryout step) {
        Call call = step.recipe.lastCall();
        return step.givesAnother && call.type().equals(step.recipe.type()) ? call : null;
    }

    /** Null if an argument cannot be made. */
    Recipe step(Recipe before, Method method, Draw draw) {
        Draw inner = new Draw(draw.random, draw.mood, draw.hints, draw.depth + 1);
        // Each step goes on counting, so that it adds something new.
        for (int earlier = history(before).size(); earlier > 0; earlier--) {
            inner.next();
        }
        if (Modifier.isAbstract(method.getModifiers()) && root(before) instanceof Recipe.Stub) {
            return null;
        }
        Call call = values.call(method, before, new Bindings(values.catalog()), inner);
        return call == null ? null : new Recipe.Step(call);
    }

    /** The object before all its steps. */
    public static Recipe root(Recipe recipe) {
        return recipe instanceof Recipe.Step step ? root(step.before()) : recipe;
    }

    /** Whether it is of the project's classes and was constructed from nothing, so that it may wait for its setters. */
    public static boolean isBlank(Recipe object) {
        return root(object) instanceof Call made
                && made.callee() instanceof Constructor
                && made.parts().isEmpty()
                && made.type().raw().getClassLoader() != null;
    }

    /** Whether it removes a new object that only its identity could find. Linked lists take such a node on trust. */
    public static boolean removesStranger(Call call) {
        if (!call.callee().getName().startsWith("remove") || call.callee().getParameterCount() != 1) {
            return false;
        }
        Class<?> type = call.callee().getParameterTypes()[0];
        return call.operand(1) instanceof Call made
                && made.callee() instanceof Constructor
                && type.getClassLoader() != null
                && Arrays.stream(made.type().raw().getMethods())
                        .noneMatch(own -> own.getName().equals("equals") && own.getDeclaringClass() != Object.class);
    }

    /** The calls that the object has been through, the latest first. */
    public static List<Call> history(Recipe recipe) {
        List<Call> calls = new ArrayList<>();
        for (Recipe state = recipe; state instanceof Recipe.Step step; state = step.before()) {
            calls.add(step.call());
        }
        return calls;
    }

    private Choices choices(Class<?> type) {
        return choices.computeIfAbsent(type, this::classify);
    }

    private Choices classify(Class<?> type) {
        Choices found = new Choices(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Method method : instanceMethods(type)) {
            Effect effect = values.catalog().effects().onReceiver(method);
            if (effect == Effect.ENDS) {
                found.ending.add(method);
            } else if (effect != Effect.ASKS) {
                found.changing.add(method);
            } else if (!values.catalog().effects().surelyAsks(method)) {
                found.unsure.add(method);
            }
            if (effect == Effect.FILLS) {
                found.filling.add(method);
            }
        }
        return found;
    }

    /** Each once, in its most specific declaration, as far as the erased parameters tell. */
    private List<Method> instanceMethods(Class<?> type) {
        Set<List<Object>> seen = new HashSet<>();
        return values.catalog().methods(type).stream()
                .filter(method -> Call.needsReceiver(method) && Modifier.isPublic(method.getModifiers()))
                .filter(method -> !values.catalog().isPlatform(method.getDeclaringClass())
                        || IN_JAVA_8.matcher(method.getName()).matches())
                .filter(method -> builder.casualties(method.getDeclaringClass()) <= CASUALTIES_LIMIT)
                .filter(method -> seen.add(List.of(method.getName(), List.of(method.getParameterTypes()))))
                .toList();
    }
}
