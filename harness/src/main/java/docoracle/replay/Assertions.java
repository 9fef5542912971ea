package docoracle.replay;

import java.util.Objects;

/** The assertions that emitted tests use, as JUnit 4 and 5 both define them, for a replay without JUnit. */
public final class Assertions {
    private Assertions() {}

    /** Tells a failed assertion from an {@code assert} in the code under test. */
    static final class Failure extends AssertionError {
        private static final long serialVersionUID = 1;
    }

    /** Code that may throw. */
    public interface Executable {
        void execute() throws Throwable;
    }

    public static void assertTrue(boolean condition) {
        if (!condition) {
            throw new Failure();
        }
    }

    public static void assertFalse(boolean condition) {
        assertTrue(!condition);
    }

    public static void assertNull(Object actual) {
        assertTrue(actual == null);
    }

    public static void assertNotNull(Object actual) {
        assertTrue(actual != null);
    }

    public static void assertSame(Object expected, Object actual) {
        assertTrue(expected == actual);
    }

    public static void assertEquals(long expected, long actual) {
        assertTrue(expected == actual);
    }

    public static void assertEquals(Object expected, Object actual) {
        assertTrue(Objects.equals(expected, actual));
    }

    public static void assertThrows(Class<? extends Throwable> expected, Executable code) {
        try {
            code.execute();
        } catch (Throwable thrown) {
            assertTrue(expected.isInstance(thrown));
            return;
        }
        throw new Failure();
    }
}
