package docoracle.values;

import docoracle.values.Recipe.Call;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A short way to write recipes for the JDK's own classes. A member that is not there is a bug here. */
final class Calls {
    private Calls() {}

    static Recipe constant(Class<?> owner, String name) {
        try {
            return new Recipe.Constant(JavaType.of(owner.getField(name).getType()), owner.getField(name));
        } catch (NoSuchFieldException missing) {
            throw new IllegalArgumentException(missing);
        }
    }

    /** An argument is a recipe, or the value of a literal. */
    static Call create(Class<?> owner, Object... arguments) {
        return call(owner.getConstructors(), owner.getName(), null, arguments);
    }

    static Call call(Class<?> owner, String name, Object... arguments) {
        return call(owner.getMethods(), name, null, arguments);
    }

    static Call call(Recipe receiver, String name, Object... arguments) {
        return call(receiver.type().raw().getMethods(), name, receiver, arguments);
    }

    /** The call with type arguments, which reflection alone does not give. */
    static Call typed(JavaType type, Call call) {
        return new Call(type, call.callee(), call.parameters(), call.parts());
    }

    private static Call call(Executable[] candidates, String name, Recipe receiver, Object[] arguments) {
        List<Recipe> given = new ArrayList<>();
        for (Object argument : arguments) {
            given.add(argument instanceof Recipe recipe ? recipe : Recipe.Literal.of(argument));
        }
        Executable chosen = null;
        for (Executable candidate : candidates) {
            if (candidate.getName().equals(name) && !candidate.isSynthetic() && takes(candidate, given)) {
                chosen = chosen == null || Overloads.isAsSpecific(candidate, chosen) ? candidate : chosen;
            }
        }
        if (chosen == null) {
            throw new IllegalArgumentException("no " + name + " takes " + given);
        }
        if (receiver != null) {
            given.add(0, receiver);
        }
        Class<?> result =
                chosen instanceof Constructor ? chosen.getDeclaringClass() : ((Method) chosen).getReturnType();
        List<JavaType> parameters =
                Arrays.stream(chosen.getParameterTypes()).map(JavaType::of).toList();
        return new Call(JavaType.of(result), chosen, parameters, given);
    }

    private static boolean takes(Executable candidate, List<Recipe> arguments) {
        Class<?>[] parameters = candidate.getParameterTypes();
        boolean takes = parameters.length == arguments.size();
        for (int index = 0; takes && index < parameters.length; index++) {
            takes = JavaType.boxed(parameters[index])
                    .isAssignableFrom(JavaType.boxed(arguments.get(index).type().raw()));
        }
        return takes;
    }
}
