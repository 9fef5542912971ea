package docoracle.subjects;

import docoracle.containment.TestCode;
import docoracle.values.Signatures;
import docoracle.wire.Footprint;
import docoracle.wire.Input;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Which classes are the project's. Their loader does not tell: it loads the dependencies too, and never the JDK. */
public final class Ownership {
    private final Set<String> outermost;

    /** With the binary names of the project's top-level classes. */
    public Ownership(Collection<String> outermost) {
        this.outermost = new HashSet<>(outermost);
    }

    public boolean has(Class<?> type) {
        return !TestCode.isMock(type.getName()) && has(type.getName());
    }

    public boolean has(String binaryName) {
        int nested = binaryName.indexOf('$', binaryName.lastIndexOf('.') + 2);
        return isOutermost(binaryName) || nested > 0 && isOutermost(binaryName.substring(0, nested));
    }

    private boolean isOutermost(String binaryName) {
        Footprint.note(Input.Kind.OWN, binaryName);
        return outermost.contains(binaryName);
    }

    /** Whether users can name the class, so that it is searched under its own name. */
    public static boolean isPublished(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && type.getCanonicalName() != null
                && (type.getDeclaringClass() == null || isPublished(type.getDeclaringClass()));
    }

    /** The method that a call of the one that passes the test runs on an object of this class, or null. */
    public static Method implementation(Class<?> type, Predicate<Method> test) {
        try {
            Method found = Arrays.stream(type.getMethods())
                    .filter(test)
                    .min(Comparator.comparing(Method::isBridge).thenComparing(Signatures::of))
                    .orElse(null);
            return found == null || !found.isBridge() ? found : bridged(found);
        } catch (LinkageError missing) {
            return null;
        }
    }

    /** The same for the method with this one's name and parameters. */
    public static Method implementation(Class<?> type, Method method) {
        return implementation(
                type,
                own -> own.getName().equals(method.getName())
                        && Arrays.equals(own.getParameterTypes(), method.getParameterTypes()));
    }

    /** javac bridges to an override with narrower parameters, or to what a hidden superclass declares. */
    private static Method bridged(Method bridge) {
        for (Class<?> type = bridge.getDeclaringClass(); type != null; type = type.getSuperclass()) {
            Optional<Method> target = Arrays.stream(type.getDeclaredMethods())
                    .filter(method -> !method.isBridge() && Modifier.isPublic(method.getModifiers()))
                    .filter(method -> narrows(method, bridge))
                    .min(Comparator.comparing(Signatures::of));
            if (target.isPresent()) {
                return target.get();
            }
        }
        return bridge;
    }

    private static boolean narrows(Method method, Method bridge) {
        Class<?>[] own = method.getParameterTypes();
        Class<?>[] wide = bridge.getParameterTypes();
        return method.getName().equals(bridge.getName())
                && own.length == wide.length
                && IntStream.range(0, own.length).allMatch(index -> wide[index].isAssignableFrom(own[index]));
    }
}
