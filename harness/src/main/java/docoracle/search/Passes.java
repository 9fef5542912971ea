package docoracle.search;

import docoracle.search.Innocence.Oddity;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Scalars;
import docoracle.wire.OraclePlan.Kind;
import docoracle.wire.Witness;
import docoracle.wire.Witness.Held;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The calls that may be worth a test: the simplest for each case of each guard, and then those that lie at a new
 * boundary of a guard or take a new branch. docoracle makes the last choice, as it knows what each assertion is worth.
 */
final class Passes {
    private static final int SHRINKS = 30;
    private static final int BOUNDARIES_LIMIT = 4;
    private static final int BRANCHES_LIMIT = 5;
    private static final int SAMPLES_LIMIT = 10;
    /** A proposed property has one test for all its calls, so a further call costs a line or two. */
    private static final int SPREAD = 6;
    /** How much longer than the member's simplest test another may be. */
    private static final double COST_ALLOWANCE = 45;
    /** The kinds that a test can assert, the most telling first. */
    private static final List<Kind> TELLING =
            List.of(Kind.EQUIVALENT, Kind.PROPERTY, Kind.ENSURES, Kind.EXAMPLE, Kind.THROWS, Kind.ACCEPTS, Kind.HOLDS);

    private final Plan plan;
    private final Runner runner;
    private final Inputs inputs;
    private final Exploration exploration;
    private final Shrinker shrinker;
    private final Witnesses witnesses;

    private final List<Witness> found = new ArrayList<>();
    private final List<Trial> chosen = new ArrayList<>();
    /** For each oracle, the branches of the chosen calls on which it held. */
    private final Map<Oracle, BitSet> covered = new HashMap<>();

    private final Set<Call> sampled = new HashSet<>();
    private final Set<Boundary> touched = new HashSet<>();
    /** A number for each branch and each boundary. */
    private final Map<Object, Integer> marks = new HashMap<>();

    /** One step in this slot's number turns these cases, a bit mask for each oracle. */
    private record Boundary(int slot, int step, List<Long> turned) {}

    Passes(Plan plan, Runner runner, Inputs inputs, Exploration exploration, Shrinker shrinker, Witnesses witnesses) {
        this.plan = plan;
        this.runner = runner;
        this.inputs = inputs;
        this.exploration = exploration;
        this.shrinker = shrinker;
        this.witnesses = witnesses;
        plan.oracles.forEach(oracle -> covered.put(oracle, new BitSet()));
    }

    /** Adds the branches of the chosen calls to those that earlier members' have taken. */
    List<Witness> choose(BitSet tested) {
        plan.oracles.forEach(this::addCases);
        if (!chosen.isEmpty()) {
            addBoundaries();
            addBranches(tested);
            addSamples();
        }
        chosen.forEach(trial -> tested.or(trial.trace.edges()));
        return found;
    }

    private void addCases(Oracle oracle) {
        Trial[] simplest = exploration.evidence.get(oracle.index).held;
        for (int option = 0; option < simplest.length; option++) {
            Trial held = simplest[option];
            if (held != null) {
                Predicate<Trial> shows = trial -> isLike(trial, held, oracle);
                Trial trial = shrinker.shrink(held, oracle.isConcreteExample() ? 0 : SHRINKS, shows);
                add(trial, oracle, option, false);
            }
        }
    }

    private void addBoundaries() {
        Set<Call> calls = new LinkedHashSet<>();
        chosen.stream()
                .sorted(Comparator.comparingDouble(Trial::cost))
                .limit(2)
                .forEach(base -> calls.addAll(inputs.boundaries(base.call)));
        int left = BOUNDARIES_LIMIT;
        for (Call call : calls) {
            Trial trial = left > 0 && inputs.isFair(call) ? runner.run(call) : null;
            Oracle oracle =
                    trial == null ? null : asserted(trial).stream().findFirst().orElse(null);
            if (oracle != null && !touched.containsAll(boundaries(trial))) {
                addExtra(trial, oracle);
                left--;
            }
        }
    }

    private void addBranches(BitSet tested) {
        List<Trial> pool = new ArrayList<>();
        exploration.evidence.stream().filter(own -> own.first != null).forEach(own -> pool.add(own.first));
        pool.addAll(exploration.novel);
        double allowed = chosen.stream().mapToDouble(Trial::cost).min().orElseThrow() + COST_ALLOWANCE;
        for (int left = BRANCHES_LIMIT, tries = 2 * left; left > 0 && tries > 0; tries--) {
            Trial best = null;
            Oracle oracle = null;
            BitSet gain = new BitSet();
            for (Trial trial : pool) {
                for (Oracle own : asserted(trial)) {
                    BitSet fresh = without(trial.trace.edges(), covered.get(own));
                    if (isShallow(own, trial.call)) {
                        fresh.andNot(tested);
                    }
                    if (fresh.cardinality() > gain.cardinality()) {
                        best = trial;
                        oracle = own;
                        gain = fresh;
                    }
                }
            }
            if (best == null) {
                return;
            }
            pool.removeAll(List.of(best));
            Trial trial = shrunk(best, oracle, gain);
            if (trial.cost() <= allowed) {
                addExtra(trial, oracle);
                left--;
            }
        }
    }

    /** They are not shrunk, since the simplest values are those that hide a wrong operator. */
    private void addSamples() {
        double allowed = chosen.stream().mapToDouble(Trial::cost).min().orElseThrow() + COST_ALLOWANCE;
        BitSet seen = new BitSet();
        chosen.stream().filter(trial -> pinning(trial) != null).forEach(trial -> seen.or(Samples.marks(trial)));
        Predicate<Trial> isFit = trial -> trial.cost() <= allowed
                && pinning(trial) != null
                && chosen.stream().noneMatch(other -> other.call.equals(trial.call));
        for (Trial trial : exploration.samples.general()) {
            if (isFit.test(trial)) {
                addSample(trial, seen);
            }
        }
        if (plan.isOfProposal()) {
            exploration.samples.spread(isFit, SPREAD).forEach(trial -> addSample(trial, seen));
        }
        for (int left = SAMPLES_LIMIT; left > 0; left--) {
            Trial best = exploration.samples.covering().stream()
                    .filter(isFit)
                    .max(Comparator.comparingInt(
                            trial -> without(Samples.marks(trial), seen).cardinality()))
                    .orElse(null);
            if (best == null || without(Samples.marks(best), seen).isEmpty()) {
                return;
            }
            addSample(best, seen);
        }
    }

    private void addSample(Trial trial, BitSet seen) {
        seen.or(Samples.marks(trial));
        sampled.add(trial.call);
        addExtra(trial, pinning(trial));
    }

    private Oracle pinning(Trial trial) {
        return asserted(trial).stream().filter(own -> own.pins).findFirst().orElse(null);
    }

    /**
     * Whether the assertion would tell no more of a branch than another member's test does, as with "never null" and
     * "returns this". Each of a builder's methods is not to get a test for each branch of the code that they share.
     */
    private static boolean isShallow(Oracle oracle, Call call) {
        boolean speaksOfArguments = oracle.named > 1;
        return oracle.kind == Kind.ENSURES
                ? !speaksOfArguments && !call.type().raw().isPrimitive()
                : oracle.acts || oracle.kind == Kind.ACCEPTS || oracle.kind == Kind.THROWS;
    }

    private Trial shrunk(Trial start, Oracle oracle, BitSet branches) {
        return shrinker.shrink(
                start,
                SHRINKS,
                trial -> isLike(trial, start, oracle)
                        && asserted(trial).contains(oracle)
                        && without(branches, trial.trace.edges()).isEmpty());
    }

    private static BitSet without(BitSet all, BitSet some) {
        BitSet rest = (BitSet) all.clone();
        rest.andNot(some);
        return rest;
    }

    private boolean isLike(Trial trial, Trial other, Oracle oracle) {
        return holds(trial, oracle) && trial.trueCases[oracle.index] == other.trueCases[oracle.index];
    }

    private boolean holds(Trial trial, Oracle oracle) {
        return trial.counts()
                && trial.find(oracle, null) != null
                && !trial.pollutes
                && !inputs.mayChangeShared(trial.call);
    }

    /**
     * The oracles for which this call could be one test more. Such a test also claims that the call is permitted, so
     * it has no odd object, and no null of which the text does not speak.
     */
    private List<Oracle> asserted(Trial trial) {
        List<Oracle> held = plan.oracles.stream()
                .filter(oracle -> TELLING.contains(oracle.kind) && trial.isTrue(oracle) && holds(trial, oracle))
                .toList();
        long spoken = held.stream().mapToLong(trial::slotsOf).reduce(0, (all, own) -> all | own);
        Call call = trial.call;
        boolean hasStrayNull = IntStream.range(call.firstSlot(), call.slots())
                .anyMatch(
                        slot -> (spoken >> slot & 1) == 0 && call.operand(slot).contains(Recipe::isNull));
        boolean isClean = trial.verdicts.stream().allMatch(verdict -> verdict.broken() == null);
        return held.stream()
                .filter(oracle -> !hasStrayNull && isClean && trial.demands <= 1 && !oracle.isConcreteExample())
                .filter(oracle -> exploration.oddity(trial, oracle) == Oddity.NONE)
                .sorted(Comparator.comparingInt(oracle -> TELLING.indexOf(oracle.kind)))
                .toList();
    }

    private Set<Boundary> boundaries(Trial trial) {
        Set<Boundary> found = new LinkedHashSet<>();
        for (int slot : plan.probes.stream().map(Plan.Probe::slot).distinct().toList()) {
            Object value = trial.call.operand(slot) instanceof Recipe.Literal literal ? literal.value() : null;
            Object number = value instanceof Character character ? Integer.valueOf(character) : value;
            if (!(number instanceof Number centre)) {
                continue;
            }
            for (Recipe.Literal near :
                    Scalars.around(trial.call.operand(slot).type().raw(), centre)) {
                Call call = trial.call.with(slot, near);
                Trial other = call.equals(trial.call) || !inputs.isFair(call) ? null : runner.run(call);
                if (other != null && other.wasBuilt && !Arrays.equals(trial.trueCases, other.trueCases)) {
                    double its = near.value() instanceof Number own ? own.doubleValue() : (char) near.value();
                    List<Long> turned = IntStream.range(0, trial.trueCases.length)
                            .mapToObj(index -> plan.oracles.get(index).kind == Kind.EXAMPLE
                                    ? 0
                                    : trial.trueCases[index] ^ other.trueCases[index])
                            .toList();
                    if (turned.stream().anyMatch(cases -> cases != 0)) {
                        found.add(new Boundary(slot, Double.compare(its, centre.doubleValue()), turned));
                    }
                }
            }
        }
        return found;
    }

    private void addExtra(Trial trial, Oracle oracle) {
        add(trial, oracle, Long.numberOfTrailingZeros(trial.trueCases[oracle.index]), true);
    }

    private void add(Trial trial, Oracle oracle, int option, boolean isExtra) {
        List<Held> held = new ArrayList<>(List.of(new Held(oracle.index, option)));
        long named = oracle.named;
        covered.get(oracle).or(trial.trace.edges());
        for (Oracle other : plan.oracles) {
            long cases = trial.trueCases[other.index];
            // A call that meets two cases shows neither alone.
            boolean mayRide = other.kind == Kind.ENSURES || other.kind == Kind.ACCEPTS;
            if (other != oracle && mayRide && Long.bitCount(cases) == 1 && holds(trial, other)) {
                boolean canName = oracle.kind == Kind.ENSURES || oracle.kind == Kind.ACCEPTS;
                if (canName || other.named == 0) {
                    held.add(new Held(other.index, Long.numberOfTrailingZeros(cases)));
                    named |= other.named;
                    covered.get(other).or(trial.trace.edges());
                }
            }
        }
        Set<Boundary> boundaries = boundaries(trial);
        touched.addAll(boundaries);
        List<Object> reached = new ArrayList<>(boundaries);
        trial.trace.edges().stream().forEach(reached::add);
        if (sampled.contains(trial.call)) {
            reached.add(trial.call);
        }
        List<Integer> numbers = reached.stream()
                .map(mark -> marks.computeIfAbsent(mark, key -> marks.size()))
                .sorted()
                .toList();
        chosen.add(trial);
        List<Integer> edges = boundaries.stream().map(Boundary::slot).toList();
        Witness.Pass pass = new Witness.Pass(held, isExtra, numbers, Features.of(trial.call, plan, edges));
        found.add(witnesses.ofPass(trial, oracle, named, pass));
    }
}
