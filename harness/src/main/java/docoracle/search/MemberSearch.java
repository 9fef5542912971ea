package docoracle.search;

import docoracle.containment.Incident;
import docoracle.search.Evidence.Failure;
import docoracle.search.Innocence.Oddity;
import docoracle.search.Trial.Verdict;
import docoracle.values.Draw.Mood;
import docoracle.values.Recipe.Call;
import docoracle.values.Steps;
import docoracle.wire.Excuse;
import docoracle.wire.MemberReport;
import docoracle.wire.Obstacle;
import docoracle.wire.OraclePlan.Kind;
import docoracle.wire.Reach;
import docoracle.wire.Rule;
import docoracle.wire.Script;
import docoracle.wire.Witness;
import docoracle.wire.Witness.Circumstances;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Searches one member, and sums up: a witness for each way in which each oracle held or was broken. */
final class MemberSearch {
    private static final int SHRINKS_OF_A_FAILURE = 200;
    private static final int NEIGHBOURS = 6;

    private final Job job;
    private final Plan plan;
    private final Inputs inputs;
    private final Runner runner;
    private final Exploration exploration;
    private final Innocence innocence;
    private final Blame blame;
    private final Inventions inventions;
    private final Rivals rivals;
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
        innocence = new Innocence(job.catalog()::senses);
        exploration = new Exploration(job, plan, runner, inputs, innocence);
        blame = new Blame(plan, runner, inputs, exploration.returning);
        inventions = new Inventions(runner, inputs);
        rivals = new Rivals(job, plan, member, inputs);
        shrinker = new Shrinker(runner, inputs);
        witnesses = new Witnesses(job, plan, runner);
    }

    /** The report on a member of which no call can be made. */
    static MemberReport unreached(Plan plan, Reach why) {
        return unreached(plan, why, Optional.empty());
    }

    private static MemberReport unreached(Plan plan, Reach why, Optional<Obstacle> obstacle) {
        List<Reach> reach = Collections.nCopies(plan.oracles.size(), why);
        return new MemberReport(reach, List.of(), List.of(), Optional.empty(), obstacle, List.of());
    }

    MemberReport run() {
        if (inputs.lacksReceiver()) {
            return unreached(plan, Reach.NO_RECEIVER, inputs.obstacle());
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
        if (job.wantsPasses()) {
            found.addAll(new Passes(plan, runner, inputs, exploration, shrinker, witnesses).choose(job.tested()));
        }
        exploration.shareObjects();
        List<Reach> reach = plan.oracles.stream().map(this::reach).toList();
        return new MemberReport(
                reach,
                found,
                exploration.excuses.report(
                        witnesses::example,
                        oracle -> exploration.evidence.get(oracle.index).hasHeld()),
                stopped(),
                reach.stream().allMatch(Reach.EXERCISED::equals) ? Optional.empty() : inputs.obstacle(),
                job.builder().threadStarters());
    }

    private Optional<MemberReport.Stopped> stopped() {
        Trial stopped = exploration.stopped;
        // A string that was taken for a path is no loss if a proper path then worked.
        if (stopped == null || stopped.incident == Incident.STRAYED && exploration.returned > 0) {
            return Optional.empty();
        }
        boolean isEndless = stopped.incident == Incident.LOOPED || stopped.incident == Incident.STACK_OVERFLOW;
        boolean isSuspect = isEndless
                && Magnitude.isPlain(stopped.call)
                && !stopped.call.contains(Magnitude::isDegenerate)
                && !stopped.call.contains(Innocence::isStandIn)
                && exploration.oddity(stopped, null) == Oddity.NONE
                && Inventions.part(stopped, null) == Inventions.Part.NONE;
        Script script = witnesses.script(stopped.call, 0, false);
        return Optional.of(new MemberReport.Stopped(stopped.incident.stop(), script, isSuspect));
    }

    private Reach reach(Oracle oracle) {
        if (!oracle.isUsable()) {
            return Reach.DOES_NOT_COMPILE;
        } else if (exploration.evidence.get(oracle.index).reached != 0) {
            return oracle.isOnTrial && isVacuous(oracle) ? Reach.VACUOUS : Reach.EXERCISED;
        } else if (exploration.returned == 0 && exploration.stopped != null) {
            return Reach.NOT_RUN;
        }
        return exploration.made.isEmpty() || exploration.returned == 0 && oracle.needsReturn()
                ? Reach.NO_VALID_CALL
                : Reach.GUARD_NEVER_TRUE;
    }

    /** A precondition cannot fail. It says something if it rules out some call. */
    private boolean isVacuous(Oracle oracle) {
        Evidence evidence = exploration.evidence.get(oracle.index);
        if (oracle.kind == Kind.REQUIRES) {
            return !evidence.wasFalse;
        }
        return evidence.failures().isEmpty() && new Vacuity(job, runner, exploration.made).isVacuous(oracle);
    }

    /** Gives the rules under which it added one. */
    private Set<Rule> addFailures(Oracle oracle, Evidence evidence) {
        for (Failure failure : evidence.failures()) {
            if (failure.oddity != Oddity.NONE) {
                seekInnocent(failure.trial.call);
            }
        }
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
            Optional<Integer> rival = rivals.fitting(
                    oracle, evidence.hasOtherwiseEnded(failure.rule), evidence.failing(failure.rule), exploration.made);
            Circumstances seen = circumstances(trial, rival, evidence.isOdd(failure.rule));
            found.add(
                    witnesses.ofFailure(trial, trial.find(oracle, failure.rule), evidence.extent(failure.rule), seen));
            reported.add(trial.thrown == null ? null : trial.thrown.getClass());
        }
        return done;
    }

    /** Tries the call with its objects mended, and with others in their places. */
    private void seekInnocent(Call odd) {
        innocence.mended(odd).forEach(exploration::attempt);
        inputs.withRealParts(odd).forEach(exploration::attempt);
        exploration.sweep(odd, 0);
    }

    private boolean isExcused(Failure failure, Trial trial, Oracle oracle, Evidence evidence) {
        Verdict verdict = trial.find(oracle, failure.rule);
        failure.excuse = inventions.explain(trial, verdict)
                ? Excuse.INVENTED_ANSWER
                : blame.excuse(trial, verdict, evidence.hasHeld());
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
        List<Failure> failures = new ArrayList<>(exploration.crashes.failures());
        // A crash on a null or a bad index must not hide one of the same class that needs neither.
        failures.sort(Comparator.comparing(failure -> failure.rule != Rule.UNDOCUMENTED_EXCEPTION));
        failures.removeIf(failure -> Inventions.part(failure.trial, null) != Inventions.Part.NONE);
        for (Failure failure : failures) {
            if (reported.add(failure.trial.thrown.getClass())) {
                Trial trial = shrunk(failure.trial, null, failure.rule);
                boolean isMalformed =
                        failure.rule == Rule.UNDOCUMENTED_EXCEPTION && exploration.misuse.isMalformed(trial);
                boolean isOdd = isMalformed || exploration.oddity(trial, null) != Oddity.NONE;
                Circumstances seen = circumstances(trial, Optional.empty(), isOdd);
                found.add(witnesses.ofFailure(trial, trial.find(null, failure.rule), null, seen));
            }
        }
    }

    private Circumstances circumstances(Trial trial, Optional<Integer> rival, boolean isOdd) {
        Call call = trial.call;
        List<Call> history = call.firstSlot() == 0 ? Steps.history(call.operand(0)) : List.of();
        Optional<String> after =
                history.stream().findFirst().map(step -> step.callee().getName());
        Optional<Integer> line = Optional.ofNullable(plan.isOfProposal() ? trial.thrown : null)
                .flatMap(thrown -> Assumed.line(thrown, call.callee().getDeclaringClass()));
        return new Circumstances(rival, isOdd, trial.runsOverride, !isOdd && Magnitude.isPlain(call), after, line);
    }

    private Trial shrunk(Trial failing, Oracle oracle, Rule rule) {
        String fingerprint = Crashes.fingerprint(failing.thrown);
        Oddity oddity = exploration.oddity(failing, oracle);
        Inventions.Part part = Inventions.part(failing, oracle);
        return shrinker.shrink(
                failing,
                SHRINKS_OF_A_FAILURE,
                trial -> trial.find(oracle, rule) != null
                        && Crashes.fingerprint(trial.thrown).equals(fingerprint)
                        && Inventions.part(trial, oracle).compareTo(part) <= 0
                        && exploration.oddity(trial, oracle).compareTo(oddity) <= 0);
    }
}
