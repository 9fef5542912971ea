package docoracle.values;

import docoracle.containment.Containment;
import docoracle.values.Recipe.Call;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows recipes. Each time gives new objects. */
public final class Builder {
    private static final byte[] NOBODY = {};

    private final Containment containment;
    private final Referee referee;
    private final Set<String> banned;
    private final List<String> fatal;
    private final Map<Executable, byte[]> signatures = new HashMap<>();
    private final Tryouts tryouts;
    private final Subclasses subclasses = new Subclasses();

    private Dialogue dialogue = new Dialogue();

    /** Knows the contracts of the calls that recipes make, and of those that stubs answer. The receiver is in slot 0. */
    public interface Referee {
        boolean permits(Call call, Object[] slots);

        /** Whether the call may end so. What it threw is null if it returned. */
        boolean allows(Call call, Object[] slots, Object result, Throwable thrown);

        /** Those that the methods are documented to throw. */
        List<Class<?>> exceptions(List<Method> methods);
    }

    /** The recipe gives no value: a call in it is forbidden, or gave null. */
    private static final class Unbuildable extends Exception {
        private static final long serialVersionUID = 1;

        Unbuildable() {
            super(null, null, false, false);
        }
    }

    /** A recipe may not call what is banned: members that have ended a JVM, and later those that misbehave. */
    public Builder(Containment containment, Referee referee, Collection<String> banned) {
        this.containment = containment;
        this.referee = referee;
        this.banned = new HashSet<>(banned);
        this.fatal = List.copyOf(banned);
        this.tryouts = new Tryouts(containment, this);
    }

    /** What a trial build showed. */
    public record Sample(Class<?> runtimeClass, boolean isShared) {}

    /** Builds the recipe twice under containment. Null if it does not work. */
    public Sample sample(Recipe recipe) {
        return tryouts.of(recipe, false).sample;
    }

    /** Whether the step leaves its receiver as it was. Where that cannot be seen, the receiver's fields decide. */
    public boolean isIdle(Recipe.Step step, Catalog catalog) {
        Tryout tryout = tryouts.of(step, true);
        Class<?> type = tryout.works() ? tryout.sample.runtimeClass() : Object.class;
        boolean isPlain = type.getSuperclass() == Object.class && !catalog.isPlatform(type);
        return tryout.isIdle || !tryout.hasChanged && isPlain && !catalog.canChange(type);
    }

    Tryouts tryouts() {
        return tryouts;
    }

    Containment containment() {
        return containment;
    }

    Referee referee() {
        return referee;
    }

    /** How many members of the class have ended a JVM. Where some have, others are likely to. */
    long casualties(Class<?> owner) {
        return fatal.isEmpty()
                ? 0
                : fatal.stream()
                        .filter(own -> own.startsWith(owner.getName() + "#"))
                        .count();
    }

    /** The signatures of the members that have started a thread while they built an input. */
    public List<String> threadStarters() {
        return List.copyOf(tryouts.threadStarters);
    }

    void ban(Executable callee) {
        banned.add(Signatures.of(callee));
    }

    /** From now on, what stubs are asked is noted in this one. */
    public Dialogue newDialogue() {
        dialogue = new Dialogue();
        return dialogue;
    }

    Dialogue dialogue() {
        return dialogue;
    }

    public Object build(Recipe recipe) throws Throwable {
        if (recipe instanceof Recipe.Literal literal) {
            return literal.value();
        } else if (recipe instanceof Recipe.Constant constant) {
            constant.field().trySetAccessible();
            return constant.field().get(null);
        } else if (recipe instanceof Recipe.Items items) {
            return items(items);
        } else if (recipe instanceof Call call) {
            Object result = callIfPermitted(call, operands(call));
            if (result == null) {
                throw new Unbuildable();
            }
            return result;
        } else if (recipe instanceof Recipe.Step step) {
            Object[] slots = operands(step.call());
            callIfPermitted(step.call(), slots);
            return slots[0];
        } else if (recipe instanceof Recipe.Lambda lambda) {
            return lambda(lambda);
        } else if (recipe instanceof Recipe.Stub stub) {
            Object[] slots = stub.creation() == null ? new Object[1] : operands(stub.creation());
            if (stub.creation() != null) {
                check(stub.creation(), slots);
            }
            return play(stub, slots);
        } else if (recipe instanceof Recipe.Cast cast) {
            return cast.type().raw().cast(build(cast.parts().get(0)));
        } else if (recipe instanceof Recipe.Fixed fixed) {
            return build(fixed.inner());
        } else if (recipe instanceof Recipe.Quoted quoted) {
            return quoted.compiled().invoke(null, new Object[quoted.compiled().getParameterCount()]);
        }
        if (recipe instanceof Recipe.Alias) {
            throw new Unbuildable();
        }
        return containment.folder();
    }

    /** The receiver, or null, and then the arguments. */
    public Object[] operands(Call call) throws Throwable {
        Object[] slots = new Object[call.slots()];
        for (int slot = call.firstSlot(); slot < slots.length; slot++) {
            Recipe operand = call.operand(slot);
            slots[slot] = operand instanceof Recipe.Alias alias ? slots[alias.slot()] : build(operand);
        }
        return slots;
    }

    /** Throws {@link InvocationTargetException} if the callee throws, and anything else if it is not called. */
    public Object invoke(Executable callee, Object[] slots) throws ReflectiveOperationException {
        boolean takesOuter = callee instanceof Constructor && Call.needsReceiver(callee);
        Object[] arguments = Arrays.copyOfRange(slots, takesOuter ? 0 : 1, slots.length);
        containment.calling(signature(callee));
        try {
            return callee instanceof Method method
                    ? method.invoke(slots[0], arguments)
                    : ((Constructor<?>) callee).newInstance(arguments);
        } finally {
            containment.calling(NOBODY);
        }
    }

    private byte[] signature(Executable callee) {
        callee.trySetAccessible();
        return signatures.computeIfAbsent(callee, key -> Signatures.of(key).getBytes(StandardCharsets.UTF_8));
    }

    /** Makes the call on these operands, unless it is banned or its documentation forbids it. */
    public Object callIfPermitted(Call call, Object[] slots) throws Throwable {
        check(call, slots);
        return invoke(call.callee(), slots);
    }

    private void check(Call call, Object[] slots) throws Unbuildable {
        if (!banned.isEmpty() && banned.contains(Signatures.of(call.callee())) || !referee.permits(call, slots)) {
            throw new Unbuildable();
        }
    }

    /** Makes the stub's object from the operands of its creation. It throws as {@link #invoke} does. */
    public Object play(Recipe.Stub stub, Object[] slots) throws Throwable {
        Constructor<?> parent = stub.creation() == null
                ? null
                : (Constructor<?>) stub.creation().callee();
        Object[] arguments = slots.clone();
        arguments[0] = new Understudy(stub, this, referee);
        return subclasses.of(stub.gaps(), parent).newInstance(arguments);
    }

    private Object items(Recipe.Items items) throws Throwable {
        List<Recipe> parts = items.parts();
        Class<?> container = items.container();
        Object array =
                Array.newInstance(container.isArray() ? container.getComponentType() : Object.class, parts.size());
        for (int index = 0; index < parts.size(); index++) {
            Array.set(array, index, build(parts.get(index)));
        }
        if (container.isArray()) {
            return array;
        }
        return container.getConstructor(Collection.class).newInstance(Arrays.asList((Object[]) array));
    }

    private Object lambda(Recipe.Lambda lambda) throws Throwable {
        boolean isIdentity = lambda.parts().isEmpty() && lambda.method().getReturnType() != void.class;
        Object result = lambda.parts().isEmpty() ? null : build(lambda.parts().get(0));
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.isDefault()) {
                return InvocationHandler.invokeDefault(proxy, method, arguments);
            } else if (method.getDeclaringClass() != Object.class) {
                return isIdentity ? arguments[0] : result;
            }
            return switch (method.getName()) {
                case "equals" -> proxy == arguments[0];
                case "hashCode" -> 1;
                default -> "lambda";
            };
        };
        Class<?> type = lambda.type().raw();
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler);
    }
}
