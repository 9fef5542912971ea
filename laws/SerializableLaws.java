package docoracle.laws;

import static docoracle.laws.Helpers.serialCopy;
import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertNotNull;
import static docoracle.replay.Assertions.assertTrue;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.Twin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.util.Collection;
import java.util.Map;

/**
 * An object that can be written can be read back, and works as before. {@code NotSerializableException} is a
 * refusal that the contract allows.
 */
@Contract(of = Serializable.class, isGeneral = true)
final class SerializableLaws {
    private SerializableLaws() {}

    @Law(
            ifOverrides = "equals",
            unless = {"identity", "transient", "not serialized"},
            says = "Where equality is by value, a serialised copy equals its original.")
    static void copyIsEqual(Object original, @Twin Object twin) throws Exception {
        assume(original != twin && original.equals(twin) && original.hashCode() == twin.hashCode());
        assume(!holdsLambda(original));
        Object copy = serialCopy(original);
        assume(copy.equals(serialCopy(twin)));
        assertTrue(original.equals(copy));
        assertEquals(original.hashCode(), copy.hashCode());
    }

    @Law(ifOverrides = "toString", says = "A serialised copy can be printed.")
    static void copyCanBePrinted(Object original) throws Exception {
        assume(original.toString() != null);
        Object copy = serialCopy(original);
        assertNotNull(copy.toString());
    }

    @Law(mayRefuse = true, says = "A serialised copy of a collection has its size, and grows as it does.")
    static <E> void collectionStillWorks(Collection<E> original, E element) throws Exception {
        Collection<E> copy = serialCopy(original);
        assertEquals(original.size(), copy.size());
        assume(!original.contains(element));
        assertEquals(original.add(element), copy.add(element));
        assertEquals(original.size(), copy.size());
    }

    @Law(mayRefuse = true, says = "A serialised copy of a map has its size, and grows as it does.")
    static <K, V> void mapStillWorks(Map<K, V> original, K key, V value) throws Exception {
        Map<K, V> copy = serialCopy(original);
        assertEquals(original.size(), copy.size());
        assume(!original.containsKey(key));
        original.put(key, value);
        copy.put(key, value);
        assertEquals(original.size(), copy.size());
    }

    /** A lambda equals only itself, and Java does not say whether its copy is itself. */
    private static boolean holdsLambda(Object original) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(original);
        }
        return bytes.toString("ISO-8859-1").contains(SerializedLambda.class.getName());
    }
}
