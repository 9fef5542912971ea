package docoracle.search;

import docoracle.values.JavaType;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Steps;
import java.lang.reflect.Constructor;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Tells a crash that a maintainer would put down to the caller, though no sentence forbids the call. */
final class Misuse {
    /** The methods that are expected to fail as {@code /} does. */
    private static final String DIVISION = "(div|mod|rem|.*(Div|Mod|Rem))(ide|ulo|ulus|ainder)?([A-Z].*)?";

    private Misuse() {}

    /** Whether the call gives text or bytes, which may have a format, to its member or to one of its objects. */
    static boolean givesData(Call call) {
        return call.contains(
                part -> part.type().raw() == String.class || part.type().raw() == byte[].class);
    }

    static boolean explains(Call call, Throwable crash) {
        String message = String.valueOf(crash.getMessage());
        if (crash instanceof ClassCastException) {
            // The code takes one subclass only, or a raw collection of one kind of thing.
            return anyPart(
                    call,
                    part -> message.startsWith(
                            "class " + JavaType.boxed(part.type().raw()).getName() + " "));
        } else if (call.firstSlot() == 0 && Steps.root(call.operand(0)) instanceof Recipe.Stub || isPastEnd(call)) {
            return true;
        } else if (crash instanceof ArithmeticException
                && call.callee().getName().matches(DIVISION)) {
            return true;
        } else if (crash instanceof NullPointerException) {
            boolean isOfField = message.contains("because \"this.");
            return anyPart(call, part -> isBlank(part) && (isOfField || hasMethod(part, "(set|init).*")));
        }
        boolean isOutOfBounds = crash instanceof IndexOutOfBoundsException;
        return anyPart(call, part -> part.lastCall() != null && isGivenOddNumber(part.lastCall()))
                || isOutOfBounds && (call.contains(Misuse::takesRawParts) || isAboutArgument(call, message));
    }

    private static boolean anyPart(Call call, Predicate<Recipe> test) {
        return call.parts().stream().anyMatch(operand -> operand.contains(test));
    }

    /** A cursor that is used with no {@code hasNext}. The laws say what an {@code Iterator} owes its caller then. */
    private static boolean isPastEnd(Call call) {
        return call.firstSlot() == 0
                && !call.callee().getName().startsWith("has")
                && hasMethod(call.operand(0), "hasNext");
    }

    private static boolean hasMethod(Recipe object, String names) {
        return Arrays.stream(object.type().raw().getMethods())
                .anyMatch(method -> method.getName().matches(names));
    }

    /** An object that may still wait for its setters. */
    private static boolean isBlank(Recipe object) {
        return Steps.root(object) instanceof Call made
                && made.callee() instanceof Constructor
                && made.parts().isEmpty()
                && made.type().raw().getClassLoader() != null;
    }

    /** Nothing shows that an object can do with a capacity of 0, or a width of -1. */
    private static boolean isGivenOddNumber(Call building) {
        return building.callee().getDeclaringClass().getClassLoader() != null
                && arguments(building).stream().anyMatch(part -> whole(part) != null && whole(part) <= 0);
    }

    /** An array or a buffer beside a number or another such store, with which it has to agree. */
    private static boolean takesRawParts(Recipe recipe) {
        Call call = recipe.lastCall();
        if (call == null || call.callee().getDeclaringClass().getClassLoader() == null) {
            return false;
        }
        List<Recipe> arguments = arguments(call);
        long stores = arguments.stream().filter(Misuse::isStore).count();
        return stores > 1 || stores == 1 && arguments.stream().anyMatch(part -> whole(part) != null);
    }

    private static boolean isStore(Recipe recipe) {
        Class<?> type = recipe.type().raw();
        return type.isArray() || Buffer.class.isAssignableFrom(type);
    }

    /** The index is an argument or went into one, whatever its name, or an array that has elements is too short. */
    private static boolean isAboutArgument(Call call, String message) {
        Predicate<Recipe> isIndex = part -> whole(part) != null
                && (whole(part) < 0 || message.matches("(\\D*[^-\\d])?" + whole(part) + "(\\D.*)?"));
        for (Recipe argument : arguments(call)) {
            int length = isStore(argument) ? argument.parts().size() : 0;
            if (isIndex.test(argument)
                    || argument instanceof Call made && arguments(made).stream().anyMatch(isIndex)
                    || length > 0 && message.matches(".*(length " + length + "|\\[" + length + "])")) {
                return true;
            }
        }
        return false;
    }

    private static List<Recipe> arguments(Call call) {
        return call.parts().subList(1 - call.firstSlot(), call.parts().size());
    }

    /** Null unless it is written as an int or a long. */
    private static Long whole(Recipe recipe) {
        Object value = recipe instanceof Recipe.Literal literal ? literal.value() : null;
        return value instanceof Integer || value instanceof Long ? (Long) ((Number) value).longValue() : null;
    }
}
