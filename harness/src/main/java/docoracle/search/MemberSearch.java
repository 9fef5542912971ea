package docoracle.search;

import docoracle.containment.Incident;
import docoracle.search.Evidence.Failure;
import docoracle.search.Trial.Verdict;
import docoracle.values.Draw.Mood;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.wire.MemberReport;
import docoracle.wire.OraclePlan.Kind;
import docoracle.wire.Reach;
import docoracle.wire.Rule;
import docoracle.wire.Witness;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Searches one member, and sums up: a witness for each way in which each oracle held or was broken. */
final class MemberSearch {
    private static final int SHRINKS_OF_A_FAILURE = 200;
    private static final int SHRINKS_OF_A_PASS = 20;
    private static final int NEIGHBOURS = 6;
    /** How much longer than the simplest test a second one may be. */
    private static final double COST_ALLOWANCE = 25;

    private final Job job;
    private final Plan plan;
    private final Inputs inputs;
    private final Runner runner;
    private final Exploration exploration;
    private final Blame blame;
    private final Shrinker shrinker;
    private final Witnesses witnesses;
    private final List<Witness> found = new ArrayList<>();
    /** The exceptions that are in a witness already. */
    private final Set<Class<?>> reported = new HashSet<>();

    MemberSearch(Job job, Plan plan, Executable member, Magnitude limit) {
        this.job = job;
        this.plan = plan;
        inputs = new Inputs(job, plan, member, limit);
        runner = new Runner(job, plan, member);
        exploration = new Exploration(job, plan, runner, inputs);
        blame = new Blame(plan, runner, inputs);
        shrinker = new Shrinker(runner, inputs);
        witnesses = new Witnesses(job, plan, runner);
    }

    /** The report on a member of which no call can be made. */
    static MemberReport unreached(Plan plan, Reach why) {
        return new MemberReport(Collections.nCopies(plan.oracles.size(), why), List.of(), List.of(), Optional.empty());
    }

    MemberReport run() {
        if (inputs.lacksReceiver()) {
            return unreached(plan, Reach.NO_RECEIVER);
        }
        exploration.run();
        List<Set<Rule>> broken = new ArrayList<>();
        for (Oracle oracle : plan.oracles) {
            broken.add(addFailures(oracle, exploration.evidence.get(oracle.index)));
        }
        for (Oracle oracle : plan.oracles) {
            Evidence evidence = exploration.evidence.get(oracle.index);
            evidence.countUnreported(oracle, broken.get(oracle.index), exploration.excuses);
        }
        addCrashes();
        for (Oracle oracle : job.wantsPasses() ? plan.oracles : List.<Oracle>of()) {
            addPasses(oracle, exploration.evidence.get(oracle.index));
        }
        return new MemberReport(
                plan.oracles.stream().map(this::reach).toList(),
                found,
                exploration.excuses.report(witnesses::example),
                stopped());
    }

    private Optional<MemberReport.Stopped> stopped() {
        Trial stopped = exploration.stopped;
        // A string that was taken for a path is no loss if a proper path then worked.
        if (stopped == null || stopped.incident == Incident.STRAYED && exploration.returned > 0) {
            return Optional.empty();
        }
        return Optional.of(new MemberReport.Stopped(stopped.incident.stop(), witnesses.script(stopped.call, 0, false)));
    }

    private Reach reach(Oracle oracle) {
        if (!oracle.isUsable()) {
            return Reach.DOES_NOT_COMPILE;
        } else if (exploration.evidence.get(oracle.index).reached != 0) {
            return Reach.EXERCISED;
        } else if (exploration.returned == 0 && exploration.stopped != null) {
            return Reach.NOT_RUN;
        }
        return exploration.called == 0 || exploration.returned == 0 && oracle.kind == Kind.ENSURES
                ? Reach.NO_VALID_CALL
                : Reach.GUARD_NEVER_TRUE;
    }

    /** Gives the rules under which it added one. */
    private Set<Rule> addFailures(Oracle oracle, Evidence evidence) {
        Set<Rule> done = new HashSet<>();
        for (Failure failure : evidence.failures()) {
            if (done.contains(failure.rule) || isExcused(failure, failure.trial, oracle, evidence)) {
                continue;
            }
            // The simplest call has the closest controls, which can show what the first ones missed.
            Trial trial = shrunk(failure.trial, oracle, failure.rule);
            if (isExcused(failure, trial, oracle, evidence)) {
                continue;
            }
            done.add(failure.rule);
            if (!oracle.isConcreteExample()) {
                exploreAround(trial.call);
            }
            failure.traits.add(Traits.of(trial.call, plan));
            found.add(witnesses.of(trial, trial.find(oracle, failure.rule), evidence.extent(failure.rule)));
            reported.add(trial.thrown == null ? null : trial.thrown.getClass());
        }
        return done;
    }

    private boolean isExcused(Failure failure, Trial trial, Oracle oracle, Evidence evidence) {
        failure.excuse = blame.excuse(trial, trial.find(oracle, failure.rule), evidence.hasHeld());
        return failure.excuse != null;
    }

    /** Calls on both sides of a failure tell what it depends on. */
    private void exploreAround(Call call) {
        exploration.sweep(call, 0);
        for (int slot = call.firstSlot(); slot < call.slots(); slot++) {
            for (int draw = 0; draw < NEIGHBOURS; draw++) {
                exploration.attempt(inputs.redrawn(call, slot, draw == 0 ? Mood.ORDINARY : Mood.VARIED));
            }
        }
    }

    private void addCrashes() {
        for (Failure failure : exploration.crashes.failures()) {
            if (reported.add(failure.trial.thrown.getClass())) {
                Trial trial = shrunk(failure.trial, null, failure.rule);
                found.add(witnesses.of(trial, trial.find(null, failure.rule), null));
            }
        }
    }

    private Trial shrunk(Trial failing, Oracle oracle, Rule rule) {
        String fingerprint = Crashes.fingerprint(failing.thrown);
        return shrinker.shrink(
                failing,
                SHRINKS_OF_A_FAILURE,
                trial -> trial.find(oracle, rule) != null
                        && Crashes.fingerprint(trial.thrown).equals(fingerprint));
    }

    private void addPasses(Oracle oracle, Evidence evidence) {
        Set<Call> calls = new LinkedHashSet<>();
        List<Trial> trials = new ArrayList<>();
        for (Trial held : evidence.held) {
            if (held != null) {
                Predicate<Trial> holds = trial -> trial.find(oracle, null) != null
                        && !trial.pollutes
                        && trial.trueCases[oracle.index] == held.trueCases[oracle.index]
                        && !inputs.mayChangeShared(trial.call);
                trials.add(oracle.isConcreteExample() ? held : shrinker.shrink(held, SHRINKS_OF_A_PASS, holds));
            }
        }
        // The simplest call runs little of the code that a result depends on.
        boolean isAboutResult = oracle.kind == Kind.ENSURES || oracle.kind == Kind.EQUIVALENT;
        if (isAboutResult
                && !trials.isEmpty()
                && !evidence.first.call.contains(Recipe::isNull)
                && evidence.first.cost() < trials.get(0).cost() + COST_ALLOWANCE) {
            trials.add(evidence.first);
        }
        for (Trial trial : trials) {
            Verdict verdict = trial.find(oracle, null);
            if (calls.add(trial.call)) {
                found.add(witnesses.of(trial, verdict, null));
            }
        }
    }
}
