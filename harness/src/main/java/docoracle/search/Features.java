package docoracle.search;

import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Scalars;
import docoracle.values.Steps;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** What sets a call's inputs apart, in words that can follow "when" in the name of a test. */
final class Features {
    private static final List<String> NUMBERS =
            List.of("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten");
    private static final int LARGE = 10_000;
    private static final int TEXT_LIMIT = 12;

    private Features() {}

    /**
     * The most striking first: the special values, then those inside objects, and then the plain ones.
     *
     * @param boundaries the slots that are at a boundary of a guard
     */
    static List<String> of(Call call, Plan plan, List<Integer> boundaries) {
        List<String> special = new ArrayList<>();
        List<String> inner = new ArrayList<>();
        List<String> plain = new ArrayList<>();
        for (int slot = call.firstSlot(); slot < call.slots(); slot++) {
            Recipe operand = call.operand(slot);
            String name = slot == 0 ? "this" : plan.name(slot);
            for (int earlier = call.firstSlot(); earlier < slot; earlier++) {
                if (call.operand(earlier).equals(operand) && !operand.isNull()
                        || operand instanceof Recipe.Alias alias && alias.slot() == earlier) {
                    inner.add(name + " equals " + (earlier == 0 ? "this" : plan.name(earlier)));
                }
            }
            Stream.ofNullable(special(operand)).forEach(word -> special.add(name + " is " + word));
            if (boundaries.contains(slot)) {
                special.add(name + " is at boundary");
            }
            Steps.history(operand).stream()
                    .limit(1)
                    .forEach(step -> inner.add(name + " had " + step.callee().getName()));
            plain.add(name + " " + plain(operand));
            for (Recipe part : operand.parts()) {
                part.forEach(inside -> {
                    inner.add(has(name, special(inside)));
                    plain.add(has(name, value(inside)));
                });
            }
        }
        Set<String> all = new LinkedHashSet<>(special);
        all.addAll(inner);
        all.addAll(plain);
        all.remove(null);
        return List.copyOf(all);
    }

    private static String has(String name, String word) {
        return word == null ? null : name + " has " + word;
    }

    /** Null if the value is an ordinary one. */
    private static String special(Recipe recipe) {
        if (Scalars.isExtreme(recipe)) {
            return "extreme";
        } else if (recipe instanceof Recipe.Items) {
            return recipe.parts().isEmpty() ? "empty" : null;
        } else if (!(recipe instanceof Recipe.Literal literal)) {
            return null;
        } else if (literal.value() instanceof Number number) {
            double real = number.doubleValue();
            return real == 0 ? "zero" : real < 0 ? "negative" : real != Math.rint(real) ? "fraction" : null;
        } else if (literal.value() instanceof String text) {
            return text.isEmpty() ? "empty" : text.isBlank() ? "blank" : null;
        } else {
            return literal.value() == null || literal.value() instanceof Boolean ? "" + literal.value() : null;
        }
    }

    private static String plain(Recipe recipe) {
        String value = value(recipe);
        if (value != null) {
            return "is " + value;
        } else if (recipe instanceof Recipe.Items) {
            return "holds " + count(recipe.parts().size());
        } else if (recipe instanceof Recipe.Stub || recipe instanceof Recipe.Lambda) {
            return "is stub";
        } else if (recipe instanceof Recipe.Step) {
            return "had " + count(Steps.history(recipe).size()) + " calls";
        } else if (recipe instanceof Call call && call.callee() instanceof Method method) {
            return "comes from " + method.getName();
        }
        return "is " + recipe.type().raw().getSimpleName().replace("[]", " array");
    }

    private static String count(long number) {
        return number < NUMBERS.size() ? NUMBERS.get((int) number) : "many";
    }

    /** Null if it is neither a literal nor a constant. */
    private static String value(Recipe recipe) {
        if (recipe instanceof Recipe.Constant constant) {
            return constant.field().getName().toLowerCase(Locale.ROOT);
        } else if (!(recipe instanceof Recipe.Literal literal)) {
            return null;
        } else if (literal.value() instanceof Number number) {
            long size = (long) Math.abs(number.doubleValue());
            String digits = size < NUMBERS.size() ? count(size) : size < LARGE ? "" + size : "large";
            return (number.doubleValue() < 0 ? "minus " : "") + digits;
        } else if (literal.value() instanceof Class<?> type) {
            return type.getSimpleName();
        } else if (literal.value() instanceof String || literal.value() instanceof Character) {
            return kindOf(literal.value().toString());
        }
        return special(recipe);
    }

    private static String kindOf(String text) {
        if (text.isBlank()) {
            return text.isEmpty() ? "empty" : "blank";
        } else if (text.length() > TEXT_LIMIT) {
            return "long";
        } else if (text.matches("[a-z]+")) {
            return text;
        } else if (text.matches("[A-Za-z]+")) {
            return text.matches("[A-Z]+") ? "upper case" : "mixed case";
        } else if (text.matches("[-+]?[0-9.]*[0-9]")) {
            return "numeric";
        } else if (text.chars().anyMatch(unit -> unit > '~')) {
            return "beyond ascii";
        }
        return text.contains(" ") ? "spaced" : text.matches("\\w+") ? "alphanumeric" : "punctuated";
    }
}
