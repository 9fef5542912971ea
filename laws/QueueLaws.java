package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertNull;
import static docoracle.replay.Assertions.assertThrows;
import static docoracle.replay.Assertions.assertTrue;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.MayBeNull;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;

/** A queue has one head, whichever method asks for it. No law says which element that is. */
@Contract(
        of = Queue.class,
        steps = {"offer", "poll"})
final class QueueLaws {
    private QueueLaws() {}

    @Law(about = "peek()", says = "peek and element give the same element of the queue, and leave it there.")
    static <E> void peekGivesTheHead(Queue<E> queue) {
        assume(!queue.isEmpty());
        int size = queue.size();
        assertEquals(queue.element(), queue.peek());
        assertTrue(new ArrayList<>(queue).contains(queue.peek()));
        assertEquals(size, queue.size());
    }

    @Law(about = "poll()", unless = "expire", says = "poll takes out the element that peek gives.")
    static <E> void pollTakesOutTheHead(Queue<E> queue) {
        assume(!queue.isEmpty());
        int size = queue.size();
        assertEquals(queue.peek(), queue.poll());
        assertEquals(size - 1, queue.size());
    }

    @Law(about = "remove()", unless = "expire", says = "remove takes out the element that peek gives.")
    static <E> void removeTakesOutTheHead(Queue<E> queue) {
        assume(!queue.isEmpty());
        int size = queue.size();
        assertEquals(queue.peek(), queue.remove());
        assertEquals(size - 1, queue.size());
    }

    @Law(about = "poll()", says = "On an empty queue, peek and poll give null.")
    static <E> void emptyGivesNull(Queue<E> queue) {
        assume(queue.isEmpty());
        assertNull(queue.peek());
        assertNull(queue.poll());
    }

    @Law(about = "remove()", says = "On an empty queue, element and remove throw NoSuchElementException.")
    static <E> void emptyThrows(Queue<E> queue) {
        assume(queue.isEmpty());
        assertThrows(NoSuchElementException.class, () -> queue.element());
        assertThrows(NoSuchElementException.class, () -> queue.remove());
    }

    @Law(
            about = "offer(Object)",
            mayRefuse = true,
            unless = {"evict", "discard", "maximum size"},
            says = "If offer returns true, the queue contains the element.")
    static <E> void containsWhatWasOffered(Queue<E> queue, E element) {
        boolean taken = queue.offer(element);
        assume(taken);
        assertTrue(queue.contains(element));
    }

    @Law(about = "offer(Object)", says = "An offer that is refused leaves the queue as it was.")
    static <E> void refusedOfferChangesNothing(Queue<E> queue, @MayBeNull E element) {
        List<E> before = new ArrayList<>(queue);
        boolean taken;
        try {
            taken = queue.offer(element);
        } catch (RuntimeException refusal) {
            taken = false;
        }
        assume(!taken);
        assertEquals(before, new ArrayList<>(queue));
    }
}
