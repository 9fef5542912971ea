package docoracle.search;

import docoracle.containment.Incident;
import docoracle.search.Innocence.Oddity;
import docoracle.search.Trial.Verdict;
import docoracle.values.Dialogue.Cue;
import docoracle.values.Draw.Mood;
import docoracle.values.Nudges;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Steps;
import docoracle.values.Stubs;
import docoracle.wire.OraclePlan.Kind;
import docoracle.wire.Rule;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Looks for calls of one member that make each case of each guard true. It starts from ordinary calls,
 * tries each special value in them, and then changes at random the calls that showed something new.
 */
final class Exploration {
    private static final int STARTS = 40;
    private static final int BASES = 2;
    private static final int RETURNING_LIMIT = 4;
    private static final int STATE_TURNS = 6;
    /** While a case is unreached, the search goes on for this many times its usual attempts. */
    private static final int PERSISTENCE = 6;

    /** A property has no guards to aim at, and was written to be searched, so it gets this many times the attempts. */
    private static final int ZEAL = 5;

    private static final int NUDGES = 12;
    /** So many calls that take new edges earn the usual attempts again. */
    private static final int EDGES_PER_ROUND = 20;

    private static final int INCIDENTS_LIMIT = 40;
    private static final int HEAVY_CALLS = 2;
    private static final long EFFORT_LIMIT = 2_000_000;

    final List<Evidence> evidence = new ArrayList<>();
    final Evidence crashes = new Evidence(0);
    final Excuses excuses = new Excuses();
    final Misuse misuse = new Misuse();
    /** The calls that were made and that count. */
    final List<Call> made = new ArrayList<>();
    /** The first few of them that returned with no exception demanded. */
    final List<Call> returning = new ArrayList<>();

    /** Those that took an edge, or asked a stub something, which no earlier one had. */
    final List<Trial> novel = new ArrayList<>();

    final Samples samples = new Samples();

    int returned;
    /** The first call that had to be stopped, other than for the size of its numbers. */
    Trial stopped;

    private final Job job;
    private final Plan plan;
    private final Runner runner;
    private final Inputs inputs;
    private final Innocence innocence;
    private final long effortAtStart;
    private final Set<Call> tried = new HashSet<>();
    private final Set<List<Object>> behaviours = new HashSet<>();
    private final List<Call> corpus = new ArrayList<>();
    private final BitSet edges = new BitSet();
    private final Set<Method> questions = new HashSet<>();
    /** How many of the novel trials have been followed up. */
    private int followed;

    private int incidents;
    private int heavyCalls;

    Exploration(Job job, Plan plan, Runner runner, Inputs inputs, Innocence innocence) {
        this.job = job;
        this.plan = plan;
        this.runner = runner;
        this.inputs = inputs;
        this.innocence = innocence;
        this.effortAtStart = job.containment().effort();
        plan.oracles.forEach(oracle -> evidence.add(new Evidence(oracle.cases.size())));
    }

    void run() {
        List<Call> bases = bases();
        for (Oracle row : plan.oracles) {
            for (int draw = 0;
                    row.kind == Kind.EXAMPLE && row.isUsable() && draw < (row.isConcreteExample() ? 1 : 6);
                    draw++) {
                Call call = inputs.example(row, draw == 0 ? Mood.ORDINARY : Mood.VARIED);
                if (call != null && tried.add(call)) {
                    record(runner.run(call));
                }
            }
        }
        for (Call base : bases) {
            inputs.boundaries(base).forEach(this::attempt);
            inputs.relatives(base).forEach(this::attempt);
            sweep(base, 0);
        }
        if (!bases.isEmpty() && bases.get(0).firstSlot() == 0 && plan.relatesReceiverToArguments()) {
            // Each receiver has boundaries of its own.
            for (Call call : inputs.sweep(bases.get(0), 0)) {
                (isSpent() ? List.<Call>of() : inputs.boundaries(call)).forEach(this::attempt);
            }
        }
        for (int turn = 0; turn < STATE_TURNS && !bases.isEmpty() && !isComplete(); turn++) {
            inputs.states(turn == 0 ? bases.get(0) : inputs.fresh(Mood.VARIED)).forEach(this::attempt);
        }
        if (!bases.isEmpty() && !isComplete()) {
            attemptEnded(bases.get(0));
        }
        for (int slot = 1; !bases.isEmpty() && slot < bases.get(0).slots(); slot++) {
            inputs.suggested(bases.get(0), slot).forEach(this::attempt);
            inputs.kinds(bases.get(0), slot).forEach(this::attempt);
        }
        // With no oracle there is only a crash to find.
        int attempts = plan.oracles.isEmpty() ? job.attempts() / 4 : job.attempts() * (plan.isOfProperty() ? ZEAL : 1);
        int progress = 0;
        for (int turn = 0; turn < attempts * (isComplete() ? 1 : PERSISTENCE) + progress && !isSpent(); turn++) {
            // Each new edge earns more turns, so the time goes to the members that have more to show.
            progress = Math.min(progress + followUp() * job.attempts() / EDGES_PER_ROUND, PERSISTENCE * job.attempts());
            boolean isFresh = corpus.isEmpty() || turn % 4 == 0;
            attempt(
                    isFresh
                            ? inputs.fresh(turn % 8 == 0 ? Mood.VARIED : Mood.WILD)
                            : inputs.mutated(inputs.pick(corpus)));
        }
        // A promise that holds on ordinary calls is most often broken by a shortcut for a degenerate one.
        for (Oracle oracle : plan.oracles) {
            for (Trial held : evidence.get(oracle.index).held.clone()) {
                if (held != null && oracle.kind != Kind.EXAMPLE) {
                    sweep(held.call, held.slotsOf(oracle));
                }
            }
        }
    }

    /** Little is promised of a closed object, so one is used only for a case that no other has made true. */
    private void attemptEnded(Call base) {
        for (Call call : inputs.states(base, true)) {
            Trial trial = isSpent() || tried.contains(call) || !inputs.isFair(call) ? null : runner.run(call);
            if (trial != null
                    && plan.oracles.stream()
                            .anyMatch(own -> (trial.trueCases[own.index] & ~evidence.get(own.index).reached) != 0)) {
                tried.add(call);
                record(trial);
            }
        }
    }

    /** Turns the comparisons and the stubs' answers of the trials that took new edges. Gives the number of those. */
    private int followUp() {
        int first = followed;
        for (; followed < novel.size() && followed < job.attempts(); followed++) {
            Trial trial = novel.get(followed);
            Nudges.of(trial.call, trial.trace, edges, NUDGES).forEach(call -> attempt((Call) call));
            inputs.answers(trial.call).forEach(this::attempt);
        }
        return followed - first;
    }

    /** Leaves to later members what the new edges led to: a result, or the receiver in another state. */
    void shareObjects() {
        for (Trial trial : novel) {
            Call call = trial.call;
            boolean isFit = trial.returned()
                    && trial.demands == 0
                    && !trial.pollutes
                    && Magnitude.isPlain(call)
                    && !call.contains(Recipe.Alias.class::isInstance)
                    && trial.verdicts.stream().allMatch(verdict -> verdict.breach() == null)
                    && oddity(trial, null) == Oddity.NONE;
            if (isFit && call.firstSlot() == 0 && job.values().steps().mayChange(call)) {
                job.values().offer(new Recipe.Step(call));
            }
            if (isFit && trial.result != null && Modifier.isPublic(call.callee().getModifiers())) {
                job.values().offer(call);
            }
        }
    }

    /** A few plain calls that return or, failing that, that can be built. */
    private List<Call> bases() {
        List<Call> good = new ArrayList<>();
        List<Call> fallback = new ArrayList<>();
        for (int turn = 0; turn < STARTS && good.size() < BASES; turn++) {
            Trial trial = attempt(inputs.fresh(turn < 4 ? Mood.ORDINARY : Mood.VARIED));
            if (trial != null && trial.wasBuilt) {
                (trial.returned() && trial.demands == 0 ? good : fallback).add(trial.call);
            }
        }
        return good.isEmpty() ? fallback.subList(0, Math.min(BASES, fallback.size())) : good;
    }

    /** Tries each special value in each slot but the kept ones. */
    void sweep(Call call, long kept) {
        for (int slot = call.firstSlot(); slot < call.slots(); slot++) {
            if ((kept >> slot & 1) == 0) {
                inputs.sweep(call, slot).forEach(this::attempt);
            }
        }
    }

    /** Null if the call was not tried. */
    Trial attempt(Call call) {
        return isSpent() || !inputs.isFair(call) || !tried.add(call) ? null : record(runner.run(call));
    }

    private Trial record(Trial trial) {
        trial.pollutes |= inputs.mayChangeShared(trial.call);
        returned += trial.returned() ? 1 : 0;
        trial.excused.forEach(excused -> excuses.add(excused, trial, 1));
        if (trial.incident != null) {
            learnFrom(trial);
            return trial;
        }
        misuse.observe(trial);
        if (trial.wasCalled) {
            made.add(trial.call);
        }
        if (trial.returned() && trial.demands == 0 && returning.size() < RETURNING_LIMIT) {
            returning.add(trial.call);
        }
        Object ending = !trial.wasCalled ? "invalid" : trial.thrown == null ? "returned" : trial.thrown.getClass();
        boolean asksAnew = questions.addAll(
                Stubs.cues(trial.call).stream().map(Cue::method).toList());
        boolean isNovel = trial.trace.extend(edges) || asksAnew;
        if (isNovel) {
            novel.add(trial);
        }
        List<Object> behaviour = List.of(Arrays.hashCode(trial.trueCases), trial.atoms, ending);
        if (trial.wasBuilt && (behaviours.add(behaviour) || isNovel)) {
            corpus.add(trial.call);
        }
        for (Oracle oracle : plan.oracles) {
            evidence.get(oracle.index).wasFalse |= trial.wasBuilt && !trial.isTrue(oracle);
            if (trial.tries(oracle)) {
                evidence.get(oracle.index).reached |= oracle.isOrder() ? 1 : trial.trueCases[oracle.index];
            }
        }
        Set<String> traits = trial.verdicts.isEmpty() ? Set.of() : Traits.of(trial.call, plan);
        for (Verdict verdict : trial.verdicts) {
            Oracle oracle = verdict.oracle();
            (oracle == null ? crashes : evidence.get(oracle.index)).add(trial, verdict, oddity(trial, oracle), traits);
        }
        if (job.wantsPasses() && plan.oracles.stream().anyMatch(oracle -> isSample(trial, oracle))) {
            samples.add(trial);
        }
        return trial;
    }

    private boolean isSample(Trial trial, Oracle oracle) {
        return oracle.pins
                && trial.isTrue(oracle)
                && trial.find(oracle, null) != null
                && trial.verdicts.stream().allMatch(verdict -> verdict.broken() == null)
                && oddity(trial, oracle) == Oddity.NONE;
    }

    /** The oracle is null for a crash. The author of an example had its very arguments in mind. */
    Oddity oddity(Trial trial, Oracle oracle) {
        Oddity own =
                innocence.of(trial.call, oracle != null && oracle.kind == Kind.EXAMPLE ? -1 : trial.slotsOf(oracle));
        // A crash on a null or a bad index is known to be the caller's doing, and has a rule that says so.
        boolean mayBeMisuse = own == Oddity.NONE
                && oracle == null
                && trial.thrown != null
                && trial.find(null, Rule.UNDOCUMENTED_NULL) == null
                && trial.find(null, Rule.UNDOCUMENTED_BOUNDS) == null;
        boolean hasOddPast = own == Oddity.NONE
                && oracle != null
                && trial.call.firstSlot() == 0
                && (Innocence.isOverdrawn(trial.call.operand(0))
                        || oracle.kind == Kind.ENSURES && Innocence.isEcho(trial.call, trial.result)
                        || oracle.kind == Kind.EQUIVALENT && isSpent(trial.call.operand(0)));
        boolean isMisuse =
                mayBeMisuse && (innocence.isGivenNothing(trial.call) || Misuse.explains(trial.call, trial.thrown));
        return hasOddPast || isMisuse ? Oddity.SLIGHT : own;
    }

    /** Two members need not fail alike on an object that has been closed, or a builder that has built. */
    private boolean isSpent(Recipe receiver) {
        return Steps.history(receiver).stream()
                .anyMatch(step -> job.values().steps().ends(step)
                        || step.callee().getName().equals("build"));
    }

    private void learnFrom(Trial trial) {
        incidents += trial.incident == Incident.STARTED_THREAD || trial.incident == Incident.WAITED ? 8 : 1;
        Magnitude magnitude = Magnitude.of(trial.call);
        if (trial.incident.growsWithNumbers() && magnitude != Magnitude.SMALL) {
            if (++heavyCalls % HEAVY_CALLS == 0) {
                inputs.stayBelow(magnitude);
            }
        } else if (trial.wasBuilt
                && (stopped == null || isWorse(trial.incident, stopped.incident))
                && job.containment().run(() -> job.builder().operands(trial.call)) == null) {
            stopped = trial;
        }
        if (trial.incident == Incident.STRAYED) {
            inputs.suspectPaths(trial.call);
        }
    }

    /** On small numbers a stack overflow is most often the code's fault, and the others are not. */
    private static boolean isWorse(Incident incident, Incident other) {
        return incident == Incident.STACK_OVERFLOW && other != incident;
    }

    private boolean isComplete() {
        for (Oracle oracle : plan.oracles) {
            boolean isOpen = Long.bitCount(evidence.get(oracle.index).reached) < oracle.cases.size();
            if (isOpen && oracle.isUsable() && oracle.kind != Kind.EXAMPLE) {
                return false;
            }
        }
        return true;
    }

    private boolean isSpent() {
        return incidents > INCIDENTS_LIMIT || job.containment().effort() - effortAtStart > EFFORT_LIMIT;
    }
}
