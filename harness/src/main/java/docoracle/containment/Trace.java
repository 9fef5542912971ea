package docoracle.containment;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The way that a run took through the code under test: the edges of its branches, and what it compared. */
public final class Trace {
    public static final int NO_EDGE = -1;

    private static final int COMPARISONS_LIMIT = 96;
    private static final int TABLES_LIMIT = 3;

    /** How the code related two values. */
    public enum Kind {
        /** Either might have been the other, or next to it. */
        EQUAL,
        /** The first text lacked the second. */
        PART,
        /** The text had to match the regular expression. */
        PATTERN,
        /** The first text had to be like the second: a date, a currency, a key of a table. */
        FORMAT
    }

    /** The edge is the one that was not taken, if that is known. */
    public record Comparison(Kind kind, Object seen, Object wanted, int otherEdge) {}

    private final BitSet edges = new BitSet();
    private final BitSet ties = new BitSet();
    private final List<Comparison> comparisons = new ArrayList<>();
    private final List<Object> tables = new ArrayList<>();
    private boolean isUnsettled;
    /** The operands of a comparison whose result the next branch tests. */
    private Number left;

    private Number right;

    /** None if the run drew on chance, a clock or an identity: results must not depend on those. */
    public BitSet edges() {
        return isUnsettled ? new BitSet() : edges;
    }

    /** The branches, by their first edges, at which two equal numbers were ordered. */
    public BitSet ties() {
        return isUnsettled ? new BitSet() : ties;
    }

    /** In the order in which they were made, and for each edge only the first. Chance seldom makes a text. */
    public List<Comparison> comparisons() {
        return comparisons.stream()
                .filter(comparison -> !isUnsettled || comparison.seen instanceof String)
                .toList();
    }

    public boolean isUnsettled() {
        return isUnsettled;
    }

    /** Adds its edges to these, and says whether any was new. */
    public boolean extend(BitSet known) {
        boolean isNew = false;
        for (int edge = edges.nextSetBit(0); edge >= 0 && !isUnsettled; edge = edges.nextSetBit(edge + 1)) {
            isNew |= !known.get(edge);
            known.set(edge);
        }
        return isNew;
    }

    void unsettle() {
        isUnsettled = true;
    }

    /** Whether this is the first time. */
    boolean take(int edge) {
        left = null;
        boolean isNew = !edges.get(edge);
        edges.set(edge);
        return isNew;
    }

    void branch(int firstEdge, boolean outcome, int one, int other) {
        Number earlier = left;
        if (take(outcome ? firstEdge + 1 : firstEdge)) {
            int untaken = outcome ? firstEdge : firstEdge + 1;
            add(
                    earlier == null
                            ? new Comparison(Kind.EQUAL, one, other, untaken)
                            : new Comparison(Kind.EQUAL, earlier, right, untaken));
        }
    }

    void order(int firstEdge, boolean outcome, int one, int other) {
        if (one == other) {
            ties.set(firstEdge);
        }
        branch(firstEdge, outcome, one, other);
    }

    void precedeBranch(Number one, Number other) {
        left = one;
        right = other;
    }

    void add(Comparison comparison) {
        boolean mayRepeat = comparison.otherEdge == NO_EDGE;
        if (comparisons.size() < COMPARISONS_LIMIT && !(mayRepeat && has(comparison))) {
            comparisons.add(comparison);
        }
    }

    private boolean has(Comparison other) {
        for (Comparison own : comparisons) {
            if (own.kind == other.kind && own.seen.equals(other.seen) && own.wanted.equals(other.wanted)) {
                return true;
            }
        }
        return false;
    }

    boolean isFirstLookIn(Object table) {
        return tables.size() < TABLES_LIMIT && tables.stream().noneMatch(own -> own == table) && tables.add(table);
    }
}
