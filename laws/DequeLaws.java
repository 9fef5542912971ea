package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertThrows;

import docoracle.property.Contract;
import docoracle.property.Law;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedList;
import java.util.NoSuchElementException;

/** A deque's two ends are those of its iteration. */
@Contract(
        of = Deque.class,
        steps = {"addFirst", "addLast", "pollFirst", "pollLast", "removeLastOccurrence"},
        views = "descendingIterator")
final class DequeLaws {
    private DequeLaws() {}

    @Law(about = "peekFirst()", says = "peekFirst gives the element at the front of iteration, or null.")
    static <E> void peekFirstGivesAnEnd(Deque<E> deque) {
        assertEquals(new LinkedList<>(deque).peekFirst(), deque.peekFirst());
    }

    @Law(about = "pollFirst()", says = "pollFirst takes out the element at the front, or gives null.")
    static <E> void pollFirstTakesOutAnEnd(Deque<E> deque) {
        Deque<E> model = new LinkedList<>(deque);
        assertEquals(model.pollFirst(), deque.pollFirst());
        assertEquals(model, new ArrayList<>(deque));
    }

    @Law(about = "addFirst(Object)", mayRefuse = true, says = "addFirst puts a new element at the front.")
    static <E> void addFirstExtendsAnEnd(Deque<E> deque, E element) {
        assume(!deque.contains(element));
        deque.addFirst(element);
        assertEquals(element, deque.getFirst());
    }

    @Law(about = "removeFirst()", says = "On an empty deque, getFirst and removeFirst throw NoSuchElementException.")
    static <E> void emptyHasNoFirst(Deque<E> deque) {
        assume(deque.isEmpty());
        assertThrows(NoSuchElementException.class, () -> deque.getFirst());
        assertThrows(NoSuchElementException.class, () -> deque.removeFirst());
    }

    @Law(
            about = "removeFirstOccurrence(Object)",
            says = "removeFirstOccurrence takes out the match that is nearest to the front.")
    static <E> void removesTheFirstOccurrence(Deque<E> deque, E element) {
        Deque<E> model = new LinkedList<>(deque);
        assertEquals(model.removeFirstOccurrence(element), deque.removeFirstOccurrence(element));
        assertEquals(model, new ArrayList<>(deque));
    }

    @Law(about = "peekLast()", says = "peekLast gives the element at the back of iteration, or null.")
    static <E> void peekLastGivesAnEnd(Deque<E> deque) {
        assertEquals(new LinkedList<>(deque).peekLast(), deque.peekLast());
    }

    @Law(about = "pollLast()", says = "pollLast takes out the element at the back, or gives null.")
    static <E> void pollLastTakesOutAnEnd(Deque<E> deque) {
        Deque<E> model = new LinkedList<>(deque);
        assertEquals(model.pollLast(), deque.pollLast());
        assertEquals(model, new ArrayList<>(deque));
    }

    @Law(about = "addLast(Object)", mayRefuse = true, says = "addLast puts a new element at the back.")
    static <E> void addLastExtendsAnEnd(Deque<E> deque, E element) {
        assume(!deque.contains(element));
        deque.addLast(element);
        assertEquals(element, deque.getLast());
    }

    @Law(about = "removeLast()", says = "On an empty deque, getLast and removeLast throw NoSuchElementException.")
    static <E> void emptyHasNoLast(Deque<E> deque) {
        assume(deque.isEmpty());
        assertThrows(NoSuchElementException.class, () -> deque.getLast());
        assertThrows(NoSuchElementException.class, () -> deque.removeLast());
    }

    @Law(
            about = "removeLastOccurrence(Object)",
            says = "removeLastOccurrence takes out the match that is nearest to the back.")
    static <E> void removesTheLastOccurrence(Deque<E> deque, E element) {
        Deque<E> model = new LinkedList<>(deque);
        assertEquals(model.removeLastOccurrence(element), deque.removeLastOccurrence(element));
        assertEquals(model, new ArrayList<>(deque));
    }

    @Law(about = "pop()", mayRefuse = true, says = "pop gives back the element that push has just added.")
    static <E> void popUndoesPush(Deque<E> deque, E element) {
        deque.push(element);
        assertEquals(element, deque.pop());
    }

    @Law(about = "descendingIterator()", says = "A descending iterator gives the elements in reverse.")
    static <E> void descendingIteratorIsReversed(Deque<E> deque) {
        LinkedList<E> reversed = new LinkedList<>();
        deque.descendingIterator().forEachRemaining(reversed::addFirst);
        assertEquals(new ArrayList<>(deque), reversed);
    }
}
