package docoracle.laws;

import static docoracle.laws.Helpers.elementsOf;
import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertFalse;
import static docoracle.replay.Assertions.assertNull;
import static docoracle.replay.Assertions.assertSame;
import static docoracle.replay.Assertions.assertTrue;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.MayBeNull;
import docoracle.property.Probe;
import docoracle.property.Twin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/**
 * A collection's methods agree with its iterator. No law says which elements it takes, or which it counts as the same.
 */
@Contract(
        of = Collection.class,
        steps = {"add", "addAll", "remove", "removeAll", "retainAll", "removeIf", "clear"})
final class CollectionLaws {
    private CollectionLaws() {}

    /** Elements that are made anew for each pass, and have no equality, can be compared with nothing. */
    @Probe
    static <E> void hasSteadyElements(Collection<E> collection) {
        assume(elementsOf(collection).containsAll(elementsOf(collection)));
    }

    @Law(about = "size()", isBasic = true, says = "size is the number of elements that iteration gives.")
    static <E> void sizeCountsTheElements(Collection<E> collection) {
        int count = 0;
        for (Iterator<E> iterator = collection.iterator(); iterator.hasNext(); iterator.next()) {
            count++;
        }
        assertEquals(count, collection.size());
    }

    @Law(about = "isEmpty()", says = "A collection is empty exactly if its size is 0.")
    static <E> void isEmptyAgreesWithSize(Collection<E> collection) {
        assertEquals(collection.size() == 0, collection.isEmpty());
    }

    @Law(about = "toArray()", isBasic = true, says = "toArray gives the elements that iteration gives.")
    static <E> void toArrayHasTheElements(Collection<E> collection) {
        List<Object> copy = new ArrayList<>(Arrays.asList(collection.toArray()));
        for (E element : collection) {
            assertTrue(copy.remove(element));
        }
        assertEquals(0, copy.size());
    }

    @Law(about = "contains(Object)", isBasic = true, says = "A collection contains each element that iteration gives.")
    static <E> void containsItsElements(Collection<E> collection) {
        for (E element : new ArrayList<>(collection)) {
            assertTrue(collection.contains(element));
        }
    }

    @Law(about = "contains(Object)", mayRefuse = true, says = "An empty collection contains nothing.")
    static <E> void emptyContainsNothing(Collection<E> collection, E element) {
        assume(collection.isEmpty());
        assertFalse(collection.contains(element));
    }

    @Law(
            about = "containsAll(Collection)",
            mayRefuse = true,
            says = "containsAll is true exactly if contains is true of each element.")
    static <E> void containsAllAgreesWithContains(Collection<E> collection, E first, E second) {
        boolean hasBoth = collection.contains(first) && collection.contains(second);
        assertEquals(hasBoth, collection.containsAll(Arrays.asList(first, second)));
    }

    @Law(about = "toArray(Object[])", says = "toArray fills an array that has room, and marks the end with null.")
    static <E> void toArrayFillsALargeArray(Collection<E> collection) {
        Object[] room = new Object[collection.size() + 2];
        Arrays.fill(room, "unused");
        assertSame(room, collection.toArray(room));
        assertTrue(Arrays.asList(room).containsAll(new ArrayList<>(collection)));
        assertNull(room[collection.size()]);
    }

    @Law(about = "toArray(Object[])", says = "toArray makes a new array if the given one is too small.")
    static <E> void toArrayGrowsASmallArray(Collection<E> collection) {
        assertEquals(collection.size(), collection.toArray(new Object[0]).length);
    }

    @Law(about = "stream()", says = "A stream has the elements that iteration gives.")
    static <E> void streamHasTheElements(Collection<E> collection) {
        List<Object> streamed = Arrays.asList(collection.stream().toArray());
        assertEquals(collection.size(), streamed.size());
        assertTrue(streamed.containsAll(new ArrayList<>(collection)));
    }

    @Law(
            about = "add(Object)",
            mayRefuse = true,
            unless = {"evict", "discard", "maximum size", "full"},
            says = "Once add has returned, the collection contains the element.")
    static <E> void containsWhatWasAdded(Collection<E> collection, @MayBeNull E element) {
        collection.add(element);
        assertTrue(collection.contains(element));
    }

    @Law(about = "add(Object)", mayRefuse = true, says = "If add changes the size, it returns true.")
    static <E> void addReportsAChange(Collection<E> collection, E element) {
        int size = collection.size();
        boolean changed = collection.add(element);
        assertTrue(changed || collection.size() == size);
    }

    @Law(
            about = "add(Object)",
            mayRefuse = true,
            unless = {"evict", "discard", "maximum size", "full", "replace"},
            says = "If add returns true, the collection has grown by one.")
    static <E> void addGrowsByOne(Collection<E> collection, E element) {
        int size = collection.size();
        boolean changed = collection.add(element);
        assume(changed);
        assertEquals(size + 1, collection.size());
    }

    @Law(about = "add(Object)", says = "An add that throws leaves the collection as it was.")
    static <E> void refusedAddChangesNothing(Collection<E> collection, @MayBeNull E element) {
        List<E> before = new ArrayList<>(collection);
        try {
            collection.add(element);
        } catch (RuntimeException refusal) {
            assertEquals(before.size(), collection.size());
            assertEquals(before, new ArrayList<>(collection));
        }
    }

    @Law(about = "addAll(Collection)", mayRefuse = true, says = "addAll does what adding each element does.")
    static <E> void addAllAddsEach(Collection<E> collection, @Twin Collection<E> twin, List<E> more) {
        assume(new ArrayList<>(collection).equals(new ArrayList<>(twin)));
        boolean changed = false;
        for (E element : more) {
            changed |= twin.add(element);
        }
        assume(more.isEmpty() || !twin.isEmpty());
        assertEquals(changed, collection.addAll(more));
        assertEquals(twin.size(), collection.size());
        assertTrue(new ArrayList<>(collection).containsAll(new ArrayList<>(twin)));
    }

    @Law(
            about = "remove(Object)",
            mayRefuse = true,
            says =
                    "remove takes out one element, and returns true, exactly if the element was there.")
    static <E> void removeTakesOneOut(Collection<E> collection, @MayBeNull E element) {
        int size = collection.size();
        boolean wasThere = collection.contains(element);
        assertEquals(wasThere, collection.remove(element));
        assertEquals(wasThere ? size - 1 : size, collection.size());
    }

    @Law(about = "remove(Object)", says = "Each element that iteration gives can be removed.")
    static <E> void removesItsElements(Collection<E> collection, int index) {
        assume(index < collection.size());
        List<E> elements = new ArrayList<>(collection);
        assertTrue(collection.remove(elements.get(index)));
        assertEquals(elements.size() - 1, collection.size());
    }

    @Law(about = "remove(Object)", says = "A remove that throws leaves the collection as it was.")
    static <E> void refusedRemoveChangesNothing(Collection<E> collection, @MayBeNull E element) {
        List<E> before = new ArrayList<>(collection);
        try {
            collection.remove(element);
        } catch (RuntimeException refusal) {
            assertEquals(before, new ArrayList<>(collection));
        }
    }

    @Law(
            about = "removeAll(Collection)",
            mayRefuse = true,
            says = "removeAll leaves none of the given elements, and says whether it removed any.")
    static <E> void removeAllLeavesNone(Collection<E> collection, List<E> unwanted) {
        int size = collection.size();
        boolean changed = collection.removeAll(unwanted);
        assertTrue(Collections.disjoint(new ArrayList<>(collection), unwanted));
        assertEquals(collection.size() != size, changed);
    }

    @Law(
            about = "retainAll(Collection)",
            mayRefuse = true,
            says = "retainAll keeps the given elements, and says whether it removed any others.")
    static <E> void retainAllKeepsTheWanted(Collection<E> collection, int count) {
        assume(count <= collection.size());
        List<E> before = new ArrayList<>(collection);
        List<E> wanted = new ArrayList<>(before.subList(0, count));
        int kept = (int) before.stream().filter(wanted::contains).count();
        assertEquals(kept < before.size(), collection.retainAll(wanted));
        assertEquals(kept, collection.size());
    }

    @Law(about = "removeIf(Predicate)", mayRefuse = true, says = "removeIf takes out exactly the elements that match.")
    static <E> void removeIfTakesOutTheMatches(Collection<E> collection, E element) {
        List<E> rest = new ArrayList<>(collection);
        boolean matches = rest.removeIf(element::equals);
        assertEquals(matches, collection.removeIf(element::equals));
        assertEquals(rest.size(), collection.size());
    }

    @Law(about = "clear()", says = "After clear, a collection is empty.")
    static <E> void clearEmpties(Collection<E> collection) {
        collection.clear();
        assertEquals(0, collection.size());
        assertFalse(collection.iterator().hasNext());
    }

    @Law(
            about = "iterator()",
            says = "An iterator's remove takes out one element, and the iterator still gives all others.")
    static <E> void iteratorRemovesOne(Collection<E> collection, int index) {
        assume(index < collection.size());
        int size = collection.size();
        int seen = 0;
        for (Iterator<E> iterator = collection.iterator(); iterator.hasNext(); seen++) {
            iterator.next();
            if (seen == index) {
                iterator.remove();
            }
        }
        assertEquals(size, seen);
        assertEquals(size - 1, collection.size());
    }

    @Law(about = "iterator()", says = "What an iterator has removed is no longer in the collection.")
    static <E> void iteratorRemovesForGood(Collection<E> collection) {
        List<E> elements = new ArrayList<>(collection);
        assume(!elements.isEmpty());
        for (Iterator<E> iterator = collection.iterator(); iterator.hasNext(); iterator.remove()) {
            iterator.next();
        }
        assume(collection.isEmpty());
        assertFalse(collection.contains(elements.get(0)));
    }
}
