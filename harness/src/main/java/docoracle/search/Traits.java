package docoracle.search;

import docoracle.values.Paths;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Scalars;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The ways in which a call is degenerate, in words that can follow "only when". */
final class Traits {
    private static final String EMPTY = " is empty";

    private Traits() {}

    static Set<String> of(Call call, Plan plan) {
        Set<String> traits = new LinkedHashSet<>();
        for (int slot = 1; slot < call.slots(); slot++) {
            String trait = of(call.operand(slot));
            if (trait != null) {
                traits.add(plan.name(slot) + trait);
            }
            if (" == 0".equals(trait) || " < 0".equals(trait)) {
                traits.add(plan.name(slot) + " <= 0");
            }
            if (Scalars.isExtreme(call.operand(slot))) {
                traits.add(plan.name(slot) + " is huge");
            }
        }
        if (call.firstSlot() == 0 && call.callee() instanceof Method) {
            Class<?> receiver = call.operand(0).type().raw();
            if (receiver != call.callee().getDeclaringClass()) {
                traits.add(plan.name(0) + " is a " + receiver.getSimpleName());
            }
            if (call.operand(0) instanceof Call made
                    && made.parts().isEmpty()
                    && made.callee() instanceof Constructor) {
                traits.add(plan.name(0) + " is new");
            }
        }
        return traits;
    }

    private static String of(Recipe recipe) {
        if (recipe instanceof Recipe.Literal literal) {
            Object value = literal.value();
            if (value instanceof Number number) {
                double real = number.doubleValue();
                return real == 0 ? " == 0" : real < 0 ? " < 0" : Double.isNaN(real) ? " is NaN" : null;
            }
            return value == null
                    ? " == null"
                    : value instanceof Boolean ? " is " + value : value.equals("") ? EMPTY : null;
        }
        if (recipe instanceof Recipe.Fixed) {
            return Paths.trait(recipe);
        }
        boolean canBeEmpty = recipe instanceof Recipe.Items
                || recipe instanceof Call
                        && Map.class.isAssignableFrom(recipe.type().raw());
        if (canBeEmpty && recipe.parts().isEmpty()) {
            return EMPTY;
        } else if (recipe.contains(Recipe::isNull)) {
            return " contains null";
        }
        // An iterator, a stream or a buffer over nothing.
        boolean isView = recipe instanceof Call && recipe.parts().size() == 1;
        return isView && EMPTY.equals(of(recipe.parts().get(0))) ? EMPTY : null;
    }
}
