package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertFalse;
import static docoracle.replay.Assertions.assertThrows;
import static docoracle.replay.Assertions.assertTrue;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.MayBeNull;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.ListIterator;

/** A list's positions agree with its iterator. No law needs it to take an element twice. */
@Contract(
        of = List.class,
        steps = {"add", "addAll", "remove", "set", "sort"},
        views = {"listIterator", "subList"})
final class ListLaws {
    private ListLaws() {}

    @Law(
            about = "get(int)",
            isBasic = true,
            unless = {"lazy", "lazi", "on demand"},
            says = "get gives the elements in the order of iteration.")
    static <E> void getAgreesWithIteration(List<E> list) {
        int index = 0;
        for (E element : list) {
            assertEquals(element, list.get(index++));
        }
    }

    @Law(about = "indexOf(Object)", says = "indexOf gives the first position of an element, or -1.")
    static <E> void indexOfFindsTheFirst(List<E> list, @MayBeNull E element) {
        assertEquals(new ArrayList<>(list).indexOf(element), list.indexOf(element));
    }

    @Law(about = "lastIndexOf(Object)", says = "lastIndexOf gives the last position of an element, or -1.")
    static <E> void lastIndexOfFindsTheLast(List<E> list, @MayBeNull E element) {
        assertEquals(new ArrayList<>(list).lastIndexOf(element), list.lastIndexOf(element));
    }

    @Law(about = "contains(Object)", says = "A list contains an element exactly if the element has an index.")
    static <E> void containsAgreesWithIndexOf(List<E> list, @MayBeNull E element) {
        assertEquals(list.indexOf(element) >= 0, list.contains(element));
    }

    @Law(about = "equals(Object)", says = "A list equals any list with the same elements in the same order.")
    static <E> void equalsACopy(List<E> list) {
        assertTrue(list.equals(new ArrayList<>(list)));
    }

    @Law(about = "equals(Object)", says = "A list does not equal one with another element, or with one more.")
    static <E> void differsFromAnotherList(List<E> list, int index, E element) {
        List<E> other = new ArrayList<>(list);
        other.add(element);
        assertFalse(list.equals(other));
        assume(index < list.size());
        other.remove(index);
        assertEquals(other.equals(new ArrayList<>(list)), list.equals(other));
    }

    @Law(about = "hashCode()", says = "A list has the hash code of any list with the same elements.")
    static <E> void hashesLikeACopy(List<E> list) {
        assertEquals(new ArrayList<>(list).hashCode(), list.hashCode());
    }

    @Law(about = "listIterator(int)", says = "A list iterator starts at the given index, and walks back to the start.")
    static <E> void listIteratorWalksBack(List<E> list, int index) {
        assume(index <= list.size());
        ListIterator<E> iterator = list.listIterator(index);
        assertEquals(index, iterator.nextIndex());
        for (int position = index - 1; position >= 0; position--) {
            assertEquals(list.get(position), iterator.previous());
        }
        assertFalse(iterator.hasPrevious());
    }

    @Law(about = "subList(int, int)", says = "A sublist has the elements between its two indices.")
    static <E> void subListHasTheRange(List<E> list, int from, int to) {
        assume(from <= to && to <= list.size());
        assertEquals(new ArrayList<>(list).subList(from, to), new ArrayList<>(list.subList(from, to)));
    }

    @Law(
            about = "subList(int, int)",
            unless = {"copy", "snapshot"},
            says = "Clearing a sublist removes its range from the list.")
    static <E> void subListWritesThrough(List<E> list, int from, int to) {
        assume(from < to && to <= list.size());
        List<E> model = new ArrayList<>(list);
        model.subList(from, to).clear();
        list.subList(from, to).clear();
        assertEquals(model, new ArrayList<>(list));
    }

    @Law(
            about = "add(Object)",
            mayRefuse = true,
            unless = {"sort", "evict", "discard", "maximum size", "full"},
            says = "add puts a new element at the end.")
    static <E> void addAppends(List<E> list, E element) {
        assume(!list.contains(element));
        List<E> model = new ArrayList<>(list);
        model.add(element);
        list.add(element);
        assertEquals(model, new ArrayList<>(list));
    }

    @Law(
            about = "add(int, Object)",
            mayRefuse = true,
            unless = {"sort", "evict", "discard", "maximum size", "full"},
            says = "add puts a new element at the given index, and moves the later ones up.")
    static <E> void addInserts(List<E> list, int index, E element) {
        assume(index <= list.size() && !list.contains(element));
        List<E> model = new ArrayList<>(list);
        model.add(index, element);
        list.add(index, element);
        assertEquals(model, new ArrayList<>(list));
    }

    @Law(
            about = "addAll(int, Collection)",
            mayRefuse = true,
            unless = {"sort", "evict", "discard", "maximum size", "full"},
            says = "addAll puts new elements at the given index, in their order.")
    static <E> void addAllInserts(List<E> list, int index, E first, E second) {
        assume(index <= list.size() && !list.contains(first) && !list.contains(second) && !first.equals(second));
        List<E> model = new ArrayList<>(list);
        model.addAll(index, Arrays.asList(first, second));
        assertTrue(list.addAll(index, Arrays.asList(first, second)));
        assertEquals(model, new ArrayList<>(list));
    }

    @Law(
            about = "set(int, Object)",
            mayRefuse = true,
            unless = "sort",
            says = "set puts a new element in the place of one, and returns that one.")
    static <E> void setReplaces(List<E> list, int index, E element) {
        assume(index < list.size() && !list.contains(element));
        List<E> model = new ArrayList<>(list);
        assertEquals(model.set(index, element), list.set(index, element));
        assertEquals(model, new ArrayList<>(list));
    }

    @Law(about = "remove(int)", mayRefuse = true, says = "remove takes out the element at an index, and returns it.")
    static <E> void removeTakesOutAPosition(List<E> list, int index) {
        assume(index < list.size());
        List<E> model = new ArrayList<>(list);
        assertEquals(model.remove(index), list.remove(index));
        assertEquals(model, new ArrayList<>(list));
    }

    @Law(about = "remove(Object)", mayRefuse = true, says = "remove takes out the first of equal elements.")
    static <E> void removeTakesOutTheFirst(List<E> list, E element) {
        List<E> model = new ArrayList<>(list);
        model.remove(element);
        list.remove(element);
        assertEquals(model, new ArrayList<>(list));
    }

    @Law(about = "set(int, Object)", says = "A set that throws leaves the list as it was.")
    static <E> void refusedSetChangesNothing(List<E> list, int index, @MayBeNull E element) {
        List<E> before = new ArrayList<>(list);
        try {
            list.set(index, element);
        } catch (RuntimeException refusal) {
            assertEquals(before, new ArrayList<>(list));
            assertTrue(list.containsAll(before));
        }
    }

    @Law(about = "add(int, Object)", says = "An add at an index that throws leaves the list as it was.")
    static <E> void refusedInsertChangesNothing(List<E> list, int index, @MayBeNull E element) {
        List<E> before = new ArrayList<>(list);
        try {
            list.add(index, element);
        } catch (RuntimeException refusal) {
            assertEquals(before, new ArrayList<>(list));
            assertEquals(before.contains(element), list.contains(element));
        }
    }

    @Law(
            about = "get(int)",
            unless = {"grow", "lazy", "lazi", "on demand"},
            says = "get throws IndexOutOfBoundsException outside the list.")
    static <E> void getChecksItsIndex(List<E> list) {
        assertThrows(IndexOutOfBoundsException.class, () -> list.get(-1));
        assertThrows(IndexOutOfBoundsException.class, () -> list.get(list.size()));
    }

    @Law(
            about = "set(int, Object)",
            mayRefuse = true,
            unless = "grow",
            says = "set throws IndexOutOfBoundsException outside the list.")
    static <E> void setChecksItsIndex(List<E> list, E element) {
        assertThrows(IndexOutOfBoundsException.class, () -> list.set(-1, element));
        assertThrows(IndexOutOfBoundsException.class, () -> list.set(list.size(), element));
    }

    @Law(
            about = "add(int, Object)",
            mayRefuse = true,
            unless = "grow",
            says = "add throws IndexOutOfBoundsException outside the list.")
    static <E> void addChecksItsIndex(List<E> list, E element) {
        assume(!list.contains(element));
        assertThrows(IndexOutOfBoundsException.class, () -> list.add(-1, element));
        assertThrows(IndexOutOfBoundsException.class, () -> list.add(list.size() + 1, element));
    }

    @Law(about = "remove(int)", says = "remove throws IndexOutOfBoundsException outside the list.")
    static <E> void removeChecksItsIndex(List<E> list) {
        assertThrows(IndexOutOfBoundsException.class, () -> list.remove(-1));
        assertThrows(IndexOutOfBoundsException.class, () -> list.remove(list.size()));
    }

    @Law(about = "listIterator(int)", says = "listIterator throws IndexOutOfBoundsException outside the list.")
    static <E> void listIteratorChecksItsIndex(List<E> list) {
        assertThrows(IndexOutOfBoundsException.class, () -> list.listIterator(-1));
        assertThrows(IndexOutOfBoundsException.class, () -> list.listIterator(list.size() + 1));
    }

    @Law(about = "subList(int, int)", says = "subList throws IndexOutOfBoundsException outside the list.")
    static <E> void subListChecksItsIndices(List<E> list) {
        assertThrows(IndexOutOfBoundsException.class, () -> list.subList(-1, list.size()));
        assertThrows(IndexOutOfBoundsException.class, () -> list.subList(0, list.size() + 1));
    }
}
