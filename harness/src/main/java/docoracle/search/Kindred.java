package docoracle.search;

import docoracle.values.Bindings;
import docoracle.values.JavaType;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Scalars;
import docoracle.values.Variants;
import java.util.ArrayList;
import java.util.List;

/** Proposes calls in which two operands are related: equal, one inside the other, next to each other, or the same. */
final class Kindred {
    private static final int ECHOES = 4;
    private static final int NEIGHBOURS = 10;

    private final Job job;
    private final Plan plan;

    Kindred(Job job, Plan plan) {
        this.job = job;
        this.plan = plan;
    }

    List<Call> of(Call call) {
        List<Call> calls = new ArrayList<>();
        for (int slot = 1; slot < call.slots(); slot++) {
            echoes(call, slot).stream().limit(ECHOES).forEach(calls::add);
            for (int earlier = call.firstSlot(); earlier < slot; earlier++) {
                calls.addAll(pairs(call, earlier, slot));
            }
        }
        return calls;
    }

    private List<Call> pairs(Call call, int earlier, int later) {
        Recipe first = call.operand(earlier);
        JavaType type = call.parameters().get(later - 1);
        boolean isOwnObject = !job.catalog().isPlatform(first.type().raw())
                && !first.isNull()
                && !(first instanceof Recipe.Alias)
                && new Bindings(job.catalog()).fits(first.type(), type);
        List<Call> calls = new ArrayList<>();
        // Much code is entitled to assume that inputs which can change are distinct, unless a guard speaks of it.
        if (plan.given.hints().aliases().contains(List.of(earlier, later))
                || isOwnObject
                        && first instanceof Call
                        && job.catalog().isImmutable(first.type().raw())) {
            calls.add(call.with(later, new Recipe.Alias(first.type(), earlier)));
        }
        if (isOwnObject) {
            Variants.neighbours(first).stream().limit(NEIGHBOURS).forEach(near -> calls.add(call.with(later, near)));
        }
        return calls;
    }

    /** The call with another of its values, or a part of one, repeated in this slot: a key that is present. */
    List<Call> echoes(Call call, int slot) {
        JavaType type = call.parameters().get(slot - 1);
        Bindings bindings = new Bindings(job.catalog());
        List<Call> calls = new ArrayList<>();
        for (Recipe operand : call.parts()) {
            operand.forEach(part -> {
                boolean fits = Scalars.covers(part.type().raw())
                        ? JavaType.boxed(type.raw())
                                .isAssignableFrom(JavaType.boxed(part.type().raw()))
                        : bindings.fits(part.type(), type);
                if (fits && !part.isNull() && !(part instanceof Recipe.Alias) && part != call.operand(slot)) {
                    calls.add(call.with(slot, part));
                }
            });
        }
        return calls;
    }
}
