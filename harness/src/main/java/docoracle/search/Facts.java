package docoracle.search;

import docoracle.search.Trial.Test;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Steps;
import docoracle.wire.Fact;
import java.util.function.Predicate;

/** Answers what the rulings ask about one trial. Knows nothing of what follows from an answer. */
record Facts(Plan plan, Trial trial) implements Predicate<Fact> {
    Evaluation evaluation() {
        return new Evaluation(plan.rulings().nodes(), this);
    }

    @Override
    public boolean test(Fact fact) {
        if (fact instanceof Fact.Case option) {
            return (trial.trueCases[option.oracle()] >> option.index() & 1) != 0;
        } else if (fact instanceof Fact.Compiled oracle) {
            return plan.oracles.get(oracle.value()).isUsable();
        } else if (fact instanceof Fact.Denied oracle) {
            return trial.denied.get(oracle.value());
        } else if (fact instanceof Fact.Seen order) {
            return hasSeen(trial.call, plan.oracles.get(order.value()));
        } else if (fact instanceof Fact.Forbidden) {
            return trial.isForbidden;
        } else if (fact instanceof Fact.Overridden) {
            return trial.isOverridden;
        } else if (fact instanceof Fact.Null slot) {
            return trial.call.operand(slot.value()).isNull();
        } else if (fact instanceof Fact.HoldsNull slot) {
            Recipe operand = trial.call.operand(slot.value());
            return !operand.isNull() && operand.contains(Recipe::isNull);
        } else if (fact instanceof Fact.Huge) {
            return Magnitude.of(trial.call) == Magnitude.EXTREME;
        }
        return ofOutcome(fact);
    }

    private boolean ofOutcome(Fact fact) {
        Throwable thrown = trial.thrown;
        if (fact instanceof Fact.Returned) {
            return thrown == null;
        } else if (fact instanceof Fact.NotANumber) {
            return trial.result instanceof Double real && real.isNaN()
                    || trial.result instanceof Float small && small.isNaN();
        } else if (fact instanceof Fact.Kept oracle) {
            return trial.tests[oracle.value()].result() == Test.Result.KEPT;
        } else if (fact instanceof Fact.Broken oracle) {
            return trial.tests[oracle.value()].result() == Test.Result.BROKEN;
        } else if (fact instanceof Fact.Undefined oracle) {
            return trial.tests[oracle.value()].result() == Test.Result.UNDEFINED;
        } else if (fact instanceof Fact.Threw name) {
            Class<?> type = plan.exceptions.get(name.value());
            return type != null && type.isInstance(thrown);
        } else if (fact instanceof Fact.Unsupported) {
            return thrown != null && thrown.getClass().getSimpleName().contains("UnsupportedOperation");
        } else if (fact instanceof Fact.Crashed) {
            return thrown != null && Crashes.isCrash(trial);
        } else if (fact instanceof Fact.OutOfBounds) {
            return trial.isOutOfBounds;
        } else if (fact instanceof Fact.Deliberate) {
            return thrown != null && Crashes.isDeliberate(trial);
        }
        throw new IllegalArgumentException("one call does not show " + fact);
    }

    /** Whether the subject of the order has been through the other call. */
    static boolean hasSeen(Call call, Oracle order) {
        int slot = Long.numberOfTrailingZeros(order.named);
        return slot >= call.firstSlot()
                && Steps.history(call.operand(slot)).stream()
                        .anyMatch(step -> step.callee().getName().equals(order.other));
    }
}
