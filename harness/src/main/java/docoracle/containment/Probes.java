package docoracle.containment;

import docoracle.containment.Trace.Comparison;
import docoracle.containment.Trace.Kind;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/**
 * What the code that {@link Probing} has rewritten calls. It fills the open {@link Trace}, if there is one, and runs
 * none of the code under test. An edge's number depends on the order of loading, so it may only be compared.
 */
public final class Probes {
    private static final int KEYS_LIMIT = 2000;
    private static final int CASES_LIMIT = 24;

    private record Switch(int[] keys, int firstEdge) {}

    private static final AtomicInteger EDGES = new AtomicInteger();
    private static final List<Switch> SWITCHES = new CopyOnWriteArrayList<>();
    private static final ClassValue<Boolean> HASHES_IDENTITY = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            try {
                Class<?> owner = type.getMethod("hashCode").getDeclaringClass();
                return owner == Object.class || owner == Enum.class;
            } catch (NoSuchMethodException | LinkageError unknown) {
                return true;
            }
        }
    };

    /** It gets all chance, while {@link #open} gets the edges and comparisons of one part of the run. */
    private static Trace watching;

    private static Trace open;
    private static Thread listener;

    private Probes() {}

    /** From now on the use of chance, a clock or an identity is noted in the trace, which may be null. */
    public static void watch(Trace trace) {
        watching = trace;
        open = null;
    }

    /** From now on this thread's edges and comparisons go to the trace, which may be null. Gives the last one. */
    public static Trace listen(Trace trace) {
        Trace last = open;
        listener = Thread.currentThread();
        open = trace;
        return last;
    }

    static int newEdges(int count) {
        return EDGES.getAndAdd(count);
    }

    static synchronized int newSwitch(int[] keys) {
        SWITCHES.add(new Switch(keys, newEdges(keys.length + 1)));
        return SWITCHES.size() - 1;
    }

    private static boolean isOpen() {
        return open != null && Thread.currentThread() == listener;
    }

    public static void equal(int left, int right, int edge) {
        if (isOpen()) {
            open.branch(edge, left == right, left, right);
        }
    }

    public static void less(int left, int right, int edge) {
        if (isOpen()) {
            open.order(edge, left < right, left, right);
        }
    }

    public static void greater(int left, int right, int edge) {
        if (isOpen()) {
            open.order(edge, left > right, left, right);
        }
    }

    public static void same(Object left, Object right, int edge) {
        if (isOpen()) {
            open.take(left == right ? edge + 1 : edge);
        }
    }

    public static void switched(int key, int number) {
        if (isOpen()) {
            Switch own = SWITCHES.get(number);
            boolean isNew = open.take(own.firstEdge + Math.max(Arrays.binarySearch(own.keys, key) + 1, 0));
            for (int index = 0; isNew && index < own.keys.length && index < CASES_LIMIT; index++) {
                if (own.keys[index] != key) {
                    open.add(new Comparison(Kind.EQUAL, key, own.keys[index], own.firstEdge + index + 1));
                }
            }
        }
    }

    public static int compare(long left, long right) {
        if (isOpen()) {
            open.precedeBranch(left, right);
        }
        return Long.compare(left, right);
    }

    public static int compare(double left, double right, int ifUnordered) {
        if (isOpen()) {
            open.precedeBranch(left, right);
        }
        return left < right ? -1 : left > right ? 1 : left == right ? 0 : ifUnordered;
    }

    public static void compared(Object left, Object right) {
        if (!isOpen()) {
            return;
        } else if (left instanceof String && right instanceof String && !left.equals(right)) {
            open.add(new Comparison(Kind.EQUAL, left, right, Trace.NO_EDGE));
        } else if (isDecimal(left) && isDecimal(right)) {
            open.precedeBranch(((Number) left).doubleValue(), ((Number) right).doubleValue());
        }
    }

    private static boolean isDecimal(Object value) {
        return value != null && value.getClass() == BigDecimal.class;
    }

    public static void searched(Object text, Object part) {
        if (isOpen() && text instanceof String whole && part instanceof String own && !whole.contains(own)) {
            open.add(new Comparison(Kind.PART, whole, own, Trace.NO_EDGE));
        }
    }

    public static void searched(String text, int character) {
        if (isOpen() && Character.isValidCodePoint(character)) {
            searched(text, Character.toString(character));
        }
    }

    /** A pattern and its text, or a text and its regular expression. */
    public static void matched(Object first, Object second) {
        if (isOpen() && first != null && second instanceof String other) {
            open.add(
                    first instanceof Pattern pattern
                            ? new Comparison(Kind.PATTERN, other, pattern.pattern(), Trace.NO_EDGE)
                            : new Comparison(Kind.PATTERN, first, other, Trace.NO_EDGE));
        }
    }

    public static void parsed(Object text, Object sample) {
        if (isOpen() && text instanceof String) {
            open.add(new Comparison(Kind.FORMAT, text, sample, Trace.NO_EDGE));
        }
    }

    /** Offers the first and the last key by name, since the order of a hashed table can change from run to run. */
    public static void lookedUp(Object table, Object key) {
        if (!isOpen() || !(key instanceof String) || !isPlain(table) || !open.isFirstLookIn(table)) {
            return;
        }
        Collection<?> keys = table instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) table;
        String first = null;
        String last = null;
        for (Object own : keys.size() <= KEYS_LIMIT ? keys : List.of()) {
            if (key.equals(own)) {
                return;
            } else if (own instanceof String text) {
                first = first == null || text.compareTo(first) < 0 ? text : first;
                last = last == null || text.compareTo(last) > 0 ? text : last;
            }
        }
        if (first != null) {
            open.add(new Comparison(Kind.FORMAT, key, first, Trace.NO_EDGE));
            open.add(new Comparison(Kind.FORMAT, key, last, Trace.NO_EDGE));
        }
    }

    /** Whether it is one of the JDK's tables that wraps no other, so that to read it runs nobody else's code. */
    private static boolean isPlain(Object table) {
        return table != null
                && table.getClass().getClassLoader() == null
                && (table instanceof Map || table instanceof Collection)
                && (!table.getClass().isMemberClass()
                        || table.getClass().getName().startsWith("java.util.ImmutableCollections"));
    }

    public static void hashed(Object value) {
        if (watching != null && value != null && HASHES_IDENTITY.get(value.getClass())) {
            chance();
        }
    }

    public static void chance() {
        Trace trace = watching;
        if (trace != null) {
            trace.unsettle();
        }
    }
}
