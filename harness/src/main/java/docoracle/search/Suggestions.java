package docoracle.search;

import docoracle.containment.SubjectLoader;
import docoracle.values.Draw.Hints;
import docoracle.values.Matches;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Values worth trying on a member, from its guards, its code and the names of its parameters. */
final class Suggestions {
    /** Longer strings in code are mostly messages, and larger numbers masks. */
    private static final int STRING_LIMIT = 12;

    private static final int NUMBER_LIMIT = 4096;
    private static final int TEXTS = 10;

    private Suggestions() {}

    static Hints gather(Plan plan, Executable member, Job job) {
        SubjectLoader loader = job.loader();
        Set<Number> numbers = new LinkedHashSet<>();
        Set<String> strings = new LinkedHashSet<>(plan.given.hints().strings());
        plan.given.hints().patterns().forEach(pattern -> strings.addAll(Matches.of(pattern)));
        List<Class<?>> classes = new ArrayList<>(Plan.classes(plan.given.hints().classes(), loader));
        for (String text : plan.given.hints().numbers()) {
            numbers.add(text.matches("-?\\d+") ? (Number) Long.valueOf(text) : (Number) Double.valueOf(text));
        }
        for (Object constant : loader.constants(member)) {
            if (constant instanceof String text && text.length() <= STRING_LIMIT) {
                strings.add(text);
            } else if (constant instanceof Class<?> type && type != Object.class) {
                classes.add(type);
            } else if (constant instanceof Integer number && Math.abs((long) number) <= NUMBER_LIMIT) {
                numbers.add(number);
                // A class file does not tell a character from a number.
                if (number > ' ' && number <= '~') {
                    strings.add(Character.toString(number));
                }
            }
        }
        job.values().texts().documented(member.getDeclaringClass()).stream()
                .limit(TEXTS)
                .forEach(strings::add);
        if (member.getName().equals("equals")) {
            classes.add(member.getDeclaringClass());
        }
        return new Hints(List.copyOf(numbers), List.copyOf(strings), classes, plan.given.mentionsNan());
    }

    /** A string that a parameter of this name is likely to take, or null. */
    static String forName(String parameter) {
        String name = parameter.toLowerCase(Locale.ROOT);
        if (name.contains("charset") || name.contains("encoding")) {
            return "UTF-8";
        }
        return name.endsWith("classname") ? "java.lang.String" : name.contains("algorithm") ? "SHA-256" : null;
    }
}
