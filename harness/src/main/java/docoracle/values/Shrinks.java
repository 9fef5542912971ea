package docoracle.values;

import docoracle.values.Recipe.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What makes a recipe simple, and the simpler ones near it. Ordinary values count as simpler than null,
 * empty or zero, so that one of those in a reproducer is there because it matters.
 */
public final class Shrinks {
    private Shrinks() {}

    public static double cost(Recipe recipe) {
        if (recipe instanceof Literal literal) {
            return cost(literal.value());
        } else if (recipe instanceof Recipe.Fixed) {
            return 3;
        }
        double cost = recipe instanceof Recipe.Step ? 5 : recipe instanceof Recipe.Constant ? 1 : 2;
        if (recipe instanceof Recipe.Items) {
            cost = recipe.parts().isEmpty() ? 9 : 1 + recipe.parts().size();
        }
        for (Recipe part : recipe.parts()) {
            cost += cost(part);
        }
        return cost;
    }

    private static double cost(Object value) {
        if (value instanceof Number number) {
            double real = number.doubleValue();
            if (real == 1 || real == 2 || real == 3) {
                return 1;
            }
            double size = Double.isFinite(real) ? Math.log1p(Math.min(Math.abs(real), 1e19)) / 4 : 12;
            return 2 + size + (real < 0 ? 1 : 0) + (real == Math.rint(real) ? 0 : 1);
        } else if (value instanceof String text) {
            if (text.equals("abc") || text.equals("def") || text.equals("ghi")) {
                return 1;
            }
            return text.isEmpty()
                    ? 4
                    : 1
                            + text.chars()
                                    .mapToDouble(unit -> cost((char) unit) / 3)
                                    .sum();
        } else if (value instanceof Character character) {
            return character >= 'a' && character <= 'z' ? 1 : character > ' ' && character <= '~' ? 2 : 4;
        }
        return value == null ? 16 : 1;
    }

    /** Recipes that differ in one place, the boldest change first. Some may cost more. */
    public static List<Recipe.Call> of(Recipe.Call call) {
        return of(call, true).stream().map(Recipe.Call.class::cast).toList();
    }

    /** The same for a value, which may give way to one of its own parts. */
    public static List<Recipe> ofValue(Recipe recipe) {
        return of(recipe, false);
    }

    /** The recipe less one of its steps, at any depth, in each way. */
    public static List<Recipe> withoutOneStep(Recipe recipe) {
        return recipe.withOne(part -> part instanceof Recipe.Step step ? List.of(step.before()) : List.of());
    }

    private static List<Recipe> of(Recipe recipe, boolean isWhole) {
        List<Recipe> simpler = new ArrayList<>();
        if (recipe instanceof Literal literal) {
            literals(literal.value()).forEach(simpler::add);
        } else if (recipe instanceof Recipe.Step step) {
            simpler.add(step.before());
        }
        List<Recipe> parts = recipe.parts();
        for (int index = 0; recipe instanceof Recipe.Items && index < parts.size(); index++) {
            List<Recipe> fewer = new ArrayList<>(parts);
            fewer.remove(index);
            simpler.add(recipe.withParts(fewer));
        }
        if (recipe instanceof Recipe.Call && !isWhole) {
            parts.stream().filter(part -> part.type().equals(recipe.type())).forEach(simpler::add);
        }
        for (int index = 0; index < parts.size(); index++) {
            for (Recipe part : of(parts.get(index), false)) {
                simpler.add(recipe.withPart(index, part));
            }
        }
        return simpler;
    }

    private static Stream<Recipe> literals(Object value) {
        if (value instanceof Number number) {
            long whole = number.longValue();
            Class<?> type = JavaType.unboxed(value.getClass());
            // The end of a range says more than the first number that overflows.
            Stream<Long> closer = Math.abs(number.doubleValue()) >= Integer.MAX_VALUE
                    ? Stream.of(100L, -100L)
                    : Stream.of(whole / 2, whole - Long.signum(whole), whole);
            return Stream.concat(Stream.of(1L, 2L, 3L, 0L, -1L), closer).map(near -> Scalars.number(type, near));
        } else if (value instanceof String text) {
            List<String> shorter = new ArrayList<>(List.of("abc", "a", text.substring(0, text.length() / 2)));
            for (int index = 0; index < Math.min(text.length(), 12); index++) {
                shorter.add(text.substring(0, index) + text.substring(index + 1));
            }
            return shorter.stream().map(Literal::of);
        }
        return value instanceof Character ? Stream.of(Literal.of('a')) : Stream.empty();
    }
}
