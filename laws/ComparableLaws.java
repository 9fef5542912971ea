package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertTrue;

import docoracle.property.Alike;
import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.Twin;

/** A natural order is a total order. */
@Contract(of = Comparable.class, isGeneral = true)
final class ComparableLaws {
    private ComparableLaws() {}

    @Law(about = "compareTo(Object)", ifOverrides = "compareTo", says = "An object compares as equal to itself.")
    static <T extends Comparable<? super T>> void tiesWithItself(T object) {
        assertEquals(0, object.compareTo(object));
    }

    @Law(
            about = "compareTo(Object)",
            ifOverrides = "compareTo",
            mayRefuse = true,
            says = "Swapping two objects reverses the sign of their comparison.")
    static <T extends Comparable<? super T>> void swappingReversesTheSign(T first, @Alike T second) {
        assertEquals(-Integer.signum(second.compareTo(first)), Integer.signum(first.compareTo(second)));
    }

    @Law(
            about = "compareTo(Object)",
            ifOverrides = "compareTo",
            mayRefuse = true,
            says = "If a is at most b, and b is at most c, then a is at most c.")
    static <T extends Comparable<? super T>> void orderIsTransitive(T middle, @Alike T low, @Alike T high) {
        assume(low.compareTo(middle) <= 0 && middle.compareTo(high) <= 0);
        assertTrue(low.compareTo(high) <= 0);
    }

    @Law(
            about = "compareTo(Object)",
            ifOverrides = "compareTo",
            mayRefuse = true,
            isAdvice = true,
            unless = {"inconsistent", "not consistent"},
            says = "Equal objects compare as equal.")
    static <T extends Comparable<? super T>> void equalObjectsTie(T first, @Alike T second) {
        assume(first.equals(second));
        assertEquals(0, first.compareTo(second));
    }

    @Law(
            about = "compareTo(Object)",
            ifOverrides = "compareTo",
            mayRefuse = true,
            isAdvice = true,
            unless = {"inconsistent", "not consistent"},
            says = "Where a class defines equality, objects that compare as equal are equal.")
    static <T extends Comparable<? super T>> void objectsThatTieAreEqual(T first, @Twin T twin, @Alike T second) {
        assume(first.equals(twin) && first.compareTo(second) == 0);
        assertTrue(first.equals(second));
    }
}
