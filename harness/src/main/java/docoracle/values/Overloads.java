package docoracle.values;

import java.lang.reflect.Executable;
import java.util.Arrays;
import java.util.List;

/** Predicts, with caution, which overload javac will choose. Reflection is told; source must be clear. */
final class Overloads {
    private static final List<Class<?>> WIDENING =
            List.of(byte.class, short.class, int.class, long.class, float.class, double.class);

    private Overloads() {}

    /**
     * Whether javac might choose the rival, or neither.
     *
     * @param arguments their static types, with null for the literal {@code null}
     */
    static boolean competes(Executable rival, Executable callee, List<Class<?>> arguments) {
        if (Signatures.parameters(rival).length != arguments.size() || !isApplicable(rival, arguments, true)) {
            return false;
        }
        // A choice that needs no boxing is made first.
        boolean isStrict = isApplicable(callee, arguments, false);
        return isStrict == isApplicable(rival, arguments, false) ? !isAsSpecific(callee, rival) : !isStrict;
    }

    /** Whether another overload takes the arguments. With a null among them, type arguments may decide. */
    static boolean couldTake(Executable rival, Executable callee, List<Class<?>> arguments) {
        return Signatures.parameters(rival).length == arguments.size()
                && !Arrays.equals(rival.getParameterTypes(), callee.getParameterTypes())
                && isApplicable(rival, arguments, true);
    }

    static boolean isAsSpecific(Executable one, Executable other) {
        return isApplicable(other, List.of(Signatures.parameters(one)), false);
    }

    private static boolean isApplicable(Executable callee, List<Class<?>> arguments, boolean mayBox) {
        Class<?>[] parameters = Signatures.parameters(callee);
        for (int index = 0; index < parameters.length; index++) {
            Class<?> from = arguments.get(index);
            Class<?> to = parameters[index];
            boolean converts = from == null
                    ? !to.isPrimitive()
                    : isSubtype(from, to)
                            || mayBox && (isSubtype(JavaType.boxed(from), to) || isSubtype(JavaType.unboxed(from), to));
            if (!converts) {
                return false;
            }
        }
        return true;
    }

    private static boolean isSubtype(Class<?> from, Class<?> to) {
        int rank = WIDENING.indexOf(from == char.class ? int.class : from);
        return to.isAssignableFrom(from) || rank >= 0 && rank <= WIDENING.indexOf(to);
    }
}
