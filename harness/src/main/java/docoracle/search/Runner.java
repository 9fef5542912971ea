package docoracle.search;

import docoracle.containment.Containment;
import docoracle.containment.Incident;
import docoracle.containment.Intercepts;
import docoracle.containment.Probes;
import docoracle.containment.Statics;
import docoracle.containment.Trace;
import docoracle.values.Builder;
import docoracle.values.Dialogue;
import docoracle.values.Effects;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Stubs;
import docoracle.wire.Sense;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;

/** Makes one call: builds its inputs, reads the guards, calls if the call is valid, and notes the verdicts. */
final class Runner {
    private final Job job;
    private final Plan plan;
    private final Executable member;
    private final Containment containment;
    private final Builder builder;
    private final Effects effects;
    private final List<Sense> senses;
    private final Overrides overrides;
    /** Null unless the member is a static method. */
    private final Statics statics;

    private Trial trial;
    private Dialogue dialogue;

    Runner(Job job, Plan plan, Executable member) {
        this.job = job;
        this.plan = plan;
        this.member = member;
        this.containment = job.containment();
        this.builder = job.builder();
        this.effects = job.catalog().effects();
        this.senses = job.catalog().senses(member);
        this.overrides = new Overrides(job, plan, member);
        this.statics = Modifier.isStatic(member.getModifiers()) ? new Statics(member.getDeclaringClass()) : null;
    }

    /** The trial's call is this one with just the answers that its stubs were asked for. */
    Trial run(Call given) {
        runOnce(given);
        for (int turn = 0; trial.incident == null && dialogue.open() != null; turn++) {
            Recipe answered = turn < Stubs.TURNS ? job.values().stubs().answering(trial.call, dialogue.open()) : null;
            if (answered == null) {
                return new Trial(given, plan.oracles.size());
            }
            runOnce((Call) answered);
        }
        trial.call = (Call) Stubs.pruned(trial.call, dialogue);
        return trial;
    }

    private void runOnce(Call call) {
        trial = null;
        // One for all repeats, since whether there are any depends on what the JVM has run before.
        Trace trace = new Trace();
        Probes.watch(trace);
        Incident incident = containment.run(() -> {
            boolean polluted = trial != null && (trial.pollutes || containment.changedGlobals());
            trial = new Trial(call, plan.oracles.size());
            trial.pollutes = polluted;
            trial.trace = trace;
            dialogue = builder.newDialogue();
            perform(call);
        });
        Probes.watch(null);
        trial.pollutes |= containment.changedGlobals();
        if (incident != null) {
            trial.stop(incident);
        }
    }

    private void perform(Call call) throws Throwable {
        Object[] slots = builder.operands(call);
        trial.wasBuilt = true;
        Claims claims = new Claims(plan, trial, slots);
        claims.readGuards();
        trial.isForbidden = job.rulebook().isForbidden(call);
        if (!new Facts(plan, trial).evaluation().holds(plan.rulings().isValid())) {
            return;
        }
        claims.readOldValues();
        Object[] before = statics == null ? null : statics.snapshot();
        try {
            Intercepts.begin();
            Probes.listen(trial.trace);
            trial.result = invoke(call, slots);
        } catch (InvocationTargetException wrapper) {
            trial.thrown = wrapper.getCause();
        } finally {
            Probes.listen(null);
        }
        if (isPassedOver()) {
            trial.thrown = null;
            return;
        }
        trial.wasCalled = true;
        if (statics != null) {
            trial.pollutes |= statics.restore(before, !effects.changesStatics((Method) member));
        }
        if (Incident.of(trial.thrown) != null) {
            throw trial.thrown;
        }
        Object receiver = member instanceof Method ? slots[0] : null;
        trial.isOverridden = overrides.includes(receiver);
        trial.isOutOfBounds = Bounds.areExceeded(trial, senses, slots);
        trial.runsOverride = overrides.isOverriddenBy(receiver);
        Inventions.noteVisits(trial, job.catalog(), dialogue, slots);
        try {
            claims.testPostconditions();
            claims.testEquivalences(builder);
            claims.testProperties(builder, fresh -> invoke(call, fresh));
        } finally {
            Verdicts.note(plan, trial);
        }
    }

    private boolean isPassedOver() {
        if (plan.isOfProposal()) {
            return Assumed.saysNothing(trial.thrown, plan.oracles.get(0).foreseen);
        }
        return trial.thrown != null && plan.isOfProperty() && Assumed.isUnmet(trial.thrown, member.getDeclaringClass());
    }

    /** The constructor of an abstract class is called through a stub. */
    Object invoke(Call call, Object[] slots) throws Throwable {
        if (member instanceof Constructor
                && Modifier.isAbstract(member.getDeclaringClass().getModifiers())) {
            return builder.play(new Recipe.Stub(job.catalog().gaps(call.type()), call, List.of()), slots);
        }
        return builder.invoke(member, slots);
    }
}
