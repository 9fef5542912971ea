package docoracle.search;

import docoracle.containment.Containment;
import docoracle.containment.Incident;
import docoracle.containment.Statics;
import docoracle.values.Builder;
import docoracle.values.Recipe.Call;
import docoracle.wire.OraclePlan.Kind;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Makes one call: builds its inputs, reads the guards, calls if the call is valid, and has it judged. */
final class Runner {
    private final Plan plan;
    private final Executable member;
    private final Containment containment;
    private final Builder builder;
    private final Rulebook rulebook;
    private final Judge judge;
    /** Null unless the member is a static method. */
    private final Statics statics;

    private Trial trial;

    Runner(Job job, Plan plan, Executable member) {
        this.plan = plan;
        this.member = member;
        this.containment = job.containment();
        this.builder = job.builder();
        this.rulebook = job.rulebook();
        this.judge = new Judge(job, plan, member);
        this.statics = Modifier.isStatic(member.getModifiers()) ? new Statics(member.getDeclaringClass()) : null;
    }

    Trial run(Call call) {
        trial = null;
        Incident incident = containment.run(() -> {
            boolean polluted = trial != null && (trial.pollutes || containment.changedGlobals());
            trial = new Trial(call, plan.oracles.size());
            trial.pollutes = polluted;
            perform(call);
        });
        trial.incident = incident;
        trial.pollutes |= containment.changedGlobals();
        if (incident != null) {
            trial.verdicts.clear();
        }
        return trial;
    }

    private void perform(Call call) throws Throwable {
        Object[] slots = builder.operands(call);
        trial.wasBuilt = true;
        readGuards(slots);
        if (!isValid()) {
            return;
        }
        Object[][] olds = new Object[plan.oracles.size()][];
        for (Oracle oracle : plan.oracles) {
            if (trial.isTrue(oracle) && !oracle.olds.isEmpty()) {
                olds[oracle.index] =
                        oracle.olds.stream().map(old -> old.value(slots)).toArray();
            }
        }
        Object[] before = statics == null ? null : statics.snapshot();
        try {
            trial.result = builder.invoke(member, slots);
        } catch (InvocationTargetException wrapper) {
            trial.thrown = wrapper.getCause();
        }
        trial.wasCalled = true;
        if (statics != null) {
            trial.pollutes |= statics.restore(before, ((Method) member).getReturnType() != void.class);
        }
        if (Incident.of(trial.thrown) != null) {
            throw trial.thrown;
        }
        judge.judge(trial, slots, olds);
    }

    private void readGuards(Object[] slots) {
        for (Oracle oracle : plan.oracles) {
            for (int index = 0; oracle.isUsable() && index < oracle.cases.size(); index++) {
                trial.trueCases[oracle.index] |= oracle.cases.get(index).test().isTrue(slots) ? 1L << index : 0;
            }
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

    private boolean isValid() {
        long waived = 0;
        long accepted = 0;
        for (Oracle oracle : plan.oracles) {
            if (trial.isTrue(oracle) && oracle.isConcreteExample()) {
                return true;
            }
            waived |= oracle.demandsException() ? trial.slotsOf(oracle) : 0;
            accepted |= oracle.promisesReturn() ? trial.slotsOf(oracle) : 0;
        }
        for (Oracle oracle : plan.oracles) {
            if (oracle.kind == Kind.REQUIRES && oracle.isUsable() && !trial.isTrue(oracle)) {
                // "May be null" makes room for a null on which the precondition is undefined.
                long excusing = trial.denied.get(oracle.index) ? waived : waived | accepted;
                if ((oracle.slotsOf(-1) & excusing) == 0) {
                    return false;
                }
            }
        }
        return (rulebook.outOfOrder(trial.call) & ~waived) == 0;
    }
}
