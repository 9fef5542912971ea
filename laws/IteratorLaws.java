package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertFalse;
import static docoracle.replay.Assertions.assertThrows;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.Probe;
import docoracle.property.Twin;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;

/** An iterator may be endless, so these laws take a few steps at most. */
@Contract(
        of = Iterator.class,
        steps = {"next", "remove"},
        questions = "hasNext",
        views = "next")
final class IteratorLaws {
    private IteratorLaws() {}

    @Probe
    static <E> void starts(Iterator<E> iterator) {
        try {
            if (iterator.hasNext()) {
                iterator.next();
            }
        } catch (NullPointerException | IllegalStateException unfinished) {
            assume(false);
        }
    }

    @Law(about = "hasNext()", says = "Asking twice whether there is a next element gives the same answer.")
    static <E> void hasNextIsSteady(Iterator<E> iterator) {
        assertEquals(iterator.hasNext(), iterator.hasNext());
    }

    @Law(about = "next()", isBasic = true, says = "While hasNext is true, next gives an element.")
    static <E> void givesWhatItHas(Iterator<E> iterator) {
        for (int turn = 0; turn < 30 && iterator.hasNext(); turn++) {
            iterator.next();
        }
    }

    @Law(about = "next()", says = "When no element is left, next throws NoSuchElementException.")
    static <E> void throwsAtTheEnd(Iterator<E> iterator) {
        for (int turn = 0; turn < 30 && iterator.hasNext(); turn++) {
            iterator.next();
        }
        assume(!iterator.hasNext());
        assertThrows(NoSuchElementException.class, () -> iterator.next());
        assertFalse(iterator.hasNext());
    }

    @Law(about = "next()", says = "The elements are the same whether or not hasNext is asked between them.")
    static <E> void nextNeedsNoHasNext(Iterator<E> iterator, @Twin Iterator<E> asked, @Twin Iterator<E> control) {
        for (int turn = 0; turn < 30 && asked.hasNext() && control.hasNext(); turn++) {
            E element = asked.next();
            E again = control.next();
            assume(Objects.equals(element, again));
            assertEquals(element, iterator.next());
        }
    }

    @Law(about = "remove()", isFresh = true, says = "Before the first next, remove throws IllegalStateException.")
    static <E> void removeNeedsNext(Iterator<E> iterator) {
        assertThrows(IllegalStateException.class, () -> iterator.remove());
    }

    @Law(about = "remove()", says = "Straight after next, remove works once, and then throws IllegalStateException.")
    static <E> void removesOnce(Iterator<E> iterator) {
        assume(iterator.hasNext());
        iterator.next();
        iterator.remove();
        assertThrows(IllegalStateException.class, () -> iterator.remove());
    }

    @Law(about = "forEachRemaining(Consumer)", says = "forEachRemaining visits as many elements as are left.")
    static <E> void forEachRemainingTakesTheRest(Iterator<E> iterator, @Twin Iterator<E> twin) {
        int count = 0;
        for (; twin.hasNext() && count < 100; twin.next()) {
            count++;
        }
        assume(count < 100);
        List<E> visited = new ArrayList<>();
        iterator.forEachRemaining(visited::add);
        assertEquals(count, visited.size());
        assertFalse(iterator.hasNext());
    }
}
