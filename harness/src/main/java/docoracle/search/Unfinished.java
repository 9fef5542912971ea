package docoracle.search;

import docoracle.containment.SubjectLoader;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Steps;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a crash on a null that is there only because an object was used before it had been set up. */
final class Unfinished {
    /** How the JVM names a null field, with what holds it. */
    private static final Pattern NULL_FIELD = Pattern.compile("because \"([^\"]+)\\.([\\w$]+)\" is null");

    private static final Pattern INITIALIZER = Pattern.compile("init(iali[sz]e)?");

    private Unfinished() {}

    static boolean explains(Call call, NullPointerException crash) {
        Matcher field = NULL_FIELD.matcher(String.valueOf(crash.getMessage()));
        boolean isOfField = field.find();
        Predicate<Recipe> isUnfinished = object -> Steps.isBlank(object)
                && (isOfField
                        || hasMethod(object.type().raw(), own -> own.getName().matches("(set|init).*")));
        return call.parts().stream().anyMatch(operand -> operand.contains(isUnfinished) || lacksInitializing(operand))
                || isOfField && field.group(1).equals("this") && awaitsSetter(call, crash, field.group(2));
    }

    private static boolean lacksInitializing(Recipe object) {
        return Steps.root(object) instanceof Call made
                && made.callee() instanceof Constructor
                && hasMethod(made.type().raw(), own -> isInitializer(own.getName()))
                && Steps.history(object).stream()
                        .noneMatch(step -> isInitializer(step.callee().getName()));
    }

    private static boolean isInitializer(String name) {
        return INITIALIZER.matcher(name).matches();
    }

    /**
     * The field has a setter, and its class takes for granted that this was called. If the class tests the field for
     * null elsewhere, it is meant to work without, and has forgotten the test here.
     */
    private static boolean awaitsSetter(Call call, Throwable crash, String field) {
        if (!(call.callee().getDeclaringClass().getClassLoader() instanceof SubjectLoader loader)) {
            return false;
        }
        Class<?> holder = loader.find(crash.getStackTrace()[0].getClassName());
        String ending = field.replaceFirst("^(m?_|m(?=[A-Z]))", "").toLowerCase(Locale.ROOT);
        Predicate<Method> isSetter = method -> method.getName().startsWith("set")
                && method.getName().toLowerCase(Locale.ROOT).endsWith(ending);
        return holder != null && hasMethod(holder, isSetter) && !loader.testsForNull(holder, field);
    }

    static boolean hasMethod(Class<?> type, Predicate<Method> test) {
        return Arrays.stream(type.getMethods()).anyMatch(test);
    }
}
