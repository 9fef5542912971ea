package docoracle.search;

import docoracle.containment.Incident;
import docoracle.search.Trial.Test;
import docoracle.values.Builder;
import docoracle.wire.OraclePlan.Kind;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Evaluates a member's terms around one call, and notes their values in its trial. */
final class Claims {
    private final Plan plan;
    private final Trial trial;
    private final Object[] slots;
    private final Object[][] olds;
    private List<Oracle> tested;

    Claims(Plan plan, Trial trial, Object[] slots) {
        this.plan = plan;
        this.trial = trial;
        this.slots = slots;
        this.olds = new Object[plan.oracles.size()][];
    }

    void readGuards() {
        for (Oracle oracle : plan.oracles) {
            trial.trueCases[oracle.index] = oracle.trueCases(slots);
            if (oracle.demandsException()) {
                trial.demands += Long.bitCount(trial.trueCases[oracle.index]);
            }
            if (!trial.isTrue(oracle) && oracle.denial != null && oracle.denial.isTrue(slots)) {
                trial.denied.set(oracle.index);
            }
        }
        for (int index = 0; index < plan.atoms.size(); index++) {
            trial.atoms.set(index, plan.atoms.get(index).isTrue(slots));
        }
    }

    /** Before the call. A postcondition whose old values were not read is undefined. */
    void readOldValues() {
        for (Oracle oracle : plan.oracles) {
            if (trial.isTrue(oracle) && oracle.kind != Kind.PROPERTY && !oracle.olds.isEmpty()) {
                olds[oracle.index] =
                        oracle.olds.stream().map(old -> old.value(slots)).toArray();
            }
        }
    }

    void testPostconditions() {
        for (Oracle oracle : tested()) {
            if (oracle.kind != Kind.EQUIVALENT && oracle.kind != Kind.PROPERTY) {
                trial.tests[oracle.index] = new Test(postcondition(oracle, olds[oracle.index]));
            }
        }
    }

    void testEquivalences(Builder builder) throws Throwable {
        for (Oracle oracle : tested()) {
            if (oracle.kind == Kind.EQUIVALENT) {
                trial.tests[oracle.index] = Equivalence.test(builder, trial, oracle, slots);
            }
        }
    }

    /** The member's call, on other operands. */
    interface Invocation {
        Object on(Object[] slots) throws Throwable;
    }

    /** One that acts gets a call of its own, so that it spoils nothing that is yet to be read or described. */
    void testProperties(Builder builder, Invocation invocation) throws Throwable {
        for (Oracle oracle : tested()) {
            if (oracle.kind == Kind.PROPERTY) {
                trial.tests[oracle.index] = oracle.acts
                        ? repeated(oracle, builder.operands(trial.call), invocation)
                        : Sequel.test(oracle, slots, trial.result);
            }
        }
    }

    private static Test repeated(Oracle oracle, Object[] fresh, Invocation invocation) throws Throwable {
        Object result;
        try {
            result = oracle.makesCall ? null : invocation.on(fresh);
        } catch (InvocationTargetException thrown) {
            if (Incident.of(thrown) != null) {
                throw thrown;
            }
            return Test.NONE;
        }
        return Sequel.test(oracle, fresh, result);
    }

    private List<Oracle> tested() {
        if (tested == null) {
            Evaluation evaluation = new Facts(plan, trial).evaluation();
            tested = new ArrayList<>(plan.oracles);
            tested.removeIf(own ->
                    !evaluation.holds(plan.rulings().oracles().get(own.index).isTested()));
        }
        return tested;
    }

    private Test.Result postcondition(Oracle oracle, Object[] own) {
        boolean lacksOld = own != null && Arrays.asList(own).contains(Term.UNDEFINED);
        Object value = lacksOld ? Term.UNDEFINED : oracle.claim.value(slots, trial.result, own);
        if (value == Term.UNDEFINED) {
            return Test.Result.UNDEFINED;
        }
        return Boolean.TRUE.equals(value) ? Test.Result.KEPT : Test.Result.BROKEN;
    }
}
