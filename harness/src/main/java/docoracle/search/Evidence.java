package docoracle.search;

import docoracle.search.Trial.Excused;
import docoracle.search.Trial.Verdict;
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

/** What all calls so far show of one oracle. */
final class Evidence {
    private static final int FAILURES_LIMIT = 12;

    /** The calls that broke the oracle in one way: the simplest, and the traits of each. */
    static final class Failure {
        final Rule rule;
        final Set<Set<String>> traits = new LinkedHashSet<>();
        Trial trial;
        int calls = 1;
        /** Null until the doubts about it have been looked into, and if none applies. */
        Excuse excuse;

        Failure(Rule rule, Trial trial, Set<String> traits) {
            this.rule = rule;
            this.trial = trial;
            this.traits.add(traits);
        }
    }

    /** For each case of the guard, the simplest call on which the oracle held, or null. */
    final Trial[] held;
    /** The first call on which it held. The search starts with ordinary values. */
    Trial first;
    /** The cases that some call has made true. */
    long reached;

    private final Map<List<Object>, Failure> failures = new LinkedHashMap<>();
    /** Those beyond the limit, which are only counted. */
    private final Map<Rule, Failure> surplus = new EnumMap<>(Rule.class);

    private final Map<String, Integer> heldWithTrait = new HashMap<>();
    private int timesHeld;

    Evidence(int cases) {
        held = new Trial[cases];
    }

    void add(Trial trial, Verdict verdict, Set<String> traits) {
        if (verdict.broken() != null) {
            addFailure(trial, verdict.broken(), traits);
            return;
        }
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

    private void addFailure(Trial trial, Rule rule, Set<String> traits) {
        List<Object> key = List.of(rule, Crashes.fingerprint(trial.thrown));
        Failure failure = failures.get(key);
        if (failure != null) {
            failure.calls++;
            failure.traits.add(traits);
            failure.trial = trial.cost() < failure.trial.cost() ? trial : failure.trial;
        } else if (failures.size() < FAILURES_LIMIT) {
            failures.put(key, new Failure(rule, trial, traits));
        } else if (surplus.putIfAbsent(rule, new Failure(rule, trial, traits)) != null) {
            surplus.get(rule).calls++;
        }
    }

    /** Counts the failures that were excused, and those that were passed over though their rule has no finding. */
    void countUnreported(Oracle oracle, Set<Rule> reported, Excuses excuses) {
        List<Failure> all = new ArrayList<>(failures.values());
        all.addAll(surplus.values());
        for (Failure failure : all) {
            if (failure.excuse != null || !reported.contains(failure.rule)) {
                Excuse excuse = failure.excuse == null ? Excuse.NOT_EXAMINED : failure.excuse;
                excuses.add(new Excused(oracle, excuse), failure.trial, failure.calls);
            }
        }
    }

    /** The simplest first. */
    Collection<Failure> failures() {
        List<Failure> sorted = new ArrayList<>(failures.values());
        sorted.sort(Comparator.comparingDouble(failure -> failure.trial.cost()));
        return sorted;
    }

    boolean hasHeld() {
        return timesHeld > 0;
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
