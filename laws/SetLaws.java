package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertFalse;
import static docoracle.replay.Assertions.assertTrue;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.MayBeNull;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** A set has each element once, and equals any set with the same elements. */
@Contract(of = Set.class)
final class SetLaws {
    private SetLaws() {}

    @Law(about = "iterator()", isBasic = true, unless = "identity", says = "Iteration gives no element twice.")
    static <E> void hasNoDuplicates(Set<E> set) {
        List<E> elements = new ArrayList<>(set);
        assertEquals(new HashSet<>(elements).size(), elements.size());
    }

    @Law(about = "equals(Object)", unless = "identity", says = "A set equals any set with the same elements.")
    static <E> void equalsACopy(Set<E> set) {
        assertTrue(set.equals(new HashSet<>(new ArrayList<>(set))));
    }

    @Law(
            about = "equals(Object)",
            mayRefuse = true,
            says = "A set does not equal a list, or a set with an element that it lacks.")
    static <E> void differsFromAnotherSet(Set<E> set, E element) {
        assume(!set.contains(element));
        List<E> elements = new ArrayList<>(set);
        assertFalse(set.equals(elements));
        elements.add(element);
        assertFalse(set.equals(new HashSet<>(elements)));
        assume(elements.size() > 1);
        elements.remove(0);
        assertFalse(set.equals(new HashSet<>(elements)));
    }

    @Law(
            about = "hashCode()",
            unless = {"identity", "case insensitive"},
            says = "A set's hash code is the sum of its elements' hash codes.")
    static <E> void hashesLikeACopy(Set<E> set) {
        assertEquals(new ArrayList<>(set).stream().mapToInt(Objects::hashCode).sum(), set.hashCode());
    }

    @Law(about = "add(Object)", mayRefuse = true, says = "Adding an element that is there changes nothing.")
    static <E> void addsOnce(Set<E> set, @MayBeNull E element) {
        assume(set.contains(element));
        int size = set.size();
        assertFalse(set.add(element));
        assertEquals(size, set.size());
    }

    @Law(about = "remove(Object)", mayRefuse = true, says = "After remove, a set does not contain the element.")
    static <E> void lacksWhatWasRemoved(Set<E> set, @MayBeNull E element) {
        set.remove(element);
        assertFalse(set.contains(element));
    }
}
