package docoracle.values;

import docoracle.containment.StaticsWatch;
import docoracle.values.Recipe.Call;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the makers that also enter what they make in a static table. No test could be written with such an input.
 * The last maker of a class is not given up, since its objects can still show faults.
 */
final class Registrars {
    /** A watch costs as much as many calls, so a maker is trusted after this many harmless ones. */
    private static final int LOOKS = 2;

    private final Map<Executable, Integer> looks = new HashMap<>();
    private final Set<Member> found = new HashSet<>();

    /** One that watches nothing, unless the recipe's maker is in doubt. */
    StaticsWatch watchFor(Recipe recipe) {
        boolean isInDoubt = recipe instanceof Call call
                && call.firstSlot() == 1
                && looks.getOrDefault(call.callee(), 0) < LOOKS
                && hasOtherMaker(call);
        return new StaticsWatch(isInDoubt ? ((Call) recipe).callee().getDeclaringClass() : null);
    }

    /** Whether the recipe, which has been built under this watch, is a registrar's. */
    boolean includes(Recipe recipe, StaticsWatch watch) {
        if (!(recipe instanceof Call call)) {
            return false;
        }
        if (watch.hasChanged()) {
            found.add(call.callee());
        }
        looks.merge(call.callee(), 1, Integer::sum);
        return found.contains(call.callee());
    }

    private boolean hasOtherMaker(Call call) {
        Class<?> made = call.type().raw();
        try {
            Stream<Field> constants = Arrays.stream(made.getFields()).filter(field -> field.getType() == made);
            Stream<Method> methods = Arrays.stream(made.getMethods()).filter(method -> method.getReturnType() == made);
            Stream<Member> statics =
                    Stream.<Member>concat(constants, methods).filter(own -> Modifier.isStatic(own.getModifiers()));
            return Stream.concat(statics, Arrays.stream(made.getConstructors()))
                    .anyMatch(own -> !own.getName().equals(call.callee().getName()) && !found.contains(own));
        } catch (LinkageError missing) {
            return false;
        }
    }
}
