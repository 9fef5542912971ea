package docoracle.search;

import docoracle.values.Recipe;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The calls on which an oracle that pins the result down has held. Each is a test that a wrong result would fail, so
 * more of them are worth keeping than of the others: one for each edge and each tie, and a few with no special value.
 */
final class Samples {
    private static final int GENERAL_LIMIT = 3;

    private final Map<Integer, Trial> cheapest = new TreeMap<>();
    private final List<Trial> general = new ArrayList<>();
    private final List<Trial> all = new ArrayList<>();

    /** A number for each edge that the trial took, and for each branch at which two equal numbers were ordered. */
    static BitSet marks(Trial trial) {
        BitSet marks = new BitSet();
        trial.trace.edges().stream().forEach(edge -> marks.set(2 * edge));
        trial.trace.ties().stream().forEach(edge -> marks.set(2 * edge + 1));
        return marks;
    }

    void add(Trial trial) {
        marks(trial).stream()
                .forEach(mark -> cheapest.merge(mark, trial, (kept, own) -> own.cost() < kept.cost() ? own : kept));
        if (Magnitude.of(trial.call) != Magnitude.EXTREME && !trial.trace.isUnsettled()) {
            all.add(trial);
            general.add(trial);
            general.sort(Comparator.comparingDouble(Samples::generality).reversed());
            general.subList(Math.min(GENERAL_LIMIT, general.size()), general.size())
                    .clear();
        }
    }

    /** In an order that does not depend on how the edges were numbered. */
    List<Trial> covering() {
        return cheapest.values().stream()
                .distinct()
                .sorted(Comparator.comparingDouble(Trial::cost).thenComparing(trial -> trial.call.toString()))
                .toList();
    }

    /** With 0 and 1, or two equal operands, a sum is often a difference or a product too. */
    List<Trial> general() {
        return general;
    }

    /** So many of those that are fit, from the simplest to the longest. Two calls on one path can differ in a sum. */
    List<Trial> spread(Predicate<Trial> isFit, int count) {
        List<Trial> fit = all.stream()
                .filter(isFit)
                .sorted(Comparator.comparingDouble(Trial::cost))
                .toList();
        return IntStream.rangeClosed(1, fit.isEmpty() ? 0 : count)
                .mapToObj(step -> fit.get((fit.size() - 1) * step / count))
                .distinct()
                .toList();
    }

    private static double generality(Trial trial) {
        Set<Object> telling = new HashSet<>();
        int[] literals = {0};
        trial.call.forEach(part -> {
            if (part instanceof Recipe.Literal literal && literal.value() != null) {
                literals[0]++;
                if (!(literal.value() instanceof Number number) || Math.abs(number.doubleValue()) > 1) {
                    telling.add(literal.value());
                }
            }
        });
        // A long call is hard to read, however many values it has.
        return Math.min(telling.size(), 4) - (literals[0] - Math.min(telling.size(), 4)) / 2.0 - trial.cost() / 100;
    }
}
