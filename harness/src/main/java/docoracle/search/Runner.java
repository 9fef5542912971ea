package docoracle.search;

import docoracle.containment.Containment;
import docoracle.containment.Incident;
import docoracle.containment.Probes;
import docoracle.containment.Statics;
import docoracle.containment.Trace;
import docoracle.search.Trial.Test;
import docoracle.values.Builder;
import docoracle.values.Effects;
import docoracle.values.Recipe.Call;
import docoracle.wire.OraclePlan.Kind;
import docoracle.wire.Sense;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;

/** Makes one call: builds its inputs, reads the guards, calls if the call is valid, and notes the verdicts. */
final class Runner {
    private final Plan plan;
    private final Executable member;
    private final Containment containment;
    private final Builder builder;
    private final Effects effects;
    private final List<Sense> senses;
    private final Rulebook rulebook;
    private final Overrides overrides;
    /** Null unless the member is a static method. */
    private final Statics statics;

    private Trial trial;

    Runner(Job job, Plan plan, Executable member) {
        this.plan = plan;
        this.member = member;
        this.containment = job.containment();
        this.builder = job.builder();
        this.effects = job.catalog().effects();
        this.senses = job.catalog().senses(member);
        this.rulebook = job.rulebook();
        this.overrides = new Overrides(job, plan, member);
        this.statics = Modifier.isStatic(member.getModifiers()) ? new Statics(member.getDeclaringClass()) : null;
    }

    Trial run(Call call) {
        trial = null;
        // One for all repeats, since whether there are any depends on what the JVM has run before.
        Trace trace = new Trace();
        Probes.watch(trace);
        Incident incident = containment.run(() -> {
            boolean polluted = trial != null && (trial.pollutes || containment.changedGlobals());
            trial = new Trial(call, plan.oracles.size());
            trial.pollutes = polluted;
            trial.trace = trace;
            perform(call);
        });
        Probes.watch(null);
        trial.pollutes |= containment.changedGlobals();
        if (incident != null) {
            trial.stop(incident);
        }
        return trial;
    }

    private void perform(Call call) throws Throwable {
        Object[] slots = builder.operands(call);
        trial.wasBuilt = true;
        readGuards(slots);
        trial.isForbidden = rulebook.isForbidden(call);
        if (!new Facts(plan, trial).evaluation().holds(plan.rulings().isValid())) {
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
            Probes.listen(trial.trace);
            trial.result = builder.invoke(member, slots);
        } catch (InvocationTargetException wrapper) {
            trial.thrown = wrapper.getCause();
        } finally {
            Probes.listen(null);
        }
        trial.wasCalled = true;
        if (statics != null) {
            trial.pollutes |= statics.restore(before, !effects.changesStatics((Method) member));
        }
        if (Incident.of(trial.thrown) != null) {
            throw trial.thrown;
        }
        trial.isOverridden = overrides.includes(slots[0]);
        trial.isOutOfBounds = Bounds.areExceeded(trial, senses, slots);
        trial.runsOverride = overrides.isOverriddenBy(slots[0]);
        try {
            testClaims(slots, olds);
        } finally {
            Verdicts.note(plan, trial);
        }
    }

    private void testClaims(Object[] slots, Object[][] olds) throws Throwable {
        Evaluation evaluation = new Facts(plan, trial).evaluation();
        for (Oracle oracle : plan.oracles) {
            if (evaluation.holds(plan.rulings().oracles().get(oracle.index).isTested())) {
                trial.tests[oracle.index] = oracle.kind == Kind.EQUIVALENT
                        ? Equivalence.test(builder, trial, oracle, slots)
                        : new Test(postcondition(oracle, slots, olds[oracle.index]));
            }
        }
    }

    private Test.Result postcondition(Oracle oracle, Object[] slots, Object[] olds) {
        boolean lacksOld = olds != null && Arrays.asList(olds).contains(Term.UNDEFINED);
        Object value = lacksOld ? Term.UNDEFINED : oracle.claim.value(slots, trial.result, olds);
        if (value == Term.UNDEFINED) {
            return Test.Result.UNDEFINED;
        }
        return Boolean.TRUE.equals(value) ? Test.Result.KEPT : Test.Result.BROKEN;
    }

    private void readGuards(Object[] slots) {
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
}
