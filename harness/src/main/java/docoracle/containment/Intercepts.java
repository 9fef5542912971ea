package docoracle.containment;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Sees each call that a proposed property makes of the documented member, and can make it end otherwise. */
public final class Intercepts {
    private static int calls;
    private static Throwable thrown;
    private static Stand stand;

    private Intercepts() {}

    /** What stands in for the member. */
    public interface Stand {
        /** The operands start with the receiver, if there is one. Calls are numbered from 0. */
        Object call(MethodHandle real, Object[] operands, int number) throws Throwable;
    }

    /** Before a property runs. */
    public static void begin() {
        calls = 0;
        thrown = null;
    }

    public static boolean hasCalled() {
        return calls > 0;
    }

    /** Whether the member itself threw this. */
    public static boolean threw(Throwable exception) {
        return exception == thrown;
    }

    /** With null, the member is itself again. */
    public static void standIn(Stand other) {
        stand = other;
    }

    /** The receiver is the name of the member's class, or empty if a call has none. */
    public static CallSite link(
            MethodHandles.Lookup caller, String name, MethodType type, MethodHandle real, String receiver)
            throws ReflectiveOperationException {
        Class<?> owner = receiver.isEmpty()
                ? null
                : Class.forName(receiver, false, caller.lookupClass().getClassLoader());
        MethodType relayed = MethodType.methodType(Object.class, MethodHandle.class, Class.class, Object[].class);
        MethodHandle relay = MethodHandles.lookup().findStatic(Intercepts.class, "relay", relayed);
        return new ConstantCallSite(MethodHandles.insertArguments(relay, 0, real.asFixedArity(), owner)
                .asCollector(Object[].class, type.parameterCount())
                .asType(type));
    }

    private static Object relay(MethodHandle real, Class<?> owner, Object[] operands) throws Throwable {
        // A list of the JDK's may serve as the model of the project's own.
        if (owner != null && !owner.isInstance(operands[0])) {
            return real.invokeWithArguments(operands);
        }
        int number = calls++;
        try {
            return stand == null ? real.invokeWithArguments(operands) : stand.call(real, operands, number);
        } catch (Throwable own) {
            thrown = own;
            throw own;
        }
    }
}
