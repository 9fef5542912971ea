package docoracle.search;

import docoracle.search.Trial.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What all calls so far show of one oracle. */
final class Evidence {
    private static final int FAILURES_LIMIT = 12;

    /** The calls that broke the oracle in one way: the simplest, and the traits that all of them had. */
    static final class Failure {
        final Rule rule;
        final Set<String> traits;
        Trial trial;

        Failure(Rule rule, Trial trial, Set<String> traits) {
            this.rule = rule;
            this.trial = trial;
            this.traits = traits;
        }
    }

    /** For each case of the guard, the simplest call on which the oracle held, or null. */
    final Trial[] held;
    /** The first call on which it held. The search starts with ordinary values. */
    Trial first;
    /** The cases that some call has made true. */
    long reached;

    private final Map<List<Object>, Failure> failures = new LinkedHashMap<>();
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
            failure.traits.retainAll(traits);
            failure.trial = trial.cost() < failure.trial.cost() ? trial : failure.trial;
        } else if (failures.size() < FAILURES_LIMIT) {
            failures.put(key, new Failure(rule, trial, new LinkedHashSet<>(traits)));
        }
    }

    /** The simplest first. */
    Collection<Failure> failures() {
        List<Failure> sorted = new ArrayList<>(failures.values());
        sorted.sort(Comparator.comparingDouble(failure -> failure.trial.cost()));
        return sorted;
    }

    /** Whether the oracle was broken by every call that tried it, by degenerate ones alone, or by some. */
    Object extent(Failure failure) {
        if (timesHeld == 0) {
            return "always";
        }
        return failure.traits.stream()
                .filter(trait -> heldWithTrait.getOrDefault(trait, 0) < timesHeld)
                .filter(trait -> failures.values().stream().allMatch(other -> other.rule != failure.rule || other.traits.contains(trait)))
                .min(Comparator.comparingInt(trait -> heldWithTrait.getOrDefault(trait, 0)))
                .<Object>map(trait -> Map.of("only-when", trait))
                .orElse("sometimes");
    }
}
