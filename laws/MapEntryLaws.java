package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertFalse;
import static docoracle.replay.Assertions.assertTrue;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.Probe;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Objects;

/** An entry is its key and its value, whatever its class. */
@Contract(of = Map.Entry.class, steps = "setValue")
final class MapEntryLaws {
    private MapEntryLaws() {}

    @Probe
    static <K, V> void hasSteadyParts(Map.Entry<K, V> entry) {
        assume(Objects.equals(entry.getKey(), entry.getKey()) && Objects.equals(entry.getValue(), entry.getValue()));
    }

    @Law(
            about = "equals(Object)",
            unless = "identity",
            says = "An entry equals any entry with the same key and value, and no other.")
    static <K, V> void equalsACopy(Map.Entry<K, V> entry) {
        assertTrue(entry.equals(new AbstractMap.SimpleEntry<>(entry.getKey(), entry.getValue())));
        assertFalse(entry.equals(new AbstractMap.SimpleEntry<>(entry.getKey(), new Object())));
    }

    @Law(
            about = "hashCode()",
            unless = {"identity", "case insensitive"},
            says = "An entry has the hash code of any entry with the same key and value.")
    static <K, V> void hashesLikeACopy(Map.Entry<K, V> entry) {
        assertEquals(new AbstractMap.SimpleEntry<>(entry.getKey(), entry.getValue()).hashCode(), entry.hashCode());
    }

    @Law(about = "setValue(Object)", mayRefuse = true, says = "setValue sets the value, and returns the old one.")
    static <K, V> void setValueReplaces(Map.Entry<K, V> entry, V value) {
        V old = entry.getValue();
        assertEquals(old, entry.setValue(value));
        assertEquals(value, entry.getValue());
    }
}
