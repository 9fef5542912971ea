package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertTrue;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.MayBeNull;
import docoracle.property.Probe;
import java.util.Comparator;

/** A comparator gives a total order on the values that it accepts. */
@Contract(of = Comparator.class, views = "reversed")
final class ComparatorLaws {
    private ComparatorLaws() {}

    @Probe
    static <T> void compares(Comparator<T> comparator, T first, T second) {
        try {
            comparator.compare(first, second);
        } catch (NullPointerException unfinished) {
            assume(false);
        }
    }

    @Law(about = "compare(Object, Object)", mayRefuse = true, says = "A value compares as equal to itself.")
    static <T> void tiesWithItself(Comparator<T> comparator, T value) {
        assertEquals(0, comparator.compare(value, value));
    }

    @Law(
            about = "compare(Object, Object)",
            mayRefuse = true,
            says = "Swapping two values reverses the sign of their comparison.")
    static <T> void swappingReversesTheSign(Comparator<T> comparator, @MayBeNull T first, @MayBeNull T second) {
        int forwards = Integer.signum(comparator.compare(first, second));
        assertEquals(-Integer.signum(comparator.compare(second, first)), forwards);
    }

    @Law(
            about = "compare(Object, Object)",
            mayRefuse = true,
            says = "If a is at most b, and b is at most c, then a is at most c.")
    static <T> void orderIsTransitive(Comparator<T> comparator, T low, T middle, T high) {
        assume(comparator.compare(low, middle) <= 0 && comparator.compare(middle, high) <= 0);
        assertTrue(comparator.compare(low, high) <= 0);
    }
}
