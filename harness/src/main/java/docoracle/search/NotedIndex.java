package docoracle.search;

import docoracle.wire.Footprint;
import docoracle.wire.Input;
import docoracle.wire.ProjectPlan.Index;
import java.lang.reflect.RecordComponent;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;

/** Makes a job's use of the catalog's index show in its {@link Footprint}. Knows none of the index's components. */
final class NotedIndex {
    private NotedIndex() {}

    /** A copy for one job. Its maps note each look-up, and its other components count as used. */
    static Index of(Index index) {
        RecordComponent[] components = Index.class.getRecordComponents();
        Object[] values = new Object[components.length];
        try {
            for (int at = 0; at < values.length; at++) {
                values[at] = noted(
                        components[at].getName(), components[at].getAccessor().invoke(index));
            }
            Class<?>[] types =
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
            return Index.class.getDeclaredConstructor(types).newInstance(values);
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static Object noted(String component, Object value) {
        if (value instanceof Map<?, ?> map) {
            return new NotedMap<>(component, map);
        }
        Footprint.note(Input.Kind.CATALOG, component);
        return value;
    }

    /** All that is not a look-up goes through {@link #entrySet}, and so uses the whole map. */
    private static final class NotedMap<K, V> extends AbstractMap<K, V> {
        private final String component;
        private final Map<K, V> entries;

        NotedMap(String component, Map<K, V> entries) {
            this.component = component;
            this.entries = entries;
        }

        /** A key is the name of a class, or a signature, which starts with one. */
        private void note(Object key) {
            String text = String.valueOf(key);
            int end = text.indexOf('#');
            Footprint.note(Input.Kind.CATALOG, component + "/" + (end < 0 ? text : text.substring(0, end)));
        }

        @Override
        public V get(Object key) {
            note(key);
            return entries.get(key);
        }

        @Override
        public boolean containsKey(Object key) {
            note(key);
            return entries.containsKey(key);
        }

        @Override
        public Set<Entry<K, V>> entrySet() {
            Footprint.note(Input.Kind.CATALOG, component);
            return entries.entrySet();
        }
    }
}
