package docoracle.search;

import docoracle.search.Innocence.Oddity;
import docoracle.search.Trial.Excused;
import docoracle.search.Trial.Verdict;
import docoracle.values.Recipe.Call;
import docoracle.wire.Excuse;
import docoracle.wire.Extent;
import docoracle.wire.Rule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What all calls so far show of one oracle. */
final class Evidence {
    private static final int FAILURES_LIMIT = 12;

    /** The calls that broke the oracle in one way: the simplest of the most innocent, and the traits of each. */
    static final class Failure {
        final Rule rule;
        final Set<Set<String>> traits = new LinkedHashSet<>();
        final List<Call> calls = new ArrayList<>();
        Trial trial;
        Oddity oddity;
        /** Null until the doubts about it have been looked into, and if none applies. */
        Excuse excuse;

        Failure(Rule rule) {
            this.rule = rule;
        }

        void add(Trial other, Oddity its, Set<String> itsTraits) {
            calls.add(other.call);
            traits.add(itsTraits);
            if (trial == null || its.compareTo(oddity) < 0 || its == oddity && other.cost() < trial.cost()) {
                trial = other;
                oddity = its;
            }
        }
    }

    /** For each case of the guard, the simplest call on which the oracle held, or null. */
    final Trial[] held;
    /** The first call on which it held. The search starts with ordinary values. */
    Trial first;
    /** The cases that some call has made true. */
    long reached;
    /** Whether some inputs made no case true. */
    boolean wasFalse;

    private final Map<List<Object>, Failure> failures = new LinkedHashMap<>();
    /** Those beyond the limit, which are only counted. */
    private final Map<Rule, Failure> surplus = new EnumMap<>(Rule.class);

    private final Map<String, Integer> heldWithTrait = new HashMap<>();
    private int timesHeld;
    private boolean hasHeldInnocently;

    Evidence(int cases) {
        held = new Trial[cases];
    }

    void add(Trial trial, Verdict verdict, Oddity oddity, Set<String> traits) {
        if (verdict.broken() != null) {
            failure(trial, verdict).add(trial, oddity, traits);
            return;
        }
        hasHeldInnocently |= oddity == Oddity.NONE;
        timesHeld++;
        traits.forEach(trait -> heldWithTrait.merge(trait, 1, Integer::sum));
        if (trial.pollutes) {
            return;
        }
        first = first == null ? trial : first;
        for (int index = 0; index < held.length; index++) {
            boolean isCase = (trial.trueCases[verdict.oracle().index] >> index & 1) != 0;
            if (isCase && (held[index] == null || trial.cost() < held[index].cost())) {
                held[index] = trial;
            }
        }
    }

    private Failure failure(Trial trial, Verdict verdict) {
        Rule rule = verdict.broken();
        List<Object> key = List.of(rule, Crashes.fingerprint(trial.thrown), Inventions.part(trial, verdict.oracle()));
        boolean hasRoom = failures.containsKey(key)
                || failures.values().stream().filter(own -> own.rule == rule).count() < FAILURES_LIMIT;
        return hasRoom
                ? failures.computeIfAbsent(key, absent -> new Failure(rule))
                : surplus.computeIfAbsent(rule, Failure::new);
    }

    /** Counts the failures that were excused, and those that were passed over though their rule has no finding. */
    void countUnreported(Oracle oracle, Set<Rule> reported, Excuses excuses) {
        List<Failure> all = new ArrayList<>(failures.values());
        all.addAll(surplus.values());
        for (Failure failure : all) {
            if (failure.excuse != null || !reported.contains(failure.rule)) {
                Excuse excuse = failure.excuse == null ? Excuse.NOT_EXAMINED : failure.excuse;
                excuses.add(new Excused(oracle, excuse), failure.trial, failure.calls.size());
            }
        }
    }

    /** The most innocent first, and of those the simplest. */
    Collection<Failure> failures() {
        List<Failure> sorted = new ArrayList<>(failures.values());
        sorted.sort(Comparator.<Failure, Oddity>comparing(failure -> failure.oddity)
                .thenComparingDouble(failure -> failure.trial.cost()));
        return sorted;
    }

    boolean hasHeld() {
        return timesHeld > 0;
    }

    /** Whether some call that tried the oracle did not break it in this way. */
    boolean hasOtherwiseEnded(Rule rule) {
        return hasHeld() || failures.values().stream().anyMatch(failure -> failure.rule != rule);
    }

    /** The calls that broke this rule, and have no excuse. */
    List<Call> failing(Rule rule) {
        return unexcused(rule).flatMap(failure -> failure.calls.stream()).toList();
    }

    /** Whether the oddness of the calls that broke this rule may be all that is wrong. */
    boolean isOdd(Rule rule) {
        Oddity least = unexcused(rule)
                .map(failure -> failure.oddity)
                .min(Comparator.naturalOrder())
                .orElse(Oddity.NONE);
        return least == Oddity.GRAVE || least == Oddity.SLIGHT && hasHeldInnocently;
    }

    private Stream<Failure> unexcused(Rule rule) {
        return failures.values().stream().filter(failure -> failure.rule == rule && failure.excuse == null);
    }

    /** Whether the oracle was broken by every call that tried it, by degenerate ones alone, or by some. */
    Extent extent(Rule rule) {
        if (timesHeld == 0) {
            return new Extent.Always();
        }
        List<Set<String>> calls = failures.values().stream()
                .filter(failure -> failure.rule == rule)
                .flatMap(failure -> failure.traits.stream())
                .toList();
        // The rarer a trait is where the oracle held, the more it tells.
        List<String> traits = calls.stream()
                .flatMap(Set::stream)
                .distinct()
                .filter(trait -> timesHeldWith(trait) < timesHeld)
                .sorted(Comparator.comparingInt(this::timesHeldWith))
                .toList();
        List<String> common = traits.stream()
                .filter(trait -> calls.stream().allMatch(call -> call.contains(trait)))
                .toList();
        if (!common.isEmpty()) {
            String first = common.get(0);
            // A trait that the oracle also survives is only half of the story.
            String rest = common.stream()
                    .filter(other -> timesHeldWith(first) > 0 && !other.split(" ")[0].equals(first.split(" ")[0]))
                    .findFirst()
                    .map(other -> " and " + other)
                    .orElse("");
            return new Extent.OnlyWhen(first + rest);
        }
        for (int second = 1; second < traits.size() && 2 * timesHeldWith(traits.get(second)) < timesHeld; second++) {
            String other = traits.get(second);
            for (String one : traits.subList(0, second)) {
                if (calls.stream().allMatch(call -> call.contains(one) || call.contains(other))) {
                    return new Extent.OnlyWhen(one + " or " + other);
                }
            }
        }
        return new Extent.Sometimes();
    }

    private int timesHeldWith(String trait) {
        return heldWithTrait.getOrDefault(trait, 0);
    }
}
