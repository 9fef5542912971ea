package docoracle.containment;

import static org.junit.jupiter.api.Assertions.assertEquals;

import docoracle.containment.FieldUses.Role;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FieldUsesTest {
    public static final class Sample {
        private static final Map<String, String> MEMOIZED = new HashMap<>();
        private static final Map<String, String> LISTED = new HashMap<>();
        private static final Map<String, String> REGISTERED = new HashMap<>();
        private static final Map<String, String> NAME_CACHE = new HashMap<>();
        private static final Map<String, String> OPEN_CACHE = new HashMap<>();
        private static Object singleton;
        private static Object chosen;
        private static int sequence;

        private Sample() {}

        public static String memoized(String key) {
            return MEMOIZED.computeIfAbsent(key, String::trim);
        }

        public static void forget() {
            MEMOIZED.clear();
        }

        public static String interned(String key) {
            return LISTED.computeIfAbsent(key, String::trim);
        }

        public static List<String> listed() {
            return new ArrayList<>(LISTED.keySet());
        }

        public static String register(String key) {
            REGISTERED.putIfAbsent(key, key);
            return REGISTERED.get(key);
        }

        public static String find(String key) {
            return REGISTERED.get(key);
        }

        static void remember(String key) {
            NAME_CACHE.put(key, key);
        }

        public static void plant(String key) {
            OPEN_CACHE.put(key, key);
        }

        public static Object singleton() {
            singleton = singleton == null ? new Object() : singleton;
            return singleton;
        }

        public static Object chosen() {
            chosen = chosen == null ? new Object() : chosen;
            return chosen;
        }

        public static void choose(Object other) {
            chosen = other;
        }

        public static int next() {
            return ++sequence;
        }
    }

    private static List<Role> roles(String... fields) throws IOException {
        try (InputStream in = Sample.class.getResourceAsStream("FieldUsesTest$Sample.class")) {
            return List.of(fields).stream()
                    .map(new FieldUses(in.readAllBytes())::role)
                    .toList();
        }
    }

    @Test
    void aTableIsACacheUnlessAMethodOnlyReadsItOrListsIt() throws IOException {
        assertEquals(List.of(Role.CACHE, Role.STATE, Role.STATE), roles("MEMOIZED", "REGISTERED", "LISTED"));
    }

    @Test
    void aNameMakesACacheUnlessAnyoneCanWriteToIt() throws IOException {
        assertEquals(List.of(Role.CACHE, Role.STATE), roles("NAME_CACHE", "OPEN_CACHE"));
    }

    @Test
    void aFieldIsLazyUnlessItHasASetter() throws IOException {
        assertEquals(List.of(Role.LAZY, Role.STATE), roles("singleton", "chosen"));
    }

    @Test
    void aSequenceThatNobodyReadsIsNoState() throws IOException {
        assertEquals(List.of(Role.CACHE), roles("sequence"));
    }

    @Test
    void everyFieldOfAnUnreadableClassIsState() {
        assertEquals(Role.STATE, new FieldUses(new byte[3]).role("CACHE"));
    }
}
