package docoracle.search;

import docoracle.values.JavaType;
import docoracle.values.RawParts;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Steps;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Tells a crash of one member that a maintainer would put down to the caller, though no sentence forbids the call. */
final class Misuse {
    /** The methods that are expected to fail as {@code /} does. */
    private static final String DIVISION = "(div|mod|rem|.*(Div|Mod|Rem))(ide|ulo|ulus|ainder)?([A-Z].*)?";
    /** Those that are expected to fail where there is nothing to take. */
    private static final String TAKING = "pop|peek|top|dequeue|(get|remove)?([fF]irst|[lL]ast)";
    /** Those that set a dimension, or that say that they check nothing. */
    private static final String RESIZING = "set(Num.*|.*(Size|Length|Count|Index|Offset|Position))|unsafe.*";
    /** How the JDK words an index into something empty. */
    private static final String OF_NOTHING = ".*(length 0|out of range: (0|-1))";

    private static final int TRUST_RATIO = 2;
    /** Objects of so many of the project's classes, put together at random, seldom fit each other. */
    private static final int TANGLE = 4;

    private int returned;
    private int outOfBounds;
    private int refusals;
    private boolean needsLongArray;

    /** Takes note of how a call of the member ended. */
    void observe(Trial trial) {
        returned += trial.returned() ? 1 : 0;
        if (trial.thrown != null && !trial.call.contains(Recipe::isNull)) {
            refusals += Crashes.isDeliberate(trial) ? 1 : 0;
            outOfBounds += trial.thrown instanceof IndexOutOfBoundsException ? 1 : 0;
            needsLongArray |= trial.thrown instanceof IndexOutOfBoundsException
                    && arguments(trial.call).stream().anyMatch(own -> isTooShort(own, trial.thrown.getMessage()));
        }
    }

    /**
     * Whether the call gave data of the wrong form to a member that takes its data on trust. The data is text, bytes,
     * a constant of the wrong kind, or an empty array where a short one fails too. This is known only when the
     * member's calls have all been observed.
     */
    boolean isMalformed(Trial trial) {
        Call call = trial.call;
        Predicate<Recipe> isData =
                part -> part.type().raw() == String.class || part.type().raw() == byte[].class;
        Predicate<Recipe> isEmptyArray =
                part -> part.type().raw().isArray() && part.parts().isEmpty();
        boolean hasData = call.contains(isData) || call.firstSlot() == 0 && call.operand(0) instanceof Recipe.Constant;
        return trial.thrown instanceof IndexOutOfBoundsException
                && (hasData && trustsItsData()
                        || needsLongArray && arguments(call).stream().anyMatch(isEmptyArray));
    }

    /**
     * It runs out of bounds on most of what it is given or, if it refuses nothing, on a good part. One that checks its
     * input, or that nearly always copes, has a fault where it crashes.
     */
    private boolean trustsItsData() {
        return refusals == 0 ? outOfBounds * TRUST_RATIO > returned : outOfBounds > returned + refusals;
    }

    /** What the call itself shows, whatever the member's other calls did. */
    static boolean explains(Call call, Throwable crash) {
        String message = String.valueOf(crash.getMessage());
        if (reachesInside(call) || anyPart(call, Misuse::hasStandIn) || isTangled(call)) {
            return true;
        } else if (crash instanceof ClassCastException) {
            // The code takes one subclass only, or a raw collection of one kind of thing.
            Predicate<Recipe> isCast = part ->
                    message.startsWith("class " + JavaType.boxed(part.type().raw()).getName() + " ");
            return anyPart(call, isCast) || usesKey(call);
        } else if (call.firstSlot() == 0 && Steps.root(call.operand(0)) instanceof Recipe.Stub || isPastEnd(call)) {
            return true;
        } else if (crash instanceof ArithmeticException
                && call.callee().getName().matches(DIVISION)) {
            return true;
        } else if (anyPart(call, part -> isGivenOddNumber(part.lastCall()) || isHandle(part))) {
            return true;
        } else if (crash instanceof NullPointerException onNull) {
            return isGivenNegative(call) || Unfinished.explains(call, onNull);
        } else if (crash instanceof NegativeArraySizeException) {
            return isGivenNegative(call);
        }
        return crash instanceof IndexOutOfBoundsException
                && (call.contains(Misuse::takesRawParts)
                        || anyPart(call, part -> isResized(part) || isAdvanced(part))
                        || call.contains(Misuse::isDecoded)
                        || arguments(call).stream().anyMatch(Misuse::isTable)
                        || isAboutArgument(call, message)
                        || message.matches(OF_NOTHING) && (takesFromNothing(call) || anyPart(call, Misuse::isHollow)));
    }

    private static boolean anyPart(Call call, Predicate<Recipe> test) {
        return call.parts().stream().anyMatch(operand -> operand.contains(test));
    }

    /**
     * The call uses what is not meant for callers, and whose conditions only the project's own code keeps to: a
     * package named {@code internal}, a {@code main}, or a hidden constructor for the sake of a public member.
     */
    private static boolean reachesInside(Call call) {
        Predicate<Recipe> isHandMade = part -> part instanceof Call made
                && made.callee() instanceof Constructor
                && !made.parts().isEmpty()
                && (isInternal(made.callee()) || isPublic(call.callee()) && !isPublic(made.callee()));
        return isInternal(call.callee()) || call.callee().getName().equals("main") || anyPart(call, isHandMade);
    }

    private static boolean isInternal(Executable member) {
        return List.of(member.getDeclaringClass().getPackageName().split("\\.")).contains("internal");
    }

    private static boolean isPublic(Executable member) {
        return Modifier.isPublic(member.getModifiers())
                && Modifier.isPublic(member.getDeclaringClass().getModifiers());
    }

    /**
     * A collaborator that gives the same answer to every question, inside an object or for one of the project's own
     * interfaces. A predicate that is always true is an ordinary argument.
     */
    private static boolean hasStandIn(Recipe object) {
        boolean isInvented = Innocence.isStandIn(object) || object instanceof Recipe.Stub;
        return isInvented && object.type().raw().getClassLoader() != null
                || isOwn(object.lastCall()) && object.parts().stream().anyMatch(Innocence::isStandIn);
    }

    private static boolean isTangled(Call call) {
        Set<Class<?>> classes = new HashSet<>();
        call.parts()
                .forEach(operand -> operand.forEach(part -> {
                    if (part instanceof Call made && isOwn(made)) {
                        classes.add(made.callee().getDeclaringClass());
                    }
                }));
        return classes.size() >= TANGLE;
    }

    /** A setter changed a size or an index, and nothing shows that the store followed it. */
    private static boolean isResized(Recipe object) {
        return object instanceof Recipe.Step step
                && isOwn(step.call())
                && step.call().callee().getName().matches(RESIZING)
                && arguments(step.call()).stream().anyMatch(part -> whole(part) != null);
    }

    /** Something was put in, or is asked for, under a name or a class, which decides what type it may have. */
    private static boolean usesKey(Call call) {
        Predicate<Call> hasKey = own -> {
            List<Class<?>> types = List.of(own.callee().getParameterTypes());
            return types.contains(Class.class) || types.size() > 1 && types.get(0) == String.class;
        };
        return hasKey.test(call) || anyPart(call, part -> part instanceof Recipe.Step step && hasKey.test(step.call()));
    }

    /** An object that stands for an entry of another by its {@code long} id, which that one never gave out. */
    private static boolean isHandle(Recipe object) {
        return object instanceof Call made
                && made.callee() instanceof Constructor
                && isOwn(made)
                && made.parts().size() > 1
                && isOwn(Steps.root(made.parts().get(0)).lastCall())
                && List.of(made.callee().getParameterTypes()).contains(long.class);
    }

    /** Rows of numbers, which must have some shape. */
    private static boolean isTable(Recipe argument) {
        Class<?> row = argument.type().raw().getComponentType();
        return row != null && row.isArray() && row.getComponentType().isPrimitive();
    }

    /** A cursor that was moved on with no {@code hasNext}. */
    private static boolean isAdvanced(Recipe object) {
        return object instanceof Recipe.Step step
                && step.call().callee().getName().equals("next")
                && isPastEnd(step.call());
    }

    /** An object that was constructed from its stored form, which random bytes are not. */
    private static boolean isDecoded(Recipe object) {
        return object instanceof Call made && isOwn(made) && RawParts.isStoredForm(made.callee());
    }

    /** A cursor that is used with no {@code hasNext}. The laws say what an {@code Iterator} owes its caller then. */
    private static boolean isPastEnd(Call call) {
        return call.firstSlot() == 0
                && !call.callee().getName().startsWith("has")
                && hasMethod(call.operand(0), "hasNext");
    }

    /** A stack or a queue that could have been asked whether it is empty. */
    private static boolean takesFromNothing(Call call) {
        return call.firstSlot() == 0
                && call.callee().getName().matches(TAKING)
                && hasMethod(call.operand(0), "isEmpty|empty|size");
    }

    private static boolean hasMethod(Recipe object, String names) {
        return Unfinished.hasMethod(
                object.type().raw(), method -> method.getName().matches(names));
    }

    /** An object that was constructed around an empty text. */
    private static boolean isHollow(Recipe object) {
        Predicate<Recipe> isEmpty = part -> part instanceof Recipe.Literal literal && "".equals(literal.value());
        return object instanceof Call made
                && made.callee() instanceof Constructor
                && isOwn(made)
                && made.parts().stream()
                        .anyMatch(part ->
                                CharSequence.class.isAssignableFrom(part.type().raw()) && part.contains(isEmpty));
    }

    /** Nothing shows that an object can do with a capacity of 0, or a width of -1. */
    private static boolean isGivenOddNumber(Call building) {
        return isOwn(building)
                && arguments(building).stream().anyMatch(part -> whole(part) != null && whole(part) <= 0);
    }

    private static boolean isGivenNegative(Call call) {
        return arguments(call).stream().anyMatch(part -> whole(part) != null && whole(part) < 0);
    }

    private static boolean takesRawParts(Recipe recipe) {
        return isOwn(recipe.lastCall()) && RawParts.of(recipe.lastCall().callee()) != RawParts.NONE;
    }

    /** Whether there is a call, and it is not one of the JDK. */
    private static boolean isOwn(Call call) {
        return call != null && call.callee().getDeclaringClass().getClassLoader() != null;
    }

    /** The index is an argument or went into one, whatever its name, or an array that has elements is too short. */
    private static boolean isAboutArgument(Call call, String message) {
        Predicate<Recipe> isIndex = part -> whole(part) != null
                && (whole(part) < 0 || message.matches("(\\D*[^-\\d])?" + whole(part) + "(\\D.*)?"));
        for (Recipe argument : arguments(call)) {
            if (isIndex.test(argument)
                    || argument instanceof Call made && arguments(made).stream().anyMatch(isIndex)
                    || argument instanceof Recipe.Items items && isNegativeIndexAmong(items, message)
                    || isTooShort(argument, message)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isNegativeIndexAmong(Recipe.Items items, String message) {
        return items.parts().stream()
                .map(Misuse::whole)
                .anyMatch(index -> index != null && index < 0 && message.contains(index.toString()));
    }

    private static boolean isTooShort(Recipe argument, String message) {
        int length = RawParts.isStore(argument.type().raw()) ? argument.parts().size() : 0;
        return length > 0 && message != null && message.matches(".*(length " + length + "|\\[" + length + "])");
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
