package docoracle.laws;

import static docoracle.laws.Helpers.elementsOf;
import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertFalse;
import static docoracle.replay.Assertions.assertTrue;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.MayBeNull;
import docoracle.property.Probe;
import docoracle.property.Twin;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A map's methods agree with its entries. A lookup may reorder a map, so the laws walk over copies. No law says that
 * a put leaves other keys alone: a cache evicts one, and a two-way map drops the one that had the value.
 */
@Contract(
        of = Map.class,
        steps = {"put", "putAll", "putIfAbsent", "replace", "remove", "clear", "get"},
        views = {"keySet", "values", "entrySet"})
final class MapLaws {
    private MapLaws() {}

    /** Values that are made anew for each pass, and have no equality, can be compared with nothing. */
    @Probe
    static <K, V> void hasSteadyValues(Map<K, V> map) {
        assume(elementsOf(map.values()).containsAll(elementsOf(map.values())));
    }

    @Law(about = "size()", isBasic = true, says = "size is the number of entries, of keys and of values.")
    static <K, V> void sizeCountsTheEntries(Map<K, V> map) {
        assertEquals(new ArrayList<>(map.entrySet()).size(), map.size());
        assertEquals(map.size(), map.keySet().size());
        assertEquals(map.size(), map.values().size());
    }

    @Law(about = "entrySet()", isBasic = true, unless = "identity", says = "No two entries have the same key.")
    static <K, V> void hasEachKeyOnce(Map<K, V> map) {
        assertEquals(new HashMap<>(map).size(), elementsOf(map.entrySet()).size());
    }

    @Law(about = "isEmpty()", says = "A map is empty exactly if its size is 0.")
    static <K, V> void isEmptyAgreesWithSize(Map<K, V> map) {
        assertEquals(map.size() == 0, map.isEmpty());
    }

    @Law(about = "get(Object)", isBasic = true, says = "get gives the value of each entry's key.")
    static <K, V> void getAgreesWithTheEntries(Map<K, V> map) {
        for (Map.Entry<K, V> entry : new LinkedHashMap<>(map).entrySet()) {
            assertEquals(entry.getValue(), map.get(entry.getKey()));
        }
    }

    @Law(
            about = "get(Object)",
            mayRefuse = true,
            unless = "default",
            says = "If get gives a value, the map has the key.")
    static <K, V> void getFindsOnlyItsKeys(Map<K, V> map, @MayBeNull K key) {
        V value = map.get(key);
        assertTrue(value == null || map.containsKey(key));
    }

    @Law(about = "containsKey(Object)", isBasic = true, says = "A map contains the key of each entry.")
    static <K, V> void containsItsKeys(Map<K, V> map) {
        for (K key : new LinkedHashMap<>(map).keySet()) {
            assertTrue(map.containsKey(key));
        }
    }

    @Law(about = "containsValue(Object)", isBasic = true, says = "A map contains the value of each entry.")
    static <K, V> void containsItsValues(Map<K, V> map) {
        for (V value : new LinkedHashMap<>(map).values()) {
            assertTrue(map.containsValue(value));
        }
    }

    @Law(about = "keySet()", mayRefuse = true, says = "The key set contains a key exactly if the map does.")
    static <K, V> void keySetAgreesWithContainsKey(Map<K, V> map, @MayBeNull K key) {
        assertEquals(map.containsKey(key), map.keySet().contains(key));
    }

    @Law(about = "values()", mayRefuse = true, says = "The values contain a value exactly if the map does.")
    static <K, V> void valuesAgreeWithContainsValue(Map<K, V> map, @MayBeNull V value) {
        assertEquals(map.containsValue(value), map.values().contains(value));
    }

    @Law(about = "entrySet()", says = "The entry set does not contain a key with a value that the map does not have.")
    static <K, V> void entrySetLooksAtTheValue(Map<K, V> map, K key, V value) {
        assume(map.containsKey(key) && !map.containsValue(value));
        Map.Entry<K, V> stranger = new AbstractMap.SimpleEntry<>(key, value);
        assertFalse(map.entrySet().contains(stranger));
        map.entrySet().remove(stranger);
        assertTrue(map.containsKey(key));
    }

    @Law(about = "forEach(BiConsumer)", says = "forEach visits each entry.")
    static <K, V> void forEachVisitsTheEntries(Map<K, V> map) {
        Map<K, V> visited = new HashMap<>();
        map.forEach(visited::put);
        assertEquals(new HashMap<>(map), visited);
    }

    @Law(about = "equals(Object)", unless = "identity", says = "A map equals any map with the same entries.")
    static <K, V> void equalsACopy(Map<K, V> map) {
        assertTrue(map.equals(new HashMap<>(map)));
    }

    @Law(about = "equals(Object)", mayRefuse = true, says = "A map does not equal one with an entry that it lacks.")
    static <K, V> void differsFromAnotherMap(Map<K, V> map, K key, V value) {
        assume(!map.containsValue(value));
        Map<K, V> other = new HashMap<>(map);
        other.put(key, value);
        assertFalse(map.equals(other));
    }

    @Law(
            about = "hashCode()",
            unless = {"identity", "case insensitive"},
            says = "A map has the hash code of any map with the same entries.")
    static <K, V> void hashesLikeACopy(Map<K, V> map) {
        assertEquals(new HashMap<>(map).hashCode(), map.hashCode());
    }

    @Law(about = "put(Object, Object)", mayRefuse = true, unless = "expir", says = "After put, get gives the value.")
    static <K, V> void getsWhatWasPut(Map<K, V> map, @MayBeNull K key, @MayBeNull V value) {
        map.put(key, value);
        assume(!map.isEmpty());
        assertEquals(value, map.get(key));
        assertTrue(value == null || map.containsKey(key));
    }

    @Law(
            about = "put(Object, Object)",
            mayRefuse = true,
            unless = "expir",
            says = "put returns the value that the key had.")
    static <K, V> void putReturnsTheOldValue(Map<K, V> map, K key, V value) {
        assume(map.containsKey(key));
        V old = map.get(key);
        assertEquals(old, map.put(key, value));
    }

    @Law(
            about = "put(Object, Object)",
            mayRefuse = true,
            unless = "expir",
            says = "A new value for a key that is there does not change the size.")
    static <K, V> void putReplaces(Map<K, V> map, K key, V value) {
        assume(map.containsKey(key) && !map.containsValue(value));
        int size = map.size();
        map.put(key, value);
        assertEquals(size, map.size());
    }

    @Law(about = "put(Object, Object)", says = "A put that throws leaves the map as it was.")
    static <K, V> void refusedPutChangesNothing(Map<K, V> map, @MayBeNull K key, @MayBeNull V value) {
        Map<K, V> before = new HashMap<>(map);
        try {
            map.put(key, value);
        } catch (RuntimeException refusal) {
            assertEquals(before.size(), map.size());
            assertEquals(before, new HashMap<>(map));
        }
    }

    @Law(about = "putAll(Map)", mayRefuse = true, unless = "expir", says = "putAll does what putting each entry does.")
    static <K, V> void putAllPutsEach(Map<K, V> map, @Twin Map<K, V> twin, Map<K, V> more) {
        assume(new HashMap<>(map).equals(new HashMap<>(twin)));
        more.forEach(twin::put);
        map.putAll(more);
        assertEquals(new HashMap<>(twin), new HashMap<>(map));
    }

    @Law(about = "putIfAbsent(Object, Object)", mayRefuse = true, says = "putIfAbsent keeps a value that is there.")
    static <K, V> void putIfAbsentKeepsTheOldValue(Map<K, V> map, K key, V value) {
        assume(map.containsKey(key) && map.get(key) != null);
        V old = map.get(key);
        assertEquals(old, map.putIfAbsent(key, value));
        assertEquals(old, map.get(key));
    }

    @Law(
            about = "remove(Object)",
            mayRefuse = true,
            says = "remove takes out a key's entry alone, and returns its value.")
    static <K, V> void removeTakesOneOut(Map<K, V> map, @MayBeNull K key) {
        boolean wasThere = map.containsKey(key);
        // The value may be a live view, which the removal empties.
        String old = Objects.toString(wasThere ? map.get(key) : null);
        int size = map.size();
        V removed = map.remove(key);
        assertEquals(old, Objects.toString(removed));
        assertFalse(map.containsKey(key));
        assertEquals(wasThere ? size - 1 : size, map.size());
    }

    @Law(about = "clear()", says = "After clear, a map is empty.")
    static <K, V> void clearEmpties(Map<K, V> map) {
        map.clear();
        assertEquals(0, map.size());
        assertFalse(map.entrySet().iterator().hasNext());
    }

    @Law(
            about = "keySet()",
            unless = {"copy", "snapshot"},
            says = "Removing a key from the key set removes its entry.")
    static <K, V> void keySetWritesThrough(Map<K, V> map, K key) {
        assume(map.containsKey(key));
        map.keySet().remove(key);
        assertFalse(map.containsKey(key));
    }

    @Law(
            about = "values()",
            unless = {"copy", "snapshot"},
            says = "Removing one of the values removes an entry.")
    static <K, V> void valuesWriteThrough(Map<K, V> map, V value) {
        assume(map.containsValue(value));
        int size = map.size();
        map.values().remove(value);
        assertEquals(size - 1, map.size());
    }

    @Law(
            about = "entrySet()",
            unless = {"copy", "snapshot"},
            says = "Removing an entry in iteration removes its key.")
    static <K, V> void entrySetWritesThrough(Map<K, V> map) {
        assume(!map.isEmpty());
        Iterator<Map.Entry<K, V>> entries = map.entrySet().iterator();
        K key = entries.next().getKey();
        entries.remove();
        assertFalse(map.containsKey(key));
    }

    @Law(
            about = "entrySet()",
            mayRefuse = true,
            unless = {"copy", "snapshot"},
            says = "Setting the value of an entry in iteration sets it in the map.")
    static <K, V> void entriesWriteThrough(Map<K, V> map, V value) {
        assume(!map.isEmpty());
        Map.Entry<K, V> entry = map.entrySet().iterator().next();
        K key = entry.getKey();
        entry.setValue(value);
        assertEquals(value, map.get(key));
    }

    @Law(
            about = "keySet()",
            mayRefuse = true,
            unless = {"copy", "snapshot"},
            says = "A map's views show what is put after they were taken.")
    static <K, V> void viewsAreLive(Map<K, V> map, K key, V value) {
        Set<K> keys = map.keySet();
        Collection<V> values = map.values();
        Set<Map.Entry<K, V>> entries = map.entrySet();
        map.put(key, value);
        assertEquals(map.keySet().size(), keys.size());
        assertEquals(map.values().size(), values.size());
        assertEquals(map.entrySet().size(), entries.size());
    }
}
