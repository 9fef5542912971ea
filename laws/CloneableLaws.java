package docoracle.laws;

import static docoracle.laws.Helpers.cloneOf;
import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertSame;
import static docoracle.replay.Assertions.assertTrue;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.Twin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A clone starts out like its original, and then goes its own way. */
@Contract(of = Cloneable.class, isGeneral = true)
final class CloneableLaws {
    private CloneableLaws() {}

    @Law(about = "clone()", ifOverrides = "clone", says = "Where equality is by value, a clone equals its original.")
    static void cloneIsEqual(Object original, @Twin Object twin) throws Exception {
        assume(original != twin && original.equals(twin) && original.hashCode() == twin.hashCode());
        Object clone = cloneOf(original);
        assertTrue(original.equals(clone));
        assertEquals(original.hashCode(), clone.hashCode());
    }

    @Law(about = "clone()", ifOverrides = "clone", isAdvice = true, says = "A clone has the class of its original.")
    static void cloneHasTheSameClass(Object original) throws Exception {
        assertSame(original.getClass(), cloneOf(original).getClass());
    }

    @Law(
            about = "clone()",
            ifOverrides = "clone",
            mayRefuse = true,
            says = "Changing the clone of a collection leaves the original as it was.")
    static <E> void collectionIsIndependent(Collection<E> original, E element) throws Exception {
        List<E> before = new ArrayList<>(original);
        Collection<E> clone = cloneOf(original);
        clone.add(element);
        assertEquals(before, new ArrayList<>(original));
        clone.clear();
        assertEquals(before, new ArrayList<>(original));
    }

    @Law(
            about = "clone()",
            ifOverrides = "clone",
            mayRefuse = true,
            says = "Changing the clone of a map leaves the original as it was.")
    static <K, V> void mapIsIndependent(Map<K, V> original, K key, V value) throws Exception {
        Map<K, V> before = new HashMap<>(original);
        Map<K, V> clone = cloneOf(original);
        clone.put(key, value);
        assertEquals(before, new HashMap<>(original));
        clone.clear();
        assertEquals(before, new HashMap<>(original));
    }
}
