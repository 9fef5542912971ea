package docoracle.values;

import docoracle.values.Recipe.Call;
import docoracle.values.Recipe.Literal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gets a recipe to work: gives its stubs their answers, and changes the arguments that its last call refuses. */
final class Repairs {
    private static final int NUDGES = 10;
    private static final int TEXTS = 12;

    private final Values values;
    private final Tryouts tryouts;

    Repairs(Values values, Tryouts tryouts) {
        this.values = values;
        this.tryouts = tryouts;
    }

    /** The tryout of the recipe, with the answers that it needs. */
    Tryout tried(Recipe recipe) {
        Tryout tryout = tryouts.of(recipe, true);
        for (int turn = 0; turn < Stubs.TURNS && tryout.incident == null && tryout.dialogue.open() != null; turn++) {
            Recipe answered = values.stubs().answering(tryout.recipe, tryout.dialogue.open());
            if (answered == null) {
                break;
            }
            tryout = tryouts.of(answered, true);
        }
        return tryout;
    }

    /** One that works, or else the one that failed. A change that gets further into the code is changed further. */
    Tryout repaired(Tryout failed, int attempts) {
        if (failed.works()
                || failed.incident != null
                || failed.recipe.lastCall() == null
                || failed.recipe.lastCall().parameters().isEmpty()) {
            return failed;
        }
        BitSet edges = new BitSet();
        failed.trace.extend(edges);
        Set<Recipe> seen = new HashSet<>(List.of(failed.recipe));
        Deque<Recipe> open = new ArrayDeque<>(changes(failed, edges));
        for (int left = attempts; left > 0 && !open.isEmpty(); ) {
            Recipe recipe = open.poll();
            if (seen.add(recipe)) {
                left--;
                Tryout tryout = tried(recipe);
                if (tryout.works()) {
                    return tryout;
                } else if (tryout.incident != null) {
                    break;
                }
                boolean isOtherRefusal =
                        tryout.thrown != null && !kind(tryout.thrown).equals(kind(failed.thrown));
                if (tryout.trace.extend(edges) || isOtherRefusal && left > attempts / 2) {
                    List<Recipe> next = changes(tryout, edges);
                    for (int index = next.size() - 1; index >= 0; index--) {
                        open.push(next.get(index));
                    }
                }
            }
        }
        return failed;
    }

    /** The exception's class, without its message. */
    private static String kind(String thrown) {
        return thrown == null ? "" : thrown.split(":")[0];
    }

    /** The receiver of a step stays as it is. */
    private List<Recipe> changes(Tryout tryout, BitSet edges) {
        Recipe recipe = tryout.recipe;
        Call call = recipe.lastCall();
        List<Recipe> changes = new ArrayList<>(Nudges.of(recipe, tryout.trace, edges, NUDGES));
        changes.removeIf(changed ->
                recipe instanceof Recipe.Step step && !changed.parts().get(0).equals(step.before()));
        int offset = call.firstSlot();
        for (int slot = 1; slot < call.slots(); slot++) {
            JavaType type = call.parameters().get(slot - 1);
            List<Recipe> others = new ArrayList<>(values.kinds(type, 2));
            if (call.operand(slot) instanceof Literal literal && literal.value() instanceof String) {
                values.texts().documented(call.callee().getDeclaringClass()).stream()
                        .limit(TEXTS)
                        .forEach(text -> others.add(Literal.of(text)));
            }
            for (Recipe other : others) {
                changes.add(recipe.withPart(slot - offset, other));
            }
        }
        return changes;
    }
}
