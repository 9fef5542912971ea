package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertThrows;

import docoracle.property.Contract;
import docoracle.property.Law;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.SortedMap;
import java.util.TreeMap;

/** A sorted map answers as a {@code TreeMap} with its comparator and its entries does. */
@Contract(
        of = SortedMap.class,
        views = {"headMap", "tailMap", "subMap"})
final class SortedMapLaws {
    private SortedMapLaws() {}

    @Law(about = "keySet()", mayRefuse = true, says = "The keys come in the order of the map's comparator.")
    static <K, V> void iteratesInOrder(SortedMap<K, V> map) {
        List<K> sorted = new ArrayList<>(map.keySet());
        sorted.sort(map.comparator());
        assertEquals(sorted, new ArrayList<>(map.keySet()));
    }

    @Law(about = "firstKey()", says = "firstKey is the key that iteration starts with.")
    static <K, V> void firstKeyIsTheLeast(SortedMap<K, V> map) {
        assume(!map.isEmpty());
        assertEquals(map.keySet().iterator().next(), map.firstKey());
    }

    @Law(about = "lastKey()", says = "lastKey is the key that iteration ends with.")
    static <K, V> void lastKeyIsTheGreatest(SortedMap<K, V> map) {
        assume(!map.isEmpty());
        assertEquals(new ArrayList<>(map.keySet()).get(map.size() - 1), map.lastKey());
    }

    @Law(about = "firstKey()", says = "On an empty map, firstKey throws NoSuchElementException.")
    static <K, V> void emptyHasNoFirstKey(SortedMap<K, V> map) {
        assume(map.isEmpty());
        assertThrows(NoSuchElementException.class, () -> map.firstKey());
    }

    @Law(about = "lastKey()", says = "On an empty map, lastKey throws NoSuchElementException.")
    static <K, V> void emptyHasNoLastKey(SortedMap<K, V> map) {
        assume(map.isEmpty());
        assertThrows(NoSuchElementException.class, () -> map.lastKey());
    }

    @Law(about = "headMap(Object)", mayRefuse = true, says = "A head map has the entries below its bound.")
    static <K, V> void headMapHasTheLesser(SortedMap<K, V> map, K bound) {
        assertEquals(new TreeMap<>(map).headMap(bound), new HashMap<>(map.headMap(bound)));
    }

    @Law(about = "tailMap(Object)", mayRefuse = true, says = "A tail map has the entries from its bound on.")
    static <K, V> void tailMapHasTheRest(SortedMap<K, V> map, K bound) {
        assertEquals(new TreeMap<>(map).tailMap(bound), new HashMap<>(map.tailMap(bound)));
    }

    @Law(about = "subMap(Object, Object)", mayRefuse = true, says = "A submap has the entries between its bounds.")
    static <K, V> void subMapHasTheRange(SortedMap<K, V> map, K from, K to) {
        assertEquals(new TreeMap<>(map).subMap(from, to), new HashMap<>(map.subMap(from, to)));
    }
}
