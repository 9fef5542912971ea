package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertThrows;
import static docoracle.replay.Assertions.assertTrue;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.Twin;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import java.util.Objects;

/** A list iterator is a cursor that stands between two elements. */
@Contract(
        of = ListIterator.class,
        steps = {"previous", "add", "set"})
final class ListIteratorLaws {
    private ListIteratorLaws() {}

    @Law(about = "previous()", says = "previous gives back the element that next has just given.")
    static <E> void previousUndoesNext(ListIterator<E> iterator, @Twin ListIterator<E> twin) {
        assume(iterator.hasNext());
        E element = iterator.next();
        E again = twin.next();
        assume(Objects.equals(element, again));
        assertTrue(iterator.hasPrevious());
        assertEquals(element, iterator.previous());
    }

    @Law(about = "next()", says = "next gives back the element that previous has just given.")
    static <E> void nextUndoesPrevious(ListIterator<E> iterator, @Twin ListIterator<E> twin) {
        assume(iterator.hasPrevious());
        E element = iterator.previous();
        E again = twin.previous();
        assume(Objects.equals(element, again));
        assertTrue(iterator.hasNext());
        assertEquals(element, iterator.next());
    }

    @Law(about = "previous()", says = "At the start, previous throws NoSuchElementException.")
    static <E> void throwsAtTheStart(ListIterator<E> iterator) {
        assume(!iterator.hasPrevious());
        assertThrows(NoSuchElementException.class, () -> iterator.previous());
    }

    @Law(
            about = "previousIndex()",
            unless = {"revers", "backwards", "loop", "wrap around"},
            says = "previousIndex is one less than nextIndex.")
    static <E> void indicesAreAdjacent(ListIterator<E> iterator) {
        assertEquals(iterator.nextIndex() - 1, iterator.previousIndex());
    }

    @Law(
            about = "nextIndex()",
            unless = {"revers", "backwards", "loop", "wrap around"},
            says = "next moves the index on by one.")
    static <E> void nextMovesTheIndex(ListIterator<E> iterator) {
        assume(iterator.hasNext());
        int index = iterator.nextIndex();
        iterator.next();
        assertEquals(index + 1, iterator.nextIndex());
    }

    @Law(about = "set(Object)", mayRefuse = true, says = "set replaces the element that next gave last.")
    static <E> void setReplacesTheLastElement(ListIterator<E> iterator, E element) {
        assume(iterator.hasNext());
        iterator.next();
        iterator.set(element);
        assertEquals(element, iterator.previous());
    }

    @Law(
            about = "set(Object)",
            isFresh = true,
            mayRefuse = true,
            says = "Before the first move, set throws IllegalStateException.")
    static <E> void setNeedsAMove(ListIterator<E> iterator, E element) {
        assertThrows(IllegalStateException.class, () -> iterator.set(element));
    }

    @Law(
            about = "add(Object)",
            unless = "duplicate",
            mayRefuse = true,
            says = "add puts an element just before the cursor.")
    static <E> void addInsertsBeforeTheCursor(ListIterator<E> iterator, E element) {
        iterator.add(element);
        assertEquals(element, iterator.previous());
    }

    @Law(
            about = "remove()",
            unless = "duplicate",
            mayRefuse = true,
            says = "After add, remove throws IllegalStateException.")
    static <E> void removeCannotFollowAdd(ListIterator<E> iterator, E element) {
        iterator.add(element);
        assertThrows(IllegalStateException.class, () -> iterator.remove());
    }
}
