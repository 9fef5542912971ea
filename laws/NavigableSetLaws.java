package docoracle.laws;

import static docoracle.replay.Assertions.assertEquals;

import docoracle.property.Contract;
import docoracle.property.Law;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** A navigable set answers as a {@code TreeSet} with its comparator and its elements does. */
@Contract(
        of = NavigableSet.class,
        steps = {"pollFirst", "pollLast"},
        views = {"descendingSet", "descendingIterator", "headSet", "tailSet", "subSet"})
final class NavigableSetLaws {
    private NavigableSetLaws() {}

    @Law(about = "lower(Object)", mayRefuse = true, says = "lower gives the greatest element below a bound.")
    static <E> void lowerIsTheNearest(NavigableSet<E> set, E bound) {
        assertEquals(new TreeSet<>(set).lower(bound), set.lower(bound));
    }

    @Law(about = "floor(Object)", mayRefuse = true, says = "floor gives the greatest element at or below a bound.")
    static <E> void floorIsTheNearest(NavigableSet<E> set, E bound) {
        assertEquals(new TreeSet<>(set).floor(bound), set.floor(bound));
    }

    @Law(about = "ceiling(Object)", mayRefuse = true, says = "ceiling gives the least element at or above a bound.")
    static <E> void ceilingIsTheNearest(NavigableSet<E> set, E bound) {
        assertEquals(new TreeSet<>(set).ceiling(bound), set.ceiling(bound));
    }

    @Law(about = "higher(Object)", mayRefuse = true, says = "higher gives the least element above a bound.")
    static <E> void higherIsTheNearest(NavigableSet<E> set, E bound) {
        assertEquals(new TreeSet<>(set).higher(bound), set.higher(bound));
    }

    @Law(about = "pollFirst()", mayRefuse = true, says = "pollFirst takes out the least element, or gives null.")
    static <E> void pollFirstTakesOutAnEnd(NavigableSet<E> set) {
        TreeSet<E> model = new TreeSet<>(set);
        assertEquals(model.pollFirst(), set.pollFirst());
        assertEquals(new ArrayList<>(model), new ArrayList<>(set));
    }

    @Law(about = "pollLast()", mayRefuse = true, says = "pollLast takes out the greatest element, or gives null.")
    static <E> void pollLastTakesOutAnEnd(NavigableSet<E> set) {
        TreeSet<E> model = new TreeSet<>(set);
        assertEquals(model.pollLast(), set.pollLast());
        assertEquals(new ArrayList<>(model), new ArrayList<>(set));
    }

    @Law(about = "descendingSet()", says = "A descending set has the elements in reverse.")
    static <E> void descendingSetIsReversed(NavigableSet<E> set) {
        List<E> reversed = new ArrayList<>(set);
        Collections.reverse(reversed);
        assertEquals(reversed, new ArrayList<>(set.descendingSet()));
    }

    @Law(about = "descendingIterator()", says = "A descending iterator gives the elements in reverse.")
    static <E> void descendingIteratorIsReversed(NavigableSet<E> set) {
        LinkedList<E> reversed = new LinkedList<>();
        set.descendingIterator().forEachRemaining(reversed::addFirst);
        assertEquals(new ArrayList<>(set), reversed);
    }

    @Law(
            about = "headSet(Object, boolean)",
            mayRefuse = true,
            says = "A head set has its bound exactly if it is asked to.")
    static <E> void headSetHonoursItsFlag(NavigableSet<E> set, E bound, boolean inclusive) {
        Set<E> model = new TreeSet<>(set).headSet(bound, inclusive);
        assertEquals(new ArrayList<>(model), new ArrayList<>(set.headSet(bound, inclusive)));
    }

    @Law(
            about = "tailSet(Object, boolean)",
            mayRefuse = true,
            says = "A tail set has its bound exactly if it is asked to.")
    static <E> void tailSetHonoursItsFlag(NavigableSet<E> set, E bound, boolean inclusive) {
        Set<E> model = new TreeSet<>(set).tailSet(bound, inclusive);
        assertEquals(new ArrayList<>(model), new ArrayList<>(set.tailSet(bound, inclusive)));
    }

    @Law(
            about = "subSet(Object, boolean, Object, boolean)",
            mayRefuse = true,
            says = "A subset has each bound exactly if it is asked to.")
    static <E> void subSetHonoursItsFlags(NavigableSet<E> set, E from, boolean withFrom, E to, boolean withTo) {
        Set<E> model = new TreeSet<>(set).subSet(from, withFrom, to, withTo);
        assertEquals(new ArrayList<>(model), new ArrayList<>(set.subSet(from, withFrom, to, withTo)));
    }
}
