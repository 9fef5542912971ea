package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;

import docoracle.property.Contract;
import docoracle.property.Law;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A navigable map answers as a {@code TreeMap} with its comparator and its entries does. */
@Contract(
        of = NavigableMap.class,
        steps = {"pollFirstEntry", "pollLastEntry"},
        views = {"descendingMap", "navigableKeySet", "descendingKeySet", "headMap", "tailMap", "subMap", "firstEntry"})
final class NavigableMapLaws {
    private NavigableMapLaws() {}

    @Law(about = "lowerKey(Object)", mayRefuse = true, says = "lowerKey gives the greatest key below a bound.")
    static <K, V> void lowerKeyIsTheNearest(NavigableMap<K, V> map, K bound) {
        assertEquals(new TreeMap<>(map).lowerKey(bound), map.lowerKey(bound));
    }

    @Law(
            about = "lowerEntry(Object)",
            mayRefuse = true,
            says = "lowerEntry gives the entry with the greatest key below a bound.")
    static <K, V> void lowerEntryIsTheNearest(NavigableMap<K, V> map, K bound) {
        assertEquals(new TreeMap<>(map).lowerEntry(bound), map.lowerEntry(bound));
    }

    @Law(about = "floorKey(Object)", mayRefuse = true, says = "floorKey gives the greatest key at or below a bound.")
    static <K, V> void floorKeyIsTheNearest(NavigableMap<K, V> map, K bound) {
        assertEquals(new TreeMap<>(map).floorKey(bound), map.floorKey(bound));
    }

    @Law(
            about = "floorEntry(Object)",
            mayRefuse = true,
            says = "floorEntry gives the entry with the greatest key at or below a bound.")
    static <K, V> void floorEntryIsTheNearest(NavigableMap<K, V> map, K bound) {
        assertEquals(new TreeMap<>(map).floorEntry(bound), map.floorEntry(bound));
    }

    @Law(about = "ceilingKey(Object)", mayRefuse = true, says = "ceilingKey gives the least key at or above a bound.")
    static <K, V> void ceilingKeyIsTheNearest(NavigableMap<K, V> map, K bound) {
        assertEquals(new TreeMap<>(map).ceilingKey(bound), map.ceilingKey(bound));
    }

    @Law(
            about = "ceilingEntry(Object)",
            mayRefuse = true,
            says = "ceilingEntry gives the entry with the least key at or above a bound.")
    static <K, V> void ceilingEntryIsTheNearest(NavigableMap<K, V> map, K bound) {
        assertEquals(new TreeMap<>(map).ceilingEntry(bound), map.ceilingEntry(bound));
    }

    @Law(about = "higherKey(Object)", mayRefuse = true, says = "higherKey gives the least key above a bound.")
    static <K, V> void higherKeyIsTheNearest(NavigableMap<K, V> map, K bound) {
        assertEquals(new TreeMap<>(map).higherKey(bound), map.higherKey(bound));
    }

    @Law(
            about = "higherEntry(Object)",
            mayRefuse = true,
            says = "higherEntry gives the entry with the least key above a bound.")
    static <K, V> void higherEntryIsTheNearest(NavigableMap<K, V> map, K bound) {
        assertEquals(new TreeMap<>(map).higherEntry(bound), map.higherEntry(bound));
    }

    @Law(about = "firstEntry()", mayRefuse = true, says = "firstEntry gives the entry with the least key, or null.")
    static <K, V> void firstEntryIsAnEnd(NavigableMap<K, V> map) {
        assertEquals(new TreeMap<>(map).firstEntry(), map.firstEntry());
    }

    @Law(about = "pollFirstEntry()", mayRefuse = true, says = "pollFirstEntry takes out the entry with the least key.")
    static <K, V> void pollFirstEntryTakesOutAnEnd(NavigableMap<K, V> map) {
        assume(!map.isEmpty());
        TreeMap<K, V> model = new TreeMap<>(map);
        assertEquals(model.pollFirstEntry().getKey(), map.pollFirstEntry().getKey());
        assertEquals(model, new TreeMap<>(map));
    }

    @Law(about = "lastEntry()", mayRefuse = true, says = "lastEntry gives the entry with the greatest key, or null.")
    static <K, V> void lastEntryIsAnEnd(NavigableMap<K, V> map) {
        assertEquals(new TreeMap<>(map).lastEntry(), map.lastEntry());
    }

    @Law(about = "pollLastEntry()", mayRefuse = true, says = "pollLastEntry takes out the entry with the greatest key.")
    static <K, V> void pollLastEntryTakesOutAnEnd(NavigableMap<K, V> map) {
        assume(!map.isEmpty());
        TreeMap<K, V> model = new TreeMap<>(map);
        assertEquals(model.pollLastEntry().getKey(), map.pollLastEntry().getKey());
        assertEquals(model, new TreeMap<>(map));
    }

    @Law(about = "descendingMap()", says = "A descending map has the keys in reverse.")
    static <K, V> void descendingMapIsReversed(NavigableMap<K, V> map) {
        List<K> reversed = new ArrayList<>(map.keySet());
        Collections.reverse(reversed);
        assertEquals(reversed, new ArrayList<>(map.descendingMap().keySet()));
        assertEquals(reversed, new ArrayList<>(map.descendingKeySet()));
    }

    @Law(
            about = "headMap(Object, boolean)",
            mayRefuse = true,
            says = "A head map has its bound exactly if it is asked to.")
    static <K, V> void headMapHonoursItsFlag(NavigableMap<K, V> map, K bound, boolean inclusive) {
        Map<K, V> model = new TreeMap<>(map).headMap(bound, inclusive);
        assertEquals(model, new HashMap<>(map.headMap(bound, inclusive)));
    }

    @Law(
            about = "tailMap(Object, boolean)",
            mayRefuse = true,
            says = "A tail map has its bound exactly if it is asked to.")
    static <K, V> void tailMapHonoursItsFlag(NavigableMap<K, V> map, K bound, boolean inclusive) {
        Map<K, V> model = new TreeMap<>(map).tailMap(bound, inclusive);
        assertEquals(model, new HashMap<>(map.tailMap(bound, inclusive)));
    }

    @Law(
            about = "subMap(Object, boolean, Object, boolean)",
            mayRefuse = true,
            says = "A submap has each bound exactly if it is asked to.")
    static <K, V> void subMapHonoursItsFlags(NavigableMap<K, V> map, K from, boolean withFrom, K to, boolean withTo) {
        Map<K, V> model = new TreeMap<>(map).subMap(from, withFrom, to, withTo);
        assertEquals(model, new HashMap<>(map.subMap(from, withFrom, to, withTo)));
    }
}
