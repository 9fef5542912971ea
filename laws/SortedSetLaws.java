package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertThrows;

import docoracle.property.Contract;
import docoracle.property.Law;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.SortedSet;
import java.util.TreeSet;

/** A sorted set answers as a {@code TreeSet} with its comparator and its elements does. */
@Contract(
        of = SortedSet.class,
        views = {"headSet", "tailSet", "subSet"})
final class SortedSetLaws {
    private SortedSetLaws() {}

    @Law(about = "iterator()", mayRefuse = true, says = "Iteration follows the set's comparator.")
    static <E> void iteratesInOrder(SortedSet<E> set) {
        List<E> sorted = new ArrayList<>(set);
        sorted.sort(set.comparator());
        assertEquals(sorted, new ArrayList<>(set));
    }

    @Law(about = "first()", says = "first is the element that iteration starts with.")
    static <E> void firstIsTheLeast(SortedSet<E> set) {
        assume(!set.isEmpty());
        assertEquals(set.iterator().next(), set.first());
    }

    @Law(about = "last()", says = "last is the element that iteration ends with.")
    static <E> void lastIsTheGreatest(SortedSet<E> set) {
        assume(!set.isEmpty());
        assertEquals(new ArrayList<>(set).get(set.size() - 1), set.last());
    }

    @Law(about = "first()", says = "On an empty set, first throws NoSuchElementException.")
    static <E> void emptyHasNoFirst(SortedSet<E> set) {
        assume(set.isEmpty());
        assertThrows(NoSuchElementException.class, () -> set.first());
    }

    @Law(about = "last()", says = "On an empty set, last throws NoSuchElementException.")
    static <E> void emptyHasNoLast(SortedSet<E> set) {
        assume(set.isEmpty());
        assertThrows(NoSuchElementException.class, () -> set.last());
    }

    @Law(about = "headSet(Object)", mayRefuse = true, says = "A head set has the elements below its bound.")
    static <E> void headSetHasTheLesser(SortedSet<E> set, E bound) {
        assertEquals(new ArrayList<>(new TreeSet<>(set).headSet(bound)), new ArrayList<>(set.headSet(bound)));
    }

    @Law(about = "tailSet(Object)", mayRefuse = true, says = "A tail set has the elements from its bound on.")
    static <E> void tailSetHasTheRest(SortedSet<E> set, E bound) {
        assertEquals(new ArrayList<>(new TreeSet<>(set).tailSet(bound)), new ArrayList<>(set.tailSet(bound)));
    }

    @Law(about = "subSet(Object, Object)", mayRefuse = true, says = "A subset has the elements between its bounds.")
    static <E> void subSetHasTheRange(SortedSet<E> set, E from, E to) {
        assertEquals(new ArrayList<>(new TreeSet<>(set).subSet(from, to)), new ArrayList<>(set.subSet(from, to)));
    }
}
