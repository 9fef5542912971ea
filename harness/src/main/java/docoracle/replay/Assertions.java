package docoracle.replay;

import java.util.Objects;

/** The assertions that emitted tests use, as JUnit 4 and 5 both define them, for a replay without JUnit. */
public final class Assertions {
    private Assertions() {}

    /** Tells a failed assertion from an {@code assert} in the code under test. Its cause is a wrong exception. */
    public static final class Failure extends AssertionError {
        private static final long serialVersionUID = 1;

        /** A value, or the class of an exception. */
        public final transient Object expected;

        public final transient Object actual;

        Failure(Object expected, Object actual, Throwable thrown) {
            super(null, thrown);
            this.expected = expected;
            this.actual = actual;
        }
    }

    /** Code that may throw. */
    public interface Executable {
        void execute() throws Throwable;
    }

    private static void check(boolean holds, Object expected, Object actual) {
        if (!holds) {
            throw new Failure(expected, actual, null);
        }
    }

    /** An int where it fits, which is how a person would write it. */
    private static Object plain(long number) {
        return number == (int) number ? (Object) (int) number : (Object) number;
    }

    public static void assertTrue(boolean condition) {
        check(condition, true, false);
    }

    public static void assertFalse(boolean condition) {
        check(!condition, false, true);
    }

    public static void assertNull(Object actual) {
        check(actual == null, null, actual);
    }

    public static void assertNotNull(Object actual) {
        check(actual != null, new Object() {}, null);
    }

    public static void assertSame(Object expected, Object actual) {
        check(expected == actual, expected, actual);
    }

    public static void assertEquals(long expected, long actual) {
        check(expected == actual, plain(expected), plain(actual));
    }

    public static void assertEquals(double expected, double actual, double delta) {
        check(Double.compare(expected, actual) == 0 || Math.abs(expected - actual) <= delta, expected, actual);
    }

    public static void assertEquals(Object expected, Object actual) {
        check(Objects.equals(expected, actual), expected, actual);
    }

    /** JUnit 4 fails this whatever the numbers are, so a proposed property may not call it. */
    public static void assertEquals(double expected, double actual) {
        assertEquals(expected, actual, 0);
    }

    public static void assertNotEquals(long unexpected, long actual) {
        assertTrue(unexpected != actual);
    }

    public static void assertNotEquals(Object unexpected, Object actual) {
        assertFalse(Objects.equals(unexpected, actual));
    }

    public static void assertNotSame(Object unexpected, Object actual) {
        assertTrue(unexpected != actual);
    }

    public static void assertArrayEquals(Object[] expected, Object[] actual) {
        check(Objects.deepEquals(expected, actual), expected, actual);
    }

    public static void assertArrayEquals(boolean[] expected, boolean[] actual) {
        check(Objects.deepEquals(expected, actual), expected, actual);
    }

    public static void assertArrayEquals(byte[] expected, byte[] actual) {
        check(Objects.deepEquals(expected, actual), expected, actual);
    }

    public static void assertArrayEquals(char[] expected, char[] actual) {
        check(Objects.deepEquals(expected, actual), expected, actual);
    }

    public static void assertArrayEquals(short[] expected, short[] actual) {
        check(Objects.deepEquals(expected, actual), expected, actual);
    }

    public static void assertArrayEquals(int[] expected, int[] actual) {
        check(Objects.deepEquals(expected, actual), expected, actual);
    }

    public static void assertArrayEquals(long[] expected, long[] actual) {
        check(Objects.deepEquals(expected, actual), expected, actual);
    }

    public static void fail() {
        assertTrue(false);
    }

    public static void fail(String message) {
        fail();
    }

    public static <T extends Throwable> T assertThrows(Class<T> expected, Executable code) {
        try {
            code.execute();
        } catch (Throwable thrown) {
            if (expected.isInstance(thrown)) {
                return expected.cast(thrown);
            }
            throw new Failure(expected, null, thrown);
        }
        throw new Failure(expected, null, null);
    }
}
