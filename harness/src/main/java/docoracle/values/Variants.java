package docoracle.values;

import docoracle.values.Recipe.Call;
import docoracle.values.Recipe.Literal;
import java.util.ArrayList;
import java.util.List;

/** Objects that differ from another in one telling way. Some will not build. */
public final class Variants {
    private static final int KINDS = 4;

    private Variants() {}

    /** The object with a part that is zero, negative, empty, equal to the one before it, or of another kind. */
    static List<Recipe> atBoundaries(Recipe object, Values values, int depth) {
        List<Recipe> variants = new ArrayList<>();
        List<Recipe> parts = object.parts();
        for (int index = 0; index < parts.size(); index++) {
            Recipe part = parts.get(index);
            List<Recipe> others = new ArrayList<>(signed(part, values.catalog()));
            if (part instanceof Literal literal && literal.value() instanceof Boolean truth) {
                others.add(Literal.of(!truth));
            } else if (part instanceof Recipe.Items) {
                others.add(part.withParts(List.of()));
            } else if (object instanceof Call call && index >= 1 - call.firstSlot()) {
                JavaType wanted = call.parameters().get(index + call.firstSlot() - 1);
                values.kinds(wanted, depth + 1).stream().limit(KINDS).forEach(others::add);
            }
            if (index > 0 && parts.get(index - 1).type().equals(part.type())) {
                others.add(parts.get(index - 1));
            }
            for (Recipe other : others) {
                variants.add(object.withPart(index, other));
            }
        }
        return variants;
    }

    /** A number, or a value of the JDK that is made of one, such as a decimal or a duration: zero and negative. */
    static List<Recipe> signed(Recipe value, Catalog catalog) {
        if (value instanceof Literal literal && literal.value() instanceof Number) {
            return List.of(
                    Scalars.number(value.type().raw(), 0),
                    Scalars.number(value.type().raw(), -1));
        }
        boolean isAmount = value instanceof Call call
                && catalog.isPlatform(call.callee().getDeclaringClass())
                && !value.parts().isEmpty()
                && value.parts().get(0) instanceof Literal
                && (value.parts().size() == 1
                        || Number.class.isAssignableFrom(value.type().raw()));
        return isAmount
                ? signed(value.parts().get(0), catalog).stream()
                        .map(own -> value.withPart(0, own))
                        .toList()
                : List.of();
    }

    /** The object with one number a little other and, if it has two ends, those that touch, overlap and enclose it. */
    public static List<Recipe> neighbours(Recipe object) {
        List<Recipe> near = new ArrayList<>();
        List<Recipe> parts = object instanceof Call ? object.parts() : List.of();
        for (int index = 1; index < parts.size(); index++) {
            Recipe low = parts.get(index - 1);
            Recipe high = parts.get(index);
            if (low.type().equals(high.type())) {
                for (List<Recipe> ends : List.of(
                        List.of(high, moved(high, 2)),
                        List.of(moved(high, 1), moved(high, 2)),
                        List.of(moved(low, -1), low),
                        List.of(moved(low, 1), moved(high, 1)),
                        List.of(moved(low, -1), moved(high, 1)))) {
                    near.add(object.withPart(index - 1, ends.get(0)).withPart(index, ends.get(1)));
                }
            }
        }
        for (int index = 0; index < parts.size(); index++) {
            near.add(object.withPart(index, moved(parts.get(index), 1)));
            near.add(object.withPart(index, moved(parts.get(index), -1)));
        }
        return near.stream().filter(own -> !own.equals(object)).distinct().toList();
    }

    /** With its last number changed, which in a date or a time is the finest. */
    private static Recipe moved(Recipe value, int distance) {
        if (value instanceof Literal literal && literal.value() instanceof Number) {
            return Nudges.later(distance).apply(literal);
        }
        for (int index = value.parts().size() - 1; index >= 0; index--) {
            Recipe part = moved(value.parts().get(index), distance);
            if (part != value.parts().get(index)) {
                return value.withPart(index, part);
            }
        }
        return value;
    }
}
