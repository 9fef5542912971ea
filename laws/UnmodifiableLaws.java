package docoracle.laws;

import static docoracle.laws.Helpers.attempt;
import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertThrows;
import static docoracle.replay.Assertions.assertTrue;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.Twin;
import docoracle.property.Use;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** No call changes an object whose class says that it is unmodifiable or immutable. It may throw or do nothing. */
@Contract(of = Object.class, ifUnmodifiable = true)
final class UnmodifiableLaws {
    private UnmodifiableLaws() {}

    @Law(says = "No call changes an unmodifiable collection.")
    static <E> void collectionStaysTheSame(Collection<E> collection, @Use Runnable call) {
        List<E> before = new ArrayList<>(collection);
        attempt(call);
        assertEquals(before, new ArrayList<>(collection));
    }

    @Law(says = "No call changes an unmodifiable map.")
    static <K, V> void mapStaysTheSame(Map<K, V> map, @Use Runnable call) {
        Map<K, V> before = new HashMap<>(map);
        attempt(call);
        assertEquals(before, new HashMap<>(map));
    }

    @Law(about = "remove()", says = "An unmodifiable iterator refuses to remove.")
    static <E> void iteratorDoesNotRemove(Iterator<E> iterator) {
        assume(iterator.hasNext());
        iterator.next();
        assertThrows(RuntimeException.class, () -> iterator.remove());
    }

    @Law(ifOverrides = "equals", says = "After any call, an unmodifiable object still equals one that was built alike.")
    static void staysEqual(Object object, @Twin Object twin, @Use Runnable call) {
        assume(object.equals(twin) && !(object instanceof Iterator));
        attempt(call);
        assertTrue(object.equals(twin));
    }

    @Law(says = "No call changes what an unmodifiable object answers.")
    static void answersTheSame(Object object, @Use Supplier<Object> question, @Use Runnable call) {
        assume(!(object instanceof Iterator || object instanceof Enumeration || object instanceof AutoCloseable));
        String before = Arrays.deepToString(new Object[] {question.get()});
        assume(before.equals(Arrays.deepToString(new Object[] {question.get()})));
        attempt(call);
        assertEquals(before, Arrays.deepToString(new Object[] {question.get()}));
    }
}
